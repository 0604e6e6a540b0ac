//! CSW 1.01 and 2.00: the lengths of a recording's pulses, in samples. A TZX may hold them too.
//!
//! A CSW has no blocks, so it is divided at its silences.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::tapes::CassetteBuilder;
use super::{Fields, FormatError, Loaded};
use crate::spectrum::Cassette;
use crate::spectrum::tape::T_STATES_A_SECOND;
use crate::spectrum::tape::block::{Block, Label, Level, MILLISECOND, Part};

pub(super) const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
pub(super) const RECORDING: &str = "Recorded signal";
const RUN_LENGTHS: usize = 1;
const ZLIB: usize = 2;
const BEGINS_HIGH: usize = 0x01;
const LEAST_SILENCE: u32 = 50 * MILLISECOND;

pub(super) fn read_csw(bytes: &[u8]) -> Result<Loaded<Cassette>, FormatError> {
    let mut fields = Fields(bytes.strip_prefix(SIGNATURE).ok_or(FormatError::Unrecognised)?);
    let mut builder = CassetteBuilder::new("CSW");
    let [rate, compression, flags] = header(&mut fields)
        .ok_or(builder.damaged("its header is cut short or of a later version"))?;
    let pulses = pulses(fields.0, rate, compression, &mut builder)?;
    let mut is_high = flags & BEGINS_HIGH != 0;
    for stretch in pulses.split_inclusive(|&length| length >= LEAST_SILENCE) {
        let (signal, silence) = match stretch {
            [signal @ .., length] if *length >= LEAST_SILENCE => (signal, Some(*length)),
            _ => (stretch, None),
        };
        let silence = silence.map(|length| Part::Silence { length, level: Level::Next });
        let parts = [Part::NextLevel(is_high), Part::pulses(signal)].into_iter().chain(silence);
        builder.push(Block::new(Label::Data(RECORDING), parts))?;
        is_high ^= stretch.len() % 2 == 1;
    }
    builder.finish_in_order("csw", bytes)
}

/// The samples in a second, the compression and the flags.
fn header(fields: &mut Fields) -> Option<[usize; 3]> {
    let (major, _minor) = (fields.number(1)?, fields.number(1)?);
    let widths = match major {
        1 => [2, 0, 1, 1, 0, 3],
        2 => [4, 4, 1, 1, 1, 0],
        _ => return None,
    };
    let [rate, _pulses, compression, flags, extension, _reserved] =
        widths.map(|width| fields.number(width));
    let encoders_name = if major == 2 { 16 } else { 0 };
    fields.bytes(encoders_name + extension?)?;
    Some([rate?, compression?, flags?])
}

/// The lengths in T-states. The rounding of one is made up for in the next.
pub(super) fn pulses(
    stored: &[u8],
    rate: usize,
    compression: usize,
    builder: &mut CassetteBuilder,
) -> Result<Vec<u32>, FormatError> {
    let source: Box<dyn Read> = match compression {
        _ if rate == 0 => return Err(builder.damaged("a recording has no sample rate")),
        RUN_LENGTHS => Box::new(stored),
        ZLIB => Box::new(ZlibDecoder::new(stored)),
        _ => return Err(builder.damaged("a recording is compressed in an unknown way")),
    };
    let mut runs = Vec::new();
    if source.take(builder.allowance as u64 + 1).read_to_end(&mut runs).is_err() {
        builder.warnings.push("a recording is cut short, and may not load".into());
    }
    let left = builder.allowance.checked_sub(runs.len());
    builder.allowance = left.ok_or(builder.damaged("it unpacks to over 16 MiB"))?;

    let (mut fields, mut remainder) = (Fields(&runs), 0);
    let lengths = std::iter::from_fn(|| {
        let samples =
            fields.number(1).and_then(|it| if it == 0 { fields.number(4) } else { Some(it) });
        let ticks = samples? as u64 * u64::from(T_STATES_A_SECOND) + remainder;
        remainder = ticks % rate as u64;
        Some(u32::try_from(ticks / rate as u64).unwrap_or(u32::MAX))
    });
    Ok(lengths.collect())
}
