//! The sixteen drives, and the files that a program has open on them.
//!
//! A file is read whole when it is first used, and written whole when it is closed, or when the
//! program waits for a key or ends. So each version that a drive is given is a complete one.

use std::collections::BTreeMap;
use std::fmt;

use super::{END_OF_TEXT, Name, RECORD};

/// The 65,536 records that an FCB can count.
pub const LARGEST_FILE: usize = 8 << 20;
/// What one program may add to the drives, which is far more than a disc held.
const MOST_NEW_BYTES: usize = 64 << 20;
const MOST_NEW_FILES: usize = 1024;
/// Programs need not close what they only read, so beyond this many, such files are let go.
const MOST_OPEN_FILES: usize = 16;
/// What SUBMIT leaves for the CCP.
const BATCH: Name = Name(*b"$$$     SUB");

/// 0 is A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Letter(pub u8);

impl Letter {
    pub const A: Self = Self(0);
    pub const B: Self = Self(1);
}

impl fmt::Display for Letter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", if self.0 < 26 { char::from(b'A' + self.0) } else { '?' })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId {
    pub drive: Letter,
    pub user: u8,
    pub name: Name,
}

impl fmt::Display for FileId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.drive, self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Name,
    pub bytes: usize,
    /// A bit for each of the name's eleven characters, with the first as bit 0.
    pub attributes: u16,
}

impl Entry {
    pub const READ_ONLY: u16 = 1 << 8;

    pub(super) fn records(&self) -> usize {
        self.bytes.div_ceil(RECORD)
    }

    pub(super) fn attributes_in(field: &[u8]) -> u16 {
        (0..11).map(|index| u16::from(field[index] >> 7) << index).sum()
    }

    /// The name as an FCB or a directory has it.
    pub(super) fn field(&self) -> [u8; 11] {
        std::array::from_fn(|index| self.name.0[index] | ((self.attributes >> index) as u8) << 7)
    }
}

/// Whole files, by user number and name. An error is a message that names the file.
pub trait Drive {
    /// What the user knows it as.
    fn description(&self) -> String;

    /// Whether its programs are likely to be written for an Amstrad's screen.
    fn is_amstrad(&self) -> bool {
        false
    }

    fn list(&self, user: u8, pattern: Name) -> Vec<Entry>;

    /// How many files are there that CP/M cannot see.
    fn left_out(&self, _user: u8) -> usize {
        0
    }

    fn read(&self, user: u8, name: Name) -> Result<Vec<u8>, String>;

    /// `None` if it is read-only.
    fn writer(&mut self) -> Option<&mut dyn DriveWriter> {
        None
    }
}

pub trait DriveWriter {
    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), String>;

    fn erase(&mut self, user: u8, name: Name) -> Result<(), String>;

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), String>;
}

/// What CP/M reports as `Bdos Err`. Each ends the program.
#[derive(Debug, thiserror::Error)]
pub enum DriveError {
    #[error("there is no drive {0}:; --drive {0}=FOLDER adds one")]
    Select(Letter),
    #[error("drive {0}: ({1}) is read-only; write to another drive")]
    ReadOnlyDrive(Letter, String),
    #[error("{0} is read-only")]
    ReadOnlyFile(FileId),
    #[error("{0}")]
    Failed(String),
}

type Outcome<T = ()> = Result<T, DriveError>;

struct OpenFile {
    bytes: Vec<u8>,
    attributes: u16,
    is_changed: bool,
}

#[derive(Default)]
pub struct Drives {
    pub current: Letter,
    pub user: u8,
    mounted: BTreeMap<Letter, Box<dyn Drive>>,
    open: BTreeMap<FileId, OpenFile>,
    /// Those that programs have set, for which a drive has no place.
    attributes: BTreeMap<FileId, u16>,
    /// A bit for each drive that the program has write-protected.
    pub(super) protected: u16,
    new_bytes: usize,
    new_files: usize,
    batch: Option<FileId>,
}

impl Drives {
    pub fn mount(&mut self, letter: Letter, drive: Box<dyn Drive>) {
        self.mounted.insert(letter, drive);
    }

    pub fn has(&self, letter: Letter) -> bool {
        self.mounted.contains_key(&letter)
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.mounted.keys().copied()
    }

    pub fn drive(&self, letter: Letter) -> Outcome<&dyn Drive> {
        self.mounted.get(&letter).map(Box::as_ref).ok_or(DriveError::Select(letter))
    }

