use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Parser, Subcommand};
use tools::dos_comparison::calls::{self, Finding};
use tools::dos_comparison::survey::{self, Timing, Verdict};
use tools::dos_comparison::{Program, Roms};
use zxsnake::disk::{self, Image};
use zxsnake::spectrum::Registers;

/// Runs programs under our DOS ROM and a genuine one, and says where they differ
#[derive(Parser)]
struct Args {
    /// The genuine TR-DOS 5.04T
    rom: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Starts every BASIC file on the disks, and lists those that fail under our ROM alone
    Survey {
        #[arg(required = true)]
        disks: Vec<PathBuf>,
        /// Keeps the genuine ROM's results in this file, by the disks' paths
        #[arg(long, value_name = "FILE")]
        cache: Option<PathBuf>,
    },
    /// Lists the returns from the DOS at which the ROMs differ, the first one first
    Calls {
        disk: PathBuf,
        /// The BASIC file to start
        #[arg(default_value = "boot")]
        program: String,
        /// Writes the 64K of memory before each such call into this folder, to read the caller in
        #[arg(long, value_name = "DIR")]
        memory: Option<PathBuf>,
    },
}

fn main() -> anyhow::Result<()> {
    let Args { rom, command } = Args::parse();
    let roms = fs::read(&rom).map_err(Into::into).and_then(Roms::against);
    let roms = roms.with_context(|| rom.display().to_string())?;
    match command {
        Command::Survey { disks, cache } => survey(&roms, &disks, Cache::open(cache.as_deref())?),
        Command::Calls { disk, program, memory } => {
            let image = read_disk(&disk)?;
            let mut programs = Program::all_on(&image).into_iter();
            let found = programs.find(|found| found.file.name.to_string() == program);
            let found = found
                .with_context(|| format!("{}: has no BASIC file {program}", disk.display()))?;
            report_calls(&calls::compare(&found, &roms), memory.as_deref())
        }
    }
}

fn read_disk(path: &Path) -> anyhow::Result<Image> {
    let read = || anyhow::Ok(disk::parse(&fs::read(path)?)?.image);
    read().with_context(|| path.display().to_string())
}

fn report_calls(findings: &[Finding], memory: Option<&Path>) -> anyhow::Result<()> {
    for (Finding { call, frame, before, differences }, number) in findings.iter().zip(1..) {
        let Registers { af, bc, de, hl, sp, .. } = before.registers;
        let ram = (0..=u16::MAX).map(|address| before.peek(address).unwrap_or(0));
        let ram: Vec<u8> = ram.collect();
        let byte = |offset| ram[usize::from(sp.wrapping_add(offset))];
        let stack = (0..6).map(|word| format!(" {:02X}{:02X}", byte(2 * word + 1), byte(2 * word)));
        println!("{number}. {call}, in frame {frame}");
        print!("   from AF {af:04X} BC {bc:04X} DE {de:04X} HL {hl:04X} SP {sp:04X}, stack");
        println!("{}", stack.collect::<String>());
        differences.iter().for_each(|difference| println!("   {difference}"));
        if let Some(folder) = memory {
            fs::create_dir_all(folder)
                .and_then(|()| fs::write(folder.join(format!("{number}.bin")), ram))
                .with_context(|| folder.display().to_string())?;
        }
    }
    println!("Returns that differ: {}. Values are genuine | ours.", findings.len());
    Ok(())
}

fn survey(roms: &Roms, disks: &[PathBuf], mut cache: Cache) -> anyhow::Result<()> {
    let mut verdicts: Vec<Vec<Verdict>> = Vec::new();
    for path in disks {
        let image = read_disk(path)?;
        let judge = |program: &Program| {
            let label = format!("{} {}", path.display(), program.file.name);
            let verdict = survey::judge(program, roms, |Timing { delay, more_frames }, count| {
                cache.answer(format!("{label} {delay} {more_frames}"), count)
            });
            if let Verdict::Fails(failure) = &verdict {
                println!("{label}: {failure}");
            }
            verdict
        };
        verdicts.push(Program::all_on(&image).iter().map(judge).collect());
        cache.save()?;
    }
    let counts = |verdict: &Verdict| *verdict != Verdict::LoadsNothing;
    let fails = |verdict: &Verdict| matches!(verdict, Verdict::Fails(_));
    for (what, is_so) in [
        ("in all", &(|_: &Verdict| true) as &dyn Fn(&Verdict) -> bool),
        ("load more than themselves", &counts),
        ("agree", &|verdict| *verdict == Verdict::Agrees),
        ("agree with other timing", &|verdict| *verdict == Verdict::AgreesWithOtherTiming),
        ("fail", &fails),
    ] {
        let programs = verdicts.iter().flatten().filter(|verdict| is_so(verdict)).count();
        let disks = verdicts.iter().filter(|disk| disk.iter().any(is_so)).count();
        println!("{programs:5} programs on {disks:3} disks {what}");
    }
    Ok(())
}

/// Counts of sectors. Its file has a line for each: the count, a tab and the key.
#[derive(Default)]
struct Cache {
    counts: HashMap<String, usize>,
    file: Option<fs::File>,
    unsaved: String,
}

impl Cache {
    fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let open = || {
            let file = fs::File::options().create(true).append(true).open(path)?;
            anyhow::Ok((file, fs::read_to_string(path)?))
        };
        let (file, text) = open().with_context(|| path.display().to_string())?;
        let rows = text.lines().filter_map(|line| line.split_once('\t'));
        let counts = rows.filter_map(|(count, key)| Some((key.to_owned(), count.parse().ok()?)));
        Ok(Self { counts: counts.collect(), file: Some(file), unsaved: String::new() })
    }

    fn answer(&mut self, key: String, count: &dyn Fn() -> usize) -> usize {
        *self.counts.entry(key).or_insert_with_key(|key| {
            let count = count();
            self.unsaved += &format!("{count}\t{key}\n");
            count
        })
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let lines = std::mem::take(&mut self.unsaved);
        let written = self.file.as_mut().map(|file| file.write_all(lines.as_bytes()));
        written.unwrap_or(Ok(())).context("the cache cannot be written")
    }
}
