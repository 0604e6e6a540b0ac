//! Finds the symbols of a program, and its source.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::debug::Symbols;
use crate::host::emulator::Emulator;
use crate::host::files::{self, has_extension};
use crate::host::text;

/// The first that names a symbol counts, and an SLD knows most.
const EXTENSIONS: [&str; 5] = ["sld", "map", "sym", "symbol", "symbols"];
const MOST_SYMBOL_BYTES: usize = 32 << 20;
/// Of all source files together.
const MOST_SOURCE_BYTES: usize = 32 << 20;
const TAB: usize = 8;

/// From the files that the user named, from those beside the program's, and from our own.
pub fn find(emulator: &Emulator, named: &[PathBuf]) -> anyhow::Result<Symbols> {
    let (mut symbols, mut room) = (Symbols::default(), MOST_SOURCE_BYTES);
    for path in named {
        add(&mut symbols, path, &mut room)?;
    }
    let found = emulator.launch.files.iter().flat_map(|file| beside(file));
    for path in found.filter(|path| !named.contains(path)) {
        if let Err(why) = add(&mut symbols, &path, &mut room) {
            text::tell(&format!("{why:#}"));
        }
    }
    symbols.add_built_in(emulator.session.machine())?;
    Ok(symbols)
}

fn beside(program: &Path) -> Vec<PathBuf> {
    let is_namesake = |path: &PathBuf| path.file_stem() == program.file_stem() && path.is_file();
    let namesakes: Vec<_> =
        program.parent().into_iter().flat_map(files::list).filter(is_namesake).collect();
    let with =
        |extension| namesakes.iter().filter(move |path| has_extension(path, extension)).cloned();
    EXTENSIONS.into_iter().flat_map(with).collect()
}

fn add(symbols: &mut Symbols, path: &Path, room: &mut usize) -> anyhow::Result<()> {
    let bytes = files::read_limited(path, MOST_SYMBOL_BYTES, "a file of symbols")?;
    let known_files = symbols.files.len();
    symbols.add(&text::decode(&bytes)).with_context(|| path.display().to_string())?;
    for file in &mut symbols.files[known_files..] {
        // The names are as the assembler was given them, which is often from the folder above.
        let name = file.name.replace('\\', "/");
        let folders = path.ancestors().skip(1).take(2).chain([Path::new("")]);
        let source = folders.map(|folder| folder.join(&name)).find(|source| source.is_file());
        let bytes = source
            .and_then(|source| files::read_limited(&source, *room, "source").ok())
            .unwrap_or_default();
        *room -= bytes.len();
        file.lines =
            text::decode(&bytes).lines().map(|line| text::printable(&expand_tabs(line))).collect();
    }
    Ok(())
}

fn expand_tabs(line: &str) -> String {
    let mut pieces = line.split('\t');
    let last = pieces.next_back().unwrap_or_default();
    let padded =
        pieces.map(|piece| piece.to_owned() + &" ".repeat(TAB - piece.chars().count() % TAB));
    padded.collect::<String>() + last
}
