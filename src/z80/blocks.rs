//! The block instructions. Bit 3 of the opcode makes one run downwards, and bit 4 repeats it.
//!
//! A pass that repeats leaves flags of its own, which an interrupt handler can see.

use super::alu::{self, CARRY, HALF, PV, SIGN, SUBTRACT, XY, ZERO, flag, logic_flags, value_flags};
use super::execution::Execution;
use super::registers::{self, A, C, F, L};
use super::{Bus, Pair};

impl<B: Bus> Execution<'_, B> {
    /// LDI, LDD, LDIR or LDDR.
    #[inline(always)]
    pub(super) fn block_load(&mut self, opcode: u8) {
        let value = self.bus.read(self.cpu.advance(Pair::Hl, step(opcode)));
        let target = self.cpu.advance(Pair::De, step(opcode));
        self.bus.write(target, value);
        self.bus.idle(target, 2);
        let has_more = self.cpu.advance(Pair::Bc, -1) != 1;
        let xy = xy_from_bits_3_and_1(value.wrapping_add(self.cpu.get(A)));
        self.cpu.set_flags(self.cpu.get(F) & (SIGN | ZERO | CARRY) | xy | flag(PV, has_more));
        if repeats(opcode) && has_more {
            self.repeat(target);
        }
    }

    /// CPI, CPD, CPIR or CPDR.
    #[inline(always)]
    pub(super) fn block_compare(&mut self, opcode: u8) {
        let source = self.cpu.advance(Pair::Hl, step(opcode));
        let (difference, flags) = alu::subtract(self.cpu.get(A), self.bus.read(source), 0);
        self.bus.idle(source, 5);
        let has_more = self.cpu.advance(Pair::Bc, -1) != 1;
        let xy = xy_from_bits_3_and_1(difference.wrapping_sub(u8::from(flags & HALF != 0)));
        let compared = flags & (SIGN | ZERO | HALF | SUBTRACT);
        self.cpu.set_flags(compared | xy | flag(PV, has_more) | self.cpu.carry());
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(step(opcode));
        if repeats(opcode) && has_more && difference != 0 {
            self.repeat(source);
        }
    }

    /// INI, IND, INIR or INDR.
    #[inline(always)]
    pub(super) fn block_input(&mut self, opcode: u8) {
        self.extend_fetch(1);
        let port = self.cpu.advance(Pair::Bc, -0x100);
        let value = self.bus.input(port);
        let target = self.cpu.advance(Pair::Hl, step(opcode));
        self.bus.write(target, value);
        self.cpu.memptr = port.wrapping_add_signed(step(opcode));
        let addend = self.cpu.get(C).wrapping_add(step(opcode) as u8);
        self.finish_transfer(opcode, value, addend, target);
    }

    /// OUTI, OUTD, OTIR or OTDR, which count B down before it goes out with the port.
    #[inline(always)]
    pub(super) fn block_output(&mut self, opcode: u8) {
        self.extend_fetch(1);
        let value = self.bus.read(self.cpu.advance(Pair::Hl, step(opcode)));
        self.cpu.advance(Pair::Bc, -0x100);
        let port = self.cpu.pair(Pair::Bc);
        self.bus.output(port, value);
        self.cpu.memptr = port.wrapping_add_signed(step(opcode));
        self.finish_transfer(opcode, value, self.cpu.get(L), port);
    }

    /// The flags of a transfer through a port come from B, and from a sum that is thrown away.
    #[inline(always)]
    fn finish_transfer(&mut self, opcode: u8, value: u8, addend: u8, last_address: u16) {
        let count = self.cpu.get(registers::B);
        let (sum, carries) = value.overflowing_add(addend);
        let is_negative = value & 0x80 != 0;
        let flags = value_flags(count) | flag(SUBTRACT, is_negative) | flag(CARRY, carries);
        if repeats(opcode) && count != 0 {
            // While PC is moved back, B goes through the ALU once more, with that carry.
            let recounted = match (carries, is_negative) {
                (false, _) => count,
                (true, false) => count.wrapping_add(1),
                (true, true) => count.wrapping_sub(1),
            };
            let parity = logic_flags((sum ^ recounted) & 7 ^ count) & PV;
            self.cpu.set_flags(flags | (count ^ recounted) & HALF | parity);
            self.repeat(last_address);
        } else {
            self.cpu.set_flags(flags | flag(HALF, carries) | logic_flags(sum & 7 ^ count) & PV);
        }
    }

    /// Moves PC back to the instruction, whose address shows in bits 3 and 5 of the flags.
    #[inline(always)]
    fn repeat(&mut self, last_address: u16) {
        self.bus.idle(last_address, 5);
        self.cpu.pc = self.cpu.pc.wrapping_sub(2);
        self.cpu.memptr = self.cpu.pc.wrapping_add(1);
        self.cpu.set_flags(self.cpu.get(F) & !XY | (self.cpu.pc >> 8) as u8 & XY);
    }
}

#[inline(always)]
fn step(opcode: u8) -> i16 {
    if opcode & 0x08 == 0 { 1 } else { -1 }
}

#[inline(always)]
fn repeats(opcode: u8) -> bool {
    opcode & 0x10 != 0
}

#[inline(always)]
fn xy_from_bits_3_and_1(value: u8) -> u8 {
    value & 0x08 | value << 4 & 0x20
}
