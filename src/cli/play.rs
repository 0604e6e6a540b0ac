//! `zxsnake play`

use std::path::PathBuf;

use super::BadUsage;
use super::emulation::Flags;
use super::lineup::SNAKE_HELP;
use crate::host::session::{Game, Media, Session};
use crate::host::{assets, snakes};
use crate::snake::MAX_SNAKES;
use crate::spectrum::formats;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "SNAKE", help = SNAKE_HELP)]
    snakes: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if args.snakes.len() > MAX_SNAKES {
        let count = args.snakes.len();
        return Err(BadUsage(format!("the game has four slots, too few for {count} snakes")).into());
    }
    let hardware = args.flags.hardware()?;
    let guests: Vec<_> =
        args.snakes.iter().map(|name| snakes::load(name)).collect::<Result<_, _>>()?;
    let mut media = Media::default();
    media.add_tape(formats::read_tap(assets::file("snake.tap")?)?.value);
    let mut session = Session::new(&hardware, media, args.flags.autostart())?;
    session.set_game(Game::new(false, &guests)?);
    args.flags.run(session)
}
