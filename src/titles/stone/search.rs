//! Alpha-beta search on a budget, which each position shares out among its moves. Forcing lines
//! are thereby followed deeper than open ones.

use std::cmp::Ordering;

use super::rules::{Board, PITS, Side};

const BUDGET_PER_DIFFICULTY: usize = 65;
/// The bonus for a game that is won, or whose winner already has most of the stones at home.
const WON: i32 = 1000;
const UNBOUNDED: i32 = 9999;

/// A position at which the search stopped.
pub struct Leaf {
    pub depth: u32,
    pub pit: usize,
    pub value: i32,
    pub alpha: i32,
    pub beta: i32,
    pub played_out: bool,
}

/// What the search made of one move. Values are from the side that would make it.
pub struct Report {
    pub pit: usize,
    pub value: i32,
    pub positions: u32,
    pub leaves: Vec<Leaf>,
}

/// How the game ends for the mover with best play on both sides, if the search saw that far.
pub fn forced_result(reports: &[Report]) -> Option<Ordering> {
    let best = reports.iter().map(|report| report.value).max()?;
    let saw_every_end =
        reports.iter().flat_map(|report| &report.leaves).all(|leaf| leaf.played_out);
    (best.abs() > WON / 2 || saw_every_end).then_some(best.cmp(&0))
}

pub fn rate_moves(board: &Board, difficulty: usize) -> Vec<Report> {
    let share = BUDGET_PER_DIFFICULTY * difficulty / board.moves().count().max(1);
    let rate = |pit| {
        let mut search = Search { side: board.mover, positions: 0, leaves: Vec::new() };
        let value = search.after(board, pit, share, 1, (-UNBOUNDED, UNBOUNDED));
        Report { pit, value, positions: search.positions, leaves: search.leaves }
    };
    board.moves().map(rate).collect()
}

struct Search {
    side: Side,
    positions: u32,
    leaves: Vec<Leaf>,
}

impl Search {
    fn after(
        &mut self,
        board: &Board,
        pit: usize,
        budget: usize,
        depth: u32,
        (mut alpha, mut beta): (i32, i32),
    ) -> i32 {
        let board = board.sow(pit).board;
        self.positions += 1;
        if budget == 0 || board.is_over() {
            let value = evaluate(&board, self.side);
            self.leaves.push(Leaf { depth, pit, value, alpha, beta, played_out: board.is_over() });
            return value;
        }
        let share = budget / board.moves().count();
        let maximising = board.mover == self.side;
        // The pits nearest home are more often the best, and trying them first prunes more.
        for pit in board.moves().rev() {
            let value = self.after(&board, pit, share, depth + 1, (alpha, beta));
            if maximising {
                alpha = alpha.max(value)
            } else {
                beta = beta.min(value)
            }
            if alpha >= beta {
                break;
            }
        }
        if maximising { alpha } else { beta }
    }
}

fn evaluate(board: &Board, side: Side) -> i32 {
    if board.is_over() {
        return board.lead(side) + WON * board.lead(side).signum();
    }
    worth(board, side) - worth(board, side.other())
}

/// Stones that would be sown on the owner's side count for it, and the rest against.
fn worth(board: &Board, side: Side) -> i32 {
    let pits = board.pits(side).map(i32::from).into_iter().zip((1..=PITS as i32).rev());
    let in_pits: i32 = pits.map(|(stones, steps_home)| 2 * stones.min(steps_home) - stones).sum();
    let has_most = board.home(side) > board.stones() / 2;
    i32::from(board.home(side)) + in_pits + if has_most { WON } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::Dice;

    fn minimax(board: &Board, side: Side, budget: usize) -> i32 {
        let moves = board.moves().filter(|_| budget > 0);
        let values =
            moves.map(|pit| minimax(&board.sow(pit).board, side, budget / board.moves().count()));
        if board.mover == side { values.max() } else { values.min() }
            .unwrap_or(evaluate(board, side))
    }

    #[test]
    fn a_side_is_worth_its_home_and_the_stones_that_stay_on_its_side() {
        let board = Board::new(3, Side::Bottom).sow(4).board.sow(1).board;
        assert_eq!(worth(&board, Side::Bottom), 4 + (4 + 4 + 1) - 2);
        assert_eq!(worth(&board, Side::Top), (3 + 3 + 3 + 1) - 1);
    }

    #[test]
    fn pruning_gives_the_values_of_plain_minimax() {
        let mut dice = Dice::new(1);
        for stones in 1..=6 {
            let mut board = Board::new(stones, Side::Top);
            while let Some(played) = dice.pick(board.moves()) {
                let share = 65 * 7 / board.moves().count();
                for Report { pit, value, .. } in rate_moves(&board, 7) {
                    assert_eq!(value, minimax(&board.sow(pit).board, board.mover, share));
                }
                board = board.sow(played).board;
            }
            assert_eq!(evaluate(&board, Side::Top) % WON, board.lead(Side::Top));
        }
    }

    #[test]
    fn a_result_is_announced_only_if_best_play_then_brings_it_about() {
        let mut dice = Dice::new(1);
        for stones in [1, 2, 2, 2, 3, 3] {
            let mut board = Board::new(stones, Side::Top);
            let mut foreseen = None;
            while !board.is_over() {
                let rated = rate_moves(&board, 1000);
                foreseen = foreseen.or(forced_result(&rated).map(|result| (board.mover, result)));
                board = board.sow(dice.pick_best(&rated, |report| report.value).unwrap().pit).board;
            }
            let (side, result) = foreseen.unwrap();
            assert_eq!(board.lead(side).cmp(&0), result);
        }
        assert_eq!(forced_result(&rate_moves(&Board::new(6, Side::Top), 1000)), None);
    }

    #[test]
    fn a_higher_difficulty_wins_the_match() {
        let mut dice = Dice::new(1);
        let mut lead = 0;
        for (stones, first) in (3..=6).flat_map(|n| [(n, Side::Top), (n, Side::Bottom)]) {
            let mut board = Board::new(stones, first);
            while !board.is_over() {
                let rated = rate_moves(&board, if board.mover == Side::Top { 500 } else { 1 });
                board = board.sow(dice.pick_best(&rated, |report| report.value).unwrap().pit).board;
            }
            lead += board.lead(Side::Top).signum();
        }
        assert!(lead >= 4, "{lead} games ahead after 8");
    }
}
