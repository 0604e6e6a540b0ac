//! A model with its options, and the core that emulates it.

use super::model::Raster;
use super::{CpuSpeed, Model};

/// Which emulation of the CPU, the memory and the ULA runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Core {
    /// Ours, which has every model, exact saved states and rewind
    Own,
    /// rustzx-core, which has only the Sinclairs
    Rustzx,
}

impl Core {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Rustzx => "rustzx",
        }
    }
}

/// How much a Pentagon has. The other models have what their names say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum MemorySize {
    #[value(name = "128")]
    K128,
    #[value(name = "512")]
    K512,
    #[value(name = "1024")]
    K1024,
}

impl MemorySize {
    pub const fn banks(self) -> usize {
        match self {
            Self::K128 => 8,
            Self::K512 => 32,
            Self::K1024 => 64,
        }
    }

    pub const fn kilobytes(self) -> usize {
        self.banks() * 16
    }
}

/// What a machine is made of, apart from its disk interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hardware {
    pub model: Model,
    pub cpu_speed: CpuSpeed,
    pub memory: MemorySize,
    pub ay: bool,
    /// A second AY behind the first one's ports.
    pub turbo_sound: bool,
    pub covox: bool,
    pub soundrive: bool,
    /// The Kempston interfaces.
    pub joystick: bool,
    pub mouse: bool,
    /// An early 48K, whose EAR input also follows the MIC output.
    pub issue_2: bool,
    /// A ULA that draws one T-state later after its interrupt, as some do once they are warm.
    pub late_timings: bool,
}

/// Why there is no such machine.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HardwareError {
    #[error("only the Pentagon has more than 128K of memory")]
    MemoryNeedsPentagon,
    #[error("only the 48K has an issue 2")]
    Issue2Needs48K,
    #[error("only the Sinclairs have late timings")]
    LateTimingsNeedSinclair,
    #[error("rustzx-core has no {0}; our own core does")]
    NotInRustzx(&'static str),
}

impl Hardware {
    /// The model as it was sold, with both Kempstons. A Pentagon was never sold, and has the sound
    /// that its owners added.
    pub fn standard(model: Model) -> Self {
        let is_pentagon = model == Model::Pentagon;
        Self {
            model,
            cpu_speed: CpuSpeed::Normal,
            memory: MemorySize::K128,
            ay: model.design().has_ay,
            turbo_sound: is_pentagon,
            covox: is_pentagon,
            soundrive: is_pentagon,
            joystick: true,
            mouse: true,
            issue_2: false,
            late_timings: false,
        }
    }

    pub fn check(&self, core: Core) -> Result<(), HardwareError> {
        let (is_pentagon, is_rustzx) = (self.model == Model::Pentagon, core == Core::Rustzx);
        let faults = [
            (self.memory != MemorySize::K128 && !is_pentagon, HardwareError::MemoryNeedsPentagon),
            (self.issue_2 && self.model != Model::Sinclair48, HardwareError::Issue2Needs48K),
            (self.late_timings && is_pentagon, HardwareError::LateTimingsNeedSinclair),
            (is_rustzx && is_pentagon, HardwareError::NotInRustzx("Pentagon")),
            (is_rustzx && self.late_timings, HardwareError::NotInRustzx("late timings")),
        ];
        faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// Whether the two differ only in what is plugged into them.
    pub fn has_the_board_of(&self, other: &Self) -> bool {
        (self.model, self.cpu_speed, self.memory) == (other.model, other.cpu_speed, other.memory)
    }

    /// The shift that turns the CPU's cycles into T-states at normal speed.
    #[inline]
    pub(super) fn turbo_shift(&self) -> u32 {
        u32::from(self.cpu_speed == CpuSpeed::Turbo)
    }

    #[inline]
    pub(super) fn raster(&self) -> Raster {
        let raster = self.model.design().raster;
        Raster { first_pixel: raster.first_pixel + u32::from(self.late_timings), ..raster }
    }
}
