//! rustzx-core's 48K and 128K, driven through its public interface alone. SNAKE runs on it, and it
//! is a second opinion on our own core.
//!
//! The core has the CPU, the memory, contention, the floating bus and the paper. It is sealed: it
//! shows neither its clock nor its registers, and has no hook for paging a ROM. So:
//!
//! - **Ports.** Its `IoExtender` takes every port of ours, FE included (`hooks`). A write stops the
//!   core after the instruction, and is carried out then, when the time is known.
//! - **Clock.** Its mixer is set to make a sample every four T-states, and they are counted.
//! - **DOS.** Its `DebugInterface` stops at 3Dxx, and `load_rom` swaps the ROMs. Under DOS, and
//!   while a tape plays, it stops after every instruction, so that reads know the time too.
//! - **Registers** go in and out as SNA files (`state`).

mod hooks;
pub(super) mod roms;
mod state;

use std::cell::RefCell;
use std::time::Duration;

use hooks::{Core, T_STATES_PER_TICK};

use super::board::{self, Wiring};
use super::clock::TStates;
use super::devices::Devices;
use super::screen::SCREEN_SIZE;
use super::snapshot::paging;
use super::stops::{Owners, RunEnd, Stops};
use super::{Model, Registers, Snapshot};

const HALT: u8 = 0x76;
/// The core's, on both models.
const INTERRUPT_LENGTH: u32 = 32;

/// The ULA takes a write three T-states before the instruction ends, and the clock is on average
/// two behind.
const WRITE_LEAD: u32 = 1;

pub(super) struct Board {
    model: Model,
    /// In a cell because the core wants `&mut` even to show which screen is on.
    core: RefCell<Core>,
    pc: u16,
    /// As of the last stop, to the tick. It is 0 when a frame has just ended.
    position: u32,
}

impl Board {
    pub fn new(model: Model) -> Self {
        Self { model, core: RefCell::new(hooks::new_core(model)), pc: 0, position: 0 }
    }

    /// Lends the wiring and the stops to the core's hooks for the length of `work`.
    fn with_lent<T>(
        &mut self,
        wiring: &mut Wiring,
        mut stops: Option<&mut Stops>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        hooks::exchange(self.core.get_mut(), wiring, stops.as_deref_mut());
        let result = work(self);
        hooks::exchange(self.core.get_mut(), wiring, stops);
        result
    }

    /// Runs to the next stop, or just one instruction. Returns whether the frame has ended.
    fn advance(&mut self, one_instruction: bool) -> bool {
        let (from, began) = (self.pc, self.position);
        let core = self.core.get_mut();
        let ports = hooks::ports(core);
        ports.t = TStates(began);
        let devices = &ports.wiring.devices;
        let in_dos = devices.dos_paged();
        let needs_time = in_dos || devices.deck.is_playing();
        let stopping = Owners::OUTSIDE_THE_BOARD | devices.dos_stops();
        hooks::watcher(core).prepare(one_instruction || needs_time, stopping);

        self.emulate();

        let core = self.core.get_mut();
        let ports = hooks::ports(core);
        if let Some((port, value)) = ports.write.take() {
            let t = TStates(self.position.saturating_sub(WRITE_LEAD));
            ports.wiring.devices.write(t, port, value, &mut ports.wiring.outputs);
        }
        self.page_dos();
        let Wiring { devices, outputs } = &mut hooks::ports(self.core.get_mut()).wiring;
        if let Some(watch) = outputs.dos_entries.as_mut().filter(|_| devices.dos_paged()) {
            // The core does not tell of an interrupt, and the time is known only roughly.
            if in_dos && began < 2 * INTERRUPT_LENGTH {
                watch.allow_return_to(from + u16::from(watch.rom[usize::from(from)] == HALT));
            } else {
                watch.check(in_dos.then_some(from), self.pc);
            }
        }
        self.end_frame_if_due()
    }

    fn end_frame_if_due(&mut self) -> bool {
        let is_due = self.position == self.model.frame_t_states();
        if is_due {
            self.position = 0;
            hooks::end_frame(self.core.get_mut());
        }
        is_due
    }

    /// Pages DOS in or out for the instruction that comes next.
    fn page_dos(&mut self) {
        let core = self.core.get_mut();
        let is_48k_rom = roms::is_48k_rom(core);
        let devices = &mut hooks::ports(core).wiring.devices;
        if devices.dos.as_mut().is_some_and(|dos| dos.page_for(self.pc, is_48k_rom)) {
            self.install_roms();
        }
    }

