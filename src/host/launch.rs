//! What to start, and on what: all that it takes to make a session, and to make it afresh.

use std::path::PathBuf;

use super::media;
use crate::session::{Autostart, Board, Session, Setup};

#[derive(Clone)]
pub struct Launch {
    /// What the user asked for on the command line.
    pub setup: Setup,
    pub files: Vec<PathBuf>,
    pub autostart: Autostart,
    /// What the user chose for these files since, which overrules `setup`.
    pub board: Option<Board>,
    /// Whether a disk whose saves went to a spare file is taken from there.
    pub continues: bool,
}

impl Launch {
    pub fn new(setup: Setup, files: Vec<PathBuf>, autostart: Autostart) -> Self {
        Self { setup, files, autostart, board: None, continues: false }
    }

    /// Reads the files as they are now.
    pub fn session(&self) -> anyhow::Result<Session> {
        let setup = self.board.map_or(self.setup.clone(), |board| self.setup.on(board));
        let open = if self.continues { media::open_with_saves } else { media::open };
        Session::new(&setup, open(&self.files)?, self.autostart)
    }

    /// Another file, on the same terms.
    pub fn of_file(&self, file: PathBuf) -> Self {
        Self::new(self.setup.clone(), vec![file], Autostart::Usual)
    }
}
