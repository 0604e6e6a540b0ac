//! How far the machine is to run, unless a breakpoint stops it first.

use super::expression::Location;
use super::stop::{Crash, Stop};
use super::view::View;
use crate::spectrum::{Access, Call, Hit, Moment, Probe};

pub enum Goal {
    /// On and on.
    Forwards,
    /// Until this step has run.
    Step(u64),
    /// Until this frame begins.
    Frame(u64),
    /// Until the next instruction is at one of these.
    Address([Option<u16>; 2]),
    /// The same for one that the user has named, perhaps with its bank.
    Location(Location),
    /// One instruction, with whatever it calls and any interrupt that comes first.
    Over,
    /// Until a routine has returned.
    Return {
        /// Where its return address lies on the stack.
        slot: u16,
        /// That address, for a routine that takes it off the stack and jumps there.
        address: Option<u16>,
        /// Whether it is an interrupt that came before the instruction to step over.
        is_in_the_way: bool,
    },
    /// Back to the last stop, which is not after this moment.
    Backwards { before: Moment },
}

impl Goal {
    pub(super) fn over(view: &View) -> Self {
        let instruction = view.instruction(view.pc());
        match instruction.repeats() || instruction.mnemonic() == "halt" {
            true => Self::Address([Some(view.pc().wrapping_add(instruction.length())), None]),
            false => Self::Over,
        }
    }

    pub(super) fn out(view: &View) -> Self {
        let call = view.calls().last();
        let slot = call.map_or(view.registers().sp, |call| call.slot);
        Self::Return { slot, address: call.map(|call| call.return_to), is_in_the_way: false }
    }

    /// Why there is no use in running for it, if so.
    pub(super) fn is_pointless(&self, view: &View, stops_at_crashes: bool) -> Option<Stop> {
        let waits_for_a_step = match self {
            Self::Frame(_) => false,
            Self::Forwards => stops_at_crashes,
            _ => true,
        };
        (waits_for_a_step && view.is_halted_for_good()).then_some(Stop::Crash(Crash::Halt))
    }

    pub(super) fn last_step(&self, now: Moment) -> u64 {
        match *self {
            Self::Step(step) => step,
            Self::Over => now.step + 1,
            _ => u64::MAX,
        }
    }

    /// The addresses and the stack's slot at which a probe must stop for it.
    pub(super) fn awaited(&self) -> ([Option<u16>; 2], Option<u16>) {
        match *self {
            Self::Address(addresses) => (addresses, None),
            Self::Location(ref at) => ([Some(at.address), None], None),
            Self::Return { slot, address, .. } => ([address, None], Some(slot)),
            _ => Default::default(),
        }
    }

    pub(super) fn arm(&self, probe: &mut Probe) {
        let (addresses, slot) = self.awaited();
        probe.mark(Access::Execute, addresses.into_iter().flatten());
        probe.awaited_slot = slot;
    }

    /// Whether the run that has just ended has reached it. It may turn into its next part.
    pub(super) fn judge(&mut self, view: &View, hits: &[Hit], has_stepped: bool) -> Option<Stop> {
        let now = view.record.now;
        let is_at = |address| has_stepped && address == view.next_address();
        let is_reached = match *self {
            Self::Forwards | Self::Backwards { .. } => false,
            Self::Step(step) => now.step >= step,
            Self::Frame(frame) => now.frame >= frame,
            Self::Address(addresses) => addresses.into_iter().flatten().any(|it| is_at(Some(it))),
            Self::Location(ref at) => is_at(Some(at.address)) && at.is_paged_in(view),
            Self::Over => has_stepped && !self.enter_call(view),
            Self::Return { slot, address, is_in_the_way } => {
                let is_popped = view.registers().sp.wrapping_sub(1) > slot;
                let is_back =
                    hits.contains(&Hit::Return) || address.is_some() && is_at(address) && is_popped;
                if is_back && is_in_the_way {
                    *self = Self::Over;
                }
                is_back && !is_in_the_way
            }
        };
        is_reached.then_some(Stop::Done)
    }

    /// Becomes the wait for a return, if the last step was a call or an interrupt.
    fn enter_call(&mut self, view: &View) -> bool {
        let made_now = |call: &&Call| {
            (call.routine, call.slot) == (view.pc(), view.registers().sp)
                && call.from == view.record.last_pc
        };
        let Some(call) = view.calls().last().filter(made_now) else { return false };
        let (slot, address) = (call.slot, Some(call.return_to));
        *self = Self::Return { slot, address, is_in_the_way: call.is_interrupt };
        true
    }
}
