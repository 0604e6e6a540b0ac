//! The core's registers and memory, which go in and out only as SNA files.
//!
//! The core's writer has two faults to work around: it gives HL in place of HL', and on a 48K it
//! pushes PC, which overwrites two bytes of the program's.

use rustzx_core::error::IoError;
use rustzx_core::host::{self, BufferCursor, DataRecorder, SnapshotRecorder};

use super::hooks::{self, Core, T_STATES_PER_TICK};
use super::{Board, INTERRUPT_LENGTH, roms};
use crate::spectrum::clock::TStates;
use crate::spectrum::formats::sna::{self, HEADER, INTERRUPTS_ON};
use crate::spectrum::snapshot::paging;
use crate::spectrum::stops::Owners;
use crate::spectrum::{BANK_SIZE, Model, Registers, SCREEN_SIZE, Snapshot};

/// A 128K file goes on after three banks with PC, port 7FFD and a spare byte, and then the rest.
const EXTENSION: usize = HEADER + 3 * BANK_SIZE;
const OTHER_BANKS: usize = EXTENSION + 4;

const EXX: u8 = 0xD9;
const JP_HL: u8 = 0xE9;

impl Board {
    /// [`Board::snapshot`](crate::spectrum::board::Board::snapshot), with the wiring lent.
    pub(super) fn take_snapshot(&mut self) -> Snapshot {
        let mut state = self.read_state();
        // An interrupt would take the place of the EXX below, so it has its turn first.
        while state.registers.iff1 && self.position < INTERRUPT_LENGTH {
            self.advance(true);
            state = self.read_state();
        }

        let core = self.core.get_mut();
        let (probe, displaced) = (self.pc, core.peek(self.pc));
        hooks::force_poke(core, probe, EXX);
        hooks::watcher(core).prepare(true, Owners::NONE);
        self.emulate();
        let core = self.core.get_mut();
        hooks::force_poke(core, probe, displaced);
        state.registers.hl_alt = sna::registers(&Sna::of(core).0).hl;

        self.apply(&state);
        self.end_frame_if_due();
        Snapshot { frame_position: self.position, ..state }
    }

    /// Brings a new core to the snapshot's place in the frame, with its picture on show.
    pub(super) fn idle_until(&mut self, state: &Snapshot) {
        let position =
            state.frame_position.min(self.model.frame_t_states() - 2 * T_STATES_PER_TICK);
        if position == 0 {
            return;
        }
        let core = self.core.get_mut();
        let idle_loop = [JP_HL; BANK_SIZE];
        roms::install(core, [&idle_loop, &idle_loop]);
        // Not yet the lock on paging, after which the core would ignore the real state's 7FFD.
        let (registers, port_7ffd) = (Registers::default(), state.paging() & !paging::LOCK);
        write(
            core,
            self.model,
            &Snapshot { model: self.model, registers, port_7ffd, ..state.clone() },
        );
        hooks::watcher(core).prepare(true, Owners::NONE);
        while self.position < position {
            self.emulate();
        }
    }

    /// All but HL'.
    fn read_state(&mut self) -> Snapshot {
        let core = self.core.get_mut();
        let mut state = hooks::ports(core).wiring.devices.save(TStates(self.position));
        if self.model.has_128k() {
            let sna = Sna::of(core);
            state.port_7ffd = sna.port_7ffd();
            state.registers = Registers { pc: self.pc, ..sna::registers(&sna.0) };
            for (bank, bytes) in state.ram.iter_mut().enumerate() {
                bytes.copy_from_slice(sna.bank(bank));
            }
        } else {
            let memory: Vec<u8> = (0..=0xFFFF).map(|address| core.peek(address)).collect();
            state.poke(0, &memory);
            let pushed = sna::registers(&Sna::of(core).0);
            state.registers = Registers { pc: self.pc, sp: pushed.sp.wrapping_add(2), ..pushed };
            let stack = [pushed.sp, pushed.sp.wrapping_add(1)];
            // What the core has popped: PC, unless the stack is in the ROM.
            self.pc = u16::from_le_bytes(stack.map(|address| core.peek(address)));
            for address in stack {
                hooks::force_poke(core, address, memory[usize::from(address)]);
            }
        }
        state
    }
}

