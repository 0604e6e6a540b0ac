//! `zxsnake run`

use std::path::PathBuf;

use super::emulation::Flags;
use crate::disk::Name;
use crate::host::emulator::Emulator;
use crate::host::launch::Launch;
use crate::session::Autostart;

#[derive(clap::Args)]
pub struct Args {
    /// Disks, tapes, a snapshot, a recording, a screen or cheats, zipped or not. The first starts;
    /// further disks go into B to D
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Run this BASIC file of the first disk, in place of `boot` or a choice from a list
    #[arg(long, value_name = "NAME", value_parser = Name::new)]
    #[arg(requires = "files", conflicts_with = "no_autostart")]
    start: Option<Name>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let setup = args.flags.setup()?;
    let autostart = args.start.map_or(args.flags.autostart(), Autostart::Program);
    args.flags.run(Emulator::start(Launch::new(setup, args.files.clone(), autostart))?)
}
