//! Type I commands: Restore, Seek and the three kinds of Step.

use super::search::Goal;
use super::{Alarm, Phase, Wd1793, status};
use crate::beta::command::{Motion, Positioning};
use crate::beta::drives::{Direction, Drives};
use crate::beta::{Event, Place, Time};

/// Even a seek to the present track is busy for a moment, and programs wait to see that.
const DECODING: Time = Time::from_micros(64);

impl Wd1793 {
    pub(super) fn begin_positioning(
        &mut self,
        now: Time,
        command: Positioning,
        drives: &mut Drives,
    ) {
        if command.load_head || !command.verify {
            self.set_head_load(now, command.load_head, drives);
        }
        if command.motion == Motion::Restore {
            // It is a seek from 255 to 0, which the track 0 sensor cuts short.
            (self.track, self.data) = (0xFF, 0);
        }
        self.enter(Phase::Stepping { command, stepped: false }, Alarm::At(now + DECODING));
    }

    pub(super) fn step(
        &mut self,
        now: Time,
        command: Positioning,
        stepped: bool,
        drives: &mut Drives,
    ) {
        let (direction, update_track) = match command.motion {
            Motion::Step { .. } if stepped => return self.arrive(now, command, drives),
            Motion::Step { direction, update_track } => {
                (direction.unwrap_or(self.direction), update_track)
            }
            _ if self.data == self.track => return self.arrive(now, command, drives),
            _ if self.data > self.track => (Direction::In, true),
            _ => (Direction::Out, true),
        };
        self.direction = direction;
        if direction == Direction::Out && drives.at_cylinder_0() {
            self.track = 0;
            return self.arrive(now, command, drives);
        }
        if update_track {
            let change = if direction == Direction::In { 1 } else { -1 };
            self.track = self.track.wrapping_add_signed(change);
        }
        let step_time = drives.step(direction, command.rate);
        self.follow_track(now, drives);
        let Place { drive, cylinder, .. } = drives.place(0);
        self.recorder.note(now, Event::Stepped { drive, cylinder });
        self.enter(Phase::Stepping { command, stepped: true }, Alarm::At(now + step_time));
    }

    fn arrive(&mut self, now: Time, command: Positioning, drives: &mut Drives) {
        if command.motion == Motion::Restore && !drives.at_cylinder_0() {
            self.finish(now, status::SEEK_ERROR, drives);
        } else if command.verify {
            self.set_head_load(now, true, drives);
            self.enter(Phase::Settling(Goal::Verify), Alarm::At(now + drives.settling()));
        } else {
            self.finish(now, 0, drives);
        }
    }
}
