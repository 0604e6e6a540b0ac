//! Times the boot of a user's disk.
//!
//! Nobody knows what such a program should have loaded, so the cases check each other: the most
//! that any of them read is what all must read.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::case::Case;
use super::comparison::{
    Bench, BestLayout, Comparison, Ending, Findings, Outcome, Row, STALL, Sequel,
};
use super::meter::{Measurement, Meter};
use super::profile::{self, HotSpot};
use super::{screen, search};
use crate::beta::{DriveMode, Place, Time};
use crate::disk::{Image, Record, SECTOR_SIZE};
use crate::session::{Autostart, Media, Script, Session, Setup};
use crate::spectrum::Key;

/// A case that has read less than another gets this much longer, lest it was only slow to go on.
const RETRY_EXTENSION: Time = Time::from_millis(15_000);
/// How long one case runs on to see whether more is loaded: first untouched, and then with keys.
const SEQUEL_FRAMES: u32 = 4500;
const SEQUEL_KEYS: [Key; 6] = [Key::Space, Key::Enter, Key::N1, Key::N0, Key::Space, Key::Enter];
const FRAMES_A_KEY: u32 = 150;
const KEY_DOWN_FRAMES: u32 = 15;
/// A load that is smaller than this, and than a quarter of the disk's data, is only a beginning.
const SMALL_LOAD: usize = 32 << 10;
/// A loader is often late if it is so for one sector in this many.
const OFTEN: usize = 10;

/// Each sector outside track 0, with its length and whether it holds more than a filler.
type Contents = BTreeMap<Place, (usize, bool)>;

pub struct Boot {
    /// The file, for messages.
    pub source: String,
    pub name: String,
    pub image: Image,
    pub autostart: Autostart,
    pub script: Script,
    /// The load is over when the drive has been quiet for this long.
    pub patience: Time,
    /// Whether to look for the fastest layout.
    pub searches: bool,
}

impl Boot {
    /// The progress that a comparison reports beyond that of its cases.
    pub fn further_steps(&self) -> usize {
        if self.searches { search::STEPS } else { 0 }
    }

    /// Runs the cases in parallel.
    pub fn compare(&self, bench: &Bench) -> anyhow::Result<Comparison> {
        let (mut rows, whole) = self.run_cases(bench)?;
        let best = if self.searches { self.best_layout(&mut rows, &whole, bench)? } else { None };

        let contents = contents(&self.image);
        let bytes = |sectors: &BTreeSet<Place>| {
            sectors.iter().map(|it| contents.get(it).map_or(SECTOR_SIZE, |it| it.0)).sum::<usize>()
        };
        let unread = contents.iter().filter(|(place, it)| it.1 && !whole.contains(place));
        let (read, unread) = (bytes(&whole), unread.map(|(_, it)| it.0).sum::<usize>());
        let sequel = match plainest(&rows).filter(|_| unread > 0) {
            Some(row) => self.sequel(rows[row].case, &whole, bench)?,
            None => None,
        };
        let is_partial = sequel.is_some() || read < SMALL_LOAD.min((read + unread) / 4);
        for row in &mut rows {
            row.bytes = bytes(&row.measured.sectors);
            if is_partial && row.is_timed() {
                row.outcome = Outcome::Partial;
            }
        }

        let hot_spot = self.hot_spot(&rows, bench)?;
        let boot = Some(Findings { disk_bytes: read + unread, sequel, best, hot_spot });
        let label = self.image.label().to_string();
        let description =
            if label.is_empty() { "its boot".into() } else { format!("the boot of \"{label}\"") };
        Ok(Comparison { name: self.name.clone(), description, rows, boot })
    }

    /// Also returns the sectors that all must read.
    fn run_cases(&self, bench: &Bench) -> anyhow::Result<(Vec<Row>, BTreeSet<Place>)> {
        let run = |&case| self.run(case, bench, &BTreeSet::new()).inspect(|_| (bench.progress)(1));
        let rows = bench.cases.par_iter().map(run).collect::<anyhow::Result<Vec<_>>>()?;
        let whole = fullest_load(&rows);
        let check = |row: Row| {
            let falls_short = row.is_timed() && !row.measured.sectors.is_superset(&whole);
            if falls_short { self.run(row.case, bench, &whole) } else { Ok(row) }
        };
        let rows = rows.into_par_iter().map(check).collect::<anyhow::Result<Vec<_>>>()?;

        ensure!(
            rows.iter()
                .any(|row| !row.measured.sectors.is_empty() || row.outcome == Outcome::Stalled),
            "{}: never reads a sector outside its catalogue, so there is nothing to time; if it \
             waits for a key or has no boot, use --type, --script or --start{}",
            self.source,
            if rows.iter().any(|row| row.outcome == Outcome::Unfinished) {
                ", or more --frames"
            } else {
                ""
            }
        );
        Ok((rows, whole))
    }

