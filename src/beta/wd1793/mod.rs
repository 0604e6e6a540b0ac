//! The WD1793 floppy disk controller at 1 MHz, wired as on the Beta 128: its head-load output
//! starts the motors and is also its own READY input, and its HLT input is tied to the index line.
//!
//! A command goes through [`Phase`]s. Each sets an [`Alarm`] for the next thing that it must do,
//! and the board calls [`Wd1793::wake`] at that moment or at an index pulse, whichever is first.
//! The phases are in `positioning`, `search`, `reading` and `writing`.

mod positioning;
mod reading;
mod search;
mod writing;

use serde::{Deserialize, Serialize};

use reading::Reader;
use search::{Goal, Search};
use writing::{Formatter, Writer};

use super::command::{Command, Conditions, Operation, Positioning};
use super::drives::{Direction, Drives};
use super::record::{LastRead, Recorder};
use super::spindle::{Cell, Present};
use super::{Activity, DRIVE_COUNT, Event, Mark, Place, Time};

/// The head unloads, and so the motor stops, after this many index pulses without a command.
const IDLE_TURNS: u8 = 15;
/// What the end of a reset runs: Restore at the slowest rate, without the motor.
const RESTORE_AFTER_RESET: u8 = 0x03;

/// Some bits mean one thing after a Type I command and another after the others.
mod status {
    pub const BUSY: u8 = 0x01;
    pub const INDEX: u8 = 0x02;
    pub const DRQ: u8 = 0x02;
    pub const TRACK_0: u8 = 0x04;
    pub const LOST_DATA: u8 = 0x04;
    pub const CRC_ERROR: u8 = 0x08;
    pub const SEEK_ERROR: u8 = 0x10;
    pub const NOT_FOUND: u8 = 0x10;
    pub const HEAD_LOADED: u8 = 0x20;
    pub const DELETED: u8 = 0x20;
    pub const WRITE_PROTECT: u8 = 0x40;
    pub const NOT_READY: u8 = 0x80;
}

#[derive(Clone, Copy)]
pub(super) enum Register {
    /// The status, when read.
    Command,
    Track,
    Sector,
    Data,
}

