//! A recording that is being made. Whatever a player could not repeat, such as a tape block that
//! loads at once, a cheat or a reset, ends a section, and the next begins with a new snapshot.

use super::{Frame, Recording, Section, Tally};
use crate::spectrum::clock::TStates;

/// The snapshots are compressed already, and a file of over 16 MiB is not opened.
const MOST_SNAPSHOT_BYTES: usize = 12 << 20;

#[derive(Default)]
pub(in crate::spectrum) struct Recorder {
    recording: Recording,
    pub progress: Progress,
}

#[derive(Clone, Copy, Default)]
pub(in crate::spectrum) struct Progress {
    pub tally: Tally,
    /// Whether the machine's frame has ended, and the recording's has yet to.
    pub is_frame_due: bool,
    is_in_a_section: bool,
    snapshot_bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    sections: usize,
    frames: usize,
    inputs: usize,
    progress: Progress,
}

impl Recorder {
    pub fn is_in_a_section(&self) -> bool {
        self.progress.is_in_a_section
    }

    pub fn inputs_mut(&mut self) -> &mut Vec<u8> {
        &mut self.recording.inputs
    }

    pub(super) fn begin_section(&mut self, snapshot: Vec<u8>, position: TStates) {
        let snapshot_bytes = self.progress.snapshot_bytes + snapshot.len();
        self.progress = Progress { is_in_a_section: true, snapshot_bytes, ..Progress::default() };
        let first_frame = self.recording.frames.len();
        self.recording.sections.push(Section { first_frame, snapshot, position });
    }

    pub fn end_section(&mut self) {
        self.end_frame();
        self.progress.is_in_a_section = false;
    }

    /// A frame that is too long for the format is left out, and a snapshot bridges the gap.
    pub fn end_frame(&mut self) {
        let Tally { fetches, inputs } = std::mem::take(&mut self.progress.tally);
        self.progress.is_frame_due = false;
        let first_input = (self.recording.inputs.len() - inputs) as u32;
        match (u16::try_from(fetches), u16::try_from(inputs)) {
            (Ok(0), _) => {}
            (Ok(fetches), Ok(input_count)) => {
                self.recording.frames.push(Frame { fetches, input_count, first_input });
            }
            _ => self.progress.is_in_a_section = false,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        let Recording { frames, inputs, .. } = &self.recording;
        self.progress.snapshot_bytes > MOST_SNAPSHOT_BYTES
            || inputs.len() + 4 * frames.len() > Recording::MOST_BYTES - 2 * MOST_SNAPSHOT_BYTES
            || frames.len() > Recording::MOST_FRAMES / 10 * 9
    }

    pub(super) fn mark(&self) -> Mark {
        let Recording { sections, frames, inputs, .. } = &self.recording;
        let progress = self.progress;
        Mark { sections: sections.len(), frames: frames.len(), inputs: inputs.len(), progress }
    }

    /// A mark beyond the end is of a part that has been cut out, and changes nothing.
    pub(super) fn cut_at(&mut self, mark: Mark) {
        let Recording { sections, frames, inputs, .. } = &mut self.recording;
        if mark.sections <= sections.len()
            && mark.frames <= frames.len()
            && mark.inputs <= inputs.len()
        {
            sections.truncate(mark.sections);
            frames.truncate(mark.frames);
            inputs.truncate(mark.inputs);
            self.progress = mark.progress;
        }
    }

    pub(super) fn finish(mut self) -> Option<Recording> {
        self.end_section();
        (!self.recording.frames.is_empty()).then_some(self.recording)
    }
}
