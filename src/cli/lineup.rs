//! The arguments and labels that the commands which fight snakes have in common.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use unicode_width::UnicodeWidthStr;

use super::arenas::ArenaFlag;
use crate::host::snakes;
use crate::snake::{Arena, DEFAULT_TICK_LIMIT, MAX_SNAKES, MAX_TICK_LIMIT, NAME_LENGTH, Snake};

pub const SNAKE_HELP: &str = "A .snake file, a code, builtin:NAME, saved:NAME or IMAGE.trd:NAME";
pub const SNAKES_HELP: &str = "A .snake file, a code, builtin:NAME, saved:NAME or IMAGE.trd:NAME; \
    or all in a folder, a disk, builtin:all, builtin:starters, builtin:ladder or builtin:pit-ladder";
pub const MAX_ROUNDS: u32 = 1_000_000;

/// The snakes of one match.
#[derive(clap::Args)]
pub struct Lineup {
    #[arg(value_name = "SNAKE", required = true, num_args = 1.., help = SNAKE_HELP)]
    snakes: Vec<PathBuf>,
}

impl Lineup {
    /// The snakes, and the arena in which they fight.
    pub fn load(&self, arena: &ArenaFlag) -> Result<(Vec<Snake>, Arena)> {
        let count = self.snakes.len();
        if !(2..=MAX_SNAKES).contains(&count) {
            let hint = if count < 2 { "add one, such as builtin:adder" } else { "try `league`" };
            let message = format!("a match takes two to four snakes, not {count}; {hint}");
            return Err(super::BadUsage(message).into());
        }
        let snakes = self.snakes.iter().map(|argument| snakes::load(argument));
        let snakes = snakes.collect::<Result<Vec<_>>>()?;
        let arena = arena.settle(&snakes, &self.snakes)?;
        Ok((snakes, arena))
    }
}

/// How rounds are played.
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    pub arena: ArenaFlag,
    /// The same seed gives the same result [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// End a round after this many ticks
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TICK_LIMIT)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_TICK_LIMIT)))]
    pub ticks: u32,
    /// Threads to play on; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Play {
    /// Starts the threads and settles on a seed.
    pub fn begin(&self) -> Result<u32> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global().context("threads cannot be started; try a smaller --threads")?;
        // Short enough to type again.
        Ok(self.seed.unwrap_or_else(|| rand::random_range(0..1_000_000)))
    }
}

pub fn round_count() -> impl clap::builder::TypedValueParser<Value = u32> {
    value_parser!(u32).range(1..=i64::from(MAX_ROUNDS))
}

/// The snakes' names, with the slot added to those that are alike.
pub fn labels(snakes: &[Snake]) -> Vec<String> {
    let is_shared = |name: &str| snakes.iter().filter(|snake| snake.name() == name).count() > 1;
    let label = |(slot, name): (u8, &str)| {
        if is_shared(name) { format!("{name}#{slot}") } else { name.into() }
    };
    (1..).zip(snakes.iter().map(Snake::name)).map(label).collect()
}

/// A table's column of names, measured by the room that they take in a terminal.
#[derive(Clone, Copy)]
pub struct Column(usize);

impl Column {
    pub fn fitting(labels: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(
            labels
                .into_iter()
                .map(|label| label.as_ref().width())
                .fold(NAME_LENGTH + 2, usize::max),
        )
    }

    pub fn pad(self, label: &str) -> String {
        format!("{label}{}", " ".repeat(self.0.saturating_sub(label.width())))
    }
}
