//! A whole tape, of one file or of several that follow on.

use std::sync::Arc;
use std::time::Duration;

use super::block::{Block, Part};
use super::listing::{self, TapeEntry};
use super::{Header, Tape, duration};
use crate::spectrum::formats::write_tap;

/// What the ROM leaves between a header and its data, and a TAP's player after every block.
const TAP_PAUSE_MS: u32 = 1000;

#[derive(Clone, Default)]
pub(crate) struct Cassette {
    files: Vec<TapeFile>,
    blocks: Vec<Arc<Block>>,
    /// The order of playing, in which a TZX's loops, jumps and calls have been followed.
    steps: Vec<Step>,
    entries: Vec<TapeEntry>,
    length: u64,
    /// The steps from here on have no signal.
    signal_end: usize,
    has_other_signals: bool,
}

/// What some of the blocks were read from, which a saved state keeps.
#[derive(Clone)]
pub(in crate::spectrum) struct TapeFile {
    pub extension: &'static str,
    pub bytes: Arc<[u8]>,
    pub blocks: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    block: usize,
    /// In T-states of the tape.
    start: u64,
}

impl Cassette {
    /// `order` holds the numbers of the blocks as they are played.
    pub(in crate::spectrum) fn new(
        extension: &'static str,
        bytes: &[u8],
        blocks: Vec<Block>,
        order: Vec<usize>,
    ) -> Self {
        let played = || order.iter().map(|&block| &blocks[block]);
        let mut length = 0;
        let steps = order.iter().map(|&block| {
            let start = length;
            length = blocks[block].length.saturating_add(start);
            Step { block, start }
        });
        Self {
            files: vec![TapeFile { extension, bytes: bytes.into(), blocks: blocks.len() }],
            steps: steps.collect(),
            length,
            entries: listing::entries(played()),
            signal_end: played().rposition(Block::has_signal).map_or(0, |last| last + 1),
            has_other_signals: played().any(|it| it.has_signal() && it.rom_bytes().is_none()),
            blocks: blocks.into_iter().map(Arc::new).collect(),
        }
    }

    /// Puts `other` after its end, as side B follows side A.
    pub fn append(&mut self, other: Self) {
        let (blocks, steps, length) = (self.blocks.len(), self.steps.len(), self.length);
        self.files.extend(other.files);
        self.blocks.extend(other.blocks);
        self.steps.extend(other.steps.iter().map(|step| Step {
            block: blocks + step.block,
            start: length.saturating_add(step.start),
        }));
        let entries = other.entries.into_iter();
        self.entries.extend(entries.map(|entry| TapeEntry { step: steps + entry.step, ..entry }));
        self.length = length.saturating_add(other.length);
        if other.signal_end > 0 {
            self.signal_end = steps + other.signal_end;
        }
        self.has_other_signals |= other.has_other_signals;
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn entries(&self) -> &[TapeEntry] {
        &self.entries
    }

    pub fn length(&self) -> Duration {
        duration(self.length)
    }

    /// The flag, data and checksum of each block that is at the ROM's speed.
    pub fn rom_blocks(&self) -> impl Iterator<Item = &[u8]> {
        self.blocks.iter().filter_map(|block| Some(block.rom_bytes()?.0))
    }

    pub fn headers(&self) -> impl Iterator<Item = Header> {
        self.blocks.iter().filter_map(|block| block.header())
    }

    /// Whether all of its signal is at the ROM's speed.
    pub fn is_standard(&self) -> bool {
        !self.has_other_signals
    }

    /// Whether it is `other`, perhaps with more after that.
    pub(in crate::spectrum) fn starts_with(&self, other: &Self) -> bool {
        self.blocks.starts_with(&other.blocks) && self.steps.starts_with(&other.steps)
    }

    pub(in crate::spectrum) fn files(&self) -> &[TapeFile] {
        &self.files
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        let parts = self.blocks.iter().flat_map(|block| &block.parts);
        self.steps.len() * (size_of::<Step>() + size_of::<TapeEntry>())
            + parts.map(Part::size).sum::<usize>()
    }

    #[inline]
    pub(super) fn block_at(&self, step: usize) -> Option<&Block> {
        Some(&self.blocks[self.steps.get(step)?.block])
    }

    pub(super) fn start_of(&self, step: usize) -> u64 {
        self.steps.get(step).map_or(self.length, |step| step.start)
    }

    pub(in crate::spectrum) fn has_signal_from(&self, step: usize) -> bool {
        step < self.signal_end
    }

    /// The number of the block that is played at `step`, or past the end how many there are.
    pub(in crate::spectrum) fn block_number(&self, step: usize) -> usize {
        self.steps.get(step).map_or(self.blocks.len(), |step| step.block)
    }

    /// The first step that plays this block, or else the end.
    pub(in crate::spectrum) fn step_of_block(&self, block: usize) -> usize {
        self.steps.iter().position(|step| step.block == block).unwrap_or(self.steps.len())
    }

    /// The entry that `step` belongs to, or past the end how many there are.
    pub(in crate::spectrum) fn entry_at(&self, step: usize) -> usize {
        if step >= self.steps.len() {
            return self.entries.len();
        }
        self.entries.partition_point(|entry| entry.step <= step).saturating_sub(1)
    }
}

impl From<Tape> for Cassette {
    fn from(mut tape: Tape) -> Self {
        tape.blocks.retain(|block| !block.is_empty());
        if tape.blocks.is_empty() {
            return Self::default();
        }
        let blocks = tape.blocks.iter().map(|bytes| Block::standard(bytes, TAP_PAUSE_MS));
        Self::new("tap", &write_tap(&tape), blocks.collect(), (0..tape.blocks.len()).collect())
    }
}

/// Tapes that sound alike are equal, however they are divided into files.
impl PartialEq for Cassette {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks && self.steps == other.steps
    }
}

impl Eq for Cassette {}

impl std::fmt::Debug for Cassette {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(&self.entries).finish()
    }
}
