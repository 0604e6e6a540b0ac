//! The words that the table, the advice and the chart have in common.

use std::collections::BTreeSet;

use super::case::Case;
use super::comparison::{Comparison, Row};
use crate::beta::{Layout, Time};
use crate::spectrum::CpuSpeed;
use crate::text::listed;

/// The parts of the time split, in their order.
pub const PARTS: [&str; 5] = ["spin-up", "seeking", "waiting", "transfer", "CPU"];

pub fn kilobytes(bytes: f64) -> f64 {
    bytes / 1024.0
}

/// Whether cases need their model to tell them apart.
pub fn has_several_models(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.case.model != rows[0].case.model)
}

/// All that sets a case apart, except its layout: "normal 7 MHz".
pub fn drive(case: &Case, with_model: bool) -> String {
    let words = [
        with_model.then(|| case.model.name().to_owned()),
        Some(case.drives.mode.to_string()),
        (case.cpu_speed == CpuSpeed::Turbo).then(|| "7 MHz".to_owned()),
        case.drives.rpm.map(|rpm| format!("{rpm} rpm")),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn case(case: &Case, with_model: bool) -> String {
    format!("{}, {}", drive(case, with_model), layout(case))
}

/// "interleave 3", "interleave 3, skew 2" or "its own layout".
pub fn layout(case: &Case) -> String {
    match case.layout {
        None => "its own layout".into(),
        Some(Layout { interleave, skew }) if skew.get() == 0 => format!("interleave {interleave}"),
        Some(Layout { interleave, skew }) => format!("interleave {interleave}, skew {skew}"),
    }
}

pub fn millis(time: Time) -> f64 {
    time.as_secs_f64() * 1000.0
}

pub fn unsupported_entries(comparison: &Comparison) -> Option<String> {
    let entries: BTreeSet<_> =
        comparison.rows.iter().flat_map(|row| &row.unsupported_entries).collect();
    let addresses = listed(entries.iter().map(|address| format!("{address:04X}")));
    (!entries.is_empty()).then(|| {
        format!(
            "enters the DOS ROM at {addresses}, where the built-in one has no routine, so the \
             figures may mislead; try --dos-rom with a genuine TR-DOS ROM"
        )
    })
}
