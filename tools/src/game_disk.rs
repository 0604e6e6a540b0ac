//! The game's disk: a `boot` that holds the music loader, then the picture, then each edition.
//!
//! `boot` reads the other files from the sectors that follow it, without the catalogue, so a copy
//! must keep them together and in order. MOVE does.

use zxsnake::disk::{File, Geometry, Image, Name};

use crate::asm::*;
use crate::game::{self, Banked, colour};
use crate::output::Output;
use crate::platform::basic::{PROG, RAMTOP, RECLAIM_1, SCREEN, VARS};
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::READ_SECTORS;
use crate::platform::hardware::{BASIC_48_PAGED, BORDER, PAGED_MEMORY, PAGING};
use crate::platform::variables::SECTORS_PER_TRACK;
use crate::platform::{cpu, display};
use crate::{basic, loader};

/// The loader, its vectors and its stack lie in uncontended memory that no bank hides, below the
/// 128K edition's resident code.
const LOADER: u16 = 0x8000;
const VECTORS: u16 = 0x8B00;
const STACK: u16 = 0x8D90;
/// The 48K edition belongs where the loader is, so it is loaded here and then moved by two
/// instructions that lie above it.
const STAGING: u16 = 0x8E00;
const MOVER: u16 = 0xFF00;
const BOOT_LINE: u16 = 1;

/// The first pixels of the screen's bottom row, and its attributes.
const LAST_ROW: u16 = display::PIXELS + 0x10E0;
const LAST_ROW_ATTRIBUTES: u16 = display::ATTRIBUTES + display::CELLS - display::COLUMNS as u16;

/// What the 128K edition is made of, each from the start of a sector: a bank, an address and bytes.
fn pieces(banked: &Banked) -> impl Iterator<Item = (u8, u16, &[u8])> {
    let banks = banked.banks.iter().map(|(bank, bytes)| (*bank, PAGED_MEMORY, &bytes[..]));
    banks.chain([(0, banked.program.origin, &banked.program.bytes[..])])
}

fn sectors(bytes: &[u8]) -> usize {
    bytes.len().div_ceil(256)
}

pub fn generate(game: &Program, banked: &Banked, picture: &[u8]) -> anyhow::Result<Output> {
    let mut joined = picture.to_vec();
    for (_, _, bytes) in pieces(banked) {
        joined.extend(bytes);
        joined.resize(sectors(&joined) * 256, 0);
    }
    let boot = boot(game, banked, picture)?;
    let line = basic::line_that_runs(BOOT_LINE, &moved_into_place(&boot)?.bytes);

    let mut disk = Image::blank(Geometry::STANDARD, Name::new("SNAKE")?);
    disk.add(&File::basic("boot", &line, Some(BOOT_LINE))?)?;
    disk.add(&File::code("title", SCREEN, &joined)?)?;
    disk.add(&File::code("snake", game.origin, &game.bytes)?)?;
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
            ld sp,STACK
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

fn boot(game: &Program, banked: &Banked, picture: &[u8]) -> Result<Program, Error> {
    let mut asm = Asm::new(LOADER);
    load_picture(&mut asm, picture);
    load_48k(&mut asm, game, banked);
    load_128k(&mut asm, banked);
    reading(&mut asm);
    progress(&mut asm);
    loader::emit(&mut asm, VECTORS, sym("progress"));
    z80! {
        require_at_most code_end,VECTORS,"the end of the loader"
        require_at_most STACK,{banked.program.origin},"the loader's stack"
    }
    asm.finish()
}

fn load_picture(asm: &mut Asm, picture: &[u8]) {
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
            ld b,sectors(picture) : call read
            ld a,display::COLUMNS-1 : ld (progress.step),a

            // Without paging, or with it locked, the second bank's number replaces the first's.
            ld hl,PAGED_MEMORY
            xor a : call page : ld (hl),a
            inc a : call page : ld (hl),a
            xor a : call page
            or (hl) : jump z,load_128k
            falls_into load_48k
    }
}

fn load_48k(asm: &mut Asm, game: &Program, banked: &Banked) {
    let skipped: usize = pieces(banked).map(|piece| sectors(piece.2)).sum();
    let (per_track, count) = (usize::from(SECTORS_PER_TRACK), sectors(&game.bytes));
    z80! {
        /// Destroys: everything
        proc load_48k
            ld hl,(loader::NEXT_SECTOR)         // H = the track, L = the sector
            ld de,(skipped / per_track) * 256 + skipped % per_track : add hl,de
            ld a,l : sub SECTORS_PER_TRACK
            if nc { ld l,a : inc h }
            ld (loader::NEXT_SECTOR),hl
            ld hl,{count} : ld (progress.whole),hl
            ld b,l
            ld hl,STAGING : call read
            call loader_stop
            di
            ld hl,.mover : ld de,MOVER
            ld bc,.end-.mover : ldir
            ld hl,STAGING : ld de,{game.origin}
            ld bc,game.bytes.len()
            jp MOVER

        data {
            .mover: bytes cpu::LDIR : db cpu::JP : dw game.address("disk_entry")
            .end:
        }
        require_at_most STAGING+256*count,MOVER,"the game's end"
    }
}

fn load_128k(asm: &mut Asm, banked: &Banked) {
    let count: usize = pieces(banked).map(|piece| sectors(piece.2)).sum();
    z80! {
        /// Destroys: everything
        proc load_128k
            ld hl,{count} : ld (progress.whole),hl
            for (bank, address, bytes) in pieces(banked) {
                ld a,{bank} : call page
                ld hl,{address}
                ld b,sectors(bytes) : call read
            }
            call loader_stop
            jp banked.program.address("disk_entry")

        /// Takes:    A = a bank
        /// Destroys: F, BC, D
        proc page
            ld d,a : set BASIC_48_PAGED.ilog2() as u8,d
            ld bc,PAGING : out (c),d
            ret
    }
}

fn reading(asm: &mut Asm) {
    z80! {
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

fn progress(asm: &mut Asm) {
    z80! {
        /// A snake grows along the bottom row as the code arrives.
        /// Destroys: AF, BC, DE, HL
        proc progress
            ld hl,(.share)
            ld de,0 : patch .step               // 0 while the picture loads
            add hl,de : ld (.share),hl
            ld de,1 : patch .whole              // the code's sectors
            sbc hl,de : ret c
            ld (.share),hl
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
            .share:  dw 0                  // the part of a column earned, out of the code's sectors
            .column: db low(LAST_ROW)
            .body:   db 0x00,0x00,0x7E,0xF7,0xE3,0xF7,0x7E,0x00
            .head:   db 0x00,0x00,0x78,0xEC,0xFF,0xF0,0x7C,0x00
        }
    }
}
