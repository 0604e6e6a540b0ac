//! Between a machine and what a snapshot file holds of it.
//!
//! Any machine can load a [`SnapshotFile`], and goes on from it as well as the file allows. One
//! that our own core wrote also has an `exact` part, with which it gives back the whole [`State`].

mod exact;
mod file;
mod packed;

pub(super) use exact::Exact;
pub(super) use file::{CpuInsides, Drive, Interface};
pub(crate) use file::{JoystickKind, SnapshotFile};
pub(crate) use packed::PackedState;

use super::machine::State;
use super::own::{FIRST_BANK, Map, Paging};
use super::{Machine, MemorySize, SnapshotError};
use crate::z80::Last;

const HALT: u8 = 0x76;

impl Machine {
    /// As much of the machine as its core gives up, with the disks in its drives and its tape.
    pub(crate) fn snapshot_file(&mut self) -> SnapshotFile {
        let mut file = SnapshotFile { hardware: self.hardware(), ..self.snapshot().into() };
        let devices = self.devices();
        (file.port_fe, file.covox) = (devices.port_fe, devices.covox);
        file.tape = devices.deck.tape().clone();
        file.tape_block = file.tape.block_number(devices.deck.next_step());
        file.interface = devices.dos.as_ref().map(|dos| Interface {
            rom: Some(dos.rom.to_vec()),
            registers: dos.beta.registers(self.now()),
            drives: std::array::from_fn(|drive| {
                let (floppy, head) = (dos.beta.floppy(drive)?, dos.beta.head(drive));
                let write_protected = floppy.is_write_protected();
                Some(Drive { image: floppy.image().clone(), write_protected, head })
            }),
        });
        if let Some(state) = self.state() {
            let (cpu, memory) = (&state.board.cpu, &state.board.memory);
            file.cpu = CpuInsides {
                memptr: cpu.memptr,
                halted: cpu.halted,
                after_ei: cpu.last == Last::Ei,
                set_flags: matches!(cpu.last, Last::SetFlags | Last::ReadIff2),
            };
            file.port_eff7 = memory.map.paging.port_eff7;
            file.high_banks = memory.pages[FIRST_BANK + file.snapshot.ram.len()..].to_vec();
            file.exact = Some(Exact::of(state));
        }
        file
    }

    /// Goes on from `file`, which may come from another model, with the disks and the tape that are
    /// in the machine.
    pub(crate) fn load_file(&mut self, file: &SnapshotFile) -> anyhow::Result<()> {
        let (needed, present) = (file.hardware.memory, self.hardware().memory);
        anyhow::ensure!(
            needed.banks() <= present.banks(),
            "it needs a Pentagon with {}K of memory",
            needed.kilobytes()
        );
        self.load_snapshot(&file.snapshot)?;
        let now = self.now();
        let devices = self.devices_mut();
        if *devices.deck.tape() == file.tape {
            devices.deck.wind_to(file.tape.step_of_block(file.tape_block));
        }
        if let (Some(dos), Some(interface)) = (&mut devices.dos, &file.interface) {
            let heads = interface.drives.each_ref().map(|it| it.as_ref().map(|drive| drive.head));
            dos.beta.set_registers(now, interface.registers, heads);
        }
        if let Some(mut state) = self.state() {
            state.load_insides(file);
            self.restore(state);
        }
        file.recording.clone().map_or(Ok(()), |recording| self.begin_replay(recording))
    }

    /// The state that `file` was written from, if it holds that and it can be this machine's.
    /// The machine must be newly made. It keeps its own options, such as a mouse, and its DOS ROM.
    pub(crate) fn into_exact_state(
        mut self,
        file: &SnapshotFile,
    ) -> Result<Option<State>, SnapshotError> {
        let hardware = self.hardware();
        let Some(exact) = file.exact.as_ref().filter(|_| hardware.has_the_board_of(&file.hardware))
        else {
            return Ok(None);
        };
        self.load_snapshot(&file.snapshot)?;
        Ok(self.state().map(|mut state| {
            state.load_insides(file);
            exact.apply(&file.snapshot, file.tape.clone(), &mut state);
            state
        }))
    }
}

impl State {
    /// What `file` holds beyond its [`Snapshot`](super::Snapshot), which has been loaded.
    fn load_insides(&mut self, file: &SnapshotFile) {
        let (cpu, memory) = (&mut self.board.cpu, &mut self.board.memory);
        (self.devices.port_fe, self.devices.covox) = (file.port_fe, file.covox);
        let high_banks = &mut memory.pages[FIRST_BANK + file.snapshot.ram.len()..];
        high_banks.iter_mut().zip(&file.high_banks).for_each(|(bank, held)| *bank = *held);
        let size = memory.map.paging.size;
        if size == file.hardware.memory && size != MemorySize::K128 {
            let port_eff7 = if size == MemorySize::K1024 { file.port_eff7 } else { 0 };
            let paging = Paging { size, port_7ffd: file.snapshot.port_7ffd, port_eff7 };
            memory.map = Map::new(paging, self.devices.dos_paged());
        }
        cpu.memptr = file.cpu.memptr;
        cpu.last = match file.cpu {
            CpuInsides { after_ei: true, .. } => Last::Ei,
            CpuInsides { set_flags: true, .. } => Last::SetFlags,
            _ => Last::Other,
        };
        // Most writers leave PC at the HALT, and some after it.
        cpu.halted = file.cpu.halted;
        if cpu.halted && memory.peek(cpu.pc) == HALT {
            cpu.pc = cpu.pc.wrapping_add(1);
        }
    }
}
