//! BATTLE in the 48K edition: the score panel, its buttons, and the ticks. `field` draws the snakes.
//!
//! The engine numbers the *fighters* from 0; the panel and its figures go by slot.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, record};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::in_slot;
use crate::game::ui::layout::*;
use crate::game::ui::pair;

use super::SLOTS;
use super::fight::{FRAMES_BETWEEN_ROUNDS, skipping_notice, switch};

const LEFT: u8 = FIELD_SIZE as u8;
const LABEL_X: u8 = LEFT * 8 + 3;
const FIGURES_COLUMN: u8 = 29;
const BUTTON_ROW: u8 = 18;

/// The figures cost as much as several ticks, so at full speed they are redrawn only so often.
const FRAMES_BETWEEN_FIGURES: u8 = 16;

const fn slot_row(slot: u8) -> u8 {
    2 + 4 * slot
}

fn slot_panel(slot: u8) -> Item {
    let (row, colour) = (slot_row(slot), SLOT_COLOURS[usize::from(slot)]);
    let name = format!("{{name {}}}", in_slot(slot, record::NAME));
    unless(
        sym("fights") + slot,
        0,
        items![
            text(LABEL_X, row * 8, name).bold().colour(colour),
            text(LABEL_X + 4, row * 8 + 8, "Length"),
            text(LABEL_X + 4, row * 8 + 16, "Card"),
            text(LABEL_X + 4, row * 8 + 24, "Total"),
        ],
    )
}

#[track_caller]
fn figure(row: u8, words: String) -> Text {
    text(254, row * 8, words).right()
}

/// What changes from tick to tick.
fn figures() -> Vec<Item> {
    let slot_figures = |slot: u8| {
        let (row, decider) = (slot_row(slot), sym("deciders") + slot);
        unless(
            sym("fights") + slot,
            0,
            items![
                Item::Erase([FIGURES_COLUMN, row + 1, 3, 3], WHITE),
                figure(row + 1, format!("{{byte lengths+{slot}}}")),
                when(&decider, 0, items![figure(row + 2, "luck".into())]),
                when(&decider, STUCK, items![figure(row + 2, "-".into())]),
                unless(
                    &decider,
                    0,
                    items![unless(
                        &decider,
                        STUCK,
                        items![figure(row + 2, format!("{{byte deciders+{slot}}}"))]
                    ),]
                ),
                figure(row + 3, format!("{{word totals+{}}}", 2 * slot)),
            ],
        )
    };
    let mut list = items![
        Item::Erase([FIGURES_COLUMN - 1, 1, 4, 1], on(WHITE, BLUE)),
        figure(1, "{word engine_ticks}".into()),
    ];
    list.extend(SLOTS.map(slot_figures));
    list
}

/// In `deciders`, for a snake that did not move in the last tick.
const STUCK: u8 = 0xFF;

fn layout() -> Vec<Item> {
    let speed = |column, width, label, value| {
        switch([LEFT + column, BUTTON_ROW + 2, width], label, "set_speed", "speed", value)
    };
    let mut list = items![
        Item::Erase([LEFT, 0, 8, 24], dim(WHITE)),
        Item::Erase([LEFT, 0, 8, 2], on(WHITE, BLUE)),
        text(LABEL_X, 0, "Round"),
        text(254, 0, "{byte round}/{byte rounds}").right(),
        text(LABEL_X, 8, "Tick"),
        button([LEFT + 4, BUTTON_ROW, 4], CYAN, "STEP", "single_step"),
        button([LEFT, BUTTON_ROW + 4, 4], GREEN, "SKIP", "skip_to_result"),
        button([LEFT + 4, BUTTON_ROW + 4, 4], MAGENTA, "QUIT", "cancel"),
        unless("hurry", 0, skipping_notice()),
        set("on_idle", "play_if_due"),
        set("screen_hint", 0),
    ];
    list.extend(switch([LEFT, BUTTON_ROW, 4], "‖", "toggle_pause", "paused", 1));
    list.extend([speed(0, 2, "▶", 0), speed(2, 3, "▶▶", 1), speed(5, 3, "▶▶▶", 2)].concat());
    list.extend(SLOTS.map(slot_panel));
    list.push(call("draw_figures"));
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            lengths:       ds MAX_SNAKES        // these go by slot
            deciders:      ds MAX_SNAKES        // the last move's card, 0 for luck, or STUCK
        }

        data {
            battle:         screen layout()
            battle_figures: screen figures()
        }
    }
    starting(asm);
    playing(asm);
    controls(asm);
}

fn starting(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc next_round
            xor a : ld (round_is_over),a
            ld hl,round : inc (hl)
            ld l,(hl) : ld h,a
            call engine_start_round
            call forget_deciders
            ld a,(hurry)
            or a : call z,draw_field
            ld a,FRAMES_BETWEEN_ROUNDS
            jump wait_before_tick

        /// Destroys: A, B, HL
        proc forget_deciders
            ld hl,deciders
            ld a,STUCK
            ld b,MAX_SNAKES
            jump fill
    }
}

fn playing(asm: &mut Asm) {
    z80! {
        /// Plays a tick, or begins the next round, or closes the screen after the last.
        /// Destroys: everything
        proc play
            ld a,(round_is_over) : or a
            if nz {
                ld a,(round)
                ld hl,rounds
                cp (hl) : jump z,answer
                call next_round
                jump redraw
            }
            call forget_deciders
            call engine_tick
            if c {
                ld a,FRAMES_BETWEEN_ROUNDS
                ld (round_is_over),a            // any value but 0 will do
                call wait_before_tick
                ld hl,add_to_total : call for_fighters
                jump show_figures
            }
            ld a,(hurry) : or a
            if z {
                ld a,(speed)
                ld hl,pace : call index
                ld hl,paused : or (hl)
                jump nz,show_figures            // there is time for them at every tick
            }
            ld a,(frames)
            ld hl,figures_drawn : sub (hl)
            cp FRAMES_BETWEEN_FIGURES : ret c
            jump show_figures

        /// Destroys: everything
        proc show_figures
            call draw_figures
            ld a,(frames) : ld (figures_drawn),a
            ld de,pair(FIGURES_COLUMN - 1, 1)
            ld bc,pair(4, BUTTON_ROW - 1)
            jump show

        /// Destroys: everything
        proc draw_figures
            ld hl,.copy_length : call for_fighters
            ld hl,battle_figures
            jump draw_items

        /// Takes:    B = a fighter; A = its slot
        /// Destroys: AF, DE, HL
        proc .copy_length
            ld hl,lengths : call index
            ex de,hl
            call fighter_length
            ld (de),a
            ret
    }
}

fn controls(asm: &mut Asm) {
    z80! {
        /// Takes:    A = 1
        /// Destroys: AF, HL
        proc toggle_pause
            ld hl,paused
            xor (hl) : ld (hl),a
            jump resume_at_once

        /// The first click only pauses.
        /// Destroys: everything
        proc single_step
            ld hl,paused
            ld a,(hl) : ld (hl),1
            or a : ret z
            ld a,(round_is_over)
            or a : jump nz,play
            call play
            jump stay

        /// Destroys: A
        proc skip_to_result
            ld a,1
            ld (hurry),a : ld (engine_quiet),a
            ret
    }
}
