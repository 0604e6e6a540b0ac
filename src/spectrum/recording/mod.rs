//! Recordings, as RZX files hold them: a snapshot, and then for each frame how many opcodes the CPU
//! fetched and what its IN instructions read. That repeats a run on any emulator, whatever its
//! timing, and with no disk or tape.
//!
//! A `replay` plays one and a `recorder` makes one. Both need our own core, whose `counted` run
//! takes the place of the usual one meanwhile. Neither is part of the machine's `State`, so whoever
//! takes the machine back in time takes them back too, by a [`RecordingMark`].

mod recorder;
mod replay;

use std::sync::Arc;

use anyhow::ensure;

pub(super) use recorder::Recorder;
pub(super) use replay::Replay;
pub(crate) use replay::ReplayStatus;

use super::clock::TStates;
use super::stops::RunEnd;
use super::{Core, DosConfig, Machine, formats};
use crate::beta::DriveSettings;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Recording {
    /// The first begins at frame 0, and has a snapshot.
    pub(super) sections: Vec<Section>,
    pub(super) frames: Vec<Frame>,
    pub(super) inputs: Vec<u8>,
    /// Fuse takes its later snapshots before the interrupt, and lets an interrupt spoil `LD A,I`.
    pub(super) is_by_fuse: bool,
}

/// Frames that follow from one snapshot.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Section {
    pub first_frame: usize,
    /// An SZX, a `.z80` or an SNA.
    pub snapshot: Vec<u8>,
    pub position: TStates,
}

/// From one interrupt to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub fetches: u16,
    pub input_count: u16,
    pub first_input: u32,
}

/// How far a frame has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub fetches: u32,
    pub inputs: usize,
}

impl Recording {
    /// What all of its parts may come to. It is an hour of a program that only reads the keys.
    pub(super) const MOST_BYTES: usize = 256 << 20;
    /// Two days and nights.
    pub(super) const MOST_FRAMES: usize = 10_000_000;

    pub(super) fn inputs_of(&self, frame: Frame) -> &[u8] {
        &self.inputs[frame.first_input as usize..][..frame.input_count.into()]
    }
}

/// What a machine is playing or making. It never does both.
#[derive(Default)]
pub(super) struct Recordings {
    replay: Option<Replay>,
    recorder: Option<Recorder>,
    /// How many recordings have been begun.
    takes: u64,
    has_replay_just_ended: bool,
}

/// How far both had come at some moment.
#[derive(Clone)]
pub(crate) struct RecordingMark {
    replay: Option<Replay>,
    recorder: Option<(u64, recorder::Mark)>,
}

impl Recordings {
    #[inline]
    pub fn is_active(&self) -> bool {
        self.recorder.is_some() || self.is_playing()
    }

    #[inline]
    pub fn is_playing(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_playing)
    }

    /// Something other than its program has changed the machine.
    pub fn note_change(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.end_section();
        }
    }

    /// The machine has been replaced.
    pub fn note_restart(&mut self) {
        self.note_change();
        self.replay = None;
    }
}

impl Machine {
    /// The machine must have just loaded the first snapshot.
    pub(super) fn begin_replay(&mut self, recording: Arc<Recording>) -> anyhow::Result<()> {
        ensure!(self.core() == Core::Own, "it is a recording, which needs --core own");
        let hardware = self.hardware();
        let (board, _, _, recordings) = self.counted_parts();
        if recordings.recorder.is_none() {
            board.set_position(recording.sections[0].position, hardware);
            recordings.replay = Some(Replay::new(recording));
        }
        Ok(())
    }

    /// Of the recording that is playing or has ended.
    pub(crate) fn replay(&self) -> Option<ReplayStatus> {
        self.recordings().replay.as_ref().map(Replay::status)
    }

    /// The user takes over from where it has come to.
    pub(crate) fn stop_replay(&mut self) {
        self.recordings_mut().replay.iter_mut().for_each(Replay::stop);
    }

    /// Of a replay that has ended by itself since the last call.
    pub(crate) fn take_replay_end(&mut self) -> Option<ReplayStatus> {
        std::mem::take(&mut self.recordings_mut().has_replay_just_ended).then(|| self.replay())?
    }

    pub(crate) fn start_recording(&mut self) -> anyhow::Result<()> {
        ensure!(self.core() == Core::Own, "Recording needs our own core; start with --core own");
        let recordings = self.recordings_mut();
        ensure!(
            !recordings.is_playing(),
            "A recording is playing, and must end or be stopped first"
        );
        (recordings.replay, recordings.recorder) = (None, Some(Recorder::default()));
        recordings.takes += 1;
        Ok(())
    }

