//! The sound of an AY, by way of `aym`.

use aym::{AyMode, AymBackend, AymPrecise, SoundChip};

use super::StereoSample;
use crate::spectrum::clock::TStates;

const VOLUMES: std::ops::RangeInclusive<u8> = 8..=10;

/// What one channel at full volume adds to a sample.
const CHANNEL_LEVEL: f64 = 11_000.0;
/// How much of each side is heard on the other. Channels wholly in one ear are tiring.
const CROSSFEED: f64 = 0.25;

struct Write {
    t: TStates,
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

    pub fn write(&mut self, t: TStates, register: u8, value: u8) {
        self.has_sounded |= VOLUMES.contains(&register) && value != 0;
        self.writes.push(Write { t, register, value });
    }

    /// Drops this frame's writes, and begins it with these registers.
    pub fn restart(&mut self, registers: [u8; 16]) {
        self.writes.clear();
        (0..)
            .zip(registers)
            .for_each(|(register, value)| self.write(TStates::ZERO, register, value));
    }

    /// Adds the chip's sound to the samples of a frame of `frame_length` T-states.
    pub fn add_frame(&mut self, samples: &mut [StereoSample], frame_length: u32) {
        let count = samples.len();
        let mut done = 0;
        for write in std::mem::take(&mut self.writes) {
            let due = (write.t.0 as usize * count / frame_length as usize).clamp(done, count);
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
