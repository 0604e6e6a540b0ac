//! The end of a match: who won, and the money that moves.

use zxsnake::snake::{MAX_PURSE, MAX_SNAKES, record};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::in_slot;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::SLOTS;
use super::dialogs::BUTTON_ROW;

// What happened to a snake's purse, if anything.
const WON: u8 = 1;
const LOST: u8 = 2;

// Where the columns end, in pixels.
const TOTAL: u8 = 136;
const BET: u8 = 180;
const PURSE: u8 = 228;

fn slot_line(slot: u8) -> Item {
    let (row, colour) = (12 + 2 * slot, SLOT_COLOURS[usize::from(slot)]);
    let y = row * 8 + 4;
    let money = |sign| items![text(BET, y, format!("{sign}{{word amounts+{}}}", 2 * slot)).right()];
    unless(
        sym("fights") + slot,
        0,
        items![
            Item::Icon(3, row, "own_head", colour),
            when("winner", slot, items![Item::Icon(1, row, "cup", YELLOW)]),
            text(44, y, format!("{{name {}}}", in_slot(slot, record::NAME))).bold().colour(colour),
            text(TOTAL, y, format!("{{word totals+{}}}", 2 * slot)).bold().right(),
            when(sym("fortunes") + slot, WON, money('+')),
            when(sym("fortunes") + slot, LOST, money('-')),
            text(PURSE, y, format!("{{word {}}}", in_slot(slot, record::PURSE))).right(),
        ],
    )
}

fn layout() -> Vec<Item> {
    let title = |words| items![text(128, 66, words).heading().centred().colour(YELLOW)];
    let heading = |x, words| text(x, 88, words).right().colour(dim(CYAN));
    let mut list = items![
        include("backdrop"),
        when("winner", NO_SLOT, title("A DRAW")),
        unless("winner", NO_SLOT, title("{snake winner} WINS!")),
        heading(TOTAL, "Total"),
        heading(BET, "Bet"),
        heading(PURSE, "Purse"),
        button([7, BUTTON_ROW, 8], YELLOW, "AGAIN", "answer"),
        button([17, BUTTON_ROW, 8], GREEN, "MENU", "cancel"),
        Item::Set("on_idle", sym("celebrate")),
        screen_hint("match_details"),
    ];
    list.extend(SLOTS.map(slot_line));
    list
}

pub fn emit(a: &mut Asm) {
    a.var("winner", 1).var("best_total", 2);
    a.var("fortunes", MAX_SNAKES).var("amounts", 2 * MAX_SNAKES);
    screen(a, "result", layout());
    hint(a, "match_details", "Seed {word seed}, rounds {byte rounds}, ticks {word tick_limit}");

    // Returns carry unless another match is wanted.
    a.proc("show_result").ld(HL, "result").jump("run");
    a.proc("celebrate").ld(HL, "wait_a_frame").ld(at("on_idle"), HL);
    a.ld(A, at("winner")).cp(NO_SLOT).ret_if(Z).call("sound_win").jump("tune_start");

    a.proc("settle_bets").ld(HL, 0).ld(at("best_total"), HL).ld(HL, "rank").call("for_fighters");
    a.ld(A, at("winner")).cp(NO_SLOT).ret_if(Z).ld(HL, "pay_winner").jump("for_fighters");

    a.proc("rank").ld(HL, "fortunes").call("index").ld(at(HL), 0);
    a.ld(A, C).ld(HL, "amounts").call("slot_word").ld(DE, 0).call("store_word");
    a.ld(HL, "totals")
        .call("slot_word")
        .ex_de_hl()
        .ld(DE, at("best_total"))
        .call("compare")
        .ret_if(CY);
    a.when(Z, |a| a.ld(A, NO_SLOT)).ld(at("winner"), A).ld(at("best_total"), HL).ret();

    // Moves the smaller of the two bets from slot C to the winner.
    a.proc("pay_winner")
        .call("slot_bet")
        .push(DE)
        .ld(A, at("winner"))
        .cp(C)
        .call("slot_bet")
        .pop(HL);
    a.ret_if(Z).call("smaller").ld(A, H).or(L).ret_if(Z).ld(at(".stake"), HL).var(".stake", 2);
    a.ld(A, C).call("slot_purse").ex_de_hl().ld(DE, at(".stake")).or(A).sbc(HL, DE);
    a.ld(B, LOST).call(".keep_purse");
    a.ld(A, at("winner")).ld(C, A).call("slot_purse").ld(HL, at(".stake")).add(HL, DE);
    a.ld(DE, MAX_PURSE).call("smaller").ld(B, WON);
    // Gives slot C the purse in HL and the fortune in B.
    a.label(".keep_purse").push(HL).ld(A, C).call("slot_purse").pop(DE).call("store_word");
    a.ld(A, C).ld(HL, "fortunes").call("index").ld(at(HL), B);
    a.ld(A, C).ld(HL, "amounts").call("slot_word").push(HL).ld(HL, at(".stake")).add(HL, DE);
    a.ex_de_hl().pop(HL).call("store_word").jump("note_snake_change");
}
