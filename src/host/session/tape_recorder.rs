//! Keeps what programs SAVE to tape, all in one new `.tap`.

use std::path::PathBuf;

use anyhow::Context;

use crate::host::{files, saving};
use crate::spectrum::{Tape, formats};

pub(super) struct TapeRecorder {
    beside: Option<PathBuf>,
    tape: Tape,
    file: Option<PathBuf>,
    unsaved: bool,
}

impl TapeRecorder {
    /// The tape will go next to the given file, or else into the data folder.
    pub fn beside(file: Option<PathBuf>) -> Self {
        Self { beside: file, tape: Tape::default(), file: None, unsaved: false }
    }

    /// Returns what the user should be told.
    pub fn record(&mut self, saved: Tape) -> Option<String> {
        if saved.blocks.is_empty() {
            return None;
        }
        self.tape.blocks.extend(saved.blocks);
        self.unsaved = true;
        self.finish().unwrap_or_else(|error| Some(format!("{error:#}; it stays in memory")))
    }

    /// Writes what is not yet in a file. Returns a notice when that file is a new one.
    pub fn finish(&mut self) -> anyhow::Result<Option<String>> {
        if !self.unsaved {
            return Ok(None);
        }
        let bytes = formats::write_tap(&self.tape);
        let mut notice = None;
        if self.file.as_ref().is_none_or(|file| files::write_atomically(file, &bytes).is_err()) {
            let file = saving::save_new(self.beside.as_deref(), "saved", "tap", &bytes)
                .context("what was saved to tape could not be kept")?;
            notice = Some(format!("Saved to tape: {}", file.display()));
            self.file = Some(file);
        }
        self.unsaved = false;
        Ok(notice)
    }
}
