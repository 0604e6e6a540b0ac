//! What each instruction with a shortcut does. x, y and z are an opcode's octal digits.

use rustzx_z80::{FLAG_CARRY, FLAG_PV, FLAG_SIGN, FLAG_ZERO, RegName8, RegName16};

use super::{Runner, arithmetic};

/// Operands by their numbers in an opcode. Number 6 is not F but the byte at HL.
const REGISTERS: [RegName8; 8] = {
    use RegName8::*;
    [B, C, D, E, H, L, F, A]
};
const AT_HL: u8 = 6;
const PAIRS: [RegName16; 4] = [RegName16::BC, RegName16::DE, RegName16::HL, RegName16::SP];
const STACKED: [RegName16; 4] = [RegName16::BC, RegName16::DE, RegName16::HL, RegName16::AF];

/// All but DAA, SCF, CCF, HALT, OUT, IN, EX (SP),HL, DI, EI and three prefixes.
#[inline(always)]
pub(super) const fn has_shortcut(opcode: u8) -> bool {
    !matches!(
        opcode,
        0x27 | 0x37 | 0x3F | 0x76 | 0xD3 | 0xDB | 0xE3 | 0xF3 | 0xFB | 0xDD | 0xED | 0xFD
    )
}

impl Runner<'_, '_> {
    /// Carries on from the opcode's fetch. Reads and writes count their own cycles.
    #[inline(always)]
    pub(super) fn execute(&mut self, opcode: u8) {
        let (x, y, z) = (opcode >> 6, opcode >> 3 & 7, opcode & 7);
        let (pair, is_odd) = (usize::from(y / 2), y % 2 == 1);
        let (a, flags) = (self.regs.get_acc(), self.regs.get_flags());
        match (x, y, z) {
            (0, 0, 0) => {}
            (0, 1, 0) => self.regs.swap_af_alt(),
            // DJNZ
            (0, 2, 0) => {
                self.cycles += 1;
                let count = self.regs.dec_reg_8(RegName8::B);
                self.jump_relative(count != 0);
            }
            (0, 3, 0) => self.jump_relative(true),
            (0, _, 0) => self.jump_relative(holds(y - 4, flags)),
            // ADD HL,rr
            (0, _, 1) if is_odd => {
                let (hl, operand) = (self.regs.get_hl(), self.regs.get_reg_16(PAIRS[pair]));
                let (sum, flags) = arithmetic::add_words(hl, operand, flags);
                self.regs.set_mem_ptr(hl.wrapping_add(1));
                self.regs.set_hl(sum);
                self.regs.set_flags(flags);
                self.cycles += 7;
            }
            // LD rr,nn
            (0, _, 1) => {
                let value = self.fetch_word();
                self.regs.set_reg_16(PAIRS[pair], value);
            }
            (0, _, 2) => self.load_indirect(y),
            // INC rr, DEC rr
            (0, _, 3) => {
                let value = self.regs.get_reg_16(PAIRS[pair]);
                let step = if is_odd { -1 } else { 1 };
                self.regs.set_reg_16(PAIRS[pair], value.wrapping_add_signed(step));
                self.cycles += 2;
            }
            // INC r, DEC r
            (0, _, 4 | 5) => {
                let (value, flags) = arithmetic::count(self.get_to_modify(y), z == 5, flags);
                self.regs.set_flags(flags);
                self.set(y, value);
            }
            // LD r,n
            (0, _, 6) => {
                let value = self.fetch();
                self.set(y, value);
            }
            (0, 5, 7) => self.set_af(arithmetic::complement(a, flags)),
            (0, _, _) => self.set_af(arithmetic::rotate_a(y, a, flags)),
            // LD r,r
            (1, _, _) => {
                let value = self.get(z);
                self.set(y, value);
            }
            // ADD, ADC, SUB, SBC, AND, XOR, OR, CP
            (2, _, _) | (_, _, 6) => {
                let operand = if x == 2 { self.get(z) } else { self.fetch() };
                self.set_af(arithmetic::accumulate(y, a, operand, flags));
            }
            // RET cc
            (_, _, 0) => {
                self.cycles += 1;
                if holds(y, flags) {
                    self.ret();
                }
            }
            (_, 1, 1) => self.ret(),
            (_, 3, 1) => self.regs.exx(),
            (_, 5, 1) => self.pc = self.regs.get_hl(),
            (_, 7, 1) => {
                self.regs.set_sp(self.regs.get_hl());
                self.cycles += 2;
            }
            (_, _, 1) => {
                let value = self.pop();
                self.regs.set_reg_16(STACKED[pair], value);
            }
            // JP cc; JP
            (_, _, 2) | (_, 0, 3) => {
                let target = self.fetch_target();
                if z == 3 || holds(y, flags) {
                    self.pc = target;
                }
            }
            // EX DE,HL
            (_, _, 3) => {
                let (de, hl) = (self.regs.get_de(), self.regs.get_hl());
                self.regs.set_de(hl);
                self.regs.set_hl(de);
            }
            // CALL cc; CALL
            (_, _, 4) | (_, 1, 5) => {
                let target = self.fetch_target();
                if z == 5 || holds(y, flags) {
                    self.push(self.pc);
                    self.pc = target;
                }
            }
            (_, _, 5) => self.push(self.regs.get_reg_16(STACKED[pair])),
            // RST
            _ => {
                self.push(self.pc);
                self.jump(u16::from(y) * 8);
            }
        }
    }

