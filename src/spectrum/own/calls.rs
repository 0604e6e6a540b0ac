//! The calls that are under way, which the Z80's own stack does not tell from data, and the signs
//! that a program has lost its way among them.
//!
//! A *slot* is the address on the stack at which a word lies.

use super::memory::Page;
use super::probe::Moment;
use crate::z80::{Pair, Z80};

const RAM: u16 = 0x4000;
/// Where a 128K keeps the routines that change ROMs.
const ROM_SWITCH: std::ops::Range<u16> = 0x5B00..0x5B58;
/// Two uses of the stack that are further apart than this are taken to be of different stacks.
const SAME_STACK: u16 = 64;
/// A routine may return this far past its call, over arguments that stand in the code.
const MOST_ARGUMENTS: u16 = 255;
const MOST_ODD_RETURNS: usize = 8;
/// So long, an odd return is kept in preference to those that follow, which it may have caused.
const ODD_RETURN_FRAMES: u64 = 50;
/// A stack that has grown by this much has run away if it reaches the ROM or the running code.
const DEEP: u16 = 512;
/// At this depth it is enough that the program makes a call. Filling memory by PUSH makes none.
const TOO_DEEP_FOR_A_CALL: u16 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub routine: u16,
    /// The one that held the routine.
    pub page: Page,
    pub from: u16,
    pub slot: u16,
    pub return_to: u16,
    pub is_interrupt: bool,
}

/// A return that did not take what its routine's call had left. Programs do that on purpose, so
/// one is forgotten if that routine, or one that called it, returns rightly after all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OddReturn {
    /// Just after it.
    pub moment: Moment,
    pub pc: u16,
    pub slot: u16,
    pub target: u16,
    pub call: Call,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CallStack {
    /// The innermost is last. One that a program leaves without a return stays until the stack is
    /// next used above it.
    calls: Vec<Call>,
    pub odd_returns: Vec<OddReturn>,
    /// The last push, and the highest of those on the same stack.
    last_slot: u16,
    top_slot: u16,
    has_run_away: bool,
}

impl CallStack {
    /// The calls that are under way if the stack pointer is `sp`, with the innermost last.
    pub fn calls(&self, sp: u16) -> &[Call] {
        let highest_free = sp.wrapping_sub(1);
        &self.calls[..self.calls.partition_point(|call| call.slot > highest_free)]
    }

    /// Takes note of a call that was made before anybody was looking.
    pub fn assume(&mut self, call: Call) {
        self.enter(call);
    }

    /// Gives the stack's depth, if it has just run away.
    #[inline(always)]
    pub(super) fn push(&mut self, pc: u16, slot: u16) -> Option<u16> {
        let is_same_stack = self.last_slot.abs_diff(slot) <= SAME_STACK && slot <= self.top_slot;
        self.last_slot = slot;
        if !is_same_stack {
            (self.top_slot, self.has_run_away) = (slot, false);
        }
        if self.top_slot - slot < DEEP {
            return None;
        }
        const NEXT_INSTRUCTIONS: u16 = 6;
        self.run_away_if(slot < RAM || slot.wrapping_sub(pc) <= NEXT_INSTRUCTIONS)
    }

    /// As [`Self::push`], which has seen the return address.
    #[inline]
    pub(super) fn call(
        &mut self,
        from: u16,
        slot: u16,
        return_to: u16,
        routine: u16,
        page: Page,
    ) -> Option<u16> {
        self.enter(Call { routine, page, from, slot, return_to, is_interrupt: false });
        self.run_away_if(from >= RAM && self.top_slot.wrapping_sub(slot) >= TOO_DEEP_FOR_A_CALL)
    }

    pub(super) fn interrupt(&mut self, return_to: u16, cpu: &Z80, page: Page) {
        let (routine, slot) = (cpu.pc, cpu.pair(Pair::Sp));
        self.enter(Call { routine, page, from: return_to, slot, return_to, is_interrupt: true });
    }

    #[inline]
    pub(super) fn ret(&mut self, moment: Moment, pc: u16, slot: u16, target: u16) {
        let is_plain = |call: &mut Call| (call.slot, call.return_to) == (slot, target);
        if !self.odd_returns.is_empty() || self.calls.pop_if(is_plain).is_none() {
            self.return_otherwise(moment, pc, slot, target);
        }
    }

    #[inline(never)]
    fn return_otherwise(&mut self, moment: Moment, pc: u16, slot: u16, target: u16) {
        let innermost = self.calls.last().copied();
        while let Some(call) = self.calls.pop_if(|call| call.slot <= slot) {
            if call.slot == slot && target.wrapping_sub(call.return_to) <= MOST_ARGUMENTS {
                let is_within = |odd: &OddReturn| odd.slot.max(odd.call.slot) < slot;
                return self.odd_returns.retain(|odd| odd.call != call && !is_within(odd));
            }
        }
        // The ROMs jump by RET all the time.
        let is_programs = pc >= RAM && !ROM_SWITCH.contains(&pc);
        let is_odd = |call: &Call| is_programs && call.slot.abs_diff(slot) <= SAME_STACK;
        let Some(call) = innermost.filter(is_odd) else { return };
        if self.odd_returns.len() == MOST_ODD_RETURNS {
            if moment.frame < self.odd_returns[0].moment.frame + ODD_RETURN_FRAMES {
                return;
            }
            self.odd_returns.remove(0);
        }
        self.odd_returns.push(OddReturn { moment, pc, slot, target, call });
    }

    #[inline(always)]
    fn enter(&mut self, call: Call) {
        while self.calls.pop_if(|open| open.slot <= call.slot).is_some() {}
        self.calls.push(call);
    }

    #[inline(always)]
    fn run_away_if(&mut self, condition: bool) -> Option<u16> {
        let is_news = condition && !std::mem::replace(&mut self.has_run_away, true);
        is_news.then(|| (self.top_slot - self.last_slot).saturating_add(2))
    }
}
