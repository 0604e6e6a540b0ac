//! The command line: arguments in, text or JSON out, and a file to a subcommand.

mod arenas;
mod battle;
mod completions;
mod cpm;
mod debug;
mod disk;
mod emulation;
mod evolve;
mod explain;
mod export;
mod hill;
mod history;
mod import;
mod league;
mod lineup;
mod output;
mod phrases;
mod play;
mod puzzle;
mod run;
mod shorthand;
mod show;
mod timing;
mod titles;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::text;

/// A ZX Spectrum with the programming game SNAKE, a real-time TR-DOS drive and twelve terminal titles
#[derive(Parser)]
#[command(name = "zxsnake", version)]
#[command(
    override_usage = "zxsnake            play SNAKE\n       zxsnake <FILE>...  start a disk, tape, snapshot or CP/M program\n       zxsnake <COMMAND>"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play SNAKE in a window, with the given snakes in its slots (the default)
    Play(play::Args),
    /// Start a disk, a tape or a snapshot, or with no file the bare machine
    Run(run::Args),
    /// Start a program under a debugger that can also run backwards
    Debug(debug::Args),
    /// Fight a match between two to four snakes
    Battle(battle::Args),
    /// Print a snake as .snake text, or as a one-line code
    Show(show::Args),
    /// Put snakes or codes on your disk, as saved:NAME
    Import(import::Args),
    /// Say why snakes did what they did, over a match or in one tick
    Explain(explain::Args),
    /// Rank many snakes by playing them in pairs
    League(league::Args),
    /// Challenge a king-of-the-hill contest that is kept in a folder
    Hill(hill::Args),
    /// Breed a snake that beats others
    Evolve(evolve::Args),
    /// List the puzzles, show one, or try a snake on it
    Puzzle(puzzle::Args),
    /// List the arenas, or print one as .arena text
    Arenas(arenas::Args),
    /// List, change, convert and check TR-DOS disk images
    Disk(disk::Args),
    /// Compare how loaders fare on normal, turbo, inhibited and instant drives
    Timing(timing::Args),
    /// Write the tape, the disk and the DOS ROM, for other emulators and real machines
    Export(export::Args),
    /// List the old versions of files that zxsnake has replaced, or bring one back
    History(history::Args),
    /// Play the twelve vintage titles at an A> prompt, or start one of them
    Titles(titles::Args),
    /// Run a CP/M 2.2 program from a folder or a .DSK image, or open its A> prompt
    Cpm(cpm::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(&args),
            Self::Run(args) => run::run(&args),
            Self::Debug(args) => debug::run(&args),
            Self::Battle(args) => battle::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Import(args) => import::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::League(args) => league::run(&args),
            Self::Hill(args) => hill::run(&args),
            Self::Evolve(args) => evolve::run(&args),
            Self::Puzzle(args) => puzzle::run(&args),
            Self::Arenas(args) => arenas::run(&args),
            Self::Disk(args) => disk::run(&args),
            Self::Timing(args) => timing::run(&args),
            Self::Export(args) => export::run(&args),
            Self::History(args) => history::run(&args),
            Self::Titles(args) => titles::run(&args),
            Self::Cpm(args) => cpm::run(&args),
            Self::Completions(args) => completions::run(&args),
        }
    }
}

/// Runs the program on the process's arguments: 0 is success, 1 a refusal or failure, 2 bad usage.
pub fn main() -> ExitCode {
    match Cli::parse_from(shorthand::spell_out(std::env::args_os().collect())).command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            text::tell(&format!("{error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    }
}

/// Arguments that clap accepts one by one but that make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
