//! A disk as sectors.

use std::fmt;

pub const SECTOR_SIZE: usize = 256;
pub const SECTORS_PER_TRACK: usize = 16;
/// A drive's head stops at cylinder 85, so a disk grows no further.
pub const MAX_CYLINDERS: u8 = 86;

pub type Sector = [u8; SECTOR_SIZE];

pub(super) const BLANK_SECTOR: Sector = [0; SECTOR_SIZE];
const SECTORS_PER_CYLINDER: usize = 2 * SECTORS_PER_TRACK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub cylinders: u8,
    pub sides: u8,
}

impl Geometry {
    /// The usual disk, of 640 KiB.
    pub const STANDARD: Self = Self { cylinders: 80, sides: 2 };

    pub fn sectors(self) -> usize {
        usize::from(self.cylinders) * usize::from(self.sides) * SECTORS_PER_TRACK
    }
}

/// A disk in memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// Room is kept for both sides, so that formatting the second one moves nothing.
    sectors: Vec<Sector>,
    sides: u8,
}

impl Image {
    /// Every sector is there and holds zeros, so TR-DOS finds no catalogue.
    pub fn zeroed(geometry: Geometry) -> Self {
        let sectors = usize::from(geometry.cylinders.max(1)) * SECTORS_PER_CYLINDER;
        Self { sectors: vec![BLANK_SECTOR; sectors], sides: geometry.sides.clamp(1, 2) }
    }

    /// The tracks that exist, which may be more than the system sector declares.
    pub fn geometry(&self) -> Geometry {
        Geometry { cylinders: (self.sectors.len() / SECTORS_PER_CYLINDER) as u8, sides: self.sides }
    }

    /// `index` runs from 0 to 15, one less than the sector's ID. `None` is an unformatted place.
    pub fn sector(&self, cylinder: u8, side: u8, index: u8) -> Option<&Sector> {
        self.sectors.get(place(cylinder, side, index)?).filter(|_| side < self.sides)
    }

    /// As [`sector`](Self::sector), but the disk grows to the second side and to [`MAX_CYLINDERS`].
    pub fn sector_mut(&mut self, cylinder: u8, side: u8, index: u8) -> Option<&mut Sector> {
        let place = place(cylinder, side, index)?;
        if place >= self.sectors.len() {
            if cylinder >= MAX_CYLINDERS {
                return None;
            }
            self.sectors.resize((usize::from(cylinder) + 1) * SECTORS_PER_CYLINDER, BLANK_SECTOR);
        }
        self.sides = self.sides.max(side + 1);
        Some(&mut self.sectors[place])
    }

    /// The sector that TR-DOS reaches as number 16 x logical track + sector.
    pub fn logical_sector(&self, number: usize) -> Option<&Sector> {
        let (cylinder, side, index) = locate(number, self.logical_sides())?;
        self.sector(cylinder, side, index)
    }

    /// As [`logical_sector`](Self::logical_sector), and the disk grows.
    pub fn logical_sector_mut(&mut self, number: usize) -> Option<&mut Sector> {
        let (cylinder, side, index) = locate(number, self.logical_sides())?;
        self.sector_mut(cylinder, side, index)
    }

    /// How many logical sectors exist.
    pub(super) fn logical_len(&self) -> usize {
        Geometry { sides: self.logical_sides(), ..self.geometry() }.sectors()
    }

    /// Track 0, which every image has.
    pub(super) fn first_track(&self) -> &[Sector] {
        &self.sectors[..SECTORS_PER_TRACK]
    }

    pub(super) fn first_track_mut(&mut self) -> &mut [Sector] {
        &mut self.sectors[..SECTORS_PER_TRACK]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut image = f.debug_struct("Image");
        image.field("geometry", &self.geometry()).field("files", &self.files()).finish()
    }
}

fn place(cylinder: u8, side: u8, index: u8) -> Option<usize> {
    let track = usize::from(cylinder) * 2 + usize::from(side);
    let index = usize::from(index);
    (side < 2 && index < SECTORS_PER_TRACK).then_some(track * SECTORS_PER_TRACK + index)
}

/// The cylinder, side and index of a logical sector.
pub(super) fn locate(number: usize, sides: u8) -> Option<(u8, u8, u8)> {
    let (track, sides) = (number / SECTORS_PER_TRACK, usize::from(sides));
    let cylinder = u8::try_from(track / sides).ok()?;
    Some((cylinder, (track % sides) as u8, (number % SECTORS_PER_TRACK) as u8))
}
