//! The field as the engine keeps it: one flat array with a margin, seen by four snakes at once.

use crate::snake::arena::Walls;
use crate::snake::{CARD_SIZE, Content, FIELD_SIZE, MAX_SNAKES, Way};

/// A card sees this far from the head.
pub const REACH: i32 = CARD_SIZE as i32 - 1;
/// The columns past the field's right edge are also the next row's left margin.
const STRIDE: i32 = 32;
const ROWS: usize = FIELD_SIZE + 2 * REACH as usize;
/// With room below the last row for a [`Sight`], which is rounded up.
pub const PLACES: usize = (ROWS + 4) * STRIDE as usize;

/// An index into the board.
pub type Place = usize;

/// Where the head or tail of a snake that has none is kept: out of sight of every head.
pub const NOWHERE: Place = 0;

pub const fn place(x: i32, y: i32) -> Place {
    distance((x, y + REACH)) as usize
}

pub const fn coordinates(place: Place) -> (i32, i32) {
    (place as i32 % STRIDE, place as i32 / STRIDE - REACH)
}

/// How far apart two places are in the array.
pub const fn distance((dx, dy): (i32, i32)) -> isize {
    (dy * STRIDE + dx) as isize
}

pub const STEPS: [isize; 4] = [
    distance(Way::Up.step()),
    distance(Way::Right.step()),
    distance(Way::Down.step()),
    distance(Way::Left.step()),
];

/// One place as each slot sees it, so that one store tells every snake "mine" or "an enemy's".
pub type Views = [Content; MAX_SNAKES];

const fn owned_by_each(own: Content, enemy: Content) -> [Views; MAX_SNAKES] {
    [
        [own, enemy, enemy, enemy],
        [enemy, own, enemy, enemy],
        [enemy, enemy, own, enemy],
        [enemy, enemy, enemy, own],
    ]
}

pub const EMPTY: Views = [Content::Empty; MAX_SNAKES];
/// No card asks about its own head, so what the owner sees there does not matter.
pub const HEAD_OF: [Views; MAX_SNAKES] = owned_by_each(Content::OwnBody, Content::EnemyHead);
pub const BODY_OF: [Views; MAX_SNAKES] = owned_by_each(Content::OwnBody, Content::EnemyBody);
pub const TAIL_OF: [Views; MAX_SNAKES] = owned_by_each(Content::OwnTail, Content::EnemyTail);

/// The board with no snakes on it.
pub fn bare(walls: &Walls) -> [Views; PLACES] {
    std::array::from_fn(|place| [walls.at(coordinates(place)); MAX_SNAKES])
}

const CENTRE: usize = distance((REACH, REACH)) as usize;
const SIGHT: usize = (2 * CENTRE * MAX_SNAKES + 1).next_power_of_two();

/// All that one snake can see. Its size, a power of two, spares a bounds check at each look.
#[derive(Clone, Copy)]
pub struct Sight<'a>(&'a [Content; SIGHT]);

impl<'a> Sight<'a> {
    #[inline]
    pub fn new(board: &'a [Views; PLACES], head: Place, slot: usize) -> Self {
        let from_corner = &board.as_flattened()[(head - CENTRE) * MAX_SNAKES + slot..];
        Self(from_corner.first_chunk().expect("the margin is as wide as a card's reach"))
    }

    #[inline]
    pub fn at(self, spot: Spot) -> Content {
        self.0[usize::from(spot.0) % SIGHT]
    }
}

/// An index into a [`Sight`].
#[derive(Clone, Copy)]
pub struct Spot(u16);

impl Spot {
    pub const fn new(from_head: (i32, i32)) -> Self {
        Self((CENTRE.wrapping_add_signed(distance(from_head)) * MAX_SNAKES) as u16)
    }
}
