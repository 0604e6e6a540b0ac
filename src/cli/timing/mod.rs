//! `zxsnake timing`

mod data;
mod sweep;
mod table;

use std::path::{Path, PathBuf};

use self::sweep::Sweep;
use super::BadUsage;
use super::emulation::flags::{InputFlags, cpu_parser, model_parser};
use super::output::{self, Progress};
use crate::beta::{DriveMode, Interleave, Layout, Rpm, Skew, Time};
use crate::disk::Name;
use crate::host::open::OpenedDisk;
use crate::host::writing::{Kind, UserFile};
use crate::host::{dos_rom, files, open, text};
use crate::report::timing as chart;
use crate::session::{Autostart, Script, Setup};
use crate::spectrum::{CpuSpeed, Model};
use crate::timing::{
    Bench, Boot, Case, Comparison, Grid, Workload, advice, compare_workloads, wording,
};

const MOST_CASES: usize = 5000;
const USUAL_FRAMES: u64 = 9000;
const USUAL_PATIENCE: u16 = 5;

#[derive(clap::Args)]
#[command(after_help = "\
Lists take commas, and numbers take ranges too: --interleave 1..15 --rpm 285..315:2.5,292.97
With no flag for the cases, 7 MHz and a turn of exactly ten frames are tried as well.
Without --interleave and --skew, the fastest layout for a disk is searched for.")]
pub struct Args {
    /// Time this disk's boot, in place of the built-in workloads. It is never written to
    #[arg(value_name = "DISK")]
    disk: Option<PathBuf>,
    /// The built-in workloads to run [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(conflicts_with = "disk")]
    workload: Vec<Workload>,
    /// A genuine TR-DOS ROM, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    dos_rom: Option<PathBuf>,
    /// End each case after this many frames at the latest; there are about 50 in a second
    #[arg(long, value_name = "N", default_value_t = USUAL_FRAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    frames: u64,
    /// A disk has loaded once its drive has been quiet for this long; raise it to outlast an intro
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_PATIENCE, requires = "disk")]
    #[arg(value_parser = clap::value_parser!(u16).range(3..))]
    patience: u16,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    report: ReportFlags,
    /// Run this BASIC file of the disk, in place of `boot`
    #[arg(long, value_name = "NAME", value_parser = Name::new, requires = "disk")]
    #[arg(help_heading = "Getting past a menu")]
    start: Option<Name>,
    #[command(flatten, next_help_heading = "Getting past a menu")]
    input: InputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Cases (every combination is run)")]
struct CaseFlags {
    /// Drive modes [default: all]
    #[arg(long, value_name = "MODE", value_delimiter = ',', ignore_case = true)]
    drive: Vec<DriveMode>,
    /// Orders of the sectors on a track, from 1 to 15 [default: the disk's own, or 1,2,8]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    interleave: Vec<Sweep<Interleave>>,
    /// How many sectors further round each track begins than the last, from 0 to 15 [default: 0]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    skew: Vec<Sweep<Skew>>,
    /// Exact spindle speeds, without wobble [default: each mode's own]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    rpm: Vec<Sweep<Rpm>>,
    /// The Pentagon's clocks [default: 3.5]
    #[arg(long, value_name = "MHZ", value_delimiter = ',', value_parser = cpu_parser())]
    cpu: Vec<CpuSpeed>,
    /// Models [default: pentagon]
    #[arg(long, value_delimiter = ',', value_parser = model_parser(), ignore_case = true)]
    machine: Vec<Model>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
struct ReportFlags {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also draw a chart of the cases, and timelines of head position and reads
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    svg: Option<PathBuf>,
    /// Let --svg replace a file that is not an SVG, or a read-only one
    #[arg(long)]
    force: bool,
}

/// The name is checked so that `--svg GAME.trd` cannot replace the disk.
fn svg_path(name: &str) -> Result<PathBuf, &'static str> {
    let is_svg = files::has_extension(Path::new(name), "svg");
    is_svg.then(|| name.into()).ok_or("the name must end in .svg")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let comparisons = args.compare()?;
    // A chart that cannot be saved must not cost the figures, nor a closed pipe the chart.
    let draw = |path| {
        let mut file = UserFile::new(path, Kind::Svg).forced(args.report.force);
        file.write(chart::draw(&comparisons).as_bytes()).map(drop)
    };
    let drawn = args.report.svg.as_deref().map_or(Ok(()), draw);
    if args.report.json {
        output::print_json(&data::Report::of(&comparisons))?;
    } else if args.report.csv {
        output::print(&data::csv(&comparisons)?)?;
    } else {
        let command = args.disk.as_deref().and_then(|disk| convert_command(disk, &comparisons[0]));
        output::print(&(table::text(&comparisons) + &command.unwrap_or_default()))?;
    }
    drawn
}

fn convert_command(disk: &Path, comparison: &Comparison) -> Option<String> {
    let Layout { interleave, skew } = advice::better_layout(comparison)?;
    let stem = disk.file_stem()?.to_string_lossy();
    let [from, to] = [disk, &disk.with_file_name(format!("{stem}-fast.udi"))].map(for_a_shell);
    Some(format!(
        "\nThis writes the disk with the fastest layout; name a .hfe for a Gotek:\n  \
         zxsnake disk convert {from} {to} --interleave {interleave} --skew {skew}\n"
    ))
}

