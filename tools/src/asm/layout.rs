//! Turns what an [`super::Asm`] collected into addresses and bytes.

use std::collections::BTreeMap;

use super::check::{self, Address, Declarations, Hints, Procedure};
use super::error::{Error, Fault, Source};
use super::expr::Expr;
use super::operands::condition_text;
use super::program::{Kind, Labels, Line, Program};
use super::segments::{self, RESIDENT, Segment};

/// How the names of generated labels begin.
pub const ANONYMOUS: &str = "__";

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

    pub fn operand(&mut self) -> Option<&mut Expr> {
        match self {
            Self::Code(_) => None,
            Self::Byte(value)
            | Self::Word(value)
            | Self::Displacement(value)
            | Self::Relative(value) => Some(value),
        }
    }

    pub fn size(&self) -> usize {
        if matches!(self, Self::Word(_)) { 2 } else { 1 }
    }

    /// `next` is the address after the instruction, from which relative jumps count.
    fn value(&self, next: i32, labels: &Labels, line: &Line) -> Result<i32, Fault> {
        let (value, range, what) = match self {
            Self::Code(byte) => return Ok(i32::from(*byte)),
            Self::Byte(value) => (value.evaluate(labels)?, -128..=255, "a byte"),
            Self::Word(value) => (value.evaluate(labels)?, -32768..=65535, "a word"),
            Self::Displacement(value) => (value.evaluate(labels)?, -128..=127, "an index"),
            Self::Relative(to) => (to.evaluate(labels)? - next, -128..=127, "a relative jump"),
        };
        if range.contains(&value) {
            Ok(value)
        } else {
            Err(line.fault(&format!("{value} is out of range for {what}")))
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
    Reserve(usize),
    Label(String),
    Equate(String, Expr),
    AtMost(Expr, Expr, String),
    ReturnPoint,
    /// A procedure's name and comment. Its label is an item of its own.
    Procedure(String, &'static [&'static str]),
    FallsInto(Expr),
    /// A name for the byte that lies so far back.
    Patch(String, usize),
    Line {
        text: String,
        parts: Vec<Part>,
        kind: Kind,
    },
    Jump(Jump),
}

impl Item {
    pub fn address_after(&self, address: i32) -> i32 {
        match self {
            Self::Origin(origin) => i32::from(*origin),
            Self::Reserve(size) => address + *size as i32,
            Self::Line { parts, .. } => {
                address + parts.iter().map(Part::size).sum::<usize>() as i32
            }
            Self::Jump(jump) => address + 2 + i32::from(jump.long),
            _ => address,
        }
    }
}

pub struct Statement {
    pub item: Item,
    pub source: Source,
    pub hints: Hints,
    pub segment: usize,
}

impl Statement {
    pub fn resident(item: Item, source: Source) -> Self {
        Self { item, source, hints: Hints::default(), segment: RESIDENT }
    }
}

/// `code` is in the order of its segments, and `far` has the segment of each procedure with a stub.
pub fn assemble(
    mut code: Vec<Statement>,
    variables: &[Statement],
    segments: &[Segment],
    far: &BTreeMap<String, usize>,
    fill: u8,
) -> Result<Program, Error> {
    // A jump only ever grows, so this ends.
    let labels = loop {
        let labels = place(&code, variables)?;
        if !lengthen_far_jumps(&mut code, &labels) {
            break labels;
        }
    };
    let mut faults = segments::faults(&mut code, segments, &labels);
    let mut encoder = Encoder { labels, ..Encoder::default() };
    encoder.declared.rooms = segments.iter().map(|segment| segment.room.clone()).collect();
    for (name, &segment) in far {
        let at = |label: &str| encoder.labels[label] as u16;
        let procedure = Address { segment, offset: at(name) };
        encoder.declared.stubs.insert(at(&segments::stub_label(name)), procedure);
    }
    faults.extend(code.iter().filter_map(|one| encoder.encode(one).err()));
    let Encoder { labels, lines, return_points, declared, .. } = encoder;
    faults.extend(overlaps(&lines));
    if faults.is_empty() {
        faults = check::faults(&lines, &declared);
    }
    if faults.is_empty() {
        Ok(Program::new(lines, labels, return_points, segments, fill))
    } else {
        Err(Error(faults))
    }
}

fn place(code: &[Statement], variables: &[Statement]) -> Result<Labels, Fault> {
    let mut labels = Labels::new();
    let (resident, segments) = code.split_at(code.partition_point(|one| one.segment == RESIDENT));
    let code_end = place_from(0, resident, &mut labels)?;
    labels.insert("code_end".to_owned(), code_end);
    place_from(code_end, variables, &mut labels)?;
    place_from(0, segments, &mut labels)?;
    for Statement { item, source, .. } in code {
        if let Item::Equate(name, value) = item {
            define(name, value.evaluate(&labels)?, source, &mut labels)?;
        }
    }
    Ok(labels)
}

