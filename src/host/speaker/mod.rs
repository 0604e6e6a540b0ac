//! The sound device. The window keeps time by the clock, so the speaker follows: it stretches the
//! sound by a fraction of a percent to hold its queue, and with it the delay, steady.
//!
//! Without a device, or without the `sound` feature, the program runs silent at the same speed.

#[cfg(feature = "sound")]
mod device;
#[cfg(feature = "sound")]
mod queue;
#[cfg(feature = "sound")]
mod resampler;

#[cfg(feature = "sound")]
pub use device::Speaker;

/// Stands in for the device in a build without the `sound` feature.
#[cfg(not(feature = "sound"))]
pub struct Speaker;

#[cfg(not(feature = "sound"))]
impl Speaker {
    pub fn new(_source_rate: u32) -> Self {
        Self
    }

    pub fn play(&mut self, _samples: &[crate::spectrum::StereoSample]) {}

    pub fn poll_device(&mut self) -> Option<&'static str> {
        None
    }
}
