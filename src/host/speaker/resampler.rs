//! A windowed-sinc resampler whose ratio can change with every call.

use std::f64::consts::PI;

const TAPS: usize = 24;
const PHASES: usize = 512;

pub struct Resampler {
    kernels: Vec<[f32; TAPS]>,
    /// Input samples to one output sample.
    step: f64,
    input: Vec<[f32; 2]>,
    position: f64,
}

impl Resampler {
    pub fn new(from_rate: u32, to_rate: u32) -> Self {
        let step = f64::from(from_rate) / f64::from(to_rate);
        let cutoff = 0.88 / step.max(1.0);
        let kernels = (0..PHASES).map(|phase| kernel(phase as f64 / PHASES as f64, cutoff));
        Self { kernels: kernels.collect(), step, input: vec![[0.0; 2]; TAPS], position: 0.0 }
    }

    /// A `stretch` above 1 makes the sound that much longer.
    pub fn convert(&mut self, samples: &[[f32; 2]], stretch: f64, mut emit: impl FnMut([f32; 2])) {
        self.input.extend_from_slice(samples);
        while let Some(span) = self.input.get(self.position as usize..self.position as usize + TAPS)
        {
            let kernel = &self.kernels[(self.position.fract() * PHASES as f64) as usize];
            let mut sum = [0.0; 2];
            for ([left, right], weight) in span.iter().zip(kernel) {
                sum = [sum[0] + left * weight, sum[1] + right * weight];
            }
            emit(sum.map(|level| level.clamp(-1.0, 1.0)));
            self.position += self.step / stretch;
        }
        let used = (self.position as usize).min(self.input.len());
        self.input.drain(..used);
        self.position -= used as f64;
    }
}

/// A Blackman-windowed low-pass filter of gain 1, delayed by `offset` of a sample.
fn kernel(offset: f64, cutoff: f64) -> [f32; TAPS] {
    let half = TAPS as f64 / 2.0;
    let weights: [f64; TAPS] = std::array::from_fn(|tap| {
        let angle = PI * (tap as f64 + 1.0 - half - offset);
        let sinc = if angle == 0.0 { cutoff } else { (angle * cutoff).sin() / angle };
        sinc * (0.42 + 0.5 * (angle / half).cos() + 0.08 * (2.0 * angle / half).cos())
    });
    let gain: f64 = weights.iter().sum();
    weights.map(|weight| (weight / gain) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_and_level_across_rates_and_calls() {
        let tone = |seconds: f64| (2.0 * PI * 3000.0 * seconds).sin() as f32 / 2.0;
        let input: Vec<_> = (0..4800).map(|n| [tone(f64::from(n) / 48_000.0), 0.0]).collect();
        let mut resampler = Resampler::new(48_000, 44_100);
        let mut output = Vec::new();

        for frame in input.chunks(960) {
            resampler.convert(frame, 1.0, |sample| output.push(sample));
        }

        assert!(output.len().abs_diff(4410) <= 1);
        let delay = (TAPS / 2 + 1) as f64 / 48_000.0;
        for (n, [left, right]) in output.into_iter().enumerate().skip(TAPS) {
            assert!((left - tone(n as f64 / 44_100.0 - delay)).abs() < 0.001, "sample {n}");
            assert_eq!(right, 0.0);
        }
    }
}
