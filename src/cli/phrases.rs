//! The English that reports have in common.

use std::fmt::Display;

use crate::host::text;
use crate::snake::Arena;

/// As in "1 round" and "2 rounds".
pub fn counted(count: impl Display, noun: &str) -> String {
    text::count(count, noun, &format!("{noun}s"))
}

/// As in "A, B and C".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Says what a lock is and how to avoid it. `rounds` are those that locked, as in "This round".
pub fn locked(rounds: &str, arena: &Arena) -> String {
    let cure =
        if arena.is_classic() { "Try --arena pit" } else { "Try `flinch: yes` or --arena pit" };
    format!(
        "{rounds} locked: the snakes bit each other's tails on every tick until time ran out.\n\
        {cure}, where a bitten snake cannot bite back at once."
    )
}
