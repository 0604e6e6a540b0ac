//! `zxsnake cpm`

use std::path::Path;

use crate::host::files::has_extension;
use crate::titles::{CpmOptions, FirstDrive, Options};

const MORE: &str = "\
Drive A: is the current folder. With a .DSK image for PROGRAM, that is A: and the current folder is \
B:. Ctrl-\\ or F10 ends a program. What it erases or overwrites is kept in `zxsnake history`.";

#[derive(clap::Args)]
#[command(after_help = MORE)]
pub struct Args {
    /// A program and its command tail, such as `M80.COM =HELLO`; without one, the A> prompt opens
    #[arg(value_name = "PROGRAM", trailing_var_arg = true)]
    command: Vec<String>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    cpm: CpmOptions,
}

impl Args {
    pub fn program(&self) -> Option<&Path> {
        self.command.first().map(Path::new)
    }

    pub fn names_drive_a(&self) -> bool {
        self.cpm.names_drive_a()
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (first, command) = match args.command.split_first() {
        Some((disc, rest)) if has_extension(Path::new(disc), "dsk") => {
            (FirstDrive::Disc(Path::new(disc)), rest)
        }
        _ => (FirstDrive::CurrentFolder, &args.command[..]),
    };
    super::titles::run_shell(&args.options, &args.cpm, first, command)
}
