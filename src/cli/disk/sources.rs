//! What each kind of the host's files becomes on a disk.

use std::path::Path;

use anyhow::{Context, anyhow, bail};

use super::names::{self, parse_kind};
use super::{tape, warn};
use crate::cli::BadUsage;
use crate::cli::import::warn_of_losses;
use crate::disk::{self, Entry, File, Format, Name};
use crate::host::files::{has_extension, read_limited};
use crate::host::open::IMAGE_LIMIT;
use crate::host::{importing, snakes, text};
use crate::snake::record;
use crate::spectrum::basic::{self, Program};
use crate::spectrum::{SCREEN_ADDRESS, SCREEN_SIZE};
use crate::text::parse_address;

const USUAL_ADDRESS: u16 = 0x8000;

/// What the user says of a file's entry.
#[derive(clap::Args)]
pub struct Fields {
    /// The name on the disk [default: the first 8 characters of the file's]
    #[arg(long, value_parser = Name::new)]
    pub name: Option<Name>,
    /// Store the bytes as they are: B for tokenised BASIC, C for code, or any character [default: a
    /// one-letter extension, or C]
    #[arg(long = "type", value_name = "TYPE", value_parser = parse_kind)]
    kind: Option<u8>,
    /// The load address, such as 24576 or 0x6000 [default: 32768, or 16384 for a screen]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    start: Option<u16>,
    /// The line at which a BASIC program starts by itself
    #[arg(long, conflicts_with = "start", value_parser = clap::value_parser!(u16).range(..=9999))]
    line: Option<u16>,
}

pub fn read(path: &Path, fields: &Fields) -> anyhow::Result<Vec<File>> {
    if snakes::is_snake_file(path) && fields.kind.is_none_or(|kind| kind == record::FILE_TYPE) {
        return Ok(vec![snake_file(path, fields)?]);
    }
    let bytes = read_limited(path, IMAGE_LIMIT, "a TR-DOS file")?;
    let in_file = || path.display().to_string();
    let unpacked = if fields.kind.is_some() { None } else { unpack(path, &bytes)? };
    let Some(mut files) = unpacked else {
        return Ok(vec![plain_file(path, &bytes, fields).with_context(in_file)?]);
    };
    if fields.line.is_some() {
        let why = "has its own autostart line, so --line does not apply";
        bail!(BadUsage(format!("{}: {why}", in_file())));
    }
    for file in &mut files {
        file.name = fields.name.unwrap_or(file.name);
        file.start = fields.start.filter(|_| file.kind != b'B').unwrap_or(file.start);
    }
    Ok(files)
}

