//! A tape as data.

/// A tape of blocks at the ROM's speed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    /// Each is a flag byte, the data and a checksum, as in a TAP file.
    pub blocks: Vec<Vec<u8>>,
}
