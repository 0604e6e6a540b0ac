//! The actions of LOGIC, apart from `painting`. A card is always either missing or has exactly one head.

use zxsnake::snake::{CARD_CELLS, Cell, MAX_CARDS, NAME_LENGTH, Sign, record};

use crate::asm::*;
use crate::game::banks;
use crate::game::memory::{SECTOR, UNDO};
use crate::game::ui::layout::hint;

use super::dialogs::message;

/// Where the head of a new card is.
pub const MIDDLE: usize = CARD_CELLS / 2;

// What `tool` will do with the next small card that is clicked.
pub const COPYING: u8 = 1;
pub const SWAPPING: u8 = 2;

/// Judging nine cards can take a fifth of a second, so it waits for a pause as long as this.
const JUDGING_FRAMES: u8 = 15;

/// The steps lie in a ring, two to a page. Each holds two cards, each after its number.
const UNDO_STEPS: u8 = 16;
pub const UNDO_SIZE: u16 = 128 * UNDO_STEPS as u16;
const _: () = assert!(UNDO + UNDO_SIZE <= SECTOR);

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            card_number: ds 1                   // of the edited card, from 1
            tool:        ds 1                   // COPYING, SWAPPING or 0
            brush:       ds 1                   // the chosen sign
            brush_not:   ds 1                   // Cell::NOT or 0
            brush_group: ds 1                   // from 1, or 0
            undo_next:   ds 1                   // the step to write next
            undo_count:  ds 1
        }

        /// Gives:    carry unless it was closed with RUN
        /// Destroys: everything
        proc open_logic
            call require_current : ret c
            ld a,1
            falls_into open_card

        /// Opens LOGIC for the current snake.
        /// Takes:    A = the number of the card to edit
        /// Gives:    carry unless it was closed with RUN
        /// Destroys: everything
        proc open_card
            ld (card_number),a
            ld a,Sign::EnemyTail as u8 : ld (brush),a
            xor a
            ld (brush_not),a : ld (brush_group),a
            falls_into reopen_logic

        /// Opens LOGIC with the card and the brush that it had.
        /// Gives:    carry unless it was closed with RUN
        /// Destroys: everything
        proc reopen_logic
            xor a
            ld (undo_count),a : ld (tool),a
    }
    if banks::is_128k(asm) {
        z80! {
            ld (was_tested),a
            ld hl,verdicts
            ld b,MAX_CARDS : call fill
            doubt_verdicts
        }
    }
    z80! {
            ld hl,logic
            jump run
    }
    brush(asm);
    whole_cards(asm);
    undoing(asm);
    renaming(asm);
}

/// What other screens use too.
pub fn emit_resident(asm: &mut Asm) {
    z80! {
        /// Gives:    HL = the edited card
        /// Destroys: AF
        proc edited_card
            ld a,(card_number)
            falls_into card_address

        /// Takes:    A = a card's number
        /// Gives:    HL = that card of the current snake
        /// Destroys: AF
        proc card_address
            push bc
            ld b,a
            call current_record
            call nth_card
            pop bc
            ret

        /// Takes:    H = the first page of a record; B = a card's number
        /// Gives:    HL = that card
        /// Destroys: AF, B
        proc nth_card
            ld l,record::CARDS
        .next:
            dec b : ret z
            ld a,CARD_CELLS : call index
            jump .next

        /// Takes:    HL = a card
        /// Gives:    C = how many of its cells are not "anything"
        /// Destroys: AF, B
        proc count_cells
            push hl
            ld c,0
            times CARD_CELLS {
                ld a,(hl) : inc hl
                or a
                if nz { inc c }
            }
            pop hl
            ret
    }
}

/// Notes that the verdicts on the cards may have changed. Destroys A.
fn doubt_verdicts(asm: &mut Asm) {
    if banks::is_128k(asm) {
        z80! { ld a,JUDGING_FRAMES : ld (judging_wait),a }
    }
}

fn brush(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the sign
        /// Never returns.
        proc choose_sign
            ld (brush),a
            jump show_palette

        /// Never returns.
        proc toggle_not
            ld hl,brush_not
            ld a,(hl) : xor Cell::NOT : ld (hl),a
            jump show_palette

        /// Takes:    A = the group
        /// Never returns.
        proc toggle_group
            ld hl,brush_group : cp (hl)
            if z { xor a }
            ld (hl),a
            jump show_palette

        /// Takes:    A = a sign
        /// Gives:    A = the cell, with the brush's NOT and group if the sign takes them
        /// Destroys: F, HL
        proc with_modifiers
            cp Sign::Empty as u8 : ret c
            ld hl,brush_not : or (hl)
            ld l,a
            ld a,(brush_group)
            rrca : rrca : rrca
            or l
            ret
    }
}

