//! The drive at work, as plain data for a picture of it.

use super::{Activity, Beta128, Panel, Time};
use crate::disk::track::{Id, SYNC_BYTES};

/// How many tracks the view remembers.
pub(crate) const RECENT_TRACKS: usize = 6;

/// What came of the last use of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Read,
    Written,
    /// It passed before it was asked for, or its read failed, and it has not been read since.
    Missed,
    /// It was read after it had been missed.
    Late,
}

/// The sectors of one track that a program has used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TrackMarks {
    pub drive: u8,
    pub cylinder: u8,
    pub side: u8,
    /// By number, in the order of their first use.
    pub sectors: Vec<(u8, Mark)>,
}

/// A sector on the track under the head.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SectorView {
    /// In turns from the index hole. The last may end past 1.
    pub span: (f32, f32),
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DriveView {
    pub panel: Panel,
    pub activity: Activity,
    pub command: Option<u8>,
    /// The place under the head, in turns from the index hole. It is 0 while the motor is off.
    pub angle: f32,
    /// `None` is an empty drive.
    pub sectors: Option<Vec<SectorView>>,
    /// The latest last.
    pub recent: Vec<TrackMarks>,
}

impl Beta128 {
    pub(crate) fn view(&self, now: Time) -> DriveView {
        let (panel, recorder, spindle) =
            (self.panel(), &self.controller.recorder, self.drives.spindle());
        let sectors = self.drives.peek_track().map(|track| {
            let turns = |at: usize| at as f32 / track.len() as f32;
            let sector = |id: Id| {
                let end = track.data_mark(id.end()).map_or(id.end(), |mark| mark + id.data_bytes);
                let mark = recorder.mark_of(self.drives.place(id.sector));
                SectorView { span: (turns(id.mark - SYNC_BYTES), turns(end)), mark }
            };
            track.ids(0).map(sector).collect()
        });
        let place = if panel.light { spindle.place_of(spindle.cell_at(now)) } else { 0 };
        DriveView {
            panel,
            activity: self.activity(),
            command: self.last_command(),
            angle: place as f32 / spindle.track_length() as f32,
            sectors,
            recent: recorder.recent.to_vec(),
        }
    }
}
