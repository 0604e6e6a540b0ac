//! [`Debugger`]: where in time the user is, and the running from there.

use anyhow::ensure;

use super::breakpoints::Breakpoints;
use super::goal::Goal;
use super::stop::Stop;
use super::symbols::Symbols;
use super::timeline::{Replay, Timeline};
use super::view::View;
use crate::session::Session;
use crate::spectrum::{
    Call, CallStack, Change, Core, Machine, Moment, Outline, Picture, Probe, Record,
};

/// Where the ROM goes on once the routine of a `USR` has returned.
const AFTER_USR: u16 = 0x2D2B;

/// Every call must bring the same session, which must stay on our own core.
pub struct Debugger {
    pub symbols: Symbols,
    pub(super) breakpoints: Breakpoints,
    pub(super) timeline: Timeline,
    /// The machine on show, while that is not the session's.
    past: Option<Replay>,
    /// Of the session's machine as the timeline knows it.
    outline: Outline,
    is_within_frame: bool,
    /// While the machine runs.
    goal: Option<Goal>,
    /// Whether the probe in use has the marks of the goal and the breakpoints.
    is_armed: bool,
    /// Nothing runs beyond the start of this frame.
    pub last_frame: u64,
}

/// Looking.
impl Debugger {
    /// Stopped before the machine's next instruction, which is step 0 of frame 0.
    pub fn attach(session: &mut Session, symbols: Symbols) -> anyhow::Result<Self> {
        Self::check(session)?;
        let (bookmark, machine) = (session.bookmark(), session.probed_machine());
        Ok(Self {
            symbols,
            breakpoints: Breakpoints::default(),
            timeline: Timeline::new(machine, bookmark, first_record(machine)),
            past: None,
            outline: machine.outline(),
            is_within_frame: false,
            goal: None,
            is_armed: false,
            last_frame: u64::MAX,
        })
    }

    /// Refuses a session that cannot be debugged.
    pub fn check(session: &Session) -> anyhow::Result<()> {
        ensure!(session.machine().core() == Core::Own, "the debugger needs --core own");
        Ok(())
    }

    /// Begins anew with another session, or another build of the program. Breakpoints follow their
    /// symbols. Returns a line for each that could not.
    pub fn reattach(
        &mut self,
        session: &mut Session,
        symbols: Symbols,
    ) -> anyhow::Result<Vec<String>> {
        let new = Self { last_frame: self.last_frame, ..Self::attach(session, symbols)? };
        let mut breakpoints = std::mem::replace(self, new).breakpoints;
        let losses = breakpoints.follow_symbols(&self.view(session));
        self.breakpoints = breakpoints;
        Ok(losses)
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> View<'a> {
        match &self.past {
            Some(replay) => View::of(replay, &self.symbols),
            None => View::new(session.machine(), &self.timeline.probe.record, &self.symbols),
        }
    }

    pub fn now(&self) -> Moment {
        self.past.as_ref().map_or(self.timeline.present(), Replay::now)
    }

    /// How many steps before the present the machine on show is, if it is in the past.
    pub fn steps_behind(&self) -> Option<u64> {
        self.past.as_ref().map(|past| self.timeline.present().step - past.now().step)
    }

    pub fn is_running(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_searching_backwards(&self) -> bool {
        matches!(self.goal, Some(Goal::Backwards { .. }))
    }

    /// Whether the run will end, whatever the program does.
    pub fn has_an_end(&self) -> bool {
        matches!(self.goal, Some(Goal::Step(_) | Goal::Frame(_) | Goal::Backwards { .. }))
    }

    /// What a television shows: the frame as far as the beam has drawn it, over the one before.
    pub fn picture(&self, session: &Session) -> Picture {
        let machine = self.view(session).machine;
        let is_first = self.now().frame == self.timeline.start().frame;
        if is_first { machine.coming_picture() } else { machine.picture_so_far() }
    }

    pub(super) fn breakpoints_mut(&mut self) -> &mut Breakpoints {
        self.is_armed = false;
        &mut self.breakpoints
    }

    /// The number of one that waits for the instruction at `address`.
    pub fn breakpoint_at(&self, address: u16) -> Option<u32> {
        self.breakpoints.at(address).next().map(|breakpoint| breakpoint.number)
    }
}

/// Running.
impl Debugger {
    /// Sets off. The machine then runs as [`advance`](Self::advance) is called.
    pub fn start(&mut self, goal: Goal) {
        (self.goal, self.is_armed) = (Some(goal), false);
    }

