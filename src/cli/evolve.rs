//! `zxsnake evolve`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use serde::Serialize;

use super::lineup::{Column, MAX_ROUNDS, Play, SNAKE_HELP, SNAKES_HELP};
use super::output::{self, Progress};
use super::phrases::{counted, listed};
use crate::host::files::read_limited;
use crate::host::signals::StopRequest;
use crate::host::snakes;
use crate::host::text::printable;
use crate::host::writing::{Kept, Kind, UserFile, save_new};
use crate::snake::evolve::{Breeder, FIRST_TRAINING_ROUND};
use crate::snake::statistics::{Estimate, Tally};
use crate::snake::{Arena, MAX_CARDS, Match, Snake, builtin};

const DEFAULT_SECONDS: f64 = 30.0;
const MAX_OPPONENTS: usize = 100;
const TEST_ROUNDS: u32 = 1000;
const _: () = assert!(MAX_ROUNDS < FIRST_TRAINING_ROUND, "`battle` must never replay training");
/// How a file that this command wrote begins.
const SIGNATURE: &str = "; Bred by zxsnake evolve";

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "SNAKE", required = true, num_args = 1..)]
    #[arg(help = format!("The snakes to beat, one against one. {SNAKES_HELP}"))]
    against: Vec<PathBuf>,
    #[arg(long, value_name = "SNAKE")]
    #[arg(help = format!("The snake to improve [default: the opponents]. {SNAKE_HELP}"))]
    from: Option<PathBuf>,
    /// The .snake file to write; the snake is named after it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop after about this long; Ctrl-C stops sooner and keeps the best [default: 30]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after this many generations; with --seed, the snake is the same every time
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    generations: Option<u32>,
    /// Give the snake at most this many cards
    #[arg(long, value_name = "N", default_value_t = MAX_CARDS as u8)]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_CARDS as i64))]
    cards: u8,
    #[command(flatten)]
    play: Play,
    /// Let --out replace a file that is not a snake, or a read-only one
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

#[derive(Serialize)]
struct Score {
    name: String,
    share: f64,
    low: f64,
    high: f64,
}

#[derive(Serialize)]
struct Report {
    seed: u32,
    arena: String,
    name: String,
    out: String,
    backup: Option<String>,
    #[serde(skip)]
    kept: Option<String>,
    generations: u32,
    training_rounds: u64,
    interrupted: bool,
    cards: usize,
    test_rounds: u32,
    against: Vec<Score>,
    ladder: Vec<Score>,
}

pub fn run(args: &Args) -> Result<()> {
    let found = args.against.iter().flat_map(|argument| snakes::load_all(argument));
    let opponents = found.map(|found| found.snake).collect::<Result<Vec<_>>>()?;
    let count = opponents.len();
    ensure!(
        count <= MAX_OPPONENTS,
        "--against takes up to {MAX_OPPONENTS} snakes, not {count}; `league` finds the best"
    );
    let founders = match &args.from {
        Some(argument) => vec![snakes::load(argument)?],
        None => opponents.clone(),
    };
    let arguments: Vec<_> = args.from.iter().chain(&args.against).cloned().collect();
    let arena = args.play.arena.settle(founders.iter().chain(&opponents), &arguments)?;
    let file = destination(args)?;
    let seed = args.play.begin()?;

    let stop = StopRequest::watch()?;
    let mut breeder =
        Breeder::new(&opponents, &founders, args.cards.into(), &arena, seed, args.play.ticks);
    let progress = breed(&mut breeder, args, &stop);

    let (generations, training_rounds) = (breeder.generations(), breeder.rounds_played());
    progress.say("choosing and tidying the champion".into());
    let mut champion = breeder.finish();

    champion.set_name(&args.out.file_stem().unwrap_or_default().to_string_lossy());
    champion.set_arena((!arena.is_classic()).then_some(arena.name()));
    if args.from.is_some() {
        champion.set_author(founders[0].author());
        champion.set_password(founders[0].password());
        champion.set_purse(founders[0].purse());
    }
    let names = listed(opponents.iter().map(Snake::name));
    let mut heading =
        format!("{SIGNATURE} against {names}\n; --seed {seed} --generations {generations}");
    if !arena.is_classic() {
        heading += &format!(" --arena {}", arena.name());
    }
    if usize::from(args.cards) < MAX_CARDS {
        heading += &format!(" --cards {}", args.cards);
    }
    let kept = save(file, &format!("{heading}\n{champion}"))?;

    let test = |rivals: &[Snake]| {
        rivals.iter().map(|rival| score(&champion, rival, &arena, seed, args.play.ticks)).collect()
    };
    let report = Report {
        seed,
        arena: arena.name().to_owned(),
        name: champion.name().to_owned(),
        out: args.out.display().to_string(),
        kept: kept.advice(&args.out),
        backup: kept.backup.map(|path| path.display().to_string()),
        generations,
        training_rounds,
        interrupted: stop.has_come(),
        cards: champion.numbered_cards().count(),
        test_rounds: TEST_ROUNDS,
        against: test(&opponents),
        ladder: test(&builtin::ladder_for(&arena)),
    };
    drop(progress);
    if args.json { output::print_json(&report) } else { Ok(output::print(&report.text())?) }
}