    /// The run must read the sectors of `whole`. Its bytes are left for the caller to count.
    fn run(&self, case: Case, bench: &Bench, whole: &BTreeSet<Place>) -> anyhow::Result<Row> {
        let mut session = self.start(case, bench)?;
        let mut meter = Meter::attach(session.machine_mut());
        let ending = self.run_to_end(&mut session, &mut meter, bench, whole);
        let ending = match (ending, screen::failure(session.machine())) {
            (Ending::Stall(place), _) => Ending::Stall(place),
            (ending, failure) => failure.map_or(ending, Ending::Error),
        };
        let outcome = match ending {
            Ending::Stall(_) => Outcome::Stalled,
            Ending::Frames => Outcome::Unfinished,
            Ending::Quiet | Ending::Repeats if meter.has_read(whole) => Outcome::Loaded,
            _ => Outcome::Wrong,
        };
        let measured = match outcome {
            Outcome::Stalled | Outcome::Unfinished => meter.measure_until_now(),
            _ => meter.measure_reading(),
        };
        let unsupported_entries = session.machine().unsupported_entries().to_vec();
        Ok(Row { case, outcome, ending, bytes: 0, measured, unsupported_entries })
    }

    fn run_to_end(
        &self,
        session: &mut Session,
        meter: &mut Meter,
        bench: &Bench,
        whole: &BTreeSet<Place>,
    ) -> Ending {
        let mut last_input = Time::ZERO;
        let ending = (0..bench.frames).find_map(|_| {
            step(session, meter);
            let now = session.machine().now();
            if session.has_script_left() {
                last_input = now;
            }
            let extension = if meter.has_read(whole) { Time::ZERO } else { RETRY_EXTENSION };
            let patience = self.patience + extension;
            match meter.stalled_for() {
                Some(wanting) => (wanting >= STALL).then(|| Ending::Stall(meter.last_asked())),
                None if now - last_input < patience => None,
                None if meter.quiet_for() >= patience => Some(Ending::Quiet),
                None => (meter.without_progress() >= patience + STALL).then_some(Ending::Repeats),
            }
        });
        ending.unwrap_or(Ending::Frames)
    }

    /// Searches on the plainest drive that turns in real time, and adds the winner to the rows.
    fn best_layout(
        &self,
        rows: &mut Vec<Row>,
        whole: &BTreeSet<Place>,
        bench: &Bench,
    ) -> anyhow::Result<Option<BestLayout>> {
        let odd = self.image.irregular_tracks();
        let can_change = whole.iter().any(|place| !odd.contains(&(place.cylinder, place.side)));
        let real =
            rows.iter().map(|row| row.case).filter(|it| it.drives.mode != DriveMode::Instant);
        let Some(drive) = real.min_by_key(Case::oddness).filter(|_| can_change) else {
            return Ok(None);
        };
        let is_rival = |row: &Row| row.is_timed() && row.case.has_drive_of(&drive);
        let time = |row: &Row| row.measured.split.total();
        let known = rows.iter().filter(|row| is_rival(row)).map(time).min().unwrap_or(Time::NEVER);
        let case = |layout| Case { layout: Some(layout), ..drive };
        let race = |layout, limit| self.race(case(layout), bench, whole, limit);
        let found = search::search(known, race, bench.progress)?;

        // A race does not look at how the program fares after its last sector.
        for case in found.ranking.into_iter().map(case) {
            let known = rows.iter().find(|row| row.case == case).map(Row::is_timed);
            let new = known.is_none().then(|| self.run(case, bench, whole)).transpose()?;
            if known.or(new.as_ref().map(Row::is_timed)) == Some(true) {
                rows.extend(new);
                break;
            }
        }
        let rivals = rows.iter().enumerate().filter(|(_, row)| is_rival(row));
        Ok(rivals
            .min_by_key(|(_, row)| time(row))
            .map(|(row, _)| BestLayout { row, tried: found.tried }))
    }

