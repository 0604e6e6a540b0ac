//! Proves from the cards alone that one can never decide a move.
//!
//! The proofs try the head on every cell of the field, since a cell beyond the wall holds whatever
//! it asks for. They never condemn a card that can fire, but they do miss some that cannot.

use super::Pose;
use crate::snake::arena::Walls;
use crate::snake::{Arena, Card, Cell, Content, FIELD_SIZE, MAX_GROUPS, MAX_SNAKES, Snake};

type Offset = (i32, i32);

/// Why a card decided no move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Idleness {
    /// It can never choose a way.
    Impossible(Obstacle),
    /// Whenever it would choose a way, so would this earlier card.
    AlwaysBehind(u8),
    /// It would have chosen this many times, but these earlier cards decided.
    CameTooLate { times: u64, behind: Vec<u8> },
    /// It never chose a way in these rounds.
    NeverMatched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// What it asks for straight ahead is never an open way.
    WayBlocked,
    /// It leaves no cell beside the head for the snake's own body.
    NoNeck,
    /// It asks for walls, heads or tails where the field never has them all.
    NoSuchPlace,
}

/// A set of [`Content`].
#[derive(Clone, Copy, PartialEq)]
struct Contents(u8);

impl Contents {
    const OPEN: Self = Self::of(&[Content::Empty, Content::OwnTail, Content::EnemyTail]);
    const OWN: Self = Self::of(&[Content::OwnBody, Content::OwnTail]);
    const FIXED: Self = Self::of(&[Content::Wall, Content::Outside]);

