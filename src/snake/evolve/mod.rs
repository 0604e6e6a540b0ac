//! Breeds a snake that beats given opponents, one against one.
//!
//! A population of the best snakes so far has children by [`mutate`]. One round says little, so
//! each child runs a race over more and more rounds, and drops out as soon as it is unlikely to
//! earn a place. The population is tried again in every generation, so luck does not last. Races
//! are short and the population is large, because a few snakes measured well soon agree on one
//! mediocre idea. Only at the end does a long knock-out find the champion, which [`tidy`] then
//! strips of what it does not need.
//!
//! All chance comes from the seed and none from the clock or the threads.

mod mutate;
mod tidy;
mod trial;

use std::sync::atomic::{AtomicBool, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::engine::Brain;
use super::{Arena, Card, Snake};
use trial::{Record, Trial};

pub use trial::FIRST_TRAINING_ROUND;

type Random = Xoshiro256PlusPlus;

const POPULATION: usize = 100;
const CHILDREN: usize = 300;
/// The rounds that every child plays.
const OPENING: u32 = 6;
/// A child races on while it is within this many standard errors of the population's median.
const RACE_MARGIN: f64 = 0.3;
/// Snakes are ranked this many standard errors below their record, to favour the well tried.
const RANK_MARGIN: f64 = 0.7;

#[derive(Clone)]
struct Contender {
    cards: Vec<Card>,
    record: Record,
    /// A small handicap for size, without which cards fill up with cells that do nothing.
    size_penalty: f64,
}

impl Contender {
    fn new(cards: Vec<Card>) -> Self {
        let cells: usize = cards.iter().map(|card| card.tests().count()).sum();
        let size_penalty = 0.0001 * cells as f64 + 0.001 * cards.len() as f64;
        Self { cards, record: Record::default(), size_penalty }
    }

    /// `errors` is how many standard errors to add.
    fn score(&self, errors: f64) -> f64 {
        self.record.fitness() + errors * self.record.standard_error() - self.size_penalty
    }
}

fn keep_best(contenders: &mut Vec<Contender>, count: usize) {
    contenders.sort_by(|one, other| other.score(-RANK_MARGIN).total_cmp(&one.score(-RANK_MARGIN)));
    contenders.truncate(count);
}

fn cards_of(snake: &Snake) -> Vec<Card> {
    snake.cards.iter().flatten().cloned().collect()
}

fn snake_of(cards: &[Card]) -> Snake {
    let mut snake = Snake::new("");
    snake.cards.iter_mut().zip(cards).for_each(|(place, card)| *place = Some(card.clone()));
    snake
}

pub struct Breeder {
    trial: Trial,
    founders: Vec<Contender>,
    /// The opponents' cards, which a child may copy.
    borrowable: Vec<Card>,
    most_cards: usize,
    /// Best first.
    population: Vec<Contender>,
    random: Random,
    generations: u32,
    rounds_played: u64,
}

impl Breeder {
    /// There must be at least one opponent and one founder. A founder keeps its first `most_cards`.
    pub fn new(
        opponents: &[Snake],
        founders: &[Snake],
        most_cards: usize,
        arena: &Arena,
        seed: u32,
        tick_limit: u32,
    ) -> Self {
        let first_cards = |snake| cards_of(snake).into_iter().take(most_cards).collect();
        let founders: Vec<_> = founders.iter().map(first_cards).map(Contender::new).collect();
        Self {
            trial: Trial::new(opponents, arena, seed, tick_limit),
            population: founders.clone(),
            founders,
            borrowable: opponents.iter().flat_map(cards_of).collect(),
            most_cards,
            random: Random::seed_from_u64(seed.into()),
            generations: 0,
            rounds_played: 0,
        }
    }

    pub fn generations(&self) -> u32 {
        self.generations
    }

    pub fn rounds_played(&self) -> u64 {
        self.rounds_played
    }

    /// The population's share of the cells in training, from 0 to 1. The best one's is mostly luck.
    pub fn training_share(&self) -> f64 {
        self.population.iter().map(|member| member.record.fitness()).sum::<f64>()
            / self.population.len() as f64
    }

    /// Breeds one generation. If `stop` is set meanwhile, the generation is thrown away.
    pub fn breed(&mut self, stop: &AtomicBool) {
        // Later gains are smaller, and need more rounds to show.
        let full_race = (36 + self.generations / 16).min(400);
        let first_round = Trial::draw_rounds(&mut self.random);
        let children: Vec<_> = (0..CHILDREN).map(|_| Contender::new(self.make_child())).collect();
        let opening = |brain: &Brain| self.trial.play(brain, first_round, OPENING);

        let openings: Vec<_> = self
            .population
            .par_iter()
            .map(|member| opening(&self.trial.brain(&member.cards)))
            .collect();
        let mut next = self.population.clone();
        next.iter_mut().zip(&openings).for_each(|(member, more)| member.record.add(more));
        let bar = next[next.len() / 2].score(0.0);

        let race = |mut child: Contender| {
            if stop.load(Ordering::Relaxed) {
                return (child, false);
            }
            let brain = self.trial.brain(&child.cards);
            child.record = opening(&brain);
            // Most changes make no difference to the play. Such a child must at least be simpler.
            let mut known = self.population.iter().zip(&openings);
            let is_new = !known.any(|(old, played)| {
                *played == child.record && old.size_penalty <= child.size_penalty
            });
            while is_new && child.record.rounds() < full_race && child.score(RACE_MARGIN) >= bar {
                let run = child.record.rounds();
                child.record.add(&self.trial.play(
                    &brain,
                    first_round + run,
                    (run / 2).max(OPENING),
                ));
            }
            let has_finished = is_new && child.record.rounds() >= full_race;
            (child, has_finished)
        };
        let raced: Vec<_> = children.into_par_iter().with_max_len(4).map(race).collect();
        if stop.load(Ordering::Relaxed) {
            return;
        }
        let records = openings.iter().chain(raced.iter().map(|(child, _)| &child.record));
        self.rounds_played += records.map(|record| u64::from(record.rounds())).sum::<u64>();
        self.generations += 1;
        next.extend(
            raced.into_iter().filter_map(|(child, has_finished)| has_finished.then_some(child)),
        );
        keep_best(&mut next, POPULATION);
        self.population = next;
    }

    fn make_child(&mut self) -> Vec<Card> {
        let [mother, father] = [(); 2].map(|()| {
            let [one, other] = [(); 2].map(|()| self.random.random_range(0..self.population.len()));
            &self.population[one.min(other)].cards
        });
        mutate::child(mother, father, &self.borrowable, self.most_cards, &mut self.random)
    }

    /// About how many rounds [`Self::finish`] plays. It depends on the breeding and not on the
    /// clock, so that a number of generations always gives the same snake.
    pub fn finishing_rounds(&self) -> u64 {
        (self.rounds_played / 8).clamp(10_000, 160_000)
    }

    /// Finds the best snake and tidies it. The founders take part, so it is no worse than they.
    pub fn finish(mut self) -> Snake {
        let budget = self.finishing_rounds();
        let all = self.population.into_iter().chain(self.founders);
        let mut field: Vec<_> = all.map(|member| Contender::new(member.cards)).collect();
        let stages = u64::from(field.len().next_power_of_two().ilog2());
        while field.len() > 1 {
            let rounds = (budget / 4 / stages / field.len() as u64).max(OPENING.into()) as u32;
            let first_round = Trial::draw_rounds(&mut self.random);
            field.par_iter_mut().for_each(|member| {
                member.record.add(&self.trial.play(
                    &self.trial.brain(&member.cards),
                    first_round,
                    rounds,
                ));
            });
            let half = field.len().div_ceil(2);
            keep_best(&mut field, half);
        }
        let first_round = Trial::draw_rounds(&mut self.random);
        snake_of(&tidy::tidy(field.remove(0).cards, &self.trial, first_round, budget * 3 / 4))
    }
}