    /// Runs only until `whole` is read, and gives nothing if that takes longer than `limit`.
    fn race(
        &self,
        case: Case,
        bench: &Bench,
        whole: &BTreeSet<Place>,
        limit: Time,
    ) -> anyhow::Result<Option<Measurement>> {
        let mut session = self.start(case, bench)?;
        let mut meter = Meter::attach(session.machine_mut());
        let has_loaded = (0..bench.frames).find_map(|_| {
            step(&mut session, &mut meter);
            let has_lost = meter.loading_for() > limit || meter.stalled_for() >= Some(STALL);
            meter.has_read(whole).then_some(true).or(has_lost.then_some(false))
        });
        Ok((has_loaded == Some(true)).then(|| meter.measure_reading()))
    }

    /// Runs a case on past its end, to see whether the program had finished loading.
    fn sequel(
        &self,
        case: Case,
        whole: &BTreeSet<Place>,
        bench: &Bench,
    ) -> anyhow::Result<Option<Sequel>> {
        let mut session = self.start(case, bench)?;
        let mut meter = Meter::attach(session.machine_mut());
        self.run_to_end(&mut session, &mut meter, bench, whole);
        let sectors = meter.data_sectors();
        let mut rest = Time::ZERO;
        for _ in 0..SEQUEL_FRAMES {
            rest = rest.max(meter.quiet_for());
            step(&mut session, &mut meter);
            if meter.data_sectors() > sectors {
                return Ok(Some(Sequel::After(rest.max(self.patience))));
            }
        }
        for (key, frame) in
            SEQUEL_KEYS.into_iter().flat_map(|key| (0..FRAMES_A_KEY).map(move |n| (key, n)))
        {
            session.machine_mut().set_key(key, frame < KEY_DOWN_FRAMES);
            step(&mut session, &mut meter);
            if meter.data_sectors() > sectors {
                return Ok(Some(Sequel::OnAKey));
            }
        }
        Ok(None)
    }

    /// For the first layout on the plainest drive at which the loader is often late.
    fn hot_spot(&self, rows: &[Row], bench: &Bench) -> anyhow::Result<Option<(usize, HotSpot)>> {
        let Some(drive) = plainest(rows).map(|row| rows[row].case) else { return Ok(None) };
        let is_late = |Row { case, measured, .. }: &Row| {
            let misses = measured.misses.len();
            case.has_drive_of(&drive) && misses > 1 && misses * OFTEN >= measured.sectors.len()
        };
        let Some(row) = rows.iter().position(|row| row.is_timed() && is_late(row)) else {
            return Ok(None);
        };
        let session = self.start(rows[row].case, bench)?;
        Ok(profile::hot_spot(session, &rows[row].measured.misses).map(|spot| (row, spot)))
    }

    /// Whatever the program writes stays in memory.
    fn start(&self, case: Case, bench: &Bench) -> anyhow::Result<Session> {
        let mut media = Media::default();
        let (image, drives) = case.mount(&self.image);
        media.add_disk(self.source.clone(), image, None);
        let (model, cpu_speed) = (Some(case.model), case.cpu_speed);
        let setup = Setup { model, cpu_speed, drives, ..bench.setup.clone() };
        let mut session = Session::new(&setup, media, self.autostart)?;
        session.set_script(self.script.clone());
        let choices: Vec<_> = session.choices().iter().map(ToString::to_string).collect();
        if !choices.is_empty() {
            bail!("{}: has no boot; pick with --start from: {}", self.source, choices.join(", "));
        }
        Ok(session)
    }
}

fn step(session: &mut Session, meter: &mut Meter) {
    session.step();
    meter.observe(session.machine_mut());
}

/// The first row that loaded on the drive that most people have, or on the nearest to it.
fn plainest(rows: &[Row]) -> Option<usize> {
    (0..rows.len()).filter(|&row| rows[row].is_timed()).min_by_key(|&row| rows[row].case.oddness())
}

fn contents(image: &Image) -> Contents {
    let of_track = |(cylinder, side)| {
        image.track(cylinder, side).records().into_iter().filter_map(move |record: Record| {
            let bytes = record.data?.bytes;
            let place = Place { drive: 0, cylinder, side, sector: record.number };
            Some((place, (bytes.len(), bytes.iter().any(|&byte| byte != bytes[0]))))
        })
    };
    image.places().skip(1).flat_map(of_track).collect()
}

/// Among loads of the same size, the one that most cases agree on.
fn fullest_load(rows: &[Row]) -> BTreeSet<Place> {
    let mut votes = BTreeMap::<_, usize>::new();
    for row in rows.iter().filter(|row| row.is_timed()) {
        *votes.entry(&row.measured.sectors).or_default() += 1;
    }
    let fullest = votes.into_iter().max_by_key(|&(sectors, votes)| (sectors.len(), votes));
    fullest.map(|(sectors, _)| sectors.clone()).unwrap_or_default()
}
