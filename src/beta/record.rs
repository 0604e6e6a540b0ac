//! What the controller has done: counters and marks that are always kept, and a log that is kept on request.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::spindle::Cell;
use super::{Mark, RECENT_TRACKS, Time, TrackMarks};

/// A sector, by where the head was and the number in the sector's ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub drive: u8,
    pub cylinder: u8,
    pub side: u8,
    pub sector: u8,
}

impl Place {
    /// Whether it is outside the track that holds the catalogue.
    pub(crate) fn holds_data(self) -> bool {
        (self.cylinder, self.side) != (0, 0)
    }

    pub(crate) fn track(self) -> (u8, u8, u8) {
        (self.drive, self.cylinder, self.side)
    }
}

/// TR-DOS issues stray commands whose bytes nobody takes. Those count for nothing here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Every sector from which the program has taken a byte.
    pub sectors_read: BTreeSet<Place>,
    /// Bytes that the program took or supplied too late.
    pub lost_bytes: u64,
}

impl Counters {
    /// The different sectors that were read outside logical track 0.
    pub fn data_sectors_read(&self) -> usize {
        self.sectors_read.iter().filter(|place| place.holds_data()).count()
    }
}

/// What the controller is doing, or waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// No command is running.
    #[default]
    Idle,
    SpinUp,
    /// Stepping and settling.
    Seek,
    /// Waiting for an ID, a data field or the index hole to come round.
    Search,
    Transfer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// This lasts until the next event of its kind.
    Began(Activity),
    MotorStarted,
    /// The head has been stepped to this cylinder.
    Stepped {
        drive: u8,
        cylinder: u8,
    },
    /// A Read sector command began, and `Read` follows if the program takes any of it.
    Asked(Place),
    /// A sector has been read, or the program has broken off in the middle of it.
    Read {
        place: Place,
        /// The bytes that the program took too late.
        lost: u16,
        /// No byte was lost, and the CRC is right if the read went that far.
        clean: bool,
    },
}

/// A sector whose ID passed between the last read of its track and the request for it, which costs
/// a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    /// When the last read ended, when the ID began, and when the request came.
    pub since: Time,
    pub passed: Time,
    pub asked: Time,
    /// The program gave a Read address in between, which waits for an ID and uses it up.
    pub read_address: bool,
}

/// The end of a read that no request for a sector has followed yet.
#[derive(Clone, Copy)]
pub(super) struct LastRead {
    pub place: Place,
    pub cell: Cell,
    pub read_address: bool,
}

#[derive(Clone, Default)]
pub(super) struct Recorder {
    pub counters: Arc<Counters>,
    activity: Activity,
    log: Option<Vec<(Time, Event)>>,
    /// They are kept while the log is.
    pub misses: Vec<Miss>,
    pub last_read: Option<LastRead>,
    pub recent: Arc<Vec<TrackMarks>>,
}

/// A record is an output, so it makes no two states differ.
impl PartialEq for Recorder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Recorder {
    pub fn counters_mut(&mut self) -> &mut Counters {
        Arc::make_mut(&mut self.counters)
    }

    pub fn start_log(&mut self) {
        self.log.get_or_insert_default();
    }

    pub fn take_log(&mut self) -> Vec<(Time, Event)> {
        self.log.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn note(&mut self, now: Time, event: Event) {
        if let Some(log) = &mut self.log {
            log.push((now, event));
        }
    }

    pub fn note_miss(&mut self, place: Place, miss: Miss) {
        self.mark(place, Mark::Missed);
        self.misses.extend(self.log.is_some().then_some(miss));
    }

    pub fn mark_of(&self, place: Place) -> Option<Mark> {
        let track = self.recent.iter().find(|it| is_of(it, place))?;
        track.sectors.iter().find(|it| it.0 == place.sector).map(|it| it.1)
    }

    pub fn mark(&mut self, place: Place, mark: Mark) {
        let was_missed = self.mark_of(place) == Some(Mark::Missed);
        let mark = if mark == Mark::Read && was_missed { Mark::Late } else { mark };
        let (Place { drive, cylinder, side, sector }, recent) =
            (place, Arc::make_mut(&mut self.recent));
        let known = recent.iter().position(|it| is_of(it, place)).map(|at| recent.remove(at));
        let mut track = known.unwrap_or(TrackMarks { drive, cylinder, side, sectors: Vec::new() });
        match track.sectors.iter_mut().find(|it| it.0 == sector) {
            Some(known) => known.1 = mark,
            None => track.sectors.push((sector, mark)),
        }
        recent.drain(..(recent.len() + 1).saturating_sub(RECENT_TRACKS));
        recent.push(track);
    }

    pub fn note_activity(&mut self, now: Time, activity: Activity) {
        if activity != self.activity {
            self.activity = activity;
            self.note(now, Event::Began(activity));
        }
    }
}

fn is_of(track: &TrackMarks, place: Place) -> bool {
    (track.drive, track.cylinder, track.side) == place.track()
}