fn for_a_shell(path: &Path) -> String {
    let name = text::printable(&path.to_string_lossy());
    let is_plain =
        |c: char| c.is_alphanumeric() || "._-+/:".contains(c) || c == std::path::MAIN_SEPARATOR;
    match name.chars().all(is_plain) {
        true => name,
        false if cfg!(windows) => format!("\"{name}\""),
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}

/// The fastest layout for a disk's boot on a Pentagon's normal drive, or `None` if that is its own,
/// and what the search has to say.
pub fn best_layout(
    disk: &OpenedDisk,
    dos_rom: Option<&Path>,
) -> anyhow::Result<(Option<Layout>, String)> {
    let cases = Grid {
        modes: vec![DriveMode::Normal],
        has_own_layout: disk.image.has_layout(),
        ..Grid::default()
    }
    .cases();
    let boot = Boot {
        name: disk.name.clone(),
        source: disk.name.clone(),
        image: disk.image.clone(),
        autostart: Autostart::Usual,
        script: Script::default(),
        patience: seconds(USUAL_PATIENCE),
        searches: true,
    };
    let options =
        "; `zxsnake timing` takes such options, and gives the command that writes the layout";
    let comparison = compare_boot(&boot, setup(dos_rom)?, &cases, USUAL_FRAMES)
        .map_err(|error| anyhow::anyhow!("{error:#}{options}"))?;
    let conclusion = format!("{} {}", disk.name, advice::of(&comparison));
    let was_searched = comparison.boot.as_ref().is_some_and(|boot| boot.best.is_some());
    anyhow::ensure!(was_searched, "{conclusion} So no layout is best; `zxsnake timing` shows more");
    Ok((advice::better_layout(&comparison), conclusion))
}

fn seconds(count: u16) -> Time {
    Time::from_millis(u64::from(count) * 1000)
}

fn setup(dos_rom: Option<&Path>) -> anyhow::Result<Setup> {
    Ok(Setup { dos_rom: dos_rom::find(dos_rom)?, ..Setup::default() })
}

fn compare_boot(
    boot: &Boot,
    setup: Setup,
    cases: &[Case],
    frames: u64,
) -> anyhow::Result<Comparison> {
    let bar = Progress::new("Timing", (cases.len() + boot.further_steps()) as u64);
    let progress = &|steps| bar.advance(steps as u64);
    let comparison = boot.compare(&Bench { setup, cases, frames, progress })?;
    drop(bar);
    if let Some(warning) = wording::unsupported_entries(&comparison) {
        text::tell(&format!("{}: {warning}", boot.source));
    }
    Ok(comparison)
}

impl Args {
    fn compare(&self) -> anyhow::Result<Vec<Comparison>> {
        let mut grid = self.cases.grid();
        let (usual, script) = (cases(&grid)?, self.input.script()?);
        let setup = setup(self.dos_rom.as_deref())?;
        let Some(path) = &self.disk else {
            if !script.is_empty() {
                return Err(BadUsage("--type and --script need a disk".into()).into());
            }
            return self.compare_workloads(setup, &usual);
        };

        let disk = open::open_disk(path)?;
        disk.warnings().iter().for_each(|warning| text::tell(warning));
        grid.has_own_layout = disk.image.has_layout();
        let boot = Boot {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            source: disk.name,
            image: disk.image,
            autostart: self.start.map_or(Autostart::Usual, Autostart::Program),
            script,
            patience: seconds(self.patience),
            searches: !grid.chooses_layouts(),
        };
        Ok(vec![compare_boot(&boot, setup, &grid.cases(), self.frames)?])
    }

    fn compare_workloads(&self, setup: Setup, cases: &[Case]) -> anyhow::Result<Vec<Comparison>> {
        let is_chosen = |workload: &_| self.workload.is_empty() || self.workload.contains(workload);
        let workloads: Vec<_> = Workload::ALL.into_iter().filter(is_chosen).collect();
        let bar = Progress::new("Timing", (workloads.len() * cases.len()) as u64);
        let progress = &|steps| bar.advance(steps as u64);
        compare_workloads(&workloads, &Bench { setup, cases, frames: self.frames, progress })
    }
}

impl CaseFlags {
    fn grid(&self) -> Grid {
        Grid {
            models: self.machine.clone(),
            cpu_speeds: self.cpu.clone(),
            modes: self.drive.clone(),
            interleaves: sweep::values(&self.interleave),
            skews: sweep::values(&self.skew),
            rpms: sweep::values(&self.rpm),
            has_own_layout: false,
        }
    }
}

fn cases(grid: &Grid) -> Result<Vec<Case>, BadUsage> {
    let too_many = || BadUsage(format!("that is over {MOST_CASES} cases; choose fewer"));
    if grid.rpms.len() > MOST_CASES {
        return Err(too_many());
    }
    match grid.cases() {
        cases if cases.is_empty() => Err(BadUsage("--cpu 7 needs --machine pentagon".into())),
        cases if cases.len() > MOST_CASES => Err(too_many()),
        cases => Ok(cases),
    }
}
