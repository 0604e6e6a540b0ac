//! Cards: a picture of the field around the head that means "if it looks like this, move up".

use std::fmt;

use super::Content;

/// A card's grid is this many cells each way.
pub const CARD_SIZE: usize = 7;
/// The cells of a card's grid, and the bytes of a stored card.
pub const CARD_CELLS: usize = CARD_SIZE * CARD_SIZE;
/// A snake has this many cards, any of which may be missing.
pub const MAX_CARDS: usize = 9;
/// A card has this many "at least" groups, numbered from 1.
pub const MAX_GROUPS: u8 = 3;

/// What a cell of a card asks for. The value is the sign's code in a stored [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Sign {
    Anything,
    OwnHead,
    Empty,
    Wall,
    OwnBody,
    OwnTail,
    Me,
    EnemyHead,
    EnemyBody,
    EnemyTail,
    Enemy,
}

impl Sign {
    /// In the order of their codes.
    pub const ALL: [Self; 11] = [
        Self::Anything,
        Self::OwnHead,
        Self::Empty,
        Self::Wall,
        Self::OwnBody,
        Self::OwnTail,
        Self::Me,
        Self::EnemyHead,
        Self::EnemyBody,
        Self::EnemyTail,
        Self::Enemy,
    ];

    /// The sign as a `.snake` file spells it.
    pub const fn symbol(self) -> char {
        b".@_#oqmhbte"[self as usize] as char
    }

    /// Whether the sign asks anything of the field, and so takes NOT and a group.
    pub const fn is_test(self) -> bool {
        !matches!(self, Self::Anything | Self::OwnHead)
    }

    const fn describes(self, content: Content) -> bool {
        use Content::*;
        match self {
            Self::Anything | Self::OwnHead => true,
            Self::Empty => matches!(content, Empty),
            Self::Wall => matches!(content, Wall),
            Self::OwnBody => matches!(content, OwnBody),
            Self::OwnTail => matches!(content, OwnTail),
            Self::Me => matches!(content, OwnBody | OwnTail),
            Self::EnemyHead => matches!(content, EnemyHead),
            Self::EnemyBody => matches!(content, EnemyBody),
            Self::EnemyTail => matches!(content, EnemyTail),
            Self::Enemy => matches!(content, EnemyHead | EnemyBody | EnemyTail),
        }
    }
}

/// One cell of a card in one byte: bits 0-3 the sign, bit 4 NOT, bits 5-6 the group or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    pub const SIGN_MASK: u8 = 0x0F;
    pub const NOT: u8 = 0x10;
    pub const GROUP_SHIFT: u8 = 5;
    pub const GROUP_MASK: u8 = MAX_GROUPS << Self::GROUP_SHIFT;

    pub const ANYTHING: Self = Self(Sign::Anything as u8);
    pub const HEAD: Self = Self(Sign::OwnHead as u8);

    /// `None` for a group past the last, or a modifier on a sign that takes none.
    pub fn new(sign: Sign, negated: bool, group: u8) -> Option<Self> {
        let allowed = group <= MAX_GROUPS && (sign.is_test() || (!negated && group == 0));
        let not = if negated { Self::NOT } else { 0 };
        allowed.then_some(Self(sign as u8 | not | group << Self::GROUP_SHIFT))
    }

    pub fn from_byte(byte: u8) -> Option<Self> {
        let sign = *Sign::ALL.get(usize::from(byte & Self::SIGN_MASK))?;
        Self::new(sign, byte & Self::NOT != 0, byte >> Self::GROUP_SHIFT)
    }

    pub const fn to_byte(self) -> u8 {
        self.0
    }

    pub const fn sign(self) -> Sign {
        Sign::ALL[(self.0 & Self::SIGN_MASK) as usize]
    }

    pub const fn is_negated(self) -> bool {
        self.0 & Self::NOT != 0
    }

    /// 1 to 3, or 0 for a cell that must hold by itself.
    pub const fn group(self) -> u8 {
        self.0 >> Self::GROUP_SHIFT
    }

    /// Whether the cell is content with what lies under it.
    pub const fn holds(self, content: Content) -> bool {
        matches!(content, Content::Outside) || self.sign().describes(content) != self.is_negated()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let not = if self.is_negated() { "!" } else { "" };
        let group = ["", "1", "2", "3"][usize::from(self.group())];
        f.pad(&format!("{not}{}{group}", self.sign().symbol()))
    }
}

/// A 7 x 7 grid that holds the snake's own head exactly once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    cells: [Cell; CARD_CELLS],
}

impl Card {
    /// From a grid by rows. `None` unless it holds exactly one head.
    pub fn new(cells: [Cell; CARD_CELLS]) -> Option<Self> {
        (cells.iter().filter(|&&cell| cell == Cell::HEAD).count() == 1).then_some(Self { cells })
    }

    /// From cells at `(dx, dy)` from the head, which is put as near the middle as they allow.
    /// `None` if they do not fit in the grid, or if one is on the head or is a head.
    pub fn around_head(tests: &[((i32, i32), Cell)]) -> Option<Self> {
        const LAST: i32 = CARD_SIZE as i32 - 1;
        let ((left, top), (right, bottom)) = bounds(tests.iter().map(|&(offset, _)| offset));
        if right - left > LAST || bottom - top > LAST {
            return None;
        }
        let (x, y) = ((LAST / 2).clamp(-left, LAST - right), (LAST / 2).clamp(-top, LAST - bottom));
        let mut cells = [Cell::ANYTHING; CARD_CELLS];
        for &((dx, dy), cell) in [((0, 0), Cell::HEAD)].iter().chain(tests) {
            cells[(y + dy) as usize * CARD_SIZE + (x + dx) as usize] = cell;
        }
        Self::new(cells)
    }

    /// The grid by rows.
    pub fn cells(&self) -> &[Cell; CARD_CELLS] {
        &self.cells
    }

    /// The cells that ask for something, by rows, each with its `(dx, dy)` from the head.
    pub fn tests(&self) -> impl Iterator<Item = ((i32, i32), Cell)> + Clone + '_ {
        let place = |index: usize| ((index % CARD_SIZE) as i32, (index / CARD_SIZE) as i32);
        let head = self.cells.iter().position(|&cell| cell == Cell::HEAD);
        let (head_x, head_y) = place(head.expect("every card has a head"));
        let tests = self.cells.iter().enumerate().filter(|(_, cell)| cell.sign().is_test());
        tests.map(move |(index, &cell)| ((place(index).0 - head_x, place(index).1 - head_y), cell))
    }

    /// The grid without its blank margins.
    pub(crate) fn rows(&self) -> Vec<Vec<Cell>> {
        let ((left, top), (right, bottom)) = bounds(self.tests().map(|(offset, _)| offset));
        let mut rows =
            vec![vec![Cell::ANYTHING; (right - left + 1) as usize]; (bottom - top + 1) as usize];
        for ((dx, dy), cell) in self.tests().chain([((0, 0), Cell::HEAD)]) {
            rows[(dy - top) as usize][(dx - left) as usize] = cell;
        }
        rows
    }
}

/// The top left and bottom right of the box around the head and these offsets from it.
fn bounds(offsets: impl Iterator<Item = (i32, i32)>) -> ((i32, i32), (i32, i32)) {
    offsets.fold(((0, 0), (0, 0)), |((left, top), (right, bottom)), (dx, dy)| {
        ((left.min(dx), top.min(dy)), (right.max(dx), bottom.max(dy)))
    })
}
