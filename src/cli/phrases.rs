//! The English that reports have in common.

use crate::snake::Arena;
pub use crate::text::{counted, listed};

/// Breaks text at spaces into lines of at most `width`. Those after the first have the indent.
pub fn paragraph(text: &str, width: usize, indent: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word])
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n") + "\n"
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
