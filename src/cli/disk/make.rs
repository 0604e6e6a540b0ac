//! `disk new` and `disk convert`

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::ValueEnum;
use serde_json::json;

use super::{Output, open_and_warn, warn};
use crate::cli::BadUsage;
use crate::cli::output::tell_where_kept;
use crate::cli::phrases::counted;
use crate::disk::{Geometry, Image, MAX_CYLINDERS, Name};
use crate::host::writing::{Kind, UserFile};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Trd,
    Scl,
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
    /// The .trd or .scl file to make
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
    /// A TRD, SCL or Hobeta file, or a zip that holds one
    image: PathBuf,
    /// The .trd or .scl file to write
    output: PathBuf,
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
    write(&image, target, file, output)
}

pub fn convert(args: &ConvertArgs, output: Output) -> anyhow::Result<()> {
    let (target, file) = args.destination.open(&args.output)?;
    let disk = open_and_warn(&args.image)?;
    ensure!(
        target != Target::Scl || disk.image.fits_in_scl(),
        "{}: its files overlap, and add up to more than an SCL holds; keep it as a TRD",
        disk.name
    );
    let left_out = disk.image.sectors_outside_files();
    if target == Target::Scl && left_out > 0 {
        let sectors = counted(left_out, "sector");
        warn(&format!(
            "{}: has data in {sectors} outside its files, which an SCL leaves out",
            disk.name
        ));
    }
    write(&disk.image, target, file, output)
}

impl Destination {
    fn open(&self, path: &Path) -> anyhow::Result<(Target, UserFile)> {
        let by_extension = || Target::from_str(path.extension()?.to_str()?, true).ok();
        let Some(target) = self.format.or_else(by_extension) else {
            bail!(BadUsage(format!(
                "{}: end the name in .trd or .scl, or give --format",
                path.display()
            )));
        };
        let file = UserFile::new(path, Kind::Disk).only_new().forced(self.force);
        file.check()?;
        Ok((target, file))
    }
}

fn write(image: &Image, target: Target, mut file: UserFile, output: Output) -> anyhow::Result<()> {
    let (format, bytes) = match target {
        Target::Trd => ("trd", image.to_trd()),
        Target::Scl => ("scl", image.to_scl()),
    };
    let (kept, path) = (file.write(&bytes)?, file.path());
    tell_where_kept(&kept, path);
    let line = format!("wrote {} ({})", path.display(), counted(image.files().len(), "file"));
    output.report(
        &json!({"path": path.to_string_lossy(), "format": format, "bytes": bytes.len()}),
        &[line],
    )
}
