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
            when(sym("outcomes") + slot, WON, money('+')),
            when(sym("outcomes") + slot, LOST, money('-')),
            text(PURSE, y, format!("{{word {}}}", in_slot(slot, record::PURSE))).right(),
        ],
    )
}

#[track_caller]
fn title(words: &str) -> Vec<Item> {
    items![text(MIDDLE_X, 66, words).heading().centred().colour(YELLOW)]
}

fn layout() -> Vec<Item> {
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
        set("on_idle", "play_fanfare"),
        screen_hint("match_details"),
    ];
    list.extend(SLOTS.map(slot_line));
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            winner:     ds 1                    // a slot, or NO_SLOT for a draw
            best_total: ds 2
            outcomes:   ds MAX_SNAKES           // WON, LOST or 0, by slot
            amounts:    ds 2 * MAX_SNAKES       // what each slot won or lost
            stake:      ds 2                    // the money being moved
        }

        data {
            result:        screen layout()
            match_details: hint "Seed {word seed}, rounds {byte rounds}, ticks {word tick_limit}, \
                arena {name arena_name}"
        }

        /// Gives:    carry unless another match is wanted
        /// Destroys: everything
        proc show_result
            ld hl,result
            jump run

        /// The screen's first `on_idle`. A draw has no fanfare.
        /// Destroys: AF, B, DE, HL, C', DE', HL'
        proc play_fanfare
            ld hl,wait_a_frame : ld (on_idle),hl
            ld a,(winner)
            cp NO_SLOT : ret z
            call sound_win
            jump tune_start
    }
    bets(asm);
}

fn bets(asm: &mut Asm) {
    z80! {
        /// Finds the winner, and pays it.
        /// Destroys: everything but C
        proc settle_bets
            ld hl,0 : ld (best_total),hl
            ld hl,rank : call for_fighters
            ld a,(winner)
            cp NO_SLOT : ret z
            ld hl,pay_winner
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
