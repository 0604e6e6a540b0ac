//! The steps that instructions are made of, each with its cycles on the bus.

use super::registers::{A, Register};
use super::{Bus, Last, Pair, Z80};

/// A CPU at work on its bus. The last two fields are constants wherever speed matters.
pub(super) struct Execution<'a, B> {
    pub cpu: &'a mut Z80,
    pub bus: &'a mut B,
    /// What the opcode's HL stands for: after a prefix, IX or IY.
    pub hl: Pair,
    /// How far PC moves for each byte: not at all, if the instruction comes from a device.
    pub pc_step: u16,
}

/// Whether a run may go on after an instruction.
#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    EndRun,
}

impl<'a, B: Bus> Execution<'a, B> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Z80, bus: &'a mut B) -> Self {
        Self { cpu, bus, hl: Pair::Hl, pc_step: 1 }
    }

    #[inline(always)]
    pub fn fetch_opcode(&mut self) -> u8 {
        let (address, refresh) = (self.step_pc(), self.cpu.refresh());
        self.bus.fetch(address, refresh)
    }

    /// The fetch of a halted CPU, or of one that answers an NMI.
    #[inline(always)]
    pub fn fetch_in_vain(&mut self) {
        let refresh = self.cpu.refresh();
        self.bus.fetch(self.cpu.pc, refresh);
        self.cpu.last = Last::Other;
    }

    /// Idles directly after a fetch.
    #[inline(always)]
    pub fn extend_fetch(&mut self, t_states: u8) {
        self.bus.idle(self.cpu.last_refreshed(), t_states);
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        let address = self.step_pc();
        self.bus.read_code(address)
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        u16::from_le_bytes([self.next_byte(), self.next_byte()])
    }

    /// Idles directly after [`Self::next_byte`].
    #[inline(always)]
    pub fn extend_next_byte(&mut self, t_states: u8) {
        self.bus.idle(self.cpu.pc.wrapping_sub(self.pc_step), t_states);
    }

    #[inline(always)]
    pub fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.bus.read(address), self.bus.read(address.wrapping_add(1))])
    }

    /// The register with this number in an opcode that has no `(HL)`.
    #[inline(always)]
    pub fn register(&self, number: u8) -> Register {
        Register::numbered_with(number, self.hl)
    }

    /// BC, DE, HL or `last`, by bits 4 and 5 of `opcode`.
    #[inline(always)]
    pub fn pair_of(&self, opcode: u8, last: Pair) -> Pair {
        match opcode >> 4 & 3 {
            0 => Pair::Bc,
            1 => Pair::De,
            2 => self.hl,
            _ => last,
        }
    }

    /// The address of `(HL)`, or of `(IX+d)` with the cycles that it takes.
    #[inline(always)]
    pub fn operand_address(&mut self) -> u16 {
        if self.hl == Pair::Hl {
            return self.cpu.pair(Pair::Hl);
        }
        let address = self.displaced_address();
        self.extend_next_byte(5);
        address
    }

    /// The address of `(IX+d)` and the byte after d, which is read while the two are added.
    #[inline(always)]
    pub fn displaced_address_and_byte(&mut self) -> (u16, u8) {
        let both = (self.displaced_address(), self.next_byte());
        self.extend_next_byte(2);
        both
    }

    /// `LD rr,(nn)`.
    #[inline(always)]
    pub fn load_pair(&mut self, pair: Pair) {
        let address = self.next_word();
        let value = self.read_word(address);
        self.cpu.set_pair(pair, value);
        self.cpu.memptr = address.wrapping_add(1);
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub fn store_pair(&mut self, pair: Pair) {
        let address = self.next_word();
        let [low, high] = self.cpu.pair(pair).to_le_bytes();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write(address, low);
        self.bus.write(address.wrapping_add(1), high);
    }

    #[inline(always)]
    pub fn load_a(&mut self, address: u16) {
        let value = self.bus.read(address);
        self.cpu.set(A, value);
        self.cpu.memptr = address.wrapping_add(1);
    }

    /// A, on its way to `address` in memory or among the ports. It passes through MEMPTR.
    #[inline(always)]
    pub fn a_bound_for(&mut self, address: u16) -> u8 {
        let a = self.cpu.get(A);
        self.cpu.memptr = u16::from_be_bytes([a, address.wrapping_add(1) as u8]);
        a
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        let [low, high] = value.to_le_bytes();
        let sp = self.cpu.advance(Pair::Sp, -2);
        self.bus.write(sp.wrapping_sub(1), high);
        self.bus.write(sp.wrapping_sub(2), low);
        self.bus.note_push(sp.wrapping_sub(2));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let sp = self.cpu.advance(Pair::Sp, 2);
        self.read_word(sp)
    }

    #[inline(always)]
    pub fn jump(&mut self, address: u16) {
        (self.cpu.pc, self.cpu.memptr) = (address, address);
    }

    #[inline(always)]
    pub fn call(&mut self, address: u16) {
        self.push(self.cpu.pc);
        self.bus.note_call(self.cpu.pair(Pair::Sp), self.cpu.pc, address);
        self.jump(address);
    }

    #[inline(always)]
    pub fn ret(&mut self) {
        let address = self.pop();
        self.bus.note_return(self.cpu.pair(Pair::Sp).wrapping_sub(2), address);
        self.jump(address);
    }

    #[inline(always)]
    fn displaced_address(&mut self) -> u16 {
        let displacement = self.next_byte().cast_signed();
        self.cpu.memptr = self.cpu.pair(self.hl).wrapping_add_signed(displacement.into());
        self.cpu.memptr
    }

    #[inline(always)]
    fn step_pc(&mut self) -> u16 {
        let address = self.cpu.pc;
        self.cpu.pc = address.wrapping_add(self.pc_step);
        address
    }
}
