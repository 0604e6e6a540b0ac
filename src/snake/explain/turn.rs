//! One turn, tried card by card as the rules describe it.

use crate::snake::{Card, Cell, Content, MAX_GROUPS, Move, Recording, Scene, Snake, Way};

/// How a card is laid on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub way: Way,
    pub mirrored: bool,
}

impl Pose {
    pub fn all() -> impl Iterator<Item = Self> {
        Way::ALL.into_iter().flat_map(|way| [false, true].map(|mirrored| Self { way, mirrored }))
    }

    /// From an offset on the card to one on the field.
    pub fn lay(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        self.way.turn((if self.mirrored { -dx } else { dx }, dy))
    }

    /// The first reason why a card does not match when laid so, if there is one.
    pub fn miss(self, card: &Card, scene: &Scene, slot: usize) -> Option<Miss> {
        let mut groups = [None; MAX_GROUPS as usize + 1];
        for (offset, wanted) in card.tests() {
            let found = scene.seen_by(slot, self.lay(offset));
            match (usize::from(wanted.group()), wanted.holds(found)) {
                (0, false) => return Some(Miss::Cell { offset: self.lay(offset), wanted, found }),
                (group, holds) => *groups[group].get_or_insert(false) |= holds,
            }
        }
        groups.iter().position(|&holds| holds == Some(false)).map(|group| Miss::Group(group as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// `offset` is from the head, on the field.
    Cell { offset: (i32, i32), wanted: Cell, found: Content },
    /// No cell of this group holds.
    Group(u8),
    /// The card matches, but points at a way that is not open.
    Blocked,
}

/// One card in one pose.
pub struct Attempt {
    pub card: u8,
    pub pose: Pose,
    /// `None` if it chose its way.
    pub miss: Option<Miss>,
}

pub struct Turn {
    pub slot: usize,
    /// The field as the snake found it.
    pub scene: Scene,
    pub flinches: bool,
    pub open_ways: Vec<Way>,
    /// By card, up to the one that decided.
    pub attempts: Vec<Attempt>,
    pub made: Option<Move>,
    /// The slot that was bitten.
    pub victim: Option<usize>,
}

impl Turn {
    pub fn of(recording: &Recording, tick: u32, slot: usize, snake: &Snake) -> Self {
        let flinch = recording.flinch(tick, slot);
        let flinches = flinch.is_some();
        let open_in = |scene: &Scene| -> Vec<Way> {
            let can_move = scene.bodies()[slot].len() > 1;
            Way::ALL
                .into_iter()
                .filter(|&way| can_move && scene.is_open(slot, way, flinches))
                .collect()
        };
        let moves = recording.moves_in(tick);
        let made = moves.iter().find(|made| made.slot == slot).copied();
        let mut scene = recording.scene_after(tick - 1);
        let moves_before = recording.moves.partition_point(|made| made.tick < tick);
        for (index, earlier) in (moves_before..).zip(moves) {
            let is_now = match (flinch, made) {
                (Some(flinch), _) => index == flinch.moves_before,
                (None, Some(_)) => earlier.slot == slot,
                // Such a turn leaves no record, so show the first moment that explains it.
                (None, None) => open_in(&scene).is_empty(),
            };
            if is_now {
                break;
            }
            scene.apply(earlier);
        }
        let open_ways = open_in(&scene);
        let mut attempts = Vec::new();
        for (number, card) in snake.numbered_cards().filter(|_| made.is_some()) {
            for pose in Pose::all().filter(|pose| !pose.mirrored || !is_symmetrical(card)) {
                let miss = match (pose.miss(card, &scene, slot), open_ways.contains(&pose.way)) {
                    (miss, true) => miss,
                    (None, false) => Some(Miss::Blocked),
                    (Some(_), false) => continue,
                };
                attempts.push(Attempt { card: number, pose, miss });
            }
            if attempts.iter().any(|attempt| attempt.miss.is_none()) {
                break;
            }
        }
        let victim = made.and_then(|made| scene.clone().apply(&made));
        Self { slot, scene, flinches, open_ways, attempts, made, victim }
    }

    /// The ways that chance picked from.
    pub fn candidates(&self) -> Vec<Way> {
        let fits = || self.attempts.iter().filter(|attempt| attempt.miss.is_none());
        let is_candidate = |way: &Way| fits().count() == 0 || fits().any(|a| a.pose.way == *way);
        self.open_ways.iter().copied().filter(is_candidate).collect()
    }

    /// The pose in which the deciding card chose the way that was taken.
    pub fn deciding_pose(&self) -> Option<Pose> {
        let way = self.made?.way;
        let decided = |attempt: &&Attempt| attempt.miss.is_none() && attempt.pose.way == way;
        self.attempts.iter().find(decided).map(|attempt| attempt.pose)
    }

    /// Whether the card matches only because a cell beyond the wall holds whatever it asks for.
    pub fn relies_on_outside(&self, card: &Card, pose: Pose) -> bool {
        let found = |offset| self.scene.seen_by(self.slot, pose.lay(offset));
        let is_inside = |offset| found(offset) != Content::Outside;
        let holds_inside = |group| {
            let mut cells = card.tests().filter(|(_, cell)| cell.group() == group);
            cells.any(|(offset, cell)| is_inside(offset) && cell.holds(found(offset)))
        };
        let mut beyond = card.tests().filter(|&(offset, _)| !is_inside(offset));
        beyond.any(|(_, cell)| {
            !cell.is_negated() && (cell.group() == 0 || !holds_inside(cell.group()))
        })
    }
}

fn is_symmetrical(card: &Card) -> bool {
    card.tests().all(|((dx, dy), cell)| card.tests().any(|other| other == ((-dx, dy), cell)))
}
