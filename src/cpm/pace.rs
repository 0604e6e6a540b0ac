//! How long a program's work took in its day, and whether it should take so long now.
//!
//! Games were written for a certain CPU and serial line, and are too fast without them. Nothing
//! marks a program as a game, so it is judged by what it does. A game draws on the screen. Editors
//! do so too, but they open other files than their own, and stand still between keys.

use std::time::Duration;

use super::terminal::Op;

/// More than it takes to draw an editor's screen.
const MOST_MOVES_FOR_ONE_KEY: u32 = 200;
/// A game that makes no call for so long is thinking, and need not be waited for.
const LONGEST_DELAY: Duration = Duration::from_secs(2);
/// A start bit, eight of data and a stop bit.
const BITS_TO_A_CHARACTER: u32 = 10;
/// The CPU goes on while this many are waiting for the line.
const BUFFERED_CHARACTERS: u32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Speed {
    /// Games at the speed of their day, and tools flat out
    #[default]
    Auto,
    /// Everything at the speed of --mhz and --baud
    Period,
    /// Everything flat out
    Max,
}

pub struct Pace {
    speed: Speed,
    mhz: f64,
    character_time: Duration,
    /// Since the program began, had it all been at the speed of its day.
    now: Duration,
    line_is_free_at: Duration,
    last_call_at: Duration,
    last_key_at: Duration,
    draws: bool,
    has_foreign_file: bool,
    is_tool: bool,
    moves_since_key: u32,
}

impl Pace {
    pub fn new(speed: Speed, mhz: f64, baud: u32) -> Self {
        Self {
            speed,
            mhz,
            character_time: Duration::from_secs(BITS_TO_A_CHARACTER.into()) / baud,
            now: Duration::ZERO,
            line_is_free_at: Duration::ZERO,
            last_call_at: Duration::ZERO,
            last_key_at: Duration::ZERO,
            draws: false,
            has_foreign_file: false,
            is_tool: false,
            moves_since_key: 0,
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn is_game(&self) -> bool {
        self.draws && !self.is_tool
    }

    pub fn is_editor(&self) -> bool {
        self.draws && self.is_tool
    }

    /// How long a game has been moving by itself, with no key.
    pub fn time_unattended(&self) -> Duration {
        let is_moving = self.moves_since_key > MOST_MOVES_FOR_ONE_KEY;
        if is_moving { self.now - self.last_key_at } else { Duration::ZERO }
    }

    /// Whether the time that passes now should be waited for.
    pub fn is_period(&self) -> bool {
        match self.speed {
            Speed::Auto => self.is_game() && self.now - self.last_call_at < LONGEST_DELAY,
            Speed::Period => true,
            Speed::Max => false,
        }
    }

    /// Changes to the other speed for good, and returns whether that is the period's.
    pub fn toggle(&mut self) -> bool {
        self.speed = if self.is_period() { Speed::Max } else { Speed::Period };
        self.is_period()
    }

    pub fn pass_time(&mut self, t_states: u32) {
        self.now += Duration::from_nanos((f64::from(t_states) * 1000.0 / self.mhz) as u64);
    }

    /// One byte goes down the line, and has this effect.
    pub fn send(&mut self, ops: &[Op]) {
        self.line_is_free_at = self.line_is_free_at.max(self.now) + self.character_time;
        let buffered = self.character_time * BUFFERED_CHARACTERS;
        self.now = self.now.max(self.line_is_free_at.saturating_sub(buffered));
        self.last_call_at = self.now;
        if ops.iter().any(Op::draws) {
            self.draws = true;
            self.moves_since_key = self.moves_since_key.saturating_add(1);
            self.is_tool &= self.moves_since_key <= MOST_MOVES_FOR_ONE_KEY;
        }
    }

    pub fn note_poll(&mut self) {
        self.last_call_at = self.now;
    }

    pub fn note_key(&mut self) {
        (self.last_call_at, self.last_key_at, self.moves_since_key) = (self.now, self.now, 0);
    }

    /// The program has stopped for a key. If it is an editor, its long job is over.
    pub fn note_standstill(&mut self) {
        if self.has_foreign_file {
            self.note_foreign_file();
        }
    }

    pub fn note_foreign_file(&mut self) {
        (self.has_foreign_file, self.is_tool) = (true, true);
        self.note_key();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOME: [Op; 1] = [Op::Place { row: Some(0), column: 0 }];

    fn pace() -> Pace {
        Pace::new(Speed::Auto, 4.0, 9600)
    }

    #[test]
    fn the_line_takes_960_characters_a_second_while_the_cpu_works_beside_it() {
        let mut pace = pace();
        for _ in 0..9600 + BUFFERED_CHARACTERS {
            pace.pass_time(3000);
            pace.send(&[]);
        }
        assert_eq!(pace.now().as_millis() / 10, 1000);
        pace.pass_time(4_000_000);
        assert_eq!(pace.now().as_millis() / 10, 1100);
    }

    #[test]
    fn a_program_is_slowed_once_it_draws_but_not_while_it_thinks() {
        let mut pace = pace();
        pace.send(&[Op::Glyph('a'), Op::LineFeed]);
        assert!(!pace.is_period());
        pace.send(&HOME);
        pace.pass_time(7_000_000);
        assert!(pace.is_period());
        pace.pass_time(2_000_000);
        assert!(!pace.is_period());
        pace.send(&[]);
        assert!(pace.is_period());
    }

    #[test]
    fn a_tool_runs_flat_out_until_it_moves_by_itself() {
        let mut pace = pace();
        pace.note_foreign_file();
        for _ in 0..10 {
            pace.note_key();
            (0..100).for_each(|_| pace.send(&HOME));
        }
        assert!(pace.is_editor() && !pace.is_period());
        (0..200).for_each(|_| pace.send(&HOME));
        pace.note_key();
        assert!(pace.is_game() && pace.is_period());
        pace.note_standstill();
        assert!(pace.is_editor());
    }
}
