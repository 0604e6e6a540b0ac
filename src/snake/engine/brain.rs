//! A snake's cards, compiled into tables that try every card in every position at once.
//!
//! A card lies in eight *poses*: four ways, as drawn or mirrored. Each pose is one bit, so a card
//! is a byte, and eight cards are a word. What lies in one cell near the head has a fixed
//! [`Effect`] on all of those bits; a turn ORs the effects together and reads off the first card
//! that survives.
//!
//! Most of the cells that large cards mention only ask about walls, heads and tails. Those cells
//! are never looked at: the walls' effect is tabled by the head's place, and each enemy's head and
//! tail by its offset. The table knows only the outer ring, so in an arena with inner walls a cell
//! that asks about walls is looked at like any other.

use std::ops::BitOrAssign;

use super::board::{self, PLACES, Place, REACH, Sight, Spot};
use crate::snake::{Card, Cell, Content, FIELD_SIZE, MAX_GROUPS, Snake, Way};

const WINDOW_SIDE: i32 = 2 * REACH + 1;
/// The cells within a card's reach, and the places that differ in which walls are within it.
const WINDOW: usize = (WINDOW_SIDE * WINDOW_SIDE) as usize;
/// A table that any `u8` indexes needs no bounds check.
const ANY_BYTE: usize = 256;
const COLUMNS: usize = 8;
const EACH_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Nearly every snake asks about these cells, so they are looked at without a loop.
const CLOSE: [(i32, i32); 12] = [
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, 0),
    (-1, -1),
    (1, -1),
    (1, 1),
    (-1, 1),
    (0, -2),
    (2, 0),
    (0, 2),
    (-2, 0),
];

const fn window_index((dx, dy): (i32, i32)) -> usize {
    ((dy + REACH) * WINDOW_SIDE + dx + REACH) as usize
}

const fn window_offset(index: usize) -> (i32, i32) {
    (index as i32 % WINDOW_SIDE - REACH, index as i32 / WINDOW_SIDE - REACH)
}

/// From the difference of two places, wrapped, to a window index, or past the window if too far.
static NEARNESS: [u8; 2048] = {
    let mut table = [WINDOW as u8; 2048];
    let mut index = 0;
    while index < WINDOW {
        table[board::distance(window_offset(index)) as usize % 2048] = index as u8;
        index += 1;
    }
    table
};

/// A place's zone is its window index, counting all columns or rows that see no wall as one.
static ZONES: [u8; PLACES] = {
    const fn band(along: i32) -> i32 {
        let from_far_wall = FIELD_SIZE as i32 - 1 - along;
        match (along, from_far_wall) {
            (1..=REACH, _) => along - REACH - 1,
            (_, 1..=REACH) => REACH + 1 - from_far_wall,
            _ => 0,
        }
    }
    let mut table = [0; PLACES];
    let mut place = 0;
    while place < PLACES {
        let (x, y) = board::coordinates(place);
        table[place] = window_index((band(x), band(y))) as u8;
        place += 1;
    }
    table
};

/// A column or row that lies in this band of [`ZONES`].
const fn inside_band(band: i32) -> i32 {
    if band <= 0 { band + REACH + 1 } else { FIELD_SIZE as i32 - 2 - REACH + band }
}

/// What some cells do to the poses of a page's cards.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
struct Effect {
    /// An ungrouped cell does not hold.
    failed: u64,
    /// A cell of the column's group holds.
    satisfied: u64,
}

impl BitOrAssign for Effect {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.failed |= other.failed;
        self.satisfied |= other.satisfied;
    }
}

type ByContent = [Effect; Content::ALL.len()];

/// A cell and the three to which turning takes it. A card that asks about one asks about all.
struct Quartet {
    spots: [Spot; 4],
    by_content: [ByContent; 4],
}

/// As many cards as fit in a word. A card takes a column for each of its groups, or one if none.
struct Page {
    close: [ByContent; CLOSE.len()],
    /// The other cells that must be looked at, nearest first.
    far: Vec<Quartet>,
    by_zone: [Effect; ANY_BYTE],
    by_enemy_head: [Effect; ANY_BYTE],
    by_enemy_tail: [Effect; ANY_BYTE],
    /// The first column of each card.
    first_columns: u64,
    /// The columns whose card does not go on into the next column, and into the one after.
    ends_within: [u64; 2],
    card_numbers: [u8; COLUMNS],
}

