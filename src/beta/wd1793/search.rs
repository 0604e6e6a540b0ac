//! From a command to its field: waiting for the drive, and then for the right ID.

use serde::{Deserialize, Serialize};

use super::reading::Reader;
use super::{Alarm, Phase, Wd1793, status};
use crate::beta::command::{Operation, Sectors, Transfer};
use crate::beta::drives::Drives;
use crate::beta::record::LastRead;
use crate::beta::spindle::{Cell, Present};
use crate::beta::{Event, Mark, Miss, Time};
use crate::disk::track::{ID_BYTES, Id, SYNC_BYTES};

/// A search ends at this index pulse, so after four to five turns.
const SEARCH_PULSES: u8 = 5;

/// What the head is being made ready for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Goal {
    /// To check the track register against an ID.
    Verify,
    Transfer(Operation),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Search {
    goal: Goal,
    pulses: u8,
    /// The next ID to come, and the cell of its mark.
    next: Option<(Id, Cell)>,
}

impl Search {
    pub fn is_possible(self, present: Present) -> bool {
        self.pulses < SEARCH_PULSES
            && self.next.is_none_or(|(id, mark)| id.is_possible() && present.is_near(mark))
    }
}

impl Wd1793 {
    pub(super) fn begin_transfer(&mut self, now: Time, command: Transfer, drives: &mut Drives) {
        // These two are how a program finds out where the head is.
        if !matches!(command.operation, Operation::ReadAddress | Operation::ReadTrack) {
            drives.suit_spacing_to(self.track);
            self.follow_track(now, drives);
        }
        match (command.operation, &mut self.recorder.last_read) {
            (Operation::ReadSector(_), _) => self.note_request(now, drives),
            (Operation::ReadAddress, Some(last)) => last.read_address = true,
            _ => {}
        }
        let goal = Goal::Transfer(command.operation);
        if !drives.motor_on() {
            self.finish(now, 0, drives);
        } else if command.settle {
            self.enter(Phase::Settling(goal), Alarm::At(now + drives.settling()));
        } else {
            self.await_drive(now, goal, drives);
        }
    }

    pub(super) fn await_drive(&mut self, now: Time, goal: Goal, drives: &mut Drives) {
        match goal {
            _ if self.hlt_is_low => self.enter(Phase::AwaitingHlt(goal), Alarm::Off),
            Goal::Transfer(operation) if operation.writes() && drives.is_write_protected() => {
                self.finish(now, status::WRITE_PROTECT, drives);
            }
            _ if now < drives.at_speed() => {
                self.enter(Phase::SpinningUp(goal), Alarm::At(drives.at_speed()));
            }
            Goal::Transfer(Operation::WriteTrack) => self.ask_for_format_byte(now),
            Goal::Transfer(Operation::ReadTrack) => {
                self.enter(Phase::AwaitingIndex { to_write: false }, Alarm::Off);
            }
            _ => self.begin_search(goal, drives.spindle().cell_at(now) + 1, drives),
        }
    }

    /// Ends a command that has read or written a sector, unless it is to go on to the next.
    pub(super) fn leave_sector(&mut self, now: Time, cell: Cell, drives: &mut Drives) {
        match self.operation {
            Some(
                operation @ (Operation::ReadSector(sectors)
                | Operation::WriteSector { sectors, .. }),
            ) if sectors.multiple => {
                self.close_field(now, drives);
                self.sector = self.sector.wrapping_add(1);
                self.begin_search(Goal::Transfer(operation), cell, drives);
            }
            _ => self.finish(now, 0, drives),
        }
    }

    fn note_request(&mut self, now: Time, drives: &Drives) {
        let place = drives.place(self.sector);
        self.recorder.note(now, Event::Asked(place));
        let last = self.recorder.last_read.take().filter(|it| it.place.track() == place.track());
        if let Some(miss) = last.and_then(|last| miss_of(place.sector, last, now, drives)) {
            self.recorder.note_miss(place, miss);
        }
    }

    fn begin_search(&mut self, goal: Goal, from: Cell, drives: &mut Drives) {
        self.await_id(Search { goal, pulses: 0, next: None }, from, drives);
    }

