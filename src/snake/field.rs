//! The field's size, its seats, the four ways and what a snake can see in a cell.

/// The field is this many cells each way. Its outer ring is wall.
pub const FIELD_SIZE: usize = 24;
/// Every snake starts a round this long in `classic` and `pit`.
pub const START_LENGTH: usize = 10;
/// The most snakes that fight at once, and so the number of slots and of seats.
pub const MAX_SNAKES: usize = 4;

/// The `(x, y)` cells of seat 0 to 3 in `classic` and `pit`, from head to tail.
pub fn seat(number: usize) -> [(u8, u8); START_LENGTH] {
    let turn = |(x, y): (u8, u8), _| (FIELD_SIZE as u8 - 1 - y, x);
    std::array::from_fn(|along| (0..number).fold((11, 13 + along as u8), turn))
}

/// The seats that a match of this many snakes uses in any arena, before they are shuffled.
pub fn seats_for(snakes: usize) -> &'static [usize] {
    if snakes == 2 { &[0, 2] } else { &[0, 1, 2, 3][..snakes] }
}

/// A set of the field's cells: a word for each row, with bit `x` for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Places([u32; FIELD_SIZE]);

impl Places {
    pub fn insert(&mut self, (x, y): (i32, i32)) {
        self.0[y as usize] |= 1 << x;
    }

    pub fn remove(&mut self, (x, y): (i32, i32)) {
        self.0[y as usize] &= !(1 << x);
    }

    pub fn contains(&self, (x, y): (i32, i32)) -> bool {
        self.0[y as usize] >> x & 1 == 1
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// By rows.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32)> {
        let side = 0..FIELD_SIZE as i32;
        let all = side.clone().flat_map(move |y| side.clone().map(move |x| (x, y)));
        all.filter(|&place| self.contains(place))
    }
}

/// A direction on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    /// In the order in which the rules list candidates.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// One step this way, as `(dx, dy)`.
    pub const fn step(self) -> (i32, i32) {
        self.turn((0, -1))
    }

    /// Where an offset from a card's head lands once the card's "up" points this way.
    pub const fn turn(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        match self {
            Self::Up => (dx, dy),
            Self::Right => (-dy, dx),
            Self::Down => (-dx, -dy),
            Self::Left => (dy, -dx),
        }
    }
}

/// A cell other than its own head, as one snake sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    Wall,
    OwnBody,
    OwnTail,
    EnemyHead,
    EnemyBody,
    EnemyTail,
    /// Beyond the outer wall, where every cell of a card holds.
    Outside,
}

impl Content {
    pub const ALL: [Self; 8] = [
        Self::Empty,
        Self::Wall,
        Self::OwnBody,
        Self::OwnTail,
        Self::EnemyHead,
        Self::EnemyBody,
        Self::EnemyTail,
        Self::Outside,
    ];

    /// What is at a place when no snake is, in an arena without inner walls.
    pub(crate) const fn of_bare_field(x: i32, y: i32) -> Self {
        const LAST: i32 = FIELD_SIZE as i32 - 1;
        if x < 0 || y < 0 || x > LAST || y > LAST {
            Self::Outside
        } else if x == 0 || y == 0 || x == LAST || y == LAST {
            Self::Wall
        } else {
            Self::Empty
        }
    }
}
