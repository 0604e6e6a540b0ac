//! A CPU on a bus that records its cycles.

use std::path::{Path, PathBuf};

use crate::z80::{Bus, InterruptMode, Pair, Z80};

pub const ORIGIN: u16 = 0x2800;
pub const STACK: u16 = 0xC000;
pub const MODES: [InterruptMode; 3] = [InterruptMode::Zero, InterruptMode::One, InterruptMode::Two];

/// Each has its address first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Fetch(u16, u8, u16),
    Read(u16, u8),
    Write(u16, u8),
    Idle(u16, u8),
    Input(u16, u8),
    Output(u16, u8),
    Acknowledge(u16, u16),
}

impl Cycle {
    pub fn t_states(self) -> u32 {
        match self {
            Self::Read(..) | Self::Write(..) => 3,
            Self::Fetch(..) | Self::Input(..) | Self::Output(..) => 4,
            Self::Acknowledge(..) => 6,
            Self::Idle(_, t_states) => t_states.into(),
        }
    }
}

pub struct Recorder {
    pub memory: Vec<u8>,
    pub cycles: Vec<Cycle>,
    /// What every port gives; otherwise the high byte of its address.
    pub port_value: Option<u8>,
    /// The byte of a device that holds INT low.
    pub interrupt: Option<u8>,
    pub nmi: bool,
    /// A run goes on until so many T-states are on record.
    pub limit: u32,
}

impl Recorder {
    pub fn new() -> Self {
        let (memory, cycles) = (vec![0; 0x10000], Vec::new());
        Self { memory, cycles, port_value: None, interrupt: None, nmi: false, limit: 0 }
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.memory[(usize::from(address) + offset) % 0x10000] = byte;
        }
    }

    pub fn t_states(&self) -> u32 {
        self.cycles.iter().map(|cycle| cycle.t_states()).sum()
    }
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycles.push(Cycle::Fetch(address, self.peek(address), refresh));
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycles.push(Cycle::Read(address, self.peek(address)));
        self.peek(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles.push(Cycle::Write(address, value));
        self.memory[usize::from(address)] = value;
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.cycles.push(Cycle::Idle(address, t_states));
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.port_value.unwrap_or((port >> 8) as u8);
        self.cycles.push(Cycle::Input(port, value));
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.cycles.push(Cycle::Output(port, value));
    }

    fn acknowledge(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycles.push(Cycle::Acknowledge(address, refresh));
        self.interrupt.unwrap()
    }

    fn is_interrupting(&self) -> bool {
        self.interrupt.is_some()
    }

    fn take_nmi(&mut self) -> bool {
        std::mem::take(&mut self.nmi)
    }

    fn proceeds(&mut self, _: u16) -> bool {
        self.t_states() < self.limit
    }
}

/// A CPU that is about to run `code` at [`ORIGIN`], with these pairs set.
pub fn starting(code: &[u8], pairs: &[(Pair, u16)]) -> (Z80, Recorder) {
    let (mut cpu, mut bus) = (Z80 { pc: ORIGIN, ..Z80::default() }, Recorder::new());
    bus.poke(ORIGIN, code);
    cpu.set_pair(Pair::Sp, STACK);
    pairs.iter().for_each(|&(pair, value)| cpu.set_pair(pair, value));
    (cpu, bus)
}

pub fn suite_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("ZXSNAKE_SUITES").expect("ZXSNAKE_SUITES should name a folder");
    PathBuf::from(folder).join(name)
}

pub fn read_text(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
