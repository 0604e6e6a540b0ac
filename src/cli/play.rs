//! `zxsnake play`

use std::path::PathBuf;

use super::BadUsage;
use super::arenas::ArenaFlag;
use super::emulation::Flags;
use super::lineup::SNAKE_HELP;
use crate::assets;
use crate::host::emulator::Emulator;
use crate::host::game::Game;
use crate::host::launch::Launch;
use crate::host::program::Program;
use crate::host::{game_disk, importing, media, snakes};
use crate::session::{Media, Session, Setup};
use crate::snake::MAX_SNAKES;
use crate::spectrum::{Core, Model, formats};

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
    let mut setup = args.flags.setup()?;
    let launch =
        Launch { setup: setup.clone(), files: Vec::new(), autostart: args.flags.autostart() };
    setup.model = setup.demanded_model().or(Some(Model::Sinclair128));
    let on_rustzx = Setup { core: Some(Core::Rustzx), ..setup.clone() };
    if setup.core.is_none() && on_rustzx.check().is_ok() {
        setup = on_rustzx;
    }
    let guests: Vec<_> =
        args.snakes.iter().map(|name| snakes::load(name)).collect::<Result<_, _>>()?;
    let arena = args.arena.asked_for(&guests, &args.snakes)?;
    importing::while_game_is_open(|| {
        let media = if args.tape { tape()? } else { game_disk::mount()? };
        let mut session = Session::new(&setup, media, launch.autostart)?;
        let game = Game::new(!args.tape, session.machine().model(), &guests)?.in_arena(arena);
        let program = Program::BuiltIn(game.edition());
        session.set_assistant(game);
        args.flags.run(Emulator { session, program, launch })
    })
}

fn tape() -> anyhow::Result<Media> {
    let mut media = media::none();
    media.add_tape(formats::read_tap(assets::file("snake.tap")?)?.value);
    Ok(media)
}
