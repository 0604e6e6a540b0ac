//! Picks one snake by name from several, which may share it.

use anyhow::{Context, Result};

use super::{Found, as_typed};
use crate::host::text;
use crate::snake::{NAME_LENGTH, Snake};

/// A snake among others, with the name by which it can be asked for.
pub struct Named {
    pub name: String,
    /// Counts the snakes of this name from 1. `NAME#2` is the second.
    pub ordinal: usize,
    /// Where it is kept, as in "slot 2".
    pub place: String,
    pub found: Found,
}

impl Named {
    pub fn snake(&self) -> Option<&Snake> {
        self.found.snake.as_ref().ok()
    }
}

pub fn unique_name(name: &str, ordinal: usize) -> String {
    if ordinal == 1 { name.into() } else { format!("{name}#{ordinal}") }
}

pub fn pick(mut named: Vec<Named>, name: &str, argument: &str) -> Result<Snake> {
    // TR-DOS tells `a` from `A`, so an exact match comes first. Then a Cyrillic name finds the
    // snake that was stored under its Latin spelling, and a long name the snake that bears it.
    let mut wanted = Snake::new("");
    wanted.set_long_name(name);
    let is_short = !name.trim().is_empty() && wanted.name().chars().count() <= NAME_LENGTH;
    let is_like =
        |known: &Named| is_short && known.name.eq_ignore_ascii_case(&wanted.screen_name());
    let bears_it = |known: &Named| {
        !name.trim().is_empty() && known.snake().is_some_and(|snake| snake.name() == wanted.name())
    };
    let is_numbered =
        |known: &Named| format!("{}#{}", known.name, known.ordinal).eq_ignore_ascii_case(name);
    let index = (named.iter().position(|known| known.name == name))
        .or_else(|| named.iter().position(is_numbered))
        .or_else(|| named.iter().position(is_like))
        .or_else(|| named.iter().position(bears_it))
        .with_context(|| format!("{argument}: there is no such snake; {}", choices(&named)))?;
    let taken = named.remove(index);
    let differs = |other: &&Named| {
        other.snake().map(|snake| &snake.cards) != taken.snake().map(|snake| &snake.cards)
    };
    let namesakes = named.iter().filter(|other| is_like(other) || bears_it(other)).filter(differs);
    let prefix = argument.strip_suffix(name).unwrap_or_default();
    let how_to_name = |other: &Named| {
        let argument = format!("{prefix}{}", unique_name(&other.name, other.ordinal));
        format!("the one in {} is {}", other.place, as_typed(&argument))
    };
    let others: Vec<_> = namesakes.map(how_to_name).collect();
    if !others.is_empty() {
        text::tell(&format!(
            "{argument}: took the snake in {}; {}",
            taken.place,
            others.join(", and ")
        ));
    }
    taken.found.snake
}

pub fn choices(named: &[Named]) -> String {
    let names: Vec<_> = named.iter().map(|known| unique_name(&known.name, known.ordinal)).collect();
    format!("choose from {}", names.join(", "))
}
