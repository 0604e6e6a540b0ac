//! `zxsnake play`

use std::path::PathBuf;

use super::BadUsage;
use super::arenas::ArenaFlag;
use super::emulation::Flags;
use super::lineup::SNAKE_HELP;
use crate::host::launch::Launch;
use crate::host::{game, snakes};
use crate::snake::MAX_SNAKES;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "SNAKE", help = SNAKE_HELP)]
    snakes: Vec<PathBuf>,
    #[command(flatten)]
    arena: ArenaFlag,
    /// Load the game from tape; it then saves snakes only when asked, and to tape
    #[arg(long)]
    tape: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if args.snakes.len() > MAX_SNAKES {
        let count = args.snakes.len();
        return Err(BadUsage(format!("the game has four slots, too few for {count} snakes")).into());
    }
    let launch = Launch::new(args.flags.setup()?, Vec::new(), args.flags.autostart());
    let guests: Vec<_> =
        args.snakes.iter().map(|name| snakes::load(name)).collect::<Result<_, _>>()?;
    let arena = args.arena.asked_for(&guests, &args.snakes)?;
    args.flags.run(game::start(launch, !args.tape, &guests, arena)?)
}
