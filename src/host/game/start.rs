//! Starts SNAKE, from the user's disk or from its tape.

use super::Game;
use crate::assets;
use crate::host::emulator::Emulator;
use crate::host::importing::OpenGame;
use crate::host::launch::Launch;
use crate::host::program::Program;
use crate::host::{game_disk, media};
use crate::session::{Media, Session, Setup};
use crate::snake::{Arena, Snake};
use crate::spectrum::{Core, Model, formats};

/// With no `arena`, the game starts in the one of its own choice.
pub fn start(
    launch: Launch,
    from_disk: bool,
    guests: &[Snake],
    arena: Option<Arena>,
) -> anyhow::Result<Emulator> {
    let mark = OpenGame::mark();
    let media = if from_disk { game_disk::mount()? } else { tape()? };
    let mut session = Session::new(&setup_for(&launch.setup), media, launch.autostart)?;
    let game = Game::new(from_disk, session.machine().model(), guests)?;
    let program = Program::BuiltIn(game.edition());
    session.set_assistant(Game { arena, _mark: Some(mark), ..game });
    Ok(Emulator { session, program, launch })
}

/// A 128K on rustzx-core, as far as the user leaves that open.
fn setup_for(asked: &Setup) -> Setup {
    let setup =
        Setup { model: asked.demanded_model().or(Some(Model::Sinclair128)), ..asked.clone() };
    let on_rustzx = Setup { core: Some(Core::Rustzx), ..setup.clone() };
    if setup.core.is_none() && on_rustzx.check().is_ok() { on_rustzx } else { setup }
}

fn tape() -> anyhow::Result<Media> {
    let mut media = media::none();
    media.add_tape(formats::read_tap(assets::file("snake.tap")?)?.value);
    Ok(media)
}
