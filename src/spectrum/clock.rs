//! Time in the machine: within a frame, and since it was made.

use crate::beta::Time;

/// A moment of the current frame, in T-states at normal speed since its interrupt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TStates(pub u32);

impl TStates {
    pub const ZERO: Self = Self(0);
}

/// When the current frame began.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Clock {
    /// How many have been completed.
    pub frames: u64,
    frame_start: u64,
    frame_start_time: Time,
    /// A T-state in 65,536ths of a nanosecond, which spares each poll of the disk a division.
    t_state_length: u64,
}

impl Clock {
    pub fn new(clock_hz: u32) -> Self {
        let t_state_length = (1_000_000_000 << 16) / u64::from(clock_hz);
        Self { frames: 0, frame_start: 0, frame_start_time: Time::ZERO, t_state_length }
    }

    /// T-states since the machine was made.
    #[inline]
    pub fn total(&self, t: TStates) -> u64 {
        self.frame_start + u64::from(t.0)
    }

    /// The time since the machine was made, as the disks count it.
    #[inline]
    pub fn time(&self, t: TStates) -> Time {
        self.frame_start_time + Time::from_nanos((u64::from(t.0) * self.t_state_length) >> 16)
    }

    /// A new clock, once so many frames have ended.
    pub fn after(self, frames: u64, end: TStates) -> Self {
        let (frame_start, frame_start_time) = (self.total(end) * frames, self.time(end) * frames);
        Self { frames, frame_start, frame_start_time, ..self }
    }

    pub fn end_frame(&mut self, end: TStates) {
        self.frames += 1;
        (self.frame_start, self.frame_start_time) = (self.total(end), self.time(end));
    }
}
