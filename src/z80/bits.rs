//! The opcodes after CB: shifts, BIT, RES and SET.

use super::alu::{self, HALF, XY, logic_flags};
use super::execution::Execution;
use super::registers::{MEMORY, Register};
use super::{Bus, Z80};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn bits(&mut self) {
        let opcode = self.fetch_opcode();
        if opcode & 7 == MEMORY {
            let address = self.operand_address();
            self.bits_in_memory(opcode, address);
        } else {
            let register = Register::numbered(opcode);
            let value = self.cpu.get(register);
            if let Some(result) = self.cpu.operate_on_bits(opcode, value, value) {
                self.cpu.set(register, result);
            }
        }
    }

    /// After DD CB or FD CB the operand is always in memory, and the opcode's register gets a copy
    /// of the result. The opcode is read as data, so R does not count it.
    #[inline(always)]
    pub(super) fn indexed_bits(&mut self) {
        let (address, opcode) = self.displaced_address_and_byte();
        if let Some(result) = self.bits_in_memory(opcode, address)
            && opcode & 7 != MEMORY
        {
            self.cpu.set(Register::numbered(opcode), result);
        }
    }

    #[inline(always)]
    fn bits_in_memory(&mut self, opcode: u8, address: u16) -> Option<u8> {
        let value = self.bus.read(address);
        self.bus.idle(address, 1);
        let result = self.cpu.operate_on_bits(opcode, value, (self.cpu.memptr >> 8) as u8)?;
        self.bus.write(address, result);
        Some(result)
    }
}

impl Z80 {
    /// The result. BIT has none, and takes bits 3 and 5 of its flags from `xy`.
    #[inline(always)]
    fn operate_on_bits(&mut self, opcode: u8, value: u8, xy: u8) -> Option<u8> {
        let bit = 1 << (opcode >> 3 & 7);
        match opcode {
            0x00..0x40 => {
                let (result, carry) = alu::shift(opcode, value, self.carry());
                self.set_flags(logic_flags(result) | carry);
                Some(result)
            }
            0x40..0x80 => {
                self.set_flags(logic_flags(value & bit) & !XY | xy & XY | HALF | self.carry());
                None
            }
            0x80..0xC0 => Some(value & !bit),
            0xC0.. => Some(value | bit),
        }
    }
}
