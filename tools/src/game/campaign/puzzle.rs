//! A puzzle's own screen: its field, goal, brief and counts.

use zxsnake::snake::puzzle::block;
use zxsnake::snake::{CARD_CELLS, Cell, FIELD_SIZE, MAX_CARDS};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::game::sound::tune;
use crate::game::ui::layout::*;
use crate::game::ui::pair;
use crate::music::Tune;

use super::content::{DESCRIPTION, IS_CROPPED, TOP_ROW, VIEW_ROWS};
use super::progress::{BEST_CARDS, BEST_CELLS};
use super::stage::CARDS;

const LEFT: u8 = FIELD_SIZE as u8;
const GOAL_ROW: u8 = 1 + VIEW_ROWS;

/// A field of text for a byte of the puzzle's block.
pub fn from_block(offset: usize) -> String {
    format!("{{byte open_stage+{offset}}}")
}

/// The player's counts beside the best and the par, from a pixel on. `ends` has the columns' x.
pub fn counts(x: u8, y: u8, ends: [u8; 2], pitch: u8) -> Vec<Item> {
    let line = |number: u8, label: &str, figures: [&str; 2], colour| {
        let y = y + number * pitch;
        let figure = |column: usize| text(ends[column], y, figures[column]).right().colour(colour);
        items![text(x, y, label).colour(colour), figure(0), figure(1)]
    };
    let par = [block::PAR_CARDS, block::PAR_CELLS].map(from_block);
    let mut list = items![call("fetch_counts")];
    list.extend(line(0, "", ["cards", "cells"], dim(CYAN)));
    list.extend(line(1, "Now", ["{byte card_count}", "{byte cell_count}"], WHITE));
    list.extend(line(2, "Par", [&par[0], &par[1]], YELLOW));
    let best = line(3, "Best", ["{byte best_counts}", "{byte best_counts+1}"], GREEN);
    list.push(unless("best_counts", 0, best));
    list
}

fn layout() -> Vec<Item> {
    let choice = |row, colour, label, action| button([LEFT, row, 8], colour, label, action);
    let x = 8 * LEFT + 3;
    let limit = from_block(block::CARD_LIMIT);
    let allowed = |words: &str| items![text(254, 0, words).right()];
    let mut list = items![
        call("draw_preview"),
        call("fetch_description"),
        call("crop_preview"),
        tune(Tune::Thinking),
        set("screen_hint", 0),
        Item::Erase([0, 0, 32, 1], on(WHITE, BLUE)),
        Item::Erase([LEFT, 1, 8, VIEW_ROWS], WHITE),
        Item::Erase([0, GOAL_ROW, 32, 1], on(YELLOW, BLUE)),
        Item::Erase([0, GOAL_ROW + 1, 32, 6], WHITE),
        text(2, 0, "{byte stage_numbers}-{byte stage_numbers+1}  {text stage_title}").bold(),
        when("card_limit", 1, allowed("1 card only")),
        unless("card_limit", 1, allowed(&format!("Up to {limit} cards"))),
        text(MIDDLE_X, 8 * GOAL_ROW, "{text logic_goal}").centred(),
        unless(
            DESCRIPTION + IS_CROPPED as u16,
            0,
            items![
                Item::Erase([3, VIEW_ROWS, 18, 1], dim(on(BLACK, WHITE))),
                text(4 * LEFT, 8 * VIEW_ROWS, "Click to see the whole field").centred(),
            ]
        ),
        call("print_brief"),
        text(224, 14, "You are green").centred().colour(GREEN),
        choice(9, YELLOW, "DRAW CARDS", "edit_solution"),
        choice(11, GREEN, "RUN ▶", "run_solution"),
        choice(13, CYAN, "HINTS", "open_hints"),
        choice(15, CYAN, "MAP", "cancel"),
        spot([0, 1, LEFT, VIEW_ROWS], "show_whole_field").picture(),
    ];
    list.extend(counts(x, 32, [228, 255], 8));
    let prompt = text(MIDDLE_X, 184, "Click DRAW CARDS to begin").bold().centred().colour(YELLOW);
    list.push(when("stage", 0, items![when("card_count", 0, items![prompt])]));
    list
}

fn whole_field() -> Vec<Item> {
    items![
        clear(),
        call("draw_preview"),
        text(224, 8, "The whole\nfield, as\neach trial\nbegins").centred(),
        button([LEFT, 22, 8], CYAN, "BACK", "cancel"),
        set("screen_hint", 0),
    ]
}

pub fn emit(asm: &mut Asm) {
    z80! {
        data {
            puzzle_screen: screen layout()
        }

        /// After a failed run, LOGIC opens again.
        /// Destroys: everything
        proc edit_solution
            call open_logic
        .edited:
            ret c
            call run_trials : jump nc,celebrate
            call reopen_logic
            jump .edited

        /// Destroys: everything
        proc run_solution
            call run_trials : ret c
            jump celebrate

        /// Destroys: everything
        proc show_whole_field
            ld hl,.screen
            jump run

        data {
            .screen: screen whole_field()
        }
    }
    drawing(asm);
    counting(asm);
}

fn drawing(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc draw_preview
            call prepare_trials
            xor a : call trial_round
            call engine_start_round
            jump draw_trial_field

        /// Moves the rows of the field that matter up to the title.
        /// Destroys: AF, BC, DE, HL
        proc crop_preview
            ld d,SHADOW_PAGE
            repeat {
                ld h,d
                ld a,(DESCRIPTION+TOP_ROW) : push af
                add a,a : add a,a : add a,a
                ld l,a : ld e,8
                ld bc,8*VIEW_ROWS : ldir
                pop af
                add a,SHADOW_ATTRIBUTES : ld l,a
                ld e,SHADOW_ATTRIBUTES+1
                ld c,VIEW_ROWS : ldir
                inc d
                ld a,d : cp SHADOW_PAGE+LEFT
            } until z
            ret

        /// Its lines lie a pixel closer than usual, so that five fit.
        /// Destroys: AF, BC, DE, HL
        proc print_brief
            ld hl,(stage_brief)
            ld de,pair(3, 8 * GOAL_ROW + 10)
            repeat {
                ld bc,text(0, 0, "").style() : call print
                dec d
                ld a,(hl) : or a
            } until z
            ret
    }
}

fn counting(asm: &mut Asm) {
    z80! {
        variables {
            card_count:  ds 1
            cell_count:  ds 1                   // without the heads, and at most 255
            best_counts: ds 2                   // cards, or 0, and cells
        }

        /// Gives:    IX = the stage's entry
        /// Destroys: AF, BC, DE, HL
        proc fetch_counts
            ld hl,CARDS
            ld de,0                             // E = the cards, D = the cells
            times MAX_CARDS * CARD_CELLS / 3 {
                call .cell : call .cell : call .cell
            }
            ld (card_count),de
            call stage_entry
            ld l,(ix+BEST_CARDS) : ld h,(ix+BEST_CELLS)
            ld (best_counts),hl
            ret

        /// Each card has one head.
        /// Takes:    HL = a cell; DE = the counts
        /// Gives:    HL = the next; DE = the counts with it
        /// Destroys: AF
        proc .cell
            ld a,(hl) : inc hl
            or a : ret z
            cp Cell::HEAD.to_byte()
            if z { inc e : ret }
            inc d : ret nz
            dec d
            ret
    }
}
