//! Chooses the machine and the DOS ROM, from what the user asked for and what was opened.

use std::fmt;

use anyhow::{Context, bail};

use super::media::{Autostart, Kind, Media};
use super::released_roms;
use super::tape_trial::TapeSetup;
use crate::assets;
use crate::beta::DriveSettings;
use crate::spectrum::{
    Core, CpuSpeed, DosConfig, Hardware, HardwareError, Machine, MemorySize, Model, SnapshotFile,
    State, TapeSpeed,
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

/// A model with its memory: what the user may change under a running program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub model: Model,
    pub memory: MemorySize,
}

impl Board {
    /// Each with its name in scripts and settings.
    pub const ALL: [(&str, Self); 5] = [
        ("48k", Self { model: Model::Sinclair48, memory: MemorySize::K128 }),
        ("128k", Self { model: Model::Sinclair128, memory: MemorySize::K128 }),
        ("pentagon", Self { model: Model::Pentagon, memory: MemorySize::K128 }),
        ("pentagon-512", Self { model: Model::Pentagon, memory: MemorySize::K512 }),
        ("pentagon-1024", Self { model: Model::Pentagon, memory: MemorySize::K1024 }),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, it)| it)
    }

    pub fn name(self) -> Option<&'static str> {
        Self::ALL.iter().find(|&&(_, known)| known == self).map(|&(name, _)| name)
    }

    pub fn of(hardware: Hardware) -> Self {
        Self { model: hardware.model, memory: hardware.memory }
    }

    /// Whether it has all the memory that `other` has.
    pub fn has_room_of(self, other: Self) -> bool {
        (self.model.has_128k() || !other.model.has_128k())
            && other.memory.banks() <= self.memory.banks()
    }

    pub(super) fn can_run(self, file: &SnapshotFile) -> bool {
        self.has_room_of(Self { model: file.snapshot.model, memory: file.hardware.memory })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.model {
            Model::Sinclair48 => f.write_str("Spectrum 48K"),
            Model::Sinclair128 => f.write_str("Spectrum 128K"),
            Model::Pentagon => write!(f, "Pentagon {}", self.memory.kilobytes()),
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
    pub tape_speed: TapeSpeed,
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

    /// The same on another board, less whatever that board cannot have.
    pub fn on(&self, Board { model, memory }: Board) -> Self {
        let mut setup = Self { model: Some(model), memory: Some(memory), ..self.clone() };
        setup.with.retain(|part| match part {
            Part::Issue2 => model == Model::Sinclair48,
            Part::LateTimings => model != Model::Pentagon,
            _ => true,
        });
        match model {
            Model::Pentagon => setup.core = None,
            _ => setup.cpu_speed = CpuSpeed::Normal,
        }
        setup
    }

    /// The machine has gone back in time, perhaps to before the user asked for this board.
    pub(super) fn follow(&mut self, hardware: Hardware) {
        let is_another = self.model.is_some_and(|model| model != hardware.model)
            || self.memory.is_some_and(|memory| memory != hardware.memory);
        if is_another {
            *self = self.on(Board::of(hardware));
        }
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
        let file = media.snapshot.as_ref().map(|saved| &saved.file);
        let hardware = self.fit(match file {
            // rustzx-core runs it well enough without them.
            Some(file) if core == Core::Rustzx => Hardware { late_timings: false, ..file.hardware },
            Some(file) => file.hardware,
            None if starts_in_dos && needs_sinclair => Hardware::standard(Model::Sinclair128),
            None if starts_in_dos => Hardware::standard(Model::Pentagon),
            None => Hardware::standard(tape_setup.model),
        });
        hardware.check(core)?;
        let needs_dos = starts_in_dos
            || hardware.model == Model::Pentagon
            || !media.disks.is_empty()
            || matches!(self.dos_rom, DosRom::Named(_))
            || file.is_some_and(SnapshotFile::needs_dos);
        let dos = needs_dos.then(|| self.dos_for(file)).transpose()?;
        Ok(Machine::assemble(hardware, core, dos, self.sound.then_some(SOUND_RATE))?)
    }

    /// A machine to take over from `old`, of which `file` is a snapshot, with the same drives.
    pub(super) fn build_in_place_of(
        &self,
        old: &Machine,
        file: &SnapshotFile,
        has_dos: bool,
    ) -> anyhow::Result<Machine> {
        let (hardware, core) = (self.fit(old.hardware()), self.core.unwrap_or(Core::Own));
        hardware.check(core)?;
        let drives = old.beta().map_or(self.drives, |beta| beta.settings());
        let dos = (has_dos || hardware.model == Model::Pentagon).then(|| self.dos_for(Some(file)));
        let dos = dos.transpose()?.map(|dos| DosConfig { drives, ..dos });
        Ok(Machine::assemble(hardware, core, dos, self.sound.then_some(SOUND_RATE))?)
    }

    /// The state in `file`, if it holds one that `machine` can become within what the user asked.
    pub(super) fn exact_state(
        &self,
        file: &SnapshotFile,
        machine: &Machine,
    ) -> anyhow::Result<Option<State>> {
        let hardware = self.fit(file.hardware);
        if machine.core() != Core::Own || !file.is_exact() || hardware.check(Core::Own).is_err() {
            return Ok(None);
        }
        let needs_dos = file.needs_dos() || machine.beta().is_some();
        let dos = needs_dos.then(|| self.dos_for(Some(file))).transpose()?;
        Ok(Machine::assemble(hardware, Core::Own, dos, None)?.into_exact_state(file)?)
    }

    /// The disk interface, with its ROM.
    pub fn dos(&self) -> anyhow::Result<DosConfig> {
        self.dos_for(None)
    }

    /// A snapshot's own ROM comes first, as it may be running, unless the user has named one.
    pub(super) fn dos_for(&self, file: Option<&SnapshotFile>) -> anyhow::Result<DosConfig> {
        let built_in = assets::file("dos.rom")?;
        let own = file.and_then(|file| file.dos_rom().or(released_roms::behind(&file.snapshot)));
        let (rom, is_ours) = match (&self.dos_rom, own) {
            (DosRom::Named(rom), _) | (DosRom::Installed(Ok(rom)), None) => (&rom[..], false),
            (_, Some(rom)) => (rom, rom == built_in),
            (DosRom::Installed(Err(why)), None) => bail!("{why}"),
            (DosRom::BuiltIn, None) => (built_in, true),
        };
        let symbols = is_ours.then(|| assets::symbols("dos.sym")).transpose();
        let landings = symbols.context("the built-in DOS ROM")?;
        let landings = landings.map(|symbols| symbols.into_iter().map(|(_, at)| at).collect());
        Ok(DosConfig { rom: rom.to_vec(), landings, drives: self.drives })
    }
}
