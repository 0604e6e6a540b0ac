//! What the user started. It gives its name to the window, to screenshots and to quick saves.

use std::path::{Path, PathBuf};

use crate::session::Session;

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
    pub exchange: &'static dyn Exchange,
}

/// Takes what users make in a built-in program into it and out of it, while it runs.
pub trait Exchange: Sync {
    /// What one such thing is called, in small letters. It is also the extension of its file.
    fn noun(&self) -> &'static str;

    /// Returns what to tell the user.
    fn import_file(&self, session: &mut Session, path: &Path) -> anyhow::Result<String>;

    /// The same for text from the clipboard.
    fn import_text(&self, session: &mut Session, text: &str) -> anyhow::Result<String>;

    fn exports(&self, session: &Session) -> Vec<Export>;
}

/// Something that the user made, in the forms in which it can be sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub name: String,
    /// Where the program keeps it.
    pub place: String,
    /// One line for a message.
    pub code: String,
    /// The contents of a file.
    pub text: String,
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

    /// How the names of the files that are made for it begin.
    pub fn stem(&self) -> String {
        self.file()
            .and_then(Path::file_stem)
            .map_or("zxsnake".into(), |it| it.to_string_lossy().into())
    }

    pub fn exchange(&self) -> Option<&'static dyn Exchange> {
        match self {
            Self::BuiltIn(edition) => Some(edition.exchange),
            Self::Basic | Self::File(_) => None,
        }
    }
}
