//! Tapes as data.
//!
//! A [`Cassette`] is what the deck plays: `block`s of pulses, and the order in which they come. A
//! `playhead` turns it into edges, and its `listing` is what the user sees of it. A [`Tape`] is the
//! simple case that the ROM saves and a TAP holds.

pub(super) mod block;
mod cassette;
mod header;
mod listing;
mod playhead;

pub(crate) use cassette::Cassette;
pub(crate) use header::{FileKind, Header};
pub(crate) use listing::TapeEntry;
pub(super) use playhead::{Playhead, Pulse};

/// A tape of blocks at the ROM's speed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    /// Each is a flag byte, the data and a checksum, as in a TAP file.
    pub blocks: Vec<Vec<u8>>,
}

/// The T-states in a second of tape. Every model plays a pulse for the same number of its own.
pub(super) const T_STATES_A_SECOND: u32 = 3_500_000;

fn duration(t_states: u64) -> std::time::Duration {
    std::time::Duration::from_secs_f64(t_states as f64 / f64::from(T_STATES_A_SECOND))
}
