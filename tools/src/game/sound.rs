//! Joins the game to [`crate::music`]: the beeper in the 48K edition, and the AY in the 128K's.

use crate::asm::*;
use crate::music::{Tune, beeper, player};

use super::banks;
use super::ui::layout::*;

/// From an interrupt until the event loop is idle again, while nothing moves.
const EVENT_LOOP_T_STATES: u32 = 1250;

pub fn emit(asm: &mut Asm) {
    if !banks::is_128k(asm) {
        beeper::emit(asm, sym("frames"), EVENT_LOOP_T_STATES);
        return fanfare(asm);
    }
    z80! {
        variables {
            tune_wanted:   ds 2                 // a word, so that a screen's item can set it
            effect_wanted: ds 1
        }
    }
    beeper::emit_click(asm);
    banks::paged(asm, &[player::emit]);
}

fn fanfare(asm: &mut Asm) {
    z80! {
        /// The result screen's first `on_idle`.
        /// Destroys: AF, B, DE, HL, C', DE', HL'
        proc play_fanfare
            ld hl,wait_a_frame : ld (on_idle),hl
            xor a : ld (fanfare_is_due),a
            call sound_win
            jump tune_start
    }
}

/// The item by which a screen of the 128K edition plays a tune, until another screen sets its own.
#[track_caller]
pub fn tune(tune: Tune) -> Item {
    set("tune_wanted", tune as u8)
}

/// The macro for a time with no interrupt to play the music, whose notes would drone on. Destroys AF
/// and BC.
pub fn silence_music(asm: &mut Asm) {
    if banks::is_128k(asm) {
        player::silence(asm);
    }
}

/// The macro that starts the 48K edition's theme. Destroys A and HL.
pub fn rewind_beeper(asm: &mut Asm) {
    if !banks::is_128k(asm) {
        z80! { call tune_start }
    }
}
