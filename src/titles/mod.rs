//! The `A>` prompt, with twelve vintage titles behind it, and CP/M programs on its drives.
//!
//! Each title is a folder. Its `rules` know nothing of text or terminals; its `mod.rs` holds the
//! prompts and drawing, and a [`Title`] that enters it in [`TITLES`]. All of them talk through one
//! [`Console`], which asks until an answer is acceptable and runs the full-screen loop, and take
//! every random choice from one [`Dice`].

mod console;
mod dice;
mod drives;
mod scores;
mod shell;
mod title;
mod trig;

mod bio;
mod bugs;
mod golf;
mod life;
mod life2;
mod mastmind;
mod maze;
mod newpuz;
mod ppong;
mod pressup;
mod snake;
mod stone;

use std::io;
use std::path::PathBuf;

use console::{Console, Settings};
use dice::Dice;
pub use drives::{CpmOptions, FirstDrive};
use scores::Scores;
pub use shell::remakes::catalogue;
use title::Title;

use crate::cpm::{Drives, Program};

/// In the order of the disc's directory.
const TITLES: [&Title; 12] = [
    &bugs::TITLE,
    &golf::TITLE,
    &life::TITLE,
    &mastmind::TITLE,
    &pressup::TITLE,
    &snake::TITLE,
    &stone::TITLE,
    &ppong::TITLE,
    &maze::TITLE,
    &newpuz::TITLE,
    &bio::TITLE,
    &life2::TITLE,
];

/// The flags that the shell and every title accept.
#[derive(clap::Args)]
pub struct Options {
    /// Fix every random choice: the same number and input give the same output
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start with printer echo on, as ALT-P would
    #[arg(long)]
    print: bool,
    /// The file that printer echo is appended to [default: PRINTER.TXT]
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    /// Append to that file even if it is not plain text, or is read-only; and let CP/M erase what
    /// the history cannot keep
    #[arg(long)]
    force: bool,
}

/// Why a title ended before its last line.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the player left")]
    Quit,
    #[error("the input ended")]
    EndOfInput,
    /// The command names no title, or its flags are wrong.
    #[error("{0}")]
    BadUsage(String),
    /// The title cannot run with this file or this terminal.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(refusal: anyhow::Error) -> Self {
        Self::Refused(format!("{refusal:#}"))
    }
}

type Flow<T = ()> = Result<T, Stop>;

/// What lasts from one title to the next, until the shell exits.
struct Session {
    console: Console,
    dice: Dice,
    is_seeded: bool,
    scores: Scores,
    ppong_speed: ppong::Speed,
    drives: Drives,
    /// Whether they are drive A.
    has_remakes: bool,
    settings: Settings,
    /// Its memory is what `SAVE` writes.
    last_program: Option<Program>,
}

impl Session {
    fn apply(&mut self, options: &Options) -> Flow {
        if let Some(seed) = options.seed {
            self.dice = Dice::new(seed);
            if !std::mem::replace(&mut self.is_seeded, true) {
                self.scores = Scores::default();
            }
        }
        if options.force {
            self.console.force_printer();
        }
        if let Some(path) = &options.printer {
            self.console.print_to(path)?;
        }
        if options.print {
            self.console.start_printing();
        }
        Ok(())
    }
}

/// Runs one command of the shell, or with none the shell itself, on standard input and output.
pub fn run(
    options: &Options,
    cpm: &CpmOptions,
    first: FirstDrive,
    command: &[String],
) -> Result<(), Stop> {
    let mut session = Session {
        drives: cpm.mount(first, options.force)?,
        console: Console::open()?,
        dice: Dice::new(rand::random()),
        is_seeded: false,
        scores: Scores::default(),
        ppong_speed: ppong::Speed::default(),
        has_remakes: first == FirstDrive::Remakes,
        settings: cpm.settings,
        last_program: None,
    };
    session.apply(options)?;
    let outcome = match command.split_first() {
        Some((name, arguments)) => shell::run_directly(&mut session, name, arguments),
        None => shell::run(&mut session),
    };
    session.console.flush()?;
    outcome
}
