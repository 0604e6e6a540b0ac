//! What a [`State`] has and no standard snapshot does.
//!
//! The names of the fields, here and in the types that they hold, are a stored format, which
//! `docs/states.md` describes. A field that is added needs a default.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::beta::Beta128;
use crate::spectrum::clock::{Clock, TStates};
use crate::spectrum::devices::{DeckPlace, Kempston, Keyboard, SoundChips};
use crate::spectrum::machine::State;
use crate::spectrum::own::Map;
use crate::spectrum::services::typing::Typist;
use crate::spectrum::{AyState, Cassette, CpuSpeed, Hardware, Snapshot};
use crate::z80::Last;

/// Twenty years, which leaves every count room for as long again.
const MOST_FRAMES: u64 = 1 << 35;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::spectrum) struct Exact {
    turbo: bool,
    turbo_sound: bool,
    soundrive: bool,
    frames: u64,
    /// The CPU's, since the frame began.
    cycles: u32,
    last_instruction: Last,
    keyboard: Keyboard,
    kempston: Kempston,
    second_ay_selected: u8,
    second_ay_registers: [u8; 16],
    second_ay_is_active: bool,
    soundrive_levels: [u8; 4],
    deck: DeckPlace,
    typist: Typist,
    pub beta: Option<Beta128>,
}

impl Exact {
    pub fn of(State { board, devices, typist }: State) -> Self {
        let second_ay = devices.sound_chips.chips[1];
        Self {
            turbo: devices.hardware.cpu_speed == CpuSpeed::Turbo,
            turbo_sound: devices.hardware.turbo_sound,
            soundrive: devices.hardware.soundrive,
            frames: devices.clock.frames,
            cycles: board.cycles,
            last_instruction: board.cpu.last,
            keyboard: devices.keyboard,
            kempston: devices.kempston,
            second_ay_selected: second_ay.selected,
            second_ay_registers: second_ay.registers,
            second_ay_is_active: devices.sound_chips.active == 1,
            soundrive_levels: devices.soundrive,
            deck: devices.deck.place(),
            typist,
            beta: devices.dos.map(|dos| dos.beta),
        }
    }

    /// Adds the options that only this part tells of.
    pub fn complete(&self, hardware: Hardware) -> Hardware {
        let cpu_speed = if self.turbo { CpuSpeed::Turbo } else { CpuSpeed::Normal };
        Hardware { cpu_speed, turbo_sound: self.turbo_sound, soundrive: self.soundrive, ..hardware }
    }

    /// Whether a machine could have come to this. One that could not may panic or hang.
    pub fn is_possible(&self, hardware: &Hardware) -> bool {
        let position = TStates(self.cycles >> hardware.turbo_shift());
        let now = || self.clock(hardware).time(position);
        self.frames < MOST_FRAMES
            && position < hardware.model.frame_end()
            && self.deck.is_possible(self.clock(hardware).total(TStates::ZERO))
            && self.typist.is_possible()
            && self.beta.as_ref().is_none_or(|beta| beta.is_possible(now()))
    }

    /// Completes a state that has all else of the file.
    pub fn apply(&self, snapshot: &Snapshot, tape: Arc<Cassette>, state: &mut State) {
        let State { board, devices, typist } = state;
        devices.clock = self.clock(&devices.hardware);
        (devices.keyboard, devices.kempston) = (self.keyboard.clone(), self.kempston.clone());
        let second_ay =
            AyState { selected: self.second_ay_selected, registers: self.second_ay_registers };
        devices.sound_chips.chips[1] = SoundChips::from(second_ay).chips[0];
        devices.sound_chips.active =
            (self.second_ay_is_active && devices.hardware.turbo_sound).into();
        devices.soundrive = self.soundrive_levels;
        devices.deck.set_place(tape, self.deck);
        if let Some(dos) = &mut devices.dos {
            dos.paged = snapshot.dos_paged;
            match &self.beta {
                Some(beta) => dos.beta = beta.clone(),
                None => dos.beta.advance(devices.clock.time(TStates::ZERO)),
            }
        }
        board.memory.map = Map::new(board.memory.map.paging, devices.dos_paged());
        (board.cycles, board.cpu.last) = (self.cycles, self.last_instruction);
        board.cpu.pc = snapshot.registers.pc.wrapping_add(board.cpu.halted.into());
        typist.clone_from(&self.typist);
    }

    fn clock(&self, hardware: &Hardware) -> Clock {
        Clock::new(hardware.model.design().clock_hz).after(self.frames, hardware.model.frame_end())
    }
}
