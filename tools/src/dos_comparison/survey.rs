//! Judges a program by how many different sectors it reads under each ROM.

use std::fmt;

use zxsnake::spectrum::DosConfig;

use super::run::{GENUINE_DELAY, Run};
use super::{Program, Roms};

/// The counts agree if they differ by no more than this part of the genuine one.
const TOLERANCE: usize = 20;

/// When the keys come in a run, and how long it goes on past the usual end, in frames.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub delay: u64,
    pub more_frames: u32,
}

const OURS: Timing = Timing { delay: 0, more_frames: 0 };
const GENUINE: Timing = Timing { delay: GENUINE_DELAY, ..OURS };
/// Our ROM is quicker at some things, so a key or the end may find a program further on. These
/// further runs under the genuine ROM show how much that can matter.
const LONGER: Timing = Timing { more_frames: 1000, ..GENUINE };
const OTHER_DELAYS: [u64; 4] = [170, 140, 230, 60];

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Even under the genuine ROM it loads no more than itself, so it does not count.
    LoadsNothing,
    Agrees,
    /// It agrees with a run under the genuine ROM in which the keys or the end are moved.
    AgreesWithOtherTiming,
    Fails(Failure),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Failure {
    pub sectors: usize,
    pub genuine_sectors: usize,
    pub unsupported_entries: Vec<u16>,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "reads {} sectors of {}", self.sectors, self.genuine_sectors)?;
        self.unsupported_entries.iter().try_for_each(|at| write!(formatter, ", enters at {at:04X}"))
    }
}

/// `genuine_sectors` is given a run's timing and a way to count its sectors. It may answer from a
/// cache.
pub fn judge(
    program: &Program,
    roms: &Roms,
    mut genuine_sectors: impl FnMut(Timing, &dyn Fn() -> usize) -> usize,
) -> Verdict {
    let mut genuine_with =
        |timing| genuine_sectors(timing, &|| run(program, &roms.genuine, timing).0);
    let genuine_sectors = genuine_with(GENUINE);
    // A load reads one sector past the file's end.
    if genuine_sectors <= usize::from(program.file.sectors) + 1 {
        return Verdict::LoadsNothing;
    }
    let (sectors, unsupported_entries) = run(program, &roms.ours, OURS);
    let agrees = |genuine: usize| sectors.abs_diff(genuine) <= genuine / TOLERANCE;
    if unsupported_entries.is_empty() {
        if agrees(genuine_sectors) {
            return Verdict::Agrees;
        }
        let is_ahead = sectors > genuine_sectors && sectors <= genuine_with(LONGER);
        let mut moved = OTHER_DELAYS.into_iter().map(|delay| Timing { delay, ..GENUINE });
        if is_ahead || moved.any(|timing| agrees(genuine_with(timing))) {
            return Verdict::AgreesWithOtherTiming;
        }
    }
    Verdict::Fails(Failure { sectors, genuine_sectors, unsupported_entries })
}

/// The sectors read outside the catalogue, and the unsupported entries.
fn run(program: &Program, dos: &DosConfig, timing: Timing) -> (usize, Vec<u16>) {
    let mut run = Run::start(program, dos, timing.delay);
    run.finish(timing.more_frames);
    let sectors = run.machine.beta().map_or(0, |beta| beta.counters().data_sectors_read());
    (sectors, run.machine.unsupported_entries().to_vec())
}
