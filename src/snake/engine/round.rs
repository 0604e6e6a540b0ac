//! One round, from the seats to the last tick.

use super::board::{
    self, BARE_FIELD, BODY_OF, EMPTY, HEAD_OF, NOWHERE, PLACES, Place, STEPS, Sight, Spot, TAIL_OF,
    Views,
};
use super::brain::Brain;
use super::order::Order;
use crate::snake::dice::Dice;
use crate::snake::{Content, Move, RoundResult, START_LENGTH, Way, seat};

#[derive(Clone, Copy)]
struct Body {
    head: Place,
    tail: Place,
    length: u32,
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

/// By whether a snake is longer than two cells, a way, and what lies there: the way's bit if open.
const OPENS: [[[u8; Content::ALL.len()]; 4]; 2] = {
    let mut table = [[[0; Content::ALL.len()]; 4]; 2];
    let mut index = 0;
    while index < 2 * 4 {
        let (is_long, way) = (index / 4, index % 4);
        table[is_long][way][Content::Empty as usize] = 1 << way;
        table[is_long][way][Content::EnemyTail as usize] = 1 << way;
        table[is_long][way][Content::OwnTail as usize] = (is_long as u8) << way;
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
}

impl<'a, const N: usize> Round<'a, N> {
    pub fn new(brains: [&'a Brain; N], seed: u32, number: u32) -> Self {
        let mut round = Self {
            brains,
            bodies: [Body { head: NOWHERE, tail: NOWHERE, length: 0 }; N],
            board: BARE_FIELD,
            onward: [0; PLACES],
            dice: Dice::for_round(seed, number),
            mobile: (1 << N) - 1,
            survivors: N,
        };
        for (slot, number) in round.dice.seats(N).into_iter().take(N).enumerate() {
            let cells = seat(number).map(|(x, y)| board::place(x.into(), y.into()));
            for pair in cells.windows(2) {
                round.board[pair[1]] = BODY_OF[slot];
                round.onward[pair[1]] = pair[0] as u16;
            }
            let (head, tail) = (cells[0], cells[START_LENGTH - 1]);
            round.board[head] = HEAD_OF[slot];
            round.board[tail] = TAIL_OF[slot];
            round.bodies[slot] = Body { head, tail, length: START_LENGTH as u32 };
        }
        round
    }

    pub fn play(&mut self, tick_limit: u32, mut observe: impl FnMut(Move)) -> RoundResult {
        let mut dice = self.dice;
        let (mut ticks, mut moves) = (0, 0);
        while ticks < tick_limit {
            ticks += 1;
            let moves_before = moves;
            for slot in Order::shuffled::<N>(&mut dice, self.mobile) {
                if let Some((card, way)) = self.turn(slot % N, &mut dice) {
                    moves += 1;
                    observe(Move { tick: ticks, slot, card, way });
                }
            }
            if moves == moves_before || self.survivors < 2 {
                break;
            }
        }
        RoundResult { ticks, moves, lengths: self.bodies.iter().map(|body| body.length).collect() }
    }

    /// The card that decided and the way taken, if the snake moved.
    #[inline(always)]
    fn turn(&mut self, slot: usize, dice: &mut Dice) -> Option<(u8, Way)> {
        let Body { head, tail, length } = self.bodies[slot];
        if length < 2 {
            return None;
        }
        let sight = Sight::new(&self.board, head, slot);
        let opens = &OPENS[usize::from(length > 2)];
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