/// The files in a Hobeta file, an SCL or a tape.
fn unpack(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<Vec<File>>> {
    if !matches!(Format::of(bytes), Some(Format::Hobeta | Format::Scl)) {
        return tape::files(path, bytes);
    }
    let parsed = disk::parse(bytes).with_context(|| path.display().to_string())?;
    parsed.flaws.iter().for_each(|flaw| warn(&format!("{}: {flaw}", path.display())));
    let read = |entry: &Entry| parsed.image.read(entry);
    Ok(Some(parsed.image.files().iter().map(read).collect()))
}

fn snake_file(path: &Path, fields: &Fields) -> anyhow::Result<File> {
    if fields.start.is_some() || fields.line.is_some() {
        let advice = "to store its text, give --type C";
        bail!(BadUsage(format!("{}: a snake has no address or line; {advice}", path.display())));
    }
    let snake = snakes::load(path)?;
    warn_of_losses(&snake);
    let mut file = importing::snake_file(&snake);
    file.name = fields.name.unwrap_or(file.name);
    Ok(file)
}

fn plain_file(path: &Path, bytes: &[u8], fields: &Fields) -> anyhow::Result<File> {
    let text = |part: Option<&std::ffi::OsStr>| {
        names::from_host(&part.unwrap_or_default().to_string_lossy())
    };
    let name = match fields.name {
        Some(name) => name,
        None => {
            Name::new(&text(path.file_stem())).map_err(|error| anyhow!("{error}; give --name"))?
        }
    };
    let name = name.to_string();
    let by_extension = match parse_kind(&text(path.extension())) {
        Ok(kind @ (b'b' | b'c' | b'd')) => Some(kind.to_ascii_uppercase()),
        Ok(kind) => Some(kind),
        Err(_) => Some(b'B').filter(|_| has_extension(path, "bas") && fields.start.is_none()),
    };
    let kind = fields.kind.or(fields.line.map(|_| b'B')).or(by_extension);
    let usual = if bytes.len() == SCREEN_SIZE { SCREEN_ADDRESS } else { USUAL_ADDRESS };
    match (kind, fields.start, fields.line) {
        (Some(b'B'), None, line) => match source_text(bytes).filter(|_| fields.kind.is_none()) {
            Some(source) => basic_file(&name, &basic::tokenise(&source)?, line),
            None => tokenised_file(&name, bytes, line),
        },
        (Some(b'B'), Some(_), _) => {
            bail!(BadUsage("BASIC has no load address; did you mean --line?".to_owned()))
        }
        (_, _, Some(_)) => bail!(BadUsage("--line is for BASIC files, of type B".to_owned())),
        (None, None, _) if let Some(program) = unnamed_basic(path, bytes) => {
            basic_file(&name, &program, None)
        }
        (kind, start, _) => {
            Ok(File::new(&name, kind.unwrap_or(b'C'), start.unwrap_or(usual), bytes)?)
        }
    }
}

/// The text, unless the bytes are tokenised or are no text at all.
fn source_text(bytes: &[u8]) -> Option<String> {
    let text = text::decode(bytes);
    let is_typed = |c: char| !c.is_control() || c.is_whitespace();
    // A first line's number can pass for the start of UTF-16, but its length and token cannot.
    let begins_as_text = text.trim_start().starts_with(|first: char| first.is_ascii_graphic());
    let is_mostly_ascii = 2 * text.chars().filter(char::is_ascii).count() > text.chars().count();
    (begins_as_text && is_mostly_ascii && text.chars().all(is_typed)).then_some(text)
}

/// A text whose name does not say that it is BASIC, and which is.
fn unnamed_basic(path: &Path, bytes: &[u8]) -> Option<Program> {
    let source = source_text(bytes)?;
    let outcome = basic::tokenise(&source);
    let first = source.lines().find(|row| !row.trim().is_empty() && !row.starts_with('#'));
    if let Err(fault) = &outcome
        && basic::tokenise(first?).is_ok()
    {
        let path = path.display();
        warn(&format!("{path}: begins as BASIC, but is stored as text, since {fault}"));
    }
    outcome.ok()
}

fn basic_file(name: &str, program: &Program, line: Option<u16>) -> anyhow::Result<File> {
    // To TR-DOS, line 0 means that the program does not start.
    let line = line.or(program.autostart.map(|line| line.max(1)));
    Ok(File::basic_with_variables(name, &program.lines, &program.variables, line)?)
}

/// The bytes alone do not say where the variables begin, so the lines are followed to their end.
fn tokenised_file(name: &str, bytes: &[u8], line: Option<u16>) -> anyhow::Result<File> {
    let (lines_end, end) = basic::measure(bytes);
    let rest = &bytes[end..];
    if rest.is_empty() {
        return Ok(File::basic_with_variables(
            name,
            &bytes[..lines_end],
            &bytes[lines_end..],
            line,
        )?);
    }
    if !rest.starts_with(&File::AUTOSTART_MARKER) || rest.len() < 4 {
        return Ok(File::basic(name, bytes, line)?);
    }
    // These are all the sectors of a loader, which has its game after the autostart line.
    let mut bytes = bytes.to_vec();
    if let Some(line) = line {
        bytes[end + 2..][..2].copy_from_slice(&line.to_le_bytes());
    }
    let mut file = File::new(name, b'B', end as u16, &bytes)?;
    file.length = lines_end as u16;
    Ok(file)
}
