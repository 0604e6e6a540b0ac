//! Random snakes whose cards fire often enough to matter, and use every corner of the format.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zxsnake::snake::{CARD_CELLS, Card, Cell, Sign, Snake};

pub fn snake(seed: u64) -> Snake {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut snake = Snake::new(&format!("R{seed}"));
    for place in &mut snake.cards {
        *place = random.random_bool(0.8).then(|| card(&mut random));
    }
    snake
}

fn card(random: &mut Xoshiro256PlusPlus) -> Card {
    let mut cells = [Cell::ANYTHING; CARD_CELLS];
    let palette: Vec<Cell> = (0..random.random_range(1..6)).map(|_| cell(random)).collect();
    for _ in 0..*[1, 2, 3, 5, 8, 30].choose(random).unwrap() {
        cells[random.random_range(0..CARD_CELLS)] = *palette.choose(random).unwrap();
    }
    let head = if random.random() { CARD_CELLS / 2 } else { random.random_range(0..CARD_CELLS) };
    cells[head] = Cell::HEAD;
    Card::new(cells).unwrap()
}

fn cell(random: &mut Xoshiro256PlusPlus) -> Cell {
    let sign = *Sign::ALL[2..].choose(random).unwrap();
    Cell::new(sign, random.random_bool(0.4), random.random_range(0..=3)).unwrap()
}
