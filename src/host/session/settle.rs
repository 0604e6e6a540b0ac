//! Lets a save come to its end before the user interrupts it, since half of one can ruin a disk.

use super::Session;

/// The longest wait for a write that is under way: twenty minutes, in which the slowest drive
/// finishes a MOVE of a full disk.
const MOST_FRAMES: u32 = 60_000;
/// The longest wait for a write that may be about to come: two minutes.
const MOST_EXPECTING_FRAMES: u32 = 6000;
/// SNAKE has acted on a key or a click within this many frames.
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

impl Session {
    /// Runs the machine unseen for as long as that takes. Returns whether it came about.
    pub(super) fn settle(&mut self, until: Until) -> bool {
        for frame in 0..MOST_FRAMES {
            let jobs = self.disks.jobs();
            let must_wait = jobs.is_writing() || until == Until::DrivesRest && jobs.is_at_work();
            if !must_wait && (frame >= MOST_EXPECTING_FRAMES || !self.expects_write(until)) {
                return true;
            }
            if self.game.is_some() {
                self.move_mouse();
            }
            self.run_unseen_frame();
        }
        false
    }

    fn expects_write(&self, until: Until) -> bool {
        let game = self.game.as_ref().filter(|game| game.is_running() && game.is_from_disk());
        let is_reacting =
            self.mouse.has_clicks_left() || self.machine.frames() < self.input_at + REACTION_FRAMES;
        game.is_some_and(|game| is_reacting || game.has_unsaved(&self.machine))
            || until >= Until::SaveEnds
                && (self.disks.has_just_written(&self.machine) || self.recorder.expects_block())
    }

    pub(super) fn run_unseen_frame(&mut self) {
        self.run_frame();
        self.machine.take_samples();
    }
}
