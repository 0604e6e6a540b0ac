//! The snakes that come with the program. Their sources are the files in `snakes/`.

use super::Snake;

macro_rules! sources {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../snakes/", $name, ".snake")))),+]
    };
}

const STARTERS: [(&str, &str); 4] = sources!("nibbler", "sniffer", "shadow", "viper");
const LADDER: [(&str, &str); 6] = sources!("worm", "slowworm", "adder", "python", "cobra", "mamba");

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
