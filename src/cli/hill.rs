//! `zxsnake hill`

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use super::BadUsage;
use super::lineup::{Column, Play, SNAKES_HELP};
use super::output::{self, Progress};
use super::phrases::counted;
use crate::host::hill_folder::HillFolder;
use crate::host::snakes;
use crate::host::text::{printable, tell};
use crate::report::page;
use crate::snake::hill::{Challenger, Hill, MAX_PLACES, MAX_ROUNDS, Rules};
use crate::snake::{Arena, DEFAULT_TICK_LIMIT, Snake, code};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The seed of a new hill's meetings [default: 1999]")))]
pub struct Args {
    /// The hill's folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(value_name = "SNAKE", help = SNAKES_HELP)]
    snakes: Vec<PathBuf>,
    /// The places on a new hill [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLACES)))]
    places: Option<u32>,
    /// Rounds for each pair on a new hill [default: 200]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_ROUNDS)))]
    rounds: Option<u32>,
    #[command(flatten)]
    play: Play,
    /// Replace an index.html or a standings.txt that is not the hill's, or is read-only
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A snake that was given on the command line.
struct Entry {
    challenger: usize,
    is_new: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if snakes::is_snake_argument(&args.folder) {
        let (snake, advice) = (args.folder.display(), "name the hill's folder first");
        return Err(BadUsage(format!("{snake}: is a snake; {advice}")).into());
    }
    let mut folder = HillFolder::new(&args.folder, args.force)?;
    let given = snakes::load_every(&args.snakes)?;
    let earlier = folder.challengers()?;
    let mut hill = Hill::new(settle_rules(args, &folder, &given)?);
    args.play.begin()?;
    folder.prepare(&hill.rules)?;

    let progress = Progress::new("Playing", (earlier.len() + given.len()) as u64);
    let mut enter = |snake: &Snake| {
        let known = hill.find(snake);
        let challenger = known.unwrap_or_else(|| hill.challenge(snake.clone()));
        progress.advance(1);
        Entry { challenger, is_new: known.is_none() }
    };
    earlier.iter().for_each(|snake| _ = enter(snake));
    let entries: Vec<_> = given.iter().map(enter).collect();
    drop(progress);
    for (snake, _) in given.iter().zip(&entries).filter(|(_, entry)| entry.is_new) {
        let arena = hill.rules.arena.name();
        if let Some(home) = snake.arena().filter(|&home| !arena.starts_with(home)) {
            tell(&format!("{} names the arena {home}, but this hill is in {arena}", snake.name()));
        }
        folder.add_challenger(snake)?;
    }

    let standings = standings(&hill);
    let history: String = (0..hill.challengers.len()).map(|at| challenge_line(&hill, at)).collect();
    let page = page::hill::page(&hill);
    folder.publish(&page, &format!("{standings}\nHistory\n{history}"))?;
    let page_path = folder.page_path().display().to_string();
    if args.json {
        return output::print_json(&json(&hill, &entries, &page_path));
    }
    let line = |&Entry { challenger, is_new }: &Entry| match is_new {
        true => challenge_line(&hill, challenger),
        false => {
            let name = hill.challengers[challenger].snake.name();
            format!("{name} has challenged before, as number {}.\n", challenger + 1)
        }
    };
    let news: String = entries.iter().map(line).collect();
    let text = format!("{news}\n{standings}\nThe hill's page is {}\n", printable(&page_path));
    Ok(output::print(text.trim_start_matches('\n'))?)
}

/// The flags make a new hill's rules, and must agree with an old one's.
fn settle_rules(args: &Args, folder: &HillFolder, snakes: &[Snake]) -> Result<Rules> {
    let with_flags = |rules: Rules| Rules {
        places: args.places.unwrap_or(rules.places),
        rounds: args.rounds.unwrap_or(rules.rounds),
        ticks: if args.play.ticks == DEFAULT_TICK_LIMIT { rules.ticks } else { args.play.ticks },
        seed: args.play.seed.unwrap_or(rules.seed),
        ..rules
    };
    let path = folder.rules_path();
    let (path, beside) =
        (path.display(), [args.snakes.as_slice(), std::slice::from_ref(&path)].concat());
    let Some(rules) = folder.rules()? else {
        let arena = args.play.arena.asked_for(snakes, &beside)?.unwrap_or_else(|| {
            tell(&format!(
                "this hill is in classic, where strong snakes lock; \
                to change that, write `arena: pit` in {path}"
            ));
            Arena::classic().clone()
        });
        return Ok(with_flags(Rules::usual(arena)));
    };
    let arena = args.play.arena.asked_for([], &beside)?.unwrap_or_else(|| rules.arena.clone());
    if with_flags(Rules { arena, ..rules.clone() }) != rules {
        let advice = "leave out the flags, or edit that file";
        return Err(BadUsage(format!("{path}: gives this hill other rules; {advice}")).into());
    }
    Ok(rules)
}

fn challenge_line(hill: &Hill, index: usize) -> String {
    format!("{}. {} {}.\n", index + 1, hill.challengers[index].snake.name(), hill.outcome(index))
}

fn standings(hill: &Hill) -> String {
    let Rules { arena, places, rounds, seed, .. } = &hill.rules;
    let (places, rounds) = (counted(places, "place"), counted(rounds, "round"));
    let mut text =
        format!("Seed {seed}: a hill of {places}, {rounds} a pair, arena {}\n\n", arena.name());
    if hill.members().is_empty() {
        return text + "Nobody has challenged yet.\n";
    }
    let names = Column::fitting(hill.members().iter().map(|&at| hill.challengers[at].snake.name()));
    text += &format!("Place  {} Share   Age  Author\n", names.pad("Snake"));
    for (place, &member) in (1..).zip(hill.members()) {
        let Challenger { snake, age, .. } = &hill.challengers[member];
        let share =
            hill.share(member).map_or("-".into(), |share| format!("{:.0} %", 100.0 * share));
        let (name, author) = (names.pad(snake.name()), snake.author().unwrap_or_default());
        text += format!("{place:5}  {name} {share:>5} {age:5}  {author}").trim_end();
        text += "\n";
    }
    text
}

fn json(hill: &Hill, entries: &[Entry], page: &str) -> Value {
    let member = |&index: &usize| {
        let Challenger { snake, age, .. } = &hill.challengers[index];
        json!({
            "number": index + 1,
            "name": snake.name(),
            "author": snake.author(),
            "share": hill.share(index),
            "age": age,
            "code": code::encode(snake),
        })
    };
    let challenge = |(index, challenger): (usize, &Challenger)| {
        json!({
            "number": index + 1,
            "name": challenger.snake.name(),
            "author": challenger.snake.author(),
            "place": challenger.place,
            "share": challenger.share,
            "pushed_off": challenger.pushed_off.map(|last| last + 1),
        })
    };
    let entry = |entry: &Entry| json!({ "number": entry.challenger + 1, "new": entry.is_new });
    json!({
        "arena": hill.rules.arena.name(),
        "places": hill.rules.places,
        "rounds": hill.rules.rounds,
        "ticks": hill.rules.ticks,
        "seed": hill.rules.seed,
        "ranking": hill.members().iter().map(member).collect::<Vec<_>>(),
        "history": hill.challengers.iter().enumerate().map(challenge).collect::<Vec<_>>(),
        "entered": entries.iter().map(entry).collect::<Vec<_>>(),
        "page": page,
    })
}
