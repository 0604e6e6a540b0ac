//! The beeper, the tape, the DACs and the AYs, mixed to stereo samples.

mod synthesiser;

use blip_buf::BlipBuf;
use synthesiser::Synthesiser;

use crate::spectrum::Model;
use crate::spectrum::clock::TStates;

/// Left, then right.
pub type StereoSample = [i16; 2];

/// The speaker's swing for each bit of port FE. MIC moves it about a tenth as far as EAR does.
const EAR_LEVEL: i32 = 12_000;
const MIC_LEVEL: i32 = 1_200;
/// The tape reaches the speaker through the EAR socket, and is quieter than the beeper.
const TAPE_LEVEL: i32 = 4_000;

pub(in crate::spectrum) const DAC_SILENCE: u8 = 0x80;
/// What a step of the Covox adds to both sides, and one of a Soundrive channel to its own side and
/// the other. Four channels that play alike are as loud as the Covox.
const COVOX_STEP: i32 = 96;
const SOUNDRIVE_STEPS: [i32; 2] = [36, 12];

/// Sound that nobody collects is dropped once there are so many seconds of it.
const MOST_SECONDS_KEPT: usize = 60;

/// The outputs that a program moves by itself.
pub(in crate::spectrum) struct Levels {
    pub ear: bool,
    pub mic: bool,
    pub covox: u8,
    pub soundrive: [u8; 4],
}

impl Levels {
    fn sides(&self) -> [i32; 2] {
        let swing = |value: u8| i32::from(value) - i32::from(DAC_SILENCE);
        let middle = i32::from(self.ear) * EAR_LEVEL
            + i32::from(self.mic) * MIC_LEVEL
            + swing(self.covox) * COVOX_STEP;
        let [a, b, c, d] = self.soundrive.map(swing);
        let ([near, far], left, right) = (SOUNDRIVE_STEPS, a + b, c + d);
        [middle + left * near + right * far, middle + right * near + left * far]
    }
}

/// Turns changes, stamped with their moment in the frame, into samples.
pub(in crate::spectrum) struct Mixer {
    rate: u32,
    frame_length: u32,
    /// These band-limit each edge, so that a pulse shorter than a sample counts for its width.
    sides: [BlipBuf; 2],
    levels: [i32; 2],
    is_tape_high: bool,
    chips: [Synthesiser; 2],
    samples: Vec<StereoSample>,
}

impl Mixer {
    pub fn new(model: Model, rate: u32) -> Self {
        let clock_hz = model.design().clock_hz;
        let side = |_| {
            let mut side = BlipBuf::new(rate / 10);
            side.set_rates(clock_hz.into(), rate.into())
                .expect("the configuration checks the rate");
            side
        };
        Self {
            rate,
            frame_length: model.frame_t_states(),
            sides: std::array::from_fn(side),
            levels: [0; 2],
            is_tape_high: false,
            chips: std::array::from_fn(|_| Synthesiser::new(clock_hz / 2, rate)),
            samples: Vec::new(),
        }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Begins this frame again, with these levels and these registers in the AYs.
    pub fn restart(&mut self, levels: Levels, registers: [[u8; 16]; 2]) {
        self.set_levels(TStates::ZERO, levels);
        self.chips.iter_mut().zip(registers).for_each(|(chip, registers)| chip.restart(registers));
    }

    pub fn set_levels(&mut self, t: TStates, levels: Levels) {
        for ((side, old), new) in self.sides.iter_mut().zip(&mut self.levels).zip(levels.sides()) {
            if new != *old {
                side.add_delta(t.0, new - *old).expect("the buffer holds a frame");
                *old = new;
            }
        }
    }

    pub fn set_tape_level(&mut self, t: TStates, is_high: bool) {
        if std::mem::replace(&mut self.is_tape_high, is_high) != is_high {
            let delta = if is_high { TAPE_LEVEL } else { -TAPE_LEVEL };
            for side in &mut self.sides {
                side.add_delta(t.0, delta).expect("the buffer holds a frame");
            }
        }
    }

    pub fn write_ay(&mut self, t: TStates, chip: usize, register: u8, value: u8) {
        self.chips[chip].write(t, register, value);
    }

    pub fn end_frame(&mut self) {
        let [left, right] = self.sides.each_mut().map(|side| {
            side.end_frame(self.frame_length).expect("the buffer holds a frame");
            let mut samples = vec![0; side.samples_avail() as usize];
            side.read_samples(&mut samples, false);
            samples
        });

        if self.samples.len() > self.rate as usize * MOST_SECONDS_KEPT {
            self.samples.clear();
        }
        let start = self.samples.len();
        self.samples.extend(left.into_iter().zip(right).map(StereoSample::from));
        for chip in &mut self.chips {
            chip.add_frame(&mut self.samples[start..], self.frame_length);
        }
    }

    pub fn take_samples(&mut self) -> Vec<StereoSample> {
        std::mem::take(&mut self.samples)
    }
}
