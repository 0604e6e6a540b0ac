//! `disk cat`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::json;

use super::names::{self, Pattern};
use super::{Output, dump, open_and_warn, sectors};
use crate::cli::output::{print, print_json, tell_where_kept};
use crate::disk::File;
use crate::host::capture;
use crate::host::writing::{Kind, UserFile};
use crate::spectrum::basic::{self, Program};
use crate::spectrum::{SCREEN_ADDRESS, SCREEN_SIZE, screen_picture};

/// A screen without its attributes.
const BITMAP_SIZE: usize = 6144;

#[derive(clap::Args)]
pub struct Args {
    /// A disk image or a Hobeta file, or a zip that holds one
    image: PathBuf,
    /// NAME, NAME.TYPE or #NUMBER, as `disk ls` shows them; with * or ?, every file that matches
    #[arg(required_unless_present = "track", conflicts_with_all = ["track", "sector"])]
    name: Option<String>,
    /// How to show it [default: as what it is]
    #[arg(long = "as", value_name = "VIEW", conflicts_with = "track")]
    view: Option<View>,
    /// Write to this file. A screen that would go to a terminal is written to NAME.png
    #[arg(short, long, value_name = "FILE", conflicts_with = "track")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    place: sectors::Place,
}

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum View {
    /// A listing, which `disk put` takes back
    Basic,
    /// A PNG
    Screen,
    /// From CP866
    Text,
    Hex,
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    let image = open_and_warn(&args.image)?.image;
    let Some(name) = &args.name else {
        return sectors::show(&args.image, &image, &args.place, output);
    };
    let mut entries = Pattern(name).select(&image.files());
    if entries.len() < 2 || !Pattern(name).has_wildcards() || args.out.is_some() {
        entries = vec![Pattern(name).select_one(&image.files(), &args.image)?];
    }
    entries.iter().try_for_each(|entry| show(&image.read(entry), entries.len() > 1, args, output))
}

fn show(file: &File, is_among_others: bool, args: &Args, output: Output) -> anyhow::Result<()> {
    let view = args.view.unwrap_or_else(|| View::of(file));
    let (key, kind, bytes) = match view {
        View::Basic => ("text", Kind::Text, listing(file).into_bytes()),
        View::Text => ("text", Kind::Text, dump::text(file.payload()).into_bytes()),
        View::Hex => ("text", Kind::Text, hex(file).into_bytes()),
        View::Screen => ("png", Kind::Png, png(file, &args.image)?),
    };
    let needs_a_file = kind == Kind::Png && (is_among_others || io::stdout().is_terminal());
    let own_name = || names::to_host(&format!("{}.png", file.name)).into();
    let path = args.out.clone().or((needs_a_file && !output.json).then(own_name));

    let mut report = json!({"name": file.name.to_string(), "type": file.kind_text(), "as": view});
    if let Some(path) = path {
        let kept = UserFile::new(&path, kind).only_new().forced(args.force).write(&bytes)?;
        tell_where_kept(&kept, &path);
        report["path"] = path.to_string_lossy().into();
        return output.report(&report, &[format!("{} -> {}", file.full_name(), path.display())]);
    }
    if output.json {
        let text = || String::from_utf8_lossy(&bytes).into_owned();
        report[key] =
            if kind == Kind::Png { BASE64_STANDARD.encode(&bytes) } else { text() }.into();
        return print_json(&report);
    }
    if is_among_others {
        print(&format!("==> {} <==\n", file.full_name()))?;
    }
    Ok(io::stdout().lock().write_all(&bytes)?)
}

impl View {
    fn of(file: &File) -> Self {
        let size = file.payload().len();
        match file.kind {
            b'B' => Self::Basic,
            _ if dump::is_text(file.payload()) => Self::Text,
            _ if size == SCREEN_SIZE || (size, file.start) == (BITMAP_SIZE, SCREEN_ADDRESS) => {
                Self::Screen
            }
            _ => Self::Hex,
        }
    }
}

fn listing(file: &File) -> String {
    let contents = file.contents();
    let stated = if file.kind == b'B' { file.length.into() } else { basic::measure(contents).0 };
    let (lines, variables) = contents.split_at(contents.len().min(stated));
    let (lines, variables) = (lines.to_vec(), variables.to_vec());
    let mut listing = basic::list(&Program { lines, variables, autostart: file.autostart() });
    let beyond = file.payload().len() - contents.len();
    if beyond > 0 {
        listing += &format!("# The file has {beyond} more bytes, which are not listed.\n");
    }
    listing
}

fn hex(file: &File) -> String {
    dump::hex(file.payload(), if file.kind == b'C' { file.start } else { 0 })
}

fn png(file: &File, image: &Path) -> anyhow::Result<Vec<u8>> {
    const BLACK_ON_WHITE: u8 = 0x38;
    const BLACK: u8 = 0;
    let bytes = &file.payload()[..file.payload().len().min(SCREEN_SIZE)];
    let (image, name, size) = (image.display(), file.full_name(), bytes.len());
    ensure!(
        size >= BITMAP_SIZE,
        "{image}: {name} has {size} bytes, and a screen has {SCREEN_SIZE}"
    );
    let mut screen = [BLACK_ON_WHITE; SCREEN_SIZE];
    screen[..size].copy_from_slice(bytes);
    capture::png(&screen_picture(&screen, BLACK))
}
