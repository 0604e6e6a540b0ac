//! The files on a disc image of an Amstrad PCW or CPC, or of a Spectrum +3.
//!
//! The image is a DSK, standard or extended, or the bare sectors of a PCW or +3 disc. Its format
//! is told as the machines tell it: by the sectors' numbers on a CPC, and otherwise by the
//! specification at the start of the first sector.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Drive, EXTENT_RECORDS, Entry, LARGEST_FILE, Name, RECORD};

const HEADER: usize = 256;
/// What formatting leaves in a sector.
const BLANK: u8 = 0xE5;
const ENTRY: usize = 32;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadDisc {
    #[error("is not a DSK image; name a folder, or an image of a PCW, +3 or CPC disc")]
    NotAnImage,
    #[error("has no CP/M directory that can be read; it may be a protected game, or cut short")]
    NoDirectory,
}

pub struct Disc {
    description: String,
    image: Vec<u8>,
    sectors: Sectors,
    format: Format,
    files: BTreeMap<(u8, Name), File>,
}

/// Where each is in the image, by cylinder, side and number.
type Sectors = BTreeMap<(usize, usize, usize), Range<usize>>;

#[derive(Clone, Copy)]
struct Format {
    sides: Sides,
    cylinders: usize,
    sectors_per_track: usize,
    first_sector: usize,
    sector_bytes: usize,
    reserved_tracks: usize,
    block_bytes: usize,
    directory_blocks: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sides {
    One,
    Alternating,
    OutAndBack,
}

#[derive(Default)]
struct File {
    bytes: usize,
    attributes: u16,
    /// The disc's block for each of the file's, which may have gaps.
    blocks: BTreeMap<usize, usize>,
}

impl Format {
    const PCW_180K: Self = Self {
        sides: Sides::One,
        cylinders: 40,
        sectors_per_track: 9,
        first_sector: 1,
        sector_bytes: 512,
        reserved_tracks: 1,
        block_bytes: 1024,
        directory_blocks: 2,
    };
    const PCW_720K: Self = Self {
        sides: Sides::Alternating,
        cylinders: 80,
        block_bytes: 2048,
        directory_blocks: 4,
        ..Self::PCW_180K
    };
    const CPC_SYSTEM: Self = Self { first_sector: 0x41, reserved_tracks: 2, ..Self::PCW_180K };
    const CPC_DATA: Self = Self { first_sector: 0xC1, reserved_tracks: 0, ..Self::PCW_180K };

    fn of(image: &[u8], sectors: &Sectors) -> Self {
        let has = |number| sectors.contains_key(&(0, 0, number));
        let first = sectors.get(&(0, 0, 1)).map(|place| &image[place.clone()]);
        match first.and_then(Self::specified) {
            Some(format) => format,
            None if has(Self::CPC_SYSTEM.first_sector) => Self::CPC_SYSTEM,
            None if has(Self::CPC_DATA.first_sector) => Self::CPC_DATA,
            // cpmtools leaves the specification blank on a disc of any size.
            None if sectors.contains_key(&(79, 1, 1)) => Self::PCW_720K,
            None => Self::PCW_180K,
        }
    }

    /// cpmtools writes no specification and stops after the last block that it has used, so only
    /// the directory tells the two sizes apart: a 720K disc has block numbers of two bytes.
    fn of_bare(image: &[u8]) -> Option<Self> {
        let Self { sectors_per_track, sector_bytes, block_bytes, directory_blocks, .. } =
            Self::PCW_720K;
        let (system_track, data) = image.split_at_checked(sectors_per_track * sector_bytes)?;
        if system_track[..8] != [BLANK; 8] {
            return Self::specified(system_track);
        }
        let is_720k_block = |bytes: &[u8]| matches!(word(bytes), 0 | 4..=356);
        let is_720k = data.get(..directory_blocks * block_bytes).is_some_and(|directory| {
            let mut in_use = directory.chunks(ENTRY).take(64).filter(|entry| entry[0] < 16);
            in_use.all(|entry| entry[16..].chunks(2).all(is_720k_block))
        });
        Some(if is_720k && image.len() != 180 << 10 { Self::PCW_720K } else { Self::PCW_180K })
    }

