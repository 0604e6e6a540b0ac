//! Keeps a recording, in a file that the user has named or in a new one.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::host::writing::{Kind, Places, UserFile};
use crate::session::RecordingStore;

pub struct RecordingSaver {
    named: Option<UserFile>,
    beside: Option<PathBuf>,
}

impl RecordingSaver {
    /// It will go next to the given file and take its name, or else into the data folder.
    pub fn beside(file: Option<&Path>) -> Self {
        Self { named: None, beside: file.map(Path::to_owned) }
    }

    /// Refuses now a file that it could not write later.
    pub fn named(path: &Path, force: bool) -> anyhow::Result<Self> {
        let file = UserFile::new(path, Kind::Recording).forced(force);
        file.check()?;
        Ok(Self { named: Some(file), ..Self::beside(Some(path)) })
    }
}

impl RecordingStore for RecordingSaver {
    /// If the named file fails after all, the recording goes into a new one.
    fn save(&mut self, rzx: &[u8]) -> anyhow::Result<String> {
        let mut failure = String::new();
        if let Some(file) = &mut self.named {
            match file.write(rzx) {
                Ok(_) => return Ok(format!("Recorded: {}", file.path().display())),
                Err(why) => failure = format!("{why:#}. "),
            }
        }
        let stem = self.beside.as_deref().and_then(Path::file_stem).map(|it| it.to_string_lossy());
        let places =
            Places::new(self.beside.as_deref(), &stem.unwrap_or("recording".into()), "rzx");
        let file = places.create(rzx).context("the recording could not be kept")?;
        Ok(format!("{failure}Recorded: {}", file.path().display()))
    }
}
