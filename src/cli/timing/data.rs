//! The report for other programs. JSON and CSV have the same rows, with the same names.

use serde::Serialize;

use crate::beta::Time;
use crate::cli::output::spreadsheet_text;
use crate::timing::{Comparison, Ending, Outcome, Row, Sequel, advice};

#[derive(Serialize)]
pub struct Report {
    rows: Vec<Record>,
    conclusions: Vec<Conclusion>,
}

#[derive(Serialize)]
struct Conclusion {
    workload: String,
    text: String,
    /// These are for a disk.
    disk_bytes: Option<usize>,
    reads_more: Option<&'static str>,
    best_layout: Option<BestLayout>,
    late_at: Option<LateAt>,
}

#[derive(Serialize)]
struct BestLayout {
    /// Both are `None` for the disk's own.
    interleave: Option<u8>,
    skew: Option<u8>,
    seconds: f64,
    tried: usize,
    row: usize,
}

#[derive(Serialize)]
struct LateAt {
    first: u16,
    last: u16,
    share: f64,
    row: usize,
}

impl Conclusion {
    fn of(comparison: &Comparison) -> Self {
        let Comparison { name, rows, boot, .. } = comparison;
        let boot = boot.as_ref();
        let best_layout = boot.and_then(|boot| boot.best.as_ref()).map(|best| {
            let Record { interleave, skew, seconds, .. } = Record::of(name, &rows[best.row]);
            BestLayout { interleave, skew, seconds, tried: best.tried, row: best.row }
        });
        let late_at = boot.and_then(|boot| boot.hot_spot.as_ref()).map(|(row, spot)| {
            let (first, last) = spot.addresses.clone().into_inner();
            LateAt { first, last, share: (spot.share * 100.0).round() / 100.0, row: *row }
        });
        let reads_more = boot.and_then(|boot| boot.sequel).map(|sequel| match sequel {
            Sequel::After(_) => "later",
            Sequel::OnAKey => "on_a_key",
        });
        let (text, disk_bytes) = (advice::of(comparison), boot.map(|boot| boot.disk_bytes));
        Self { workload: name.clone(), text, disk_bytes, reads_more, best_layout, late_at }
    }
}

#[derive(Serialize)]
struct Record {
    workload: String,
    machine: &'static str,
    drive: &'static str,
    interleave: Option<u8>,
    cpu_mhz: f64,
    rpm: f64,
    wobble: bool,
    result: &'static str,
    loaded: bool,
    bytes: usize,
    seconds: f64,
    bytes_per_second: f64,
    sustained_bytes_per_second: Option<f64>,
    share_of_limit: Option<f64>,
    spin_up_seconds: f64,
    seeking_seconds: f64,
    waiting_seconds: f64,
    transfer_seconds: f64,
    cpu_seconds: f64,
    retries: u64,
    lost_bytes: u64,
    interrupts_missed: Option<u64>,
    longest_gap_seconds: Option<f64>,
    skew: Option<u8>,
    ended: &'static str,
    error: Option<String>,
    late_sectors: usize,
    late_seconds: Option<f64>,
}

impl Report {
    pub fn of(comparisons: &[Comparison]) -> Self {
        let conclusions = comparisons.iter().map(Conclusion::of).collect();
        Self { rows: records(comparisons).collect(), conclusions }
    }
}

pub fn csv(comparisons: &[Comparison]) -> anyhow::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for record in records(comparisons) {
        table.serialize(Record { workload: spreadsheet_text(&record.workload), ..record })?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn records(comparisons: &[Comparison]) -> impl Iterator<Item = Record> {
    comparisons.iter().flat_map(|each| each.rows.iter().map(|row| Record::of(&each.name, row)))
}

impl Record {
    fn of(workload: &str, row: &Row) -> Self {
        let Row { case, measured, .. } = row;
        let to_tenths = |speed: f64| (speed * 10.0).round() / 10.0;
        let [spin_up_seconds, seeking_seconds, waiting_seconds, transfer_seconds, cpu_seconds] =
            measured.split.parts().map(Time::as_secs_f64);
        Self {
            workload: workload.to_owned(),
            machine: case.model.name(),
            drive: case.drives.mode.name(),
            interleave: case.layout.map(|layout| layout.interleave.get()),
            cpu_mhz: case.cpu_mhz(),
            rpm: case.drives.mean_rpm().get(),
            wobble: case.drives.rpm.is_none(),
            result: row.outcome.name(),
            loaded: row.outcome == Outcome::Loaded,
            bytes: row.bytes,
            seconds: row.seconds(),
            bytes_per_second: to_tenths(row.bytes_per_second()),
            sustained_bytes_per_second: row.sustained_bytes_per_second().map(to_tenths),
            share_of_limit: row.share_of_limit().map(|share| (share * 1e4).round() / 1e4),
            spin_up_seconds,
            seeking_seconds,
            waiting_seconds,
            transfer_seconds,
            cpu_seconds,
            retries: measured.retries,
            lost_bytes: measured.lost_bytes,
            interrupts_missed: measured.music.map(|music| music.missed),
            longest_gap_seconds: measured.music.map(|music| music.longest_gap.as_secs_f64()),
            skew: case.layout.map(|layout| layout.skew.get()),
            ended: row.ending.name(),
            error: if let Ending::Error(what) = &row.ending { Some(what.clone()) } else { None },
            late_sectors: measured.misses.len(),
            late_seconds: measured.typical_miss().map(|it| (it.asked - it.passed).as_secs_f64()),
        }
    }
}
