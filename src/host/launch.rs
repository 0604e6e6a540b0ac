//! What to start, and on what: all that it takes to make a session, and to make it afresh.

use std::path::PathBuf;

use super::media;
use crate::session::{Autostart, Session, Setup};

#[derive(Clone)]
pub struct Launch {
    /// What the user asked for on the command line.
    pub setup: Setup,
    pub files: Vec<PathBuf>,
    pub autostart: Autostart,
}

impl Launch {
    /// Reads the files as they are now.
    pub fn session(&self) -> anyhow::Result<Session> {
        Session::new(&self.setup, media::open(&self.files)?, self.autostart)
    }

    /// Another file, on the same terms.
    pub fn of_file(&self, file: PathBuf) -> Self {
        Self { setup: self.setup.clone(), files: vec![file], autostart: Autostart::Usual }
    }
}
