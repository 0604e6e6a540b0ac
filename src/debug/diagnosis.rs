//! How the program came to where it is: what went wrong with its stack, and its last jumps.

use std::collections::HashMap;

use super::debugger::Debugger;
use super::origin;
use super::stop::Crash;
use super::view::View;
use crate::spectrum::{Hit, OddReturn};
use crate::text::counted;

/// Enough to slide through all of an empty memory, and to see what came before.
const STEPS_LOOKED_AT: u64 = 100_000;
const JUMPS_SHOWN: usize = 6;
const ODD_RETURNS_SHOWN: usize = 2;
/// An older odd return matters only if its routine has still not returned.
const ODD_RETURN_FRAMES: u64 = 250;
/// A longer run with no jump is worth a mention, as it is likely to be through data.
const LONG_RUN: u64 = 200;

pub(super) fn headline(crash: Crash, view: &View) -> String {
    match crash {
        Crash::Reset => "The program has reset the machine: it has come to address 0".into(),
        Crash::Halt => "The program has halted with interrupts off, and will wait for ever".into(),
        Crash::Runaway(depth) => {
            format!(
                "The stack has run away: it has grown by {depth} bytes, down to ${:04X}",
                view.registers().sp
            )
        }
    }
}

/// Lines for the user, for the moment of `view`.
pub(super) fn explain(debugger: &Debugger, view: &View, crash: Option<Crash>) -> Vec<String> {
    let is_relevant = |odd: &&OddReturn| {
        view.record.now.frame - odd.moment.frame <= ODD_RETURN_FRAMES
            || view.calls().contains(&odd.call)
    };
    let odd_returns =
        view.record.stack.odd_returns.iter().filter(is_relevant).take(ODD_RETURNS_SHOWN);
    let mut lines: Vec<_> = odd_returns.flat_map(|odd| explain_return(debugger, odd)).collect();
    let trail = Trail::up_to(debugger, view.record.now.step);
    if matches!(crash, None | Some(Crash::Runaway(_))) {
        lines.extend(trail.leak());
    }
    lines.extend(trail.last_jumps());
    lines
}

fn explain_return(debugger: &Debugger, odd: &OddReturn) -> Vec<String> {
    let (step, call) = (odd.moment.step - 1, odd.call);
    if step < debugger.timeline.start().step {
        return Vec::new();
    }
    let replay = debugger.timeline.at_step(step);
    let view = View::of(&replay, &debugger.symbols);
    let routine = view.routine(call.routine, call.page);
    let write =
        origin::last_write(&debugger.timeline, view.page_at(odd.slot), odd.slot, replay.now());
    let writer = write.map(|write| write.writer(&debugger.symbols));
    let bytes = counted(call.slot.abs_diff(odd.slot), "byte");
    let (fault, hint) = match odd.slot.cmp(&call.slot) {
        std::cmp::Ordering::Less => {
            (format!("{routine} left {bytes} on the stack"), "Is a pop missing?")
        }
        std::cmp::Ordering::Equal => {
            (format!("The return address of {routine} was overwritten"), "")
        }
        std::cmp::Ordering::Greater => {
            (format!("{routine} took {bytes} too many off the stack"), "Is a push missing?")
        }
    };
    let mut lines = vec![
        format!("{fault}. {hint}").trim_end().to_owned(),
        format!(
            "  {} went to ${:04X}, not to {}",
            view.quote(odd.pc),
            odd.target,
            view.describe(call.return_to)
        ),
    ];
    lines.extend(writer.map(|writer| format!("  That word was put there by {writer}")));
    lines.push(format!("  `goto {step}` goes back to just before the return"));
    lines
}

struct Jump {
    from: u16,
    to: u16,
    text: String,
    times: u64,
    /// The steps after it, until the next jump.
    run: u64,
    /// If it is a call or an interrupt, where it left its return address and what that is.
    link: Option<(u16, u16)>,
}

/// What the last steps did, without the calls and interrupts that have returned.
#[derive(Default)]
struct Trail {
    jumps: Vec<Jump>,
    /// The slots that have been filled and not emptied, each with the instruction that did it.
    pushes: Vec<(u16, u16)>,
    texts: HashMap<u16, String>,
}

