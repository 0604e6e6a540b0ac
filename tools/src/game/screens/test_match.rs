//! TEST: a short match of the current snake against those that are ticked to fight. The seed is
//! always the same, so a change in the score comes from a change in the cards.

use zxsnake::snake::{MAX_SNAKES, record};

use crate::asm::*;
use crate::game::banks::SPARE;
use crate::game::colour::*;
use crate::game::memory::UNDO;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::input::ENTER;
use crate::game::ui::layout::*;

use super::card_counts::{COUNTS_SIZE, card_spots};
use super::cards::UNDO_SIZE;
use super::dialogs::{BUTTON_ROW, message};
use super::result::{RANKING_SIZE, SCORES_ROW, band, title};
use super::scores::{RIGHT_X, score_table};

const SEED: u16 = 1;
const ROUNDS: u8 = 5;
const TICKS: u16 = 250;

fn layout() -> Vec<Item> {
    let before = text(RIGHT_X, BUTTON_ROW * 8 + 4, "Last test: {word last_score}").right();
    let mut list = band();
    list.extend(items![
        button([12, BUTTON_ROW, 8], GREEN, "OK", "cancel"),
        unless(
            "test_round",
            ROUNDS + 1,
            items![
                title(0, &format!("TEST: ROUND {{byte test_round}} OF {ROUNDS}")),
                set("on_idle", "play_test_round"),
            ]
        ),
        when(
            "test_round",
            ROUNDS + 1,
            items![
                when("winner", NO_SLOT, items![title(0, "TEST: A DRAW")]),
                unless("winner", NO_SLOT, items![title(0, "TEST: {snake winner} WINS")]),
                card_spots("answer"),
            ]
        ),
        Item::Call(sym("draw_scores"), sym("test_scores")),
        include("counts_panel"),
        unless("was_tested", 0, items![before.colour(YELLOW)]),
        set("on_key", "cancel_on_enter"),
        screen_hint("test_details"),
    ]);
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            test_round: ds 1                    // the one to play next
            last_score: ds 2
        }

        data {
            test_screen:  screen layout()
            test_scores:  score_table SCORES_ROW,&[(RIGHT_X, "Total", "{word line_total}")]
            test_details: hint &format!("Seed {SEED}, rounds {ROUNDS}, ticks {TICKS}, arena \
                {{name arena_name}}")
        }

        /// Destroys: everything
        proc test_snake
            ld hl,write_spare : call borrow_memory
            call .run
            ld hl,read_parked
            jump borrow_memory

        /// Destroys: everything
        proc .run
            call list_test_fighters
            ld hl,.no_rival
            cp 2 : jump c,show_message
            call forget_moves
            ld hl,totals
            xor a
            ld b,2*MAX_SNAKES : call fill
            inc a : ld (test_round),a
            call rank_fighters
            ld hl,test_screen : call run
            if nc { ld (card_number),a }
            ld a,(test_round)
            cp ROUNDS+1 : ret nz
            ld (was_tested),a
            ld a,(current)
            ld hl,totals : call slot_word
            ld (last_score),de
            ret

        data {
            .no_rival: message "NO RIVAL",
                "TEST plays {snake current} against the snakes that are ticked under Fight in \
                PASSPORT. Go back and tick one, or choose one of the RIVALS."
        }

        /// Takes:    A = the typed character
        /// Never returns.
        proc cancel_on_enter
            cp ENTER : jump z,cancel
            jump stay
    }
    parking(asm);
    playing(asm);
}

/// The engine's memory is also UNDO's, and LOGIC may have been opened from a match's result.
fn parking(asm: &mut Asm) {
    z80! {
        /// Parks what a test overwrites in the spare bank, or fetches it back.
        /// Takes:    HL = `write_spare` or `read_parked`
        /// Destroys: AF, BC, DE, HL, IX
        proc borrow_memory
            ld (.copy),hl
            ld ix,.areas
            ld de,SPARE
        .next:
            ld l,(ix+0) : ld h,(ix+1)
            ld c,(ix+2) : ld b,(ix+3)
            ld a,h : or a : ret z
            call write_spare : changes "AF, BC, DE, HL" : patch .copy
            ld bc,4 : add ix,bc
            jump .next

        data {
            .areas:
            dw UNDO,UNDO_SIZE,ranking,RANKING_SIZE,move_counts,COUNTS_SIZE
            dw totals,2*MAX_SNAKES,fighter_slots,MAX_SNAKES,0
        }

        /// Takes:    HL = where to copy to; DE = an address in the spare bank; BC = how many bytes
        /// Gives:    HL and DE past them; BC = 0
        /// Destroys: AF
        proc read_parked
            ex de,hl : call read_spare : ex de,hl
            ret
    }
}

fn playing(asm: &mut Asm) {
    z80! {
        /// Tells the engine who fights, in the order of their slots.
        /// Gives:    A = how many
        /// Destroys: F, BC, HL, IX
        proc list_test_fighters
            ld bc,0                             // B = the slot, C = the fighters so far
            ld ix,engine_cards
        .slot:
            ld a,(current) : cp b
            if z {
                ld a,c : ld (shown_fighter),a
            } else {
                ld a,b
                ld hl,fights : call index
                or a : jump z,.next
            }
            ld a,c
            ld hl,fighter_slots : call index
            ld (hl),b
            inc c
            ld a,b : call slot_record
            ld (ix+0),record::CARDS : ld (ix+1),h
            inc ix : inc ix
        .next:
            inc b
            ld a,b
            cp MAX_SNAKES : jump c,.slot
            ld a,c : ld (engine_count),a
            ret

        /// The screen's `on_idle`. It sets the engine up each time, as a save may come between.
        /// Destroys: everything
        proc play_test_round
            call list_test_fighters
            ld (hurry),a
            ld hl,SEED : ld (engine_seed),hl
            ld hl,0 : ld (engine_seed+2),hl
            ld hl,TICKS : ld (engine_tick_limit),hl
            call engine_start_match
            ld hl,test_round
            ld a,(hl) : inc (hl)
            ld l,a : ld h,0
            call engine_start_round
            call engine_finish_round
            ld hl,.add_length : call for_fighters
            call rank_fighters
            xor a : ld (hurry),a
            jump redraw

        /// Takes:    B = a fighter; A = its slot
        /// Destroys: AF, DE, HL
        proc .add_length
            ld hl,totals : call slot_word
            push hl
            ld a,b
            ld hl,engine_lengths : call index
            ex de,hl : call index : ex de,hl
            pop hl
            jump store_word
    }
}
