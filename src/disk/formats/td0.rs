//! TD0, which Teledisk wrote on a PC: a header, a comment, and the sectors of each track, each
//! followed by its data. All after the header may be compressed.

use std::borrow::Cow;

use super::{Format, HEADER_CUT_SHORT, Outcome, TRACK_TOO_LONG, td0_packing};
use super::{cut_short, single_density, take, take_array, take_word};
use crate::disk::record::fit_in_a_turn;
use crate::disk::track::{Track, data_bytes};
use crate::disk::{Data, Flaw, Record};
use crate::text::counted;

/// The most that a file may unpack to, in bytes, and the most that its sectors may.
pub(super) const LARGEST: usize = 4 << 20;
/// Teledisk 2.0 changed the compression.
const FIRST_LZHUF_VERSION: u8 = 20;
const HAS_COMMENT: u8 = 0x80;
/// In the data rate and in a track's side.
const SINGLE_DENSITY: u8 = 0x80;
/// In place of a track's count of sectors.
const END: u8 = 0xFF;

mod flag {
    pub const WRONG_CRC: u8 = 0x02;
    pub const DELETED: u8 = 0x04;
    /// Teledisk was told to leave out what MS-DOS did not use.
    pub const SKIPPED: u8 = 0x10;
    pub const NO_DATA: u8 = 0x20;
    /// The ID is made up, as the controller found none.
    pub const NO_ID: u8 = 0x40;
}

pub(super) fn parse(bytes: &[u8]) -> Outcome {
    let damaged = |cause| Format::Td0.damaged(cause);
    let mut rest = bytes;
    let [header @ .., low, high] = take_array::<12>(&mut rest).ok_or(damaged(HEADER_CUT_SHORT))?;
    let [signature, _, _, _, version, rate, _, stepping, _, sides] = header;
    if crc(&header) != u16::from_le_bytes([low, high]) {
        return Err(damaged("its header has a wrong CRC"));
    }
    let body = match signature {
        b'T' => Some(Cow::from(rest)),
        _ if version < FIRST_LZHUF_VERSION => td0_packing::lzw(rest).map(Cow::from),
        _ => td0_packing::lzhuf(rest).map(Cow::from),
    };
    let body = body.ok_or(damaged("it unpacks to over 4 MiB"))?;
    let mut reader = Reader { rest: &body, unpacked: 0, mismatches: 0 };
    let comment = match stepping & HAS_COMMENT {
        0 => Vec::new(),
        _ => reader.comment().ok_or(damaged(HEADER_CUT_SHORT))?,
    };

    let (mut tracks, mut single) = (Vec::new(), 0);
    while let Some((cylinder, side, records)) = reader.track() {
        if reader.unpacked > LARGEST || tracks.len() == 2 * usize::from(u8::MAX) {
            return Err(damaged("it has more tracks or data than any disk"));
        }
        let is_single = (rate | side) & SINGLE_DENSITY != 0;
        single += usize::from(is_single);
        tracks.push((cylinder, side & 1, if is_single { Vec::new() } else { records }));
    }
    let last = tracks.iter().map(|track| track.0).max().ok_or(damaged("it has no whole track"))?;
    let is_two_sided = sides > 1 || tracks.iter().any(|track| track.1 == 1);
    let mut image =
        Format::Td0.unformatted(usize::from(last) + 1, 1 + usize::from(is_two_sided))?;
    image.origin.comment = comment.into();
    for (cylinder, side, records) in tracks {
        let track = Track::from_records(&records).ok_or(damaged(TRACK_TOO_LONG))?;
        image.set_track(cylinder, side, track);
    }

    let cut = (reader.rest.first() != Some(&END)).then(|| cut_short(last));
    let mismatches = (reader.mismatches > 0).then(|| {
        let sectors = counted(reader.mismatches, "sector");
        Flaw::Tracks(format!("the checksum is wrong for {sectors}, so the data may be damaged"))
    });
    Ok((image, [cut, mismatches, single_density(single)].into_iter().flatten().collect()))
}

struct Reader<'a> {
    rest: &'a [u8],
    /// The bytes of all sectors so far.
    unpacked: usize,
    /// The sectors that differ from their checksums.
    mismatches: usize,
}