    fn install_roms(&mut self) {
        let core = self.core.get_mut();
        let dos = hooks::ports(core).wiring.devices.dos.as_ref();
        match dos.filter(|dos| dos.paged).map(|dos| dos.rom.clone()) {
            Some(rom) => roms::install(core, [&rom, &rom]),
            None => roms::install(core, roms::of(self.model)),
        }
    }

    /// Takes the registers and RAM of an edited snapshot of this very moment, and carries on.
    fn apply(&mut self, snapshot: &Snapshot) {
        state::write(self.core.get_mut(), self.model, snapshot);
        self.pc = snapshot.registers.pc;
    }

    /// Lets the core run until it stops, and learns where and when that was.
    fn emulate(&mut self) {
        let core = self.core.get_mut();
        core.emulate_frames(Duration::MAX).expect("only a tape can fail, and the core has none");
        self.pc = hooks::watcher(core).pc;
        let ticks = std::iter::from_fn(|| core.next_audio_sample()).count() as u32;
        // At a frame's end the mixer pads its queue to a whole frame's worth.
        let frame = self.model.frame_t_states();
        self.position = (self.position + ticks * T_STATES_PER_TICK).min(frame);
    }
}

impl board::Board for Board {
    fn run(&mut self, limit: TStates, wiring: &mut Wiring, stops: &mut Stops) -> RunEnd {
        let watches_time = limit < self.model.frame_end();
        self.with_lent(wiring, Some(stops), |board| {
            loop {
                let frame_ended = board.advance(watches_time);
                if let Some(stop) = hooks::watcher(board.core.get_mut()).stops.end_at(board.pc) {
                    return stop;
                } else if frame_ended || board.position >= limit.0 {
                    return RunEnd::Limit;
                }
            }
        })
    }

    fn pc(&self) -> u16 {
        self.pc
    }

    fn frame_position(&self, _: &Devices) -> TStates {
        TStates(self.position)
    }

    fn peek(&self, address: u16) -> u8 {
        self.core.borrow().peek(address)
    }

    fn is_paging_locked(&self) -> bool {
        state::paging_of(&mut self.core.borrow_mut(), self.model) & paging::LOCK != 0
    }

    fn poke(&mut self, address: u16, bytes: &[u8], wiring: &mut Wiring) {
        let core = self.core.get_mut();
        let top_bank = state::paging_of(core, self.model) & paging::BANK;
        let mut touches_screen = false;
        for (index, &byte) in bytes.iter().enumerate() {
            let address = address.wrapping_add(index as u16);
            if address >= 0x4000 {
                hooks::force_poke(core, address, byte);
            }
            touches_screen |=
                matches!((address, top_bank), (0x4000..0x5B00, _) | (0xC000..0xDB00, 5 | 7));
        }
        // The core draws from its own copy of the screen, which only a snapshot refreshes.
        if touches_screen {
            let snapshot = self.snapshot(wiring);
            self.apply(&snapshot);
        }
    }

    fn exchange_in_bank(
        &mut self,
        bank: usize,
        offset: usize,
        value: u8,
        wiring: &mut Wiring,
    ) -> u8 {
        let mut snapshot = self.snapshot(wiring);
        let old = std::mem::replace(&mut snapshot.ram[bank][offset], value);
        self.apply(&snapshot);
        old
    }

    fn screen(&self) -> [u8; SCREEN_SIZE] {
        state::screen(&mut self.core.borrow_mut(), self.model)
    }

    fn registers(&mut self, wiring: &mut Wiring) -> Registers {
        self.snapshot(wiring).registers
    }

    fn set_registers(&mut self, registers: Registers, wiring: &mut Wiring) {
        let snapshot = Snapshot { registers, ..self.snapshot(wiring) };
        if self.peek(self.pc) == HALT {
            self.load(&snapshot, wiring);
        } else {
            self.apply(&snapshot);
            self.with_lent(wiring, None, Self::page_dos);
        }
    }

    fn snapshot(&mut self, wiring: &mut Wiring) -> Snapshot {
        self.with_lent(wiring, None, Self::take_snapshot)
    }

    fn take_up_dos_rom(&mut self, wiring: &mut Wiring) {
        self.with_lent(wiring, None, Self::install_roms);
    }

    fn load(&mut self, snapshot: &Snapshot, wiring: &mut Wiring) {
        // The core never forgets a HALT or a lock on its paging, so it takes a new one.
        *self = Self::new(self.model);
        self.idle_until(snapshot);
        self.with_lent(wiring, None, |board| {
            board.install_roms();
            board.apply(snapshot);
            board.page_dos();
        });
    }
}
