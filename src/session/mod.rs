//! A machine with media in it. The window, headless runs and the timing of drives all drive a
//! [`Session`], a frame at a time.
//!
//! [`Media`] is what was opened, [`Setup`] what it runs on, and [`Autostart`] how it begins. The
//! session plays the user's [`Script`], hands what programs save to a [`DiskStore`] or a
//! [`TapeStore`], and collects what the user should be told. An [`Assistant`] adds what the host
//! knows of one program. Nothing here knows a file or the clock, so the same calls give the same
//! results.
//!
//! A `runner` runs the frames. It can be taken to a [`SavedState`] or back through its `history`, and
//! `going_back` says what then becomes of the disks. `changing` puts other disks into it, or another
//! machine under its program.

mod assistant;
mod changing;
mod cheats;
mod deck;
mod disks;
mod drive_job;
mod going_back;
mod history;
mod media;
mod mouse;
mod rack;
mod recording;
mod released_roms;
mod runner;
mod saved_state;
mod script;
mod setup;
mod start;
mod stepping;
mod stores;
mod tape_command;
mod tape_recorder;
mod tape_trial;

use anyhow::Context;

pub use self::assistant::{Assistant, DiskChange};
pub use self::disks::DiskStatus;
use self::going_back::Present;
use self::history::History;
pub use self::media::{Autostart, Disk, Media};
use self::runner::{Runner, Until};
pub use self::saved_state::SavedState;
pub use self::script::{Action, CheatChoice, Gesture, Input, Request, Script, Slot, typed_text};
pub use self::setup::{Board, DosRom, Part, SOUND_RATE, Setup};
pub use self::stepping::Bookmark;
pub use self::stores::{DiskStore, RecordingStore, TapeStore};
use crate::beta::Floppy;
use crate::disk::{Image, Name};
use crate::spectrum::{
    Cassette, Cheat, Core, JoystickKind, Machine, ReplayStatus, SnapshotFile, StereoSample,
    TapeEntry, TapePosition, TapeSpeed,
};

const NEEDS_OWN_CORE: &str = "Rewind needs our own core; start with --core own";

pub struct Session {
    runner: Runner,
    script: Script,
    frames: u64,
    history: Option<History>,
    /// From the first step of a rewind until its end.
    present: Option<Present>,
}

/// Running.
impl Session {
    pub fn new(setup: &Setup, media: Media, autostart: Autostart) -> anyhow::Result<Self> {
        let name = media.name.clone().unwrap_or("zxsnake".into());
        let mut runner = Runner::new(setup, media, autostart)?;
        runner.start().context(name)?;
        Ok(Self { runner, script: Script::default(), frames: 0, history: None, present: None })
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
        &mut self.interrupt().machine
    }

    pub fn take_samples(&mut self) -> Vec<StereoSample> {
        self.runner.machine.take_samples()
    }

    /// How often [`step`](Self::step) has been called.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Plays what is due of the script, as far as its next request. One that is not taken from here
    /// before the [`step`](Self::step) is passed over.
    pub fn next_request(&mut self) -> Option<Request> {
        loop {
            match self.script.next_due(self.frames)? {
                Action::Ask(request) => return Some(request),
                action => self.act(action),
            }
        }
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        self.begin_frame();
        self.runner.run_frame();
        self.frames += 1;
    }

    /// Does what is due before a frame.
    pub fn begin_frame(&mut self) {
        self.end_rewind();
        while self.next_request().is_some() {}
        if self.runner.has_tape_crashed {
            let outcome = self.interrupt().recover_from_crash();
            self.tell_of(outcome);
        }
        for (index, value) in self.runner.cheats.due(&self.runner.machine) {
            let outcome = self.apply_cheat(index, value);
            self.tell_of(outcome);
        }
        if let Some(history) = &mut self.history {
            history.note_frame(&self.runner);
        }
        self.runner.move_mouse();
    }