    pub fn pause(&mut self, session: &mut Session) -> Option<Stop> {
        self.goal.is_some().then(|| self.stop(session, Stop::Paused))
    }

    /// Runs to the end of a frame, or back through a second, unless it has to stop first.
    pub fn advance(&mut self, session: &mut Session) -> Option<Stop> {
        let stop = match self.goal.take()? {
            Goal::Backwards { before } => self.search_backwards(before),
            mut goal => {
                let stop = self.run_forwards(&mut goal, session);
                self.goal = Some(goal);
                stop
            }
        };
        stop.map(|stop| self.stop(session, stop))
    }

    fn stop(&mut self, session: &mut Session, stop: Stop) -> Stop {
        self.goal = None;
        if self.is_within_frame {
            session.note_stop();
        }
        self.notice_changes(session);
        stop
    }

    fn run_forwards(&mut self, goal: &mut Goal, session: &mut Session) -> Option<Stop> {
        if self.now().frame >= self.last_frame {
            return Some(Stop::LastFrame);
        }
        if let Some(stop) =
            goal.is_pointless(&self.view(session), self.breakpoints.stops_at_crashes)
        {
            return Some(stop);
        }
        if self.past.is_none() && !std::mem::replace(&mut self.is_within_frame, true) {
            session.begin_frame();
        }
        self.notice_changes(session);
        let frame = self.now().frame;
        let stop = loop {
            let before = self.now();
            self.run_once(goal, session);
            let probe = self.past.as_ref().map_or(&self.timeline.probe, |past| &past.probe);
            let (view, has_stepped) = (self.view(session), self.now().step > before.step);
            let stop = has_stepped.then(|| self.breakpoints.judge(&view, &probe.hits)).flatten();
            let awaited = goal.awaited();
            let stop = stop.or_else(|| goal.judge(&view, &probe.hits, has_stepped));
            self.is_armed &= goal.awaited() == awaited;
            let has_caught_up = self.past.is_some() && self.now() >= self.timeline.present();
            if stop.is_some() || has_caught_up || self.now().frame != frame {
                break stop;
            }
        };
        if let Some(past) = self.past.take() {
            // The present may be later in a HALT than the step that began it.
            let present = self.timeline.present();
            let is_there = matches!(goal, Goal::Step(step) if *step == present.step && past.now().step == *step);
            self.show(Some(past).filter(|_| !is_there));
            return stop;
        }
        self.outline = session.probed_machine().outline();
        if self.now().frame != frame {
            self.is_within_frame = false;
            if self.timeline.is_checkpoint_due() {
                self.timeline.add_checkpoint(session.machine(), session.bookmark(), false);
            }
            session.end_frame();
        }
        stop
    }

    fn run_once(&mut self, goal: &Goal, session: &mut Session) {
        let last_step = goal.last_step(self.now());
        let probe = self.past.as_mut().map_or(&mut self.timeline.probe, |past| &mut past.probe);
        if !std::mem::replace(&mut self.is_armed, true) {
            self.breakpoints.arm(probe);
            goal.arm(probe);
        }
        if let Some(past) = &mut self.past {
            past.run(&self.timeline, last_step);
        } else {
            let probe: &mut Probe = &mut self.timeline.probe;
            probe.last_step = last_step;
            session.probed_machine().run_probed(probe);
        }
    }

