//! Compares the two ROMs call by call.
//!
//! Two whole runs drift apart within a few frames, so only the start is compared that way. After
//! it the program runs under the genuine ROM. At each of its calls the machine is copied, and the
//! copy makes the same call under ours. Each difference therefore comes from one call alone.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::RangeInclusive;

use zxsnake::spectrum::{Machine, Registers, Snapshot};

use super::differences::{self, View};
use super::run::{GENUINE_DELAY, Run};
use super::{Difference, Program, Roms};
use crate::platform::basic::MEMBOT;
use crate::platform::entries::{CALL_FUNCTION, GATE, RETURN_UNDER_DOS};
use crate::platform::hardware::BASIC_48_PAGED;
use crate::platform::variables::{HOOK, PLAIN_HOOK};

const DOS_ENTRIES: RangeInclusive<u16> = 0x3D00..=0x3DFF;
const RAM: RangeInclusive<u16> = 0x4000..=0xFFFF;
/// Where BASIC evaluates `USR`.
const USR: u16 = 0x34B3;
/// A music loader makes thousands of calls to each of a few entries.
const MOST_CALLS_OF_A_KIND: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// From the reset to the program's first `USR`.
    Start,
    Function(u8),
    Entry(u16),
}

impl fmt::Display for Call {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start => write!(formatter, "the start"),
            Self::Function(number) => write!(formatter, "function {number:02X}"),
            Self::Entry(address) => write!(formatter, "entry {address:04X}"),
        }
    }
}

/// A return at which the ROMs differ.
pub struct Finding {
    pub call: Call,
    pub frame: u64,
    /// The machine as the call began.
    pub before: Snapshot,
    pub differences: Vec<Difference>,
}

/// The returns that differ, in order. One that differs only as earlier ones of its kind did is left
/// out.
pub fn compare(program: &Program, roms: &Roms) -> Vec<Finding> {
    let mut run = Run::start(program, &roms.genuine, GENUINE_DELAY);
    let Some(genuine) = first_usr(&mut run) else { return Vec::new() };
    let mut comparison = Comparison { roms, kinds: HashMap::new(), findings: Vec::new() };
    let ours = first_usr(&mut Run::start(program, &roms.ours, 0));
    let differences = comparison.outcomes(&genuine, ours.as_ref());
    comparison.note(Call::Start, run.machine.frames(), genuine, differences);

    let mut interrupted_at = None;
    while DOS_ENTRIES.contains(&run.machine.pc()) || run.until(DOS_ENTRIES) {
        let (before, frame) = (View::of(&mut run.machine), run.machine.frames());
        let call = call_at(&mut run.machine);
        let kind = comparison.kinds.entry(call).or_default();
        kind.calls += 1;
        let is_compared = before.snapshot.port_7ffd & BASIC_48_PAGED != 0
            && kind.calls <= MOST_CALLS_OF_A_KIND
            && Some(call) != interrupted_at.map(Call::Entry);
        let branch = is_compared.then(|| run.branch(&roms.ours));
        match (follow_call(&mut run), branch) {
            (None, _) => break,
            (Some(End::Interrupted(address)), _) => interrupted_at = Some(address),
            (Some(End::Returned(_)), None) => {}
            (Some(End::Returned(genuine)), Some(branch)) => {
                let differences = comparison.repeat(call, &before, &genuine, branch);
                comparison.note(call, frame, before, differences);
            }
        }
    }
    comparison.findings
}

struct Comparison<'a> {
    roms: &'a Roms,
    kinds: HashMap<Call, Kind>,
    findings: Vec<Finding>,
}

/// What is known of the calls to one function or entry.
#[derive(Default)]
struct Kind {
    calls: usize,
    /// The most that the genuine ROM has been seen to use.
    stack_used: u16,
    reported: HashSet<String>,
}

