//! What the runs of a comparison share, and what comes of them.

use super::case::Case;
use super::meter::Measurement;
use crate::beta::Time;
use crate::disk::SECTOR_SIZE;
use crate::session::Setup;

/// A loader that has found no new sector for this long has stalled.
pub const STALL: Time = Time::from_millis(10_000);

/// What all runs share.
pub struct Bench<'a> {
    /// Each case replaces its model, clock and drives.
    pub setup: Setup,
    pub cases: &'a [Case],
    /// No run goes on for longer.
    pub frames: u64,
    /// Called once for each row, when its run has ended.
    pub progress: &'a (dyn Fn() + Sync),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loaded,
    Stalled,
    /// The bytes differ from the disk's, or the program gave up.
    Wrong,
    /// It was still loading when the frames ran out.
    Unfinished,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Loaded => "loaded",
            Self::Stalled => "stalled",
            Self::Wrong => "wrong",
            Self::Unfinished => "unfinished",
        }
    }
}

/// How one loader fared in one case.
pub struct Row {
    pub case: Case,
    pub outcome: Outcome,
    pub bytes: usize,
    pub measured: Measurement,
    /// Where the program entered the built-in DOS ROM and found no routine.
    pub unsupported_entries: Vec<u16>,
}

impl Row {
    pub fn seconds(&self) -> f64 {
        self.measured.split.total().as_secs_f64()
    }

    pub fn bytes_per_second(&self) -> f64 {
        if self.bytes == 0 { 0.0 } else { self.bytes as f64 / self.seconds() }
    }

    /// From the first sector to the last, which leaves out starting the motor and finding the place.
    pub fn sustained_bytes_per_second(&self) -> Option<f64> {
        let (first, last) = self.measured.arrivals.filter(|(first, last)| first < last)?;
        Some(
            ((self.measured.sectors.len() - 1) * SECTOR_SIZE) as f64 / (last - first).as_secs_f64(),
        )
    }

    /// The speed as a share of what the spinning disk allows, if it is held to that.
    pub fn share_of_limit(&self) -> Option<f64> {
        self.case.limit().map(|limit| self.bytes_per_second() / limit)
    }
}

/// How one loader fared in every case, in their order.
pub struct Comparison {
    /// A user's text, if the loader is a disk's.
    pub name: String,
    pub description: String,
    pub rows: Vec<Row>,
}
