//! The field, the snake and what happens in a tick.

use std::collections::VecDeque;
use std::time::Duration;

use crate::titles::Dice;

pub const WIDTH: i32 = 38;
pub const HEIGHT: i32 = 20;
const PIECES_PER_LEVEL: u32 = 5;
const ROCKS_PER_LEVEL: usize = 3;
const LEAST_ROCK_DISTANCE: i32 = 4;
const MOST_QUEUED_TURNS: usize = 2;

pub type Cell = (i32, i32);
/// One step across and down.
pub type Direction = (i32, i32);

pub const UP: Direction = (0, -1);
pub const DOWN: Direction = (0, 1);
pub const LEFT: Direction = (-1, 0);
pub const RIGHT: Direction = (1, 0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Wall,
    Rock,
    Body,
    FieldFull,
}

pub struct Game {
    /// Head first.
    pub body: VecDeque<Cell>,
    pub heading: Direction,
    pub rocks: Vec<Cell>,
    pub food: Option<Cell>,
    pub level: u32,
    pub score: u32,
    pub ending: Option<Ending>,
    eaten: u32,
    turns: VecDeque<Direction>,
}

impl Game {
    /// A game that starts above level 1 has the rocks of the levels that it skips.
    pub fn new(level: u32, dice: &mut Dice) -> Self {
        let mut game = Self {
            body: (0..4).map(|behind| (WIDTH / 2 - behind, HEIGHT / 2)).collect(),
            heading: RIGHT,
            rocks: Vec::new(),
            food: None,
            level: 1,
            score: 0,
            ending: None,
            eaten: 0,
            turns: VecDeque::new(),
        };
        while game.level < level {
            game.raise_level(dice);
        }
        game.food = dice.pick(game.free_cells());
        game
    }

    pub fn tick_length(&self) -> Duration {
        Duration::from_millis(200_u64.saturating_sub(15 * u64::from(self.level - 1)).max(60))
    }

    pub fn steer(&mut self, turn: Direction) {
        let (dx, dy) = self.turns.back().copied().unwrap_or(self.heading);
        if turn != (dx, dy) && turn != (-dx, -dy) && self.turns.len() < MOST_QUEUED_TURNS {
            self.turns.push_back(turn);
        }
    }

    pub fn tick(&mut self, dice: &mut Dice) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let head = (self.body[0].0 + self.heading.0, self.body[0].1 + self.heading.1);
        self.ending = self.obstacle(head);
        if self.ending.is_some() {
            return;
        }
        self.body.push_front(head);
        if self.food != Some(head) {
            self.body.pop_back();
            return;
        }
        self.score += 10 * self.level;
        self.eaten += 1;
        if self.eaten.is_multiple_of(PIECES_PER_LEVEL) {
            self.raise_level(dice);
        }
        self.food = dice.pick(self.free_cells());
        self.ending = self.food.is_none().then_some(Ending::FieldFull);
    }

    fn obstacle(&self, cell: Cell) -> Option<Ending> {
        let staying = self.body.len() - 1;
        if !inside(cell, 0) {
            Some(Ending::Wall)
        } else if self.rocks.contains(&cell) {
            Some(Ending::Rock)
        } else {
            self.body.range(..staying).any(|&part| part == cell).then_some(Ending::Body)
        }
    }

    fn raise_level(&mut self, dice: &mut Dice) {
        self.level += 1;
        for _ in 0..ROCKS_PER_LEVEL {
            let rock = dice.pick(self.free_cells().filter(|&cell| {
                inside(cell, 1)
                    && distance(cell, self.body[0]) >= LEAST_ROCK_DISTANCE
                    && self.rocks.iter().all(|&rock| distance(cell, rock) > 1)
            }));
            self.rocks.extend(rock);
        }
    }

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        cells.filter(|cell| !self.body.contains(cell) && !self.rocks.contains(cell))
    }
}

