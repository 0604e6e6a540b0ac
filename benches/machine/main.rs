//! How many times faster than real time each model runs, beside the same one in Fuse if
//! `fuse-sdl` is installed: `cargo bench --bench machine`. Every frame's picture is drawn.

mod debugger;
mod fuse;
mod programs;
mod rewind;
mod tape;

use std::time::{Duration, Instant};

use programs::{MARK, Program};
use zxsnake::beta::{DriveSettings, Floppy};
use zxsnake::disk::{Geometry, Image};
use zxsnake::spectrum::{Config, DosConfig, Machine, Model};

/// The best of so many trials counts: other programs only slow one down.
const TRIALS: usize = 5;
const MOST_FRAMES: u32 = 10_000;
const MODELS: [Model; 3] = [Model::Sinclair48, Model::Sinclair128, Model::Pentagon];

/// A process's time on a CPU where Linux tells it, and the time of day elsewhere.
struct Stopwatch {
    process: u32,
    cpu: Option<Duration>,
    wall: Instant,
}

impl Stopwatch {
    fn start(process: u32) -> Self {
        Self { process, cpu: cpu_time(process), wall: Instant::now() }
    }

    fn seconds(&self) -> f64 {
        let cpu = cpu_time(self.process).zip(self.cpu).map(|(now, then)| now - then);
        cpu.unwrap_or(self.wall.elapsed()).as_secs_f64()
    }
}

fn cpu_time(process: u32) -> Option<Duration> {
    // Linux brings a running thread's figure up to date only when it gives way.
    std::thread::yield_now();
    let figures = std::fs::read_to_string(format!("/proc/{process}/schedstat")).ok()?;
    Some(Duration::from_nanos(figures.split(' ').next()?.parse().ok()?))
}

/// The trials take turns, so that a busy spell of the computer's does not fall on one alone.
fn best<const N: usize>(trial: impl Fn() -> [f64; N]) -> [f64; N] {
    let better = |best: [f64; N], next: [f64; N]| std::array::from_fn(|n| best[n].max(next[n]));
    (0..TRIALS).map(|_| trial()).fold([0.0; N], better)
}

/// The emulated seconds that `work` gets through, and the real ones that it takes.
fn time(machine: &mut Machine, work: impl FnOnce(&mut Machine)) -> (f64, f64) {
    let (started, stopwatch) = (machine.now(), Stopwatch::start(std::process::id()));
    work(machine);
    ((machine.now() - started).as_secs_f64(), stopwatch.seconds())
}

/// The same, for the part of `program` between its two marks.
fn time_program(model: Model, program: &Program) -> (f64, f64) {
    let mut machine = Machine::bare(model);
    machine.load_snapshot(&program.start).unwrap();
    time(&mut machine, |machine| machine.run_until(MARK, MOST_FRAMES).unwrap())
}

/// A DOS ROM that does nothing but read a disk.
fn busy_disk_speed(model: Model) -> f64 {
    let mut rom = programs::READ_FOR_EVER.to_vec();
    rom.resize(0x4000, 0);
    let dos = DosConfig { rom, landings: Some([0].into()), drives: DriveSettings::default() };
    let mut machine = Machine::new(Config { dos: Some(dos), ..Config::new(model) }).unwrap();
    let (now, disk) = (machine.now(), Floppy::new(Image::zeroed(Geometry::STANDARD), true));
    machine.beta_mut().unwrap().insert(now, 0, disk);
    machine.reset_into_dos();
    let (emulated, real) = time(&mut machine, |machine| machine.run_frames(500));
    let counters = machine.beta().unwrap().counters();
    assert_eq!((counters.sectors_read.len(), counters.lost_bytes), (16, 0));
    emulated / real
}

fn main() {
    let parts: [(&str, fn()); 4] = [
        ("speeds", report_speeds),
        ("rewind", rewind::report),
        ("tape", tape::report),
        ("debugger", debugger::report),
    ];
    let is_named = |name| std::env::args().any(|argument| argument == name);
    let is_any_named = parts.iter().any(|&(name, _)| is_named(name));
    parts.iter().filter(|&&(name, _)| is_named(name) || !is_any_named).for_each(|(_, part)| part());
}

fn report_speeds() {
    println!("times real time        ours   Fuse  Fuse unseen  ours/Fuse");
    for program in programs::all() {
        let fuse = fuse::Fuse::prepare(&program);
        for model in MODELS {
            let [ours, drawn, unseen] = best(|| {
                let (emulated, real) = time_program(model, &program);
                let in_fuse =
                    |draws| fuse.as_ref().map_or(0.0, |fuse| emulated / fuse.time(model, draws));
                [emulated / real, in_fuse(true), in_fuse(false)]
            });
            print!("{:10} {:9} {ours:6.0}", program.name, model.name());
            if fuse.is_some() {
                print!(" {drawn:6.0} {unseen:12.0} {:10.2}", ours / drawn);
            }
            println!();
        }
    }
    for model in MODELS {
        let [speed] = best(|| [busy_disk_speed(model)]);
        println!("{:10} {:9} {speed:6.0}", "busy disk", model.name());
    }
}
