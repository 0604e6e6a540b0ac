//! `disk rm`, `rename`, `undelete` and `compact`

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::json;

use super::images::{self, Matches, Selection};
use super::ls::{Row, table};
use super::names::{Pattern, ambiguous, parse_kind};
use super::write_back::{Change, Loss, write_back};
use super::{Output, open_and_warn};
use crate::cli::BadUsage;
use crate::cli::phrases::counted;
use crate::disk::{Entry, Image, Name};

#[derive(clap::Args)]
pub struct RmArgs {
    /// A disk image
    image: PathBuf,
    /// Further images, and then NAME, NAME.TYPE or #NUMBER; a name may have * and ?
    #[arg(value_name = "IMAGE|NAME", required = true)]
    rest: Vec<PathBuf>,
    /// Write to a read-only image
    #[arg(short, long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct RenameArgs {
    /// A disk image
    image: PathBuf,
    /// NAME, NAME.TYPE or #NUMBER, as `disk ls` shows them
    name: String,
    /// NAME, or NAME.TYPE to change the type too
    new_name: String,
    /// Write to a read-only image
    #[arg(short, long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct UndeleteArgs {
    /// A disk image
    image: PathBuf,
    /// The name that a file had, with its first letter, which the disk has lost; or #NUMBER or a
    /// name with * and ?, which get _ for it [default: list them]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write to a read-only image
    #[arg(short, long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct CompactArgs {
    /// Disk images
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
    /// Give up data that lies between the files, and write to a read-only image
    #[arg(short, long)]
    force: bool,
}

pub fn rm(args: &RmArgs, output: Output) -> anyhow::Result<()> {
    let selection = Selection::new(&args.image, &args.rest);
    if !selection.has_names() {
        bail!(BadUsage("name the files to delete after the images; '*' means all".into()));
    }
    selection.for_each(|path, selection| {
        let mut disk = open_and_warn(path)?;
        let (before, mut files) = (disk.image.clone(), Vec::new());
        for Matches { name, files: found } in selection.matches(&before, path)? {
            ensure!(
                found.len() < 2 || Pattern(&name).has_wildcards(),
                ambiguous(path, &name, &found)
            );
            for file in found {
                if !files.contains(&file) {
                    disk.image.remove(&file);
                    files.push(file);
                }
            }
        }
        if !files.is_empty() {
            write_back(path, &disk, Loss::Some, args.force)?;
        }
        let free_sectors = disk.image.free_sectors();
        Change { path, verb: "removed", files, holder: &before, free_sectors }
            .report(output, selection.is_several())
    })
}

pub fn rename(args: &RenameArgs, output: Output) -> anyhow::Result<()> {
    let (path, mut disk) = (&*args.image, open_and_warn(&args.image)?);
    let old = Pattern(&args.name).select_one(&disk.image.files(), path)?;
    let (name, kind) = name_and_kind(&args.new_name).map_err(|why| BadUsage(why.to_string()))?;
    let renamed = disk.image.rename(&old, name, kind.unwrap_or(old.kind));
    let files = vec![renamed.with_context(|| path.display().to_string())?];
    write_back(path, &disk, Loss::None, args.force)?;
    let (verb, holder) = (&format!("renamed {} to", old.full_name()), &disk.image);
    Change { path, verb, files, holder, free_sectors: holder.free_sectors() }.report(output, false)
}

fn name_and_kind(text: &str) -> anyhow::Result<(Name, Option<u8>)> {
    let typed = text.rsplit_once('.').and_then(|(name, kind)| Some((name, parse_kind(kind).ok()?)));
    Ok((Name::new(typed.map_or(text, |it| it.0))?, typed.map(|it| it.1)))
}

pub fn undelete(args: &UndeleteArgs, output: Output) -> anyhow::Result<()> {
    let (path, mut disk) = (&*args.image, open_and_warn(&args.image)?);
    if args.names.is_empty() {
        return list_deleted(path, &disk.image, output);
    }
    let mut files = Vec::new();
    for name in &args.names {
        for file in deleted_files_called(name, &disk.image, path)? {
            let mut free_names = file.name.and_numbered();
            let name =
                free_names.find(|name| disk.image.find(&name.to_string(), file.kind).is_none());
            let restored = disk.image.undelete(&file, name.expect("the numbers never end"));
            files.push(restored.with_context(|| path.display().to_string())?);
        }
    }
    write_back(path, &disk, Loss::None, args.force)?;
    let (holder, free_sectors) = (&disk.image, disk.image.free_sectors());
    Change { path, verb: "restored", files, holder, free_sectors }.report(output, false)
}

/// The deleted files, with this in place of the first letter that they have lost.
fn deleted_files(image: &Image, first_letter: u8) -> Vec<Entry> {
    let mut files = image.deleted_files();
    files.iter_mut().for_each(|file| file.name.0[0] = first_letter);
    files
}

fn deleted_files_called(name: &str, image: &Image, path: &Path) -> anyhow::Result<Vec<Entry>> {
    let first_letter = Name::unescape(name).first().copied().filter(|it| !b"*?#".contains(it));
    let found = Pattern(name).select(&deleted_files(image, first_letter.unwrap_or(b'_')));
    ensure!(
        !found.is_empty(),
        "{}: has no deleted file \"{name}\" that is still whole; `zxsnake disk undelete` with no name lists them",
        path.display()
    );
    ensure!(found.len() == 1 || Pattern(name).has_wildcards(), ambiguous(path, name, &found));
    Ok(found)
}

fn list_deleted(path: &Path, image: &Image, output: Output) -> anyhow::Result<()> {
    let rows: Vec<_> = deleted_files(image, b'?').iter().map(|it| Row::new(image, it)).collect();
    let mut lines = table(&rows);
    lines.push(format!("{} can be brought back", counted(rows.len(), "deleted file")));
    output.report(&json!({"image": path.to_string_lossy(), "deleted": rows}), &lines)
}

pub fn compact(args: &CompactArgs, output: Output) -> anyhow::Result<()> {
    images::for_each(&args.images, |path| {
        let mut disk = open_and_warn(path)?;
        let (before, name) = (disk.image.clone(), disk.name.clone());
        disk.image.compact().map_err(|flaw| anyhow!("{name}: cannot be compacted, as {flaw}"))?;
        let between = before.data_between_files();
        ensure!(
            between == 0 || args.force,
            "{name}: has data in {} between its files, which a program may need; --force gives it up",
            counted(between, "sector")
        );
        let (entries, free) = (disk.image.catalogue(), disk.image.free_sectors());
        if (&entries, free) != (&before.catalogue(), before.free_sectors()) {
            write_back(path, &disk, Loss::Some, args.force)?;
        }
        let gained = free.saturating_sub(before.free_sectors());
        let report = json!({"image": path.to_string_lossy(), "gained_sectors": gained, "free_sectors": free});
        output.report(
            &report,
            &[format!("{name}: gained {}, and has {free} free", counted(gained, "sector"))],
        )
    })
}
