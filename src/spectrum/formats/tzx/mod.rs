//! TZX 1.20. `blocks` reads each block, and `flow` finds the order in which they are played.
//!
//! Not played: the Commodore 64's blocks and a snapshot block, which 1.20 has withdrawn. A select
//! block is listed, and the user winds to the part that they want.

mod blocks;
mod flow;

use super::tapes::CassetteBuilder;
use super::{Fields, FormatError, Loaded};
use crate::spectrum::Cassette;

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION_BYTES: usize = 2;

pub(super) fn read_tzx(bytes: &[u8]) -> Result<Loaded<Cassette>, FormatError> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(FormatError::Unrecognised)?;
    let mut fields = Fields(rest.get(VERSION_BYTES..).unwrap_or_default());
    let (mut builder, mut flows) = (CassetteBuilder::new("TZX"), Vec::new());
    while let Some(&[id]) = fields.bytes(1) {
        let Some(body) = blocks::body(id, &mut fields) else {
            builder.note_cut();
            break;
        };
        let block = blocks::read(id, body, &mut builder)?;
        builder.push(block)?;
        flows.push(flow::Flow::of(id, body));
    }
    let (order, warning) = flow::order(&flows, builder.blocks());
    if warning.is_some() && !order.iter().any(|&block| builder.blocks()[block].has_signal()) {
        return Err(builder.damaged("it loops for ever, and plays nothing"));
    }
    builder.warnings.extend(warning);
    builder.finish("tzx", bytes, order)
}
