//! `zxsnake puzzle`

mod attempt;
mod describe;

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::battle::watch;
use super::explain::{self, Report};
use super::lineup::{self, SNAKE_HELP};
use super::phrases::counted;
use super::{BadUsage, output};
use crate::host::puzzles::{self, Loaded};
use crate::host::writing::{Kind, UserFile};
use crate::host::{snakes, text};
use crate::report::gif;
use crate::snake::Snake;
use crate::snake::puzzle::Puzzle;
use attempt::Attempt;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("instead").requires("puzzle").conflicts_with("snake"))]
#[command(group = clap::ArgGroup::new("replay").multiple(true).requires("snake"))]
#[command(after_help = "A try that does not solve the puzzle still ends with status 0.")]
pub struct Args {
    /// A puzzle's name or number from the list, or a .puzzle file
    #[arg(value_name = "NAME|FILE")]
    puzzle: Option<PathBuf>,
    #[arg(help = SNAKE_HELP)]
    snake: Option<PathBuf>,
    /// Print the puzzle's hints up to this one
    #[arg(long, value_name = "N", group = "instead", num_args = 0..=1, default_missing_value = "1")]
    #[arg(value_parser = value_parser!(u8).range(1..))]
    hint: Option<u8>,
    /// Print the snake with which the puzzle starts you, as .snake text
    #[arg(long, group = "instead")]
    draft: bool,
    /// Print the puzzle as .puzzle text, from which you can make your own
    #[arg(long, group = "instead")]
    source: bool,
    /// Show a trial in the terminal
    #[arg(long, group = "replay", conflicts_with = "json")]
    watch: bool,
    /// Record a trial as an animated GIF
    #[arg(long, value_name = "FILE", group = "replay")]
    gif: Option<PathBuf>,
    /// Say what each card did in a trial
    #[arg(long, group = "replay")]
    explain: bool,
    /// Explain the snake's move in this tick of a trial, card by card
    #[arg(long, value_name = "N", group = "replay", value_parser = value_parser!(u32).range(1..))]
    tick: Option<u32>,
    /// The trial to show or explain [default: the first that fails]
    #[arg(long, value_name = "N", requires = "replay", value_parser = value_parser!(u32).range(1..))]
    trial: Option<u32>,
    /// Replace a file of another kind, or a read-only one
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let report = match &args.puzzle {
        None => describe::list(),
        Some(argument) => {
            let (Loaded { puzzle, source }, argument) =
                (puzzles::load(argument)?, argument.display());
            let as_text = |key: &str, text: String| Report {
                json: json!({ "name": puzzle.name(), key: text }),
                text: text::printable_lines(&text.replace('\t', " ")) + "\n",
            };
            match (&args.snake, args.hint) {
                (Some(snake), _) => try_snake(args, &puzzle, &snakes::load(snake)?)?,
                (None, Some(count)) => describe::hints(&puzzle, count.into()),
                _ if args.draft => as_text("draft", puzzle.draft().to_string()),
                _ if args.source => as_text("source", source),
                _ => describe::puzzle(&puzzle, &text::printable(&argument.to_string())),
            }
        }
    };
    if args.json { output::print_json(&report.json) } else { Ok(output::print(&report.text)?) }
}

fn try_snake(args: &Args, puzzle: &Puzzle, snake: &Snake) -> Result<Report> {
    let attempt = Attempt::new(puzzle, snake);
    let number = args.trial.or(attempt.first_failure()).unwrap_or(1);
    let Some(trial) = attempt.trials.get(number as usize - 1) else {
        let trials = counted(attempt.trials.len(), "trial");
        return Err(BadUsage(format!("this puzzle has {trials}; lower --trial")).into());
    };
    if args.tick.is_some_and(|tick| tick > trial.ticks) {
        return Err(
            BadUsage(format!("trial {number} ends at tick {}; lower --tick", trial.ticks)).into()
        );
    }
    let lineup = puzzle.lineup(snake);
    if let Some(path) = &args.gif {
        let picture =
            gif::round(&puzzle.record(snake, trial), number, &lineup, puzzle.arena(), || ())?;
        UserFile::new(path, Kind::Gif).forced(args.force).write(&picture)?;
    }
    if args.watch {
        watch::show(&puzzle.record(snake, trial), number, &lineup::labels(&lineup))?;
    }
    let mut report = attempt.tell();
    if args.explain || args.tick.is_some() {
        let fight = puzzle.rematch(snake, number, trial);
        let Report { text, mut json } = explain::first_snake(lineup, fight, number, args.tick);
        let tick = args.tick.map(|tick| format!(", tick {tick}")).unwrap_or_default();
        report.text += &format!("\nTrial {number}{tick}\n{text}");
        json["trial"] = number.into();
        report.json["explanation"] = json;
    } else if attempt.first_failure().is_some() && !args.watch && args.gif.is_none() {
        report.text += "To see what went wrong, add --watch, --explain or --tick N.\n";
    }
    Ok(report)
}
