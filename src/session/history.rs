//! The last five minutes, so that the machine can be taken back to any frame of them.
//!
//! A whole state is kept every few seconds, and between two of them only what the user did. The machine
//! is exact, so a frame in between is reached by running to it again.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::going_back::Surroundings;
use super::runner::Runner;
use super::script::Gesture;
use crate::spectrum::PackedState;

/// Five minutes of a 48K, which has the most frames in them.
const KEPT_FRAMES: u64 = 15_025;
const FRAMES_BETWEEN_CHECKPOINTS: RangeInclusive<u64> = 125..=300;
/// Beyond this, checkpoints are thinned out, which costs only time when going back.
const MOST_BYTES: usize = 32 << 20;

/// A checkpoint, and the frames that ran from it until the next.
struct Stretch {
    first_frame: u64,
    state: PackedState,
    surroundings: Surroundings,
    /// Each with the frame before which it was done.
    inputs: Vec<(u64, Gesture)>,
    /// Whether running the stretch before leads to this one, so that the two can be joined.
    follows_on: bool,
    /// What the checkpoint takes beyond the one before.
    bytes: usize,
}

impl Stretch {
    /// Large checkpoints come less often, since they cost time and would only be thinned out.
    fn frames_to_run(&self) -> u64 {
        let fitting = self.bytes as u64 * KEPT_FRAMES / MOST_BYTES as u64;
        fitting.clamp(*FRAMES_BETWEEN_CHECKPOINTS.start(), *FRAMES_BETWEEN_CHECKPOINTS.end())
    }
}

#[derive(Default)]
pub(super) struct History {
    stretches: VecDeque<Stretch>,
    /// Counts the frames that were kept, and goes back with the machine.
    now: u64,
    /// Whether the machine is where running the last stretch leads.
    is_unbroken: bool,
}

impl History {
    /// How far back the machine can go.
    pub fn frames(&self) -> u64 {
        self.stretches.front().map_or(0, |first| self.now - first.first_frame)
    }

    /// Something has happened to the machine that running it again would not repeat.
    pub fn note_break(&mut self) {
        self.is_unbroken = false;
    }

    /// Call before the input is given.
    pub fn note_input(&mut self, gesture: &Gesture, runner: &Runner) {
        self.keep_up(runner);
        if let Some(last) = self.stretches.back_mut().filter(|_| self.is_unbroken) {
            last.inputs.push((self.now, gesture.clone()));
        }
    }

    /// Call before the frame is run.
    pub fn note_frame(&mut self, runner: &Runner) {
        self.keep_up(runner);
        self.now += u64::from(self.is_unbroken);
    }

    /// Takes the machine back by so many frames, or as far as it can go, and forgets those frames.
    pub fn go_back(&mut self, frames: u64, runner: &mut Runner) {
        let target = self.now - frames.min(self.frames());
        // The picture is that of the last frame to run, so the machine runs one if it can.
        while self.stretches.len() > 1
            && self.stretches.pop_back_if(|last| last.first_frame >= target).is_some()
        {}
        let Some(last) = self.stretches.back_mut() else { return };
        let mut inputs = VecDeque::from(std::mem::take(&mut last.inputs));
        runner.go_to(last.state.unpack(), last.surroundings.clone());
        (self.now, self.is_unbroken) = (last.first_frame, true);
        // A checkpoint at each half of the way makes the next steps back short ones.
        let mut halfway = self.now.midpoint(target);
        let mut is_first = true;
        while self.now < target {
            if self.now >= halfway && !is_first {
                self.add_checkpoint(runner);
                halfway = self.now.midpoint(target);
            }
            while let Some(input) = inputs.pop_front_if(|(frame, _)| *frame == self.now) {
                runner.give(input.1.clone());
                self.stretches.back_mut().into_iter().for_each(|it| it.inputs.push(input.clone()));
            }
            runner.move_mouse();
            runner.run_unseen_frame();
            (self.now, is_first) = (self.now + 1, false);
        }
    }

    fn keep_up(&mut self, runner: &Runner) {
        let is_recent = |last: &Stretch| self.now - last.first_frame < last.frames_to_run();
        if self.is_unbroken && self.stretches.back().is_some_and(is_recent) {
            return;
        }
        // The addresses of an assisted program mean nothing until it runs.
        if self.is_unbroken || runner.is_ready() {
            self.add_checkpoint(runner);
            self.trim();
        }
    }

    fn add_checkpoint(&mut self, runner: &Runner) {
        let Some(state) = runner.machine.state() else { return };
        // A stretch of no frames can be gone back to only if it is the first.
        if self.stretches.len() > 1 {
            self.stretches.pop_back_if(|last| last.first_frame == self.now);
        }
        let before = self.stretches.back().map(|last| &last.state);
        let state = PackedState::new(state, before);
        self.stretches.push_back(Stretch {
            first_frame: self.now,
            bytes: before.map_or(0, |before| state.size_beyond(before)),
            state,
            surroundings: runner.surroundings(),
            inputs: Vec::new(),
            follows_on: std::mem::replace(&mut self.is_unbroken, true),
        });
    }

    fn trim(&mut self) {
        while self.stretches.get(1).is_some_and(|next| self.now - next.first_frame >= KEPT_FRAMES) {
            self.stretches.pop_front();
        }
        while self.bytes() > MOST_BYTES {
            let starts = |at: usize| self.stretches[at].first_frame;
            let inner = (1..self.stretches.len() - 1).filter(|&at| self.stretches[at].follows_on);
            match inner.min_by_key(|&at| starts(at + 1) - starts(at - 1)) {
                Some(at) => self.join_to_the_one_before(at),
                None => drop(self.stretches.pop_front()),
            }
        }
    }

    fn join_to_the_one_before(&mut self, at: usize) {
        let inputs = self.stretches.remove(at).into_iter().flat_map(|stretch| stretch.inputs);
        self.stretches[at - 1].inputs.extend(inputs);
        self.stretches[at].bytes =
            self.stretches[at].state.size_beyond(&self.stretches[at - 1].state);
    }

    /// About how much memory it takes, beyond one whole state.
    pub fn bytes(&self) -> usize {
        self.stretches.iter().skip(1).map(|stretch| stretch.bytes).sum()
    }
}
