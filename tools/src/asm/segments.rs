//! Parts of a program that are not always in memory, and the calls into them.
//!
//! A segment's code is assembled for addresses that other segments use too. Whatever names one of
//! its procedures from outside gets a stub instead, which calls the segment's gate:
//!
//! ```text
//! call gate : db NUMBER : dw PROCEDURE
//! ```
//!
//! The gate brings the segment in, calls the procedure, and returns to the stub's caller with
//! memory as it was. It must pass every register both ways, since contracts are checked as if the
//! call were direct.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::error::{Fault, Source};
use super::expr::{Expr, Value, sym};
use super::layout::{ANONYMOUS, Item, Part, Statement};
use super::program::{Kind, Labels};
use super::{Asm, Block};
use crate::platform::cpu;

/// The number of the part that is always in memory. Segments count from 1.
pub const RESIDENT: usize = 0;

pub struct Segment {
    pub name: String,
    /// The addresses that it may fill. While it runs, it hides whatever else lies there.
    pub room: Range<usize>,
    pub gate: Expr,
    pub source: Source,
}

impl Asm {
    /// Adds the block to a segment, which is made if the name is new.
    #[track_caller]
    pub fn segment(
        &mut self,
        name: &str,
        room: Range<usize>,
        gate: impl Value,
        body: impl Block,
    ) -> &mut Self {
        let (gate, source) = (gate.expr(), self.source());
        let outside = self.segment;
        match self.segment_number(name) {
            Some(number) => self.segment = number,
            None => {
                let origin = room.start as u16;
                self.segments.push(Segment { name: name.to_owned(), room, gate, source });
                self.segment = self.segments.len();
                self.org(origin);
            }
        }
        body(self).segment = outside;
        self
    }

    /// The number by which a segment's gate knows it.
    pub fn segment_number(&self, name: &str) -> Option<usize> {
        self.segments.iter().position(|segment| segment.name == name).map(|index| index + 1)
    }

    pub fn segment_count(&self) -> usize {
        self.segments.len()
    }

    /// Puts the variables and the stubs here, where no segment hides them, instead of at the end.
    #[track_caller]
    pub fn common_area(&mut self) -> &mut Self {
        self.common_area = Some(self.code.len());
        self
    }
}

pub fn stub_label(procedure: &str) -> String {
    format!("{ANONYMOUS}far_{procedure}")
}

/// The segment of each label that is in one.
fn homes(code: &[Statement]) -> BTreeMap<String, usize> {
    let mut homes = BTreeMap::new();
    for Statement { item, segment, .. } in code.iter().filter(|one| one.segment != RESIDENT) {
        if let Item::Label(name) | Item::Patch(name, _) = item {
            homes.insert(name.clone(), *segment);
        }
    }
    for Statement { item, .. } in code {
        if let Item::Equate(name, value) = item {
            let mut home = None;
            value.clone().for_labels(&mut |label, _| home = home.or(homes.get(label).copied()));
            homes.extend(home.map(|home| (name.clone(), home)));
        }
    }
    homes
}

fn operands(item: &mut Item) -> Vec<&mut Expr> {
    match item {
        Item::Jump(jump) => vec![&mut jump.target],
        Item::FallsInto(target) => vec![target],
        Item::Line { parts, .. } => parts.iter_mut().filter_map(Part::operand).collect(),
        _ => Vec::new(),
    }
}

/// The stubs, and the procedure that each leads to, with its segment.
pub struct Stubs {
    pub statements: Vec<Statement>,
    pub procedures: BTreeMap<String, usize>,
}

/// Sends each use of another segment's procedure to a stub, and refuses any other label of it.
pub fn link(code: &mut [Statement], segments: &[Segment]) -> Result<Stubs, Vec<Fault>> {
    let homes = homes(code);
    let procedure = |statement: &Statement| match &statement.item {
        Item::Procedure(name, _) => Some(name.clone()),
        _ => None,
    };
    let known: BTreeSet<String> = code.iter().filter_map(procedure).collect();
    let (mut procedures, mut faults) = (BTreeMap::new(), Vec::new());
    for Statement { item, segment, .. } in code {
        for operand in operands(item) {
            operand.for_labels(&mut |label, source| match homes.get(label) {
                Some(home) if home != segment && known.contains(label) => {
                    procedures.insert(label.clone(), *home);
                    *label = stub_label(label);
                }
                Some(home) if home != segment => {
                    let home = &segments[home - 1].name;
                    let why = format!("{label} is in the segment {home}, and is not a `proc`");
                    faults.push(Fault::new(source, why));
                }
                _ => {}
            });
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let stub = |(name, &number): (&String, &usize)| {
        let Segment { gate, source, .. } = &segments[number - 1];
        let parts = vec![
            Part::Code(cpu::CALL),
            Part::Word(gate.clone()),
            Part::Byte(number.expr()),
            Part::Word(sym(name)),
        ];
        let text = format!("call {gate} : db {number} : dw {name}");
        [Item::Label(stub_label(name)), Item::Line { text, parts, kind: Kind::Table }]
            .map(|item| Statement::resident(item, source))
    };
    Ok(Stubs { statements: procedures.iter().flat_map(stub).collect(), procedures })
}

/// Finds each segment that outgrows its room, or that uses a resident label which it hides.
pub fn faults(code: &mut [Statement], segments: &[Segment], labels: &Labels) -> Vec<Fault> {
    let homes = homes(code);
    let (mut faults, mut ends) = (Vec::new(), vec![0; segments.len()]);
    for Statement { item, segment, .. } in code.iter_mut().filter(|one| one.segment != RESIDENT) {
        let Segment { name, room, .. } = &segments[*segment - 1];
        ends[*segment - 1] = item.address_after(ends[*segment - 1]);
        for operand in operands(item) {
            operand.for_labels(&mut |label, source| {
                let is_hidden = labels.get(label).is_some_and(|&at| room.contains(&(at as usize)));
                if is_hidden && !homes.contains_key(label) {
                    faults.push(Fault::new(source, format!("the segment {name} hides {label}")));
                }
            });
        }
    }
    for (Segment { name, room, source, .. }, end) in segments.iter().zip(ends) {
        if let Some(excess @ 1..) = (end as usize).checked_sub(room.end) {
            let why = format!("the segment {name} is too large by {excess} bytes");
            faults.push(Fault::new(source, why));
        }
    }
    faults
}
