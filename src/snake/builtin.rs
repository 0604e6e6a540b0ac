//! The snakes that come with the program. Their sources are the files in `snakes/`.

use super::{Arena, Snake};

macro_rules! sources {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../snakes/", $name, ".snake")))),+]
    };
}

const STARTERS: [(&str, &str); 4] = sources!("nibbler", "sniffer", "shadow", "viper");
const LADDER: [(&str, &str); 6] = sources!("worm", "slowworm", "adder", "python", "cobra", "mamba");
const PIT_LADDER: [(&str, &str); 6] =
    sources!("worm", "nibbler", "shadow", "viper", "cobra", "mamba");

fn parse((name, source): (&str, &str)) -> Snake {
    Snake::parse(source.as_bytes(), name).expect("the built-in snakes are well formed")
}

/// The four snakes that are in the slots after loading, from simple to strong.
pub fn starters() -> [Snake; 4] {
    STARTERS.map(parse)
}

/// The six practice opponents, from harmless to very hard.
pub fn ladder() -> [Snake; 6] {
    LADDER.map(parse)
}

/// Six practice opponents that are evenly spaced in `pit`, from harmless to very hard.
pub fn pit_ladder() -> [Snake; 6] {
    PIT_LADDER.map(parse)
}

/// Every built-in snake, once.
pub(crate) fn all() -> Vec<Snake> {
    starters().into_iter().chain(ladder()).collect()
}

/// The snakes that `builtin:NAME` stands for where several are taken, in any letter case.
pub(crate) fn set(name: &str) -> Option<Vec<Snake>> {
    Some(match name.to_ascii_lowercase().as_str() {
        "all" => all(),
        "starters" => starters().into(),
        "ladder" => ladder().into(),
        "pit-ladder" => pit_ladder().into(),
        _ => return None,
    })
}

/// The practice opponents that suit an arena.
pub(crate) fn ladder_for(arena: &Arena) -> [Snake; 6] {
    if arena.has_flinch() { pit_ladder() } else { ladder() }
}