    /// The instructions after the CB prefix: shifts, BIT, RES and SET.
    #[inline(always)]
    pub(super) fn execute_bit_group(&mut self, opcode: u8) {
        let (x, y, z) = (opcode >> 6, opcode >> 3 & 7, opcode & 7);
        let (value, flags) = (self.get_to_modify(z), self.regs.get_flags());
        match x {
            0 => {
                let (value, flags) = arithmetic::shift(y, value, flags);
                self.regs.set_flags(flags);
                self.set(z, value);
            }
            1 => {
                let copied = if z == AT_HL { (self.regs.get_mem_ptr() >> 8) as u8 } else { value };
                self.regs.set_flags(arithmetic::test_bit(value & 1 << y, copied, flags));
            }
            2 => self.set(z, value & !(1 << y)),
            _ => self.set(z, value | 1 << y),
        }
    }

    /// Between A and (BC), (DE) or (nn), or between HL and (nn). An odd `y` loads the register.
    #[inline(always)]
    fn load_indirect(&mut self, y: u8) {
        let address = match y / 2 {
            0 => self.regs.get_bc(),
            1 => self.regs.get_de(),
            _ => self.fetch_word(),
        };
        let next = self.regs.set_mem_ptr(address.wrapping_add(1));
        match y {
            4 => {
                self.write(address, self.regs.get_l());
                self.write(next, self.regs.get_h());
            }
            5 => {
                let value = self.read_word(address);
                self.regs.set_hl(value);
            }
            0 | 2 | 6 => {
                self.write(address, self.regs.get_acc());
                self.regs.set_mem_ptr(u16::from_le_bytes([next as u8, self.regs.get_acc()]));
            }
            _ => {
                let value = self.read(address);
                self.regs.set_acc(value);
            }
        }
    }

    #[inline(always)]
    fn get(&mut self, operand: u8) -> u8 {
        match operand {
            AT_HL => self.read(self.regs.get_hl()),
            _ => self.regs.get_reg_8(REGISTERS[usize::from(operand)]),
        }
    }

    #[inline(always)]
    fn get_to_modify(&mut self, operand: u8) -> u8 {
        self.cycles += u32::from(operand == AT_HL);
        self.get(operand)
    }

    #[inline(always)]
    fn set(&mut self, operand: u8, value: u8) {
        match operand {
            AT_HL => self.write(self.regs.get_hl(), value),
            _ => _ = self.regs.set_reg_8(REGISTERS[usize::from(operand)], value),
        }
    }

    #[inline(always)]
    fn set_af(&mut self, (a, flags): (u8, u8)) {
        self.regs.set_acc(a);
        self.regs.set_flags(flags);
    }

    /// MEMPTR takes the address of a jump or call, even if that is not made.
    #[inline(always)]
    fn fetch_target(&mut self) -> u16 {
        let target = self.fetch_word();
        self.regs.set_mem_ptr(target)
    }

    #[inline(always)]
    fn jump(&mut self, target: u16) {
        self.pc = self.regs.set_mem_ptr(target);
    }

    #[inline(always)]
    fn jump_relative(&mut self, is_taken: bool) {
        let distance = self.fetch().cast_signed();
        if is_taken {
            self.jump(self.pc.wrapping_add_signed(distance.into()));
            self.cycles += 5;
        }
    }

    #[inline(always)]
    fn ret(&mut self) {
        let target = self.pop();
        self.jump(target);
    }
}

/// NZ, Z, NC, C, PO, PE, P, M.
#[inline(always)]
fn holds(condition: u8, flags: u8) -> bool {
    let flag = [FLAG_ZERO, FLAG_CARRY, FLAG_PV, FLAG_SIGN][usize::from(condition / 2)];
    (flags & flag != 0) == (condition % 2 == 1)
}
