//! A session with the files that it came from. It does what a script or the menu asks for and a
//! session cannot do alone, so the window and a headless run give the same results.

use std::path::Path;

use anyhow::Context;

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
    pub fn start(launch: Launch) -> anyhow::Result<Self> {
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

    /// Resets the machine, and starts the program again.
    pub fn restart(&mut self) {
        self.session.act(Action::Reset);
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
