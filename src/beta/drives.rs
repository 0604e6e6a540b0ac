//! The four drives, as the controller sees them down their one cable.
//!
//! One line starts all the motors, so one spindle serves for all. While it gathers speed, index
//! pulses come as usual but nothing can be read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::spindle::{Cell, Present, Spindle};
use super::{DRIVE_COUNT, DriveMode, DriveSettings, Floppy, Place, Time};
use crate::disk::MAX_CYLINDERS;
use crate::disk::track::{TRACK_BYTES, Track};

/// The index pulse lasts for this part of a turn, which is 4 ms at 300 rpm.
const INDEX_PULSES_A_TURN: usize = 50;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Selection {
    pub drive: u8,
    pub side: u8,
    pub single_density: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Direction {
    /// Towards the hub and higher cylinders.
    In,
    #[default]
    Out,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Drive {
    /// In steps from the rim.
    head: u8,
    floppy: Option<Floppy>,
    /// Each cylinder of the disk is two steps wide.
    wide_cylinders: bool,
}

impl Drive {
    fn cylinder(&self) -> u8 {
        self.head >> u8::from(self.wide_cylinders)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Motor {
    Off { since: Option<Time> },
    On { at_speed: Time },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Drives {
    drives: [Drive; DRIVE_COUNT],
    selection: Selection,
    settings: DriveSettings,
    spindle: Spindle,
    motor: Motor,
    /// The track under the head has been written since it was last copied to the image.
    written: bool,
    pub bytes_written: u64,
}

impl Drives {
    pub fn new(settings: DriveSettings) -> Self {
        Self {
            drives: Default::default(),
            selection: Selection::default(),
            settings,
            spindle: Spindle::new(settings),
            motor: Motor::Off { since: None },
            written: false,
            bytes_written: 0,
        }
    }

    /// `None` if stored drives cannot have come to `now`.
    pub fn present(&self, now: Time) -> Option<Present> {
        let present = self.spindle.present(self.settings, now)?;
        let is_possible = usize::from(self.selection.drive) < DRIVE_COUNT
            && self.selection.side < 2
            && self.drives.iter().all(|drive| drive.head < MAX_CYLINDERS)
            && (!self.motor_on() || present.is_near_time(self.at_speed().max(now)));
        is_possible.then_some(present)
    }

    pub fn settings(&self) -> DriveSettings {
        self.settings
    }

    pub fn set_mode(&mut self, now: Time, mode: DriveMode) {
        if mode != self.settings.mode {
            self.settings.mode = mode;
            self.spindle.set_speed(self.settings, now);
        }
    }

    #[inline]
    pub fn skips_waiting(&self) -> bool {
        self.settings.mode == DriveMode::Instant
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    pub fn select(&mut self, selection: Selection) {
        self.selection = selection;
    }

    pub fn floppy(&self, drive: usize) -> Option<&Floppy> {
        self.drives[drive].floppy.as_ref()
    }

    pub fn floppy_mut(&mut self, drive: usize) -> Option<&mut Floppy> {
        self.drives[drive].floppy.as_mut()
    }

    pub fn head(&self, drive: usize) -> u8 {
        self.drives[drive].head
    }

    pub fn set_head(&mut self, drive: usize, head: u8) {
        self.drives[drive].head = head.min(MAX_CYLINDERS - 1);
    }

    pub fn exchange(&mut self, drive: usize, floppy: Option<Floppy>) -> Option<Floppy> {
        self.drives[drive].wide_cylinders = false;
        std::mem::replace(&mut self.drives[drive].floppy, floppy)
    }

    /// TR-DOS takes two steps for each cylinder of a 40-track disk, as an 80-track drive must. A
    /// program made for a 40-track drive takes one. An image does not say which drive it belongs
    /// in, so it follows the program, whose track register shows where it believes the head to be.
    pub fn suit_spacing_to(&mut self, track_register: u8) {
        let drive = &mut self.drives[usize::from(self.selection.drive)];
        let may_be_wide = drive.floppy.as_ref().map(Floppy::image).is_some_and(|image| {
            // An image of tracks may have been taken in an 80-track drive, and be spaced already.
            let under_head = image.recorded_track(drive.head, self.selection.side);
            image.declares_40_tracks()
                && under_head.is_none_or(|it| it.ids(0).all(|id| id.cylinder != track_register))
        });
        if drive.head > 0 {
            drive.wide_cylinders = may_be_wide && track_register == drive.head / 2;
        }
    }

    /// The given sector of the track under the head.
    pub fn place(&self, sector: u8) -> Place {
        let Selection { drive, side, .. } = self.selection;
        Place { drive, cylinder: self.selected().cylinder(), side, sector }
    }

    pub fn at_cylinder_0(&self) -> bool {
        self.selected().head == 0
    }

    pub fn is_write_protected(&self) -> bool {
        self.selected().floppy.as_ref().is_some_and(Floppy::is_write_protected)
    }

    /// Moves the head as far as its stops allow. Returns how long a step at this rate takes.
    pub fn step(&mut self, direction: Direction, rate: u8) -> Time {
        let drive = &mut self.drives[usize::from(self.selection.drive)];
        drive.head = match direction {
            Direction::In => (drive.head + 1).min(MAX_CYLINDERS - 1),
            Direction::Out => drive.head.saturating_sub(1),
        };
        Time::from_millis(self.settings.mode.mechanics().step_millis[usize::from(rate)])
    }

    pub fn settling(&self) -> Time {
        self.settings.mode.mechanics().settling
    }

    pub fn motor_on(&self) -> bool {
        matches!(self.motor, Motor::On { .. })
    }

    pub fn start_motor(&mut self, now: Time) {
        if let Motor::Off { since } = self.motor {
            // A disk coasts, so it makes up for a short break in as short a time.
            let rest = since.map_or(Time::NEVER, |since| now - since);
            let spin_up = rest.min(self.settings.mode.mechanics().spin_up);
            self.motor = Motor::On { at_speed: now + spin_up };
        }
    }

    pub fn stop_motor(&mut self, now: Time) {
        if let Motor::On { at_speed } = self.motor {
            // Speed that it never reached counts as time at rest.
            let since = now.as_nanos().checked_sub((at_speed - now).as_nanos());
            self.motor = Motor::Off { since: since.map(Time::from_nanos) };
        }
    }

    /// When the disk can be read.
    pub fn at_speed(&self) -> Time {
        match self.motor {
            Motor::On { at_speed } => at_speed,
            Motor::Off { .. } => Time::NEVER,
        }
    }

    /// Whether a disk is turning in the selected drive.
    pub fn gives_index_pulses(&self) -> bool {
        self.motor_on() && self.selected().floppy.is_some()
    }

    pub fn sees_index_hole(&self, now: Time) -> bool {
        let pulse = self.spindle.track_length() / INDEX_PULSES_A_TURN;
        self.gives_index_pulses() && self.spindle.place_of(self.spindle.cell_at(now)) < pulse
    }

    /// Makes a turn as many bytes as the track under the head has. Returns whether it was not.
    pub fn suit_spindle_to_track(&mut self, now: Time) -> bool {
        let (drive, side) = (self.selected(), self.selection.side);
        let length = drive.floppy.as_ref().map(|it| it.track_length(drive.cylinder(), side));
        let length = length.filter(|&length| length != self.spindle.track_length());
        length.map(|length| self.spindle.set_track_length(length, now)).is_some()
    }

    /// A track is formatted at this drive's rate, whatever wrote it before.
    pub fn prepare_to_format(&mut self) {
        if self.spindle.track_length() != TRACK_BYTES
            && let Some(track) = self.writable_track()
        {
            track.resize_to_usual();
        }
    }

    pub fn spindle(&self) -> &Spindle {
        &self.spindle
    }

    /// Moves on as if this much more time had passed.
    pub fn hurry(&mut self, span: Time) {
        self.spindle.hurry(span);
        if let Motor::On { at_speed } = &mut self.motor {
            *at_speed = *at_speed - span;
        }
    }

    /// The track under the head, if there is one and the controller can make sense of it.
    pub fn readable_track(&mut self) -> Option<&Track> {
        let (Selection { side, single_density, .. }, interleave) =
            (self.selection, self.settings.interleave);
        let (floppy, cylinder) = self.under_head().filter(|_| !single_density)?;
        Some(floppy.track(cylinder, side, interleave))
    }

    /// The track under the head, for a look that changes nothing.
    pub fn peek_track(&self) -> Option<Arc<Track>> {
        let (drive, side) = (self.selected(), self.selection.side);
        Some(drive.floppy.as_ref()?.peek_track(drive.cylinder(), side, self.settings.interleave))
    }

    pub fn read(&mut self, cell: Cell) -> u8 {
        let place = self.spindle.place_of(cell);
        self.readable_track().map_or(0, |track| track.byte(place))
    }

    pub fn write(&mut self, cell: Cell, byte: u8, sync: bool) {
        let (byte, sync) = if self.selection.single_density { (0, false) } else { (byte, sync) };
        let place = self.spindle.place_of(cell);
        if let Some(track) = self.writable_track() {
            track.put(place, byte, sync);
            self.written = true;
            self.bytes_written = self.bytes_written.wrapping_add(1);
        }
    }

    /// The controller checks protection once, but the program may change drives after that.
    fn writable_track(&mut self) -> Option<&mut Track> {
        let (side, interleave) = (self.selection.side, self.settings.interleave);
        let (floppy, cylinder) = self.under_head().filter(|it| !it.0.is_write_protected())?;
        Some(floppy.track_mut(cylinder, side, interleave))
    }

    /// Copies what has been written to the image. It must come before the head or the disk moves.
    pub fn commit(&mut self) {
        let side = self.selection.side;
        if std::mem::take(&mut self.written)
            && let Some((floppy, cylinder)) = self.under_head()
        {
            floppy.commit(cylinder, side);
        }
    }

    fn selected(&self) -> &Drive {
        &self.drives[usize::from(self.selection.drive)]
    }

    /// The selected disk, and the cylinder of it that the head is on.
    fn under_head(&mut self) -> Option<(&mut Floppy, u8)> {
        let drive = &mut self.drives[usize::from(self.selection.drive)];
        let cylinder = drive.cylinder();
        Some((drive.floppy.as_mut()?, cylinder))
    }
}
