//! The game's disk: a `boot` that holds the music loader, and two files of code.
//!
//! | File | Holds |
//! |---|---|
//! | `title` | the picture, the 48K edition, and the campaign |
//! | `snake` | the picture again, which saves a seek, and what the 128K edition starts with |
//!
//! These are the first release's three files, so an upgrade needs no more room in the catalogue.
//! `boot` reads the other files from the sectors that follow it, without the catalogue, so a copy
//! must keep them together and in order. MOVE does.

use zxsnake::disk::{File, Geometry, Image, Name};
use zxsnake::snake::slots;

use crate::asm::*;
use crate::game::{self, Banked, Piece, colour};
use crate::platform::basic::{PROG, RAMTOP, RECLAIM_1, SCREEN, VARS};
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::READ_SECTORS;
use crate::platform::hardware::{BASIC_48_PAGED, BORDER, PAGED_MEMORY, PAGING};
use crate::platform::variables::{SECTORS_PER_TRACK, SYSTEM_SECTOR};
use crate::platform::{cpu, display};
use crate::{basic, loader};

/// The loader, its vectors and its stack lie in uncontended memory that no bank hides, below the
/// 128K edition's resident code.
const LOADER: u16 = 0x8000;
const STACK: u16 = VECTORS;
const STACK_SIZE: u16 = 256;
const VECTORS: u16 = 0x8B00;
/// The 48K edition belongs where the loader is, so it is loaded here and then moved by two
/// instructions that lie above it.
const STAGING: u16 = 0x8E00;
const MOVER: u16 = 0xFF00;
const READ_AHEAD_SECTORS: usize = 2 * slots::COPY_SIZE / 256;
const BOOT_SECTORS: usize = 7;
const BOOT_LINE: u16 = 1;

/// The first pixels of the screen's bottom row, and its attributes.
const LAST_ROW: u16 = display::PIXELS + 0x10E0;
const LAST_ROW_ATTRIBUTES: u16 = display::ATTRIBUTES + display::CELLS - display::COLUMNS as u16;

fn sectors(pieces: &[&Piece]) -> usize {
    pieces.iter().map(|piece| piece.sectors()).sum()
}

/// The disk, and the program in its `boot`.
pub fn build(game: &Program, banked: &Banked, picture: &[u8]) -> anyhow::Result<(Image, Program)> {
    let (picture, small) = (Piece::new(0, SCREEN, picture), Piece::new(0, STAGING, &game.bytes));
    let mut title: Vec<_> = [&picture, &small].into_iter().chain(&banked.later).collect();
    // Part of a track takes almost as long to read as all of it, so `snake` begins one.
    let before = BOOT_SECTORS + sectors(&title);
    let gap = before.next_multiple_of(SECTORS_PER_TRACK.into()) - before;
    let padding = Piece::new(0, 0, &vec![0; 256 * gap]);
    title.push(&padding);
    let snake: Vec<_> = [&picture].into_iter().chain(&banked.first).collect();
    let boot = boot(game, &banked.program, &title, &snake)?;
    let line = basic::line_that_runs(BOOT_LINE, &moved_into_place(&boot)?.bytes);

    let mut disk = Image::blank(Geometry::STANDARD, Name::new("SNAKE")?);
    disk.add(&File::basic("boot", &line, Some(BOOT_LINE))?)?;
    for (name, pieces) in [("title", title), ("snake", snake)] {
        let bytes: Vec<u8> = pieces.iter().flat_map(|piece| piece.bytes.clone()).collect();
        disk.add(&File::code(name, SCREEN, &bytes)?)?;
    }
    Ok((disk, boot))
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

fn boot(
    game: &Program,
    banked: &Program,
    title: &[&Piece],
    snake: &[&Piece],
) -> Result<Program, Error> {
    let mut asm = Asm::new(LOADER);
    start(&mut asm, title, snake);
    load_48k(&mut asm, game, title[0], title[1]);
    load_128k(&mut asm, banked, title, snake);
    reading(&mut asm);
    progress(&mut asm);
    loader::emit_scattering(&mut asm, VECTORS, sym("progress"), Some(sym("find_page")));
    let resident = banked.origin & 0xFF00;
    z80! {
        require_at_most code_end,STACK-STACK_SIZE,"the end of the loader"
        require_at_most VECTORS+loader::VECTORS_SIZE,{resident},"the end of the loader's vectors"
    }
    asm.finish()
}

fn start(asm: &mut Asm, title: &[&Piece], snake: &[&Piece]) {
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

            // Without paging, or with it locked, the second bank's number replaces the first's.
            ld hl,PAGED_MEMORY
            xor a : call page : ld (hl),a
            inc a : call page : ld (hl),a
            xor a : call page
            or (hl)
            ld hl,(loader::NEXT_SECTOR)
            push af : push hl
            ld b,sectors(title) : call skip
            ld b,sectors(snake) : call skip
            ld (read_ahead_place),hl
            pop hl : pop af
            jump z,load_128k
            falls_into load_48k
    }
}

