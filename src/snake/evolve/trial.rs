//! Plays a candidate against the opponents, and scores it.

use std::iter::Sum;
use std::ops::Range;

use rand::RngExt;
use rayon::prelude::*;

use super::{Random, snake_of};
use crate::snake::engine::{Brain, Engine};
use crate::snake::{Arena, Card, Snake};

/// Training keeps to the rounds of the seed's match from this one on, so the earlier rounds, which
/// are those that `battle` plays, are a fair test.
pub const FIRST_TRAINING_ROUND: u32 = 1 << 20;

/// A candidate's results so far.
#[derive(Clone, Default, PartialEq)]
pub struct Record {
    /// Against each opponent.
    rounds_each: u32,
    cells: Vec<u64>,
    /// The cells that it could have had, against each opponent.
    at_stake: u64,
    /// Tells apart the records of snakes that played differently to the same score.
    moves: u64,
}

impl Record {
    pub fn rounds(&self) -> u32 {
        self.rounds_each * self.cells.len() as u32
    }

    pub fn add(&mut self, more: &Self) {
        self.cells.resize(self.cells.len().max(more.cells.len()), 0);
        self.cells.iter_mut().zip(&more.cells).for_each(|(cells, more)| *cells += more);
        self.rounds_each += more.rounds_each;
        self.at_stake += more.at_stake;
        self.moves += more.moves;
    }

    fn shares(&self) -> impl Iterator<Item = f64> {
        let all = self.at_stake as f64;
        self.cells.iter().map(move |&cells| cells as f64 / all)
    }

    /// A mean of the shares that leans towards the worst, so that no opponent is given up on.
    pub fn fitness(&self) -> f64 {
        let losses: f64 = self.shares().map(|share| (1.0 - share).powi(4)).sum();
        1.0 - (losses / self.cells.len().max(1) as f64).sqrt().sqrt()
    }

    /// Taken as fixed: a few rounds measure their own spread badly.
    pub fn standard_error(&self) -> f64 {
        const USUAL_SPREAD: f64 = 0.3;
        USUAL_SPREAD / f64::from(self.rounds().max(1)).sqrt()
    }
}

impl Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        let mut sum = Self::default();
        records.for_each(|record| sum.add(&record));
        sum
    }
}

pub struct Trial {
    engine: Engine,
    opponents: Vec<Brain>,
    seed: u32,
    tick_limit: u32,
}

impl Trial {
    pub fn new(opponents: &[Snake], arena: &Arena, seed: u32, tick_limit: u32) -> Self {
        let engine = Engine::new(arena);
        let opponents = opponents.iter().map(|snake| engine.brain(snake)).collect();
        Self { engine, opponents, seed, tick_limit }
    }

    pub fn brain(&self, cards: &[Card]) -> Brain {
        self.engine.brain(&snake_of(cards))
    }

    /// The first of a fresh run of training rounds.
    pub fn draw_rounds(random: &mut Random) -> u32 {
        random.random_range(FIRST_TRAINING_ROUND..u32::MAX / 2)
    }

    /// Plays at least this many rounds, the same number against each opponent.
    pub fn play(&self, candidate: &Brain, first_round: u32, rounds: u32) -> Record {
        self.numbers(first_round, rounds).map(|round| self.round(candidate, round)).sum()
    }

    /// As [`Self::play`], for when there is only one candidate at a time.
    pub fn play_on_all_threads(&self, candidate: &Brain, first_round: u32, rounds: u32) -> Record {
        self.numbers(first_round, rounds)
            .into_par_iter()
            .map(|round| self.round(candidate, round))
            .sum()
    }

    fn numbers(&self, first_round: u32, rounds: u32) -> Range<u32> {
        first_round..first_round + rounds.div_ceil(self.opponents.len() as u32)
    }

    fn round(&self, candidate: &Brain, number: u32) -> Record {
        let at_stake = self.engine.duel_cells().into();
        let mut record = Record { rounds_each: 1, at_stake, ..Record::default() };
        for opponent in &self.opponents {
            let result =
                self.engine.duel([candidate, opponent], self.seed, number, self.tick_limit);
            record.cells.push(result.lengths[0].into());
            record.moves += u64::from(result.moves);
        }
        record
    }
}
