//! A disk as tracks, and as the sectors that TR-DOS finds on them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::surface::{IN_ORDER, Order, Sectors, Surface, UNFORMATTED, ZEROED};
use super::track::Track;

pub const SECTOR_SIZE: usize = 256;
pub const SECTORS_PER_TRACK: usize = 16;
/// A drive's head stops at cylinder 85, so a disk grows no further.
pub const MAX_CYLINDERS: u8 = 86;

pub type Sector = [u8; SECTOR_SIZE];

pub(super) const BLANK_SECTOR: Sector = [0; SECTOR_SIZE];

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
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "StoredImage", try_from = "StoredImage")]
pub struct Image {
    /// Room is kept for both sides, so that formatting the second one moves nothing.
    surfaces: Vec<Arc<Surface>>,
    sides: u8,
    pub(super) origin: Origin,
}

/// What the file that a disk came from says beside its tracks. It makes no two disks differ.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin {
    /// It says how its tracks are laid out, so that is kept even for the ordinary ones.
    pub has_layout: bool,
    /// It is a TRD with room for both sides of a one-sided disk.
    pub is_spaced: bool,
    #[serde(with = "crate::stored")]
    pub comment: Arc<[u8]>,
}

impl Image {
    /// Every sector is there and holds zeros, so TR-DOS finds no catalogue.
    pub fn zeroed(geometry: Geometry) -> Self {
        let surfaces = vec![ZEROED.clone(); usize::from(geometry.cylinders.max(1)) * 2];
        Self { surfaces, sides: geometry.sides.clamp(1, 2), origin: Origin::default() }
    }

    /// The tracks that exist, which may be more than the system sector declares.
    pub fn geometry(&self) -> Geometry {
        Geometry { cylinders: (self.surfaces.len() / 2) as u8, sides: self.sides }
    }

    /// `index` runs from 0 to 15, one less than the sector's ID. `None` is a place that is
    /// unformatted, or whose track has no such sector of 256 bytes.
    pub fn sector(&self, cylinder: u8, side: u8, index: u8) -> Option<&Sector> {
        let index = Some(usize::from(index)).filter(|&index| index < SECTORS_PER_TRACK)?;
        self.surface(cylinder, side)?.sector(index)
    }

    /// As [`sector`](Self::sector), but the disk grows to the second side and to [`MAX_CYLINDERS`].
    /// A sector that a track of other sectors lacks is given too, but only a TRD can keep it.
    pub fn sector_mut(&mut self, cylinder: u8, side: u8, index: u8) -> Option<&mut Sector> {
        let index = Some(usize::from(index)).filter(|&index| index < SECTORS_PER_TRACK)?;
        Some(Arc::make_mut(self.grow_to(cylinder, side)?).sector_mut(index))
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

    /// Track 0, which every image has. A sector that it lacks reads as zeros.
    pub(super) fn first_track(&self) -> &[Sector] {
        &self.surfaces[0].sectors
    }

    pub(super) fn first_track_mut(&mut self) -> &mut [Sector] {
        let surface = Arc::make_mut(&mut self.surfaces[0]);
        for index in 0..=super::catalogue::system::SECTOR {
            surface.sector_mut(index);
        }
        &mut surface.sectors
    }

    pub(super) fn surface(&self, cylinder: u8, side: u8) -> Option<&Surface> {
        self.surfaces.get(slot(cylinder, side)).filter(|_| side < self.sides).map(|it| &**it)
    }

    fn grow_to(&mut self, cylinder: u8, side: u8) -> Option<&mut Arc<Surface>> {
        let slot = slot(cylinder, side);
        if side > 1 || slot >= self.surfaces.len() && cylinder >= MAX_CYLINDERS {
            return None;
        }
        let new = if self.origin.has_layout { &UNFORMATTED } else { &ZEROED };
        self.surfaces.resize(self.surfaces.len().max((slot | 1) + 1), Arc::clone(new));
        self.sides = self.sides.max(side + 1);
        Some(&mut self.surfaces[slot])
    }
}

/// The disk as tracks.
impl Image {
    /// An unformatted disk that keeps the layout of each track that it is given.
    pub(super) fn unformatted(geometry: Geometry) -> Self {
        let mut image = Self::zeroed(geometry);
        image.surfaces.fill(UNFORMATTED.clone());
        image.origin.has_layout = true;
        image
    }

    /// For a place that the disk has.
    pub(super) fn set_track(&mut self, cylinder: u8, side: u8, track: Track) {
        self.surfaces[slot(cylinder, side)] = Surface::of(cylinder, track.into(), None).into();
    }

    /// Whether it knows where on its tracks the sectors lie, as a TRD does not.
    pub(crate) fn has_layout(&self) -> bool {
        self.origin.has_layout
    }

    /// The cylinder and side of each track, in the order of the image formats.
    pub(crate) fn places(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        let Geometry { cylinders, sides } = self.geometry();
        (0..cylinders).flat_map(move |cylinder| (0..sides).map(move |side| (cylinder, side)))
    }

    pub(crate) fn has_place(&self, cylinder: u8, side: u8) -> bool {
        self.surface(cylinder, side).is_some()
    }

    /// What passes the head at this place. Off the disk, that is an unformatted track.
    pub(crate) fn track(&self, cylinder: u8, side: u8) -> Arc<Track> {
        self.track_in(cylinder, side, IN_ORDER)
    }

    /// As [`track`](Self::track), in this order if the disk has no layout of its own.
    pub(crate) fn track_in(&self, cylinder: u8, side: u8, order: Order) -> Arc<Track> {
        let order = if self.has_layout() { IN_ORDER } else { order };
        self.surface(cylinder, side).unwrap_or(&UNFORMATTED).track(cylinder, order)
    }

