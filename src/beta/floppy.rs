//! A disk that can go into a drive.

use std::collections::BTreeSet;

use super::Interleave;
use super::track::{DATA_MARK, Track};
use crate::disk::{Image, MAX_CYLINDERS, SECTORS_PER_TRACK, Sector};

/// A disk image, and the tracks that have been made from it or written since.
///
/// Keep it while it is out of the drive: its tracks may hold more than the image can.
#[derive(Clone)]
pub struct Floppy {
    image: Image,
    write_protected: bool,
    /// Two to a cylinder, each made when the head first reaches it.
    tracks: Vec<Option<Track>>,
    irregular: BTreeSet<(u8, u8)>,
    changes: u64,
}

impl Floppy {
    pub fn new(image: Image, write_protected: bool) -> Self {
        let tracks = vec![None; usize::from(MAX_CYLINDERS) * 2];
        Self { image, write_protected, tracks, irregular: BTreeSet::new(), changes: 0 }
    }

    /// The disk as of the last finished write. A sector is never half new.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Rises whenever the image changes.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub(crate) fn is_write_protected(&self) -> bool {
        self.write_protected
    }

    /// The cylinder and side of each track that a program has left in a form that an image cannot
    /// hold: with other sectors than 1 to 16 of 256 bytes, a deleted mark or a wrong CRC.
    ///
    /// Such a track works for as long as this value lives, but only its ordinary sectors reach the
    /// image. Whoever saves the image must say so.
    pub fn irregular_tracks(&self) -> impl ExactSizeIterator<Item = (u8, u8)> {
        self.irregular.iter().copied()
    }

    pub(super) fn track(&mut self, cylinder: u8, side: u8, interleave: Interleave) -> &mut Track {
        self.tracks[slot(cylinder, side)].get_or_insert_with(|| {
            let sector = |number| self.image.sector(cylinder, side, number - 1);
            Track::formatted(cylinder, interleave, sector)
        })
    }

    /// Copies the ordinary sectors of a track into the image.
    pub(super) fn commit(&mut self, cylinder: u8, side: u8) {
        let Some(track) = &self.tracks[slot(cylinder, side)] else { return };
        let mut sectors = [None; SECTORS_PER_TRACK];
        let mut ids = 0;
        for id in track.ids(0) {
            ids += 1;
            let index = usize::from(id.sector.wrapping_sub(1));
            if let Some(sector @ None) = sectors.get_mut(index).filter(|_| id.cylinder == cylinder)
            {
                *sector = track.sound_sector(id);
            }
        }
        let is_ordinary = |sector: &Option<_>| matches!(sector, Some((DATA_MARK, _)));
        let complete = ids == SECTORS_PER_TRACK && sectors.iter().all(is_ordinary);
        let still_absent = ids == 0 && self.image.sector(cylinder, side, 0).is_none();
        if complete || still_absent {
            self.irregular.remove(&(cylinder, side));
        } else {
            self.irregular.insert((cylinder, side));
        }
        for (index, sector) in (0..).zip(&sectors) {
            if let Some((_, data)) = sector {
                self.store(cylinder, side, index, data);
            }
        }
    }

    fn store(&mut self, cylinder: u8, side: u8, index: u8, data: &Sector) {
        if self.image.sector(cylinder, side, index) != Some(data)
            && let Some(sector) = self.image.sector_mut(cylinder, side, index)
        {
            *sector = *data;
            self.changes += 1;
        }
    }
}

fn slot(cylinder: u8, side: u8) -> usize {
    usize::from(cylinder) * 2 + usize::from(side)
}