fn inside((x, y): Cell, margin: i32) -> bool {
    (margin..WIDTH - margin).contains(&x) && (margin..HEIGHT - margin).contains(&y)
}

/// Counting a diagonal step as one.
fn distance(a: Cell, b: Cell) -> i32 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game_without_food() -> (Game, Dice) {
        let mut dice = Dice::new(1);
        (Game { food: None, ..Game::new(1, &mut dice) }, dice)
    }

    fn feed(game: &mut Game, dice: &mut Dice) {
        game.food = Some((game.body[0].0 + 1, game.body[0].1));
        game.tick(dice);
    }

    fn circle(game: &mut Game, dice: &mut Dice) {
        for turn in [UP, LEFT, DOWN] {
            game.steer(turn);
            game.tick(dice);
        }
    }

    #[test]
    fn two_turns_queue_and_a_reversal_is_ignored() {
        let (mut game, mut dice) = game_without_food();
        for turn in [LEFT, UP, DOWN, LEFT, DOWN] {
            game.steer(turn);
        }
        let heads = [(); 3].map(|()| {
            game.tick(&mut dice);
            game.body[0]
        });
        assert_eq!(heads, [(19, 9), (18, 9), (17, 9)]);
    }

    #[test]
    fn the_fifth_piece_raises_the_level_and_the_price_of_the_sixth() {
        let (mut game, mut dice) = game_without_food();
        (0..5).for_each(|_| feed(&mut game, &mut dice));
        assert_eq!((game.level, game.score, game.body.len(), game.rocks.len()), (2, 50, 9, 3));
        feed(&mut game, &mut dice);
        assert_eq!(game.score, 70);
    }

    #[test]
    fn ticks_shorten_by_15_ms_a_level_down_to_60() {
        let length = |level| Game::new(level, &mut Dice::new(1)).tick_length().as_millis();
        assert_eq!([1, 2, 10, 11, 20].map(length), [200, 185, 65, 60, 60]);
    }

    #[test]
    fn rocks_keep_clear_of_the_wall_the_head_and_each_other() {
        for seed in 0..10 {
            let game = Game::new(20, &mut Dice::new(seed));
            assert_eq!(game.rocks.len(), 57);
            for (index, &(x, y)) in game.rocks.iter().enumerate() {
                assert!((1..=36).contains(&x) && (1..=18).contains(&y));
                assert!((x - 19).abs() >= 4 || (y - 10).abs() >= 4);
                let apart = |&(a, b): &Cell| (a - x).abs() > 1 || (b - y).abs() > 1;
                assert!(game.rocks[..index].iter().all(apart));
            }
        }
    }

    #[test]
    fn the_cell_that_the_tail_is_leaving_is_safe_but_the_body_is_not() {
        let (mut game, mut dice) = game_without_food();
        circle(&mut game, &mut dice);
        assert_eq!(game.ending, None);

        let (mut game, mut dice) = game_without_food();
        feed(&mut game, &mut dice);
        circle(&mut game, &mut dice);
        assert_eq!(game.ending, Some(Ending::Body));
    }

    #[test]
    fn walls_and_rocks_end_the_game() {
        let (mut game, mut dice) = game_without_food();
        (0..18).for_each(|_| game.tick(&mut dice));
        assert_eq!(game.ending, None);
        game.tick(&mut dice);
        assert_eq!(game.ending, Some(Ending::Wall));

        let (mut game, mut dice) = game_without_food();
        game.rocks.push((20, 10));
        game.tick(&mut dice);
        assert_eq!(game.ending, Some(Ending::Rock));
    }

    #[test]
    fn filling_the_field_wins() {
        let (mut game, mut dice) = game_without_food();
        let rest: Vec<_> = game.free_cells().filter(|&cell| cell != (20, 10)).collect();
        game.body.extend(rest);
        feed(&mut game, &mut dice);
        assert_eq!(game.ending, Some(Ending::FieldFull));
    }
}
