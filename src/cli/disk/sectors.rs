//! `disk cat --track`

use std::path::Path;

use anyhow::{bail, ensure};
use serde_json::{Value, json};

use super::{Output, dump};
use crate::cli::phrases::counted;
use crate::disk::{Image, Record};
use crate::text::hex;

#[derive(clap::Args)]
pub struct Place {
    /// Show this track's sectors, counted as `disk ls` counts them
    #[arg(long, value_name = "N")]
    track: Option<u8>,
    /// Show only this sector of it, from 0; its ID is one more
    #[arg(long, value_name = "N", requires = "track")]
    sector: Option<u8>,
}

pub fn show(path: &Path, image: &Image, place: &Place, output: Output) -> anyhow::Result<()> {
    let (path, track) = (path.display(), place.track.unwrap_or(0));
    let (cylinder, side) = (track / image.logical_sides(), track % image.logical_sides());
    ensure!(image.has_place(cylinder, side), "{path}: ends before track {track}");
    let mut records = image.track(cylinder, side).records();
    let count = counted(records.len(), "sector");
    if let Some(sector) = place.sector {
        records.retain(|record| record.number == sector.wrapping_add(1));
        if records.is_empty() {
            bail!(
                "{path}: track {track} has no sector {sector}; leave out --sector to see its {count}"
            );
        }
    }
    let mut lines =
        vec![format!("Track {track} is cylinder {cylinder}, side {side}, with {count}")];
    for record in &records {
        lines.extend([String::new(), heading(record)]);
        let data = record.data.iter().map(|data| dump::hex(&data.bytes, 0));
        lines.extend(data.collect::<String>().lines().map(String::from));
    }
    let sectors: Vec<_> = records.iter().map(described).collect();
    let report = json!({"track": track, "cylinder": cylinder, "side": side, "sectors": sectors});
    output.report(&report, &lines)
}

fn heading(record: &Record) -> String {
    let Record { cylinder, side, number, size, .. } = *record;
    let data = record.data.as_ref();
    let mut facts = vec![data.map_or("no data".into(), |data| counted(data.bytes.len(), "byte"))];
    let oddities = [
        (!record.id_is_sound, "bad CRC in the ID"),
        (data.is_some_and(|data| data.deleted), "deleted mark"),
        (data.is_some_and(|data| !data.is_sound), "bad CRC in the data"),
    ];
    facts.extend(oddities.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    let sector = number.wrapping_sub(1);
    format!("Sector {sector} (ID {cylinder} {side} {number} {size}): {}", facts.join(", "))
}

fn described(record: &Record) -> Value {
    let data = record.data.as_ref().map(|data| {
        json!({"hex": hex(&data.bytes, ""), "deleted": data.deleted, "crc_ok": data.is_sound})
    });
    let id = [record.cylinder, record.side, record.number, record.size];
    json!({"id": id, "id_crc_ok": record.id_is_sound, "data": data})
}
