//! The disk that every drive seems to be: 8 MB in blocks of 2 KB, with an extent to each entry.

use super::files::{BLOCKS, DONE, EXTENT, MODULE, MODULE_EXTENTS, NAME, NOT_FOUND, RECORD_COUNT};
use crate::cpm::machine::ALLOCATION_VECTOR;
use crate::cpm::{EXTENT_RECORDS, Entry, FileId, Flow, Name, RECORD, System};

const BLOCK_RECORDS: usize = 16;
const DISK_BLOCKS: usize = 4096;
const DIRECTORY_BLOCKS: usize = 16;
const USERS: u8 = 16;
const UNUSED: u8 = 0xE5;

#[rustfmt::skip]
pub const PARAMETER_BLOCK: [u8; 15] = [
    64, 0,          // SPT: records to a track
    4, 15, 0,       // BSH, BLM and EXM
    0xFF, 0x0F,     // DSM: the last block
    0xFF, 0x03,     // DRM: the last directory entry
    0xFF, 0xFF,     // AL0 and AL1: the directory's blocks
    0, 0,           // CKS: the disk cannot be changed
    0, 0,           // OFF: no system tracks
];

pub type RawEntry = [u8; 32];

/// One extent of a file whose blocks follow `blocks_before` of other files.
pub fn raw_entry(user: u8, entry: &Entry, extent: usize, blocks_before: usize) -> RawEntry {
    let records = entry.records().saturating_sub(extent * EXTENT_RECORDS).min(EXTENT_RECORDS);
    let mut raw = [0; 32];
    raw[0] = user;
    raw[NAME..EXTENT].copy_from_slice(&entry.field());
    raw[EXTENT] = (extent % MODULE_EXTENTS) as u8;
    raw[MODULE] = (extent / MODULE_EXTENTS) as u8;
    raw[RECORD_COUNT] = records as u8;
    let first = blocks_before + extent * EXTENT_RECORDS / BLOCK_RECORDS;
    for (place, block) in
        raw[BLOCKS..].chunks_mut(2).zip(first..first + records.div_ceil(BLOCK_RECORDS))
    {
        let number = DIRECTORY_BLOCKS + block % (DISK_BLOCKS - DIRECTORY_BLOCKS);
        place.copy_from_slice(&(number as u16).to_le_bytes());
    }
    raw
}

fn blocks_of(entry: &Entry) -> usize {
    entry.records().div_ceil(BLOCK_RECORDS)
}

impl System<'_> {
    pub(super) fn search_first(&mut self, address: u16) -> Flow<u8> {
        let pattern = self.file_named_at(address)?;
        let fcb = self.machine.bytes(address, BLOCKS);
        let wants_everything = fcb[0] == b'?';
        let is_wanted = |extent: usize| match (fcb[EXTENT], fcb[MODULE]) {
            _ if wants_everything => true,
            (b'?', b'?') => true,
            (b'?', module) => extent / MODULE_EXTENTS == usize::from(module & 0x3F),
            (wanted, _) => extent == usize::from(wanted) % MODULE_EXTENTS,
        };
        let files = match wants_everything {
            true => self.every_file(pattern)?,
            false => self.drives.list(pattern)?.into_iter().map(|it| (pattern.user, it)).collect(),
        };
        self.bdos.found.clear();
        let mut blocks = 0;
        for (user, entry) in files {
            let extents =
                (0..entry.records().div_ceil(EXTENT_RECORDS).max(1)).filter(|&it| is_wanted(it));
            self.bdos.found.extend(extents.map(|extent| raw_entry(user, &entry, extent, blocks)));
            blocks += blocks_of(&entry);
        }
        Ok(self.search_next())
    }

    /// Each entry comes as the first of a directory record.
    pub(super) fn search_next(&mut self) -> u8 {
        let Some(entry) = self.bdos.found.pop_front() else { return NOT_FOUND };
        self.machine.set_bytes(self.bdos.dma, &[UNUSED; RECORD]);
        self.machine.set_bytes(self.bdos.dma, &entry);
        DONE
    }

    pub(super) fn fill_allocation_vector(&mut self) -> Flow {
        let files = self.every_file(self.drives.id(None, Name::ANY))?;
        let blocks: usize = files.iter().map(|(_, entry)| blocks_of(entry)).sum();
        // However much a folder holds, there is room for more.
        let used = (DIRECTORY_BLOCKS + blocks).min(DISK_BLOCKS / 2);
        let byte = |index: usize| (0xFF00_u16 >> used.saturating_sub(8 * index).min(8)) as u8;
        let vector: Vec<_> = (0..DISK_BLOCKS / 8).map(byte).collect();
        self.machine.set_bytes(ALLOCATION_VECTOR, &vector);
        Ok(())
    }

    /// All that is on the same drive as `beside`, with the user of each.
    fn every_file(&self, beside: FileId) -> Flow<Vec<(u8, Entry)>> {
        let mut files = Vec::new();
        for user in 0..USERS {
            let entries = self.drives.list(FileId { user, name: Name::ANY, ..beside })?;
            files.extend(entries.into_iter().map(|entry| (user, entry)));
        }
        Ok(files)
    }
}
