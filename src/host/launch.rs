//! What to start, and on what: all that it takes to make a session, and to make it afresh.

use std::path::PathBuf;
use std::time::Instant;

use super::builds::{self, Placement};
use super::changes::Reading;
use super::media;
use crate::session::{Autostart, Board, Session, Setup};
use crate::spectrum::Model;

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
    pub build: Build,
}

/// What matters when the files are a programmer's, and will change.
#[derive(Clone, Default)]
pub struct Build {
    /// With one, the first file is bare machine code.
    pub placement: Option<Placement>,
    /// Whether to start again when the files change.
    pub is_watched: bool,
    /// Once the files have been read.
    pub reading: Option<Reading>,
}

impl Launch {
    pub fn new(setup: Setup, files: Vec<PathBuf>, autostart: Autostart) -> Self {
        Self { setup, files, autostart, board: None, continues: false, build: Build::default() }
    }

    /// Reads the files as they are now.
    pub fn session(&mut self) -> anyhow::Result<Session> {
        self.build.reading = Some(Reading::of(&self.files));
        let setup = self.board.map_or(self.setup.clone(), |board| self.setup.on(board));
        let model = setup.demanded_model().unwrap_or(Model::Sinclair128);
        let built = self.files.first().map(|file| builds::start(file, self.build.placement, model));
        let media = match built.transpose()?.flatten() {
            Some(snapshot) => media::open_beside(snapshot, &self.files)?,
            None if self.continues => media::open_with_saves(&self.files)?,
            None => media::open(&self.files)?,
        };
        Session::new(&setup, media, self.autostart)
    }

    /// When the files were read, which tells one start from the next.
    pub fn started_at(&self) -> Option<Instant> {
        self.build.reading.as_ref().map(|reading| reading.time)
    }

    /// Another file, on the same terms.
    pub fn of_file(&self, file: PathBuf) -> Self {
        let build = Build { is_watched: self.build.is_watched, ..Build::default() };
        Self { build, ..Self::new(self.setup.clone(), vec![file], Autostart::Usual) }
    }
}
