//! RIVALS: puts one of the ladder's opponents, or one of the four starters, in a slot.
//! Arenas with the flinch have a ladder of their own.

use zxsnake::snake::{MAX_SNAKES, builtin};

use crate::asm::*;
use crate::game::banks::is_128k;
use crate::game::colour::*;
use crate::game::memory::DRAFT;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::dialogs::cancel_button;
use super::stakes::FEWEST_ROUNDS;

const RUNGS: [(&str, u8); 6] = [
    ("harmless", GREEN),
    ("easy", GREEN),
    ("fair", YELLOW),
    ("tough", YELLOW),
    ("hard", MAGENTA),
    ("very hard", MAGENTA),
];

fn layout(is_128k: bool) -> Vec<Item> {
    let mut list = items![
        include("backdrop"),
        text(MIDDLE_X, 64, "RIVALS").heading().centred().colour(YELLOW),
        cancel_button(12),
        screen_hint("climb_the_ladder"),
    ];
    for (rung, (strength, colour)) in (0..).zip(RUNGS) {
        let number = MAX_SNAKES as u8 + rung;
        let (column, row) = (1 + rung / 2 * 10, 11 + rung % 2 * 3);
        let choice = button([column, row, 10], colour, "{name draft_name}", "answer");
        list.extend(items![
            text(column * 8 + 40, row * 8 - 8, format!("{}: {strength}", rung + 1)).centred(),
            Item::Call(sym("draft_rival"), number.expr()),
            choice.argument(number),
        ]);
        if is_128k {
            let note = text(column * 8 + 40, row * 8 - 8, format!("{}: beaten", rung + 1));
            let beaten =
                items![Item::Erase([column, row - 1, 10, 1], GREEN), note.bold().centred()];
            list.push(Item::Call(sym("look_up_rival"), rung.expr()));
            list.push(unless("rival_is_beaten", 0, beaten));
        }
    }
    for (number, snake) in (0..).zip(builtin::starters()) {
        let choice = button([2 + number * 7, 17, 7], dim(WHITE), &snake.screen_name(), "answer");
        list.push(
            choice.argument(number).hint("One of the snakes that the game starts with").into(),
        );
    }
    list
}

/// The macro that brings the record of victories to hand.
fn recall(asm: &mut Asm) {
    if is_128k(asm) {
        z80! { call recall_victories }
    }
}

pub fn emit(asm: &mut Asm) {
    let is_128k = is_128k(asm);
    let challenge = match is_128k {
        true => format!("Beat each one alone, over {FEWEST_ROUNDS} rounds or more"),
        false => "Can your snake beat all six?".to_owned(),
    };
    z80! {
        data {
            rivals:           screen layout(is_128k)
            climb_the_ladder: hint &challenge
        }

        /// Destroys: everything
        proc open_rivals
            recall
            ld hl,rivals : call run
            ret c
            call draft_rival
            ld a,(current) : push af
            call place_draft                    // A = the rival's slot
            pop bc                              // B = the slot that was current
            ret c
            cp b : ret z
            ld c,a
            ld a,b
            cp NO_SLOT : ret z
            // The current snake stays so, and meets its rival alone.
            ld (current),a
            push bc
            ld hl,fights
            xor a
            ld b,MAX_SNAKES : call fill
            pop bc
            for slot in [B, C] {
                ld a,{slot}
                ld hl,fights : call index
                inc (hl)
            }
            ld hl,.notice
            jump notify

        data {
            .notice: hint "Click BATTLE for {snake current} against {snake subject}"
        }

        /// Takes:    A = a starter's number, or 4 and up for a rung of the arena's ladder
        /// Destroys: AF, B, DE, HL
        proc draft_rival
            cp MAX_SNAKES
            if nc {
                ld hl,arena_flinch : bit 0,(hl)
                if nz { add a,RUNGS.len() }
            }
            ld de,DRAFT
            jump unpack_built_in
    }
}
