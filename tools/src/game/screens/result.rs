//! The end of a match: who won, and the money that moves. The 128K edition has each card's counts
//! in place of the banner.

use zxsnake::snake::{MAX_PURSE, MAX_SNAKES};

use crate::asm::*;
use crate::game::banks;
use crate::game::colour::*;
use crate::game::memory::BANNER_ROWS;
use crate::game::snakes::NO_SLOT;
use crate::game::sound::tune;
use crate::game::ui::layout::*;
use crate::music::Tune;

use super::card_counts::card_spots;
use super::dialogs::BUTTON_ROW;
use super::scores::{RIGHT_X, first_row, score_table};

// What happened to a snake's purse, if anything.
const WON: u8 = 1;
const LOST: u8 = 2;

/// Where the scores begin in the 128K edition.
pub const SCORES_ROW: u8 = 3;
/// The bytes of the variables from `ranking` on.
pub const RANKING_SIZE: usize = 5 + 3 * MAX_SNAKES;

const COLUMNS: [(u8, &str, &str); 3] = [
    (152, "Total", "{word line_total}"),
    (198, "Bet", "{text line_money}"),
    (RIGHT_X, "Purse", "{word line_purse}"),
];

#[track_caller]
pub fn title(row: u8, words: &str) -> Text {
    text(MIDDLE_X, (row * 8).max(1), words).heading().centred()
}

/// A blank screen, with a band for the title.
pub fn band() -> Vec<Item> {
    let colour = on(YELLOW, RED);
    let cup = |column| Item::Icon(column, 0, "cup", colour);
    items![clear(), Item::Erase([0, 0, 32, 2], colour), cup(1), cup(29)]
}

fn layout(is_128k: bool) -> Vec<Item> {
    let row = if is_128k { 0 } else { BANNER_ROWS + 1 };
    let backdrop = items![include("backdrop"), Item::Erase([1, row, 30, 2], YELLOW)];
    let mut list = if is_128k { band() } else { backdrop };
    list.extend(items![
        when("winner", NO_SLOT, items![title(row, "A DRAW")]),
        unless("winner", NO_SLOT, items![title(row, "{snake winner} WINS!")]),
        Item::Call(sym("draw_scores"), sym("result_scores")),
        button([7, BUTTON_ROW, 8], YELLOW, "AGAIN", "answer"),
        button([17, BUTTON_ROW, 8], GREEN, "MENU", "cancel"),
        screen_hint("match_details"),
    ]);
    if is_128k {
        let lines = |count| {
            let line = spot([1, first_row(SCORES_ROW, count), 30, 2], "show_fighter");
            when("ranked", count, items![line.grid(1, count).hint("Click to see its cards")])
        };
        list.extend((2..=MAX_SNAKES as u8).map(lines));
        list.extend(items![include("counts_panel"), card_spots("open_counted_card")]);
        list.push(tune(Tune::Menu));
    } else {
        list.push(unless("fanfare_is_due", 0, items![set("on_idle", "play_fanfare")]));
    }
    list
}

pub fn emit(asm: &mut Asm) {
    let is_128k = banks::is_128k(asm);
    z80! {
        variables {
            ranking:
            ranked:         ds 1                // how many fought
            winner:         ds 1                // a slot, or NO_SLOT for a draw
            best_total:     ds 2
            outcomes:       ds MAX_SNAKES       // WON, LOST or 0, by slot
            amounts:        ds 2 * MAX_SNAKES   // what each slot won or lost
            shown_fighter:  ds 1                // whose cards are counted on the screen
            fanfare_is_due: ds 1
            stake:          ds 2                // the money being moved
        }
        require_at_most fanfare_is_due-ranking,RANKING_SIZE,"the size of the ranking"

        data {
            result:        screen layout(is_128k)
            result_scores: score_table {if is_128k { SCORES_ROW } else { BANNER_ROWS + 4 }},&COLUMNS
            match_details: hint "Seed {word seed}, rounds {byte rounds}, ticks {word tick_limit}, \
                arena {name arena_name}"
        }

        /// A draw has no fanfare.
        /// Gives:    carry unless another match is wanted
        /// Destroys: everything
        proc show_result
            ld a,(winner) : sub NO_SLOT
            ld (fanfare_is_due),a
    }
    if is_128k {
        z80! { call choose_shown_fighter }
    }
    z80! {
            ld hl,result
            jump run
    }
    bets(asm);
    if is_128k {
        cards(asm);
    }
}

