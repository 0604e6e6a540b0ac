//! `zxsnake history`

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use chrono::{DateTime, Local, SecondsFormat};
use serde_json::json;

use super::output::{print, print_json};
use super::phrases::{counted, listed};
use crate::disk::{self, Image};
use crate::host::text::{printable, tell};
use crate::host::writing::{History, Kind, UserFile, Version};
use crate::host::{files, game_disk};
use crate::snake::{Snake, record, slots};

/// A disk's other files are only counted.
const FILES_NAMED: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A file that zxsnake has replaced, or `saved:` for the game's snakes [default: list them all]
    file: Option<PathBuf>,
    /// Bring back version N, where 1 is the newest; the present contents become version 1
    #[arg(long, value_name = "N", requires = "file")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    restore: Option<u32>,
    /// Write that version to a new file, and leave FILE as it is
    #[arg(short, long, value_name = "NEW", requires = "restore")]
    out: Option<PathBuf>,
    /// Replace a read-only FILE, or a NEW that exists
    #[arg(short, long, requires = "restore")]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let history = History::open()?;
    let Some(argument) = &args.file else { return list_files(&history, args.json) };
    let is_game_disk = argument.as_os_str().eq_ignore_ascii_case("saved:") && !argument.exists();
    let file = if is_game_disk { game_disk::path()? } else { argument.clone() };
    if is_game_disk {
        game_disk::rescued().iter().for_each(|notice| tell(notice));
    }
    let versions = history.versions(&file);
    match args.restore {
        Some(number) => restore(&file, &versions, number, args),
        None => list_versions(&file, &versions, args.json),
    }
}

fn list_files(history: &History, as_json: bool) -> Result<()> {
    let room = |versions: &[Version]| versions.iter().map(|old| old.stored_bytes).sum::<u64>();
    let all = history.files();
    let total: u64 = all.iter().map(|(_, versions)| room(versions)).sum();
    if as_json {
        let row = |(path, versions): &(PathBuf, Vec<Version>)| {
            json!({
                "path": path.to_string_lossy(),
                "versions": versions.len(),
                "replaced": exact_time(versions[0].replaced()),
                "stored_bytes": room(versions),
            })
        };
        let rows: Vec<_> = all.iter().map(row).collect();
        let report = json!({"files": rows, "stored_bytes": total, "limit_bytes": History::LIMIT});
        return print_json(&report);
    }
    if all.is_empty() {
        return Ok(print("Nothing is kept yet, as zxsnake has replaced no file\n")?);
    }
    let mut text = format!("{:19}  Versions  File\n", "Last replaced");
    for (path, versions) in &all {
        let (when, path) = (local_time(versions[0].replaced()), path.to_string_lossy());
        text += &format!("{when}  {:8}  {}\n", versions.len(), printable(&path));
    }
    let [total, limit] = [total, History::LIMIT].map(|bytes| files::size_text(bytes as usize));
    Ok(print(&format!(
        "{text}{total} of {limit}; `zxsnake history FILE` lists a file's versions\n"
    ))?)
}

fn list_versions(file: &Path, versions: &[Version], as_json: bool) -> Result<()> {
    let shown = printable(&file.to_string_lossy());
    let mut text = format!("  #  {:19}  {:19}  {:>8}  Holds\n", "Written", "Replaced", "Bytes");
    let mut rows = Vec::new();
    for (number, version) in (1..).zip(versions) {
        let contents = version.contents().ok();
        let holds = contents.as_ref().map_or("damaged".into(), |bytes| describe(file, bytes));
        let bytes = contents.map_or(0, |bytes| bytes.len());
        let times = [version.written(), version.replaced()];
        let [written, replaced] = times.map(local_time);
        text += &format!("{number:3}  {written}  {replaced}  {bytes:8}  {}\n", printable(&holds));
        let [written, replaced] = times.map(exact_time);
        rows.push(json!({
            "number": number, "written": written, "replaced": replaced, "bytes": bytes, "holds": holds,
        }));
    }
    if as_json {
        print_json(&json!({"path": files::resolve(file).to_string_lossy(), "versions": rows}))
    } else if versions.is_empty() {
        Ok(print(&format!("{shown}: no version is kept; `zxsnake history` lists what is\n"))?)
    } else {
        Ok(print(&format!("{text}Add --restore N to bring one back\n"))?)
    }
}

fn restore(file: &Path, versions: &[Version], number: u32, args: &Args) -> Result<()> {
    let version = versions.get(number as usize - 1).with_context(|| {
        let (file, kept) = (file.display(), counted(versions.len(), "version"));
        format!("{file}: has no version {number}, as the history has {kept} of it")
    })?;
    let contents = version.contents()?;
    let destination = match &args.out {
        Some(out) => UserFile::new(out, Kind::Any).only_new(),
        None => UserFile::new(file, Kind::Any),
    };
    // The history does not say who was allowed to read a file that has gone.
    let mut destination = destination.forced(args.force).needing_copy().private();
    destination.make_folder()?;
    let kept = destination.write(&contents)?;
    let path = destination.path().to_string_lossy();
    if args.json {
        return print_json(&json!({"path": path, "restored": number, "bytes": contents.len()}));
    }
    let (written, holds) = (local_time(version.written()), describe(file, &contents));
    let mut text = printable(&format!("{path}: now has the version of {written}: {holds}")) + "\n";
    if kept.in_history {
        text += "What it held before is now version 1\n";
    }
    Ok(print(&text)?)
}

/// Enough to tell one version from another.
fn describe(file: &Path, bytes: &[u8]) -> String {
    let kind = Kind::of(file, bytes).unwrap_or(Kind::Any);
    let details = match kind {
        Kind::Disk => disk::parse(bytes).ok().map(|disk| describe_disk(&disk.image)),
        Kind::Snake => {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            Snake::parse(bytes, &stem).ok().map(|snake| describe_snake(&snake))
        }
        _ => None,
    };
    details.unwrap_or_else(|| kind.name().to_owned())
}

fn describe_snake(snake: &Snake) -> String {
    format!("{} ({})", snake.name(), counted(snake.numbered_cards().count(), "card"))
}

fn describe_disk(image: &Image) -> String {
    let files = image.files();
    let slots_file = image.find(slots::FILE_NAME, slots::FILE_TYPE).map(|file| image.read(&file));
    if let Some(records) = slots_file.as_ref().and_then(|file| slots::newest(file.data())) {
        let snakes = records.iter().filter_map(|bytes| record::from_bytes(bytes).ok());
        let mut parts: Vec<_> = snakes.map(|snake| describe_snake(&snake)).collect();
        let stored = files.iter().filter(|file| file.kind == record::FILE_TYPE).count();
        parts.extend((stored > 0).then(|| counted(stored, "snake file")));
        return listed(parts.iter().map(String::as_str));
    }
    let unnamed = files.len().saturating_sub(FILES_NAMED);
    let mut parts: Vec<_> = (unnamed > 0).then(|| counted(unnamed, "file")).into_iter().collect();
    parts.extend(files[unnamed..].iter().map(|file| file.full_name()));
    if parts.is_empty() { "no files".into() } else { listed(parts.iter().map(String::as_str)) }
}

fn local_time(time: SystemTime) -> String {
    DateTime::<Local>::from(time).format("%Y-%m-%d %H:%M:%S").to_string()
}

fn exact_time(time: SystemTime) -> String {
    DateTime::<Local>::from(time).to_rfc3339_opts(SecondsFormat::Secs, true)
}
