//! `zxsnake disk`

mod edit;
mod get;
mod inspect;
mod make;
mod names;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::output::{print, print_json};
use crate::host::open::{OpenedDisk, open_disk};
use crate::host::text::{printable, tell};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Report as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the files on a disk
    Ls(inspect::LsArgs),
    /// Copy files out of a disk
    Get(get::Args),
    /// Copy files onto a disk
    Put(edit::PutArgs),
    /// Delete files from a disk
    Rm(edit::RmArgs),
    /// Make an empty disk
    New(make::NewArgs),
    /// Write a disk as a TRD or an SCL
    Convert(make::ConvertArgs),
    /// Explain what is wrong with a disk; the status is 1 if anything is
    Check {
        /// A TRD, SCL or Hobeta file, or a zip that holds one
        image: PathBuf,
    },
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let output = Output { json: args.json };
    match &args.action {
        Action::Ls(args) => inspect::ls(args, output),
        Action::Get(args) => get::run(args, output),
        Action::Put(args) => edit::put(args, output),
        Action::Rm(args) => edit::rm(args, output),
        Action::New(args) => make::new(args, output),
        Action::Convert(args) => make::convert(args, output),
        Action::Check { image } => inspect::check(image, output),
    }
}

#[derive(Clone, Copy)]
struct Output {
    json: bool,
}

impl Output {
    fn report(self, json: &impl Serialize, lines: &[String]) -> anyhow::Result<()> {
        if self.json {
            return print_json(json);
        }
        Ok(print(&lines.iter().map(|line| printable(line) + "\n").collect::<String>())?)
    }
}

fn warn(text: &str) {
    tell(&format!("warning: {}", printable(text)));
}

fn open_and_warn(path: &Path) -> anyhow::Result<OpenedDisk> {
    let disk = open_disk(path)?;
    disk.warnings().iter().for_each(|warning| warn(warning));
    Ok(disk)
}
