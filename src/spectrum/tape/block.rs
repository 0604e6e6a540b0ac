//! A block of a tape, in terms that every tape format comes down to. Lengths are in T-states.

use std::sync::Arc;

use super::{Header, T_STATES_A_SECOND};

pub const MILLISECOND: u32 = T_STATES_A_SECOND / 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    pub label: Label,
    pub parts: Vec<Part>,
    pub length: u64,
    /// The part that holds the bytes, if the block is one that the ROM could have saved.
    rom_part: Option<usize>,
}

/// What a block means to the [listing](super::listing).
#[derive(Debug, PartialEq, Eq)]
pub enum Label {
    /// It belongs with its neighbours.
    None,
    /// The kind of data that it holds.
    Data(&'static str),
    Note(String),
    GroupStart(String),
    GroupEnd,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Repeat {
        symbol: Symbol,
        count: usize,
    },
    Data(Data),
    /// A pulse whose only use is that its first edge ends the pulse before.
    Tail(u32),
    Silence {
        length: u32,
        level: Level,
    },
    /// Whether the next pulse is high.
    NextLevel(bool),
    Stop {
        only_48k: bool,
    },
}

/// Pulses with an edge between each and the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub first_level: Level,
    pub pulses: Arc<[u32]>,
    length: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// That which is due, which after a pulse is the opposite of its own.
    Next,
    Same,
    Low,
    High,
}

/// Symbols by their numbers, which are packed from each byte's top bit.
#[derive(Debug, PartialEq, Eq)]
pub struct Data {
    symbols: Vec<Symbol>,
    pub bytes: Vec<u8>,
    pub count: usize,
    length: u64,
}

/// The pulses of a block of the ROM's kind, at any speed.
#[derive(Clone, Copy)]
pub struct Timing {
    pub pilot: u32,
    pub pilot_pulses: usize,
    pub sync: [u32; 2],
    /// A zero and a one, each of which is two such pulses.
    pub bits: [u32; 2],
}

impl Timing {
    const ROM: Self = Self { pilot: 2168, pilot_pulses: 3223, sync: [667, 735], bits: [855, 1710] };
    const HEADER_PILOT_PULSES: usize = 8063;

    /// As the ROM saves a block with this flag.
    pub fn of_rom(flag: u8) -> Self {
        let pilot_pulses =
            if flag < 0x80 { Self::HEADER_PILOT_PULSES } else { Self::ROM.pilot_pulses };
        Self { pilot_pulses, ..Self::ROM }
    }

    pub fn lead_in(self) -> [Part; 2] {
        [Part::tone(self.pilot, self.pilot_pulses), Part::pulses(self.sync)]
    }
}

impl Block {
    pub fn new(label: Label, parts: impl IntoIterator<Item = Part>) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        let length = parts.iter().map(Part::length).fold(0, u64::saturating_add);
        Self { label, length, rom_part: find_rom_part(&parts), parts }
    }

    /// A flag, data and a checksum as the ROM saves them.
    pub fn standard(bytes: &[u8], pause_ms: u32) -> Self {
        let Some(&flag) = bytes.first() else { return Self::new(Label::None, pause(pause_ms)) };
        let timing = Timing::of_rom(flag);
        let data = Part::Data(Data::of_bits(timing.bits, bytes, bytes.len() * 8));
        let parts = timing.lead_in().into_iter().chain([data]).chain(pause(pause_ms));
        Self::new(Label::Data("Data"), parts)
    }

    /// The flag, data and checksum, and the part that they are, if they are at the ROM's speed.
    pub fn rom_bytes(&self) -> Option<(&[u8], usize)> {
        let part = self.rom_part?;
        let Part::Data(data) = &self.parts[part] else { return None };
        Some((&data.bytes, part))
    }

    /// A worn tape's header may be far from the ROM's speed, and still load.
    pub fn header(&self) -> Option<Header> {
        self.data().find_map(Header::of)
    }

    /// The bytes of each part that has some.
    pub fn data(&self) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().filter_map(|part| match part {
            Part::Data(data) => Some(&data.bytes[..]),
            _ => None,
        })
    }

    pub fn has_signal(&self) -> bool {
        self.parts.iter().any(Part::is_signal)
    }

    pub fn has_silence(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Silence { .. }))
    }
}

/// A TZX's pause: a millisecond to end the last pulse, and then low.
pub fn pause(milliseconds: u32) -> impl Iterator<Item = Part> {
    let parts = milliseconds.checked_sub(1).map(|rest| {
        let silence = Part::Silence { length: rest * MILLISECOND, level: Level::Low };
        [Part::Tail(MILLISECOND), silence, Part::NextLevel(false)]
    });
    parts.into_iter().flatten()
}

