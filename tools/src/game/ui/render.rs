//! Draws a list of [`super::layout`] items, and notes its spots for the event loop.

use crate::asm::*;
use crate::game::colour::WHITE;
use crate::platform::display;

use super::layout::{COLOURED_BIT, Op};
use super::pair;
use super::syllables::FIRST_LOW_CODE;

// Offsets in a spot, from its first operand.
pub const OPCODE: i8 = -1;
pub const COLUMN: u8 = 0;
pub const ROW: u8 = 1;
pub const WIDTH: u8 = 2;
pub const HEIGHT: u8 = 3;
pub const ACROSS: u8 = 4;
pub const DOWN: u8 = 5;
pub const ARGUMENT: u8 = 6;
pub const ACTION: u8 = 7;
pub const HINT: u8 = 9;

const MOST_SPOTS: usize = 40;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            spots:     ds 2 * (MOST_SPOTS + 1)  // the addresses of the screen's spots, and a zero
            spots_end: ds 2
        }
    }
    drawing(asm);
    items(asm);
    spots(asm);
}

fn drawing(asm: &mut Asm) {
    z80! {
        /// Draws the running screen afresh, and shows all of it.
        /// Destroys: everything
        proc redraw
            call reset_handlers
            ld hl,0 : ld (spots),hl
            ld hl,spots : ld (spots_end),hl
            ld hl,(screen) : call draw_items
            call forget_hover
            call draw_hint
            ld de,pair(0, 0)
            ld bc,pair(display::COLUMNS, display::ROWS)
            jump show

        /// Runs each item's routine, with its first four operands in E, D, C and B and with HL
        /// after them. The routine moves HL past any more. A text reads its own.
        /// Takes:    HL = a list of items
        /// Destroys: everything
        proc draw_items
            ld a,(hl) : inc hl
            or a : ret z
            ld de,draw_items : push de          // the routine returns to here
            jp m,item_text
            push hl
            ld hl,.routines-2 : call index_word
            ex (sp),hl
            ld e,(hl) : inc hl
            ld d,(hl) : inc hl
            ld c,(hl) : inc hl
            ld b,(hl) : inc hl
            ret                                 // into the routine

        data {
            .routines: words Op::ALL.map(|op| format!("item_{op:?}").to_lowercase())
        }
    }
}

fn items(asm: &mut Asm) {
    z80! {
        equ item_picture,item_spot

        /// Takes:    A = its opcode; HL = the address of its x
        /// Gives:    HL = the next item
        /// Destroys: AF, BC, DE
        proc item_text
            call read_text
            jump print

        /// Takes:    A = a text's opcode; HL = the address of its x
        /// Gives:    HL, DE and BC as `print` takes them
        /// Destroys: F
        proc read_text
            ld e,(hl) : inc hl
            ld d,(hl) : inc hl
            ld c,a : ld b,0
            bit COLOURED_BIT,c : ret z
            ld b,(hl) : inc hl
            ret

        /// Takes:    DE = the place; BC = the size; HL = the address of the attribute
        /// Gives:    HL = the next item
        /// Destroys: AF
        proc item_erase
            ld a,(hl) : inc hl
            push hl : call erase : pop hl
            ret

        /// Takes:    DE = the place; BC = the size; HL = the address of the attribute
        /// Gives:    HL = the next item
        /// Destroys: AF, BC, DE
        proc item_panel
            ld a,(hl) : inc hl
            push hl : push de : push bc
            ld hl,panel_tiles : call frame
            pop bc : pop de
            inc d : inc e                       // the rectangle inside the frame
            dec b : dec b
            dec c : dec c
            ld a,WHITE : call paint
            pop hl
            ret

        /// Takes:    DE = the place; C = the icon; B = its attribute
        /// Destroys: AF, BC
        proc item_icon
            push hl : call draw_icon : pop hl
            ret

        /// Takes:    DE = the place; C = the card's cell
        /// Destroys: AF, BC
        proc item_cell
            push hl : call draw_cell : pop hl
            ret

        /// Takes:    DE = the routine; BC = its value
        /// Destroys: everything but HL
        proc item_call
            push hl
            ld h,b : ld l,c : ld a,c
            call .call_de
            pop hl
            ret

        /// Takes:    DE = a routine
        /// Destroys: everything
        proc .call_de
            push de
            ret

        /// Takes:    DE = the variable; BC = its value
        /// Destroys: DE
        proc item_set
            ex de,hl
            ld (hl),c : inc hl : ld (hl),b
            ex de,hl
            ret

        /// Takes:    DE = the variable; C = the value; HL = the items inside; B = their length
        /// Gives:    HL = the next item to draw
        /// Destroys: AF
        proc item_if
            ld a,(de) : cp c : ret z
            ld a,b
            jump index

        /// Takes:    DE = the variable; C = the value; HL = the items inside; B = their length
        /// Gives:    HL = the next item to draw
        /// Destroys: AF
        proc item_unless
            ld a,(de) : cp c : ret nz
            ld a,b
            jump index
    }
}

fn spots(asm: &mut Asm) {
    z80! {
        /// Adds a spot to `spots`.
        /// Takes:    HL = the address of its ACROSS
        /// Gives:    HL past its hint
        /// Destroys: AF
        proc item_spot
            push de
            ld de,0-ACROSS : add hl,de
            ex de,hl                            // DE = the spot
            ld hl,(spots_end)
            ld (hl),e : inc hl
            ld (hl),d : inc hl
            ld (spots_end),hl
            inc hl : ld (hl),0                  // a high byte of 0 ends the list
            ld hl,HINT : add hl,de
            pop de
        .hint:
            ld a,(hl) : inc hl
            cp FIRST_LOW_CODE : jump nc,.hint
            or a : ret z
            inc hl : inc hl                     // past a field's address
            jump .hint

        /// Takes:    DE = the place; BC = the size; HL = the address of its ACROSS
        /// Gives:    HL = the next item
        /// Destroys: AF, BC, DE
        proc item_button
            call item_spot
            ld a,(hl) : inc hl                  // A = the attribute
            call draw_button
            ld c,(hl) : inc hl                  // C = the label's style
            ld b,0
            jump print

        /// Draws an empty button.
        /// Takes:    DE = its place; BC = its size; A = its attribute
        /// Gives:    DE = the pixel on which to centre its label
        /// Destroys: AF
        proc draw_button
            push hl : push de : push bc
            ld hl,button_tiles : call frame
            pop bc : pop de : pop hl
            call pixel_place
            ld a,c : add a,a : add a,a          // half its width
            add a,e : ld e,a
            ld a,d : add a,4 : ld d,a
            ret
    }
}
