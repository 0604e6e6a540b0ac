//! The queue between the emulator's thread and the sound device's, whose clocks never quite agree.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::resampler::Resampler;

/// Queued beyond one device request: a frame of sound, and as much again for a late frame.
const MARGIN_SECONDS: f64 = 0.045;
/// Half a percent is a twelfth of a semitone, and far more than real clocks differ by.
const MOST_STRETCH: f64 = 0.005;
/// The queue's length is a sawtooth, so it is averaged over about this many frames.
const SMOOTHING_FRAMES: f64 = 50.0;
/// When the queue runs dry the last level dies away over a few milliseconds, without a click.
const FADE: f32 = 0.99;

pub fn between(source_rate: u32, device_rate: u32) -> (Feeder, Drain) {
    let (producer, consumer) = rtrb::RingBuffer::new(device_rate as usize);
    let margin = (f64::from(device_rate) * MARGIN_SECONDS) as usize;
    let target = Arc::new(AtomicUsize::new(margin));
    let feeder = Feeder {
        producer,
        resampler: Resampler::new(source_rate, device_rate),
        target: Arc::clone(&target),
        excess: 0.0,
    };
    (feeder, Drain { consumer, margin, target, flowing: false, last: [0.0; 2] })
}

/// The emulator's end.
pub struct Feeder {
    producer: rtrb::Producer<[f32; 2]>,
    resampler: Resampler,
    target: Arc<AtomicUsize>,
    /// How far the queue is over its target on average, as a share of the target.
    excess: f64,
}

impl Feeder {
    /// Never waits: a device that has stopped taking sound must not stop the machine.
    pub fn feed(&mut self, samples: &[[f32; 2]]) {
        let stretch = (-self.excess * 4.0 * MOST_STRETCH).clamp(-MOST_STRETCH, MOST_STRETCH);
        self.resampler.convert(samples, 1.0 + stretch, |sample| {
            let _ = self.producer.push(sample);
        });
        let queued = self.producer.buffer().capacity() - self.producer.slots();
        let excess = queued as f64 / self.target.load(Ordering::Relaxed) as f64 - 1.0;
        self.excess += (excess.min(1.0) - self.excess) / SMOOTHING_FRAMES;
    }
}

/// The device's end.
pub struct Drain {
    consumer: rtrb::Consumer<[f32; 2]>,
    margin: usize,
    target: Arc<AtomicUsize>,
    flowing: bool,
    last: [f32; 2],
}

impl Drain {
    /// Exactly `count` samples, fading to silence where the queue has none.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = [f32; 2]> {
        let target = self.margin + count;
        self.target.store(target, Ordering::Relaxed);
        let queued = self.consumer.slots();
        // After a stall of the device, one skip is better than lagging behind the picture.
        if queued > target + 2 * self.margin
            && let Ok(stale) = self.consumer.read_chunk(queued - target)
        {
            stale.commit_all();
        }
        // Starting again before the queue has refilled would turn one gap into a stutter.
        self.flowing |= queued >= target;
        (0..count).map(|_| {
            let next = if self.flowing { self.consumer.pop().ok() } else { None };
            self.flowing = next.is_some();
            let fade = |level: f32| if level.abs() < 1e-6 { 0.0 } else { level * FADE };
            self.last = next.unwrap_or(self.last.map(fade));
            self.last
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE_RATE: u32 = 8000;
    const FRAME: [[f32; 2]; 160] = [[0.5; 2]; 160];
    const REQUEST: usize = 128;

    #[test]
    fn ten_minutes_on_a_drifting_device_leave_no_gap_and_no_growing_delay() {
        for true_rate in [11_003.0, 11_047.0] {
            let (mut feeder, mut drain) = between(SOURCE_RATE, 11_025);
            let mut owed = 0.0;
            for frame in 0..10 * 60 * 50 {
                feeder.feed(&FRAME);
                assert!(drain.consumer.slots() < 1100, "over 0.1 s late at frame {frame}");
                owed += true_rate / 50.0;
                while owed >= REQUEST as f64 {
                    owed -= REQUEST as f64;
                    let lowest = drain.take(REQUEST).map(|[left, _]| left).fold(1.0, f32::min);
                    assert!(frame < 10 || lowest > 0.499, "a gap at frame {frame}");
                }
            }
        }
    }

    #[test]
    fn sound_that_piled_up_during_a_stall_is_skipped() {
        let (mut feeder, mut drain) = between(SOURCE_RATE, SOURCE_RATE);
        (0..200).for_each(|_| feeder.feed(&FRAME));

        assert_eq!(drain.take(REQUEST).count(), REQUEST);

        assert!(drain.consumer.slots() < SOURCE_RATE as usize / 10);
    }

    #[test]
    fn a_queue_that_runs_dry_fades_out_without_a_step() {
        let (mut feeder, mut drain) = between(SOURCE_RATE, SOURCE_RATE);
        (0..4).for_each(|_| feeder.feed(&FRAME));

        let heard: Vec<_> = (0..20).flat_map(|_| drain.take(REQUEST).collect::<Vec<_>>()).collect();

        assert!(heard[100..].windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.01));
        assert!(heard[100][0] > 0.49);
        assert_eq!(heard.last(), Some(&[0.0; 2]));
    }
}