impl Comparison<'_> {
    /// Makes a call again in `branch`, which has our ROM.
    fn repeat(
        &mut self,
        call: Call,
        before: &View,
        genuine: &View,
        mut branch: Run,
    ) -> Vec<Difference> {
        let end = follow_call(&mut branch);
        let landings = self.roms.ours.landings.as_ref();
        let unsupported = match call {
            Call::Entry(address) if landings.is_some_and(|at| !at.contains(&address)) => {
                Some(address)
            }
            _ => branch.machine.unsupported_entries().first().copied(),
        };
        if let Some(address) = unsupported {
            // What the genuine call has changed is then all that there is to show.
            let (entry, ours) = (format!("{address:04X}"), "none; before the call:".into());
            let missing = Difference { what: "entry".into(), genuine: entry, ours };
            return [missing].into_iter().chain(self.outcomes(genuine, Some(before))).collect();
        }
        let ours = match end {
            Some(End::Returned(view)) => view,
            Some(End::Interrupted(_)) => return Vec::new(),
            None => return self.outcomes(genuine, None),
        };
        let mut differences = self.outcomes(genuine, Some(&ours));
        differences.extend(differences::in_time(before, genuine, &ours));
        let most = &mut self.kinds.entry(call).or_default().stack_used;
        *most = genuine.stack_used_since(before).max(*most);
        let used = ours.stack_used_since(before);
        if used > *most {
            let [genuine, ours] = [*most, used].map(|bytes| format!("{bytes} bytes"));
            differences.push(Difference { what: "stack used".into(), genuine, ours });
        }
        differences
    }

    fn outcomes(&self, genuine: &View, ours: Option<&View>) -> Vec<Difference> {
        match ours {
            Some(ours) => differences::between(genuine, ours, &self.roms.genuine.rom),
            None => vec![Difference {
                what: "returns".into(),
                genuine: "yes".into(),
                ours: "no".into(),
            }],
        }
    }

    fn note(&mut self, call: Call, frame: u64, before: View, differences: Vec<Difference>) {
        let reported = &mut self.kinds.entry(call).or_default().reported;
        let known = reported.len();
        reported.extend(differences.iter().map(|difference| difference.what.clone()));
        if reported.len() > known {
            self.findings.push(Finding { call, frame, before: before.snapshot, differences });
        }
    }
}

fn first_usr(run: &mut Run) -> Option<View> {
    while run.until(USR..=USR) {
        let view = View::of(&mut run.machine);
        if !view.snapshot.dos_paged {
            return Some(view);
        }
    }
    None
}

/// The call that is about to enter the DOS.
fn call_at(machine: &mut Machine) -> Call {
    let Registers { pc, sp, bc, .. } = machine.registers();
    let target = machine.peek_word(sp);
    let is_gate = (GATE - 2..=RETURN_UNDER_DOS).contains(&pc) && !RAM.contains(&target);
    match if is_gate { target } else { pc } {
        address if address.wrapping_sub(CALL_FUNCTION) < 2 => Call::Function(bc as u8),
        address => Call::Entry(address),
    }
}

enum End {
    Returned(Box<View>),
    /// By a handler in RAM, which may come back to this address.
    Interrupted(u16),
}

/// Runs until the program has control again, unless the run ends first. The DOS's calls into BASIC
/// pass through RAM too, and belong to the call.
fn follow_call(run: &mut Run) -> Option<End> {
    loop {
        run.until(RAM).then_some(())?;
        let Registers { pc, sp, i, im, iff1, .. } = run.machine.registers();
        let [top, second] = [0, 2].map(|at| run.machine.peek_word(sp.wrapping_add(at)));
        if im == 2 && !iff1 && pc == run.machine.peek_word(u16::from_be_bytes([i, 0xFF])) {
            return Some(End::Interrupted(top));
        }
        let is_plain = run.machine.peek(pc) == PLAIN_HOOK;
        if ![HOOK, MEMBOT].contains(&pc) || second != GATE || RAM.contains(&top) {
            // A way out through the hook ends where that returns to.
            if pc == HOOK && is_plain {
                run.until(top..=top).then_some(())?;
            }
            return Some(End::Returned(Box::new(View::of(&mut run.machine))));
        }
        // A program's own hook may never come back, and BASIC does not after an error.
        let at_the_hook = Box::new(View::of(&mut run.machine));
        let comes_back = run.until(DOS_ENTRIES)
            && run.machine.pc() == GATE
            && run.machine.registers().sp == sp.wrapping_add(4);
        if !comes_back {
            return Some(End::Returned(at_the_hook));
        }
    }
}
