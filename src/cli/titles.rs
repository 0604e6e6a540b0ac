//! `zxsnake titles`

use super::BadUsage;
use crate::titles::{self, CpmOptions, FirstDrive, Options, Stop};

#[derive(clap::Args)]
#[command(after_help = titles::catalogue())]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A title and its flags, such as `mastmind -c10 -p3`; without one, the A> prompt opens
    #[arg(value_name = "TITLE", trailing_var_arg = true)]
    command: Vec<String>,
    #[command(flatten)]
    cpm: CpmOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    run_shell(&args.options, &args.cpm, FirstDrive::Remakes, &args.command)
}

pub fn run_shell(
    options: &Options,
    cpm: &CpmOptions,
    first: FirstDrive,
    command: &[String],
) -> anyhow::Result<()> {
    match titles::run(options, cpm, first, command) {
        Ok(()) | Err(Stop::Quit | Stop::EndOfInput) => Ok(()),
        Err(Stop::BadUsage(message)) => Err(BadUsage(message).into()),
        Err(Stop::Refused(message)) => Err(anyhow::Error::msg(message)),
        Err(Stop::Io(error)) => Err(error.into()),
    }
}
