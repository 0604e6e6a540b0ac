//! Rectangles on the shadow screen, and their way to the real one.

use crate::asm::*;
use crate::game::art;
use crate::game::memory::{SHADOW, SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::platform::display;

use super::divide_by_8;

pub fn emit(asm: &mut Asm) {
    rectangles(asm);
    frame(asm);
    show(asm);
}

fn rectangles(asm: &mut Asm) {
    z80! {
        /// Takes:    DE = a place
        /// Gives:    DE = its address in the shadow
        /// Destroys: AF
        proc shadow_address
            ld a,e : or SHADOW_PAGE
            ld e,d : ld d,a
            ld a,e
            add a,a : add a,a : add a,a
            ld e,a
            ret

        /// Takes:    HL = eight bytes; DE = where to copy them
        /// Gives:    HL and DE past them
        /// Destroys: F
        proc copy_tile
            push bc
            for _ in 0..8 { ldi }
            pop bc
            ret

        /// Blanks a rectangle and paints it.
        /// Takes:    DE = its place; BC = its size; A = its attribute
        /// Destroys: F, HL
        proc erase
            push af : push bc : push de
            call shadow_address
            xor a
        .column:
            push bc
            ld h,d : ld l,e
        .cell:
            for _ in 0..8 { ld (hl),a : inc l }
            djnz .cell
            pop bc
            inc d
            dec c : jump nz,.column
            pop de : pop bc : pop af
            falls_into paint

        /// Gives a rectangle an attribute.
        /// Takes:    DE = its place; BC = its size; A = the attribute
        /// Destroys: F, HL
        proc paint
            push bc : push de
            ld hl,SHADOW+SHADOW_ATTRIBUTES
            push af
            ld a,e : ld e,d : ld d,a
            add hl,de                           // HL = its first attribute
            pop af
            ld e,l : ld d,b                     // each column starts from these
        .column:
            ld l,e : ld b,d
        .cell:
            ld (hl),a : inc l
            djnz .cell
            inc h
            dec c : jump nz,.column
            pop de : pop bc
            ret
    }
}

fn frame(asm: &mut Asm) {
    z80! {
        /// Draws the edge of a rectangle, and paints all of it.
        /// Takes:    HL = nine tiles, column by column; DE = its place; BC = its size; A = its
        ///           attribute
        /// Destroys: AF, BC, DE, HL
        proc frame
            push hl : call paint : pop hl
            call shadow_address
            dec b : dec b                       // B = the rows inside
            call .side
            dec c : dec c                       // C = the columns inside
            jump z,.right
        .across:
            push hl : push de
            call copy_tile
            ld a,b
            add a,a : add a,a : add a,a
            add a,e : ld e,a                    // past the rows inside
            call .bottom
            pop de : pop hl
            inc d
            dec c : jump nz,.across
        .right:
            ld a,3*8 : call index
            falls_into .side

        /// Takes:    HL = three tiles; DE = the top of a column in the shadow; B = the rows inside
        /// Gives:    HL past the tiles; D = the next column's page
        /// Destroys: AF
        proc .side
            push bc : push de
            call copy_tile
            inc b
            jump .count
        .down:
            push hl : call copy_tile : pop hl
        .count:
            djnz .down
            call .bottom
            pop de : pop bc
            inc d
            ret

        /// Draws the tile after a column's middle one.
        /// Takes:    HL = the middle tile; DE = where to draw
        /// Gives:    HL past the tile
        /// Destroys: AF, DE
        proc .bottom
            ld a,8 : call index
            jump copy_tile

        data {
            for (name, tiles) in art::FRAMES.pictures() {
                {format!("{name}_tiles")}: bytes tiles.bytes()
            }
        }
    }
}

fn show(asm: &mut Asm) {
    z80! {
        /// Takes:    C = a row; H = a column's page in the shadow
        /// Gives:    DE = the address of that cell's attribute on the real screen
        /// Destroys: AF
        proc screen_attribute
            ld a,c
            rrca : rrca : rrca
            ld d,a
            xor h : and 0b1110_0000 : xor h     // the row in the third, and the column
            ld e,a
            ld a,d : and 0b0000_0011            // the third of the screen
            or high(display::ATTRIBUTES) : ld d,a
            ret

        /// Copies a rectangle from the shadow to the real screen.
        /// Takes:    DE = its place; BC = its size
        /// Destroys: AF, C, E, HL
        proc show
            ld a,1 : ld (pointer_frozen),a
        .column:
            push bc : push de
            ld a,e : or SHADOW_PAGE : ld h,a
            ld c,d                              // C = the row
        .cell:
            call screen_attribute
            ld a,c : add a,SHADOW_ATTRIBUTES : ld l,a
            ld a,(hl) : ld (de),a
            ld a,c
            add a,a : add a,a : add a,a
            ld l,a                              // HL = the cell's pixels in the shadow
            ld a,c : and 0b0001_1000
            or high(display::PIXELS) : ld d,a   // DE = its pixels on the screen
            for _ in 0..8 {
                ld a,(hl) : ld (de),a
                inc l : inc d
            }
            inc c
            djnz .cell
            pop de : push de
            call repair_pointer
            pop de : pop bc
            inc e
            dec c : jump nz,.column
            xor a : ld (pointer_frozen),a
            ret

        /// Draws the pointer again if part of it may just have been shown over.
        /// Takes:    E = the column; D = the first row; C = the row after the last
        /// Destroys: AF, BC, DE, HL
        proc repair_pointer
            ld hl,(pointer_drawn)
            ld a,l : divide_by_8
            sub e : inc a
            cp 2 : ret nc                       // it is neither in this column nor the one before
            ld a,h : divide_by_8
            cp c : ret nc
            add a,2
            cp d : ret c
            jump redraw_pointer
    }
}