fn find_rom_part(parts: &[Part]) -> Option<usize> {
    /// The ROM wants to hear so many before it looks for the sync pulses.
    const LEAST_PILOT_PULSES: usize = 512;
    let is_near = |symbol: &Symbol, wanted: &[u32]| {
        symbol.first_level == Level::Next
            && symbol.pulses.len() == wanted.len()
            && symbol.pulses.iter().zip(wanted).all(|(&a, &b)| a.abs_diff(b) <= b / 16)
    };
    let mut signals = parts.iter().enumerate().filter(|(_, part)| part.is_signal());
    let (
        (_, Part::Repeat { symbol: pilot, count: LEAST_PILOT_PULSES.. }),
        (_, Part::Repeat { symbol: sync, count: 1 }),
        (index, Part::Data(data)),
    ) = (signals.next()?, signals.next()?, signals.next()?)
    else {
        return None;
    };
    let rom = Timing::ROM;
    let is_roms = is_near(pilot, &[rom.pilot])
        && is_near(sync, &rom.sync)
        && data.symbols.len() == 2
        && data.symbols.iter().zip(rom.bits).all(|(symbol, bit)| is_near(symbol, &[bit; 2]))
        && data.count == data.bytes.len() * 8
        && signals.next().is_none();
    is_roms.then_some(index)
}

impl Part {
    pub fn tone(length: u32, count: usize) -> Self {
        Self::Repeat { symbol: Symbol::new(Level::Next, [length]), count }
    }

    pub fn pulses(lengths: impl Into<Arc<[u32]>>) -> Self {
        Self::Repeat { symbol: Symbol::new(Level::Next, lengths), count: 1 }
    }

    /// Whether there is anything in it for a loader.
    pub fn is_signal(&self) -> bool {
        matches!(self, Self::Repeat { .. } | Self::Data(_)) && self.length() > 0
    }

    pub fn length(&self) -> u64 {
        match *self {
            Self::Repeat { ref symbol, count } => symbol.length.saturating_mul(count as u64),
            Self::Data(ref data) => data.length,
            Self::Tail(length) | Self::Silence { length, .. } => length.into(),
            Self::NextLevel(_) | Self::Stop { .. } => 0,
        }
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Repeat { symbol, .. } => size_of_val(&*symbol.pulses),
                Self::Data(data) => data.bytes.len() + size_of_val(&*data.symbols),
                _ => 0,
            }
    }

    #[inline]
    pub fn symbol(&self, index: usize) -> Option<&Symbol> {
        match self {
            Self::Repeat { symbol, count } => (index < *count).then_some(symbol),
            Self::Data(data) => data.symbol(index),
            _ => None,
        }
    }

    /// About how much of it comes before this pulse of this symbol, from 0 to 1.
    pub fn share_before(&self, index: usize, pulse: usize) -> f64 {
        let count = match self {
            Self::Repeat { count, .. } | Self::Data(Data { count, .. }) => *count,
            _ => 1,
        };
        let pulses = self.symbol(index).map_or(0, |symbol| symbol.pulses.len());
        ((index as f64 + pulse as f64 / pulses.max(1) as f64) / count.max(1) as f64).min(1.0)
    }
}

impl Symbol {
    pub fn new(first_level: Level, pulses: impl Into<Arc<[u32]>>) -> Self {
        let pulses = pulses.into();
        Self { first_level, length: pulses.iter().copied().map(u64::from).sum(), pulses }
    }
}

impl Data {
    /// It ends early where `bytes` do, or at a number that no symbol has.
    pub fn new(symbols: Vec<Symbol>, bytes: &[u8], count: usize) -> Self {
        let mut data = Self { symbols, bytes: bytes.to_vec(), count, length: 0 };
        let mut counted = 0;
        if let [zero, one] = &data.symbols[..] {
            let whole = &bytes[..bytes.len().min(count / 8)];
            let ones: u64 = whole.iter().map(|byte| u64::from(byte.count_ones())).sum();
            counted = whole.len() * 8;
            data.length = ones * one.length + (counted as u64 - ones) * zero.length;
        } else if let [only] = &data.symbols[..] {
            (counted, data.length) = (count, only.length * count as u64);
        }
        while let Some(length) = data.symbol(counted).map(|symbol| symbol.length) {
            (counted, data.length) = (counted + 1, data.length + length);
        }
        Self { count: counted, ..data }
    }

    /// Each bit is two pulses of one of these lengths.
    pub fn of_bits(lengths: [u32; 2], bytes: &[u8], count: usize) -> Self {
        Self::new(lengths.map(|length| Symbol::new(Level::Next, [length; 2])).into(), bytes, count)
    }

    /// The bits that a number takes, among so many symbols.
    pub fn width(symbols: usize) -> usize {
        symbols.next_power_of_two().trailing_zeros() as usize
    }

    #[inline]
    fn symbol(&self, index: usize) -> Option<&Symbol> {
        if index >= self.count {
            return None;
        }
        let width = Self::width(self.symbols.len());
        let number = (index * width..(index + 1) * width).try_fold(0, |number, bit| {
            Some(number << 1 | usize::from(self.bytes.get(bit / 8)? >> (7 - bit % 8) & 1))
        });
        self.symbols.get(number?)
    }
}
