//! A snapshot file, with what a session adds to one.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::rack::Rack;
use crate::beta::{DRIVE_COUNT, Floppy};
use crate::spectrum::SnapshotFile;

/// More than a zip may hold.
const MOST_DISKS: usize = 256;

/// The names of the fields, here and within, are a stored format, which `docs/states.md` describes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SessionPart {
    pub rack: Rack,
    /// For each disk by number, what its store gave to find it by.
    pub links: Vec<Option<String>>,
    pub holding_back_boot: bool,
}

#[derive(Clone)]
pub struct SavedState {
    pub file: SnapshotFile,
    pub(super) part: SessionPart,
}

impl SavedState {
    /// An error reads on from the file's name.
    pub fn new(file: SnapshotFile) -> anyhow::Result<Self> {
        if file.session.is_empty() {
            return Ok(Self { file, part: SessionPart::default() });
        }
        let in_drives = file.floppies().iter().map_while(Option::as_ref).count();
        let is_possible = |SessionPart { rack, .. }: &SessionPart| {
            let count = in_drives + rack.shelf.len();
            file.floppies().iter().flatten().count() == in_drives
                && (rack.shelf.is_empty() || in_drives == DRIVE_COUNT)
                && rack.in_drive_a < count.max(1)
                && count <= MOST_DISKS
        };
        let part = serde_json::from_slice(&file.session).ok().filter(is_possible);
        let part =
            part.context("is a damaged SZX snapshot: its disks are amiss; get another copy")?;
        Ok(Self { file, part })
    }

    /// Its disks by number, each with its link.
    pub fn disks(&self) -> Vec<(Floppy, Option<&str>)> {
        let SessionPart { rack, links, .. } = &self.part;
        let in_drives = self.file.floppies().into_iter().flatten();
        let by_place: Vec<_> = in_drives.chain(rack.shelf.iter().cloned()).collect();
        let disk = |number| {
            (by_place[rack.place_of(number)].clone(), links.get(number).and_then(Option::as_deref))
        };
        (0..by_place.len()).map(disk).collect()
    }
}
