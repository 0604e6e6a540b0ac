//! The files that the window's keys make in the data folder: quick saves and screenshots.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::host::open::{self, Content};
use crate::host::session::Session;
use crate::host::{capture, files, saving};
use crate::spectrum::formats;

/// Each program has a quick save of its own, named after the file that it came from.
fn quick_save_path(session: &Session) -> anyhow::Result<PathBuf> {
    let mut name = match session.game() {
        Some(game) => game.edition().into(),
        None => session.path().and_then(Path::file_name).unwrap_or("basic".as_ref()).to_owned(),
    };
    name.push(".z80");
    Ok(files::data_folder()?.join("quick").join(name))
}

fn make_folder_of(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("{}: cannot be made", folder.display()))
}

pub fn quick_save(session: &mut Session) -> anyhow::Result<String> {
    ensure!(session.game().is_none_or(|game| game.is_running()), "The game is still loading");
    let path = quick_save_path(session)?;
    make_folder_of(&path)?;
    files::write_atomically(&path, &formats::write_z80(&session.snapshot()?))?;
    Ok(format!("Quick save: {}", path.display()))
}

pub fn quick_load(session: &mut Session) -> anyhow::Result<String> {
    let path = quick_save_path(session)?;
    ensure!(path.exists(), "This program has no quick save yet; F2 makes one");
    let Some(Content::Snapshot(snapshot)) = open::open(&path)?.pop().map(|file| file.content)
    else {
        bail!("{}: is not a snapshot", path.display());
    };
    session.resume(&snapshot).with_context(|| path.display().to_string())?;
    Ok(format!("Quick load: {}", path.display()))
}

pub fn screenshot(session: &Session) -> anyhow::Result<String> {
    let program = session.path().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
    let stem = program.unwrap_or("zxsnake".into());
    let place = files::data_folder()?.join("screenshots").join("new.png");
    make_folder_of(&place)?;
    let png = capture::png(session.machine().picture())?;
    Ok(format!("Screenshot: {}", saving::save_new(Some(&place), &stem, "png", &png)?.display()))
}
