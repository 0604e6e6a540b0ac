//! The snapshot that F2 makes of each program, in `quick` in the data folder.
//!
//! A program's is `FOLDER/NAME.z80`, where NAME is its file's name and FOLDER stands for that
//! file's folder. SNAKE has one for each edition. The first release had no FOLDER.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::files;
use super::open::{self, Content};
use super::session::{Game, Session};
use super::writing::{Kind, UserFile};
use crate::spectrum::{Snapshot, formats};

/// In each FOLDER, the file that says which folder it stands for.
const ORIGIN: &str = "folder";
/// What the first release called SNAKE's, from disk and from tape.
const FIRST_DISK_EDITION: &str = "snake-d1ed.z80";
const FIRST_TAPE_EDITION: &str = "snake-51ee.z80";

pub fn save(session: &mut Session) -> anyhow::Result<String> {
    ensure!(session.game().is_none_or(Game::is_running), "The game is still loading");
    let path = own_path(session)?;
    let mut file = UserFile::new(&path, Kind::Any);
    file.make_folder()?;
    if let Some((folder, _)) = program_of(session) {
        let origin = folder.as_os_str().as_encoded_bytes();
        UserFile::new(&path.with_file_name(ORIGIN), Kind::Any).write(origin)?;
    }
    file.write(&formats::write_z80(&session.snapshot()?))?;
    Ok(format!("Quick save: {}", path.display()))
}

pub fn load(session: &mut Session) -> anyhow::Result<String> {
    let own = own_path(session)?;
    let path = if own.exists() { Some(own.clone()) } else { inherited(session)? };
    let path = path.context("This program has no quick save yet; F2 makes one")?;
    let (shown, snapshot) = (path.display(), read(&path)?);
    if path != own && session.game().is_some() {
        session.recover_slots(&snapshot).with_context(|| shown.to_string())?;
        return Ok(format!("Quick load: the slots of {shown}, which is from another SNAKE"));
    }
    session.resume(&snapshot).with_context(|| shown.to_string())?;
    Ok(format!("Quick load: {shown}"))
}

fn read(path: &Path) -> anyhow::Result<Box<Snapshot>> {
    match open::open(path)?.pop().map(|file| file.content) {
        Some(Content::Snapshot(snapshot)) => Ok(snapshot),
        _ => bail!("{}: is not a snapshot", path.display()),
    }
}

fn root() -> anyhow::Result<PathBuf> {
    Ok(files::data_folder()?.join("quick"))
}

/// The folder and the name of the file that was opened.
fn program_of(session: &Session) -> Option<(PathBuf, &OsStr)> {
    let path = session.path()?;
    Some((files::resolve(path.parent()?), path.file_name()?))
}

fn own_path(session: &Session) -> anyhow::Result<PathBuf> {
    let name = match (session.game(), program_of(session)) {
        (Some(game), _) => format!("{}{:08x}", edition_prefix(game), game.edition()).into(),
        (None, Some((folder, name))) => Path::new(&files::path_digest(&folder)).join(name),
        (None, None) => "basic".into(),
    };
    Ok(root()?.join(name).with_added_extension("z80"))
}

fn edition_prefix(game: &Game) -> &'static str {
    if game.is_from_disk() { "snake-disk-" } else { "snake-tape-" }
}

/// The newest that was made in another edition of SNAKE, before the program's file was moved, or
/// by the first release.
fn inherited(session: &Session) -> anyhow::Result<Option<PathBuf>> {
    let root = root()?;
    let candidates: Vec<_> = match (session.game(), program_of(session)) {
        (Some(game), _) => {
            let first = if game.is_from_disk() { FIRST_DISK_EDITION } else { FIRST_TAPE_EDITION };
            let is_edition = |path: &PathBuf| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                name.starts_with(edition_prefix(game)) && name.ends_with(".z80") || name == first
            };
            files::list(&root).filter(is_edition).collect()
        }
        (None, Some((_, name))) => {
            let has_left = |folder: &PathBuf| {
                let origin = fs::read_to_string(folder.join(ORIGIN));
                origin.is_ok_and(|origin| !Path::new(&origin).join(name).exists())
            };
            let folders = files::list(&root).filter(has_left).chain([root.clone()]);
            folders.map(|folder| folder.join(name).with_added_extension("z80")).collect()
        }
        (None, None) => Vec::new(),
    };
    let dated = |path: PathBuf| Some((fs::metadata(&path).ok()?.modified().ok()?, path));
    Ok(candidates.into_iter().filter_map(dated).max().map(|(_, path)| path))
}
