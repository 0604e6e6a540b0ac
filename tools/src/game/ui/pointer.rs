//! The arrow. It is moved in the interrupt, before the beam reaches the picture, so it never
//! flickers, and it goes on moving while the next screen is being drawn on the shadow.
//!
//! Each line of a picture here is a mask and ink for one byte, and then for the byte to its right.
//! What the arrow covers is kept as such a picture too, with masks of zero.

use crate::asm::*;
use crate::game::art;
use crate::game::memory::SHADOW_PAGE;
use crate::platform::{cpu, display};

use super::pair;

const BYTES_IN_A_LINE: usize = 4;
const FIRST_PIXEL: u16 = pair(124, 145);

// The opcodes with which `overlay` may fetch the background.
const FROM_SCREEN: u8 = cpu::LD_A_FROM_DE;
const FROM_SHADOW: u8 = cpu::LD_A_FROM_HL;

/// For what need not be kept: the ROM, which ignores writes.
const DISCARD: u16 = 0;

/// The arrow's picture, moved right by so many pixels.
fn arrow(shift: u8) -> Vec<u8> {
    let [ink, outline] = ["ink", "outline"].map(|name| art::POINTER.picture(name).bytes());
    let shifted = |byte: u8| (u16::from(byte) << (8 - shift)).to_be_bytes();
    let line = |(outline, ink)| {
        let (outline, ink) = (shifted(outline), shifted(ink));
        [!outline[0], ink[0], !outline[1], ink[1]]
    };
    outline.into_iter().zip(ink).flat_map(line).collect()
}

pub fn emit(asm: &mut Asm) {
    let height = art::POINTER.picture("ink").height();
    let arrow_label = |shift: u8| format!("arrow_{shift}");
    z80! {
        variables {
            pointer_drawn: ds 2                 // the pixel at which the arrow is on the screen
            under_pointer: ds BYTES_IN_A_LINE * height
        }

        data {
            pointer:        dw FIRST_PIXEL
            pointer_frozen: db 1               // until the first screen is shown, and during `show`
        }

        /// Moves the arrow to `pointer`.
        /// Destroys: AF, BC, DE, HL
        proc move_pointer
            ld a,(pointer_frozen)
            or a : ret nz
            ld hl,(pointer)
            ld de,(pointer_drawn)
            call compare : ret z
            ld (pointer_drawn),hl
            ld hl,under_pointer
            ld bc,DISCARD                       // what this covers is the old arrow
            call overlay
            ld a,FROM_SCREEN
            jump draw_pointer

        /// For when part of the arrow has been shown over.
        /// Destroys: AF, BC, DE, HL
        proc redraw_pointer
            ld a,FROM_SHADOW
            falls_into draw_pointer

        /// Takes:    A = FROM_SCREEN or FROM_SHADOW, for the background
        /// Destroys: AF, BC, DE, HL
        proc draw_pointer
            ld (overlay.fetch_left),a
            ld (overlay.fetch_right),a
            ld de,(pointer_drawn)
            ld a,e : and 7
            ld hl,arrows : call index_word
            ld bc,under_pointer
            falls_into overlay

        /// Lays a picture on the real screen.
        /// Takes:    HL = the picture; DE = its pixel; BC = where to keep what it covers
        /// Destroys: AF, BC, DE, HL
        proc overlay
            push ix
            push hl : pop ix
            ld a,e
            rrca : rrca : rrca
            or SHADOW_PAGE
            ld h,a : ld l,d                     // HL = the same byte of the shadow, so L = y
            ld a,d : add a,{height}
            cp display::HEIGHT
            if nc { ld a,display::HEIGHT }
            ld (.end_y),a
        .line:
            ld a,l
            rrca : rrca : rrca
            xor l : and 0b0001_1000 : xor l     // the third of the screen, and the line in the cell
            and 0b0001_1111
            or high(display::PIXELS) : ld d,a
            ld a,l : add a,a : add a,a
            xor h : and 0b1110_0000 : xor h     // the row in the third, and the column
            ld e,a                              // DE = the byte of the real screen

            inc bc
            ld a,(de) : patch .fetch_left
            ld (bc),a
            and (ix+0) : or (ix+1)
            ld (de),a
            inc bc : inc bc
            inc h                               // Z past the last column, as memory ends there
            if nz {
                inc e
                ld a,(de) : patch .fetch_right
                ld (bc),a
                and (ix+2) : or (ix+3)
                ld (de),a
            }
            inc bc
            dec h

            ld de,BYTES_IN_A_LINE : add ix,de
            inc l : ld a,l
            cp 0 : patch .end_y
            jump c,.line
            pop ix
            ret

        data {
            arrows: words (0..8).map(arrow_label)
            for shift in 0..8 {
                {arrow_label(shift)}: bytes arrow(shift)
            }
        }
    }
}
