//! `disk put` and `disk rm`

use std::num::ParseIntError;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::json;

use super::inspect::Row;
use super::{Output, names, open_and_warn, warn};
use crate::cli::BadUsage;
use crate::cli::import::warn_of_losses;
use crate::cli::output::tell_where_kept;
use crate::cli::phrases::counted;
use crate::disk::{self, CatalogueError, Entry, File, Format, Image, Name};
use crate::host::files::read_limited;
use crate::host::open::{IMAGE_LIMIT, OpenedDisk};
use crate::host::writing::{Kind, UserFile};
use crate::host::{importing, snakes};
use crate::snake::record;
use crate::spectrum::SCREEN_SIZE;

const SCREEN_ADDRESS: u16 = 0x4000;
const USUAL_ADDRESS: u16 = 0x8000;

#[derive(clap::Args)]
pub struct PutArgs {
    /// A TRD or an SCL
    image: PathBuf,
    /// Plain files; .snake files, which are stored for the game to load; or Hobeta and SCL files,
    /// which bring their own names and addresses
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The name on the disk [default: the first 8 characters of the file's]
    #[arg(long, value_parser = Name::new)]
    name: Option<Name>,
    /// B for tokenised BASIC, C for code, or any character [default: a one-letter extension, or C]
    #[arg(long = "type", value_name = "TYPE", value_parser = parse_kind)]
    kind: Option<u8>,
    /// The load address, such as 24576 or 0x6000 [default: 32768, or 16384 for a screen]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    start: Option<u16>,
    /// The line at which a BASIC program starts by itself
    #[arg(long, conflicts_with = "start", value_parser = clap::value_parser!(u16).range(..=9999))]
    line: Option<u16>,
    /// Replace files of the same name and type, and write to a read-only image
    #[arg(short, long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct RmArgs {
    /// A TRD or an SCL
    image: PathBuf,
    /// NAME, NAME.TYPE or #NUMBER, as `disk ls` shows them
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// Write to a read-only image
    #[arg(short, long)]
    force: bool,
}

fn parse_kind(text: &str) -> Result<u8, &'static str> {
    match Name::new(text) {
        Ok(name) if name.trimmed().len() == 1 => Ok(name.0[0]),
        _ => Err("a type is one character, such as B or C"),
    }
}

fn parse_address(text: &str) -> Result<u16, ParseIntError> {
    match ["0x", "#", "$"].iter().find_map(|prefix| text.strip_prefix(prefix)) {
        Some(hex) => u16::from_str_radix(hex, 16),
        None => text.parse(),
    }
}

pub fn put(args: &PutArgs, output: Output) -> anyhow::Result<()> {
    let mut disk = open_and_warn(&args.image)?;
    let mut files = Vec::new();
    for path in &args.files {
        files.extend(read_files(path, args)?);
    }
    if args.name.is_some() && files.len() > 1 {
        bail!(BadUsage("--name fits one file, and there are several".to_owned()));
    }
    let before = disk.image.files().len();
    let mut added: Vec<Entry> = Vec::new();
    for file in &files {
        let (path, name) = (args.image.display(), file.full_name());
        if added.iter().any(|entry| (entry.name, entry.kind) == (file.name, file.kind)) {
            bail!("{path}: two of the files would both be {name}; put one by itself, with --name");
        }
        let entry = if args.force { disk.image.put(file) } else { disk.image.add(file) };
        added.push(entry.map_err(|error| match error {
            CatalogueError::Exists(_) => anyhow!("{path}: {error}; --force replaces it"),
            _ => anyhow!("{path}: cannot take {name}: {error}"),
        })?);
    }
    let replaced_any = disk.image.files().len() < before + added.len();
    write_back(&args.image, &disk, replaced_any, args.force)?;
    report(output, "added", &disk.image, &added, disk.image.free_sectors())
}

fn read_files(path: &Path, args: &PutArgs) -> anyhow::Result<Vec<File>> {
    if snakes::is_snake_file(path) && args.kind.is_none_or(|kind| kind == record::FILE_TYPE) {
        return Ok(vec![snake_file(path, args)?]);
    }
    let bytes = read_limited(path, IMAGE_LIMIT, "a TR-DOS file")?;
    let in_file = || path.display().to_string();
    let is_wrapped = matches!(Format::of(&bytes), Some(Format::Hobeta | Format::Scl));
    if !is_wrapped || args.kind.is_some() {
        return Ok(vec![plain_file(path, &bytes, args).with_context(in_file)?]);
    }
    if args.line.is_some() {
        bail!(BadUsage(format!(
            "{}: has its own autostart line, so --line does not apply",
            in_file()
        )));
    }
    let parsed = disk::parse(&bytes).with_context(in_file)?;
    parsed.flaws.iter().for_each(|flaw| warn(&format!("{}: {flaw}", in_file())));
    let unwrap = |entry: &Entry| {
        let mut file = parsed.image.read(entry);
        file.name = args.name.unwrap_or(file.name);
        file.start = args.start.filter(|_| file.kind != b'B').unwrap_or(file.start);
        file
    };
    Ok(parsed.image.files().iter().map(unwrap).collect())
}

