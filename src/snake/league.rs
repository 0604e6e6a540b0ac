//! Ranks many snakes by the share of the cells that each takes, one against one, from the field.
//!
//! A rating is that share on the Elo scale, with the snake counted as one of the field, where it
//! would take half. Unlike a running Elo it is a plain average, so the order of play is nothing to
//! it and its interval needs no model of which snake beats which.

pub mod meeting;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::engine::{Brain, Engine};
use super::statistics::{Estimate, Tally};
use super::{Arena, Snake};

pub const MAX_ENTRANTS: usize = 10_000;

/// Who plays whom, and for how long.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub entrants: usize,
    /// How many others each snake meets: all of them, or else an even number.
    pub opponents: usize,
    /// The rounds of each meeting.
    pub rounds: u32,
}

impl Schedule {
    /// What is not given is chosen so that a league takes seconds.
    pub fn new(entrants: usize, opponents: Option<usize>, rounds: Option<u32>) -> Self {
        const USUAL_OPPONENTS: usize = 200;
        const USUAL_TOTAL_ROUNDS: usize = 400_000;
        const MOST_USUAL_ROUNDS: usize = 500;
        let opponents = match opponents.unwrap_or(USUAL_OPPONENTS) {
            all if all >= entrants - 1 => entrants - 1,
            some => some.next_multiple_of(2),
        };
        let usual = (USUAL_TOTAL_ROUNDS / (entrants * opponents / 2)).clamp(1, MOST_USUAL_ROUNDS);
        Self { entrants, opponents, rounds: rounds.unwrap_or(usual as u32) }
    }

    pub fn is_complete(self) -> bool {
        self.opponents == self.entrants - 1
    }

    pub fn meetings(self) -> usize {
        self.entrants * self.opponents / 2
    }
}

/// One snake's place in the league.
pub struct Standing {
    /// Its index among the entrants.
    pub entrant: usize,
    /// Of the cells, against the others, from 0 to 1.
    pub share: f64,
    pub rating: Estimate,
}

/// A league with its draw made.
pub struct League<'a> {
    snakes: &'a [Snake],
    engine: Engine,
    schedule: Schedule,
    seed: u32,
    tick_limit: u32,
    /// The entrants sit in a ring, and two meet if they are one of the chosen distances apart.
    ring: Vec<usize>,
    distances: Vec<usize>,
}

/// One snake's results so far.
#[derive(Clone, Copy, Default)]
struct Score {
    /// Its total in each meeting.
    totals: Tally,
    /// The sum of the variances of its mean length in each meeting, in fixed point so that the
    /// order of adding makes no difference.
    noise: u64,
}

const NOISE_UNIT: f64 = 1e-9;

