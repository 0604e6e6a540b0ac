//! One side of one cylinder: its track, and the sixteen sectors that TR-DOS finds there.

use std::sync::{Arc, LazyLock};

use super::image::BLANK_SECTOR;
use super::track::{DATA_MARK, Track, field};
use super::{Record, SECTORS_PER_TRACK, Sector};

pub(super) type Sectors = [Sector; SECTORS_PER_TRACK];
/// The numbers of the sectors, in the order in which they follow the index hole.
pub(crate) type Order = [u8; SECTORS_PER_TRACK];

pub(super) const IN_ORDER: Order = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];

pub(super) static ZEROED: LazyLock<Arc<Surface>> =
    LazyLock::new(|| Surface::plain([BLANK_SECTOR; _]).into());
pub(super) static UNFORMATTED: LazyLock<Arc<Surface>> =
    LazyLock::new(|| Surface::of(0, Track::unformatted().into(), None).into());

#[derive(Clone)]
pub(super) struct Surface {
    /// One that the track lacks holds zeros.
    pub sectors: Sectors,
    /// Without one, the track is an ordinary one whose layout nobody knows.
    recording: Option<Recording>,
}

#[derive(Clone)]
struct Recording {
    track: Arc<Track>,
    /// Where the data mark of each of the sectors is.
    marks: [Option<usize>; SECTORS_PER_TRACK],
    /// These hold a bit for each of the sectors.
    sound: u16,
    /// What has been lent out for writing, and so may be newer than the track.
    edited: u16,
    is_ordinary: bool,
    is_formatted: bool,
}

impl Surface {
    pub fn plain(sectors: Sectors) -> Self {
        Self { sectors, recording: None }
    }

    /// A sector with a wrong CRC is taken as it was `before`, if that is known, so that a write
    /// which is broken off leaves none half new.
    pub fn of(cylinder: u8, track: Arc<Track>, before: Option<&Self>) -> Self {
        let (mut sectors, mut marks) = ([BLANK_SECTOR; _], [None; SECTORS_PER_TRACK]);
        let (mut ids, mut sound, mut usual) = (0, 0_u16, 0_u16);
        for id in track.ids(0) {
            ids += 1;
            let (record, index) = (track.record(id), usize::from(id.sector.wrapping_sub(1)));
            let is_wanted = index < SECTORS_PER_TRACK && sound >> index & 1 == 0;
            let Some(data) = record.trdos_data(cylinder).filter(|_| is_wanted) else { continue };
            let old = before.and_then(|before| before.sector(index)).filter(|_| !data.is_sound);
            Sector::as_mut_slice(&mut sectors[index])
                .copy_from_slice(old.map_or(&data.bytes[..], |old| old));
            marks[index] = track.data_mark(id.end());
            sound |= u16::from(data.is_sound) << index;
            usual |= u16::from(data.is_sound && !data.deleted) << index;
        }
        let is_ordinary =
            ids == SECTORS_PER_TRACK && usual == u16::MAX && !track.has_hidden_field();
        let is_formatted = ids > 0;
        let recording = Recording { track, marks, sound, edited: 0, is_ordinary, is_formatted };
        Self { sectors, recording: Some(recording) }
    }

    /// Whether it has sectors 1 to 16 of 256 bytes, all sound, and nothing else.
    pub fn is_ordinary(&self) -> bool {
        self.recording.as_ref().is_none_or(|it| it.is_ordinary)
    }

    pub fn is_formatted(&self) -> bool {
        self.recording.as_ref().is_none_or(|it| it.is_formatted)
    }

    /// The track as it was recorded, which may lack the latest edits.
    pub fn recorded(&self) -> Option<&Track> {
        self.recording.as_ref().map(|it| &*it.track)
    }

    pub fn sector(&self, index: usize) -> Option<&Sector> {
        let has_it = |it: &Recording| it.marks[index].is_some() || it.edited >> index & 1 == 1;
        self.recording.as_ref().is_none_or(has_it).then(|| &self.sectors[index])
    }

    pub fn is_sound(&self, index: usize) -> bool {
        self.recording.as_ref().is_none_or(|it| (it.sound | it.edited) >> index & 1 == 1)
    }

    /// An unformatted track is formatted first.
    pub fn sector_mut(&mut self, index: usize) -> &mut Sector {
        self.recording.take_if(|it| !it.is_formatted);
        if let Some(recording) = &mut self.recording {
            recording.edited |= 1 << index;
        }
        &mut self.sectors[index]
    }

    /// Takes these as its sectors, and as edits wherever they differ.
    pub fn edit_to(&mut self, sectors: &Sectors) {
        for (index, sector) in sectors.iter().enumerate() {
            match self.is_sound(index) || self.sector(index).is_none() {
                _ if self.sectors[index] == *sector => {}
                true => *self.sector_mut(index) = *sector,
                // It is what the sector held before a write that was broken off.
                false => self.sectors[index] = *sector,
            }
        }
    }

    /// Whether a sector has been written that has no place on the track.
    pub fn has_stray_edits(&self) -> bool {
        let is_stray = |it: &Recording, n: usize| it.edited >> n & 1 == 1 && it.marks[n].is_none();
        self.recording.as_ref().is_some_and(|it| (0..SECTORS_PER_TRACK).any(|n| is_stray(it, n)))
    }

    /// The order counts only if the track has none of its own.
    pub fn track(&self, cylinder: u8, order: Order) -> Arc<Track> {
        let Some(Recording { track, marks, edited, .. }) = &self.recording else {
            let record =
                |number| Record::ordinary(cylinder, number, &self.sectors[usize::from(number) - 1]);
            return Track::from_records(&order.map(record)).expect("sixteen sectors fit").into();
        };
        let mut track = Arc::clone(track);
        for index in (0..SECTORS_PER_TRACK).filter(|index| edited >> index & 1 == 1) {
            if let Some(mark) = marks[index] {
                let cells = field(DATA_MARK, &self.sectors[index], true);
                Arc::make_mut(&mut track).put_all(mark, cells);
            }
        }
        track
    }

    pub fn is_same(&self, other: &Self, cylinder: u8) -> bool {
        let are_plain = self.recording.is_none() && other.recording.is_none();
        self.sectors == other.sectors
            && (are_plain || self.track(cylinder, IN_ORDER) == other.track(cylinder, IN_ORDER))
    }
}
