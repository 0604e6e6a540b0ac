//! UDI: a header, the bytes of each track with a bit for each that marks the sync bytes, and a
//! checksum. Fuse adds compressed tracks, and further bits for single density and weak bytes.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::{Format, HEADER_CUT_SHORT, Outcome, TRACK_TOO_LONG};
use super::{checksum_flaw, cut_short, single_density, take, take_array, take_word};
use crate::disk::track::Track;
use crate::disk::{Flaw, Image, ParseError};

const HEADER: usize = 16;

/// The kinds of track, and the bits that they are made of.
mod kind {
    pub const DOUBLE_DENSITY: u8 = 0x00;
    pub const SINGLE_DENSITY: u8 = 0x01;
    pub const MIXED: u8 = 0x02;
    pub const WEAK: u8 = 0x80;
    /// No track, but further readings of a part of the last one.
    pub const READINGS: u8 = 0x83;
    pub const COMPRESSED: u8 = 0xF0;
}

/// A track as the file has it.
struct Stored {
    kind: u8,
    cells: Vec<(u8, bool)>,
}

pub(super) fn parse(bytes: &[u8]) -> Outcome {
    let mut rest = bytes;
    let header: [u8; HEADER] =
        take_array(&mut rest).ok_or(Format::Udi.damaged(HEADER_CUT_SHORT))?;
    if header[0] == b'u' {
        return Err(Format::Udi.unsupported("compressed as a whole"));
    }
    let number = |at: usize| u32::from_le_bytes(std::array::from_fn(|n| header[at + n])) as usize;
    let [cylinders, sides] = [9, 10].map(|at| usize::from(header[at]) + 1);
    let mut image = Format::Udi.unformatted(cylinders, sides)?;
    take(&mut rest, number(12)).ok_or(Format::Udi.damaged(HEADER_CUT_SHORT))?;

    let (mut flaws, mut single, mut weak) = (Vec::new(), 0, false);
    for (cylinder, side) in image.places() {
        let Some(Stored { kind, cells }) = next_track(&mut rest).transpose()? else {
            if (cylinder, side) == (0, 0) {
                return Err(Format::Udi.damaged("it ends within its first track"));
            }
            flaws.push(cut_short(cylinder));
            break;
        };
        single += usize::from(kind & (kind::SINGLE_DENSITY | kind::MIXED) != 0);
        weak |= kind & kind::WEAK != 0;
        if kind & kind::SINGLE_DENSITY == 0 {
            let track = Track::from_cells(&cells).ok_or(Format::Udi.damaged(TRACK_TOO_LONG))?;
            image.set_track(cylinder, side, track);
        }
    }
    if flaws.is_empty() {
        flaws.extend(wrong_checksum(bytes, number(4)));
    }
    flaws.extend(single_density(single));
    let cause = "weak bits are not emulated, so they read the same each time";
    flaws.extend(weak.then(|| Flaw::Tracks(cause.into())));
    Ok((image, flaws))
}

/// `None` if the file ends first.
fn next_track(rest: &mut &[u8]) -> Option<Result<Stored, ParseError>> {
    let (mut kind, mut length) = (take_array::<1>(rest)?[0], take_word(rest)?);
    while kind == kind::READINGS {
        // The lowest bits count the readings, which follow their place on the track.
        take(rest, 2 + (length & !7) * (length & 7))?;
        (kind, length) = (take_array::<1>(rest)?[0], take_word(rest)?);
    }
    let mut packed = None;
    if kind == kind::COMPRESSED {
        let packed_length = length + 1;
        (kind, length) = (take_array::<1>(rest)?[0], take_word(rest)?);
        packed = Some(take(rest, packed_length)?);
    }
    if kind & !kind::WEAK > kind::MIXED {
        return Some(Err(Format::Udi.damaged("a track is of no known kind")));
    }
    let bitmaps = 1 + (kind & (kind::MIXED | kind::WEAK)).count_ones() as usize;
    let mut body = vec![0; length + bitmaps * length.div_ceil(8)];
    match packed {
        Some(packed) if ZlibDecoder::new(packed).read_exact(&mut body).is_ok() => {}
        Some(_) => return Some(Err(Format::Udi.damaged("a compressed track does not unpack"))),
        None => body = take(rest, body.len())?.to_vec(),
    }
    let (bytes, syncs) = body.split_at(length);
    let cell = |(at, &byte): (usize, &u8)| (byte, syncs[at / 8] >> (at % 8) & 1 == 1);
    Some(Ok(Stored { kind, cells: bytes.iter().enumerate().map(cell).collect() }))
}

fn wrong_checksum(bytes: &[u8], length: usize) -> Option<Flaw> {
    let Some((summed, Some(&stored))) =
        bytes.split_at_checked(length).map(|(summed, rest)| (summed, rest.first_chunk()))
    else {
        return Some(Flaw::NoChecksum);
    };
    let stored = u32::from_le_bytes(stored);
    // Some programs shift without the sign, which gives a CRC-32 that starts from zero.
    let mut unsigned = crc32fast::Hasher::new_with_initial(u32::MAX);
    unsigned.update(summed);
    checksum_flaw(stored, checksum(summed)).filter(|_| unsigned.finalize() != stored)
}

/// It was meant as a CRC-32, but the format's first program shifted a signed number.
fn checksum(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: i32 = 0xEDB8_8320_u32 as i32;
    let shift = |crc: i32, _| crc >> 1 ^ POLYNOMIAL & -(crc & 1);
    let table: [i32; 256] = std::array::from_fn(|low| (0..8).fold(low as i32, shift));
    !bytes.iter().fold(0, |crc, &byte| crc >> 8 ^ table[usize::from(crc as u8 ^ byte)]) as u32
}

impl Image {
    pub(crate) fn to_udi(&self) -> Vec<u8> {
        let mut udi = b"UDI!".to_vec();
        udi.resize(HEADER, 0);
        (udi[9], udi[10]) = (self.geometry().cylinders - 1, self.geometry().sides - 1);
        for (cylinder, side) in self.places() {
            let track = self.track(cylinder, side);
            udi.push(kind::DOUBLE_DENSITY);
            udi.extend((track.len() as u16).to_le_bytes());
            track.bytes_and_syncs().into_iter().for_each(|part| udi.extend_from_slice(part));
        }
        let length = udi.len() as u32;
        udi[4..8].copy_from_slice(&length.to_le_bytes());
        udi.extend(checksum(&udi).to_le_bytes());
        udi
    }
}