impl Register {
    /// `None` is the system latch.
    #[inline]
    pub fn at(port: u16) -> Option<Self> {
        let registers = [Self::Command, Self::Track, Self::Sector, Self::Data];
        registers.get(usize::from(port as u8 >> 5)).copied()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lines {
    pub intrq: bool,
    pub drq: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Idle,
    HeldInReset,
    Stepping {
        command: Positioning,
        stepped: bool,
    },
    Settling(Goal),
    SpinningUp(Goal),
    AwaitingHlt(Goal),
    Searching(Search),
    /// Write track asks for its first byte before it waits for the index hole.
    AwaitingFormatByte,
    AwaitingIndex {
        to_write: bool,
    },
    Reading(Reader),
    Writing(Writer),
    Formatting(Formatter),
}

impl Phase {
    fn activity(self) -> Activity {
        match self {
            Self::Idle | Self::HeldInReset => Activity::Idle,
            Self::Stepping { .. } | Self::Settling(_) => Activity::Seek,
            Self::SpinningUp(_) | Self::AwaitingHlt(_) => Activity::SpinUp,
            Self::Searching(_) | Self::AwaitingFormatByte | Self::AwaitingIndex { .. } => {
                Activity::Search
            }
            Self::Reading(reader) if !reader.has_begun() => Activity::Search,
            Self::Writing(writer) if !writer.has_begun() => Activity::Search,
            Self::Reading(_) | Self::Writing(_) | Self::Formatting(_) => Activity::Transfer,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Alarm {
    #[default]
    Off,
    At(Time),
    /// When this cell begins, however the speed changes until then.
    Cell(Cell),
}

/// How the program has served the field that is passing.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Service {
    served: bool,
    lost: u16,
    /// The sector, if the field is one that is being read.
    place: Option<Place>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Wd1793 {
    track: u8,
    sector: u8,
    data: u8,
    lines: Lines,
    /// The status bits that stay set until the next command.
    flags: u8,
    /// The last Type II or III command. `None` gives the status its Type I meaning.
    operation: Option<Operation>,
    conditions: Conditions,
    pub direction: Direction,
    pub hlt_is_low: bool,
    /// The program has written the data register since the last request. A read drops DRQ too, but
    /// must not let a stray command write to the disk.
    data_supplied: bool,
    phase: Phase,
    alarm: Alarm,
    next_index: Cell,
    idle_turns: u8,
    polled: bool,
    service: Service,
    #[serde(skip)]
    pub recorder: Recorder,
    pub commands_accepted: u64,
    #[serde(default)]
    pub last_command: Option<u8>,
}

impl Wd1793 {
    #[inline]
    pub fn lines(&self) -> Lines {
        self.lines
    }

    pub fn sector_being_read(&self) -> Option<Place> {
        self.service.place
    }

    pub fn is_held_in_reset(&self) -> bool {
        self.phase == Phase::HeldInReset
    }

    pub fn busy(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::HeldInReset)
    }

    pub fn activity(&self) -> Activity {
        self.phase.activity()
    }

    #[inline]
    pub fn read(&mut self, now: Time, register: Register, drives: &Drives) -> u8 {
        match register {
            Register::Command => {
                self.lines.intrq = self.conditions.at_once;
                self.status(now, drives)
            }
            Register::Track => self.track,
            Register::Sector => self.sector,
            Register::Data => {
                self.serve(false);
                self.data
            }
        }
    }

    pub fn write(&mut self, now: Time, register: Register, value: u8, drives: &mut Drives) {
        match register {
            _ if matches!(self.phase, Phase::HeldInReset) => {}
            Register::Command => self.command(now, value, drives),
            Register::Track => self.track = value,
            Register::Sector => self.sector = value,
            Register::Data => {
                self.serve(true);
                (self.data, self.data_supplied) = (value, true);
            }
        }
    }

    pub fn set_reset(&mut self, now: Time, held: bool, drives: &mut Drives) {
        match (held, self.phase) {
            (true, _) => {
                self.stop(now, drives);
                (self.phase, self.sector) = (Phase::HeldInReset, 1);
                (self.lines, self.conditions) = Default::default();
                (self.flags, self.operation) = (0, None);
                drives.stop_motor(now);
            }
            (false, Phase::HeldInReset) => {
                self.phase = Phase::Idle;
                self.command(now, RESTORE_AFTER_RESET, drives);
            }
            (false, _) => {}
        }
    }

    pub fn set_hlt(&mut self, now: Time, high: bool, drives: &mut Drives) {
        let falls = !high && !self.hlt_is_low;
        self.hlt_is_low = !high;
        if falls {
            self.count_index_pulse(now, drives);
        } else if let Phase::AwaitingHlt(goal) = self.phase {
            self.await_drive(now, goal, drives);
        }
        self.note_activity(now);
    }

    /// Another track, or none, has come under the head.
    pub fn track_changed(&mut self, now: Time, drives: &mut Drives) {
        drives.suit_spindle_to_track(now);
        self.await_next_index(now, drives);
        if let Phase::Searching(search) = self.phase {
            self.await_id(search, drives.spindle().cell_at(now) + 1, drives);
        }
    }

    /// When [`wake`](Self::wake) must next be called.
    pub fn due(&self, drives: &Drives) -> Time {
        let index = drives.gives_index_pulses().then_some(self.next_index);
        let time_of = |cell| drives.spindle().time_of(cell);
        match self.alarm {
            Alarm::Off => index.map_or(Time::NEVER, time_of),
            Alarm::At(time) => index.map_or(time, |index| time.min(time_of(index))),
            Alarm::Cell(cell) => time_of(index.map_or(cell, |index| cell.min(index))),
        }
    }

    /// Does the one thing that is due `now`.
    pub fn wake(&mut self, now: Time, drives: &mut Drives) {
        let index_first = drives.gives_index_pulses()
            && match self.alarm {
                Alarm::Off => true,
                Alarm::At(time) => time > now,
                Alarm::Cell(cell) => cell > self.next_index,
            };
        if index_first {
            self.pass_index_hole(now, drives);
        } else {
            self.go_on(now, drives);
        }
        self.note_activity(now);
    }

    /// Returns whether the running command has been polled before.
    pub fn note_poll(&mut self) -> bool {
        std::mem::replace(&mut self.polled, true)
    }

    /// Whether a program has nothing to do but wait for something that is sure to come.
    pub fn keeps_program_waiting(&self) -> bool {
        let stuck = matches!(self.phase, Phase::AwaitingHlt(_));
        self.busy() && !stuck && !self.lines.drq && !self.lines.intrq
    }

    /// Moves on as if this much more time had passed.
    pub fn hurry(&mut self, span: Time, drives: &mut Drives) {
        drives.hurry(span);
        if let Alarm::At(time) = &mut self.alarm {
            *time = *time - span;
        }
    }

    /// Whether a stored controller is one that could have come about, and so can run.
    pub fn is_possible(&self, present: Present, drives: &Drives) -> bool {
        let phase_is_possible = match (self.phase, self.alarm) {
            (Phase::Idle | Phase::HeldInReset, Alarm::Off) => true,
            (Phase::Stepping { command, .. }, Alarm::At(_)) => command.rate < 4,
            _ if !drives.motor_on() => false,
            (
                Phase::Settling(_) | Phase::SpinningUp(_) | Phase::AwaitingFormatByte,
                Alarm::At(_),
            )
            | (Phase::AwaitingHlt(_) | Phase::AwaitingIndex { .. }, Alarm::Off) => true,
            (Phase::Searching(search), Alarm::Off | Alarm::Cell(_)) => search.is_possible(present),
            (Phase::Reading(reader), Alarm::Cell(_)) => reader.is_possible(present),
            (Phase::Writing(writer), Alarm::Cell(_)) => writer.is_possible(present),
            (Phase::Formatting(formatter), Alarm::Cell(_)) => formatter.is_possible(present),
            _ => false,
        };
        let alarm_is_near = match self.alarm {
            Alarm::Off => true,
            Alarm::At(time) => present.is_near_time(time),
            Alarm::Cell(cell) => present.is_near(cell),
        };
        phase_is_possible
            && alarm_is_near
            && (!drives.gives_index_pulses() || present.is_near(self.next_index))
            && self.idle_turns <= IDLE_TURNS
            && self.service.place.is_none_or(|place| usize::from(place.drive) < DRIVE_COUNT)
    }

    fn status(&self, now: Time, drives: &Drives) -> u8 {
        let bit = |bit: u8, set: bool| if set { bit } else { 0 };
        let live = if self.operation.is_some() {
            bit(status::DRQ, self.lines.drq)
        } else {
            bit(status::WRITE_PROTECT, drives.is_write_protected())
                | bit(status::HEAD_LOADED, drives.motor_on() && !self.hlt_is_low)
                | bit(status::TRACK_0, drives.at_cylinder_0())
                | bit(status::INDEX, self.hlt_is_low || drives.sees_index_hole(now))
        };
        let not_ready = !drives.motor_on() && !matches!(self.phase, Phase::HeldInReset);
        self.flags | live | bit(status::NOT_READY, not_ready) | bit(status::BUSY, self.busy())
    }

    fn command(&mut self, now: Time, code: u8, drives: &mut Drives) {
        let command = Command::decode(code);
        if !self.busy() || matches!(command, Command::ForceInterrupt(_)) {
            self.last_command = Some(code);
        }
        match command {
            Command::ForceInterrupt(conditions) => {
                if !self.busy() {
                    (self.flags, self.operation) = (0, None);
                }
                self.stop(now, drives);
                (self.conditions, self.lines.intrq) = (conditions, conditions.at_once);
            }
            _ if self.busy() => {}
            Command::Position(command) => {
                self.accept(None);
                self.begin_positioning(now, command, drives);
            }
            Command::Transfer(command) => {
                self.accept(Some(command.operation));
                self.begin_transfer(now, command, drives);
            }
        }
        self.note_activity(now);
    }

    fn accept(&mut self, operation: Option<Operation>) {
        self.commands_accepted = self.commands_accepted.wrapping_add(1);
        (self.flags, self.operation, self.idle_turns, self.polled) = (0, operation, 0, false);
        // The data sheet lets only D0 end an immediate interrupt. But TR-DOS issues stray ones, sends
        // no D0 after them, and works on real machines.
        (self.lines, self.conditions) = Default::default();
    }

    fn go_on(&mut self, now: Time, drives: &mut Drives) {
        self.alarm = Alarm::Off;
        match self.phase {
            Phase::Stepping { command, stepped } => self.step(now, command, stepped, drives),
            Phase::Settling(goal) | Phase::SpinningUp(goal) => self.await_drive(now, goal, drives),
            Phase::Searching(search) => self.examine_id(now, search, drives),
            Phase::AwaitingFormatByte => self.check_format_byte(now, drives),
            Phase::Reading(reader) => self.read_byte(now, reader, drives),
            Phase::Writing(writer) => self.write_byte(now, writer, drives),
            Phase::Formatting(formatter) => self.format_byte(now, formatter, drives),
            // These set no alarm.
            Phase::Idle
            | Phase::HeldInReset
            | Phase::AwaitingHlt(_)
            | Phase::AwaitingIndex { .. } => {}
        }
    }

    fn pass_index_hole(&mut self, now: Time, drives: &mut Drives) {
        let cell = self.next_index;
        self.next_index = drives.spindle().index_after(cell);
        match self.phase {
            // The line is already pulled down, so the hole makes no pulse.
            _ if self.hlt_is_low && !self.busy() => {}
            Phase::AwaitingIndex { to_write: true } => {
                drives.prepare_to_format();
                self.follow_track(now, drives);
                self.begin_formatting(cell..self.next_index);
            }
            Phase::AwaitingIndex { to_write: false } => {
                self.begin_reading(Reader::track(cell..self.next_index));
            }
            _ => self.count_index_pulse(now, drives),
        }
    }

    fn count_index_pulse(&mut self, now: Time, drives: &mut Drives) {
        self.lines.intrq |= self.conditions.index_pulse;
        match self.phase {
            Phase::Searching(search) => self.count_search_turn(now, search, drives),
            Phase::Idle if drives.motor_on() => {
                self.idle_turns = IDLE_TURNS.min(self.idle_turns + 1);
                if self.idle_turns == IDLE_TURNS {
                    self.set_head_load(now, false, drives);
                }
            }
            _ => {}
        }
    }

    fn set_head_load(&mut self, now: Time, load: bool, drives: &mut Drives) {
        if load && !drives.motor_on() {
            drives.start_motor(now);
            self.recorder.note(now, Event::MotorStarted);
            self.await_next_index(now, drives);
        } else if !load && drives.motor_on() {
            drives.stop_motor(now);
            self.lines.intrq |= self.conditions.not_ready;
        }
    }

    fn await_next_index(&mut self, now: Time, drives: &Drives) {
        self.next_index = drives.spindle().index_after(drives.spindle().cell_at(now));
    }

    /// The track under the head may be of another length than the last.
    fn follow_track(&mut self, now: Time, drives: &mut Drives) {
        if drives.suit_spindle_to_track(now) {
            self.await_next_index(now, drives);
        }
    }

    fn enter(&mut self, phase: Phase, alarm: Alarm) {
        (self.phase, self.alarm) = (phase, alarm);
    }

    /// Ends the command with these status bits and an interrupt.
    fn finish(&mut self, now: Time, flags: u8, drives: &mut Drives) {
        self.flags |= flags;
        self.stop(now, drives);
        self.lines.intrq = true;
    }

    fn stop(&mut self, now: Time, drives: &mut Drives) {
        self.close_field(now, drives);
        self.enter(Phase::Idle, Alarm::Off);
    }

    /// An access to the data register.
    #[inline]
    fn serve(&mut self, by_writing: bool) {
        let wanted = self.operation.is_some_and(Operation::writes) == by_writing;
        if std::mem::take(&mut self.lines.drq) && wanted && self.busy() {
            self.service.served = true;
        }
    }

    fn lose_byte(&mut self) {
        self.flags |= status::LOST_DATA;
        self.service.lost = self.service.lost.saturating_add(1);
    }

    /// Books a field that has passed, or been broken off.
    fn close_field(&mut self, now: Time, drives: &mut Drives) {
        drives.commit();
        let Service { served, lost, place } = std::mem::take(&mut self.service);
        if !served {
            return;
        }
        self.recorder.counters_mut().lost_bytes += u64::from(lost);
        if let Some(place) = place {
            self.recorder.counters_mut().sectors_read.insert(place);
            let clean = lost == 0 && self.flags & status::CRC_ERROR == 0;
            self.recorder.note(now, Event::Read { place, lost, clean });
            self.recorder.mark(place, if clean { Mark::Read } else { Mark::Missed });
            let cell = drives.spindle().cell_at(now);
            self.recorder.last_read = Some(LastRead { place, cell, read_address: false });
        }
    }

    fn note_activity(&mut self, now: Time) {
        self.recorder.note_activity(now, self.activity());
    }
}
