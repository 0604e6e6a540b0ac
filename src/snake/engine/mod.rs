//! The native engine. `tests/snake/plain.rs` says the same thing slowly, and the two are compared.

mod board;
mod brain;
mod round;

pub use brain::Brain;
use round::Round;

use super::RoundResult;

pub fn play_round(brains: &[&Brain], seed: u32, number: u32, tick_limit: u32) -> RoundResult {
    match *brains {
        [a, b] => Round::new([a, b], seed, number).play(tick_limit),
        [a, b, c] => Round::new([a, b, c], seed, number).play(tick_limit),
        [a, b, c, d] => Round::new([a, b, c, d], seed, number).play(tick_limit),
        _ => panic!("a round takes two to four snakes, not {}", brains.len()),
    }
}
