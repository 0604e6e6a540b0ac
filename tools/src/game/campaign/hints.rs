//! HINTS: two texts and then a card of the solution, which the purse buys in that order.

use zxsnake::snake::CARD_SIZE;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::screens::back_button;
use crate::game::screens::dialogs::message;
use crate::game::ui::layout::*;

use super::content::{DESCRIPTION, HINT_CARD};
use super::progress::{FLAGS, HINTS_BOUGHT};
use super::trials::CONSOLATION;

pub const DEAREST: u8 = 25;
const PRICES: [u8; 3] = [10, 15, DEAREST];
/// The y of each hint.
const TOPS: [u8; 3] = [41, 73, 121];
const CARD_PLACE: [u8; 2] = [24, 14];

fn layout() -> Vec<Item> {
    let mut list = items![
        clear(),
        call("draw_chapter"),
        call("fetch_description"),
        call("count_hints"),
        Item::Erase([0, 5, 32, 4], on(WHITE, BLUE)),
        Item::Erase([0, 9, 32, 4], dim(on(WHITE, BLUE))),
        Item::Panel([0, 14, 23, 7], RED),
        text(20, 149, "Purse {word purse}").bold().colour(YELLOW),
        Item::Erase([CARD_PLACE[0], CARD_PLACE[1], 7, 7], dim(on(WHITE, BLUE))),
        text(220, 133, "?").heading().centred(),
        screen_hint("how_to_earn"),
    ];
    for (number, (price, y)) in (0..).zip(PRICES.into_iter().zip(TOPS)) {
        let what = ["A nudge", "A stronger hint", "A card of the solution"][usize::from(number)];
        let is_bought = sym("hints_bought") + number;
        let buy = button([0, 21, 11], YELLOW, &format!("BUY FOR {price}"), "buy_hint");
        list.extend(items![
            text(9, y, format!("{}", number + 1)).bold(),
            when(&is_bought, 0, items![text(20, y, format!("{what} costs {price}."))]),
            unless(&is_bought, 0, items![Item::Call(sym("draw_bought_hint"), number.expr())]),
            when("hints_count", number, items![buy.argument(number)]),
        ]);
    }
    list.extend(items![
        back_button(),
        button([12, 21, 12], MAGENTA, "START OVER", "start_over")
            .hint("Go back to the cards that the puzzle began with"),
    ]);
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            hints_count:  ds 1
            hints_bought: ds PRICES.len()       // non-zero for each that is
        }

        data {
            hints:       screen layout()
            how_to_earn: hint "Puzzles, pars, duels and RIVALS fill the purse"
        }

        /// Destroys: everything
        proc open_hints
            ld hl,hints
            jump run

        /// Destroys: everything
        proc start_over
            ld hl,.question : call confirm
            ret c
            call fetch_snakes
            xor a : call note_snake_change
            jump cancel

        data {
            .question: message "START OVER?",
                "Your cards for this puzzle will be gone. Its hints and your best counts stay."
        }
    }
    buying(asm);
    drawing(asm);
}

fn buying(asm: &mut Asm) {
    let too_poor = format!(
        "The purse has only {{word purse}}. Solve another puzzle, or try this one again: while you \
        have under {DEAREST}, each failed RUN earns {CONSOLATION}."
    );
    z80! {
        /// Gives:    IX = the stage's entry
        /// Destroys: AF, BC, DE, HL
        proc count_hints
            call stage_entry
            ld a,(ix+FLAGS) : and HINTS_BOUGHT
            ld (hints_count),a
            ld hl,hints_bought
            times PRICES.len() {
                ld (hl),a : inc hl
                sub 1 : adc a,0                 // down to 0
            }
            ret

        /// Takes:    A = the hint, from 0
        /// Destroys: everything
        proc buy_hint
            push af
            call refresh_progress
            call count_hints
            pop af
            ld hl,hints_count
            cp (hl) : ret nz                    // the disk knew better
            ld hl,.prices : call index
            ld e,a : ld d,0
            ld hl,(purse)
            or a : sbc hl,de
            if c { ld hl,.too_poor : jump show_message }
            ld (purse),hl
            inc (ix+FLAGS)
            jump commit_progress

        data {
            .prices:   bytes PRICES
            .too_poor: message "NOT ENOUGH",{&too_poor}
        }
    }
}

fn drawing(asm: &mut Asm) {
    let number = DESCRIPTION + HINT_CARD as u16;
    let caption = format!("Card {{byte {number}}} of a solution\nlooks like this.");
    z80! {
        /// Takes:    A = the hint, from 0
        /// Destroys: everything
        proc draw_bought_hint
            cp 2 : jump z,.card
            push af
            ld hl,.tops : call index
            ld d,a : ld e,20
            pop af
            ld hl,stage_hints : call index_word
            ld bc,text(0, 0, "").style()
            jump print
        .card:
            ld hl,{number}+1
            ld d,CARD_PLACE[1]
            times CARD_SIZE {
                push bc
                ld e,CARD_PLACE[0]
                times CARD_SIZE {
                    ld c,(hl) : inc hl
                    call draw_small_cell
                    inc e
                }
                pop bc
                inc d
            }
            ld hl,.caption
            jump draw_items

        data {
            .tops:    bytes TOPS
            .caption: screen items![text(20, TOPS[2], caption)]
        }
    }
}
