//! Holds assembled code to what its source declares: where it falls through, what it patches, and
//! each procedure's contract.

mod contract;
mod effects;
mod registers;
mod trace;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::error::{Fault, Source};
use super::program::{Kind, Line};
use super::segments::RESIDENT;
use contract::{Contract, Ending, NEVER_RETURNS};
use effects::{Action, Effect};
pub use registers::Registers;

/// Tells apart the segments that share an address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub segment: usize,
    pub offset: u16,
}

/// What the source says of an instruction that cannot be seen from the instruction itself.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub changes: Option<Registers>,
    pub never_returns: bool,
    pub unchanged: Registers,
}

pub struct Procedure {
    pub name: String,
    pub address: Address,
    pub comment: &'static [&'static str],
    pub source: Source,
}

#[derive(Default)]
pub struct Declarations {
    pub procedures: Vec<Procedure>,
    /// The addresses at which a `falls_into` stands.
    pub falls: BTreeSet<Address>,
    /// The addresses that `patch` has named.
    pub patches: BTreeSet<Address>,
    /// The addresses of each segment.
    pub rooms: Vec<Range<usize>>,
    /// The procedure to which each stub leads.
    pub stubs: BTreeMap<u16, Address>,
}

impl Declarations {
    /// What an address in a line's operand means.
    fn resolve(&self, line: &Line, offset: u16) -> Address {
        let room = line.segment.checked_sub(1).map(|index| &self.rooms[index]);
        if room.is_some_and(|room| room.contains(&offset.into())) {
            return Address { segment: line.segment, offset };
        }
        self.stubs.get(&offset).copied().unwrap_or(Address { segment: RESIDENT, offset })
    }
}

struct Code<'a> {
    instructions: BTreeMap<Address, (&'a Line, Effect)>,
    /// The start and end of data that a call takes and returns past.
    arguments: BTreeMap<Address, u16>,
    contracts: BTreeMap<Address, Contract>,
}

impl Code<'_> {
    fn after(&self, line: &Line) -> Address {
        let mut address = Address { offset: line.end() as u16, ..line.start() };
        while let Some(&end) = self.arguments.get(&address) {
            address.offset = end;
        }
        address
    }
}

/// A fragment with no procedure in it declares nothing, and so is held to nothing.
pub fn faults(lines: &[Line], declared: &Declarations) -> Vec<Fault> {
    if declared.procedures.is_empty() {
        return Vec::new();
    }
    let of_kind =
        |kind| lines.iter().filter(move |line| line.kind == kind && !line.bytes.is_empty());
    let contract = |procedure: &Procedure| (procedure.address, Contract::read(procedure.comment));
    let effect = |line: &Line| {
        let effect = Effect::of(line, |target| declared.resolve(line, target));
        let operand = Address { offset: line.address.wrapping_add(1), ..line.start() };
        if declared.patches.contains(&operand) { effect.patched(line) } else { effect }
    };
    let code = Code {
        instructions: of_kind(Kind::Instruction)
            .map(|line| (line.start(), (line, effect(line))))
            .collect(),
        arguments: of_kind(Kind::Argument).map(|line| (line.start(), line.end() as u16)).collect(),
        contracts: declared.procedures.iter().map(contract).collect(),
    };

    let mut faults = misplaced(lines, &code);
    for (line, effect) in code.instructions.values() {
        let found = [
            fall(line, effect, &code, declared),
            call(effect, &code),
            store(line, &code, declared),
        ];
        faults.extend(found.into_iter().flatten().map(|fault| line.fault(&fault)));
    }
    let summaries = trace::summaries(&code);
    for Procedure { name, address, source, .. } in &declared.procedures {
        let found = breaches(&code.contracts[address], &summaries[address]);
        faults.extend(found.into_iter().map(|fault| Fault::new(source, format!("{name} {fault}"))));
    }
    faults
}

/// Data stands in `data` blocks, and the code after one is a new procedure.
fn misplaced(lines: &[Line], code: &Code) -> Vec<Fault> {
    let (mut faults, mut in_procedure) = (Vec::new(), false);
    for line in lines {
        match line.kind {
            Kind::Table => in_procedure = false,
            Kind::Data => faults.push(line.fault("data belongs in a `data` block")),
            Kind::Instruction => {
                if !in_procedure && !code.contracts.contains_key(&line.start()) {
                    faults.push(line.fault("code belongs in a `proc`"));
                }
                in_procedure = true;
            }
            Kind::Label | Kind::Argument => {}
        }
    }
    faults
}

fn fall(line: &Line, effect: &Effect, code: &Code, declared: &Declarations) -> Option<String> {
    let next = code.after(line);
    let entered = declared.procedures.iter().find(|procedure| procedure.address == next);
    match (effect.may_go_on(), declared.falls.contains(&next), entered) {
        (false, true, _) => Some("nothing falls past this, so `falls_into` is untrue".to_owned()),
        (true, false, Some(Procedure { name, .. })) => {
            Some(format!("this falls into {name}: say so with `falls_into`, or end the procedure"))
        }
        (true, ..) if !code.instructions.contains_key(&next) => {
            Some("this runs on into something that is not code".to_owned())
        }
        _ => None,
    }
}

fn call(effect: &Effect, code: &Code) -> Option<String> {
    let Action::Call(Some(target)) = effect.action else { return None };
    let inside = code.instructions.contains_key(&target) && !code.contracts.contains_key(&target);
    inside.then(|| "what is called must be a `proc`".to_owned())
}

fn store(line: &Line, code: &Code, declared: &Declarations) -> Option<String> {
    let (&[0x22 | 0x32, low, high]
    | &[0xDD | 0xFD, 0x22, low, high]
    | &[0xED, 0x43 | 0x53 | 0x73, low, high]) = &line.bytes[..]
    else {
        return None;
    };
    let address = declared.resolve(line, u16::from_le_bytes([low, high]));
    let (_, (stored_in, _)) = code.instructions.range(..=address).next_back()?;
    let in_code = stored_in.segment == address.segment && stored_in.end() > address.offset.into();
    let unnamed = in_code && !declared.patches.contains(&address);
    unnamed.then(|| "this changes code: name the operand with `patch`".to_owned())
}

fn breaches(contract: &Contract, summary: &trace::Summary) -> Vec<String> {
    let mut faults = Vec::new();
    let omitted = summary.reads - contract.takes - Registers::IY;
    if omitted != Registers::NONE {
        faults.push(format!("uses {omitted}, which `Takes:` omits"));
    }
    match (summary.changes(), contract.ending) {
        // This also covers a return by way of the caller's caller, or of a saved SP.
        (_, Ending::Destroys(Registers::ALL)) | (None, Ending::NeverReturns) => {}
        (None, _) => faults.push(format!("should say `{NEVER_RETURNS}`")),
        (Some(changes), Ending::Destroys(listed))
            if (listed | contract.gives).contains(changes) =>
        {
            if !changes.contains(contract.gives) {
                faults
                    .push(format!("never sets {}, which `Gives:` names", contract.gives - changes));
            }
        }
        (Some(changes), _) => {
            // Results would look out of place after "everything but".
            let unseen_code = changes.is_nearly_all();
            let list = if unseen_code { changes } else { changes - contract.gives };
            faults.push(format!("should say `Destroys: {list}`"));
        }
    }
    faults
}
