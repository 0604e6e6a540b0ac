//! The top of the loading picture, which heads most screens. It is kept column by column: the
//! pixels, then the attributes.

use crate::asm::*;
use crate::platform::display;

use super::banks;
use super::memory::{BANNER, BANNER_ROWS, BANNER_SIZE, SHADOW_ATTRIBUTES, SHADOW_PAGE};

pub fn emit(asm: &mut Asm) {
    keeping(asm);
    if banks::is_128k(asm) { drawing_from_bank(asm) } else { drawing(asm) }
}

fn keeping(asm: &mut Asm) {
    z80! {
        /// Copies the top of the loading picture from the real screen.
        /// Destroys: AF, BC, DE, HL
        proc keep_banner
            ld de,BANNER
            ld l,0                              // L = the column
        .column:
            push hl
            ld h,high(display::PIXELS)
            ld c,BANNER_ROWS
        .cell:
            times 8 {
                ld a,(hl) : ld (de),a
                inc de : inc h
            }
            ld h,high(display::PIXELS)
            call .down : jump nz,.cell
            pop hl : push hl
            ld h,high(display::ATTRIBUTES)
            ld c,BANNER_ROWS
            repeat {
                ld a,(hl) : ld (de),a : inc de
                call .down
            } until z
            pop hl
            inc l
            bit display::COLUMNS.ilog2() as u8,l : jump z,.column
    }
    if banks::is_128k(asm) {
        z80! {
            ld hl,BANNER : ld de,banks::KEPT_BANNER
            ld bc,BANNER_SIZE : call write_spare
        }
    }
    z80! {
            ret

        /// Takes:    HL = a cell on the real screen; C = the rows to go
        /// Gives:    HL = the cell below; C = one fewer; Z if that is none
        /// Destroys: A
        proc .down
            ld a,display::COLUMNS : call index
            dec c
            ret
    }
}

fn drawing(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL
        proc draw_banner
            ld hl,BANNER
            ld d,SHADOW_PAGE
            repeat {
                ld e,0
                ld bc,8*BANNER_ROWS : ldir
                ld e,SHADOW_ATTRIBUTES
                ld c,BANNER_ROWS : ldir
                inc d                           // Z past the last column, as memory ends there
            } until z
            ret
    }
}

fn drawing_from_bank(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL
        proc draw_banner
            ld hl,banks::KEPT_BANNER
            ld d,SHADOW_PAGE
            repeat {
                ld e,0
                ld bc,8*BANNER_ROWS : call read_spare
                ld e,SHADOW_ATTRIBUTES
                ld c,BANNER_ROWS : call read_spare
                inc d                           // Z past the last column, as memory ends there
            } until z
            ret
    }
}
