//! `disk new` and `disk convert`

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use clap::ValueEnum;
use serde_json::json;

use super::{Output, open_and_warn, warn};
use crate::beta::{Interleave, Layout, Skew};
use crate::cli::output::tell_where_kept;
use crate::cli::phrases::counted;
use crate::cli::{BadUsage, timing};
use crate::disk::{Format, Geometry, Image, MAX_CYLINDERS, Name};
use crate::host::open::OpenedDisk;
use crate::host::text::{printable, tell};
use crate::host::writing::{Kind, UserFile};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Trd,
    Scl,
    Udi,
    Fdi,
    Hfe,
}

impl From<Target> for Format {
    fn from(target: Target) -> Self {
        match target {
            Target::Trd => Self::Trd,
            Target::Scl => Self::Scl,
            Target::Udi => Self::Udi,
            Target::Fdi => Self::Fdi,
            Target::Hfe => Self::Hfe,
        }
    }
}

#[derive(clap::Args)]
struct Destination {
    /// The format to write [default: as the extension says]
    #[arg(long)]
    format: Option<Target>,
    /// Replace the file if it exists
    #[arg(short, long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct NewArgs {
    /// The .trd, .scl, .udi, .fdi or .hfe file to make
    image: PathBuf,
    /// Up to 8 characters
    #[arg(long, default_value = "", hide_default_value = true, value_parser = Name::new)]
    label: Name,
    /// 40, or from 80 to 86
    #[arg(long, default_value_t = 80, value_parser = parse_cylinders)]
    cylinders: u8,
    /// 1 or 2
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=2))]
    sides: u8,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A disk image or a Hobeta file, or a zip that holds one
    image: PathBuf,
    /// The .trd, .scl, .udi, .fdi or .hfe file to write
    output: PathBuf,
    /// Lay the sectors out at this interleave, from 1 to 15 [default: as they are, or 1]
    #[arg(long, value_name = "N")]
    interleave: Option<Interleave>,
    /// Begin each track this many sectors further round than the last, from 0 to 15
    #[arg(long, value_name = "N")]
    skew: Option<Skew>,
    /// Lay the sectors out so that the disk boots fastest, as `zxsnake timing` finds
    #[arg(long, conflicts_with_all = ["interleave", "skew"])]
    best_layout: bool,
    /// A genuine TR-DOS ROM to time the boot with
    #[arg(long, value_name = "FILE", requires = "best_layout")]
    dos_rom: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

fn parse_cylinders(text: &str) -> Result<u8, &'static str> {
    match text.parse() {
        Ok(cylinders @ (40 | 80..=MAX_CYLINDERS)) => Ok(cylinders),
        _ => Err("a disk has 40 cylinders, or from 80 to 86"),
    }
}

pub fn new(args: &NewArgs, output: Output) -> anyhow::Result<()> {
    let image = Image::blank(Geometry { cylinders: args.cylinders, sides: args.sides }, args.label);
    let (target, file) = args.destination.open(&args.image)?;
    write(&image, None, target, file, output)
}

pub fn convert(args: &ConvertArgs, output: Output) -> anyhow::Result<()> {
    let (target, file) = args.destination.open(&args.output)?;
    let mut layout = (args.interleave.is_some() || args.skew.is_some()).then(|| Layout {
        interleave: args.interleave.unwrap_or_default(),
        skew: args.skew.unwrap_or_default(),
    });
    if (layout.is_some() || args.best_layout) && !Format::from(target).holds_tracks() {
        let path = args.output.display();
        bail!(BadUsage(format!("{path}: cannot hold a layout; write a .udi, .fdi or .hfe")));
    }
    let mut disk = open_and_warn(&args.image)?;
    if args.best_layout {
        let conclusion;
        (layout, conclusion) = timing::best_layout(&disk, args.dos_rom.as_deref())?;
        tell(&printable(&conclusion));
    }
    if let Some(layout) = layout {
        disk.image = layout.apply(&disk.image);
    }
    ensure!(
        target != Target::Scl || disk.image.fits_in_scl(),
        "{}: its files overlap, and add up to more than an SCL holds; keep it as a TRD",
        disk.name
    );
    if !Format::from(target).holds_tracks() {
        check_tracks(&disk, target.into())?;
    }
    let left_out = disk.image.sectors_outside_files();
    if target == Target::Scl && left_out > 0 {
        let sectors = counted(left_out, "sector");
        warn(&format!(
            "{}: has data in {sectors} outside its files, which an SCL leaves out",
            disk.name
        ));
    }
    write(&disk.image, layout, target, file, output)
}

/// Tells of the tracks that a format of sectors or files has no room for.
fn check_tracks(OpenedDisk { name, image, .. }: &OpenedDisk, format: Format) -> anyhow::Result<()> {
    let format = format.name();
    ensure!(
        image.has_catalogue_sectors(),
        "{name}: would be of no use in {format} format; write a .udi or an .fdi"
    );
    let mut odd = image.irregular_tracks();
    odd.retain(|&(cylinder, side)| !image.track(cylinder, side).records().is_empty());
    if let Some((cylinder, side)) = odd.first() {
        warn(&format!(
            "{name}: has {} that the {format} format cannot hold, from cylinder {cylinder}, side \
             {side} on; only ordinary sectors are kept, and a .udi would keep all",
            counted(odd.len(), "track")
        ));
    }
    Ok(())
}

impl Destination {
    fn open(&self, path: &Path) -> anyhow::Result<(Target, UserFile)> {
        let by_extension = || Target::from_str(path.extension()?.to_str()?, true).ok();
        let Some(target) = self.format.or_else(by_extension) else {
            bail!(BadUsage(format!(
                "{}: end the name in .trd, .scl, .udi, .fdi or .hfe, or give --format",
                path.display()
            )));
        };
        let file = UserFile::new(path, Kind::Disk).only_new().forced(self.force);
        file.check()?;
        Ok((target, file))
    }
}

fn write(
    image: &Image,
    layout: Option<Layout>,
    target: Target,
    mut file: UserFile,
    output: Output,
) -> anyhow::Result<()> {
    let refusal = |error| anyhow!("{}: {error}; write a .udi", file.path().display());
    let bytes = match target {
        Target::Trd => image.to_trd(),
        _ => image.to_bytes(target.into()).map_err(refusal)?,
    };
    let format = Format::from(target).name().to_lowercase();
    let (kept, path) = (file.write(&bytes)?, file.path());
    tell_where_kept(&kept, path);
    let mut report =
        json!({"path": path.to_string_lossy(), "format": format, "bytes": bytes.len()});
    let mut details = counted(image.files().len(), "file");
    if let Some(Layout { interleave, skew }) = layout {
        (report["interleave"], report["skew"]) = (interleave.get().into(), skew.get().into());
        details += &format!(", interleave {interleave}, skew {skew}");
    }
    output.report(&report, &[format!("wrote {} ({details})", path.display())])
}
