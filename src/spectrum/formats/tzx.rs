//! TZX 1.20, as far as it holds what a TAP could.

use super::tap::TapeBuilder;
use super::{Fields, FormatError, Loaded};
use crate::spectrum::Tape;

const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION_BYTES: usize = 2;

enum Block<'a> {
    Data(&'a [u8]),
    /// Pauses, groups and descriptions.
    Silent,
    Unsupported(&'static str),
}

pub fn read_tzx(bytes: &[u8]) -> Result<Loaded<Tape>, FormatError> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(FormatError::Unrecognised)?;
    let mut fields = Fields(rest.get(VERSION_BYTES..).unwrap_or_default());
    let mut builder = TapeBuilder::new("TZX");
    while let Some(&[id]) = fields.bytes(1) {
        match read_block(id, &mut fields) {
            Some(Block::Data(data)) => builder.push(data)?,
            Some(Block::Silent) => {}
            Some(Block::Unsupported(name)) => return Err(FormatError::TzxBlock { id, name }),
            None => return builder.cut_short(),
        }
    }
    builder.finish()
}

/// How many of a TZX's first `count` blocks are blocks of its tape.
pub(super) fn data_blocks_among_first(count: usize, bytes: &[u8]) -> usize {
    let mut fields = Fields(bytes.get(SIGNATURE.len() + VERSION_BYTES..).unwrap_or_default());
    let blocks = std::iter::from_fn(|| read_block(fields.bytes(1)?[0], &mut fields));
    blocks.take(count).filter(|block| matches!(block, Block::Data([_, ..]))).count()
}

fn read_block<'a>(id: u8, fields: &mut Fields<'a>) -> Option<Block<'a>> {
    // The bytes of fixed fields, then the width of the count of any that follow.
    let (fixed, count_width) = match id {
        0x10 => {
            let _pause = fields.bytes(2)?;
            return fields.counted(2).map(Block::Data);
        }
        0x20 => (2, 0),                     // pause
        0x21 | 0x30 => (0, 1),              // group start, text
        0x22 => (0, 0),                     // group end
        0x28 | 0x32 => (0, 2),              // menu, archive information
        0x2A | 0x2B => (0, 4),              // stop on a 48K, signal level
        0x31 => (1, 1),                     // message
        0x33 => (3 * fields.number(1)?, 0), // hardware list
        0x34 => (8, 0),                     // emulation information
        0x35 => (16, 4),                    // custom information
        0x5A => (9, 0),                     // the header of a file that was joined on
        _ => return Some(Block::Unsupported(unsupported_name(id))),
    };
    fields.bytes(fixed)?;
    fields.counted(count_width)?;
    Some(Block::Silent)
}

fn unsupported_name(id: u8) -> &'static str {
    match id {
        0x11 => "a turbo-speed block",
        0x12 => "a turbo loader's pure-tone block",
        0x13 => "a turbo loader's pulse-sequence block",
        0x14 => "a turbo loader's pure-data block",
        0x15 => "a direct-recording block",
        0x16 | 0x17 => "a Commodore 64 block",
        0x18 => "a CSW recording block",
        0x19 => "a generalized-data block",
        0x23 => "a jump block",
        0x24 | 0x25 => "a loop block",
        0x26 | 0x27 => "a call block",
        0x40 => "a snapshot block",
        _ => "an unknown block",
    }
}
