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
//! `prompt`, to people. `calls` holds the way in and out. A routine may lose AF, BC, DE and HL
//! unless its comment says otherwise; none touches IX or IY.

mod calls;
mod catalogue;
mod commands;
mod console;
mod controller;
mod copy;
mod drive;
mod emit;
mod format;
mod fragments;
mod functions;
mod listing;
mod load;
mod parser;
mod prompt;
mod reset;
mod save;
mod snapshot;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::asm::{Asm, Error, Program};
use crate::generated::Output;

const ROM_LEN: u16 = 0x4000;
const GAP: u8 = emit::restart(emit::UNSUPPORTED);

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
    let mut a = Asm::new(0);
    a.fill_with(GAP).org(ROM_LEN - 1).db([GAP]);
    FIXED.iter().for_each(|part| part(&mut a));
    for (area, parts) in FREE {
        a.org(area.start);
        parts.iter().for_each(|part| part(&mut a));
        let end = a.here();
        a.require_at_most(end, area.end, "the end of an area of free code");
    }
    a.finish()
}

/// The landings: each address at which a jump or a return into this ROM finds what it expects.
fn symbol_file(rom: &Program) -> String {
    let names = rom.symbols().map(|(name, _)| name);
    let entries = rom.symbol_file(names.filter(|name| name.starts_with(emit::ENTRY_PREFIX)));
    let returns = BTreeSet::from_iter(&rom.return_points);
    returns.iter().fold(entries, |file, at| file + &format!("RETURN_{at:04X} {at:04X}\n"))
}
