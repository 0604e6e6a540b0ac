//! BATTLE in the 128K edition: its buttons, and the pace of a match or of a puzzle's trial.
//!
//! The engine plays a tick into the log in `moves`, from which the `view` follows it, forwards or
//! backwards. `scene` sets the view up, `cells` takes it to the screen, and `flourishes` adorns it.
//! Beside it stands the `panel`. In a pause, `decision` lays a `card` over it.
//!
//! | Set before `watch_trial` | |
//! |---|---|
//! | `trial_judge` | a resident routine, called with the carry of each `engine_tick`; it gives carry when the trial is over, and then A = how: 0 for met, or bitten, stuck, harmed or late |
//! | `trial_marks` | the address of a bit for each inner cell, as in an arena's walls; or 0 |
//! | `trial_goal` | 0 to draw the marks as exits; otherwise they are crumbs |
//! | `trial_panel` | a routine that prints the goal in the panel's rows 10 to 17 |

mod card;
mod cells;
mod decision;
mod flourishes;
mod moves;
mod panel;
mod scene;
mod view;

use crate::asm::*;
use crate::game::banks::overlay;
use crate::game::colour::*;
use crate::game::ui::layout::*;
use crate::music::{Effect, Tune};

use super::fight::{self, FRAMES_BETWEEN_ROUNDS, start_match, switch};
use panel::LEFT;

const BUTTON_ROW: u8 = 18;

/// For each speed: how long the round's banner stays.
const BANNER_FRAMES: [u8; 3] = [60, 50, 25];
const VERDICT_FRAMES: u8 = 80;
/// A look at the field before it moves.
const FRAMES_AFTER_BANNER: u8 = 12;
/// The field stands still so much longer for a bite, so that the eye can find it.
const BITE_FRAMES: u16 = 5;
const FRAMES_BETWEEN_FIGURES: u8 = 20;
const FRAMES_AT_A_STRETCH: u8 = 3;
const TOP_SPEED: u8 = 2;

fn buttons() -> Vec<Item> {
    let speed = |column, width, label, value| {
        let place = [LEFT + column, BUTTON_ROW + 2, width];
        items![
            when("paused", 0, switch(place, label, "set_speed", "speed", value).to_vec()),
            unless("paused", 0, items![button(place, CYAN, label, "set_speed").argument(value)]),
        ]
    };
    let mut list = items![
        when("paused", 0, items![button([LEFT, BUTTON_ROW, 8], CYAN, "‖  WHY?", "toggle_pause")]),
        unless(
            "paused",
            0,
            items![
                button([LEFT, BUTTON_ROW, 2], YELLOW, "‖", "toggle_pause"),
                button([LEFT + 2, BUTTON_ROW, 3], CYAN, "◀‖", "step_back"),
                button([LEFT + 5, BUTTON_ROW, 3], CYAN, "‖▶", "step_forward"),
            ]
        ),
    ];
    list.extend([speed(0, 2, "▶", 0), speed(2, 3, "▶▶", 1), speed(5, 3, "▶▶▶", 2)].concat());
    list.extend([
        when(
            "in_trial",
            0,
            items![
                button([LEFT, BUTTON_ROW + 4, 4], GREEN, "SKIP", "skip_to_result"),
                quit_button(),
            ],
        ),
        unless(
            "in_trial",
            0,
            items![
                button([LEFT, BUTTON_ROW + 4, 4], GREEN, "AGAIN", "replay"),
                button([LEFT + 4, BUTTON_ROW + 4, 4], MAGENTA, "DONE", "cancel"),
            ],
        ),
    ]);
    list
}

fn quit_button() -> Spot {
    button([LEFT + 4, BUTTON_ROW + 4, 4], MAGENTA, "QUIT", "cancel")
}

fn layout() -> Vec<Item> {
    let mut list = items![
        call("settle_view"),
        Item::Erase([LEFT, 0, 8, 24], WHITE),
        when("hurry", 0, items![include("battle_buttons")]),
        unless("hurry", 0, items![quit_button()]),
    ];
    list.extend(panel::items());
    list.extend(items![
        unless("paused", 0, items![call("draw_decision")]),
        when(
            "paused",
            0,
            items![
                call("draw_view"),
                call("draw_figures"),
                when("in_trial", 0, panel::totals()),
                unless("in_trial", 0, items![call("draw_goal")]),
                unless("banner_is_up", 0, items![call("draw_battle_banner")]),
            ]
        ),
        unless("hurry", 0, fight::skipping_notice()),
        set("on_idle", "play_if_due"),
        set("screen_hint", 0),
    ]);
    list
}

/// What the interrupt and the engine call.
pub fn emit_resident(asm: &mut Asm) {
    cells::emit_resident(asm);
    moves::emit_resident(asm);
}

