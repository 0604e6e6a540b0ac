//! Sessions with the user's files in them.

mod builds;
mod changing;
mod game;
mod going_back;
mod interruptions;
mod quick_saves;
mod recordings;
mod released_roms;

use std::fs;
use std::path::{Path, PathBuf};

use super::game::Game;
use super::media;
use super::program::Program;
use crate::assets;
use crate::disk::{self, File, Geometry, Image, Name};
use crate::host::files::{self, sandbox};
use crate::session::{Action, Autostart, Gesture, Input, Session, Setup, Slot};

fn run(session: &mut Session, frames: u32) {
    (0..frames).for_each(|_| session.step());
}

fn image_in(path: &Path) -> Image {
    disk::parse(&fs::read(path).unwrap()).unwrap().image
}

fn write_disk(name: &str, files: &[File]) {
    let mut image = Image::blank(Geometry::STANDARD, Name::BOOT);
    for file in files {
        image.append(file).unwrap();
    }
    fs::create_dir_all(sandbox(name).parent().unwrap()).unwrap();
    fs::write(sandbox(name), image.to_trd()).unwrap();
}

/// A Pentagon at the TR-DOS prompt.
fn at_the_prompt(setup: &Setup, disks: &[&str]) -> Session {
    let paths: Vec<_> = disks.iter().map(|name| sandbox(name)).collect();
    let mut session = Session::new(setup, media::open(&paths).unwrap(), Autostart::Off).unwrap();
    run(&mut session, 150);
    session
}