impl Trail {
    fn up_to(debugger: &Debugger, last_step: u64) -> Self {
        let (timeline, mut trail) = (&debugger.timeline, Self::default());
        let mut replay = timeline.at_step(last_step.saturating_sub(STEPS_LOOKED_AT));
        while replay.now().step < last_step {
            let view = View::of(&replay, &debugger.symbols);
            let (step, sp, page) =
                (replay.now().step, view.registers().sp, view.page_at(view.pc()));
            replay.step(timeline);
            if replay.now().step > step {
                let is_interrupt = replay.probe.hits.contains(&Hit::Interrupt);
                trail.note(&View::of(&replay, &debugger.symbols), page, sp, is_interrupt);
            }
        }
        trail
    }

    /// `page` held the step's instruction, and `sp` is as it was before.
    fn note(&mut self, view: &View, page: crate::spectrum::Page, sp: u16, is_interrupt: bool) {
        const LONGEST_INSTRUCTION: u16 = 4;
        let (from, to, slot) = (view.record.last_pc, view.machine.cpu().pc, view.registers().sp);
        let then = view.through(Some(page));
        let has_pushed = slot == sp.wrapping_sub(2);
        while self
            .pushes
            .pop_if(|push| push.0 <= slot.wrapping_sub(1) || has_pushed && push.0 == slot)
            .is_some()
        {}
        if has_pushed && !is_interrupt {
            self.pushes.push((slot, from));
            self.texts.entry(from).or_insert_with(|| then.quote(from));
        }
        let is_next = || {
            let distance = to.wrapping_sub(from);
            distance <= LONGEST_INSTRUCTION && (distance > 0 || then.instruction(from).repeats())
        };
        if !is_interrupt && is_next() {
            self.jumps.last_mut().into_iter().for_each(|last| last.run += u64::from(from != to));
            return;
        }
        let has_popped = slot == sp.wrapping_add(2);
        let call = has_popped.then(|| self.jumps.iter().rposition(|it| it.link == Some((sp, to))));
        if let Some(call) = call.flatten() {
            return self.jumps.truncate(call);
        }
        // A loop is shown once.
        let recent = self.jumps.len().saturating_sub(JUMPS_SHOWN);
        let same = self.jumps[recent..].iter().position(|it| (it.from, it.to) == (from, to));
        let mut jump = same.map(|index| self.jumps.remove(recent + index)).unwrap_or_else(|| {
            let how = if is_interrupt {
                format!("an interrupt at {}", view.describe(from))
            } else {
                then.quote(from)
            };
            Jump {
                from,
                to,
                text: format!("{how} to {}", view.describe(to)),
                times: 0,
                run: 0,
                link: None,
            }
        });
        (jump.times, jump.run) = (jump.times + 1, 0);
        jump.link = has_pushed.then(|| (slot, view.peek_word(slot)));
        self.jumps.push(jump);
    }

    /// The instruction that has left most on the stack, if that is a lot.
    fn leak(&self) -> Option<String> {
        const MANY: usize = 32;
        let mut counts = HashMap::<u16, usize>::new();
        self.pushes.iter().for_each(|&(_, pc)| *counts.entry(pc).or_default() += 1);
        let (count, pc) =
            counts.into_iter().map(|(pc, count)| (count, pc)).max().filter(|it| it.0 >= MANY)?;
        Some(format!(
            "{} has left {count} words on the stack. Is a pop or a return missing?",
            self.texts[&pc]
        ))
    }

    fn last_jumps(&self) -> Vec<String> {
        let shown = &self.jumps[self.jumps.len().saturating_sub(JUMPS_SHOWN)..];
        let lines = shown.iter().map(|Jump { text, times, run, .. }| {
            let times = if *times > 1 { format!(", {times} times") } else { String::new() };
            let run = if *run >= LONG_RUN {
                format!(", then straight on for {run} steps")
            } else {
                String::new()
            };
            format!("  {text}{times}{run}")
        });
        let heading = "The last jumps, without calls that have returned:".to_owned();
        (!shown.is_empty()).then_some(heading).into_iter().chain(lines).collect()
    }
}