    fn specified(sector: &[u8]) -> Option<Self> {
        let &[
            0 | 3,
            sides,
            cylinders @ 1..=255,
            sectors @ 1..=255,
            size @ 0..=3,
            reserved,
            block @ 3..=7,
            directory @ 1..=16,
            ..,
        ] = sector
        else {
            return None;
        };
        Some(Self {
            sides: *[Sides::One, Sides::Alternating, Sides::OutAndBack]
                .get(usize::from(sides & 3))?,
            cylinders: cylinders.into(),
            sectors_per_track: sectors.into(),
            first_sector: 1,
            sector_bytes: RECORD << size,
            reserved_tracks: reserved.into(),
            block_bytes: RECORD << block,
            directory_blocks: directory.into(),
        })
    }

    fn has_wide_block_numbers(self) -> bool {
        let tracks = self.cylinders * if self.sides == Sides::One { 1 } else { 2 };
        let sectors = tracks.saturating_sub(self.reserved_tracks) * self.sectors_per_track;
        sectors * self.sector_bytes / self.block_bytes > 256
    }

    /// Sectors are counted from the first of the directory.
    fn locate(self, sector: usize) -> Option<(usize, usize, usize)> {
        let track = self.reserved_tracks + sector / self.sectors_per_track;
        let (cylinder, side) = match self.sides {
            Sides::Alternating => (track / 2, track % 2),
            Sides::OutAndBack if track >= self.cylinders => {
                ((2 * self.cylinders).checked_sub(track + 1)?, 1)
            }
            Sides::One | Sides::OutAndBack => (track, 0),
        };
        Some((cylinder, side, self.first_sector + sector % self.sectors_per_track))
    }
}

impl Disc {
    /// Above the 1.44 MB of the largest disc, with room for an image's headers.
    pub const LARGEST_IMAGE: usize = 4 << 20;

    pub fn parse(image: Vec<u8>, description: String) -> Result<Self, BadDisc> {
        let is_extended = image.starts_with(b"EXTENDED");
        let (format, sectors) = if is_extended || image.starts_with(b"MV - CPC") {
            let sectors = dsk_sectors(&image, is_extended);
            (Format::of(&image, &sectors), sectors)
        } else {
            let format = Format::of_bare(&image).ok_or(BadDisc::NotAnImage)?;
            (format, bare_sectors(image.len(), format))
        };
        let mut disc = Self { description, image, sectors, format, files: BTreeMap::new() };
        let length = format.directory_blocks * format.block_bytes;
        let directory = disc.bytes(0, length).ok_or(BadDisc::NoDirectory)?;
        directory.chunks(ENTRY).for_each(|entry| disc.add(entry));
        let is_in_use = |entry: &[u8]| entry[0] < 16;
        if disc.files.is_empty() && directory.chunks(ENTRY).any(is_in_use) {
            return Err(BadDisc::NoDirectory);
        }
        Ok(disc)
    }

    /// Passes over erased entries, labels, time stamps and rubbish.
    fn add(&mut self, entry: &[u8]) {
        let (user, name) = (entry[0], Name::from_field(&entry[1..]));
        let [extent, last_bytes, module, records] =
            [12, 13, 14, 15].map(|at| usize::from(entry[at]));
        let extent = 32 * module + extent;
        let end = (extent * EXTENT_RECORDS + records) * RECORD;
        if user > 15 || !name.is_valid() || records > EXTENT_RECORDS || end > LARGEST_FILE {
            return;
        }
        let file = self.files.entry((user, name)).or_default();
        file.attributes |= Entry::attributes_in(&entry[1..]);
        // CP/M 3 can say how much of the last record is used.
        let unused = if (1..RECORD).contains(&last_bytes) { RECORD - last_bytes } else { 0 };
        file.bytes = file.bytes.max(end.saturating_sub(unused));

        let numbers = entry[16..].chunks(if self.format.has_wide_block_numbers() { 2 } else { 1 });
        // An entry may hold several extents, and bears the number of the last.
        let last_extent_begins = extent * EXTENT_RECORDS * RECORD / self.format.block_bytes;
        let first = last_extent_begins - last_extent_begins % numbers.len();
        let blocks =
            numbers.map(|bytes| bytes.iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte)));
        file.blocks.extend((first..).zip(blocks).filter(|&(_, block)| block != 0));
    }

    /// From the start of a block. `None` if a sector is missing.
    fn bytes(&self, block: usize, length: usize) -> Option<Vec<u8>> {
        let Format { block_bytes, sector_bytes, .. } = self.format;
        let mut bytes = Vec::new();
        for sector in (block * block_bytes / sector_bytes..).take(length.div_ceil(sector_bytes)) {
            let place = self.sectors.get(&self.format.locate(sector)?)?;
            bytes.extend(self.image[place.clone()].get(..sector_bytes)?);
        }
        bytes.truncate(length);
        Some(bytes)
    }
}

