//! A round that has been played, for showing and explaining it afterwards.

use std::collections::VecDeque;

use super::arena::Walls;
use super::field::Places;
use super::{Arena, Content, FIELD_SIZE, RoundResult, Way};

/// A turn in which a snake moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// From 1.
    pub tick: u32,
    /// From 0.
    pub slot: usize,
    /// The number of the card that decided, or 0 if none did.
    pub card: u8,
    pub way: Way,
}

/// A turn in which a snake could not bite, because it had been bitten since its last.
#[derive(Clone, Copy)]
pub(crate) struct Flinch {
    pub tick: u32,
    pub slot: usize,
    /// The moves of the round that came before the turn, in which the snake need not have moved.
    pub moves_before: usize,
}

/// Everything that happened in a round.
pub struct Recording {
    pub(crate) start: Scene,
    pub moves: Vec<Move>,
    pub(crate) flinches: Vec<Flinch>,
    pub result: RoundResult,
    pub(crate) is_locked: bool,
}

impl Recording {
    /// For each move, the slot of the snake that it bit.
    pub fn victims(&self) -> impl Iterator<Item = Option<usize>> {
        let mut scene = self.start.clone();
        self.moves.iter().map(move |made| scene.apply(made))
    }

    /// The moves of one tick, in the order in which they were made.
    pub(crate) fn moves_in(&self, tick: u32) -> &[Move] {
        let before = |tick| self.moves.partition_point(|made| made.tick < tick);
        &self.moves[before(tick)..before(tick + 1)]
    }

    /// The flinch of a snake in a tick, if it had one.
    pub(crate) fn flinch(&self, tick: u32, slot: usize) -> Option<Flinch> {
        let from_tick = &self.flinches[self.flinches.partition_point(|turn| turn.tick < tick)..];
        from_tick
            .iter()
            .take_while(|turn| turn.tick == tick)
            .find(|turn| turn.slot == slot)
            .copied()
    }

    /// The field as this tick leaves it. Tick 0 is the start.
    pub(crate) fn scene_after(&self, tick: u32) -> Scene {
        let mut scene = self.start.clone();
        for made in self.moves.iter().take_while(|made| made.tick <= tick) {
            scene.apply(made);
        }
        scene
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Head,
    Body,
    Tail,
}

type Point = (i32, i32);

/// Where the walls are and the snakes lie at one moment.
#[derive(Clone)]
pub(crate) struct Scene {
    pub walls: Walls,
    /// In a puzzle, the marks that the first snake has yet to visit.
    pub marks: Places,
    bodies: Vec<VecDeque<Point>>,
    owners: [[Option<u8>; FIELD_SIZE]; FIELD_SIZE],
}

impl Scene {
    pub fn seated(arena: &Arena, seats: &[usize]) -> Self {
        let mut scene = Self {
            walls: arena.walls,
            marks: Places::default(),
            bodies: Vec::new(),
            owners: [[None; FIELD_SIZE]; FIELD_SIZE],
        };
        for (slot, &number) in seats.iter().enumerate() {
            let cells = arena.seats()[number].cells();
            let body: VecDeque<Point> = cells.map(|(x, y)| (x.into(), y.into())).collect();
            body.iter().for_each(|&point| scene.set_owner(point, Some(slot)));
            scene.bodies.push(body);
        }
        scene
    }

    /// Each slot's cells, from head to tail.
    pub fn bodies(&self) -> &[VecDeque<Point>] {
        &self.bodies
    }

    /// Returns the slot that was bitten, if any.
    pub fn apply(&mut self, made: &Move) -> Option<usize> {
        let ((x, y), (dx, dy)) = (self.bodies[made.slot][0], made.way.step());
        let to = (x + dx, y + dy);
        let victim = self.occupant(to).map(|(slot, _)| slot).filter(|&slot| slot != made.slot);
        let tail = self.bodies[victim.unwrap_or(made.slot)].pop_back();
        self.set_owner(tail.expect("both the biter and the bitten have a tail"), None);
        self.set_owner(to, Some(made.slot));
        self.bodies[made.slot].push_front(to);
        if made.slot == 0 {
            self.marks.remove(to);
        }
        victim
    }

    fn set_owner(&mut self, (x, y): Point, slot: Option<usize>) {
        self.owners[y as usize][x as usize] = slot.map(|slot| slot as u8);
    }

    /// The slot of the snake that lies on a cell, and which part of it.
    pub fn occupant(&self, (x, y): Point) -> Option<(usize, Part)> {
        let slot = usize::from((*self.owners.get(y as usize)?.get(x as usize)?)?);
        let body = &self.bodies[slot];
        let part = match Some(&(x, y)) {
            point if point == body.back() => Part::Tail,
            point if point == body.front() => Part::Head,
            _ => Part::Body,
        };
        Some((slot, part))
    }

    /// What a snake sees at an offset from its head.
    pub fn seen_by(&self, slot: usize, (dx, dy): Point) -> Content {
        let (x, y) = self.bodies[slot][0];
        match self.occupant((x + dx, y + dy)).map(|(owner, part)| (owner == slot, part)) {
            None => self.walls.at((x + dx, y + dy)),
            Some((true, Part::Tail)) => Content::OwnTail,
            Some((true, _)) => Content::OwnBody,
            Some((false, Part::Head)) => Content::EnemyHead,
            Some((false, Part::Body)) => Content::EnemyBody,
            Some((false, Part::Tail)) => Content::EnemyTail,
        }
    }

    /// Whether a snake of two cells or more may move this way.
    pub fn is_open(&self, slot: usize, way: Way, flinches: bool) -> bool {
        match self.seen_by(slot, way.step()) {
            Content::Empty => true,
            Content::EnemyTail => !flinches,
            Content::OwnTail => self.bodies[slot].len() > 2,
            _ => false,
        }
    }
}
