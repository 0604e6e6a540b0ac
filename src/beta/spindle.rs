//! The turning of the disk: which byte of the track is under the head at which moment.

use serde::{Deserialize, Serialize};

use super::track::TRACK_BYTES;
use super::{DriveSettings, Time};

/// Counts the bytes that have passed the head since power-on. Every turn begins at a multiple of
/// [`TRACK_BYTES`], with the index hole.
pub(super) type Cell = u64;

pub(super) const CELLS_PER_TURN: Cell = TRACK_BYTES as Cell;

/// The speed drifts 1 % down and 1 % up over this many turns. Without it a turn could be a whole
/// number of frames for ever, and an interrupt would spoil the same sector on every pass.
const WOBBLE_TURNS: i64 = 64;

/// Thirty-six years. Times up to this leave the arithmetic room for as long again.
const MOST_NANOS: i64 = 1 << 60;

/// The moment at which a state was stored. All that the controller is at or waits for is near it.
#[derive(Clone, Copy)]
pub(super) struct Present {
    time: Time,
    cell: Cell,
}

impl Present {
    pub fn is_near(self, cell: Cell) -> bool {
        self.cell.abs_diff(cell) <= 50 * CELLS_PER_TURN
    }

    pub fn is_near_time(self, time: Time) -> bool {
        (self.time - time).max(time - self.time) <= Time::from_millis(10_000)
    }
}

/// The position is a function of time alone, so that any stretch of time passes in one step.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Spindle {
    /// Where turn 0 would have begun, in nanoseconds, had the speed always been this.
    origin: i64,
    period: i64,
    wobbles: bool,
}

impl Spindle {
    /// A spindle at which `cell` begins `now`.
    pub fn new(settings: DriveSettings, now: Time, cell: Cell) -> Self {
        let period = settings.mean_rpm().turn().as_nanos() as i64;
        let mut spindle = Self { origin: 0, period, wobbles: settings.rpm.is_none() };
        spindle.origin = now.as_nanos() as i64 - spindle.nanos_of(cell);
        spindle
    }

    /// `None` if a stored spindle cannot have come to `now` with these settings.
    pub fn present(&self, settings: DriveSettings, now: Time) -> Option<Present> {
        let usual = Self::new(settings, Time::ZERO, 0);
        let nanos = i64::try_from(now.as_nanos()).ok().filter(|&nanos| nanos < MOST_NANOS)?;
        let is_possible = (self.period, self.wobbles) == (usual.period, usual.wobbles)
            && (-MOST_NANOS..=nanos + self.period).contains(&self.origin);
        is_possible.then(|| Present { time: now, cell: self.cell_at(now) })
    }

    /// When the cell begins.
    pub fn time_of(&self, cell: Cell) -> Time {
        Time::from_nanos(self.nanos_of(cell).max(0) as u64)
    }

    /// The last cell to have begun.
    pub fn cell_at(&self, now: Time) -> Cell {
        let now = now.as_nanos() as i64;
        // The wobble is far less than a turn, so the estimate is at most one out.
        let mut turn = (now - self.origin) / self.period + 1;
        while turn > 0 && self.turn_start(turn) > now {
            turn -= 1;
        }
        let (start, end) = (self.turn_start(turn), self.turn_start(turn + 1));
        let within = ((now - start + 1) * TRACK_BYTES as i64 - 1) / (end - start);
        (turn * TRACK_BYTES as i64 + within).max(0) as Cell
    }

    /// Turns the disk on as if this much more time had passed.
    pub fn hurry(&mut self, span: Time) {
        self.origin -= span.as_nanos() as i64;
    }

    fn nanos_of(&self, cell: Cell) -> i64 {
        let (turn, within) = ((cell / CELLS_PER_TURN) as i64, (cell % CELLS_PER_TURN) as i64);
        let (start, end) = (self.turn_start(turn), self.turn_start(turn + 1));
        start + (end - start) * within / TRACK_BYTES as i64
    }

    fn turn_start(&self, turn: i64) -> i64 {
        self.origin + turn * self.period + if self.wobbles { self.lag(turn) } else { 0 }
    }

    /// Two parabolic arches: nearly a sine, and the same on every computer.
    fn lag(&self, turn: i64) -> i64 {
        const HALF: i64 = WOBBLE_TURNS / 2;
        // Turn 0 is the bottom of the wave, so the disk is never ahead of a steady one.
        let phase = (turn + WOBBLE_TURNS * 3 / 4) % WOBBLE_TURNS;
        let arch = (phase % HALF) * (HALF - phase % HALF);
        // An arch's steepest step, HALF - 1, becomes a hundredth of a turn.
        let lag = arch * self.period / (100 * (HALF - 1));
        if phase < HALF { lag } else { -lag }
    }
}
