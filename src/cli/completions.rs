//! `zxsnake completions`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // The generator panics on a closed pipe, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "zxsnake", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
