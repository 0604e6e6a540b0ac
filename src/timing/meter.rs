//! Watches a machine while it loads, and adds up what its disk controller did.

use std::collections::BTreeSet;

use super::music::{Beats, Music};
use crate::beta::{Activity, Event, Miss, Place, Time};
use crate::spectrum::Machine;

/// A program that leaves the controller alone for this long no longer wants its sector.
const REQUEST_TIMEOUT: Time = Time::from_millis(3000);

/// Where the time went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Split {
    pub spin_up: Time,
    pub seeking: Time,
    /// For the sector to come round.
    pub waiting: Time,
    pub transfer: Time,
    /// The controller had no command.
    pub cpu: Time,
}

impl Split {
    /// In the order of the fields.
    pub fn parts(&self) -> [Time; 5] {
        [self.spin_up, self.seeking, self.waiting, self.transfer, self.cpu]
    }

    pub fn total(&self) -> Time {
        self.parts().into_iter().fold(Time::ZERO, |total, part| total + part)
    }

    fn add(&mut self, activity: Activity, span: Time) {
        *match activity {
            Activity::SpinUp => &mut self.spin_up,
            Activity::Seek => &mut self.seeking,
            Activity::Search => &mut self.waiting,
            Activity::Transfer => &mut self.transfer,
            Activity::Idle => &mut self.cpu,
        } += span;
    }
}

/// What a timeline shows. Times count from the start of the load.
#[derive(Default)]
pub struct Trace {
    /// The cylinder after each step.
    pub steps: Vec<(Time, u8)>,
    /// Each read, and whether it was clean.
    pub reads: Vec<(Time, Place, bool)>,
}

#[derive(Default)]
pub struct Measurement {
    /// Those outside track 0 that were read without a fault.
    pub sectors: BTreeSet<Place>,
    /// When the first and the last of them arrived.
    pub arrivals: Option<(Time, Time)>,
    pub split: Split,
    /// Reads of a sector whose last read was spoilt or given up.
    pub retries: u64,
    pub lost_bytes: u64,
    /// Times count from power-on here.
    pub misses: Vec<Miss>,
    /// The part of the waiting that was for the first sector after a change of track.
    pub waiting_on_new_tracks: Time,
    pub music: Option<Music>,
    pub trace: Trace,
}

impl Measurement {
    /// The miss that is in the middle by its lateness.
    pub fn typical_miss(&self) -> Option<Miss> {
        let mut misses = self.misses.clone();
        misses.sort_by_key(|miss| miss.asked - miss.passed);
        misses.get(misses.len() / 2).copied()
    }
}

pub(super) struct Meter {
    misses: Vec<Miss>,
    events: Vec<(Time, Event)>,
    beats: Beats,
    frame: Time,
    attached: Time,
    now: Time,
    motor_started: Option<Time>,
    read_cleanly: BTreeSet<Place>,
    /// When the last new sector was read, or else when the watch began.
    progress: Time,
    /// When, after that, the program first asked for a sector that it has never had.
    stalled_since: Option<Time>,
    /// When the controller was last at work.
    activity: Time,
}

impl Meter {
    pub fn attach(machine: &mut Machine) -> Self {
        machine.take_ay_writes();
        if let Some(beta) = machine.beta_mut() {
            beta.record_events();
        }
        let now = machine.now();
        Self {
            misses: Vec::new(),
            events: Vec::new(),
            beats: Beats::default(),
            frame: Time::from_nanos(machine.model().frame_duration().as_nanos() as u64),
            attached: now,
            now,
            motor_started: None,
            read_cleanly: BTreeSet::new(),
            progress: now,
            stalled_since: None,
            activity: now,
        }
    }

    /// Takes in what has happened since the last call.
    pub fn observe(&mut self, machine: &mut Machine) {
        self.now = machine.now();
        machine.take_ay_writes().into_iter().for_each(|time| self.beats.note_write(time));
        let Some(beta) = machine.beta_mut() else { return };
        beta.advance(self.now);
        self.misses.extend(beta.take_misses());
        for (time, event) in beta.take_events() {
            self.note(time, event);
        }
        if beta.panel().busy {
            self.activity = self.now;
        }
    }

    /// How long it is since a new sector was read.
    pub fn without_progress(&self) -> Time {
        self.now - self.progress
    }

    /// How long the controller has had no command.
    pub fn quiet_for(&self) -> Time {
        self.now - self.activity
    }

