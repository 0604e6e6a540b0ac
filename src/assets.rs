//! The files that `cargo run -p tools` generates, embedded so that the program needs no others.

use anyhow::Context;
use include_dir::{Dir, include_dir};

static ROMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/roms");
static TAPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/tapes");

/// A file of `roms/` or `tapes/`, by its name there.
pub fn file(name: &str) -> anyhow::Result<&'static [u8]> {
    let file = ROMS.get_file(name).or_else(|| TAPES.get_file(name));
    let missing = || format!("{name} is missing from this build; run `cargo run -p tools`");
    Ok(file.with_context(missing)?.contents())
}

/// The lines of a generated symbol file, each a name and a hexadecimal value.
pub fn symbols(file_name: &str) -> anyhow::Result<Vec<(&'static str, u16)>> {
    let parse = |line: &'static str| {
        let (name, value) = line.split_once(' ')?;
        Some((name, u16::from_str_radix(value, 16).ok()?))
    };
    let lines = str::from_utf8(file(file_name)?)?.lines();
    lines.map(parse).collect::<Option<_>>().with_context(|| format!("{file_name} is damaged"))
}

pub fn symbol(file_name: &str, name: &str) -> anyhow::Result<u16> {
    let found = symbols(file_name)?.into_iter().find(|&(known, _)| known == name);
    Ok(found.with_context(|| format!("{file_name} has no symbol {name}"))?.1)
}
