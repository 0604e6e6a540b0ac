//! The Pentagon 128: rustzx-z80 on a bus of our own, with no contention and no floating bus.
//!
//! It has Sinclair's 128K ROMs. Not emulated: memory beyond 128K, and the extra video modes of
//! later boards.

mod bus;
mod cpu;
mod memory;
mod shortcuts;
mod video;

use bus::Bus;
use memory::Memory;
use rustzx_z80::Z80;
use video::Video;

use super::board::{Board, Stops};
use super::devices::Devices;
use super::dos::{self, Dos, Step};
use super::model::INTERRUPT_LENGTH;
use super::{Config, CpuSpeed, Model, SCREEN_SIZE, Snapshot};

const FRAME: u32 = Model::Pentagon.frame_t_states();

/// A halted CPU does nothing but fetch, in so many cycles.
const HALT_CYCLES: u32 = 4;

pub(super) struct Pentagon {
    cpu: Z80,
    memory: Memory,
    video: Video,
    /// CPU cycles since the frame began.
    cycles: u32,
    /// The shift that turns cycles into T-states at normal speed.
    turbo: u32,
}

impl Pentagon {
    pub fn new(config: &Config) -> Self {
        Self {
            cpu: Z80::default(),
            memory: Memory::new(config.dos.as_ref().map(|dos| dos.rom.as_slice())),
            video: Video::new(),
            cycles: 0,
            turbo: u32::from(config.cpu_speed == CpuSpeed::Turbo),
        }
    }
}

impl Board for Pentagon {
    fn run(&mut self, devices: &mut Devices, stops: &mut Stops) {
        let Self { cpu, memory, video, cycles, turbo } = self;
        let frame_cycles = FRAME << *turbo;
        let watches_entries = devices.dos.as_ref().is_some_and(Dos::is_watched);
        let mut bus = Bus::new(memory, video, devices, *cycles, *turbo);
        loop {
            let (from, began) = (cpu.regs.get_pc(), bus.cycles);
            if !(bus.allows_shortcuts(from)
                && shortcuts::run(&mut cpu.regs, &mut bus, frame_cycles, stops))
            {
                cpu.emulate(&mut bus);
            }
            let to = cpu.regs.get_pc();
            if watches_entries && !dos::pages_out(to) {
                bus.check_entry(Step { from, began, in_dos: bus.memory.dos_paged(), to });
            }
            if bus.cycles >= frame_cycles || stops.contains(to) {
                break;
            }
            if cpu.is_halted() && bus.cycles >= INTERRUPT_LENGTH {
                let fetches = (frame_cycles - bus.cycles).div_ceil(HALT_CYCLES);
                cpu::refresh(&mut cpu.regs, fetches);
                bus.cycles += fetches * HALT_CYCLES;
                break;
            }
        }
        *cycles = bus.cycles;
        if *cycles >= frame_cycles {
            *cycles -= frame_cycles;
            devices.end_frame();
            video.end_frame(memory.screen(), &mut devices.picture);
        }
    }

    fn pc(&self) -> u16 {
        self.cpu.regs.get_pc()
    }

    fn frame_position(&self) -> u32 {
        self.cycles >> self.turbo
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn poke(&mut self, address: u16, bytes: &[u8], _: &mut Devices) {
        self.video.prepare_for_change(self.frame_position(), self.memory.screen());
        for (index, &byte) in bytes.iter().enumerate() {
            self.memory.write(address.wrapping_add(index as u16), byte);
        }
    }

    fn screen(&self) -> [u8; SCREEN_SIZE] {
        *self.memory.screen()
    }

    fn snapshot(&mut self, devices: &mut Devices) -> Snapshot {
        let mut state = devices.save(self.frame_position());
        state.registers = cpu::registers(&mut self.cpu);
        self.memory.save(&mut state);
        state
    }

    fn load(&mut self, state: &Snapshot, devices: &mut Devices) {
        self.cpu = Z80::default();
        self.cycles = state.frame_position.min(FRAME - 1) << self.turbo;
        self.memory.page_dos(devices.dos_paged());
        self.apply_edited_state(state);
        self.video.restart();
    }

    fn apply_edited_state(&mut self, state: &Snapshot) {
        cpu::set_registers(&mut self.cpu, &state.registers);
        self.video.prepare_for_change(self.frame_position(), self.memory.screen());
        self.memory.restore(state);
    }
}
