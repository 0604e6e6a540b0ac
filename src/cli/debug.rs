//! `zxsnake debug`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::{BadUsage, run};
use crate::host::debugger::{Driver, Options};
use crate::host::emulator::Emulator;
use crate::spectrum::Core;

#[derive(clap::Args)]
#[group(id = "debug")]
#[command(mut_arg("headless", |flag| flag.help(
    "No window and no full screen: take commands from standard input, a line each"
)))]
#[command(mut_arg("json", |flag| flag.help("Answer each command with one line of JSON")))]
pub struct Args {
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Debugger (its `help` lists the commands)")]
struct Flags {
    /// Symbols from sjasmplus, pasmo or z88dk [default: an .sld, .map or .sym beside FILE]
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
    /// Run the commands in this file first
    #[arg(long, value_name = "FILE")]
    commands: Option<PathBuf>,
    /// The full screen without the Spectrum's window, as over ssh
    #[arg(long, conflicts_with = "headless")]
    no_window: bool,
    /// Let DeZog connect from this computer, as to a "cspect" remote [default port: 11000]
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "11000")]
    dzrp: Option<u16>,
}

pub fn run(Args { run, flags }: &Args) -> anyhow::Result<()> {
    let launch = run.launch()?;
    if launch.setup.core == Some(Core::Rustzx) {
        return Err(BadUsage("the debugger needs --core own".into()).into());
    }
    let script = run.flags.script();
    if script.rzx.is_some() {
        return Err(BadUsage("the debugger makes no recording; use --rzx with `run`".into()).into());
    }
    let is_at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let options = Options {
        has_full_screen: is_at_a_terminal && !script.headless && !script.json,
        has_window: !script.headless && !flags.no_window,
        json: script.json,
        force: script.force,
        last_frame: script.frames,
        symbol_files: flags.symbols.clone(),
        command_file: flags.commands.clone(),
        dzrp_port: flags.dzrp,
    };
    let mut emulator = Emulator::start(launch)?;
    let mut driver = Driver::new(&mut emulator, options)?;
    run.flags.run_with(emulator, Some(&mut driver))?;
    driver.outcome()
}
