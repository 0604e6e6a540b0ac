//! What each snake spent its ticks on, counted over whole rounds.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;

use super::{Bite, Idleness, Pose, dead_cards};
use crate::snake::{Arena, MAX_CARDS, Move, Recording, Scene, Snake};

/// A tick of a round, for the player to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Moment {
    pub round: u32,
    pub tick: u32,
}

#[derive(Clone, Default)]
pub struct CardUse {
    pub decided: u64,
    /// Moves that were bites.
    pub bites: u64,
    /// Bites within [`Counts::SOON`] moves, each counted once for a card.
    pub bites_soon: u64,
    /// Moves that the snake made while looping.
    pub looping: u64,
    pub first: Option<Moment>,
    /// Turns in which it would have chosen. Only sure to be whole if it never decided.
    passed_over: u64,
    passed_over_for: BTreeSet<u8>,
}

/// One snake's counts.
#[derive(Clone, Default)]
pub struct Counts {
    /// By card number. Card 0 is chance.
    pub cards: [CardUse; MAX_CARDS + 1],
    pub ticks: u64,
    /// Ticks with no open way.
    pub stuck: u64,
    /// Ticks with too few cells to move.
    pub out: u64,
    pub bitten: u64,
    pub flinches: u64,
    /// Flinches with an enemy's tail beside the head.
    pub lost_bites: u64,
    pub first_lost_bite: Option<Moment>,
    pub first_loop: Option<Moment>,
    pub first_stuck: Option<Moment>,
}

/// What one snake has done lately.
#[derive(Clone, Default)]
struct Memory {
    /// A snake is looping when it lies exactly as it has lain before in the round.
    shapes: HashSet<u64>,
    cards: Vec<u8>,
}

impl Counts {
    /// A bite follows a card that decided it or one of the moves just before: this many in all.
    pub const SOON: usize = 5;

    /// Each slot's counts in one round.
    pub fn of(recording: &Recording, round: u32, snakes: &[Snake]) -> Vec<Self> {
        let mut all = vec![Self::default(); snakes.len()];
        let mut memories = vec![Memory::default(); snakes.len()];
        let mut scene = recording.start.clone();
        for tick in 1..=recording.result.ticks {
            let (now, moves) = (Moment { round, tick }, recording.moves_in(tick));
            for made in moves {
                let flinches = recording.flinch(tick, made.slot).is_some();
                all[made.slot].note_passed_over(&snakes[made.slot], &scene, made, flinches);
                let victim = scene.apply(made);
                all[made.slot].note_move(&mut memories[made.slot], &scene, made, now);
                if let Some(victim) = victim {
                    all[victim].bitten += 1;
                    all[made.slot].note_bite(&memories[made.slot], made);
                }
            }
            for (slot, counts) in all.iter_mut().enumerate() {
                counts.ticks += 1;
                match (moves.iter().any(|made| made.slot == slot), scene.bodies()[slot].len()) {
                    (true, _) => {}
                    (false, 0 | 1) => counts.out += 1,
                    (false, _) => {
                        counts.stuck += 1;
                        counts.first_stuck.get_or_insert(now);
                    }
                }
            }
        }
        recording.flinches.iter().for_each(|flinch| all[flinch.slot].flinches += 1);
        for lost in Bite::all_in(recording).iter().filter(|bite| bite.card.is_none()) {
            all[lost.slot].lost_bites += 1;
            all[lost.slot].first_lost_bite.get_or_insert(Moment { round, tick: lost.tick });
        }
        all
    }

    fn note_passed_over(&mut self, snake: &Snake, scene: &Scene, made: &Move, flinches: bool) {
        let later =
            snake.numbered_cards().filter(|&(number, _)| made.card > 0 && number > made.card);
        for (number, card) in later {
            let used = &mut self.cards[usize::from(number)];
            let chooses = |pose: Pose| {
                scene.is_open(made.slot, pose.way, flinches)
                    && pose.miss(card, scene, made.slot).is_none()
            };
            if used.decided == 0 && Pose::all().any(chooses) {
                used.passed_over += 1;
                used.passed_over_for.insert(made.card);
            }
        }
    }

    fn note_move(&mut self, memory: &mut Memory, scene: &Scene, made: &Move, now: Moment) {
        let used = &mut self.cards[usize::from(made.card)];
        used.decided += 1;
        used.first.get_or_insert(now);
        memory.cards.push(made.card);
        let shape = BuildHasherDefault::<DefaultHasher>::new().hash_one(&scene.bodies()[made.slot]);
        if !memory.shapes.insert(shape) {
            used.looping += 1;
            self.first_loop.get_or_insert(now);
        }
    }

    fn note_bite(&mut self, memory: &Memory, made: &Move) {
        self.cards[usize::from(made.card)].bites += 1;
        let lately: BTreeSet<_> = memory.cards.iter().rev().take(Self::SOON).collect();
        lately.into_iter().for_each(|&card| self.cards[usize::from(card)].bites_soon += 1);
    }

    pub fn add(&mut self, other: &Self) {
        let earliest = |one: Option<Moment>, other| one.into_iter().chain(other).min();
        for (used, more) in self.cards.iter_mut().zip(&other.cards) {
            used.decided += more.decided;
            used.bites += more.bites;
            used.bites_soon += more.bites_soon;
            used.looping += more.looping;
            used.first = earliest(used.first, more.first);
            used.passed_over += more.passed_over;
            used.passed_over_for.extend(&more.passed_over_for);
        }
        self.ticks += other.ticks;
        self.stuck += other.stuck;
        self.out += other.out;
        self.bitten += other.bitten;
        self.flinches += other.flinches;
        self.lost_bites += other.lost_bites;
        self.first_lost_bite = earliest(self.first_lost_bite, other.first_lost_bite);
        self.first_loop = earliest(self.first_loop, other.first_loop);
        self.first_stuck = earliest(self.first_stuck, other.first_stuck);
    }

    pub fn total(&self, count: impl Fn(&CardUse) -> u64) -> u64 {
        self.cards.iter().map(count).sum()
    }

    /// Why one of the snake's cards decided nothing. `None` if it did decide, or is missing.
    pub fn idleness(&self, snake: &Snake, number: u8, arena: &Arena) -> Option<Idleness> {
        let used = Some(&self.cards[usize::from(number)]).filter(|used| used.decided == 0)?;
        let (_, card) = snake.numbered_cards().find(|&(present, _)| present == number)?;
        let behind = used.passed_over_for.iter().copied().collect();
        Some(dead_cards::proof(snake, number, card, &arena.walls).unwrap_or(
            match used.passed_over {
                0 => Idleness::NeverMatched,
                times => Idleness::CameTooLate { times, behind },
            },
        ))
    }
}