    /// Looks through the stretch that ends at `end` for the last stop before the moment on show.
    fn search_backwards(&mut self, end: Moment) -> Option<Stop> {
        let Some(stretch) = self.timeline.stretch_before(end) else {
            self.go_to_step(0);
            return Some(Stop::Start);
        };
        let (mut replay, mut last) = (self.timeline.replay_of(stretch), None);
        self.breakpoints.arm(&mut replay.probe);
        while replay.now() < stretch.end {
            let before = replay.now().step;
            replay.run(&self.timeline, stretch.end.step);
            if (before + 1..self.now().step).contains(&replay.now().step) {
                let view = View::of(&replay, &self.symbols);
                let stop = self.breakpoints.judge(&view, &replay.probe.hits);
                last = stop.map(|stop| (replay.now().step, stop)).or(last);
            }
        }
        let Some((step, stop)) = last else {
            self.goal = Some(Goal::Backwards { before: stretch.start });
            return None;
        };
        self.go_to_step(step);
        Some(stop)
    }
}

/// Moving in time, and changing the machine.
impl Debugger {
    /// Shows this step, or the nearest that the timeline has.
    pub(super) fn go_to_step(&mut self, step: u64) {
        let is_past = step < self.timeline.present().step;
        self.show(is_past.then(|| self.timeline.at_step(step)));
    }

    pub(super) fn go_to_frame(&mut self, frame: u64) {
        self.show(Some(self.timeline.at_frame(frame)));
    }

    fn show(&mut self, past: Option<Replay>) {
        self.past = past.filter(|past| past.now() < self.timeline.present());
        self.is_armed = false;
    }

    /// Takes what has been done to the session's machine from outside into the timeline. Call it
    /// before anything else, if anything may have been. Returns whether there was more than input.
    pub fn notice_changes(&mut self, session: &mut Session) -> bool {
        let change = session.machine().change_since(&mut self.outline);
        let is_break = matches!(change, Some(Change::Surroundings | Change::Cpu));
        match change {
            None => {}
            Some(Change::Controls(controls)) => self.timeline.add_input(controls),
            Some(Change::Surroundings) => self.note_break(session),
            Some(Change::Cpu) => {
                self.timeline.probe.record.stack = CallStack::default();
                self.show(None);
                self.note_break(session);
            }
        }
        is_break
    }

    /// Makes the moment on show the present, and forgets what came after it.
    pub fn forget_future(&mut self, session: &mut Session) -> anyhow::Result<()> {
        let Some(past) = self.past.take() else { return Ok(()) };
        self.is_armed = false;
        let outcome = session.return_to(&past.machine, self.timeline.bookmark_at(past.now()));
        if outcome.is_ok() {
            self.timeline.cut(past.probe.record);
            // The keys that were down then would never come up.
            session.probed_machine().release_all();
        }
        self.note_break(session);
        outcome
    }

    /// Changes the machine on show, which [forgets the future](Self::forget_future).
    pub(super) fn change<T>(
        &mut self,
        session: &mut Session,
        change: impl FnOnce(&mut Machine) -> T,
    ) -> anyhow::Result<T> {
        self.forget_future(session)?;
        let result = change(session.machine_mut());
        self.note_break(session);
        Ok(result)
    }

    fn note_break(&mut self, session: &mut Session) {
        self.timeline.add_checkpoint(session.machine(), session.bookmark(), true);
        self.outline = session.probed_machine().outline();
    }
}

/// A program that BASIC has just called has one call under way.
fn first_record(machine: &Machine) -> Record {
    let (mut record, registers) = (Record::default(), machine.peek_registers());
    let (routine, slot) = (registers.pc, registers.sp);
    record.last_pc = routine.wrapping_sub(1);
    if machine.peek_word(slot) == AFTER_USR {
        let (page, return_to) = (machine.page_at(routine), AFTER_USR);
        let call = Call { routine, page, from: return_to, slot, return_to, is_interrupt: false };
        record.stack.assume(call);
    }
    record
}
