//! Matches: several rounds between the same snakes.

use rayon::prelude::*;

use super::dice::Dice;
use super::engine::{self, Brain};
use super::{Move, Recording, Scene, Snake};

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

/// Two to four snakes, ready to play any round of the match that a seed names.
pub struct Match {
    brains: Vec<Brain>,
    seed: u32,
    tick_limit: u32,
}

impl Match {
    /// # Panics
    /// Unless there are two to four snakes.
    pub fn new(snakes: &[Snake], seed: u32, tick_limit: u32) -> Self {
        assert!((2..=super::MAX_SNAKES).contains(&snakes.len()), "two to four snakes fight");
        Self { brains: snakes.iter().map(Brain::new).collect(), seed, tick_limit }
    }

    /// Plays one round. They are numbered from 1 and do not depend on each other.
    pub fn round(&self, number: u32) -> RoundResult {
        self.observe(number, engine::ignore)
    }

    /// Plays one round and keeps every move.
    pub fn record(&self, number: u32) -> Recording {
        let mut moves = Vec::new();
        let result = self.observe(number, |made| moves.push(made));
        let seats = Dice::for_round(self.seed, number).seats(self.brains.len());
        Recording { start: Scene::seated(&seats[..self.brains.len()]), moves, result }
    }

    fn observe(&self, number: u32, observer: impl FnMut(Move)) -> RoundResult {
        let brains: Vec<_> = self.brains.iter().collect();
        engine::play_round(&brains, self.seed, number, self.tick_limit, observer)
    }

    /// Plays these rounds, on all the threads of the current `rayon` pool.
    pub fn rounds(&self, numbers: std::ops::RangeInclusive<u32>) -> Vec<RoundResult> {
        numbers.into_par_iter().map(|number| self.round(number)).collect()
    }
}
