//! The files on a tape, as files for a disk.

use std::path::Path;

use anyhow::{Context, ensure};

use super::warn;
use crate::cli::phrases::listed;
use crate::disk::{CatalogueError, File, Name};
use crate::host::files::has_extension;
use crate::spectrum::{FileKind, Header, formats};

/// A block with no header has no address either.
const UNKNOWN_ADDRESS: u16 = 0x8000;

/// `None` if the bytes are no tape.
pub fn files(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<Vec<File>>> {
    let Some(blocks) = blocks(path, bytes)? else { return Ok(None) };
    let (mut files, mut headerless, mut header) = (Vec::<File>::new(), Vec::new(), None);
    for (number, block) in (1..).zip(&blocks) {
        let [_flag, data @ .., _checksum] = &block[..] else { continue };
        let before = std::mem::replace(&mut header, Header::of(block));
        if header.is_some() {
            continue;
        }
        let own_header = before.filter(|header| usize::from(header.length) == data.len());
        let file = match own_header {
            Some(header) => file(header, data),
            None => File::code(&format!("block{}", number % 1000), UNKNOWN_ADDRESS, data),
        };
        let mut file = file.with_context(|| format!("{}: block {number}", path.display()))?;
        let is_free = |name: &Name| files.iter().all(|it| (it.name, it.kind) != (*name, file.kind));
        file.name = file.name.and_numbered().find(is_free).expect("the numbers never end");
        headerless.extend(own_header.is_none().then(|| file.full_name()));
        files.push(file);
    }
    ensure!(!files.is_empty(), "{}: is a tape with no block of data", path.display());
    if !headerless.is_empty() {
        let (path, names) = (path.display(), listed(headerless));
        warn(&format!("{path}: has no header, and so no address, for {names}"));
    }
    if files.len() > 1 && files.iter().any(|file| file.kind == b'B') {
        let advice =
            "put `RANDOMIZE USR 15619: REM :` before each LOAD, and give it the file's name";
        warn(&format!("{}: its BASIC will still load from tape; {advice}", path.display()));
    }
    Ok(Some(files))
}

fn blocks(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<Vec<Vec<u8>>>> {
    let is_tape = formats::has_tape_signature(bytes) || formats::is_whole_tap(bytes);
    if !is_tape && !has_extension(path, "tap") {
        return Ok(None);
    }
    let tape = formats::read_tape(bytes).with_context(|| path.display().to_string())?;
    tape.warnings.iter().for_each(|warning| warn(&format!("{}: {warning}", path.display())));
    if !tape.value.is_standard() {
        warn(&format!("{}: what is not at the ROM's speed is left out", path.display()));
    }
    Ok(Some(tape.value.rom_blocks().map(<[u8]>::to_vec).collect()))
}

fn file(header: Header, data: &[u8]) -> Result<File, CatalogueError> {
    const NO_AUTOSTART: u16 = 0x4000;
    let typable = header.plain_name().replace(['"', '\\'], "");
    let name = if typable.is_empty() { "noname" } else { &typable[..typable.len().min(8)] };
    match header.kind {
        FileKind::Program => {
            let (lines, variables) = data.split_at(data.len().min(header.lines_length.into()));
            let line = Some(header.parameter.max(1)).filter(|&line| line < NO_AUTOSTART);
            File::basic_with_variables(name, lines, variables, line)
        }
        FileKind::Numbers | FileKind::Characters => File::new(name, b'D', header.parameter, data),
        FileKind::Code => File::code(name, header.parameter, data),
    }
}