fn cards(asm: &mut Asm) {
    z80! {
        /// Shows the current snake's cards if it fought, or else the winner's, or else the first's.
        /// Destroys: AF, BC, HL
        proc choose_shown_fighter
            xor a : ld (shown_fighter),a
            ld a,(winner) : call .prefer
            ld a,(current)
            falls_into .prefer

        /// Takes:    A = a slot
        /// Destroys: AF, BC, HL
        proc .prefer
            ld hl,(ranked)
            ld c,l : ld b,0
            ld hl,fighter_slots : cpir
            ret nz
            ld a,(ranked) : dec a : sub c
            falls_into show_fighter

        /// Takes:    A = the fighter
        /// Destroys: nothing
        proc show_fighter
            ld (shown_fighter),a
            ret

        /// Asks for the password first if the snake is locked.
        /// Takes:    A = the number of a card of the shown snake
        /// Destroys: everything
        proc open_counted_card
            push af
            ld a,(shown_slot) : call choose_snake
            ld a,(shown_slot)
            ld hl,current : cp (hl)
            pop bc
            ret nz
            ld a,b
            jump open_card
    }
}

fn bets(asm: &mut Asm) {
    z80! {
        /// Finds the winner, and pays it.
        /// Destroys: everything but C
        proc settle_bets
            call rank_fighters
            ld a,(winner)
            cp NO_SLOT : ret z
            ld hl,pay_winner
            jump for_fighters

        /// Finds the winner, and clears all winnings.
        /// Destroys: everything but C
        proc rank_fighters
            ld a,(engine_count) : ld (ranked),a
            ld hl,0 : ld (best_total),hl
            ld hl,rank
            jump for_fighters

        /// Clears a fighter's winnings, and sees whether it leads so far.
        /// Takes:    A = C = its slot
        /// Destroys: AF, DE, HL
        proc rank
            ld hl,outcomes : call index
            ld (hl),0
            ld a,c
            ld hl,amounts : call slot_word
            ld de,0 : call store_word
            ld hl,totals : call slot_word
            ex de,hl                            // HL = its total
            ld de,(best_total)
            call compare : ret c
            if z { ld a,NO_SLOT }
            ld (winner),a
            ld (best_total),hl
            ret

        /// Moves the smaller of the two bets from a fighter to the winner.
        /// Takes:    A = C = the fighter's slot
        /// Destroys: AF, BC, DE, HL
        proc pay_winner
            call slot_bet
            push de
            ld a,(winner) : cp c
            call slot_bet
            pop hl                              // HL = the fighter's bet, DE = the winner's
            ret z
            call smaller
            ld a,h : or l : ret z
            ld (stake),hl

            ld a,c : call slot_purse
            ex de,hl
            ld de,(stake)
            or a : sbc hl,de
            ld b,LOST : call .keep_purse

            ld a,(winner) : ld c,a
            call slot_purse
            ld hl,(stake) : add hl,de
            ld de,MAX_PURSE : call smaller
            ld b,WON
            falls_into .keep_purse

        /// Also adds the stake to the slot's amount.
        /// Takes:    C = a slot; HL = its new purse; B = WON or LOST
        /// Destroys: AF, DE, HL
        proc .keep_purse
            push hl
            ld a,c : call slot_purse
            pop de : call store_word
            ld a,c
            ld hl,outcomes : call index
            ld (hl),b
            ld a,c
            ld hl,amounts : call slot_word
            push hl
            ld hl,(stake) : add hl,de
            ex de,hl
            pop hl : call store_word
            jump note_snake_change
    }
}
