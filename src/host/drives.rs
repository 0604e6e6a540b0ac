//! Puts the user's disk files into the drives of a running session, and makes new ones.
//!
//! Each job returns what to tell the user.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::open::{self, Content, Opened};
use super::program::Program;
use super::saving::DiskSaver;
use super::writing::{Kind, Places, UserFile};
use super::{links, snapshots};
use crate::disk::{Geometry, Image, Name};
use crate::session::{Disk, Session};

pub fn letter(drive: usize) -> char {
    char::from(b'A' + drive as u8)
}

/// Of a zip with several disks the first goes in, and the others wait on the shelf.
pub fn insert(session: &mut Session, drive: usize, path: &Path) -> anyhow::Result<String> {
    // The file may be that of a disk which has yet to be saved.
    session.prepare_to_pause();
    let (mut numbers, mut lines) = (Vec::new(), Vec::new());
    for Opened { name, content, warnings } in open::open(path)? {
        if let Content::Disk(image, saver) = content {
            numbers.push(session.add_disk(Disk::new(name, image, Some(saver)))?);
            lines.extend(warnings);
        }
    }
    ensure!(!numbers.is_empty(), "{}: holds no disk; open it to start it", path.display());
    lines.push(set(session, drive, Some(numbers[0]))?);
    Ok(lines.join("\n"))
}

/// With `None` it ejects.
pub fn set(session: &mut Session, drive: usize, number: Option<usize>) -> anyhow::Result<String> {
    session.set_drive(drive, number)?;
    let name = number.map_or("empty", |number| session.disks()[number].name);
    Ok(format!("Drive {}: {name}", letter(drive)))
}

pub fn protect(session: &mut Session, drive: usize, is_protected: bool) -> anyhow::Result<String> {
    let subject = format!("Drive {}", letter(drive));
    session.protect_disk(drive, is_protected).context(subject.clone())?;
    Ok(format!("{subject}: {}", if is_protected { "write-protected" } else { "takes writes" }))
}

/// A formatted disk, in a new file that replaces nothing. With no `path` it goes beside the program.
pub fn make(
    session: &mut Session,
    program: &Program,
    drive: usize,
    path: Option<&Path>,
) -> anyhow::Result<String> {
    session.check_drive(drive)?;
    let image = Image::blank(Geometry::STANDARD, Name::new("saves")?);
    let bytes = image.to_trd();
    let path = match path {
        Some(path) => {
            ensure!(
                !path.exists(),
                "{}: exists already; insert it, or name another",
                path.display()
            );
            UserFile::new(path, Kind::Disk).expecting(None).write(&bytes)?;
            path.to_owned()
        }
        None => places(program).create(&bytes)?.path().to_owned(),
    };
    let saver = DiskSaver::for_file(&path, Some(&bytes), &image).without_backup();
    let disk = Disk::new(path.display().to_string(), image, Some(Box::new(saver)));
    let number = session.add_disk(disk)?;
    set(session, drive, Some(number))
}

/// The disks that were [made](make) for a program, with the latest first.
pub fn made_for(program: &Program) -> Vec<PathBuf> {
    places(program).existing().into_iter().flat_map(|paths| paths.into_iter().rev()).collect()
}

fn places(program: &Program) -> Places {
    let beside = program.file().filter(|file| file.is_file());
    Places::new(beside, &format!("{}-disk", program.stem()), "trd")
}

/// A disk that was in the machine when the state at `path` was saved. Disks never go back in time,
/// so it is the one in its own file today, and only failing that the state's copy.
pub fn disk_of_state(path: &Path, copy: &Image, link: Option<&str>) -> Disk {
    let file = link.and_then(links::file_of).filter(|file| file.is_file());
    let mut found = file.and_then(|file| open::open(&file).ok()).unwrap_or_default();
    if let Some(Opened { name, content: Content::Disk(image, saver), .. }) = found.pop()
        && found.is_empty()
    {
        return Disk::new(name, image, Some(saver));
    }
    let (name, saver) = snapshots::disk_saver(path, copy, link);
    Disk::new(name, copy.clone(), Some(Box::new(saver)))
}
