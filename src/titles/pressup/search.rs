//! Alpha-beta search. Values are from blue's side: its pegs down, less red's.

use super::rules::{Board, Colour, Peg};

/// What the difference is multiplied by once the game is over.
pub const FINISHED: i32 = 1000;

/// The exact value of each legal move, looking `depth` single moves ahead.
pub fn rate_moves(board: Board, mover: Colour, depth: u8) -> Vec<(Peg, i32)> {
    let reply = mover.other();
    let rate = |peg| sign(reply) * search(board.after(peg), reply, depth - 1, -i32::MAX, i32::MAX);
    board.moves().map(|peg| (peg, rate(peg))).collect()
}

/// Turns a value from blue's side into one from this side, and back.
pub fn sign(side: Colour) -> i32 {
    if side == Colour::Blue { 1 } else { -1 }
}

fn evaluate(board: Board) -> i32 {
    let lead = board.score(Colour::Blue) - board.score(Colour::Red);
    if board.is_over() { lead * FINISHED } else { lead }
}

/// Here values are from the mover's side.
fn search(board: Board, mover: Colour, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    if depth == 0 || board.is_over() {
        return sign(mover) * evaluate(board);
    }
    for peg in board.moves() {
        alpha = alpha.max(-search(board.after(peg), mover.other(), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::Dice;

    fn minimax(board: Board, mover: Colour, depth: u8) -> i32 {
        let moves = board.moves().filter(|_| depth > 0);
        let values = moves.map(|peg| minimax(board.after(peg), mover.other(), depth - 1));
        if mover == Colour::Blue { values.max() } else { values.min() }.unwrap_or(evaluate(board))
    }

    #[test]
    fn pruning_gives_the_values_of_plain_minimax() {
        let mut dice = Dice::new(1);
        for depth in [1, 2, 3, 4, 5, 6].repeat(3) {
            let (mut board, mut mover) = (Board::default(), Colour::Red);
            while let Some(played) = dice.pick(board.moves()) {
                (board, mover) = (board.after(played), mover.other());
                for (peg, value) in rate_moves(board, mover, depth) {
                    assert_eq!(value, minimax(board.after(peg), mover.other(), depth - 1));
                }
            }
        }
    }

    #[test]
    fn a_finished_game_counts_a_thousandfold() {
        let pegs = ["C1", "B1", "B2", "A2"].map(|name| Peg::named(name).unwrap());
        let board = pegs.into_iter().fold(Board::default(), Board::after);
        let values = rate_moves(board, Colour::Blue, 1);
        assert_eq!(values, [(Peg::at(0, 0), 1000), (Peg::at(0, 2), 0), (Peg::at(1, 2), 1)]);
    }
}
