//! Strips a bred snake of the cards and cells that it does as well without.

use super::trial::Trial;
use crate::snake::{Card, Cell, MAX_GROUPS};

/// Something that could be taken out of a card.
#[derive(Clone, Copy)]
enum Cut {
    Card,
    /// Every cell with this sign and these modifiers.
    Kind(Cell),
    Cell((i32, i32)),
}

fn without(cards: &[Option<Card>], index: usize, cut: Cut) -> Option<Vec<Option<Card>>> {
    let card = cards[index].as_ref()?;
    let stays = |&(offset, cell): &((i32, i32), Cell)| match cut {
        Cut::Card => false,
        Cut::Kind(kind) => cell != kind,
        Cut::Cell(at) => offset != at,
    };
    let tests: Vec<_> = card.tests().filter(stays).collect();
    let mut fewer = cards.to_vec();
    fewer[index] = Card::around_head(&tests).filter(|_| !tests.is_empty());
    (fewer != cards).then_some(fewer)
}

/// Large cuts come first, since each saves trying many small ones.
fn cuts(cards: &[Card]) -> Vec<(usize, Cut)> {
    let mut cuts: Vec<_> = (0..cards.len()).rev().map(|index| (index, Cut::Card)).collect();
    let mut single_cells = Vec::new();
    for (index, card) in cards.iter().enumerate() {
        let mut kinds: Vec<Cell> = card.tests().map(|(_, cell)| cell).collect();
        kinds.sort_by_key(|cell| cell.to_byte());
        let repeated = kinds.chunk_by(|one, next| one == next).filter(|alike| alike.len() > 1);
        cuts.extend(repeated.map(|alike| (index, Cut::Kind(alike[0]))));
        single_cells.extend(card.tests().map(|(offset, _)| (index, Cut::Cell(offset))));
    }
    cuts.extend(single_cells);
    cuts
}

/// Plays about `budget` rounds in all. Every cut is judged against the snake as it was bred, so
/// that small losses cannot add up.
pub fn tidy(cards: Vec<Card>, trial: &Trial, first_round: u32, budget: u64) -> Vec<Card> {
    const FEWEST_ROUNDS: u64 = 300;
    const TOLERANCE: f64 = 0.002;
    let cuts = cuts(&cards);
    let rounds = (budget / (cuts.len() as u64 + 1)).max(FEWEST_ROUNDS) as u32;
    let fitness = |cards: &[Option<Card>]| {
        let brain = trial.brain(&cards.iter().flatten().cloned().collect::<Vec<_>>());
        trial.play_on_all_threads(&brain, first_round, rounds).fitness()
    };
    let mut cards: Vec<_> = cards.into_iter().map(Some).collect();
    let mut best = fitness(&cards);
    for (index, cut) in cuts {
        if let Some(fewer) = without(&cards, index, cut)
            && let fitness = fitness(&fewer)
            && fitness >= best - TOLERANCE
        {
            (cards, best) = (fewer, best.max(fitness));
        }
    }
    cards.iter().flatten().filter_map(regrouped).collect()
}

/// Numbers the groups from 1, and frees a cell that is alone in its group.
fn regrouped(card: &Card) -> Option<Card> {
    let size = |group| card.tests().filter(|(_, cell)| cell.group() == group).count();
    let kept: Vec<u8> = (1..=MAX_GROUPS).filter(|&group| size(group) > 1).collect();
    let renumbered = |(offset, cell): (_, Cell)| {
        let group =
            (1..).zip(&kept).find(|&(_, &old)| old == cell.group()).map_or(0, |(new, _)| new);
        Some((offset, Cell::new(cell.sign(), cell.is_negated(), group)?))
    };
    Card::around_head(&card.tests().map(renumbered).collect::<Option<Vec<_>>>()?)
}
