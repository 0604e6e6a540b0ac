//! The report for a person: a table for each loader, and then the conclusions.

use crate::cli::phrases::paragraph;
use crate::host::text::printable;
use crate::timing::{Comparison, Row, advice, wording};

const WIDTH: usize = 96;
/// Columns of words, which are set to the left.
const WORD_COLUMNS: [usize; 3] = [0, 2, 3];

pub fn text(comparisons: &[Comparison]) -> String {
    let tables = comparisons.iter().map(table);
    let conclude =
        |each: &Comparison| wrap(&printable(&format!("{} {}", each.name, advice::of(each))));
    let conclusions = comparisons.iter().map(conclude);
    let key = "Times are emulated seconds. il: interleave, and +skew; limit: share of a track a turn;\n\
               late: sectors that passed before they were asked for; lost: bytes.\n\n\
               Conclusion\n";
    tables.chain([key.to_owned()]).chain(conclusions).collect::<Vec<_>>().join("\n")
}

fn table(comparison: &Comparison) -> String {
    let Comparison { name, description, rows, .. } = comparison;
    let with_model = wording::has_several_models(rows);
    let with_music = rows.iter().any(|row| row.measured.music.is_some());
    let mut headings = vec!["drive", "il", "result", "ended", "KB", "time", "KB/s", "limit"];
    headings.extend(["spin", "seek", "wait", "xfer", "cpu", "late", "retries", "lost"]);
    headings.extend(["missed", "gap ms"].into_iter().filter(|_| with_music));

    let mut lines = vec![headings.iter().map(ToString::to_string).collect::<Vec<_>>()];
    lines.extend(rows.iter().map(|row| cells(row, with_model)));
    let width = |column: usize| lines.iter().map(|cells| cells[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let lay_out = |cells: &Vec<String>| {
        let pad = |(column, (cell, width)): (usize, (&String, &usize))| {
            if WORD_COLUMNS.contains(&column) {
                format!("{cell:<width$}")
            } else {
                format!("{cell:>width$}")
            }
        };
        format!(
            "  {}\n",
            cells.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  ")
        )
    };
    let model =
        rows.first().filter(|_| !with_model).map(|row| format!(" ({})", row.case.model.name()));
    let title = printable(&format!("{name}: {description}{}", model.unwrap_or_default()));
    format!("{title}\n{}", lines.iter().map(lay_out).collect::<String>())
}

fn cells(row: &Row, with_model: bool) -> Vec<String> {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let loaded = row.is_timed();
    let speed = loaded.then(|| format!("{:.1}", wording::kilobytes(row.bytes_per_second())));
    let share =
        row.share_of_limit().filter(|_| loaded).map(|share| format!("{:.0}%", share * 100.0));
    let result = if loaded { row.outcome.name().into() } else { row.outcome.name().to_uppercase() };
    let layout = match row.case.layout {
        None => "own".into(),
        Some(layout) if layout.skew.get() == 0 => layout.interleave.to_string(),
        Some(layout) => format!("{}+{}", layout.interleave, layout.skew),
    };
    let music = row.measured.music;
    let mut cells = vec![
        wording::drive(&row.case, with_model),
        layout,
        result,
        row.ending.name().into(),
        format!("{:.1}", wording::kilobytes(row.bytes as f64)),
        format!("{:.2}", row.seconds()),
        or_dash(speed),
        or_dash(share),
    ];
    cells.extend(row.measured.split.parts().map(|part| format!("{:.2}", part.as_secs_f64())));
    cells.extend([
        row.measured.misses.len().to_string(),
        row.measured.retries.to_string(),
        row.measured.lost_bytes.to_string(),
        or_dash(music.map(|music| music.missed.to_string())),
        or_dash(music.map(|music| format!("{:.0}", music.longest_gap.as_secs_f64() * 1000.0))),
    ]);
    cells
}

fn wrap(text: &str) -> String {
    paragraph(text, WIDTH, "  ")
}
