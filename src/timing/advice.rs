//! Says in plain words what a table of cases shows.

use super::case::Case;
use super::comparison::{Comparison, Ending, Findings, Outcome, Row, Sequel};
use super::profile::HotSpot;
use super::wording;
use crate::beta::{DriveMode, DriveSettings, Layout};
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
    let Comparison { rows, boot, .. } = comparison;
    let loaded: Vec<_> = rows.iter().filter(|row| row.is_timed()).collect();
    let is_partial = loaded.iter().any(|row| row.outcome == Outcome::Partial);
    let loads = if is_partial { "loads its first part" } else { "loads" };
    let mut sentences = vec![match (loaded.len(), rows.len()) {
        (1, 1) => format!("{loads}."),
        (0, 1) => "does not load.".to_owned(),
        (0, all) => format!("loads in none of the {all} cases."),
        (2, 2) => format!("{loads} in both cases."),
        (good, all) if good == all => format!("{loads} in all {all} cases."),
        (good, all) => format!("{loads} in {good} of {all} cases."),
    }];
    sentences.extend(failures(rows));
    sentences.extend(endings(rows));
    sentences.extend(boot.as_ref().zip(loaded.first()).map(|(boot, row)| extent(row, boot)));
    if let Some(best) = best_on_plainest_drive(&loaded) {
        let searched = boot.as_ref().and_then(|boot| boot.best.as_ref());
        sentences.push(match searched {
            Some(found) => best_layout(&rows[found.row], found.tried, comparison),
            None => layouts(best, rows),
        });
        sentences.push(largest_part(best));
        sentences.extend(other_drives(best, &loaded));
    }
    let hot_spot = boot.as_ref().and_then(|boot| boot.hot_spot.as_ref());
    sentences.extend(hot_spot.and_then(|(row, spot)| lateness(&rows[*row], spot)));
    sentences.extend(music(&loaded));
    sentences.join(" ")
}

/// The fastest layout that a search has found, unless the disk's own is as fast.
pub fn better_layout(Comparison { rows, boot, .. }: &Comparison) -> Option<Layout> {
    let best = &rows[boot.as_ref()?.best.as_ref()?.row];
    let is_as_good = |own: &Row| own.seconds() < best.seconds() * (1.0 + TIE);
    let mut own = rivals(best, rows).into_iter().filter(|row| row.case.layout.is_none());
    best.case.layout.filter(|_| !own.any(is_as_good))
}

/// How much of the disk was timed, and how to time more.
fn extent(row: &Row, boot: &Findings) -> String {
    let [read, all] = [row.bytes, boot.disk_bytes].map(|bytes| wording::kilobytes(bytes as f64));
    if row.bytes >= boot.disk_bytes {
        return format!("The load is {read:.1} KB, which is all the data on the disk.");
    }
    let then = match boot.sequel {
        Some(Sequel::After(rest)) => {
            let seconds = rest.as_secs_f64().ceil();
            format!(
                "It reads more after a rest of {seconds} s; --patience {} times that too",
                seconds + 2.0
            )
        }
        Some(Sequel::OnAKey) => {
            "It reads more when a key is pressed; --type or --script times that too".into()
        }
        None if row.outcome == Outcome::Partial => {
            "It then seems to wait; if it has a menu, use --type, --script or --start".into()
        }
        None => "Neither waiting nor a few keys made it read more".into(),
    };
    format!("The load is {read:.1} KB of the {all:.1} KB of data on the disk. {then}.")
}

fn failures(rows: &[Row]) -> Vec<String> {
    let with_model = wording::has_several_models(rows);
    let describe = |(outcome, verb): (Outcome, &str)| {
        let failed: Vec<_> = rows.iter().filter(|row| row.outcome == outcome).collect();
        if failed.len() == rows.len() && rows.len() > MOST_LISTED_FAILURES {
            return Some(format!("It {verb} on every drive."));
        }
        let mut drives = Vec::new();
        for row in &failed {
            let drive = wording::drive(&row.case, with_model);
            let same: Vec<_> = rows.iter().filter(|it| it.case.has_drive_of(&row.case)).collect();
            let bad = same.iter().filter(|other| other.outcome == outcome);
            let bad: Vec<_> = bad.map(|other| &other.case).collect();
            let text = match row.case.frames_a_turn() {
                _ if bad.len() < same.len() => format!("{drive} ({})", listed_layouts(&bad)),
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

/// "interleave 1, 2 and 8", or a count if there is more to them.
fn listed_layouts(cases: &[&Case]) -> String {
    let unskewed = |case: &&Case| Some(case.layout.filter(|it| it.skew.get() == 0)?.interleave);
    match (cases.iter().map(unskewed).collect::<Option<Vec<_>>>(), cases) {
        (Some(interleaves), _) => format!("interleave {}", listed(interleaves)),
        (None, [only]) => wording::layout(only),
        (None, _) => counted(cases.len(), "layout"),
    }
}

/// Why the first run of each kind of failure ended.
fn endings(rows: &[Row]) -> Vec<String> {
    let ending = |outcome| {
        let mut failed = rows.iter().filter(|row| row.outcome == outcome);
        let row = failed.next()?;
        let what = match &row.ending {
            Ending::Error(what) => format!("ends in {what}"),
            Ending::Stall(Some(place)) => format!(
                "asks in vain for sector {} of cylinder {}, side {}",
                place.sector, place.cylinder, place.side
            ),
            Ending::Quiet | Ending::Repeats => "stops short of what other cases read".into(),
            Ending::Frames => "has not yet let the drive rest".into(),
            Ending::Done | Ending::Stall(None) => return None,
        };
        let are_alike =
            failed.all(|other| (&other.ending, other.bytes) == (&row.ending, row.bytes));
        let read = wording::kilobytes(row.bytes as f64);
        let subject = if are_alike { "it" } else { "the first such case" };
        Some(format!("After {read:.1} KB {subject} {what}."))
    };
    [Outcome::Stalled, Outcome::Wrong, Outcome::Unfinished].into_iter().filter_map(ending).collect()
}

/// The rows that loaded on the same drive as this one, itself included.
fn rivals<'a>(row: &Row, rows: &'a [Row]) -> Vec<&'a Row> {
    rows.iter().filter(|other| other.is_timed() && other.case.has_drive_of(&row.case)).collect()
}

/// The fastest layout on the drive that most people have, or the nearest that was tried.
fn best_on_plainest_drive<'a>(loaded: &[&'a Row]) -> Option<&'a Row> {
    let plainest = loaded.iter().min_by_key(|row| row.case.oddness())?;
    let rivals = loaded.iter().filter(|row| row.case.has_drive_of(&plainest.case));
    rivals.min_by_key(|row| row.measured.split.total()).copied()
}

