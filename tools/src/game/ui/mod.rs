//! What every screen stands on: input, the pointer, drawing, text, and screens as data.
//!
//! A screen is a list of [`layout::Item`]s. `run` draws it on the shadow screen, shows it, and
//! calls the action of whatever is clicked; after the action it draws the screen afresh, so an
//! action only changes variables. Screens nest like calls.
//!
//! In contracts, a *place* in DE is E = the column and D = the row, a *pixel* is E = x and D = y,
//! and a *size* in BC is C = the width and B = the height, in characters.

mod draw;
mod events;
pub mod icons;
pub mod input;
pub mod layout;
mod pointer;
mod print;
mod render;
mod steps;
mod syllables;
pub mod text;

use crate::asm::*;

pub fn emit(asm: &mut Asm) {
    for part in [input::emit, pointer::emit, draw::emit, icons::emit] {
        part(asm);
    }
    for part in [print::emit, render::emit, events::emit, steps::emit, helpers] {
        part(asm);
    }
}

/// Two bytes as a register pair holds them: a place, or a size.
pub const fn pair(low: u8, high: u8) -> u16 {
    u16::from_le_bytes([low, high])
}

/// The macro that calls `show` for a fixed rectangle.
pub fn show_rectangle(asm: &mut Asm, [column, row, width, height]: layout::Rect) {
    z80! {
        ld de,pair(column, row) : ld bc,pair(width, height)
        call show
    }
}

/// The macro that turns a coordinate in A from pixels into characters. Destroys F.
fn divide_by_8(asm: &mut Asm) {
    z80! {
        rrca : rrca : rrca
        and 0b0001_1111
    }
}

fn helpers(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a table; A = an offset
        /// Gives:    HL = their sum; A = the byte there
        /// Destroys: F
        proc index
            add a,l : ld l,a
            adc a,h : sub l : ld h,a
            ld a,(hl)
            ret

        /// Takes:    HL = a table of words; A = a number below 128
        /// Gives:    HL = the word of that number
        /// Destroys: AF
        proc index_word
            add a,a : call index
            inc hl
            ld h,(hl) : ld l,a
            ret

        /// Takes:    HL = a routine
        /// Destroys: everything
        proc call_hl
            jp (hl)

        /// Takes:    A = the dividend; C = the divisor
        /// Gives:    B = the quotient; A = the remainder
        /// Destroys: F
        proc divide
            ld b,-1
            repeat { inc b : sub c } until c
            add a,c
            ret

        /// Takes:    HL and DE = two numbers
        /// Gives:    Z if they are equal; carry if HL is less
        /// Destroys: nothing
        proc compare
            or a
            unchanged hl { sbc hl,de : add hl,de }
            ret

        /// Takes:    HL and DE = two numbers
        /// Gives:    HL = the smaller
        /// Destroys: F
        proc smaller
            call compare : ret c
            ld h,d : ld l,e
            ret

        /// Takes:    HL and DE = two addresses; B = how many bytes
        /// Gives:    Z if they are the same
        /// Destroys: A, B, DE, HL
        proc same_bytes
            ld a,(de) : cp (hl) : ret nz
            inc hl : inc de
            djnz same_bytes
            ret

        /// Takes:    HL = an address; B = how many bytes; A = their value
        /// Gives:    HL past them
        /// Destroys: B
        proc fill
            ld (hl),a : inc hl
            djnz fill
            ret
    }
}