/// Gives the labels their addresses, and returns the highest address reached.
fn place_from(mut address: i32, code: &[Statement], labels: &mut Labels) -> Result<i32, Fault> {
    let mut end = address;
    for Statement { item, source, .. } in code {
        match item {
            Item::Label(name) => define(name, address, source, labels)?,
            Item::Patch(name, back) => define(name, address - *back as i32, source, labels)?,
            _ => {}
        }
        address = item.address_after(address);
        end = end.max(address);
        if end > 0x10000 {
            let excess = end - 0x10000;
            return Err(Fault::new(
                source,
                format!("this passes the end of memory by {excess} bytes"),
            ));
        }
    }
    Ok(end)
}

fn define(name: &str, value: i32, source: Source, labels: &mut Labels) -> Result<(), Fault> {
    match labels.insert(name.to_owned(), value) {
        None => Ok(()),
        Some(_) => Err(Fault::new(source, format!("the label {name} is defined twice"))),
    }
}

fn lengthen_far_jumps(code: &mut [Statement], labels: &Labels) -> bool {
    let (mut address, mut changed) = (0, false);
    for Statement { item, .. } in code {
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

#[derive(Default)]
struct Encoder {
    labels: Labels,
    address: i32,
    routine: String,
    lines: Vec<Line>,
    return_points: Vec<u16>,
    declared: Declarations,
}

impl Encoder {
    fn encode(&mut self, statement: &Statement) -> Result<(), Fault> {
        let (here, source) = (self.address as u16, statement.source);
        let address = |offset| Address { segment: statement.segment, offset };
        self.address = statement.item.address_after(self.address);
        match &statement.item {
            Item::Line { text, parts, kind } => self.line(here, text, parts, *kind, statement)?,
            Item::Jump(jump) => {
                let (text, parts) = jump.line();
                self.line(here, &text, &parts, Kind::Instruction, statement)?
            }
            Item::Label(name) => {
                if !name.starts_with(ANONYMOUS) && !name.contains('.') {
                    self.routine.clone_from(name);
                }
                self.line(here, &format!("{name}:"), &[], Kind::Label, statement)?
            }
            Item::AtMost(value, limit, what) => {
                let (value, limit) = (value.evaluate(&self.labels)?, limit.evaluate(&self.labels)?);
                if value > limit {
                    let excess =
                        format!("{what} is {value:#X}, past {limit:#X} by {}", value - limit);
                    return Err(Fault::new(source, excess));
                }
            }
            Item::FallsInto(target) => {
                if target.evaluate(&self.labels)? != self.address {
                    return Err(Fault::new(source, format!("{target} is not what comes next")));
                }
                self.declared.falls.insert(address(here));
            }
            Item::Procedure(name, comment) => {
                let (name, address) = (name.clone(), address(here));
                self.declared.procedures.push(Procedure { name, address, comment, source });
            }
            Item::Patch(_, back) => _ = self.declared.patches.insert(address(here - *back as u16)),
            Item::ReturnPoint => self.return_points.push(here),
            Item::Origin(_) | Item::Reserve(_) | Item::Equate(..) => {}
        }
        Ok(())
    }

    fn line(
        &mut self,
        address: u16,
        text: &str,
        parts: &[Part],
        kind: Kind,
        &Statement { source, hints, segment, .. }: &Statement,
    ) -> Result<(), Fault> {
        let (text, routine) = (text.to_owned(), self.routine.clone());
        let bytes = Vec::new();
        let mut line = Line { segment, address, bytes, text, routine, kind, source, hints };
        for part in parts {
            let value = part.value(self.address, &self.labels, &line)?;
            line.bytes.extend(&value.to_le_bytes()[..part.size()]);
        }
        self.lines.push(line);
        Ok(())
    }
}

fn overlaps(lines: &[Line]) -> Vec<Fault> {
    let mut filled: Vec<&Line> = lines.iter().filter(|line| !line.bytes.is_empty()).collect();
    filled.sort_by_key(|line| line.start());
    let neighbours = filled.windows(2).filter(|pair| pair[0].segment == pair[1].segment);
    let clashes = neighbours.filter(|pair| pair[0].end() > usize::from(pair[1].address));
    let mut first_clashes = BTreeMap::new();
    for pair in clashes {
        let mut routines = [&pair[0].routine, &pair[1].routine];
        routines.sort();
        first_clashes.entry(routines).or_insert(pair[1]);
    }
    let fault = |([one, other], line): ([&String; 2], &Line)| {
        Fault::new(line.source, format!("{one} and {other} overlap at {:04X}", line.address))
    };
    first_clashes.into_iter().map(fault).collect()
}
