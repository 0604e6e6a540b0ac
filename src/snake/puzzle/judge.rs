//! Playing a puzzle's trials, and saying how each ended.

use super::{Goal, Puzzle};
use crate::snake::dice::Dice;
use crate::snake::{Match, Recording, Snake, seats_for};

/// Why a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[repr(u8)]
pub enum Ending {
    /// The goal was met. Every other ending is a failure.
    Met,
    /// The snake lost more cells than it may.
    Bitten,
    /// The snake had no open way.
    Stuck,
    /// The opponent that was to be spared lost a cell.
    Harmed,
    /// The round ended first.
    Late,
}

/// How a snake fared in one trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The round of the puzzle's seed that was played.
    pub round: u32,
    pub ending: Ending,
    pub ticks: u32,
    /// The snake's length at the end.
    pub length: u32,
    /// The marks that it visited.
    pub marks: u32,
}

/// A goal as the bounds that the judge checks after each tick, here and on the Z80.
pub(super) struct Bounds {
    /// The snake fails if it is shorter.
    pub keep: u8,
    /// The snake fails if the first opponent is shorter.
    pub spared: u8,
    /// The goal is met at this length.
    pub target: u8,
    /// The goal is met at this many marks, unless it is 0.
    pub marks: u8,
}

impl Puzzle {
    /// Plays every trial. The limit on cards is for the caller to check.
    pub fn judge(&self, snake: &Snake) -> Vec<Trial> {
        let fight = Match::in_arena(&self.lineup(snake), &self.arena, self.seed, self.tick_limit);
        self.rounds().map(|round| self.watch(round, &fight.record(round))).collect()
    }

    /// The rounds of the seed in which the shuffle leaves every snake on the seat that the map
    /// gives it. So neither engine needs a rule for puzzles.
    pub(super) fn rounds(&self) -> impl Iterator<Item = u32> {
        let (seed, fighters) = (self.seed, self.fighters());
        let is_in_order = move |&round: &u32| {
            Dice::for_round(seed, round).seats(fighters).starts_with(seats_for(fighters))
        };
        (1..).filter(is_in_order).take(self.trials)
    }

    pub(super) fn bounds(&self) -> Bounds {
        let (start, count) = (self.start_length(0) as u8, self.count as u8);
        let grows = matches!(self.goal, Goal::Catch | Goal::Spare);
        Bounds {
            keep: start - self.may_lose as u8,
            spared: if self.goal == Goal::Spare { self.start_length(1) as u8 } else { 0 },
            target: if grows { start + count } else { u8::MAX },
            marks: if grows { 0 } else { count },
        }
    }

    fn watch(&self, round: u32, recording: &Recording) -> Trial {
        let (bounds, mut scene) = (self.bounds(), recording.start.clone());
        scene.marks = self.marks;
        let mut ticks = 0;
        loop {
            ticks += 1;
            let moves = recording.moves_in(ticks);
            for made in moves {
                scene.apply(made);
            }
            let [length, first_opponent] = [0, 1].map(|slot| scene.bodies()[slot].len() as u32);
            let marks = self.marks.count() - scene.marks.count();
            let ending = if length < bounds.keep.into() {
                Ending::Bitten
            } else if moves.iter().all(|made| made.slot != 0) {
                Ending::Stuck
            } else if first_opponent < bounds.spared.into() {
                Ending::Harmed
            } else if marks >= bounds.marks.max(1).into() || length >= bounds.target.into() {
                Ending::Met
            } else if ticks < recording.result.ticks {
                continue;
            } else if self.goal == Goal::Survive {
                Ending::Met
            } else {
                Ending::Late
            };
            return Trial { round, ending, ticks, length, marks };
        }
    }

    /// The snake and its opponents, in slot order.
    pub(crate) fn lineup(&self, snake: &Snake) -> Vec<Snake> {
        [snake].into_iter().chain(&self.opponents).cloned().collect()
    }

    /// A match whose round `number` is the trial, up to the tick in which that ended.
    pub(crate) fn rematch(&self, snake: &Snake, number: u32, trial: &Trial) -> Match {
        let seed = Dice::renumbering(self.seed, trial.round, number);
        Match::in_arena(&self.lineup(snake), &self.arena, seed, trial.ticks)
    }

    /// The trial's moves, on a field with the puzzle's marks.
    pub(crate) fn record(&self, snake: &Snake, trial: &Trial) -> Recording {
        let mut recording = self.rematch(snake, 1, trial).record(1);
        recording.start.marks = self.marks;
        recording
    }
}
