//! The one source of chance.
//!
//! A seed must give the same games on every platform and in every release. `rand` promises that of
//! a named generator's raw numbers but not of its ranges and shuffles, so those are derived here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<T> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.below(choices.len())))
    }

    /// One of the choices that share the highest value.
    pub fn pick_best<'a, T>(
        &mut self,
        choices: &'a [T],
        value: impl Fn(&T) -> i32,
    ) -> Option<&'a T> {
        let best = choices.iter().map(&value).max()?;
        self.pick(choices.iter().filter(|choice| value(choice) == best))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_numbers_of_the_published_algorithms() {
        // From a separate implementation of SplitMix64 seeding xoshiro256++.
        let mut dice = Dice::new(1985);
        assert_eq!([1000; 4].map(|limit| dice.below(limit)), [724, 936, 676, 812]);
        assert_eq!(dice.fraction(), 0.7338248598039908);
    }
}
