//! The actions of LOGIC. A card is always either missing or has exactly one head.

use zxsnake::snake::{CARD_CELLS, Cell, Sign, record};

use crate::asm::*;
use crate::game::memory::{SECTOR, UNDO};
use crate::game::ui::layout::hint;

/// Where the head of a new card is.
pub const MIDDLE: usize = CARD_CELLS / 2;

// What `tool` will do with the next small card that is clicked.
pub const COPYING: u8 = 1;
pub const SWAPPING: u8 = 2;

/// The steps lie in a ring, two to a page. Each holds two cards, each after its number.
const UNDO_STEPS: u8 = 16;
const _: () = assert!(UNDO + 128 * UNDO_STEPS as u16 <= SECTOR);

const HEAD: u8 = Cell::HEAD.to_byte();

pub fn emit(a: &mut Asm) {
    a.var("card_number", 1).var("tool", 1);
    a.var("brush", 1).var("brush_not", 1).var("brush_group", 1);

    a.proc("open_logic").call("require_current").xor(A);
    a.ld(at("undo_count"), A).ld(at("tool"), A).ld(at("brush_not"), A).ld(at("brush_group"), A);
    a.inc(A).ld(at("card_number"), A).ld(A, Sign::EnemyTail as u8).ld(at("brush"), A);
    a.ld(HL, "logic").jump("run");

    // HL = the edited card, or card A, of the current snake. Keeps BC and DE.
    a.proc("edited_card").ld(A, at("card_number"));
    a.proc("card_address").push(BC).ld(B, A).call("current_record").ld(L, record::CARDS);
    a.jump(".count").label(".skip").ld(A, CARD_CELLS).call("index").label(".count").djnz(".skip");
    a.pop(BC).ret();

    // C = how many cells of the card at HL are not shaded. Keeps DE and HL.
    a.proc("count_cells").push(HL).ld(C, 0);
    a.times(CARD_CELLS, |a| a.ld(A, at(HL)).inc(HL).or(A).when(NZ, |a| a.inc(C))).pop(HL).ret();

    brush(a);
    painting(a);
    whole_cards(a);
    undoing(a);
}

fn brush(a: &mut Asm) {
    a.proc("choose_sign").ld(at("brush"), A).jump("show_palette");
    a.proc("toggle_not").ld(HL, "brush_not").ld(A, at(HL)).xor(Cell::NOT).ld(at(HL), A);
    a.jump("show_palette");
    a.proc("toggle_group").ld(HL, "brush_group").cp(at(HL)).when(Z, |a| a.xor(A)).ld(at(HL), A);
    a.jump("show_palette");

    // Makes sign A into a cell, with NOT and the group if it takes them. Keeps BC and DE.
    a.proc("with_modifiers")
        .cp(Sign::Empty as u8)
        .ret_if(CY)
        .ld(HL, "brush_not")
        .or(at(HL))
        .ld(L, A);
    a.ld(A, at("brush_group")).rrca().rrca().rrca().or(L).ret();
}

fn painting(a: &mut Asm) {
    // E = the cell's number and D = what it is to hold. Painting a cell again rubs it out.
    a.proc("paint_cell").ld(E, A).ld(A, at("brush")).call("with_modifiers").ld(D, A);
    a.call("edited_card").call("count_cells").ld(A, E).call("index").ld(B, A);
    a.ld(A, E).sub(MIDDLE).or(C).jump_if(Z, ".on_head").ld(A, B).cp(HEAD).jump_if(Z, ".on_head");
    a.cp(D).when(Z, |a| a.or(A).jump_if(Z, "stay").ld(D, 0));
    a.push(HL).push(DE).push(BC).call("remember_edited").pop(BC).pop(DE).call("edited_card");
    a.ld(A, D).cp(HEAD).when_else(
        Z,
        |a| a.ld(BC, CARD_CELLS).cpir().when(Z, |a| a.dec(HL).ld(at(HL), 0)),
        |a| a.inc(C).dec(C).when(Z, |a| a.ld(A, MIDDLE).call("index").ld(at(HL), HEAD)),
    );
    a.pop(HL).ld(at(HL), D).ld(A, D).or(A).jump_if(NZ, "show_card");
    // A head alone would match every time, and hide all later cards.
    a.call("edited_card").call("count_cells").dec(C).call_if(Z, "blank_edited").jump("show_card");
    a.label(".on_head").ld(HL, ".notice").call("notify").jump("stay");
    hint(a, ".notice", "That is your head. To move it, choose its sign.");
}

fn whole_cards(a: &mut Asm) {
    a.proc("clear_card").call("remember_edited").call("blank_edited").jump("show_card");
    a.proc("blank_edited").call("edited_card").xor(A).ld(B, CARD_CELLS).jump("fill");

    a.proc("begin_tool").ld(HL, "tool").cp(at(HL)).when(Z, |a| a.xor(A).ld(at(HL), A).ret());
    a.ld(at(HL), A).cp(COPYING).ld(HL, "where_to_copy").when(NZ, |a| a.ld(HL, "what_to_swap"));
    a.jump("notify");

    a.proc("click_card").inc(A).push(AF).ld(HL, "tool").ld(C, at(HL)).ld(at(HL), 0).inc(C).dec(C);
    a.when(NZ, |a| {
        a.push(BC).push(AF).call("remember").pop(AF).pop(BC);
        a.call("card_address").ex_de_hl().call("edited_card").times(CARD_CELLS, |a| {
            a.ld(A, C).cp(SWAPPING).ld(A, at(DE)).push(AF).ld(A, at(HL)).ld(at(DE), A).pop(AF);
            a.when(Z, |a| a.ld(at(HL), A)).inc(HL).inc(DE)
        })
    });
    a.pop(AF).ld(at("card_number"), A).ret();
}

fn undoing(a: &mut Asm) {
    a.var("undo_next", 1).var("undo_count", 1);

    // HL = the step that `undo_next` names.
    a.proc("undo_step").ld(A, at("undo_next")).and(UNDO_STEPS - 1).rra().ld(L, 0).rr(L);
    a.add(A, UNDO >> 8).ld(H, A).ret();

    // Keeps card A and the edited one, which are about to change.
    a.proc("remember_edited").ld(A, at("card_number"));
    a.proc("remember").push(AF).call("undo_step").ex_de_hl().pop(AF).call(".keep");
    a.ld(A, at("card_number")).call(".keep").ld(HL, "undo_next").inc(at(HL));
    a.ld(HL, "undo_count").ld(A, at(HL)).cp(UNDO_STEPS).when(CY, |a| a.inc(at(HL)));
    a.label("note_card_change").ld(A, at("current")).jump("note_snake_change");
    a.label(".keep").ld(at(DE), A).inc(DE).call("card_address").ld(BC, CARD_CELLS).ldir().ret();

    a.proc("undo").ld(HL, "undo_count").ld(A, at(HL)).or(A);
    a.when(Z, |a| a.ld(HL, ".notice").call("notify").jump("stay")).dec(at(HL));
    a.ld(HL, "undo_next").dec(at(HL)).call("undo_step").call(".restore").call(".restore");
    a.jump("note_card_change");
    a.label(".restore").ld(A, at(HL)).ld(at("card_number"), A).inc(HL).ex_de_hl();
    a.call("card_address").ex_de_hl().ld(BC, CARD_CELLS).ldir().ret();
    hint(a, ".notice", "There is nothing to undo");
}
