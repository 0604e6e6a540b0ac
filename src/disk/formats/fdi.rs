//! FDI: a header, a list of sectors for each track, a comment, and then all the sectors' data.

use super::{CannotHold, Format, HEADER_CUT_SHORT, Outcome, TRACK_TOO_LONG};
use super::{cut_short, take, take_array, take_word};
use crate::disk::track::{Track, data_bytes};
use crate::disk::{Data, Image, Record};

pub(super) const WRITE_PROTECTED: usize = 3;
const HEADER: usize = 14;
const LONGEST_COMMENT: usize = 4096;

/// A sector's flags. Bit N is set if the CRC is right for a read of 128 << N bytes.
const NO_DATA: u8 = 0x40;
const DELETED: u8 = 0x80;

fn sound_flag(size: u8) -> u8 {
    1 << (size & 3)
}

pub(super) fn parse(bytes: &[u8]) -> Outcome {
    let mut rest = &bytes[WRITE_PROTECTED + 1..];
    let mut word = || take_word(&mut rest).ok_or(Format::Fdi.damaged(HEADER_CUT_SHORT));
    let [cylinders, sides, comment, data, extra] = [word()?, word()?, word()?, word()?, word()?];
    let mut image = Format::Fdi.unformatted(cylinders, sides)?;
    let comment = bytes.get(comment..).filter(|_| comment >= HEADER).unwrap_or_default();
    let comment = comment.iter().copied().take_while(|&byte| byte != 0);
    image.origin.comment = comment.take(LONGEST_COMMENT).collect();

    rest = rest.get(extra..).unwrap_or_default();
    let (data, mut cut_at) = (bytes.get(data..).unwrap_or_default(), None);
    for (cylinder, side) in image.places() {
        let (records, is_whole) =
            read_track(&mut rest, data).ok_or(Format::Fdi.damaged(HEADER_CUT_SHORT))?;
        cut_at = cut_at.or((!is_whole).then_some(cylinder));
        let track = Track::from_records(&records).ok_or(Format::Fdi.damaged(TRACK_TOO_LONG))?;
        image.set_track(cylinder, side, track);
    }
    Ok((image, cut_at.map(cut_short).into_iter().collect()))
}

/// Also returns whether the file has all of the data. A sector whose data it lacks has a wrong CRC.
fn read_track(list: &mut &[u8], data: &[u8]) -> Option<(Vec<Record>, bool)> {
    let [start @ .., _, _, count] = take_array::<7>(list)?;
    let data = data.get(u32::from_le_bytes(start) as usize..).unwrap_or_default();
    let mut is_whole = true;
    let record = |&[id @ .., flags, low, high]: &[u8; 7]| {
        let (length, start) = (data_bytes(id[3]), u16::from_le_bytes([low, high]).into());
        let data = (flags & NO_DATA == 0).then(|| {
            let stored = data.get(start..).unwrap_or_default();
            let (is_there, is_sound) = (stored.len() >= length, flags & sound_flag(id[3]) != 0);
            is_whole &= is_there || !is_sound;
            let bytes = stored.iter().copied().chain(std::iter::repeat(0)).take(length).collect();
            Data { bytes, deleted: flags & DELETED != 0, is_sound: is_sound && is_there }
        });
        Record::new(id, data)
    };
    let records = take(list, 7 * usize::from(count))?.as_chunks().0.iter().map(record).collect();
    Some((records, is_whole))
}

pub(super) fn write(image: &Image) -> Result<Vec<u8>, CannotHold> {
    let (mut lists, mut data) = (Vec::new(), Vec::new());
    for (cylinder, side) in image.places() {
        let refusal = || CannotHold::Track { format: "FDI", cylinder, side };
        let track = image.track(cylinder, side);
        let (records, start) = (track.records(), data.len());
        let lacks_id = track.has_hidden_field() || records.iter().any(|it| !it.id_is_sound);
        // Sectors that overlap may not fit on a track again.
        if lacks_id || Track::from_records(&records).is_none() {
            return Err(refusal());
        }
        lists.extend((start as u32).to_le_bytes());
        lists.extend([0, 0, u8::try_from(records.len()).map_err(|_| refusal())?]);
        for record in records {
            let flags = record.data.as_ref().map_or(NO_DATA, |data| {
                u8::from(data.is_sound) * sound_flag(record.size) + u8::from(data.deleted) * DELETED
            });
            lists.extend(record.id().into_iter().chain([flags]));
            lists.extend(u16::try_from(data.len() - start).map_err(|_| refusal())?.to_le_bytes());
            data.extend(record.data.into_iter().flat_map(|data| data.bytes));
        }
    }
    let (geometry, comment) = (image.geometry(), &image.origin.comment);
    let comment_at = HEADER + lists.len();
    let data_at = comment_at + comment.len() + 1;
    let mut fdi = b"FDI\0".to_vec();
    for word in [geometry.cylinders.into(), geometry.sides.into(), comment_at, data_at, 0] {
        fdi.extend(u16::try_from(word).map_err(|_| CannotHold::Disk("FDI"))?.to_le_bytes());
    }
    Ok([&fdi, &lists, &comment[..], &[0], &data].concat())
}
