//! A hill's `hill.txt`: its rules, a key to a line.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::decode;
use super::source::{Keys, ParseError, Span, lines};
use crate::snake::arena::name_from;
use crate::snake::hill::{MAX_PLACES, MAX_ROUNDS, Rules};
use crate::snake::{Arena, MAX_TICK_LIMIT};

impl Rules {
    /// Reads a `hill.txt`, in UTF-8 or UTF-16. `find_arena` is given the name on its `arena:` line.
    pub fn parse<E: Display>(
        file: &[u8],
        find_arena: impl Fn(&str) -> Result<Arena, E>,
    ) -> Result<Self, ParseError> {
        let text = decode::text(file);
        let mut keys = Keys::new(&["arena", "places", "rounds", "ticks", "seed"]);
        let (mut rules, mut arena) = (Self::usual(Arena::classic().clone()), None);
        for line in lines(&text) {
            let line = line?;
            let Some((key, value)) = keys.read(line)? else {
                return line.refuse("expected a key and a value, as in `places: 10`");
            };
            let number = |range| number(key, value, range);
            match key {
                "places" => rules.places = number(1..=MAX_PLACES)?,
                "rounds" => rules.rounds = number(1..=MAX_ROUNDS)?,
                "ticks" => rules.ticks = number(1..=MAX_TICK_LIMIT)?,
                "seed" => rules.seed = number(0..=u32::MAX)?,
                _ => match find_arena(&name_from(value.text)) {
                    Ok(found) => arena = Some(found),
                    Err(cause) => return value.refuse(format!("{cause:#}")),
                },
            }
        }
        match arena {
            Some(arena) => Ok(Self { arena, ..rules }),
            None => Span::START.refuse("names no arena; add a line such as `arena: pit`"),
        }
    }
}

fn number(key: &str, value: Span, range: RangeInclusive<u32>) -> Result<u32, ParseError> {
    match value.text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => {
            let (least, most) = range.into_inner();
            value.refuse(format!("`{key}` is a whole number from {least} to {most}"))
        }
    }
}

/// The rules as a `hill.txt`.
impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { arena, places, rounds, ticks, seed } = self;
        let arena = arena.name();
        writeln!(
            f,
            "; The rules of a zxsnake hill. After a change, every challenge is played again.\n\
            arena: {arena}\nplaces: {places}\nrounds: {rounds}\nticks: {ticks}\nseed: {seed}"
        )
    }
}
