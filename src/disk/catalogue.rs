//! The TR-DOS file system: 128 entries and a system sector on track 0, then contiguous files.

use std::ops::Range;

use super::file::{escape, full_name};
use super::image::BLANK_SECTOR;
use super::{File, Geometry, Image, Name, SECTOR_SIZE, SECTORS_PER_TRACK, Sector};

pub(super) const MAX_ENTRIES: usize = 128;
pub(super) const ENTRY_SIZE: usize = 16;
/// The highest logical sector that an entry's track and sector bytes can name.
pub(super) const LAST_ADDRESSABLE: usize = 256 * SECTORS_PER_TRACK - 1;
pub(super) const END_MARK: u8 = 0;
pub(super) const DELETED_MARK: u8 = 1;

/// The system sector and its fields.
pub(super) mod system {
    pub const SECTOR: usize = 8;
    pub const FIRST_FREE_SECTOR: usize = 0xE1;
    pub const FIRST_FREE_TRACK: usize = 0xE2;
    pub const DISK_TYPE: usize = 0xE3;
    pub const ENTRY_COUNT: usize = 0xE4;
    pub const FREE_SECTORS: usize = 0xE5;
    pub const MARK: usize = 0xE7;
    pub const SPACES: std::ops::Range<usize> = 0xEA..0xF3;
    pub const DELETED_COUNT: usize = 0xF4;
    pub const LABEL: std::ops::Range<usize> = 0xF5..0xFD;

    pub const TRDOS_MARK: u8 = 0x10;
}

const DISK_TYPES: [(u8, Geometry); 4] = [
    (0x16, Geometry::STANDARD),
    (0x17, Geometry { cylinders: 40, sides: 2 }),
    (0x18, Geometry { cylinders: 80, sides: 1 }),
    (0x19, Geometry { cylinders: 40, sides: 1 }),
];

pub(super) fn declared_geometry(system: &Sector) -> Option<Geometry> {
    let known = DISK_TYPES.iter().find(|(code, _)| *code == system[system::DISK_TYPE])?;
    (system[system::MARK] == system::TRDOS_MARK).then_some(known.1)
}

/// Why a file cannot go onto a disk.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CatalogueError {
    #[error("\"{0}\" is not a TR-DOS name, which has up to 8 ASCII characters")]
    BadName(String),
    #[error("{0} bytes are too many for a TR-DOS file, which holds up to 65280")]
    FileTooLarge(usize),
    #[error("{0} is on the disk already")]
    Exists(String),
    #[error("the catalogue is full: it holds 128 entries, deleted ones included")]
    CatalogueFull,
    #[error("the disk is full: the file needs {needed} sectors and {free} are free")]
    DiskFull { needed: usize, free: usize },
    #[error("the disk has no TR-DOS catalogue")]
    NotFormatted,
}

/// One line of the catalogue. The fields mean what those of [`File`] do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The place in the catalogue, from 0.
    pub index: usize,
    pub name: Name,
    pub kind: u8,
    pub start: u16,
    pub length: u16,
    pub sectors: u8,
    pub first_sector: u8,
    pub first_track: u8,
}

impl Entry {
    pub(super) fn parse(index: usize, bytes: &[u8; ENTRY_SIZE]) -> Self {
        let [name @ .., kind, _, _, _, _, sectors, first_sector, first_track] = *bytes;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let (name, start, length) = (Name(name), word(9), word(11));
        Self { index, name, kind, start, length, sectors, first_sector, first_track }
    }

    pub fn is_deleted(&self) -> bool {
        self.name.0[0] == DELETED_MARK
    }

    /// `NAME.K`, safe to print.
    pub fn full_name(&self) -> String {
        full_name(self.name, self.kind)
    }

    /// The type, safe to print.
    pub(crate) fn kind_text(&self) -> String {
        escape(&[self.kind])
    }

    /// The logical sectors that the file takes.
    pub fn extent(&self) -> Range<usize> {
        let first = logical_number(self.first_track, self.first_sector);
        first..first + usize::from(self.sectors)
    }
}

fn logical_number(track: u8, sector: u8) -> usize {
    usize::from(track) * SECTORS_PER_TRACK + usize::from(sector)
}

fn sector_and_track(number: usize) -> [u8; 2] {
    [(number % SECTORS_PER_TRACK) as u8, (number / SECTORS_PER_TRACK) as u8]
}

/// What to do with a disk that the user has opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// It has a BASIC file called `boot`, or a track 0 of its own kind that may start by itself.
    Boot,
    /// It has one BASIC file.
    Run(Entry),
    /// It has several, and the user picks one.
    Choose(Vec<Entry>),
    /// It has none, so the catalogue shows.
    Catalogue,
}