impl Reader<'_> {
    fn comment(&mut self) -> Option<Vec<u8>> {
        const DATE_BYTES: usize = 6;
        let (_crc, length) = (take_word(&mut self.rest)?, take_word(&mut self.rest)?);
        let text = &take(&mut self.rest, DATE_BYTES + length)?[DATE_BYTES..];
        let lines: Vec<_> = text.split(|&byte| byte == 0).filter(|it| !it.is_empty()).collect();
        Some(lines.join(&b"\r\n"[..]))
    }

    /// The cylinder, the side and the sectors. `None` is the end, if that mark is what is left.
    fn track(&mut self) -> Option<(u8, u8, Vec<Record>)> {
        let mut rest = self.rest;
        let [count, cylinder, side, _crc] = take_array(&mut rest).filter(|it| it[0] != END)?;
        let sectors = (0..count).map(|_| self.sector(&mut rest)).collect::<Option<_>>()?;
        self.rest = rest;
        Some((cylinder, side, as_on_the_disk(sectors)))
    }

    /// Also returns whether it has an ID of its own.
    fn sector(&mut self, rest: &mut &[u8]) -> Option<(Record, bool)> {
        const LARGEST_SIZE: u8 = 7;
        let [id @ .., flags, checksum] = take_array::<6>(rest)?;
        let (has, size) = (|flag: u8| flags & flag != 0, id[3]);
        let mut bytes = has(flag::SKIPPED).then(Vec::new);
        if !has(flag::SKIPPED | flag::NO_DATA) && size <= LARGEST_SIZE {
            let length = take_word(rest)?;
            let unpacked = unpack(take(rest, length)?, 128 << size);
            self.unpacked += unpacked.len();
            self.mismatches += usize::from(crc(&unpacked) as u8 != checksum);
            bytes = Some(unpacked);
        }
        let data = bytes.map(|mut bytes| {
            // The WD1793 reads less of a longer sector than the PC did, and finds no CRC there.
            let is_sound = !has(flag::WRONG_CRC) && bytes.len() <= data_bytes(size);
            bytes.resize(data_bytes(size), 0);
            self.unpacked += bytes.len() * usize::from(has(flag::SKIPPED));
            Data { bytes, deleted: has(flag::DELETED), is_sound }
        });
        Some((Record::new(id, data), !has(flag::NO_ID)))
    }
}

/// Undoes what reading a TR-DOS disk on a PC did to the list of its sectors.
fn as_on_the_disk(mut sectors: Vec<(Record, bool)>) -> Vec<Record> {
    // A PC is blind just after the index hole, where TR-DOS puts the first ID, and gets only its
    // data. If the number before that of the next sector is missing, that is the one.
    if let [(_, false), (next, true), ..] = &sectors[..]
        && next.number > 1
        && sectors[0].0.size == next.size
        && sectors.iter().all(|(other, has_id)| !has_id || other.number != next.number - 1)
    {
        let id = [next.cylinder, next.side, next.number - 1, next.size];
        sectors[0] = (Record::new(id, sectors[0].0.data.take()), true);
    }
    let mut records: Vec<_> = sectors.into_iter().filter(|it| it.1).map(|it| it.0).collect();
    // If it misses the hole too, it lists the track twice.
    if !fit_in_a_turn(&records) {
        let again = records.iter().skip(1).position(|other| other.id() == records[0].id());
        records.truncate(again.map_or(usize::MAX, |at| at + 1));
    }
    records
}

/// A sector's data, of which a damaged block gives as much as it has.
fn unpack(block: &[u8], length: usize) -> Vec<u8> {
    let Some((&method, mut rest)) = block.split_first() else { return Vec::new() };
    // Each run is a pattern and how often it comes.
    let runs = std::iter::from_fn(|| match method {
        0 => take(&mut rest, length).map(|all| (all, 1)),
        1 => take_word(&mut rest).and_then(|count| Some((take(&mut rest, 2)?, count))),
        _ => match take_array(&mut rest)?.map(usize::from) {
            [0, count] => Some((take(&mut rest, count)?, 1)),
            [words, count] => Some((take(&mut rest, 2 * words)?, count)),
        },
    });
    let bytes = runs.flat_map(|(pattern, count)| std::iter::repeat_n(pattern, count).flatten());
    bytes.copied().take(length).collect()
}

/// Polynomial A097, from zero.
pub(super) fn crc(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0xA097 };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift))
}