fn figures(row: &Row) -> String {
    format!("{:.2} s, {:.1} KB/s", row.seconds(), wording::kilobytes(row.bytes_per_second()))
}

/// What a search has found.
fn best_layout(best: &Row, tried: usize, comparison: &Comparison) -> String {
    let rows = &comparison.rows;
    let drive = wording::drive(&best.case, wording::has_several_models(rows));
    let start = format!("On the {drive} drive, in a search that ran {tried} layouts,");
    let first = rivals(best, rows)[0];
    if better_layout(comparison).is_none() {
        return format!("{start} none clearly beat its own ({}).", figures(first));
    }
    let against = (first.case != best.case).then(|| {
        format!(", against {:.2} s with {}", first.seconds(), wording::layout(&first.case))
    });
    let (layout, against) = (wording::layout(&best.case), against.unwrap_or_default());
    format!("{start} the fastest is {layout} ({}){against}.", figures(best))
}

/// Compares only those that were asked for.
fn layouts(best: &Row, rows: &[Row]) -> String {
    let rivals = rivals(best, rows);
    let worst = rivals.iter().max_by_key(|row| row.measured.split.total()).unwrap_or(&best);
    let drive = wording::drive(&best.case, wording::has_several_models(rows));
    let ([fast, slow], figures) =
        ([best, worst].map(|it| wording::layout(&it.case)), figures(best));
    let start = format!("On the {drive} drive, of the {} layouts tried,", rivals.len());
    if rivals.len() == 1 {
        format!("On the {drive} drive with {fast} it takes {figures}.")
    } else if worst.seconds() < best.seconds() * (1.0 + TIE) {
        format!("{start} none is clearly faster; with {fast} it takes {figures}.")
    } else {
        format!(
            "{start} the best is {fast} ({figures}) and the worst is {slow} ({:.2} s).",
            worst.seconds()
        )
    }
}

fn lateness(row: &Row, spot: &HotSpot) -> Option<String> {
    let miss = row.measured.typical_miss()?;
    let [late, busy, allowed] =
        [miss.asked - miss.passed, miss.asked - miss.since, miss.passed - miss.since]
            .map(wording::millis);
    let (first, last) = (spot.addresses.start(), spot.addresses.end());
    let place =
        if first == last { format!("{first:04X}") } else { format!("{first:04X}-{last:04X}") };
    Some(format!(
        "With {} it is late for {}, and loses a turn on each: it asks {busy:.1} ms after the last \
         one and has {allowed:.1} ms, so it is {late:.1} ms late. It spends {:.0}% of that time at \
         {place}{}{}.",
        wording::layout(&row.case),
        counted(row.measured.misses.len(), "sector"),
        spot.share * 100.0,
        if *first < 0x4000 { " in the ROM" } else { "" },
        if miss.read_address {
            ", and gives a Read address, which uses up the next ID"
        } else {
            ""
        },
    ))
}

fn largest_part(row: &Row) -> String {
    let parts = row.measured.split.parts().into_iter().zip(SPENT);
    let (time, spent) = parts.max().unwrap_or_default();
    let share = time.as_secs_f64() / row.seconds().max(f64::MIN_POSITIVE);
    let layout = wording::layout(&row.case);
    format!("With {layout} it spends {:.0}% of its time {spent}.", share * 100.0)
}

/// Compares the cases that differ from `best` in their mode or their clock alone.
fn other_drives(best: &Row, loaded: &[&Row]) -> Option<String> {
    // The layout that a search has found was run on one drive only.
    let has_others = |row: &Row| {
        loaded.iter().any(|it| it.case.layout == row.case.layout && it.case != row.case)
    };
    let rivals = loaded.iter().filter(|row| row.case.has_drive_of(&best.case) && has_others(row));
    let best = rivals.min_by_key(|row| row.measured.split.total())?;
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
    (!changes.is_empty()).then(|| {
        format!("Against its time with {}, {}.", wording::layout(&best.case), listed(changes))
    })
}

fn music(loaded: &[&Row]) -> Option<String> {
    let tunes = || loaded.iter().filter_map(|row| row.measured.music);
    let gap = tunes().map(|music| music.longest_gap).max().map(wording::millis)?;
    let missed = match tunes().map(|music| music.missed).max()? {
        0 => "never misses an interrupt".to_owned(),
        most => format!("misses up to {}", counted(most, "interrupt")),
    };
    Some(format!("Its music {missed}, and the longest gap is {gap:.0} ms."))
}