pub fn emit(asm: &mut Asm) {
    overlay(asm, "battle", &[fight::emit, screen_data, starting, controls]);
    overlay(asm, "battle", &[card::emit, decision::emit, flourishes::emit, scene::emit]);
    // The end of the window is not contended, so what runs in every tick comes last.
    overlay(asm, "battle", &[panel::emit, ending, playing, view::emit, moves::emit, cells::emit]);
}

fn screen_data(asm: &mut Asm) {
    z80! {
        variables {
            in_trial:     ds 1
            trial_judge:  ds 2
            trial_marks:  ds 2
            trial_goal:   ds 1
            trial_panel:  ds 2
            trial_ending: ds 1
            banner_is_up: ds 1                  // the round's, or once it is over, the verdict's
        }

        data {
            battle:         screen layout()
            battle_buttons: screen buttons()
        }

        /// Ends all that goes on by itself, before the screen is drawn afresh.
        /// Destroys: AF, HL
        proc settle_view
            xor a : ld (flourish_count),a
            jump finish_cells

        /// Destroys: everything
        proc draw_goal
            ld hl,(trial_panel)
            jump call_hl
    }
}

fn starting(asm: &mut Asm) {
    z80! {
        /// Shows one round of a puzzle, in which the player's snake is the first fighter.
        /// Takes:    HL = the round's number
        /// Gives:    carry if the player left before its end
        /// Destroys: everything
        proc watch_trial
            push hl
            ld a,1 : call start_watching
            pop hl : call start_round
            ld a,FRAMES_BETWEEN_ROUNDS : call wait_before_tick
            call watch
            ld a,(round_is_over) : cp 1
            ret

        /// Shows a match between the slots in `fights`, from `engine_seed`, and leaves `totals`.
        /// Gives:    carry if it was abandoned
        /// Destroys: everything
        proc watch_match
            xor a : call start_watching
            ld a,Tune::Battle as u8 : ld (tune_wanted),a
            call next_round
            falls_into watch

        /// Gives:    carry if the screen was cancelled
        /// Destroys: everything
        proc watch
            ld hl,battle : call run
            push af
            call finish_cells
            xor a : ld (hurry),a
            pop af
            ret

        /// The current snake is the one whose cards a pause shows first.
        /// Takes:    A = the value for `in_trial`
        /// Destroys: everything
        proc start_watching
            ld (in_trial),a
            call list_fighters
            start_match
            call forget_moves
            xor a
            ld (banner_is_up),a : ld (chosen_fighter),a
            ld hl,.choose_if_current
            jump for_fighters

        /// Takes:    B = a fighter; A = its slot
        /// Destroys: AF, HL
        proc .choose_if_current
            ld hl,current : cp (hl) : ret nz
            ld a,(in_trial) : or a : ret nz
            ld a,b : ld (chosen_fighter),a
            ret

        /// Destroys: everything
        proc next_round
            ld hl,round : inc (hl)
            ld l,(hl) : ld h,0
            call start_round
            ld a,(hurry)
            ld hl,paused : or (hl) : ret nz
            ld a,Effect::Round as u8 : ld (effect_wanted),a
            ld a,(speed)
            ld hl,.banner_frames : call index
            falls_into raise_banner

        /// Takes:    A = for how many frames
        /// Destroys: AF, HL
        proc raise_banner
            ld (banner_is_up),a                 // any value but 0 will do
            jump wait_before_tick

        data {
            next_round.banner_frames: bytes BANNER_FRAMES
        }

        /// Takes:    HL = the round's number
        /// Destroys: everything
        proc start_round
            call engine_start_round
            ld hl,0 : ld (view_tick),hl
            xor a : ld (round_is_over),a
            ld a,(hurry) : or a : ret nz
            call clear_moves
            call keep_moves
            jump set_scene
    }
}

