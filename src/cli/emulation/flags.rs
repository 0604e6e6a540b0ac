//! The flags that `play` and `run` share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::beta::{DriveMode, DriveSettings, Interleave, Rpm};
use crate::cli::BadUsage;
use crate::host::snapshots::Format;
use crate::host::writing::{Kind, UserFile};
use crate::host::{dos_rom, script};
use crate::session::{self, CheatChoice, Part, Script, Setup};
use crate::spectrum::{Core, CpuSpeed, MemorySize, Model, TapeSpeed};

const MODELS: [Model; 3] = [Model::Sinclair48, Model::Sinclair128, Model::Pentagon];

pub fn model_parser() -> impl TypedValueParser<Value = Model> {
    PossibleValuesParser::new(MODELS.map(Model::name)).try_map(|name| {
        MODELS
            .into_iter()
            .find(|model| name.eq_ignore_ascii_case(model.name()))
            .ok_or("no such model")
    })
}

pub fn cpu_parser() -> impl TypedValueParser<Value = CpuSpeed> {
    let speed = |mhz| if mhz == "7" { CpuSpeed::Turbo } else { CpuSpeed::Normal };
    PossibleValuesParser::new(["3.5", "7"]).map(speed)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineFlags {
    /// The model [default: pentagon for a disk, a snapshot's own, else 128k]
    #[arg(long, value_parser = model_parser(), ignore_case = true)]
    machine: Option<Model>,
    /// The Pentagon's clock; the disks keep real time at either
    #[arg(long, value_name = "MHZ", value_parser = cpu_parser(), default_value = "3.5")]
    cpu: CpuSpeed,
    /// The Pentagon's memory [default: a snapshot's own, else 128]
    #[arg(long, value_name = "KB")]
    memory: Option<MemorySize>,
    /// Give the machine these parts
    #[arg(long, value_name = "PART", value_delimiter = ',', ignore_case = true)]
    with: Vec<Part>,
    /// Take these parts away; the names are those of --with
    #[arg(long, value_name = "PART", value_delimiter = ',', ignore_case = true)]
    #[arg(hide_possible_values = true)]
    without: Vec<Part>,
    /// What emulates the machine [default: rustzx for SNAKE on a Sinclair, else own]
    #[arg(long, ignore_case = true)]
    core: Option<Core>,
    /// How the drives behave [default: normal, or in the window as last set]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    pub drive: Option<DriveMode>,
    /// An exact spindle speed, without the usual wobble
    #[arg(long, value_name = "N")]
    rpm: Option<Rpm>,
    /// The order of sectors on a track: 1 is 1,2,3...; 2 is 1,9,2,10...; up to 15
    #[arg(long, value_name = "N", default_value_t)]
    interleave: Interleave,
    /// A genuine TR-DOS ROM, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    dos_rom: Option<PathBuf>,
    /// Write-protect the disks
    #[arg(long)]
    read_only: bool,
    /// How a tape loads [default: hurried, or in the window as last set]
    #[arg(long, value_name = "SPEED", ignore_case = true)]
    pub tape_speed: Option<TapeSpeed>,
}

impl MachineFlags {
    pub fn setup(&self) -> anyhow::Result<Setup> {
        if self.cpu == CpuSpeed::Turbo && self.machine.is_some_and(|model| model != Model::Pentagon)
        {
            return Err(BadUsage("--cpu 7 needs --machine pentagon".into()).into());
        }
        if self.with.iter().any(|part| self.without.contains(part)) {
            return Err(BadUsage("--with and --without name the same part".into()).into());
        }
        let setup = Setup {
            model: self.machine,
            core: self.core,
            memory: self.memory,
            with: self.with.clone(),
            without: self.without.clone(),
            cpu_speed: self.cpu,
            drives: DriveSettings {
                mode: self.drive.unwrap_or_default(),
                rpm: self.rpm,
                interleave: self.interleave,
            },
            dos_rom: dos_rom::find(self.dos_rom.as_deref())?,
            read_only: self.read_only,
            tape_speed: self.tape_speed.unwrap_or_default(),
            sound: false,
        };
        setup.check().map_err(|why| BadUsage(why.to_string()))?;
        Ok(setup)
    }
}

/// Input that needs nobody at the keyboard.
#[derive(clap::Args)]
pub struct InputFlags {
    /// Type this whenever the machine waits for keys; \n is ENTER, and keywords are spelled out
    #[arg(long = "type", value_name = "TEXT", value_parser = session::typed_text)]
    #[arg(allow_hyphen_values = true)]
    text: Vec<String>,
    /// Press keys and move the mouse by frame, from lines such as "120 tap enter"
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

impl InputFlags {
    pub fn is_given(&self) -> bool {
        self.script.is_some() || !self.text.is_empty()
    }

    pub fn script(&self) -> anyhow::Result<Script> {
        let mut script = self.script.as_deref().map(script::read).transpose()?.unwrap_or_default();
        if !self.text.is_empty() {
            script.type_first(self.text.concat());
        }
        Ok(script)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Scripts and tests")]
pub struct ScriptFlags {
    /// No window and no sound device: full speed, and the same result every time
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many frames; there are about 50 in a second. --headless needs it, except
    /// to play the whole of an RZX
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    #[command(flatten)]
    pub input: InputFlags,
    /// Stop at the TR-DOS prompt, or leave a tape unloaded
    #[arg(long)]
    pub no_autostart: bool,
    /// Save the last frame: FILE.png with the border, or FILE.scr as its 6,912 bytes
    #[arg(long, value_name = "FILE", value_parser = Screenshot::parse)]
    pub screenshot: Vec<Screenshot>,
    /// Record the sound, as 16-bit stereo at 48 kHz
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Record the run, to be played again here or in another emulator
    #[arg(long, value_name = "FILE")]
    pub rzx: Option<PathBuf>,
    /// Apply this cheat of a .pok, by its number or name, once the game has loaded
    #[arg(long, value_name = "CHEAT[=VALUE]", value_parser = CheatChoice::parse)]
    pub cheat: Vec<CheatChoice>,
    /// Save the machine as it is at the end: FILE.szx with its disks and tape, FILE.z80 or FILE.sna
    #[arg(long, value_name = "FILE", value_parser = SnapshotOutput::parse)]
    pub snapshot: Vec<SnapshotOutput>,
    /// Let --screenshot, --snapshot, --wav and --rzx replace a file of another kind, or a read-only one
    #[arg(long)]
    pub force: bool,
    /// At the end, report the screen's text, the registers and the disk's counters as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone)]
pub struct SnapshotOutput {
    pub path: PathBuf,
    pub format: Format,
}

impl SnapshotOutput {
    pub fn file(&self, force: bool) -> UserFile {
        UserFile::new(&self.path, Kind::Snapshot).forced(force)
    }

    fn parse(name: &str) -> Result<Self, &'static str> {
        let format =
            Format::of(Path::new(name)).ok_or("the name must end in .szx, .z80 or .sna")?;
        Ok(Self { path: name.into(), format })
    }
}

#[derive(Clone)]
pub enum Screenshot {
    Png(PathBuf),
    Scr(PathBuf),
}

impl Screenshot {
    pub fn file(&self, force: bool) -> UserFile {
        match self {
            Self::Png(path) => UserFile::new(path, Kind::Png).forced(force),
            Self::Scr(path) => UserFile::new(path, Kind::Screen).forced(force),
        }
    }

    fn parse(name: &str) -> Result<Self, &'static str> {
        match Path::new(name).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png(name.into())),
            Some("scr") => Ok(Self::Scr(name.into())),
            _ => Err("the name must end in .png or .scr"),
        }
    }
}
