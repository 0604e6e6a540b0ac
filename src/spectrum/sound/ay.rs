//! The AY-3-8912: its registers as the CPU sees them, and its sound by way of `aym`.
//!
//! Not emulated: the keypad and serial port behind register 14.

use aym::{AyMode, AymBackend, AymPrecise, SoundChip};

use super::StereoSample;
use crate::spectrum::AyState;

/// The bits that each register has; the others read back as zero.
const REGISTER_BITS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];
const MIXER: usize = 7;
const PORT_A_IS_OUTPUT: u8 = 0x40;
const VOLUMES: std::ops::RangeInclusive<u8> = 8..=10;
const PORT_A: usize = 14;
/// No keypad, and a printer that is always ready, so that LPRINT does not hang.
const PORT_A_PINS: u8 = 0xBF;

/// What one channel at full volume adds to a sample.
const CHANNEL_LEVEL: f64 = 11_000.0;
/// How much of each side is heard on the other. Channels wholly in one ear are tiring.
const CROSSFEED: f64 = 0.25;

/// The register file.
#[derive(Default)]
pub(in crate::spectrum) struct Ay(AyState);

impl Ay {
    pub fn state(&self) -> AyState {
        self.0
    }

    /// A number above 15 deselects the chip.
    pub fn select(&mut self, register: u8) {
        self.0.selected = register;
    }

    pub fn read(&self) -> u8 {
        let AyState { selected, registers } = &self.0;
        match usize::from(*selected) {
            PORT_A if registers[MIXER] & PORT_A_IS_OUTPUT == 0 => PORT_A_PINS,
            PORT_A => registers[PORT_A] & PORT_A_PINS,
            register => registers.get(register).copied().unwrap_or(0xFF),
        }
    }

    /// Returns the register that took the value.
    pub fn write(&mut self, value: u8) -> Option<u8> {
        let register = usize::from(self.0.selected);
        self.0.registers[register] = value & REGISTER_BITS.get(register)?;
        Some(self.0.selected)
    }
}

struct Write {
    t: u32,
    register: u8,
    value: u8,
}

/// Collects a frame's writes, and then plays them.
pub(super) struct Synthesiser {
    chip: Box<AymPrecise>,
    /// The chip's samples in one of ours. `aym` plays flat below a 64th of the chip's clock.
    oversampling: u32,
    writes: Vec<Write>,
    /// Synthesis is costly, and most programs never turn a volume up.
    has_sounded: bool,
}

impl Synthesiser {
    pub fn new(clock_hz: u32, rate: u32) -> Self {
        let oversampling = clock_hz / 64 / rate + 1;
        let mut chip = Box::new(<AymPrecise as AymBackend>::new(
            SoundChip::AY,
            AyMode::ABC,
            clock_hz as usize,
            (rate * oversampling) as usize,
        ));
        chip.enable_dc_filter();
        Self { chip, oversampling, writes: Vec::new(), has_sounded: false }
    }

    pub fn write(&mut self, t: u32, register: u8, value: u8) {
        self.has_sounded |= VOLUMES.contains(&register) && value != 0;
        self.writes.push(Write { t, register, value });
    }

    /// Adds the chip's sound to the samples of a frame of `frame_length` T-states.
    pub fn add_frame(&mut self, samples: &mut [StereoSample], frame_length: u32) {
        let count = samples.len();
        let mut done = 0;
        for write in std::mem::take(&mut self.writes) {
            let due = (write.t as usize * count / frame_length as usize).clamp(done, count);
            self.add(&mut samples[done..due]);
            self.chip.write_register(write.register, write.value);
            done = due;
        }
        self.add(&mut samples[done..]);
    }

    fn add(&mut self, samples: &mut [StereoSample]) {
        if !self.has_sounded {
            return;
        }
        let scale = CHANNEL_LEVEL / f64::from(self.oversampling);
        for sample in samples {
            let (left, right) = (0..self.oversampling)
                .map(|_| self.chip.next_sample())
                .fold((0.0, 0.0), |(left, right), next| (left + next.left, right + next.right));
            let shared = (right - left) * CROSSFEED;
            sample[0] = sample[0].saturating_add(((left + shared) * scale) as i16);
            sample[1] = sample[1].saturating_add(((right - shared) * scale) as i16);
        }
    }
}