impl Image {
    /// An empty disk, as FORMAT leaves it.
    pub fn blank(geometry: Geometry, label: Name) -> Self {
        let mut image = Self::zeroed(geometry);
        let geometry = image.geometry();
        image.declare_format();
        let system = image.system_mut();
        system[system::SPACES].fill(b' ');
        system[system::LABEL].copy_from_slice(&label.0);
        image.set_free_space(
            SECTORS_PER_TRACK,
            geometry.sectors().saturating_sub(SECTORS_PER_TRACK),
        );
        image
    }

    pub fn label(&self) -> Name {
        // Some tools pad it with zeros.
        let label = &self.system()[system::LABEL];
        Name(std::array::from_fn(|at| if label[at] == 0 { b' ' } else { label[at] }))
    }

    /// The count in the system sector, which real disks often get wrong.
    pub fn free_sectors(&self) -> u16 {
        let system = self.system();
        u16::from_le_bytes([system[system::FREE_SECTORS], system[system::FREE_SECTORS + 1]])
    }

    /// Every entry, deleted ones included.
    pub fn catalogue(&self) -> Vec<Entry> {
        let in_use = self.slots().iter().take_while(|slot| slot[0] != END_MARK);
        in_use.enumerate().map(|(index, slot)| Entry::parse(index, slot)).collect()
    }

    /// The entries that are not deleted.
    pub fn files(&self) -> Vec<Entry> {
        self.catalogue().into_iter().filter(|entry| !entry.is_deleted()).collect()
    }

    /// The first file of this name and type, which is the one that TR-DOS finds.
    pub fn find(&self, name: &str, kind: u8) -> Option<Entry> {
        self.find_named(Name::new(name).ok()?, kind)
    }

    pub(super) fn find_named(&self, name: Name, kind: u8) -> Option<Entry> {
        self.files().into_iter().find(|entry| entry.name == name && entry.kind == kind)
    }

    /// Sectors past the end of the disk read as zeros.
    pub fn read(&self, entry: &Entry) -> File {
        let sectors = entry.extent().map(|n| *self.logical_sector(n).unwrap_or(&BLANK_SECTOR));
        let header = self.slots()[entry.index].first_chunk().expect("an entry has 16 bytes");
        File::from_header(header, sectors.collect::<Vec<_>>().as_flattened())
    }

    pub fn start(&self) -> Start {
        let programs: Vec<_> = self.files().into_iter().filter(|file| file.kind == b'B').collect();
        match programs[..] {
            _ if programs.iter().any(|program| program.name == Name::BOOT) => Start::Boot,
            [] if !self.has_catalogue_sectors() => Start::Boot,
            [] => Start::Catalogue,
            [only] => Start::Run(only),
            _ => Start::Choose(programs),
        }
    }

    /// Adds a file whose name and type are new to the disk.
    pub fn add(&mut self, file: &File) -> Result<Entry, CatalogueError> {
        match self.find_named(file.name, file.kind) {
            Some(_) => Err(CatalogueError::Exists(file.full_name())),
            None => self.append(file),
        }
    }

    /// Adds a file or replaces its namesake, in place if the size allows. A failure changes nothing.
    pub fn put(&mut self, file: &File) -> Result<Entry, CatalogueError> {
        let Some(old) = self.find_named(file.name, file.kind) else { return self.append(file) };
        let on_disk = old.first_track > 0 && old.extent().end <= self.logical_len();
        let shared = self.files().iter().any(|other| *other != old && overlap(other, &old));
        if old.sectors == file.sectors() && on_disk && !shared {
            return Ok(self.write_file(old.index, old.extent().start, file));
        }
        let mut changed = self.clone();
        changed.remove(&old);
        let entry = changed.append(file)?;
        *self = changed;
        Ok(entry)
    }

    /// Adds a file after the last one, even if another has its name.
    pub fn append(&mut self, file: &File) -> Result<Entry, CatalogueError> {
        if !self.is_formatted() {
            return Err(CatalogueError::NotFormatted);
        }
        if matches!(file.name.0[0], END_MARK | DELETED_MARK) {
            return Err(CatalogueError::BadName(file.name.to_string()));
        }
        let index = self.catalogue().len();
        if index == MAX_ENTRIES {
            return Err(CatalogueError::CatalogueFull);
        }
        // A wrong system sector must not send the new file over an old one or off the disk.
        let first = self.first_free().max(self.end_of_files());
        let room = self.logical_len().min(LAST_ADDRESSABLE).checked_sub(first);
        let free = room.unwrap_or(0).min(self.free_sectors().into());
        let needed = usize::from(file.sectors());
        if needed > free || room.is_none() {
            return Err(CatalogueError::DiskFull { needed, free });
        }
        let entry = self.write_file(index, first, file);
        self.end_catalogue_at(index + 1);
        self.set_free_space(first + needed, free - needed);
        self.recount();
        Ok(entry)
    }

