//! Opens the default cpal output in whatever format it has, and again after it is unplugged.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, Sample, SampleFormat, SizedSample, StreamConfig};

use super::queue::{self, Feeder};
use crate::spectrum::StereoSample;

const RETRY_EVERY: Duration = Duration::from_secs(2);

pub struct Speaker {
    source_rate: u32,
    state: State,
}

enum State {
    Unopened,
    Playing(Output),
    Lost { retry_at: Instant },
    Absent,
}

struct Output {
    feeder: Feeder,
    lost: Arc<AtomicBool>,
    _stream: cpal::Stream,
}

impl Speaker {
    pub fn new(source_rate: u32) -> Self {
        Self { source_rate, state: State::Unopened }
    }

    pub fn play(&mut self, samples: &[StereoSample]) {
        if let State::Playing(output) = &mut self.state {
            let levels: Vec<_> = samples.iter().map(|pair| pair.map(f32::from_sample)).collect();
            output.feeder.feed(&levels);
        }
    }

    /// Opens the device when that is due. Returns what the user should be told, once.
    pub fn attend(&mut self) -> Option<&'static str> {
        let lost = || State::Lost { retry_at: Instant::now() + RETRY_EVERY };
        let (state, news) = match &self.state {
            State::Unopened => match Output::open(self.source_rate) {
                Some(output) => (State::Playing(output), None),
                None => (State::Absent, Some("No sound device: running silent")),
            },
            State::Playing(output) if output.lost.load(Ordering::Relaxed) => {
                (lost(), Some("The sound device has gone: running silent until it is back"))
            }
            State::Lost { retry_at } if Instant::now() >= *retry_at => {
                match Output::open(self.source_rate) {
                    Some(output) => (State::Playing(output), Some("Sound is back")),
                    None => (lost(), None),
                }
            }
            _ => return None,
        };
        self.state = state;
        news
    }
}

impl Output {
    fn open(source_rate: u32) -> Option<Self> {
        // Left alone, ALSA prints a screenful about every card that it does not find.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let device = cpal::default_host().default_output_device()?;
        let offer = device.default_output_config().ok()?;
        let start = match offer.sample_format() {
            SampleFormat::I8 => Self::start::<i8>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::U8 => Self::start::<u8>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::U32 => Self::start::<u32>,
            SampleFormat::F64 => Self::start::<f64>,
            _ => Self::start::<f32>,
        };
        let usual: StreamConfig = offer.into();
        // A device's usual buffer can be long enough to put the sound visibly behind the picture.
        let short =
            StreamConfig { buffer_size: BufferSize::Fixed(usual.sample_rate / 75), ..usual };
        [short, usual].into_iter().find_map(|config| start(&device, config, source_rate))
    }

    fn start<T>(device: &cpal::Device, config: StreamConfig, source_rate: u32) -> Option<Self>
    where
        T: SizedSample + FromSample<f32>,
    {
        let (feeder, mut drain) = queue::between(source_rate, config.sample_rate);
        let channels = usize::from(config.channels.max(1));
        let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
            let samples = drain.take(buffer.len() / channels);
            for (speakers, [left, right]) in buffer.chunks_mut(channels).zip(samples) {
                speakers.fill(T::EQUILIBRIUM);
                match speakers {
                    [first, second, ..] => [*first, *second] = [left, right].map(T::from_sample),
                    mono => mono.fill(T::from_sample((left + right) / 2.0)),
                }
            }
        };
        let lost = Arc::new(AtomicBool::new(false));
        let on_error = {
            let lost = Arc::clone(&lost);
            move |error: cpal::Error| {
                use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
                if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
                    lost.store(true, Ordering::Relaxed);
                }
            }
        };
        let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
        stream.play().ok()?;
        Some(Self { feeder, lost, _stream: stream })
    }
}
