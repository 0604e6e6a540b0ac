//! LIFE: Conway's cellular automaton.

mod pattern;
mod rules;
mod viewer;

use std::path::{Path, PathBuf};

use clap::{Args, FromArgMatches};
use rules::{COLUMNS, Ending, ROWS, Run, World};
use viewer::Viewer;

use super::console::{Console, Ink, Question};
use super::{Flow, Session, Stop, Title};
use crate::host::files::read_limited;

pub const TITLE: Title = Title {
    name: "LIFE",
    summary: "Conway's game of Life",
    rules: "\
Each cell looks at its eight neighbours, and all change at once. A live cell
survives with two or three live neighbours and otherwise dies; an empty cell
with exactly three comes alive. The world is 79 by 60 and wraps both ways.

Type a pattern row by row, with * (or anything but a space) for a live cell.
A full stop alone on a line starts it, and an empty pattern leaves. Try:

   **          While it runs, Space pauses, S takes a single step
  **           and any other key stops it.
   *
  .",
    credit: "After the original by Leor Zolman; the game is John Conway's.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, &Flags::from_arg_matches(flags)?),
};

const GENERATIONS_THROUGH_A_PIPE: u64 = 100;
const FULL_STOPS: &str = "\
The full stops in those rows count as live cells: only a space is empty here.
For a pattern drawn with full stops, put it in a file and type LIFE FILE.";
const LARGEST_FILE: usize = 1 << 20;

#[derive(Args)]
struct Flags {
    /// run a pattern from an RLE or plaintext file
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// stop at generation N (through a pipe, 100 by default)
    #[arg(long, value_name = "N")]
    gens: Option<u64>,
}

fn play(Session { console, .. }: &mut Session, flags: &Flags) -> Flow {
    if let Some(path) = &flags.file {
        return follow(console, load(path)?, flags.gens, true);
    }
    console.say(TITLE.heading())?;
    loop {
        let world = ask_pattern(console)?;
        if world.population() == 0 {
            return Ok(());
        }
        let centred = console.is_terminal() && console.confirm("Centre it on the screen", true)?;
        follow(console, world, flags.gens, centred)?;
    }
}

fn load(path: &Path) -> Flow<World> {
    let bytes = read_limited(path, LARGEST_FILE, "a Life pattern")?;
    pattern::read(&bytes).map_err(|error| Stop::Refused(format!("{}: {error}", path.display())))
}

fn ask_pattern(console: &mut Console) -> Flow<World> {
    console.say("Type a pattern in * and spaces, then a full stop alone on a line.")?;
    console.say(Ink::Faint.paint("A full stop at once leaves; ? shows the rules."))?;
    let (mut cells, mut has_full_stops) = (Vec::new(), false);
    for y in 0..ROWS {
        let row = console.ask(Question::bare(format!("{:>2}:", y + 1)), |row| {
            let objection = || format!("That row is too wide: the world has {COLUMNS} columns.");
            (row.chars().count() <= COLUMNS).then(|| row.to_owned()).ok_or_else(objection)
        })?;
        if row.trim() == "." {
            break;
        }
        has_full_stops |= row.contains('.');
        let live = row.chars().enumerate().filter(|(_, glyph)| !glyph.is_whitespace());
        cells.extend(live.map(|(x, _)| (x, y)));
    }
    if has_full_stops {
        console.say(Ink::Warning.paint(FULL_STOPS))?;
    }
    Ok(World::new(cells))
}

/// A terminal gets an animation and keeps its last picture; a pipe gets every generation.
fn follow(console: &mut Console, world: World, limit: Option<u64>, centred: bool) -> Flow {
    let animated = console.is_terminal();
    let mut run = Run::new(world, limit.or((!animated).then_some(GENERATIONS_THROUGH_A_PIPE)));
    if animated {
        console.animate(&mut Viewer::new(&mut run, centred))?;
    } else {
        while run.ending().is_none() {
            console.say(picture(&run))?;
            run.advance();
        }
    }
    console.say(picture(&run))?;
    let verdict = match run.ending() {
        Some(Ending::Extinct) => "Extinct at",
        Some(Ending::Still) => "Still from",
        Some(Ending::LimitReached) | None => "Stopped at",
    };
    console.say(format!("{verdict} generation {}.", run.generation))
}

fn heading(run: &Run) -> String {
    format!("Generation {}, population {}", run.generation, run.world.population())
}

fn picture(run: &Run) -> String {
    let mut lines = vec![Ink::Strong.paint(heading(run))];
    for row in run.world.occupied() {
        let stars: String = row.iter().map(|&live| if live { '*' } else { ' ' }).collect();
        lines.push(Ink::Green.paint(stars.trim_end()));
    }
    lines.join("\n") + "\n"
}
