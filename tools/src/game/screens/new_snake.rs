//! NEW SNAKE: a name, a password and a slot.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::arenas;
use crate::game::memory::DRAFT;
use crate::game::ui::layout::hint;

use super::dialogs::message;

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc new_snake
            ld de,DRAFT : call unpack_blank
            ld de,DRAFT+record::ARENA
            ld a,(arena_number)                 // a snake that names no arena is at home in classic
            cp arenas::number_of("classic") : call nz,copy_arena_name
            repeat {
                ld hl,.name : call ask_text
                ret c
                call require_answer
            } until nc
            ld e,record::NAME : call .keep
            ld hl,.password : call ask_text
            ret c
            ld e,record::PASSWORD : call .keep
            call place_draft : ret c            // A = the slot
            push af : call note_snake_change : pop af
            call has_password
            ld hl,.unlock_it
            if z { ld hl,.teach_it }
            jump notify

        /// Copies what was typed to the draft.
        /// Takes:    E = the offset in the record
        /// Destroys: F, BC, DE, HL
        proc .keep
            ld d,high(DRAFT)
            ld hl,typed
            ld bc,NAME_LENGTH : ldir
            ret

        data {
            .name:      message "NEW SNAKE","Give it a name of one to eight letters."
            .password:  message "ITS PASSWORD","It cannot be changed later. It may be empty."
            .unlock_it: hint "Now click the padlock of {snake subject}, to unlock it"
            .teach_it:  hint "Now click LOGIC, to give {snake subject} a card"
        }
    }
}
