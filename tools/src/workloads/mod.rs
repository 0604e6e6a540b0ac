//! The loaders that `zxsnake timing` compares, on a disk of their own.
//!
//! The disk boots as far as `ready`. The host stops there, writes a plan of what to read, and
//! starts one of the loaders, which fills `buffer` and goes to `finished`. A plan is a list of
//! requests, each a count of sectors, a sector and a track; a count of 0 ends it.

mod classic;

use zxsnake::disk::{File, Geometry, Image, Name};

use crate::asm::*;
use crate::generated::Output;
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::READ_SECTORS;
use crate::{basic, loader};

/// Clear of BASIC, and of the memory that a Sinclair slows down.
const ORIGIN: u16 = 0x8000;
const BUFFER_BYTES: u16 = 20 * 1024;
const BUFFER: u16 = 0xFF00 - BUFFER_BYTES;
const PLAN_BYTES: usize = 64;
/// The interrupt table, handler and stack of whichever music loader runs.
const VECTORS: u16 = BUFFER - 0x100 - loader::VECTORS_SIZE as u16;
const STACK: u16 = BUFFER;

const DOS_COMMAND: u16 = 0x3D03;

const EXPORTS: [&str; 7] =
    ["ready", "finished", "plan", "buffer", "rom_loader", "game_loader", "classic_loader"];

pub fn generate() -> anyhow::Result<Output> {
    let program = program()?;
    let mut disk = Image::blank(Geometry::STANDARD, Name::new("timing")?);
    disk.add(&File::basic("boot", &boot(), Some(1))?)?;
    disk.add(&File::code("timing", ORIGIN, &program.bytes)?)?;
    Ok(Output::default()
        .file("tapes/timing.scl", disk.to_scl())
        .file("tapes/timing.sym", program.symbol_file(EXPORTS))
        .program("timing", program))
}

fn program() -> Result<Program, Error> {
    let mut a = Asm::new(ORIGIN);
    a.label("ready").ret();
    a.label("finished").di().halt();
    a.equ("buffer", BUFFER).var("plan", PLAN_BYTES);
    rom_loader(&mut a);
    game_loader(&mut a);
    classic::emit(&mut a);
    a.require_at_most("variables_end", VECTORS, "the timing workloads");
    a.finish()
}

/// Calls the DOS ROM once for each request of the plan.
fn rom_loader(a: &mut Asm) {
    a.proc("rom_loader").ld(IX, "plan").ld(HL, "buffer");
    a.label(".request").ld(A, at(IX + 0)).or(A).jump_if(Z, "finished");
    a.ld(B, A).ld(E, at(IX + 1)).ld(D, at(IX + 2)).ld(C, READ_SECTORS);
    a.push(IX).push(HL).call(CALL_FUNCTION).pop(HL).pop(IX);
    a.ld(A, H).add(A, at(IX + 0)).ld(H, A);
    a.inc(IX).inc(IX).inc(IX).jump(".request");
}

/// The game's own loader, given the plan's first request.
fn game_loader(a: &mut Asm) {
    a.proc("game_loader").ld(SP, STACK).call("loader_start").ld(HL, "plan");
    a.ld(B, at(HL)).inc(HL).ld(E, at(HL)).inc(HL).ld(D, at(HL));
    a.ld(HL, "buffer").call("loader_read").jump("finished");
    a.label("ignore_sector").ret();
    loader::emit(a, VECTORS, "ignore_sector");
}

fn boot() -> Vec<u8> {
    let load = format!("RANDOMIZE USR {DOS_COMMAND} : REM : LOAD \"timing\" CODE");
    let lines = [format!("CLEAR {}", ORIGIN - 1), load, format!("RANDOMIZE USR {ORIGIN}")];
    (1..).zip(lines).flat_map(|(number, source)| basic::line(number, &source)).collect()
}
