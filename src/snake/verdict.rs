//! Is the snake that won really the stronger? "Stronger" means longer on average at a round's end.
//!
//! An ordinary interval answers for a number of rounds that was fixed beforehand. Looking at one
//! after every round would sooner or later find a winner between equals, so [`Referee`] tests by
//! betting: for each claim a gambler stakes on it round by round, at odds that are fair or worse
//! if it is false. By Ville's inequality, such a gambler *ever* multiplies the stake by `k` with a
//! chance of at most `1 / k`, however often we look and whatever the scores' distribution.

use super::RoundResult;
use super::statistics::Tally;

/// The greatest chance that a [`Referee`] names a wrong winner, or wrongly calls snakes equal.
pub const ERROR_RATE: f64 = 0.01;
/// Snakes whose mean lengths differ by less than this many cells are equal.
pub const EQUAL_WITHIN: f64 = 0.5;
/// A few rounds can all end alike by chance, and their interval then has no width at all.
const FEWEST_TELLING_ROUNDS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This slot is stronger than every other.
    Winner(usize),
    /// No snake is ahead of any of these slots by [`EQUAL_WITHIN`].
    Equal(Vec<usize>),
    Unsure,
}

/// By how many cells one slot ended each round ahead of another.
pub fn lead(rounds: &[RoundResult], slot: usize, over: usize) -> Tally {
    let lead =
        |round: &RoundResult| i64::from(round.lengths[slot]) - i64::from(round.lengths[over]);
    Tally::of(rounds.iter().map(lead))
}

/// For a match of a fixed length: a winner's lead over each rival has a 95 % interval above zero.
pub fn of_fixed_match(rounds: &[RoundResult], snakes: usize) -> Verdict {
    let beats = |slot, rival| lead(rounds, slot, rival).estimate((f64::MIN, f64::MAX)).low > 0.0;
    let winner = (0..snakes).find(|&slot| ahead_of_all(slot, snakes, beats));
    winner
        .filter(|_| rounds.len() >= FEWEST_TELLING_ROUNDS)
        .map_or(Verdict::Unsure, Verdict::Winner)
}

fn ahead_of_all(slot: usize, snakes: usize, ahead: impl Fn(usize, usize) -> bool) -> bool {
    (0..snakes).all(|rival| rival == slot || ahead(slot, rival))
}

/// The parts of its money that a gambler stakes each round. A large lead is proved soonest by a
/// bold stake and a small one by a timid stake, so the money is split between them all.
const STAKES: [f64; 8] = [0.9, 0.5, 0.25, 0.125, 0.0625, 0.031_25, 0.015_625, 0.007_812_5];

/// Bets that the mean of some gains, none of which is below -1, is above zero.
#[derive(Clone)]
struct Gambler {
    purses: [f64; STAKES.len()],
    has_proved: bool,
}

impl Gambler {
    fn bet(&mut self, gain: f64, target: f64) {
        if !self.has_proved {
            for (purse, stake) in self.purses.iter_mut().zip(STAKES) {
                *purse *= 1.0 + stake * gain;
            }
            self.has_proved = self.purses.iter().sum::<f64>() >= target * STAKES.len() as f64;
        }
    }
}

/// A sequential test that may be asked for its verdict after every round.
pub struct Referee {
    /// By slot and rival: the slot is ahead.
    ahead: Vec<Vec<Gambler>>,
    /// By slot and rival: the slot is not [`EQUAL_WITHIN`] or more behind.
    keeps_up: Vec<Vec<Gambler>>,
}

impl Referee {
    pub fn new(snakes: usize) -> Self {
        let gambler = Gambler { purses: [1.0; STAKES.len()], has_proved: false };
        let table = vec![vec![gambler; snakes]; snakes];
        Self { ahead: table.clone(), keeps_up: table }
    }

    /// Takes in one more round.
    pub fn judge(&mut self, lengths: &[u32]) -> Verdict {
        let snakes = self.ahead.len();
        let cells = f64::from(lengths.iter().sum::<u32>());
        // A false verdict needs some slot to prove a false claim against its strongest rival.
        let target = snakes as f64 / ERROR_RATE;
        for (slot, &length) in lengths.iter().enumerate() {
            for (rival, &other) in lengths.iter().enumerate().filter(|&(rival, _)| rival != slot) {
                let lead = f64::from(length) - f64::from(other);
                self.ahead[slot][rival].bet(lead / cells, target);
                self.keeps_up[slot][rival].bet((lead + EQUAL_WITHIN) / cells, target);
            }
        }
        let proved = |claims: &[Vec<Gambler>]| -> Vec<usize> {
            let holds = |slot: usize, rival: usize| claims[slot][rival].has_proved;
            (0..snakes).filter(|&slot| ahead_of_all(slot, snakes, holds)).collect()
        };
        match (proved(&self.ahead).first(), proved(&self.keeps_up)) {
            (Some(&slot), _) => Verdict::Winner(slot),
            (None, slots) if slots.len() > 1 => Verdict::Equal(slots),
            _ => Verdict::Unsure,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::snake::{Match, builtin};

    fn until_sure(snakes: usize, mut round: impl FnMut(u32) -> Vec<u32>) -> Verdict {
        let mut referee = Referee::new(snakes);
        (1..).map(|number| referee.judge(&round(number))).find(|v| *v != Verdict::Unsure).unwrap()
    }

    /// The verdicts on 1,000 series of rounds that go one of two ways, the first with this chance.
    fn verdicts(chance: f64, outcomes: [[u32; 2]; 2]) -> Vec<Verdict> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut round = |_| outcomes[usize::from(!random.random_bool(chance))].to_vec();
        (0..1000).map(|_| until_sure(2, &mut round)).collect()
    }

    fn winners(verdicts: &[Verdict]) -> usize {
        verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Winner(_))).count()
    }

    #[test]
    fn a_snake_seldom_beats_its_own_copy() {
        let [.., snake] = builtin::starters();
        let twins = [snake.clone(), snake];
        let judge = |seed| {
            // Short rounds keep the test quick.
            let fight = Match::new(&twins, seed, 30);
            until_sure(2, |number| fight.round(number).lengths)
        };

        let verdicts: Vec<_> = (0..1000).map(judge).collect();

        assert!(winners(&verdicts) <= 10, "{}", winners(&verdicts));
    }

    #[test]
    fn winning_often_by_little_is_equal_to_winning_seldom_by_much() {
        assert!(winners(&verdicts(10.0 / 11.0, [[11, 9], [0, 20]])) <= 10);
    }

    #[test]
    fn a_lead_of_the_stated_margin_is_seldom_missed() {
        let verdicts = verdicts(0.525, [[15, 5], [5, 15]]);

        let found = verdicts.iter().filter(|&verdict| *verdict == Verdict::Winner(0)).count();
        assert!(found >= 990, "{found}");
    }

    #[test]
    fn two_leaders_can_be_equal_above_a_third_snake() {
        let round = |number| if number % 2 == 0 { vec![12, 2, 16] } else { vec![16, 2, 12] };

        assert_eq!(until_sure(3, round), Verdict::Equal(vec![0, 2]));
    }
}
