//! The arrow. It is moved in the interrupt, before the beam reaches the picture, so it never
//! flickers, and it goes on moving while the next screen is being drawn on the shadow.
//!
//! Each line of a picture here is masks for two bytes side by side, and then their ink. What the
//! arrow covers is kept as such a picture too, with masks of zero.
//!
//! The cells under the arrow get white ink on dark paper and black ink on light, so it shows on
//! every colour.

use crate::asm::*;
use crate::game::art;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::platform::{cpu, display};

use super::{divide_by_8, pair};

const BYTES_IN_A_LINE: usize = 4;
const FIRST_PIXEL: u16 = pair(124, 145);

// The opcodes with which `overlay` may fetch the background.
const FROM_SCREEN: u8 = cpu::LD_A_FROM_DE;
const FROM_SHADOW: u8 = cpu::LD_A_FROM_HL;

/// For what need not be kept: the ROM, which ignores writes.
const DISCARD: u16 = 0;

/// Pixels of the arrow's box that between them lie in every cell in which it has ink.
const SAMPLES: [(u8, u8); 6] = [(1, 1), (1, 6), (1, 10), (6, 1), (6, 6), (6, 10)];

const INK_BITS: u8 = 0b0000_0111;
/// Green, cyan, yellow and white paper have this bit.
const LIGHT_PAPER_BIT: u8 = 5;

/// The outline and the ink of each line.
fn arrow_lines() -> Vec<u8> {
    let [outline, ink] = ["outline", "ink"].map(|name| art::POINTER.picture(name).bytes());
    outline.into_iter().zip(ink).flat_map(<[u8; 2]>::from).collect()
}

pub fn emit(asm: &mut Asm) {
    pixels(asm);
    colours(asm);
}

fn pixels(asm: &mut Asm) {
    let height = art::POINTER.picture("ink").height();
    z80! {
        variables {
            pointer_drawn: ds 2                 // the pixel at which the arrow is on the screen
            arrow:         ds BYTES_IN_A_LINE * height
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
            push de
            ld a,l : call shift_arrow
            call restore_inks
            pop de
            ld hl,under_pointer
            ld bc,DISCARD                       // what this covers is the old arrow
            call overlay
            ld a,FROM_SCREEN
            jump draw_pointer

        /// Makes the picture `arrow`.
        /// Takes:    A = the pointer's x
        /// Destroys: AF, BC, DE, HL
        proc shift_arrow
            and 7 : ld (.shifts_skipped),a
            ld hl,.lines
            ld de,arrow
            ld c,0xFF                           // C inverts an outline into a mask
            times 2 * height {
                push hl
                ld l,(hl) : ld h,0
                jr .shifted : patch .shifts_skipped
                for _ in 0..8 { add hl,hl }
            .shifted:
                for half in [H, L] {
                    ld a,{half} : xor c
                    ld (de),a : inc de
                }
                ld a,c : cpl : ld c,a
                pop hl : inc hl
            }
            ret

        data {
            .lines: bytes arrow_lines()
        }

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
            ld (contrast_inks.fetch),a
            call contrast_inks
            ld de,(pointer_drawn)
            ld hl,arrow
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

            inc bc : inc bc
            ld a,(de) : patch .fetch_left
            ld (bc),a
            and (ix+0) : or (ix+2)
            ld (de),a
            inc bc
            inc h                               // Z past the last column, as memory ends there
            if nz {
                inc e
                ld a,(de) : patch .fetch_right
                ld (bc),a
                and (ix+1) : or (ix+3)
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
    }
}

fn colours(asm: &mut Asm) {
    const SAVED_SIZE: usize = 3 * SAMPLES.len();
    z80! {
        variables {
            saved_inks: ds SAVED_SIZE           // for each sample, an address and its attribute
        }

        /// Gives the arrow's cells an ink that shows on their paper.
        /// Destroys: AF, BC, DE, HL
        proc contrast_inks
            ld hl,saved_inks
            times SAMPLES.len() {
                push hl
                ld a,b
                ld hl,.samples-2 : call index_word
                ld de,(pointer_drawn)
                ld a,d : add a,h
                cp display::HEIGHT
                if nc { ld a,d }
                divide_by_8 : ld c,a            // C = the row
                ld a,e : add a,l
                if c { ld a,e }
                rrca : rrca : rrca
                or SHADOW_PAGE : ld h,a
                ld a,c : add a,SHADOW_ATTRIBUTES : ld l,a
                call screen_attribute
                ld a,(de) : patch .fetch
                pop hl
                ld (hl),e : inc hl
                ld (hl),d : inc hl
                ld (hl),a : inc hl
                ld a,(de) : or INK_BITS
                bit LIGHT_PAPER_BIT,a
                if nz { xor INK_BITS }
                ld (de),a
            }
            ret

        data {
            .samples: words SAMPLES.map(|(x, y)| pair(x, y))
        }

        /// Goes backwards, since a cell with several samples had its own ink only at the first.
        /// Destroys: AF, BC, DE, HL
        proc restore_inks
            ld hl,saved_inks+SAVED_SIZE
            times SAMPLES.len() {
                for saved in [C, D, E] { dec hl : ld {saved},(hl) }
                ld a,(de) : xor c
                and !INK_BITS : xor c
                ld (de),a
            }
            ret
    }
}
