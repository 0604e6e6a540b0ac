//! The bytes of Write sector and Write track, on their way to the disk.
//!
//! Both commands give up before they write anything if their first byte does not come. TR-DOS
//! relies on that: it issues stray ones.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Alarm, Phase, Wd1793, status};
use crate::beta::drives::Drives;
use crate::beta::spindle::{Cell, Present};
use crate::beta::{Mark, Time};
use crate::disk::track::{
    Crc, DATA_MARK, DELETED_MARK, GAP, ID_GAP_BYTES, INDEX_SYNC, LARGEST_SECTOR, SYNC, preamble,
};

/// How long Write track waits for its first byte.
const FIRST_FORMAT_BYTE: Time = Time::from_micros(3 * 32);

/// The bytes that Write track takes as orders.
const WRITE_SYNC: u8 = 0xF5;
const WRITE_INDEX_SYNC: u8 = 0xF6;
const WRITE_CRC: u8 = 0xF7;

/// A sector that is being written. A byte is taken when its cell begins.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Writer {
    cell: Cell,
    bytes_left: usize,
    crc: Crc,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    InGap { mark: u8 },
    Data,
    Done,
}

impl Writer {
    pub fn is_possible(self, present: Present) -> bool {
        let has_bytes_left = (1..=LARGEST_SECTOR).contains(&self.bytes_left);
        present.is_near(self.cell) && (has_bytes_left || self.stage == Stage::Done)
    }

    pub fn has_begun(self) -> bool {
        !matches!(self.stage, Stage::InGap { .. })
    }

    fn put(&mut self, byte: u8, sync: bool, drives: &mut Drives) {
        drives.write(self.cell, byte, sync);
        self.cell += 1;
    }
}

/// A track that is being written.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Formatter {
    cell: Cell,
    end: Cell,
    crc: Crc,
}

impl Formatter {
    pub fn is_possible(self, present: Present) -> bool {
        self.cell <= self.end && present.is_near(self.cell) && present.is_near(self.end)
    }

    fn put(&mut self, byte: u8, sync: bool, drives: &mut Drives) {
        if self.cell < self.end {
            drives.write(self.cell, byte, sync);
            self.cell += 1;
        }
        self.crc = if sync && byte == SYNC { Crc::AFTER_SYNC } else { self.crc.add(byte) };
    }
}

impl Wd1793 {
    pub(super) fn begin_writing(&mut self, id_end: Cell, bytes: usize, deleted: bool) {
        let mark = if deleted { DELETED_MARK } else { DATA_MARK };
        let writer = Writer {
            cell: id_end + ID_GAP_BYTES as Cell,
            bytes_left: bytes,
            crc: Crc::AFTER_SYNC.add(mark),
            stage: Stage::InGap { mark },
        };
        self.ask_for_byte();
        self.enter(Phase::Writing(writer), Alarm::Cell(writer.cell));
    }

    pub(super) fn write_byte(&mut self, now: Time, mut writer: Writer, drives: &mut Drives) {
        match writer.stage {
            Stage::InGap { .. } if !self.data_supplied => return self.give_up_writing(now, drives),
            Stage::InGap { mark } => {
                for (byte, sync) in preamble().chain([(mark, false)]) {
                    writer.put(byte, sync, drives);
                }
                writer.stage = Stage::Data;
            }
            Stage::Data => {
                let byte = self.take_byte();
                writer.put(byte, false, drives);
                (writer.crc, writer.bytes_left) = (writer.crc.add(byte), writer.bytes_left - 1);
                if writer.bytes_left > 0 {
                    self.ask_for_byte();
                } else {
                    for byte in writer.crc.bytes().into_iter().chain([GAP]) {
                        writer.put(byte, false, drives);
                    }
                    (writer.stage, self.lines.drq) = (Stage::Done, false);
                }
            }
            Stage::Done => {
                self.recorder.mark(drives.place(self.sector), Mark::Written);
                return self.leave_sector(now, writer.cell, drives);
            }
        }
        self.enter(Phase::Writing(writer), Alarm::Cell(writer.cell));
    }

    pub(super) fn ask_for_format_byte(&mut self, now: Time) {
        self.ask_for_byte();
        self.enter(Phase::AwaitingFormatByte, Alarm::At(now + FIRST_FORMAT_BYTE));
    }

    pub(super) fn check_format_byte(&mut self, now: Time, drives: &mut Drives) {
        if self.data_supplied {
            self.enter(Phase::AwaitingIndex { to_write: true }, Alarm::Off);
        } else {
            self.give_up_writing(now, drives);
        }
    }

    pub(super) fn begin_formatting(&mut self, turn: Range<Cell>) {
        let formatter = Formatter { cell: turn.start, end: turn.end, crc: Crc::AFTER_SYNC };
        self.enter(Phase::Formatting(formatter), Alarm::Cell(turn.start));
    }

    pub(super) fn format_byte(&mut self, now: Time, mut formatter: Formatter, drives: &mut Drives) {
        if formatter.cell == formatter.end {
            self.lines.drq = false;
            return self.finish(now, 0, drives);
        }
        match self.take_byte() {
            WRITE_SYNC => formatter.put(SYNC, true, drives),
            WRITE_INDEX_SYNC => formatter.put(INDEX_SYNC, true, drives),
            WRITE_CRC => {
                for byte in formatter.crc.bytes() {
                    formatter.put(byte, false, drives);
                }
            }
            byte => formatter.put(byte, false, drives),
        }
        self.ask_for_byte();
        self.enter(Phase::Formatting(formatter), Alarm::Cell(formatter.cell));
    }

    fn give_up_writing(&mut self, now: Time, drives: &mut Drives) {
        self.lines.drq = false;
        self.finish(now, status::LOST_DATA, drives);
    }

    fn ask_for_byte(&mut self) {
        (self.lines.drq, self.data_supplied) = (true, false);
    }

    /// The byte that the program has supplied, or zero if it is late.
    fn take_byte(&mut self) -> u8 {
        if self.data_supplied {
            return self.data;
        }
        self.lose_byte();
        0
    }
}
