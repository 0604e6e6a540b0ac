//! `disk put`

use std::path::PathBuf;

use anyhow::{anyhow, bail};

use super::sources::{self, Fields};
use super::write_back::{Change, Loss, write_back};
use super::{Output, boot, open_and_warn};
use crate::cli::BadUsage;
use crate::disk::{CatalogueError, Entry};
use crate::text::parse_address;

#[derive(clap::Args)]
pub struct Args {
    /// A disk image
    image: PathBuf,
    /// Plain files; BASIC, as text or tokenised; .snake files, which are stored for the game to
    /// load; or tapes, Hobeta and SCL files, which bring their own names and addresses
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    fields: Fields,
    /// Add a `boot` that loads these code files, and runs the last that is no screen
    #[arg(long)]
    boot: bool,
    /// Where that `boot` starts the code [default: its first byte]
    #[arg(long, value_name = "ADDRESS", requires = "boot", value_parser = parse_address)]
    entry: Option<u16>,
    /// Replace files of the same name and type, and write to a read-only image
    #[arg(short, long)]
    force: bool,
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    let (path, mut disk) = (&*args.image, open_and_warn(&args.image)?);
    let mut files = Vec::new();
    for source in &args.files {
        files.extend(sources::read(source, &args.fields)?);
    }
    if args.fields.name.is_some() && files.len() > 1 {
        bail!(BadUsage("--name fits one file, and there are several".to_owned()));
    }
    if args.boot {
        files.push(boot::for_code(&files, args.entry)?);
    }
    let before = disk.image.files().len();
    let mut added: Vec<Entry> = Vec::new();
    for file in &files {
        let (path, name) = (path.display(), file.full_name());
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
    write_back(path, &disk, if replaced_any { Loss::Some } else { Loss::None }, args.force)?;
    let (holder, free_sectors) = (&disk.image, disk.image.free_sectors());
    Change { path, verb: "added", files: added, holder, free_sectors }.report(output, false)
}
