//! Chooses the machine and the DOS ROM, from what the user asked for and what was opened.

use anyhow::{Context, bail};

use super::media::{Autostart, Kind, Media};
use super::tape_trial::TapeSetup;
use crate::assets;
use crate::beta::DriveSettings;
use crate::spectrum::{Config, CpuSpeed, DosConfig, Machine, Model};

/// The machine always makes sound at this rate, so that a WAV does not depend on the host.
pub const SOUND_RATE: u32 = 48_000;

#[derive(Clone, Default)]
pub enum DosRom {
    #[default]
    BuiltIn,
    /// The user's choice for this run, which gives any machine a disk interface.
    Named(Vec<u8>),
    /// The user's standing choice, or what is wrong with it. It matters only with a disk interface.
    Installed(Result<Vec<u8>, String>),
}

#[derive(Clone, Default)]
pub struct Hardware {
    /// With `None`, the first file decides.
    pub model: Option<Model>,
    pub cpu_speed: CpuSpeed,
    pub drives: DriveSettings,
    pub dos_rom: DosRom,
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
            || matches!(self.dos_rom, DosRom::Named(_))
            || media.snapshot.as_ref().is_some_and(|snapshot| snapshot.dos_paged);
        let dos = needs_dos.then(|| self.dos()).transpose()?;
        let sound_rate = self.sound.then_some(SOUND_RATE);
        Ok(Machine::new(Config { model, cpu_speed: self.cpu_speed, dos, sound_rate })?)
    }

    /// The disk interface, with its ROM.
    pub fn dos(&self) -> anyhow::Result<DosConfig> {
        let (rom, landings) = match &self.dos_rom {
            DosRom::BuiltIn => {
                let symbols = assets::symbols("dos.sym").context("the built-in DOS ROM")?;
                let landings = symbols.into_iter().map(|(_, address)| address).collect();
                (assets::file("dos.rom")?.to_vec(), Some(landings))
            }
            DosRom::Named(rom) | DosRom::Installed(Ok(rom)) => (rom.clone(), None),
            DosRom::Installed(Err(why)) => bail!("{why}"),
        };
        Ok(DosConfig { rom, landings, drives: self.drives })
    }
}