    /// What the user should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.runner.notices)
    }

    /// Whether the user is only waiting, so that the machine may as well run flat out.
    pub fn is_waited_for(&self) -> bool {
        self.machine().is_tape_playing() && self.tape_speed() == TapeSpeed::Hurried
            || self.assistant().is_some_and(|assistant| assistant.is_in_a_hurry(self.machine()))
    }

    /// Has what was saved kept, for a pause in which emulated time will stand still.
    pub fn prepare_to_pause(&mut self) {
        self.interrupt().settle(Until::WriteEnds);
    }

    /// Saves everything. An error means that something could be kept nowhere.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        let runner = self.interrupt();
        runner.machine.release_all();
        runner.settle(Until::SaveEnds);
        let tape = runner.recorder.finish().map(|notice| runner.notices.extend(notice));
        let recording = runner.recording.stop(&mut runner.machine, &mut runner.notices);
        runner.disks.finish(&runner.machine, &mut runner.notices).and(tape).and(recording)
    }

    /// Becomes `next`, once it is [finished](Self::finish). The script and its frames carry on.
    pub fn give_way_to(&mut self, next: Self) {
        let mut old = std::mem::replace(self, next);
        self.runner.notices.splice(..0, old.take_notices());
        self.frames = old.frames;
        self.set_script(old.script);
    }

    /// The runner in the present, for something that the history cannot repeat.
    fn interrupt(&mut self) -> &mut Runner {
        self.end_rewind();
        if let Some(history) = &mut self.history {
            history.note_break();
        }
        &mut self.runner
    }

    fn tell_of(&mut self, outcome: anyhow::Result<()>) {
        self.runner.notices.extend(outcome.err().map(|why| format!("{why:#}")));
    }
}

/// The user.
impl Session {
    /// A script takes the user's place, so no [`choices`](Self::choices) are left open.
    pub fn set_script(&mut self, script: Script) {
        if !script.is_empty() {
            self.runner.starter.forget_choices();
        }
        if script.rewinds() {
            self.keep_history();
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

    /// The joystick that the snapshot which was opened was being played with.
    pub fn joystick(&self) -> Option<JoystickKind> {
        self.runner.starter.snapshot()?.file.joystick
    }

    /// Does what a line of a script, or the user in the window, asks for.
    pub fn act(&mut self, action: impl Into<Action>) {
        self.end_rewind();
        match action.into() {
            Action::Give(gesture) => {
                if let Some(history) = &mut self.history {
                    history.note_input(&gesture, &self.runner);
                }
                self.runner.give(gesture);
            }
            Action::Reset => self.reset(),
            Action::NextDisk => self.next_disk(),
            Action::Drive(mode) => self.interrupt().set_drive_mode(mode),
            Action::Rewind(frames) => {
                let outcome = self.rewind(frames).map(drop);
                self.tell_of(outcome);
                self.end_rewind();
            }
            Action::Ask(_) => {}
        }
    }

    /// The programs that the user must choose from, if the disk leaves that open.
    pub fn choices(&self) -> &[Name] {
        self.runner.starter.choices()
    }

    /// Starts one of the [`choices`](Self::choices), or with `None` shows the catalogue.
    pub fn choose(&mut self, program: Option<Name>) {
        let runner = self.interrupt();
        runner.starter.choose(program, &mut runner.machine);
    }

    fn next_disk(&mut self) {
        let runner = self.interrupt();
        let notice = runner.next_disk().unwrap_or_else(|why| format!("{why:#}"));
        runner.notices.push(notice);
    }

    /// It is also the way out of a program that writes for ever.
    fn reset(&mut self) {
        let runner = self.interrupt();
        runner.settle(Until::SaveEnds);
        let outcome = runner.restart();
        self.tell_of(outcome);
    }
}

/// The tape deck. It also starts and stops by itself.
impl Session {
    /// It is rewound, and plays when the program listens.
    pub fn insert_tape(&mut self, tape: Cassette) {
        self.interrupt().insert_tape(tape);
    }

    pub fn eject_tape(&mut self) {
        self.interrupt().eject_tape();
    }

    pub fn play_tape(&mut self) {
        self.interrupt().play_tape();
    }

    pub fn stop_tape(&mut self) {
        self.interrupt().stop_tape();
    }

    /// To one of the [blocks](Self::tape_blocks). Users count them from 1.
    pub fn wind_tape(&mut self, index: usize) -> anyhow::Result<()> {
        self.interrupt().wind_tape(index)
    }

    /// There are none if the deck is empty.
    pub fn tape_blocks(&self) -> &[TapeEntry] {
        self.machine().tape_blocks()
    }

    pub fn tape_position(&self) -> TapePosition {
        self.machine().tape_position()
    }

    pub fn tape_speed(&self) -> TapeSpeed {
        self.machine().tape_speed()
    }

    pub fn set_tape_speed(&mut self, speed: TapeSpeed) {
        self.interrupt().set_tape_speed(speed);
    }
}

/// Disks, and the machine itself.
impl Session {
    /// By number.
    pub fn disks(&self) -> Vec<DiskStatus<'_>> {
        self.runner.disks.statuses(self.machine())
    }

    /// Returns the number by which it can go into a drive.
    pub fn add_disk(&mut self, disk: Disk) -> anyhow::Result<usize> {
        self.interrupt().add_disk(disk)
    }

    /// With `None` the drive is left empty. The disk that comes out stays in the session.
    pub fn set_drive(&mut self, drive: usize, number: Option<usize>) -> anyhow::Result<()> {
        self.interrupt().set_drive(drive, number)
    }

    /// Gives the refusal that putting a new disk into the drive would.
    pub fn check_drive(&self, drive: usize) -> anyhow::Result<()> {
        self.runner.check_drive(drive)
    }

    pub fn protect_disk(&mut self, drive: usize, is_protected: bool) -> anyhow::Result<()> {
        self.interrupt().protect_disk(drive, is_protected)
    }

    /// Has `edit` change the disk in drive A, between two of the program's jobs on it.
    pub fn edit_disk<T>(
        &mut self,
        edit: impl FnOnce(&mut Image) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.interrupt().edit_disk(edit)
    }

    /// Prepares to [resume](Self::resume) a state that may have had other disks than the session
    /// has. `fetch` gives each that is missing, from the state's copy and its link.
    pub fn gather_disks(
        &mut self,
        saved: &mut SavedState,
        fetch: impl FnMut(&Floppy, Option<&str>) -> Disk,
    ) -> anyhow::Result<()> {
        self.interrupt().gather_disks(saved, fetch)
    }

    /// The DOS then saves the program on the disk in drive A.
    pub fn press_magic_button(&mut self) -> anyhow::Result<()> {
        let runner = self.interrupt();
        runner.check_drive(0)?;
        runner.machine.release_all();
        Ok(runner.machine.press_magic_button()?)
    }

    /// Gives the refusal that [`change_board`](Self::change_board) would.
    pub fn check_board(&self, board: Board) -> anyhow::Result<()> {
        self.runner.check_board(board)
    }

    /// The program carries on if it fits, and otherwise starts again. Returns whether it carried on.
    pub fn change_board(&mut self, board: Board) -> anyhow::Result<bool> {
        self.interrupt().change_board(board)
    }
}

/// Cheats.
impl Session {
    pub fn cheats(&self) -> &[Cheat] {
        &self.runner.cheats.list
    }