    pub fn is_read_only(&mut self, letter: Letter) -> bool {
        self.writer(letter).is_err()
    }

    /// In the current user's area, and on the current drive unless another is given.
    pub fn id(&self, drive: Option<Letter>, name: Name) -> FileId {
        FileId { drive: drive.unwrap_or(self.current), user: self.user, name }
    }

    pub fn list(&self, pattern: FileId) -> Outcome<Vec<Entry>> {
        let mut entries = self.drive(pattern.drive)?.list(pattern.user, pattern.name);
        for entry in &mut entries {
            let id = FileId { name: entry.name, ..pattern };
            entry.attributes |= self.attributes.get(&id).unwrap_or(&0);
            if let Some(file) = self.open.get(&id).filter(|file| file.is_changed) {
                entry.bytes = file.bytes.len();
            }
        }
        Ok(entries)
    }

    pub fn find(&self, pattern: FileId) -> Outcome<Option<Entry>> {
        Ok(self.list(pattern)?.first().copied())
    }

    pub fn read(&self, id: FileId) -> Outcome<Option<Vec<u8>>> {
        let read = |entry: Entry| {
            self.drive(id.drive)?.read(id.user, entry.name).map_err(DriveError::Failed)
        };
        self.find(id)?.map(read).transpose()
    }

    pub fn write(&mut self, id: FileId, bytes: &[u8]) -> Outcome {
        self.check_writable(id)?;
        self.open.remove(&id);
        self.writer(id.drive)?.write(id.user, id.name, bytes).map_err(DriveError::Failed)
    }

    /// Returns how many files it erased. If one is read-only, it erases none.
    pub fn erase(&mut self, pattern: FileId) -> Outcome<usize> {
        let entries = self.check_writable(pattern)?;
        for entry in &entries {
            let id = FileId { name: entry.name, ..pattern };
            self.open.remove(&id);
            self.attributes.remove(&id);
            self.writer(id.drive)?.erase(id.user, id.name).map_err(DriveError::Failed)?;
            self.new_files = self.new_files.saturating_sub(1);
            self.new_bytes = self.new_bytes.saturating_sub(entry.bytes);
        }
        Ok(entries.len())
    }

    /// Returns false if there is no such file. One that has the new name already is erased.
    pub fn rename(&mut self, old: FileId, name: Name) -> Outcome<bool> {
        let Some(entry) = self.check_writable(old)?.first().copied() else { return Ok(false) };
        let (old, new) = (FileId { name: entry.name, ..old }, FileId { name, ..old });
        if old != new {
            self.close(old)?;
            self.erase(new)?;
            self.writer(old.drive)?.rename(old.user, old.name, name).map_err(DriveError::Failed)?;
            let attributes = self.attributes.remove(&old);
            self.attributes.extend(attributes.map(|bits| (new, bits)));
        }
        Ok(true)
    }

    /// The commands that the last program has left in `$$$.SUB`, which is then erased.
    pub fn take_batch(&mut self) -> Outcome<Vec<String>> {
        let Some(id) = self.batch.take() else { return Ok(Vec::new()) };
        let bytes = self.read(id)?.unwrap_or_default();
        self.erase(id)?;
        let line = |record: &[u8]| {
            let text = record[1..].iter().take(record[0].into());
            text.map(|byte| char::from(byte & 0x7F)).collect()
        };
        Ok(bytes.chunks(RECORD).rev().map(line).collect())
    }

    fn writer(&mut self, letter: Letter) -> Outcome<&mut dyn DriveWriter> {
        let drive = self.mounted.get_mut(&letter).ok_or(DriveError::Select(letter))?;
        if drive.writer().is_none() || self.protected >> letter.0 & 1 != 0 {
            return Err(DriveError::ReadOnlyDrive(letter, drive.description()));
        }
        Ok(drive.writer().expect("it has just given one"))
    }

    /// Returns the files that match.
    fn check_writable(&mut self, pattern: FileId) -> Outcome<Vec<Entry>> {
        let entries = self.list(pattern)?;
        // Programs on a read-only disc erase old files just in case, and can go on if none is there.
        if !entries.is_empty() {
            self.writer(pattern.drive)?;
        }
        match entries.iter().find(|entry| entry.attributes & Entry::READ_ONLY != 0) {
            Some(entry) => Err(DriveError::ReadOnlyFile(FileId { name: entry.name, ..pattern })),
            None => Ok(entries),
        }
    }
}

