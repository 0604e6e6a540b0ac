//! The five bytes that BASIC hides after each number in a line, and computes with.

use std::collections::HashMap;

use crate::spectrum::{Machine, Model, Registers};

/// Stands between a number's digits and its value.
pub const MARKER: u8 = 0x0E;

pub type Value = [u8; 5];

pub fn to_f64(value: Value) -> f64 {
    match value {
        [0, 0, low, high, _] => u16::from_le_bytes([low, high]).into(),
        [0, _, low, high, _] => f64::from(u16::from_le_bytes([low, high])) - 65536.0,
        [exponent, mantissa @ ..] => {
            let sign = if mantissa[0] < 0x80 { 1.0 } else { -1.0 };
            let mantissa = f64::from(u32::from_be_bytes(mantissa) | 1 << 31);
            sign * mantissa * 2f64.powi(i32::from(exponent) - 160)
        }
    }
}

/// The nearest value, if the number is within the range of any.
pub fn from_f64(number: f64) -> Option<Value> {
    if number.fract() == 0.0 && number.abs() <= 65535.0 {
        let [low, high, sign, _] = (number as i32).to_le_bytes();
        return Some([0, sign, low, high, 0]);
    }
    // Of the 52 bits of a double's fraction, 31 are kept.
    let bits = (number.abs().to_bits() + (1 << 20)) >> 21;
    let exponent = u8::try_from((bits >> 31) as i64 - 1022 + 128).ok().filter(|&it| it != 0)?;
    let [a, b, c, d] = (bits as u32 & !(1 << 31) | u32::from(number < 0.0) << 31).to_be_bytes();
    Some([exponent, a, b, c, d])
}

/// The shortest decimal that gives this very value, if any does.
pub fn exact_decimal(value: Value) -> Option<f64> {
    let rounded = (0..=10).filter_map(|places| format!("{:.places$e}", to_f64(value)).parse().ok());
    rounded.into_iter().find(|&number| from_f64(number) == Some(value))
}

/// Reads numbers as the editor does. Its arithmetic is not exact, so that 0.5 is a little less than
/// a half, and programs depend on that. The 48K ROM therefore does the reading itself.
#[derive(Default)]
pub struct Reader {
    machine: Option<Machine>,
    known: HashMap<String, Option<Value>>,
}

impl Reader {
    /// `None` is a number that is too big.
    pub fn decimal(&mut self, digits: &str) -> Option<Value> {
        const LONGEST: usize = 80;
        if let Ok(whole) = digits.parse::<u16>() {
            return from_f64(whole.into());
        }
        if digits.len() > LONGEST {
            return None;
        }
        let machine = self.machine.get_or_insert_with(|| Machine::bare(Model::Sinclair48));
        *self.known.entry(digits.to_owned()).or_insert_with(|| read_by_rom(machine, digits))
    }
}

fn read_by_rom(machine: &mut Machine, digits: &str) -> Option<Value> {
    const DEC_TO_FP: u16 = 0x2C9B;
    const ERR_NR: u16 = 0x5C3A;
    const ERR_SP: u16 = 0x5C3D;
    const CH_ADD: u16 = 0x5C5D;
    const STKBOT: u16 = 0x5C63;
    const STKEND: u16 = 0x5C65;
    const MEM: u16 = 0x5C68;
    const MEMBOT: u16 = 0x5C92;
    const NO_ERROR: u8 = 0xFF;
    const TEXT: u16 = 0x8000;
    const RESULT: u16 = 0x9000;
    const STACK: u16 = 0xF000;
    const FRAMES: u32 = 50;

    // An error leaves through the same return address as success.
    for (variable, word) in
        [(ERR_SP, STACK - 2), (CH_ADD, TEXT), (STKBOT, RESULT), (STKEND, RESULT), (MEM, MEMBOT)]
    {
        machine.poke(variable, &word.to_le_bytes());
    }
    machine.poke(ERR_NR, &[NO_ERROR]);
    machine.poke(TEXT, format!("{digits}\r").as_bytes());
    let af = u16::from(machine.peek(TEXT)) << 8;
    let registers = Registers { pc: DEC_TO_FP, af, iy: ERR_NR, sp: STACK, ..Registers::default() };
    machine.call(registers, FRAMES).ok()?;
    let value = machine.peek_bytes(RESULT, size_of::<Value>()).try_into().ok();
    value.filter(|_| machine.peek(ERR_NR) == NO_ERROR)
}
