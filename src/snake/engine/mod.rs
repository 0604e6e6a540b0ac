//! The native engine. `tests/snake/plain.rs` says the same thing slowly, and the two are compared.

mod board;
mod brain;
mod order;
mod round;

use board::{PLACES, Views};
pub use brain::Brain;
use round::Round;

use super::{Arena, Move, Outcome, RoundResult, Snake};

/// What the observer of a round is told.
#[derive(Clone, Copy)]
pub enum Event {
    /// The turn that follows is one in which this snake cannot bite.
    Flinched {
        tick: u32,
        slot: usize,
    },
    Moved(Move),
}

/// Plays rounds in one arena.
pub struct Engine {
    arena: Arena,
    bare_board: [Views; PLACES],
}

impl Engine {
    pub fn new(arena: &Arena) -> Self {
        Self { arena: arena.clone(), bare_board: board::bare(&arena.walls) }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// A brain is good only for the engine that made it.
    pub fn brain(&self, snake: &Snake) -> Brain {
        Brain::new(snake, !self.arena.walls.is_empty())
    }

    pub fn play_round(
        &self,
        brains: &[&Brain],
        seed: u32,
        number: u32,
        tick_limit: u32,
        observe: impl FnMut(Event),
    ) -> Outcome {
        match *brains {
            [a, b] => Round::new(self, [a, b], seed, number).play(tick_limit, observe),
            [a, b, c] => Round::new(self, [a, b, c], seed, number).play(tick_limit, observe),
            [a, b, c, d] => Round::new(self, [a, b, c, d], seed, number).play(tick_limit, observe),
            _ => panic!("a round takes two to four snakes, not {}", brains.len()),
        }
    }

    /// One round, one against one.
    pub fn duel(&self, pair: [&Brain; 2], seed: u32, number: u32, tick_limit: u32) -> RoundResult {
        self.play_round(&pair, seed, number, tick_limit, ignore).result
    }

    /// The cells that two snakes have between them.
    pub fn duel_cells(&self) -> u32 {
        self.arena.cells(2)
    }
}

/// The one observer of all unwatched rounds, so that their code is generated once.
pub fn ignore(_: Event) {}
