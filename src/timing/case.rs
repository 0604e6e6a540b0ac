//! The machines and drives that a loader is tried on.

use crate::beta::{DriveMode, DriveSettings, Interleave, Layout, Rpm, Skew};
use crate::disk::{Image, SECTOR_SIZE, SECTORS_PER_TRACK};
use crate::spectrum::{CpuSpeed, Model};

const USUAL_INTERLEAVES: [u8; 3] = [1, 2, 8];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub model: Model,
    pub cpu_speed: CpuSpeed,
    /// Their interleave counts for nothing; the layout has that.
    pub drives: DriveSettings,
    /// `None` is the layout that the disk's image has.
    pub layout: Option<Layout>,
}

impl Case {
    /// A healthy drive at the usual clock.
    pub fn plain(model: Model, layout: Option<Layout>) -> Self {
        Self { model, cpu_speed: CpuSpeed::Normal, drives: DriveSettings::default(), layout }
    }

    /// Whether the two differ in no more than their layout.
    pub fn has_drive_of(&self, other: &Self) -> bool {
        Self { layout: other.layout, ..*self } == *other
    }

    /// The least is the drive that most people have.
    pub(super) fn oddness(&self) -> impl Ord + use<> {
        let off_speed = self.drives.rpm.map(|rpm| ((rpm.get() - 300.0).abs() * 1000.0) as u32);
        (self.drives.mode as u8, self.cpu_speed == CpuSpeed::Turbo, off_speed)
    }

    /// The disk and the drives that give this layout. A drive can interleave a TRD by itself, which
    /// saves laying out the tracks that are never read.
    pub(super) fn mount(&self, image: &Image) -> (Image, DriveSettings) {
        let Some(layout) = self.layout else { return (image.clone(), self.drives) };
        let drives = DriveSettings { interleave: layout.interleave, ..self.drives };
        let needs_tracks = image.has_layout() || layout.skew != Skew::default();
        (if needs_tracks { layout.apply(image) } else { image.clone() }, drives)
    }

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
}

/// The values to combine. An empty list stands for the usual ones.
#[derive(Default)]
pub struct Grid {
    pub models: Vec<Model>,
    pub cpu_speeds: Vec<CpuSpeed>,
    pub modes: Vec<DriveMode>,
    pub interleaves: Vec<Interleave>,
    pub skews: Vec<Skew>,
    pub rpms: Vec<Rpm>,
    /// Whether the disk has a layout of its own, which then takes the place of the usual ones.
    pub has_own_layout: bool,
}

impl Grid {
    /// Every combination that exists, once. If nothing but the model was chosen, two special cases
    /// follow: 7 MHz, and a turn of exactly ten frames.
    pub fn cases(&self) -> Vec<Case> {
        let layouts = self.layouts();
        let rpms = distinct_or(&self.rpms.iter().copied().map(Some).collect::<Vec<_>>(), [None]);
        let mut cases = Vec::new();
        for model in distinct_or(&self.models, [Model::Pentagon]) {
            for cpu_speed in distinct_or(&self.cpu_speeds, [CpuSpeed::Normal]) {
                for mode in distinct_or(&self.modes, DriveMode::ALL) {
                    for &layout in &layouts {
                        let drives = |&rpm| DriveSettings { mode, rpm, ..DriveSettings::default() };
                        let drives = rpms.iter().map(drives);
                        cases.extend(drives.map(|drives| Case {
                            model,
                            cpu_speed,
                            drives,
                            layout,
                        }));
                    }
                }
            }
            if self.is_usual() {
                cases.extend(special_cases(model, layouts[0]));
            }
        }
        cases.retain(|case| case.cpu_speed == CpuSpeed::Normal || case.model == Model::Pentagon);
        cases
    }

    pub fn chooses_layouts(&self) -> bool {
        !(self.interleaves.is_empty() && self.skews.is_empty())
    }

    fn layouts(&self) -> Vec<Option<Layout>> {
        if self.has_own_layout && !self.chooses_layouts() {
            return vec![None];
        }
        let usual = USUAL_INTERLEAVES.map(Interleave::new).into_iter().flatten();
        let skews = distinct_or(&self.skews, [Skew::default()]);
        let with_skews =
            |interleave| skews.iter().map(move |&skew| Some(Layout { interleave, skew }));
        distinct_or(&self.interleaves, usual).into_iter().flat_map(with_skews).collect()
    }

    fn is_usual(&self) -> bool {
        self.cpu_speeds.is_empty()
            && self.modes.is_empty()
            && !self.chooses_layouts()
            && self.rpms.is_empty()
    }
}

fn special_cases(model: Model, layout: Option<Layout>) -> [Case; 2] {
    let plain = Case::plain(model, layout);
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
