use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use tools::asm::Density;
use tools::generated::{Output, PARTS, project_root};

static OUTPUTS: LazyLock<Vec<Output>> =
    LazyLock::new(|| PARTS.iter().map(|(_, generate)| generate().unwrap()).collect());

#[test]
fn under_3_percent_of_the_instructions_stand_on_lines_of_four_or_more() {
    let programs = OUTPUTS.iter().flat_map(|output| &output.programs).map(|named| &named.1);
    let density = Density::of(programs);
    assert!(density.crowded * 100 < density.instructions * 3, "{density:?}");
}

#[test]
fn committed_files_are_exactly_what_the_generator_makes() {
    let mut made = BTreeSet::new();
    for (path, contents) in OUTPUTS.iter().flat_map(|output| &output.files) {
        let committed = fs::read(project_root().join(path)).unwrap_or_default();
        assert!(committed == *contents, "{path} is out of date: run `cargo run -p tools`");
        made.insert(path.clone());
    }

    for folder in ["roms", "tapes"] {
        for entry in fs::read_dir(project_root().join(folder)).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let is_kept = name.starts_with('.') || name == "released";
            let known = is_kept || made.contains(&format!("{folder}/{name}"));
            assert!(known, "{folder}/{name} is not made by the generator");
        }
    }
}
