//! Chooses the machine and the DOS ROM, from what the user asked for and what was opened.

use anyhow::{Context, bail};

use super::media::{Autostart, Kind, Media};
use super::tape_trial::TapeSetup;
use crate::assets;
use crate::beta::DriveSettings;
use crate::spectrum::{
    Core, CpuSpeed, DosConfig, Hardware, HardwareError, Machine, MemorySize, Model,
};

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

/// A part that a machine may have or lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// The sound chip, which a 48K lacks
    Ay,
    /// A second AY, which a Pentagon has
    #[value(name = "turbosound")]
    TurboSound,
    /// A DAC at port FB, which a Pentagon has
    Covox,
    /// Four DACs, which a Pentagon has
    Soundrive,
    /// The Kempston joystick
    Joystick,
    /// The Kempston mouse
    Mouse,
    /// The keyboard port of an early 48K
    #[value(name = "issue2")]
    Issue2,
    /// A Sinclair ULA that draws one T-state later
    LateTimings,
}

impl Part {
    fn of(self, hardware: &mut Hardware) -> &mut bool {
        match self {
            Self::Ay => &mut hardware.ay,
            Self::TurboSound => &mut hardware.turbo_sound,
            Self::Covox => &mut hardware.covox,
            Self::Soundrive => &mut hardware.soundrive,
            Self::Joystick => &mut hardware.joystick,
            Self::Mouse => &mut hardware.mouse,
            Self::Issue2 => &mut hardware.issue_2,
            Self::LateTimings => &mut hardware.late_timings,
        }
    }
}

/// What the user asks for. The media decide all that it leaves open.
#[derive(Clone, Default)]
pub struct Setup {
    pub model: Option<Model>,
    /// With `None`, our own.
    pub core: Option<Core>,
    pub cpu_speed: CpuSpeed,
    pub memory: Option<MemorySize>,
    pub with: Vec<Part>,
    pub without: Vec<Part>,
    pub drives: DriveSettings,
    pub dos_rom: DosRom,
    /// Whether the disks are write-protected.
    pub read_only: bool,
    pub sound: bool,
}

impl Setup {
    /// The model that the user named, or the only one that has what else they asked for.
    pub fn demanded_model(&self) -> Option<Model> {
        let needs_pentagon = self.cpu_speed == CpuSpeed::Turbo
            || self.memory.is_some_and(|size| size != MemorySize::K128);
        self.model
            .or(needs_pentagon.then_some(Model::Pentagon))
            .or(self.with.contains(&Part::Issue2).then_some(Model::Sinclair48))
    }

    /// Refuses what no machine has, whatever the media.
    pub fn check(&self) -> Result<(), HardwareError> {
        let model = self.demanded_model().unwrap_or(Model::Sinclair128);
        self.fit(Hardware::standard(model)).check(self.core.unwrap_or(Core::Own))
    }

    /// `usual` as the user would have it.
    fn fit(&self, usual: Hardware) -> Hardware {
        let mut hardware = match self.demanded_model() {
            Some(model) if model != usual.model => Hardware::standard(model),
            _ => usual,
        };
        if self.cpu_speed == CpuSpeed::Turbo {
            hardware.cpu_speed = CpuSpeed::Turbo;
        }
        hardware.memory = self.memory.unwrap_or(hardware.memory);
        self.with.iter().for_each(|part| *part.of(&mut hardware) = true);
        // A TurboSound is two AYs.
        hardware.ay |= hardware.turbo_sound;
        self.without.iter().for_each(|part| *part.of(&mut hardware) = false);
        hardware
    }

    pub(super) fn build(
        &self,
        media: &Media,
        autostart: Autostart,
        tape_setup: TapeSetup,
    ) -> anyhow::Result<Machine> {
        let starts_in_dos =
            media.first.map_or(autostart == Autostart::Off, |first| first == Kind::Disk);
        let core = self.core.unwrap_or(Core::Own);
        let needs_sinclair = core == Core::Rustzx || self.with.contains(&Part::LateTimings);
        let hardware = self.fit(Hardware::standard(match &media.snapshot {
            _ if starts_in_dos && needs_sinclair => Model::Sinclair128,
            _ if starts_in_dos => Model::Pentagon,
            Some(snapshot) => snapshot.model,
            None => tape_setup.model,
        }));
        hardware.check(core)?;
        let needs_dos = starts_in_dos
            || hardware.model == Model::Pentagon
            || !media.disks.is_empty()
            || matches!(self.dos_rom, DosRom::Named(_))
            || media.snapshot.as_ref().is_some_and(|snapshot| snapshot.dos_paged);
        let dos = needs_dos.then(|| self.dos()).transpose()?;
        Ok(Machine::assemble(hardware, core, dos, self.sound.then_some(SOUND_RATE))?)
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
