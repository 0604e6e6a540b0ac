//! A session with the files that it came from. It does what a script or the menu asks for and a
//! session cannot do alone, so the window and a headless run give the same results.

use std::path::Path;
use std::time::Instant;

use anyhow::Context;

use super::changes::Reading;
use super::launch::Launch;
use super::program::Program;
use super::saving::RecordingSaver;
use super::{drives, game, media, quick_saves};
use crate::session::{Action, Autostart, Board, CheatChoice, Request, Session};

/// The program that comes with zxsnake.
pub const BUILT_IN: &str = game::TITLE;

pub struct Emulator {
    pub session: Session,
    pub program: Program,
    pub launch: Launch,
}

impl Emulator {
    pub fn start(mut launch: Launch) -> anyhow::Result<Self> {
        Ok(Self { session: launch.session()?, program: Program::in_files(&launch.files), launch })
    }

    /// Starts something else in place of what is running. After an error that runs on.
    pub fn open(&mut self, launch: Launch) -> anyhow::Result<()> {
        self.give_way_to(|| Self::start(launch))
    }

    /// The same for the [`BUILT_IN`] program.
    pub fn open_built_in(&mut self) -> anyhow::Result<()> {
        let launch = Launch::new(self.launch.setup.clone(), Vec::new(), Autostart::Usual);
        self.give_way_to(|| game::start(launch, true, &[], None))
    }

    fn give_way_to(&mut self, start: impl FnOnce() -> anyhow::Result<Self>) -> anyhow::Result<()> {
        // The new session may read the very files that the old one has yet to write.
        self.session.finish()?;
        let Self { session, program, launch } = start()?;
        self.session.give_way_to(session);
        (self.program, self.launch) = (program, launch);
        Ok(())
    }

    /// Resets the machine, and starts the program again: from its files as they are now, if another
    /// program has changed them. Returns what to tell the user of that.
    pub fn restart(&mut self) -> Option<String> {
        if self.launch.build.reading.as_ref().is_some_and(Reading::is_stale) {
            return Some(self.read_afresh());
        }
        self.session.act(Action::Reset);
        None
    }

    /// Under `--watch`, starts again if the files have changed, and returns what to tell the user.
    pub fn follow_files(&mut self) -> Option<String> {
        let build = &mut self.launch.build;
        let has_news = build.is_watched && build.reading.as_mut()?.has_news(Instant::now());
        has_news.then(|| self.read_afresh())
    }

    fn read_afresh(&mut self) -> String {
        match self.open(self.launch.clone()) {
            Ok(()) => "The file has changed, and is read afresh".into(),
            Err(why) => format!("{why:#}; the old build runs on"),
        }
    }

    /// Returns all that there is to tell the user, of which the outcome comes last.
    pub fn serve(&mut self, request: Request) -> anyhow::Result<Vec<String>> {
        let outcome = self.attempt(request)?;
        Ok(self.session.take_notices().into_iter().chain(outcome).collect())
    }

    /// `None` if the session itself tells of the outcome.
    fn attempt(&mut self, request: Request) -> anyhow::Result<Option<String>> {
        let (Self { session, program, .. }, mut told) = (&mut *self, None);
        match request {
            Request::Open(file) => {
                self.open(self.launch.of_file(file.clone().into()))?;
                told = Some(format!("Opened: {}", file.display()));
            }
            Request::SaveState(slot) => told = Some(quick_saves::save(session, program, slot)?),
            Request::LoadState(slot) => told = Some(quick_saves::load(session, program, slot)?),
            Request::InsertDisk(drive, file) => {
                told = Some(drives::insert(session, drive, Path::new(&file))?);
            }
            Request::SetDrive(drive, number) => told = Some(drives::set(session, drive, number)?),
            Request::NewDisk(drive, file) => {
                told = Some(drives::make(session, program, drive, file.as_deref().map(Path::new))?);
            }
            Request::ProtectDisk(drive, is_protected) => {
                told = Some(drives::protect(session, drive, is_protected)?);
            }
            Request::InsertTape(file) => told = media::insert_tape(session, Path::new(&file))?,
            Request::EjectTape => session.eject_tape(),
            Request::PlayTape => session.play_tape(),
            Request::StopTape => session.stop_tape(),
            Request::WindTape(block) => session.wind_tape(block)?,
            Request::Machine(board) => told = Some(self.change_board(board)?),
            Request::Magic => {
                session.press_magic_button()?;
                told = Some("Magic button: the program is being saved on drive A as @".into());
            }
            Request::AddCheats(file) => media::add_cheats(session, Path::new(&file))?,
            Request::Cheat(CheatChoice { name, value }) => {
                session.apply_cheat(session.find_cheat(&name)?, value)?
            }
            Request::UndoCheat(name) => session.undo_cheat(session.find_cheat(&name)?),
            Request::StartRecording(file) => session.start_recording(Box::new(match file {
                Some(file) => RecordingSaver::named(Path::new(&file), false)?,
                None => RecordingSaver::beside(program.file()),
            }))?,
            Request::StopRecording => session.stop_recording()?,
            Request::StopReplay => session.stop_replay(),
            Request::Import(file) => {
                let exchange = program.exchange();
                let exchange =
                    exchange.with_context(|| format!("Only {BUILT_IN} imports files"))?;
                told = Some(exchange.import_file(session, Path::new(&file))?);
            }
        }
        Ok(told)
    }

    fn change_board(&mut self, board: Board) -> anyhow::Result<String> {
        let has_carried_on = self.session.change_board(board)?;
        self.launch.board = Some(board);
        Ok(match has_carried_on {
            true => format!("Machine: {board}"),
            false => {
                format!("Machine: {board}, which has less memory, so the program starts again")
            }
        })
    }
}
