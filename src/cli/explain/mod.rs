//! `zxsnake explain`

mod bites;
mod summary;
mod turn;

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use clap::value_parser;
use rayon::prelude::*;
use serde_json::json;

use super::BadUsage;
use super::lineup::{self, Lineup, Play};
use super::output::{self, Progress};
use super::phrases::{counted, locked};
use crate::snake::explain::{Counts, Turn};
use crate::snake::{DEFAULT_ROUNDS, Match, Recording, Snake};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lineup: Lineup,
    /// Rounds to sum up
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUNDS, value_parser = lineup::round_count())]
    rounds: u32,
    /// Sum up this round alone, and list its bites
    #[arg(long, value_name = "N", value_parser = lineup::round_count())]
    round: Option<u32>,
    /// Explain the moves of this tick of --round, card by card
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    tick: Option<u32>,
    /// Explain only the snake in this slot: 1 is the first SNAKE
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    slot: Option<u8>,
    #[command(flatten)]
    play: Play,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The match that is being explained.
struct Subject {
    seed: u32,
    snakes: Vec<Snake>,
    labels: Vec<String>,
    /// The slots to report on, from 0.
    slots: Vec<usize>,
    fight: Match,
}

/// A report in both of its forms.
pub struct Report {
    pub text: String,
    pub json: serde_json::Value,
}

pub fn run(args: &Args) -> Result<()> {
    let (snakes, arena) = args.lineup.load(&args.play.arena)?;
    let slots = match args.slot.map(usize::from) {
        None => (0..snakes.len()).collect(),
        Some(slot) if slot <= snakes.len() => vec![slot - 1],
        Some(slot) => {
            Err(BadUsage(format!("--slot {slot} is empty: {} snakes fight", snakes.len())))?
        }
    };
    let seed = args.play.begin()?;
    let labels = lineup::labels(&snakes);
    let fight = Match::in_arena(&snakes, &arena, seed, args.play.ticks);
    let subject = Subject { seed, snakes, labels, slots, fight };
    let mut report = match (args.round, args.tick) {
        (round, Some(tick)) => subject.tick(round.unwrap_or(1), tick)?,
        (Some(round), None) => subject.round(round),
        (None, None) => subject.rounds(args.rounds),
    };
    report.json["arena"] = arena.name().into();
    if args.json { output::print_json(&report.json) } else { Ok(output::print(&report.text)?) }
}

/// What the first snake did in a round that a puzzle plays, or in one of its ticks.
pub fn first_snake(snakes: Vec<Snake>, fight: Match, round: u32, tick: Option<u32>) -> Report {
    let (labels, recording) = (lineup::labels(&snakes), fight.record(round));
    let subject = Subject { seed: fight.seed(), snakes, labels, slots: vec![0], fight };
    let Some(tick) = tick else {
        let snakes = subject.summaries(&Counts::of(&recording, round, &subject.snakes));
        let Report { text, mut json } = bites::report(&recording, &subject);
        json["snakes"] = snakes.json;
        return Report { text: format!("{}\n{text}", snakes.text), json };
    };
    let Report { text, json } = subject.turns(&recording, tick);
    Report { text, json: json!({ "tick": tick, "snakes": json }) }
}

impl Subject {
    fn heading(&self, span: &str) -> String {
        format!("Seed {}, {span}, arena {}", self.seed, self.fight.arena().name())
    }

    fn rounds(&self, count: u32) -> Report {
        let progress = Progress::new("Counting", count.into());
        let locks = AtomicU32::new(0);
        let of_round = |round| {
            progress.advance(1);
            let recording = self.fight.record(round);
            locks.fetch_add(recording.is_locked.into(), Ordering::Relaxed);
            Counts::of(&recording, round, &self.snakes)
        };
        let add = |mut sum: Vec<Counts>, more: Vec<Counts>| {
            sum.iter_mut().zip(&more).for_each(|(sum, more)| sum.add(more));
            sum
        };
        let nothing = || vec![Counts::default(); self.snakes.len()];
        let Report { text, json } =
            self.summaries(&(1..=count).into_par_iter().map(of_round).reduce(nothing, add));
        let (seed, rounds) = (self.seed, counted(count, "round"));
        let locks = locks.into_inner();
        let lock = self.lock_note(locks > 0, &format!("{locks} of {rounds}"));
        let next = format!("To see one move, add --seed {seed} --round N --tick N.");
        Report {
            text: format!("{}\n{text}{lock}\n{next}\n", self.heading(&rounds)),
            json: json!({ "seed": seed, "rounds": count, "snakes": json }),
        }
    }

    fn round(&self, round: u32) -> Report {
        let recording = self.fight.record(round);
        let snakes = self.summaries(&Counts::of(&recording, round, &self.snakes));
        let (seed, ticks, bites) =
            (self.seed, recording.result.ticks, bites::report(&recording, self));
        let heading = self.heading(&format!("round {round}, {}", counted(ticks, "tick")));
        let lock = self.lock_note(recording.is_locked, "This round");
        Report {
            text: format!("{heading}\n{}\n{}{lock}", snakes.text, bites.text),
            json: json!({
                "seed": seed, "round": round, "ticks": ticks, "snakes": snakes.json,
                "bites": bites.json["bites"], "flinches": bites.json["flinches"],
                "locked": recording.is_locked,
            }),
        }
    }

    fn tick(&self, round: u32, tick: u32) -> Result<Report> {
        let recording = self.fight.record(round);
        let (seed, last) = (self.seed, recording.result.ticks);
        if tick > last {
            let message =
                format!("with seed {seed}, round {round} ends at tick {last}; lower --tick");
            return Err(BadUsage(message).into());
        }
        let Report { text, json } = self.turns(&recording, tick);
        Ok(Report {
            text: format!("{}\n{text}", self.heading(&format!("round {round}, tick {tick}"))),
            json: json!({ "seed": seed, "round": round, "tick": tick, "snakes": json }),
        })
    }

    fn turns(&self, recording: &Recording, tick: u32) -> Report {
        self.each_slot(|slot| {
            turn::report(&Turn::of(recording, tick, slot, &self.snakes[slot]), self)
        })
    }

    fn lock_note(&self, is_due: bool, rounds: &str) -> String {
        if is_due { format!("\n{}\n", locked(rounds, self.fight.arena())) } else { String::new() }
    }

    fn summaries(&self, counts: &[Counts]) -> Report {
        self.each_slot(|slot| {
            summary::report(
                &counts[slot],
                &self.snakes[slot],
                &self.labels[slot],
                self.fight.arena(),
            )
        })
    }

    fn each_slot(&self, of_slot: impl Fn(usize) -> Report) -> Report {
        let (mut text, mut all) = (String::new(), Vec::new());
        for &slot in &self.slots {
            let mut report = of_slot(slot);
            text += &format!("\n{}", report.text);
            report.json["name"] = self.snakes[slot].name().into();
            report.json["slot"] = (slot + 1).into();
            all.push(report.json);
        }
        Report { text, json: all.into() }
    }
}
