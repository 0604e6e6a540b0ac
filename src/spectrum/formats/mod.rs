//! The files of tapes, snapshots, recordings, screens and cheats, to and from a
//! [`Cassette`](super::Cassette), a [`SnapshotFile`](super::SnapshotFile) and a [`Cheat`](super::Cheat).
//!
//! Read: TAP, TZX, PZX, CSW, SNA, `.z80` versions 1 to 3, SZX, RZX, `.scr` and `.pok`. Written:
//! TAP, SNA, `.z80` version 3, SZX and RZX.

mod csw;
mod pok;
mod pzx;
mod rzx;
mod scr;
pub(super) mod sna;
mod szx;
mod tap;
#[cfg(test)]
mod tape_tests;
mod tapes;
#[cfg(test)]
mod tests;
mod tzx;
mod z80;

pub use pok::read_pok;
pub use rzx::{is_rzx, read_rzx};
pub(super) use rzx::{read_recorded_snapshot, write_rzx};
pub use scr::read_scr;
pub use sna::{read_sna, write_sna};
pub use szx::{is_szx, read_szx, write_szx};
pub use tap::{is_whole_tap, read_tap, write_tap};
pub use tapes::{has_tape_signature, read_tape};
pub use z80::{read_z80, write_z80};

use crate::text::listed;

const PLUS_3_WARNING: &str = "it was made on a +2A or +3, and may fail on the 128K";

/// What a file holds, and anything about it that its user should be warned of.
#[derive(Debug)]
pub struct Loaded<T> {
    pub value: T,
    pub warnings: Vec<String>,
}

/// Each message reads on from the file's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// The file is not in this format, so another may be tried.
    #[error("is not in this format")]
    Unrecognised,
    #[error("is a damaged {format}: {cause}; get another copy")]
    Damaged { format: &'static str, cause: &'static str },
    #[error("is a recording that {0}, so zxsnake cannot play it; look for another")]
    Unplayable(&'static str),
    /// The format, and the machine.
    #[error("is {0} of {1}, which zxsnake does not emulate; look for a 48K or 128K one")]
    Machine(&'static str, &'static str),
}

/// Takes fields from the front of a file. Each method gives `None` at its end.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// A little-endian number of `width` bytes.
    fn number(&mut self, width: usize) -> Option<usize> {
        Some(self.bytes(width)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// A word that is a length of time.
    fn length(&mut self) -> Option<u32> {
        self.number(2).map(|length| length as u32)
    }

    /// All that are left.
    fn lengths(mut self) -> Vec<u32> {
        std::iter::from_fn(|| self.length()).collect()
    }

    /// Bytes that follow their own count.
    fn counted(&mut self, width: usize) -> Option<&'a [u8]> {
        let count = self.number(width)?;
        self.bytes(count)
    }
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// The warning about hardware that a snapshot was made with, if there is any.
fn lacking(hardware: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let names = listed(hardware);
    (!names.is_empty()).then(|| format!("it was made with {names}, which zxsnake does not emulate"))
}
