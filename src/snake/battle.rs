//! Matches: several rounds between the same snakes.

use rayon::prelude::*;

use super::dice::Dice;
use super::engine::{self, Brain, Engine, Event};
use super::replay::Flinch;
use super::{Arena, Recording, Scene, Snake};

/// The rounds in a match, unless the player says otherwise.
pub const DEFAULT_ROUNDS: u32 = 15;
/// The ticks after which a round ends, unless the player says otherwise.
pub const DEFAULT_TICK_LIMIT: u32 = 500;
/// The highest tick limit that the game can count to.
pub const MAX_TICK_LIMIT: u32 = 9999;

/// How a round ended.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct RoundResult {
    pub ticks: u32,
    /// The turns in which a snake moved.
    pub moves: u32,
    /// Each snake's score, in slot order.
    pub lengths: Vec<u32>,
}

/// A round's result, and whether it ended locked.
pub(crate) struct Outcome {
    pub result: RoundResult,
    /// Time ran out, and in each of the last [`Self::LOCK_TICKS`] a snake both bit and was bitten.
    pub is_locked: bool,
}

impl Outcome {
    pub const LOCK_TICKS: u32 = 10;
}

/// Two to four snakes, ready to play any round of the match that a seed names.
pub struct Match {
    engine: Engine,
    brains: Vec<Brain>,
    seed: u32,
    tick_limit: u32,
}

impl Match {
    /// A match in the `classic` arena, whichever its snakes name.
    ///
    /// # Panics
    /// Unless there are two to four snakes.
    pub fn new(snakes: &[Snake], seed: u32, tick_limit: u32) -> Self {
        Self::in_arena(snakes, Arena::classic(), seed, tick_limit)
    }

    /// # Panics
    /// Unless there are two to four snakes.
    pub fn in_arena(snakes: &[Snake], arena: &Arena, seed: u32, tick_limit: u32) -> Self {
        assert!((2..=super::MAX_SNAKES).contains(&snakes.len()), "two to four snakes fight");
        let engine = Engine::new(arena);
        let brains = snakes.iter().map(|snake| engine.brain(snake)).collect();
        Self { engine, brains, seed, tick_limit }
    }

    pub fn arena(&self) -> &Arena {
        self.engine.arena()
    }

    pub(crate) fn seed(&self) -> u32 {
        self.seed
    }

    /// Plays one round. They are numbered from 1 and do not depend on each other.
    pub fn round(&self, number: u32) -> RoundResult {
        self.observe(number, engine::ignore).result
    }

    /// Plays one round and keeps every move.
    pub fn record(&self, number: u32) -> Recording {
        let (mut moves, mut flinches) = (Vec::new(), Vec::new());
        let Outcome { result, is_locked } = self.observe(number, |event| match event {
            Event::Moved(made) => moves.push(made),
            Event::Flinched { tick, slot } => {
                flinches.push(Flinch { tick, slot, moves_before: moves.len() });
            }
        });
        let seats = Dice::for_round(self.seed, number).seats(self.brains.len());
        let start = Scene::seated(self.arena(), &seats[..self.brains.len()]);
        Recording { start, moves, flinches, result, is_locked }
    }

    fn observe(&self, number: u32, observer: impl FnMut(Event)) -> Outcome {
        let brains: Vec<_> = self.brains.iter().collect();
        self.engine.play_round(&brains, self.seed, number, self.tick_limit, observer)
    }

    /// As [`Self::rounds`], and says which were locked.
    pub(crate) fn outcomes(&self, numbers: std::ops::RangeInclusive<u32>) -> Vec<Outcome> {
        numbers.into_par_iter().map(|number| self.observe(number, engine::ignore)).collect()
    }

    /// Plays these rounds, on all the threads of the current `rayon` pool.
    pub fn rounds(&self, numbers: std::ops::RangeInclusive<u32>) -> Vec<RoundResult> {
        numbers.into_par_iter().map(|number| self.round(number)).collect()
    }
}