impl Drive for Disc {
    fn description(&self) -> String {
        self.description.clone()
    }

    fn is_amstrad(&self) -> bool {
        true
    }

    fn list(&self, user: u8, pattern: Name) -> Vec<Entry> {
        let files =
            self.files.iter().filter(|((owner, name), _)| *owner == user && name.matches(pattern));
        files
            .map(|(&(_, name), file)| Entry {
                name,
                bytes: file.bytes,
                attributes: file.attributes,
            })
            .collect()
    }

    fn read(&self, user: u8, name: Name) -> Result<Vec<u8>, String> {
        let damaged = || {
            format!("{}: a sector of {name} is missing; look for another copy", self.description)
        };
        let file = self.files.get(&(user, name)).ok_or_else(damaged)?;
        let mut contents = vec![0; file.bytes];
        for (index, part) in contents.chunks_mut(self.format.block_bytes).enumerate() {
            if let Some(&block) = file.blocks.get(&index) {
                part.copy_from_slice(&self.bytes(block, part.len()).ok_or_else(damaged)?);
            }
        }
        Ok(contents)
    }
}

fn word(bytes: &[u8]) -> usize {
    u16::from_le_bytes([bytes[0], bytes[1]]).into()
}

/// As many as the image holds, which may be cut short.
fn dsk_sectors(image: &[u8], is_extended: bool) -> Sectors {
    let mut sectors = Sectors::new();
    let Some(header) = image.get(..HEADER) else { return sectors };
    let (cylinders, sides) = (usize::from(header[0x30]), usize::from(header[0x31] & 3));
    let mut start = HEADER;
    for index in 0..cylinders * sides {
        let length = match is_extended {
            true => header.get(0x34 + index).map_or(0, |&pages| usize::from(pages) << 8),
            false => word(&header[0x32..]),
        };
        let end = image.len().min(start + length);
        let track = image.get(start..end).and_then(|track| track.get(..HEADER));
        if let Some(track) = track.filter(|track| track.starts_with(b"Track-Info")) {
            let mut at = start + HEADER;
            for id in track[0x18..].chunks(8).take(track[0x15].into()) {
                let size = if is_extended { word(&id[6..]) } else { RECORD << track[0x14].min(8) };
                if at + size <= end {
                    sectors
                        .entry((index / sides, index % sides, id[2].into()))
                        .or_insert(at..at + size);
                }
                at += size;
            }
        }
        start += length;
    }
    sectors
}

