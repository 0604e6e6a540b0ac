//! A puzzle as the game's judge reads it. A block is never stored, so its layout may change.

use super::{MAX_TRIALS, Puzzle};
use crate::snake::arena_block::{self, INSIDE};

/// Offset of an [`arena_block`]. The seats that no fighter uses are copies of the first.
pub const ARENA: usize = 0;
/// Offset of a bit for each mark, laid out as [`arena_block::WALLS`] is.
pub const MARKS: usize = ARENA + arena_block::SIZE;
/// Offset of one byte: the player and the opponents, 2 to 4.
pub const FIGHTERS: usize = MARKS + arena_block::SIZE - arena_block::WALLS;
/// Offset of one byte: the [`Goal`](super::Goal).
pub const GOAL: usize = FIGHTERS + 1;
/// Offset of one byte: the trial fails if the player's snake is shorter.
pub const KEEP: usize = GOAL + 1;
/// Offset of one byte: the trial fails if the first opponent is shorter.
pub const SPARED: usize = KEEP + 1;
/// Offset of one byte: the length at which the goal is met, or 255.
pub const TARGET: usize = SPARED + 1;
/// Offset of one byte: the marks at which the goal is met, or 0 if there are none.
pub const MARKS_NEEDED: usize = TARGET + 1;
/// Offset of one byte.
pub const CARD_LIMIT: usize = MARKS_NEEDED + 1;
/// Offset of one byte, which is 0 if there is no par.
pub const PAR_CARDS: usize = CARD_LIMIT + 1;
/// Offset of one byte, which is 0 if there is no par.
pub const PAR_CELLS: usize = PAR_CARDS + 1;
/// Offset of one byte: how many trials there are.
pub const TRIALS: usize = PAR_CELLS + 1;
/// Offset of the tick limit: two bytes, low first.
pub const TICKS: usize = TRIALS + 1;
/// Offset of the match's seed: four bytes, low first.
pub const SEED: usize = TICKS + 2;
/// Offset of each trial's round: two bytes, low first. Those past the last trial are 0.
pub const ROUNDS: usize = SEED + 4;
/// Bytes in a block.
pub const SIZE: usize = ROUNDS + 2 * MAX_TRIALS;

pub fn to_bytes(puzzle: &Puzzle) -> [u8; SIZE] {
    let mut block = [0; SIZE];
    for cell in 0..INSIDE * INSIDE {
        let [x, y] = [cell % INSIDE, cell / INSIDE].map(|inside| inside as i32 + 1);
        block[MARKS + cell / 8] |= u8::from(puzzle.marks.contains((x, y))) << (cell % 8);
    }
    let mut put = |at: usize, bytes: &[u8]| block[at..][..bytes.len()].copy_from_slice(bytes);
    let bounds = puzzle.bounds();
    put(ARENA, &arena_block::to_bytes(&puzzle.arena));
    put(FIGHTERS, &[puzzle.fighters() as u8]);
    put(GOAL, &[puzzle.goal as u8]);
    put(KEEP, &[bounds.keep]);
    put(SPARED, &[bounds.spared]);
    put(TARGET, &[bounds.target]);
    put(MARKS_NEEDED, &[bounds.marks]);
    put(CARD_LIMIT, &[puzzle.card_limit as u8]);
    put(PAR_CARDS, &[puzzle.par.map_or(0, |par| par.cards as u8)]);
    put(PAR_CELLS, &[puzzle.par.map_or(0, |par| par.cells as u8)]);
    put(TRIALS, &[puzzle.trials as u8]);
    put(TICKS, &(puzzle.tick_limit as u16).to_le_bytes());
    put(SEED, &puzzle.seed.to_le_bytes());
    for (trial, round) in puzzle.rounds().enumerate() {
        put(ROUNDS + 2 * trial, &(round as u16).to_le_bytes());
    }
    block
}
