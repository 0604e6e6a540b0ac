//! A machine with media in it. The window, headless runs and the timing of drives all drive a
//! [`Session`], a frame at a time.
//!
//! [`Media`] is what was opened, [`Setup`] what it runs on, and [`Autostart`] how it begins. The
//! session plays the user's [`Script`], hands what programs save to a [`DiskStore`] or a
//! [`TapeStore`], and collects what the user should be told. An [`Assistant`] adds what the host
//! knows of one program. Nothing here knows a file or the clock, so the same calls give the same
//! results.

mod assistant;
mod disks;
mod drive_job;
mod going_back;
mod media;
mod mouse;
mod runner;
mod script;
mod setup;
mod start;
mod stores;
mod tape_recorder;
mod tape_trial;

pub use self::assistant::{Assistant, DiskChange};
pub use self::media::{Autostart, Media};
use self::runner::{Runner, Until};
pub use self::script::{Action, Input, Script, typed_text};
pub use self::setup::{DosRom, Part, SOUND_RATE, Setup};
pub use self::stores::{DiskStore, TapeStore};
use crate::disk::Name;
use crate::spectrum::{Machine, Snapshot};

pub struct Session {
    runner: Runner,
    script: Script,
    frames: u64,
}

/// Running.
impl Session {
    pub fn new(setup: &Setup, media: Media, autostart: Autostart) -> anyhow::Result<Self> {
        let runner = Runner::new(setup, media, autostart)?;
        Ok(Self { runner, script: Script::default(), frames: 0 })
    }

    pub fn set_assistant(&mut self, assistant: impl Assistant + 'static) {
        self.runner.assistant = Some(Box::new(assistant));
    }

    pub fn assistant(&self) -> Option<&dyn Assistant> {
        self.runner.assistant.as_deref()
    }

    pub fn machine(&self) -> &Machine {
        &self.runner.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.runner.machine
    }

    /// How often [`step`](Self::step) has been called.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        while let Some(action) = self.script.next_due(self.frames) {
            self.act(action);
        }
        self.runner.move_mouse();
        self.runner.run_frame();
        self.frames += 1;
    }

    /// What the user should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.runner.notices)
    }

    /// Whether the user is only waiting, so that the machine may as well run flat out.
    pub fn is_waited_for(&self) -> bool {
        self.machine().is_tape_playing()
            || self.assistant().is_some_and(|assistant| assistant.is_in_a_hurry(self.machine()))
    }

    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.runner.disks.jobs().is_writing()
    }

    /// Has what was saved kept, for a pause in which emulated time will stand still.
    pub fn prepare_to_pause(&mut self) {
        self.runner.settle(Until::WriteEnds);
    }

    /// Saves everything. An error means that something could be kept nowhere.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        let runner = &mut self.runner;
        runner.machine.release_all();
        runner.settle(Until::SaveEnds);
        let tape = runner.recorder.finish().map(|notice| runner.notices.extend(notice));
        runner.disks.finish(&runner.machine, &mut runner.notices).and(tape)
    }
}

/// The user.
impl Session {
    /// A script takes the user's place, so no [`choices`](Self::choices) are left open.
    pub fn set_script(&mut self, script: Script) {
        if !script.is_empty() {
            self.runner.starter.forget_choices();
        }
        self.script = script;
    }

    /// Whether the script, or the typing that it began, has more to do.
    pub fn has_script_left(&self) -> bool {
        !self.script.is_empty() || self.machine().is_typing()
    }

    /// Whether keys and clicks would be lost just now, and had better wait.
    pub fn ignores_input(&self) -> bool {
        self.runner.ignores_input()
    }

    /// Does what a line of a script, or the user in the window, asks for.
    pub fn act(&mut self, action: Action) {
        if let Action::Set(..) = action {
            self.runner.note_input();
        }
        let Runner { machine, mouse, notices, .. } = &mut self.runner;
        match action {
            Action::Set(Input::Key(key), down) => machine.set_key(key, down),
            Action::Set(Input::Joystick(switch), down) => machine.set_joystick(switch, down),
            Action::Set(Input::Button(button), down) => mouse.set_button(button, down),
            Action::Point(x, y) => mouse.point_at(x, y),
            Action::Move(right, down) => mouse.move_by(right, down),
            Action::Wheel(notches) => mouse.roll(notches),
            Action::Type(text) => {
                notices.extend(machine.type_text(&text).err().map(|why| why.to_string()));
            }
            Action::Reset => self.reset(),
            Action::NextDisk => self.next_disk(),
            Action::Drive(mode) => {
                let now = machine.now();
                if let Some(beta) = machine.beta_mut() {
                    beta.set_mode(now, mode);
                }
            }
        }
    }

    /// The programs that the user must choose from, if the disk leaves that open.
    pub fn choices(&self) -> &[Name] {
        self.runner.starter.choices()
    }

    /// Starts one of the [`choices`](Self::choices), or with `None` shows the catalogue.
    pub fn choose(&mut self, program: Option<Name>) {
        self.runner.starter.choose(program, &mut self.runner.machine);
    }

    fn next_disk(&mut self) {
        let runner = &mut self.runner;
        let notice = if runner.disks.count() < 2 {
            "No other disk: name them all when you start zxsnake".into()
        } else if runner.settle(Until::DrivesRest) {
            runner.disks.insert_next(&mut runner.machine)
        } else {
            "The disk stays in, as the program does not stop writing".into()
        };
        runner.notices.push(notice);
    }

    /// It is also the way out of a program that writes for ever.
    fn reset(&mut self) {
        self.runner.settle(Until::SaveEnds);
        self.runner.restart();
    }
}

/// Going back.
impl Session {
    pub fn snapshot(&mut self) -> anyhow::Result<Snapshot> {
        self.runner.snapshot()
    }

    pub fn resume(&mut self, snapshot: &Snapshot) -> anyhow::Result<()> {
        self.runner.resume(snapshot)
    }

    pub fn recover_work(&mut self, snapshot: &Snapshot) -> anyhow::Result<()> {
        self.runner.recover_work(snapshot)
    }
}
