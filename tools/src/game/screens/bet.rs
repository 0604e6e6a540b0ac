//! BET: PASSPORT again, so that rivals can be unlocked and bet for too, over a row of amounts.

use zxsnake::snake::MAX_PURSE;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::back_button;

const ROW: u8 = 21;

fn layout() -> Vec<Item> {
    let step = |column, width, label, action, amount| {
        button([column, ROW, width], YELLOW, label, action).argument(amount)
    };
    items![
        include("passport"),
        when(
            "current",
            NO_SLOT,
            items![text(128, 150, "Click a + to bet for that snake").centred()]
        ),
        unless("current", NO_SLOT, items![call("fetch_bet"), include("bet_of_current")]),
        button([0, ROW, 5], GREEN, "NONE", "bet_nothing"),
        step(5, 4, "-10", "lower_bet", 10),
        step(9, 3, "-1", "lower_bet", 1),
        step(12, 3, "+1", "raise_bet", 1),
        step(15, 4, "+10", "raise_bet", 10),
        button([19, ROW, 5], GREEN, "ALL", "bet_everything"),
        back_button(),
        screen_hint("bet_for_rivals"),
    ]
}

pub fn emit(a: &mut Asm) {
    a.var("shown_bet", 2);
    screen(a, "bet", layout());
    screen(
        a,
        "bet_of_current",
        items![
            text(128, 144, "{snake current} BETS {word shown_bet}").bold().centred().colour(YELLOW),
            text(128, 155, "A winner takes the smaller of two snakes' bets.").centred(),
        ],
    );
    hint(a, "bet_for_rivals", "Unlock a rival too, and place its bet");

    a.proc("open_bet").call("require_current").ld(HL, "bet").jump("run");
    a.proc("fetch_bet").ld(A, at("current")).call("slot_bet").ld(at("shown_bet"), DE).ret();

    a.proc("lower_bet")
        .ld(HL, at("shown_bet"))
        .ld(E, A)
        .xor(A)
        .ld(D, A)
        .sbc(HL, DE)
        .jump_if(NC, "set_bet");
    a.proc("bet_nothing").ld(HL, 0).jump("set_bet");
    a.proc("bet_everything").ld(HL, MAX_PURSE).jump("set_bet");
    a.proc("raise_bet").ld(HL, at("shown_bet")).call("index");

    // Bets HL, or the whole purse if that is less.
    a.proc("set_bet").ld(A, at("current")).cp(NO_SLOT).ret_if(Z);
    a.push(HL).call("slot_purse").pop(HL).call("smaller").push(HL);
    a.call("slot_bet").pop(DE).jump("store_word");
}
