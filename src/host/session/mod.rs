//! A machine with the user's files in it. The window, headless runs and the timing report all
//! drive a [`Session`], a frame at a time.
//!
//! [`Media`] is what was opened, [`Hardware`] what it runs on, and [`Autostart`] how it begins.
//! The session plays the user's script, saves what programs write, and collects what the user
//! should be told. It never looks at the clock, so the same calls give the same results.

mod disks;
mod drive_job;
mod game;
mod hardware;
mod media;
mod mouse;
mod resume;
mod settle;
mod slots;
mod start;
mod tape_recorder;
mod tape_trial;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Context;

use self::disks::Disks;
pub use self::game::Game;
pub use self::hardware::{Hardware, SOUND_RATE};
pub use self::media::Media;
use self::mouse::Mouse;
use self::settle::Until;
pub use self::start::Autostart;
use self::start::Starter;
use self::tape_recorder::TapeRecorder;
use super::script::{Action, Input, Script};
use crate::disk::Name;
use crate::spectrum::Machine;

pub struct Session {
    machine: Machine,
    /// The first file that was opened.
    path: Option<PathBuf>,
    starter: Starter,
    disks: Disks,
    recorder: TapeRecorder,
    mouse: Mouse,
    game: Option<Game>,
    script: Script,
    frames: u64,
    /// The machine's frame in which a key or a button last went down or up.
    input_at: u64,
    notices: Vec<String>,
    entries_reported: usize,
}

impl Session {
    pub fn new(
        hardware: &Hardware,
        mut media: Media,
        autostart: Autostart,
    ) -> anyhow::Result<Self> {
        let tape_setup = media.try_tape(hardware.demanded_model(), autostart);
        let mut machine = hardware.build(&media, autostart, tape_setup)?;
        let Media { path, first, disks, tape, snapshot, warnings } = media;
        let disks = Disks::mount(disks, hardware.read_only, &mut machine);
        if let Some(tape) = tape {
            machine.insert_tape(tape);
        }
        let mut starter = Starter::new(first, snapshot, autostart, tape_setup);
        let name = path.as_deref().unwrap_or(Path::new("zxsnake")).display();
        starter.start(&mut machine).with_context(|| name.to_string())?;
        Ok(Self {
            machine,
            recorder: TapeRecorder::beside(path.clone()),
            path,
            starter,
            disks,
            mouse: Mouse::default(),
            game: None,
            script: Script::default(),
            frames: 0,
            input_at: 0,
            notices: warnings,
            entries_reported: 0,
        })
    }

    /// Says that the program is SNAKE, whose pointer and saves the session can then look after.
    pub fn set_game(&mut self, game: Game) {
        self.game = Some(game);
    }

    /// A script takes the user's place, so no [`choices`](Self::choices) are left open.
    pub fn set_script(&mut self, script: Script) {
        if !script.is_empty() {
            self.starter.forget_choices();
        }
        self.script = script;
    }

    /// Whether the script, or the typing that it began, has more to do.
    pub fn has_script_left(&self) -> bool {
        !self.script.is_empty() || self.machine.is_typing()
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// How often [`step`](Self::step) has been called.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// What the user should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Whether the user is only waiting, so that the machine may as well run flat out.
    pub fn is_waited_for(&self) -> bool {
        self.machine.is_tape_playing()
            || self.game.as_ref().is_some_and(|game| game.is_in_a_hurry(&self.machine))
    }

    /// Whether keys and clicks would be lost just now, and had better wait.
    pub fn ignores_input(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.ignores_input(&self.machine))
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        while let Some(action) = self.script.next_due(self.frames) {
            self.act(action);
        }
        self.move_mouse();
        self.run_frame();
        self.frames += 1;
    }

    fn move_mouse(&mut self) {
        if self.mouse.has_clicks_left() {
            self.input_at = self.machine.frames();
        }
        if !self.ignores_input() {
            self.mouse.next_frame(&mut self.machine, self.game.as_ref());
        }
    }

    fn run_frame(&mut self) {
        match &mut self.game {
            Some(game) => game.run_frame(&mut self.machine),
            None => self.machine.run_frame(),
        }
        self.starter.after_frame(&mut self.machine);
        self.disks.after_frame(&self.machine, &mut self.notices);
        self.notices.extend(self.recorder.record(self.machine.take_saved_tape()));
        for address in &self.machine.unsupported_entries()[self.entries_reported..] {
            self.entries_reported += 1;
            self.notices.push(format!(
                "The program entered the DOS ROM at {address:04X}, where the built-in one has no \
                 routine. If it fails, try --dos-rom with a genuine TR-DOS ROM"
            ));
        }
    }

    /// Does what a line of a script, or the user in the window, asks for.
    pub fn act(&mut self, action: Action) {
        if let Action::Set(..) = action {
            self.input_at = self.machine.frames();
        }
        match action {
            Action::Set(Input::Key(key), down) => self.machine.set_key(key, down),
            Action::Set(Input::Joystick(switch), down) => self.machine.set_joystick(switch, down),
            Action::Set(Input::Button(button), down) => self.mouse.set_button(button, down),
            Action::Point(x, y) => self.mouse.point_at(x, y),
            Action::Move(right, down) => self.mouse.move_by(right, down),
            Action::Type(text) => {
                self.notices.extend(self.machine.type_text(&text).err().map(|why| why.to_string()));
            }
            Action::Reset => self.reset(),
            Action::NextDisk => self.next_disk(),
            Action::Drive(mode) => {
                let now = self.machine.now();
                if let Some(beta) = self.machine.beta_mut() {
                    beta.set_mode(now, mode);
                }
            }
        }
    }

    /// The programs that the user must choose from, if the disk leaves that open.
    pub fn choices(&self) -> &[Name] {
        self.starter.choices()
    }

    /// Starts one of the [`choices`](Self::choices), or with `None` shows the catalogue.
    pub fn choose(&mut self, program: Option<Name>) {
        self.starter.choose(program, &mut self.machine);
    }

    fn next_disk(&mut self) {
        if self.disks.count() < 2 {
            self.notices.push("No other disk: name them all when you start zxsnake".into());
        } else if self.settle(Until::DrivesRest) {
            self.notices.push(self.disks.insert_next(&mut self.machine));
        } else {
            self.notices.push("The disk stays in, as the program does not stop writing".into());
        }
    }

    /// It is also the way out of a program that writes for ever.
    fn reset(&mut self) {
        self.settle(Until::SaveEnds);
        self.restart();
    }

    fn restart(&mut self) {
        if let Some(game) = &mut self.game {
            game.set_running(false);
        }
        self.notices.extend(self.starter.start(&mut self.machine).err().map(|why| why.to_string()));
    }

    /// Gets what was saved into its files, for a pause in which emulated time will stand still.
    pub fn prepare_to_pause(&mut self) {
        self.settle(Until::WriteEnds);
    }

    /// Saves everything. An error means that something could be kept nowhere.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.machine.release_all();
        self.settle(Until::SaveEnds);
        let tape = self.recorder.finish().map(|notice| self.notices.extend(notice));
        self.disks.finish(&self.machine, &mut self.notices).and(tape)
    }
}
