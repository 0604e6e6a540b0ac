//! The Z80 and its 64 KB, laid out as CP/M has them.
//!
//! Each entry of the BDOS and the BIOS leads to a HALT and a RET. A HALT ends a run of the CPU
//! anyway, so the traps cost the other instructions nothing.

use super::name::FileSpec;
use super::{bdos, bios};
use crate::z80::{Bus, Pair, Z80};

pub const IOBYTE: u16 = 0x0003;
pub const DRIVE_AND_USER: u16 = 0x0004;
pub const DEFAULT_FCBS: [u16; 2] = [0x005C, 0x006C];
pub const DEFAULT_DMA: u16 = 0x0080;
pub const TPA: u16 = 0x0100;
/// High, since some programs use memory without asking how much there is.
const BDOS_PAGE: u16 = 0xFC00;
/// Directly below the BDOS, where a program may overwrite it.
const CCP_BYTES: u16 = 0x0800;
const BDOS_ENTRY: u16 = BDOS_PAGE + 0x06;
/// Past the four error vectors, which programs may patch.
const BDOS_TRAP: u16 = BDOS_PAGE + 0x11;
pub const DIRECTORY_BUFFER: u16 = BDOS_PAGE + 0x20;
/// A program that returns finds the address 0 here.
const STACK: u16 = ALLOCATION_VECTOR - 2;
pub const ALLOCATION_VECTOR: u16 = 0xFD00;
const BIOS: u16 = 0xFF00;
const BIOS_TRAPS: u16 = 0xFF40;
pub const DISK_PARAMETERS: u16 = 0xFF80;
pub const DISK_HEADER: u16 = 0xFF90;

pub const LARGEST_PROGRAM: usize = (BDOS_PAGE - TPA) as usize;

const JP: u8 = 0xC3;
const HALT: u8 = 0x76;
const RET: u8 = 0xC9;
const ZERO_FLAG: u16 = 0x40;
/// CON: is CRT:, RDR: is PTR:, PUN: is PTP: and LST: is LPT:.
const USUAL_DEVICES: u8 = 0b1001_0101;

// Roughly what the real routines took, in T-states, since games count on it in their delays.
const BDOS_TIME: u32 = 250;
const BIOS_TIME: u32 = 30;
/// Between the interrupts of an Amstrad PCW, for which a HALT waits.
const TICK_TIME: u32 = 4_000_000 / 300;

#[derive(Clone)]
pub struct Machine {
    pub cpu: Z80,
    board: Box<Board>,
}

#[derive(Clone)]
struct Board {
    t_states_left: i32,
    has_written_ports: bool,
    memory: [u8; 0x10000],
}

pub enum Event {
    TimeUp,
    Call(Call),
    Halted(u16),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    Bdos { function: u8, argument: u16 },
    Bios { entry: u8, argument: u16 },
}

impl Call {
    /// Whether it looks for a key without waiting for one.
    pub fn is_poll(self) -> bool {
        match self {
            Self::Bdos { function: bdos::DIRECT_CONSOLE, argument } => {
                matches!(argument as u8, bdos::DIRECT_INPUT | bdos::DIRECT_STATUS)
            }
            Self::Bdos { function, .. } => function == bdos::CONSOLE_STATUS,
            Self::Bios { entry, .. } => entry == bios::CONST,
        }
    }

    /// Whether its result is a key, if there is one.
    pub fn takes_key(self) -> bool {
        match self {
            Self::Bdos { function: bdos::DIRECT_CONSOLE, argument } => {
                argument as u8 == bdos::DIRECT_INPUT
            }
            Self::Bdos { function, .. } => function == bdos::CONSOLE_INPUT,
            Self::Bios { entry, .. } => entry == bios::CONIN,
        }
    }
}

impl Machine {
    /// As the CCP leaves it for a program, with the tail and the two file names in it.
    pub fn new(code: &[u8], tail: &str) -> Self {
        let board =
            Box::new(Board { t_states_left: 0, has_written_ports: false, memory: [0; 0x10000] });
        let mut machine = Self { cpu: Z80::default(), board };
        machine.install_system();
        let mut rest = tail;
        for address in DEFAULT_FCBS {
            let spec;
            (spec, rest) = FileSpec::take(rest);
            machine.set_byte(address, spec.drive.map_or(0, |letter| letter.0 + 1));
            machine.set_bytes(address + 1, &spec.name.0);
        }
        machine.set_byte(DEFAULT_DMA, tail.len() as u8);
        machine.set_bytes(DEFAULT_DMA + 1, tail.as_bytes());
        machine.set_bytes(TPA, code);
        machine.cpu.pc = TPA;
        machine.cpu.set_pair(Pair::Sp, STACK);
        machine
    }

