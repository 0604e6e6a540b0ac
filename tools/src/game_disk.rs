//! The game's disk: a `boot` that holds the music loader, then the picture, then the code.
//!
//! `boot` reads the two other files from the sectors that follow it, without the catalogue, so a
//! copy must keep the three together and in order. MOVE does.

use zxsnake::disk::{File, Geometry, Image, Name};

use crate::asm::*;
use crate::game::{self, colour};
use crate::generated::Output;
use crate::platform::basic::{PROG, RAMTOP, RECLAIM_1, SCREEN, VARS};
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::READ_SECTORS;
use crate::platform::hardware::BORDER;
use crate::{basic, loader, picture};

/// The loader, its stack below it and its vectors lie where the game will keep its shadow screen.
const LOADER: u16 = 0xF000;
const VECTORS: u16 = 0xFC00;
const BOOT_LINE: u16 = 1;

const ATTRIBUTES: u16 = 0x5800;
const LAST_ROW: u16 = 0x50E0;
const COLUMNS: u8 = 32;

pub fn generate() -> anyhow::Result<Output> {
    let game = game::build()?;
    let title = File::code("title", SCREEN, &picture::screen())?;
    let code = File::code("snake", game.origin, &game.bytes)?;
    let boot = boot(&game, title.sectors(), code.sectors())?;
    let line = basic::line_that_runs(BOOT_LINE, &moved_into_place(&boot)?.bytes);

    let mut disk = Image::blank(Geometry::STANDARD, Name::new("SNAKE")?);
    for file in [File::basic("boot", &line, Some(BOOT_LINE))?, title, code] {
        disk.add(&file)?;
    }
    Ok(Output::default().file("tapes/snake.trd", disk.to_trd()).program("boot", boot))
}

/// Code that runs at any address in BC, and copies `program` to where it belongs.
fn moved_into_place(program: &Program) -> Result<Program, Error> {
    let mut a = Asm::new(0);
    a.di().ld(SP, program.origin).ld(HL, "program").add(HL, BC);
    a.ld(DE, program.origin).ld(BC, program.bytes.len()).ldir().jp(program.origin);
    a.label("program").bytes(&program.bytes);
    a.finish()
}

fn boot(game: &Program, picture_sectors: u8, code_sectors: u8) -> Result<Program, Error> {
    let mut a = Asm::new(LOADER);
    // The BASIC line that brought this code reaches into the game's memory, so it is deleted.
    a.proc("boot")
        .ld(DE, at(PROG))
        .ld(HL, at(VARS))
        .call(RECLAIM_1)
        .ld(HL, game::RAMTOP)
        .ld(at(RAMTOP), HL);
    a.xor(A)
        .out_a(BORDER)
        .ld(HL, ATTRIBUTES)
        .ld(DE, ATTRIBUTES + 1)
        .ld(BC, 767)
        .ld(at(HL), A)
        .ldir();

    a.call("loader_start").ld(HL, SCREEN).ld(B, picture_sectors).call("read");
    a.ld(A, COLUMNS - 1).ld(at(sym("progress.step") + 1), A);
    a.ld(HL, game.origin).ld(B, code_sectors).call("read");
    a.call("loader_stop").jp(game.address("disk_entry"));

    // Reads the next B sectors to HL. What the loader cannot read is left to the ROM, which tries
    // harder and then tells the user.
    a.proc("read").ld(DE, at(loader::NEXT_SECTOR)).push(HL).push(DE).push(BC).call("loader_read");
    a.pop(BC).pop(DE).pop(HL).ret_if(NC);
    a.push(HL).push(DE).push(BC).call("loader_stop").pop(BC).pop(DE).pop(HL);
    a.ld(C, READ_SECTORS).call(CALL_FUNCTION).jump("loader_start");

    progress(&mut a, code_sectors);
    loader::emit(&mut a, VECTORS, "progress");
    a.require_at_most("code_end", VECTORS, "the end of the loader");
    a.require_at_most(
        usize::from(game.origin) + usize::from(code_sectors) * 256,
        LOADER - 256,
        "the game's end",
    );
    a.finish()
}

/// A snake grows along the bottom row as the code arrives.
fn progress(a: &mut Asm, sectors: u8) {
    a.proc("progress").ld(A, at(".share")).label(".step").add(A, 0).ld(at(".share"), A);
    a.sub(sectors).ret_if(CY).ld(at(".share"), A);
    a.ld(HL, ".column").ld(C, at(HL)).inc(at(HL)).ld(DE, ".sprites").call(".draw").inc(C);
    a.label(".draw")
        .ld(H, LAST_ROW >> 8)
        .ld(L, C)
        .times(8, |a| a.ld(A, at(DE)).ld(at(HL), A).inc(DE).inc(H));
    a.ld(H, (ATTRIBUTES >> 8) + 2).ld(at(HL), colour::GREEN).ret();

    a.label(".share").db([0]).label(".column").db([LAST_ROW & 0xFF]);
    let body = [0x00, 0x00, 0x7E, 0xF7, 0xE3, 0xF7, 0x7E, 0x00];
    let head = [0x00, 0x00, 0x78, 0xEC, 0xFF, 0xF0, 0x7C, 0x00];
    a.label(".sprites").bytes(&body).bytes(&head);
}
