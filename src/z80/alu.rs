//! Arithmetic and logic, with all eight flags.

use super::Z80;
use super::registers::{A, F};

pub(super) const CARRY: u8 = 0x01;
pub(super) const SUBTRACT: u8 = 0x02;
/// Parity or overflow.
pub(super) const PV: u8 = 0x04;
pub(super) const HALF: u8 = 0x10;
pub(super) const ZERO: u8 = 0x40;
pub(super) const SIGN: u8 = 0x80;
/// Bits 3 and 5, which Zilog does not document. They mostly copy those of the result.
pub(super) const XY: u8 = 0x28;

static SIGN_ZERO_XY_PARITY: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let value = index as u8;
        table[index] = value & (SIGN | XY)
            | flag(ZERO, value == 0)
            | flag(PV, value.count_ones().is_multiple_of(2));
        index += 1;
    }
    table
};

#[inline(always)]
pub(super) const fn flag(bits: u8, is_set: bool) -> u8 {
    if is_set { bits } else { 0 }
}

/// The flags of a logical result: sign, zero, bits 3 and 5, and parity.
#[inline(always)]
pub(super) fn logic_flags(result: u8) -> u8 {
    SIGN_ZERO_XY_PARITY[usize::from(result)]
}

/// As [`logic_flags`], without the parity.
#[inline(always)]
pub(super) fn value_flags(result: u8) -> u8 {
    logic_flags(result) & !PV
}

/// The sum and its flags.
#[inline(always)]
fn add(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let [sum, carry] = (u16::from(left) + u16::from(right) + u16::from(carry)).to_le_bytes();
    let overflow = ((left ^ sum) & (right ^ sum)) >> 5 & PV;
    (sum, value_flags(sum) | (left ^ right ^ sum) & HALF | overflow | carry)
}

/// The difference and its flags.
#[inline(always)]
pub(super) fn subtract(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let wide = u16::from(left).wrapping_sub(u16::from(right) + u16::from(carry));
    let [result, borrow] = wide.to_le_bytes();
    let overflow = ((left ^ right) & (left ^ result)) >> 5 & PV;
    let half = (left ^ right ^ result) & HALF;
    (result, value_flags(result) | half | overflow | SUBTRACT | borrow & CARRY)
}

/// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL, by bits 3 to 5 of `opcode`: the result and its carry.
#[inline(always)]
pub(super) fn shift(opcode: u8, value: u8, carry: u8) -> (u8, u8) {
    let (top, bottom) = (value >> 7, value & 1);
    match opcode >> 3 & 7 {
        0 => (value.rotate_left(1), top),
        1 => (value.rotate_right(1), bottom),
        2 => (value << 1 | carry, top),
        3 => (value >> 1 | carry << 7, bottom),
        4 => (value << 1, top),
        5 => (value >> 1 | value & 0x80, bottom),
        6 => (value << 1 | 1, top),
        _ => (value >> 1, bottom),
    }
}

impl Z80 {
    #[inline(always)]
    pub(super) fn carry(&self) -> u8 {
        self.get(F) & CARRY
    }

    /// NZ, Z, NC, C, PO, PE, P or M, by bits 3 to 5 of `opcode`.
    #[inline(always)]
    pub(super) fn meets_condition(&self, opcode: u8) -> bool {
        let tested = [ZERO, CARRY, PV, SIGN][usize::from(opcode >> 4 & 3)];
        (self.get(F) & tested != 0) == (opcode & 0x08 != 0)
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, by bits 3 to 5 of `opcode`.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, opcode: u8, value: u8) {
        let a = self.get(A);
        let (result, flags) = match opcode >> 3 & 7 {
            0 => add(a, value, 0),
            1 => add(a, value, self.carry()),
            2 => subtract(a, value, 0),
            3 => subtract(a, value, self.carry()),
            4 => (a & value, logic_flags(a & value) | HALF),
            5 => (a ^ value, logic_flags(a ^ value)),
            6 => (a | value, logic_flags(a | value)),
            _ => (a, subtract(a, value, 0).1 & !XY | value & XY),
        };
        self.set(A, result);
        self.set_flags(flags);
    }

    /// INC or DEC, by bit 0 of `opcode`.
    #[inline(always)]
    pub(super) fn count(&mut self, opcode: u8, value: u8) -> u8 {
        let (result, flags) = if opcode & 1 == 0 {
            (value.wrapping_add(1), flag(PV, value == 0x7F))
        } else {
            (value.wrapping_sub(1), flag(PV, value == 0x80) | SUBTRACT)
        };
        self.set_flags(flags | value_flags(result) | (value ^ result) & HALF | self.carry());
        result
    }

    /// RLCA, RRCA, RLA or RRA.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, opcode: u8) {
        let (result, carry) = shift(opcode, self.get(A), self.carry());
        self.set(A, result);
        self.set_flags(self.get(F) & (SIGN | ZERO | PV) | result & XY | carry);
    }

    pub(super) fn decimal_adjust(&mut self) {
        let (a, flags) = (self.get(A), self.get(F));
        let carries = flags & CARRY != 0 || a > 0x99;
        let correction = flag(0x06, flags & HALF != 0 || a & 0x0F > 9) | flag(0x60, carries);
        let result = match flags & SUBTRACT {
            0 => a.wrapping_add(correction),
            _ => a.wrapping_sub(correction),
        };
        self.set(A, result);
        let half = (a ^ result) & HALF;
        self.set_flags(logic_flags(result) | half | flags & SUBTRACT | flag(CARRY, carries));
    }

    #[inline(always)]
    pub(super) fn complement_a(&mut self) {
        let result = !self.get(A);
        self.set(A, result);
        self.set_flags(self.get(F) & !XY | result & XY | HALF | SUBTRACT);
    }

    /// SCF and CCF. Bits 3 and 5 come from A, and from F too unless it has just been computed.
    #[inline(always)]
    pub(super) fn set_carry(&mut self, half_and_carry: u8) {
        let flags = self.get(F);
        let xy = (self.q() ^ flags | self.get(A)) & XY;
        self.set_flags(flags & (SIGN | ZERO | PV) | xy | half_and_carry);
    }

    /// `ADD HL,rr`.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carries) = left.overflowing_add(right);
        let half = ((left ^ right ^ sum) >> 8) as u8 & HALF;
        let kept = self.get(F) & (SIGN | ZERO | PV);
        self.set_flags(kept | (sum >> 8) as u8 & XY | half | flag(CARRY, carries));
        sum
    }

    /// `SBC HL,rr` or `ADC HL,rr`, by bit 3 of `opcode`: a byte at a time, as the chip does it.
    #[inline(always)]
    pub(super) fn carry_words(&mut self, opcode: u8, left: u16, right: u16) -> u16 {
        let operate = |left, right, carry| match opcode & 0x08 {
            0 => subtract(left, right, carry),
            _ => add(left, right, carry),
        };
        let (low, flags) = operate(left as u8, right as u8, self.carry());
        let (high, flags) = operate((left >> 8) as u8, (right >> 8) as u8, flags & CARRY);
        self.set_flags(flags & !flag(ZERO, low != 0));
        u16::from_le_bytes([low, high])
    }
}
