//! Where the time went. Each measure replays the past a step at a time.

use std::collections::HashMap;

use serde::Serialize;

use super::debugger::Debugger;
use super::timeline::Replay;
use super::view::View;
use crate::spectrum::{Beam, Call, Hit, Moment, Page, Picture, Registers};

/// Whose time a step is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Routine(u16, Page),
    /// Code that no known call has led to.
    TopLevel,
    Halted,
}

impl Owner {
    fn of(view: &View) -> Self {
        match view.calls().last() {
            _ if view.machine.cpu().halted => Self::Halted,
            Some(call) => Self::called_by(call),
            None => Self::TopLevel,
        }
    }

    fn called_by(call: &Call) -> Self {
        Self::Routine(call.routine, call.page)
    }

    fn name(self, view: &View) -> String {
        match self {
            Self::Routine(address, page) => view.routine(address, page),
            Self::TopLevel => "(top level)".into(),
            Self::Halted => "(halted)".into(),
        }
    }
}

#[derive(Default, Serialize)]
pub(super) struct RoutineTime {
    pub routine: String,
    pub address: Option<u16>,
    pub calls: u64,
    /// In its own instructions.
    pub t_states: u64,
    /// With the routines that it called, but without interrupts.
    pub t_states_with_calls: u64,
}

/// From the start of `frame` until the moment on show. The busiest routine is first.
pub(super) fn profile(debugger: &Debugger, frame: u64) -> Vec<RoutineTime> {
    let mut replay = debugger.timeline.at_frame(frame);
    let mut times = HashMap::<Owner, RoutineTime>::new();
    while replay.now() < debugger.now() {
        let view = View::of(&replay, &debugger.symbols);
        let (owner, calls) = (Owner::of(&view), view.calls());
        let (depth, innermost) = (calls.len(), calls.last().copied());
        let since_interrupt =
            &calls[calls.iter().rposition(|call| call.is_interrupt).unwrap_or(0)..];
        let callers =
            since_interrupt.iter().map(Owner::called_by).filter(|_| owner != Owner::Halted);
        let mut owners: Vec<_> = callers.collect();
        owners.push(owner);
        for &owner in &owners {
            times.entry(owner).or_insert_with(|| RoutineTime::of(owner, &view));
        }
        let mut spent = 0;
        loop {
            spent += replay.step(&debugger.timeline);
            let view = View::of(&replay, &debugger.symbols);
            let calls = view.calls();
            if let Some(call) =
                calls.last().filter(|&&call| calls.len() >= depth && Some(call) != innermost)
            {
                let called = Owner::called_by(call);
                times.entry(called).or_insert_with(|| RoutineTime::of(called, &view)).calls += 1;
                break;
            }
            if calls.len() != depth || Owner::of(&view) != owner || replay.now() >= debugger.now() {
                break;
            }
        }
        times.entry(owner).and_modify(|time| time.t_states += spent);
        // A routine that calls itself has the time once.
        for owner in owners.into_iter().collect::<std::collections::HashSet<_>>() {
            times.entry(owner).and_modify(|time| time.t_states_with_calls += spent);
        }
    }
    let mut times: Vec<_> = times.into_values().collect();
    times.sort_by(|a, b| (b.t_states, &a.routine).cmp(&(a.t_states, &b.routine)));
    times
}

impl RoutineTime {
    fn of(owner: Owner, view: &View) -> Self {
        let address = if let Owner::Routine(address, _) = owner { Some(address) } else { None };
        Self { routine: owner.name(view), address, ..Self::default() }
    }
}

/// A line for each of so many steps up to the moment on show, with the registers before it.
pub(super) fn trace(debugger: &Debugger, steps: u64) -> String {
    let end = debugger.now().step;
    let mut replay = debugger.timeline.at_step(end.saturating_sub(steps));
    let mut text = String::from(
        "      step  frame     T  pc    instruction             af   bc   de   hl   ix   iy   sp\n",
    );
    while replay.now().step < end {
        let (Moment { step, frame }, view) = (replay.now(), View::of(&replay, &debugger.symbols));
        let Registers { af, bc, de, hl, ix, iy, sp, pc, .. } = view.registers();
        let (t, instruction, name) = (view.machine.beam().t, view.text(pc), view.name(pc));
        replay.step(&debugger.timeline);
        if replay.now().step > step {
            let is_interrupt = replay.probe.hits.contains(&Hit::Interrupt);
            let instruction = if is_interrupt { "(interrupt)" } else { &instruction };
            let line = format!(
                "{step:10} {frame:6} {t:5}  {pc:04X}  {instruction:23} \
                 {af:04X} {bc:04X} {de:04X} {hl:04X} {ix:04X} {iy:04X} {sp:04X}  {}",
                name.unwrap_or_default()
            );
            text += line.trim_end();
            text.push('\n');
        }
    }
    text
}

/// Which routine ran at each T-state of one frame.
pub struct BeamMap {
    pub frame: u64,
    /// Each with its T-states, and the busiest first.
    pub routines: Vec<(String, u32)>,
    /// For each T-state, an index into `routines`.
    pub owners: Vec<usize>,
    pub beam: Beam,
    pub picture: Picture,
}

/// `frame` must be over.
pub(super) fn beam_map(debugger: &Debugger, frame: u64) -> BeamMap {
    let mut replay: Replay = debugger.timeline.at_frame(frame);
    let beam = replay.machine.beam();
    let length = (beam.line_length * beam.lines) as usize;
    let (mut owners, mut totals) = (Vec::new(), HashMap::<Owner, (String, u32)>::new());
    while replay.now().frame == frame {
        let view = View::of(&replay, &debugger.symbols);
        let owner = Owner::of(&view);
        let total = totals.entry(owner).or_insert_with(|| (owner.name(&view), 0));
        replay.step(&debugger.timeline);
        let end =
            if replay.now().frame == frame { replay.machine.beam().t as usize } else { length };
        let end = end.clamp(owners.len(), length);
        total.1 += (end - owners.len()) as u32;
        owners.resize(end, owner);
    }
    let mut totals: Vec<_> = totals.into_iter().collect();
    totals.sort_by(|(_, a), (_, b)| (b.1, &a.0).cmp(&(a.1, &b.0)));
    let ranks: HashMap<_, _> =
        totals.iter().enumerate().map(|(rank, total)| (total.0, rank)).collect();
    BeamMap {
        frame,
        owners: owners.iter().map(|owner| ranks[owner]).collect(),
        routines: totals.into_iter().map(|(_, total)| total).collect(),
        beam,
        picture: replay.machine.picture().clone(),
    }
}
