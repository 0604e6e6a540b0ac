//! The Beta 128 disk interface: a WD1793 controller, a system latch and four drives.
//!
//! [`Beta128`] is the board as a Z80 sees it. Behind its ports, the controller (`wd1793`) gives
//! orders to the `drives`, whose `spindle` carries the bytes of a track past the head. A
//! [`Floppy`] takes the tracks from a disk image, and carries what is written back to it.
//!
//! Nothing here has a clock. Every call brings the [`Time`], and the board catches up with it, so a
//! poll that finds nothing new costs one comparison.
//!
//! Not emulated: single density (it finds no sector, and formatting in it erases the track), weak
//! bits, write faults, and the false synchronisation of a real Read track. Paging the DOS ROM is
//! the machine's business.

mod command;
mod drives;
mod floppy;
mod layout;
mod record;
mod registers;
mod settings;
mod spindle;
#[cfg(test)]
mod tests;
mod time;
mod view;
mod wd1793;

use serde::{Deserialize, Serialize};

pub(crate) use command::describe_command;
use drives::Drives;
pub use floppy::Floppy;
pub(crate) use layout::{Layout, Skew};
pub(crate) use record::Miss;
pub use record::{Activity, Counters, Event, Place};
pub(crate) use registers::Registers;
pub use settings::{BadSetting, DriveMode, DriveSettings, Interleave, Rpm};
pub use time::Time;
pub(crate) use view::{DriveView, Mark, RECENT_TRACKS, SectorView, TrackMarks};
use wd1793::{Register, Wd1793};

/// Drives A to D are numbered from 0. A method that is given a higher number panics.
pub const DRIVE_COUNT: usize = 4;

/// The bits of the system latch, port FF.
mod latch {
    pub const DRIVE: u8 = 0x03;
    pub const RUN: u8 = 0x04;
    pub const HEAD_LOAD_TIMING: u8 = 0x08;
    pub const SIDE_0: u8 = 0x10;
    pub const SINGLE_DENSITY: u8 = 0x40;
    /// Drive A, side 0, ready to work.
    pub const USUAL: u8 = 0x3C;
}

/// What a drive shows on its front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    /// The selected drive.
    pub drive: usize,
    /// The light is on while the motor runs, which is for three seconds after the last command.
    pub light: bool,
    /// The controller is carrying out a command.
    pub busy: bool,
    /// Where the selected drive's head is.
    pub cylinder: u8,
    pub side: u8,
}

/// Counts that rise while a program uses the drives, even if it changes nothing on a disk.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorkCounts {
    pub commands: u64,
    pub bytes_written: u64,
}

/// The interface with its four drives. The `now` of one call must not be before that of the last.
///
/// A clone is cheap, as it shares the disks' tracks. The counters and the log are outputs: they are
/// neither compared nor stored. The names of the fields are part of the format of saved states.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Beta128 {
    controller: Wd1793,
    drives: Drives,
    /// Nothing happens by itself before this moment.
    due: Time,
}

impl Beta128 {
    pub fn new(settings: DriveSettings) -> Self {
        Self { controller: Wd1793::default(), drives: Drives::new(settings), due: Time::NEVER }
    }

    /// Whether the port is a spelling of 1F, 3F, 5F, 7F or FF, which exist only while DOS is paged
    /// in. The board wants A0 and A1 high; A7 then chooses the latch, and A5 and A6 a register.
    #[inline]
    pub fn claims(port: u16) -> bool {
        port & 0x03 == 0x03
    }

    /// Reads a port that the board [claims](Self::claims).
    #[inline]
    pub fn read(&mut self, now: Time, port: u16) -> u8 {
        self.advance(now);
        let register = Register::at(port);
        let is_poll = matches!(register, None | Some(Register::Command));
        if is_poll && self.drives.skips_waiting() {
            self.skip_waiting(now);
        }
        match register {
            Some(register) => self.controller.read(now, register, &self.drives),
            None => {
                let lines = self.controller.lines();
                u8::from(lines.intrq) << 7 | u8::from(lines.drq) << 6 | 0x3F
            }
        }
    }

    /// Writes a port that the board [claims](Self::claims).
    pub fn write(&mut self, now: Time, port: u16, value: u8) {
        self.advance(now);
        match Register::at(port) {
            Some(register) => self.controller.write(now, register, value, &mut self.drives),
            None => self.write_latch(now, value),
        }
        self.due = self.controller.due(&self.drives);
    }

    /// Lets time pass. Call it once a frame, so that the motor stops and writes finish even when
    /// the program has lost interest.
    #[inline]
    pub fn advance(&mut self, now: Time) {
        if now >= self.due {
            self.catch_up(now);
        }
    }

