//! Holds today's program to each release: `docs/releases.md` says to what, and how to record one.

mod commands;
#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
#[path = "../common/desktop.rs"]
mod desktop;
mod library;
#[cfg(target_os = "linux")]
mod record;
mod stored;

use std::path::{Path, PathBuf};

use common::Folder;

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises")
}

/// The folder of each release that has been recorded.
fn releases() -> Vec<PathBuf> {
    let all = here().join("releases").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all: Vec<_> = all.collect();
    assert!(!all.is_empty());
    all
}

/// Fills a folder with what a user of that release stored.
fn unpack(release: &Path, folder: Folder) -> Folder {
    let zip = std::fs::File::open(release.join("files.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(folder.path("")).unwrap();
    folder
}
