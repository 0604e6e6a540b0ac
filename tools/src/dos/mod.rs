//! A DOS ROM for the Beta 128 that is compatible with TR-DOS 5.04T. `docs/dos-rom.md` describes it
//! from the outside.
//!
//! Programs jump into the middle of a TR-DOS ROM, so the code here is of two kinds. **Fixed** code
//! stands at the addresses that they expect, and its registers and T-states are part of its
//! contract. **Free** code is the rest, packed into the gaps that it leaves.
//! Every byte left over is a restart that reports the address.
//!
//! From the bottom up: `controller` moves bytes, `drive` moves sectors, `catalogue`, `load` and
//! `save` move files; `functions` offers these to machine code, and `commands`, with `parser` and
//! `prompt`, to people. `streams` gives BASIC its files, and `magic` and `snapshot` save and resume
//! the whole machine. `calls` holds the way in and out. `macros` has `entry`, `basic`, `print` and
//! `fail_if`.
//!
//! A contract covers the paths that return, since a failure ends the whole call through `leave`.
//! IY must hold ERR_NR throughout. A *position* is a word with a sector, from 0, in its low byte
//! and a logical track in its high byte. An `entry` inside a procedure is a further way in, and the
//! margin says how it differs.

mod calls;
mod catalogue;
mod commands;
mod console;
mod controller;
mod copy;
mod drive;
mod format;
mod fragments;
mod functions;
mod listing;
mod load;
mod macros;
mod magic;
mod parser;
mod prompt;
mod reset;
mod save;
mod snapshot;
mod streams;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use anyhow::Context;
use zxsnake::beta::DriveSettings;
use zxsnake::spectrum::DosConfig;

use self::macros::Part;
use crate::asm::{Asm, Error, Program, z80};
use crate::output::Output;
use crate::platform::cpu;

const GAP: u8 = cpu::RST | macros::UNSUPPORTED;

const FIXED: [Part; 11] = [
    reset::fixed,
    calls::fixed,
    console::fixed,
    controller::fixed,
    drive::fixed,
    format::fixed,
    load::fixed,
    snapshot::fixed,
    magic::fixed,
    prompt::fixed,
    fragments::fixed,
];

const FREE: [&[Part]; 18] = [
    reset::FREE,
    calls::FREE,
    console::FREE,
    controller::FREE,
    drive::FREE,
    format::FREE,
    catalogue::FREE,
    load::FREE,
    save::FREE,
    copy::FREE,
    functions::FREE,
    listing::FREE,
    prompt::FREE,
    parser::FREE,
    commands::FREE,
    streams::FREE,
    snapshot::FREE,
    magic::FREE,
];

/// Where free code may go, with the areas that programs enter least first.
const AREAS: [Range<usize>; 6] = [
    0x0800..0x1000,
    0x3000..0x3900,
    0x1000..0x1E00,
    0x2100..0x2900,
    0x2A80..0x2D00,
    0x0400..0x0800,
];
/// Above the variables, so that no store seems to change code.
const TRIAL_ORIGIN: u16 = 0x6000;
/// Further than a `jr` reaches.
const TRIAL_DISTANCE: usize = 130;

/// Code that may be entered at any of its instructions. A test compares each with the genuine ROM.
#[rustfmt::skip]
pub const OPEN_ROUTINES: [RangeInclusive<u16>; 25] = [
    0x0038..=0x0039, 0x021D..=0x0231, 0x02C9..=0x02CA, 0x180D..=0x180F, 0x1E39..=0x1E3C,
    0x1FEB..=0x1FFB, 0x2076..=0x2081, 0x2090..=0x2096, 0x20AB..=0x20BC, 0x2A53..=0x2A55,
    0x2D73..=0x2D77, 0x2F07..=0x2F0F, 0x2F11..=0x2F1F, 0x2F4D..=0x2F67, 0x2FC1..=0x2FC5,
    0x3D46..=0x3D4B, 0x3D98..=0x3D9D, 0x3DA5..=0x3DAC, 0x3DB2..=0x3DC3, 0x3DFD..=0x3E07,
    0x3E0F..=0x3E10, 0x3E44..=0x3E46, 0x3EA0..=0x3EA9, 0x3EF3..=0x3F09, 0x3FBA..=0x3FEE,
];

