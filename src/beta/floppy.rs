//! A disk that can go into a drive.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Interleave;
use crate::disk::Image;
use crate::disk::track::{TRACK_BYTES, Track};

/// A cylinder and a side.
type Place = (u8, u8);

/// A disk image, and the tracks that have been written since. A clone shares them all.
///
/// Keep it while it is out of the drive: it knows how its tracks were formatted, and the image
/// of a TRD does not.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Floppy {
    image: Image,
    write_protected: bool,
    /// The tracks that cannot be made from the image, as they were written or found unformatted.
    #[serde(with = "as_list")]
    tracks: BTreeMap<Place, Arc<Track>>,
    #[serde(skip)]
    last_made: LastMade,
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

    pub(crate) fn set_write_protected(&mut self, is_protected: bool) {
        self.write_protected = is_protected;
    }

    /// For a stored state, whose image is kept apart from the rest of it.
    pub(crate) fn set_image(&mut self, image: Image) {
        (self.image, self.last_made) = (image, LastMade::default());
    }

    /// Whether putting this disk in place of `other` loses nothing.
    pub(crate) fn stands_for(&self, other: &Self) -> bool {
        (&self.image, self.write_protected) == (&other.image, other.write_protected)
    }

    /// The cylinder and side of each track that a TRD cannot hold: one with other sectors than 1 to
    /// 16 of 256 bytes, a deleted mark or a wrong CRC.
    ///
    /// The image holds such a track, but [`Image::to_trd`] keeps only its ordinary sectors.
    pub fn irregular_tracks(&self) -> impl ExactSizeIterator<Item = (u8, u8)> {
        self.image.irregular_tracks().into_iter()
    }

    /// How many bytes pass the head in a turn.
    pub(super) fn track_length(&self, cylinder: u8, side: u8) -> usize {
        let written = self.tracks.get(&(cylinder, side)).map(|track| &**track);
        written.or(self.image.recorded_track(cylinder, side)).map_or(TRACK_BYTES, Track::len)
    }

    /// As [`track`](Self::track), but it changes nothing.
    pub(super) fn peek_track(&self, cylinder: u8, side: u8, interleave: Interleave) -> Arc<Track> {
        let last = self.last_made.0[usize::from(side)].as_ref().filter(|last| last.0 == cylinder);
        let known = self.tracks.get(&(cylinder, side)).or(last.map(|last| &last.1));
        known.map_or_else(|| self.image.track_in(cylinder, side, interleave.order()), Arc::clone)
    }

    pub(super) fn track(&mut self, cylinder: u8, side: u8, interleave: Interleave) -> &Arc<Track> {
        if !self.image.has_place(cylinder, side) {
            // The image may grow past it, which must not format it.
            self.tracks.entry((cylinder, side)).or_insert_with(|| Track::unformatted().into());
        }
        self.tracks.get(&(cylinder, side)).unwrap_or_else(|| {
            let last = &mut self.last_made.0[usize::from(side)];
            last.take_if(|(made_for, _)| *made_for != cylinder);
            let make = || (cylinder, self.image.track_in(cylinder, side, interleave.order()));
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

    /// Gives the image a track that has been written.
    pub(super) fn commit(&mut self, cylinder: u8, side: u8) {
        let Some(track) = self.tracks.get(&(cylinder, side)) else { return };
        if self.image.store_track(cylinder, side, Arc::clone(track)) {
            self.changes = self.changes.wrapping_add(1);
        }
        if self.image.recorded_track(cylinder, side).is_some() {
            self.tracks.remove(&(cylinder, side));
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
