//! Runs a machine a frame at a time, and looks after what is in it meanwhile.

use anyhow::Context;

use super::assistant::{Assistant, DiskChange};
use super::disks::Disks;
use super::media::{Autostart, Media};
use super::mouse::Mouse;
use super::setup::Setup;
use super::start::Starter;
use super::tape_recorder::TapeRecorder;
use super::tape_trial::TapeSetup;
use crate::spectrum::Machine;

/// The longest wait for a write that is under way: twenty minutes, in which the slowest drive
/// finishes a MOVE of a full disk.
const MOST_FRAMES: u32 = 60_000;
/// The longest wait for a write that may be about to come: two minutes.
const MOST_EXPECTING_FRAMES: u32 = 6000;
/// A program with an assistant has acted on a key or a click within this many frames.
const REACTION_FRAMES: u64 = 12;

/// How much of the program's work must be over.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Until {
    /// Every disk is whole.
    WriteEnds,
    /// And no further part of the same save is to come.
    SaveEnds,
    /// And the program has read nothing that it may be about to write by.
    DrivesRest,
}

pub(super) struct Runner {
    pub machine: Machine,
    pub starter: Starter,
    pub disks: Disks,
    pub recorder: TapeRecorder,
    pub mouse: Mouse,
    pub assistant: Option<Box<dyn Assistant>>,
    pub notices: Vec<String>,
    /// The machine's frame in which a key or a button last went down or up.
    input_at: u64,
    entries_reported: usize,
}

impl Runner {
    pub fn new(setup: &Setup, mut media: Media, autostart: Autostart) -> anyhow::Result<Self> {
        let tape_setup = TapeSetup::choose(&mut media, setup.demanded_model(), autostart);
        let mut machine = setup.build(&media, autostart, tape_setup)?;
        let Media { name, first, disks, tape, tape_store, snapshot, warnings } = media;
        let disks = Disks::mount(disks, setup.read_only, &mut machine);
        if let Some(tape) = tape {
            machine.insert_tape(tape);
        }
        let mut starter = Starter::new(first, snapshot, autostart, tape_setup);
        starter.start(&mut machine).with_context(|| name.unwrap_or("zxsnake".into()))?;
        Ok(Self {
            machine,
            starter,
            disks,
            recorder: TapeRecorder::new(tape_store),
            mouse: Mouse::default(),
            assistant: None,
            notices: warnings,
            input_at: 0,
            entries_reported: 0,
        })
    }

    pub fn ignores_input(&self) -> bool {
        self.assistant.as_ref().is_some_and(|assistant| assistant.ignores_input(&self.machine))
    }

    pub fn note_input(&mut self) {
        self.input_at = self.machine.frames();
    }

    pub fn move_mouse(&mut self) {
        if self.mouse.has_clicks_left() {
            self.note_input();
        }
        if !self.ignores_input() {
            self.mouse.next_frame(&mut self.machine, self.assistant.as_deref());
        }
    }

    pub fn run_frame(&mut self) {
        match &mut self.assistant {
            Some(assistant) => assistant.run_frame(&mut self.machine),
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

    pub fn run_unseen_frame(&mut self) {
        self.run_frame();
        self.machine.take_samples();
    }

    /// Lets a save come to its end before the user interrupts it, since half of one can ruin a
    /// disk. Runs the machine unseen for as long as that takes, and returns whether it came about.
    pub fn settle(&mut self, until: Until) -> bool {
        for frame in 0..MOST_FRAMES {
            let jobs = self.disks.jobs();
            let must_wait = jobs.is_writing() || until == Until::DrivesRest && jobs.is_at_work();
            if !must_wait && (frame >= MOST_EXPECTING_FRAMES || !self.expects_write(until)) {
                return true;
            }
            if self.assistant.is_some() {
                self.move_mouse();
            }
            self.run_unseen_frame();
        }
        false
    }

    fn expects_write(&self, until: Until) -> bool {
        let machine = &self.machine;
        let has_new_input =
            self.mouse.has_clicks_left() || machine.frames() < self.input_at + REACTION_FRAMES;
        self.assistant.as_ref().is_some_and(|assistant| assistant.will_save(machine, has_new_input))
            || until >= Until::SaveEnds
                && (self.disks.has_just_written(machine) || self.recorder.expects_block())
    }

    /// Starts again what was opened.
    pub fn restart(&mut self) {
        if let Some(assistant) = &mut self.assistant {
            assistant.note_reset();
        }
        self.notices.extend(self.starter.start(&mut self.machine).err().map(|why| why.to_string()));
    }

    pub fn change_disk(&mut self, change: Option<DiskChange>) {
        if let Some(DiskChange { image, notice }) = change {
            self.disks.change_drive_a(image, &mut self.machine, &mut self.notices);
            self.notices.extend(notice);
        }
    }
}
