//! The CPU's registers as [`Registers`].

use crate::spectrum::Registers;
use crate::z80::{InterruptMode, Pair, Z80};

pub(in crate::spectrum) fn of(cpu: &Z80) -> Registers {
    Registers {
        af: cpu.pair(Pair::Af),
        bc: cpu.pair(Pair::Bc),
        de: cpu.pair(Pair::De),
        hl: cpu.pair(Pair::Hl),
        af_alt: cpu.pair(Pair::AfAlt),
        bc_alt: cpu.pair(Pair::BcAlt),
        de_alt: cpu.pair(Pair::DeAlt),
        hl_alt: cpu.pair(Pair::HlAlt),
        ix: cpu.pair(Pair::Ix),
        iy: cpu.pair(Pair::Iy),
        sp: cpu.pair(Pair::Sp),
        pc: cpu.instruction_address(),
        i: cpu.i,
        r: cpu.r(),
        iff1: cpu.iff1,
        iff2: cpu.iff2,
        im: cpu.mode as u8,
    }
}

/// A CPU that was halted has `pc` at its HALT, and so runs that again.
pub(in crate::spectrum) fn cpu_with(new: &Registers) -> Z80 {
    let mut cpu = Z80::default();
    for (pair, value) in [
        (Pair::Af, new.af),
        (Pair::Bc, new.bc),
        (Pair::De, new.de),
        (Pair::Hl, new.hl),
        (Pair::AfAlt, new.af_alt),
        (Pair::BcAlt, new.bc_alt),
        (Pair::DeAlt, new.de_alt),
        (Pair::HlAlt, new.hl_alt),
        (Pair::Ix, new.ix),
        (Pair::Iy, new.iy),
        (Pair::Sp, new.sp),
    ] {
        cpu.set_pair(pair, value);
    }
    (cpu.pc, cpu.i) = (new.pc, new.i);
    cpu.set_r(new.r);
    (cpu.iff1, cpu.iff2) = (new.iff1, new.iff2);
    cpu.mode = match new.im {
        0 => InterruptMode::Zero,
        1 => InterruptMode::One,
        _ => InterruptMode::Two,
    };
    cpu
}
