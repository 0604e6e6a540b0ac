//! The snakes that come with the program. Their sources are the files under `snakes/`.

use super::{Arena, Snake};

macro_rules! sources {
    ($folder:literal: $($name:literal),+) => {
        [$(($name, include_str!(concat!("../../snakes/", $folder, "/", $name, ".snake")))),+]
    };
}

/// A snake's name in small letters, and its text.
type Source = (&'static str, &'static str);

const STARTERS: [Source; 4] = sources!(".": "nibbler", "sniffer", "shadow", "viper");
const LADDER: [Source; 6] = sources!(".": "worm", "slowworm", "adder", "python", "cobra", "mamba");
/// Those that name a home arena. Each arena has a folder, so that a league of one needs no flag.
const AT_HOME: &[&[Source]] = &[
    &sources!("pit": "garter", "anaconda", "gaboon", "racer", "krait", "rattler", "taipan"),
    &sources!("pit": "king", "urutu"),
    &sources!("rocks": "asp", "cantil"),
    &sources!("rooms": "habu", "indigo"),
    &sources!("warren": "gopher", "boa"),
    &sources!("den": "moccasin", "dugite"),
];
const PIT_LADDER: [&str; 6] = ["worm", "sniffer", "shadow", "rattler", "cobra", "king"];

fn sources() -> impl Iterator<Item = Source> {
    STARTERS.into_iter().chain(LADDER).chain(AT_HOME.concat())
}

fn parse((name, source): Source) -> Snake {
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
    let source = |rung| sources().find(|&(name, _)| name == rung).expect("a rung is built in");
    PIT_LADDER.map(source).map(parse)
}

/// Every built-in snake, once.
pub(crate) fn all() -> Vec<Snake> {
    sources().map(parse).collect()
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