fn snake_file(path: &Path, args: &PutArgs) -> anyhow::Result<File> {
    if args.start.is_some() || args.line.is_some() {
        let advice = "to store its text, give --type C";
        bail!(BadUsage(format!("{}: a snake has no address or line; {advice}", path.display())));
    }
    let snake = snakes::load(path)?;
    warn_of_losses(&snake);
    let mut file = importing::snake_file(&snake);
    file.name = args.name.unwrap_or(file.name);
    Ok(file)
}

fn plain_file(path: &Path, bytes: &[u8], args: &PutArgs) -> anyhow::Result<File> {
    let text = |part: Option<&std::ffi::OsStr>| {
        names::from_host(&part.unwrap_or_default().to_string_lossy())
    };
    let name = match args.name {
        Some(name) => name,
        None => {
            Name::new(&text(path.file_stem())).map_err(|error| anyhow!("{error}; give --name"))?
        }
    };
    let implied = args.line.map(|_| b'B').or_else(|| match parse_kind(&text(path.extension())) {
        Ok(kind @ (b'b' | b'c' | b'd')) => Some(kind.to_ascii_uppercase()),
        other => other.ok(),
    });
    let usual = if bytes.len() == SCREEN_SIZE { SCREEN_ADDRESS } else { USUAL_ADDRESS };
    let name = name.to_string();
    Ok(match (args.kind.or(implied).unwrap_or(b'C'), args.start, args.line) {
        (b'B', None, line) => File::basic(&name, bytes, line)?,
        (b'B', Some(_), _) => {
            bail!(BadUsage("BASIC has no load address; did you mean --line?".to_owned()))
        }
        (_, _, Some(_)) => bail!(BadUsage("--line is for BASIC files, of type B".to_owned())),
        (kind, start, None) => File::new(&name, kind, start.unwrap_or(usual), bytes)?,
    })
}

pub fn rm(args: &RmArgs, output: Output) -> anyhow::Result<()> {
    let mut disk = open_and_warn(&args.image)?;
    let before = disk.image.clone();
    let mut removed = Vec::new();
    for name in &args.names {
        let found = names::matching(&before, &args.image, name)?;
        let choices =
            found.iter().map(|entry| format!("'#{}' ({})", entry.index + 1, entry.full_name()));
        let (path, choices) = (args.image.display(), choices.collect::<Vec<_>>().join(", "));
        ensure!(found.len() == 1, "{path}: has several files \"{name}\"; choose from {choices}");
        if !removed.contains(&found[0]) {
            disk.image.remove(&found[0]);
            removed.push(found[0]);
        }
    }
    write_back(&args.image, &disk, true, args.force)?;
    report(output, "removed", &before, &removed, disk.image.free_sectors())
}

fn write_back(path: &Path, disk: &OpenedDisk, destroys: bool, force: bool) -> anyhow::Result<()> {
    let (as_read, bytes) = match (&disk.as_read, disk.format) {
        (Some(as_read), Format::Trd) => (as_read, disk.image.to_trd()),
        (Some(as_read), Format::Scl) => (as_read, disk.image.to_scl()),
        _ => bail!(
            "{}: cannot be changed in place; `zxsnake disk convert` makes a TRD of it",
            disk.name
        ),
    };
    let file = UserFile::new(path, Kind::Disk).expecting(Some(as_read)).forced(force);
    // Rewriting a damaged image would hide the damage, so its original is kept too.
    let mut file = file.with_backup(destroys || !disk.flaws.is_empty());
    if destroys {
        tell_where_kept(&file.needing_copy().write(&bytes)?, path);
    } else {
        file.write(&bytes)?;
    }
    Ok(())
}

fn report(
    output: Output,
    verb: &str,
    image: &Image,
    entries: &[Entry],
    free: u16,
) -> anyhow::Result<()> {
    let rows: Vec<_> = entries.iter().map(|entry| Row::new(image, entry)).collect();
    let line = |entry: &Entry| {
        format!("{verb} {} ({})", entry.full_name(), counted(entry.sectors, "sector"))
    };
    let lines: Vec<_> = entries.iter().map(line).collect();
    output.report(&json!({"files": rows, "free_sectors": free}), &lines)
}
