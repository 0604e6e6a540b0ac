//! `disk get`

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::json;

use super::images::Selection;
use super::{Output, names, open_and_warn};
use crate::cli::output::tell_where_kept;
use crate::cli::phrases::counted;
use crate::disk::{Entry, Image};
use crate::host::writing::{Kind, UserFile};

#[derive(clap::Args)]
pub struct Args {
    /// A disk image or a Hobeta file, or a zip that holds one
    image: PathBuf,
    /// Further images, and then NAME, NAME.TYPE or #NUMBER; a name may have * and ? [default: every
    /// file]
    #[arg(value_name = "IMAGE|NAME")]
    rest: Vec<PathBuf>,
    /// The folder to write into; each of several images gets a folder in it
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Write Hobeta files, which keep the catalogue's fields and every sector
    #[arg(long)]
    hobeta: bool,
    /// Replace files that exist
    #[arg(short, long)]
    force: bool,
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    let mut folders = HashSet::new();
    Selection::new(&args.image, &args.rest).for_each(|path, selection| {
        let image = open_and_warn(path)?.image;
        let entries = selection.files(&image, path)?;
        if !selection.is_several() {
            return copy_out(path, &image, &entries, &args.out, args, output);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let folder = args.out.join(unique(&mut folders, |suffix| format!("{stem}{suffix}")));
        if entries.is_empty() {
            Ok(())
        } else {
            copy_out(path, &image, &entries, &folder, args, output)
        }
    })
}

fn copy_out(
    source: &Path,
    image: &Image,
    entries: &[Entry],
    folder: &Path,
    args: &Args,
    output: Output,
) -> anyhow::Result<()> {
    let mut taken = HashSet::new();
    let destination = |entry: &Entry| {
        let (dollar, kind) = (if args.hobeta { "$" } else { "" }, entry.kind_text());
        let name = |suffix: &str| names::to_host(&format!("{}{suffix}.{dollar}{kind}", entry.name));
        let path = folder.join(unique(&mut taken, name));
        UserFile::new(&path, Kind::Any).only_new().replacing_links().forced(args.force)
    };
    let destinations: Vec<_> = entries.iter().map(destination).collect();
    fs::create_dir_all(folder)
        .with_context(|| format!("{}: cannot be used as a folder", folder.display()))?;
    destinations.iter().try_for_each(UserFile::check)?;

    let (mut files, mut lines) = (Vec::new(), Vec::new());
    for (entry, mut destination) in entries.iter().zip(destinations) {
        let file = image.read(entry);
        let bytes = if args.hobeta { file.to_hobeta() } else { file.payload().to_vec() };
        let (kept, path) = (destination.write(&bytes)?, destination.path());
        tell_where_kept(&kept, path);
        lines.push(format!(
            "{} -> {} ({})",
            entry.full_name(),
            path.display(),
            counted(bytes.len(), "byte")
        ));
        files.push(json!({
            "name": entry.name.to_string(),
            "type": entry.kind_text(),
            "path": path.to_string_lossy(),
            "bytes": bytes.len(),
        }));
    }
    output.report(&json!({"image": source.to_string_lossy(), "files": files}), &lines)
}

/// Disks repeat names, and many hosts take `A` and `a` for the same one.
fn unique(taken: &mut HashSet<String>, name: impl Fn(&str) -> String) -> String {
    let suffixes = (1..).map(|copy| if copy == 1 { String::new() } else { format!("~{copy}") });
    suffixes
        .map(|suffix| name(&suffix))
        .find(|name| taken.insert(name.to_lowercase()))
        .expect("the suffixes never end")
}
