//! PZX 1.0: chunks of pulses, data and pauses, each of which gives the level that it begins at.
//!
//! A pilot, its data and its pause are three chunks, and become one block.

use super::tapes::{CassetteBuilder, note, stop_block};
use super::{Fields, FormatError, Loaded};
use crate::spectrum::Cassette;
use crate::spectrum::tape::block::{Block, Data, Label, Level, Part, Symbol};

pub(super) const SIGNATURE: &[u8] = b"PZXT";
const MAJOR_VERSION: u8 = 1;
/// The top bit of a word marks a longer form, and that of a count or a length gives a level.
const MORE: usize = 0x8000;
const HIGH: usize = 0x8000_0000;
/// A shorter run is kept as single pulses, which takes less room.
const LEAST_TONE: usize = 4;

pub(super) fn read_pzx(bytes: &[u8]) -> Result<Loaded<Cassette>, FormatError> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(FormatError::Unrecognised);
    }
    let mut reader = Reader { builder: CassetteBuilder::new("PZX"), parts: Vec::new() };
    let mut fields = Fields(bytes);
    while !fields.0.is_empty() {
        let Some((tag, body)) = fields.bytes(4).zip(fields.counted(4)) else {
            reader.end_block()?;
            reader.builder.note_cut();
            break;
        };
        reader.read_chunk(tag, Fields(body))?;
    }
    reader.end_block()?;
    reader.builder.finish_in_order("pzx", bytes)
}

struct Reader {
    builder: CassetteBuilder,
    /// Of the block that is being gathered.
    parts: Vec<Part>,
}

impl Reader {
    fn read_chunk(&mut self, tag: &[u8], mut body: Fields) -> Result<(), FormatError> {
        let misfit = self.builder.damaged("a block's fields do not fit in it");
        match tag {
            b"PZXT" if body.0.first().is_some_and(|&major| major > MAJOR_VERSION) => {
                return Err(self.builder.damaged("its version is later than 1"));
            }
            b"PULS" => {
                self.end_block()?;
                self.read_pulses(body)?;
            }
            b"DATA" => {
                if self.has_data() {
                    self.end_block()?;
                }
                self.parts.extend(data(body).ok_or(misfit)?);
            }
            b"PAUS" => {
                let (length, is_high) = with_level(body.number(4).ok_or(misfit)?);
                let level = if is_high { Level::High } else { Level::Low };
                self.parts.push(Part::Silence { length: length as u32, level });
                self.end_block()?;
            }
            b"BRWS" => self.push(Block::new(Label::Note(note(body.0, "Note")), []))?,
            b"STOP" => self.push(stop_block(body.number(2) == Some(1)))?,
            _ => {}
        }
        Ok(())
    }

    fn read_pulses(&mut self, mut body: Fields) -> Result<(), FormatError> {
        self.parts.push(Part::NextLevel(false));
        let mut singles = Vec::new();
        while let Some((length, count)) = run_of_pulses(&mut body) {
            if count < LEAST_TONE {
                singles.extend(std::iter::repeat_n(length, count));
            } else {
                self.add_singles(std::mem::take(&mut singles));
                self.parts.push(Part::tone(length, count));
                self.builder.check_room(self.parts.len())?;
            }
        }
        self.add_singles(singles);
        Ok(())
    }

    fn add_singles(&mut self, lengths: Vec<u32>) {
        match lengths[..] {
            [] => {}
            // The usual way to begin high.
            [0] if self.parts == [Part::NextLevel(false)] => self.parts[0] = Part::NextLevel(true),
            _ => self.parts.push(Part::pulses(lengths)),
        }
    }

    fn has_data(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Data(_)))
    }

    fn push(&mut self, block: Block) -> Result<(), FormatError> {
        self.end_block()?;
        self.builder.push(block)
    }

    fn end_block(&mut self) -> Result<(), FormatError> {
        if self.parts.is_empty() {
            return Ok(());
        }
        let label = if self.has_data() { Label::Data("Data") } else { Label::None };
        self.builder.push(Block::new(label, std::mem::take(&mut self.parts)))
    }
}

/// A length, and how many pulses have it.
fn run_of_pulses(body: &mut Fields) -> Option<(u32, usize)> {
    let (mut count, mut length) = (1, body.number(2)?);
    if length > MORE {
        (count, length) = (length & !MORE, body.number(2)?);
    }
    if length >= MORE {
        length = (length & !MORE) << 16 | body.number(2)?;
    }
    Some((length as u32, count))
}

fn data(mut body: Fields) -> Option<impl Iterator<Item = Part>> {
    let ((count, is_high), tail) = (with_level(body.number(4)?), body.length()?);
    let pulses = [body.number(1)?, body.number(1)?];
    let symbol = |pulses| Some(Symbol::new(Level::Next, Fields(body.bytes(2 * pulses)?).lengths()));
    let symbols = pulses.into_iter().map(symbol).collect::<Option<_>>()?;
    let data = Data::new(symbols, body.bytes(count.div_ceil(8))?, count);
    let tail = (tail > 0).then_some(Part::Tail(tail));
    Some([Part::NextLevel(is_high), Part::Data(data)].into_iter().chain(tail))
}

fn with_level(number: usize) -> (usize, bool) {
    (number & !HIGH, number & HIGH != 0)
}