    /// Sets the alarm for the first ID whose sync bytes have not begun before `from`.
    pub(super) fn await_id(&mut self, search: Search, from: Cell, drives: &mut Drives) {
        let start = drives.spindle().place_of(from);
        let id = drives.readable_track().and_then(|track| track.ids(start).next());
        let next = id.map(|id| (id, from + (id.mark - start) as Cell));
        // Read address hands the ID over as it passes. The others judge it once it has passed.
        let hands_over = matches!(search.goal, Goal::Transfer(Operation::ReadAddress));
        let wait = if hands_over { 1 } else { 1 + ID_BYTES as Cell };
        let alarm = next.map_or(Alarm::Off, |(_, mark)| Alarm::Cell(mark + wait));
        self.enter(Phase::Searching(Search { next, ..search }), alarm);
    }

    pub(super) fn examine_id(&mut self, now: Time, search: Search, drives: &mut Drives) {
        let Some((id, mark)) = search.next else { return };
        let end = mark + 1 + ID_BYTES as Cell;
        let is_wanted = |sectors: Sectors| {
            (id.cylinder, id.sector) == (self.track, self.sector)
                && sectors.side.is_none_or(|side| id.side & 1 == side)
        };
        let matches = match search.goal {
            Goal::Verify => id.cylinder == self.track,
            Goal::Transfer(
                Operation::ReadSector(sectors) | Operation::WriteSector { sectors, .. },
            ) => is_wanted(sectors),
            Goal::Transfer(_) => return self.begin_reading(Reader::address(id, mark)),
        };
        if matches && !id.crc_is_right {
            self.flags |= status::CRC_ERROR;
        }
        if !matches || !id.crc_is_right {
            return self.await_id(search, end, drives);
        }
        self.flags &= !status::CRC_ERROR;
        match search.goal {
            Goal::Verify => self.finish(now, 0, drives),
            Goal::Transfer(Operation::WriteSector { deleted, .. }) => {
                self.begin_writing(end, id.data_bytes, deleted);
            }
            Goal::Transfer(_) => self.await_data(search, id, end, drives),
        }
    }

    pub(super) fn count_search_turn(&mut self, now: Time, search: Search, drives: &mut Drives) {
        let pulses = search.pulses + 1;
        if pulses < SEARCH_PULSES {
            self.phase = Phase::Searching(Search { pulses, ..search });
        } else if let Goal::Verify = search.goal {
            self.finish(now, status::SEEK_ERROR, drives);
        } else {
            // A read of many sectors always ends like this.
            if matches!(search.goal, Goal::Transfer(Operation::ReadSector(it)) if !it.multiple) {
                self.recorder.mark(drives.place(self.sector), Mark::Missed);
            }
            self.finish(now, status::NOT_FOUND, drives);
        }
    }

    fn await_data(&mut self, search: Search, id: Id, id_end: Cell, drives: &mut Drives) {
        match drives.readable_track().and_then(|track| track.data_mark(id.end())) {
            Some(mark) => {
                let mark = id_end + (mark - id.end()) as Cell;
                self.service.place = Some(drives.place(id.sector));
                self.begin_reading(Reader::sector(mark, id.data_bytes));
            }
            None => self.await_id(search, id_end, drives),
        }
    }
}

/// A program that has been away for a turn or more was not trying to keep up.
fn miss_of(sector: u8, last: LastRead, now: Time, drives: &Drives) -> Option<Miss> {
    let spindle = drives.spindle();
    let away = spindle.cell_at(now).checked_sub(last.cell)? as usize;
    if away >= spindle.track_length() || drives.skips_waiting() {
        return None;
    }
    let (track, start) = (drives.peek_track()?, spindle.place_of(last.cell));
    let distance = |id: &Id| id.mark - SYNC_BYTES - start;
    let id =
        track.ids(start).take_while(|id| distance(id) <= away).find(|id| id.sector == sector)?;
    Some(Miss {
        since: spindle.time_of(last.cell),
        passed: spindle.time_of(last.cell + distance(&id) as Cell),
        asked: now,
        read_address: last.read_address,
    })
}
