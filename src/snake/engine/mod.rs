//! The native engine. `tests/snake/plain.rs` says the same thing slowly, and the two are compared.

mod board;
mod brain;
mod order;
mod round;

pub use brain::Brain;
use round::Round;

use super::{Move, RoundResult, START_LENGTH};

pub fn play_round(
    brains: &[&Brain],
    seed: u32,
    number: u32,
    tick_limit: u32,
    observe: impl FnMut(Move),
) -> RoundResult {
    match *brains {
        [a, b] => Round::new([a, b], seed, number).play(tick_limit, observe),
        [a, b, c] => Round::new([a, b, c], seed, number).play(tick_limit, observe),
        [a, b, c, d] => Round::new([a, b, c, d], seed, number).play(tick_limit, observe),
        _ => panic!("a round takes two to four snakes, not {}", brains.len()),
    }
}

/// The cells that two snakes have between them: a bite only moves one across.
pub const DUEL_CELLS: u32 = 2 * START_LENGTH as u32;

/// One round, one against one.
pub fn duel(pair: [&Brain; 2], seed: u32, number: u32, tick_limit: u32) -> RoundResult {
    play_round(&pair, seed, number, tick_limit, ignore)
}

/// The one observer of all unwatched rounds, so that their code is generated once.
pub fn ignore(_: Move) {}
