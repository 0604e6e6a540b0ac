//! `zxsnake disk`

mod boot;
mod cat;
mod check;
mod dump;
mod edit;
mod get;
mod images;
mod ls;
mod make;
mod names;
mod put;
mod sectors;
mod sources;
mod tape;
mod write_back;

use std::path::Path;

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
    /// List the files on disks
    Ls(ls::Args),
    /// Show a file as what it is: BASIC, a screen, text or hex; or show sectors
    Cat(cat::Args),
    /// Copy files out of disks
    Get(get::Args),
    /// Copy files onto a disk; text BASIC is tokenised, and tapes are unpacked
    Put(put::Args),
    /// Delete files from disks
    Rm(edit::RmArgs),
    /// Give a file another name or type
    #[command(alias = "mv")]
    Rename(edit::RenameArgs),
    /// Bring back deleted files, or list those that can be
    Undelete(edit::UndeleteArgs),
    /// Free the space of deleted files, as MOVE does
    Compact(edit::CompactArgs),
    /// Make an empty disk
    New(make::NewArgs),
    /// Write a disk as a TRD, SCL, UDI, FDI or HFE
    Convert(make::ConvertArgs),
    /// Explain what is wrong with disks, or mend it; the status is 1 if anything stays wrong
    Check(check::Args),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let output = Output { json: args.json };
    match &args.action {
        Action::Ls(args) => ls::run(args, output),
        Action::Cat(args) => cat::run(args, output),
        Action::Get(args) => get::run(args, output),
        Action::Put(args) => put::run(args, output),
        Action::Rm(args) => edit::rm(args, output),
        Action::Rename(args) => edit::rename(args, output),
        Action::Undelete(args) => edit::undelete(args, output),
        Action::Compact(args) => edit::compact(args, output),
        Action::New(args) => make::new(args, output),
        Action::Convert(args) => make::convert(args, output),
        Action::Check(args) => check::run(args, output),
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
