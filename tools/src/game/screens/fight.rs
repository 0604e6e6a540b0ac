//! What both editions' BATTLE has: a match from the menu, its fighters, their totals, and its pace.
//!
//! The engine numbers the *fighters* from 0. The edition supplies `play`, which is called whenever
//! the next tick is due.

use zxsnake::snake::{MAX_SNAKES, record};

use crate::asm::*;
use crate::game::banks::is_128k;
use crate::game::colour::*;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::dialogs::message;

/// Frames to a tick at each speed. The last is as fast as the Spectrum can go.
const PACE: [u8; 3] = [8, 3, 0];
pub const FRAMES_BETWEEN_ROUNDS: u8 = 35;

/// A button that is yellow while a variable has a value, which is also its argument.
#[track_caller]
pub fn switch(place: [u8; 3], label: &str, action: &str, variable: &str, value: u8) -> [Item; 2] {
    let action = sym(action);
    let lit = |colour| items![button(place, colour, label, &action).argument(value)];
    [when(variable, value, lit(YELLOW)), unless(variable, value, lit(CYAN))]
}

pub fn skipping_notice() -> Vec<Item> {
    items![
        Item::Erase([4, 9, 16, 6], YELLOW),
        Item::Panel([4, 9, 16, 6], YELLOW),
        text(96, 87, "Playing the rest\nof the match...").bold().centred(),
    ]
}

/// The macro that starts a match, once its fighters are listed.
pub fn start_match(asm: &mut Asm) {
    z80! {
        ld hl,(tick_limit) : ld (engine_tick_limit),hl
        call engine_start_match
        xor a
        ld (round),a : ld (paused),a
        ld hl,totals
        ld b,2*MAX_SNAKES : call fill
    }
}

/// The macro that shows the match. It gives carry after QUIT.
fn play_match(asm: &mut Asm) {
    if is_128k(asm) {
        z80! { call watch_match }
    } else {
        z80! {
            start_match
            call next_round
            ld hl,battle : call run
            ld a,0 : ld (hurry),a
        }
    }
}

fn honour_winner(asm: &mut Asm) {
    if is_128k(asm) {
        z80! {
            call note_victory
            ld a,(winner)
            cp NO_SLOT : call nz,show_victory
        }
    }
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            fighter_slots: ds MAX_SNAKES
            seed:          ds 2
            totals:        ds 2 * MAX_SNAKES    // by slot
            round:         ds 1                 // from 1
            round_is_over: ds 1
            paused:        ds 1
            tick_due:      ds 2                 // the frame for the next tick
            figures_drawn: ds 1                 // the frame in which they last were
        }
    }
    opening(asm);
    pace(asm);
}

fn opening(asm: &mut Asm) {
    z80! {
        /// Plays matches until no other is wanted.
        /// Destroys: everything
        proc open_battle
            call autosave                       // the engine's workspace is also the disk's
            call list_fighters
            ld hl,.too_few
            cp 2 : jump c,show_message
            ld hl,(frames)
            ld a,r : add a,a
            xor h : ld h,a                      // HL = the seed
            ld (seed),hl : ld (engine_seed),hl
            ld hl,0 : ld (engine_seed+2),hl
            play_match
            push af                             // carry after QUIT
            call nc,settle_bets
            ld hl,bets
            xor a
            ld b,2*MAX_SNAKES : call fill
            pop af
            ret c
            honour_winner
            call show_result : jump nc,open_battle
            ret

        data {
            .too_few: message "TOO FEW SNAKES","Tick at least two snakes under Fight in PASSPORT."
        }

        /// Tells the engine who fights.
        /// Gives:    A = how many
        /// Destroys: F, BC, HL, IX
        proc list_fighters
            ld bc,0                             // B = the slot, C = the fighters so far
            ld ix,engine_cards
        .slot:
            ld a,b
            ld hl,fights : call index
            or a
            if nz {
                ld a,c
                ld hl,fighter_slots : call index
                ld (hl),b
                inc c
                ld a,b : call slot_record
                ld (ix+0),record::CARDS : ld (ix+1),h
                inc ix : inc ix
            }
            inc b
            ld a,b
            cp MAX_SNAKES : jump c,.slot
            ld a,c : ld (engine_count),a
            ret

        /// Adds a fighter's length to its total.
        /// Takes:    B = the fighter; A = its slot
        /// Destroys: AF, DE, HL
        proc add_to_total
            ld hl,totals : call slot_word
            push hl
            call fighter_length
            ex de,hl : call index : ex de,hl
            pop hl
            jump store_word

        /// Takes:    B = a fighter
        /// Gives:    A = its length
        /// Destroys: F, HL
        proc fighter_length
            ld a,b
            ld hl,engine_lengths
            jump index
    }
}

fn pace(asm: &mut Asm) {
    z80! {
        /// The screen's `on_idle`.
        /// Destroys: everything
        proc play_if_due
            ld a,(hurry)
            or a : jump nz,play
            ld a,(paused)
            or a : jump nz,wait_a_frame
            ld hl,(frames)
            ld de,(tick_due) : sbc hl,de
            bit 7,h : jump nz,wait_a_frame
            ld a,(speed)
            ld hl,pace : call index
            call wait_before_tick
            jump play

        data {
            pace: bytes PACE
        }

        /// Takes:    A = the speed
        /// Destroys: AF, HL
        proc set_speed
            ld (speed),a
            xor a : ld (paused),a
            falls_into resume_at_once

        /// Destroys: AF, HL
        proc resume_at_once
            xor a
            falls_into wait_before_tick

        /// Sets when the next tick is due.
        /// Takes:    A = in how many frames
        /// Destroys: AF, HL
        proc wait_before_tick
            ld hl,(frames) : call index
            ld (tick_due),hl
            ret
    }
}
