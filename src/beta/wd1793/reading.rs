//! The bytes of Read sector, Read address and Read track, on their way to the data register.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Alarm, Phase, Wd1793, status};
use crate::beta::Time;
use crate::beta::drives::Drives;
use crate::beta::spindle::{Cell, Present};
use crate::disk::track::{Crc, ID_BYTES, Id, is_deleted};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Field {
    Sector,
    Address(Id),
    Track,
}

/// A field that is passing the head. A byte is read when its cell has ended.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Reader {
    field: Field,
    cell: Cell,
    /// The program gets the cells from `first` up to `end`.
    first: Cell,
    end: Cell,
    crc: Crc,
}

impl Reader {
    pub fn sector(mark: Cell, bytes: usize) -> Self {
        Self { cell: mark, ..Self::new(Field::Sector, mark + 1, bytes as Cell) }
    }

    pub fn address(id: Id, mark: Cell) -> Self {
        Self::new(Field::Address(id), mark + 1, ID_BYTES as Cell)
    }

    pub fn track(turn: Range<Cell>) -> Self {
        Self::new(Field::Track, turn.start, turn.end - turn.start)
    }

    fn new(field: Field, first: Cell, bytes: Cell) -> Self {
        Self { field, cell: first, first, end: first + bytes, crc: Crc::AFTER_SYNC }
    }

    pub fn is_possible(self, present: Present) -> bool {
        [self.cell, self.first, self.end].into_iter().all(|cell| present.is_near(cell))
    }

    pub fn has_begun(self) -> bool {
        self.cell >= self.first
    }

    /// A sector ends with its CRC. The others end a byte late too, since a reading loop that saw
    /// INTRQ together with the last DRQ would leave that byte behind.
    fn last(self) -> Cell {
        if let Field::Sector = self.field { self.end + 1 } else { self.end }
    }
}

impl Wd1793 {
    pub(super) fn begin_reading(&mut self, reader: Reader) {
        self.enter(Phase::Reading(reader), Alarm::Cell(reader.cell + 1));
    }

    pub(super) fn read_byte(&mut self, now: Time, reader: Reader, drives: &mut Drives) {
        let byte = drives.read(reader.cell);
        if !reader.has_begun() {
            let deleted = if is_deleted(byte) { status::DELETED } else { 0 };
            self.flags = self.flags & !status::DELETED | deleted;
        } else if reader.cell < reader.end {
            if self.lines.drq {
                self.lose_byte();
            }
            (self.data, self.lines.drq) = (byte, true);
        }
        let next = Reader { cell: reader.cell + 1, crc: reader.crc.add(byte), ..reader };
        match reader.field {
            _ if reader.cell < reader.last() => self.begin_reading(next),
            Field::Sector if next.crc.is_right() => self.leave_sector(now, next.cell, drives),
            Field::Sector => self.finish(now, status::CRC_ERROR, drives),
            Field::Address(id) => {
                self.sector = id.cylinder;
                self.finish(now, if id.crc_is_right { 0 } else { status::CRC_ERROR }, drives);
            }
            Field::Track => self.finish(now, 0, drives),
        }
    }
}
