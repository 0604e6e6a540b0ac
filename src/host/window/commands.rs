//! Does what the menu and the function keys ask for, and tells the user how it went.

use anyhow::{Context as _, ensure};

use super::controls::Control;
use super::keymap::Arrows;
use super::menu::{Command, Context, Menu, Outcome, Screen, Step};
use super::rewind::Rewinding;
use super::running::Window;
use super::settings::{Setting, Settings};
use crate::beta::DriveMode;
use crate::host::gif::GifRecorder;
use crate::host::launch::Launch;
use crate::host::program::Exchange;
use crate::host::snapshots::Format;
use crate::host::{capture, clipboard, media, quick_saves, text};
use crate::session::{Action, Board, Request, Slot};

/// The menu.
impl Window<'_> {
    fn context(&self) -> Context<'_> {
        Context {
            emulator: self.emulator,
            settings: &self.settings,
            can_reshape: self.link.can_reshape,
            records_gif: self.gif.is_some(),
        }
    }

    /// It takes the place of any that is open, unless it has nothing to offer.
    fn open_menu(&mut self, screen: Screen) {
        if let Some(menu) = Menu::open(screen, &self.context()) {
            self.menu = Some(menu);
        }
    }

    fn is_menu_at(&self, screen: &Screen) -> bool {
        self.menu.as_ref().is_some_and(|menu| menu.root() == screen)
    }

    /// A disk that leaves the choice of a program open has its list on show, behind any other page.
    pub fn offer_programs(&mut self) {
        self.menu.take_if(|menu| *menu.root() == Screen::Programs);
        if self.menu.is_none() {
            self.open_menu(Screen::Programs);
        }
    }

    pub fn take_step(&mut self, step: Step) {
        let Some(mut menu) = self.menu.take() else { return };
        match menu.take(step, &self.context()) {
            None => self.menu = Some(menu),
            Some(Outcome::Close) => {
                if *menu.root() == Screen::Programs {
                    self.emulator.session.choose(None);
                }
                self.offer_programs();
            }
            Some(Outcome::Change(command)) => {
                self.menu = Some(menu);
                self.obey(command);
            }
            Some(Outcome::Do(command)) => match self.obey(command) {
                true => self.offer_programs(),
                false => self.menu = Some(menu),
            },
        }
    }
}

