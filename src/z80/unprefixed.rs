//! The main table of opcodes, which DD and FD turn from HL to IX and IY.

use super::alu::{CARRY, HALF};
use super::execution::{Execution, Flow};
use super::registers::{self, A, Register};
use super::{Bus, Last, Pair, Z80};

/// A `match` on an opcode. If `$unrolled`, each value gets its own copy of its arm, in which the
/// opcode is a constant, so that nothing is left of the decoding but one jump.
macro_rules! opcodes {
    ($opcode:ident, $unrolled:ident, { $($($value:literal)|+ => $arm:expr,)* }) => {
        if $unrolled {
            match $opcode {
                $($($value => {
                    #[allow(unused_variables, reason = "an arm for one opcode has no use for it")]
                    let $opcode: u8 = $value;
                    $arm
                })+)*
            }
        } else {
            #[allow(clippy::manual_range_patterns, reason = "unrolling needs every value")]
            match $opcode {
                $($($value)|+ => $arm,)*
            }
        }
    };
}

/// Runs the instruction that `opcode` begins, in a compact copy of the table that serves all but
/// the plain case. This takes the parts of an [`Execution`], so that its caller's stay constants.
#[inline(never)]
pub(super) fn execute(
    cpu: &mut Z80,
    bus: &mut impl Bus,
    hl: Pair,
    pc_step: u16,
    opcode: u8,
) -> Flow {
    Execution { cpu, bus, hl, pc_step }.unprefixed::<false>(opcode)
}

