//! A snapshot file, with what a session adds to one.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::rack::Rack;
use crate::beta::Floppy;
use crate::spectrum::SnapshotFile;

/// More than a zip may hold.
pub(super) const MOST_DISKS: usize = 256;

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
        const AMISS: &str = "is a damaged SZX snapshot: its disks are amiss; get another copy";
        let mut part = match &file.session[..] {
            [] => SessionPart::default(),
            json => serde_json::from_slice(json).ok().context(AMISS)?,
        };
        let (rack, is_filled) = (&mut part.rack, file.floppies().map(|floppy| floppy.is_some()));
        if rack.numbers().next().is_none() {
            let mut numbers = 0..;
            rack.drives = is_filled.map(|is_filled| is_filled.then(|| numbers.next()).flatten());
        }
        let mut numbers: Vec<_> = rack.numbers().collect();
        numbers.sort_unstable();
        let is_possible = rack.drives.map(|number| number.is_some()) == is_filled
            && numbers.len() <= MOST_DISKS
            && numbers.iter().copied().eq(0..numbers.len());
        ensure!(is_possible, AMISS);
        Ok(Self { file, part })
    }

    /// Its disks by number, each with its link.
    pub fn disks(&self) -> Vec<(Floppy, Option<&str>)> {
        let (SessionPart { rack, links, .. }, in_drives) = (&self.part, self.file.floppies());
        let disk = |number| {
            let in_drive = rack.drive_of(number).and_then(|drive| in_drives[drive].as_ref());
            let link = links.get(number).and_then(Option::as_deref);
            Some((in_drive.or(rack.on_shelf(number))?.clone(), link))
        };
        (0..).map_while(disk).collect()
    }
}
