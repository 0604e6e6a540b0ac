//! `disk get`

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::{Output, names, open_and_warn};
use crate::cli::output::tell_where_kept;
use crate::cli::phrases::counted;
use crate::disk::{Entry, File, SECTOR_SIZE};
use crate::host::writing::{Kind, UserFile};

#[derive(clap::Args)]
pub struct Args {
    /// A TRD, SCL or Hobeta file, or a zip that holds one
    image: PathBuf,
    /// NAME, NAME.TYPE or #NUMBER, as `disk ls` shows them [default: every file]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder to write into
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
    let image = open_and_warn(&args.image)?.image;
    let mut entries = if args.names.is_empty() { image.files() } else { Vec::new() };
    for name in &args.names {
        entries.extend(names::matching(&image, &args.image, name)?);
    }
    entries.sort_by_key(|entry| entry.index);
    entries.dedup();

    let mut taken = HashSet::new();
    let destination = |entry| {
        let path = args.out.join(unique_name(entry, args.hobeta, &mut taken));
        UserFile::new(&path, Kind::Any).only_new().replacing_links().forced(args.force)
    };
    let destinations: Vec<_> = entries.iter().map(destination).collect();
    fs::create_dir_all(&args.out)
        .with_context(|| format!("{}: cannot be used as a folder", args.out.display()))?;
    destinations.iter().try_for_each(UserFile::check)?;

    let (mut files, mut lines) = (Vec::new(), Vec::new());
    for (entry, mut destination) in entries.iter().zip(destinations) {
        let file = image.read(entry);
        let bytes = if args.hobeta { file.to_hobeta() } else { payload(&file).to_vec() };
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
    output.report(&json!({ "files": files }), &lines)
}

/// The stated length, unless whole sectors lie beyond it: loaders keep entire games there.
fn payload(file: &File) -> &[u8] {
    let autostart_marker = if file.kind == b'B' { 4 } else { 0 };
    let accounted_for = (file.contents().len() + autostart_marker).next_multiple_of(SECTOR_SIZE);
    if file.data().len() > accounted_for { file.data() } else { file.contents() }
}

/// Disks repeat names, and many hosts take `A` and `a` for the same one.
fn unique_name(entry: &Entry, hobeta: bool, taken: &mut HashSet<String>) -> String {
    let (dollar, kind) = (if hobeta { "$" } else { "" }, entry.kind_text());
    let suffixes = (1..).map(|copy| if copy == 1 { String::new() } else { format!("~{copy}") });
    suffixes
        .map(|suffix| names::to_host(&format!("{}{suffix}.{dollar}{kind}", entry.name)))
        .find(|name| taken.insert(name.to_lowercase()))
        .expect("the suffixes never end")
}
