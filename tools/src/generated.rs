//! The list of what the generator makes.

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

type Part = fn() -> anyhow::Result<Output>;

/// Each part by the name that selects it on the command line.
#[rustfmt::skip]
pub const PARTS: &[(&str, Part)] = &[
    ("workloads", crate::workloads::generate),
    ("dos", crate::dos::generate),
    ("game", crate::game::generate),
    ("disk", crate::game_disk::generate),
];

/// The folder that holds `roms/` and `tapes/`.
pub fn project_root() -> &'static std::path::Path {
    std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}
