//! The Z80's arithmetic. Each function is given the old flags, and returns a result and the new.

use rustzx_z80::{
    FLAG_CARRY as CARRY, FLAG_F3, FLAG_F5, FLAG_HALF_CARRY as HALF, FLAG_PV as PV,
    FLAG_SIGN as SIGN, FLAG_SUB as SUB, FLAG_ZERO as ZERO,
};

/// The two undocumented flags, which copy bits of some byte that was at hand.
const COPIED: u8 = FLAG_F3 | FLAG_F5;
const SIGN_ZERO_PV: u8 = SIGN | ZERO | PV;

/// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
#[inline(always)]
pub(super) fn accumulate(operation: u8, a: u8, operand: u8, flags: u8) -> (u8, u8) {
    let logical = |result, half| (result, describe(result) | parity(result) | half);
    match operation {
        0 | 2 => add(a, operand, 0, operation == 2),
        1 | 3 => add(a, operand, flags & CARRY, operation == 3),
        4 => logical(a & operand, HALF),
        5 => logical(a ^ operand, 0),
        6 => logical(a | operand, 0),
        _ => (a, add(a, operand, 0, true).1 & !COPIED | operand & COPIED),
    }
}

/// INC or DEC.
#[inline(always)]
pub(super) fn count(value: u8, down: bool, flags: u8) -> (u8, u8) {
    let (result, new) = add(value, 1, 0, down);
    (result, new & !CARRY | flags & CARRY)
}

#[inline(always)]
pub(super) fn add_words(a: u16, b: u16, flags: u8) -> (u16, u8) {
    let (sum, carry) = a.overflowing_add(b);
    let (high, carries) = ((sum >> 8) as u8, ((a ^ b ^ sum) >> 8) as u8);
    (sum, flags & SIGN_ZERO_PV | high & COPIED | carries & HALF | u8::from(carry))
}

#[inline(always)]
pub(super) fn complement(a: u8, flags: u8) -> (u8, u8) {
    (!a, flags & !COPIED | !a & COPIED | HALF | SUB)
}

/// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL.
#[inline(always)]
pub(super) fn shift(operation: u8, value: u8, flags: u8) -> (u8, u8) {
    let is_leftward = operation.is_multiple_of(2);
    let leaving = if is_leftward { value >> 7 } else { value & 1 };
    let entering = match operation {
        0 | 1 => leaving,
        2 | 3 => flags & CARRY,
        5 => value >> 7,
        _ => u8::from(operation == 6),
    };
    let result = if is_leftward { value << 1 | entering } else { value >> 1 | entering << 7 };
    (result, describe(result) | parity(result) | leaving)
}

/// RLCA, RRCA, RLA or RRA.
#[inline(always)]
pub(super) fn rotate_a(operation: u8, a: u8, flags: u8) -> (u8, u8) {
    let (result, new) = shift(operation, a, flags);
    (result, flags & SIGN_ZERO_PV | new & !SIGN_ZERO_PV)
}

/// The flags after BIT, which found `bit`.
#[inline(always)]
pub(super) fn test_bit(bit: u8, copied: u8, flags: u8) -> u8 {
    bit & SIGN | flag(bit == 0, ZERO | PV) | copied & COPIED | HALF | flags & CARRY
}

#[inline(always)]
fn add(a: u8, b: u8, carry: u8, subtracts: bool) -> (u8, u8) {
    let (a, b) = (u32::from(a), u32::from(b));
    let change = b + u32::from(carry);
    let sum = if subtracts { a.wrapping_sub(change) } else { a + change };
    // Each bit of this says whether a carry or borrow came into that bit of the sum.
    let carries = a ^ b ^ sum;
    let overflow = ((carries ^ carries >> 1) >> 5) as u8 & PV;
    let out = carries as u8 & HALF | (carries >> 8) as u8 & CARRY;
    (sum as u8, describe(sum as u8) | overflow | out | flag(subtracts, SUB))
}

#[inline(always)]
fn describe(result: u8) -> u8 {
    result & (SIGN | COPIED) | flag(result == 0, ZERO)
}

#[inline(always)]
fn parity(result: u8) -> u8 {
    flag(result.count_ones().is_multiple_of(2), PV)
}

#[inline(always)]
fn flag(is_set: bool, flag: u8) -> u8 {
    u8::from(is_set) * flag
}
