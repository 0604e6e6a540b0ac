//! A place on a tape, from which its pulses come one by one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::block::{Block, Level, MILLISECOND, Part};
use super::{Cassette, duration};

/// After so many turns that take no time, a T-state passes for each. That bounds the work which a
/// tape of nothing but empty pulses can ask for in a frame.
const MOST_EMPTY_TURNS: u32 = 64;

/// It points at what follows the pulse that is sounding. Any values are safe on any tape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::spectrum) struct Playhead {
    /// In the order of playing.
    pub step: usize,
    part: usize,
    symbol: usize,
    pulse: usize,
    pub is_high: bool,
    pub is_next_high: bool,
    /// Whether the pulse that is sounding carries something, and so needs an edge at its end.
    is_in_signal: bool,
}

pub(in crate::spectrum) enum Pulse {
    Signal(u32),
    Silence(u32),
    /// The tape has ended, or asks to be stopped.
    Stop,
}

impl Playhead {
    pub fn at(step: usize) -> Self {
        Self { step, ..Self::default() }
    }

    /// Begins the next pulse.
    pub fn next(&mut self, tape: &Cassette, is_48k: bool) -> Pulse {
        for _ in 0..MOST_EMPTY_TURNS {
            let Some(block) = tape.block_at(self.step) else { return self.stop(0) };
            let length = match block.parts.get(self.part) {
                None => self.enter(self.step + 1, 0),
                Some(&Part::Stop { only_48k }) if is_48k || !only_48k => return self.stop(1),
                Some(&Part::Silence { length, level }) => {
                    self.enter(self.step, self.part + 1);
                    self.sound(level, false);
                    return Pulse::Silence(length.max(1));
                }
                Some(part) => self.turn(part),
            };
            if length > 0 {
                return Pulse::Signal(length);
            }
        }
        Pulse::Signal(MOST_EMPTY_TURNS)
    }

    /// Winds on to where there is signal, which may be here, and returns that block.
    pub fn find_signal<'a>(&mut self, tape: &'a Cassette) -> Option<&'a Block> {
        loop {
            let block = tape.block_at(self.step)?;
            match block.parts.get(self.part) {
                None => self.enter(self.step + 1, 0),
                Some(part) if part.is_signal() && part.symbol(self.symbol).is_some() => {
                    return Some(block);
                }
                Some(&Part::NextLevel(is_high)) => {
                    self.is_next_high = is_high;
                    self.enter(self.step, self.part + 1)
                }
                Some(_) => self.enter(self.step, self.part + 1),
            };
        }
    }

    /// Winds past the pilot tone of the next block that has one left, and returns its bytes, if no
    /// signal but the ROM's kind comes first. The flag tells whether silence follows them.
    pub fn find_rom_bytes<'a>(&mut self, tape: &'a Cassette) -> Option<(&'a [u8], bool)> {
        loop {
            let block = self.find_signal(tape)?;
            let (bytes, data_part) = block.rom_bytes()?;
            if self.part < data_part {
                // The level that the bytes begin with depends on every pulse before them.
                while self.part < data_part {
                    self.turn(&block.parts[self.part]);
                }
                return Some((bytes, block.has_silence()));
            }
            self.enter(self.step, data_part + 1);
        }
    }

    /// Passes so many of the bytes that [`Self::find_rom_bytes`] has found. A bit is two pulses,
    /// and so leaves the level as it was.
    pub fn skip_rom_bytes(&mut self, count: usize) {
        self.symbol = count * 8;
    }

    /// How far into the tape it is, about.
    pub fn elapsed(&self, tape: &Cassette) -> Duration {
        let parts = tape.block_at(self.step).map_or(&[][..], |block| &block.parts);
        let before = parts.iter().take(self.part).map(Part::length);
        let share = |part: &Part| part.length() as f64 * part.share_before(self.symbol, self.pulse);
        let within = parts.get(self.part).map_or(0.0, share) as u64;
        duration(before.chain([within]).fold(tape.start_of(self.step), u64::saturating_add))
    }

    /// Takes one step through `part`, and returns the length of the pulse that this begins, or 0.
    #[inline]
    fn turn(&mut self, part: &Part) -> u32 {
        let Some(symbol) = part.symbol(self.symbol) else {
            self.enter(self.step, self.part + 1);
            match *part {
                Part::NextLevel(is_high) => self.is_next_high = is_high,
                Part::Tail(length) => {
                    self.sound(Level::Next, false);
                    return length;
                }
                _ => {}
            }
            return 0;
        };
        let Some(&length) = symbol.pulses.get(self.pulse) else {
            (self.symbol, self.pulse) = (self.symbol + 1, 0);
            return 0;
        };
        self.sound(if self.pulse == 0 { symbol.first_level } else { Level::Next }, true);
        self.pulse += 1;
        length
    }

    /// The last pulse of a signal gets its closing edge first.
    fn stop(&mut self, parts_passed: usize) -> Pulse {
        if self.is_in_signal {
            self.sound(Level::Next, false);
            return Pulse::Signal(MILLISECOND);
        }
        self.enter(self.step, self.part + parts_passed);
        Pulse::Stop
    }

    /// Takes no time.
    fn enter(&mut self, step: usize, part: usize) -> u32 {
        (self.step, self.part, self.symbol, self.pulse) = (step, part, 0, 0);
        0
    }

    #[inline]
    fn sound(&mut self, level: Level, is_signal: bool) {
        self.is_high = match level {
            Level::Next => self.is_next_high,
            Level::Same => self.is_high,
            Level::Low => false,
            Level::High => true,
        };
        (self.is_next_high, self.is_in_signal) = (!self.is_high, is_signal);
    }
}
