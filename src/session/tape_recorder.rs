//! Gathers what programs SAVE to tape, and has it kept.

use super::stores::TapeStore;
use crate::spectrum::Tape;

/// The ROM rests for fifty frames between a header and its data.
const FRAMES_BETWEEN_BLOCKS: u32 = 75;

pub(super) struct TapeRecorder {
    store: Option<Box<dyn TapeStore>>,
    tape: Tape,
    unsaved: bool,
    frames_since_block: u32,
}

impl TapeRecorder {
    pub fn new(store: Option<Box<dyn TapeStore>>) -> Self {
        Self { store, tape: Tape::default(), unsaved: false, frames_since_block: u32::MAX }
    }

    /// Call once a frame. Returns what the user should be told.
    pub fn record(&mut self, saved: Tape) -> Option<String> {
        if saved.blocks.is_empty() {
            self.frames_since_block = self.frames_since_block.saturating_add(1);
            return None;
        }
        self.tape.blocks.extend(saved.blocks);
        (self.unsaved, self.frames_since_block) = (true, 0);
        self.finish().unwrap_or_else(|error| Some(format!("{error:#}; it stays in memory")))
    }

    /// Whether the last block came so lately that another may belong with it.
    pub fn expects_block(&self) -> bool {
        self.frames_since_block < FRAMES_BETWEEN_BLOCKS
    }

    /// Has the store keep what it lacks.
    pub fn finish(&mut self) -> anyhow::Result<Option<String>> {
        let Some(store) = self.store.as_mut().filter(|_| self.unsaved) else { return Ok(None) };
        let notice = store.save(&self.tape)?;
        self.unsaved = false;
        Ok(notice)
    }
}
