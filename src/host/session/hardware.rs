//! Chooses the machine and the DOS ROM, from what the user asked for and what was opened.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::media::{Kind, Media};
use super::start::Autostart;
use super::tape_trial::TapeSetup;
use crate::beta::DriveSettings;
use crate::host::{assets, files};
use crate::spectrum::{BANK_SIZE, Config, CpuSpeed, DosConfig, Machine, Model};

/// The machine always makes sound at this rate, so that a WAV does not depend on the host.
pub const SOUND_RATE: u32 = 48_000;

#[derive(Clone, Default)]
pub struct Hardware {
    /// With `None`, the first file decides.
    pub model: Option<Model>,
    pub cpu_speed: CpuSpeed,
    pub drives: DriveSettings,
    /// With `None`, `trdos.rom` in the data folder, or failing that the built-in ROM.
    pub dos_rom: Option<PathBuf>,
    /// Whether the disks are write-protected.
    pub read_only: bool,
    pub sound: bool,
}

impl Hardware {
    /// The model that the user named, or the only one that has their CPU speed.
    pub fn demanded_model(&self) -> Option<Model> {
        self.model.or((self.cpu_speed == CpuSpeed::Turbo).then_some(Model::Pentagon))
    }

    pub(super) fn build(
        &self,
        media: &Media,
        autostart: Autostart,
        tape_setup: TapeSetup,
    ) -> anyhow::Result<Machine> {
        let starts_in_dos =
            media.first.map_or(autostart == Autostart::Off, |first| first == Kind::Disk);
        let model = self.demanded_model().unwrap_or(match &media.snapshot {
            _ if starts_in_dos => Model::Pentagon,
            Some(snapshot) => snapshot.model,
            None => tape_setup.model,
        });
        let needs_dos = starts_in_dos
            || model == Model::Pentagon
            || !media.disks.is_empty()
            || self.dos_rom.is_some()
            || media.snapshot.as_ref().is_some_and(|snapshot| snapshot.dos_paged);
        let dos = needs_dos.then(|| self.dos()).transpose()?;
        let sound_rate = self.sound.then_some(SOUND_RATE);
        Ok(Machine::new(Config { model, cpu_speed: self.cpu_speed, dos, sound_rate })?)
    }

    /// The disk interface, with its ROM.
    pub fn dos(&self) -> anyhow::Result<DosConfig> {
        let installed =
            || Some(files::data_folder().ok()?.join("trdos.rom")).filter(|p| p.exists());
        let Some(path) = self.dos_rom.clone().or_else(installed) else {
            let rom = assets::file("dos.rom")?.to_vec();
            let symbols = assets::symbols("dos.sym").context("the built-in DOS ROM")?;
            let landings = symbols.into_iter().map(|(_, address)| address).collect();
            return Ok(DosConfig { rom, landings: Some(landings), drives: self.drives });
        };
        let rom = files::read_limited(&path, BANK_SIZE, "a TR-DOS ROM")?;
        ensure!(
            rom.len() == BANK_SIZE,
            "{}: has {} bytes, and a TR-DOS ROM has {BANK_SIZE}; without it the built-in one is used",
            path.display(),
            rom.len()
        );
        Ok(DosConfig { rom, landings: None, drives: self.drives })
    }
}
