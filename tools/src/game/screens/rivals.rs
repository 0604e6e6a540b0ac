//! RIVALS: puts one of the ladder's opponents, or one of the four starters, in a slot.
//! Arenas with the flinch have a ladder of their own.

use zxsnake::snake::{MAX_SNAKES, builtin};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::DRAFT;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;

use super::dialogs::cancel_button;

const RUNGS: [(&str, u8); 6] = [
    ("harmless", GREEN),
    ("easy", GREEN),
    ("fair", YELLOW),
    ("tough", YELLOW),
    ("hard", MAGENTA),
    ("very hard", MAGENTA),
];

fn layout() -> Vec<Item> {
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
    }
    for (number, snake) in (0..).zip(builtin::starters()) {
        let choice = button([2 + number * 7, 17, 7], dim(WHITE), &snake.screen_name(), "answer");
        list.push(
            choice.argument(number).hint("One of the snakes that the game starts with").into(),
        );
    }
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        data {
            rivals:           screen layout()
            climb_the_ladder: hint "Can your snake beat all six?"
        }

        /// Destroys: everything
        proc open_rivals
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