    const fn of(contents: &[Content]) -> Self {
        match contents {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    fn held_by(cell: Cell) -> Self {
        Self(
            Content::ALL
                .iter()
                .map(|&content| u8::from(cell.holds(content)) << content as u8)
                .sum(),
        )
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn is_within(self, other: Self) -> bool {
        self.and(other) == self
    }
}

const AHEAD: Offset = (0, -1);
const BESIDE: [Offset; 3] = [(-1, 0), (1, 0), (0, 1)];

/// What is known of the field when a card chooses a way, laid in a given pose on a given cell.
struct Placement<'a> {
    tests: &'a [(Offset, Cell)],
    walls: &'a Walls,
    head: Offset,
    pose: Pose,
}

impl Placement<'_> {
    fn possible(&self, offset: Offset) -> Contents {
        let (dx, dy) = self.pose.lay(offset);
        let by_field = match self.walls.at((self.head.0 + dx, self.head.1 + dy)) {
            Content::Empty => Contents(!Contents::FIXED.0),
            fixed => Contents::of(&[fixed]),
        };
        let by_way = if offset == AHEAD { by_field.and(Contents::OPEN) } else { by_field };
        let required = self.tests.iter().find(|&&(at, cell)| at == offset && cell.group() == 0);
        required.map_or(by_way, |&(_, cell)| by_way.and(Contents::held_by(cell)))
    }

    /// For each cell of a group that can hold, what it would then be.
    fn options(&self, group: u8) -> Option<Vec<(Offset, Contents)>> {
        let mut cells = self.tests.iter().filter(|(_, cell)| cell.group() == group).peekable();
        cells.peek()?;
        let options = cells.map(|&(at, cell)| (at, self.possible(at).and(Contents::held_by(cell))));
        Some(options.filter(|(_, contents)| !contents.is_empty()).collect())
    }

    fn is_possible(&self) -> bool {
        let cells = || self.tests.iter().map(|&(offset, _)| self.possible(offset));
        let needed = |content| cells().filter(|&cell| cell == Contents::of(&[content])).count();
        !self.possible(AHEAD).is_empty()
            && cells().all(|cell| !cell.is_empty())
            && BESIDE.iter().any(|&offset| !self.possible(offset).and(Contents::OWN).is_empty())
            && (1..=MAX_GROUPS).filter_map(|group| self.options(group)).all(|some| !some.is_empty())
            && needed(Content::OwnTail) <= 1
            && needed(Content::EnemyHead).max(needed(Content::EnemyTail)) < MAX_SNAKES
    }

    fn implies(&self, other: &[(Offset, Cell)]) -> bool {
        let is_certain =
            |&(at, cell): &(Offset, Cell)| self.possible(at).is_within(Contents::held_by(cell));
        (0..=MAX_GROUPS).all(|group| {
            let cells = || other.iter().filter(|(_, cell)| cell.group() == group);
            let satisfies = |&(at, contents): &(Offset, Contents)| {
                cells()
                    .any(|&(same, cell)| same == at && contents.is_within(Contents::held_by(cell)))
            };
            let mut ours = (1..=MAX_GROUPS).filter_map(|group| self.options(group));
            cells().all(is_certain)
                || group > 0
                    && (cells().any(is_certain) || ours.any(|any| any.iter().all(satisfies)))
        })
    }
}

impl Snake {
    /// Why the card of this number, from 1, can never decide in an arena, if that can be proved.
    pub fn why_never_decides(&self, number: u8, arena: &Arena) -> Option<Idleness> {
        let (_, card) = self.numbered_cards().find(|&(found, _)| found == number)?;
        proof(self, number, card, &arena.walls)
    }
}

/// Why this card of the snake can never decide among these walls, if that can be proved.
pub fn proof(snake: &Snake, number: u8, card: &Card, walls: &Walls) -> Option<Idleness> {
    let tests: Vec<_> = card.tests().collect();
    let forbids = |offset, contents: Contents| {
        let mut required = tests.iter().filter(|&&(at, cell)| at == offset && cell.group() == 0);
        required.any(|&(_, cell)| Contents::held_by(cell).and(contents).is_empty())
    };
    let inside = || 1..FIELD_SIZE as i32 - 1;
    let heads = inside().flat_map(|x| inside().map(move |y| (x, y)));
    let heads = heads.filter(|&head| walls.at(head) == Content::Empty);
    // The outer ring looks the same in every pose.
    let poses = || Pose::all().take(if walls.is_empty() { 1 } else { usize::MAX });
    let tests = tests.as_slice();
    let placements =
        heads.flat_map(|head| poses().map(move |pose| Placement { tests, walls, head, pose }));
    let placements: Vec<_> = placements.filter(Placement::is_possible).collect();
    if placements.is_empty() {
        return Some(Idleness::Impossible(if forbids(AHEAD, Contents::OPEN) {
            Obstacle::WayBlocked
        } else if BESIDE.iter().all(|&offset| forbids(offset, Contents::OWN)) {
            Obstacle::NoNeck
        } else {
            Obstacle::NoSuchPlace
        }));
    }
    let hides = |earlier: &Card| {
        let drawn: Vec<_> = earlier.tests().collect();
        let mirrored: Vec<_> = earlier.tests().map(|((dx, dy), cell)| ((-dx, dy), cell)).collect();
        placements.iter().all(|placement| placement.implies(&drawn) || placement.implies(&mirrored))
    };
    let mut earlier = snake.numbered_cards().take_while(|&(earlier, _)| earlier < number);
    earlier.find(|(_, card)| hides(card)).map(|(number, _)| Idleness::AlwaysBehind(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The proof about the last of some cards, whose rows `/` separates.
    fn proof_of_last(cards: &[&str]) -> Option<Idleness> {
        let card =
            |(number, rows): (u8, &&str)| format!("card {number}\n{}\n", rows.replace('/', "\n"));
        let snake =
            Snake::parse((1..).zip(cards).map(card).collect::<String>().as_bytes(), "").unwrap();
        let (number, last) = snake.numbered_cards().last().unwrap();
        proof(&snake, number, last, &Walls::default())
    }

    #[test]
    fn impossible_cards_are_told_apart() {
        for (card, obstacle) in [
            ("h/@", Obstacle::WayBlocked),
            ("#/@", Obstacle::WayBlocked),
            ("_@_/.!m.", Obstacle::NoNeck),
            ("#@#", Obstacle::NoSuchPlace),
            ("q@q", Obstacle::NoSuchPlace),
            ("b1/@", Obstacle::NoSuchPlace),
        ] {
            assert_eq!(proof_of_last(&[card]), Some(Idleness::Impossible(obstacle)), "{card}");
        }
    }

    #[test]
    fn a_passage_between_inner_walls_is_possible_whichever_way_it_runs() {
        let snake = Snake::parse(b"card 1\n#@#", "").unwrap();
        let mut walls = Walls::default();
        [(5, 4), (5, 6)].into_iter().for_each(|cell| walls.add(cell));

        assert_eq!(proof(&snake, 1, snake.cards[0].as_ref().unwrap(), &walls), None);
    }

    #[test]
    fn two_own_tails_are_possible_if_one_is_beyond_the_wall() {
        assert_eq!(proof_of_last(&["q.@q"]), None);
    }

    #[test]
    fn a_narrower_card_is_hidden_by_a_wider_one() {
        for cards in [["t/@", "!ht/.@"], ["e@", "@h"], ["t1t1/.@", ".t/@."], ["!#/@", "#@"]] {
            assert_eq!(proof_of_last(&cards), Some(Idleness::AlwaysBehind(1)), "{cards:?}");
        }
        let groups = ["e1e1e1/.../.@.", "t2.h2/.../.@."];
        assert_eq!(proof_of_last(&groups), Some(Idleness::AlwaysBehind(1)));
    }

    #[test]
    fn a_wider_card_is_not_hidden_by_a_narrower_one() {
        for cards in [["!ht/.@", "t/@"], ["@h", "e@"], ["t./.@", "t1t1/.@"]] {
            assert_eq!(proof_of_last(&cards), None, "{cards:?}");
        }
    }
}
