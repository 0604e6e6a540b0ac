//! The first screen: the banner, PASSPORT, the length of a match and the way to everything else.

use zxsnake::snake::MAX_TICK_LIMIT;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::dialogs::message;
use super::passport::BOTTOM_ROW;

const ROUND_CHOICES: [u16; 5] = [1, 3, 7, 15, 50];
const TICK_CHOICES: [u16; 6] = [100, 250, 500, 1000, 2500, MAX_TICK_LIMIT as u16];

const UPPER: u8 = 19;
const LOWER: u8 = 21;

fn layout() -> Vec<Item> {
    let guarded = |colour| {
        items![
            button([10, UPPER, 6], colour, "LOGIC", "open_logic")
                .hint("Draw the current snake's cards"),
            button([16, UPPER, 6], colour, "BET", "open_bet")
                .hint("Stake the current snake's money"),
        ]
    };
    let music = |colour, label| items![button([22, LOWER, 10], colour, label, "toggle_music")];
    let y = BOTTOM_ROW * 8;
    items![
        include("passport"),
        Item::Erase([8, BOTTOM_ROW, 16, 1], CYAN),
        when("rounds", 1, items![text(117, y, "1 round").right()]),
        unless("rounds", 1, items![text(117, y, "{byte rounds} rounds").right()]),
        text(121, y, "of {word tick_limit} ticks"),
        spot([8, BOTTOM_ROW, 7, 1], "next_rounds").hint("Click to change the number of rounds"),
        spot([15, BOTTOM_ROW, 9, 1], "next_tick_limit")
            .hint("Click to change the length of a round"),
        button([0, UPPER, 10], GREEN, "NEW SNAKE", "new_snake").hint("Make a snake of your own"),
        when("current", NO_SLOT, guarded(dim(WHITE))),
        unless("current", NO_SLOT, guarded(GREEN)),
        button([22, UPPER, 10], YELLOW, "BATTLE", "open_battle")
            .hint("Let the ticked snakes fight"),
        button([0, LOWER, 10], CYAN, "RIVALS", "open_rivals")
            .hint("Six opponents to practise against"),
        button([10, LOWER, 6], CYAN, "FILE", "open_file").hint("Load and save snakes"),
        button([16, LOWER, 6], CYAN, "HELP", "open_help").hint("Your first card in five steps"),
        when("music", 0, music(dim(CYAN), "MUSIC OFF")),
        unless("music", 0, music(CYAN, "MUSIC ON")),
        unless("music", 0, items![Item::Set("on_idle", sym("tune_step"))]),
        screen_hint("how_to_point"),
        unless(sym("save_fault") + 1, 0, items![screen_hint("not_saving")]),
    ]
}

pub fn emit(a: &mut Asm) {
    screen(a, "menu", layout());
    hint(a, "how_to_point", "Use the mouse, a joystick, or Q A O P and M");

    a.proc("main_menu")
        .call("tune_start")
        .label(".again")
        .ld(HL, "menu")
        .call("run")
        .jump(".again");

    a.proc("toggle_music").ld(HL, "music");
    a.proc("toggle_setting").ld(A, at(HL)).cp(1).sbc(A, A).neg().ld(at(HL), A).jump("note_change");

    a.proc("next_rounds").ld(A, at("rounds")).ld(E, A).ld(D, 0).ld(BC, ".choices");
    a.call("next_choice").ld(A, L).ld(at("rounds"), A).jump("note_change");
    a.label(".choices").dw(ROUND_CHOICES).dw([0]);
    a.proc("next_tick_limit").ld(DE, at("tick_limit")).ld(BC, ".choices");
    a.call("next_choice").ld(at("tick_limit"), HL).jump("note_change");
    a.label(".choices").dw(TICK_CHOICES).dw([0]);

    // HL = the first of the words at BC that is more than DE, or else the very first.
    a.proc("next_choice").inc(DE).push(BC).label(".next").call("word_at_bc").inc(BC);
    a.ld(A, H).or(L).when(Z, |a| a.pop(BC).jump("word_at_bc"));
    a.call("compare").jump_if(CY, ".next").pop(BC).ret();

    // Ends the action that calls it, with an explanation, unless a snake is the current one.
    a.proc("require_current").ld(A, at("current")).cp(NO_SLOT).ret_if(NZ);
    a.pop(HL).ld(HL, "locked").jump("tell");
    let how = "LOGIC and BET open only for the current snake, whose + flashes. In PASSPORT, click \
        a snake's padlock and give its password, or click the + of one that is unlocked.\n\n\
        The built-in snakes' password is 1111.";
    message(a, "locked", "LOCKED", how);
}
