//! All that has happened since the debugger was attached, and a [`Replay`] of any part of it.
//!
//! A whole state is kept once a second, and after anything that running would not repeat. Between
//! two checkpoints only changes of the controls are kept.

use std::collections::VecDeque;

use crate::session::Bookmark;
use crate::spectrum::{Controls, Core, Machine, Moment, PackedState, Page, Probe, Record, Written};

const FRAMES_BETWEEN_CHECKPOINTS: u64 = 50;
/// Beyond this, older checkpoints are thinned out, which costs only time when going back.
const MOST_BYTES: usize = 256 << 20;
/// A replay's picture is whole once it has run a frame from its start to its end.
const FRAMES_FOR_A_PICTURE: u64 = 2;

struct Checkpoint {
    state: PackedState,
    record: Record,
    bookmark: Bookmark,
    /// Whether running from the checkpoint before would lead to another state.
    is_break: bool,
    /// From here until the next. For the last checkpoint, the probe has that.
    written: Written,
    /// What it takes beyond the one before.
    bytes: usize,
}

/// Never empty.
pub(super) struct Timeline {
    checkpoints: VecDeque<Checkpoint>,
    inputs: VecDeque<(Moment, Controls)>,
    /// The probe on the session's own machine, which is at the present.
    pub probe: Box<Probe>,
    most_bytes: usize,
}

/// From one checkpoint until the next, or until the present.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    index: usize,
    pub start: Moment,
    pub end: Moment,
}

/// Keeping.
impl Timeline {
    pub fn new(machine: &Machine, bookmark: Bookmark, record: Record) -> Self {
        let (checkpoints, inputs) = Default::default();
        let probe = Probe::new(record);
        let mut timeline = Self { checkpoints, inputs, probe, most_bytes: MOST_BYTES };
        timeline.add_checkpoint(machine, bookmark, true);
        timeline
    }

    pub fn start(&self) -> Moment {
        self.checkpoints[0].record.now
    }

    pub fn present(&self) -> Moment {
        self.probe.record.now
    }

    pub fn is_checkpoint_due(&self) -> bool {
        let last = self.checkpoints.back().map_or(0, |last| last.record.now.frame);
        self.present().frame >= last + FRAMES_BETWEEN_CHECKPOINTS
    }

    pub fn add_input(&mut self, controls: Controls) {
        self.inputs.push_back((self.present(), controls));
    }

    pub fn add_checkpoint(&mut self, machine: &Machine, bookmark: Bookmark, is_break: bool) {
        let Some(state) = machine.state() else { return };
        let now = self.present();
        let replaced = self.checkpoints.pop_back_if(|last| last.record.now == now);
        let is_break = is_break || replaced.is_some_and(|replaced| replaced.is_break);
        while is_break && self.inputs.pop_back_if(|(moment, _)| *moment == now).is_some() {}
        if let Some(last) = self.checkpoints.back_mut() {
            last.written.add(self.probe.take_written());
        }
        let before = self.checkpoints.back().map(|last| &last.state);
        let state = PackedState::new(state, before);
        let bytes = before.map_or(0, |before| state.size_beyond(before));
        let (record, written) = (self.probe.record.clone(), Written::default());
        self.checkpoints.push_back(Checkpoint {
            state,
            record,
            bookmark,
            is_break,
            written,
            bytes,
        });
        while self.bytes() > self.most_bytes && self.checkpoints.len() > 2 {
            self.thin_out();
        }
    }

    /// Forgets all after the moment of `record`, which becomes the present. A checkpoint must follow.
    pub fn cut(&mut self, record: Record) {
        let (now, mut written) = (record.now, self.probe.take_written());
        while let Some(last) = self.checkpoints.pop_back_if(|last| last.record.now > now) {
            written = last.written;
        }
        // A byte too many in the set only costs a replay.
        self.checkpoints.back_mut().expect("the past is not before the start").written.add(written);
        while self.inputs.pop_back_if(|(moment, _)| *moment > now).is_some() {}
        self.probe.record = record;
    }

    fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|it| it.bytes + it.written.size()).sum()
    }

    /// Joins the two neighbouring stretches that are shortest for their age, or else forgets the
    /// oldest.
    fn thin_out(&mut self) {
        let frame = |index: usize| self.checkpoints[index].record.now.frame;
        let cost = |index: &usize| {
            let age = self.present().frame - frame(*index) + 1;
            ((frame(index + 1) - frame(index - 1)) << 20) / age.isqrt()
        };
        let inner = 1..self.checkpoints.len() - 1;
        let index = inner.filter(|&index| !self.checkpoints[index].is_break).min_by_key(cost);
        let index = index.unwrap_or(0);
        let Some(Checkpoint { written, .. }) = self.checkpoints.remove(index) else { return };
        if let Some(before) = index.checked_sub(1) {
            self.checkpoints[before].written.add(written);
            self.checkpoints[index].bytes =
                self.checkpoints[index].state.size_beyond(&self.checkpoints[before].state);
        }
        let start = self.start();
        while self.inputs.pop_front_if(|(moment, _)| *moment < start).is_some() {}
    }

    #[cfg(test)]
    pub fn limit_to(&mut self, most_bytes: usize) {
        self.most_bytes = most_bytes;
    }
}

