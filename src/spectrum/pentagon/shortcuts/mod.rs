//! Runs the common instructions on rustzx-z80's registers without going through its decoder, which
//! would take most of the time.
//!
//! The crate remains the CPU: it takes interrupts, ports, HALT, the DD, ED and FD prefixes, the
//! rare instructions, and everything while DOS is paged in. The tests compare the two.

mod arithmetic;
mod instructions;
#[cfg(test)]
mod tests;

use rustzx_z80::Regs;

use super::bus::Bus;
use crate::spectrum::board::Stops;
use crate::spectrum::dos;

/// The counters that every instruction moves are copied here, to stay in the host's registers.
struct Runner<'a, 'b> {
    regs: &'a mut Regs,
    bus: &'a mut Bus<'b>,
    pc: u16,
    cycles: u32,
    fetches: u32,
}

/// Calls `$runner.$method` with `$opcode` as a constant. Each call is inlined and loses its
/// decoding, which leaves one jump for an instruction.
macro_rules! dispatch {
    ($runner:ident.$method:ident($opcode:expr)) => {
        dispatch!($runner, $method, $opcode, [] 0 16 32 48 64 80 96 112 128 144 160 176 192 208 224 240)
    };
    ($runner:ident, $method:ident, $opcode:expr, [$($all:tt)*] $row:literal $($rows:literal)*) => {
        dispatch!($runner, $method, $opcode, [$($all)*
            ($row + 0) ($row + 1) ($row + 2) ($row + 3) ($row + 4) ($row + 5) ($row + 6) ($row + 7)
            ($row + 8) ($row + 9) ($row + 10) ($row + 11) ($row + 12) ($row + 13) ($row + 14) ($row + 15)
        ] $($rows)*)
    };
    ($runner:ident, $method:ident, $opcode:expr, [$($all:tt)*]) => {
        match $opcode {
            $(opcode if opcode == $all => $runner.$method($all),)*
            _ => unreachable!("every byte has an arm"),
        }
    };
}

/// Runs until `end` cycles, a stop or the way into DOS, and then returns true. Returns false on
/// coming to an instruction that has no shortcut. [`Bus::allows_shortcuts`] must hold.
#[inline(never)]
pub(super) fn run(regs: &mut Regs, bus: &mut Bus, end: u32, stops: &Stops) -> bool {
    let mut runner = Runner { pc: regs.get_pc(), cycles: bus.cycles, fetches: 0, regs, bus };
    let has_arrived = loop {
        if !dispatch!(runner.step(runner.bus.memory.read(runner.pc))) {
            break false;
        }
        if runner.cycles >= end || stops.contains(runner.pc) || dos::pages_in(runner.pc) {
            break true;
        }
    };
    let Runner { regs, bus, pc, cycles, fetches } = runner;
    regs.set_pc(pc);
    super::cpu::refresh(regs, fetches);
    bus.cycles = cycles;
    has_arrived
}

impl Runner<'_, '_> {
    #[inline(always)]
    fn step(&mut self, opcode: u8) -> bool {
        if !instructions::has_shortcut(opcode) {
            return false;
        }
        self.regs.step_q();
        self.fetch_opcode();
        if opcode == 0xCB {
            let opcode = self.fetch_opcode();
            self.execute_bit_group(opcode);
        } else {
            self.execute(opcode);
        }
        true
    }

    #[inline(always)]
    fn fetch_opcode(&mut self) -> u8 {
        self.fetches += 1;
        self.cycles += 1;
        self.fetch()
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let value = self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 3;
        self.bus.memory.read(address)
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 3;
        self.bus.write_at(self.cycles, address, value);
    }

    #[inline(always)]
    fn push(&mut self, value: u16) {
        self.cycles += 1;
        for byte in value.to_be_bytes() {
            let address = self.regs.dec_sp();
            self.write(address, byte);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> u16 {
        let address = self.regs.get_sp();
        self.regs.set_sp(address.wrapping_add(2));
        self.read_word(address)
    }
}
