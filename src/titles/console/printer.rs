//! The printer of old, as a text file that is only ever appended to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Ink, plain};
use crate::host::text::printable;
use crate::host::writing::{Kind, UserFile};

/// Any failure turns echo off, and comes back as a message for the player.
pub struct Printer {
    path: PathBuf,
    force: bool,
    on: bool,
    file: Option<File>,
}

impl Default for Printer {
    fn default() -> Self {
        Self { path: "PRINTER.TXT".into(), force: false, on: false, file: None }
    }
}

impl Printer {
    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy())
    }

    pub fn redirect(&mut self, path: &Path) {
        path.clone_into(&mut self.path);
        self.file = None;
    }

    /// Lets it add to a file that is not plain text, or is read-only.
    pub fn force(&mut self) {
        self.force = true;
    }

    /// Refuses a file that is there, and must not be added to.
    pub fn check(&self) -> Result<(), String> {
        let checked = if self.path.is_file() { self.user_file().check_present() } else { Ok(()) };
        checked.map_err(|refusal| format!("{refusal:#}"))
    }

    pub fn switch(&mut self, on: bool) {
        self.on = on;
        self.file = None;
    }

    /// Answers ALT-P, and returns what to tell the player.
    pub fn toggle(&mut self) -> String {
        self.switch(!self.on);
        if !self.on {
            return Ink::Faint.paint("[Printer off]");
        }
        // Appending nothing finds an unwritable file now, and not a line later.
        match self.append("") {
            Ok(()) => Ink::Faint.paint(format!("[Printer on: {}]", self.name())),
            Err(trouble) => trouble,
        }
    }

    pub fn write(&mut self, lines: &str) -> Result<(), String> {
        if self.on { self.print(lines) } else { Ok(()) }
    }

    /// Whether or not echo is on.
    pub fn print(&mut self, lines: &str) -> Result<(), String> {
        self.append(&(plain(lines) + "\n"))
    }

    fn append(&mut self, text: &str) -> Result<(), String> {
        self.try_append(text).map_err(|error| {
            self.on = false;
            let trouble = match error.downcast_ref::<io::Error>() {
                Some(cause) => format!("{} cannot be written: {cause}", self.name()),
                None => printable(&error.to_string()),
            };
            Ink::Warning.paint(format!("[Printer off: {trouble}]"))
        })
    }

    fn try_append(&mut self, text: &str) -> anyhow::Result<()> {
        let file = self.file.take().map_or_else(|| self.user_file().append(), Ok)?;
        Ok(self.file.insert(file).write_all(text.as_bytes())?)
    }

    fn user_file(&self) -> UserFile {
        UserFile::new(&self.path, Kind::Text).forced(self.force)
    }
}
