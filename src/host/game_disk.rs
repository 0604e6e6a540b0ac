//! The disk that the game runs from, which is also where the user's snakes live.
//!
//! It is `snakes.trd` in the data folder. Whatever game that file holds is swapped for this build's
//! as it is mounted, so an upgrade brings the new game and keeps the old snakes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::open::open_disk;
use super::saving::DiskSaver;
use super::writing::Places;
use super::{files, media};
use crate::assets;
use crate::disk::{self, Entry, Geometry, Image};
use crate::session::Media;

pub fn path() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("snakes.trd"))
}

/// Nothing is written until the game saves.
pub fn mount() -> Result<Media> {
    let (path, game) = (path()?, disk::parse(assets::file("snake.trd")?)?.image);
    let mut media = media::none();
    let (image, saver) = if path.exists() {
        let advice = "Your snakes' disk is left as it is; move it away to start afresh";
        reopen(&path, game, &mut media).map_err(|error| anyhow::anyhow!("{error:#}\n{advice}"))?
    } else {
        // If this fails the saver finds another place, and says so, once there is something to save.
        let _ = std::fs::create_dir_all(files::data_folder()?);
        let saver = DiskSaver::for_file(&path, None, &game);
        (game, saver)
    };
    media.warn(rescue_notices(&saver));
    media.add_disk(path.display().to_string(), image, Some(Box::new(saver)));
    Ok(media)
}

fn reopen(path: &Path, game: Image, media: &mut Media) -> Result<(Image, DiskSaver)> {
    let old = open_disk(path)?;
    let image = refreshed(&old.image, game)
        .with_context(|| format!("{}: has no room for this version of the game", path.display()))?;
    let saver = DiskSaver::for_file(path, old.as_read.as_deref(), &image);
    media.warn(old.warnings());
    Ok((image, saver))
}

/// A line about each disk to which snakes were rescued, when they could not go to the usual one.
pub fn rescued() -> Vec<String> {
    let blank = Image::zeroed(Geometry::STANDARD);
    path().map(|path| rescue_notices(&DiskSaver::for_file(&path, None, &blank))).unwrap_or_default()
}

fn rescue_notices(saver: &DiskSaver) -> Vec<String> {
    let line = |spare: PathBuf| {
        let spare = out_of_temporary_folder(&spare).unwrap_or(spare);
        let spare = spare.display();
        format!(
            "{spare}: has snakes that could not be saved in the usual place; \
             `zxsnake import {spare}` fetches them, and then you can delete it"
        )
    };
    saver.earlier_spares().into_iter().flatten().map(line).collect()
}

/// The system empties that folder when it likes, so a spare moves to the data folder once it can.
fn out_of_temporary_folder(spare: &Path) -> Option<PathBuf> {
    let home = files::data_folder().ok()?;
    if spare.starts_with(&home) {
        return None;
    }
    let bytes = open_disk(spare).ok()?.as_read?;
    let moved = Places::only_in(&home, "snakes-saved", "trd").create(&bytes).ok()?;
    let _ = std::fs::remove_file(spare);
    Some(moved.path().to_owned())
}

/// The game's disk, with every file of `old` that is not one of the game's own.
fn refreshed(old: &Image, mut game: Image) -> Result<Image> {
    let ours = game.files();
    let is_ours =
        |file: &Entry| ours.iter().any(|own| (&own.name, own.kind) == (&file.name, file.kind));
    for file in old.files().iter().filter(|file| !is_ours(file)) {
        game.append(&old.read(file))?;
    }
    Ok(game)
}
