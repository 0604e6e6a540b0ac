//! Who last wrote a byte, and where its value came from.
//!
//! The timeline knows which bytes each stretch wrote, so only one stretch has to be replayed,
//! however long ago that was.

use serde_json::{Value, json};

use super::breakpoints::in_every_quarter;
use super::symbols::Symbols;
use super::timeline::{Replay, Stretch, Timeline};
use super::view::View;
use crate::beta::Place;
use crate::spectrum::{Access, Hit, Moment, Page, Registers};

/// A loader stores a byte within so many steps of taking it from the disk.
const STEPS_TO_STORE: u64 = 8;
const MOST_COPIES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The instruction made it, or took it from a register.
    Cpu,
    Interrupt,
    /// LDIR or one of its kind took it from there.
    Copy(Page, u16),
    Sector(Place, u16),
    /// Counted from 0, and whether the emulator did the ROM's work for it.
    TapeBlock(usize, bool),
}

pub(super) struct Write {
    /// The machine just before it.
    pub before: Replay,
    pub pc: u16,
    pub value: u8,
    pub source: Source,
}

/// The last write to a byte up to `end`, with whatever value.
pub(super) fn last_write(
    timeline: &Timeline,
    page: Page,
    address: u16,
    end: Moment,
) -> Option<Write> {
    let earlier = |stretch: &Stretch| timeline.stretch_before(stretch.start);
    let stretches = std::iter::successors(timeline.stretch_before(end), earlier);
    let mut suspects =
        stretches.filter(|&stretch| timeline.may_have_written(stretch, page, address));
    let (step, pc, value, source) = suspects.find_map(|stretch| {
        let (mut replay, mut last) = (timeline.replay_of(stretch), None);
        replay.probe.mark(Access::Write, in_every_quarter(address));
        while replay.now() < stretch.end {
            replay.run(timeline, stretch.end.step);
            last = write_in_last_step(&replay, page).or(last);
        }
        last
    })?;
    let before = timeline.at_step(step - 1);
    let source = refine(source, &before);
    Some(Write { before, pc, value, source })
}

fn write_in_last_step(replay: &Replay, page: Page) -> Option<(u64, u16, u8, Source)> {
    let (machine, hits, record) = (&replay.machine, &replay.probe.hits, &replay.probe.record);
    let value = hits.iter().rev().find_map(|hit| match *hit {
        Hit::Access { address, value, .. } if machine.page_at(address) == page => Some(value),
        _ => None,
    })?;
    let loaded = hits.iter().find_map(|hit| match *hit {
        Hit::TapeLoad(block) => block,
        _ => None,
    });
    let just_read = record
        .disk_byte
        .filter(|it| it.value == value && record.now.step - it.step <= STEPS_TO_STORE);
    let source = match (just_read, loaded.or(machine.loading_block())) {
        _ if hits.contains(&Hit::Interrupt) => Source::Interrupt,
        (Some(byte), _) => Source::Sector(byte.place, byte.offset),
        (None, Some(block)) => Source::TapeBlock(block, loaded.is_some()),
        (None, None) => Source::Cpu,
    };
    Some((record.now.step, record.last_pc, value, source))
}

/// The instruction itself may tell better. `before` is about to run it.
fn refine(source: Source, before: &Replay) -> Source {
    let symbols = Symbols::default();
    let view = View::of(before, &symbols);
    let Registers { hl, de, .. } = view.registers();
    match view.instruction(view.pc()).mnemonic() {
        _ if source == Source::Interrupt => source,
        // That is how memory is filled, and each byte would lead to its neighbour.
        "ldir" | "lddr" if hl.abs_diff(de) == 1 => Source::Cpu,
        "ldi" | "ldir" | "ldd" | "lddr" => Source::Copy(view.page_at(hl), hl),
        // A loader's own use of the stack.
        "push" | "call" | "rst" => Source::Cpu,
        _ => source,
    }
}

/// The last write to a byte, and those to the bytes that it was copied from.
pub(super) fn trace_back(timeline: &Timeline, page: Page, address: u16, end: Moment) -> Vec<Write> {
    let earlier = |write: &Write| match write.source {
        Source::Copy(page, from) if page.is_ram() => {
            last_write(timeline, page, from, write.before.now())
        }
        _ => None,
    };
    let mut writes = Vec::from_iter(last_write(timeline, page, address, end));
    while writes.len() < MOST_COPIES
        && let Some(write) = writes.last().and_then(earlier)
    {
        writes.push(write);
    }
    writes
}

pub(super) fn describe_sector(Place { drive, cylinder, side, sector }: Place) -> String {
    format!("drive {}, cylinder {cylinder}, side {side}, sector {sector}", char::from(b'A' + drive))
}

pub(super) fn report_sector(Place { drive, cylinder, side, sector }: Place) -> Value {
    json!({ "drive": char::from(b'A' + drive), "cylinder": cylinder, "side": side, "sector": sector })
}

impl Write {
    /// Who made it.
    pub fn writer(&self, symbols: &Symbols) -> String {
        let view = View::of(&self.before, symbols);
        match self.source {
            Source::Interrupt => format!("an interrupt at {}", view.describe(self.pc)),
            Source::TapeBlock(_, true) => "the ROM's tape loader".into(),
            _ => view.quote(self.pc),
        }
    }

    pub fn describe(&self, symbols: &Symbols) -> Vec<String> {
        let (view, Moment { step, frame }) = (View::of(&self.before, symbols), self.before.now());
        let source = match self.source {
            Source::Cpu | Source::Interrupt => None,
            Source::Copy(_, from) => Some(format!("It was copied from {}", view.describe(from))),
            Source::Sector(place, offset) => {
                Some(format!("It is byte {offset} of {}", describe_sector(place)))
            }
            Source::TapeBlock(block, _) => {
                Some(format!("It came from block {} of the tape", block + 1))
            }
        };
        let write = format!(
            "Written by {}, in frame {frame}; `goto {step}` goes there",
            self.writer(symbols)
        );
        [write].into_iter().chain(source).collect()
    }

    pub fn report(&self, symbols: &Symbols) -> Value {
        let Moment { step, frame } = self.before.now();
        let mut report = View::of(&self.before, symbols).report(self.pc);
        (report["frame"], report["step"], report["value"]) =
            (frame.into(), step.into(), self.value.into());
        match self.source {
            Source::Cpu => {}
            Source::Interrupt => report["interrupt"] = true.into(),
            Source::Copy(_, from) => report["copied_from"] = from.into(),
            Source::Sector(place, offset) => {
                report["sector"] = report_sector(place);
                report["sector"]["offset"] = offset.into();
            }
            Source::TapeBlock(block, _) => report["tape_block"] = (block + 1).into(),
        }
        report
    }
}
