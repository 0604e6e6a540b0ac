//! How bugs walk, turn and come back.

use crate::titles::Dice;

pub const FRAMES_PER_STEP: u8 = 8;
/// The square of the distance at which a bug shies away: about 4.6 cells.
const SHY_DISTANCE_SQUARED: i32 = 21;
const STEPS_PER_RANDOM_TURN: usize = 15;

/// One of eight directions, counted clockwise from east; y grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading(u8);

impl Heading {
    pub fn turned(self, eighths: i32) -> Self {
        Self((i32::from(self.0) + eighths).rem_euclid(8) as u8)
    }

    pub fn step(self) -> (i32, i32) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][usize::from(self.0)]
    }

    pub fn leads_from(self, (x, y): (i32, i32)) -> (i32, i32) {
        (x + self.step().0, y + self.step().1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bug {
    pub body: (i32, i32),
    pub heading: Heading,
    pub frame: u8,
}

#[derive(Clone, Copy)]
pub struct Habitat {
    pub size: (i32, i32),
    pub walled: bool,
    pub start_at_centre: bool,
}

impl Habitat {
    /// Whether a cell is at least `margin` cells inside the outermost ones.
    fn holds(&self, (x, y): (i32, i32), margin: i32) -> bool {
        (margin..self.size.0 - margin).contains(&x) && (margin..self.size.1 - margin).contains(&y)
    }

    fn new_bug(&self, dice: &mut Dice) -> Bug {
        let (width, height) = self.size;
        if self.start_at_centre {
            let heading = Heading(dice.below(8) as u8);
            return Bug { body: (width / 2, height / 2), heading, frame: 0 };
        }
        let edge = if self.walled { 2 } else { -1 };
        let [x, y] = [width, height].map(|side| 2 + dice.below(side as usize - 4) as i32);
        let side = dice.below(4);
        let body = [(edge, y), (x, edge), (width - 1 - edge, y), (x, height - 1 - edge)][side];
        Bug { body, heading: Heading(2 * side as u8), frame: 0 }
    }

    fn wall_ahead(&self, bug: &Bug) -> bool {
        let near = |at: i32, step: i32, side: i32| {
            let gap = if step > 0 { side - 1 - at } else { at };
            step != 0 && gap * gap <= SHY_DISTANCE_SQUARED
        };
        let (dx, dy) = bug.heading.step();
        self.walled && (near(bug.body.0, dx, self.size.0) || near(bug.body.1, dy, self.size.1))
    }
}

pub struct Swarm {
    pub habitat: Habitat,
    pub bugs: Vec<Bug>,
}

impl Swarm {
    pub fn new(habitat: Habitat, count: usize, dice: &mut Dice) -> Self {
        Self { habitat, bugs: (0..count).map(|_| habitat.new_bug(dice)).collect() }
    }

    /// Moves one bug, chosen at random, by one frame.
    pub fn tick(&mut self, dice: &mut Dice) {
        let index = dice.below(self.bugs.len());
        let mut bug = self.bugs[index];
        bug.frame = (bug.frame + 1) % FRAMES_PER_STEP;
        if bug.frame == 0 {
            let ahead = bug.heading.leads_from(bug.body);
            // Turning only one way, a bug can be too late to miss the wall; it then treads water.
            if !self.habitat.walled || self.habitat.holds(ahead, 2) {
                bug.body = ahead;
            }
            let shy = self.habitat.wall_ahead(&bug) || self.bugs.iter().any(|b| faces(&bug, b));
            if shy || dice.below(STEPS_PER_RANDOM_TURN) == 0 {
                bug.heading = bug.heading.turned(1);
            }
            if !self.habitat.holds(bug.body, if self.habitat.walled { 2 } else { -1 }) {
                bug = self.habitat.new_bug(dice);
            }
        }
        self.bugs[index] = bug;
    }
}

/// Whether `other` is close, and within 45 degrees of straight ahead.
fn faces(bug: &Bug, other: &Bug) -> bool {
    let (x, y) = (other.body.0 - bug.body.0, other.body.1 - bug.body.1);
    let (dx, dy) = bug.heading.step();
    let (along, across) = (x * dx + y * dy, x * dy - y * dx);
    x * x + y * y <= SHY_DISTANCE_SQUARED && along > 0 && along >= across.abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPEN: Habitat = Habitat { size: (80, 24), walled: false, start_at_centre: false };

    fn eastward(body: (i32, i32)) -> Bug {
        Bug { body, heading: Heading(0), frame: 0 }
    }

    fn after_one_step(habitat: Habitat, bug: Bug, dice: &mut Dice) -> Bug {
        let mut swarm = Swarm { habitat, bugs: vec![bug] };
        for _ in 0..FRAMES_PER_STEP {
            assert_eq!(swarm.bugs[0].body, bug.body);
            swarm.tick(dice);
        }
        swarm.bugs[0]
    }

    #[test]
    fn a_lone_bug_steps_every_eighth_frame_and_turns_right_one_time_in_fifteen() {
        let mut dice = Dice::new(1);
        let bugs = [(); 3000].map(|()| after_one_step(OPEN, eastward((9, 9)), &mut dice));
        assert!(bugs.iter().all(|bug| bug.body == (10, 9) && bug.heading.0 <= 1));
        assert!((160..240).contains(&bugs.iter().filter(|bug| bug.heading.0 == 1).count()));
    }

    #[test]
    fn a_bug_minds_only_those_close_ahead() {
        let minds = |other| faces(&eastward((0, 0)), &eastward(other));
        assert_eq!([(4, 0), (4, 2), (5, 0), (4, 3)].map(minds), [true, true, false, false]);
        assert_eq!([(-2, 0), (0, 2), (0, 0)].map(minds), [false; 3]);
    }

    #[test]
    fn a_bug_turns_from_the_wall_and_never_crosses_it() {
        let (walled, mut dice) = (Habitat { walled: true, ..OPEN }, Dice::new(2));
        assert_eq!(after_one_step(walled, eastward((74, 9)), &mut dice).heading, Heading(1));
        let mut swarm = Swarm::new(walled, 25, &mut dice);
        for _ in 0..50_000 {
            swarm.tick(&mut dice);
            assert!(swarm.bugs.iter().all(|bug| walled.holds(bug.body, 2)));
        }
    }

    #[test]
    fn a_bug_that_walks_off_is_replaced() {
        let centred = Habitat { start_at_centre: true, ..OPEN };
        assert_eq!(after_one_step(centred, eastward((80, 5)), &mut Dice::new(3)).body, (40, 12));
    }
}
