//! Makes a child's cards from its parents'. The changes are those that a player would try.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::snake::{Card, Cell, MAX_GROUPS, Sign};

type Offset = (i32, i32);
type Tests = Vec<(Offset, Cell)>;

pub fn child(
    mother: &[Card],
    father: &[Card],
    borrowable: &[Card],
    most_cards: usize,
    random: &mut Random,
) -> Vec<Card> {
    let mut cards = mother.to_vec();
    while cards == mother || random.random_bool(0.3) {
        let (some, place) =
            (random.random_range(0..cards.len().max(1)), random.random_range(0..=cards.len()));
        match random.random_range(0..100) {
            0..22 => cards.splice(place..place, new_card(random)).for_each(drop),
            22..28 => cards.splice(place..place, father.choose(random).cloned()).for_each(drop),
            28..30 => cards.splice(place..place, borrowable.choose(random).cloned()).for_each(drop),
            _ if cards.is_empty() => {}
            30..34 => cards.splice(place.., father.iter().skip(place).cloned()).for_each(drop),
            34..42 => drop(cards.remove(some)),
            42..50 => {
                let moved = cards.remove(some);
                cards.insert(place.min(cards.len()), moved);
            }
            50..56 => {
                let variant = redrawn(&cards[some], random);
                cards.splice(place..place, variant);
            }
            _ => {
                if let Some(card) = redrawn(&cards[some], random) {
                    cards[some] = card;
                }
            }
        }
        if cards.len() > most_cards {
            cards.remove(random.random_range(0..cards.len()));
        }
        cards.truncate(most_cards);
    }
    cards
}

fn new_card(random: &mut Random) -> Option<Card> {
    let mut tests = Tests::new();
    if random.random_bool(0.5) {
        add_area(&mut tests, random);
    }
    while tests.is_empty() || random.random_bool(0.45) {
        add_cell(&mut tests, random);
    }
    Card::around_head(&tests)
}

/// `None` if the change makes the card too large.
fn redrawn(card: &Card, random: &mut Random) -> Option<Card> {
    let mut tests: Tests = card.tests().collect();
    let Some(&(offset, cell)) = tests.choose(random) else { return new_card(random) };
    let (dx, dy) = *[(0, -1), (1, 0), (0, 1), (-1, 0)].choose(random)?;
    let step = |(x, y): Offset| (x + dx, y + dy);
    let alike: Vec<Offset> =
        tests.iter().filter(|test| test.1 == cell).map(|test| test.0).collect();
    match random.random_range(0..100) {
        0..22 => add_cell(&mut tests, random),
        22..30 => add_area(&mut tests, random),
        30..48 => put(&mut tests, offset, Cell::ANYTHING),
        48..52 => tests.retain(|test| test.1 != cell),
        52..62 => put(&mut tests, offset, any_cell(cell.group(), random)),
        62..66 => {
            let other = any_cell(cell.group(), random);
            alike.iter().for_each(|&offset| put(&mut tests, offset, other));
        }
        66..78 => put(&mut tests, step(offset), cell),
        78..84 => {
            put(&mut tests, offset, Cell::ANYTHING);
            put(&mut tests, step(offset), cell);
        }
        84..90 => alike.iter().for_each(|&offset| put(&mut tests, step(offset), cell)),
        90..95 => tests.retain(|&(at, other)| other != cell || alike.contains(&step(at))),
        _ => {
            tests.retain(|test| test.1 != cell);
            alike.iter().for_each(|&offset| put(&mut tests, step(offset), cell));
        }
    }
    Card::around_head(&tests).filter(|_| !tests.is_empty())
}

fn put(tests: &mut Tests, offset: Offset, cell: Cell) {
    tests.retain(|&(taken, _)| taken != offset);
    if offset != (0, 0) && cell.sign().is_test() {
        tests.push((offset, cell));
    }
}

fn add_cell(tests: &mut Tests, random: &mut Random) {
    // Most of what matters is close to the head.
    let mut near = || {
        *[-3, -2, -2, -1, -1, -1, -1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3]
            .choose(random)
            .unwrap_or(&0)
    };
    let offset = (near(), near());
    let group =
        tests.choose(random).filter(|_| random.random_bool(0.3)).map_or(0, |test| test.1.group());
    put(tests, offset, any_cell(group, random));
}

/// "Something in this box" or "nothing of the kind in this box".
fn add_area(tests: &mut Tests, random: &mut Random) {
    use Sign::*;
    let sign = *[
        EnemyTail, EnemyTail, EnemyTail, EnemyHead, EnemyHead, Enemy, EnemyBody, Wall, OwnTail, Me,
    ]
    .choose(random)
    .unwrap_or(&EnemyTail);
    let is_free = |&group: &u8| tests.iter().all(|(_, cell)| cell.group() != group);
    let group = (1..=MAX_GROUPS).find(is_free).filter(|_| random.random_bool(0.7));
    let Some(cell) = Cell::new(sign, group.is_none(), group.unwrap_or(0)) else { return };
    let mut span = || {
        let first = random.random_range(-6..=0);
        let [one, other] = [(); 2].map(|()| first + random.random_range(0..7));
        one.min(other)..=one.max(other)
    };
    let (across, down) = (span(), span());
    let flip = if random.random() { 1 } else { -1 };
    for offset in down.flat_map(|y| across.clone().map(move |x| (flip * x, y))) {
        if tests.iter().all(|&(taken, _)| taken != offset) {
            put(tests, offset, cell);
        }
    }
}

fn any_cell(group: u8, random: &mut Random) -> Cell {
    use Sign::*;
    let signs = [
        Empty, Empty, Empty, Wall, Wall, OwnBody, OwnTail, Me, Me, EnemyHead, EnemyBody, EnemyTail,
        Enemy, Enemy,
    ];
    let sign = signs[random.random_range(0..signs.len())];
    Cell::new(sign, random.random_bool(0.35), group).unwrap_or(Cell::ANYTHING)
}
