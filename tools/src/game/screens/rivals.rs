//! RIVALS: puts one of the ladder's opponents, or one of the four starters, in a slot.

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
        text(128, 64, "RIVALS").heading().centred().colour(YELLOW),
        cancel_button(12),
        screen_hint("climb_the_ladder"),
    ];
    for ((rung, snake), (strength, colour)) in (0..).zip(builtin::ladder()).zip(RUNGS) {
        let (column, row) = (1 + rung / 2 * 10, 11 + rung % 2 * 3);
        let choice = button([column, row, 10], colour, &snake.screen_name(), "answer");
        list.extend(items![
            text(column * 8 + 40, row * 8 - 8, format!("{}: {strength}", rung + 1)).centred(),
            choice.argument(MAX_SNAKES as u8 + rung),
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

pub fn emit(a: &mut Asm) {
    screen(a, "rivals", layout());
    hint(a, "climb_the_ladder", "Can your snake beat all six?");

    a.proc("open_rivals").ld(HL, "rivals").call("run").ret_if(CY);
    a.ld(DE, DRAFT).call("unpack_built_in").ld(A, at("current")).push(AF).call("place_draft");
    a.pop(BC).ret_if(CY).cp(B).ret_if(Z).ld(C, A).ld(A, B).cp(NO_SLOT).ret_if(Z);
    // The current snake stays so, and meets its rival alone.
    a.ld(at("current"), A).push(BC).ld(HL, "fights").xor(A).ld(B, MAX_SNAKES).call("fill").pop(BC);
    for slot in [B, C] {
        a.ld(A, slot).ld(HL, "fights").call("index").inc(at(HL));
    }
    a.ld(HL, ".notice").jump("notify");
    hint(a, ".notice", "Click BATTLE for {snake current} against {snake subject}");
}
