//! The rivals as they lie across the map, one to a chapter.

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::SHADOW_ATTRIBUTES;
use crate::game::ui::pair;
use crate::picture::rivals::{self, COLOURS, ROWS};
use crate::platform::display;

use super::STAGES_APART;
use super::content::chapters;

pub fn emit(asm: &mut Asm) {
    let count = chapters().len();
    let label = |number: usize| format!("rival_{number}");
    z80! {
        /// A chapter that is shut is dim.
        /// Destroys: AF, BC, DE, HL
        proc draw_rivals
            for chapter in 0..count as u8 {
                ld a,{chapter}
                ld de,pair(0, ROWS * chapter) : call draw_rival
                ld de,pair(0, ROWS * chapter)
                ld bc,pair(display::COLUMNS, ROWS)
                ld a,(stage_states+{STAGES_APART * chapter}) : or a
                ld a,dim(COLOURS[usize::from(chapter)]) : call z,paint
            }
            ret

        /// Takes:    A = a chapter; DE = the place
        /// Destroys: AF, BC, DE, HL
        proc draw_rival
            ld hl,.pictures : call index_word
            ld b,display::COLUMNS
        .column:
            push bc : push de
            ld a,d : push af
            call shadow_address
            ld bc,8*ROWS : ldir
            pop af
            add a,SHADOW_ATTRIBUTES : ld e,a
            ld c,ROWS : ldir
            pop de : pop bc
            inc e
            djnz .column
            ret

        data {
            .pictures: words (0..count).map(label)
            for (number, picture) in rivals::pictures().iter().enumerate().take(count) {
                {label(number)}: bytes picture
            }
        }
    }
}