    /// For a machine that is about to take the place of `old`, on the same core.
    pub(crate) fn take_over_recording(&mut self, old: &mut Self) {
        old.recordings_mut().note_restart();
        *self.recordings_mut() = std::mem::take(old.recordings_mut());
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.recordings().recorder.is_some()
    }

    /// Whether any more would make a file that is too large to be opened again.
    pub(crate) fn is_recording_full(&self) -> bool {
        self.recordings().recorder.as_ref().is_some_and(Recorder::is_full)
    }

    /// The RZX, unless not one instruction was recorded.
    pub(crate) fn stop_recording(&mut self) -> Option<Vec<u8>> {
        Some(formats::write_rzx(&self.recordings_mut().recorder.take()?.finish()?))
    }

    pub(crate) fn recording_mark(&self) -> RecordingMark {
        let Recordings { replay, recorder, takes, .. } = self.recordings();
        let recorder = recorder.as_ref().map(|recorder| (*takes, recorder.mark()));
        RecordingMark { replay: replay.clone(), recorder }
    }

    /// For a machine that has been given the state which it had at `mark`. What has been recorded
    /// since is cut out.
    pub(crate) fn return_to_mark(&mut self, mark: RecordingMark) {
        let Recordings { replay, recorder, takes, .. } = self.recordings_mut();
        match (recorder, mark.recorder) {
            (None, _) => *replay = mark.replay,
            (Some(recorder), Some((take, mark))) if take == *takes => recorder.cut_at(mark),
            (Some(recorder), _) => *recorder = Recorder::default(),
        }
    }

    /// As a board's run, while a recording is played or made.
    pub(super) fn run_counted(&mut self, limit: TStates) -> RunEnd {
        if self.is_recording() {
            return self.run_recording(limit);
        }
        self.load_next_section();
        let (board, wiring, stops, recordings) = self.counted_parts();
        let Some(replay) = recordings.replay.as_mut().filter(|it| it.is_playing()) else {
            recordings.has_replay_just_ended = true;
            return RunEnd::Limit;
        };
        let end = board.run_replay(replay, limit, wiring, stops);
        recordings.has_replay_just_ended = !replay.is_playing();
        end
    }

    fn load_next_section(&mut self) {
        let is_due = |replay: &mut Replay| replay.due_section().is_some();
        let Some(mut replay) = self.recordings_mut().replay.take_if(is_due) else { return };
        let is_loaded = replay.due_section().is_some_and(|it| self.load_section(it).is_ok());
        replay.begin_section(is_loaded);
        self.recordings_mut().replay = Some(replay);
    }

    fn load_section(&mut self, section: &Section) -> anyhow::Result<()> {
        let file = formats::read_recorded_snapshot(&section.snapshot)?.value;
        let lacks_dos = file.dos_rom().is_some() && self.beta().is_none();
        if lacks_dos || !self.hardware().has_the_board_of(&file.hardware) {
            let drives = DriveSettings::default();
            let dos =
                file.dos_rom().map(|rom| DosConfig { rom: rom.into(), landings: None, drives });
            let other = Self::assemble(file.hardware, Core::Own, dos, None)?;
            other.state().into_iter().for_each(|state| self.restore(state));
        }
        let hardware = self.hardware();
        // Otherwise the load would end a frame that has only just begun.
        self.counted_parts().0.set_position(TStates::ZERO, hardware);
        self.load_file(&file)?;
        self.counted_parts().0.set_position(section.position, hardware);
        Ok(())
    }

    fn run_recording(&mut self, limit: TStates) -> RunEnd {
        let hardware = self.hardware();
        let (board, wiring, stops, recordings) = self.counted_parts();
        let recorder = recordings.recorder.as_mut().expect("the machine is recording");
        if recorder.is_in_a_section() {
            return board.run_recording(recorder, limit, wiring, stops);
        }
        // No player begins a section with an interrupt, so that must be over first.
        if !board.is_clear_of_interrupts(hardware) {
            return super::board::Board::run(board, TStates::ZERO, wiring, stops);
        }
        let snapshot = formats::write_szx(&self.snapshot_file().without_media());
        let (snapshot, position) = (snapshot.expect("it has no disks"), self.frame_position());
        if let Some(recorder) = &mut self.recordings_mut().recorder {
            recorder.begin_section(snapshot, position);
        }
        self.run_recording(limit)
    }
}
