//! Asks for up to eight characters, which can be clicked or typed.
//!
//! Someone who steers with Q, A, O, P and M needs those keys to click the letters, so they keep
//! steering until another key has been typed. For anyone else every key types from the start.

use zxsnake::snake::NAME_LENGTH;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::font::Face;
use crate::game::ui::input::{DELETE, ENTER};
use crate::game::ui::layout::*;
use crate::game::ui::{pair, show_rectangle};

use super::dialogs::{BUTTON_ROW, cancel_button};

const KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-. ";
const ACROSS: u8 = 13;
const DOWN: u8 = KEYS.len() as u8 / ACROSS;
const LEFT: u8 = 3;
const TOP: u8 = 14;
const QUESTION_Y: u8 = 84;
const FIELD: Rect = [11, 12, 10, 2];

fn layout() -> Vec<Item> {
    items![
        include("backdrop"),
        Item::Call(sym("print_message"), QUESTION_Y.expr()),
        call("draw_keys"),
        call("draw_typed"),
        spot([LEFT, TOP, 2, 2], "click_key").grid(ACROSS, DOWN),
        button([3, BUTTON_ROW, 8], YELLOW, "DELETE", "type_key").argument(DELETE),
        button([12, BUTTON_ROW, 8], GREEN, "OK", "answer"),
        cancel_button(21),
        set("on_key", "press_key"),
        screen_hint("how_to_type"),
        when("typing", 0, items![screen_hint("how_to_click")]),
    ]
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            typed:        ds NAME_LENGTH        // the answer, padded with spaces
            typed_length: ds 1
            secret:       ds 1                  // non-zero to show stars
            echo:         ds NAME_LENGTH + 2    // the answer as it is shown, with a cursor
        }

        data {
            keyboard:     screen layout()
            how_to_type:  hint "Type, and press ENTER. BREAK cancels."
            how_to_click: hint "Click the letters, or type (Q A O P M with SHIFT)"
        }
    }
    asking(asm);
    drawing(asm);
    editing(asm);
}

fn asking(asm: &mut Asm) {
    z80! {
        /// Asks for `typed`, and shows stars in its place.
        /// Takes:    HL = the question, as a message
        /// Gives:    carry if cancelled
        /// Destroys: everything
        proc ask_secret
            ld a,1
            jump ask_text.afresh

        /// Asks for `typed`.
        /// Takes:    HL = the question, as a message
        /// Gives:    carry if cancelled
        /// Destroys: everything
        proc ask_text
            xor a
        .afresh:
            ld (secret),a
            push hl
            ld hl,typed
            ld a,' '
            ld b,NAME_LENGTH : call fill
            jump ask_name.ask

        /// Asks for `typed`, and offers a name to start from.
        /// Takes:    HL = the question, as a message; DE = the name
        /// Gives:    carry if cancelled
        /// Destroys: everything
        proc ask_name
            push hl
            ex de,hl
            ld de,typed
            ld bc,NAME_LENGTH : ldir
            xor a : ld (secret),a
        .ask:
            ld hl,typed+NAME_LENGTH
            ld a,' '
            times NAME_LENGTH {
                dec hl
                cp (hl) : jump nz,.measured
            }
        .measured:
            ld a,b : ld (typed_length),a
            ld a,(clicked_by_key)
            cp 1 : sbc a,a                      // 0 for someone who steers with the keys
            ld (typing),a
            pop hl
            ld de,keyboard : call run_dialog
            ld a,0 : ld (typing),a              // not `xor a`, which would clear the carry
            ret

        /// Follows one of the above.
        /// Takes:    the carry that it gave
        /// Gives:    carry also if the answer is empty
        /// Destroys: A
        proc require_answer
            ret c
            ld a,(typed_length) : cp 1
            ret
    }
}

fn drawing(asm: &mut Asm) {
    let [column, row, width, height] = FIELD;
    z80! {
        /// Destroys: AF, BC, DE, HL
        proc draw_keys
            ld hl,key_characters
            ld d,TOP
        .row:
            ld e,LEFT
        .key:
            push de
            ld bc,pair(2, 2)
            ld a,dim(on(BLACK, WHITE)) : call draw_button
            dec e : dec e : dec e               // half a letter to the left
            ld a,(hl) : inc hl
            push hl
            ld c,Face::Bold as u8 : call print_character
            pop hl : pop de
            inc e : inc e
            ld a,e : cp LEFT+2*ACROSS
            jump c,.key
            inc d : inc d
            ld a,d : cp TOP+2*DOWN
            jump c,.row
            ret

        data {
            key_characters: bytes KEYS.bytes()
        }

        /// Destroys: AF, BC, DE, HL
        proc draw_typed
            ld hl,typed
            ld de,echo
            ld a,(typed_length)
            ld b,a : inc b
            jump .count
        .next:
            ld a,(secret) : or a
            ld a,(hl) : inc hl
            if nz { ld a,'*' }
            ld (de),a : inc de
        .count:
            djnz .next
            ex de,hl
            ld (hl),'_' : inc hl
            ld (hl),b                           // B = 0, which ends the text
            ld de,pair(column, row) : ld bc,pair(width, height)
            ld a,on(WHITE, BLUE) : call erase
            ld hl,echo
            ld de,pair(column * 8 + 8, row * 8 + 4)
            ld bc,Face::Bold as u8
            jump print

        /// Ends an action that has changed only the answer.
        /// Never returns.
        proc show_typed
            call draw_typed
            show_rectangle FIELD
            jump stay
    }
}

fn editing(asm: &mut Asm) {
    z80! {
        /// After a key has been typed, the steering keys type too.
        /// Takes:    A = the typed character
        /// Never returns.
        proc press_key
            cp ENTER : jump z,answer
            ld (typing),a
            ld hl,how_to_type : ld (screen_hint),hl
            jump type_key

        /// Takes:    A = the key's number on the screen
        /// Never returns.
        proc click_key
            ld hl,key_characters : call index
            falls_into type_key

        /// Takes:    A = a character, or DELETE
        /// Never returns.
        proc type_key
            ld c,a
            ld a,(typed_length) : ld b,a
            ld hl,typed : call index            // HL = the end of the answer
            ld a,c
            cp DELETE : jump z,.delete
            sub ' ' : or b
            jump z,stay                         // no answer begins with a space
            ld a,b
            cp NAME_LENGTH : jump nc,stay
            ld (hl),c
            inc a
            jump .changed
        .delete:
            ld a,b
            sub 1 : jump c,stay
            dec hl : ld (hl),' '
        .changed:
            ld (typed_length),a
            jump show_typed
    }
}
