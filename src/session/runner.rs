//! Runs a machine a frame at a time, and looks after what is in it meanwhile.

use super::assistant::{Assistant, DiskChange};
use super::cheats::Cheats;
use super::disks::Disks;
use super::media::{Autostart, Media};
use super::mouse::Mouse;
use super::recording::RecordingKeeper;
use super::script::{Gesture, Input};
use super::setup::Setup;
use super::start::Starter;
use super::tape_recorder::TapeRecorder;
use super::tape_trial::TapeSetup;
use crate::beta::DriveMode;
use crate::spectrum::{Machine, TapeEvent};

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
    pub setup: Setup,
    pub machine: Machine,
    pub starter: Starter,
    pub disks: Disks,
    pub recorder: TapeRecorder,
    pub recording: RecordingKeeper,
    pub cheats: Cheats,
    pub mouse: Mouse,
    pub assistant: Option<Box<dyn Assistant>>,
    pub notices: Vec<String>,
    /// While it is, nothing that it writes is kept.
    pub is_in_the_past: bool,
    /// Whether the tape that was started has just reset the machine.
    pub has_tape_crashed: bool,
    /// The machine's frame in which a key or a button last went down or up.
    input_at: Option<u64>,
    entries_reported: usize,
}

impl Runner {
    /// It has yet to be [started](Self::start).
    pub fn new(setup: &Setup, mut media: Media, autostart: Autostart) -> anyhow::Result<Self> {
        let tape_setup = TapeSetup::choose(&mut media, setup.demanded_model(), autostart);
        let mut machine = setup.build(&media, autostart, tape_setup)?;
        let starter = Starter::new(&media, autostart, tape_setup);
        let rack = media.snapshot.as_ref().map(|saved| saved.part.rack.clone()).unwrap_or_default();
        let disks = Disks::mount(media.disks, &rack, setup.read_only, &mut machine);
        let tape = media.tape.map(Into::into).or_else(|| Some(media.snapshot?.file.tape.clone()));
        machine.insert_cassette(tape.unwrap_or_default());
        machine.set_tape_speed(setup.tape_speed);
        let mut cheats = Cheats::default();
        media.warnings.extend(cheats.add(media.cheats));
        Ok(Self {
            setup: setup.clone(),
            machine,
            starter,
            disks,
            recorder: TapeRecorder::new(media.tape_store),
            recording: RecordingKeeper::default(),
            cheats,
            mouse: Mouse::default(),
            assistant: None,
            notices: media.warnings,
            is_in_the_past: false,
            has_tape_crashed: false,
            input_at: None,
            entries_reported: 0,
        })
    }

    /// Whether the program has started, as far as anything is known of that.
    pub fn is_ready(&self) -> bool {
        self.assistant.as_ref().is_none_or(|it| it.is_running()) && !self.ignores_input()
    }

    pub fn ignores_input(&self) -> bool {
        self.assistant.as_ref().is_some_and(|assistant| assistant.ignores_input(&self.machine))
    }

    pub fn give(&mut self, gesture: Gesture) {
        if let Gesture::Set(..) = gesture {
            self.note_input();
        }
        if let Gesture::Set(Input::Key(_), true) | Gesture::Type(_) = gesture {
            self.starter.progress.tape_watch = 0;
        }
        let Self { machine, mouse, .. } = self;
        match gesture {
            Gesture::Set(Input::Key(key), down) => machine.set_key(key, down),
            Gesture::Set(Input::Joystick(switch), down) => machine.set_joystick(switch, down),
            Gesture::Set(Input::Button(button), down) => mouse.set_button(button, down),
            Gesture::ReleaseAll => {
                machine.release_all();
                mouse.forget_clicks();
            }
            Gesture::Point(x, y) => mouse.point_at(x, y),
            Gesture::Move(right, down) => mouse.move_by(right, down),
            Gesture::Wheel(notches) => mouse.roll(notches),
            Gesture::Type(text) => {
                self.notices.extend(machine.type_text(&text).err().map(|why| why.to_string()));
            }
        }
    }

    pub fn set_drive_mode(&mut self, mode: DriveMode) {
        let now = self.machine.now();
        if let Some(beta) = self.machine.beta_mut().filter(|beta| beta.settings().mode != mode) {
            beta.set_mode(now, mode);
        }
    }

    fn note_input(&mut self) {
        self.input_at = Some(self.machine.frames());
    }

    pub fn forget_input(&mut self) {
        self.input_at = None;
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
        self.after_frame();
    }

    pub fn after_frame(&mut self) {
        self.starter.after_frame(&mut self.machine);
        self.disks.observe(&self.machine);
        let (saved_tape, event) = (self.machine.take_saved_tape(), self.machine.take_tape_event());
        if self.is_in_the_past {
            self.machine.take_replay_end();
            return;
        }
        self.disks.save(&self.machine, &mut self.notices);
        self.notices.extend(self.recorder.record(saved_tape));
        self.notices.extend(event.and_then(notice_of));
        self.has_tape_crashed |=
            event == Some(TapeEvent::Reset) && self.starter.progress.tape_watch > 0;
        self.recording.after_frame(&mut self.machine, &mut self.notices);
        for address in self.machine.unsupported_entries().iter().skip(self.entries_reported) {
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
        let has_new_input = self.mouse.has_clicks_left()
            || self.input_at.is_some_and(|frame| machine.frames() < frame + REACTION_FRAMES);
        self.assistant.as_ref().is_some_and(|assistant| assistant.will_save(machine, has_new_input))
            || until >= Until::SaveEnds
                && (self.disks.jobs().has_just_written(machine.now())
                    || self.recorder.expects_block())
    }

    pub fn change_disk(&mut self, change: Option<DiskChange>) {
        if let Some(DiskChange { image, notice }) = change {
            self.disks.change_drive_a(image, &mut self.machine, &mut self.notices);
            self.notices.extend(notice);
        }
    }
}

fn notice_of(event: TapeEvent) -> Option<String> {
    let notice = match event {
        TapeEvent::WentRound => "The program wants more than was left, so the tape goes round",
        TapeEvent::GaveUp => {
            "The program still waits after the whole tape, so the deck has stopped. It may need \
             the other side, or another --machine"
        }
        TapeEvent::NoTape => "The program waits for a tape, and there is none in the deck",
        TapeEvent::Reset => return None,
    };
    Some(notice.into())
}
