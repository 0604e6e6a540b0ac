//! TAP: blocks as the ROM saves them, each after its length.

use super::tapes::{MOST_BLOCKS, cut_short};
use super::{Fields, FormatError, Loaded};
use crate::spectrum::Tape;

/// A header block's length and flag.
const HEADER_START: [u8; 3] = [19, 0, 0];

/// Whether the blocks fill the file exactly and the first is sound. A TAP has no signature, and
/// this is as sure a sign as one.
pub fn is_whole_tap(bytes: &[u8]) -> bool {
    Fields(bytes).counted(2).is_some_and(is_sound) && is_filled_with_blocks(bytes)
}

fn is_filled_with_blocks(bytes: &[u8]) -> bool {
    let mut fields = Fields(bytes);
    while !fields.0.is_empty() {
        if fields.counted(2).is_none_or(<[u8]>::is_empty) {
            return false;
        }
    }
    !bytes.is_empty()
}

pub fn read_tap(bytes: &[u8]) -> Result<Loaded<Tape>, FormatError> {
    let has_flag = |block: &[u8]| matches!(block, [0x00 | 0xFF, ..]);
    let first = Fields(bytes).counted(2).filter(|block| has_flag(block) && is_sound(block));
    if !(first.is_some() || bytes.starts_with(&HEADER_START) || is_filled_with_blocks(bytes)) {
        return Err(FormatError::Unrecognised);
    }
    let damaged = |cause| Err(FormatError::Damaged { format: "TAP", cause });
    let (mut fields, mut blocks, mut warnings) = (Fields(bytes), Vec::new(), Vec::new());
    while !fields.0.is_empty() {
        match fields.counted(2) {
            Some([]) => {}
            Some(_) if blocks.len() == MOST_BLOCKS => {
                return damaged("it has more than 65,536 blocks");
            }
            Some(block) => blocks.push(block.to_vec()),
            None => {
                warnings.push(cut_short(blocks.len()));
                break;
            }
        }
    }
    if blocks.is_empty() {
        return damaged("it has no whole block of data");
    }
    Ok(Loaded { value: Tape { blocks }, warnings })
}

/// A block too long for the format, which no Spectrum can save, is cut to 65,535 bytes.
pub fn write_tap(tape: &Tape) -> Vec<u8> {
    let mut bytes = Vec::new();
    for block in &tape.blocks {
        let length = u16::try_from(block.len()).unwrap_or(u16::MAX);
        bytes.extend(length.to_le_bytes());
        bytes.extend_from_slice(&block[..length.into()]);
    }
    bytes
}

fn is_sound(block: &[u8]) -> bool {
    let parity = block.iter().fold(0, |parity, byte| parity ^ byte);
    parity == 0 && block.iter().any(|&byte| byte != 0)
}
