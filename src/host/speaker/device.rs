//! Opens the default cpal output in whatever format it has, and again after it is unplugged.
//!
//! Opening and closing a device can block for as long as its driver likes, so both happen on a
//! thread that nothing waits for. The picture, and the saving of disks at the end, go on regardless.

use std::sync::Once;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, Sample, SampleFormat, SizedSample, StreamConfig};

use super::queue::{self, Feeder};
use crate::spectrum::StereoSample;

const RETRY_EVERY: Duration = Duration::from_secs(2);

/// What to feed from now on, and what to tell the user.
type Change = (Option<Feeder>, Option<&'static str>);

pub struct Speaker {
    feeder: Option<Feeder>,
    changes: Receiver<Change>,
}

impl Speaker {
    pub fn new(source_rate: u32) -> Self {
        let (sender, changes) = mpsc::channel();
        thread::spawn(move || keep_open(source_rate, &sender));
        Self { feeder: None, changes }
    }

    pub fn play(&mut self, samples: &[StereoSample]) {
        if let Some(feeder) = &mut self.feeder {
            let levels: Vec<_> = samples.iter().map(|pair| pair.map(f32::from_sample)).collect();
            feeder.feed(&levels);
        }
    }

    /// Notes that the device has come or gone. Returns what the user should be told, once.
    pub fn poll_device(&mut self) -> Option<&'static str> {
        let (feeder, news) = self.changes.try_recv().ok()?;
        self.feeder = feeder;
        news
    }
}

fn keep_open(source_rate: u32, changes: &Sender<Change>) -> Option<()> {
    silence_alsa_errors();
    let Some(mut output) = Output::open(source_rate) else {
        return changes.send((None, Some("No sound device: running silent"))).ok();
    };
    let mut news = None;
    loop {
        let Output { feeder, loss, stream } = output;
        changes.send((Some(feeder), news)).ok()?;
        let _ = loss.recv();
        changes.send((None, Some("The sound device has gone: running silent"))).ok()?;
        drop(stream);
        output = loop {
            thread::sleep(RETRY_EVERY);
            if let Some(output) = Output::open(source_rate) {
                break output;
            }
        };
        news = Some("Sound is back");
    }
}

/// Left alone, ALSA prints a screenful about every card that it misses. This holds for one thread.
fn silence_alsa_errors() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

struct Output {
    feeder: Feeder,
    /// Hears when the device has failed.
    loss: Receiver<()>,
    stream: cpal::Stream,
}

impl Output {
    fn open(source_rate: u32) -> Option<Self> {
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
        let first_call = Once::new();
        let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
            first_call.call_once(silence_alsa_errors);
            let samples = drain.take(buffer.len() / channels);
            for (speakers, [left, right]) in buffer.chunks_mut(channels).zip(samples) {
                speakers.fill(T::EQUILIBRIUM);
                match speakers {
                    [first, second, ..] => [*first, *second] = [left, right].map(T::from_sample),
                    mono => mono.fill(T::from_sample((left + right) / 2.0)),
                }
            }
        };
        let (lost, loss) = mpsc::channel();
        let on_error = move |error: cpal::Error| {
            use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
                let _ = lost.send(());
            }
        };
        let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
        stream.play().ok()?;
        Some(Self { feeder, loss, stream })
    }
}
