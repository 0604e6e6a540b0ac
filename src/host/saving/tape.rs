//! Keeps what programs SAVE to tape, all in one new `.tap`.

use std::path::Path;

use anyhow::Context;

use crate::host::writing::{Places, UserFile};
use crate::session::TapeStore;
use crate::spectrum::{Tape, formats};

pub struct TapeSaver {
    places: Places,
    file: Option<UserFile>,
}

impl TapeSaver {
    /// The tape will go next to the given file, or else into the data folder.
    pub fn beside(file: Option<&Path>) -> Self {
        Self { places: Places::new(file, "saved", "tap"), file: None }
    }
}

impl TapeStore for TapeSaver {
    fn save(&mut self, tape: &Tape) -> anyhow::Result<Option<String>> {
        let bytes = formats::write_tap(tape);
        if self.file.as_mut().is_some_and(|file| file.write(&bytes).is_ok()) {
            return Ok(None);
        }
        let file =
            self.places.create(&bytes).context("what was saved to tape could not be kept")?;
        Ok(Some(format!("Saved to tape: {}", self.file.insert(file).path().display())))
    }
}
