//! Steps the pointer from spot to spot, for a player with keys or a joystick.
//!
//! A step goes to the nearest spot in its direction, where each part of a grid counts as a spot.

use crate::asm::*;

use super::render::{ACROSS, COLUMN, DOWN, HEIGHT, ROW, WIDTH};

/// A spot may lie this many characters further to the side than it lies ahead.
const SIDEWAYS_SLACK: u8 = 3;
/// The arrow points this many pixels above a spot's lower edge, so that it hides little of it.
const LIFT: u8 = 5;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            least_distance: ds 1
            nearest:        ds 2                // the pixel at which to point
        }

        /// Makes the step in `wanted_step`, if there is one.
        /// Destroys: AF, BC, DE, HL, IX
        proc take_step
            ld a,(wanted_step)
            or a : ret z
            ld (steering),a
            ld de,(pointer) : ld (nearest),de
            call seek_cell
            ld a,0xFF : ld (least_distance),a
        .spot:
            call next_spot : jump z,.done
            push hl
            ld d,(ix+ROW) : ld b,(ix+DOWN)
        .row:
            ld e,(ix+COLUMN) : ld c,(ix+ACROSS)
            repeat {
                push bc : call .consider : pop bc
                ld a,e : add a,(ix+WIDTH) : ld e,a
                dec c
            } until z
            ld a,d : add a,(ix+HEIGHT) : ld d,a
            djnz .row
            pop hl
            jump .spot
        .done:
            ld hl,(nearest) : ld (pointer),hl
            ld (click_guard),a                  // A is 0 here
            ld (wanted_step),a
            ret

        /// Takes:    IX = a spot; DE = the place of a part of its grid
        /// Destroys: AF, BC, HL
        proc .consider
            ld hl,0
            ld a,(wanted_step) : ld c,a
            for (axis, offset, size) in [(E, 0, WIDTH), (D, 1, HEIGHT)] {
                ld a,(sought_cell+{offset}) : sub {axis}
                ld b,(ix+{size}) : call .measure
                ret nz
            }
            ld a,l : add a,SIDEWAYS_SLACK
            cp h : ret c
            // A character to the side counts as six ahead, so that steps keep to their line.
            ld a,h : add a,a : add a,h
            add a,a : add a,l
            ld hl,least_distance
            cp (hl) : ret nc
            ld (hl),a
            call spot_pixel : ld (nearest),hl
            ret

        /// Measures along one axis, whose two directions are the lowest bits of C.
        /// Takes:    A = how far the pointer is past the spot's start, with carry if it is short of
        ///           it; B = the spot's size; C = the directions; L = the distance ahead so far
        /// Gives:    NZ if the spot does not lie that way; C = the other directions; L = the
        ///           distance ahead; H = the distance to the side
        /// Destroys: A, B
        proc .measure
            if c {
                neg : ld b,0b01                 // B = the direction in which it lies
            } else {
                sub b : inc a
                ld b,0b10
                if c { xor a : ld b,a }
            }
            push af
            ld a,c
            rrc c : rrc c
            and 0b11
            if z {
                pop af : ld h,a
                xor a
                ret
            }
            xor b
            if nz { pop hl : ret }
            pop af : add a,l : ld l,a
            xor a
            ret

        /// Takes:    IX = a spot; DE = the place of a part of its grid
        /// Gives:    HL = the pixel at which to point at it
        /// Destroys: AF
        proc spot_pixel
            ld a,d : add a,(ix+HEIGHT)
            add a,a : ld h,a
            ld a,e : add a,a
            add a,(ix+WIDTH) : ld l,a
            add hl,hl : add hl,hl
            ld a,h : sub LIFT : ld h,a
            ret

        /// Brings the pointer to the first spot of a new screen, unless it follows the mouse.
        /// Destroys: AF, C, DE, HL, IX
        proc point_at_first_spot
            ld hl,spots
            call next_spot : ret z
            ld e,(ix+COLUMN) : ld d,(ix+ROW)
            call spot_pixel
            falls_into steer_to

        /// Moves the pointer, unless it follows the mouse.
        /// Takes:    HL = the pixel
        /// Destroys: nothing
        proc steer_to
            push af
            ld a,(steering) : or a
            if nz { ld (pointer),hl }
            pop af
            ret
    }
}
