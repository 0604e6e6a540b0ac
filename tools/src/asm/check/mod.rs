//! Holds assembled code to what its source declares: where it falls through, what it patches, and
//! each procedure's contract.

mod contract;
mod effects;
mod registers;
mod trace;

use std::collections::{BTreeMap, BTreeSet};

use super::error::{Fault, Source};
use super::program::{Kind, Line};
use contract::{Contract, Ending, NEVER_RETURNS};
use effects::{Action, Effect};
pub use registers::Registers;

/// What the source says of an instruction that cannot be seen from the instruction itself.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub changes: Option<Registers>,
    pub never_returns: bool,
    pub unchanged: Registers,
}

pub struct Procedure {
    pub name: String,
    pub address: u16,
    pub comment: &'static [&'static str],
    pub source: Source,
}

#[derive(Default)]
pub struct Declarations {
    pub procedures: Vec<Procedure>,
    /// The addresses at which a `falls_into` stands.
    pub falls: BTreeSet<u16>,
    /// The addresses that `patch` has named.
    pub patches: BTreeSet<u16>,
}

struct Code<'a> {
    instructions: BTreeMap<u16, (&'a Line, Effect)>,
    /// The start and end of data that a call takes and returns past.
    arguments: BTreeMap<u16, u16>,
    contracts: BTreeMap<u16, Contract>,
}

impl Code<'_> {
    fn after(&self, line: &Line) -> u16 {
        let mut address = line.end() as u16;
        while let Some(&end) = self.arguments.get(&address) {
            address = end;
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
        let is_patched = declared.patches.contains(&line.address.wrapping_add(1));
        if is_patched { Effect::of(line).patched(line) } else { Effect::of(line) }
    };
    let code = Code {
        instructions: of_kind(Kind::Instruction)
            .map(|line| (line.address, (line, effect(line))))
            .collect(),
        arguments: of_kind(Kind::Argument).map(|line| (line.address, line.end() as u16)).collect(),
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
                if !in_procedure && !code.contracts.contains_key(&line.address) {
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
    let address = u16::from_le_bytes([low, high]);
    let (_, (stored_in, _)) = code.instructions.range(..=address).next_back()?;
    let unnamed = usize::from(address) < stored_in.end() && !declared.patches.contains(&address);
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