    pub fn add_cheats(&mut self, cheats: Vec<Cheat>) {
        self.runner.notices.extend(self.runner.cheats.add(cheats));
    }

    /// The index of the one with this number from 1, this name, or this in its name.
    pub fn find_cheat(&self, wanted: &str) -> anyhow::Result<usize> {
        self.runner.cheats.find(wanted)
    }

    pub fn is_cheat_on(&self, index: usize) -> bool {
        self.runner.cheats.is_on(index, self.machine())
    }

    /// `value` is for one that [asks for one](Cheat::asks_for_value).
    pub fn apply_cheat(&mut self, index: usize, value: Option<u8>) -> anyhow::Result<()> {
        let Runner { cheats, machine, notices, .. } = self.interrupt();
        notices.push(cheats.apply(index, value, machine)?);
        Ok(())
    }

    /// As [`apply_cheat`](Self::apply_cheat), whenever the game has loaded and runs.
    pub fn apply_cheat_when_loaded(
        &mut self,
        index: usize,
        value: Option<u8>,
    ) -> anyhow::Result<()> {
        self.runner.cheats.stand(index, value)?;
        let is_loaded =
            self.runner.starter.snapshot().is_some() && !self.machine().is_tape_playing();
        if is_loaded { self.apply_cheat(index, value) } else { Ok(()) }
    }

    pub fn undo_cheat(&mut self, index: usize) {
        let Runner { cheats, machine, notices, .. } = self.interrupt();
        notices.extend(cheats.undo(index, machine));
    }
}

/// Recordings.
impl Session {
    /// Records from now until [`stop_recording`](Self::stop_recording) or the session's end.
    pub fn start_recording(&mut self, store: Box<dyn RecordingStore>) -> anyhow::Result<()> {
        let Runner { recording, machine, notices, .. } = self.interrupt();
        recording.start(store, machine, notices)
    }