impl Window<'_> {
    /// Returns whether it succeeded.
    pub fn obey(&mut self, command: Command) -> bool {
        self.end_rewind();
        let outcome = self.attempt(command);
        self.show_notices();
        if let Err(why) = &outcome {
            self.tell(format!("{why:#}"));
        }
        if self.is_stopped() && self.rewinding.is_none() {
            self.emulator.session.prepare_to_pause();
        }
        if let Some(mut menu) = self.menu.take() {
            menu.refresh(&self.context());
            self.menu = Some(menu);
        }
        outcome.is_ok()
    }

    fn attempt(&mut self, command: Command) -> anyhow::Result<()> {
        let session = &mut self.emulator.session;
        match command {
            Command::Control(control) => self.control(control)?,
            Command::Ask(request @ Request::Open(_)) => {
                self.serve(request)?;
                self.welcome();
            }
            Command::Ask(request @ Request::Machine(board)) => {
                self.serve(request)?;
                self.remember_program(Some(board));
            }
            Command::Ask(request) => self.serve(request)?,
            Command::Set(setting) => self.set(setting)?,
            Command::OpenBuiltIn => {
                self.emulator.open_built_in()?;
                self.after_opening();
                self.welcome();
            }
            Command::Start(name) => session.choose(Some(name)),
            Command::Continue(slot) => self.continue_from(slot)?,
            Command::RecordGif if self.gif.is_some() => self.save_gif()?,
            Command::RecordGif => self.gif = Some(GifRecorder::new(self.view())?),
            Command::SaveSnapshot => {
                let (bytes, stem) = (Format::Szx.take(session)?, self.emulator.program.stem());
                let path = capture::keep("snapshots", &stem, Format::Szx.extension(), &bytes)?;
                self.tell(format!("Snapshot: {}", path.display()));
            }
            Command::Paste => {
                let text = clipboard::paste()?;
                let told = self.exchange()?.import_text(&mut self.emulator.session, &text)?;
                self.tell(told);
            }
            Command::Copy(export) => {
                // The terminal has it too, for a desktop whose clipboard ends with this program.
                text::tell(&format!("{}: {}", export.name, export.code));
                clipboard::copy(&export.code)?;
                self.messages.show(format!("The code of {} is on the clipboard", export.name));
            }
            Command::Export(export) => {
                let (stem, extension) = (export.name.to_lowercase(), self.exchange()?.noun());
                let path = capture::keep("exports", &stem, extension, export.text.as_bytes())?;
                self.tell(format!("Saved: {}", path.display()));
            }
        }
        Ok(())
    }

    fn exchange(&self) -> anyhow::Result<&'static dyn Exchange> {
        self.emulator.program.exchange().context("This program has nothing to bring in or send")
    }

    /// For the script as for the user.
    pub fn serve(&mut self, request: Request) -> anyhow::Result<()> {
        let told = self.emulator.serve(request.clone())?;
        match request {
            Request::Open(_) => self.after_opening(),
            Request::LoadState(_) | Request::Machine(_) => self.take_over(),
            _ => {}
        }
        told.into_iter().for_each(|notice| self.tell(notice));
        Ok(())
    }

    fn control(&mut self, control: Control) -> anyhow::Result<()> {
        match control {
            Control::Menu if self.is_menu_at(&Screen::Main) => {
                self.menu = None;
                self.offer_programs();
            }
            Control::Menu => {
                self.messages.clear();
                self.open_menu(Screen::Main);
            }
            Control::Rewind => {
                self.rewinding = Some(Rewinding::default());
                self.step_back();
            }
            Control::Pause => self.paused = !self.paused,
            Control::FastForward => self.fast = !self.fast,
            Control::Mute => self.set(Setting::Muted(!self.settings.muted))?,
            Control::FullScreen => self.set(Setting::FullScreen(!self.settings.full_screen))?,
            Control::Magic => {
                self.serve(Request::Magic)?;
                (self.paused, self.menu) = (false, None);
            }
            Control::Quit => self.has_quit = true,
            Control::Arrows => self.set(Setting::Arrows(self.settings.arrows.next()))?,
            Control::Reset => {
                if let Some(news) = self.emulator.restart() {
                    self.tell(news);
                }
                (self.paused, self.menu) = (false, None);
                self.take_over();
            }
            Control::NextDisk => {
                self.emulator.session.act(Action::NextDisk);
                // The list that is waiting was the last disk's.
                if !self.emulator.session.choices().is_empty() {
                    self.control(Control::Reset)?;
                }
            }
            Control::DriveMode => {
                let beta = self.emulator.session.machine().beta();
                let beta = beta.context("Drive: there is none until you insert a disk")?;
                self.set(Setting::DriveMode(beta.settings().mode.next()))?;
            }
            Control::ShowDrive => {
                let beta = self.emulator.session.machine().beta();
                beta.context("Drive: there is none until you insert a disk")?;
                self.set(Setting::ShowDrive(!self.settings.show_drive))?;
            }
            Control::QuickSave => self.serve(Request::SaveState(Slot::Quick))?,
            Control::QuickLoad => {
                self.serve(Request::LoadState(Slot::Quick))?;
                self.menu = None;
                self.offer_programs();
            }
            Control::Screenshot => {
                self.tell(capture::take_screenshot(&self.view(), &self.emulator.program)?);
            }
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting) -> anyhow::Result<()> {
        let session = &mut self.emulator.session;
        match setting {
            Setting::FullScreen(true) => {
                ensure!(self.link.can_reshape, "Full screen: use the window's own button");
            }
            Setting::DriveMode(mode) => {
                session.act(Action::Drive(mode));
                self.tell(format!("Drive: {mode}"));
            }
            Setting::TapeSpeed(speed) => session.set_tape_speed(speed),
            Setting::Arrows(arrows) => {
                self.keyboard.arrows = arrows;
                let is_absent =
                    arrows == Arrows::Kempston && !session.machine().hardware().joystick;
                self.messages.show(match is_absent {
                    true => "Arrows: Kempston joystick, which needs --with joystick".into(),
                    false => format!("Arrows: {}", arrows.description()),
                });
                // A program that has arrows of its own says nothing of the user's usual ones.
                match self.own_arrows() {
                    Some(_) => {
                        self.settings.apply(setting);
                        return Ok(());
                    }
                    None => self.usual_arrows = arrows,
                }
            }
            _ => {}
        }
        self.remember(setting);
        Ok(())
    }

    /// It holds for this run even if it cannot be stored.
    fn remember(&mut self, setting: Setting) {
        self.settings.apply(setting.clone());
        if let Err(why) = Settings::store(setting) {
            self.tell(format!("Settings: {why:#}"));
        }
    }

    pub fn save_gif(&mut self) -> anyhow::Result<()> {
        if let Some(gif) = self.gif.take() {
            let path =
                capture::keep("screenshots", &self.emulator.program.stem(), "gif", &gif.finish()?)?;
            self.tell(format!("GIF: {}", path.display()));
        }
        Ok(())
    }
}

