//! The event loop: lights what the pointer is on, shows its hint, and calls actions.
//!
//! An action ends in one of four ways. `ret` draws the screen afresh, and a jump to `stay` does
//! not. A jump to `answer` or to `cancel` closes the screen, and its `run` returns.
//!
//! A screen may set `on_key`, an action for typed characters, and `on_idle`, which is called
//! again and again and should take about a frame.

use crate::asm::*;
use crate::game::colour::*;
use crate::game::font::Face;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};

use super::input::BREAK;
use super::layout::{HINT_ROW, Op};
use super::pair;
use super::print::CENTRED_BIT;
use super::render::{ACROSS, ACTION, ARGUMENT, COLUMN, DOWN, HEIGHT, HINT, ROW, WIDTH};

const LIT_BUTTON: u8 = on(BLACK, WHITE);

pub fn emit(a: &mut Asm) {
    a.var("screen", 2).var("on_key", 2).var("on_idle", 2).var("screen_is_new", 1);

    // Runs the screen at HL. Returns its answer in A, or carry if it was cancelled.
    a.proc("run").ld(DE, at("screen")).push(DE).call("change_screen");
    a.label(".redraw").call("redraw");
    // The second half of a double click must not land on a screen that was not yet to be seen.
    a.ld(HL, "screen_is_new").srl(at(HL)).when(CY, |a| a.xor(A).ld(at("clicked"), A));
    a.label("await_event").call("hover").call("autosave_if_due");
    a.ld(HL, "key").ld(A, at(HL)).or(A).jump_if(NZ, ".key");
    a.ld(HL, "clicked").or(at(HL)).jump_if(NZ, ".click");
    a.label("nothing_to_do").ld(HL, at("on_idle")).call("call_hl").jump("await_event");
    a.label(".key").ld(at(HL), 0).ld(HL, at("on_key")).cp(BREAK).when(Z, |a| a.ld(HL, "cancel"));
    a.label(".act").call("call_hl").jump(".redraw");
    a.label(".click").ld(at(HL), 0).ld(DE, at("clicked_at")).call("find_spot");
    a.jump_if(NC, "await_event").ld(L, at(IX + ACTION)).ld(H, at(IX + (ACTION + 1)));
    a.push(AF).push(HL).call("sound_click").pop(HL).pop(AF).jump(".act");

    a.proc("stay").pop(HL).call("forget_hover").jump("await_event");
    a.proc("cancel").scf().jump("close_screen");
    a.proc("answer").or(A);
    a.proc("close_screen").pop(HL).pop(HL);
    a.proc("change_screen").ld(at("screen"), HL).ld(HL, "screen_is_new").ld(at(HL), 1).ret();

    a.proc("reset_handlers").ld(HL, "stay").ld(at("on_key"), HL);
    a.ld(HL, "wait_a_frame").ld(at("on_idle"), HL);
    a.ld(HL, "no_hint").ld(at("screen_hint"), HL).ret();
    a.proc("wait_a_frame").halt().ret();

    finding(a);
    hovering(a);
    hints(a);
}

fn finding(a: &mut Asm) {
    // Carry if a spot is at pixel DE; then IX = the spot, A = its argument, and DE = its place.
    a.proc("find_spot").times(3, |a| a.srl(E).srl(D)).ld(at(".cell"), DE).ld(HL, "spots");
    a.label(".next").ld(C, at(HL)).inc(HL).ld(A, at(HL)).inc(HL).or(A).ret_if(Z);
    a.ld(IXH, A).ld(IXL, C).ld(DE, at(".cell"));
    for (axis, start, size, count) in [(E, COLUMN, WIDTH, ACROSS), (D, ROW, HEIGHT, DOWN)] {
        a.ld(A, axis).sub(at(IX + start)).jump_if(CY, ".next").ld(C, at(IX + size)).call("divide");
        a.neg().add(A, axis).ld(axis, A).ld(A, B).cp(at(IX + count)).jump_if(NC, ".next");
        a.ex_af();
    }
    // Swapping twice has left the number across in A, and B is the number down.
    a.add(A, at(IX + ARGUMENT)).inc(B).sub(at(IX + ACROSS));
    a.label(".row").add(A, at(IX + ACROSS)).djnz(".row").scf().ret();
    a.var(".cell", 2);
}

