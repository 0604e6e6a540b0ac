//! `zxsnake titles`

use super::BadUsage;
use crate::titles::{self, Options, Stop};

#[derive(clap::Args)]
#[command(after_help = titles::catalogue())]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A title and its flags, such as `mastmind -c10 -p3`; without one, the A> prompt opens
    #[arg(value_name = "TITLE", trailing_var_arg = true)]
    command: Vec<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    match titles::run(&args.options, &args.command) {
        Ok(()) | Err(Stop::Quit | Stop::EndOfInput) => Ok(()),
        Err(Stop::BadUsage(message)) => Err(BadUsage(message).into()),
        Err(Stop::Refused(message)) => Err(anyhow::Error::msg(message)),
        Err(Stop::Io(error)) => Err(error.into()),
    }
}
