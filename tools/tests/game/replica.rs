//! A round of the native engine, followed move by move, against which the screen is compared.

use std::collections::{BTreeMap, VecDeque};

use zxsnake::snake::{Arena, Card, Content, FIELD_SIZE, Match, Move, Snake, Way};
use zxsnake::tiles::{self, Tile};

use crate::player::Player;

pub type Point = (i32, i32);

/// Bright green, yellow, cyan and magenta on black.
pub const SLOT_COLOURS: [u8; 4] = [0x44, 0x46, 0x45, 0x43];

#[derive(Clone)]
pub struct Replica {
    arena: Arena,
    pub moves: Vec<Move>,
    pub ticks: u32,
    /// From head to tail.
    pub bodies: Vec<VecDeque<Point>>,
}

impl Replica {
    /// The start of the round that the player's game has begun, with snakes in the first slots.
    pub fn of(player: &Player, snakes: &[Snake], arena: &Arena, round: u32) -> Self {
        let (seed, limit) = (player.word("engine_seed"), player.word("tick_limit"));
        let recording = Match::in_arena(snakes, arena, seed.into(), limit.into()).record(round);
        let seats = player.machine.peek_bytes(player.address("engine_seats"), snakes.len());
        let cells = |&seat: &u8| arena.seats()[usize::from(seat)].cells();
        let body = |seat| cells(seat).map(|(x, y)| (x.into(), y.into())).collect();
        let bodies = seats.iter().map(body).collect();
        Self { arena: arena.clone(), moves: recording.moves, ticks: recording.result.ticks, bodies }
    }

    /// After the first so many moves.
    pub fn after(&self, count: usize) -> Self {
        let mut later = self.clone();
        for made in &self.moves[..count] {
            let (to, bodies) = (later.target(made), &mut later.bodies);
            let victim = bodies.iter().position(|body| body.back() == Some(&to));
            bodies[victim.unwrap_or(made.slot)].pop_back();
            bodies[made.slot].push_front(to);
        }
        later
    }

    pub fn after_tick(&self, tick: u16) -> Self {
        self.after(self.moves.partition_point(|made| made.tick <= tick.into()))
    }

    pub fn target(&self, made: &Move) -> Point {
        let ((x, y), (dx, dy)) = (self.bodies[made.slot][0], made.way.step());
        (x + dx, y + dy)
    }

    pub fn content(&self, slot: usize, point: Point) -> Content {
        let owner = self.bodies.iter().position(|body| body.contains(&point));
        let is_inside = |along| (0..FIELD_SIZE as i32).contains(&along);
        match owner.map(|owner| (owner == slot, &self.bodies[owner])) {
            Some((true, body)) if body.back() == Some(&point) => Content::OwnTail,
            Some((true, _)) => Content::OwnBody,
            Some((_, body)) if body.back() == Some(&point) => Content::EnemyTail,
            Some((_, body)) if body[0] == point => Content::EnemyHead,
            Some(_) => Content::EnemyBody,
            None if !is_inside(point.0) || !is_inside(point.1) => Content::Outside,
            None if self.arena.is_wall(point.0 as u8, point.1 as u8) => Content::Wall,
            None => Content::Empty,
        }
    }

    /// Where an offset on a card lies for a move that is about to be made.
    pub fn laid(&self, made: &Move, mirrored: bool, (dx, dy): Point) -> Point {
        let (x, y) = self.bodies[made.slot][0];
        let (dx, dy) = made.way.turn((if mirrored { -dx } else { dx }, dy));
        (x + dx, y + dy)
    }

    pub fn matches(&self, card: &Card, made: &Move, mirrored: bool) -> bool {
        let group = |number| {
            let cells = card.tests().filter(move |(_, cell)| cell.group() == number);
            cells.map(|(at, cell)| {
                cell.holds(self.content(made.slot, self.laid(made, mirrored, at)))
            })
        };
        group(0).all(|holds| holds)
            && (1..=3).all(|number| group(number).count() == 0 || group(number).any(|holds| holds))
    }

    /// The tiles that each cell of a snake may have, which for a head are its three faces.
    pub fn tiles(&self) -> BTreeMap<Point, Vec<Tile>> {
        let mut cells = BTreeMap::new();
        for (slot, body) in self.bodies.iter().enumerate() {
            let skin = tiles::snake(slot);
            let way_into = |along: usize| {
                let ((x, y), (from_x, from_y)) = (body.get(along)?, body.get(along + 1)?);
                Way::ALL.iter().position(|way| way.step() == (x - from_x, y - from_y))
            };
            for (along, &point) in body.iter().enumerate() {
                let numbers = match (way_into(along), along.checked_sub(1).and_then(way_into)) {
                    (Some(way_in), Some(way_out)) => vec![4 * way_in + way_out],
                    (Some(way), None) => [tiles::HEAD, tiles::BITING, tiles::FLINCHING]
                        .map(|face| usize::from(face) + way)
                        .to_vec(),
                    (None, Some(way)) => vec![usize::from(tiles::TAIL) + way],
                    (None, None) => (0..4).map(|way| usize::from(tiles::TAIL) + way).collect(),
                };
                cells.insert(point, numbers.into_iter().map(|number| skin[number]).collect());
            }
        }
        cells
    }
}

/// The pixels of a character square.
pub fn tile_at(screen: &[u8], (x, y): Point) -> Tile {
    let (x, y) = (x as usize, y as usize);
    std::array::from_fn(|line| screen[(y & 0x18) << 8 | line << 8 | (y & 7) << 5 | x])
}

pub fn attribute_at(screen: &[u8], (x, y): Point) -> u8 {
    screen[6144 + 32 * y as usize + x as usize]
}

pub fn field_cells() -> impl Iterator<Item = Point> {
    (0..FIELD_SIZE as i32).flat_map(|y| (0..FIELD_SIZE as i32).map(move |x| (x, y)))
}
