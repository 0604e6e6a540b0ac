//! Messages and questions, in a panel under the banner. Each takes a [`message`] in HL, and
//! returns carry if the player cancels.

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

/// Emits a title and a paragraph under a label.
pub fn message(a: &mut Asm, label: &str, title: &str, body: &str) {
    ui::text::emit(a.label(label), title);
    ui::text::emit(a, &ui::text::wrap(body, 224));
}

pub fn cancel_button(column: u8) -> Spot {
    button([column, BUTTON_ROW, 8], CYAN, "CANCEL", "cancel")
}

pub fn emit(a: &mut Asm) {
    a.var("message", 2);
    screen(
        a,
        "backdrop",
        items![
            clear(),
            call("draw_banner"),
            Item::Panel([0, BANNER_ROWS, 32, HINT_ROW - BANNER_ROWS], RED),
        ],
    );
    screen(a, "dialog", items![include("backdrop"), call("print_message")]);

    let title = text(128, TITLE_Y, "").heading().centred().colour(YELLOW).style();
    let body = text(128, BODY_Y, "").centred().colour(WHITE).style();
    a.proc("print_message").ld(HL, at("message")).ld(DE, pair(128, TITLE_Y - 4)).ld(BC, title);
    a.call("print").ld(DE, pair(128, BODY_Y)).ld(BC, body).jump("print");

    // Runs the screen at DE with the message at HL.
    a.proc("run_dialog").ld(at("message"), HL).ex_de_hl().jump("run");

    a.proc("tell").ld(DE, ".screen").jump("run_dialog");
    screen(
        a,
        ".screen",
        items![
            include("dialog"),
            button([12, BUTTON_ROW, 8], GREEN, "OK", "answer"),
            Item::Set("on_key", sym("answer_on_enter")),
        ],
    );
    a.proc("answer_on_enter").cp(ENTER).jump_if(Z, "answer").jump("stay");

    a.proc("confirm").ld(DE, ".screen").jump("run_dialog");
    screen(
        a,
        ".screen",
        items![
            include("dialog"),
            button([7, BUTTON_ROW, 8], YELLOW, "YES", "answer"),
            cancel_button(17),
        ],
    );

    slot_questions(a);
}

fn slot_questions(a: &mut Asm) {
    let choice = |slot: u8| {
        let place = [3 + slot % 2 * 14, 14 + slot / 2 * 3, 12];
        let name = in_slot(slot, record::NAME);
        let label = format!("{}  {{name {name}}}", slot + 1);
        Item::from(button(place, SLOT_COLOURS[usize::from(slot)], &label, "answer").argument(slot))
    };
    let mut list = items![include("dialog"), cancel_button(12)];
    list.extend(SLOTS.map(choice));

    // Returns a slot in A and in `subject`.
    a.proc("ask_slot").ld(DE, ".screen").call("run_dialog").ld(at("subject"), A).ret();
    screen(a, ".screen", list);

    // Asks where the draft shall go, and whether it may. Returns the slot in A.
    a.proc("place_draft").ld(HL, ".where").call("ask_slot").ret_if(CY);
    a.ld(HL, ".whether").call("confirm").ret_if(CY);
    a.ld(A, at("subject")).or(A).jump("take_slot");
    let draft = format!("{{name {}}}", usize::from(DRAFT) + record::NAME);
    message(a, ".where", "WHICH SLOT?", &format!("Choose a slot for {draft}."));
    let warning = format!(
        "{draft} will take the place of {{snake subject}}.\n\nA snake that is replaced is gone, \
         unless it has been saved with FILE or is one of the RIVALS."
    );
    message(a, ".whether", "REPLACE {snake subject}?", &warning);
}
