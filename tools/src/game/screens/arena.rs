//! ARENA: shows each arena as a round of four snakes would begin in it.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::ui::layout::*;

const LEFT: u8 = FIELD_SIZE as u8;
const MIDDLE: u8 = (LEFT + 4) * 8;

fn layout() -> Vec<Item> {
    let rule = |words| items![text(MIDDLE, 56, words).centred()];
    items![
        clear(),
        call("draw_arena"),
        text(MIDDLE, 8, "Arena").centred().colour(dim(CYAN)),
        text(MIDDLE, 24, "{name arena_name}").bold().centred().colour(YELLOW),
        when("arena_flinch", 0, rule("No flinch:\na bitten\nsnake can\nbite at once.")),
        unless("arena_flinch", 0, rule("A bitten\nsnake\nflinches.")),
        button([LEFT, 17, 8], YELLOW, "NEXT ▶", "next_arena"),
        button([LEFT, 20, 8], GREEN, "OK", "answer"),
        button([LEFT, 22, 8], CYAN, "CANCEL", "cancel"),
        set("screen_hint", 0),
    ]
}

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc open_arena
            ld a,(arena_number) : push af
            ld hl,.screen : call run
            pop bc                              // B = the arena that was chosen before
            ld a,b : jump c,take_arena
            ld a,(arena_number)
            cp b : ret z
            jump save_arena

        data {
            .screen: screen layout()
        }

        /// Destroys: everything
        proc draw_arena
            ld a,MAX_SNAKES : ld (engine_count),a
            ld hl,fighter_slots+MAX_SNAKES
            repeat {
                dec hl : dec a
                ld (hl),a
            } until z
            call engine_start_round             // any round will do
            jump draw_field
    }
}
