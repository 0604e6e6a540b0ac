//! The board as a stored state. Its behaviour is tested from outside, in `tests/beta`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, from_value, to_value};

use super::*;
use crate::disk::{Geometry, Image};

#[derive(Clone, PartialEq)]
struct Board {
    beta: Beta128,
    now: Time,
    rng: Xoshiro256PlusPlus,
}

impl Board {
    fn new(seed: u64) -> Self {
        let mode = DriveMode::ALL[seed as usize % 4];
        let mut beta = Beta128::new(DriveSettings { mode, ..DriveSettings::default() });
        let image = Image::zeroed(Geometry { cylinders: 2, sides: 2 });
        beta.insert(Time::ZERO, 0, Floppy::new(image, false));
        Self { beta, now: Time::ZERO, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Gives a command and serves it for a while. Returns what was read.
    fn act(&mut self) -> Vec<u8> {
        const COMMANDS: [u8; 10] = [0x08, 0x0C, 0x58, 0x80, 0x94, 0xA0, 0xC0, 0xD0, 0xE0, 0xF0];
        self.beta.write(self.now, 0x5F, self.rng.random_range(1..4));
        self.beta.write(self.now, 0x1F, *COMMANDS.choose(&mut self.rng).unwrap());
        let mut read = Vec::new();
        for _ in 0..1 << self.rng.random_range(0..15) {
            self.now += Time::from_micros(25);
            if self.beta.read(self.now, 0xFF) & 0x40 != 0 {
                read.push(self.beta.read(self.now, 0x7F));
                self.beta.write(self.now, 0x7F, self.rng.random());
            }
        }
        read.push(self.beta.read(self.now, 0x1F));
        read
    }
}

#[test]
fn a_board_that_is_stored_at_any_moment_goes_on_as_if_it_had_not_been() {
    let mut busy = 0;
    for seed in 0..8 {
        let (mut unbroken, mut stored) = (Board::new(seed), Board::new(seed));
        for _ in 0..60 {
            assert_eq!(unbroken.act(), stored.act());
            stored.beta = from_value(to_value(&stored.beta).unwrap()).unwrap();
            assert!(stored.beta.is_possible(stored.now) && stored == unbroken, "seed {seed}");
            busy += u32::from(stored.beta.panel().busy);
        }
    }
    assert!(busy > 100);
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) | Value::Bool(_) => vec![value],
        Value::Array(items) => items.iter_mut().take(4).flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_stored_board_with_a_wrong_number_is_refused_or_runs() {
    let wrong = [0, 1, 4, 86, 255, 65_535, 1 << 40, i64::MAX as u64, u64::MAX].map(Value::from);
    let wrong = [&wrong[..], &[i64::MIN.into(), true.into(), false.into()]].concat();
    let (mut refused, mut run) = (0, 0);
    for seed in 0..8 {
        let mut board = Board::new(seed);
        for _ in 0..20 {
            board.act();
            let stored = to_value(&board.beta).unwrap();
            for _ in 0..40 {
                let mut damaged = stored.clone();
                let mut numbers = numbers(&mut damaged);
                let at = board.rng.random_range(0..numbers.len());
                *numbers[at] = wrong.choose(&mut board.rng).unwrap().clone();
                match from_value::<Beta128>(damaged) {
                    Ok(beta) if beta.is_possible(board.now) => {
                        Board { beta, ..board.clone() }.act();
                        run += 1;
                    }
                    Ok(_) => refused += 1,
                    Err(_) => {}
                }
            }
        }
    }
    assert!(refused > 100 && run > 100, "{refused} refused, {run} run");
}
