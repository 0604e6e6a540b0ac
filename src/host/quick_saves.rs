//! The saved states of each program: the one that F2 makes, in `quick` in the data folder, and the
//! numbered ones of the menu, in `states/N`.
//!
//! A program's is `FOLDER/NAME.szx`, or `.z80` on rustzx-core, where NAME is its file's name and
//! FOLDER stands for that file's folder. A built-in program has one for each edition. The first
//! release had no FOLDER.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};

use super::open::{self, Content};
use super::program::{Edition, Program};
use super::snapshots::Format;
use super::writing::{Kind, UserFile};
use super::{drives, files};
use crate::session::{SavedState, Session, Slot};
use crate::spectrum::Core;

/// In each FOLDER, the file that says which folder it stands for.
const ORIGIN: &str = "folder";

const FORMATS: [Format; 2] = [Format::Z80, Format::Szx];

/// Returns what to tell the user.
pub fn save(session: &mut Session, program: &Program, slot: Slot) -> anyhow::Result<String> {
    ensure!(session.assistant().is_none_or(|it| it.is_running()), "The game is still loading");
    let format = if session.machine().core() == Core::Own { Format::Szx } else { Format::Z80 };
    let path = own_stem(program, slot)?.with_added_extension(format.extension());
    let mut file = UserFile::new(&path, Kind::Any);
    file.make_folder()?;
    if let Some((folder, _)) = place_of(program) {
        let origin = folder.as_os_str().as_encoded_bytes();
        UserFile::new(&path.with_file_name(ORIGIN), Kind::Any).write(origin)?;
    }
    let bytes = format.encode(&session.quick_snapshot()?);
    file.write(&bytes.with_context(|| path.display().to_string())?)?;
    Ok(match slot {
        Slot::Quick => format!("Quick save: {}", path.display()),
        Slot::Numbered(number) => format!("State {number} saved: {}", path.display()),
    })
}

pub fn load(session: &mut Session, program: &Program, slot: Slot) -> anyhow::Result<String> {
    let (done, lack) = match slot {
        Slot::Quick => ("Quick load".into(), "quick save yet; F2 makes one".into()),
        Slot::Numbered(number) => (format!("State {number} loaded"), format!("state {number}")),
    };
    let own = own(program, slot)?;
    let path = if own.is_some() { own.clone() } else { inherited(program, slot)? };
    let path = path.with_context(|| format!("This program has no {lack}"))?;
    let (shown, mut saved) = (path.display(), read(&path)?);
    if let Program::BuiltIn(Edition { work, title, .. }) = program
        && own.is_none()
    {
        session.recover_work(&saved).with_context(|| shown.to_string())?;
        return Ok(format!("{done}: {work} of {shown}, which is from another {title}"));
    }
    session
        .gather_disks(&mut saved, |floppy, link| drives::disk_of_state(&path, floppy.image(), link))
        .and_then(|()| session.resume(&saved))
        .with_context(|| shown.to_string())?;
    Ok(format!("{done}: {shown}"))
}

/// For a session that has only just started, and so has nothing to lose: puts in the tape of a state,
/// which may be another side than the one that was opened.
pub fn bring_tape(session: &mut Session, program: &Program, slot: Slot) -> anyhow::Result<()> {
    let Some((_, path)) = find(program, slot) else { return Ok(()) };
    let tape = read(&path)?.file.tape;
    if !tape.is_empty() && tape != session.machine().tape() {
        session.insert_tape(Arc::unwrap_or_clone(tape));
    }
    Ok(())
}

/// The file that [`load`] would take, and when it was saved.
pub fn find(program: &Program, slot: Slot) -> Option<(SystemTime, PathBuf)> {
    dated(own(program, slot).ok()?.or_else(|| inherited(program, slot).ok()?)?)
}

fn own(program: &Program, slot: Slot) -> anyhow::Result<Option<PathBuf>> {
    Ok(newest(with_extensions(own_stem(program, slot)?)))
}

pub fn read(path: &Path) -> anyhow::Result<SavedState> {
    match open::open(path)?.pop().map(|file| file.content) {
        Some(Content::Snapshot(file)) => SavedState::new(*file).context(path.display().to_string()),
        _ => bail!("{}: is not a snapshot", path.display()),
    }
}

fn root(slot: Slot) -> anyhow::Result<PathBuf> {
    Ok(match slot {
        Slot::Quick => files::data_folder()?.join("quick"),
        Slot::Numbered(number) => files::data_folder()?.join("states").join(number.to_string()),
    })
}

/// The folder and the name of the file that was opened.
fn place_of(program: &Program) -> Option<(PathBuf, &OsStr)> {
    let path = program.file()?;
    Some((files::resolve(path.parent()?), path.file_name()?))
}

/// Its path without an extension.
fn own_stem(program: &Program, slot: Slot) -> anyhow::Result<PathBuf> {
    let name = match (program, place_of(program)) {
        (Program::BuiltIn(edition), _) => {
            format!("{}{:08x}", edition.prefix, edition.checksum).into()
        }
        (_, Some((folder, name))) => Path::new(&files::path_digest(&folder)).join(name),
        (_, None) => "basic".into(),
    };
    Ok(root(slot)?.join(name))
}

/// The newest that was made in another edition, before the program's file was moved, or
/// by the first release.
fn inherited(program: &Program, slot: Slot) -> anyhow::Result<Option<PathBuf>> {
    let root = root(slot)?;
    let candidates: Vec<_> = match (program, place_of(program)) {
        (Program::BuiltIn(edition), _) => {
            let first = format!("{}.z80", edition.first);
            let is_edition = |path: &PathBuf| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                name.starts_with(edition.prefix) && Format::of(path).is_some() || name == first
            };
            files::list(&root).filter(is_edition).collect()
        }
        (_, Some((_, name))) => {
            let has_left = |folder: &PathBuf| {
                let origin = fs::read_to_string(folder.join(ORIGIN));
                origin.is_ok_and(|origin| !Path::new(&origin).join(name).exists())
            };
            let folders = files::list(&root).filter(has_left).chain([root.clone()]);
            folders.flat_map(|folder| with_extensions(folder.join(name))).collect()
        }
        (_, None) => Vec::new(),
    };
    Ok(newest(candidates))
}

fn with_extensions(stem: PathBuf) -> [PathBuf; 2] {
    FORMATS.map(|format| stem.with_added_extension(format.extension()))
}

fn newest(paths: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    paths.into_iter().filter_map(dated).max().map(|(_, path)| path)
}

fn dated(path: PathBuf) -> Option<(SystemTime, PathBuf)> {
    Some((fs::metadata(&path).ok()?.modified().ok()?, path))
}
