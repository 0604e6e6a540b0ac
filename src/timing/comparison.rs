//! What the runs of a comparison share, and what comes of them.

use super::case::Case;
use super::meter::Measurement;
use super::profile::HotSpot;
use crate::beta::{Place, Time};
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
    /// Called with the steps that are done: one for each case, and those of a search.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loaded,
    /// It loaded without a fault, but only the first part of the program.
    Partial,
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
            Self::Partial => "partial",
            Self::Stalled => "stalled",
            Self::Wrong => "wrong",
            Self::Unfinished => "unfinished",
        }
    }
}

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A workload returned.
    Done,
    Quiet,
    /// The drive is busy with sectors that it has read before.
    Repeats,
    /// No new sector came. This is the last that was asked for.
    Stall(Option<Place>),
    /// What the screen showed.
    Error(String),
    Frames,
}

impl Ending {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Quiet => "quiet",
            Self::Repeats => "repeats",
            Self::Stall(_) => "stall",
            Self::Error(_) => "error",
            Self::Frames => "frames",
        }
    }
}

/// How one loader fared in one case.
pub struct Row {
    pub case: Case,
    pub outcome: Outcome,
    pub ending: Ending,
    pub bytes: usize,
    pub measured: Measurement,
    /// Where the program entered the built-in DOS ROM and found no routine.
    pub unsupported_entries: Vec<u16>,
}

impl Row {
    /// Whether its time is that of a load without a fault.
    pub fn is_timed(&self) -> bool {
        matches!(self.outcome, Outcome::Loaded | Outcome::Partial)
    }

    pub fn seconds(&self) -> f64 {
        self.measured.split.total().as_secs_f64()
    }

    pub fn bytes_per_second(&self) -> f64 {
        if self.bytes == 0 { 0.0 } else { self.bytes as f64 / self.seconds() }
    }

    /// From the first sector to the last, which leaves out starting the motor and finding the place.
    pub fn sustained_bytes_per_second(&self) -> Option<f64> {
        let (first, last) = self.measured.arrivals.filter(|(first, last)| first < last)?;
        let after_first = self.bytes - self.bytes / self.measured.sectors.len();
        Some(after_first as f64 / (last - first).as_secs_f64())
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
    pub boot: Option<Findings>,
}

/// What is known of a disk's boot beside its rows.
pub struct Findings {
    /// Outside track 0: what the fullest load read, and the other sectors that are not blank.
    pub disk_bytes: usize,
    pub sequel: Option<Sequel>,
    pub best: Option<BestLayout>,
    /// A row whose loader is often late, and where it spends that time.
    pub hot_spot: Option<(usize, HotSpot)>,
}

/// When a program that has let the drive rest reads more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    After(Time),
    OnAKey,
}

/// What a search has found.
pub struct BestLayout {
    /// Which of the rows it is.
    pub row: usize,
    /// How many layouts were run.
    pub tried: usize,
}
