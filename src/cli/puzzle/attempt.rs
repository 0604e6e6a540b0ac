//! Words for how a snake fared on a puzzle.

use serde_json::json;

use super::describe::size_text;
use crate::cli::explain::Report;
use crate::cli::phrases::counted;
use crate::snake::Snake;
use crate::snake::puzzle::{Ending, Goal, Puzzle, Size, Trial};

pub struct Attempt<'a> {
    puzzle: &'a Puzzle,
    snake: &'a Snake,
    pub trials: Vec<Trial>,
}

impl<'a> Attempt<'a> {
    pub fn new(puzzle: &'a Puzzle, snake: &'a Snake) -> Self {
        Self { puzzle, snake, trials: puzzle.judge(snake) }
    }

    /// The trial's number, from 1.
    pub fn first_failure(&self) -> Option<u32> {
        (1..).zip(&self.trials).find(|(_, trial)| trial.ending != Ending::Met).map(|(n, _)| n)
    }

    pub fn tell(&self) -> Report {
        let (puzzle, size) = (self.puzzle, Size::of(self.snake));
        let is_within_limit = size.cards <= puzzle.card_limit();
        let is_solved = is_within_limit && self.first_failure().is_none();
        let mut text = format!("{}: {}\n\n", puzzle.title(), puzzle.goal_text());
        let mut trials = Vec::new();
        for (number, trial) in (1..).zip(&self.trials) {
            let (is_met, story) = (trial.ending == Ending::Met, self.story(trial));
            text += &format!(
                "  Trial {number}  {}  {story}\n",
                if is_met { "passed" } else { "FAILED" }
            );
            trials.push(json!({
                "trial": number, "met": is_met, "ending": trial.ending, "why": story,
                "ticks": trial.ticks, "length": trial.length, "marks": trial.marks,
            }));
        }
        let verdict = if is_solved { self.praise(size) } else { self.faults(size) };
        let json = json!({
            "name": puzzle.name(),
            "snake": self.snake.name(),
            "solved": is_solved,
            "cards": size.cards,
            "cells": size.cells,
            "card_limit": puzzle.card_limit(),
            "within_limit": is_within_limit,
            "par": puzzle.par(),
            "at_par": is_solved && puzzle.par().is_some_and(|par| size.is_within(par)),
            "trials": trials,
        });
        Report { text: format!("{text}\n{verdict}\n"), json }
    }

    fn praise(&self, size: Size) -> String {
        let against_par = match self.puzzle.par() {
            None => String::new(),
            Some(par) if size == par => ", which is par".into(),
            Some(par) if size.is_within(par) => {
                format!(", which beats the par of {}", size_text(par))
            }
            Some(par) => format!(". Par is {}", size_text(par)),
        };
        format!("Solved by {} with {}{against_par}.", self.snake.name(), size_text(size))
    }

    fn faults(&self, size: Size) -> String {
        let passed = self.trials.iter().filter(|trial| trial.ending == Ending::Met).count();
        let (name, limit) = (self.snake.name(), self.puzzle.card_limit());
        let trials = counted(self.trials.len(), "trial");
        let cards = if size.cards > limit {
            format!(" It has {} cards, and the limit is {limit}.", size.cards)
        } else {
            String::new()
        };
        format!("Not solved: {name} passed {passed} of {trials}.{cards}")
    }

    fn story(&self, trial: &Trial) -> String {
        let (puzzle, tick) = (self.puzzle, trial.ticks);
        let (start, goal) = (puzzle.start_length(0), puzzle.goal());
        let progress = match goal {
            Goal::Escape | Goal::Survive => String::new(),
            Goal::Sweep => format!(", with {} of {}", trial.marks, counted(puzzle.count(), "mark")),
            Goal::Catch | Goal::Spare => {
                let grown = i64::from(trial.length) - i64::from(start);
                format!(", having grown by {grown} of {}", counted(puzzle.count(), "cell"))
            }
        };
        match (trial.ending, goal) {
            (Ending::Met, Goal::Escape) => format!("reached the exit in tick {tick}"),
            (Ending::Met, Goal::Survive) => format!("still moving in tick {tick}"),
            (Ending::Met, Goal::Sweep) => format!("visited its last mark in tick {tick}"),
            (Ending::Met, _) => format!("grew to {} cells in tick {tick}", trial.length),
            (Ending::Bitten, _) => {
                format!("bitten down to {} in tick {tick}", counted(trial.length, "cell"))
            }
            (Ending::Stuck, _) => format!("had no open way in tick {tick}{progress}"),
            (Ending::Harmed, _) => {
                format!("{} was bitten in tick {tick}", puzzle.opponents()[0].name())
            }
            (Ending::Late, _) if tick < puzzle.tick_limit() => {
                format!("ate the last opponent in tick {tick}, which ended the round{progress}")
            }
            (Ending::Late, _) => format!("ran out of time{progress}"),
        }
    }
}
