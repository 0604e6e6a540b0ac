//! The game's disk: a `boot` that holds the music loader, then the picture, then the code.
//!
//! `boot` reads the two other files from the sectors that follow it, without the catalogue, so a
//! copy must keep the three together and in order. MOVE does.

use zxsnake::disk::{File, Geometry, Image, Name};

use crate::asm::*;
use crate::game::{self, colour};
use crate::output::Output;
use crate::platform::basic::{PROG, RAMTOP, RECLAIM_1, SCREEN, VARS};
use crate::platform::display;
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::READ_SECTORS;
use crate::platform::hardware::BORDER;
use crate::{basic, loader, picture};

/// The loader, its stack below it and its vectors lie where the game will keep its shadow screen.
const LOADER: u16 = 0xF000;
const VECTORS: u16 = 0xFC00;
const STACK_SIZE: u16 = 256;
const BOOT_LINE: u16 = 1;

/// The first pixels of the screen's bottom row, and its attributes.
const LAST_ROW: u16 = display::PIXELS + 0x10E0;
const LAST_ROW_ATTRIBUTES: u16 = display::ATTRIBUTES + display::CELLS - display::COLUMNS as u16;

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

fn moved_into_place(program: &Program) -> Result<Program, Error> {
    let mut asm = Asm::new(0);
    z80! {
        /// Runs at any address. Copies the program to where it belongs, and starts it.
        /// Takes:    BC = the address of this code
        /// Never returns.
        proc move_into_place
            di
            ld sp,{program.origin}
            ld hl,.program : add hl,bc
            ld de,{program.origin}
            ld bc,program.bytes.len() : ldir
            jp {program.origin}

        data {
            .program: bytes &program.bytes
        }
    }
    asm.finish()
}

fn boot(game: &Program, picture_sectors: u8, code_sectors: u8) -> Result<Program, Error> {
    let mut asm = Asm::new(LOADER);
    load(&mut asm, game, picture_sectors, code_sectors);
    progress(&mut asm, code_sectors);
    loader::emit(&mut asm, VECTORS, sym("progress"));
    let game_end = usize::from(game.origin) + usize::from(code_sectors) * 256;
    z80! {
        require_at_most code_end,VECTORS,"the end of the loader"
        require_at_most {game_end},LOADER-STACK_SIZE,"the game's end"
    }
    asm.finish()
}

fn load(asm: &mut Asm, game: &Program, picture_sectors: u8, code_sectors: u8) {
    z80! {
        /// Destroys: everything
        proc boot
            // The BASIC line that brought this code reaches into the game's memory, so it goes.
            ld de,(PROG)
            ld hl,(VARS) : call RECLAIM_1
            ld hl,game::RAMTOP : ld (RAMTOP),hl
            xor a : out (BORDER),a
            ld hl,display::ATTRIBUTES
            ld de,display::ATTRIBUTES+1
            ld bc,display::CELLS-1
            ld (hl),a : ldir

            call loader_start
            ld hl,SCREEN
            ld b,{picture_sectors} : call read
            ld a,display::COLUMNS-1 : ld (progress.step),a
            ld hl,{game.origin}
            ld b,{code_sectors} : call read
            call loader_stop
            jp game.address("disk_entry")

        /// Reads the next sectors. What the loader cannot read is left to the ROM, which tries
        /// harder and then tells the user.
        /// Takes:    B = how many; HL = where to put them
        /// Destroys: everything
        proc read
            ld de,(loader::NEXT_SECTOR)
            push hl : push de : push bc
            call loader_read
            pop bc : pop de : pop hl
            ret nc
            push hl : push de : push bc
            call loader_stop
            pop bc : pop de : pop hl
            ld c,READ_SECTORS : call CALL_FUNCTION
            jump loader_start
    }
}

fn progress(asm: &mut Asm, sectors: u8) {
    z80! {
        /// A snake grows along the bottom row as the code arrives.
        /// Destroys: AF, BC, DE, HL
        proc progress
            ld a,(.share)
            add a,0 : patch .step               // 0 while the picture loads
            ld (.share),a
            sub {sectors} : ret c
            ld (.share),a
            ld hl,.column
            ld c,(hl) : inc (hl)
            ld de,.body : call .draw
            inc c
            falls_into .draw

        /// Takes:    DE = a sprite; C = the low byte of its cell's address
        /// Gives:    DE = the next sprite
        /// Destroys: AF, B, HL
        proc .draw
            ld h,high(LAST_ROW) : ld l,c
            times 8 {
                ld a,(de) : ld (hl),a
                inc de : inc h
            }
            ld h,high(LAST_ROW_ATTRIBUTES)
            ld (hl),colour::GREEN
            ret

        data {
            .share:  db 0                  // the part of a column earned, out of the code's sectors
            .column: db low(LAST_ROW)
            .body:   db 0x00,0x00,0x7E,0xF7,0xE3,0xF7,0x7E,0x00
            .head:   db 0x00,0x00,0x78,0xEC,0xFF,0xF0,0x7C,0x00
        }
    }
}
