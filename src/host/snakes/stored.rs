//! The snakes on a disk, and on the user's own.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::Found;
use super::named::{Named, unique_name};
use crate::disk::Image;
use crate::host::open::open_disk;
use crate::host::{game_disk, importing};
use crate::snake::record::{self, RecordError};
use crate::snake::{Snake, slots};

pub(super) fn saved() -> Result<Vec<Named>> {
    let (usual, waiting) = (game_disk::path()?, importing::waiting_path()?);
    let disks: Vec<&Path> = [&*usual, &*waiting].into_iter().filter(|path| path.exists()).collect();
    let advice = "make one in the game first, or import one";
    ensure!(!disks.is_empty(), "{}: no snake has been saved yet; {advice}", usual.display());
    on_disks(&disks)
}

/// The snake that cannot be found may be on one of them.
pub(super) fn with_rescued_disks(error: anyhow::Error) -> anyhow::Error {
    anyhow!([vec![format!("{error:#}")], game_disk::rescued()].concat().join("\n"))
}

pub(super) fn on_disks(paths: &[&Path]) -> Result<Vec<Named>> {
    let mut all: Vec<Named> = Vec::new();
    for path in paths {
        for Stored { name, slot, snake } in stored_on(&open_disk(path)?.image) {
            let namesakes = || all.iter().filter(|known| known.name == name);
            if slot.is_none()
                && snake.is_ok()
                && namesakes().any(|known| known.snake() == snake.as_ref().ok())
            {
                continue;
            }
            let ordinal = namesakes().count() + 1;
            let place = slot.map_or(format!("the file {name}.S"), |slot| format!("slot {slot}"));
            let source = format!("{}:{}", path.display(), unique_name(&name, ordinal));
            let snake = snake.map_err(|error| anyhow!("{source}: {error}"));
            all.push(Named { name, ordinal, place, found: Found { source, snake } });
        }
    }
    let advice = "the game's FILE menu saves them there";
    ensure!(!all.is_empty(), "{}: there are no snakes on this disk; {advice}", paths[0].display());
    Ok(all)
}

/// A record on a disk.
pub struct Stored {
    /// The file's name or, in a slot, the snake's.
    pub name: String,
    /// From 1, or `None` for a file of its own.
    pub slot: Option<usize>,
    pub snake: Result<Snake, RecordError>,
}

/// The game's slots come before the snake files, since they hold the latest changes.
pub fn stored_on(image: &Image) -> Vec<Stored> {
    let slots_file = image.find(slots::FILE_NAME, slots::FILE_TYPE).map(|entry| image.read(&entry));
    let records = slots_file.iter().filter_map(|file| slots::newest(file.data())).flatten();
    let in_slots = (1..).zip(records).filter_map(|(slot, bytes)| {
        let snake = record::from_bytes(bytes).ok()?;
        Some(Stored { name: snake.screen_name(), slot: Some(slot), snake: Ok(snake) })
    });
    let entries = image.files().into_iter().filter(|entry| entry.kind == record::FILE_TYPE);
    let in_files = entries.map(|entry| Stored {
        name: entry.name.to_string(),
        slot: None,
        snake: record::from_bytes(image.read(&entry).data()),
    });
    in_slots.chain(in_files).collect()
}
