//! The computer's play as `#`. It is given the board alone, and never the player's pending choice.

use super::rules::{Board, Cells, Outcome, each};
use crate::titles::Dice;

const WIN: i32 = 1000;
const PIECE: i32 = 30;
const TURNS_AHEAD: u32 = 2;
/// The opening is drawn from this many of the best, so that it cannot be learnt and countered.
const OPENING_CHOICES: usize = 24;

pub fn choose_opening(dice: &mut Dice) -> Cells {
    let board = Board::default();
    let above = |cell: Cells| each(board.empty()).filter(move |&other| other > cell);
    let pairs = above(0).flat_map(|a| above(a).map(move |b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| above(b).map(move |c| a | b | c));
    // Both sides are assumed to open with pieces that would live on if left alone.
    let sound: Vec<_> = triples.filter(|&own| board.after_turn([own, 0]).live() != 0).collect();
    let mut ranked = sound.clone();
    ranked.sort_by_cached_key(|&own| {
        -sound.iter().map(|&theirs| value(board.after_turn([theirs, own]), 0)).sum::<i32>()
    });
    ranked[dice.below(OPENING_CHOICES)]
}

pub fn choose_cell(board: Board, dice: &mut Dice) -> Cells {
    let rated: Vec<_> =
        each(board.empty()).map(|own| (own, rate(board, own, TURNS_AHEAD))).collect();
    dice.pick_best(&rated, |&(_, rating)| rating).map_or(0, |&(own, _)| own)
}

/// Both sides move at once, so there is no one best reply to plan against: a choice is rated
/// halfway between its worst result and its mean one.
fn rate(board: Board, own: Cells, turns: u32) -> i32 {
    let results =
        each(board.empty()).map(|theirs| value(board.after_turn([theirs, own]), turns - 1));
    let (worst, sum) = results.fold((WIN, 0), |(worst, sum), next| (worst.min(next), sum + next));
    (worst + sum / board.empty().count_ones() as i32) / 2
}

fn value(board: Board, turns: u32) -> i32 {
    let [theirs, own] = board.pieces.map(|pieces| pieces.count_ones() as i32);
    match board.outcome() {
        Some(Outcome::Winner(1)) => WIN,
        Some(Outcome::Winner(_)) => -WIN,
        Some(Outcome::Draw) => 0,
        None if turns == 0 => PIECE * (own - theirs),
        // Discounted, so that a win now is preferred to a win later.
        None => each(board.empty()).map(|own| rate(board, own, turns)).max().unwrap_or(0) * 9 / 10,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::life2::rules::cell;

    #[test]
    fn it_beats_a_player_who_opens_well_and_then_plays_at_random() {
        let mut dice = Dice::new(1);
        let mut play = || {
            let corner = cell(2, 2) | cell(3, 2) | cell(2, 3);
            let mut board = Board::default().after_turn([corner, choose_opening(&mut dice)]);
            while board.outcome().is_none() {
                let own = choose_cell(board, &mut dice);
                assert_eq!((own.count_ones(), own & board.live()), (1, 0));
                board = board.after_turn([dice.pick(each(board.empty())).unwrap(), own]);
            }
            board.outcome()
        };
        let wins = (0..30).filter(|_| play() == Some(Outcome::Winner(1))).count();
        assert!(wins >= 24, "{wins} wins in 30");
    }
}
