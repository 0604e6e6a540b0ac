//! `zxsnake battle`

mod report;
pub(super) mod watch;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;

use super::BadUsage;
use super::lineup::{self, Lineup, MAX_ROUNDS, Play};
use super::output::{self, Progress};
use super::phrases::counted;
use crate::host::writing::{Kind, UserFile};
use crate::host::z80_battle::{self, Z80Match};
use crate::report::gif;
use crate::report::page::battle::Battle;
use crate::snake::verdict::{self, Referee, Verdict};
use crate::snake::{DEFAULT_ROUNDS, Match, Outcome, RoundResult};
use report::Report;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("replay").args(["gif", "html", "watch"]).multiple(true))]
pub struct Args {
    #[command(flatten)]
    lineup: Lineup,
    /// Rounds to play [default: 15], or with --until-sure the most to play
    #[arg(long, value_name = "N", value_parser = lineup::round_count())]
    rounds: Option<u32>,
    /// Play until one snake is clearly the strongest, or the best are equal (99 % sure)
    #[arg(long)]
    until_sure: bool,
    #[command(flatten)]
    play: Play,
    /// What plays the rounds; the results are the same
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// Record a round as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write a web page that replays the match
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show a round in the terminal
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// The round for --gif and --watch, and at which --html opens [default: 1]
    #[arg(long, value_name = "N", requires = "replay", value_parser = lineup::round_count())]
    round: Option<u32>,
    /// Replace a file of another kind, or a read-only one
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Engine {
    /// This computer's own, which is thousands of times faster
    #[default]
    Native,
    /// The Spectrum game's battle code, on an emulated Z80
    Z80,
}

impl Engine {
    fn most_rounds(self) -> u32 {
        match self {
            Self::Native => MAX_ROUNDS,
            Self::Z80 => z80_battle::MAX_ROUNDS,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let limit = args.engine.most_rounds();
    let most_rounds = args.rounds.unwrap_or(if args.until_sure { limit } else { DEFAULT_ROUNDS });
    if most_rounds > limit {
        return Err(BadUsage(format!("this engine plays at most {limit} rounds")).into());
    }
    let shown_round = args.round.unwrap_or(1);
    if shown_round > most_rounds {
        let rounds = counted(most_rounds, "round");
        let message =
            format!("--round {shown_round} is not in a match of {rounds}; raise --rounds");
        return Err(BadUsage(message).into());
    }
    let gif = args.gif.as_deref().map(|path| UserFile::new(path, Kind::Gif).forced(args.force));
    let page = args.html.as_ref().map(|path| UserFile::new(path, Kind::Html).forced(args.force));
    gif.iter().chain(&page).try_for_each(UserFile::check)?;
    let (snakes, arena) = args.lineup.load(&args.play.arena)?;
    let seed = args.play.begin()?;
    let fight = Match::in_arena(&snakes, &arena, seed, args.play.ticks);
    let labels = lineup::labels(&snakes);

    if let Some(mut file) = gif {
        let recording = fight.record(shown_round);
        let progress = Progress::new("Drawing", u64::from(recording.result.ticks) + 1);
        file.write(&gif::round(&recording, shown_round, &snakes, &arena, || progress.advance(1))?)?;
    }
    if args.watch {
        watch::show(&fight.record(shown_round), shown_round, &labels)?;
    }

    let engine = |numbers: RangeInclusive<u32>| {
        // The Z80 does not look for locks, so those come from the native engine either way.
        let mut outcomes = fight.outcomes(numbers.clone());
        if let Engine::Z80 = args.engine {
            let results = Z80Match::new(&snakes, &arena, seed, args.play.ticks).rounds(numbers)?;
            outcomes.iter_mut().zip(results).for_each(|(outcome, result)| outcome.result = result);
        }
        Ok(outcomes)
    };
    let Played { rounds, locked, verdict } =
        play(engine, snakes.len(), most_rounds, args.until_sure)?;
    if let Some(mut file) = page {
        let battle = Battle {
            fight: &fight,
            snakes: &snakes,
            labels: &labels,
            seed,
            ticks: args.play.ticks,
            rounds: &rounds,
            locked_rounds: locked.len(),
            verdict: &verdict,
            opening: shown_round,
        };
        file.write(battle.page().as_bytes())?;
    }
    let report =
        Report { seed, arena, snakes, rounds, locked, verdict, until_sure: args.until_sure };
    if args.json { output::print_json(&report.json()) } else { Ok(output::print(&report.text())?) }
}

struct Played {
    rounds: Vec<RoundResult>,
    /// The numbers of the rounds that ended locked.
    locked: Vec<u32>,
    verdict: Verdict,
}

/// `engine` plays the rounds with the numbers that it is given.
fn play(
    mut engine: impl FnMut(RangeInclusive<u32>) -> Result<Vec<Outcome>>,
    snakes: usize,
    most_rounds: u32,
    until_sure: bool,
) -> Result<Played> {
    const LARGEST_BATCH: u32 = 4096;
    let progress = Progress::new("Fighting", most_rounds.into());
    let mut referee = until_sure.then(|| Referee::new(snakes));
    let (mut rounds, mut locked) = (Vec::new(), Vec::new());
    while let played = rounds.len() as u32
        && played < most_rounds
    {
        // Batches grow, so that few rounds are wasted after an early verdict.
        let batch = (played / 4).clamp(16, LARGEST_BATCH).min(most_rounds - played);
        for Outcome { result, is_locked } in engine(played + 1..=played + batch)? {
            let verdict = referee.as_mut().map(|referee| referee.judge(&result.lengths));
            rounds.push(result);
            locked.extend(is_locked.then_some(rounds.len() as u32));
            if let Some(verdict) = verdict.filter(|verdict| *verdict != Verdict::Unsure) {
                return Ok(Played { rounds, locked, verdict });
            }
        }
        progress.advance(batch.into());
    }
    let verdict =
        if until_sure { Verdict::Unsure } else { verdict::of_fixed_match(&rounds, snakes) };
    Ok(Played { rounds, locked, verdict })
}
