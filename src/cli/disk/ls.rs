//! `disk ls`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::images::Selection;
use super::{Output, open_and_warn};
use crate::cli::phrases::counted;
use crate::disk::{Entry, Image};

#[derive(clap::Args)]
pub struct Args {
    /// A disk image or a Hobeta file, or a zip that holds one
    image: PathBuf,
    /// Further images, and then the names to list, which may have * and ? [default: every file]
    #[arg(value_name = "IMAGE|NAME")]
    rest: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Listing {
    image: String,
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

/// Rows under their headings, or nothing.
pub fn table(rows: &[Row]) -> Vec<String> {
    let Some(width) = rows.iter().map(|row| row.name.len().max(8)).max() else { return Vec::new() };
    let headings = format!("  # {:width$} Type Start Length Sectors Track Sector  Line", "Name");
    [headings].into_iter().chain(rows.iter().map(|row| row.line(width))).collect()
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    Selection::new(&args.image, &args.rest)
        .for_each(|path, selection| list(path, selection, output))
}

fn list(path: &Path, selection: &mut Selection, output: Output) -> anyhow::Result<()> {
    let disk = open_and_warn(path)?;
    let image = &disk.image;
    let files = selection.files(image, path)?;
    if files.is_empty() && selection.has_names() {
        return Ok(());
    }
    let files: Vec<_> = files.iter().map(|entry| Row::new(image, entry)).collect();
    let listing = Listing {
        image: path.display().to_string(),
        label: image.label().to_string(),
        format: disk.format.name().to_lowercase(),
        cylinders: image.geometry().cylinders,
        sides: image.geometry().sides,
        free_sectors: image.free_sectors(),
        deleted_files: image.catalogue().len() - image.files().len(),
        files,
    };
    let Listing { label, cylinders, sides, free_sectors, deleted_files, files, .. } = &listing;
    let (format, sides) = (disk.format.name(), counted(sides, "side"));
    let name = if selection.is_several() { format!("{}: ", disk.name) } else { String::new() };
    let mut lines = vec![format!("{name}{format} \"{label}\", {cylinders} cylinders, {sides}")];
    lines.extend(table(files));
    let (files, free) = (counted(image.files().len(), "file"), counted(free_sectors, "sector"));
    lines.push(format!("{files}, {deleted_files} deleted, {free} free"));
    lines.extend(selection.is_several().then(String::new));
    output.report(&listing, &lines)
}
