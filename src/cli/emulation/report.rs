//! What `play` and `run` report at their end.

use std::time::Duration;

use serde::Serialize;

use crate::beta::{Counters, Place};
use crate::session::Session;
use crate::spectrum::{RegistersReport, ReplayStatus};

#[derive(Serialize)]
pub struct Report {
    machine: &'static str,
    core: &'static str,
    frames: u64,
    text: Vec<String>,
    registers: RegistersReport,
    disk: DiskReport,
    tape: Option<TapeReport>,
    replay: Option<ReplayStatus>,
    cheats: Vec<CheatReport>,
}

#[derive(Serialize)]
struct CheatReport {
    name: String,
    asks_for_value: bool,
    on: bool,
}

#[derive(Serialize)]
struct TapeReport {
    /// The one that is playing or is next, from 1. There is none at the tape's end.
    block: Option<usize>,
    playing: bool,
    seconds: f64,
    blocks: Vec<TapeBlock>,
}

#[derive(Serialize)]
struct TapeBlock {
    description: String,
    bytes: usize,
    seconds: f64,
}

#[derive(Serialize)]
struct DiskReport {
    data_sectors_read: usize,
    lost_bytes: u64,
    unsupported_entries: Vec<String>,
    tracks_read: Vec<TrackRead>,
}

#[derive(Serialize)]
struct TrackRead {
    drive: char,
    cylinder: u8,
    side: u8,
    sectors: Vec<u8>,
}

impl Report {
    pub fn of(session: &mut Session) -> Self {
        let machine = session.machine();
        let counters = machine.beta().map(|beta| beta.counters().clone()).unwrap_or_default();
        let entries = machine.unsupported_entries().iter();
        let disk = DiskReport {
            data_sectors_read: counters.data_sectors_read(),
            lost_bytes: counters.lost_bytes,
            unsupported_entries: entries.map(|address| format!("{address:04X}")).collect(),
            tracks_read: tracks_read(&counters),
        };
        let (text, tape) = (machine.screen_text(), TapeReport::of(session));
        let cheats = session.cheats().iter().enumerate().map(|(index, cheat)| CheatReport {
            name: cheat.name.clone(),
            asks_for_value: cheat.asks_for_value(),
            on: session.is_cheat_on(index),
        });
        let (cheats, replay) = (cheats.collect(), session.replay());
        let (model, core) = (machine.model().name(), machine.core().name());
        // It comes last, since rustzx-core gives them up only by running.
        let registers = RegistersReport(session.machine_mut().registers());
        Self {
            machine: model,
            core,
            frames: session.frames(),
            text,
            registers,
            disk,
            tape,
            replay,
            cheats,
        }
    }

    /// The screen's text, and a line of figures.
    pub fn to_text(&self) -> String {
        let mut figures = format!("{}, {} frames", self.machine, self.frames);
        if !self.disk.tracks_read.is_empty() {
            let DiskReport { data_sectors_read: read, lost_bytes: lost, .. } = self.disk;
            figures += &format!(", {read} data sectors read, {lost} bytes lost");
        }
        let screen = self.text.join("\n");
        match screen.trim_matches('\n') {
            "" => format!("[{figures}]\n"),
            screen => format!("{screen}\n[{figures}]\n"),
        }
    }
}

impl TapeReport {
    fn of(session: &Session) -> Option<Self> {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        let (entries, position) = (session.tape_blocks(), session.tape_position());
        let blocks = entries.iter().map(|entry| TapeBlock {
            description: entry.description.clone(),
            bytes: entry.bytes,
            seconds: seconds(entry.duration),
        });
        (!entries.is_empty()).then(|| Self {
            block: (position.block < entries.len()).then_some(position.block + 1),
            playing: position.is_playing,
            seconds: seconds(position.elapsed),
            blocks: blocks.collect(),
        })
    }
}

fn tracks_read(counters: &Counters) -> Vec<TrackRead> {
    let places: Vec<_> = counters.sectors_read.iter().copied().collect();
    let track_of = |place: &Place| (place.drive, place.cylinder, place.side);
    let tracks = places.chunk_by(|a, b| track_of(a) == track_of(b)).map(|places| {
        let (drive, cylinder, side) = track_of(&places[0]);
        let sectors = places.iter().map(|place| place.sector).collect();
        TrackRead { drive: char::from(b'A' + drive), cylinder, side, sectors }
    });
    tracks.collect()
}
