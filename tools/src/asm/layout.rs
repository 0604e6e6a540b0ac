//! Turns what an [`super::Asm`] collected into addresses and bytes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::expr::Expr;
use super::operands::condition_text;
use super::program::{Line, Program};

/// How the names of generated labels begin.
pub const ANONYMOUS: &str = "__";

type Labels = BTreeMap<String, i32>;

/// Everything that is wrong with a program, a line each.
#[derive(thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Error(Vec<String>);

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

#[derive(Clone)]
pub enum Part {
    Code(u8),
    Byte(Expr),
    Word(Expr),
    Displacement(Expr),
    Relative(Expr),
}

impl Part {
    pub fn in_scope(self, scope: &str) -> Self {
        match self {
            Self::Code(_) => self,
            Self::Byte(value) => Self::Byte(value.in_scope(scope)),
            Self::Word(value) => Self::Word(value.in_scope(scope)),
            Self::Displacement(value) => Self::Displacement(value.in_scope(scope)),
            Self::Relative(value) => Self::Relative(value.in_scope(scope)),
        }
    }

    fn size(&self) -> usize {
        if matches!(self, Self::Word(_)) { 2 } else { 1 }
    }

    /// `next` is the address after the instruction, from which relative jumps count.
    fn value(&self, next: i32, labels: &Labels) -> Result<i32, String> {
        let within = |value: i32, range: RangeInclusive<i32>, what: &str| {
            if range.contains(&value) {
                Ok(value)
            } else {
                Err(format!("{value} is out of range for {what}"))
            }
        };
        match self {
            Self::Code(byte) => Ok(i32::from(*byte)),
            Self::Byte(value) => within(evaluate(value, labels)?, -128..=255, "a byte"),
            Self::Word(value) => within(evaluate(value, labels)?, -32768..=65535, "a word"),
            Self::Displacement(value) => within(evaluate(value, labels)?, -128..=127, "an index"),
            Self::Relative(target) => {
                within(evaluate(target, labels)? - next, -128..=127, "a relative jump")
            }
        }
    }
}

pub struct Jump {
    pub condition: Option<u8>,
    pub target: Expr,
    pub long: bool,
}

impl Jump {
    fn line(&self) -> (String, Vec<Part>) {
        let target = self.target.clone();
        let condition =
            self.condition.map(|code| format!("{},", condition_text(code))).unwrap_or_default();
        let opcode = |plain: u8, conditional: u8| {
            Part::Code(self.condition.map_or(plain, |code| conditional | code << 3))
        };
        if self.long {
            (format!("jp {condition}{target}"), vec![opcode(0xC3, 0xC2), Part::Word(target)])
        } else {
            (format!("jr {condition}{target}"), vec![opcode(0x18, 0x20), Part::Relative(target)])
        }
    }
}

pub enum Item {
    Origin(u16),
    Align(u16),
    Reserve(usize),
    Label(String),
    Equate(String, Expr),
    AtMost(Expr, Expr, String),
    ReturnPoint,
    Line { text: String, parts: Vec<Part> },
    Jump(Jump),
}

impl Item {
    fn address_after(&self, address: i32) -> i32 {
        match self {
            Self::Origin(origin) => i32::from(*origin),
            Self::Align(boundary) => (address as u32).next_multiple_of(u32::from(*boundary)) as i32,
            Self::Reserve(size) => address + *size as i32,
            Self::Line { parts, .. } => {
                address + parts.iter().map(Part::size).sum::<usize>() as i32
            }
            Self::Jump(jump) => address + 2 + i32::from(jump.long),
            Self::Label(_) | Self::Equate(..) | Self::AtMost(..) | Self::ReturnPoint => address,
        }
    }
}

fn evaluate(value: &Expr, labels: &Labels) -> Result<i32, String> {
    value.evaluate(labels).map_err(|name| format!("there is no label {name}"))
}

pub fn assemble(
    mut items: Vec<Item>,
    variables: &[Item],
    variables_origin: Option<u16>,
    fill: u8,
) -> Result<Program, Error> {
    // A jump only ever grows, so this ends.
    loop {
        let labels = place(&items, variables, variables_origin)?;
        if !lengthen_far_jumps(&mut items, &labels) {
            return encode(&items, labels, fill);
        }
    }
}