    /// How long the program has been asking in vain for a sector that it has never had.
    pub fn stalled_for(&self) -> Option<Time> {
        self.stalled_since
            .filter(|_| self.quiet_for() < REQUEST_TIMEOUT)
            .map(|since| self.now - since)
    }

    pub fn last_asked(&self) -> Option<Place> {
        self.events.iter().rev().find_map(|event| match event.1 {
            Event::Asked(place) => Some(place),
            _ => None,
        })
    }

    /// How long it is since the motor first started.
    pub fn loading_for(&self) -> Time {
        self.motor_started.map_or(Time::ZERO, |started| self.now - started)
    }

    /// How many different sectors outside track 0 have been read.
    pub fn data_sectors(&self) -> usize {
        self.read_cleanly.iter().filter(|place| place.holds_data()).count()
    }

    pub fn has_read(&self, sectors: &BTreeSet<Place>) -> bool {
        self.read_cleanly.is_superset(sectors)
    }

    /// Measures from the start of the watch until now.
    pub fn measure_all(&self) -> Measurement {
        self.measure(self.attached, self.now)
    }

    /// Measures from the start of the motor until now.
    pub fn measure_until_now(&self) -> Measurement {
        self.measure(self.motor_started.unwrap_or(self.now), self.now)
    }

    /// Measures from the start of the motor to the end of the last new sector.
    pub fn measure_reading(&self) -> Measurement {
        let start = self.motor_started.unwrap_or(self.now);
        self.measure(start, self.progress.max(start))
    }

    fn note(&mut self, time: Time, event: Event) {
        if time - self.activity >= REQUEST_TIMEOUT {
            self.stalled_since = None;
        }
        match event {
            Event::MotorStarted => _ = self.motor_started.get_or_insert(time),
            Event::Asked(place) if !self.read_cleanly.contains(&place) => {
                self.stalled_since.get_or_insert(time);
            }
            Event::Read { place, clean: true, .. } if self.read_cleanly.insert(place) => {
                (self.progress, self.stalled_since) = (time, None);
            }
            _ => {}
        }
        self.activity = time;
        self.events.push((time, event));
    }

    fn measure(&self, start: Time, end: Time) -> Measurement {
        let music = self.beats.music(start, end, self.frame);
        let misses = self.misses.iter().copied().take_while(|miss| miss.asked <= end).collect();
        let mut measured = Measurement { music, misses, ..Measurement::default() };
        let (mut activity, mut since) = (Activity::Idle, start);
        let mut attempts = Attempts::default();
        // The track of the last read, and the waiting up to it.
        let (mut track, mut waited) = (None, Time::ZERO);
        for &(time, event) in self.events.iter().take_while(|&&(time, _)| time <= end) {
            let time = time.max(start);
            match event {
                Event::Began(next) => {
                    measured.split.add(activity, time - since);
                    (activity, since) = (next, time);
                }
                Event::Stepped { cylinder, .. } => {
                    measured.trace.steps.push((time - start, cylinder));
                }
                Event::Asked(place) => measured.retries += u64::from(attempts.is_retry(place)),
                Event::Read { place, lost, clean } => {
                    attempts.note_read(place, clean);
                    let before = std::mem::replace(&mut waited, measured.split.waiting);
                    if track.replace(place.track()) != Some(place.track()) {
                        measured.waiting_on_new_tracks += waited - before;
                    }
                    measured.lost_bytes += u64::from(lost);
                    if clean && place.holds_data() && measured.sectors.insert(place) {
                        measured.arrivals.get_or_insert((time, time)).1 = time;
                    }
                    measured.trace.reads.push((time - start, place, clean));
                }
                Event::MotorStarted => {}
            }
        }
        measured.split.add(activity, end - since);
        measured
    }
}

/// Tells a second attempt at a sector from a first.
#[derive(Default)]
struct Attempts {
    spoilt: BTreeSet<Place>,
    /// The last request, if nothing has come of it.
    unanswered: Option<Place>,
}

impl Attempts {
    fn is_retry(&mut self, place: Place) -> bool {
        self.unanswered.replace(place) == Some(place) || self.spoilt.contains(&place)
    }

    fn note_read(&mut self, place: Place, clean: bool) {
        self.unanswered = None;
        if clean {
            self.spoilt.remove(&place);
        } else {
            self.spoilt.insert(place);
        }
    }
}
