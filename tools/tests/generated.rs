use std::collections::BTreeSet;
use std::fs;

use tools::generated::{PARTS, project_root};

#[test]
fn committed_files_are_exactly_what_the_generator_makes() {
    let mut made = BTreeSet::new();
    for (path, contents) in PARTS.iter().flat_map(|(_, generate)| generate().unwrap().files) {
        let committed = fs::read(project_root().join(&path)).unwrap_or_default();
        assert!(committed == contents, "{path} is out of date: run `cargo run -p tools`");
        made.insert(path);
    }

    for folder in ["roms", "tapes"] {
        for entry in fs::read_dir(project_root().join(folder)).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let known = name.starts_with('.') || made.contains(&format!("{folder}/{name}"));
            assert!(known, "{folder}/{name} is not made by the generator");
        }
    }
}