pub fn generate() -> anyhow::Result<Output> {
    let rom = build()?;
    let output = Output::default().file("roms/dos.rom", rom.bytes.clone());
    let labels = rom.label_file();
    let is_named = |line: &&str| !line.starts_with(macros::ENTRY_PREFIX);
    let labels: String = labels.split_inclusive('\n').filter(is_named).collect();
    let output = output.file("roms/dos.labels", labels);
    Ok(output.file("roms/dos.sym", symbol_file(&rom)).program("dos", rom))
}

/// The ROM as its source stands now, whatever `roms/` holds, with the watch on its entries.
pub fn config() -> anyhow::Result<DosConfig> {
    let rom = build()?;
    let landings = Some(landings(&rom).into_values().collect());
    Ok(DosConfig { rom: rom.bytes, landings, drives: DriveSettings::default() })
}

/// Puts each part of free code in the first gap that has room for it. The parts are measured in a
/// trial, in which they lie above the ROM and far apart.
fn build() -> anyhow::Result<Program> {
    let trial = assemble(|asm, number, part| {
        if number == 0 {
            asm.org(TRIAL_ORIGIN);
        }
        z80! { data { ds TRIAL_DISTANCE,GAP } }
        part(asm.label(format!("part_{number}")));
        asm.label(format!("part_{number}_end"));
    })?;
    let mut used = vec![false; 1 << u16::BITS];
    for (address, bytes, _) in trial.lines() {
        used[usize::from(address)..][..bytes.len()].fill(true);
    }
    let mut places = Vec::new();
    for number in 0..FREE.concat().len() {
        let [start, end] = ["", "_end"].map(|end| trial.address(&format!("part_{number}{end}")));
        let len = usize::from(end - start);
        let place = AREAS.into_iter().find_map(|area| first_gap(&used, area, len));
        let place =
            place.with_context(|| format!("no gap has room for {len} bytes of free code"))?;
        used[place..place + len].fill(true);
        places.push(place as u16);
    }
    Ok(assemble(|asm, number, part| part(asm.org(places[number])))?)
}

fn first_gap(used: &[bool], area: Range<usize>, len: usize) -> Option<usize> {
    let mut start = area.start;
    for address in area {
        if used[address] {
            start = address + 1;
        } else if address + 1 - start == len {
            return Some(start);
        }
    }
    None
}

/// `add` is given each part of free code, with its number.
fn assemble(add: impl Fn(&mut Asm, usize, Part)) -> Result<Program, Error> {
    let mut asm = Asm::new(0);
    asm.fill_with(GAP);
    FIXED.iter().for_each(|part| part(&mut asm));
    for (number, part) in FREE.concat().into_iter().enumerate() {
        add(&mut asm, number, part);
    }
    asm.finish()
}

/// Each address at which a jump or a return into this ROM finds what it expects. The host gives
/// them to `DosConfig::landings`.
fn landings(rom: &Program) -> BTreeMap<String, u16> {
    let entries = rom.symbols().filter(|(name, _)| name.starts_with(macros::ENTRY_PREFIX));
    let instructions = rom.source_map().map(|(address, _)| address);
    let within = instructions.filter(|at| OPEN_ROUTINES.iter().any(|routine| routine.contains(at)));
    let entries = entries.map(|(_, at)| at).chain(within).map(|at| (macros::entry_label(at), at));
    entries.chain(rom.return_points.iter().map(|&at| (format!("RETURN_{at:04X}"), at))).collect()
}

fn symbol_file(rom: &Program) -> String {
    landings(rom).iter().map(|(name, address)| format!("{name} {address:04X}\n")).collect()
}
