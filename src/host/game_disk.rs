//! The disk that the game runs from, which is also where the user's snakes live.
//!
//! It is `snakes.trd` in the data folder. Whatever game that file holds is swapped for this build's
//! as it is mounted, so an upgrade brings the new game and keeps the old snakes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::open::open_disk;
use super::saving::DiskSaver;
use super::writing::{Kind, Places, UserFile};
use super::{files, media};
use crate::assets;
use crate::disk::{self, Entry, Geometry, Image};
use crate::session::Media;
use crate::snake::{record, slots};

/// The files that the game makes for itself, and their sectors.
const SAVES: [(&str, u16); 2] = [(slots::FILE_NAME, 18), ("campaign", 88)];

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
    let (image, overflow) = refreshed(&old.image, game)
        .with_context(|| format!("{}: has no room for this version of the game", path.display()))?;
    let saver = DiskSaver::for_file(path, old.as_read.as_deref(), &image);
    media.warn(old.warnings());
    if let Some(overflow) = overflow {
        media.warn(vec![keep_overflow(path, &overflow)?]);
    }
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

/// The game's disk, with every file of `old` that is not one of the game's own; and a second disk
/// with those that no longer fit, which are never snakes or saves.
fn refreshed(old: &Image, mut game: Image) -> Result<(Image, Option<Image>)> {
    let ours = game.files();
    let is_ours =
        |file: &Entry| ours.iter().any(|own| (&own.name, own.kind) == (&file.name, file.kind));
    let is_saved = |file: &Entry| [record::FILE_TYPE, slots::FILE_TYPE].contains(&file.kind);
    let files: Vec<_> = old.files().into_iter().filter(|file| !is_ours(file)).collect();
    let saved = files.iter().filter(|file| is_saved(file)).map(|file| u16::from(file.sectors));
    let to_come = SAVES.iter().filter(|save| old.find(save.0, slots::FILE_TYPE).is_none());
    let needed = saved.chain(to_come.map(|save| save.1)).sum();
    let mut room = game.free_sectors().saturating_sub(needed);
    let mut overflow = None;
    for file in &files {
        let left = room.checked_sub(if is_saved(file) { 0 } else { file.sectors.into() });
        room = left.unwrap_or(room);
        let disk = match left {
            Some(_) => &mut game,
            None => overflow.get_or_insert_with(|| Image::blank(Geometry::STANDARD, old.label())),
        };
        disk.append(&old.read(file))?;
    }
    Ok((game, overflow))
}

/// Its name comes from its contents, so a start that saves nothing makes no second copy.
fn keep_overflow(path: &Path, overflow: &Image) -> Result<String> {
    let bytes = overflow.to_trd();
    let kept = path.with_file_name(format!("snakes-other-{:08x}.trd", crc32fast::hash(&bytes)));
    if !kept.exists() {
        UserFile::new(&kept, Kind::Any).write(&bytes)?;
    }
    let names: Vec<_> = overflow.files().iter().map(Entry::full_name).collect();
    let (path, kept, names) = (path.display(), kept.display(), names.join(", "));
    Ok(format!("{path}: the game has grown, so these files have moved to {kept}: {names}"))
}