impl Page {
    /// Takes in a cell where only walls, the outside and enemies' heads and tails have an effect.
    fn table_unseen(&mut self, (dx, dy): (i32, i32), by_content: &ByContent) {
        self.by_enemy_head[window_index((dx, dy))] = by_content[Content::EnemyHead as usize];
        self.by_enemy_tail[window_index((dx, dy))] = by_content[Content::EnemyTail as usize];
        // Of the two coordinates, the one that is further out says what is there.
        let (wall, outside) = (Content::Wall as usize, Content::Outside as usize);
        let by_depth = [Effect::default(), by_content[wall], by_content[outside]];
        let depths = |shift: i32| -> [usize; WINDOW_SIDE as usize] {
            std::array::from_fn(|band| {
                match Content::of_bare_field(inside_band(band as i32 - REACH) + shift, 1) {
                    Content::Empty => 0,
                    Content::Wall => 1,
                    _ => 2,
                }
            })
        };
        let across = depths(dx);
        for (zones, down) in self.by_zone.chunks_mut(WINDOW_SIDE as usize).zip(depths(dy)) {
            for (zone, across) in zones.iter_mut().zip(across) {
                *zone |= by_depth[across.max(down)];
            }
        }
    }

    /// Whether some pose that points at an open way has yet to fail.
    fn any_survives(&self, effect: Effect, open_ways: u8) -> bool {
        let poses = self.first_columns & !effect.failed;
        (poses | poses >> 4) & (u64::from(open_ways) * EACH_COLUMN) != 0
    }
}

/// A snake that is ready to fight. Making one costs about as much as playing one round.
pub struct Brain {
    pages: Vec<Page>,
}

/// The ways to pick from, a bit for each, and the card that chose them or 0.
#[derive(Clone, Copy)]
pub struct Choice {
    pub ways: u8,
    pub card: u8,
}

impl Brain {
    pub(super) fn new(snake: &Snake, has_inner_walls: bool) -> Self {
        let mut pages = Vec::new();
        let mut draft = Draft::new();
        for (number, card) in snake.numbered_cards() {
            let is_used = |&group: &u8| card.tests().any(|(_, cell)| cell.group() == group);
            let groups: Vec<u8> = (1..=MAX_GROUPS).filter(is_used).collect();
            if draft.columns + groups.len().max(1) > COLUMNS {
                pages.push(std::mem::replace(&mut draft, Draft::new()).finish(has_inner_walls));
            }
            draft.add(number, card, &groups);
        }
        if draft.columns > 0 {
            pages.push(draft.finish(has_inner_walls));
        }
        Self { pages }
    }

    /// `enemies` yields each enemy's head and tail.
    #[inline(always)]
    pub(super) fn choose(
        &self,
        sight: Sight,
        head: Place,
        enemies: impl Iterator<Item = (Place, Place)> + Clone,
        open_ways: u8,
    ) -> Choice {
        let nearness = |place: Place| usize::from(NEARNESS[place.wrapping_sub(head) % 2048]);
        for page in &self.pages {
            let mut effect = page.by_zone[usize::from(ZONES[head])];
            for (offset, by_content) in CLOSE.into_iter().zip(&page.close) {
                effect |= by_content[sight.at(Spot::new(offset)) as usize];
            }
            for (enemy_head, enemy_tail) in enemies.clone() {
                effect |= page.by_enemy_head[nearness(enemy_head)];
                effect |= page.by_enemy_tail[nearness(enemy_tail)];
            }
            for (looked, quartet) in page.far.iter().enumerate() {
                // Cards that ask much are usually ruled out long before their last cell.
                if looked % 4 == 3 && !page.any_survives(effect, open_ways) {
                    break;
                }
                for (&spot, by_content) in quartet.spots.iter().zip(&quartet.by_content) {
                    effect |= by_content[sight.at(spot) as usize];
                }
            }
            let columns = effect.satisfied & !effect.failed;
            let poses = columns
                & page.first_columns
                & (columns >> 8 | page.ends_within[0])
                & (columns >> 16 | page.ends_within[1]);
            let ways = (poses | poses >> 4) & (u64::from(open_ways) * EACH_COLUMN);
            if ways != 0 {
                let column = ways.trailing_zeros() as usize / 8;
                let card = page.card_numbers[column];
                return Choice { ways: (ways >> (8 * column)) as u8, card };
            }
        }
        Choice { ways: open_ways, card: 0 }
    }
}

