//! Has a recording kept when it ends, and tells the user how a replay has ended.

use super::stores::RecordingStore;
use crate::spectrum::{Machine, ReplayStatus};
use crate::text::counted;

#[derive(Default)]
pub(super) struct RecordingKeeper {
    store: Option<Box<dyn RecordingStore>>,
    /// An RZX that the store has yet to take.
    unsaved: Option<Vec<u8>>,
}

impl RecordingKeeper {
    pub fn start(
        &mut self,
        store: Box<dyn RecordingStore>,
        machine: &mut Machine,
        notices: &mut Vec<String>,
    ) -> anyhow::Result<()> {
        self.stop(machine, notices)?;
        machine.start_recording()?;
        self.store = Some(store);
        Ok(())
    }

    /// After an error the recording stays in memory, for the next call.
    pub fn stop(&mut self, machine: &mut Machine, notices: &mut Vec<String>) -> anyhow::Result<()> {
        if machine.is_recording() {
            self.unsaved = machine.stop_recording();
            notices.extend(self.unsaved.is_none().then(|| "No frame was recorded".into()));
        }
        if let (Some(store), Some(rzx)) = (&mut self.store, &self.unsaved) {
            notices.push(store.save(rzx)?);
        }
        *self = Self::default();
        Ok(())
    }

    pub fn after_frame(&mut self, machine: &mut Machine, notices: &mut Vec<String>) {
        notices.extend(machine.take_replay_end().map(notice_of));
        if machine.is_recording_full() {
            notices.push("The recording is as long as one can be, and has ended".into());
            let outcome = self.stop(machine, notices);
            notices.extend(outcome.err().map(|why| format!("{why:#}")));
        }
    }
}

fn notice_of(status: ReplayStatus) -> String {
    match status.out_of_step_at {
        Some(frame) => format!(
            "The recording fell out of step at frame {frame} of {}. It is damaged, or was made \
             with another ROM or hardware",
            status.frames
        ),
        None => format!("The recording has ended, after {}", counted(status.frames, "frame")),
    }
}
