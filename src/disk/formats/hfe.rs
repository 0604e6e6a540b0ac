//! HFE, version 1, which the Gotek and HxC floppy emulators play: a header, a list of cylinders,
//! and the MFM cells of each, lowest bit first, in blocks that the two sides share by halves.

use super::{Format, HEADER_CUT_SHORT, Outcome, TRACK_TOO_LONG, cut_short, take_word};
use crate::disk::Image;
use crate::disk::track::{GAP, INDEX_SYNC, SYNC, Track};

const BLOCK: usize = 512;
const HALF: usize = BLOCK / 2;

/// Places in the header.
const CYLINDERS: usize = 9;
const SIDES: usize = 10;
const ENCODING: usize = 11;
const LIST: usize = 18;
pub(super) const WRITE_ALLOWED: usize = 20;

const MFM: u8 = 0;
const UNKNOWN_ENCODING: u8 = 0xFF;
const KILOBITS_A_SECOND: u16 = 250;
const RPM: u16 = 300;
const SHUGART_DRIVE: u8 = 7;

/// The two sync bytes as cells, each with one clock pulse left out.
const SYNC_CELLS: u16 = 0x4489;
const INDEX_SYNC_CELLS: u16 = 0x5224;

pub(super) fn parse(bytes: &[u8]) -> Outcome {
    if !bytes.starts_with(b"HXCPICFE") {
        return Err(Format::Hfe.unsupported("of version 3"));
    }
    let cut = || Format::Hfe.damaged(HEADER_CUT_SHORT);
    let header = bytes.get(..BLOCK).ok_or_else(cut)?;
    if ![MFM, UNKNOWN_ENCODING].contains(&header[ENCODING]) {
        return Err(Format::Hfe.unsupported("in another encoding than MFM"));
    }
    let mut image = Format::Hfe.unformatted(header[CYLINDERS].into(), header[SIDES].into())?;
    let from_block = |block: usize| bytes.get(block * BLOCK..).unwrap_or_default();
    let list = from_block(take_word(&mut &header[LIST..]).ok_or_else(cut)?);
    let mut cut_at = None;
    for (cylinder, side) in image.places() {
        let mut entry = list.get(4 * usize::from(cylinder)..).unwrap_or_default();
        let (block, length) = take_word(&mut entry).zip(take_word(&mut entry)).ok_or_else(cut)?;
        let halves = from_block(block).chunks(HALF).skip(side.into()).step_by(2);
        let cells: Vec<_> = halves.flatten().copied().take(length / 2).collect();
        cut_at = cut_at.or((cells.len() < length / 2).then_some(cylinder));
        let track =
            Track::from_cells(&decode(&cells)).ok_or(Format::Hfe.damaged(TRACK_TOO_LONG))?;
        image.set_track(cylinder, side, track);
    }
    Ok((image, cut_at.map(cut_short).into_iter().collect()))
}

/// As the controller does it: sixteen cells to a byte, falling into step at each sync byte.
fn decode(cells: &[u8]) -> Vec<(u8, bool)> {
    let (mut bytes, mut last, mut count) = (Vec::new(), 0_u16, 0);
    for cell in cells.iter().flat_map(|byte| (0..8).map(move |n| u16::from(byte >> n & 1))) {
        (last, count) = (last << 1 | cell, count + 1);
        if count == 16 || last == SYNC_CELLS {
            let byte = (0..8).fold(0, |byte, n| byte | (last >> (2 * n) & 1) << n) as u8;
            bytes.push((byte, matches!(last, SYNC_CELLS | INDEX_SYNC_CELLS)));
            count = 0;
        }
    }
    bytes
}

/// A clock pulse comes between two zeros. The track is filled up to `length` bytes.
fn encode(track: &Track, length: usize) -> Vec<u8> {
    let mut before = 0;
    let cells = |(byte, sync): (u8, bool)| {
        let data = (0..8).fold(0, |cells, n| cells | u16::from(byte >> n & 1) << (2 * n));
        let clocks = !(data << 1 | data >> 1 | before << 15) & 0xAAAA;
        before = data & 1;
        let cells = match byte {
            SYNC if sync => SYNC_CELLS,
            INDEX_SYNC if sync => INDEX_SYNC_CELLS,
            _ => data | clocks,
        };
        cells.reverse_bits().to_le_bytes()
    };
    track.cells().chain(std::iter::repeat((GAP, false))).take(length).flat_map(cells).collect()
}

pub(super) fn write(image: &Image) -> Vec<u8> {
    let geometry = image.geometry();
    let mut hfe = b"HXCPICFE\0".to_vec();
    hfe.extend([geometry.cylinders, geometry.sides, MFM]);
    hfe.extend([KILOBITS_A_SECOND, RPM].map(u16::to_le_bytes).as_flattened());
    // The list is in block 1. What follows allows writing, and asks for nothing unusual.
    hfe.extend([SHUGART_DRIVE, 1, 1, 0]);
    hfe.resize((BLOCK + 4 * usize::from(geometry.cylinders)).next_multiple_of(BLOCK), 0xFF);
    for cylinder in 0..geometry.cylinders {
        let tracks = [0, 1].map(|side| image.track(cylinder, side));
        let length = tracks[..geometry.sides.into()].iter().fold(0, |most, it| it.len().max(most));
        let entry = [hfe.len() / BLOCK, 4 * length].map(|word| (word as u16).to_le_bytes());
        hfe[BLOCK + 4 * usize::from(cylinder)..][..4].copy_from_slice(entry.as_flattened());
        let sides = tracks.map(|track| encode(&track, length.next_multiple_of(HALF / 2)));
        for (first, second) in sides[0].chunks(HALF).zip(sides[1].chunks(HALF)) {
            hfe.extend_from_slice(first);
            hfe.extend_from_slice(second);
        }
    }
    hfe
}
