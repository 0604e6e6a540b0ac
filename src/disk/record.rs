//! A track as a list of its sectors, which is how FDI and TD0 keep one, and the way back.

use super::track::{
    DATA_MARK, DELETED_MARK, GAP, ID_BYTES, ID_GAP_BYTES, ID_MARK, Id, LARGEST_SECTOR,
    LEAD_IN_BYTES, SYNC_BYTES, TRACK_BYTES, TRACK_LENGTHS, Track, field, is_deleted, preamble,
};
use super::{SECTOR_SIZE, Sector};

/// Between two sectors, as TR-DOS 5.04T formats them. The first has a part of it before it.
const USUAL_GAP: usize = 70;
const FIRST_GAP: usize = 10;
const LEAST_GAP: usize = 8;
/// A field's lead-in, sync bytes and mark.
const PREAMBLE: usize = LEAD_IN_BYTES + SYNC_BYTES + 1;
const CRC_BYTES: usize = 2;

/// An ID field, and the data field that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub cylinder: u8,
    pub side: u8,
    pub number: u8,
    /// The code for the length of the data: 1 is 256 bytes, and 3 is 1024.
    pub size: u8,
    pub id_is_sound: bool,
    pub data: Option<Data>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Data {
    pub bytes: Vec<u8>,
    pub deleted: bool,
    /// Whether its CRC is right.
    pub is_sound: bool,
}

impl Record {
    pub(super) fn new([cylinder, side, number, size]: [u8; 4], data: Option<Data>) -> Self {
        Self { cylinder, side, number, size, id_is_sound: true, data }
    }

    /// As TR-DOS writes it, which puts side 0 in the IDs of both sides.
    pub(super) fn ordinary(cylinder: u8, number: u8, sector: &Sector) -> Self {
        let data = Data { bytes: sector.to_vec(), deleted: false, is_sound: true };
        Self::new([cylinder, 0, number, 1], Some(data))
    }

    pub(super) fn id(&self) -> [u8; 4] {
        [self.cylinder, self.side, self.number, self.size]
    }

    /// Its data, if TR-DOS would take it for a sector of this cylinder.
    pub(super) fn trdos_data(&self, cylinder: u8) -> Option<&Data> {
        let is_found = self.id_is_sound && self.cylinder == cylinder;
        self.data.as_ref().filter(|data| is_found && data.bytes.len() == SECTOR_SIZE)
    }

    /// The bytes that it takes on a track, if damaged data is cut off after `reach` bytes.
    fn length(&self, reach: usize) -> usize {
        let data = |data: &Data| {
            let length = data.bytes.len() + CRC_BYTES;
            ID_GAP_BYTES + PREAMBLE + if data.is_sound { length } else { length.min(reach) }
        };
        PREAMBLE + ID_BYTES + self.data.as_ref().map_or(0, data)
    }
}

impl Track {
    /// Its sectors, in the order in which they follow the index hole.
    pub fn records(&self) -> Vec<Record> {
        self.ids(0).map(|id| self.record(id)).collect()
    }

    pub(super) fn record(&self, id: Id) -> Record {
        let data = self.data_mark(id.end()).map(|mark| Data {
            bytes: (1..=id.data_bytes).map(|offset| self.byte(mark + offset)).collect(),
            deleted: is_deleted(self.byte(mark)),
            is_sound: self.field_is_sound(mark, id.data_bytes),
        });
        let contents = std::array::from_fn(|n| self.byte(id.mark + 1 + n));
        Record { id_is_sound: id.crc_is_right, ..Record::new(contents, data) }
    }

    /// Lays sectors out with the gaps of TR-DOS, or with as much of them as there is room for.
    /// `None` is for more than any track holds.
    pub(super) fn from_records(records: &[Record]) -> Option<Self> {
        if records.is_empty() {
            return Some(Self::unformatted());
        }
        // A sector that claims more bytes than it has runs into the next, and so has a wrong CRC.
        // An image holds all that it claims, which may be more than a turn.
        let whole = LARGEST_SECTOR + CRC_BYTES;
        let fits = |&reach: &usize| least_length(records, reach) <= TRACK_BYTES;
        let reach = (0..=whole).rev().step_by(16).find(fits).unwrap_or(whole);
        let least = least_length(records, reach);
        let length = Some(least.max(TRACK_BYTES)).filter(|it| TRACK_LENGTHS.contains(it))?;
        let gap = USUAL_GAP.min(LEAST_GAP + (length - least) / records.len());

        let mut track = Self::filled(GAP, length);
        let mut start = FIRST_GAP.min(gap);
        for record in records {
            let (id, end) = (record.id(), start + record.length(reach));
            let id = preamble().chain(field(ID_MARK, &id, record.id_is_sound));
            let at = track.put_all(start, id) + ID_GAP_BYTES;
            if let Some(Data { bytes, deleted, is_sound }) = &record.data {
                let mark = if *deleted { DELETED_MARK } else { DATA_MARK };
                track.put_all(at, preamble().chain(field(mark, bytes, *is_sound)).take(end - at));
            }
            start = end + gap;
        }
        Some(track)
    }
}

/// Whether all of these sectors can pass the head in one turn at the usual speed.
pub(super) fn fit_in_a_turn(records: &[Record]) -> bool {
    least_length(records, usize::MAX) <= TRACK_BYTES
}

fn least_length(records: &[Record], reach: usize) -> usize {
    records.iter().map(|record| record.length(reach) + LEAST_GAP).sum()
}