fn hovering(a: &mut Asm) {
    // The pointer's cell when last looked at, the lit spot or 0, and the lit part of its grid.
    a.var("hover_cell", 2).var("lit_spot", 2).var("lit_place", 2).var("lit_size", 2);

    // Makes `hover` look again, and light what it finds.
    a.proc("forget_hover").ld(A, 0xFF).ld(at("hover_cell"), A).ret();

    a.proc("hover").ld(DE, at("pointer")).ld(A, E).and(0xF8).ld(E, A).ld(A, D).and(0xF8).ld(D, A);
    a.ld(HL, at("hover_cell")).call("compare").ret_if(Z).ld(at("hover_cell"), DE);
    a.call("find_spot").when(NC, |a| a.ld(IX, 0).ld(DE, 0xFFFF)).ld(at("lit_spot"), IX);
    a.ld(HL, at("lit_place")).call("compare").when(NZ, |a| {
        a.ld(at("lit_place"), DE).ex_de_hl().ld(BC, at("lit_size"));
        a.ld(A, E).inc(A).when(NZ, |a| a.ld(A, B).or(A).call_if(NZ, "show"));
        a.call("retire_notice")
    });
    a.ld(A, IXH).or(A).call_if(NZ, "light_spot").jump("update_hint");

    // A button turns white. Any other spot changes the blue in its paper.
    a.proc("light_spot").ld(C, at(IX + WIDTH)).ld(B, at(IX + HEIGHT)).ld(at("lit_size"), BC);
    a.ld(A, at("lit_place")).or(SHADOW_PAGE).ld(H, A);
    a.label(".column").push(BC).ld(A, at(sym("lit_place") + 1)).ld(C, A);
    a.add(A, SHADOW_ATTRIBUTES).ld(L, A);
    a.label(".cell").call("screen_attribute").ld(A, at(IX - 1)).cp(Op::Button as u8);
    a.ld(A, LIT_BUTTON).when(NZ, |a| a.ld(A, at(HL)).xor(on(0, BLUE))).ld(at(DE), A);
    a.inc(L).inc(C).djnz(".cell").pop(BC).inc(H).dec(C).jump_if(NZ, ".column").ret();
}

/// The hint row shows a notice if there is one, or else the hint of the spot or of the screen.
fn hints(a: &mut Asm) {
    a.var("screen_hint", 2).var("shown_hint", 2).var("notice", 2).var("notice_seen", 1);
    let (place, size) = (pair(0, HINT_ROW), pair(32, 1));

    // Shows the text at HL until the pointer has moved on to another spot.
    a.proc("notify").ld(at("notice"), HL).xor(A).ld(at("notice_seen"), A).jump("forget_hover");
    a.proc("retire_notice").ld(A, at("notice_seen")).or(A).ret_if(Z);
    a.proc("drop_notice").ld(HL, 0).ld(at("notice"), HL).ret();

    // HL = the text for the hint row, or 0 on a screen that has no such row; B = its colour.
    a.proc("choose_hint").ld(HL, at("screen_hint")).ld(A, H).or(A).ret_if(Z);
    a.ld(HL, at("notice")).ld(B, YELLOW).ld(A, H).or(A).ret_if(NZ).ld(B, dim(CYAN));
    a.ld(HL, at("lit_spot")).or(H).when(NZ, |a| a.ld(A, HINT).call("index").or(A).ret_if(NZ));
    a.ld(HL, at("screen_hint")).or(H).ret();

    a.proc("update_hint").ld(A, 1).ld(at("notice_seen"), A).call("choose_hint").ret_if(Z);
    a.ld(DE, at("shown_hint")).call("compare").ret_if(Z);
    a.proc("show_hint").call("print_hint").ld(DE, place).ld(BC, size).jump("show");

    // For a screen that is about to be shown. It ends a notice that has been seen.
    a.proc("draw_hint").call("retire_notice").ld(DE, at("pointer")).call("find_spot");
    a.when(NC, |a| a.ld(IX, 0)).ld(at("lit_spot"), IX).call("choose_hint").ret_if(Z);
    a.proc("print_hint").ld(at("shown_hint"), HL).push(HL).ld(A, B);
    a.ld(DE, place).ld(BC, size).call("erase").pop(HL).ld(DE, pair(128, HINT_ROW * 8));
    a.ld(BC, Face::Plain as u8 | 1 << CENTRED_BIT).jump("print");

    a.label("no_hint").db([0]);
}