/// Going back.
impl Timeline {
    /// The stretch that leads up to `end`, and ends there.
    pub fn stretch_before(&self, end: Moment) -> Option<Stretch> {
        let index = self.checkpoints.partition_point(|it| it.record.now < end).checked_sub(1)?;
        Some(Stretch { index, start: self.checkpoints[index].record.now, end })
    }

    pub fn may_have_written(&self, stretch: Stretch, page: Page, address: u16) -> bool {
        self.checkpoints[stretch.index].written.contains(page, address)
            || stretch.index + 1 == self.checkpoints.len() && self.probe.has_written(page, address)
    }

    pub fn replay_of(&self, stretch: Stretch) -> Replay {
        Replay::new(&self.checkpoints[stretch.index])
    }

    /// At the first moment with this step, or as near as the timeline reaches.
    pub fn at_step(&self, step: u64) -> Replay {
        self.at(Moment { step, frame: 0 })
    }

    /// At the first moment that is not before `moment`, or at the present.
    pub fn at(&self, moment: Moment) -> Replay {
        self.first_moment(moment.step, |now| now >= moment)
    }

    /// At the start of this frame, or as near as the timeline reaches.
    pub fn at_frame(&self, frame: u64) -> Replay {
        self.first_moment(u64::MAX, |now| now.frame >= frame)
    }

    fn first_moment(&self, last_step: u64, has_come: impl Fn(Moment) -> bool) -> Replay {
        let mut index = self.checkpoints.partition_point(|it| !has_come(it.record.now));
        loop {
            index = index.saturating_sub(1);
            let mut replay = Replay::new(&self.checkpoints[index]);
            let began = replay.now().frame;
            while !has_come(replay.now()) && replay.now() < self.present() {
                replay.run(self, last_step);
            }
            if index == 0 || replay.now().frame >= began + FRAMES_FOR_A_PICTURE {
                return replay;
            }
        }
    }

    pub fn bookmark_at(&self, moment: Moment) -> Bookmark {
        let after = self.checkpoints.partition_point(|it| it.record.now <= moment);
        self.checkpoints[after.saturating_sub(1)].bookmark.clone()
    }
}

/// A machine of its own that runs through the past. Nothing that it writes is kept.
pub(super) struct Replay {
    pub machine: Machine,
    pub probe: Box<Probe>,
}

impl Replay {
    fn new(checkpoint: &Checkpoint) -> Self {
        let state = checkpoint.state.unpack();
        let machine = Machine::assemble(state.hardware(), Core::Own, None, None);
        let mut machine = machine.expect("such a machine has run before");
        machine.restore(state);
        Self { machine, probe: Probe::new(checkpoint.record.clone()) }
    }

    pub fn now(&self) -> Moment {
        self.probe.record.now
    }

    /// Runs as [`Machine::run_probed`] does, no further than `last_step` if that is yet to come, nor
    /// beyond the present. Returns the T-states that it took.
    pub fn run(&mut self, timeline: &Timeline, last_step: u64) -> u64 {
        let (before, began) = (self.now(), self.machine.t_states());
        let Timeline { checkpoints, inputs, .. } = timeline;
        let next_input = inputs.partition_point(|(moment, _)| *moment <= before);
        let checkpoint = checkpoints.get(checkpoints.partition_point(|it| it.record.now <= before));
        // Inputs at the very moment of a checkpoint may have come after it.
        if let Some((_, controls)) =
            next_input.checked_sub(1).map(|last| &inputs[last]).filter(|it| it.0 == before)
        {
            self.machine.set_controls(controls.clone());
        }
        let events = [inputs.get(next_input).map(|it| it.0), checkpoint.map(|it| it.record.now)];
        let steps = events.into_iter().flatten().chain([timeline.present()]).map(|it| it.step);
        let steps = steps.chain([last_step]).filter(|&step| step > before.step);
        self.probe.last_step = steps.min().unwrap_or(u64::MAX);
        self.machine.run_probed(&mut self.probe);
        self.machine.take_saved_tape();
        let spent = self.machine.t_states().saturating_sub(began);
        if let Some(checkpoint) = checkpoint.filter(|it| it.is_break && it.record.now <= self.now())
        {
            self.machine.restore(checkpoint.state.unpack());
            self.probe.record = checkpoint.record.clone();
        }
        spent
    }

    /// Runs one step, or to the end of a frame in which the CPU stays halted.
    pub fn step(&mut self, timeline: &Timeline) -> u64 {
        self.run(timeline, self.now().step + 1)
    }
}
