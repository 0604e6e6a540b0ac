//! The machines and drives that a loader is tried on.

use crate::beta::{DriveMode, DriveSettings, Interleave, Rpm};
use crate::disk::{SECTOR_SIZE, SECTORS_PER_TRACK};
use crate::session::Setup;
use crate::spectrum::{CpuSpeed, Model};

const USUAL_INTERLEAVES: [u8; 3] = [1, 2, 8];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub model: Model,
    pub cpu_speed: CpuSpeed,
    pub drives: DriveSettings,
}

impl Case {
    pub fn cpu_mhz(&self) -> f64 {
        match self.cpu_speed {
            CpuSpeed::Normal => 3.5,
            CpuSpeed::Turbo => 7.0,
        }
    }

    /// Bytes a second at a track a turn. An instant drive has no such limit.
    pub fn limit(&self) -> Option<f64> {
        let turns_a_second = self.drives.mean_rpm().get() / 60.0;
        let limit = (SECTORS_PER_TRACK * SECTOR_SIZE) as f64 * turns_a_second;
        (self.drives.mode != DriveMode::Instant).then_some(limit)
    }

    /// How many frames a turn lasts, if that is always the same whole number, or so nearly that an
    /// interrupt moves less than a sector's length round the disk in ten seconds.
    pub fn frames_a_turn(&self) -> Option<u32> {
        let turn = 60.0 / self.drives.rpm?.get();
        let frames = turn / self.model.frame_duration().as_secs_f64();
        ((frames - frames.round()).abs() < 0.01).then_some(frames.round() as u32)
    }

    pub(super) fn setup(&self, base: &Setup) -> Setup {
        let Self { model, cpu_speed, drives } = *self;
        Setup { model: Some(model), cpu_speed, drives, ..base.clone() }
    }
}

/// The values to combine. An empty list stands for the usual ones.
pub struct Grid {
    pub models: Vec<Model>,
    pub cpu_speeds: Vec<CpuSpeed>,
    pub modes: Vec<DriveMode>,
    pub interleaves: Vec<Interleave>,
    pub rpms: Vec<Rpm>,
}

impl Grid {
    /// Every combination that exists, once. If nothing but the model was chosen, two special cases
    /// follow: 7 MHz, and a turn of exactly ten frames.
    pub fn cases(&self) -> Vec<Case> {
        let usual_interleaves = USUAL_INTERLEAVES.map(Interleave::new).into_iter().flatten();
        let interleaves = distinct_or(&self.interleaves, usual_interleaves);
        let rpms = distinct_or(&self.rpms.iter().copied().map(Some).collect::<Vec<_>>(), [None]);
        let mut cases = Vec::new();
        for model in distinct_or(&self.models, [Model::Pentagon]) {
            for cpu_speed in distinct_or(&self.cpu_speeds, [CpuSpeed::Normal]) {
                for mode in distinct_or(&self.modes, DriveMode::ALL) {
                    for &interleave in &interleaves {
                        let drives = |&rpm| DriveSettings { mode, rpm, interleave };
                        let drives = rpms.iter().map(drives);
                        cases.extend(drives.map(|drives| Case { model, cpu_speed, drives }));
                    }
                }
            }
            if self.is_usual() {
                cases.extend(special_cases(model));
            }
        }
        cases.retain(|case| case.cpu_speed == CpuSpeed::Normal || case.model == Model::Pentagon);
        cases
    }

    fn is_usual(&self) -> bool {
        self.cpu_speeds.is_empty()
            && self.modes.is_empty()
            && self.interleaves.is_empty()
            && self.rpms.is_empty()
    }
}

fn special_cases(model: Model) -> [Case; 2] {
    let plain = Case { model, cpu_speed: CpuSpeed::Normal, drives: DriveSettings::default() };
    let ten_frames = 60.0 / (10.0 * model.frame_duration().as_secs_f64());
    // Rounded, so that typing the figure after --rpm gives the very same case.
    let rpm = Rpm::new((ten_frames * 100.0).round() / 100.0).ok();
    [
        Case { cpu_speed: CpuSpeed::Turbo, ..plain },
        Case { drives: DriveSettings { rpm, ..plain.drives }, ..plain },
    ]
}

fn distinct_or<T: Copy + PartialEq>(chosen: &[T], usual: impl IntoIterator<Item = T>) -> Vec<T> {
    if chosen.is_empty() {
        return usual.into_iter().collect();
    }
    let is_first = |&(at, value): &(usize, &T)| !chosen[..at].contains(value);
    chosen.iter().enumerate().filter(is_first).map(|(_, &value)| value).collect()
}
