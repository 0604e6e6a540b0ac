//! The Z80's speed, and the opcodes that programs store at run time.

pub const HERTZ: u32 = 3_500_000;

pub const CALL: u8 = 0xCD;
pub const LDIR: [u8; 2] = [0xED, 0xB0];
pub const JP: u8 = 0xC3;
pub const RET: u8 = 0xC9;
/// The restart's address is ORed into it.
pub const RST: u8 = 0xC7;
pub const LD_A_FROM_DE: u8 = 0x1A;
pub const LD_A_FROM_HL: u8 = 0x7E;

/// How many passes of a loop of so many T-states last so long.
pub const fn passes(milliseconds: i32, t_states: i32) -> i32 {
    milliseconds * (HERTZ / 1000) as i32 / t_states
}
