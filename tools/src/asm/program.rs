//! An assembled program: its bytes, labels, listing and source map.

use std::collections::{BTreeMap, BTreeSet};

use super::check::{Address, Hints};
use super::error::{Fault, Source};
use super::layout::ANONYMOUS;
use super::segments::{RESIDENT, Segment};

pub(super) type Labels = BTreeMap<String, i32>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Label,
    Instruction,
    /// Data in a `data` block.
    Table,
    /// Data after a call, which takes it and returns past it.
    Argument,
    /// Any other data.
    Data,
}

pub(super) struct Line {
    pub segment: usize,
    pub address: u16,
    pub bytes: Vec<u8>,
    pub text: String,
    pub routine: String,
    pub kind: Kind,
    pub source: Source,
    pub hints: Hints,
}

impl Line {
    pub fn start(&self) -> Address {
        Address { segment: self.segment, offset: self.address }
    }

    pub fn end(&self) -> usize {
        usize::from(self.address) + self.bytes.len()
    }

    pub fn fault(&self, message: &str) -> Fault {
        Fault::new(self.source, format!("{}: {message}", self.text))
    }
}

/// A segment, assembled.
pub struct SegmentImage {
    pub name: String,
    pub origin: u16,
    pub bytes: Vec<u8>,
}

pub struct Program {
    /// The address of the first byte.
    pub origin: u16,
    pub bytes: Vec<u8>,
    /// In the order of their numbers, which begin at 1.
    pub segments: Vec<SegmentImage>,
    /// The address after each `call` and `rst`, and those marked with [`super::Asm::return_point`].
    pub return_points: Vec<u16>,
    labels: Labels,
    lines: Vec<Line>,
}

impl Program {
    pub(super) fn new(
        lines: Vec<Line>,
        labels: Labels,
        return_points: Vec<u16>,
        segments: &[Segment],
        fill: u8,
    ) -> Self {
        let image = |segment: usize| {
            let filled =
                || lines.iter().filter(|line| line.segment == segment && !line.bytes.is_empty());
            let origin = filled().map(|line| line.address).min().unwrap_or(0);
            let end = filled().map(Line::end).max().unwrap_or(0);
            let mut bytes = vec![fill; end - usize::from(origin)];
            for line in filled() {
                bytes[usize::from(line.address - origin)..][..line.bytes.len()]
                    .copy_from_slice(&line.bytes);
            }
            (origin, bytes)
        };
        let segment_image = |(number, segment): (usize, &Segment)| {
            let (origin, bytes) = image(number);
            SegmentImage { name: segment.name.clone(), origin, bytes }
        };
        let segments = (1..).zip(segments).map(segment_image).collect();
        let (origin, bytes) = image(RESIDENT);
        Self { origin, bytes, segments, return_points, labels, lines }
    }

    /// Panics if there is no such label, which is a slip in the generator and not in any input.
    pub fn address(&self, label: &str) -> u16 {
        *self.labels.get(label).unwrap_or_else(|| panic!("there is no label {label}")) as u16
    }

