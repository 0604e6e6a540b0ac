//! The turning of the disk: which byte of the track is under the head at which moment.

use serde::{Deserialize, Serialize};

use super::{DriveSettings, Time};
use crate::disk::track::{TRACK_BYTES, TRACK_LENGTHS};

/// Counts the bytes that have passed the head since power-on. The count runs on evenly when a
/// track of another length comes under the head, though its bytes pass at another rate.
pub(super) type Cell = u64;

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
        self.cell.abs_diff(cell) <= 50 * TRACK_BYTES as Cell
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
    /// The length of the track under the head.
    #[serde(default = "usual_cells")]
    cells: i64,
    /// The cell with which turn 0 would have begun, had every track been that long.
    #[serde(default)]
    first_cell: i64,
}

fn usual_cells() -> i64 {
    TRACK_BYTES as i64
}

impl Spindle {
    /// A spindle that is at the index hole at power-on.
    pub fn new(settings: DriveSettings) -> Self {
        let period = settings.mean_rpm().turn().as_nanos() as i64;
        let wobbles = settings.rpm.is_none();
        let mut spindle = Self { origin: 0, period, wobbles, cells: usual_cells(), first_cell: 0 };
        spindle.origin = -spindle.nanos_of(0);
        spindle
    }

    /// Goes on from the same cell at the speed of these settings.
    pub fn set_speed(&mut self, settings: DriveSettings, now: Time) {
        let (cell, Self { period, wobbles, .. }) = (self.cell_at(now), Self::new(settings));
        (self.origin, self.period, self.wobbles) = (0, period, wobbles);
        self.origin = now.as_nanos() as i64 - self.nanos_of(cell);
    }

    /// Goes on from the same cell and angle with a track of this length.
    pub fn set_track_length(&mut self, length: usize, now: Time) {
        let cell = self.cell_at(now) as i64;
        self.cells = length as i64;
        self.first_cell = cell - self.cells_passed(now);
    }

    pub fn track_length(&self) -> usize {
        self.cells as usize
    }

    /// The place on the track that a cell falls on.
    pub fn place_of(&self, cell: Cell) -> usize {
        (cell as i64 - self.first_cell).rem_euclid(self.cells) as usize
    }

    /// The first cell after this one to begin at the index hole.
    pub fn index_after(&self, cell: Cell) -> Cell {
        cell + (self.track_length() - self.place_of(cell)) as Cell
    }

    /// `None` if a stored spindle cannot have come to `now` with these settings.
    pub fn present(&self, settings: DriveSettings, now: Time) -> Option<Present> {
        let usual = Self::new(settings);
        let nanos = i64::try_from(now.as_nanos()).ok().filter(|&nanos| nanos < MOST_NANOS)?;
        let is_possible = (self.period, self.wobbles) == (usual.period, usual.wobbles)
            && (-MOST_NANOS..=nanos + self.period).contains(&self.origin)
            && TRACK_LENGTHS.contains(&self.track_length())
            && (-self.cells_passed(now) - 2 * self.cells..MOST_NANOS).contains(&self.first_cell);
        is_possible.then(|| Present { time: now, cell: self.cell_at(now) })
    }

    /// When the cell begins.
    pub fn time_of(&self, cell: Cell) -> Time {
        Time::from_nanos(self.nanos_of(cell).max(0) as u64)
    }

    /// The last cell to have begun.
    pub fn cell_at(&self, now: Time) -> Cell {
        (self.first_cell + self.cells_passed(now)).max(0) as Cell
    }

    /// Since the start of turn 0.
    fn cells_passed(&self, now: Time) -> i64 {
        let now = now.as_nanos() as i64;
        // The wobble is far less than a turn, so the estimate is at most one out.
        let mut turn = (now - self.origin) / self.period + 1;
        while turn > 0 && self.turn_start(turn) > now {
            turn -= 1;
        }
        let (start, end) = (self.turn_start(turn), self.turn_start(turn + 1));
        let within = ((now - start + 1) * self.cells - 1) / (end - start);
        turn * self.cells + within
    }

    /// Turns the disk on as if this much more time had passed.
    pub fn hurry(&mut self, span: Time) {
        self.origin -= span.as_nanos() as i64;
    }

    fn nanos_of(&self, cell: Cell) -> i64 {
        let passed = cell as i64 - self.first_cell;
        let (turn, within) = (passed.div_euclid(self.cells), passed.rem_euclid(self.cells));
        let (start, end) = (self.turn_start(turn), self.turn_start(turn + 1));
        start + (end - start) * within / self.cells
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
