//! Painting in LOGIC. A *stroke* lasts from a click on the large card until fire is let go. It puts
//! the same in each cell that the pointer passes, and is one change for UNDO.

use zxsnake::snake::{CARD_CELLS, Cell};

use crate::asm::*;
use crate::game::banks;
use crate::game::ui::layout::hint;

use super::cards::MIDDLE;
use super::logic::{EDITOR, SIDE};

const HEAD: u8 = Cell::HEAD.to_byte();

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            stroke_is_new: ds 1                 // 1 until it has changed a cell
        }
    }
    strokes(asm);
    cells(asm);
}

/// Ends an action that has changed only the edited card, and has shown it.
fn end_edit(asm: &mut Asm) {
    if banks::is_128k(asm) {
        z80! { jump show_tally }
    } else {
        z80! { jump stay }
    }
}

fn strokes(asm: &mut Asm) {
    z80! {
        /// A stroke that begins on a cell which already has the brush's sign rubs out.
        /// Takes:    A = the cell's number
        /// Never returns.
        proc paint_stroke
            ld e,a
            ld a,(brush) : call with_modifiers
            ld d,a
            call edited_cell
            if z {
                ld hl,.notice : call notify
                jump stay
            }
            cp d
            if z { ld d,0 }
            ld a,1 : ld (stroke_is_new),a
        .paint:
            repeat {
                push de : call put_cell : pop de
                call follow_drag
            } until z
            push de : call show_card : pop de
        .wait:
            push de
            call take_step
            call hover
            pop de
            ld a,(was_pressed) : push af        // read first, so that no last move is missed
            call follow_drag
            pop bc : jump nz,.paint
            ld a,(clicked) : or a
            if z {
                or b
                if nz { halt : jump .wait }
            }
            end_edit

        data {
            .notice: hint "That is your head. To move it, choose its sign."
        }

        /// Goes one cell towards the pointer, so that a quick drag leaves no gaps, even if it runs
        /// off the card. The head is not dragged, since it would rub out what it passed.
        /// Takes:    E = the stroke's cell; D = what it paints
        /// Gives:    Z if it stays there; E = its cell
        /// Destroys: A, BC, HL
        proc follow_drag
            ld a,d
            cp HEAD : ret z
            ld hl,(dragged_to)
            ld a,(clicked)
            dec a : ret z                       // that pixel belongs to another click
            ld c,16
            for (axis, first) in [(L, EDITOR[0]), (H, EDITOR[1])] {
                ld a,{axis} : sub {first * 8}
                if c { xor a }
                cp 16*SIDE
                if nc { ld a,16*SIDE-1 }
                call divide : ld {axis},b
            }
            ld a,e
            ld c,SIDE : call divide             // A and B = the cell's column and row
            ld c,e
            cp l
            if nz {
                inc e
                if nc { dec e : dec e }
            }
            ld a,b : sub h
            if nz {
                ld a,SIDE
                if nc { ld a,0-SIDE }
            }
            add a,e : ld e,a
            cp c
            ret
    }
}

fn cells(asm: &mut Asm) {
    z80! {
        /// A missing card has the head that it will get.
        /// Takes:    E = the number of a cell of the edited card
        /// Gives:    Z if it is the head; A = what it holds; HL = its address; C = 0 if the card is
        ///           missing
        /// Destroys: B
        proc edited_cell
            call edited_card
            call count_cells
            ld a,e : call index
            ld a,e : sub MIDDLE
            or c : ret z
            ld a,(hl) : cp HEAD
            ret

        /// Takes:    E = the number of a cell of the edited card; D = what it is to hold
        /// Destroys: AF, BC, DE, HL
        proc put_cell
            call edited_cell : ret z
            cp d : ret z
            push hl : push de : push bc
            ld hl,stroke_is_new : srl (hl)
            call c,remember_edited
            pop bc : pop de
            call edited_card
            ld a,d : cp HEAD
            if z {
                ld bc,CARD_CELLS : cpir
                if z { dec hl : ld (hl),0 }     // the head leaves its old cell
            } else {
                inc c : dec c
                if z {
                    ld a,MIDDLE : call index
                    ld (hl),HEAD                // a new card gets its head
                }
            }
            pop hl
            ld (hl),d
            ld a,d
            or a : ret nz
            // A head alone would match every time, and hide all later cards.
            call edited_card
            call count_cells
            dec c : ret nz
            jump blank_edited
    }
}
