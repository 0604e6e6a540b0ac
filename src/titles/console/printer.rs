//! The printer of old, as a text file that is only ever appended to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Ink, plain};
use crate::host::text::printable;

/// Any failure turns echo off, and comes back as a message for the player.
pub struct Printer {
    path: PathBuf,
    on: bool,
    file: Option<File>,
}

impl Default for Printer {
    fn default() -> Self {
        Self { path: "PRINTER.TXT".into(), on: false, file: None }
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
        if self.on { self.append(&(plain(lines) + "\n")) } else { Ok(()) }
    }

    fn append(&mut self, text: &str) -> Result<(), String> {
        self.open().and_then(|file| file.write_all(text.as_bytes())).map_err(|error| {
            self.on = false;
            Ink::Warning.paint(format!("[Printer off: {} cannot be written: {error}]", self.name()))
        })
    }

    fn open(&mut self) -> io::Result<&mut File> {
        let open = || File::options().append(true).create(true).open(&self.path);
        let file = self.file.take().map_or_else(open, Ok)?;
        Ok(self.file.insert(file))
    }
}
