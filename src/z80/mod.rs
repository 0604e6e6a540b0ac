//! The NMOS Zilog Z80, exact to the machine cycle. It knows only a [`Bus`].
//!
//! A [`Z80`] is a plain value that holds all of the chip's state, and no clock: the bus counts the
//! time as it is asked for cycles. A machine calls [`Z80::accept_interrupt`] and [`Z80::run`] in
//! turn, and [`Bus::proceeds`] decides how long a run lasts.
//!
//! The `disassembler` turns bytes into an [`Instruction`] for people to read.
//!
//! Not emulated: BUSRQ, the special reset, the ways in which CMOS and NEC chips differ, and the
//! signal that RETI gives to a chain of Zilog's peripherals.

mod alu;
mod bits;
mod blocks;
mod bus;
mod disassembler;
mod dynamic;
mod execution;
mod extended;
mod interrupts;
mod registers;
#[cfg(test)]
pub(crate) mod tests;
mod unprefixed;

use serde::{Deserialize, Serialize};

pub(crate) use bus::Bus;
pub use disassembler::Instruction;
pub(crate) use disassembler::Operand;
use execution::{Execution, Flow};
pub(crate) use registers::Pair;
use registers::RegisterFile;

/// The default has every register zero, and interrupts off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Z80 {
    file: RegisterFile,
    /// A halted CPU has this past its HALT.
    pub pc: u16,
    /// The hidden register that is also called WZ. `BIT n,(HL)` shows two of its bits.
    pub memptr: u16,
    pub i: u8,
    /// Bits 0 to 6 are those of R. Counting in a whole byte spares each fetch a mask.
    refresh_counter: u8,
    r_bit_7: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub mode: InterruptMode,
    pub halted: bool,
    pub last: Last,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum InterruptMode {
    /// Runs the instruction that the device supplies.
    #[default]
    Zero,
    /// Calls 0038.
    One,
    /// Calls the address that is stored at I and the device's byte.
    Two,
}

/// What the last instruction was, as far as that affects the next one or an interrupt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Last {
    #[default]
    Other,
    /// One that computed flags, which leaves them in the hidden register Q too.
    SetFlags,
    /// `LD A,I` or `LD A,R`, which also compute flags.
    ReadIff2,
    Ei,
    /// A RETN or RETI that turned interrupts back on after an NMI.
    RestoredIff1,
    /// A DD that followed another prefix, and whose instruction is still to come.
    PrefixDd,
    /// The same for FD.
    PrefixFd,
}

impl Z80 {
    /// Runs one instruction, and then more for as long as the bus [proceeds](Bus::proceeds).
    ///
    /// A run also ends at a HALT, after each fetch of a halted CPU, and within a row of prefixes,
    /// which could be endless. One pass of a repeating block instruction is an instruction.
    #[inline(never)]
    pub fn run(&mut self, bus: &mut impl Bus) {
        let mut execution = Execution::new(self, bus);
        if execution.cpu.halted {
            execution.fetch_in_vain();
            return;
        }
        if let Some(index) = execution.cpu.pending_index() {
            execution.indexed(index);
            return;
        }
        // A fetch that directly follows `proceeds` can share its tests of the address.
        let mut opcode = execution.fetch_opcode();
        while execution.unprefixed::<true>(opcode) == Flow::Continue
            && execution.bus.proceeds(execution.cpu.pc)
        {
            opcode = execution.fetch_opcode();
        }
    }

    /// The address of the next instruction, or of the HALT in which the CPU waits.
    #[inline]
    pub fn instruction_address(&self) -> u16 {
        self.pc.wrapping_sub(self.halted.into())
    }

    /// Stands for so many fetches of a halted CPU, on a bus that need not see them.
    pub fn skip_halted_fetches(&mut self, fetches: u32) {
        self.refresh_counter = self.refresh_counter.wrapping_add(fetches as u8);
        self.last = Last::Other;
    }

    #[inline(always)]
    fn pending_index(&self) -> Option<Pair> {
        match self.last {
            Last::PrefixDd => Some(Pair::Ix),
            Last::PrefixFd => Some(Pair::Iy),
            _ => None,
        }
    }
}
