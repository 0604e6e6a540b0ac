//! Says in plain words what a table of cases shows.

use super::case::Case;
use super::comparison::{Comparison, Outcome, Row};
use super::wording;
use crate::beta::{DriveMode, DriveSettings};
use crate::spectrum::CpuSpeed;
use crate::text::{counted, listed};

/// Times that differ by less than this share count as the same.
const TIE: f64 = 0.02;
const MOST_LISTED_FAILURES: usize = 6;

/// How a sentence names each part of the time split.
const SPENT: [&str; 5] = [
    "waiting for the motor",
    "seeking",
    "waiting for sectors to come round",
    "transferring data",
    "in the CPU, with the controller idle",
];

/// Sentences that follow the loader's name.
pub fn of(comparison: &Comparison) -> String {
    let rows = &comparison.rows;
    let loaded: Vec<_> = rows.iter().filter(|row| row.outcome == Outcome::Loaded).collect();
    let mut sentences = vec![match (loaded.len(), rows.len()) {
        (1, 1) => "loads.".to_owned(),
        (0, 1) => "does not load.".to_owned(),
        (0, all) => format!("loads in none of the {all} cases."),
        (2, 2) => "loads in both cases.".to_owned(),
        (good, all) if good == all => format!("loads in all {all} cases."),
        (good, all) => format!("loads in {good} of {all} cases."),
    }];
    sentences.extend(failures(rows));
    if let Some(best) = best_on_plainest_drive(&loaded) {
        sentences.push(interleaves(best, rows));
        sentences.push(largest_part(best));
        sentences.extend(other_drives(best, &loaded));
    }
    sentences.extend(music(&loaded));
    sentences.join(" ")
}

fn failures(rows: &[Row]) -> Vec<String> {
    let with_model = wording::has_several_models(rows);
    let describe = |(outcome, verb): (Outcome, &str)| {
        let failed: Vec<_> = rows.iter().filter(|row| row.outcome == outcome).collect();
        let mut drives = Vec::new();
        for row in &failed {
            let drive = wording::drive(&row.case, with_model);
            let same: Vec<_> = rows.iter().filter(|other| same_drive(other, row)).collect();
            let bad = same.iter().filter(|other| other.outcome == outcome);
            let bad: Vec<_> = bad.map(|other| other.case.drives.interleave).collect();
            let text = match row.case.frames_a_turn() {
                _ if bad.len() < same.len() => format!("{drive} (interleave {})", listed(bad)),
                Some(frames) => format!("{drive} (a turn is {frames} frames)"),
                None => drive,
            };
            if !drives.contains(&text) {
                drives.push(text);
            }
        }
        if drives.len() > MOST_LISTED_FAILURES {
            let more = drives.split_off(MOST_LISTED_FAILURES - 1).len();
            drives.push(format!("{more} more"));
        }
        (!failed.is_empty()).then(|| format!("It {verb} on {}.", listed(drives)))
    };
    let kinds = [
        (Outcome::Stalled, "stalls"),
        (Outcome::Wrong, "goes wrong"),
        (Outcome::Unfinished, "runs out of --frames"),
    ];
    kinds.into_iter().filter_map(describe).collect()
}

fn same_drive(a: &Row, b: &Row) -> bool {
    let drives = DriveSettings { interleave: b.case.drives.interleave, ..a.case.drives };
    Case { drives, ..a.case } == b.case
}

/// The fastest interleave on the drive that most people have, or the nearest that was tried.
fn best_on_plainest_drive<'a>(loaded: &[&'a Row]) -> Option<&'a Row> {
    let oddness = |row: &&&Row| {
        let Case { cpu_speed, drives, .. } = row.case;
        let off_speed = drives.rpm.map(|rpm| ((rpm.get() - 300.0).abs() * 1000.0) as u32);
        (drives.mode as u8, cpu_speed == CpuSpeed::Turbo, off_speed)
    };
    let plainest = loaded.iter().min_by_key(oddness)?;
    let rivals = loaded.iter().filter(|row| same_drive(row, plainest));
    rivals.min_by_key(|row| row.measured.split.total()).copied()
}

fn interleaves(best: &Row, rows: &[Row]) -> String {
    let rivals = rows.iter().filter(|row| row.outcome == Outcome::Loaded && same_drive(row, best));
    let rivals: Vec<_> = rivals.collect();
    let worst = rivals.iter().max_by_key(|row| row.measured.split.total()).unwrap_or(&best);
    let drive = wording::drive(&best.case, wording::has_several_models(rows));
    let figures =
        format!("{:.2} s, {:.1} KB/s", best.seconds(), wording::kilobytes(best.bytes_per_second()));
    let [fast, slow] = [best, worst].map(|row| row.case.drives.interleave);
    if rivals.len() == 1 {
        format!("On the {drive} drive at interleave {fast} it takes {figures}.")
    } else if worst.seconds() < best.seconds() * (1.0 + TIE) {
        format!(
            "On the {drive} drive the interleave hardly matters; with {fast} it takes {figures}."
        )
    } else {
        format!(
            "On the {drive} drive the best interleave is {fast} ({figures}) and the worst is {slow} ({:.2} s).",
            worst.seconds()
        )
    }
}

fn largest_part(row: &Row) -> String {
    let parts = row.measured.split.parts().into_iter().zip(SPENT);
    let (time, spent) = parts.max().unwrap_or_default();
    let share = time.as_secs_f64() / row.seconds().max(f64::MIN_POSITIVE);
    let interleave = row.case.drives.interleave;
    format!("At interleave {interleave} it spends {:.0}% of its time {spent}.", share * 100.0)
}

/// Compares the cases that differ from `best` in their mode or their clock alone.
fn other_drives(best: &Row, loaded: &[&Row]) -> Option<String> {
    let compare = |(name, case): (&str, Case)| {
        let row = loaded.iter().find(|row| row.case == case && case != best.case)?;
        let change = row.seconds() / best.seconds().max(f64::MIN_POSITIVE) - 1.0;
        Some(match change * 100.0 {
            _ if change.abs() < TIE => format!("{name} changes little"),
            percent if percent < 0.0 => format!("{name} saves {:.0}%", -percent),
            percent => format!("{name} adds {percent:.0}%"),
        })
    };
    let in_mode = |mode| Case { drives: DriveSettings { mode, ..best.case.drives }, ..best.case };
    let modes = DriveMode::ALL.map(|mode| (mode.name(), in_mode(mode)));
    let fast_cpu = ("7 MHz", Case { cpu_speed: CpuSpeed::Turbo, ..best.case });
    let changes: Vec<_> = modes.into_iter().chain([fast_cpu]).filter_map(compare).collect();
    (!changes.is_empty()).then(|| format!("Against that time, {}.", listed(changes)))
}

fn music(loaded: &[&Row]) -> Option<String> {
    let tunes = || loaded.iter().filter_map(|row| row.measured.music);
    let gap = tunes().map(|music| music.longest_gap).max()?.as_secs_f64() * 1000.0;
    let missed = match tunes().map(|music| music.missed).max()? {
        0 => "never misses an interrupt".to_owned(),
        most => format!("misses up to {}", counted(most, "interrupt")),
    };
    Some(format!("Its music {missed}, and the longest gap is {gap:.0} ms."))
}