/// Finds out before the breeding, and not after it, that the snake could not be saved.
fn destination(args: &Args) -> Result<UserFile> {
    let shown = args.out.display();
    ensure!(!args.out.is_dir(), "{shown}: is a folder; give --out a file, such as best.snake");
    ensure!(!snakes::is_disk(&args.out), "{shown}: is a disk's name; give --out a .snake file");
    let file = UserFile::new(&args.out, Kind::Snake).forced(args.force).needing_copy();
    file.check()?;
    Ok(file)
}

/// A file that this command did not write also gets a `.bak`. If the snake cannot go where it
/// should, it goes to a new file.
fn save(file: UserFile, text: &str) -> Result<Kept> {
    let out = file.path().to_owned();
    let is_bred = out.is_file()
        && read_limited(&out, snakes::TEXT_LIMIT, "a .snake file")
            .is_ok_and(|old| old.starts_with(SIGNATURE.as_bytes()));
    file.with_backup(!is_bred).write(text.as_bytes()).map_err(|error| {
        let stem = format!("{}-bred", out.file_stem().unwrap_or_default().to_string_lossy());
        match save_new(Some(&out), &stem, "snake", text.as_bytes()) {
            Ok(spare) => anyhow!("{error:#}\nThe new snake is saved as {}", spare.display()),
            Err(_) => error,
        }
    })
}

fn breed(breeder: &mut Breeder, args: &Args, stop: &StopRequest) -> Progress {
    const STEPS: f64 = 1000.0;
    let usual = args.generations.is_none().then(|| Duration::from_secs_f64(DEFAULT_SECONDS));
    let (started, time_limit) = (Instant::now(), args.seconds.or(usual));
    let progress = Progress::new("Breeding", STEPS as u64);
    let mut shown = 0;
    loop {
        breeder.breed(stop.flag());
        let finishing = breeder.finishing_rounds() as f64 / breeder.rounds_played().max(1) as f64;
        let time_needed = started.elapsed().as_secs_f64() * (1.0 + finishing);
        let by_time = time_limit.map_or(0.0, |limit| time_needed / limit.as_secs_f64());
        let by_count =
            args.generations.map_or(0.0, |all| f64::from(breeder.generations()) / f64::from(all));
        let done = by_time.max(by_count);
        if done >= 1.0 || stop.has_come() {
            return progress;
        }
        let (generation, share) = (breeder.generations(), 100.0 * breeder.training_share());
        progress.say(format!("generation {generation}, the population takes {share:.0} %"));
        let steps = ((done * STEPS) as u64).saturating_sub(shown);
        progress.advance(steps);
        shown += steps;
    }
}

fn score(champion: &Snake, rival: &Snake, arena: &Arena, seed: u32, tick_limit: u32) -> Score {
    let pair = [champion.clone(), rival.clone()];
    let rounds = Match::in_arena(&pair, arena, seed, tick_limit).rounds(1..=TEST_ROUNDS);
    let cells = f64::from(arena.cells(pair.len()));
    let lengths = Tally::of(rounds.iter().map(|round| round.lengths[0]));
    let Estimate { mean, low, high } = lengths.estimate((0.0, cells)).map(|length| length / cells);
    Score { name: rival.name().to_owned(), share: mean, low, high }
}

impl Report {
    fn text(&self) -> String {
        let (generations, cards) =
            (counted(self.generations, "generation"), counted(self.cards, "card"));
        let stopped = if self.interrupted { ", then interrupted" } else { "" };
        let mut text = format!(
            "Seed {}, {generations}, {} rounds{stopped}, arena {}\n",
            self.seed, self.training_rounds, self.arena
        );
        text += &format!("Wrote {}, with {cards}, to {}\n", self.name, printable(&self.out));
        if let Some(kept) = &self.kept {
            text += &format!("{}\n", printable(kept));
        }
        text += &format!(
            "\nShare of the cells in {TEST_ROUNDS} rounds that it did not train on (95 % interval)\n"
        );
        let names = Column::fitting(self.against.iter().map(|score| &score.name));
        for (heading, scores) in
            [("Against its opponents", &self.against), ("Against the ladder", &self.ladder)]
        {
            text += &format!("{heading}\n");
            for score in scores {
                let [share, low, high] =
                    [score.share, score.low, score.high].map(|share| 100.0 * share);
                text += &format!(
                    "  {} {share:3.0} % ({low:.0} to {high:.0})\n",
                    names.pad(&score.name)
                );
            }
        }
        text
    }
}
