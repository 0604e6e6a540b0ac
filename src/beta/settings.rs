//! What a user may choose about the drives, and the figures that follow from it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DriveSettings {
    pub mode: DriveMode,
    /// An exact speed, in place of the mode's own speed and its wobble.
    pub rpm: Option<Rpm>,
    /// How the sectors are laid out on an image that does not say, such as a TRD.
    pub interleave: Interleave,
}

impl DriveSettings {
    /// The spindle's speed, on average if it wobbles.
    pub(crate) fn mean_rpm(&self) -> Rpm {
        self.rpm.unwrap_or(self.mode.mechanics().rpm)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize,
)]
pub enum DriveMode {
    /// A healthy drive: 300 rpm, steps as commanded
    #[default]
    Normal,
    /// Turbo VG93: steps and settling take half the time
    Turbo,
    /// A tired drive: 291 rpm, 30 ms steps, slow to settle and to start
    Inhibited,
    /// No waiting: whatever a program polls for is there at once
    Instant,
}

/// The figures of a drive mode.
pub(super) struct Mechanics {
    pub rpm: Rpm,
    /// By the two rate bits of a command.
    pub step_millis: [u64; 4],
    pub settling: Time,
    pub spin_up: Time,
}

impl DriveMode {
    pub const ALL: [Self; 4] = [Self::Normal, Self::Turbo, Self::Inhibited, Self::Instant];

    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Turbo => "turbo",
            Self::Inhibited => "inhibited",
            Self::Instant => "instant",
        }
    }

    /// The mode after this one, for a key that goes round them all.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub(super) fn mechanics(self) -> Mechanics {
        let (rpm, step_millis, settling, spin_up) = match self {
            Self::Normal => (300.0, [6, 12, 20, 30], 30, 250),
            Self::Turbo => (300.0, [3, 6, 10, 15], 15, 250),
            Self::Inhibited => (291.0, [30; 4], 60, 750),
            // Polling skips these steps. They only let a program see that a seek has begun.
            Self::Instant => (300.0, [1; 4], 0, 0),
        };
        let (settling, spin_up) = (Time::from_millis(settling), Time::from_millis(spin_up));
        Mechanics { rpm: Rpm(rpm), step_millis, settling, spin_up }
    }
}

impl fmt::Display for DriveMode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A speed or an interleave that no drive has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSetting {
    #[error("the speed must be a number from {} to {}", Rpm::RANGE.start(), Rpm::RANGE.end())]
    Rpm,
    #[error("the interleave must be a whole number from 1 to {}", Interleave::RANGE.end())]
    Interleave,
}

/// Turns of the disk a minute.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rpm(f64);

impl Rpm {
    const RANGE: RangeInclusive<f64> = 100.0..=600.0;

    pub fn new(rpm: f64) -> Result<Self, BadSetting> {
        Self::RANGE.contains(&rpm).then_some(Self(rpm)).ok_or(BadSetting::Rpm)
    }

    pub fn get(self) -> f64 {
        self.0
    }

    pub(super) fn turn(self) -> Time {
        Time::from_nanos((60e9 / self.0).round() as u64)
    }
}

/// It is stored as text, which comes back to the last bit.
impl From<Rpm> for String {
    fn from(rpm: Rpm) -> Self {
        rpm.to_string()
    }
}

impl TryFrom<String> for Rpm {
    type Error = BadSetting;

    fn try_from(text: String) -> Result<Self, BadSetting> {
        text.parse()
    }
}

impl FromStr for Rpm {
    type Err = BadSetting;

    fn from_str(text: &str) -> Result<Self, BadSetting> {
        Self::new(text.trim().parse().map_err(|_| BadSetting::Rpm)?)
    }
}

impl fmt::Display for Rpm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many places round the track each sector lies from the one before: 1 gives the order
/// 1, 2, 3..., and 2 gives 1, 9, 2, 10...
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Interleave(u8);

impl Interleave {
    const RANGE: RangeInclusive<u8> = 1..=15;

    pub fn new(places: u8) -> Result<Self, BadSetting> {
        Self::RANGE.contains(&places).then_some(Self(places)).ok_or(BadSetting::Interleave)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::RANGE.map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// The sector numbers in the order in which they follow the index hole.
    pub(super) fn order(self) -> [u8; 16] {
        let mut order = [0; 16];
        let mut place = 0;
        for sector in 1..=16 {
            while order[place] != 0 {
                place = (place + 1) % order.len();
            }
            order[place] = sector;
            place = (place + usize::from(self.0)) % order.len();
        }
        order
    }
}

impl Default for Interleave {
    fn default() -> Self {
        Self(1)
    }
}

impl TryFrom<u8> for Interleave {
    type Error = BadSetting;

    fn try_from(places: u8) -> Result<Self, BadSetting> {
        Self::new(places)
    }
}

impl FromStr for Interleave {
    type Err = BadSetting;

    fn from_str(text: &str) -> Result<Self, BadSetting> {
        Self::new(text.trim().parse().map_err(|_| BadSetting::Interleave)?)
    }
}

impl fmt::Display for Interleave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