/// Gives the core the registers and RAM of `state`.
pub(super) fn write(core: &mut Core, model: Model, state: &Snapshot) {
    let Registers { pc, sp, .. } = state.registers;
    let mapped = state.mapped_banks();
    let mut sna = header(&state.registers, if model.has_128k() { sp } else { sp.wrapping_sub(2) });
    for bank in mapped {
        sna.extend(&state.ram[bank]);
    }
    let load = |core: &mut Core, sna| {
        core.load_snapshot(host::Snapshot::Sna(BufferCursor::new(sna))).expect("the SNA is whole");
    };
    if model.has_128k() {
        sna.extend(pc.to_le_bytes());
        sna.extend([state.paging(), 0]);
        for bank in (0..8).filter(|bank| !mapped.contains(bank)) {
            sna.extend(&state.ram[bank]);
        }
        return load(core, sna);
    }

    // A 48K pops PC, so two bytes hold it for that moment, in the ROM if need be.
    let stack = [sp.wrapping_sub(2), sp.wrapping_sub(1)];
    let displaced = stack.map(|address| state.peek(address).unwrap_or(core.peek(address)));
    for (address, byte) in stack.into_iter().zip(pc.to_le_bytes()) {
        match usize::from(address).checked_sub(BANK_SIZE) {
            Some(offset) => sna[HEADER + offset] = byte,
            None => hooks::force_poke(core, address, byte),
        }
    }
    load(core, sna);
    for (address, byte) in stack.into_iter().zip(displaced) {
        hooks::force_poke(core, address, byte);
    }
}

/// Port 7FFD, or what a 48K amounts to.
pub(super) fn paging_of(core: &mut Core, model: Model) -> u8 {
    if model.has_128k() { Sna::of(core).port_7ffd() } else { paging::AS_48K }
}

/// The screen that is on show.
pub(super) fn screen(core: &mut Core, model: Model) -> [u8; SCREEN_SIZE] {
    if !model.has_128k() {
        return std::array::from_fn(|offset| core.peek(0x4000 + offset as u16));
    }
    let sna = Sna::of(core);
    let bank = sna.bank(paging::screen_bank(sna.port_7ffd()));
    std::array::from_fn(|offset| bank[offset])
}

/// A file that the core has written.
struct Sna(Vec<u8>);

impl Sna {
    fn of(core: &mut Core) -> Self {
        let mut sna = Self(Vec::with_capacity(OTHER_BANKS + 6 * BANK_SIZE));
        core.save_snapshot(SnapshotRecorder::Sna(&mut sna)).expect("a vector takes every byte");
        sna
    }

    fn port_7ffd(&self) -> u8 {
        self.0[EXTENSION + 2]
    }

    fn bank(&self, bank: usize) -> &[u8] {
        let mapped = [5, 2, usize::from(self.port_7ffd() & paging::BANK)];
        let start = match mapped.iter().position(|&other| other == bank) {
            Some(slot) => HEADER + slot * BANK_SIZE,
            None => OTHER_BANKS + (0..bank).filter(|b| !mapped.contains(b)).count() * BANK_SIZE,
        };
        &self.0[start..][..BANK_SIZE]
    }
}

impl DataRecorder for &mut Sna {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, IoError> {
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }
}

fn header(registers: &Registers, sp: u16) -> Vec<u8> {
    let &Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, .. } = registers;
    let mut header = vec![registers.i];
    let pairs = [hl_alt, de_alt, bc_alt, af_alt, hl, de, bc, iy, ix];
    header.extend(pairs.into_iter().flat_map(u16::to_le_bytes));
    header.extend([if registers.iff1 { INTERRUPTS_ON } else { 0 }, registers.r]);
    header.extend([af, sp].into_iter().flat_map(u16::to_le_bytes));
    header.extend([registers.im.min(2), 0]);
    header
}