impl<B: Bus> Execution<'_, B> {
    /// Runs the instruction that `opcode` begins.
    #[inline(always)]
    pub(super) fn unprefixed<const UNROLLED: bool>(&mut self, opcode: u8) -> Flow {
        let last = std::mem::take(&mut self.cpu.last);
        opcodes!(opcode, UNROLLED, {
            // NOP; HALT; DI; EI
            0x00 => {},
            0x76 => {
                self.cpu.halted = true;
                return Flow::EndRun;
            },
            0xF3 => (self.cpu.iff1, self.cpu.iff2) = (false, false),
            0xFB => (self.cpu.iff1, self.cpu.iff2, self.cpu.last) = (true, true, Last::Ei),

            // LD r,r'
            0x40 | 0x41 | 0x42 | 0x43 | 0x44 | 0x45 | 0x47
            | 0x48 | 0x49 | 0x4A | 0x4B | 0x4C | 0x4D | 0x4F
            | 0x50 | 0x51 | 0x52 | 0x53 | 0x54 | 0x55 | 0x57
            | 0x58 | 0x59 | 0x5A | 0x5B | 0x5C | 0x5D | 0x5F
            | 0x60 | 0x61 | 0x62 | 0x63 | 0x64 | 0x65 | 0x67
            | 0x68 | 0x69 | 0x6A | 0x6B | 0x6C | 0x6D | 0x6F
            | 0x78 | 0x79 | 0x7A | 0x7B | 0x7C | 0x7D | 0x7F => {
                self.cpu.set(self.register(opcode >> 3), self.cpu.get(self.register(opcode)));
            },
            // LD r,n
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x3E => {
                let value = self.next_byte();
                self.cpu.set(self.register(opcode >> 3), value);
            },
            // LD r,(HL)
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let value = self.read_operand();
                self.cpu.set(Register::numbered(opcode >> 3), value);
            },
            // LD (HL),r
            0x70 | 0x71 | 0x72 | 0x73 | 0x74 | 0x75 | 0x77 => {
                let address = self.operand_address();
                self.bus.write(address, self.cpu.get(Register::numbered(opcode)));
            },
            // LD (HL),n
            0x36 => {
                let (address, value) = match self.hl {
                    Pair::Hl => (self.cpu.pair(Pair::Hl), self.next_byte()),
                    _ => self.displaced_address_and_byte(),
                };
                self.bus.write(address, value);
            },
            // LD A,(BC); LD A,(DE); LD A,(nn)
            0x0A | 0x1A | 0x3A => {
                let address = self.address_for_a(opcode);
                self.load_a(address);
            },
            // LD (BC),A; LD (DE),A; LD (nn),A
            0x02 | 0x12 | 0x32 => {
                let address = self.address_for_a(opcode);
                let a = self.a_bound_for(address);
                self.bus.write(address, a);
            },

            // LD rr,nn
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.next_word();
                self.cpu.set_pair(self.pair_of(opcode, Pair::Sp), value);
            },
            // LD HL,(nn); LD (nn),HL; LD SP,HL
            0x2A => self.load_pair(self.hl),
            0x22 => self.store_pair(self.hl),
            0xF9 => {
                self.extend_fetch(2);
                self.cpu.set_pair(Pair::Sp, self.cpu.pair(self.hl));
            },
            // PUSH
            0xC5 | 0xD5 | 0xE5 | 0xF5 => {
                self.extend_fetch(1);
                self.push(self.cpu.pair(self.pair_of(opcode, Pair::Af)));
            },
            // POP
            0xC1 | 0xD1 | 0xE1 | 0xF1 => {
                let value = self.pop();
                self.cpu.set_pair(self.pair_of(opcode, Pair::Af), value);
            },

            // EX AF,AF'; EX DE,HL; EX (SP),HL; EXX
            0x08 => self.cpu.exchange(Pair::Af, Pair::AfAlt),
            0xEB => self.cpu.exchange(Pair::De, Pair::Hl),
            0xE3 => self.exchange_with_stack(),
            0xD9 => {
                self.cpu.exchange(Pair::Bc, Pair::BcAlt);
                self.cpu.exchange(Pair::De, Pair::DeAlt);
                self.cpu.exchange(Pair::Hl, Pair::HlAlt);
            },

            // ADD, ADC, SUB, SBC, AND, XOR, OR and CP: with r, with (HL), and with n
            0x80 | 0x81 | 0x82 | 0x83 | 0x84 | 0x85 | 0x87
            | 0x88 | 0x89 | 0x8A | 0x8B | 0x8C | 0x8D | 0x8F
            | 0x90 | 0x91 | 0x92 | 0x93 | 0x94 | 0x95 | 0x97
            | 0x98 | 0x99 | 0x9A | 0x9B | 0x9C | 0x9D | 0x9F
            | 0xA0 | 0xA1 | 0xA2 | 0xA3 | 0xA4 | 0xA5 | 0xA7
            | 0xA8 | 0xA9 | 0xAA | 0xAB | 0xAC | 0xAD | 0xAF
            | 0xB0 | 0xB1 | 0xB2 | 0xB3 | 0xB4 | 0xB5 | 0xB7
            | 0xB8 | 0xB9 | 0xBA | 0xBB | 0xBC | 0xBD | 0xBF => {
                self.cpu.accumulate(opcode, self.cpu.get(self.register(opcode)));
            },
            0x86 | 0x8E | 0x96 | 0x9E | 0xA6 | 0xAE | 0xB6 | 0xBE => {
                let value = self.read_operand();
                self.cpu.accumulate(opcode, value);
            },
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                let value = self.next_byte();
                self.cpu.accumulate(opcode, value);
            },
            // INC r; DEC r
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x3C
            | 0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x3D => {
                let register = self.register(opcode >> 3);
                let result = self.cpu.count(opcode, self.cpu.get(register));
                self.cpu.set(register, result);
            },
            // INC (HL); DEC (HL)
            0x34 | 0x35 => {
                let address = self.operand_address();
                let result = self.cpu.count(opcode, self.bus.read(address));
                self.bus.idle(address, 1);
                self.bus.write(address, result);
            },
            // RLCA; RRCA; RLA; RRA; DAA; CPL
            0x07 | 0x0F | 0x17 | 0x1F => self.cpu.rotate_a(opcode),
            0x27 => self.cpu.decimal_adjust(),
            0x2F => self.cpu.complement_a(),
            // SCF; CCF
            0x37 | 0x3F => {
                self.cpu.last = last;
                let clears = opcode == 0x3F && self.cpu.carry() != 0;
                self.cpu.set_carry(if clears { HALF } else { CARRY });
            },

            // INC rr; DEC rr
            0x03 | 0x13 | 0x23 | 0x33 | 0x0B | 0x1B | 0x2B | 0x3B => {
                self.extend_fetch(2);
                let step = if opcode & 0x08 == 0 { 1 } else { -1 };
                self.cpu.advance(self.pair_of(opcode, Pair::Sp), step);
            },
            // ADD HL,rr
            0x09 | 0x19 | 0x29 | 0x39 => {
                self.extend_fetch(7);
                let left = self.cpu.pair(self.hl);
                let sum = self.cpu.add_words(left, self.cpu.pair(self.pair_of(opcode, Pair::Sp)));
                self.cpu.set_pair(self.hl, sum);
                self.cpu.memptr = left.wrapping_add(1);
            },

            // JR; JR cc; DJNZ
            0x18 => self.jump_relative_if(true),
            0x20 | 0x28 | 0x30 | 0x38 => {
                self.jump_relative_if(self.cpu.meets_condition(opcode & 0x18));
            },
            0x10 => {
                self.extend_fetch(1);
                let count = self.cpu.get(registers::B).wrapping_sub(1);
                self.cpu.set(registers::B, count);
                self.jump_relative_if(count != 0);
            },
            // JP (HL); JP; JP cc
            0xE9 => self.cpu.pc = self.cpu.pair(self.hl),
            0xC3 => self.jump_if(true),
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                self.jump_if(self.cpu.meets_condition(opcode));
            },
            // CALL; CALL cc; RST
            0xCD => self.call_if(true),
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                self.call_if(self.cpu.meets_condition(opcode));
            },
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                self.extend_fetch(1);
                self.call(u16::from(opcode & 0x38));
            },
            // RET; RET cc
            0xC9 => self.ret(),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                self.extend_fetch(1);
                if self.cpu.meets_condition(opcode) {
                    self.ret();
                }
            },

            // IN A,(n); OUT (n),A
            0xDB => {
                let port = u16::from_le_bytes([self.next_byte(), self.cpu.get(A)]);
                self.cpu.set(A, self.bus.input(port));
                self.cpu.memptr = port.wrapping_add(1);
            },
            0xD3 => {
                let port = u16::from_le_bytes([self.next_byte(), self.cpu.get(A)]);
                let a = self.a_bound_for(port);
                self.bus.output(port, a);
            },

            // The prefixes
            0xCB => match self.hl {
                Pair::Hl => self.bits(),
                _ => self.indexed_bits(),
            },
            0xED => super::extended::execute(self.cpu, self.bus, self.pc_step),
            0xDD | 0xFD => {
                if self.hl != Pair::Hl {
                    self.cpu.last = if opcode == 0xDD { Last::PrefixDd } else { Last::PrefixFd };
                    return Flow::EndRun;
                }
                // Q outlasts a prefix. That is what SingleStepTests has, with no second source.
                self.cpu.last = last;
                return self.indexed(if opcode == 0xDD { Pair::Ix } else { Pair::Iy });
            },
        });
        Flow::Continue
    }

    /// Runs what follows a DD or an FD.
    #[inline(always)]
    pub(super) fn indexed(&mut self, index: Pair) -> Flow {
        let opcode = self.fetch_opcode();
        execute(self.cpu, self.bus, index, self.pc_step, opcode)
    }

    #[inline(always)]
    fn read_operand(&mut self) -> u8 {
        let address = self.operand_address();
        self.bus.read(address)
    }

    #[inline(always)]
    fn address_for_a(&mut self, opcode: u8) -> u16 {
        match opcode >> 4 {
            0 => self.cpu.pair(Pair::Bc),
            1 => self.cpu.pair(Pair::De),
            _ => self.next_word(),
        }
    }

    #[inline(always)]
    fn exchange_with_stack(&mut self) {
        let sp = self.cpu.pair(Pair::Sp);
        let above = sp.wrapping_add(1);
        let [low, high] = self.cpu.pair(self.hl).to_le_bytes();
        let value = self.read_word(sp);
        self.bus.idle(above, 1);
        self.bus.write(above, high);
        self.bus.write(sp, low);
        self.bus.idle(sp, 2);
        self.cpu.set_pair(self.hl, value);
        self.cpu.memptr = value;
    }

    #[inline(always)]
    fn jump_relative_if(&mut self, is_taken: bool) {
        let distance = self.next_byte().cast_signed();
        if is_taken {
            self.extend_next_byte(5);
            self.jump(self.cpu.pc.wrapping_add_signed(distance.into()));
        }
    }

    #[inline(always)]
    fn jump_if(&mut self, is_taken: bool) {
        self.cpu.memptr = self.next_word();
        if is_taken {
            self.cpu.pc = self.cpu.memptr;
        }
    }

    #[inline(always)]
    fn call_if(&mut self, is_taken: bool) {
        self.cpu.memptr = self.next_word();
        if is_taken {
            self.extend_next_byte(1);
            self.call(self.cpu.memptr);
        }
    }
}
