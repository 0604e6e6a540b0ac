//! The functions that take a file control block.
//!
//! Programs copy, move and abandon their FCBs freely, so nothing is remembered about one: its name
//! says which file is meant, and its extent and record say where.

use super::directory::raw_entry;
use crate::cpm::machine::DEFAULT_FCBS;
use crate::cpm::{EXTENT_RECORDS, Entry, FileId, Flow, Letter, Name, RECORD, System};

// The places of an FCB's fields. A directory entry shares the first 32 bytes.
pub const NAME: usize = 1;
pub const EXTENT: usize = 12;
pub const MODULE: usize = 14;
pub const RECORD_COUNT: usize = 15;
pub const BLOCKS: usize = 16;
const NEW_NAME: usize = 17;
const CURRENT_RECORD: usize = 32;
const RANDOM_RECORD: usize = 33;
const LENGTH: usize = 36;

pub const MODULE_EXTENTS: usize = 32;

pub const DONE: u8 = 0;
pub const NOT_FOUND: u8 = 0xFF;
const NO_DATA: u8 = 1;
const DISK_FULL: u8 = 2;
const NO_EXTENT: u8 = 4;
const PAST_END_OF_DISK: u8 = 6;

struct Fcb {
    bytes: Vec<u8>,
    file: FileId,
}

impl Fcb {
    fn extent(&self) -> usize {
        usize::from(self.bytes[MODULE] & 0x3F) * MODULE_EXTENTS
            + usize::from(self.bytes[EXTENT]) % MODULE_EXTENTS
    }

    fn position(&self) -> usize {
        self.extent() * EXTENT_RECORDS + usize::from(self.bytes[CURRENT_RECORD])
    }

    /// `records` is the file's length.
    fn seek(&mut self, position: usize, records: usize) {
        let entry = Entry { name: self.file.name, bytes: records * RECORD, attributes: 0 };
        self.set_extent(&entry, position / EXTENT_RECORDS);
        self.bytes[CURRENT_RECORD] = (position % EXTENT_RECORDS) as u8;
    }

    fn set_extent(&mut self, entry: &Entry, extent: usize) {
        let raw = raw_entry(0, entry, extent, 0);
        self.bytes[EXTENT..CURRENT_RECORD].copy_from_slice(&raw[EXTENT..]);
    }

    fn random_record(&self) -> Option<usize> {
        let [low, high, overflow] = [0, 1, 2].map(|index| self.bytes[RANDOM_RECORD + index]);
        (overflow == 0).then(|| u16::from_le_bytes([low, high]).into())
    }

    fn set_random_record(&mut self, record: usize) {
        self.bytes[RANDOM_RECORD..].copy_from_slice(&record.to_le_bytes()[..3]);
    }
}