fn playing(asm: &mut Asm) {
    z80! {
        /// Plays a tick, or goes on to what follows the round. `play_if_due` comes here.
        /// Destroys: everything
        proc play
            ld a,(banner_is_up)
            or a : jump nz,lower_banner
            call is_round_shown : jump nz,after_round
            ld a,(hurry)
            or a : jump nz,.unseen
            ld a,(speed) : cp TOP_SPEED
            if c { call .adorned } else { call .at_top_speed }
            call is_round_shown : ret z
            ld a,FRAMES_BETWEEN_ROUNDS : call wait_before_tick
            jump show_figures
        .unseen:
            call next_moves
            call is_time_for_figures : ret c
            ld hl,.copy_length : call for_fighters
            jump show_figures

        /// Destroys: everything
        proc .adorned
            call next_moves
            call finish_cells
            ld a,1 : ld (view_is_live),a
            call remove_flourishes
            call apply_tick
            call add_flourishes
            call .end_tick
            if nz {
                ld hl,(tick_due)
                ld de,BITE_FRAMES : add hl,de
                ld (tick_due),hl
            }
            jump show_figures

        /// Plays for a few frames, which spares most ticks the way through the event loop.
        /// Destroys: everything
        proc .at_top_speed
            ld a,(frames) : ld (.began),a
        .tick:
            call next_moves
            call begin_cells
            ld a,1 : ld (view_is_live),a
            call apply_tick
            call .end_tick
            call is_round_shown : ret nz
            ld a,(frames)
            sub 0 : patch .began
            cp FRAMES_AT_A_STRETCH : jump c,.tick
            call is_time_for_figures : ret c
            jump show_figures

        /// Gives:    NZ if a bite was sounded
        /// Destroys: A, BC, DE, HL
        proc .end_tick
            call end_cells
            xor a : ld (view_is_live),a
            call keep_moves
            jump sound_any_bite

        /// Takes:    B = a fighter
        /// Destroys: AF, HL, IX
        proc .copy_length
            ld a,b : call view_fighter
            call fighter_length
            ld (ix+view::LENGTH),a
            ret

        /// Gives:    no carry if it is
        /// Destroys: A, HL
        proc is_time_for_figures
            ld a,(frames)
            ld hl,figures_drawn : sub (hl)
            cp FRAMES_BETWEEN_FIGURES
            ret

        /// Fetches the view's next tick from the log, or else has the engine play it.
        /// Destroys: everything
        proc next_moves
            ld hl,(view_tick)
            ld de,(engine_ticks) : call compare
            inc hl
            jump c,recall_moves
            ld (view_tick),hl
            call clear_moves
            call engine_tick
            ld hl,(in_trial) : inc l : dec l    // which keeps the carry
            if nz { ld hl,(trial_judge) : call call_hl }
            ret nc
            ld (trial_ending),a
            ld a,1 : ld (round_is_over),a
            ld hl,add_to_total
            jump for_fighters
    }
}

fn ending(asm: &mut Asm) {
    z80! {
        /// Gives:    NZ if the round is over and the view has reached its end
        /// Destroys: A, DE, HL
        proc is_round_shown
            ld a,(round_is_over) : or a : ret z
            ld hl,(view_tick)
            ld de,(engine_ticks) : call compare
            sbc a,a : inc a
            ret

        /// Begins the next round, or closes the screen after the last, or gives a trial's verdict.
        /// Destroys: everything
        proc after_round
            ld a,(in_trial) : or a
            if z {
                ld a,(round)
                ld hl,rounds : cp (hl) : jump z,answer
                call next_round
                jump redraw
            }
            ld a,(trial_ending) : or a
            ld a,Effect::Defeat as u8
            if z { ld a,Effect::Success as u8 }
            ld (effect_wanted),a
            ld a,VERDICT_FRAMES : call raise_banner
            jump redraw

        /// After a failed trial, the screen stays to show the player's last decision.
        /// Destroys: everything
        proc lower_banner
            xor a : ld (banner_is_up),a
            ld a,(round_is_over) : or a
            if nz {
                ld a,(trial_ending)
                or a : jump z,answer
                xor a : call choose_fighter
            }
            call redraw
            ld a,FRAMES_AFTER_BANNER
            jump wait_before_tick
    }
}

fn controls(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the fighter whose cards are to be shown
        /// Destroys: AF, HL
        proc choose_fighter
            ld (chosen_fighter),a
            xor a : ld (paused),a
            falls_into toggle_pause

        /// Destroys: AF, HL
        proc toggle_pause
            xor a : ld (banner_is_up),a
            ld hl,paused
            inc a : xor (hl) : ld (hl),a
            jump resume_at_once

        /// At a trial's end there is nowhere to go.
        /// Destroys: everything
        proc step_forward
            call is_round_shown
            if nz {
                ld a,(in_trial)
                or a : jump z,after_round
                jump stay
            }
            call next_moves
            call apply_tick
            jump keep_moves

        /// Destroys: AF, BC, DE, HL, IX
        proc step_back
            call take_tick_back : ret nz
            jump stay

        /// Shows the trial again, from as far back as the log reaches.
        /// Destroys: AF, BC, DE, HL, IX
        proc replay
            repeat { call take_tick_back } until z
            xor a
            ld (paused),a : ld (banner_is_up),a
            ld a,FRAMES_BETWEEN_ROUNDS
            jump wait_before_tick

        /// Destroys: AF, HL
        proc skip_to_result
            ld hl,(engine_ticks) : ld (view_tick),hl
            xor a
            ld (paused),a : ld (banner_is_up),a
            inc a : ld (hurry),a
            ret
    }
}
