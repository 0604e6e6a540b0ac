//! The flags that say what the drives are.

use std::path::{Path, PathBuf};

use super::console::Settings;
use super::shell::remakes::Remakes;
use super::{Flow, Stop};
use crate::cpm::{Drives, Letter};
use crate::host::cpm::{current_folder, open_drive};

/// The flags for CP/M programs.
#[derive(clap::Args)]
#[command(next_help_heading = "For CP/M programs")]
pub struct CpmOptions {
    /// Make a folder or a .DSK image a drive, as in B=games or C=disc.dsk
    #[arg(long = "drive", value_name = "LETTER=PATH", value_parser = read_drive)]
    drives: Vec<(Letter, PathBuf)>,
    #[command(flatten)]
    pub(super) settings: Settings,
}

fn read_drive(text: &str) -> Result<(Letter, PathBuf), &'static str> {
    let form = "give a letter from A to P, = and a folder or an image, as in B=games";
    let (letter, path) = text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or(form)?;
    match letter.trim_end_matches(':').to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'P'] => Ok((Letter(letter - b'A'), path.into())),
        _ => Err(form),
    }
}

/// What drive A is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstDrive<'a> {
    Remakes,
    /// Unless a flag names another.
    CurrentFolder,
    Disc(&'a Path),
}

impl CpmOptions {
    pub fn names_drive_a(&self) -> bool {
        self.drives.iter().any(|(letter, _)| *letter == Letter::A)
    }

    /// The current folder is A:, or else B: if something else must be A:.
    pub(super) fn mount(&self, first: FirstDrive, force: bool) -> Flow<Drives> {
        let mut drives = Drives::default();
        match first {
            FirstDrive::Remakes => drives.mount(Letter::A, Box::new(Remakes)),
            FirstDrive::Disc(path) => drives.mount(Letter::A, open_drive(path, force)?),
            FirstDrive::CurrentFolder => {}
        }
        for (letter, path) in &self.drives {
            if let Ok(taken) = drives.drive(*letter) {
                let taken = taken.description();
                return Err(Stop::BadUsage(format!(
                    "{letter}: is {taken} already; choose another letter"
                )));
            }
            drives.mount(*letter, open_drive(path, force)?);
        }
        let letter = if first == FirstDrive::CurrentFolder { Letter::A } else { Letter::B };
        if !drives.has(letter) {
            drives.mount(letter, current_folder(force));
        }
        Ok(drives)
    }
}
