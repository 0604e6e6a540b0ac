//! One side of one cylinder, as the bytes that pass the head in a turn.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// 200 ms at 250,000 bits a second.
pub(crate) const TRACK_BYTES: usize = 6250;
/// A drive that turns slowly writes more than the usual. The ends are past single and high density.
pub(crate) const TRACK_LENGTHS: RangeInclusive<usize> = 3000..=16_000;

pub(crate) const SYNC: u8 = 0xA1;
/// What comes before the mark that some formats put after the index hole.
pub(crate) const INDEX_SYNC: u8 = 0xC2;
pub(crate) const SYNC_BYTES: usize = 3;
/// The zeros that come before each run of sync bytes.
pub(crate) const LEAD_IN_BYTES: usize = 12;
/// The gap between an ID and the lead-in of its data.
pub(crate) const ID_GAP_BYTES: usize = 22;
pub(crate) const GAP: u8 = 0x4E;
pub(crate) const DATA_MARK: u8 = 0xFB;
pub(crate) const DELETED_MARK: u8 = 0xF8;
pub(super) const ID_MARK: u8 = 0xFE;
/// Cylinder, side, sector, size and CRC.
pub(crate) const ID_BYTES: usize = 6;
pub(crate) const LARGEST_SECTOR: usize = 1024;
/// The controller gives up on a data mark that is further than this from its ID.
const DATA_MARK_REACH: usize = 43;

/// The CRC of IDs and data: polynomial 1021, from FFFF.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crc(u16);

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
pub(crate) struct Id {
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
        self.mark < 2 * TRACK_LENGTHS.end() + SYNC_BYTES
            && (1..=LARGEST_SECTOR).contains(&self.data_bytes)
    }

    /// The first byte after it.
    pub fn end(self) -> usize {
        self.mark + 1 + ID_BYTES
    }
}

/// The length of the data that an ID's size code stands for. The controller sees two bits of it.
pub(super) fn data_bytes(size: u8) -> usize {
    128 << (size & 3)
}

/// Places count from the index hole, and go round.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredTrack", try_from = "StoredTrack")]
pub(crate) struct Track {
    bytes: Vec<u8>,
    /// A bit for each byte, lowest first, which is set if the byte lacks a clock pulse. That is how
    /// a sync byte differs from an A1 in the data.
    syncs: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrack {
    #[serde(with = "crate::stored")]
    bytes: Vec<u8>,
    /// The places of the sync bytes.
    syncs: Vec<usize>,
}

impl From<Track> for StoredTrack {
    fn from(track: Track) -> Self {
        let syncs = (0..track.len()).filter(|&at| track.is_sync(at)).collect();
        Self { bytes: track.bytes, syncs }
    }
}

impl TryFrom<StoredTrack> for Track {
    type Error = &'static str;

    fn try_from(StoredTrack { bytes, syncs }: StoredTrack) -> Result<Self, &'static str> {
        if !TRACK_LENGTHS.contains(&bytes.len()) || syncs.iter().any(|&at| at >= bytes.len()) {
            return Err("a track has the wrong length");
        }
        let mut track = Self { syncs: vec![0; bytes.len().div_ceil(8)], bytes };
        syncs.into_iter().for_each(|at| track.put(at, track.byte(at), true));
        Ok(track)
    }
}

impl Track {
    pub fn unformatted() -> Self {
        Self::filled(0, TRACK_BYTES)
    }

    pub(super) fn filled(byte: u8, length: usize) -> Self {
        Self { bytes: vec![byte; length], syncs: vec![0; length.div_ceil(8)] }
    }