    /// The machine's reset button: ends any command, stops the motor and selects drive A.
    pub fn reset(&mut self, now: Time) {
        self.write(now, 0xFF, latch::USUAL & !latch::RUN);
        self.write(now, 0xFF, latch::USUAL);
    }

    /// Puts a disk into a drive, and returns the one that was there.
    pub fn insert(&mut self, now: Time, drive: usize, floppy: Floppy) -> Option<Floppy> {
        self.rearrange(now, |drives| drives.exchange(drive, Some(floppy)))
    }

    pub fn eject(&mut self, now: Time, drive: usize) -> Option<Floppy> {
        self.rearrange(now, |drives| drives.exchange(drive, None))
    }

    pub fn floppy(&self, drive: usize) -> Option<&Floppy> {
        self.drives.floppy(drive)
    }

    pub(crate) fn floppy_mut(&mut self, drive: usize) -> Option<&mut Floppy> {
        self.drives.floppy_mut(drive)
    }

    pub fn settings(&self) -> DriveSettings {
        self.drives.settings()
    }

    /// Changes the drive mode, even in the middle of a sector.
    pub fn set_mode(&mut self, now: Time, mode: DriveMode) {
        self.advance(now);
        self.drives.set_mode(now, mode);
        self.due = self.controller.due(&self.drives);
    }

    pub fn panel(&self) -> Panel {
        let Place { drive, cylinder, side, .. } = self.drives.place(0);
        let (light, busy) = (self.drives.motor_on(), self.controller.busy());
        Panel { drive: drive.into(), light, busy, cylinder, side }
    }

    /// The last command that the controller did not ignore.
    pub(crate) fn last_command(&self) -> Option<u8> {
        self.controller.last_command
    }

    pub(crate) fn activity(&self) -> Activity {
        self.controller.activity()
    }

    /// The sector whose bytes are coming to the data register.
    pub(crate) fn sector_being_read(&self) -> Option<Place> {
        self.controller.sector_being_read()
    }

    pub(crate) fn work_counts(&self) -> WorkCounts {
        let (commands, bytes_written) =
            (self.controller.commands_accepted, self.drives.bytes_written);
        WorkCounts { commands, bytes_written }
    }

    pub fn counters(&self) -> &Counters {
        &self.controller.recorder.counters
    }

    /// Starts to keep a log, which grows until [`take_events`](Self::take_events) empties it.
    pub fn record_events(&mut self) {
        self.controller.recorder.start_log();
    }

    /// The events since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<(Time, Event)> {
        self.controller.recorder.take_log()
    }

    /// As [`take_events`](Self::take_events), for the sectors that were asked for too late.
    pub(crate) fn take_misses(&mut self) -> Vec<Miss> {
        std::mem::take(&mut self.controller.recorder.misses)
    }

    /// Whether a state that was read from a file could have come about by `now`. One that could not
    /// may panic or hang, and must not be run.
    pub(crate) fn is_possible(&self, now: Time) -> bool {
        let present = self.drives.present(now);
        present.is_some_and(|present| self.controller.is_possible(present, &self.drives))
            && self.due == self.controller.due(&self.drives)
    }

    fn catch_up(&mut self, now: Time) {
        while self.due <= now && self.due != Time::NEVER {
            self.controller.wake(self.due, &mut self.drives);
            self.due = self.controller.due(&self.drives);
        }
    }

    /// The `instant` mode: when a program polls for something that is yet to come, the drive jumps
    /// ahead to it. A program that does not poll sees a drive in real time, so it can still time
    /// index pulses, or take as long as usual to reach its reading loop.
    fn skip_waiting(&mut self, now: Time) {
        if self.controller.note_poll() {
            while self.controller.keeps_program_waiting() && self.due != Time::NEVER {
                self.controller.hurry(self.due - now, &mut self.drives);
                self.due = now;
                self.catch_up(now);
            }
        }
    }

    fn write_latch(&mut self, now: Time, value: u8) {
        let selection = drives::Selection {
            drive: value & latch::DRIVE,
            side: u8::from(value & latch::SIDE_0 == 0),
            single_density: value & latch::SINGLE_DENSITY != 0,
        };
        if selection != self.drives.selection() {
            self.rearrange(now, |drives| drives.select(selection));
        }
        self.controller.set_reset(now, value & latch::RUN == 0, &mut self.drives);
        self.controller.set_hlt(now, value & latch::HEAD_LOAD_TIMING != 0, &mut self.drives);
    }

    /// Makes a change that may bring another track under the head.
    fn rearrange<T>(&mut self, now: Time, change: impl FnOnce(&mut Drives) -> T) -> T {
        self.advance(now);
        self.drives.commit();
        let result = change(&mut self.drives);
        self.controller.track_changed(now, &mut self.drives);
        self.due = self.controller.due(&self.drives);
        result
    }
}
