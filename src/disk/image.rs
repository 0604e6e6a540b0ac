//! A disk as sectors.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub const SECTOR_SIZE: usize = 256;
pub const SECTORS_PER_TRACK: usize = 16;
/// A drive's head stops at cylinder 85, so a disk grows no further.
pub const MAX_CYLINDERS: u8 = 86;

pub type Sector = [u8; SECTOR_SIZE];

pub(super) const BLANK_SECTOR: Sector = [0; SECTOR_SIZE];
static BLANK_TRACK: LazyLock<Arc<Track>> = LazyLock::new(|| Arc::new([BLANK_SECTOR; _]));

type Track = [Sector; SECTORS_PER_TRACK];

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

/// A disk in memory. Clones share each track until one of them writes to it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredImage", try_from = "StoredImage")]
pub struct Image {
    /// Room is kept for both sides, so that formatting the second one moves nothing.
    tracks: Vec<Arc<Track>>,
    sides: u8,
}

impl Image {
    /// Every sector is there and holds zeros, so TR-DOS finds no catalogue.
    pub fn zeroed(geometry: Geometry) -> Self {
        let tracks = usize::from(geometry.cylinders.max(1)) * 2;
        Self { tracks: vec![BLANK_TRACK.clone(); tracks], sides: geometry.sides.clamp(1, 2) }
    }

    /// The tracks that exist, which may be more than the system sector declares.
    pub fn geometry(&self) -> Geometry {
        Geometry { cylinders: (self.tracks.len() / 2) as u8, sides: self.sides }
    }

    /// `index` runs from 0 to 15, one less than the sector's ID. `None` is an unformatted place.
    pub fn sector(&self, cylinder: u8, side: u8, index: u8) -> Option<&Sector> {
        let (track, index) = place(cylinder, side, index)?;
        Some(&self.tracks.get(track).filter(|_| side < self.sides)?[index])
    }

    /// As [`sector`](Self::sector), but the disk grows to the second side and to [`MAX_CYLINDERS`].
    pub fn sector_mut(&mut self, cylinder: u8, side: u8, index: u8) -> Option<&mut Sector> {
        let (track, index) = place(cylinder, side, index)?;
        if track >= self.tracks.len() {
            if cylinder >= MAX_CYLINDERS {
                return None;
            }
            self.tracks.resize((usize::from(cylinder) + 1) * 2, BLANK_TRACK.clone());
        }
        self.sides = self.sides.max(side + 1);
        Some(&mut Arc::make_mut(&mut self.tracks[track])[index])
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
        &*self.tracks[0]
    }

    pub(super) fn first_track_mut(&mut self) -> &mut [Sector] {
        Arc::<Track>::make_mut(&mut self.tracks[0])
    }
}

/// An image within a saved state.
#[derive(Serialize, Deserialize)]
struct StoredImage {
    sides: u8,
    /// Two to a cylinder. One that holds only zeros is empty.
    tracks: Vec<StoredTrack>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrack(#[serde(with = "crate::stored")] Vec<u8>);

impl From<Image> for StoredImage {
    fn from(Image { tracks, sides }: Image) -> Self {
        let store = |track: &Arc<Track>| match *track == *BLANK_TRACK {
            true => StoredTrack(Vec::new()),
            false => StoredTrack(track.as_flattened().to_vec()),
        };
        Self { sides, tracks: tracks.iter().map(store).collect() }
    }
}

impl TryFrom<StoredImage> for Image {
    type Error = &'static str;

    fn try_from(StoredImage { sides, tracks }: StoredImage) -> Result<Self, &'static str> {
        let cylinders = u8::try_from(tracks.len() / 2).unwrap_or(0);
        let mut image = Self::zeroed(Geometry { cylinders, sides });
        if (image.tracks.len(), image.sides) != (tracks.len(), sides) {
            return Err("a disk has an impossible size");
        }
        for (track, StoredTrack(bytes)) in
            image.tracks.iter_mut().zip(tracks).filter(|(_, it)| !it.0.is_empty())
        {
            if bytes.len() != size_of::<Track>() {
                return Err("a track has the wrong length");
            }
            Arc::make_mut(track).as_flattened_mut().copy_from_slice(&bytes);
        }
        Ok(image)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut image = f.debug_struct("Image");
        image.field("geometry", &self.geometry()).field("files", &self.files()).finish()
    }
}

/// The track and the sector within it.
fn place(cylinder: u8, side: u8, index: u8) -> Option<(usize, usize)> {
    let track = usize::from(cylinder) * 2 + usize::from(side);
    let index = usize::from(index);
    (side < 2 && index < SECTORS_PER_TRACK).then_some((track, index))
}

/// The cylinder, side and index of a logical sector.
pub(super) fn locate(number: usize, sides: u8) -> Option<(u8, u8, u8)> {
    let (track, sides) = (number / SECTORS_PER_TRACK, usize::from(sides));
    let cylinder = u8::try_from(track / sides).ok()?;
    Some((cylinder, (track % sides) as u8, (number % SECTORS_PER_TRACK) as u8))
}
