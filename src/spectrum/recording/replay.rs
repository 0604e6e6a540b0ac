//! How far a recording has been played.

use std::sync::Arc;

use serde::Serialize;

use super::{Frame, Recording, Section, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct ReplayStatus {
    pub played: u64,
    pub frames: u64,
    #[serde(rename = "playing")]
    pub is_playing: bool,
    /// The first frame, from 0, in which the program did not read the ports as often as recorded.
    pub out_of_step_at: Option<u64>,
}

#[derive(Clone)]
pub(in crate::spectrum) struct Replay {
    recording: Arc<Recording>,
    /// The one that is playing, and the next section.
    frame: usize,
    section: usize,
    pub tally: Tally,
    /// Whether the frame has yet to begin with its interrupt.
    pub is_interrupt_due: bool,
    end: Option<End>,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Over,
    OutOfStep,
}

impl Replay {
    pub(super) fn new(recording: Arc<Recording>) -> Self {
        let tally = Tally::default();
        Self { recording, frame: 0, section: 1, tally, is_interrupt_due: false, end: None }
    }

    pub fn is_playing(&self) -> bool {
        self.end.is_none()
    }

    pub fn is_by_fuse(&self) -> bool {
        self.recording.is_by_fuse
    }

    pub(super) fn status(&self) -> ReplayStatus {
        let played = self.frame as u64;
        ReplayStatus {
            played,
            frames: self.recording.frames.len() as u64,
            is_playing: self.is_playing(),
            out_of_step_at: (self.end == Some(End::OutOfStep)).then_some(played),
        }
    }

    pub(super) fn stop(&mut self) {
        self.end.get_or_insert(End::Over);
    }

    /// The frame that is playing, with its inputs.
    pub fn frame(&self) -> (Frame, &[u8]) {
        let frame = self.recording.frames[self.frame];
        (frame, self.recording.inputs_of(frame))
    }

    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.tally).inputs != self.frame().1.len() {
            self.end = Some(End::OutOfStep);
            return;
        }
        (self.frame, self.is_interrupt_due) = (self.frame + 1, true);
        if self.frame == self.recording.frames.len() {
            self.stop();
        }
    }

    /// The one whose snapshot must be loaded before the frame.
    pub(super) fn due_section(&self) -> Option<&Section> {
        self.recording.sections.get(self.section).filter(|it| it.first_frame == self.frame)
    }

    pub(super) fn begin_section(&mut self, is_loaded: bool) {
        (self.section, self.is_interrupt_due) = (self.section + 1, self.is_by_fuse());
        if !is_loaded {
            self.end = Some(End::OutOfStep);
        }
    }
}
