//! Writes snapshot files, and opens the disks that are inside one.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::files::has_extension;
use super::links;
use super::open::{self, Content, LARGEST_FILE};
use super::saving::DiskSaver;
use crate::disk::Image;
use crate::session::Session;
use crate::spectrum::{Machine, MemorySize, SnapshotFile, formats};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Sna,
    Z80,
    Szx,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Sna, Self::Z80, Self::Szx].into_iter().find(|it| has_extension(path, it.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Sna => "sna",
            Self::Z80 => "z80",
            Self::Szx => "szx",
        }
    }

    /// An error reads on from the file's name.
    pub fn check(self, machine: &Machine) -> anyhow::Result<()> {
        let fits = self == Self::Szx || machine.hardware().memory == MemorySize::K128;
        ensure!(fits, "cannot hold more than 128K of memory; name a .szx");
        Ok(())
    }

    /// The session as it is now, or as soon after that as the format can hold it.
    pub fn take(self, session: &mut Session) -> anyhow::Result<Vec<u8>> {
        self.check(session.machine())?;
        let file = match self {
            Self::Szx => session.whole_snapshot(),
            Self::Sna | Self::Z80 => session.plain_snapshot(),
        };
        self.encode(&file?)
    }

    pub fn encode(self, file: &SnapshotFile) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Sna => formats::write_sna(&file.snapshot)
                .context("cannot hold a 48K whose stack is in the ROM; name a .szx or a .z80"),
            Self::Z80 => Ok(formats::write_z80(file)),
            Self::Szx => formats::write_szx(file)
                .filter(|bytes| bytes.len() <= LARGEST_FILE)
                .context("would be over 16 MiB with these disks and this tape; open fewer"),
        }
    }
}

/// The name of a disk that is inside the snapshot at `path`, and where it is saved: as if its own
/// file had been opened, if that is known and still the same, and otherwise in a new file.
pub fn disk_saver(path: &Path, image: &Image, link: Option<&str>) -> (String, DiskSaver) {
    let own_file: Option<PathBuf> = link.and_then(links::file_of).filter(|file| file.is_file());
    let Some(file) = own_file else {
        let why = format!("{}: a snapshot is never written to", path.display());
        return (format!("the disk in {}", path.display()), spare_beside(path, why, image));
    };
    let same = open::open(&file).into_iter().flatten().find_map(|opened| match opened.content {
        Content::Disk(found, saver) if found == *image => Some((opened.name, *saver)),
        _ => None,
    });
    same.unwrap_or_else(|| {
        let why = format!("{}: has changed since {} was made", file.display(), path.display());
        (file.display().to_string(), spare_beside(&file, why, image))
    })
}

fn spare_beside(file: &Path, why: String, image: &Image) -> DiskSaver {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    DiskSaver::for_copy(file.is_file().then_some(file), &stem, why, image)
}
