//! Random arenas, and random snakes whose cards fire often enough to matter. Both use every corner
//! of their formats.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zxsnake::snake::{Arena, CARD_CELLS, Card, Cell, Sign, Snake};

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

/// Walls with no symmetry, and seats of any length that face any way.
pub fn arena(seed: u64) -> Arena {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (density, mut map) = (random.random_range(0.0..0.3), [['#'; 24]; 24]);
    for cell in map[1..23].iter_mut().flat_map(|row| &mut row[1..23]) {
        *cell = if random.random_bool(density) { '#' } else { '.' };
    }
    let upright = random.random();
    for (band, number) in ['2', '0', '1', '3'].into_iter().enumerate() {
        let (across, length) =
            (1 + 5 * band + random.random_range(0..5), random.random_range(2..=20));
        let start = random.random_range(1..=23 - length);
        let (head, arrows) =
            *[(start, ['<', '^']), (start + length - 1, ['>', 'v'])].choose(&mut random).unwrap();
        for along in start..start + length {
            let (x, y) = if upright { (across, along) } else { (along, across) };
            map[y][x] = if along == head { arrows[usize::from(upright)] } else { number };
        }
    }
    let flinch = ["yes", "no"].choose(&mut random).unwrap();
    let text = format!("flinch: {flinch}\n{}", map.map(String::from_iter).join("\n"));
    Arena::parse(text.as_bytes(), "random").unwrap()
}
