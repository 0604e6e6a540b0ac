//! Everything behind a port, except paging: which address lines select it, and what it does.

mod ay;
mod deck;
mod dos;
mod kempston;
mod keyboard;

pub(super) use ay::SoundChips;
use deck::Deck;
pub(super) use deck::DeckPlace;
pub(crate) use deck::{TapeEvent, TapePosition, TapeSpeed};
pub(super) use dos::Dos;
pub(super) use kempston::Kempston;
pub use kempston::{Joystick, MouseButton};
pub use keyboard::{Chord, Key};
pub(super) use keyboard::{Keyboard, Polls};

use super::clock::{Clock, TStates};
use super::outputs::Outputs;
use super::outputs::sound::{DAC_SILENCE, Levels};
use super::stops::Owners;
use super::{Hardware, Snapshot};
use crate::beta::Beta128;

/// Bits of port FE.
const BORDER: u8 = 0x07;
const MIC_OUT: u8 = 0x08;
const EAR_OUT: u8 = 0x10;
pub(super) const EAR_IN: u8 = 0x40;
pub(super) const UNUSED_IN: u8 = 0xA0;

/// The AY answers when A15 is high and A1 low; A14 then chooses between FFFD and BFFD.
const AY_LINES: u16 = 0xC002;
const AY_SELECT: u16 = 0xC000;
const AY_DATA: u16 = 0x8000;

const COVOX: u8 = 0xFB;
/// Two for the left, and two for the right.
const SOUNDRIVE: [u8; 4] = [0x0F, 0x1F, 0x4F, 0x5F];

#[derive(Clone, PartialEq)]
pub(super) struct Devices {
    pub hardware: Hardware,
    pub clock: Clock,
    pub keyboard: Keyboard,
    pub kempston: Kempston,
    pub deck: Deck,
    pub dos: Option<Dos>,
    pub sound_chips: SoundChips,
    /// The last values written to each of these.
    pub port_fe: u8,
    pub covox: u8,
    pub soundrive: [u8; 4],
}

impl Devices {
    /// With no disk interface.
    pub fn new(hardware: Hardware) -> Self {
        let design = hardware.model.design();
        Self {
            hardware,
            clock: Clock::new(design.clock_hz),
            keyboard: Keyboard::default(),
            kempston: Kempston::new(design.left_mouse_button),
            deck: Deck::default(),
            dos: None,
            sound_chips: SoundChips::default(),
            port_fe: 0,
            covox: DAC_SILENCE,
            soundrive: [DAC_SILENCE; 4],
        }
    }

    #[inline]
    pub fn dos_paged(&self) -> bool {
        self.dos.as_ref().is_some_and(|dos| dos.paged)
    }

    /// The stops at which a board must now let the disk interface [page](Dos::page_for) its ROM.
    #[inline]
    pub fn dos_stops(&self) -> Owners {
        self.dos.as_ref().map_or(Owners::NONE, Dos::stops)
    }

    /// Whether a device here reads or writes `port`.
    pub fn claims(&self, port: u16) -> bool {
        is_ula(port)
            || self.kempston.read(port, &self.hardware).is_some()
            || self.dos_paged() && Beta128::claims(port)
            || self.hardware.ay && matches!(port & AY_LINES, AY_SELECT | AY_DATA)
            || self.is_covox(port)
            || self.soundrive_channel(port).is_some()
    }

    /// The byte at `port`, if anything drives the bus.
    #[inline]
    pub fn read(&mut self, t: TStates, port: u16) -> Option<u8> {
        if let Some(dos) = self.dos.as_mut().filter(|dos| dos.claims(port)) {
            Some(dos.beta.read(self.clock.time(t), port))
        } else if is_ula(port) {
            // A silent EAR socket reads as the last output.
            let outputs = if self.hardware.issue_2 { EAR_OUT | MIC_OUT } else { EAR_OUT };
            let ear = self.deck.listen(self.clock.total(t)).unwrap_or(self.port_fe & outputs != 0);
            Some(self.keyboard.read((port >> 8) as u8) | UNUSED_IN | if ear { EAR_IN } else { 0 })
        } else if self.hardware.ay && port & AY_LINES == AY_SELECT {
            Some(self.sound_chips.read())
        } else {
            self.kempston.read(port, &self.hardware)
        }
    }

