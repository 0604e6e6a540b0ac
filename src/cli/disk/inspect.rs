//! `disk ls` and `disk check`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use serde_json::json;

use super::{Output, open_and_warn, warn};
use crate::cli::phrases::counted;
use crate::disk::{Entry, Image};
use crate::host::open::open_disk;

#[derive(clap::Args)]
pub struct LsArgs {
    /// A TRD, SCL or Hobeta file, or a zip that holds one
    image: PathBuf,
}

#[derive(Serialize)]
struct Listing {
    label: String,
    format: String,
    cylinders: u8,
    sides: u8,
    free_sectors: u16,
    deleted_files: usize,
    files: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    number: usize,
    name: String,
    #[serde(rename = "type")]
    kind: String,
    start: u16,
    length: u16,
    sectors: u8,
    track: u8,
    sector: u8,
    autostart: Option<u16>,
}

impl Row {
    pub fn new(image: &Image, entry: &Entry) -> Self {
        Self {
            number: entry.index + 1,
            name: entry.name.to_string(),
            kind: entry.kind_text(),
            start: entry.start,
            length: entry.length,
            sectors: entry.sectors,
            track: entry.first_track,
            sector: entry.first_sector,
            autostart: image.read(entry).autostart(),
        }
    }

    fn line(&self, width: usize) -> String {
        let Self { number, name, kind, start, length, sectors, track, sector, autostart } = self;
        let line = autostart.map(|line| format!(" {line:5}")).unwrap_or_default();
        format!(
            "{number:3} {name:width$} {kind:4} {start:5} {length:6} {sectors:7} {track:5} {sector:6}{line}"
        )
    }
}

pub fn ls(args: &LsArgs, output: Output) -> anyhow::Result<()> {
    let disk = open_and_warn(&args.image)?;
    let image = &disk.image;
    let files: Vec<_> = image.files().iter().map(|entry| Row::new(image, entry)).collect();
    let listing = Listing {
        label: image.label().to_string(),
        format: disk.format.name().to_lowercase(),
        cylinders: image.geometry().cylinders,
        sides: image.geometry().sides,
        free_sectors: image.free_sectors(),
        deleted_files: image.catalogue().len() - files.len(),
        files,
    };
    let Listing { label, cylinders, sides, free_sectors, deleted_files, files, .. } = &listing;
    let (format, sides) = (disk.format.name(), counted(sides, "side"));
    let mut lines = vec![format!("{format} \"{label}\", {cylinders} cylinders, {sides}")];
    if let Some(width) = files.iter().map(|file| file.name.len().max(8)).max() {
        lines.push(format!("  # {:width$} Type Start Length Sectors Track Sector  Line", "Name"));
        lines.extend(files.iter().map(|file| file.line(width)));
    }
    let (files, free) = (counted(files.len(), "file"), counted(free_sectors, "sector"));
    lines.push(format!("{files}, {deleted_files} deleted, {free} free"));
    output.report(&listing, &lines)
}

pub fn check(path: &Path, output: Output) -> anyhow::Result<()> {
    let disk = open_disk(path)?;
    disk.remarks.iter().for_each(|remark| warn(remark));
    let flaws = [disk.flaws, disk.image.check()].concat();
    let described = flaws.iter().map(|flaw| json!({"kind": flaw.code(), "text": flaw.to_string()}));
    let report = json!({"ok": flaws.is_empty(), "flaws": described.collect::<Vec<_>>()});
    let mut lines: Vec<_> = flaws.iter().map(|flaw| format!("{}: {flaw}", disk.name)).collect();
    if flaws.is_empty() {
        lines.push(format!(
            "{}: no flaws in {}",
            disk.name,
            counted(disk.image.files().len(), "file")
        ));
    }
    output.report(&report, &lines)?;
    ensure!(
        flaws.is_empty(),
        "{}: has {}; it can still be run",
        disk.name,
        counted(flaws.len(), "flaw")
    );
    Ok(())
}