    pub fn stop_recording(&mut self) -> anyhow::Result<()> {
        let Runner { recording, machine, notices, .. } = self.interrupt();
        recording.stop(machine, notices)
    }

    pub fn is_recording(&self) -> bool {
        self.machine().is_recording()
    }

    /// Of the recording that was opened.
    pub fn replay(&self) -> Option<ReplayStatus> {
        self.machine().replay()
    }

    /// The user takes over from where it has come to.
    pub fn stop_replay(&mut self) {
        self.interrupt().machine.stop_replay();
    }
}

/// Going back.
impl Session {
    /// All that the core can give of this very moment.
    pub fn whole_snapshot(&mut self) -> anyhow::Result<SnapshotFile> {
        self.interrupt().whole_snapshot()
    }

    /// The same, once any write has ended.
    pub fn quick_snapshot(&mut self) -> anyhow::Result<SnapshotFile> {
        self.interrupt().quick_snapshot()
    }

    /// Of the next moment at which neither the disk controller nor the DOS paging matters.
    pub fn plain_snapshot(&mut self) -> anyhow::Result<SnapshotFile> {
        self.interrupt().plain_snapshot()
    }

    /// Takes up from a snapshot, with the disks as they are now.
    pub fn resume(&mut self, saved: &SavedState) -> anyhow::Result<()> {
        self.interrupt().resume(saved)
    }

    /// Starts afresh, with what the assistant can recover from a snapshot of another edition.
    pub fn recover_work(&mut self, saved: &SavedState) -> anyhow::Result<()> {
        self.interrupt().recover_work(&saved.file)
    }

    /// From now on the session can be [rewound](Self::rewind), if it is on our own core.
    pub fn keep_history(&mut self) {
        if self.machine().core() == Core::Own {
            self.history.get_or_insert_default();
        }
    }

    /// Takes the machine back by so many frames, and returns how many it could. The rewind goes on
    /// until [`end_rewind`](Self::end_rewind) or anything else that changes the machine.
    pub fn rewind(&mut self, frames: u64) -> anyhow::Result<u64> {
        let history = self.history.as_mut().context(NEEDS_OWN_CORE)?;
        let frames = frames.min(history.frames());
        if frames > 0 {
            if self.present.is_none() {
                // A save that is under way runs on unseen, and so outside the history.
                history.note_break();
                self.present = Some(self.runner.leave_present()?);
            }
            history.go_back(frames, &mut self.runner);
        }
        Ok(frames)
    }

    pub fn end_rewind(&mut self) {
        if let Some(present) = self.present.take() {
            let outcome = self.runner.arrive(present);
            self.tell_of(outcome);
            self.interrupt();
        }
    }
}

/// For a debugger, which may stop the machine in the middle of a frame.
impl Session {
    /// The machine, to be run between [`begin_frame`](Self::begin_frame) and
    /// [`end_frame`](Self::end_frame) in place of a [`step`](Self::step).
    pub fn probed_machine(&mut self) -> &mut Machine {
        &mut self.runner.machine
    }

    pub fn end_frame(&mut self) {
        self.runner.after_frame();
        self.frames += 1;
    }

    /// The machine has stopped within a frame, where a rewind could not repeat what the user does.
    pub fn note_stop(&mut self) {
        let runner = self.interrupt();
        // A write that began in this frame must still be ended before a disk is saved.
        runner.disks.observe(&runner.machine);
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.runner.surroundings())
    }

    /// Makes the present of an earlier moment, at which `machine` is. As after a rewind, the disks
    /// keep whatever has been saved since.
    pub fn return_to(&mut self, machine: &Machine, bookmark: Bookmark) -> anyhow::Result<()> {
        self.interrupt().return_to(machine, bookmark)
    }
}

#[cfg(test)]
impl Session {
    pub fn is_writing(&self) -> bool {
        self.runner.disks.jobs().is_writing()
    }

    pub fn disk_in_drive_a(&self) -> usize {
        self.runner.disks.rack.drives[0].unwrap()
    }

    pub fn history_bytes(&self) -> usize {
        self.history.as_ref().map_or(0, History::bytes)
    }
}
