//! What the user started. It gives its name to the window, to screenshots and to quick saves.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub enum Program {
    /// The machine alone.
    Basic,
    /// The first file that was opened.
    File(PathBuf),
    BuiltIn(Edition),
}

/// One build of a program that comes with zxsnake. Its snapshots suit no other build.
#[derive(Clone, Copy)]
pub struct Edition {
    pub title: &'static str,
    /// How the name of its quick save begins, in every edition. The checksum follows.
    pub prefix: &'static str,
    pub checksum: u32,
    /// What the first release called its quick save.
    pub first: &'static str,
    /// What can be recovered from the quick save of another edition.
    pub work: &'static str,
}

impl Program {
    pub fn in_files(paths: &[PathBuf]) -> Self {
        paths.first().cloned().map_or(Self::Basic, Self::File)
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Basic | Self::BuiltIn(_) => None,
        }
    }
}