/// They are in the order in which CP/M counts them.
fn bare_sectors(length: usize, format: Format) -> Sectors {
    let (whole_disc, size) = (Format { reserved_tracks: 0, ..format }, format.sector_bytes);
    let sector = |index| Some((whole_disc.locate(index)?, index * size..(index + 1) * size));
    (0..length / size).filter_map(sector).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPECIFICATION_180K: [u8; 8] = [0, 0, 40, 9, 2, 1, 3, 2];
    const SPECIFICATION_720K: [u8; 8] = [3, 0x81, 80, 9, 2, 1, 4, 4];

    /// A DSK of these tracks of nine sectors, which are stored in an interleaved order.
    fn dsk(data: &[u8], sides: u8, first_sector: u8, is_extended: bool) -> Vec<u8> {
        let tracks = data.chunks(9 * 512);
        let mut image = if is_extended { b"EXTENDED".to_vec() } else { b"MV - CPC".to_vec() };
        image.resize(0x30, 0);
        image.extend([tracks.len() as u8 / sides, sides, 0, if is_extended { 0 } else { 0x13 }]);
        image.extend(tracks.clone().filter(|_| is_extended).map(|_| 0x13));
        image.resize(HEADER, 0);
        for track in tracks {
            let order = [0, 5, 1, 6, 2, 7, 3, 8, 4];
            let mut header = b"Track-Info\r\n\0\0\0\0\0\0\0\0\x02\x09\x52\xE5".to_vec();
            header.extend(order.map(|at| [0, 0, first_sector + at, 2, 0, 0, 0, 2]).as_flattened());
            header.resize(HEADER, 0);
            image.extend(header);
            order.iter().for_each(|&at| image.extend(&track[512 * usize::from(at)..][..512]));
        }
        image
    }

    fn contents() -> Vec<u8> {
        (0..17_000_u32).map(|index| (index % 251) as u8).collect()
    }

    /// Eight tracks with LONG.COM in two extents, the second listed first, and an erased file.
    fn tracks(specification: &[u8], reserved: usize, block_bytes: usize) -> Vec<u8> {
        let mut data = vec![0xE5; 8 * 9 * 512];
        data[..specification.len()].copy_from_slice(specification);
        let first_block = block_bytes / 512;
        let entry = |extent: u8, last_bytes: u8, records: u8| {
            let mut entry =
                [b"\0LONG    \xC3OM".as_slice(), &[extent, last_bytes, 0, records]].concat();
            let first = first_block + usize::from(extent) * 0x4000 / block_bytes;
            for block in (first..).take((usize::from(records) * 128).div_ceil(block_bytes)) {
                entry.extend(&(block as u16).to_le_bytes()[..block_bytes / 1024]);
            }
            entry.resize(32, 0);
            entry
        };
        let directory = [entry(1, 104, 5), entry(0, 0, 128), b"\xE5GONE    TXT".to_vec()].concat();
        let area = &mut data[reserved * 9 * 512..];
        area[..directory.len()].copy_from_slice(&directory);
        area[first_block * block_bytes..][..17_000].copy_from_slice(&contents());
        data
    }

    fn samples() -> [Vec<u8>; 8] {
        [
            dsk(&tracks(&SPECIFICATION_180K, 1, 1024), 1, 1, false),
            dsk(&tracks(&SPECIFICATION_720K, 1, 2048), 2, 1, true),
            dsk(&tracks(&[], 1, 1024), 1, 1, true),
            dsk(&tracks(&[], 2, 1024), 1, 0x41, false),
            dsk(&tracks(&[], 0, 1024), 1, 0xC1, true),
            tracks(&[], 1, 1024),
            tracks(&[], 1, 2048),
            tracks(&SPECIFICATION_720K, 1, 2048),
        ]
    }

    fn long_com() -> Name {
        Name::new("long", "com").unwrap()
    }

    #[test]
    fn a_file_of_two_extents_comes_whole_off_every_format() {
        for (index, image) in samples().into_iter().enumerate() {
            let disc = Disc::parse(image, String::new()).unwrap();
            let entry = Entry { name: long_com(), bytes: 17_000, attributes: Entry::READ_ONLY };
            assert_eq!(disc.list(0, Name::ANY), [entry], "sample {index}");
            assert!(disc.read(0, long_com()) == Ok(contents()), "sample {index}");
            assert_eq!(disc.list(1, Name::ANY), []);
        }
    }

    #[test]
    fn an_image_cut_short_lists_its_files_and_refuses_to_read_the_lost_one() {
        let [image, ..] = samples();
        let disc = Disc::parse(image[..15_000].to_vec(), "a.dsk".into()).unwrap();
        assert!(disc.read(0, long_com()).unwrap_err().starts_with("a.dsk: a sector of LONG.COM"));
        let refusal = |length: usize| Disc::parse(image[..length].to_vec(), String::new()).err();
        assert_eq!([4, 5000].map(refusal), [Some(BadDisc::NotAnImage), Some(BadDisc::NoDirectory)]);
    }

    #[test]
    fn fuzzed_discs_are_read_or_refused() {
        // The mutations fall near the start, so some samples begin with the directory.
        let mut samples = samples().to_vec();
        let specified = [SPECIFICATION_180K, SPECIFICATION_720K].map(|it| tracks(&it, 1, 1024));
        samples.extend(specified.iter().map(|it| [&it[..8], &it[9 * 512..][..96]].concat()));
        crate::fuzz::run(&samples, |bytes| {
            let mut image = bytes.to_vec();
            if let (Some((specification, directory)), ..=2048) =
                (bytes.split_at_checked(8), bytes.len())
            {
                let mut data = tracks(specification, 1, 1024);
                data[9 * 512..][..directory.len()].copy_from_slice(directory);
                image = dsk(&data, 1 + (specification[1] & 1), 1, true);
            }
            let Ok(disc) = Disc::parse(image, String::new()) else { return };
            for (user, name) in disc.files.keys().take(4) {
                let size = disc.list(*user, *name)[0].bytes;
                assert!(size <= LARGEST_FILE);
                assert!(disc.read(*user, *name).map_or(true, |bytes| bytes.len() == size));
            }
        });
    }
}