impl<'a> League<'a> {
    pub fn draw(
        snakes: &'a [Snake],
        arena: &Arena,
        schedule: Schedule,
        seed: u32,
        tick_limit: u32,
    ) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        // Sorting first makes the draw the same in whatever order the snakes were given.
        let mut ring: Vec<usize> = (0..snakes.len()).collect();
        ring.sort_by_cached_key(|&entrant| snakes[entrant].to_string());
        ring.shuffle(&mut random);
        let mut distances: Vec<usize> = (1..=snakes.len() / 2).collect();
        if !schedule.is_complete() {
            distances.retain(|distance| 2 * distance < snakes.len());
            distances.shuffle(&mut random);
            distances.truncate(schedule.opponents / 2);
        }
        Self { snakes, engine: Engine::new(arena), schedule, seed, tick_limit, ring, distances }
    }

    /// The places in the ring of those whom this place invites. Each pair has one host.
    fn guests(&self, host: usize) -> impl Iterator<Item = usize> {
        let size = self.ring.len();
        let hosts = move |&&distance: &&usize| 2 * distance < size || host < distance;
        self.distances.iter().filter(hosts).map(move |distance| (host + distance) % size)
    }

    fn brain(&self, place: usize) -> Brain {
        self.engine.brain(&self.snakes[self.ring[place]])
    }

    /// Each pair has dice of its own, so that the meetings are independent.
    fn meeting_seed(&self, host: usize, guest: usize) -> u32 {
        self.seed.wrapping_mul(0x85EB_CA6B) ^ (host * MAX_ENTRANTS + guest) as u32
    }

    /// The host's length in each round. Brains are not kept: 10,000 could fill a gigabyte.
    fn meet(&self, host: usize, brain: &Brain, guest: usize) -> Tally {
        let guest_brain = self.brain(guest);
        let seed = self.meeting_seed(host, guest);
        let round = |number| {
            self.engine.duel([brain, &guest_brain], seed, number, self.tick_limit).lengths[0]
        };
        let rounds = (1..self.schedule.rounds + 1).into_par_iter().with_min_len(64);
        rounds.map(|number| Tally::of([round(number)])).reduce(Tally::default, |a, b| a + b)
    }

    /// The standings, best first. `met` is called after each meeting.
    pub fn play(&self, met: impl Fn() + Sync) -> Vec<Standing> {
        let cells = i64::from(self.schedule.rounds) * i64::from(self.engine.duel_cells());
        let scores = std::sync::Mutex::new(vec![Score::default(); self.ring.len()]);
        (0..self.ring.len()).into_par_iter().for_each(|host| {
            let brain = self.brain(host);
            for guest in self.guests(host) {
                let lengths = self.meet(host, &brain, guest);
                let mut scores = scores.lock().expect("no thread panics with the lock");
                for (place, total) in [(host, lengths.sum()), (guest, cells - lengths.sum())] {
                    scores[place].totals = scores[place].totals + Tally::of([total]);
                    scores[place].noise += (lengths.variance_of_mean() / NOISE_UNIT) as u64;
                }
                met();
            }
        });
        let scores = scores.into_inner().expect("no thread panics with the lock");
        let standing = |(&entrant, score)| self.standing(entrant, score);
        let mut standings: Vec<_> = self.ring.iter().zip(scores).map(standing).collect();
        standings.sort_by(|one, other| other.share.total_cmp(&one.share));
        standings
    }

    fn standing(&self, entrant: usize, Score { totals, noise }: Score) -> Standing {
        let (rounds, meetings) = (u64::from(self.schedule.rounds), totals.count());
        let (cells, size) = (f64::from(self.engine.duel_cells()), self.ring.len() as f64);
        let as_share = |total: f64| total / (rounds as f64 * cells);
        let share = if self.schedule.is_complete() && rounds > 1 {
            // Only the dice are in doubt.
            let variance = noise as f64 * NOISE_UNIT / (meetings as f64 * cells).powi(2);
            Estimate::new(as_share(totals.mean()), variance, meetings * (rounds - 1), (0.0, 1.0))
        } else {
            // The spread between meetings holds both the dice and the luck of the draw.
            totals.estimate((0.0, rounds as f64 * cells)).map(as_share)
        };
        let rating = share.map(|share| {
            let with_itself = (share * (size - 1.0) + 0.5) / size;
            1500.0 + 400.0 * (with_itself / (1.0 - with_itself)).log10()
        });
        Standing { entrant, share: share.mean, rating }
    }

    /// The share that each of these entrants took from each other, or `None` if they did not meet.
    /// The meetings are played again, which is cheaper than keeping up to 50 million of them.
    pub fn cross_table(&self, entrants: &[usize]) -> Vec<Vec<Option<f64>>> {
        let place = |entrant| self.ring.iter().position(|seated| seated == entrant);
        let places: Vec<usize> = entrants.iter().filter_map(place).collect();
        let hosted_by = |&host: &usize| -> Vec<Option<f64>> {
            let (brain, guests) = (self.brain(host), self.guests(host).collect::<Vec<_>>());
            let share =
                |guest| self.meet(host, &brain, guest).mean() / f64::from(self.engine.duel_cells());
            places.iter().map(|guest| guests.contains(guest).then(|| share(*guest))).collect()
        };
        let hosted: Vec<_> = places.par_iter().map(hosted_by).collect();
        let either = |row: usize, column: usize| {
            hosted[row][column].or(hosted[column][row].map(|share| 1.0 - share))
        };
        (0..places.len()).map(|row| (0..places.len()).map(|c| either(row, c)).collect()).collect()
    }
}
