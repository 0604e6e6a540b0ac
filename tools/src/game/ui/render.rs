//! Draws a list of [`super::layout`] items, and notes its spots for the event loop.

use crate::asm::*;
use crate::game::colour::WHITE;
use crate::game::font::FIRST_CODE;

use super::layout::Op;
use super::pair;

// Offsets in a spot, from its first operand.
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

pub fn emit(a: &mut Asm) {
    // The addresses of the screen's spots, and a zero.
    a.var("spots", 2 * (MOST_SPOTS + 1)).var("spots_end", 2);

    a.proc("redraw").call("reset_handlers");
    a.ld(HL, 0).ld(at("spots"), HL).ld(HL, "spots").ld(at("spots_end"), HL);
    a.ld(HL, at("screen")).call("draw_items").call("forget_hover").call("draw_hint");
    a.ld(DE, 0).ld(BC, pair(32, 24)).jump("show");

    // Each item's routine gets its first operands in E, D, C and B, and moves HL past the rest.
    a.proc("draw_items").ld(A, at(HL)).inc(HL).or(A).ret_if(Z).ld(DE, "draw_items").push(DE);
    a.push(HL).ld(HL, sym(".routines") - 2).call("index_word").ex_sp(HL);
    a.ld(E, at(HL)).inc(HL).ld(D, at(HL)).inc(HL).ld(C, at(HL)).inc(HL).ld(B, at(HL)).inc(HL).ret();
    a.label(".routines").dw(Op::ALL.map(|op| format!("item_{op:?}").to_lowercase()));

    a.proc("item_erase").ld(A, at(HL)).inc(HL).push(HL).call("erase").pop(HL).ret();
    a.proc("item_panel").ld(A, at(HL)).inc(HL).push(HL).push(DE).push(BC);
    a.ld(HL, "panel_tiles").call("frame").pop(BC).pop(DE).inc(D).inc(E).dec(B).dec(B).dec(C).dec(C);
    a.ld(A, WHITE).call("paint").pop(HL).ret();
    a.equ("item_text", "print");
    a.proc("item_icon").push(HL).call("draw_icon").pop(HL).ret();
    a.proc("item_cell").push(HL).call("draw_cell").pop(HL).ret();
    a.proc("item_call").push(HL).ld(H, B).ld(L, C).ld(A, C).call(".routine").pop(HL).ret();
    a.label(".routine").push(DE).ret();
    a.proc("item_set").ex_de_hl().ld(at(HL), C).inc(HL).ld(at(HL), B).ex_de_hl().ret();
    a.proc("item_if").ld(A, at(DE)).cp(C).ret_if(Z).ld(A, B).jump("index");
    a.proc("item_unless").ld(A, at(DE)).cp(C).ret_if(NZ).ld(A, B).jump("index");

    a.proc("item_spot").push(DE).ld(DE, -i32::from(ACROSS)).add(HL, DE).ex_de_hl();
    a.ld(HL, at("spots_end")).ld(at(HL), E).inc(HL).ld(at(HL), D).inc(HL).ld(at("spots_end"), HL);
    a.inc(HL).ld(at(HL), 0).ld(HL, HINT).add(HL, DE).pop(DE);
    a.label(".hint").ld(A, at(HL)).inc(HL).cp(FIRST_CODE).jump_if(NC, ".hint").or(A).ret_if(Z);
    a.inc(HL).inc(HL).jump(".hint");

    a.proc("item_button").call("item_spot").ld(A, at(HL)).inc(HL).call("draw_button");
    a.ld(C, at(HL)).inc(HL).ld(B, 0).jump("print");

    // Draws an empty button in attribute A. DE becomes the middle of its label. Keeps HL.
    a.proc("draw_button").push(HL).push(DE).push(BC).ld(HL, "button_tiles").call("frame");
    a.pop(BC).pop(DE).pop(HL).call("pixel_place").ld(A, C).add(A, A).add(A, A).add(A, E).ld(E, A);
    a.ld(A, D).add(A, 4).ld(D, A).ret();
}
