//! A DOS ROM for the Beta 128 that is compatible with TR-DOS 5.04T. `docs/dos-rom.md` describes it
//! from the outside.
//!
//! Programs jump into the middle of a TR-DOS ROM, so the code here is of two kinds. **Fixed** code
//! stands at the addresses that they expect, and its registers and T-states are part of its
//! contract. **Free** code is the rest, packed into areas that programs are not known to enter.
//! Every byte left over is a restart that reports the address.
//!
//! From the bottom up: `controller` moves bytes, `drive` moves sectors, `catalogue`, `load` and
//! `save` move files; `functions` offers these to machine code, and `commands`, with `parser` and
//! `prompt`, to people. `calls` holds the way in and out. `macros` has `entry`, `basic`,
//! `print` and `fail_if`.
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
mod parser;
mod prompt;
mod reset;
mod save;
mod snapshot;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::asm::{Asm, Error, Program, z80};
use crate::output::Output;
use crate::platform::cpu;

const ROM_LEN: u16 = 0x4000;
const GAP: u8 = cpu::RST | macros::UNSUPPORTED;

type Part = fn(&mut Asm);

const FIXED: [Part; 9] = [
    reset::fixed,
    calls::fixed,
    console::fixed,
    controller::fixed,
    drive::fixed,
    format::fixed,
    snapshot::fixed,
    prompt::fixed,
    fragments::fixed,
];

const FREE: [(Range<u16>, &[Part]); 5] = [
    (0x0800..0x1000, &[reset::free, calls::free, console::free, drive::free, format::free]),
    (0x1000..0x1800, &[catalogue::free, load::free, save::free, copy::free, functions::free]),
    (0x2100..0x2399, &[listing::free]),
    (0x239B..0x2700, &[prompt::free, controller::free, snapshot::free]),
    (0x3280..0x3900, &[parser::free, commands::free]),
];

pub fn generate() -> anyhow::Result<Output> {
    let rom = build()?;
    let output = Output::default().file("roms/dos.rom", rom.bytes.clone());
    Ok(output.file("roms/dos.sym", symbol_file(&rom)).program("dos", rom))
}

fn build() -> Result<Program, Error> {
    let mut asm = Asm::new(ROM_LEN - 1);
    asm.fill_with(GAP);
    z80! { data { db GAP } }
    FIXED.iter().for_each(|part| part(&mut asm));
    for (area, parts) in FREE {
        asm.org(area.start);
        parts.iter().for_each(|part| part(&mut asm));
        let end = asm.here();
        asm.require_at_most(end, area.end, "the end of an area of free code");
    }
    asm.finish()
}

/// Each address at which a jump or a return into this ROM finds what it expects. The host gives
/// them to `DosConfig::landings`.
fn symbol_file(rom: &Program) -> String {
    let names = rom.symbols().map(|(name, _)| name);
    let entries = rom.symbol_file(names.filter(|name| name.starts_with(macros::ENTRY_PREFIX)));
    let returns = BTreeSet::from_iter(&rom.return_points);
    returns.iter().fold(entries, |file, at| file + &format!("RETURN_{at:04X} {at:04X}\n"))
}
