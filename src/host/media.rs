//! Gathers the user's files into the media of a session, each with its way back to a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::open::{self, Content, Opened};
use super::saving::TapeSaver;
use super::snapshots;
use crate::session::{Media, SavedState, Session};
use crate::spectrum::{Cassette, Cheat, Snapshot};

pub fn open(paths: &[PathBuf]) -> anyhow::Result<Media> {
    gather(named_after_first(paths), paths, Ok)
}

/// As [`open`], with `snapshot` in place of the first file.
pub fn open_beside(snapshot: Snapshot, paths: &[PathBuf]) -> anyhow::Result<Media> {
    let mut media = named_after_first(paths);
    media
        .add_snapshot(SavedState::new(snapshot.into())?, |_, _| unreachable!("it has no disks"))?;
    gather(media, &paths[1..], Ok)
}

/// As [`open`], with its [newest spare](spares_of) in place of each disk that has one.
pub fn open_with_saves(paths: &[PathBuf]) -> anyhow::Result<Media> {
    gather(named_after_first(paths), paths, |opened| match newest_spare(&opened) {
        Some(spare) => Ok(open::open(&spare)?.swap_remove(0)),
        None => Ok(opened),
    })
}

/// For the disks in these files, the newest file to which each was saved in place of its own.
pub fn spares_of(paths: &[PathBuf]) -> Vec<PathBuf> {
    // A pipe cannot be read twice.
    let opened = paths.iter().filter(|path| path.is_file()).flat_map(|path| open::open(path));
    opened.flatten().filter_map(|opened| newest_spare(&opened)).collect()
}

fn newest_spare(opened: &Opened) -> Option<PathBuf> {
    let Content::Disk(_, saver) = &opened.content else { return None };
    saver.earlier_spares().into_iter().find_map(|mut spares| spares.pop())
}

fn gather(
    mut media: Media,
    paths: &[PathBuf],
    substitute: impl Fn(Opened) -> anyhow::Result<Opened>,
) -> anyhow::Result<Media> {
    for path in paths {
        for opened in open::open(path)? {
            let opened = substitute(opened)?;
            media.warn(opened.warnings);
            match opened.content {
                Content::Disk(image, saver) => media.add_disk(opened.name, image, Some(saver)),
                Content::Tape(tape) => media.add_tape(tape),
                Content::Cheats(cheats) => media.add_cheats(cheats),
                Content::Snapshot(file) => SavedState::new(*file)
                    .and_then(|saved| {
                        media.add_snapshot(saved, |image, link| {
                            let (name, saver) = snapshots::disk_saver(path, image, link);
                            (name, Box::new(saver))
                        })
                    })
                    .context(opened.name)?,
            }
        }
    }
    if let Some(first) = paths.first() {
        ensure!(
            !media.is_empty(),
            "{}: is a list of cheats; name it after its game",
            first.display()
        );
        media.add_cheats(cheats_beside(first));
    }
    Ok(media)
}

/// Puts a tape into the deck of a running session, and returns any warnings. Of a zip with two
/// sides, the second follows on from the first.
pub fn insert_tape(session: &mut Session, path: &Path) -> anyhow::Result<Option<String>> {
    let (mut whole, mut lines) = (None::<Cassette>, Vec::new());
    for Opened { content, warnings, .. } in open::open(path)? {
        if let Content::Tape(tape) = content {
            whole.get_or_insert_default().append(tape);
            lines.extend(warnings);
        }
    }
    session.insert_tape(
        whole.with_context(|| format!("{}: holds no tape; open it to start it", path.display()))?,
    );
    Ok((!lines.is_empty()).then(|| lines.join("\n")))
}

/// Those of a `.pok` with the game's own name. Nobody asked for it, so its faults go untold.
fn cheats_beside(game: &Path) -> Vec<Cheat> {
    let file = ["pok", "POK"].map(|it| game.with_extension(it)).into_iter().find(|it| it.is_file());
    let opened = file.and_then(|file| open::open(&file).ok()?.pop());
    match opened.map(|opened| opened.content) {
        Some(Content::Cheats(cheats)) => cheats,
        _ => Vec::new(),
    }
}

/// Offers the cheats of a file in a running session.
pub fn add_cheats(session: &mut Session, path: &Path) -> anyhow::Result<()> {
    let cheats = open::open(path)?.into_iter().find_map(|opened| match opened.content {
        Content::Cheats(cheats) => Some(cheats),
        _ => None,
    });
    session.add_cheats(cheats.with_context(|| format!("{}: holds no cheats", path.display()))?);
    Ok(())
}

/// Nothing yet. What programs save to tape goes to the data folder.
pub fn none() -> Media {
    named_after(None)
}

fn named_after_first(paths: &[PathBuf]) -> Media {
    named_after(paths.first().map(PathBuf::as_path))
}

fn named_after(file: Option<&Path>) -> Media {
    Media::new(file.map(|file| file.display().to_string()), Box::new(TapeSaver::beside(file)))
}