    fn install_system(&mut self) {
        let jump = |[low, high]: [u8; 2]| [JP, low, high];
        self.set_bytes(0x0000, &jump((BIOS + 3).to_le_bytes()));
        self.set_byte(IOBYTE, USUAL_DEVICES);
        self.set_bytes(0x0005, &jump(BDOS_ENTRY.to_le_bytes()));
        // A program that runs into a field of FF comes here, and would otherwise start again.
        self.set_byte(0x0038, HALT);
        // Some programs work only because they never met zeros here.
        self.set_bytes(BDOS_PAGE - CCP_BYTES, &[HALT; CCP_BYTES as usize]);
        self.set_bytes(BDOS_ENTRY, &jump(BDOS_TRAP.to_le_bytes()));
        self.set_bytes(BDOS_TRAP, &[HALT, RET]);
        for entry in 0..bios::ENTRIES {
            let trap = BIOS_TRAPS + 2 * entry;
            self.set_bytes(BIOS + 3 * entry, &jump(trap.to_le_bytes()));
            self.set_bytes(trap, &[HALT, RET]);
        }
        self.set_bytes(DISK_PARAMETERS, &bdos::PARAMETER_BLOCK);
        let pointers = [DIRECTORY_BUFFER, DISK_PARAMETERS, 0, ALLOCATION_VECTOR];
        self.set_bytes(DISK_HEADER + 8, pointers.map(u16::to_le_bytes).as_flattened());
    }

    /// Runs until a call, or for about `limit` T-states, and says how many it took.
    pub fn run(&mut self, limit: u32) -> (Event, u32) {
        self.board.t_states_left = limit.cast_signed();
        self.cpu.run(&mut *self.board);
        let taken = (limit.cast_signed() - self.board.t_states_left).cast_unsigned();
        if !self.cpu.halted {
            return (Event::TimeUp, taken);
        }
        let address = self.cpu.instruction_address();
        self.cpu.halted = false;
        let (bc, de) = (self.cpu.pair(Pair::Bc), self.cpu.pair(Pair::De));
        let entry = address.wrapping_sub(BIOS_TRAPS) / 2;
        if address == BDOS_TRAP {
            (Event::Call(Call::Bdos { function: bc as u8, argument: de }), taken + BDOS_TIME)
        } else if entry < bios::ENTRIES {
            (Event::Call(Call::Bios { entry: entry as u8, argument: bc }), taken + BIOS_TIME)
        } else if self.cpu.iff1 {
            (Event::TimeUp, taken + TICK_TIME)
        } else {
            (Event::Halted(address), taken)
        }
    }

    /// Puts a call's result where the manual has it.
    pub fn give(&mut self, call: Call, result: u16) {
        // Some programs test the zero flag, which the real routines happened to set.
        let flags = if result as u8 == 0 { ZERO_FLAG } else { 0 };
        self.cpu.set_pair(Pair::Af, result << 8 | flags);
        match call {
            Call::Bdos { function, .. } => {
                self.cpu.set_pair(Pair::Hl, result);
                self.cpu.set_pair(Pair::Bc, result & 0xFF00 | u16::from(function));
            }
            Call::Bios { entry: bios::SELDSK | bios::SECTRAN, .. } => {
                self.cpu.set_pair(Pair::Hl, result);
            }
            Call::Bios { .. } => {}
        }
    }

    pub fn has_written_ports(&self) -> bool {
        self.board.has_written_ports
    }

    pub fn memory(&self) -> &[u8] {
        &self.board.memory
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    pub fn set_byte(&mut self, address: u16, value: u8) {
        self.board.memory[usize::from(address)] = value;
    }

    /// Like the CPU, these two wrap round at the top of memory.
    pub fn bytes(&self, address: u16, length: usize) -> Vec<u8> {
        (0..length).map(|offset| self.byte(address.wrapping_add(offset as u16))).collect()
    }

    pub fn set_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.set_byte(address.wrapping_add(offset as u16), byte);
        }
    }
}

impl Bus for Board {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.t_states_left = self.t_states_left.wrapping_sub(4);
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.t_states_left = self.t_states_left.wrapping_sub(3);
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.t_states_left = self.t_states_left.wrapping_sub(3);
        self.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    fn idle(&mut self, _address: u16, t_states: u8) {
        self.t_states_left = self.t_states_left.wrapping_sub(t_states.into());
    }

    fn input(&mut self, port: u16) -> u8 {
        self.idle(port, 4);
        0xFF
    }

    fn output(&mut self, port: u16, _value: u8) {
        self.has_written_ports = true;
        self.idle(port, 4);
    }

    fn acknowledge(&mut self, address: u16, _refresh: u16) -> u8 {
        self.idle(address, 6);
        0xFF
    }

    fn is_interrupting(&self) -> bool {
        false
    }

    fn take_nmi(&mut self) -> bool {
        false
    }

    #[inline(always)]
    fn proceeds(&mut self, _pc: u16) -> bool {
        self.t_states_left > 0
    }
}
