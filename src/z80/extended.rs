//! The opcodes after ED, on which DD and FD have no effect.

use super::alu::{self, PV, flag, logic_flags, value_flags};
use super::execution::Execution;
use super::registers::{A, MEMORY, Register};
use super::{Bus, InterruptMode, Last, Pair, Z80};

/// Runs what follows an ED.
#[inline(never)]
pub(super) fn execute(cpu: &mut Z80, bus: &mut impl Bus, pc_step: u16) {
    Execution { cpu, bus, hl: Pair::Hl, pc_step }.extended();
}

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    fn extended(&mut self) {
        let opcode = self.fetch_opcode();
        // Where other opcodes have (HL), IN only sets the flags, and OUT writes zero.
        let register = (opcode >> 3 & 7 != MEMORY).then(|| Register::numbered(opcode >> 3));
        match opcode {
            // IN r,(C)
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => {
                let port = self.port_in_bc();
                let value = self.bus.input(port);
                self.cpu.set_flags(logic_flags(value) | self.cpu.carry());
                if let Some(register) = register {
                    self.cpu.set(register, value);
                }
            }
            // OUT (C),r
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => {
                let port = self.port_in_bc();
                self.bus.output(port, register.map_or(0, |register| self.cpu.get(register)));
            }
            // SBC HL,rr; ADC HL,rr
            0x42 | 0x52 | 0x62 | 0x72 | 0x4A | 0x5A | 0x6A | 0x7A => {
                self.extend_fetch(7);
                let left = self.cpu.pair(Pair::Hl);
                let right = self.cpu.pair(self.pair_of(opcode, Pair::Sp));
                let result = self.cpu.carry_words(opcode, left, right);
                self.cpu.set_pair(Pair::Hl, result);
                self.cpu.memptr = left.wrapping_add(1);
            }
            // LD (nn),rr; LD rr,(nn)
            0x43 | 0x53 | 0x63 | 0x73 => self.store_pair(self.pair_of(opcode, Pair::Sp)),
            0x4B | 0x5B | 0x6B | 0x7B => self.load_pair(self.pair_of(opcode, Pair::Sp)),
            // NEG
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => {
                let (result, flags) = alu::subtract(0, self.cpu.get(A), 0);
                self.cpu.set(A, result);
                self.cpu.set_flags(flags);
            }
            // RETN; RETI
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                if self.cpu.iff2 && !self.cpu.iff1 {
                    self.cpu.last = Last::RestoredIff1;
                }
                self.cpu.iff1 = self.cpu.iff2;
                self.ret();
            }
            0x46 | 0x4E | 0x66 | 0x6E => self.cpu.mode = InterruptMode::Zero,
            0x56 | 0x76 => self.cpu.mode = InterruptMode::One,
            0x5E | 0x7E => self.cpu.mode = InterruptMode::Two,
            // LD I,A; LD R,A; LD A,I; LD A,R
            0x47 => {
                self.extend_fetch(1);
                self.cpu.i = self.cpu.get(A);
            }
            0x4F => {
                self.extend_fetch(1);
                self.cpu.set_r(self.cpu.get(A));
            }
            0x57 => self.load_a_with_iff2(self.cpu.i),
            0x5F => self.load_a_with_iff2(self.cpu.r()),
            // RRD; RLD
            0x67 | 0x6F => self.rotate_digits(opcode),
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_load(opcode),
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(opcode),
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(opcode),
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(opcode),
            _ => {}
        }
    }

    #[inline(always)]
    fn port_in_bc(&mut self) -> u16 {
        let port = self.cpu.pair(Pair::Bc);
        self.cpu.memptr = port.wrapping_add(1);
        port
    }

    #[inline(always)]
    fn load_a_with_iff2(&mut self, value: u8) {
        self.extend_fetch(1);
        self.cpu.set(A, value);
        self.cpu.set_flags(value_flags(value) | flag(PV, self.cpu.iff2) | self.cpu.carry());
        self.cpu.last = Last::ReadIff2;
    }

    #[inline(always)]
    fn rotate_digits(&mut self, opcode: u8) {
        let (address, a) = (self.cpu.pair(Pair::Hl), self.cpu.get(A));
        let value = self.bus.read(address);
        let (stored, digit) = match opcode & 0x08 {
            0 => (a << 4 | value >> 4, value & 0x0F),
            _ => (value << 4 | a & 0x0F, value >> 4),
        };
        self.bus.idle(address, 4);
        self.bus.write(address, stored);
        let result = a & 0xF0 | digit;
        self.cpu.set(A, result);
        self.cpu.set_flags(logic_flags(result) | self.cpu.carry());
        self.cpu.memptr = address.wrapping_add(1);
    }
}
