//! What a [`Machine`](super::Machine) is made of.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{BANK_SIZE, Hardware, Model};
use crate::beta::DriveSettings;

const SOUND_RATES: RangeInclusive<u32> = 4_000..=768_000;

/// The CPU's clock. The picture, the sound chip and the disks keep real time at either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CpuSpeed {
    /// 3.5 MHz.
    #[default]
    Normal,
    /// 7 MHz, which only the Pentagon has.
    Turbo,
}

/// A Beta 128 disk interface.
#[derive(Clone)]
pub struct DosConfig {
    /// The 16 KiB of its ROM.
    pub rom: Vec<u8>,
    /// Where the ROM may be entered or returned to. With `None`, anywhere.
    pub landings: Option<BTreeSet<u16>>,
    pub drives: DriveSettings,
}

/// A machine's parts.
#[derive(Clone)]
pub struct Config {
    pub model: Model,
    pub cpu_speed: CpuSpeed,
    pub dos: Option<DosConfig>,
    /// Samples a second. With `None` no sound is made, which is faster.
    pub sound_rate: Option<u32>,
}

/// Why a machine cannot be made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("only the Pentagon runs at 7 MHz")]
    TurboNeedsPentagon,
    #[error("a DOS ROM has {BANK_SIZE} bytes, and this one has {0}")]
    DosRomSize(usize),
    #[error("sound cannot be made at {0} samples a second")]
    SoundRate(u32),
}

impl Config {
    /// The model at normal speed, silent, with no disk interface.
    pub fn new(model: Model) -> Self {
        Self { model, cpu_speed: CpuSpeed::Normal, dos: None, sound_rate: None }
    }
}

pub(super) fn check(
    hardware: &Hardware,
    dos: Option<&DosConfig>,
    sound_rate: Option<u32>,
) -> Result<(), ConfigError> {
    if hardware.cpu_speed == CpuSpeed::Turbo && hardware.model != Model::Pentagon {
        return Err(ConfigError::TurboNeedsPentagon);
    }
    if let Some(dos) = dos.filter(|dos| dos.rom.len() != BANK_SIZE) {
        return Err(ConfigError::DosRomSize(dos.rom.len()));
    }
    match sound_rate {
        Some(rate) if !SOUND_RATES.contains(&rate) => Err(ConfigError::SoundRate(rate)),
        _ => Ok(()),
    }
}
