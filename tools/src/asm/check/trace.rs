//! Follows every path through a procedure, to learn which registers it reads and which it keeps.
//!
//! A value is followed through loads, exchanges, the stack and calls, but not through arithmetic or
//! other memory. A path that drops its return address or replaces the stack does not return. Code
//! behind `jp (hl)` or in another ROM destroys everything, unless `changes` says less.

use std::collections::{BTreeMap, BTreeSet};

use super::contract::Ending;
use super::effects::Action;
use super::registers::{COUNT, Registers};
use super::{Address, Code};

/// A loop that pushes is followed only this far.
const DEEPEST_STACK: usize = 16;

/// The number of the register that held this value on entry, if one did.
type Origin = Option<u8>;
type Values = [Origin; COUNT];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Summary {
    pub reads: Registers,
    /// The registers on return, if it returns.
    exit: Option<Values>,
}

impl Summary {
    pub fn changes(&self) -> Option<Registers> {
        let exit = self.exit?;
        let changed = (0..COUNT).filter(|&number| exit[number] != Some(number as u8));
        Some(changed.map(Registers::numbered).collect())
    }

    fn returns_with(&mut self, values: Values) {
        merge(self.exit.get_or_insert(values), &values);
    }
}

/// Forgets whatever the two disagree on, and says whether that was anything.
fn merge(known: &mut [Origin], other: &[Origin]) -> bool {
    let disputed = known.iter_mut().zip(other).filter(|(one, other)| one.is_some() && one != other);
    disputed.map(|(one, _)| *one = None).count() > 0
}

#[derive(Clone)]
struct State {
    values: Values,
    /// Two to a word, from the return address up.
    stack: Vec<Origin>,
}

impl State {
    fn depth(&self) -> usize {
        self.stack.len() / 2
    }

    fn get(&self, registers: Registers) -> Vec<Origin> {
        registers.numbers().map(|number| self.values[number]).collect()
    }

    fn set(&mut self, registers: Registers, values: Vec<Origin>) {
        let mut values = values.into_iter();
        registers.numbers().for_each(|number| self.values[number] = values.next().flatten());
    }

    fn forget(&mut self, registers: Registers) {
        self.set(registers, Vec::new());
    }

    fn origins(&self, registers: Registers) -> Registers {
        self.get(registers).into_iter().flatten().map(|n| Registers::numbered(n.into())).collect()
    }

    fn pop(&mut self) -> Vec<Origin> {
        self.stack.split_off(self.stack.len().saturating_sub(2))
    }

    fn move_values(&mut self, action: Action) {
        match action {
            Action::Copy { to, from } => self.set(to, self.get(from)),
            Action::Exchange(one, other) => {
                let held = self.get(one);
                self.set(one, self.get(other));
                self.set(other, held);
            }
            Action::Push(pair) => self.stack.extend(self.get(pair)),
            Action::Pop(pair) => {
                let top = self.pop();
                self.set(pair, top);
            }
            Action::ExchangeWithStack(pair) => {
                let top = self.pop();
                self.stack.extend(self.get(pair));
                self.set(pair, top);
            }
            Action::NewStack => self.stack.clear(),
            _ => {}
        }
    }
}

/// The summary of each procedure, by its address.
pub fn summaries(code: &Code) -> BTreeMap<Address, Summary> {
    let mut tracer = Tracer { code, summaries: BTreeMap::new(), traced: BTreeSet::new() };
    // A recursive call uses the summary of the pass before, until nothing changes.
    loop {
        let before = tracer.summaries.clone();
        tracer.traced.clear();
        code.contracts.keys().for_each(|&address| _ = tracer.summary(address));
        if tracer.summaries == before {
            return before;
        }
    }
}

struct Tracer<'a> {
    code: &'a Code<'a>,
    summaries: BTreeMap<Address, Summary>,
    traced: BTreeSet<Address>,
}

impl Tracer<'_> {
    fn summary(&mut self, start: Address) -> Summary {
        if self.traced.insert(start) {
            let summary = self.trace(start);
            self.summaries.insert(start, summary);
        }
        self.summaries.get(&start).copied().unwrap_or_default()
    }

    fn trace(&mut self, start: Address) -> Summary {
        let values = std::array::from_fn(|number| Some(number as u8));
        let stack = vec![None; 2 * (1 + self.code.contracts[&start].pops)];
        let mut waiting = vec![(start, State { values, stack })];
        let mut seen: BTreeMap<(Address, usize), State> = BTreeMap::new();
        let mut summary = Summary::default();
        while let Some((address, mut state)) = waiting.pop() {
            if let Some(known) = seen.get_mut(&(address, state.depth())) {
                if !(merge(&mut known.values, &state.values)
                    | merge(&mut known.stack, &state.stack))
                {
                    continue;
                }
                state = known.clone();
            }
            seen.insert((address, state.depth()), state.clone());
            if address != start && self.destroys(address) == Registers::ALL && state.depth() > 0 {
                summary.returns_with([None; COUNT]);
            }
            if state.depth() <= DEEPEST_STACK {
                self.step(address, state, &mut summary, &mut waiting);
            }
        }
        summary
    }

    /// Runs one instruction, and adds to `waiting` wherever it leads.
    fn step(
        &mut self,
        address: Address,
        mut state: State,
        summary: &mut Summary,
        waiting: &mut Vec<(Address, State)>,
    ) {
        let code = self.code;
        let Some((line, effect)) = code.instructions.get(&address) else { return };
        let (next, hints) = (code.after(line), line.hints);
        // Storing a register only so as to restore it is no use of its value.
        let saved =
            if effect.writes == Registers::NONE { hints.unchanged } else { Registers::NONE };
        summary.reads = summary.reads | state.origins(effect.reads - saved);
        state.forget(effect.writes - hints.unchanged);
        if effect.conditional {
            waiting.push((next, state.clone()));
        }
        let unseen = hints.changes.unwrap_or(Registers::ALL);
        match effect.action {
            Action::Jump(Some(target)) if code.instructions.contains_key(&target) => {
                waiting.push((target, state))
            }
            Action::Stop => {}
            Action::Jump(_) | Action::Return if state.depth() == 0 => {}
            Action::Return if state.depth() == 1 => summary.returns_with(state.values),
            Action::Jump(_) | Action::Return => {
                state.forget(unseen);
                summary.returns_with(state.values);
            }
            Action::Call(Some(target))
                if hints.changes.is_none() && code.contracts.contains_key(&target) =>
            {
                waiting.extend(self.call(target, state, summary).map(|state| (next, state)))
            }
            Action::Call(_) => {
                state.forget(unseen);
                waiting.push((next, state));
            }
            action => {
                let stack = hints.unchanged.contains(Registers::SP).then(|| state.stack.clone());
                state.move_values(action);
                state.stack = stack.unwrap_or(state.stack);
                waiting.push((next, state));
            }
        }
    }

    /// The state after a call, if it returns. The callee may destroy all that its contract allows.
    fn call(&mut self, target: Address, mut state: State, caller: &mut Summary) -> Option<State> {
        let (callee, allowed) = (self.summary(target), self.destroys(target));
        caller.reads = caller.reads | state.origins(callee.reads);
        let exit = if allowed == Registers::ALL { [None; COUNT] } else { callee.exit? };
        state.values = exit.map(|origin| state.values[usize::from(origin?)]);
        state.forget(allowed);
        Some(state)
    }

    fn destroys(&self, procedure: Address) -> Registers {
        match self.code.contracts.get(&procedure).map(|contract| contract.ending) {
            Some(Ending::Destroys(registers)) => registers,
            _ => Registers::NONE,
        }
    }
}
