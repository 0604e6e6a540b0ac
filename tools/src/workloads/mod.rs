//! The loaders that `zxsnake timing` compares, on a disk of their own.
//!
//! The disk boots as far as `ready`. The host stops there, writes a plan of what to read, and
//! starts one of the loaders, which fills `buffer` and goes to `finished`. A plan is a list of
//! requests, each a count of sectors, a sector and a track; a count of 0 ends it.

mod classic;

use zxsnake::disk::{File, Geometry, Image, Name};

use crate::asm::*;
use crate::output::Output;
use crate::platform::entries::function::READ_SECTORS;
use crate::platform::entries::{CALL_FUNCTION, RUN_COMMAND};
use crate::{basic, loader};

/// Clear of BASIC, and of the memory that a Sinclair slows down.
const ORIGIN: u16 = 0x8000;
const BUFFER_BYTES: u16 = 20 * 1024;
const BUFFER: u16 = 0xFF00 - BUFFER_BYTES;
const PLAN_BYTES: usize = 64;
/// The interrupt table, handler and stack of whichever music loader runs.
const VECTORS: u16 = BUFFER - 0x100 - loader::VECTORS_SIZE as u16;
const STACK: u16 = BUFFER;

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
    let mut asm = Asm::new(ORIGIN);
    z80! {
        equ buffer,BUFFER

        variables {
            plan: ds PLAN_BYTES
        }

        /// Destroys: nothing
        proc ready
            ret

        /// Never returns.
        proc finished
            di
            halt : never_returns
    }
    rom_loader(&mut asm);
    game_loader(&mut asm);
    classic::emit(&mut asm);
    z80! { require_at_most variables_end,VECTORS,"the timing workloads" }
    asm.finish()
}

fn rom_loader(asm: &mut Asm) {
    z80! {
        /// Calls the DOS ROM once for each request of the plan.
        /// Never returns.
        proc rom_loader
            ld ix,plan
            ld hl,buffer
        .request:
            ld a,(ix+0)
            or a : jump z,finished
            ld b,a                              // B = the count
            ld e,(ix+1) : ld d,(ix+2)           // E = the sector, D = the track
            ld c,READ_SECTORS
            push ix : push hl
            call CALL_FUNCTION
            pop hl : pop ix
            ld a,h : add a,(ix+0) : ld h,a
            inc ix : inc ix : inc ix
            jump .request
    }
}

fn game_loader(asm: &mut Asm) {
    z80! {
        /// The game's own loader, given the plan's first request.
        /// Never returns.
        proc game_loader
            ld sp,STACK
            call loader_start
            ld hl,plan
            ld b,(hl) : inc hl
            ld e,(hl) : inc hl
            ld d,(hl)
            ld hl,buffer : call loader_read
            jump finished

        /// Destroys: nothing
        proc ignore_sector
            ret
    }
    loader::emit(asm, VECTORS, sym("ignore_sector"));
}

fn boot() -> Vec<u8> {
    let load = format!("RANDOMIZE USR {RUN_COMMAND} : REM : LOAD \"timing\" CODE");
    let lines = [format!("CLEAR {}", ORIGIN - 1), load, format!("RANDOMIZE USR {ORIGIN}")];
    (1..).zip(lines).flat_map(|(number, source)| basic::line(number, &source)).collect()
}
