//! One round, from the seats to the last tick.

use super::board::{
    self, BODY_OF, EMPTY, HEAD_OF, NOWHERE, PLACES, Place, STEPS, Sight, Spot, TAIL_OF, Views,
};
use super::brain::Brain;
use super::order::Order;
use super::{Engine, Event};
use crate::snake::dice::Dice;
use crate::snake::{Content, Move, Outcome, RoundResult, Way};

#[derive(Clone, Copy)]
struct Body {
    head: Place,
    tail: Place,
    length: u32,
    /// It has been bitten since its last turn, in an arena with the flinch.
    flinches: bool,
}

/// For each set of ways, how many there are and which, in order.
const CANDIDATES: [(u32, [Way; 4]); 16] = {
    let mut table = [(0, Way::ALL); 16];
    let mut index = 0;
    while index < 16 * 4 {
        let (ways, way) = (index / 4, index % 4);
        if ways >> way & 1 == 1 {
            table[ways].1[table[ways].0 as usize] = Way::ALL[way];
            table[ways].0 += 1;
        }
        index += 1;
    }
    table
};

/// By whether a snake flinches, whether it is longer than two cells, a way, and what lies there:
/// the way's bit if it is open.
const OPENS: [[[[u8; Content::ALL.len()]; 4]; 2]; 2] = {
    let mut table = [[[[0; Content::ALL.len()]; 4]; 2]; 2];
    let mut index = 0;
    while index < 2 * 2 * 4 {
        let (flinches, is_long, way) = (index / 8, index / 4 % 2, index % 4);
        let opens = &mut table[flinches][is_long][way];
        opens[Content::Empty as usize] = 1 << way;
        opens[Content::EnemyTail as usize] = (1 - flinches as u8) << way;
        opens[Content::OwnTail as usize] = (is_long as u8) << way;
        index += 1;
    }
    table
};

/// A round of `N` snakes.
pub struct Round<'a, const N: usize> {
    brains: [&'a Brain; N],
    bodies: [Body; N],
    board: [Views; PLACES],
    /// For each cell of a snake, the next one towards its head.
    onward: [u16; PLACES],
    dice: Dice,
    /// A bit for each slot that has a head.
    mobile: u8,
    /// How many have any cells.
    survivors: usize,
    has_flinch: bool,
    /// A bit for each slot that has bitten in this tick, and for each that has been bitten.
    biters: u8,
    victims: u8,
}

impl<'a, const N: usize> Round<'a, N> {
    pub fn new(engine: &Engine, brains: [&'a Brain; N], seed: u32, number: u32) -> Self {
        let mut round = Self {
            brains,
            bodies: [Body { head: NOWHERE, tail: NOWHERE, length: 0, flinches: false }; N],
            board: engine.bare_board,
            onward: [0; PLACES],
            dice: Dice::for_round(seed, number),
            mobile: (1 << N) - 1,
            survivors: N,
            has_flinch: engine.arena.has_flinch(),
            biters: 0,
            victims: 0,
        };
        for (slot, number) in round.dice.seats(N).into_iter().take(N).enumerate() {
            let seat = engine.arena.seats()[number];
            let mut cells = seat.cells().map(|(x, y)| board::place(x.into(), y.into()));
            let head = cells.next().expect("a seat has a head");
            let mut tail = head;
            for cell in cells {
                round.board[cell] = BODY_OF[slot];
                round.onward[cell] = tail as u16;
                tail = cell;
            }
            round.board[head] = HEAD_OF[slot];
            round.board[tail] = TAIL_OF[slot];
            round.bodies[slot] = Body { head, tail, length: seat.length().into(), flinches: false };
        }
        round
    }

    pub fn play(&mut self, tick_limit: u32, mut observe: impl FnMut(Event)) -> Outcome {
        let mut dice = self.dice;
        let (mut ticks, mut moves, mut locked_for) = (0, 0, 0);
        while ticks < tick_limit {
            ticks += 1;
            let moves_before = moves;
            for slot in Order::shuffled::<N>(&mut dice, self.mobile) {
                if self.bodies[slot % N].flinches && self.bodies[slot % N].length > 1 {
                    observe(Event::Flinched { tick: ticks, slot });
                }
                if let Some((card, way)) = self.turn(slot % N, &mut dice) {
                    moves += 1;
                    observe(Event::Moved(Move { tick: ticks, slot, card, way }));
                }
            }
            locked_for = if self.biters & self.victims == 0 { 0 } else { locked_for + 1 };
            (self.biters, self.victims) = (0, 0);
            if moves == moves_before || self.survivors < 2 {
                break;
            }
        }
        let lengths = self.bodies.iter().map(|body| body.length).collect();
        let is_locked = ticks == tick_limit && locked_for >= Outcome::LOCK_TICKS;
        Outcome { result: RoundResult { ticks, moves, lengths }, is_locked }
    }

    /// The card that decided and the way taken, if the snake moved.
    #[inline(always)]
    fn turn(&mut self, slot: usize, dice: &mut Dice) -> Option<(u8, Way)> {
        let Body { head, tail, length, flinches } = self.bodies[slot];
        self.bodies[slot].flinches = false;
        if length < 2 {
            return None;
        }
        let sight = Sight::new(&self.board, head, slot);
        let opens = &OPENS[usize::from(flinches)][usize::from(length > 2)];
        let is_open = |way: usize| opens[way][sight.at(Spot::new(Way::ALL[way].step())) as usize];
        let open_ways = is_open(0) | is_open(1) | is_open(2) | is_open(3);
        if open_ways == 0 {
            return None;
        }
        let enemies = (1..N).map(|n| &self.bodies[(slot + n) % N]).map(|b| (b.head, b.tail));
        let choice = self.brains[slot].choose(sight, head, enemies, open_ways);
        let (count, ways) = &CANDIDATES[usize::from(choice.ways % 16)];
        // A branch, so that the next turn's dice need not wait for this turn's cards.
        let way = if *count == 1 { ways[0] } else { ways[dice.below(*count) % 4] };
        let to = head.wrapping_add_signed(STEPS[way as usize]);
        let bites = self.board[to][slot] == Content::EnemyTail;
        self.onward[head] = to as u16;
        self.board[head] = BODY_OF[slot];
        if bites {
            self.bite(to);
            self.biters |= 1 << slot;
            self.bodies[slot].length += 1;
        } else {
            self.board[tail] = EMPTY;
            self.draw_tail_in(slot);
        }
        self.board[to] = HEAD_OF[slot];
        self.bodies[slot].head = to;
        Some((choice.card, way))
    }

    #[inline]
    fn draw_tail_in(&mut self, slot: usize) {
        let tail = usize::from(self.onward[self.bodies[slot].tail]);
        self.bodies[slot].tail = tail;
        self.board[tail] = TAIL_OF[slot];
    }

    #[cold]
    fn bite(&mut self, tail: Place) {
        let victim = self.bodies.iter().position(|body| body.tail == tail);
        let victim = victim.expect("every tail on the board is a snake's");
        self.victims |= 1 << victim;
        self.bodies[victim].flinches = self.has_flinch;
        self.bodies[victim].length -= 1;
        match self.bodies[victim].length {
            0 => {
                self.bodies[victim].tail = NOWHERE;
                self.survivors -= 1;
            }
            1 => {
                self.draw_tail_in(victim);
                self.bodies[victim].head = NOWHERE;
                self.mobile &= !(1 << victim);
            }
            _ => self.draw_tail_in(victim),
        }
    }
}
