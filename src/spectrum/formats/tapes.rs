//! What the readers of tapes share: telling the formats apart, and the limits on a tape.

use super::{FormatError, Loaded, csw, pzx, read_tap, tzx};
use crate::spectrum::Cassette;
use crate::spectrum::tape::block::{Block, Label, Part};
use crate::text::printable;

/// Far beyond any real tape. Without a limit, a file of tiny blocks takes 100 times its size.
pub(super) const MOST_BLOCKS: usize = 65_536;
pub(super) const MOST_PARTS: usize = 1 << 20;
/// What a tape's recordings may unpack to, which is about an hour of turbo pulses.
const MOST_UNPACKED: usize = 16 << 20;

/// Whether it begins as a TZX, a PZX or a CSW does.
pub fn has_tape_signature(bytes: &[u8]) -> bool {
    [tzx::SIGNATURE, pzx::SIGNATURE, csw::SIGNATURE].iter().any(|mark| bytes.starts_with(mark))
}

/// A TZX, a PZX, a CSW or else a TAP.
pub fn read_tape(bytes: &[u8]) -> Result<Loaded<Cassette>, FormatError> {
    let mut readings =
        [tzx::read_tzx, pzx::read_pzx, csw::read_csw].into_iter().map(|read| read(bytes));
    readings.find(|reading| !matches!(reading, Err(FormatError::Unrecognised))).unwrap_or_else(
        || {
            read_tap(bytes)
                .map(|Loaded { value, warnings }| Loaded { value: value.into(), warnings })
        },
    )
}

pub(super) fn cut_short(whole_blocks: usize) -> String {
    format!("the tape is cut short after block {whole_blocks}, and may not load")
}

/// A file's own words on one line, or `otherwise` if it has none. They are Latin-1 if not UTF-8.
pub(super) fn note(text: &[u8], otherwise: &str) -> String {
    let text = &text[..text.len().min(255)];
    let latin_1 = |_| text.iter().copied().map(char::from).collect();
    let text = std::str::from_utf8(text).map_or_else(latin_1, str::to_owned);
    let words: Vec<_> =
        text.split(['\0', '\r', '\n', '\t', ' ']).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { printable(&words.join(" ")) }
}

pub(super) fn stop_block(only_48k: bool) -> Block {
    let text = if only_48k { "Stop the tape on a 48K" } else { "Stop the tape" };
    Block::new(Label::Note(text.into()), [Part::Stop { only_48k }])
}

pub(super) struct CassetteBuilder {
    format: &'static str,
    blocks: Vec<Block>,
    parts: usize,
    /// How many more bytes recordings may unpack to.
    pub allowance: usize,
    pub warnings: Vec<String>,
}

impl CassetteBuilder {
    pub fn new(format: &'static str) -> Self {
        let (blocks, warnings) = (Vec::new(), Vec::new());
        Self { format, blocks, parts: 0, allowance: MOST_UNPACKED, warnings }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn push(&mut self, block: Block) -> Result<(), FormatError> {
        self.check_room(block.parts.len())?;
        self.parts += block.parts.len();
        self.blocks.push(block);
        Ok(())
    }

    /// Whether there is room for another block of so many parts.
    pub fn check_room(&self, parts: usize) -> Result<(), FormatError> {
        if self.blocks.len() == MOST_BLOCKS {
            Err(self.damaged("it has more than 65,536 blocks"))
        } else if self.parts + parts > MOST_PARTS {
            Err(self.damaged("it has more than a million tones"))
        } else {
            Ok(())
        }
    }

    pub fn note_cut(&mut self) {
        self.warnings.push(cut_short(self.blocks.len()));
    }

    /// `order` holds the numbers of the blocks as they are played.
    pub fn finish(
        self,
        extension: &'static str,
        file: &[u8],
        order: Vec<usize>,
    ) -> Result<Loaded<Cassette>, FormatError> {
        if !order.iter().any(|&block| self.blocks[block].has_signal()) {
            return Err(self.damaged("it has no whole block of data"));
        }
        let value = Cassette::new(extension, file, self.blocks, order);
        Ok(Loaded { value, warnings: self.warnings })
    }

    /// For a format whose blocks are played one after the other.
    pub fn finish_in_order(
        self,
        extension: &'static str,
        file: &[u8],
    ) -> Result<Loaded<Cassette>, FormatError> {
        let order = (0..self.blocks.len()).collect();
        self.finish(extension, file, order)
    }

    pub fn damaged(&self, cause: &'static str) -> FormatError {
        FormatError::Damaged { format: self.format, cause }
    }
}
