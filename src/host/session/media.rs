//! The disks, tape and snapshot that a session starts with.

use std::path::PathBuf;

use anyhow::bail;

use super::start::Autostart;
use super::tape_trial::TapeSetup;
use crate::disk::Image;
use crate::host::open::{self, Content};
use crate::host::saving::DiskSaver;
use crate::spectrum::{Model, Snapshot, Tape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Disk,
    Tape,
    Snapshot,
}

pub(super) struct Disk {
    pub name: String,
    pub image: Image,
    pub saver: Option<DiskSaver>,
}

/// What came first is what starts, and decides the machine.
#[derive(Default)]
pub struct Media {
    pub(super) path: Option<PathBuf>,
    pub(super) first: Option<Kind>,
    pub(super) disks: Vec<Disk>,
    pub(super) tape: Option<Tape>,
    pub(super) snapshot: Option<Box<Snapshot>>,
    pub(super) warnings: Vec<String>,
}

impl Media {
    pub fn open(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut media = Self { path: paths.first().cloned(), ..Self::default() };
        for path in paths {
            for opened in open::open(path)? {
                media.warnings.extend(opened.warnings);
                match opened.content {
                    Content::Disk(image, saver) => media.add_disk(opened.name, image, Some(*saver)),
                    Content::Tape(tape) => media.add_tape(tape),
                    Content::Snapshot(_) if media.first.is_some() => {
                        bail!("{}: is a snapshot, so it must be the first file", opened.name)
                    }
                    Content::Snapshot(snapshot) => {
                        media.first = Some(Kind::Snapshot);
                        media.snapshot = Some(snapshot);
                    }
                }
            }
        }
        Ok(media)
    }

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.extend(warnings);
    }

    /// How to load a tape. Only one of the user's that is about to start is tried.
    pub(super) fn try_tape(&mut self, model: Option<Model>, autostart: Autostart) -> TapeSetup {
        let starts = self.first == Some(Kind::Tape) && autostart == Autostart::Usual;
        let Some(tape) = self.tape.as_ref().filter(|_| starts && self.path.is_some()) else {
            return TapeSetup::usual(model);
        };
        let (setup, notice) = TapeSetup::find(tape, model);
        self.warn(notice);
        setup
    }

    /// Without a saver, what programs write to the disk stays in memory.
    pub fn add_disk(&mut self, name: String, image: Image, saver: Option<DiskSaver>) {
        self.first.get_or_insert(Kind::Disk);
        self.disks.push(Disk { name, image, saver });
    }

    /// A further tape follows on from the one before, as side B follows side A.
    pub fn add_tape(&mut self, tape: Tape) {
        self.first.get_or_insert(Kind::Tape);
        self.tape.get_or_insert_default().blocks.extend(tape.blocks);
    }
}