    /// As ERASE does: the last file gives its space back, and any other is only marked.
    pub fn remove(&mut self, entry: &Entry) {
        self.slots_mut()[entry.index][0] = DELETED_MARK;
        while let Some(last) = self.catalogue().pop().filter(Entry::is_deleted) {
            self.slots_mut()[last.index][0] = END_MARK;
            let Range { start, end } = last.extent();
            if end == self.first_free() && (self.end_of_files()..=LAST_ADDRESSABLE).contains(&start)
            {
                self.set_free_space(start, usize::from(self.free_sectors()) + end - start);
            }
        }
        self.recount();
    }

    pub(super) fn end_catalogue_at(&mut self, index: usize) {
        if let Some(slot) = self.slots_mut().get_mut(index) {
            slot[0] = END_MARK;
        }
    }

    /// Gives the system sector the TR-DOS mark, and the nearest disk type if it has none.
    pub(super) fn declare_format(&mut self) {
        self.system_mut()[system::MARK] = system::TRDOS_MARK;
        if declared_geometry(self.system()).is_none() {
            let Geometry { cylinders, sides } = self.geometry();
            let nearest = Geometry { cylinders: if cylinders <= 40 { 40 } else { 80 }, sides };
            let known = DISK_TYPES.iter().find(|known| known.1 == nearest);
            self.system_mut()[system::DISK_TYPE] = known.expect("a disk has one side or two").0;
        }
    }

    pub(super) fn is_formatted(&self) -> bool {
        self.system()[system::MARK] == system::TRDOS_MARK
    }

    pub(crate) fn declares_40_tracks(&self) -> bool {
        declared_geometry(self.system()).is_some_and(|declared| declared.cylinders == 40)
    }

    /// The sides that logical tracks alternate between.
    pub(crate) fn logical_sides(&self) -> u8 {
        declared_geometry(self.system()).map_or(2, |declared| declared.sides)
    }

    pub(super) fn first_free(&self) -> usize {
        let system = self.system();
        logical_number(system[system::FIRST_FREE_TRACK], system[system::FIRST_FREE_SECTOR])
    }

    /// The logical sector after the last that any entry takes.
    pub(super) fn end_of_files(&self) -> usize {
        let with_data = self.catalogue().into_iter().filter(|entry| entry.sectors > 0);
        with_data.map(|entry| entry.extent().end).fold(SECTORS_PER_TRACK, usize::max)
    }

    pub(super) fn write_file(&mut self, index: usize, first: usize, file: &File) -> Entry {
        for (number, data) in (first..).zip(file.data().as_chunks::<SECTOR_SIZE>().0) {
            *self.logical_sector_mut(number).expect("the caller has found room") = *data;
        }
        let slot = &mut self.slots_mut()[index];
        slot[..14].copy_from_slice(&file.header());
        slot[14..].copy_from_slice(&sector_and_track(first));
        Entry::parse(index, slot)
    }

    pub(super) fn set_free_space(&mut self, first: usize, count: usize) {
        let count = u16::try_from(count).unwrap_or(u16::MAX);
        let system = self.system_mut();
        system[system::FIRST_FREE_SECTOR..][..2].copy_from_slice(&sector_and_track(first));
        system[system::FREE_SECTORS..][..2].copy_from_slice(&count.to_le_bytes());
    }

    pub(super) fn recount(&mut self) {
        let (entries, files) = (self.catalogue().len(), self.files().len());
        self.system_mut()[system::ENTRY_COUNT] = entries as u8;
        self.system_mut()[system::DELETED_COUNT] = (entries - files) as u8;
    }

    pub(super) fn system(&self) -> &Sector {
        &self.first_track()[system::SECTOR]
    }

    fn system_mut(&mut self) -> &mut Sector {
        &mut self.first_track_mut()[system::SECTOR]
    }

    pub(super) fn slots(&self) -> &[[u8; ENTRY_SIZE]] {
        self.first_track()[..system::SECTOR].as_flattened().as_chunks().0
    }

    pub(super) fn slots_mut(&mut self) -> &mut [[u8; ENTRY_SIZE]] {
        self.first_track_mut()[..system::SECTOR].as_flattened_mut().as_chunks_mut().0
    }
}

pub(super) fn overlap(one: &Entry, other: &Entry) -> bool {
    let (one, other) = (one.extent(), other.extent());
    one.start.max(other.start) < one.end.min(other.end)
}
