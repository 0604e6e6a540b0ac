//! `disk cat --track`

use std::path::Path;

use anyhow::Context;
use serde_json::json;

use super::{Output, dump};
use crate::disk::{Image, SECTORS_PER_TRACK};

#[derive(clap::Args)]
pub struct Place {
    /// Show this track's sectors, counted as `disk ls` counts them
    #[arg(long, value_name = "N")]
    track: Option<u8>,
    /// Show only this sector of it, from 0
    #[arg(long, value_name = "N", requires = "track")]
    sector: Option<u8>,
}

pub fn show(path: &Path, image: &Image, place: &Place, output: Output) -> anyhow::Result<()> {
    let first = usize::from(place.track.unwrap_or(0)) * SECTORS_PER_TRACK;
    let sector = image.logical_sector(first + usize::from(place.sector.unwrap_or(0)));
    let sector = sector.with_context(|| format!("{}: has no such sector", path.display()))?;
    let lines: Vec<_> = dump::hex(sector, 0).lines().map(String::from).collect();
    output.report(&json!({"data": sector.to_vec()}), &lines)
}