    /// From each byte and whether it is a sync byte. A stump is filled up to the usual length, and
    /// `None` is for more than any track holds.
    pub(super) fn from_cells(cells: &[(u8, bool)]) -> Option<Self> {
        let mut track = match cells.len() {
            0 => Self::unformatted(),
            length if length < *TRACK_LENGTHS.start() => Self::filled(GAP, TRACK_BYTES),
            length => TRACK_LENGTHS.contains(&length).then(|| Self::filled(GAP, length))?,
        };
        track.put_all(0, cells.iter().copied());
        Some(track)
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Cuts it, or fills it up, to what a healthy drive writes in a turn.
    pub fn resize_to_usual(&mut self) {
        let mut usual = Self::filled(GAP, TRACK_BYTES);
        usual.put_all(0, self.cells().take(TRACK_BYTES));
        *self = usual;
    }

    pub fn byte(&self, at: usize) -> u8 {
        self.bytes[at % self.len()]
    }

    pub fn put(&mut self, at: usize, byte: u8, sync: bool) {
        let at = at % self.len();
        self.bytes[at] = byte;
        self.syncs[at / 8] = self.syncs[at / 8] & !(1 << (at % 8)) | u8::from(sync) << (at % 8);
    }

    /// The IDs whose sync bytes begin in the turn that starts at `from`, in order.
    pub fn ids(&self, from: usize) -> impl Iterator<Item = Id> {
        let first_mark = from + SYNC_BYTES;
        let marks = (first_mark..first_mark + self.len()).filter(|&at| self.is_mark(at));
        // The controller ignores the two lowest bits of an ID mark.
        marks.filter(|&at| self.byte(at) >= 0xFC).map(|mark| self.id(mark))
    }

    /// Where the mark of the data field is, for an ID that ends at `id_end`.
    pub fn data_mark(&self, id_end: usize) -> Option<usize> {
        (id_end + SYNC_BYTES..id_end + DATA_MARK_REACH).find(|&at| self.is_data_mark(at))
    }

    /// Whether a data field has no ID before it. Only Read track finds one, so protections hide
    /// their keys there.
    pub(super) fn has_hidden_field(&self) -> bool {
        let marks = (SYNC_BYTES..SYNC_BYTES + self.len()).filter(|&at| self.is_data_mark(at));
        marks.count() > self.ids(0).filter_map(|id| self.data_mark(id.end())).count()
    }

    /// Each byte, and whether it is a sync byte.
    pub(super) fn cells(&self) -> impl Iterator<Item = (u8, bool)> {
        (0..self.len()).map(|at| (self.bytes[at], self.is_sync(at)))
    }

    pub(super) fn bytes_and_syncs(&self) -> [&[u8]; 2] {
        [&self.bytes, &self.syncs]
    }

    pub(super) fn field_is_sound(&self, mark: usize, length: usize) -> bool {
        let with_crc = mark..=mark + length + 2;
        with_crc.fold(Crc::AFTER_SYNC, |crc, at| crc.add(self.byte(at))).is_right()
    }

    /// Returns the place after them.
    pub(super) fn put_all(
        &mut self,
        start: usize,
        cells: impl Iterator<Item = (u8, bool)>,
    ) -> usize {
        cells.fold(start, |at, (byte, sync)| {
            self.put(at, byte, sync);
            at + 1
        })
    }

    fn id(&self, mark: usize) -> Id {
        let [cylinder, side, sector, size] = std::array::from_fn(|n| self.byte(mark + 1 + n));
        let (data_bytes, crc_is_right) = (data_bytes(size), self.field_is_sound(mark, 4));
        Id { mark, cylinder, side, sector, data_bytes, crc_is_right }
    }

    fn is_sync(&self, at: usize) -> bool {
        let at = at % self.len();
        self.syncs[at / 8] >> (at % 8) & 1 == 1
    }

    fn is_data_mark(&self, at: usize) -> bool {
        (DELETED_MARK..=DATA_MARK).contains(&self.byte(at)) && self.is_mark(at)
    }

    fn is_mark(&self, at: usize) -> bool {
        let announces = |at: usize| self.is_sync(at) && self.byte(at) == SYNC;
        (at - SYNC_BYTES..at).all(announces) && !announces(at)
    }
}

/// A field from its mark to its CRC, which is spoilt unless the field `is_sound`.
pub(super) fn field(mark: u8, contents: &[u8], is_sound: bool) -> impl Iterator<Item = (u8, bool)> {
    let crc = contents.iter().fold(Crc::AFTER_SYNC.add(mark), |crc, &byte| crc.add(byte));
    let crc = crc.bytes().map(|byte| if is_sound { byte } else { !byte });
    [mark].into_iter().chain(contents.iter().copied()).chain(crc).map(|byte| (byte, false))
}

/// What comes before the mark of a field: each byte, and whether it is a sync byte.
pub(crate) fn preamble() -> impl Iterator<Item = (u8, bool)> {
    [(0, false); LEAD_IN_BYTES].into_iter().chain([(SYNC, true); SYNC_BYTES])
}

/// The controller tells the two kinds of data mark apart by bit 1 alone.
pub(crate) fn is_deleted(mark: u8) -> bool {
    mark & 2 == 0
}
