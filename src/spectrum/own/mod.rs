//! Our own core: one Z80, one bus and one ULA, for every model of the table.
//!
//! A [`Board`] is a plain value. For the length of a run, a `bus` joins it to the devices. A
//! debugger adds a `probe` to that bus, which follows the program's `calls`.

mod bus;
mod calls;
mod counted;
mod memory;
mod paging;
mod probe;
mod registers;
mod ula;

use bus::{Bus, FETCH_CYCLES};
pub(crate) use calls::{Call, CallStack, OddReturn};
use memory::Memory;
pub(crate) use memory::Page;
pub(super) use memory::{FIRST_BANK, Map};
pub(super) use paging::Paging;
use probe::Observer;
pub(crate) use probe::{Access, Hit, Moment, Probe, Record, Written};
pub(super) use registers::cpu_with;
pub(super) use registers::of as registers_of;

use super::board::{self, Wiring};
use super::clock::TStates;
use super::devices::Devices;
use super::outputs::Poke;
use super::stops::{Owners, RunEnd, StopTable, Stops};
use super::{Registers, SCREEN_SIZE, Snapshot};
use crate::z80::{Bus as _, Z80};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Board {
    pub cpu: Z80,
    pub memory: Memory,
    /// The CPU's, since the frame began.
    pub cycles: u32,
}

impl Board {
    pub fn new(devices: &Devices) -> Self {
        let memory = Memory::new(&devices.hardware, devices.dos.as_ref().map(|dos| &*dos.rom));
        Self { cpu: Z80::default(), memory, cycles: 0 }
    }

    /// As [`run`](board::Board::run), but it also ends where the probe asks.
    pub fn run_probed(
        &mut self,
        limit: TStates,
        wiring: &mut Wiring,
        stops: &Stops,
        probe: &mut Probe,
    ) -> RunEnd {
        self.run_on_bus::<true>(limit, wiring, stops, probe)
    }

    /// Reads a port or, given a value, writes it, and takes no time.
    pub fn use_port(
        &mut self,
        port: u16,
        value: Option<u8>,
        wiring: &mut Wiring,
        stops: &Stops,
    ) -> u8 {
        let mut bus = Bus::<true, _>::new(&mut self.memory, self.cycles, wiring, stops.table(), ());
        value.inspect(|&value| bus.output(port, value)).unwrap_or_else(|| bus.input(port))
    }

    fn run_on_bus<const HAS_ULA: bool>(
        &mut self,
        limit: TStates,
        wiring: &mut Wiring,
        stops: &Stops,
        observer: impl Observer,
    ) -> RunEnd {
        let hardware = wiring.devices.hardware;
        let [limit, frame_end] =
            [limit, hardware.model.frame_end()].map(|t| t.0 << hardware.turbo_shift());
        let cpu = &mut self.cpu;
        let mut bus =
            Bus::<HAS_ULA, _>::new(&mut self.memory, self.cycles, wiring, stops.table(), observer);
        let end = loop {
            let from = cpu.pc;
            if cpu.accept_interrupt(&mut bus) {
                bus.note_interrupt(from, cpu);
                let Wiring { devices, outputs } = &mut bus.wiring;
                if let Some(watch) = outputs.dos_entries.as_mut().filter(|_| devices.dos_paged()) {
                    watch.allow_return_to(from);
                }
            } else if cpu.halted
                && !bus.is_interrupting()
                && !bus.meets_ula(from, u16::from(cpu.i) << 8)
            {
                let fetches = limit.saturating_sub(bus.cycles).div_ceil(FETCH_CYCLES).max(1);
                cpu.skip_halted_fetches(fetches);
                bus.cycles += fetches * FETCH_CYCLES;
            } else {
                bus.prepare_run(from, limit);
                if !cpu.halted {
                    bus.observer.begin_step(from);
                }
                cpu.run(&mut bus);
                bus.check_dos_entry(from, cpu.pc);
            }
            if let Some(stop) = stops.end_at(cpu.instruction_address()) {
                break stop;
            } else if bus.cycles >= limit || bus.observer.has_news(cpu) {
                break RunEnd::Limit;
            }
        };
        if bus.cycles >= frame_end {
            bus.end_frame();
        }
        self.cycles = bus.cycles;
        end
    }
}

fn note_poke(start: u16, length: usize, Wiring { devices, outputs }: &mut Wiring) {
    if let Some(pokes) = &mut outputs.pokes {
        pokes.push(Poke { start, length, tape_block: devices.deck.loading_block() });
    }
}

impl board::Board for Board {
    fn run(&mut self, limit: TStates, wiring: &mut Wiring, stops: &mut Stops) -> RunEnd {
        match wiring.devices.hardware.model.design().contended_banks {
            0 => self.run_on_bus::<false>(limit, wiring, stops, ()),
            _ => self.run_on_bus::<true>(limit, wiring, stops, ()),
        }
    }

    fn pc(&self) -> u16 {
        self.cpu.instruction_address()
    }

    fn frame_position(&self, devices: &Devices) -> TStates {
        TStates(self.cycles >> devices.hardware.turbo_shift())
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.peek(address)
    }

    fn is_paging_locked(&self) -> bool {
        self.memory.map.paging.is_locked()
    }

    fn poke(&mut self, address: u16, bytes: &[u8], wiring: &mut Wiring) {
        static NO_STOPS: StopTable = [Owners::NONE; _];
        note_poke(address, bytes.len(), wiring);
        let mut bus = Bus::<false, _>::new(&mut self.memory, self.cycles, wiring, &NO_STOPS, ());
        for (index, &byte) in bytes.iter().enumerate() {
            bus.store(address.wrapping_add(index as u16), byte);
        }
    }

    fn exchange_in_bank(
        &mut self,
        bank: usize,
        offset: usize,
        value: u8,
        wiring: &mut Wiring,
    ) -> u8 {
        // It has no address, but a debugger must know that memory has changed.
        note_poke(0, 0, wiring);
        std::mem::replace(&mut self.memory.pages[FIRST_BANK + bank][offset], value)
    }

    fn screen(&self) -> [u8; SCREEN_SIZE] {
        let page = &self.memory.pages[self.memory.map.screen()];
        *page.first_chunk().expect("a bank is larger than a screen")
    }

    fn registers(&mut self, _: &mut Wiring) -> Registers {
        registers::of(&self.cpu)
    }

    fn set_registers(&mut self, registers: Registers, _: &mut Wiring) {
        self.cpu = registers::cpu_with(&registers);
    }

    fn snapshot(&mut self, wiring: &mut Wiring) -> Snapshot {
        let mut snapshot = wiring.devices.save(self.frame_position(&wiring.devices));
        snapshot.registers = registers::of(&self.cpu);
        self.memory.save(&mut snapshot);
        snapshot
    }

    fn take_up_dos_rom(&mut self, wiring: &mut Wiring) {
        if let Some(dos) = &wiring.devices.dos {
            self.memory.replace_dos_rom(&dos.rom);
        }
    }

    fn load(&mut self, snapshot: &Snapshot, Wiring { devices, outputs }: &mut Wiring) {
        let position = snapshot.frame_position.min(devices.hardware.model.frame_t_states() - 1);
        self.cycles = position << devices.hardware.turbo_shift();
        self.cpu = registers::cpu_with(&snapshot.registers);
        self.memory.load(snapshot, devices.dos_paged());
        outputs.paper.restart(devices.clock.frames);
    }
}
