//! SCL and Hobeta, which hold files and no disk.

use super::{Outcome, ParseError, checksum_flaw, incomplete_files};
use crate::disk::catalogue::{LAST_ADDRESSABLE, MAX_ENTRIES};
use crate::disk::{File, Flaw, Geometry, Image, Name, SECTOR_SIZE, SECTORS_PER_TRACK};

pub(super) const SCL_SIGNATURE: &[u8] = b"SINCLAIR";
const HOBETA_HEADER: usize = 17;

pub(super) fn parse_scl(bytes: &[u8]) -> Outcome {
    let (&count, rest) =
        bytes[SCL_SIGNATURE.len()..].split_first().ok_or(ParseError::SclCutShort)?;
    let (headers, data) =
        rest.split_at_checked(14 * usize::from(count)).ok_or(ParseError::SclCutShort)?;
    let (image, size) = lay_out(headers.as_chunks().0, data)?;
    let flaw = match data.get(size..).map(<[u8]>::first_chunk) {
        None => incomplete_files(&image, SECTORS_PER_TRACK + data.len() / SECTOR_SIZE),
        Some(None) => Some(Flaw::NoChecksum),
        Some(Some(&stored)) => {
            let summed = &bytes[..bytes.len() - data.len() + size];
            checksum_flaw(u32::from_le_bytes(stored), byte_sum(summed))
        }
    };
    Ok((image, flaw.into_iter().collect()))
}

/// Puts files end to end on a disk with room for them, and returns how much data they need.
fn lay_out(headers: &[[u8; 14]], data: &[u8]) -> Result<(Image, usize), ParseError> {
    let sectors: usize = headers.iter().map(|header| usize::from(header[13])).sum();
    let end = SECTORS_PER_TRACK + sectors;
    if headers.len() > MAX_ENTRIES || end > LAST_ADDRESSABLE {
        return Err(ParseError::SclTooLarge { files: headers.len(), sectors });
    }
    let cylinders = (end.div_ceil(2 * SECTORS_PER_TRACK) as u8).max(Geometry::STANDARD.cylinders);
    let mut image = Image::blank(Geometry { cylinders, sides: 2 }, Name([b' '; 8]));
    let mut used = 0;
    for (index, header) in headers.iter().enumerate() {
        let mut file =
            File::from_header(header, data.get(used * SECTOR_SIZE..).unwrap_or_default());
        // A name that begins with zero would end the catalogue and hide the files after it.
        file.name.0[0] = file.name.0[0].max(1);
        image.write_file(index, SECTORS_PER_TRACK + used, &file);
        used += usize::from(file.sectors());
    }
    image.set_free_space(end, image.logical_len() - end);
    image.recount();
    Ok((image, sectors * SECTOR_SIZE))
}

fn byte_sum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |sum: u32, &byte| sum.wrapping_add(byte.into()))
}

fn hobeta_checksum(header: &[u8]) -> u16 {
    (byte_sum(&header[..15]) * 257 + 105) as u16
}

fn hobeta_checksum_flaw(bytes: &[u8]) -> Option<Flaw> {
    checksum_flaw(u16::from_le_bytes([bytes[15], bytes[16]]).into(), hobeta_checksum(bytes).into())
}

/// Some writers swap the sector count and the zero before it.
fn hobeta_sectors(bytes: &[u8]) -> u8 {
    if bytes[14] == 0 { bytes[13] } else { bytes[14] }
}

pub(super) fn is_hobeta(bytes: &[u8]) -> bool {
    let Some(size) = bytes.len().checked_sub(HOBETA_HEADER) else { return false };
    let stated = usize::from(hobeta_sectors(bytes)) * SECTOR_SIZE;
    let fits = size == stated && size > 0 && bytes[0] >= b' ' && (bytes[13] == 0 || bytes[14] == 0);
    fits || hobeta_checksum_flaw(bytes).is_none() && size < stated + SECTOR_SIZE
}

pub(super) fn parse_hobeta(bytes: &[u8]) -> Outcome {
    let mut header: [u8; 14] = *bytes.first_chunk().ok_or(ParseError::Unrecognised)?;
    header[13] = hobeta_sectors(bytes);
    let data = &bytes[HOBETA_HEADER..];
    let (image, _) = lay_out(&[header], data)?;
    // The last sector is often stored only as far as the file's length.
    let cut = incomplete_files(&image, SECTORS_PER_TRACK + data.len().div_ceil(SECTOR_SIZE));
    Ok((image, cut.into_iter().chain(hobeta_checksum_flaw(bytes)).collect()))
}

impl Image {
    /// Files that share sectors can add up to more than any disk holds, and no program opens the
    /// SCL of those.
    pub(crate) fn fits_in_scl(&self) -> bool {
        let sectors: usize = self.files().iter().map(|file| usize::from(file.sectors)).sum();
        SECTORS_PER_TRACK + sectors <= LAST_ADDRESSABLE
    }

    /// The files, without the label, deleted files or sectors that no file owns.
    pub fn to_scl(&self) -> Vec<u8> {
        let files: Vec<_> = self.files().iter().map(|entry| self.read(entry)).collect();
        let mut scl = SCL_SIGNATURE.to_vec();
        scl.push(files.len() as u8);
        scl.extend(files.iter().flat_map(File::header));
        files.iter().for_each(|file| scl.extend_from_slice(file.data()));
        scl.extend(byte_sum(&scl).to_le_bytes());
        scl
    }
}

impl File {
    pub fn to_hobeta(&self) -> Vec<u8> {
        let mut hobeta = self.header().to_vec();
        hobeta.insert(13, 0);
        hobeta.extend(hobeta_checksum(&hobeta).to_le_bytes());
        hobeta.extend_from_slice(self.data());
        hobeta
    }
}
