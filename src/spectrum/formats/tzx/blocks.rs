//! The blocks of a TZX, by their IDs.

use crate::spectrum::formats::tapes::{CassetteBuilder, MOST_PARTS, note, stop_block};
use crate::spectrum::formats::{Fields, FormatError, csw};
use crate::spectrum::tape::block::{Block, Data, Label, Level, Part, Symbol, Timing, pause};

/// Takes the fields of a block from the file.
pub fn body<'a>(id: u8, fields: &mut Fields<'a>) -> Option<&'a [u8]> {
    // The bytes of fixed fields, the width of a count that follows them, and the size of each item.
    let (fixed, width, size) = match id {
        0x10 => (2, 2, 1),
        0x11 => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        0x14 => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        0x33 => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        // The header of a file that was joined on.
        0x5A => (9, 0, 0),
        // Every block since version 1.10 begins with its length, so that it can be skipped.
        _ => (0, 4, 1),
    };
    let count = Fields(fields.0.get(fixed..)?).number(width)?;
    fields.bytes(count.checked_mul(size)?.checked_add(fixed + width)?)
}

pub fn read(id: u8, body: &[u8], builder: &mut CassetteBuilder) -> Result<Block, FormatError> {
    let fields = &mut Fields(body);
    let block = match id {
        0x10 => standard(fields),
        0x11 => turbo(fields),
        0x12 => tone(fields),
        0x13 => Some(Block::new(Label::None, [Part::pulses(Fields(&body[1..]).lengths())])),
        0x14 => pure_data(fields),
        0x15 => direct_recording(fields),
        0x18 => csw_recording(fields, builder)?,
        0x19 => generalized_data(fields),
        0x20 if body == [0, 0] => Some(stop_block(false)),
        0x20 => fields.length().map(|length| Block::new(Label::None, pause(length))),
        0x21 => Some(Block::new(Label::GroupStart(note(&body[1..], "Group")), [])),
        0x22 => Some(Block::new(Label::GroupEnd, [])),
        0x28 => Some(Block::new(Label::Note(selections(fields)), [])),
        0x2A => Some(stop_block(true)),
        0x2B => body.get(4).map(|&level| Block::new(Label::None, [Part::NextLevel(level != 0)])),
        0x30 => Some(Block::new(Label::Note(note(&body[1..], "Note")), [])),
        0x31 => Some(Block::new(Label::Note(note(&body[2..], "Note")), [])),
        _ => Some(Block::new(Label::None, [])),
    };
    block.ok_or(builder.damaged("a block's fields do not fit in it"))
}

fn standard(fields: &mut Fields) -> Option<Block> {
    let pause_ms = fields.length()?;
    Some(Block::standard(fields.counted(2)?, pause_ms))
}

fn turbo(fields: &mut Fields) -> Option<Block> {
    let (pilot, sync) = (fields.length()?, [fields.length()?, fields.length()?]);
    let bits = [fields.length()?, fields.length()?];
    let timing = Timing { pilot, sync, bits, pilot_pulses: fields.number(2)? };
    let parts = timing.lead_in().into_iter().chain(bits_and_pause(bits, fields)?);
    Some(Block::new(Label::Data("Turbo data"), parts))
}

fn tone(fields: &mut Fields) -> Option<Block> {
    Some(Block::new(Label::None, [Part::tone(fields.length()?, fields.number(2)?)]))
}

fn pure_data(fields: &mut Fields) -> Option<Block> {
    let bits = [fields.length()?, fields.length()?];
    Some(Block::new(Label::Data("Pure data"), bits_and_pause(bits, fields)?))
}

fn bits_and_pause(bits: [u32; 2], fields: &mut Fields) -> Option<impl Iterator<Item = Part>> {
    let (in_last_byte, pause_ms, bytes) = (fields.number(1)?, fields.length()?, fields.counted(3)?);
    let data = Data::of_bits(bits, bytes, bit_count(bytes, in_last_byte));
    Some([Part::Data(data)].into_iter().chain(pause(pause_ms)))
}

fn bit_count(bytes: &[u8], in_last_byte: usize) -> usize {
    (bytes.len() * 8 + in_last_byte.min(8)).saturating_sub(8)
}

fn direct_recording(fields: &mut Fields) -> Option<Block> {
    let (sample, pause_ms, in_last_byte) = (fields.length()?, fields.length()?, fields.number(1)?);
    let bytes = fields.counted(3)?;
    let symbols = [Level::Low, Level::High].map(|level| Symbol::new(level, [sample]));
    let data = Part::Data(Data::new(symbols.into(), bytes, bit_count(bytes, in_last_byte)));
    // The level stays as the last sample has it.
    let last = bit_count(bytes, in_last_byte).checked_sub(1).and_then(|last| data.symbol(last));
    let level = last.map(|last| Part::NextLevel(last.first_level == Level::High));
    let parts = [data].into_iter().chain(level).chain(pause(pause_ms));
    Some(Block::new(Label::Data("Direct recording"), parts))
}

fn csw_recording(
    fields: &mut Fields,
    builder: &mut CassetteBuilder,
) -> Result<Option<Block>, FormatError> {
    let [Some(_), Some(pause_ms), Some(rate), Some(compression), Some(_)] =
        [4, 2, 3, 1, 4].map(|width| fields.number(width))
    else {
        return Ok(None);
    };
    let pulses = csw::pulses(fields.0, rate, compression, builder)?;
    let parts = [Part::pulses(pulses)].into_iter().chain(pause(pause_ms as u32));
    Ok(Some(Block::new(Label::Data(csw::RECORDING), parts)))
}

fn generalized_data(fields: &mut Fields) -> Option<Block> {
    let (_length, pause_ms) = (fields.number(4)?, fields.length()?);
    let mut sizes = || Some((fields.number(4)?, fields.number(1)?, fields.number(1)?));
    let (pilot, data) = (sizes()?, sizes()?);
    let mut parts = Vec::new();
    if let (runs @ 1.., pulses, symbols) = pilot {
        let symbols = alphabet(fields, symbols, pulses).filter(|_| runs <= MOST_PARTS)?;
        for _ in 0..runs {
            let symbol = symbols.get(fields.number(1)?)?.clone();
            parts.push(Part::Repeat { symbol, count: fields.number(2)? });
        }
    }
    if let (count @ 1.., pulses, symbols) = data {
        let symbols = alphabet(fields, symbols, pulses)?;
        let bytes = fields.bytes(count.checked_mul(Data::width(symbols.len()))?.div_ceil(8))?;
        parts.push(Part::Data(Data::new(symbols, bytes, count)));
    }
    Some(Block::new(Label::Data("Generalized data"), parts.into_iter().chain(pause(pause_ms))))
}

/// Each symbol has room for so many pulses, and ends early at one of no length.
fn alphabet(fields: &mut Fields, symbols: usize, pulses: usize) -> Option<Vec<Symbol>> {
    let symbol = |_| {
        let level = [Level::Next, Level::Same, Level::Low, Level::High][fields.number(1)? & 3];
        let mut lengths = Fields(fields.bytes(2 * pulses)?).lengths();
        lengths.truncate(lengths.iter().position(|&length| length == 0).unwrap_or(pulses));
        Some(Symbol::new(level, lengths))
    };
    (0..if symbols == 0 { 256 } else { symbols }).map(symbol).collect()
}

fn selections(fields: &mut Fields) -> String {
    let _length_and_count = fields.bytes(3);
    let names = std::iter::from_fn(|| fields.bytes(2).and(fields.counted(1)));
    format!("Choose: {}", names.map(|name| note(name, "?")).collect::<Vec<_>>().join(", "))
}
