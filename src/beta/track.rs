//! One side of one cylinder, as the bytes that pass the head in a turn.

use serde::{Deserialize, Serialize};

use super::Interleave;
use crate::disk::Sector;

/// 200 ms at 250,000 bits a second.
pub(super) const TRACK_BYTES: usize = 6250;

pub(super) const SYNC: u8 = 0xA1;
pub(super) const SYNC_BYTES: usize = 3;
/// The zeros that come before each run of sync bytes.
pub(super) const LEAD_IN_BYTES: usize = 12;
/// The gap between an ID and the lead-in of its data.
pub(super) const ID_GAP_BYTES: usize = 22;
pub(super) const GAP: u8 = 0x4E;
pub(super) const DATA_MARK: u8 = 0xFB;
pub(super) const DELETED_MARK: u8 = 0xF8;
const ID_MARK: u8 = 0xFE;
/// Cylinder, side, sector, size and CRC.
pub(super) const ID_BYTES: usize = 6;
pub(super) const LARGEST_SECTOR: usize = 1024;
/// The controller gives up on a data mark that is further than this from its ID.
const DATA_MARK_REACH: usize = 43;

/// The CRC of IDs and data: polynomial 1021, from FFFF.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Crc(u16);

impl Crc {
    /// Where every field starts: the three sync bytes count too.
    pub const AFTER_SYNC: Self = Self(0xFFFF).add(SYNC).add(SYNC).add(SYNC);

    pub const fn add(self, byte: u8) -> Self {
        let top = (self.0 >> 8) as u8 ^ byte;
        let top = (top ^ top >> 4) as u16;
        Self(self.0 << 8 ^ top << 12 ^ top << 5 ^ top)
    }

    pub fn bytes(self) -> [u8; 2] {
        self.0.to_be_bytes()
    }

