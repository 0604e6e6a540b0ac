//! `zxsnake league`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde::Serialize;

use super::lineup::{self, Column, Play, SNAKES_HELP};
use super::output::{self, Progress, spreadsheet_text};
use super::phrases::counted;
use crate::host::snakes::{self, Found};
use crate::host::text::{printable, tell};
use crate::host::writing::{Kind, UserFile};
use crate::report::page;
use crate::snake::league::{League, MAX_ENTRANTS, Schedule};
use crate::snake::{Snake, code};

/// The cross table covers this many of the best: what a terminal holds, and what a file usefully does.
const CROSS_TABLE_IN_TEXT: usize = 16;
const CROSS_TABLE_IN_FILES: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "SNAKE", required = true, help = SNAKES_HELP)]
    snakes: Vec<PathBuf>,
    /// Rounds for each pair that meets [default: 500, or fewer in a large field]
    #[arg(long, value_name = "N", value_parser = lineup::round_count())]
    rounds: Option<u32>,
    /// Each snake meets this many others, drawn by lot, or all if there are no more [default: 200]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..))]
    opponents: Option<u16>,
    #[command(flatten)]
    play: Play,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a web page with the standings, the cards and a replay of each meeting
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file of another kind, or a read-only one
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    author: Option<String>,
    rating: i32,
    low: i32,
    high: i32,
    share: f64,
    source: String,
}

#[derive(Serialize)]
struct LeftOut {
    source: String,
    why: String,
}

#[derive(Serialize)]
struct Report {
    seed: u32,
    arena: String,
    opponents: usize,
    rounds: u32,
    ranking: Vec<Row>,
    cross_table: Vec<Vec<Option<f64>>>,
    left_out: Vec<LeftOut>,
}

pub fn run(args: &Args) -> Result<()> {
    let Entrants { snakes, sources, left_out } = gather(&args.snakes)?;
    let arena = args.play.arena.settle(&snakes, &args.snakes)?;
    let page_file =
        args.html.as_ref().map(|path| UserFile::new(path, Kind::Html).forced(args.force));
    page_file.iter().try_for_each(UserFile::check)?;
    let seed = args.play.begin()?;
    let schedule = Schedule::new(snakes.len(), args.opponents.map(usize::from), args.rounds);
    let league = League::draw(&snakes, &arena, schedule, seed, args.play.ticks);

    let progress = Progress::new("Playing", schedule.meetings() as u64);
    let standings = league.play(|| progress.advance(1));
    let crossed = if args.json || args.csv { CROSS_TABLE_IN_FILES } else { CROSS_TABLE_IN_TEXT };
    let best: Vec<_> = standings.iter().take(crossed).map(|standing| standing.entrant).collect();
    let cross_table = league.cross_table(&best);
    if let Some(mut file) = page_file {
        progress.say("recording the replays".into());
        let (league, snakes, standings, arena) = (&league, &snakes, &standings, &arena);
        let ticks = args.play.ticks;
        let results =
            page::league::Results { league, snakes, standings, arena, schedule, seed, ticks };
        file.write(results.page().as_bytes())?;
    }
    drop(progress);

    let ranking = standings.iter().map(|standing| Row {
        name: snakes[standing.entrant].name().to_owned(),
        author: snakes[standing.entrant].author().map(str::to_owned),
        rating: standing.rating.mean.round() as i32,
        low: standing.rating.low.floor() as i32,
        high: standing.rating.high.ceil() as i32,
        share: standing.share,
        source: sources[standing.entrant].clone(),
    });
    let Schedule { opponents, rounds, .. } = schedule;
    let report = Report {
        seed,
        arena: arena.name().to_owned(),
        opponents,
        rounds,
        ranking: ranking.collect(),
        cross_table,
        left_out,
    };
    if args.json {
        return output::print_json(&report);
    }
    Ok(output::print(&if args.csv { report.csv()? } else { report.text() })?)
}

#[derive(Default)]
struct Entrants {
    snakes: Vec<Snake>,
    sources: Vec<String>,
    left_out: Vec<LeftOut>,
}

