//! The disks, tape and snapshot that a session starts with.

use anyhow::ensure;

use super::stores::{DiskStore, TapeStore};
use crate::disk::{Image, Name};
use crate::spectrum::{Snapshot, Tape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autostart {
    /// A tape loads. A disk runs `boot` or its only BASIC file, or else offers its choices.
    #[default]
    Usual,
    /// The disk runs this BASIC file.
    Program(Name),
    /// A disk stops at the TR-DOS prompt, and a tape waits for LOAD.
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Disk,
    Tape,
    Snapshot,
}

pub(super) struct Disk {
    pub name: String,
    pub image: Image,
    pub store: Option<Box<dyn DiskStore>>,
}

/// What came first is what starts, and decides the machine.
#[derive(Default)]
pub struct Media {
    /// What the user calls it. Media with no name are our own, and are known to run on any model.
    pub(super) name: Option<String>,
    pub(super) first: Option<Kind>,
    pub(super) disks: Vec<Disk>,
    pub(super) tape: Option<Tape>,
    pub(super) tape_store: Option<Box<dyn TapeStore>>,
    pub(super) snapshot: Option<Box<Snapshot>>,
    pub(super) warnings: Vec<String>,
}

impl Media {
    pub fn new(name: Option<String>, tape_store: Box<dyn TapeStore>) -> Self {
        Self { name, tape_store: Some(tape_store), ..Self::default() }
    }

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.extend(warnings);
    }

    /// Without a store, what programs write to the disk stays in memory.
    pub fn add_disk(&mut self, name: String, image: Image, store: Option<Box<dyn DiskStore>>) {
        self.first.get_or_insert(Kind::Disk);
        self.disks.push(Disk { name, image, store });
    }

    /// A further tape follows on from the one before, as side B follows side A.
    pub fn add_tape(&mut self, tape: Tape) {
        self.first.get_or_insert(Kind::Tape);
        self.tape.get_or_insert_default().blocks.extend(tape.blocks);
    }

    pub fn add_snapshot(&mut self, name: &str, snapshot: Box<Snapshot>) -> anyhow::Result<()> {
        ensure!(self.first.is_none(), "{name}: is a snapshot, so it must be the first file");
        (self.first, self.snapshot) = (Some(Kind::Snapshot), Some(snapshot));
        Ok(())
    }
}
