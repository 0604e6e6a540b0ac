//! Holds the source to the layers of `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each uses only those after it.
const LAYERS: [&str; 16] = [
    "cli", "titles", "host", "report", "timing", "debug", "session", "cpm", "spectrum", "z80",
    "beta", "disk", "snake", "assets", "stored", "text",
];

fn source(module: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

/// The code of a module, file by file, without its comments and its tests.
fn code(module: &Path) -> Vec<(PathBuf, String)> {
    if stem(module) == "tests" {
        return Vec::new();
    }
    if module.is_dir() {
        return children(module).flat_map(|child| code(&child)).collect();
    }
    let path = module.with_extension("rs");
    let text = fs::read_to_string(&path).unwrap_or_default();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    vec![(path, lines.filter(|line| !line.trim().starts_with("//")).collect())]
}

/// The names that follow `prefix`, alone or in braces.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let is_in_name = |c: &char| c.is_alphanumeric() || *c == '_';
    let names = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    names.map(|name| name.trim().chars().take_while(is_in_name).collect()).collect()
}

#[test]
fn a_folder_uses_only_those_below_it() {
    for folder in children(&source("")).filter(|path| path.is_dir()) {
        assert!(LAYERS.contains(&&*stem(&folder)), "{folder:?} has no layer");
    }
    for (depth, layer) in LAYERS.iter().enumerate() {
        for (path, code) in code(&source(layer)) {
            for used in names_after("crate::", &code) {
                assert!(!LAYERS[..depth].contains(&&*used), "{path:?} uses {used}");
            }
        }
    }
}

#[test]
fn a_session_knows_no_file_and_no_clock() {
    for layer in ["timing", "debug", "session", "cpm", "spectrum", "z80", "beta", "disk"] {
        for (path, code) in code(&source(layer)) {
            for word in [
                "std::fs",
                "std::path",
                "std::env",
                "std::net",
                "Instant::",
                "SystemTime",
                "chrono",
            ] {
                assert!(!code.contains(word), "{path:?} uses {word}");
            }
        }
    }
}

#[test]
fn neither_the_session_nor_the_window_knows_the_game() {
    for (path, code) in ["session", "host/window"].iter().flat_map(|module| code(&source(module))) {
        let code = code.replace("Gamepad", "");
        for word in ["crate::snake", "game::", "Game", "SNAKE"] {
            assert!(!code.contains(word), "{path:?} uses {word}");
        }
    }
}

#[test]
fn the_parts_of_a_folder_import_each_other_in_no_circle() {
    for folder in ["session", "timing", "host/window", "host/window/desktop"] {
        let prefix = format!("crate::{}::", folder.replace('/', "::"));
        let mut imports = BTreeMap::new();
        for part in children(&source(folder)).filter(|part| stem(part) != "mod") {
            let names: &mut Vec<_> = imports.entry(stem(&part)).or_default();
            for (path, code) in code(&part) {
                names.extend(names_after(&prefix, &code));
                if path == part || path == part.join("mod.rs") {
                    names.extend(names_after("super::", &code));
                }
            }
            names.retain(|name| *name != stem(&part) && !name.is_empty());
        }
        // What is taken from the folder's `mod.rs`, which imports every part, is never cleared.
        let mut cleared = Vec::new();
        while let Some(part) = imports.keys().find(|&part| {
            !cleared.contains(part) && imports[part].iter().all(|name| cleared.contains(name))
        }) {
            cleared.push(part.clone());
        }
        imports.retain(|part, _| !cleared.contains(part));
        assert!(imports.is_empty(), "in {folder}: {imports:?}");
    }
}
