//! `disk check`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde_json::{Value, json};

use super::write_back::{Loss, write_back};
use super::{Output, images, warn};
use crate::cli::phrases::counted;
use crate::disk::Flaw;
use crate::host::open::open_disk;

#[derive(clap::Args)]
pub struct Args {
    /// Disk images or Hobeta files, or zips that hold one
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
    /// Mend the system sector and the checksum; no file changes
    #[arg(long)]
    fix: bool,
    /// Write to a read-only image, or to one that is cut short
    #[arg(short, long, requires = "fix")]
    force: bool,
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    images::for_each(&args.images, |path| check(path, args, output))
}

fn check(path: &Path, args: &Args, output: Output) -> anyhow::Result<()> {
    let mut disk = open_disk(path)?;
    disk.remarks.iter().for_each(|remark| warn(remark));
    let found = [&disk.flaws[..], &disk.image.check()].concat();
    let (mut fixed, mut flaws) = (Vec::new(), found.clone());
    let can_fix = found.iter().any(Flaw::is_repairable);
    if args.fix && can_fix {
        ensure!(
            args.force || disk.flaws.iter().all(Flaw::is_repairable),
            "{}: has lost data, which saving it would hide; get a whole copy, or give --force",
            disk.name
        );
        disk.image.repair();
        write_back(path, &disk, Loss::Some, args.force)?;
        flaws = disk.image.check();
        fixed = found
            .into_iter()
            .filter(|flaw| flaw.is_repairable() && !flaws.contains(flaw))
            .collect();
    }

    let name = &disk.name;
    let mut lines: Vec<_> = fixed.iter().map(|flaw| format!("{name}: fixed: {flaw}")).collect();
    lines.extend(flaws.iter().map(|flaw| format!("{name}: {flaw}")));
    if flaws.is_empty() {
        lines.push(format!("{name}: no flaws in {}", counted(disk.image.files().len(), "file")));
    }
    let report = json!({
        "image": path.to_string_lossy(),
        "ok": flaws.is_empty(),
        "flaws": described(&flaws),
        "fixed": described(&fixed),
    });
    output.report(&report, &lines)?;
    let advice = if can_fix && !args.fix { ", and --fix mends what can be mended" } else { "" };
    let count = counted(flaws.len(), "flaw");
    ensure!(flaws.is_empty(), "{name}: has {count}; it can still be run{advice}");
    Ok(())
}

fn described(flaws: &[Flaw]) -> Vec<Value> {
    flaws.iter().map(|flaw| json!({"kind": flaw.code(), "text": flaw.to_string()})).collect()
}