/// What only the BDOS does.
impl Drives {
    /// Makes an empty file, and returns false if the directory is full.
    pub(super) fn make(&mut self, id: FileId) -> Outcome<bool> {
        if self.new_files == MOST_NEW_FILES {
            return Ok(false);
        }
        self.write(id, &[])?;
        self.new_files += 1;
        if id.name == BATCH {
            self.batch = Some(id);
        }
        Ok(true)
    }

    /// Returns false if no file matches.
    pub(super) fn set_attributes(&mut self, pattern: FileId, attributes: u16) -> Outcome<bool> {
        self.writer(pattern.drive)?;
        let entries = self.list(pattern)?;
        for id in entries.iter().map(|entry| FileId { name: entry.name, ..pattern }) {
            self.close(id)?;
            self.attributes.insert(id, attributes);
        }
        Ok(!entries.is_empty())
    }

    /// `None` if there is no such file.
    pub(super) fn records(&mut self, id: FileId) -> Outcome<Option<usize>> {
        Ok(self.load(id)?.map(|file| file.bytes.len().div_ceil(RECORD)))
    }

    pub(super) fn read_record(&mut self, id: FileId, number: usize) -> Outcome<Option<Vec<u8>>> {
        let record = self.load(id)?.and_then(|file| file.bytes.chunks(RECORD).nth(number));
        Ok(record.map(|bytes| [bytes, &[END_OF_TEXT; RECORD][bytes.len()..]].concat()))
    }

    /// Returns false if there is no such file, or no room.
    pub(super) fn write_record(&mut self, id: FileId, number: usize, data: &[u8]) -> Outcome<bool> {
        self.writer(id.drive)?;
        let room = MOST_NEW_BYTES - self.new_bytes;
        let Some(file) = self.load(id)? else { return Ok(false) };
        if file.attributes & Entry::READ_ONLY != 0 {
            return Err(DriveError::ReadOnlyFile(id));
        }
        let end = (number + 1) * RECORD;
        let growth = end.saturating_sub(file.bytes.len());
        if end > LARGEST_FILE || growth > room {
            return Ok(false);
        }
        if growth > 0 {
            file.bytes.resize(file.bytes.len().next_multiple_of(RECORD), END_OF_TEXT);
            file.bytes.resize(end, 0);
        }
        file.bytes[end - RECORD..end].copy_from_slice(data);
        file.is_changed = true;
        self.new_bytes += growth;
        Ok(true)
    }

    pub(super) fn close(&mut self, id: FileId) -> Outcome {
        self.save(id)?;
        self.open.remove(&id);
        Ok(())
    }

    /// Goes on past a failure, and returns the first.
    pub(super) fn save_all(&mut self) -> Outcome {
        let changed = self.open.iter().filter(|(_, file)| file.is_changed);
        let ids: Vec<_> = changed.map(|(&id, _)| id).collect();
        let outcomes: Vec<_> = ids.into_iter().map(|id| self.save(id)).collect();
        outcomes.into_iter().collect()
    }

    /// Also forgets whatever lasts only as long as one program.
    pub(super) fn close_all(&mut self) -> Outcome {
        let saved = self.save_all();
        self.open.clear();
        (self.protected, self.new_bytes, self.new_files) = (0, 0, 0);
        saved
    }

    fn save(&mut self, id: FileId) -> Outcome {
        let file = self.open.get_mut(&id).filter(|file| file.is_changed);
        let writer = self.mounted.get_mut(&id.drive).and_then(|drive| drive.writer());
        let (Some(file), Some(writer)) = (file, writer) else { return Ok(()) };
        file.is_changed = false;
        writer.write(id.user, id.name, &file.bytes).map_err(DriveError::Failed)
    }

    fn load(&mut self, id: FileId) -> Outcome<Option<&mut OpenFile>> {
        if !self.open.contains_key(&id)
            && id.name.is_valid()
            && let Some(Entry { attributes, .. }) = self.find(id)?
        {
            let bytes = self.drive(id.drive)?.read(id.user, id.name).map_err(DriveError::Failed)?;
            if self.open.len() >= MOST_OPEN_FILES {
                self.open.retain(|_, file| file.is_changed);
            }
            self.open.insert(id, OpenFile { bytes, attributes, is_changed: false });
        }
        Ok(self.open.get_mut(&id))
    }
}
