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
use crate::game::ui::pair;

use super::dialogs::{BUTTON_ROW, cancel_button};

const KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-. ";
const ACROSS: u8 = 13;
const DOWN: u8 = KEYS.len() as u8 / ACROSS;
const LEFT: u8 = 3;
const TOP: u8 = 14;
const FIELD: Rect = [11, 12, 10, 2];

pub fn emit(a: &mut Asm) {
    // The answer, padded with spaces.
    a.var("typed", NAME_LENGTH)
        .var("typed_length", 1)
        .var("secret", 1)
        .var("echo", NAME_LENGTH + 2);

    screen(
        a,
        "keyboard",
        items![
            include("backdrop"),
            call("print_question"),
            call("draw_keys"),
            call("draw_typed"),
            spot([LEFT, TOP, 2, 2], "click_key").grid(ACROSS, DOWN),
            button([3, BUTTON_ROW, 8], YELLOW, "DELETE", "type_key").argument(DELETE),
            button([12, BUTTON_ROW, 8], GREEN, "OK", "answer"),
            cancel_button(21),
            Item::Set("on_key", sym("press_key")),
            screen_hint("how_to_type"),
            when("typing", 0, items![screen_hint("how_to_click")]),
        ],
    );
    hint(a, "how_to_type", "Type, and press ENTER. BREAK cancels.");
    hint(a, "how_to_click", "Click the letters, or type (Q A O P M with SHIFT)");

    asking(a);
    drawing(a);
    editing(a);
}

fn asking(a: &mut Asm) {
    // Each takes a message in HL, and returns carry if it is cancelled.
    a.proc("ask_secret").ld(A, 1).jump("ask_afresh");
    a.proc("ask_text").xor(A);
    a.proc("ask_afresh").ld(at("secret"), A).push(HL);
    a.ld(HL, "typed").ld(A, ' ').ld(B, NAME_LENGTH).call("fill").jump("ask_typed");

    // Starts from the name at DE.
    a.proc("ask_name").push(HL).ex_de_hl().ld(DE, "typed").ld(BC, NAME_LENGTH).ldir();
    a.xor(A).ld(at("secret"), A);
    a.proc("ask_typed").ld(HL, sym("typed") + NAME_LENGTH).ld(A, ' ');
    a.times(NAME_LENGTH, |a| a.dec(HL).cp(at(HL)).jump_if(NZ, ".measured"));
    a.label(".measured").ld(A, B).ld(at("typed_length"), A);
    a.ld(A, at("clicked_by_key")).cp(1).sbc(A, A).ld(at("typing"), A);
    a.pop(HL).ld(DE, "keyboard").call("run_dialog").ld(A, 0).ld(at("typing"), A).ret();

    // After one of those: carry also if the answer is empty.
    a.proc("require_answer").ret_if(CY).ld(A, at("typed_length")).cp(1).ret();
}

fn drawing(a: &mut Asm) {
    let title = text(0, 0, "").heading().centred().colour(YELLOW).style();
    let plain = text(0, 0, "").centred().style();
    a.proc("print_question")
        .ld(HL, at("message"))
        .ld(DE, pair(128, 64))
        .ld(BC, title)
        .call("print");
    a.ld(DE, pair(128, 84)).ld(BC, plain).jump("print");

    a.proc("draw_keys").ld(HL, "key_characters").ld(D, TOP).label(".row").ld(E, LEFT);
    a.label(".key").push(DE).ld(BC, pair(2, 2)).ld(A, dim(on(BLACK, WHITE))).call("draw_button");
    a.dec(E).dec(E).dec(E).ld(A, at(HL)).inc(HL).push(HL);
    a.ld(C, Face::Bold as u8).call("print_character").pop(HL).pop(DE);
    a.inc(E).inc(E).ld(A, E).cp(LEFT + 2 * ACROSS).jump_if(CY, ".key");
    a.inc(D).inc(D).ld(A, D).cp(TOP + 2 * DOWN).jump_if(CY, ".row").ret();
    a.label("key_characters").text(KEYS);

    let [column, row, width, height] = FIELD;
    let field = |a: &mut Asm| _ = a.ld(DE, pair(column, row)).ld(BC, pair(width, height));
    a.proc("draw_typed").ld(HL, "typed").ld(DE, "echo").ld(A, at("typed_length")).ld(B, A).inc(B);
    a.jump(".count").label(".next").ld(A, at("secret")).or(A).ld(A, at(HL)).inc(HL);
    a.when(NZ, |a| a.ld(A, '*')).ld(at(DE), A).inc(DE).label(".count").djnz(".next");
    a.ex_de_hl().ld(at(HL), '_').inc(HL).ld(at(HL), B);
    field(a);
    a.ld(A, on(WHITE, BLUE)).call("erase").ld(HL, "echo");
    a.ld(DE, pair(column * 8 + 8, row * 8 + 4)).ld(BC, Face::Bold as u8).jump("print");

    field(a.proc("show_typed").call("draw_typed"));
    a.call("show").jump("stay");
}

fn editing(a: &mut Asm) {
    a.proc("press_key").cp(ENTER).jump_if(Z, "answer").ld(at("typing"), A);
    a.ld(HL, "how_to_type").ld(at("screen_hint"), HL).jump("type_key");

    a.proc("click_key").ld(HL, "key_characters").call("index");
    a.proc("type_key").ld(C, A).ld(A, at("typed_length")).ld(B, A).ld(HL, "typed").call("index");
    a.ld(A, C).cp(DELETE).jump_if(Z, ".delete");
    a.sub(' ').or(B).jump_if(Z, "stay").ld(A, B).cp(NAME_LENGTH).jump_if(NC, "stay");
    a.ld(at(HL), C).inc(A).jump(".changed");
    a.label(".delete").ld(A, B).sub(1).jump_if(CY, "stay").dec(HL).ld(at(HL), ' ');
    a.label(".changed").ld(at("typed_length"), A).jump("show_typed");
}
