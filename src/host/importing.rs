//! Puts snakes on the user's disk, as files that the game can load.
//!
//! An open game holds that disk in its drive, and would find it changed by another program. So
//! snakes that come meanwhile wait on a second disk, where `saved:NAME` finds them too, and they
//! are moved across when no game is open.

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::open::open_disk;
use super::snakes::stored::{Stored, stored_on};
use super::writing::{Kind, UserFile};
use super::{files, game_disk, text};
use crate::assets;
use crate::disk::{self, File, Geometry, Image, Name};
use crate::snake::{Snake, record, slots};

/// Begins the name of a file in the data folder that an open game keeps locked.
const OPEN_GAME: &str = ".open-game-";

pub fn waiting_path() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("imported.trd"))
}

/// A snake as a file of the game's, under its own name.
pub fn snake_file(snake: &Snake) -> File {
    let bytes = record::to_bytes(snake);
    let mut file = File::new("", record::FILE_TYPE, 0, &bytes).expect("a record fits in a file");
    file.name = Name(*bytes[record::NAME..].first_chunk().expect("a record holds a name"));
    file
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Added,
    /// Another snake has its name, so its file has a number added.
    Numbered,
    Replaced,
    AlreadyThere,
}

pub struct Imported {
    /// Each snake's file name, and how it came by it.
    pub files: Vec<(String, Outcome)>,
    pub is_waiting: bool,
}

/// Stores all of the snakes or none. Only with `force` does one replace the file of its name.
pub fn import(snakes: &[Snake], force: bool) -> Result<Imported> {
    let is_waiting = is_game_open(&files::data_folder()?);
    let (mut usual, mut waiting) = (Disk::usual()?, Disk::waiting()?);
    // Even when the snakes must wait, this settles their names and shows that they will fit.
    usual.take_in(&waiting.image)?;
    let mut files: Vec<(String, Outcome)> = Vec::new();
    for snake in snakes {
        let is_from_this_run = files.iter().any(|(name, _)| *name == snake.screen_name());
        let (file, outcome) = usual.store(snake_file(snake), force && !is_from_this_run)?;
        ensure!(
            !(is_waiting && outcome == Outcome::Replaced),
            "saved:{}: cannot be replaced while SNAKE is open; close it, or leave out --force",
            file.name
        );
        if is_waiting && outcome != Outcome::AlreadyThere {
            waiting.put(&file)?;
        }
        files.push((file.name.to_string(), outcome));
    }
    if is_waiting {
        waiting.write(force)?;
    } else {
        usual.write(force)?;
        // Only now are its snakes safe. If it stays, they are found to be there already.
        let _ = fs::remove_file(&waiting.path);
    }
    Ok(Imported { files, is_waiting })
}

/// As [`import`], onto the game's disk while that is in the drive of an open game.
pub fn import_onto(image: &mut Image, snakes: &[Snake]) -> Result<Vec<(String, Outcome)>> {
    let mut disk = Disk::new(game_disk::path()?, image.clone());
    let mut files = Vec::new();
    for snake in snakes {
        let (file, outcome) = disk.store(snake_file(snake), false)?;
        files.push((file.name.to_string(), outcome));
    }
    *image = disk.image;
    Ok(files)
}

/// For as long as this lives, imported snakes wait.
pub struct OpenGame(Option<NamedTempFile>);

impl OpenGame {
    pub fn mark() -> Self {
        deliver_waiting_snakes();
        Self(mark_game_open())
    }
}

impl Drop for OpenGame {
    fn drop(&mut self) {
        self.0 = None;
        deliver_waiting_snakes();
    }
}

fn deliver_waiting_snakes() {
    if waiting_path().is_ok_and(|path| path.exists())
        && let Err(error) = import(&[], false)
    {
        text::tell(&format!("warning: imported snakes are not yet on your disk: {error:#}"));
    }
}

/// Where no mark can be made, no snake can be imported either.
fn mark_game_open() -> Option<NamedTempFile> {
    let folder = files::data_folder().ok()?;
    fs::create_dir_all(&folder).ok()?;
    let mark = NamedTempFile::with_prefix_in(OPEN_GAME, folder).ok()?;
    mark.as_file().lock().ok().map(|()| mark)
}

