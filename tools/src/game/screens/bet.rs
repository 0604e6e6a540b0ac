//! BET: PASSPORT again, so that rivals can be unlocked and bet for too, over a row of amounts.

use zxsnake::snake::MAX_PURSE;

use crate::asm::*;
use crate::game::banks::is_128k;
use crate::game::colour::*;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::back_button;

const ROW: u8 = 21;

fn layout() -> Vec<Item> {
    let advice = text(MIDDLE_X, 150, "Click a + to bet for that snake").centred();
    items![
        include("passport"),
        when("current", NO_SLOT, items![advice]),
        unless("current", NO_SLOT, items![call("fetch_bet"), include("bet_of_current")]),
        button([0, ROW, 5], GREEN, "NONE", "bet_nothing"),
        button([5, ROW, 4], YELLOW, "-10", "lower_bet").argument(10),
        button([9, ROW, 3], YELLOW, "-1", "lower_bet").argument(1),
        button([12, ROW, 3], YELLOW, "+1", "raise_bet").argument(1),
        button([15, ROW, 4], YELLOW, "+10", "raise_bet").argument(10),
        button([19, ROW, 5], GREEN, "ALL", "bet_everything"),
        back_button(),
        screen_hint("bet_for_rivals"),
    ]
}

fn current_bet() -> Vec<Item> {
    items![
        text(MIDDLE_X, 144, "{snake current} BETS {word shown_bet}")
            .bold()
            .centred()
            .colour(YELLOW),
        text(MIDDLE_X, 155, "A winner takes the smaller of two snakes' bets.").centred(),
    ]
}

/// The macro by which no snake of the 128K edition stays without money.
fn top_up(asm: &mut Asm) {
    if is_128k(asm) {
        z80! { call help_the_penniless }
    }
}

pub fn emit(asm: &mut Asm) {
    let advice = match is_128k(asm) {
        true => "Built-in rivals match your bet, as far as they dare",
        false => "Unlock a rival too, and place its bet",
    };
    z80! {
        variables {
            shown_bet: ds 2                     // the current snake's
        }

        data {
            bet:            screen layout()
            bet_of_current: screen current_bet()
            bet_for_rivals: hint {advice}
        }

        /// Destroys: everything
        proc open_bet
            call require_current : ret c
            top_up
            ld hl,bet
            jump run

        /// Destroys: A, DE, HL
        proc fetch_bet
            ld a,(current) : call slot_bet
            ld (shown_bet),de
            ret

        /// Takes:    A = by how much
        /// Destroys: AF, DE, HL
        proc lower_bet
            ld hl,(shown_bet)
            ld e,a
            xor a : ld d,a
            sbc hl,de : jump nc,set_bet
            falls_into bet_nothing

        /// Destroys: AF, DE, HL
        proc bet_nothing
            ld hl,0
            jump set_bet

        /// Destroys: AF, DE, HL
        proc bet_everything
            ld hl,MAX_PURSE
            jump set_bet

        /// Takes:    A = by how much
        /// Destroys: AF, DE, HL
        proc raise_bet
            ld hl,(shown_bet) : call index
            falls_into set_bet

        /// Sets the current snake's bet, to no more than its purse.
        /// Takes:    HL = the amount
        /// Destroys: AF, DE, HL
        proc set_bet
            ld a,(current)
            cp NO_SLOT : ret z
            push hl : call slot_purse : pop hl
            call smaller
            push hl : call slot_bet : pop de
            jump store_word
    }
}