/// Ends the action with a notice if the card whose number is in A is past the limit.
fn refuse_if_shut(asm: &mut Asm) {
    if banks::is_128k(asm) {
        z80! {
            ld b,a : call is_past_limit
            if c {
                ld hl,too_many_cards : call notify
                jump stay
            }
            ld a,b
        }
    }
}

fn whole_cards(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL
        proc clear_card
            call remember_edited
            falls_into blank_edited

        /// Destroys: AF, B, HL
        proc blank_edited
            call edited_card
            xor a
            ld b,CARD_CELLS
            jump fill

        /// Chooses a tool, or puts it down if it was chosen already.
        /// Takes:    A = COPYING or SWAPPING
        /// Destroys: AF, HL
        proc begin_tool
            ld hl,tool : cp (hl)
            if z {
                xor a : ld (hl),a
                ret
            }
            ld (hl),a
            cp COPYING
            ld hl,where_to_copy
            if nz { ld hl,what_to_swap }
            jump notify

        /// A digit is as good as a click on its card.
        /// Takes:    A = the typed character
        /// Destroys: AF, BC, DE, HL
        proc type_card
            sub '1'
            cp MAX_CARDS : jump nc,stay
            falls_into click_card

        /// Uses the tool, if there is one, and makes the clicked card the edited one.
        /// Takes:    A = the card's number - 1
        /// Destroys: AF, BC, DE, HL
        proc click_card
            inc a
            refuse_if_shut
            push af
            ld hl,tool
            ld c,(hl) : ld (hl),0               // C = the tool
            inc c : dec c
            if nz {
                push bc : push af
                call remember
                pop af : pop bc
                call card_address
                ex de,hl                        // DE = the clicked card
                call edited_card
                times CARD_CELLS {
                    ld a,c : cp SWAPPING
                    ld a,(de) : push af
                    ld a,(hl) : ld (de),a
                    pop af
                    if z { ld (hl),a }
                    inc hl : inc de
                }
            }
            pop af
            ld (card_number),a
            ret
    }
}

fn undoing(asm: &mut Asm) {
    z80! {
        /// Gives:    HL = the step that `undo_next` names
        /// Destroys: AF
        proc undo_step
            ld a,(undo_next) : and UNDO_STEPS-1
            rra
            ld l,0 : rr l                       // L = which half of the page
            add a,high(UNDO) : ld h,a
            ret

        /// Keeps the edited card, which is about to change.
        /// Destroys: AF, BC, DE, HL
        proc remember_edited
            ld a,(card_number)
            falls_into remember

        /// Keeps a card and the edited one, which are about to change.
        /// Takes:    A = the card's number
        /// Destroys: AF, BC, DE, HL
        proc remember
            push af
            call undo_step
            ex de,hl
            pop af : call .keep
            ld a,(card_number) : call .keep
            ld hl,undo_next : inc (hl)
            ld hl,undo_count
            ld a,(hl) : cp UNDO_STEPS
            if c { inc (hl) }
        .changed:
            doubt_verdicts
            ld a,(current)
            jump note_snake_change

        /// Takes:    A = a card's number; DE = where to write that and the card
        /// Gives:    DE past them
        /// Destroys: AF, BC, HL
        proc .keep
            ld (de),a : inc de
            call card_address
            ld bc,CARD_CELLS : ldir
            ret

        /// Destroys: AF, BC, DE, HL
        proc undo
            ld hl,undo_count
            ld a,(hl) : or a
            if z {
                ld hl,.notice : call notify
                jump stay
            }
            dec (hl)
            ld hl,undo_next : dec (hl)
            call undo_step
            call .restore
            call .restore
            jump remember.changed

        /// Puts a kept card back, and makes it the edited one.
        /// Takes:    HL = its number, and then the card
        /// Gives:    HL past them
        /// Destroys: AF, BC, DE
        proc .restore
            ld a,(hl) : ld (card_number),a
            inc hl
            ex de,hl : call card_address : ex de,hl
            ld bc,CARD_CELLS : ldir
            ret

        data {
            .notice: hint "There is nothing to undo"
        }
    }
}

fn renaming(asm: &mut Asm) {
    z80! {
        /// A snake that is kept in a file of its own gets a new file, of its new name.
        /// Destroys: everything
        proc rename_snake
            call current_record
            ld l,record::NAME
            push hl
            ld de,.question : ex de,hl
            call ask_name
            call require_answer
            pop de
            ret c
            ld hl,typed
            ld bc,NAME_LENGTH : ldir
            ld a,(current) : call forget_kept_file
            jump remember.changed

        data {
            .question: message "RENAME","Give it a name of one to eight letters."
        }
    }
}
