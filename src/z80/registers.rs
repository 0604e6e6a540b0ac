//! The registers, by name and by the numbers that opcodes give them.

use super::{Last, Z80};

/// Each value is the place of the pair's low byte in the [`RegisterFile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pair {
    Bc = 0,
    De = 2,
    Hl = 4,
    Af = 6,
    Ix = 8,
    Iy = 10,
    Sp = 12,
    BcAlt = 14,
    DeAlt = 16,
    HlAlt = 18,
    AfAlt = 20,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[repr(align(2))]
pub(super) struct RegisterFile([u8; 22]);

/// One half of a pair.
#[derive(Clone, Copy)]
pub(super) struct Register(u8);

pub(super) const A: Register = Pair::Af.high();
pub(super) const F: Register = Pair::Af.low();
pub(super) const B: Register = Pair::Bc.high();
pub(super) const C: Register = Pair::Bc.low();
pub(super) const L: Register = Pair::Hl.low();

/// The number that an opcode has for `(HL)`, among those of the registers.
pub(super) const MEMORY: u8 = 6;

impl Pair {
    #[inline(always)]
    const fn low(self) -> Register {
        Register(self as u8)
    }

    #[inline(always)]
    const fn high(self) -> Register {
        Register(self as u8 + 1)
    }
}

impl Register {
    /// B, C, D, E, H, L, F or A, by the low three bits of `number`.
    #[inline(always)]
    pub fn numbered(number: u8) -> Self {
        Self([1, 0, 3, 2, 5, 4, 6, 7][usize::from(number & 7)] & 7)
    }

    /// As [`Self::numbered`], with the halves of `hl` for H and L.
    #[inline(always)]
    pub fn numbered_with(number: u8, hl: Pair) -> Self {
        match number & 7 {
            4 => hl.high(),
            5 => hl.low(),
            _ => Self::numbered(number),
        }
    }
}

impl Z80 {
    #[inline(always)]
    pub fn pair(&self, pair: Pair) -> u16 {
        u16::from_le_bytes([self.get(pair.low()), self.get(pair.high())])
    }

    #[inline(always)]
    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        self.file.0[pair as usize..][..2].copy_from_slice(&value.to_le_bytes());
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.r_bit_7 | self.refresh_counter & 0x7F
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        (self.r_bit_7, self.refresh_counter) = (value & 0x80, value);
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> u8 {
        self.file.0[usize::from(register.0)]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: u8) {
        self.file.0[usize::from(register.0)] = value;
    }

    /// Sets F to flags that were computed, unlike those of `POP AF` and `EX AF,AF'`.
    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.set(F, flags);
        self.last = Last::SetFlags;
    }

    /// The flags that the last instruction computed, or zero.
    #[inline(always)]
    pub(super) fn q(&self) -> u8 {
        if matches!(self.last, Last::SetFlags | Last::ReadIff2) { self.get(F) } else { 0 }
    }

    /// Adds `step` to a pair, and returns what it held before.
    #[inline(always)]
    pub(super) fn advance(&mut self, pair: Pair, step: i16) -> u16 {
        let before = self.pair(pair);
        self.set_pair(pair, before.wrapping_add_signed(step));
        before
    }

    #[inline(always)]
    pub(super) fn exchange(&mut self, one: Pair, other: Pair) {
        let values = (self.pair(one), self.pair(other));
        self.set_pair(one, values.1);
        self.set_pair(other, values.0);
    }

    /// Counts a fetch in R, and returns the address that it refreshes.
    #[inline(always)]
    pub(super) fn refresh(&mut self) -> u16 {
        self.refresh_counter = self.refresh_counter.wrapping_add(1);
        self.last_refreshed()
    }

    /// I and R as they were before the last fetch was counted.
    #[inline(always)]
    pub(super) fn last_refreshed(&self) -> u16 {
        u16::from_be_bytes([self.i, self.r_bit_7 | self.refresh_counter.wrapping_sub(1) & 0x7F])
    }
}
