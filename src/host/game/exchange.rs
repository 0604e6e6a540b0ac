//! Brings snakes onto the disk of the running game, and sends them out of it.

use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::SLOTS;
use crate::host::importing::{self, Outcome};
use crate::host::program::{Exchange, Export};
use crate::host::snakes::stored::stored_on;
use crate::host::snakes::{self, TEXT_LIMIT};
use crate::session::Session;
use crate::snake::slots::{self, SavedSlots};
use crate::snake::{Snake, code, record};
use crate::text::listed;

pub struct Snakes;

impl Exchange for Snakes {
    fn noun(&self) -> &'static str {
        "snake"
    }

    fn import_file(&self, session: &mut Session, path: &Path) -> anyhow::Result<String> {
        import(session, &snakes::load_every(&[path.to_owned()])?)
    }

    /// The text is never taken for a path, since it may be a stranger's.
    fn import_text(&self, session: &mut Session, text: &str) -> anyhow::Result<String> {
        ensure!(text.len() <= TEXT_LIMIT, "The clipboard holds far more than a snake");
        let codes: Result<Vec<_>, _> = code::find_all(text).into_iter().collect();
        match (Snake::parse(text.as_bytes(), "pasted"), codes.context("The clipboard")) {
            (Ok(snake), _) if snake.numbered_cards().next().is_some() => import(session, &[snake]),
            (_, Ok(none)) if none.is_empty() => {
                bail!("The clipboard holds no snake; copy a code that begins with zxsnake1")
            }
            (_, codes) => import(session, &codes?),
        }
    }

    fn exports(&self, session: &Session) -> Vec<Export> {
        let machine = session.machine();
        // Memory has the latest of the slots, unless a puzzle has their place.
        let in_memory = SavedSlots::from_memory(&machine.peek_bytes(SLOTS, slots::COPY_SIZE));
        let in_slots = (1..).zip(in_memory.iter().flat_map(SavedSlots::records));
        let in_slots = in_slots.map(|(slot, bytes)| (Some(slot), record::from_bytes(bytes)));
        let floppy = machine.beta().and_then(|beta| beta.floppy(0));
        let on_disk = floppy.into_iter().flat_map(|floppy| stored_on(floppy.image()));
        let on_disk = on_disk.filter(|stored| stored.slot.is_none() || in_memory.is_none());
        let export = |(slot, snake): (Option<usize>, Result<Snake, _>)| {
            let mut snake = snake.ok()?;
            snake.set_password("");
            let place = slot.map_or("on the disk".into(), |slot| format!("slot {slot}"));
            let (name, code) = (snake.name().to_owned(), code::encode(&snake));
            Some(Export { name, place, code, text: snake.to_string() })
        };
        in_slots.chain(on_disk.map(|it| (it.slot, it.snake))).filter_map(export).collect()
    }
}

fn import(session: &mut Session, snakes: &[Snake]) -> anyhow::Result<String> {
    ensure!(session.assistant().is_some_and(|it| it.is_running()), "The game is still loading");
    ensure!(
        session.disks().iter().any(|disk| disk.drive == Some(0)),
        "The game from tape has no disk to bring a snake to; start it without --tape"
    );
    let files = session.edit_disk(|image| importing::import_onto(image, snakes))?;
    let names = listed(files.iter().map(|(name, _)| name));
    let is_new = files.iter().any(|(_, outcome)| *outcome != Outcome::AlreadyThere);
    let done = if is_new { "Brought in" } else { "Already on the disk" };
    Ok(format!("{done}: {names}. Open FILE, and LOAD puts a snake in a slot"))
}
