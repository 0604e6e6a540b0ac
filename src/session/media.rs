//! The disks, tape and snapshot that a session starts with.

use std::sync::Arc;

use anyhow::ensure;

use super::saved_state::SavedState;
use super::stores::{DiskStore, TapeStore};
use crate::beta::Floppy;
use crate::disk::{Image, Name};
use crate::spectrum::{Cassette, Cheat};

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

pub struct Disk {
    pub(super) name: String,
    pub(super) floppy: Floppy,
    pub(super) store: Option<Box<dyn DiskStore>>,
}

impl Disk {
    pub fn new(name: String, image: Image, store: Option<Box<dyn DiskStore>>) -> Self {
        Self { name, floppy: Floppy::new(image, false), store }
    }
}

/// What came first is what starts, and decides the machine.
#[derive(Default)]
pub struct Media {
    /// What the user calls it. Media with no name are our own, and are known to run on any model.
    pub(super) name: Option<String>,
    pub(super) first: Option<Kind>,
    pub(super) disks: Vec<Disk>,
    pub(super) tape: Option<Cassette>,
    pub(super) cheats: Vec<Cheat>,
    pub(super) tape_store: Option<Box<dyn TapeStore>>,
    pub(super) snapshot: Option<Arc<SavedState>>,
    /// How many disks have been added, not counting those inside the snapshot.
    named_disks: usize,
    pub(super) warnings: Vec<String>,
}

impl Media {
    pub fn new(name: Option<String>, tape_store: Box<dyn TapeStore>) -> Self {
        Self { name, tape_store: Some(tape_store), ..Self::default() }
    }

    /// Whether it has nothing to start.
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.extend(warnings);
    }

    /// Disks take the places of a snapshot's own, in order. Without a store, what programs write to
    /// one stays in memory.
    pub fn add_disk(&mut self, name: String, image: Image, store: Option<Box<dyn DiskStore>>) {
        self.first.get_or_insert(Kind::Disk);
        let mut disk = Disk::new(name, image, store);
        match self.disks.get_mut(self.named_disks) {
            Some(inside) => {
                if inside.floppy.stands_for(&disk.floppy) {
                    disk.floppy = inside.floppy.clone();
                }
                *inside = disk;
            }
            None => self.disks.push(disk),
        }
        self.named_disks += 1;
    }

    /// The first takes the place of a snapshot's own. A further tape follows on from the one
    /// before, as side B follows side A.
    pub fn add_tape(&mut self, tape: impl Into<Cassette>) {
        self.first.get_or_insert(Kind::Tape);
        self.tape.get_or_insert_default().append(tape.into());
    }

    pub fn add_cheats(&mut self, cheats: Vec<Cheat>) {
        self.cheats.extend(cheats);
    }

    /// `find_store` gives a name and a store to each disk in it, from its image and its link. An
    /// error reads on from the snapshot's name.
    pub fn add_snapshot(
        &mut self,
        saved: SavedState,
        find_store: impl Fn(&Image, Option<&str>) -> (String, Box<dyn DiskStore>),
    ) -> anyhow::Result<()> {
        ensure!(self.first.is_none(), "is a snapshot, so it must be the first file");
        for (floppy, link) in saved.disks() {
            let (name, store) = find_store(floppy.image(), link);
            self.disks.push(Disk { name, floppy, store: Some(store) });
        }
        (self.first, self.snapshot) = (Some(Kind::Snapshot), Some(saved.into()));
        Ok(())
    }
}