    /// The track, if the image holds more of it than its sectors. Their data may be out of date.
    pub(crate) fn recorded_track(&self, cylinder: u8, side: u8) -> Option<&Track> {
        self.surface(cylinder, side)?.recorded()
    }

    /// Takes a track that a drive has written, and returns whether that changed the disk.
    pub(crate) fn store_track(&mut self, cylinder: u8, side: u8, track: Arc<Track>) -> bool {
        let old = self.surface(cylinder, side);
        let mut new = Surface::of(cylinder, track, old);
        if new.is_ordinary() && !self.has_layout() {
            new = Surface::plain(new.sectors);
        }
        let is_new = old.map_or(new.is_formatted(), |old| !old.is_same(&new, cylinder));
        if (is_new || old.is_some())
            && let Some(surface) = self.grow_to(cylinder, side)
        {
            *surface = new.into();
        }
        is_new
    }

    /// The cylinder and side of each track that a TRD cannot hold.
    pub(crate) fn irregular_tracks(&self) -> Vec<(u8, u8)> {
        self.places().filter(|&(c, side)| !self.surfaces[slot(c, side)].is_ordinary()).collect()
    }

    /// The same disk with the sectors of each ordinary track in the order that is given for its
    /// logical track. The other tracks stay, since a protection may measure them.
    pub(crate) fn laid_out(&self, order: impl Fn(usize) -> Order) -> Self {
        let mut image = Self::unformatted(self.geometry());
        image.origin.comment = self.origin.comment.clone();
        for (cylinder, side) in self.places() {
            let surface = &self.surfaces[slot(cylinder, side)];
            if !surface.is_ordinary() {
                image.surfaces[slot(cylinder, side)] = surface.clone();
                continue;
            }
            let logical = usize::from(cylinder) * usize::from(self.logical_sides());
            let order = order(logical + usize::from(side));
            let mut records = self.track(cylinder, side).records();
            records.sort_by_key(|record| order.iter().position(|&it| it == record.number));
            image.set_track(cylinder, side, Track::from_records(&records).expect("they did fit"));
        }
        image
    }

    /// Whether the two are equal, and would be saved alike too.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        self == other && self.origin == other.origin
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(cylinder, side)| {
            let [ours, theirs] = [self, other].map(|it| &it.surfaces[slot(cylinder, side)]);
            Arc::ptr_eq(ours, theirs) || ours.is_same(theirs, cylinder)
        };
        self.geometry() == other.geometry() && self.places().all(is_same)
    }
}

impl Eq for Image {}

/// An image within a saved state.
#[derive(Serialize, Deserialize)]
struct StoredImage {
    sides: u8,
    /// The sectors of each track, two to a cylinder. They are left out if they hold only zeros, or
    /// follow from what is `recorded`.
    tracks: Vec<StoredSectors>,
    /// By their places in `tracks`.
    #[serde(default)]
    recorded: Vec<(usize, Track)>,
    #[serde(default)]
    origin: Origin,
}

#[derive(Serialize, Deserialize)]
struct StoredSectors(#[serde(with = "crate::stored")] Vec<u8>);

impl From<Image> for StoredImage {
    fn from(Image { surfaces, sides, origin }: Image) -> Self {
        let mut stored = Self { sides, tracks: Vec::new(), recorded: Vec::new(), origin };
        for (slot, surface) in surfaces.iter().enumerate() {
            let cylinder = (slot / 2) as u8;
            let mut implied = ZEROED.sectors;
            if surface.recorded().is_some() {
                let track = surface.track(cylinder, IN_ORDER);
                stored.recorded.push((slot, Track::clone(&track)));
                implied = Surface::of(cylinder, track, None).sectors;
            }
            let sectors = (surface.sectors != implied).then(|| surface.sectors.as_flattened());
            stored.tracks.push(StoredSectors(sectors.unwrap_or_default().to_vec()));
        }
        stored
    }
}

impl TryFrom<StoredImage> for Image {
    type Error = &'static str;

    fn try_from(stored: StoredImage) -> Result<Self, &'static str> {
        let StoredImage { sides, tracks, recorded, origin } = stored;
        let cylinders = u8::try_from(tracks.len() / 2).unwrap_or(0);
        let mut image = Self { origin, ..Self::zeroed(Geometry { cylinders, sides }) };
        if (image.surfaces.len(), image.sides) != (tracks.len(), sides)
            || recorded.iter().any(|&(slot, _)| slot >= tracks.len())
        {
            return Err("a disk has an impossible size");
        }
        for (slot, track) in recorded {
            image.set_track((slot / 2) as u8, (slot % 2) as u8, track);
        }
        for (surface, StoredSectors(bytes)) in
            image.surfaces.iter_mut().zip(tracks).filter(|(_, it)| !it.0.is_empty())
        {
            let sectors = match bytes.as_chunks() {
                (sectors, []) => <&Sectors>::try_from(sectors).ok(),
                _ => None,
            };
            Arc::make_mut(surface).edit_to(sectors.ok_or("a track has the wrong length")?);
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

fn slot(cylinder: u8, side: u8) -> usize {
    usize::from(cylinder) * 2 + usize::from(side)
}

/// The cylinder, side and index of a logical sector.
pub(super) fn locate(number: usize, sides: u8) -> Option<(u8, u8, u8)> {
    let (track, sides) = (number / SECTORS_PER_TRACK, usize::from(sides));
    let cylinder = u8::try_from(track / sides).ok()?;
    Some((cylinder, (track % sides) as u8, (number % SECTORS_PER_TRACK) as u8))
}