impl System<'_> {
    pub(super) fn file_named_at(&mut self, address: u16) -> Flow<FileId> {
        let bytes = self.machine.bytes(address, EXTENT);
        // A question mark, and what is above the sixteen drives, means the current one.
        let drive = Some(bytes[0] & 0x1F).filter(|code| (1..31).contains(code));
        let id =
            self.drives.id(drive.map(|code| Letter(code - 1)), Name::from_field(&bytes[NAME..]));
        self.log_in(id.drive).map(|_| id)
    }

    pub(super) fn call_with_fcb(&mut self, function: u8, address: u16) -> Flow<u8> {
        let before = self.machine.bytes(address, LENGTH);
        let fcb = &mut Fcb { bytes: before.clone(), file: self.file_named_at(address)? };
        let found = |is_found| if is_found { DONE } else { NOT_FOUND };
        let result = match function {
            15 => found(self.open(fcb)?),
            16 => {
                self.drives.close(fcb.file)?;
                found(self.drives.find(fcb.file)?.is_some())
            }
            19 => found(self.drives.erase(fcb.file)? > 0),
            20 => self.read_sequential(fcb)?,
            21 => self.write_sequential(fcb)?,
            22 => found(self.make(fcb)?),
            23 => {
                let name = Name::from_field(&fcb.bytes[NEW_NAME..]);
                found(name.is_valid() && self.drives.rename(fcb.file, name)?)
            }
            30 => {
                let attributes = Entry::attributes_in(&fcb.bytes[NAME..]);
                found(self.drives.set_attributes(fcb.file, attributes)?)
            }
            33 => self.read_random(fcb)?,
            35 => {
                let entry = self.drives.find(fcb.file)?;
                fcb.set_random_record(entry.map_or(0, |entry| entry.records()));
                found(entry.is_some())
            }
            36 => {
                fcb.set_random_record(fcb.position());
                DONE
            }
            // 34 and 40. The gaps in a file are always filled with zeros.
            _ => self.write_random(fcb)?,
        };
        // An FCB may be shorter than ours, and the record just read may lie over its end.
        for (offset, (&new, old)) in (0..).zip(fcb.bytes.iter().zip(before)) {
            if new != old {
                self.machine.set_byte(address.wrapping_add(offset), new);
            }
        }
        Ok(result)
    }

    fn open(&mut self, fcb: &mut Fcb) -> Flow<bool> {
        fcb.bytes[MODULE] = 0;
        let extent = if fcb.bytes[EXTENT] == b'?' { 0 } else { fcb.extent() };
        let has_extent = |entry: &Entry| extent == 0 || entry.records() > extent * EXTENT_RECORDS;
        let Some(entry) = self.drives.find(fcb.file)?.filter(has_extent) else {
            // An editor that is given a new name looks for the file, and makes it much later.
            self.note_use(fcb.file.name);
            return Ok(false);
        };
        // Another program on the host may have changed it since it was last read.
        self.drives.close(FileId { name: entry.name, ..fcb.file })?;
        fcb.bytes[NAME..EXTENT].copy_from_slice(&entry.field());
        fcb.set_extent(&entry, extent);
        self.note_use(entry.name);
        Ok(true)
    }

    fn make(&mut self, fcb: &mut Fcb) -> Flow<bool> {
        fcb.bytes[MODULE] = 0;
        // A program can make a later extent of a file that it has begun.
        let adds_extent = fcb.extent() > 0 && self.drives.find(fcb.file)?.is_some();
        let is_made = fcb.file.name.is_valid() && (adds_extent || self.drives.make(fcb.file)?);
        fcb.bytes[RECORD_COUNT..CURRENT_RECORD].fill(0);
        self.note_use(fcb.file.name);
        Ok(is_made)
    }

    /// An editor may show its banner for some seconds before it opens the file that it is given.
    pub(in crate::cpm) fn note_file_in_tail(&mut self) {
        let name = Name::from_field(&self.machine.bytes(DEFAULT_FCBS[0], EXTENT)[NAME..]);
        if !name.kind().is_empty() {
            self.note_use(name);
        }
    }

    fn note_use(&mut self, name: Name) {
        if name.is_valid() && name.stem() != self.program.stem() {
            self.console.note_foreign_file();
        }
    }

    /// After an extent's last record the FCB stays in that extent, with a current record of 128.
    fn read_sequential(&mut self, fcb: &mut Fcb) -> Flow<u8> {
        if !self.read_record(fcb, fcb.position())? {
            return Ok(NO_DATA);
        }
        fcb.bytes[CURRENT_RECORD] += 1;
        Ok(DONE)
    }

    fn write_sequential(&mut self, fcb: &mut Fcb) -> Flow<u8> {
        self.write_record(fcb, fcb.position(), 1)
    }

    fn read_random(&mut self, fcb: &mut Fcb) -> Flow<u8> {
        let Some(record) = fcb.random_record() else { return Ok(PAST_END_OF_DISK) };
        if self.read_record(fcb, record)? {
            return Ok(DONE);
        }
        // A program that is about to append finds the end in this way.
        let records = self.drives.records(fcb.file)?.unwrap_or(0);
        fcb.seek(record, records);
        let extents = records.div_ceil(EXTENT_RECORDS).max(1);
        Ok(if record / EXTENT_RECORDS < extents { NO_DATA } else { NO_EXTENT })
    }

    fn write_random(&mut self, fcb: &mut Fcb) -> Flow<u8> {
        fcb.random_record().map_or(Ok(PAST_END_OF_DISK), |record| self.write_record(fcb, record, 0))
    }

    fn read_record(&mut self, fcb: &mut Fcb, record: usize) -> Flow<bool> {
        let Some(data) = self.drives.read_record(fcb.file, record)? else { return Ok(false) };
        self.machine.set_bytes(self.bdos.dma, &data);
        fcb.seek(record, self.drives.records(fcb.file)?.unwrap_or(0));
        Ok(true)
    }

    /// Leaves the FCB `step` records further on.
    fn write_record(&mut self, fcb: &mut Fcb, record: usize, step: usize) -> Flow<u8> {
        let data = self.machine.bytes(self.bdos.dma, RECORD);
        if !self.drives.write_record(fcb.file, record, &data)? {
            return Ok(DISK_FULL);
        }
        fcb.seek(record + step, self.drives.records(fcb.file)?.unwrap_or(0));
        Ok(DONE)
    }
}
