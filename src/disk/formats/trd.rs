//! TRD: the sectors in logical order, with no header to say so.

use super::{Outcome, ParseError, incomplete_files};
use crate::disk::catalogue::{ENTRY_SIZE, declared_geometry, system};
use crate::disk::image::{BLANK_SECTOR, locate};
use crate::disk::{Entry, Geometry, Image, MAX_CYLINDERS, SECTOR_SIZE, SECTORS_PER_TRACK, Sector};

const TRACK_SIZE: usize = SECTORS_PER_TRACK * SECTOR_SIZE;
pub(super) const SYSTEM_SECTOR_END: usize = (system::SECTOR + 1) * SECTOR_SIZE;
/// What follows a BASIC file, before its autostart line.
const AFTER_BASIC: [u8; 2] = [0x80, 0xAA];

fn system_sector(trd: &[u8]) -> Option<&Sector> {
    trd.as_chunks().0.get(system::SECTOR)
}

/// Whether the first entry's file starts at track 1, sector 0.
pub(super) fn begins_like_trd(bytes: &[u8]) -> bool {
    bytes.get(ENTRY_SIZE - 2..ENTRY_SIZE) == Some(&[0, 1])
}

pub(super) fn is_whole_trd(bytes: &[u8]) -> bool {
    let tracks = bytes.len() / TRACK_SIZE;
    bytes.len().is_multiple_of(TRACK_SIZE) && matches!(tracks, 40 | 80..=86 | 160..=172)
}

pub(super) fn is_trd(bytes: &[u8]) -> bool {
    let Some(system) = system_sector(bytes) else { return false };
    let marked = system[system::MARK] == system::TRDOS_MARK;
    let wiped = bytes[..SYSTEM_SECTOR_END].iter().all(|&byte| byte == bytes[0]);
    declared_geometry(system).is_some()
        || marked && (is_whole_trd(bytes) || begins_like_trd(bytes))
        || is_whole_trd(bytes) && (begins_like_trd(bytes) || wiped && matches!(bytes[0], 0 | 0xE5))
}

/// Whether a TRD holds data past the end of any single-sided disk, whatever type it declares.
fn outgrows_one_side(trd: &[u8]) -> bool {
    let beyond = trd.get(usize::from(MAX_CYLINDERS) * TRACK_SIZE..).unwrap_or_default();
    beyond.iter().any(|&byte| byte != beyond[0])
}

/// Whether the TRD of a one-sided disk keeps room for side 1, so that the disk is on every second
/// track. Nothing says so, and padding can make either kind as long, so its files must show it.
fn is_spaced(trd: &[u8]) -> bool {
    let (Ok(close), Ok(spaced)) = (read(trd, 1), read(trd, 2)) else { return false };
    let has_data = |bytes: &[u8]| bytes.iter().any(|&byte| byte != bytes[0]);
    let evidence = |image: &Image| {
        let ends_as_basic = |entry: &&Entry| {
            let after = image.read(entry).data().get(entry.start.into()..).map(<[u8]>::to_vec);
            entry.kind == b'B' && after.is_some_and(|after| after.starts_with(&AFTER_BASIC))
        };
        let files = image.files();
        let sectors = files.iter().flat_map(Entry::extent).flat_map(|n| image.logical_sector(n));
        (files.iter().filter(ends_as_basic).count(), sectors.filter(|it| has_data(*it)).count())
    };
    let mut side_1 =
        trd.chunks(TRACK_SIZE).skip(1).step_by(2).flat_map(|it| it.chunks(SECTOR_SIZE));
    let [close, spaced] = [&close, &spaced].map(evidence);
    spaced.0 > close.0 || spaced > close && !side_1.any(has_data)
}

pub(super) fn parse(bytes: &[u8]) -> Outcome {
    let declared = system_sector(bytes).and_then(declared_geometry).unwrap_or(Geometry::STANDARD);
    let is_exact = bytes.len() == declared.sectors() * SECTOR_SIZE;
    let is_spaced =
        declared.sides == 1 && !is_exact && (outgrows_one_side(bytes) || is_spaced(bytes));
    let mut image = read(bytes, if is_spaced { 2 } else { declared.sides })?;
    image.origin.is_spaced = is_spaced;
    let mut present = bytes.len() / SECTOR_SIZE;
    if is_spaced {
        let cylinder = 2 * SECTORS_PER_TRACK;
        present =
            present / cylinder * SECTORS_PER_TRACK + SECTORS_PER_TRACK.min(present % cylinder);
    }
    let flaws = incomplete_files(&image, present).into_iter().collect();
    Ok((image, flaws))
}

fn read(bytes: &[u8], sides: u8) -> Result<Image, ParseError> {
    let declared = system_sector(bytes).and_then(declared_geometry).unwrap_or(Geometry::STANDARD);
    let mut cylinders = bytes.len().div_ceil(usize::from(sides) * TRACK_SIZE);
    if sides == 1 && cylinders > MAX_CYLINDERS.into() {
        // The rest is padding to the usual 640 KiB.
        cylinders = MAX_CYLINDERS.into();
    }
    let cylinders = u8::try_from(cylinders).map_err(|_| ParseError::TrdTooLarge)?;
    let mut image = Image::zeroed(Geometry { cylinders: cylinders.max(declared.cylinders), sides });
    for (number, data) in bytes.chunks(SECTOR_SIZE).enumerate() {
        let place = locate(number, sides);
        if let Some(sector) = place.and_then(|(c, side, index)| image.sector_mut(c, side, index)) {
            sector[..data.len()].copy_from_slice(data);
        }
    }
    Ok(image)
}

impl Image {
    /// Takes bytes for a TRD, even if nothing in them says so.
    pub(crate) fn from_trd(bytes: &[u8]) -> Option<Self> {
        parse(bytes).ok().map(|(image, _)| image)
    }

    /// The whole disk, extra cylinders included. Of a track with other sectors than the usual
    /// sixteen, only those that TR-DOS can read are kept.
    pub fn to_trd(&self) -> Vec<u8> {
        let both_sides = self.sectors_in_order(2);
        let keeps_side_1 =
            || outgrows_one_side(&both_sides) || self.origin.is_spaced && is_spaced(&both_sides);
        if self.logical_sides() == 2 || self.geometry().sides == 2 && keeps_side_1() {
            both_sides
        } else {
            self.sectors_in_order(1)
        }
    }

    fn sectors_in_order(&self, sides: u8) -> Vec<u8> {
        let places =
            (0..Geometry { sides, ..self.geometry() }.sectors()).flat_map(|n| locate(n, sides));
        let sectors =
            places.map(|(c, side, index)| *self.sector(c, side, index).unwrap_or(&BLANK_SECTOR));
        sectors.collect::<Vec<_>>().into_flattened()
    }
}
