//! A disk that can go into a drive.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Interleave;
use super::track::{DATA_MARK, Track};
use crate::disk::{Image, SECTORS_PER_TRACK, Sector};

/// A cylinder and a side.
type Place = (u8, u8);

/// A disk image, and the tracks that have been written since. A clone shares them all.
///
/// Keep it while it is out of the drive: its tracks may hold more than the image can.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Floppy {
    image: Image,
    write_protected: bool,
    /// The tracks that cannot be made from the image, as they were written or found unformatted.
    #[serde(with = "as_list")]
    tracks: BTreeMap<Place, Arc<Track>>,
    #[serde(skip)]
    last_made: LastMade,
    irregular: BTreeSet<Place>,
    changes: u64,
}

/// The tracks that were last made from the image, one for each side. They can be made again, so
/// they make no two disks differ.
#[derive(Clone, Default)]
struct LastMade([Option<(u8, Arc<Track>)>; 2]);

impl PartialEq for LastMade {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Floppy {
    pub fn new(image: Image, write_protected: bool) -> Self {
        Self {
            image,
            write_protected,
            tracks: BTreeMap::new(),
            last_made: LastMade::default(),
            irregular: BTreeSet::new(),
            changes: 0,
        }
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

    pub(crate) fn protect(&mut self) {
        self.write_protected = true;
    }

    /// For a stored state, whose image is kept apart from the rest of it.
    pub(crate) fn set_image(&mut self, image: Image) {
        (self.image, self.last_made) = (image, LastMade::default());
    }

    /// Whether putting this disk in place of `other` loses nothing.
    pub(crate) fn stands_for(&self, other: &Self) -> bool {
        let has_the_same = |place| self.tracks.get(place) == other.tracks.get(place);
        (&self.image, self.write_protected) == (&other.image, other.write_protected)
            && other.irregular.iter().all(has_the_same)
    }

    /// The cylinder and side of each track that a program has left in a form that an image cannot
    /// hold: with other sectors than 1 to 16 of 256 bytes, a deleted mark or a wrong CRC.
    ///
    /// Such a track works for as long as this value lives, but only its ordinary sectors reach the
    /// image. Whoever saves the image must say so.
    pub fn irregular_tracks(&self) -> impl ExactSizeIterator<Item = (u8, u8)> {
        self.irregular.iter().copied()
    }

    pub(super) fn track(&mut self, cylinder: u8, side: u8, interleave: Interleave) -> &Arc<Track> {
        let sector = |number| self.image.sector(cylinder, side, number - 1);
        if sector(1).is_none() {
            // The image may grow past it, which must not format it.
            self.tracks.entry((cylinder, side)).or_insert_with(|| Track::unformatted().into());
        }
        self.tracks.get(&(cylinder, side)).unwrap_or_else(|| {
            let last = &mut self.last_made.0[usize::from(side)];
            last.take_if(|(made_for, _)| *made_for != cylinder);
            let make = || (cylinder, Track::formatted(cylinder, interleave, sector).into());
            &last.get_or_insert_with(make).1
        })
    }

    pub(super) fn track_mut(
        &mut self,
        cylinder: u8,
        side: u8,
        interleave: Interleave,
    ) -> &mut Track {
        let track = Arc::clone(self.track(cylinder, side, interleave));
        self.last_made.0[usize::from(side)] = None;
        let kept = self.tracks.entry((cylinder, side)).or_insert(track);
        Arc::make_mut(kept)
    }

    /// Copies the ordinary sectors of a track into the image.
    pub(super) fn commit(&mut self, cylinder: u8, side: u8) {
        let Some(track) = self.tracks.get(&(cylinder, side)) else { return };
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
            self.changes = self.changes.wrapping_add(1);
        }
    }
}

/// JSON has no keys but strings.
mod as_list {
    use serde::{Deserializer, Serializer};

    use super::*;

    type Tracks = BTreeMap<Place, Arc<Track>>;

    pub fn serialize<S: Serializer>(tracks: &Tracks, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(tracks.iter().map(|(place, track)| (place, &**track)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Tracks, D::Error> {
        let tracks = Vec::<(Place, Track)>::deserialize(input)?;
        Ok(tracks.into_iter().map(|(place, track)| (place, track.into())).collect())
    }
}
