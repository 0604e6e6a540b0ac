//! The three machines, and their timings as a table.

use std::time::Duration;

/// Which Spectrum is emulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    /// The 48K, issue 3. It has no AY.
    Sinclair48,
    /// The 128K.
    Sinclair128,
    /// The Pentagon 128: a longer frame, no contention and no floating bus.
    Pentagon,
}

/// A model's clock and raster, in T-states at its normal speed.
pub(super) struct Timing {
    pub clock_hz: u32,
    pub line: u32,
    pub frame: u32,
    /// From the interrupt to the top left pixel of the paper.
    pub first_pixel: u32,
}

/// How long the interrupt line stays low at the start of a frame, in T-states.
pub(super) const INTERRUPT_LENGTH: u32 = 32;

impl Model {
    pub(super) const fn timing(self) -> Timing {
        let (clock_hz, line, lines, first_pixel) = match self {
            Self::Sinclair48 => (3_500_000, 224, 312, 14_336),
            Self::Sinclair128 => (3_546_900, 228, 311, 14_362),
            Self::Pentagon => (3_500_000, 224, 320, 17_988),
        };
        Timing { clock_hz, line, frame: line * lines, first_pixel }
    }

    /// The name that the command line and reports use: `48k`, `128k` or `pentagon`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sinclair48 => "48k",
            Self::Sinclair128 => "128k",
            Self::Pentagon => "pentagon",
        }
    }

    /// Whether the model has eight RAM banks, port 7FFD and the AY.
    pub const fn has_128k(self) -> bool {
        !matches!(self, Self::Sinclair48)
    }

    /// T-states in a frame, at normal speed.
    pub const fn frame_t_states(self) -> u32 {
        self.timing().frame
    }

    /// How long a frame lasts on the real machine. No model makes exactly 50 a second.
    pub const fn frame_duration(self) -> Duration {
        let Timing { clock_hz, frame, .. } = self.timing();
        Duration::from_nanos(frame as u64 * 1_000_000_000 / clock_hz as u64)
    }
}