/// Taking up where the user left off.
impl Window<'_> {
    /// For a program that the user has just opened, with no script to work it.
    pub fn welcome(&mut self) {
        let Launch { setup, .. } = &self.emulator.launch;
        let board = self.emulator.program.file().and_then(|file| self.settings.board_for(file));
        let present = Board::of(self.emulator.session.machine().hardware());
        if let Some(board) = board.filter(|&it| it != present && setup.demanded_model().is_none()) {
            let launch = Launch { board: Some(board), ..self.emulator.launch.clone() };
            // A file that has changed since may no longer fit, and then runs as it would otherwise.
            if self.reopen(launch).is_ok() {
                self.tell(format!("Machine: {board}, as you chose for this file"));
            }
        }
        self.remember_program(None);
        self.restore_speeds();
        if self.settings.offer_to_continue && self.emulator.program.file().is_some() {
            self.open_menu(Screen::Continue);
        }
        // They would cover the offer, and one of them only points to what it offers.
        if self.is_menu_at(&Screen::Continue) {
            self.messages.clear();
        }
    }

    fn remember_program(&mut self, board: Option<Board>) {
        if let Some(file) = self.emulator.program.file() {
            self.remember(Setting::Recent(file.into(), board));
        }
    }

    fn restore_speeds(&mut self) {
        let (session, mode) = (&mut self.emulator.session, self.settings.drive_mode);
        let differs = session.machine().beta().is_some_and(|beta| beta.settings().mode != mode);
        if differs && mode != DriveMode::Normal {
            session.act(Action::Drive(mode));
            self.tell(format!("Drive: {mode}, as you last set it"));
        }
        self.emulator.session.set_tape_speed(self.settings.tape_speed);
    }

    fn reopen(&mut self, launch: Launch) -> anyhow::Result<()> {
        self.emulator.open(launch)?;
        self.after_opening();
        Ok(())
    }

    fn continue_from(&mut self, slot: Option<Slot>) -> anyhow::Result<()> {
        let launch = &self.emulator.launch;
        if !media::spares_of(&launch.files).is_empty() {
            self.reopen(Launch { continues: true, ..launch.clone() })?;
            self.restore_speeds();
        }
        let Some(slot) = slot else { return Ok(()) };
        quick_saves::bring_tape(&mut self.emulator.session, &self.emulator.program, slot)?;
        self.serve(Request::LoadState(slot))
    }
}
