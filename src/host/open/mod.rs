//! From a path to the disk, tape or snapshot in it.
//!
//! Content decides the format. A name's extension helps to word a refusal, to know a screen, and
//! to make a `choice` among the members of a zip.

mod archive;
mod choice;
mod foreign;
mod identify;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::files::read_limited;
use super::saving::DiskSaver;
use crate::disk::{Flaw, Format, Image, Parsed};
use crate::spectrum::{Cassette, Cheat, SnapshotFile};
use identify::{Medium, identify};

/// The most that a disk image, an SNA or a `.z80` may be, in bytes.
pub const IMAGE_LIMIT: usize = 4 << 20;
/// The most that a tape, an SZX or a zip may be.
pub const LARGEST_FILE: usize = 16 << 20;

pub struct Opened {
    /// The path, and the member too if it is a zip.
    pub name: String,
    pub content: Content,
    /// Whole lines for the user, which name the file.
    pub warnings: Vec<String>,
}

pub enum Content {
    Disk(Image, Box<DiskSaver>),
    Tape(Cassette),
    /// Also a recording or a screen.
    Snapshot(Box<SnapshotFile>),
    Cheats(Vec<Cheat>),
}

/// A disk for work other than running it.
pub struct OpenedDisk {
    pub name: String,
    pub image: Image,
    pub format: Format,
    pub flaws: Vec<Flaw>,
    /// Lines about the zip that it came from, or about a disk that is not for TR-DOS to list.
    pub remarks: Vec<String>,
    /// The file's bytes, if it holds the disk directly and can be replaced.
    pub as_read: Option<Vec<u8>>,
}

impl OpenedDisk {
    pub fn warnings(&self) -> Vec<String> {
        let flaws = self.flaws.iter().map(|flaw| format!("{}: {flaw}", self.name));
        self.remarks.iter().cloned().chain(flaws).collect()
    }
}

/// Something usable within a file.
struct Found {
    /// Its name within a zip.
    member: Option<String>,
    medium: Medium,
    /// These read on from the name.
    warnings: Vec<String>,
}

impl Found {
    fn name(&self, path: &Path) -> String {
        match &self.member {
            Some(member) => format!("{} ({member})", path.display()),
            None => path.display().to_string(),
        }
    }

    fn warnings(&self, path: &Path) -> Vec<String> {
        self.warnings.iter().map(|warning| format!("{}: {warning}", self.name(path))).collect()
    }
}

/// Opens a file to run it. The result has one item, or several for a zip of several disks or with cheats.
pub fn open(path: &Path) -> anyhow::Result<Vec<Opened>> {
    let bytes = read(path)?;
    let found = find(path, &bytes)?;
    Ok(found.into_iter().map(|found| ready_to_run(path, &bytes, found)).collect())
}

/// Opens a disk, or a zip's first disk.
pub fn open_disk(path: &Path) -> anyhow::Result<OpenedDisk> {
    let bytes = read(path)?;
    let mut all = find(path, &bytes)?;
    let found = all.remove(0);
    all.retain(|other| matches!(other.medium, Medium::Disk(_)));
    let (name, mut remarks) = (found.name(path), found.warnings(path));
    if !all.is_empty() {
        remarks.push(format!(
            "{name}: is the first of {} disks; unpack the zip to reach the rest",
            all.len() + 1
        ));
    }
    let Parsed { image, format, mut flaws } = match found.medium {
        Medium::Disk(parsed) => parsed,
        Medium::Tape(_) => bail!("{name}: is a tape, not a disk; `zxsnake run` starts it"),
        Medium::Snapshot(_) => bail!("{name}: is a snapshot, not a disk; `zxsnake run` starts it"),
        Medium::Screen(_) => bail!("{name}: is a screen, not a disk; `zxsnake run` shows it"),
        Medium::Cheats(_) => bail!("{name}: is a list of cheats, not a disk"),
    };
    flaws.extend(image.unreadable_files());
    if !image.has_catalogue_sectors() {
        remarks.push(format!("{name}: has no TR-DOS catalogue, as its track 0 has other sectors"));
    }
    let as_read = (found.member.is_none() && path.is_file()).then_some(bytes);
    Ok(OpenedDisk { name, image, format, flaws, remarks, as_read })
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    read_limited(path, LARGEST_FILE, "a tape, let alone a disk image or a snapshot (4 MiB)")
}

/// Never empty.
fn find(path: &Path, bytes: &[u8]) -> anyhow::Result<Vec<Found>> {
    let found = if archive::is_zip(bytes) {
        archive::find(bytes)
    } else if archive::is_gzip(bytes) {
        archive::find_in_gzip(bytes, path)
    } else {
        let identified = identify(bytes, path).map_err(Into::into);
        identified.map(|(medium, warnings)| vec![Found { member: None, medium, warnings }])
    };
    found.with_context(|| path.display().to_string())
}

fn ready_to_run(path: &Path, bytes: &[u8], found: Found) -> Opened {
    let (name, mut warnings) = (found.name(path), found.warnings(path));
    let content = match found.medium {
        Medium::Tape(tape) => Content::Tape(tape),
        Medium::Snapshot(snapshot) => Content::Snapshot(snapshot),
        Medium::Screen(snapshot) => Content::Snapshot(Box::new(snapshot.into())),
        Medium::Cheats(cheats) => Content::Cheats(cheats),
        Medium::Disk(disk) => {
            warnings.extend(disk.flaws.iter().map(|flaw| format!("{name}: {flaw}")));
            let saver = saver(path, bytes, found.member.as_deref(), &disk);
            warnings.extend(earlier_saves(&name, &saver));
            Content::Disk(disk.image, Box::new(saver))
        }
    };
    Opened { name, content, warnings }
}

/// Names the newest spare in each folder. Away from the disk's own, it may be of a namesake.
fn earlier_saves(name: &str, saver: &DiskSaver) -> Vec<String> {
    let line = |(folder, spares): (usize, &Vec<PathBuf>)| {
        let saves = if folder == 0 { "earlier saves" } else { "saves to a disk of this name" };
        let newest = spares.last()?.display();
        Some(format!("{name}: {saves} are in {newest}; open that to go on with them"))
    };
    saver.earlier_spares().iter().enumerate().filter_map(line).collect()
}

fn saver(path: &Path, bytes: &[u8], member: Option<&str>, disk: &Parsed) -> DiskSaver {
    let what = match (member, disk.format) {
        (Some(_), _) if archive::is_gzip(bytes) => "a gzip",
        (Some(_), _) => "a zip",
        _ if !path.is_file() => "a pipe",
        (None, Format::Scl) => "an SCL",
        (None, Format::Hobeta) => "a Hobeta file",
        (None, Format::Td0) => "a TD0",
        (None, format) if format.is_protected(bytes) => "an image that is marked write-protected",
        (None, _) => return DiskSaver::for_file(path, Some(bytes), &disk.image),
    };
    let stem = member.map_or(path, Path::new).file_stem().unwrap_or_default().to_string_lossy();
    let why = format!("{}: {what} is never written to", path.display());
    DiskSaver::for_copy(path.is_file().then_some(path), &stem, why, &disk.image).opened_from(path)
}
