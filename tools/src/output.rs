//! The files and programs that the generator makes.

use crate::asm::Program;

/// What one part of the generator makes.
#[derive(Default)]
pub struct Output {
    /// Paths from the project's root, with their contents. These are committed and embedded.
    pub files: Vec<(String, Vec<u8>)>,
    /// The programs inside those files, by name, for listings and symbol tables.
    pub programs: Vec<(String, Program)>,
}

impl Output {
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.to_owned(), contents.into()));
        self
    }

    pub fn program(mut self, name: &str, program: Program) -> Self {
        self.programs.push((name.to_owned(), program));
        self
    }
}
