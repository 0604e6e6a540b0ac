//! Saving a disk that a command has changed, and saying what changed.

use std::path::Path;

use anyhow::{Context, bail};
use serde_json::json;

use super::Output;
use super::ls::Row;
use crate::cli::output::tell_where_kept;
use crate::cli::phrases::counted;
use crate::disk::{Entry, Image};
use crate::host::open::OpenedDisk;
use crate::host::writing::{Kind, UserFile};

/// Whether a change gives up anything that was on the disk. The old image must then be kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    None,
    Some,
}

pub fn write_back(path: &Path, disk: &OpenedDisk, loss: Loss, force: bool) -> anyhow::Result<()> {
    let destroys = loss == Loss::Some;
    let (as_read, bytes) = match (&disk.as_read, disk.format) {
        (Some(as_read), format) if format.is_writable() => {
            (as_read, disk.image.to_bytes(format).with_context(|| disk.name.clone())?)
        }
        _ => bail!(
            "{}: cannot be changed in place; `zxsnake disk convert` makes a TRD or a UDI of it",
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

/// What a command did to some files of one disk.
pub struct Change<'a> {
    pub path: &'a Path,
    pub verb: &'a str,
    pub files: Vec<Entry>,
    /// The disk as it was when it held them.
    pub holder: &'a Image,
    pub free_sectors: u16,
}

impl Change<'_> {
    pub fn report(self, output: Output, names_disk: bool) -> anyhow::Result<()> {
        let Self { path, verb, files, holder, free_sectors } = self;
        let disk = if names_disk { format!("{}: ", path.display()) } else { String::new() };
        let line = |file: &Entry| {
            format!("{disk}{verb} {} ({})", file.full_name(), counted(file.sectors, "sector"))
        };
        let rows: Vec<_> = files.iter().map(|file| Row::new(holder, file)).collect();
        let image = path.to_string_lossy();
        let report = json!({"image": image, "files": rows, "free_sectors": free_sectors});
        output.report(&report, &files.iter().map(line).collect::<Vec<_>>())
    }
}