fn place(
    items: &[Item],
    variables: &[Item],
    variables_origin: Option<u16>,
) -> Result<Labels, Error> {
    let mut labels = Labels::new();
    let code_end = place_from(0, items, &mut labels)?;
    let variables_end =
        place_from(variables_origin.map_or(code_end, i32::from), variables, &mut labels)?;
    define(&mut labels, "code_end", code_end)?;
    define(&mut labels, "variables_end", variables_end)?;
    for item in items {
        if let Item::Equate(name, value) = item {
            let value = evaluate(value, &labels)
                .map_err(|cause| Error(vec![format!("{name}: {cause}")]))?;
            define(&mut labels, name, value)?;
        }
    }
    Ok(labels)
}

/// Gives the labels their addresses, and returns the highest address reached.
fn place_from(mut address: i32, items: &[Item], labels: &mut Labels) -> Result<i32, Error> {
    let mut end = address;
    for item in items {
        if let Item::Label(name) = item {
            define(labels, name, address)?;
        }
        address = item.address_after(address);
        end = end.max(address);
    }
    if end > 0x10000 {
        return Err(Error(vec![format!(
            "the program passes the end of memory by {} bytes",
            end - 0x10000
        )]));
    }
    Ok(end)
}

fn define(labels: &mut Labels, name: &str, value: i32) -> Result<(), Error> {
    match labels.insert(name.to_owned(), value) {
        None => Ok(()),
        Some(_) => Err(Error(vec![format!("the label {name} is defined twice")])),
    }
}

fn lengthen_far_jumps(items: &mut [Item], labels: &Labels) -> bool {
    let (mut address, mut changed) = (0, false);
    for item in items {
        address = item.address_after(address);
        if let Item::Jump(jump @ Jump { long: false, .. }) = item
            && jump
                .target
                .evaluate(labels)
                .is_ok_and(|target| i8::try_from(target - address).is_err())
        {
            (jump.long, changed) = (true, true);
        }
    }
    changed
}

fn encode(items: &[Item], labels: Labels, fill: u8) -> Result<Program, Error> {
    let (mut lines, mut return_points, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let (mut address, mut routine) = (0, "the start");
    for item in items {
        let next = item.address_after(address);
        let mut line = |text: &str, parts: &[Part]| {
            let mut bytes = Vec::new();
            for part in parts {
                let value =
                    part.value(next, &labels).map_err(|cause| format!("{text}: {cause}"))?;
                bytes.extend(&value.to_le_bytes()[..part.size()]);
            }
            lines.push(Line {
                address: address as u16,
                bytes,
                text: text.to_owned(),
                routine: routine.to_owned(),
            });
            Ok(())
        };
        let outcome = match item {
            Item::Line { text, parts } => line(text, parts),
            Item::Jump(jump) => {
                let (text, parts) = jump.line();
                line(&text, &parts)
            }
            Item::Label(name) => line(&format!("{name}:"), &[]),
            Item::AtMost(value, limit, what) => check_limit(value, limit, what, &labels),
            _ => Ok(()),
        };
        faults.extend(outcome.err().map(|fault| format!("in {routine}: {fault}")));
        match item {
            Item::Label(name) if !name.starts_with(ANONYMOUS) && !name.contains('.') => {
                routine = name
            }
            Item::ReturnPoint => return_points.push(address as u16),
            _ => {}
        }
        address = next;
    }
    faults.extend(overlaps(&lines));
    if faults.is_empty() {
        Ok(Program::new(lines, labels, return_points, fill))
    } else {
        Err(Error(faults))
    }
}

fn check_limit(value: &Expr, limit: &Expr, what: &str, labels: &Labels) -> Result<(), String> {
    let (value, limit) = (evaluate(value, labels)?, evaluate(limit, labels)?);
    if value <= limit {
        Ok(())
    } else {
        Err(format!("{what} is {value:#X}, past {limit:#X} by {}", value - limit))
    }
}

fn overlaps(lines: &[Line]) -> Vec<String> {
    let mut filled: Vec<&Line> = lines.iter().filter(|line| !line.bytes.is_empty()).collect();
    filled.sort_by_key(|line| line.address);
    let clashes = filled.windows(2).filter(|pair| pair[0].end() > usize::from(pair[1].address));
    let mut faults = BTreeMap::new();
    for pair in clashes {
        let mut routines = [&pair[0].routine, &pair[1].routine];
        routines.sort();
        faults.entry(routines).or_insert(pair[1].address);
    }
    faults
        .iter()
        .map(|([one, other], address)| format!("{one} and {other} overlap at {address:04X}"))
        .collect()
}
