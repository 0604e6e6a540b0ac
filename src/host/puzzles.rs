//! From a PUZZLE argument to a puzzle: one of the campaign's, or a user's file.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::arenas::stem;
use super::files::read_limited;
use super::snakes::TEXT_LIMIT;
use super::text;
use crate::snake::puzzle::{Campaign, Puzzle, campaign};

pub struct Loaded {
    pub puzzle: Puzzle,
    /// Its `.puzzle` text.
    pub source: String,
}

/// A campaign's puzzle goes by its number, its name or its title, and a file by its path.
pub fn load(argument: &Path) -> Result<Loaded> {
    let wanted = argument.to_string_lossy();
    let is_wanted = |&(number, puzzle): &(u32, &Puzzle)| {
        wanted.parse() == Ok(number)
            || [puzzle.name(), puzzle.title()].iter().any(|name| name.eq_ignore_ascii_case(&wanted))
    };
    if let Some((_, puzzle)) = (1..).zip(campaign().puzzles()).find(is_wanted) {
        return Ok(Loaded {
            puzzle: puzzle.clone(),
            source: Campaign::source(puzzle.name()).into(),
        });
    }
    if !wanted.contains(['.', '/', '\\']) && !argument.exists() {
        bail!(
            "{wanted}: there is no such puzzle; `zxsnake puzzle` lists them, or give a .puzzle file"
        );
    }
    let bytes = read_limited(argument, TEXT_LIMIT, "a .puzzle file")?;
    let puzzle = Puzzle::parse(&bytes, &stem(argument));
    let puzzle = puzzle.map_err(|error| anyhow!("{}:{error}", argument.display()))?;
    Ok(Loaded { puzzle, source: text::decode(&bytes) })
}
