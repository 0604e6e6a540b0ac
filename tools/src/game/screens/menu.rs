//! The first screen: the banner, PASSPORT, the match to play, and the way to everything else.

use zxsnake::snake::MAX_TICK_LIMIT;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::snakes::NO_SLOT;
use crate::game::sound::{rewind_beeper, tune};
use crate::game::ui::layout::*;
use crate::music::Tune;

use super::dialogs::message;
use super::passport::BOTTOM_ROW;

const ROUND_CHOICES: [u16; 5] = [1, 3, 7, 15, 50];
const TICK_CHOICES: [u16; 6] = [100, 250, 500, 1000, 2500, MAX_TICK_LIMIT as u16];

const ARENA_ROW: u8 = BOTTOM_ROW + 1;
const UPPER: u8 = 19;
const LOWER: u8 = 21;

fn layout(is_128k: bool) -> Vec<Item> {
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
    // The way to the campaign takes the panel's corner.
    let left = if is_128k { 16 } else { 8 };
    let x = 8 * left + 53;
    let mut list = items![
        include("passport"),
        Item::Erase([left, BOTTOM_ROW, 15, 1], CYAN),
        when("rounds", 1, items![text(x, y, "1 round").right()]),
        unless("rounds", 1, items![text(x, y, "{byte rounds} rounds").right()]),
        text(x + 4, y, "of {word tick_limit} ticks"),
        spot([left, BOTTOM_ROW, 7, 1], "next_rounds").hint("Click to change the number of rounds"),
        spot([left + 7, BOTTOM_ROW, 8, 1], "next_tick_limit")
            .hint("Click to change the length of a round"),
        text(252, ARENA_ROW * 8, "Arena: {name arena_name} ▶").bold().right().colour(YELLOW),
        spot([18, ARENA_ROW, 14, 1], "open_arena").hint("Click to choose the arena"),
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
        if is_128k {
            tune(Tune::Menu)
        } else {
            unless("music", 0, items![set("on_idle", "tune_step")])
        },
        screen_hint("how_to_point"),
        unless(sym("save_fault") + 1, 0, items![screen_hint("not_saving")]),
    ];
    if is_128k {
        let way_in = button([0, BOTTOM_ROW, 16], MAGENTA, "▶ PLAY THE CAMPAIGN", "open_campaign")
            .hint("Start here: puzzles that teach one card at a time");
        // As the first spot it is where keys begin, but PASSPORT is drawn over that one.
        list.insert(0, way_in.clone().into());
        list.extend(items![Item::Erase([0, BOTTOM_ROW, 16, 2], WHITE), way_in]);
    }
    list
}

pub fn emit(asm: &mut Asm) {
    let is_128k = crate::game::banks::is_128k(asm);
    z80! {
        data {
            menu:         screen layout(is_128k)
            how_to_point: hint "Use the mouse, a joystick, or Q A O P and M"
        }

        /// Never returns.
        proc main_menu
            rewind_beeper
        .again:
            ld hl,menu : call run
            jump .again
    }
    settings(asm);
    guard(asm);
}

fn settings(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, HL
        proc toggle_music
            ld hl,music
            falls_into toggle_setting

        /// Turns 0 into 1, and anything else into 0.
        /// Takes:    HL = the setting's address
        /// Destroys: AF
        proc toggle_setting
            ld a,(hl)
            cp 1 : sbc a,a : neg
            ld (hl),a
            jump note_change

        /// Destroys: AF, BC, DE, HL
        proc next_rounds
            ld a,(rounds)
            ld e,a : ld d,0
            ld bc,.choices : call next_choice
            ld a,l : ld (rounds),a
            jump note_change

        data {
            .choices: words ROUND_CHOICES : dw 0
        }

        /// Destroys: AF, BC, DE, HL
        proc next_tick_limit
            ld de,(tick_limit)
            ld bc,.choices : call next_choice
            ld (tick_limit),hl
            jump note_change

        data {
            .choices: words TICK_CHOICES : dw 0
        }

        /// Takes:    BC = a rising list of words that ends with 0; DE = the present value
        /// Gives:    HL = the first that is more, or else the very first
        /// Destroys: AF, BC, DE
        proc next_choice
            inc de
            push bc
        .next:
            call word_at_bc : inc bc
            ld a,h : or l
            if z { pop bc : jump word_at_bc }
            call compare : jump c,.next
            pop bc
            ret
    }
}

fn guard(asm: &mut Asm) {
    z80! {
        /// Unless a snake is the current one, explains why not.
        /// Gives:    carry if none is
        /// Destroys: everything
        proc require_current
            ld a,(current)
            xor NO_SLOT : ret nz
            ld hl,locked : call show_message
            scf
            ret

        data {
            locked: message "LOCKED",
                "LOGIC and BET open only for the current snake, whose + flashes. In PASSPORT, \
                click a snake's padlock and give its password, or click the + of one that is \
                unlocked.\n\nThe built-in snakes' password is 1111."
        }
    }
}
