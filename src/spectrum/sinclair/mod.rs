//! The Sinclair 48K and 128K: rustzx-core, driven through its public interface alone.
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

use super::board::{Board, Stops};
use super::devices::Devices;
use super::dos::{self, Step};
use super::screen::SCREEN_SIZE;
use super::snapshot::paging;
use super::{Model, Snapshot};

/// The ULA takes a write three T-states before the instruction ends, and the clock is on average
/// two behind.
const WRITE_LEAD: u32 = 1;

pub(super) struct Sinclair {
    model: Model,
    /// In a cell because the core wants `&mut` even to show which screen is on.
    core: RefCell<Core>,
    pc: u16,
    /// As of the last stop, to the tick. It is 0 when a frame has just ended.
    position: u32,
}

impl Sinclair {
    pub fn new(model: Model) -> Self {
        Self { model, core: RefCell::new(hooks::new_core(model)), pc: 0, position: 0 }
    }

    /// Lends the devices and the stops to the core's hooks for the length of `work`.
    fn with_lent<T>(
        &mut self,
        devices: &mut Devices,
        mut stops: Option<&mut Stops>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        hooks::exchange(self.core.get_mut(), devices, stops.as_deref_mut());
        let result = work(self);
        hooks::exchange(self.core.get_mut(), devices, stops);
        result
    }

    /// Runs to the next stop, or just one instruction. Returns whether the frame has ended.
    fn advance(&mut self, one_instruction: bool) -> bool {
        let (from, began) = (self.pc, self.position);
        let core = self.core.get_mut();
        let ports = hooks::ports(core);
        ports.t = began;
        let in_dos = ports.devices.dos_paged();
        let needs_time = in_dos || ports.devices.deck.is_playing();
        let has_dos = ports.devices.dos.is_some();
        hooks::watcher(core).prepare(one_instruction || needs_time, has_dos);

        self.emulate();

        let core = self.core.get_mut();
        let ports = hooks::ports(core);
        if let Some((port, value)) = ports.write.take() {
            ports.devices.write(self.position.saturating_sub(WRITE_LEAD), port, value);
        }
        if has_dos {
            page_dos(core, self.model, Step { from, began, in_dos, to: self.pc });
        }
        let frame_ended = self.position == self.model.frame_t_states();
        if frame_ended {
            self.position = 0;
            hooks::end_frame(core);
        }
        frame_ended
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

/// Pages DOS in or out for the instruction that comes next.
fn page_dos(core: &mut Core, model: Model, step: Step) {
    let paged = if step.in_dos {
        !dos::pages_out(step.to)
    } else {
        dos::pages_in(step.to) && roms::is_48k_rom(core)
    };
    let Some(dos) = &mut hooks::ports(core).devices.dos else { return };
    dos.paged = paged;
    if paged {
        dos.check(step);
    }
    if paged && !step.in_dos {
        let rom = dos.rom.clone();
        roms::install(core, [&rom, &rom]);
    } else if step.in_dos && !paged {
        roms::install(core, roms::of(model));
    }
}

impl Board for Sinclair {
    fn run(&mut self, devices: &mut Devices, stops: &mut Stops) {
        self.with_lent(devices, Some(stops), |board| {
            while !board.advance(false) && !hooks::watcher(board.core.get_mut()).is_at_stop() {}
        });
    }

    fn pc(&self) -> u16 {
        self.pc
    }

    fn frame_position(&self) -> u32 {
        self.position
    }

    fn peek(&self, address: u16) -> u8 {
        self.core.borrow().peek(address)
    }

    fn poke(&mut self, address: u16, bytes: &[u8], devices: &mut Devices) {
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
            let state = self.snapshot(devices);
            self.apply_edited_state(&state);
        }
    }

    fn screen(&self) -> [u8; SCREEN_SIZE] {
        state::screen(&mut self.core.borrow_mut(), self.model)
    }

    fn snapshot(&mut self, devices: &mut Devices) -> Snapshot {
        self.with_lent(devices, None, Self::take_snapshot)
    }

    fn load(&mut self, state: &Snapshot, devices: &mut Devices) {
        // The core never forgets a HALT or a lock on its paging, so it takes a new one.
        *self = Self::new(self.model);
        self.idle_until(state);
        let core = self.core.get_mut();
        match devices.dos.as_ref().filter(|dos| dos.paged) {
            Some(dos) => roms::install(core, [&dos.rom, &dos.rom]),
            None => roms::install(core, roms::of(self.model)),
        }
        self.apply_edited_state(state);
        if devices.dos.is_some() {
            let (pc, in_dos) = (self.pc, devices.dos_paged());
            self.with_lent(devices, None, |board| {
                let step = Step { from: pc, began: 0, in_dos, to: pc };
                page_dos(board.core.get_mut(), board.model, step);
            });
        }
    }

    fn apply_edited_state(&mut self, state: &Snapshot) {
        state::write(self.core.get_mut(), self.model, state);
        self.pc = state.registers.pc;
    }
}
