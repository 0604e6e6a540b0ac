//! `zxsnake run`

use std::path::PathBuf;

use super::emulation::Flags;
use crate::disk::Name;
use crate::host::builds::Placement;
use crate::host::emulator::Emulator;
use crate::host::launch::{Build, Launch};
use crate::session::Autostart;
use crate::text::parse_address;

#[derive(clap::Args)]
pub struct Args {
    /// Disks, tapes, a snapshot, a recording, a screen or cheats, zipped or not, or BASIC text as
    /// FILE.bas. The first starts; further disks go into B to D
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Run this BASIC file of the first disk, in place of `boot` or a choice from a list
    #[arg(long, value_name = "NAME", value_parser = Name::new)]
    #[arg(requires = "files", conflicts_with = "no_autostart")]
    start: Option<Name>,
    /// The first file is bare machine code: put it at this address, and call it from BASIC
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    #[arg(requires = "files", conflicts_with_all = ["start", "no_autostart"])]
    org: Option<u16>,
    /// Where that code starts [default: at --org]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address, requires = "org")]
    entry: Option<u16>,
    /// Start again whenever another program changes the files
    #[arg(long, requires = "files", conflicts_with = "headless")]
    watch: bool,
    #[command(flatten)]
    pub flags: Flags,
}

impl Args {
    pub fn launch(&self) -> anyhow::Result<Launch> {
        let autostart = self.start.map_or(self.flags.autostart(), Autostart::Program);
        let placement =
            self.org.map(|origin| Placement { origin, entry: self.entry.unwrap_or(origin) });
        let build = Build { placement, is_watched: self.watch, reading: None };
        Ok(Launch { build, ..Launch::new(self.flags.setup()?, self.files.clone(), autostart) })
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.flags.run(Emulator::start(args.launch()?)?)
}