    pub fn write(&mut self, t: TStates, port: u16, value: u8, outputs: &mut Outputs) {
        if let Some(dos) = self.dos.as_mut().filter(|dos| dos.claims(port)) {
            return dos.beta.write(self.clock.time(t), port, value);
        }
        if is_ula(port) {
            self.port_fe = value;
            outputs.border.set(t, value & BORDER);
        } else if self.is_covox(port) {
            self.covox = value;
        } else if let Some(channel) = self.soundrive_channel(port) {
            self.soundrive[channel] = value;
        }
        if let Some(mixer) = &mut outputs.mixer {
            mixer.set_levels(t, self.levels());
        }
        match port & AY_LINES {
            AY_SELECT if self.hardware.ay => {
                self.sound_chips.select(value, self.hardware.turbo_sound);
            }
            AY_DATA if self.hardware.ay => {
                if let (Some((chip, register)), Some(mixer)) =
                    (self.sound_chips.write(value), &mut outputs.mixer)
                {
                    mixer.write_ay(t, chip, register, value);
                }
                if let Some(log) = &mut outputs.ay_writes {
                    log.push(self.clock.time(t));
                }
            }
            _ => {}
        }
    }

    pub fn end_frame(&mut self) {
        self.clock.end_frame(self.hardware.model.frame_end());
        self.deck.advance(self.clock.total(TStates::ZERO));
        if let Some(dos) = &mut self.dos {
            dos.beta.advance(self.clock.time(TStates::ZERO));
        }
    }

    /// A snapshot with the devices' part filled in.
    pub fn save(&self, frame_position: TStates) -> Snapshot {
        Snapshot {
            border: self.port_fe & BORDER,
            ay: self.sound_chips.chips[0],
            dos_paged: self.dos_paged(),
            frame_position: frame_position.0,
            ..Snapshot::new(self.hardware.model)
        }
    }

    /// Resets the devices to the state that `snapshot` gives them, at the start of a frame.
    pub fn load(&mut self, snapshot: &Snapshot) {
        self.keyboard.set_typed(None);
        self.deck.reset();
        self.port_fe = snapshot.border & BORDER;
        (self.covox, self.soundrive) = (DAC_SILENCE, [DAC_SILENCE; 4]);
        self.sound_chips = SoundChips::from(snapshot.ay);
        if let Some(dos) = &mut self.dos {
            dos.paged = snapshot.dos_paged && snapshot.registers.pc < 0x4000;
            dos.magic_pressed = false;
            dos.beta.reset(self.clock.time(TStates::ZERO));
        }
    }

    /// Makes the border and the sound those of the devices, after their state has been replaced.
    pub fn refresh(&self, outputs: &mut Outputs) {
        outputs.border.restart(self.port_fe & BORDER);
        if let Some(mixer) = &mut outputs.mixer {
            mixer.restart(self.levels(), self.sound_chips.chips.map(|chip| chip.registers));
        }
    }

    fn levels(&self) -> Levels {
        let (ear, mic) = (self.port_fe & EAR_OUT != 0, self.port_fe & MIC_OUT != 0);
        Levels { ear, mic, covox: self.covox, soundrive: self.soundrive }
    }

    fn is_covox(&self, port: u16) -> bool {
        self.hardware.covox && port as u8 == COVOX
    }

    fn soundrive_channel(&self, port: u16) -> Option<usize> {
        let is_listening = self.hardware.soundrive && !self.dos_paged();
        SOUNDRIVE.iter().position(|&low| is_listening && low == port as u8)
    }
}

/// Whether `port` is FE, or one of its other spellings.
#[inline]
pub(super) const fn is_ula(port: u16) -> bool {
    port & 1 == 0
}