    /// A field followed by its own CRC comes to zero.
    pub fn is_right(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Id {
    /// Where its mark is.
    pub mark: usize,
    pub cylinder: u8,
    pub side: u8,
    pub sector: u8,
    pub data_bytes: usize,
    pub crc_is_right: bool,
}

impl Id {
    pub fn is_possible(self) -> bool {
        self.mark < 2 * TRACK_BYTES + SYNC_BYTES && (1..=LARGEST_SECTOR).contains(&self.data_bytes)
    }

    /// The first byte after it.
    pub fn end(self) -> usize {
        self.mark + 1 + ID_BYTES
    }
}

/// Places count from the index hole, and go round.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredTrack", try_from = "StoredTrack")]
pub(super) struct Track {
    bytes: Vec<u8>,
    /// Which bytes lack a clock pulse. That is how a sync byte differs from an A1 in the data.
    syncs: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrack {
    #[serde(with = "crate::stored")]
    bytes: Vec<u8>,
    /// The places of the sync bytes.
    syncs: Vec<usize>,
}

impl From<Track> for StoredTrack {
    fn from(Track { bytes, syncs }: Track) -> Self {
        Self { bytes, syncs: (0..TRACK_BYTES).filter(|&at| syncs[at]).collect() }
    }
}

impl TryFrom<StoredTrack> for Track {
    type Error = &'static str;

    fn try_from(StoredTrack { bytes, syncs }: StoredTrack) -> Result<Self, &'static str> {
        if bytes.len() != TRACK_BYTES || syncs.iter().any(|&at| at >= TRACK_BYTES) {
            return Err("a track has the wrong length");
        }
        let mut track = Self { bytes, ..Self::unformatted() };
        syncs.into_iter().for_each(|at| track.syncs[at] = true);
        Ok(track)
    }
}

impl Track {
    pub fn unformatted() -> Self {
        Self { bytes: vec![0; TRACK_BYTES], syncs: vec![false; TRACK_BYTES] }
    }

    /// The track as TR-DOS 5.04T formats it, with these sectors by their number, from 1.
    pub fn formatted<'a>(
        cylinder: u8,
        interleave: Interleave,
        sector: impl Fn(u8) -> Option<&'a Sector>,
    ) -> Self {
        const GAP_BEFORE_SECTOR: usize = 10;
        const GAP_AFTER_SECTOR: usize = 60;

        let mut track = Self { bytes: vec![GAP; TRACK_BYTES], syncs: vec![false; TRACK_BYTES] };
        let mut at = 0;
        for number in interleave.order() {
            let Some(data) = sector(number) else { return Self::unformatted() };
            // The side is 0 on both sides, and size 1 means 256 bytes.
            at = track.put_field(at + GAP_BEFORE_SECTOR, ID_MARK, &[cylinder, 0, number, 1]);
            at = track.put_field(at + ID_GAP_BYTES, DATA_MARK, data) + GAP_AFTER_SECTOR;
        }
        track
    }

    pub fn byte(&self, at: usize) -> u8 {
        self.bytes[at % TRACK_BYTES]
    }

    pub fn put(&mut self, at: usize, byte: u8, sync: bool) {
        self.bytes[at % TRACK_BYTES] = byte;
        self.syncs[at % TRACK_BYTES] = sync;
    }

    /// The IDs whose sync bytes begin in the turn that starts at `from`, in order.
    pub fn ids(&self, from: usize) -> impl Iterator<Item = Id> {
        let first_mark = from + SYNC_BYTES;
        let marks = (first_mark..first_mark + TRACK_BYTES).filter(|&at| self.is_mark(at));
        // The controller ignores the two lowest bits of an ID mark.
        marks.filter(|&at| self.byte(at) >= 0xFC).map(|mark| self.id(mark))
    }

    /// Where the mark of the data field is, for an ID that ends at `id_end`.
    pub fn data_mark(&self, id_end: usize) -> Option<usize> {
        (id_end + SYNC_BYTES..id_end + DATA_MARK_REACH)
            .find(|&at| self.is_mark(at) && (DELETED_MARK..=DATA_MARK).contains(&self.byte(at)))
    }

    /// The mark and the data that follow an ID, if they are 256 bytes and all is sound.
    pub fn sound_sector(&self, id: Id) -> Option<(u8, Sector)> {
        let mark = self.data_mark(id.end())?;
        let sound = id.crc_is_right
            && id.data_bytes == size_of::<Sector>()
            && self.field_is_sound(mark, id.data_bytes);
        sound.then(|| (self.byte(mark), std::array::from_fn(|offset| self.byte(mark + 1 + offset))))
    }

    fn id(&self, mark: usize) -> Id {
        let [cylinder, side, sector, size] = std::array::from_fn(|n| self.byte(mark + 1 + n));
        let (data_bytes, crc_is_right) = (128 << (size & 3), self.field_is_sound(mark, 4));
        Id { mark, cylinder, side, sector, data_bytes, crc_is_right }
    }

    fn is_mark(&self, at: usize) -> bool {
        let is_sync = |at: usize| self.syncs[at % TRACK_BYTES];
        (at - SYNC_BYTES..at).all(is_sync) && !is_sync(at)
    }

    fn field_is_sound(&self, mark: usize, length: usize) -> bool {
        let with_crc = mark..=mark + length + 2;
        with_crc.fold(Crc::AFTER_SYNC, |crc, at| crc.add(self.byte(at))).is_right()
    }

    /// Returns the place after the field.
    fn put_field(&mut self, start: usize, mark: u8, contents: &[u8]) -> usize {
        let crc = contents.iter().fold(Crc::AFTER_SYNC.add(mark), |crc, &byte| crc.add(byte));
        let tail = contents.iter().copied().chain(crc.bytes()).map(|byte| (byte, false));
        let mut at = start;
        for (byte, sync) in preamble(mark).chain(tail) {
            self.put(at, byte, sync);
            at += 1;
        }
        at
    }
}

/// What comes before the contents of a field: each byte, and whether it is a sync byte.
pub(super) fn preamble(mark: u8) -> impl Iterator<Item = (u8, bool)> {
    let lead_in = [(0, false); LEAD_IN_BYTES].into_iter();
    lead_in.chain([(SYNC, true); SYNC_BYTES]).chain([(mark, false)])
}
