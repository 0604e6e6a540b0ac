//! The English that reports have in common.

use crate::snake::Arena;
pub use crate::text::{counted, listed};

/// Says what a lock is and how to avoid it. `rounds` are those that locked, as in "This round".
pub fn locked(rounds: &str, arena: &Arena) -> String {
    let cure =
        if arena.is_classic() { "Try --arena pit" } else { "Try `flinch: yes` or --arena pit" };
    format!(
        "{rounds} locked: the snakes bit each other's tails on every tick until time ran out.\n\
        {cure}, where a bitten snake cannot bite back at once."
    )
}
