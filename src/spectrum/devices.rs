//! Everything behind a port, except 7FFD: which address lines select it, and what it does.
//!
//! Times here are T-states at normal speed since the frame began.

use super::dos::Dos;
use super::kempston::Kempston;
use super::keyboard::Keyboard;
use super::picture::Border;
use super::sound::{Ay, Mixer};
use super::tape::Deck;
use super::{Config, Model, Picture, Snapshot};
use crate::beta::{Beta128, Time};

/// Bits of port FE.
const BORDER: u8 = 0x07;
const MIC_OUT: u8 = 0x08;
const EAR_OUT: u8 = 0x10;
const EAR_IN: u8 = 0x40;
const UNUSED_IN: u8 = 0xA0;

/// The AY answers when A15 is high and A1 low; A14 then chooses between FFFD and BFFD.
const AY_LINES: u16 = 0xC002;
const AY_SELECT: u16 = 0xC000;
const AY_DATA: u16 = 0x8000;

pub(super) struct Devices {
    pub model: Model,
    pub frames: u64,
    pub keyboard: Keyboard,
    pub kempston: Kempston,
    pub deck: Deck,
    pub dos: Option<Dos>,
    pub mixer: Option<Mixer>,
    pub picture: Picture,
    /// When programs wrote to the AY, if that is being recorded.
    pub ay_writes: Option<Vec<Time>>,
    border: Border,
    ay: Ay,
    ear_out: bool,
    /// When the frame began, in T-states and for the disks.
    frame_start: u64,
    frame_start_time: Time,
    /// A T-state in 65,536ths of a nanosecond, which spares each poll of the disk a division.
    t_state_length: u64,
}

impl Devices {
    pub fn new(config: Config) -> Self {
        let model = config.model;
        Self {
            model,
            frames: 0,
            keyboard: Keyboard::default(),
            kempston: Kempston::new(model),
            deck: Deck::default(),
            dos: config.dos.map(Dos::new),
            mixer: config.sound_rate.map(|rate| Mixer::new(model, rate)),
            picture: Picture::new(),
            ay_writes: None,
            border: Border::new(model),
            ay: Ay::default(),
            ear_out: false,
            frame_start: 0,
            frame_start_time: Time::ZERO,
            t_state_length: (1_000_000_000 << 16) / u64::from(model.timing().clock_hz),
        }
    }

    /// T-states since the machine was made.
    pub fn t_states(&self, t: u32) -> u64 {
        self.frame_start + u64::from(t)
    }

    /// The time since the machine was made, as the disks count it.
    #[inline]
    pub fn now(&self, t: u32) -> Time {
        self.frame_start_time + Time::from_nanos((u64::from(t) * self.t_state_length) >> 16)
    }

    #[inline]
    pub fn dos_paged(&self) -> bool {
        self.dos.as_ref().is_some_and(|dos| dos.paged)
    }

    /// Whether a device here answers at `port`.
    pub fn claims(&self, port: u16) -> bool {
        is_ula(port)
            || Kempston::claims(port)
            || self.dos_paged() && Beta128::claims(port)
            || self.model.has_128k() && matches!(port & AY_LINES, AY_SELECT | AY_DATA)
    }

    /// The byte at `port`; FF if nothing drives the bus.
    #[inline]
    pub fn read(&mut self, t: u32, port: u16) -> u8 {
        let now = self.now(t);
        if let Some(beta) = self.beta_at(port) {
            beta.read(now, port)
        } else if is_ula(port) {
            // On an issue 3 board, a silent EAR socket reads as the last EAR output.
            let ear = self.deck.listen(self.t_states(t)).unwrap_or(self.ear_out);
            self.keyboard.read((port >> 8) as u8) | UNUSED_IN | if ear { EAR_IN } else { 0 }
        } else if Kempston::claims(port) {
            self.kempston.read(port)
        } else if self.model.has_128k() && port & AY_LINES == AY_SELECT {
            self.ay.read()
        } else {
            0xFF
        }
    }

    pub fn write(&mut self, t: u32, port: u16, value: u8) {
        let now = self.now(t);
        if let Some(beta) = self.beta_at(port) {
            beta.write(now, port, value);
        }
        if is_ula(port) {
            self.border.set(t, value & BORDER);
            self.ear_out = value & EAR_OUT != 0;
            if let Some(mixer) = &mut self.mixer {
                mixer.set_beeper(t, self.ear_out, value & MIC_OUT != 0);
            }
        }
        match port & AY_LINES {
            AY_SELECT if self.model.has_128k() => self.ay.select(value),
            AY_DATA if self.model.has_128k() => {
                self.write_ay(t, value);
                if let Some(log) = &mut self.ay_writes {
                    log.push(now);
                }
            }
            _ => {}
        }
    }

    /// Completes the frame's sound and border. The board then adds the paper to the picture.
    pub fn end_frame(&mut self) {
        let length = self.model.frame_t_states();
        self.frames += 1;
        self.frame_start = self.t_states(length);
        self.frame_start_time = self.now(length);
        self.border.paint(&mut self.picture);
        self.deck.advance(self.frame_start);
        if let Some(mixer) = &mut self.mixer {
            mixer.end_frame();
        }
        if let Some(dos) = &mut self.dos {
            dos.beta.advance(self.frame_start_time);
        }
    }

    /// A snapshot with the devices' part filled in.
    pub fn save(&self, frame_position: u32) -> Snapshot {
        Snapshot {
            border: self.border.colour(),
            ay: self.ay.state(),
            dos_paged: self.dos_paged(),
            frame_position,
            ..Snapshot::new(self.model)
        }
    }

    /// Resets the devices to the state that `snapshot` gives them, at the start of a frame.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.keyboard.set_typed(None);
        self.deck.stop();
        self.write(0, 0x00FE, snapshot.border & BORDER);
        for (register, &value) in (0..).zip(&snapshot.ay.registers) {
            self.ay.select(register);
            self.write_ay(0, value);
        }
        self.ay.select(snapshot.ay.selected);
        if let Some(dos) = &mut self.dos {
            dos.paged = snapshot.dos_paged && snapshot.registers.pc < 0x4000;
            dos.beta.reset(self.frame_start_time);
        }
    }

    #[inline]
    fn beta_at(&mut self, port: u16) -> Option<&mut Beta128> {
        self.dos.as_mut().filter(|dos| dos.paged && Beta128::claims(port)).map(|dos| &mut dos.beta)
    }

    fn write_ay(&mut self, t: u32, value: u8) {
        if let (Some(register), Some(mixer)) = (self.ay.write(value), &mut self.mixer) {
            mixer.write_ay(t, register, value);
        }
    }
}

const fn is_ula(port: u16) -> bool {
    port & 1 == 0
}
