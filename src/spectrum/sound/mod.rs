//! The beeper and the AY, mixed to stereo samples.

mod ay;

use blip_buf::BlipBuf;

pub(super) use ay::Ay;
use ay::Synthesiser;

use super::Model;

/// Left, then right.
pub type StereoSample = [i16; 2];

/// The speaker's swing for each bit of port FE. MIC moves it about a tenth as far as EAR does.
const EAR_LEVEL: i32 = 12_000;
const MIC_LEVEL: i32 = 1_200;

/// Sound that nobody collects is dropped once there are so many seconds of it.
const MOST_SECONDS_KEPT: usize = 60;

/// Turns changes, stamped with their T-state in the frame, into samples.
pub(super) struct Mixer {
    frame_length: u32,
    /// Band-limits the beeper's edges, so that a pulse shorter than a sample counts for its width.
    beeper: BlipBuf,
    beeper_level: i32,
    ay: Synthesiser,
    samples: Vec<StereoSample>,
    most_samples: usize,
}

impl Mixer {
    pub fn new(model: Model, rate: u32) -> Self {
        let clock_hz = model.timing().clock_hz;
        let mut beeper = BlipBuf::new(rate / 10);
        beeper.set_rates(clock_hz.into(), rate.into()).expect("the configuration checks the rate");
        Self {
            frame_length: model.frame_t_states(),
            beeper,
            beeper_level: 0,
            ay: Synthesiser::new(clock_hz / 2, rate),
            samples: Vec::new(),
            most_samples: rate as usize * MOST_SECONDS_KEPT,
        }
    }

    pub fn set_beeper(&mut self, t: u32, ear: bool, mic: bool) {
        let level = i32::from(ear) * EAR_LEVEL + i32::from(mic) * MIC_LEVEL;
        if level != self.beeper_level {
            self.beeper.add_delta(t, level - self.beeper_level).expect("the buffer holds a frame");
            self.beeper_level = level;
        }
    }

    pub fn write_ay(&mut self, t: u32, register: u8, value: u8) {
        self.ay.write(t, register, value);
    }

    pub fn end_frame(&mut self) {
        self.beeper.end_frame(self.frame_length).expect("the buffer holds a frame");
        let mut beeper = vec![0; self.beeper.samples_avail() as usize];
        self.beeper.read_samples(&mut beeper, false);

        if self.samples.len() > self.most_samples {
            self.samples.clear();
        }
        let start = self.samples.len();
        self.samples.extend(beeper.iter().map(|&sample| [sample; 2]));
        self.ay.add_frame(&mut self.samples[start..], self.frame_length);
    }

    pub fn take_samples(&mut self) -> Vec<StereoSample> {
        std::mem::take(&mut self.samples)
    }
}
