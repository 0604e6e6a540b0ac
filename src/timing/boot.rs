//! Times the boot of a user's disk.
//!
//! Nobody knows what such a program should have loaded, so the cases check each other: the most
//! that any of them read is what all must read.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::case::Case;
use super::comparison::{Bench, Comparison, Outcome, Row, STALL};
use super::meter::Meter;
use crate::beta::{Place, Time};
use crate::disk::{Image, SECTOR_SIZE};
use crate::session::{Autostart, Media, Script, Session};

/// A case that has read less than another gets this much longer, lest it was only slow to go on.
const RETRY_EXTENSION: Time = Time::from_millis(15_000);
/// When the frames run out, a drive that was at work this recently has not finished.
const STILL_LOADING: Time = Time::from_millis(1000);

/// What the screen shows when TR-DOS has given up.
const DOS_ERRORS: [&str; 3] = ["Retry,Abort,Ignore", "No disk", "Disk error"];

pub struct Boot {
    /// The file, for messages.
    pub source: String,
    pub name: String,
    pub image: Image,
    pub autostart: Autostart,
    pub script: Script,
    /// The load is over when the drive has been quiet for this long.
    pub patience: Time,
}

impl Boot {
    /// Runs the cases in parallel.
    pub fn compare(&self, bench: &Bench) -> anyhow::Result<Comparison> {
        let run = |&case| self.run(case, bench, None).inspect(|_| (bench.progress)());
        let rows = bench.cases.par_iter().map(run).collect::<anyhow::Result<Vec<_>>>()?;
        let whole = fullest_load(&rows);
        let check = |row: Row| {
            let falls_short =
                row.outcome == Outcome::Loaded && !row.measured.sectors.is_superset(&whole);
            if falls_short { self.run(row.case, bench, Some(&whole)) } else { Ok(row) }
        };
        let rows = rows.into_par_iter().map(check).collect::<anyhow::Result<Vec<_>>>()?;

        ensure!(
            rows.iter().any(|row| row.bytes > 0 || row.outcome == Outcome::Stalled),
            "{}: never reads a sector outside its catalogue, so there is nothing to time; if it \
             waits for a key or has no boot, use --type, --script or --start{}",
            self.source,
            if rows.iter().any(|row| row.outcome == Outcome::Unfinished) {
                ", or more --frames"
            } else {
                ""
            }
        );
        let label = self.image.label().to_string();
        let description =
            if label.is_empty() { "its boot".into() } else { format!("the boot of \"{label}\"") };
        Ok(Comparison { name: self.name.clone(), description, rows })
    }

    /// With `whole`, the run must read those sectors, and ends as soon as it has.
    fn run(
        &self,
        case: Case,
        bench: &Bench,
        whole: Option<&BTreeSet<Place>>,
    ) -> anyhow::Result<Row> {
        let patience = self.patience + if whole.is_some() { RETRY_EXTENSION } else { Time::ZERO };
        let mut session = self.start(case, bench)?;
        let mut meter = Meter::attach(session.machine_mut());
        let mut last_input = Time::ZERO;
        let is_whole = |meter: &Meter| whole.map(|whole| meter.has_read(whole));
        let ending = (0..bench.frames).find_map(|_| {
            session.step();
            meter.observe(session.machine_mut());
            let now = session.machine().now();
            if session.has_script_left() {
                last_input = now;
            }
            // A program that reads the same sectors over and over has finished loading too.
            let done =
                meter.quiet_for() >= patience || meter.without_progress() >= patience + STALL;
            match meter.stalled_for() {
                _ if is_whole(&meter) == Some(true) => Some(Outcome::Loaded),
                Some(wanting) => (wanting >= STALL).then_some(Outcome::Stalled),
                None => (done && now - last_input >= patience).then_some(Outcome::Loaded),
            }
        });

        let screen = session.machine().screen_text();
        let shows = |error: &&str| screen.iter().any(|line| line.trim_start().starts_with(error));
        let falls_short = is_whole(&meter) == Some(false);
        let outcome = match ending {
            Some(Outcome::Stalled) => Outcome::Stalled,
            _ if DOS_ERRORS.iter().any(shows) => Outcome::Wrong,
            None if falls_short || meter.quiet_for() < STILL_LOADING => Outcome::Unfinished,
            _ if falls_short => Outcome::Wrong,
            _ => Outcome::Loaded,
        };
        let measured = match outcome {
            Outcome::Loaded | Outcome::Wrong => meter.measure_reading(),
            Outcome::Stalled | Outcome::Unfinished => meter.measure_until_now(),
        };
        let unsupported_entries = session.machine().unsupported_entries().to_vec();
        Ok(Row {
            case,
            outcome,
            bytes: measured.sectors.len() * SECTOR_SIZE,
            measured,
            unsupported_entries,
        })
    }

    /// Whatever the program writes stays in memory.
    fn start(&self, case: Case, bench: &Bench) -> anyhow::Result<Session> {
        let mut media = Media::default();
        media.add_disk(self.source.clone(), self.image.clone(), None);
        let mut session = Session::new(&case.setup(&bench.setup), media, self.autostart)?;
        session.set_script(self.script.clone());
        let choices: Vec<_> = session.choices().iter().map(ToString::to_string).collect();
        if !choices.is_empty() {
            bail!("{}: has no boot; pick with --start from: {}", self.source, choices.join(", "));
        }
        Ok(session)
    }
}

/// Among loads of the same size, the one that most cases agree on.
fn fullest_load(rows: &[Row]) -> BTreeSet<Place> {
    let mut votes = BTreeMap::<_, usize>::new();
    for row in rows.iter().filter(|row| row.outcome == Outcome::Loaded) {
        *votes.entry(&row.measured.sectors).or_default() += 1;
    }
    let fullest = votes.into_iter().max_by_key(|&(sectors, votes)| (sectors.len(), votes));
    fullest.map(|(sectors, _)| sectors.clone()).unwrap_or_default()
}