fn load_48k(asm: &mut Asm, game: &Program, picture: &Piece, small: &Piece) {
    z80! {
        /// Destroys: everything
        proc load_48k
            ld hl,SCREEN
            ld b,picture.sectors() : call read
            ld a,small.sectors() : ld b,a
            ld (progress.whole),a
            ld a,1 : ld (progress.delay),a
            ld hl,STAGING : call read
            xor a : ld (progress.delay),a       // the bar is full
            ld de,0 : patch read_ahead_place
            ld (loader::NEXT_SECTOR),de
            ld (game.address("read_ahead_place")-{game.origin}+STAGING),de
            ld hl,game::READ_AHEAD
            ld b,READ_AHEAD_SECTORS : call read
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
        require_at_most STAGING+small.bytes.len(),game::READ_AHEAD,"the game's end"
    }
}

/// One call of the loader reads all the pieces, as if to the pages from 1 up. It also fetches the
/// catalogue and what is most likely the slots file, which would take the ROM a second.
fn load_128k(asm: &mut Asm, banked: &Program, title: &[&Piece], snake: &[&Piece]) {
    let read_ahead = Piece::new(0, game::READ_AHEAD, &[0; 256 * READ_AHEAD_SECTORS]);
    let pieces = [snake, &[&read_ahead]].concat();
    // The bar waits for all of the track in which the picture ends.
    let delay = snake[0].sectors() + usize::from(SECTORS_PER_TRACK);
    z80! {
        /// Takes:    H and L = the first track and sector of `title`
        /// Destroys: everything
        proc load_128k
            ld b,sectors(&title[..2]) : call skip
            ld (.later_place),hl
            ld b,sectors(&title[2..]) : call skip
            push hl

            ld hl,game::CATALOGUE
            ld de,0                             // track 0, sector 0
            ld b,SYSTEM_SECTOR+1 : call loader_read
            pop de : push de
            if nc {
                ld a,sectors(&pieces)-{delay} : ld (progress.whole),a
                ld a,{delay} : ld (progress.delay),a
                ld (find_page.is_used),a
                ld hl,0x100
                ld b,sectors(&pieces) : call loader_read
            }
            push af : call loader_stop : pop af
            pop de
            ld hl,(read_ahead_place)
            if c { call read_by_rom : ld hl,0 }
            xor a : call page
            ld (banked.address("read_ahead_place")),hl
            ld hl,0 : patch .later_place
            ld (banked.address("later_place")),hl
            jp banked.address("disk_entry")

        /// Takes:    H and L = a track and a sector; B = how many to skip
        /// Gives:    H and L = the track and the sector after them
        /// Destroys: F, B
        proc skip
            inc b
            jump .count
        .next:
            inc l
            bit SECTORS_PER_TRACK.ilog2() as u8,l
            if nz { ld l,0 : inc h }
        .count:
            djnz .next
            ret

        /// Takes:    D and E = the first track and sector
        /// Destroys: everything
        proc read_by_rom
            ld (loader::NEXT_SECTOR),de
            ld hl,pieces
            times snake.len() {
                push bc
                ld a,(hl) : call page
                inc hl : ld a,(hl)
                inc hl : ld b,(hl)
                inc hl : push hl
                sub b : ld h,a : ld l,0
                ld de,(loader::NEXT_SECTOR)
                ld c,READ_SECTORS : call CALL_FUNCTION
                pop hl : pop bc
            }
            ret

        data {
            pieces:
            for piece in &pieces {
                db {piece.bank},high({piece.address}+piece.bytes.len()),piece.sectors()
            }
        }
    }
    paging(asm);
}

fn paging(asm: &mut Asm) {
    z80! {
        /// Takes:    H = a sector's number among all the pieces, from 1
        /// Gives:    H = its page, in the bank that is now paged in
        /// Destroys: BC, DE, L
        proc find_page
            push af
            ld a,0 : patch .is_used
            or a
            if nz {
                ld a,h : dec a
                ld hl,pieces-1
                repeat {
                    inc hl : ld e,(hl)          // E = a piece's bank
                    inc hl : ld d,(hl)          // D = the page after its last
                    inc hl : sub (hl)
                } until c
                add a,d : ld h,a
                ld a,e : call page
            }
            pop af
            ret

        /// Takes:    A = a bank
        /// Destroys: BC, D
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
            ld a,0xFF : patch .delay            // the sectors to come before it starts
            dec a
            if nz { ld (.delay),a : ret }
            ld hl,(.share)
            ld de,display::COLUMNS-2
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
