//! The court, the ball and what happens in a tick.

use std::time::Duration;

use crate::titles::Dice;

/// The wall is part of the court.
pub const WIDTH: i32 = 78;
pub const HEIGHT: i32 = 23;

pub type Cell = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Empty,
    Wall,
    Target,
    Backslash,
    Slash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    LayBackslash,
    LaySlash,
    Remove,
    Faster,
    Slower,
}

/// Columns a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub u32);

impl Default for Speed {
    fn default() -> Self {
        Self(40)
    }
}

pub struct Court {
    squares: [[Square; WIDTH as usize]; HEIGHT as usize],
    pub ball: Cell,
    velocity: (i32, i32),
    pub speed: Speed,
    pub targets_left: u8,
    /// The sum of the ticks, so that neither a pause nor a slow computer counts against the player.
    pub time: Duration,
}

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

impl Court {
    pub fn new(targets: u8, speed: Speed, dice: &mut Dice) -> Self {
        let [x, y] = [WIDTH, HEIGHT].map(|side| 1 + dice.below(side as usize - 2) as i32);
        let mut court = Self {
            squares: [[Square::Wall; _]; _],
            ball: (x, y),
            velocity: [(1, 0), (-1, 0), (0, 1), (0, -1)][dice.below(4)],
            speed,
            targets_left: targets,
            time: Duration::ZERO,
        };
        for row in &mut court.squares[1..HEIGHT as usize - 1] {
            row[1..WIDTH as usize - 1].fill(Square::Empty);
        }
        court.show_target(dice);
        court
    }

    pub fn square(&self, (x, y): Cell) -> Square {
        self.squares[y as usize][x as usize]
    }

    fn set(&mut self, (x, y): Cell, square: Square) {
        self.squares[y as usize][x as usize] = square;
    }

    /// A row is taller than a column is wide, so a vertical step takes 2.2 times as long.
    pub fn tick_length(&self) -> Duration {
        Duration::from_millis(if self.velocity.1 == 0 { 1000 } else { 2200 }) / self.speed.0
    }

    /// Applies the action, then the ball's cell, then moves the ball. Returns false if there was an
    /// action that could not be done.
    pub fn tick(&mut self, action: Option<Action>, dice: &mut Dice) -> bool {
        self.time += self.tick_length();
        let done = action.is_none_or(|action| self.apply(action));
        let (dx, dy) = self.velocity;
        match self.square(self.ball) {
            Square::Empty => {}
            Square::Wall => self.velocity = (-dx, -dy),
            Square::Backslash => self.velocity = (dy, dx),
            Square::Slash => self.velocity = (-dy, -dx),
            Square::Target => {
                self.set(self.ball, Square::Empty);
                self.targets_left -= 1;
                if self.targets_left > 0 {
                    self.show_target(dice);
                }
            }
        }
        self.ball = (self.ball.0 + self.velocity.0, self.ball.1 + self.velocity.1);
        done
    }

    fn apply(&mut self, action: Action) -> bool {
        match (action, self.square(self.ball)) {
            (Action::LayBackslash, Square::Empty) => self.set(self.ball, Square::Backslash),
            (Action::LaySlash, Square::Empty) => self.set(self.ball, Square::Slash),
            (Action::Remove, Square::Backslash | Square::Slash) => {
                self.set(self.ball, Square::Empty);
            }
            (Action::Faster, _) if self.speed.0 < 100 => self.speed.0 += 10,
            (Action::Slower, _) if self.speed.0 > 10 => self.speed.0 -= 10,
            _ => return false,
        }
        true
    }

    fn show_target(&mut self, dice: &mut Dice) {
        let empty = cells().filter(|&cell| cell != self.ball && self.square(cell) == Square::Empty);
        // With blockades everywhere else, the last target's cell is the only one left.
        self.set(dice.pick(empty).unwrap_or(self.ball), Square::Target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn targets(court: &Court) -> Vec<Cell> {
        cells().filter(|&cell| court.square(cell) == Square::Target).collect()
    }

    fn bare_court(ball: Cell, velocity: (i32, i32)) -> Court {
        let mut court = Court::new(2, Speed::default(), &mut Dice::new(1));
        court.set(targets(&court)[0], Square::Empty);
        Court { ball, velocity, ..court }
    }

    fn tick(court: &mut Court, action: Option<Action>) -> bool {
        court.tick(action, &mut Dice::new(1))
    }

    #[test]
    fn a_new_blockade_deflects_at_once() {
        for (action, velocity, next) in [
            (Action::LayBackslash, (1, 0), (10, 11)),
            (Action::LayBackslash, (0, -1), (9, 10)),
            (Action::LaySlash, (1, 0), (10, 9)),
            (Action::LaySlash, (0, 1), (9, 10)),
        ] {
            let mut court = bare_court((10, 10), velocity);
            assert!(tick(&mut court, Some(action)));
            assert_eq!(court.ball, next);
        }
    }

    #[test]
    fn a_blockade_stays_until_removed_and_then_does_not_deflect() {
        let mut court = bare_court((10, 1), (1, 0));
        tick(&mut court, Some(Action::LaySlash));
        tick(&mut court, None);
        assert_eq!((court.ball, court.square(court.ball)), ((10, 1), Square::Slash));
        assert!(tick(&mut court, Some(Action::Remove)));
        assert_eq!((court.ball, court.square((10, 1))), ((10, 2), Square::Empty));
    }

    #[test]
    fn a_key_that_cannot_act_is_reported() {
        let mut court = bare_court((76, 5), (1, 0));
        assert!(!tick(&mut court, Some(Action::Remove)));
        assert!(!tick(&mut court, Some(Action::LaySlash)), "the ball is on the wall");
        assert_eq!((court.ball, court.velocity), ((76, 5), (-1, 0)));
    }

    #[test]
    fn speed_runs_from_10_to_100_in_tens() {
        let mut court = bare_court((10, 10), (1, 0));
        let mut accepted = |action| (0..12).filter(|_| tick(&mut court, Some(action))).count();
        assert_eq!([accepted(Action::Faster), accepted(Action::Slower)], [6, 9]);
    }

    #[test]
    fn the_clock_adds_25_ms_a_column_and_55_ms_a_row_at_speed_40() {
        let mut court = bare_court((10, 10), (1, 0));
        tick(&mut court, Some(Action::LaySlash));
        tick(&mut court, None);
        assert_eq!(court.time, Duration::from_millis(80));
    }

    #[test]
    fn a_target_that_is_hit_reappears_elsewhere_until_the_last() {
        let mut court = bare_court((10, 10), (1, 0));
        court.set((10, 10), Square::Target);
        tick(&mut court, None);
        let [second] = targets(&court)[..] else { panic!("one target shows at a time") };
        assert_ne!(second, (10, 10));
        court.ball = second;
        tick(&mut court, None);
        assert_eq!((court.targets_left, targets(&court)), (0, vec![]));
    }
}
