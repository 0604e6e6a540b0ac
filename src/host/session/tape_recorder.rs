//! Keeps what programs SAVE to tape, all in one new `.tap`.

use std::path::PathBuf;

use anyhow::Context;

use crate::host::writing::{Places, UserFile};
use crate::spectrum::{Tape, formats};

/// The ROM rests for fifty frames between a header and its data.
const FRAMES_BETWEEN_BLOCKS: u32 = 75;

pub(super) struct TapeRecorder {
    beside: Option<PathBuf>,
    tape: Tape,
    file: Option<UserFile>,
    unsaved: bool,
    frames_since_block: u32,
}

impl TapeRecorder {
    /// The tape will go next to the given file, or else into the data folder.
    pub fn beside(file: Option<PathBuf>) -> Self {
        let tape = Tape::default();
        Self { beside: file, tape, file: None, unsaved: false, frames_since_block: u32::MAX }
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

    /// Writes what is not yet in a file. Returns a notice when that file is a new one.
    pub fn finish(&mut self) -> anyhow::Result<Option<String>> {
        if !self.unsaved {
            return Ok(None);
        }
        let bytes = formats::write_tap(&self.tape);
        let mut notice = None;
        if self.file.as_mut().is_none_or(|file| file.write(&bytes).is_err()) {
            let file = Places::new(self.beside.as_deref(), "saved", "tap")
                .create(&bytes)
                .context("what was saved to tape could not be kept")?;
            notice = Some(format!("Saved to tape: {}", file.path().display()));
            self.file = Some(file);
        }
        self.unsaved = false;
        Ok(notice)
    }
}
