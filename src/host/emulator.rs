//! A session with the files that it came from. It does what a script or the menu asks for and a
//! session cannot do alone, so the window and a headless run give the same results.

use super::launch::Launch;
use super::program::Program;
use super::quick_saves;
use crate::session::{Action, Request, Session};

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
        // The new session may read the very files that the old one has yet to write.
        self.session.finish()?;
        let Self { session, program, launch } = Self::start(launch)?;
        self.session.give_way_to(session);
        (self.program, self.launch) = (program, launch);
        Ok(())
    }

    /// Resets the machine, and starts the program again.
    pub fn restart(&mut self) {
        self.session.act(Action::Reset);
    }

    /// Returns what to tell the user.
    pub fn serve(&mut self, request: Request) -> anyhow::Result<String> {
        match request {
            Request::QuickSave => quick_saves::save(&mut self.session, &self.program),
            Request::QuickLoad => quick_saves::load(&mut self.session, &self.program),
            Request::Open(file) => {
                self.open(self.launch.of_file(file.clone().into()))?;
                Ok(format!("Opened: {}", file.display()))
            }
        }
    }
}
