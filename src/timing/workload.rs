//! The built-in workloads. Their Z80 code, and the plan that it follows, are described in
//! `tools/src/workloads`.

use std::ops::Range;

use anyhow::Context;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::case::Case;
use super::comparison::{Bench, Comparison, Ending, Outcome, Row, STALL};
use super::meter::Meter;
use crate::assets;
use crate::beta::{DriveMode, DriveSettings, Floppy};
use crate::disk::{self, Geometry, Image, SECTOR_SIZE, SECTORS_PER_TRACK};
use crate::spectrum::{Config, DosConfig, Machine, Model, Registers, Snapshot};

const SYMBOLS: &str = "timing.sym";
const SECTORS_PER_CYLINDER: usize = 2 * SECTORS_PER_TRACK;
/// The data begins on cylinder 1, past the workloads' own files.
const FIRST_SECTOR: usize = SECTORS_PER_CYLINDER;
/// 20 KB, and 4 KB for the slow workloads.
const LONG: usize = 80;
const SHORT: usize = 16;
const MOST_BOOT_FRAMES: u32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Workload {
    /// SNAKE's music loader, 20 KB
    Game,
    /// One long read by the DOS ROM, 20 KB
    Sequential,
    /// A sector for each call of the DOS ROM, 4 KB
    Single,
    /// A long seek before each sector, 4 KB
    Scattered,
    /// A period music loader that retries what an interrupt spoils, 4 KB
    Classic,
}

impl Workload {
    pub const ALL: [Self; 5] =
        [Self::Game, Self::Sequential, Self::Single, Self::Scattered, Self::Classic];

    fn loader(self) -> &'static str {
        match self {
            Self::Game => "game_loader",
            Self::Sequential | Self::Single | Self::Scattered => "rom_loader",
            Self::Classic => "classic_loader",
        }
    }

    /// The logical sectors of each request.
    fn plan(self) -> Vec<Range<usize>> {
        // Between the two ends of the disk, closing in: cylinders 1, 79, 2, 78...
        let cylinder = |n: usize| if n.is_multiple_of(2) { 1 + n / 2 } else { 79 - n / 2 };
        let (requests, length) = match self {
            Self::Game | Self::Sequential => (1, LONG),
            Self::Classic => (1, SHORT),
            Self::Single | Self::Scattered => (SHORT, 1),
        };
        let start = |n| match self {
            Self::Scattered => cylinder(n) * SECTORS_PER_CYLINDER + n,
            _ => FIRST_SECTOR + n,
        };
        (0..requests).map(|n| start(n)..start(n) + length).collect()
    }

    fn run(self, case: Case, stage: &Stage, frames: u64) -> anyhow::Result<Row> {
        let symbol = |name| assets::symbol(SYMBOLS, name);
        let (plan, finished) = (self.plan(), symbol("finished")?);
        let mut state = stage.ready(case.model).clone();
        state.registers = Registers { pc: symbol(self.loader())?, ..state.registers };
        state.poke(symbol("plan")?, &encode(&plan));
        let mut machine = stage.machine(case)?;
        machine.load_snapshot(&state)?;

        let mut meter = Meter::attach(&mut machine);
        let ending = (0..frames).find_map(|_| {
            let done = machine.run_until(finished, 1).is_ok();
            meter.observe(&mut machine);
            let stalled = meter.without_progress() >= STALL;
            done.then_some(Ending::Done).or(stalled.then(|| Ending::Stall(meter.last_asked())))
        });
        let ending = ending.unwrap_or(Ending::Frames);

        let wanted: Vec<_> = plan.into_iter().flatten().collect();
        let loaded = machine.peek_bytes(symbol("buffer")?, wanted.len() * SECTOR_SIZE);
        let pairs = wanted.iter().zip(loaded.as_chunks().0);
        let right = pairs.filter(|&(&at, got)| stage.disk.logical_sector(at) == Some(got)).count();
        let outcome = match ending {
            Ending::Done if right < wanted.len() => Outcome::Wrong,
            Ending::Done => Outcome::Loaded,
            Ending::Frames => Outcome::Unfinished,
            _ => Outcome::Stalled,
        };
        let (measured, unsupported_entries) =
            (meter.measure_all(), machine.unsupported_entries().to_vec());
        Ok(Row { case, outcome, ending, bytes: right * SECTOR_SIZE, measured, unsupported_entries })
    }
}

/// Runs every workload in every case, in parallel.
pub fn compare_workloads(workloads: &[Workload], bench: &Bench) -> anyhow::Result<Vec<Comparison>> {
    let stage = Stage::new(bench)?;
    let compare = |&workload: &Workload| {
        let run = |&case| workload.run(case, &stage, bench.frames).inspect(|_| (bench.progress)(1));
        let value = clap::ValueEnum::to_possible_value(&workload).context("a hidden workload")?;
        Ok(Comparison {
            name: value.get_name().to_owned(),
            description: value.get_help().map(ToString::to_string).unwrap_or_default(),
            rows: bench.cases.par_iter().map(run).collect::<anyhow::Result<_>>()?,
            boot: None,
        })
    };
    workloads.par_iter().map(compare).collect()
}

fn encode(plan: &[Range<usize>]) -> Vec<u8> {
    let request = |sectors: &Range<usize>| {
        [sectors.len(), sectors.start % SECTORS_PER_TRACK, sectors.start / SECTORS_PER_TRACK]
    };
    plan.iter().flat_map(request).chain([0]).map(|number| number as u8).collect()
}

/// The workloads' disk, booted once for each model, so that no case pays for that again.
struct Stage {
    dos: DosConfig,
    disk: Image,
    booted: Vec<Snapshot>,
}

impl Stage {
    fn new(bench: &Bench) -> anyhow::Result<Self> {
        let mut disk = disk::parse(assets::file("timing.scl")?)?.image;
        let mut rng = StdRng::seed_from_u64(0);
        for number in FIRST_SECTOR..Geometry::STANDARD.sectors() {
            rng.fill_bytes(disk.logical_sector_mut(number).context("a short workload disk")?);
        }
        let mut stage = Self { dos: bench.setup.dos()?, disk, booted: Vec::new() };
        for case in bench.cases {
            if stage.booted.iter().all(|state| state.model != case.model) {
                stage.booted.push(stage.boot(case.model)?);
            }
        }
        Ok(stage)
    }

    fn boot(&self, model: Model) -> anyhow::Result<Snapshot> {
        let drives = DriveSettings { mode: DriveMode::Instant, ..DriveSettings::default() };
        let mut machine = self.machine(Case { drives, ..Case::plain(model, None) })?;
        machine.reset_into_dos();
        machine
            .run_until(assets::symbol(SYMBOLS, "ready")?, MOST_BOOT_FRAMES)
            .context("the DOS ROM did not start the workloads' disk; is it a TR-DOS ROM?")?;
        Ok(Snapshot { frame_position: 0, ..machine.snapshot() })
    }

    fn ready(&self, model: Model) -> &Snapshot {
        self.booted.iter().find(|state| state.model == model).expect("each model was booted")
    }

    /// With the motor off, and the head on cylinder 0.
    fn machine(&self, case: Case) -> anyhow::Result<Machine> {
        let (Case { model, cpu_speed, .. }, (disk, drives)) = (case, case.mount(&self.disk));
        let dos = Some(DosConfig { drives, ..self.dos.clone() });
        let mut machine = Machine::new(Config { model, cpu_speed, dos, sound_rate: None })?;
        let now = machine.now();
        if let Some(beta) = machine.beta_mut() {
            beta.insert(now, 0, Floppy::new(disk, true));
        }
        Ok(machine)
    }
}
