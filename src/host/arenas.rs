//! From an `--arena` argument or a snake's `arena:` line to an arena: built in, or a user's file.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::files::{data_folder, has_extension, read_limited};
use super::snakes::{TEXT_LIMIT, without_txt};
use crate::snake::Arena;
use crate::snake::arena::{name_from, screen_name};

/// The folders in which a user's arena is looked for by name, in order.
pub struct Folders(Vec<PathBuf>);

impl Folders {
    /// Those that hold these snakes, the current one, and `arenas` in the data folder.
    pub fn around(snake_arguments: &[PathBuf]) -> Self {
        let holder = |path: &PathBuf| {
            if path.is_dir() { Some(path.clone()) } else { path.parent().map(Path::to_owned) }
        };
        let own = data_folder().ok().map(|data| data.join("arenas"));
        let all = snake_arguments.iter().filter_map(holder).chain([PathBuf::new()]).chain(own);
        let mut seen = HashSet::new();
        Self(all.filter(|folder| seen.insert(folder.clone())).collect())
    }

    /// The `.arena` files in them.
    pub fn files(&self) -> Vec<PathBuf> {
        let in_folder = |folder: &PathBuf| {
            // The current folder is the empty path, so that its files are shown without `./`.
            let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name());
            let shown = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
            let mut paths: Vec<_> = shown.map(|name| folder.join(name)).collect();
            paths.retain(|path| has_extension(&without_txt(path), "arena") && path.is_file());
            paths.sort();
            paths
        };
        self.0.iter().flat_map(in_folder).collect()
    }

    /// The arena with this name, or with this as the short name that a stored snake keeps.
    pub fn find(&self, name: &str) -> Result<Option<Arena>> {
        if let Some(built_in) = Arena::named(name) {
            return Ok(Some(built_in.clone()));
        }
        let (name, files) = (name_from(name), self.files());
        // A faulty file goes by its own name, so that its fault is reported.
        let name_of = |path: &PathBuf| match from_file(path) {
            Ok(arena) => arena.name().to_owned(),
            Err(_) => name_from(&stem(path)),
        };
        let names: Vec<_> = files.iter().map(name_of).collect();
        let index = (names.iter().position(|known| *known == name))
            .or_else(|| names.iter().position(|known| screen_name(known).to_lowercase() == name));
        index.map(|index| from_file(&files[index])).transpose()
    }

    /// The arena that an argument names: a built-in one, a file, or a user's own by its name.
    pub fn load(&self, argument: &Path) -> Result<Arena> {
        let text = argument.to_string_lossy();
        let is_name = name_from(&text) == text.to_lowercase();
        if Arena::named(&text).is_none() && (!is_name || argument.is_file()) {
            return from_file(argument);
        }
        self.find(&text)?.with_context(|| {
            let names: Vec<_> = Arena::built_in().iter().map(Arena::name).collect();
            let names = names.join(", ");
            format!("{text}: there is no such arena; choose from {names}, or give an .arena file")
        })
    }
}

pub(super) fn stem(path: &Path) -> String {
    without_txt(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn from_file(path: &Path) -> Result<Arena> {
    let bytes = read_limited(path, TEXT_LIMIT, "an .arena file")?;
    let arena = Arena::parse(&bytes, &stem(path));
    Ok(arena.map_err(|error| anyhow!("{}:{error}", path.display()))?.apart_from_built_ins())
}
