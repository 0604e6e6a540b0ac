//! The rules as `docs/rules.md` words them, with no thought for speed: the engine's reference.
//! It takes only a card's signs and an arena's map from the library.

use std::collections::VecDeque;

use zxsnake::snake::{Arena, Card, Cell, RoundResult, Snake};

type Point = (i32, i32);

const WAYS: [Point; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

struct Dice(u32);

impl Dice {
    fn new(seed: u32, round: u32) -> Self {
        let mut x = seed.wrapping_add(round.wrapping_mul(0x9E3779B9));
        for (shift, factor) in [(16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)] {
            x = (x ^ (x >> shift)).wrapping_mul(factor);
        }
        Self(if x == 0 { 1 } else { x })
    }

    fn below(&mut self, n: usize) -> usize {
        if n == 1 {
            return 0;
        }
        self.0 ^= self.0 << 8;
        self.0 ^= self.0 >> 9;
        self.0 ^= self.0 << 23;
        ((self.0 as usize >> 16) * n) >> 16
    }

    fn shuffled(&mut self, mut list: Vec<usize>) -> Vec<usize> {
        for i in (1..list.len()).rev() {
            list.swap(i, self.below(i + 1));
        }
        list
    }
}

struct Field<'a> {
    arena: &'a Arena,
    /// By slot: bitten since its last turn.
    bitten: [bool; 4],
    bodies: Vec<VecDeque<Point>>,
    owners: [[Option<usize>; 24]; 24],
}

impl Field<'_> {
    fn owner(&mut self, (x, y): Point) -> &mut Option<usize> {
        &mut self.owners[y as usize][x as usize]
    }

    /// The signs that describe a cell to a snake, or `None` outside the field.
    fn signs(&self, slot: usize, (x, y): Point) -> Option<&'static str> {
        let Some(owner) = *self.owners.get(y as usize)?.get(x as usize)? else {
            return Some(if self.arena.is_wall(x as u8, y as u8) { "#" } else { "_" });
        };
        let body = &self.bodies[owner];
        Some(match (owner == slot, body.back() == Some(&(x, y)), body[0] == (x, y)) {
            (true, true, _) => "qm",
            (true, false, _) => "om",
            (false, true, _) => "te",
            (false, false, true) => "he",
            (false, false, false) => "be",
        })
    }

    fn matches(&self, slot: usize, card: &[(Point, Cell)], (ax, ay): Point, mirror: i32) -> bool {
        let (x, y) = self.bodies[slot][0];
        let mut groups = [None; 4];
        for &((right, back), cell) in card {
            let point = (x - ay * right * mirror - ax * back, y + ax * right * mirror - ay * back);
            let fits = |signs: &str| signs.contains(cell.sign().symbol()) != cell.is_negated();
            let holds = self.signs(slot, point).is_none_or(fits);
            match usize::from(cell.group()) {
                0 if !holds => return false,
                0 => {}
                group => groups[group] = Some(holds || groups[group] == Some(true)),
            }
        }
        !groups.contains(&Some(false))
    }

    fn turn(&mut self, slot: usize, cards: &[Vec<(Point, Cell)>], dice: &mut Dice) -> bool {
        let flinches = std::mem::take(&mut self.bitten[slot]) && self.arena.has_flinch();
        let length = self.bodies[slot].len();
        if length < 2 {
            return false;
        }
        let (x, y) = self.bodies[slot][0];
        let is_open = |&(dx, dy): &Point| match self.signs(slot, (x + dx, y + dy)) {
            Some("_") => true,
            Some("te") => !flinches,
            Some("qm") => length > 2,
            _ => false,
        };
        let open: Vec<Point> = WAYS.into_iter().filter(is_open).collect();
        if open.is_empty() {
            return false;
        }
        let chosen_by = |card: &Vec<_>| -> Vec<Point> {
            let chooses = |&way: &Point| [1, -1].iter().any(|&m| self.matches(slot, card, way, m));
            open.iter().copied().filter(chooses).collect()
        };
        let chosen = cards.iter().map(chosen_by).find(|ways| !ways.is_empty());
        let candidates = chosen.unwrap_or(open);
        let (dx, dy) = candidates[dice.below(candidates.len())];
        let to = (x + dx, y + dy);
        let loser = self.owner(to).unwrap_or(slot);
        self.bitten[loser] |= loser != slot;
        let tail = self.bodies[loser].pop_back().unwrap();
        *self.owner(tail) = None;
        *self.owner(to) = Some(slot);
        self.bodies[slot].push_front(to);
        true
    }
}

pub fn play(
    snakes: &[Snake],
    arena: &Arena,
    seed: u32,
    round: u32,
    tick_limit: u32,
) -> RoundResult {
    let signs = |card: &Card| card.tests().collect::<Vec<_>>();
    let cards: Vec<Vec<_>> =
        snakes.iter().map(|snake| snake.cards.iter().flatten().map(signs).collect()).collect();
    let slots: Vec<usize> = (0..snakes.len()).collect();
    let mut dice = Dice::new(seed, round);
    let mut field =
        Field { arena, bitten: [false; 4], bodies: Vec::new(), owners: [[None; 24]; 24] };
    for seat in dice.shuffled(if snakes.len() == 2 { vec![0, 2] } else { slots.clone() }) {
        let cells = arena.seats()[seat].cells();
        let body: VecDeque<Point> = cells.map(|(x, y)| (x.into(), y.into())).collect();
        for &point in &body {
            *field.owner(point) = Some(field.bodies.len());
        }
        field.bodies.push(body);
    }
    let mut result = RoundResult { ticks: 0, moves: 0, lengths: Vec::new() };
    loop {
        let order = dice.shuffled(slots.clone());
        let moved = order.iter().filter(|&&slot| field.turn(slot, &cards[slot], &mut dice)).count();
        result.ticks += 1;
        result.moves += moved as u32;
        let with_cells = field.bodies.iter().filter(|body| !body.is_empty()).count();
        if moved == 0 || with_cells == 1 || result.ticks == tick_limit {
            result.lengths = field.bodies.iter().map(|body| body.len() as u32).collect();
            return result;
        }
    }
}