fn gather(arguments: &[PathBuf]) -> Result<Entrants> {
    let mut all = Vec::new();
    let mut usable = 0;
    for argument in arguments {
        let more = snakes::load_all(argument);
        usable += more.iter().filter(|found| found.snake.is_ok()).count();
        all.extend(more);
        ensure!(
            usable <= MAX_ENTRANTS,
            "{}: brings the league to over {MAX_ENTRANTS} snakes; split it in two",
            argument.display()
        );
    }
    // So that copies of one snake also come out the same in whatever order they were given.
    all.sort_by(|one, other| one.source.cmp(&other.source));
    let mut entrants = Entrants::default();
    for Found { source, snake } in all {
        match snake {
            Ok(snake) => {
                entrants.snakes.push(snake);
                entrants.sources.push(source);
            }
            Err(error) => {
                let why = format!("{error:#}");
                tell(&format!("left out {}", printable(&why)));
                entrants.left_out.push(LeftOut { source, why });
            }
        }
    }
    let count = entrants.snakes.len();
    ensure!(count > 1, "a league needs two snakes or more, not {count}; try adding builtin:ladder");
    Ok(entrants)
}

impl Report {
    fn text(&self) -> String {
        let size = self.ranking.len();
        let names = Column::fitting(self.ranking.iter().map(|row| &row.name));
        let meets = if self.opponents == size - 1 {
            "each against every other".into()
        } else {
            format!("each against {} drawn by lot", self.opponents)
        };
        let mut text = format!(
            "Seed {}: {size} snakes, {meets}, for {}, arena {}\n\n",
            self.seed,
            counted(self.rounds, "round"),
            self.arena
        );
        text += &format!("Place  {} Rating  95 % interval  Share  From\n", names.pad("Snake"));
        for (place, Row { name, rating, low, high, share, source, .. }) in (1..).zip(&self.ranking)
        {
            let is_code = code::find_all(source).iter().any(Result::is_ok);
            let source = if is_code { code::abridged(source) } else { printable(source) };
            let (name, share) = (names.pad(name), 100.0 * share);
            text += &format!(
                "{place:5}  {name} {rating:6}   {low:4} to {high:4}  {share:3.0} %  {source}\n"
            );
        }
        let crossed = self.cross_table.len();
        let among =
            if crossed < size { format!(", among the best {crossed}") } else { String::new() };
        text += &format!("\nPer cent of the cells that each row took from each column{among}\n");
        let places: String = (1..=crossed).map(|place| format!("{place:4}")).collect();
        text += &format!("   {}{places}\n", names.pad(""));
        for ((place, row), shares) in (1..).zip(&self.ranking).zip(&self.cross_table) {
            let cell = |share: &Option<f64>| {
                share.map_or("   -".into(), |share| format!("{:4.0}", 100.0 * share))
            };
            text += &format!(
                "{place:2} {}{}\n",
                names.pad(&row.name),
                shares.iter().map(cell).collect::<String>()
            );
        }
        text
    }

    fn csv(&self) -> Result<String> {
        let crossed = self.cross_table.len();
        let mut table = csv::Writer::from_writer(Vec::new());
        let headings =
            ["place", "name", "rating", "low", "high", "share", "source"].map(String::from);
        table.write_record(
            headings.into_iter().chain((1..=crossed).map(|place| format!("vs_{place}"))),
        )?;
        for (index, row) in self.ranking.iter().enumerate() {
            let mut fields = vec![(index + 1).to_string(), spreadsheet_text(&row.name)];
            fields.extend([row.rating, row.low, row.high].map(|rating| rating.to_string()));
            fields.extend([format!("{:.4}", row.share), spreadsheet_text(&row.source)]);
            let share =
                |column: usize| self.cross_table.get(index).and_then(|shares| shares[column]);
            fields.extend(
                (0..crossed).map(|column| {
                    share(column).map_or(String::new(), |share| format!("{share:.4}"))
                }),
            );
            table.write_record(fields)?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }
}
