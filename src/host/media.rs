//! Gathers the user's files into the media of a session, each with its way back to a file.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::open::{self, Content};
use super::saving::TapeSaver;
use super::snapshots;
use crate::session::{Media, SavedState};

pub fn open(paths: &[PathBuf]) -> anyhow::Result<Media> {
    let mut media = named_after(paths.first().map(PathBuf::as_path));
    for path in paths {
        for opened in open::open(path)? {
            media.warn(opened.warnings);
            match opened.content {
                Content::Disk(image, saver) => media.add_disk(opened.name, image, Some(saver)),
                Content::Tape(tape) => media.add_tape(tape),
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
    Ok(media)
}

/// Nothing yet. What programs save to tape goes to the data folder.
pub fn none() -> Media {
    named_after(None)
}

fn named_after(file: Option<&Path>) -> Media {
    Media::new(file.map(|file| file.display().to_string()), Box::new(TapeSaver::beside(file)))
}
