//! The three ways that a disk or its files are kept on a host: TRD, SCL and Hobeta.

use super::catalogue::{ENTRY_SIZE, LAST_ADDRESSABLE, MAX_ENTRIES, declared_geometry, system};
use super::image::{BLANK_SECTOR, locate};
use super::{File, Flaw, Geometry, Image, MAX_CYLINDERS, Name};
use super::{SECTOR_SIZE, SECTORS_PER_TRACK, Sector};

const SCL_SIGNATURE: &[u8] = b"SINCLAIR";
const HOBETA_HEADER: usize = 17;
const TRACK_SIZE: usize = SECTORS_PER_TRACK * SECTOR_SIZE;
const SYSTEM_SECTOR_END: usize = (system::SECTOR + 1) * SECTOR_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Every sector, in logical order.
    Trd,
    /// The files alone.
    Scl,
    /// One file.
    Hobeta,
}

impl Format {
    /// Tells the format from the content. A TRD has no signature, so this is its best guess.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(SCL_SIGNATURE) && !(is_whole_trd(bytes) && begins_like_trd(bytes)) {
            Some(Self::Scl)
        } else if is_hobeta(bytes) {
            Some(Self::Hobeta)
        } else {
            is_trd(bytes).then_some(Self::Trd)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Trd => "TRD",
            Self::Scl => "SCL",
            Self::Hobeta => "Hobeta",
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    #[error("is not a TRD, SCL or Hobeta file")]
    Unrecognised,
    #[error("is a TRD that ends after {0} bytes, before its system sector; get a whole copy")]
    TrdCutShort(usize),
    #[error("is an SCL that ends within its list of files; get a whole copy")]
    SclCutShort,
    #[error("is an SCL of {files} files and {sectors} sectors, more than a TR-DOS disk holds")]
    SclTooLarge { files: usize, sectors: usize },
    #[error("is longer than any TR-DOS disk")]
    TrdTooLarge,
}

#[derive(Clone, Debug)]
pub struct Parsed {
    pub image: Image,
    pub format: Format,
    /// Damage to the host's file, worth a warning. [`Image::check`] finds that within the disk.
    pub flaws: Vec<Flaw>,
}

/// Reads any of the formats. An SCL's or a Hobeta's files go onto a blank disk.
pub fn parse(bytes: &[u8]) -> Result<Parsed, ParseError> {
    let Some(format) = Format::of(bytes) else {
        let cut = bytes.len() < SYSTEM_SECTOR_END && begins_like_trd(bytes);
        return Err(if cut {
            ParseError::TrdCutShort(bytes.len())
        } else {
            ParseError::Unrecognised
        });
    };
    let (image, flaws) = match format {
        Format::Trd => parse_trd(bytes),
        Format::Scl => parse_scl(bytes),
        Format::Hobeta => parse_hobeta(bytes),
    }?;
    Ok(Parsed { image, format, flaws })
}

fn system_sector(trd: &[u8]) -> Option<&Sector> {
    trd.as_chunks().0.get(system::SECTOR)
}

/// Whether the first entry's file starts at track 1, sector 0.
fn begins_like_trd(bytes: &[u8]) -> bool {
    bytes.get(ENTRY_SIZE - 2..ENTRY_SIZE) == Some(&[0, 1])
}

fn is_whole_trd(bytes: &[u8]) -> bool {
    let tracks = bytes.len() / TRACK_SIZE;
    bytes.len().is_multiple_of(TRACK_SIZE) && matches!(tracks, 40 | 80..=86 | 160..=172)
}

fn is_trd(bytes: &[u8]) -> bool {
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

fn parse_trd(bytes: &[u8]) -> Result<(Image, Vec<Flaw>), ParseError> {
    let declared = system_sector(bytes).and_then(declared_geometry).unwrap_or(Geometry::STANDARD);
    let sides = if outgrows_one_side(bytes) { 2 } else { declared.sides };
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
    let flaws = incomplete_files(&image, bytes.len() / SECTOR_SIZE).into_iter().collect();
    Ok((image, flaws))
}

/// Names the files that reach past the first `present` logical sectors.
fn incomplete_files(image: &Image, present: usize) -> Option<Flaw> {
    let cut =
        image.files().into_iter().filter(|file| file.sectors > 0 && file.extent().end > present);
    let names: Vec<_> = cut.map(|file| file.full_name()).collect();
    (!names.is_empty()).then_some(Flaw::Incomplete(names))
}

fn parse_scl(bytes: &[u8]) -> Result<(Image, Vec<Flaw>), ParseError> {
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

fn checksum_flaw(stored: u32, computed: u32) -> Option<Flaw> {
    (stored != computed).then_some(Flaw::Checksum { stored, computed })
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

fn is_hobeta(bytes: &[u8]) -> bool {
    let Some(size) = bytes.len().checked_sub(HOBETA_HEADER) else { return false };
    let stated = usize::from(hobeta_sectors(bytes)) * SECTOR_SIZE;
    let fits = size == stated && size > 0 && bytes[0] >= b' ' && (bytes[13] == 0 || bytes[14] == 0);
    fits || hobeta_checksum_flaw(bytes).is_none() && size < stated + SECTOR_SIZE
}

fn parse_hobeta(bytes: &[u8]) -> Result<(Image, Vec<Flaw>), ParseError> {
    let mut header: [u8; 14] = *bytes.first_chunk().ok_or(ParseError::Unrecognised)?;
    header[13] = hobeta_sectors(bytes);
    let data = &bytes[HOBETA_HEADER..];
    let (image, _) = lay_out(&[header], data)?;
    // The last sector is often stored only as far as the file's length.
    let cut = incomplete_files(&image, SECTORS_PER_TRACK + data.len().div_ceil(SECTOR_SIZE));
    Ok((image, cut.into_iter().chain(hobeta_checksum_flaw(bytes)).collect()))
}

impl Image {
    /// Takes bytes for a TRD, even if nothing in them says so.
    pub(crate) fn from_trd(bytes: &[u8]) -> Option<Self> {
        parse_trd(bytes).ok().map(|(image, _)| image)
    }

    /// The whole disk, extra cylinders included.
    pub fn to_trd(&self) -> Vec<u8> {
        let both_sides = self.sectors_in_order(2);
        if self.logical_sides() == 2 || self.geometry().sides == 2 && outgrows_one_side(&both_sides)
        {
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