    /// Every named label and its value, in alphabetical order.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, u16)> {
        let named = self.labels.iter().filter(|(name, _)| !name.starts_with(ANONYMOUS));
        named.map(|(name, &value)| (name.as_str(), value as u16))
    }

    /// `NAME HEX` lines for these labels, the form in which the host reads symbols.
    pub fn symbol_file<'a>(&self, labels: impl IntoIterator<Item = &'a str>) -> String {
        labels.into_iter().map(|label| format!("{label} {:04X}\n", self.address(label))).collect()
    }

    /// The labels that are not local, for zxsnake's debugger. One in a segment has its first four
    /// bytes after it, by which the debugger tells whether that segment is in memory.
    pub fn label_file(&self) -> String {
        let is_global = |line: &&Line| {
            line.kind == Kind::Label
                && !line.text.starts_with(ANONYMOUS)
                && !line.text.contains('.')
        };
        let entry = |line: &Line| {
            let label = format!("{} {:04X}", line.text.trim_end_matches(':'), line.address);
            let Some(segment) = line.segment.checked_sub(1).map(|index| &self.segments[index])
            else {
                return Some(label + "\n");
            };
            let offset = usize::from(line.address.checked_sub(segment.origin)?);
            let signature = u32::from_be_bytes(*segment.bytes.get(offset..)?.first_chunk()?);
            Some(format!("{label} {signature:08X}\n"))
        };
        self.lines.iter().filter(is_global).filter_map(entry).collect()
    }

    /// Each instruction or run of data: its address, bytes and text.
    pub fn lines(&self) -> impl Iterator<Item = (u16, &[u8], &str)> {
        self.lines.iter().map(|line| (line.address, line.bytes.as_slice(), line.text.as_str()))
    }

    /// Each instruction's address, and where it is written. For an instruction that a macro made,
    /// that is where the macro is used.
    pub fn source_map(&self) -> impl Iterator<Item = (u16, Source)> {
        let instructions = self.lines.iter().filter(|line| line.kind == Kind::Instruction);
        instructions.map(|line| (line.address, line.source))
    }

    /// The source map and the labels as Source Level Debugging data, which sjasmplus defines. Its
    /// fields are file, line, two for macros, page, address, type and data.
    pub fn sld(&self) -> String {
        const PAGE_SIZE: u16 = 0x4000;
        const MEMORY: &str =
            "pages.size:16384,pages.count:4,slots.count:4,slots.adr:0,16384,32768,49152";
        let record = |source: Source, address: u16, kind: &str| {
            let (file, line, page) = (source.file(), source.line(), address / PAGE_SIZE);
            format!("{file}|{line}||0|{page}|{address}|{kind}\n")
        };
        let named = |line: &&Line| line.kind == Kind::Label && !line.text.starts_with(ANONYMOUS);
        let mut sld = "|SLD.data.version|1\n".to_owned();
        if let Some(Line { source, .. }) = self.lines.first() {
            sld += &format!("{}|{}||0|-1|-1|Z|{MEMORY}\n", source.file(), source.line());
        }
        for line in self.lines.iter().filter(named) {
            let name = line.text.trim_end_matches(':');
            let (main, local) = name.split_once('.').unwrap_or((name, ""));
            sld += &record(line.source, line.address, &format!("L|,{main},{local}"));
        }
        sld.extend(self.source_map().map(|(address, source)| record(source, address, "T|")));
        sld
    }

    pub fn listing(&self) -> String {
        const BYTES_IN_A_ROW: usize = 8;
        let mut listing = String::new();
        for Line { address, bytes, text, kind, source, .. } in &self.lines {
            if *kind == Kind::Label {
                listing += &format!("{address:04X}  {text}\n");
            }
            let mut text = format!("  {text:32} ; {}:{}", source.file(), source.line());
            for (row, chunk) in bytes.chunks(BYTES_IN_A_ROW).enumerate() {
                let hex: String = chunk.iter().map(|byte| format!("{byte:02X}")).collect();
                let address = usize::from(*address) + row * BYTES_IN_A_ROW;
                let line = format!("{address:04X}      {hex:16}{}", std::mem::take(&mut text));
                listing += line.trim_end();
                listing.push('\n');
            }
        }
        listing
    }
}

/// How many instructions are written in the source of some programs.
#[derive(Debug, PartialEq)]
pub struct Density {
    /// One that a loop repeats counts once, and so does the use of a macro.
    pub instructions: usize,
    /// Those of them on lines of four or more.
    pub crowded: usize,
}

impl Density {
    pub fn of<'a>(programs: impl IntoIterator<Item = &'a Program>) -> Self {
        let mut columns: BTreeMap<_, BTreeSet<u32>> = BTreeMap::new();
        for (_, source) in programs.into_iter().flat_map(Program::source_map) {
            columns.entry((source.file(), source.line())).or_default().insert(source.column());
        }
        let counts = || columns.values().map(BTreeSet::len);
        Self { instructions: counts().sum(), crowded: counts().filter(|&count| count >= 4).sum() }
    }
}
