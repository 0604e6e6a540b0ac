//! Messages and questions, in a panel under the banner.

use std::panic::Location;

use zxsnake::snake::record;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::{BANNER_ROWS, DRAFT, in_slot};
use crate::game::ui::input::ENTER;
use crate::game::ui::layout::*;
use crate::game::ui::{self, pair};

use super::SLOTS;

pub const TITLE_Y: u8 = (BANNER_ROWS + 1) * 8 + 4;
pub const BODY_Y: u8 = TITLE_Y + 21;
pub const BUTTON_ROW: u8 = 20;
const BODY_WIDTH: usize = 224;

/// The macro for a title and a paragraph.
#[track_caller]
pub fn message(asm: &mut Asm, title: &str, body: &str) {
    ui::text::emit(asm, title, Location::caller());
    ui::text::emit(asm, &ui::text::wrap(body, BODY_WIDTH), Location::caller());
}

pub fn cancel_button(column: u8) -> Spot {
    button([column, BUTTON_ROW, 8], CYAN, "CANCEL", "cancel")
}

/// The banner over an empty panel.
fn backdrop() -> Vec<Item> {
    let panel = Item::Panel([0, BANNER_ROWS, 32, HINT_ROW - BANNER_ROWS], RED);
    items![clear(), call("draw_banner"), panel]
}

fn ok_only() -> Vec<Item> {
    let ok = button([12, BUTTON_ROW, 8], GREEN, "OK", "answer");
    items![include("dialog"), ok, set("on_key", "answer_on_enter")]
}

fn yes_or_cancel() -> Vec<Item> {
    items![
        include("dialog"),
        button([7, BUTTON_ROW, 8], YELLOW, "YES", "answer"),
        cancel_button(17)
    ]
}

fn slot_choices() -> Vec<Item> {
    let choice = |slot: u8| {
        let place = [3 + slot % 2 * 14, 14 + slot / 2 * 3, 12];
        let name = in_slot(slot, record::NAME);
        let label = format!("{}  {{name {name}}}", slot + 1);
        Item::from(button(place, SLOT_COLOURS[usize::from(slot)], &label, "answer").argument(slot))
    };
    let mut list = items![include("dialog")];
    list.extend(SLOTS.map(choice));
    list.push(cancel_button(12).into());
    list
}

pub fn emit(asm: &mut Asm) {
    messages(asm);
    slot_questions(asm);
}

fn messages(asm: &mut Asm) {
    z80! {
        variables {
            message: ds 2
        }

        data {
            backdrop: screen backdrop()
            dialog:   screen items![include("backdrop"), Item::Call(sym("print_message"), BODY_Y.expr())]
        }

        /// Takes:    A = the y of its paragraph
        /// Destroys: AF, BC, DE, HL
        proc print_message
            push af
            ld hl,(message)
            ld de,pair(MIDDLE_X, TITLE_Y - 4)
            ld bc,text(0, 0, "").heading().centred().colour(YELLOW).style()
            call print                          // HL = the paragraph
            pop af : ld d,a
            ld bc,text(0, 0, "").centred().colour(WHITE).style()
            jump print

        /// Takes:    DE = a screen; HL = its message
        /// Gives:    A = its answer; carry if it was cancelled
        /// Destroys: everything
        proc run_dialog
            ld (message),hl
            ex de,hl
            jump run

        /// Waits for OK.
        /// Takes:    HL = the message
        /// Destroys: everything
        proc show_message
            ld de,.screen
            jump run_dialog

        data {
            .screen: screen ok_only()
        }

        /// Takes:    A = the typed character
        /// Never returns.
        proc answer_on_enter
            cp ENTER : jump z,answer
            jump stay

        /// Takes:    HL = the question, as a message
        /// Gives:    carry unless the answer is YES
        /// Destroys: everything
        proc confirm
            ld de,.screen
            jump run_dialog

        data {
            .screen: screen yes_or_cancel()
        }
    }
}

fn slot_questions(asm: &mut Asm) {
    z80! {
        equ draft_name,DRAFT+record::NAME

        /// Takes:    HL = the question, as a message
        /// Gives:    A = the slot, which is also in `subject`; carry if cancelled
        /// Destroys: everything
        proc ask_slot
            ld de,.screen : call run_dialog
            ld (subject),a
            ret

        data {
            .screen: screen slot_choices()
        }

        /// Asks where the draft shall go, and whether it may.
        /// Gives:    A = the slot that it took; carry if cancelled
        /// Destroys: everything
        proc place_draft
            ld hl,.where : call ask_slot
            ret c
            ld hl,.whether : call confirm
            ret c
            ld a,(subject)
            or a                                // `take_slot` keeps this clear carry
            jump take_slot

        data {
            .where:   message "WHICH SLOT?","Choose a slot for {name draft_name}."
            .whether: message "REPLACE {snake subject}?",
                "{name draft_name} will take the place of {snake subject}.\n\nA snake that is \
                replaced is gone, unless it has been saved with FILE or is one of the RIVALS."
        }
    }
}