/// A mark that is not locked was left by a game that was killed, and is cleared away.
fn is_game_open(folder: &Path) -> bool {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut marks =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(OPEN_GAME));
    marks.any(|mark| {
        let lock = fs::File::open(mark.path()).map(|file| file.try_lock());
        if let Ok(Ok(())) = lock {
            let _ = fs::remove_file(mark.path());
        }
        matches!(lock, Ok(Err(TryLockError::WouldBlock)))
    })
}

struct Disk {
    path: PathBuf,
    image: Image,
    as_read: Option<Vec<u8>>,
    is_damaged: bool,
    is_changed: bool,
}

impl Disk {
    fn usual() -> Result<Self> {
        Self::open(game_disk::path()?, disk::parse(assets::file("snake.trd")?)?.image)
    }

    fn waiting() -> Result<Self> {
        Self::open(waiting_path()?, Image::blank(Geometry::STANDARD, Name::new("imported")?))
    }

    fn new(path: PathBuf, image: Image) -> Self {
        Self { path, image, as_read: None, is_damaged: false, is_changed: false }
    }

    fn open(path: PathBuf, fresh: Image) -> Result<Self> {
        let mut disk = Self::new(path, fresh);
        if disk.path.exists() {
            let old = open_disk(&disk.path)?;
            old.warnings().iter().for_each(|warning| text::tell(&format!("warning: {warning}")));
            (disk.image, disk.as_read) = (old.image, old.as_read);
            disk.is_damaged = !old.flaws.is_empty();
        }
        Ok(disk)
    }

    fn take_in(&mut self, other: &Image) -> Result<()> {
        other.files().iter().try_for_each(|entry| self.store(other.read(entry), false).map(drop))
    }

    /// Returns the file under the name that it has on the disk.
    fn store(&mut self, mut file: File, may_replace: bool) -> Result<(File, Outcome)> {
        let (stored, own_name) = (stored_on(&self.image), file.name);
        let new = record::from_bytes(file.data()).ok();
        let is_same = |old: &&Stored| match (&old.snake, &new) {
            (Ok(old), Some(new)) => is_same_snake(new, old),
            _ => false,
        };
        for name in own_name.and_numbered() {
            file.name = name;
            let namesakes =
                stored.iter().filter(|old| old.name.eq_ignore_ascii_case(&name.to_string()));
            let (in_slots, in_files): (Vec<_>, Vec<_>) =
                namesakes.partition(|old| old.slot.is_some());
            let outcome = match in_files.first() {
                // `saved:NAME` would go on meaning the snake in the slot.
                _ if !in_slots.iter().all(is_same) => continue,
                Some(old) if is_same(old) => return Ok((file, Outcome::AlreadyThere)),
                Some(old) if may_replace && old.name == own_name.to_string() => Outcome::Replaced,
                Some(_) => continue,
                None if name == own_name => Outcome::Added,
                None => Outcome::Numbered,
            };
            self.put(&file)?;
            return Ok((file, outcome));
        }
        unreachable!("a disk has fewer files than there are numbers")
    }

    fn put(&mut self, file: &File) -> Result<()> {
        let mut put = || {
            self.image.put(file)?;
            // The game must still be able to save its slots.
            if self.image.find(slots::FILE_NAME, slots::FILE_TYPE).is_none() {
                let empty = [0; slots::FILE_SIZE];
                self.image.clone().append(&File::new(
                    slots::FILE_NAME,
                    slots::FILE_TYPE,
                    0,
                    &empty,
                )?)?;
            }
            anyhow::Ok(())
        };
        self.is_changed = true;
        put().with_context(|| {
            let (path, name) = (self.path.display(), file.name);
            format!("{path}: cannot take {name} until `zxsnake disk rm` makes room")
        })
    }

    fn write(&self, force: bool) -> Result<()> {
        if self.is_changed {
            let file = UserFile::new(&self.path, Kind::Disk).expecting(self.as_read.as_deref());
            let mut file = file.with_backup(self.is_damaged).forced(force);
            file.make_folder()?;
            file.write(&self.image.to_trd())?;
        }
        Ok(())
    }
}

/// Whether `new` is `old`, but for a purse that bets have changed or a password that a code lacks.
fn is_same_snake(new: &Snake, old: &Snake) -> bool {
    let mut new = new.clone();
    new.set_purse(old.purse());
    if new.password().is_empty() {
        new.set_password(old.password());
    }
    new == *old
}