/// A page that is still taking cards.
struct Draft {
    by_cell: Vec<ByContent>,
    columns: usize,
    without_group: u64,
    first_columns: u64,
    ends_within: [u64; 2],
    card_numbers: [u8; COLUMNS],
}

impl Draft {
    fn new() -> Self {
        Self {
            by_cell: vec![ByContent::default(); WINDOW],
            columns: 0,
            without_group: 0,
            first_columns: 0,
            ends_within: [u64::MAX; 2],
            card_numbers: [0; COLUMNS],
        }
    }

    fn add(&mut self, number: u8, card: &Card, groups: &[u8]) {
        let whole_column = 0xFF << (8 * self.columns);
        self.first_columns |= whole_column;
        self.card_numbers[self.columns] = number;
        if groups.is_empty() {
            self.without_group |= whole_column;
        }
        for ends in self.ends_within.iter_mut().take(groups.len().saturating_sub(1)) {
            *ends &= !whole_column;
        }
        for (offset, cell) in card.tests() {
            let further = groups.iter().position(|&group| group == cell.group()).unwrap_or(0);
            self.add_cell(offset, cell, self.columns + further);
        }
        self.columns += groups.len().max(1);
    }

    fn add_cell(&mut self, (dx, dy): (i32, i32), cell: Cell, column: usize) {
        let holds = Content::ALL.map(|content| cell.holds(content));
        for pose in 0..8 {
            let offset = Way::ALL[pose % 4].turn((if pose < 4 { dx } else { -dx }, dy));
            let bit = 1 << (8 * column + pose);
            for (effect, holds) in self.by_cell[window_index(offset)].iter_mut().zip(holds) {
                match (cell.group(), holds) {
                    (0, false) => effect.failed |= bit,
                    (1.., true) => effect.satisfied |= bit,
                    _ => {}
                }
            }
        }
    }

    fn finish(self, has_inner_walls: bool) -> Page {
        let nothing = Effect::default();
        let mut page = Page {
            close: CLOSE.map(|offset| self.by_cell[window_index(offset)]),
            far: Vec::new(),
            by_zone: [Effect { failed: 0, satisfied: self.without_group }; ANY_BYTE],
            by_enemy_head: [nothing; ANY_BYTE],
            by_enemy_tail: [nothing; ANY_BYTE],
            first_columns: self.first_columns,
            ends_within: self.ends_within,
            card_numbers: self.card_numbers,
        };
        let mut quadrant: Vec<_> =
            (1..=REACH).flat_map(|x| (0..=REACH).map(move |y| (x, y))).collect();
        quadrant.sort_by_key(|(x, y)| x + y);
        for offset in quadrant.into_iter().filter(|offset| !CLOSE.contains(offset)) {
            let offsets = Way::ALL.map(|way| way.turn(offset));
            let matters =
                |content: Content| self.by_cell[window_index(offset)][content as usize] != nothing;
            if [Content::Empty, Content::OwnBody, Content::OwnTail, Content::EnemyBody]
                .into_iter()
                .chain(has_inner_walls.then_some(Content::Wall))
                .any(matters)
            {
                let by_content = offsets.map(|offset| self.by_cell[window_index(offset)]);
                page.far.push(Quartet { spots: offsets.map(Spot::new), by_content });
            } else if Content::ALL.into_iter().any(matters) {
                for offset in offsets {
                    page.table_unseen(offset, &self.by_cell[window_index(offset)]);
                }
            }
        }
        page
    }
}
