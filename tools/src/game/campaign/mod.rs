//! The campaign, which only the 128K edition has. Its puzzles come from [`zxsnake::snake::puzzle`].
//!
//! A *stage* is a puzzle or a chapter's duel, and its number is 8 times its chapter plus its place
//! there. `map` shows them all, `content` packs them, and `stage` puts one's snakes in the slots for
//! as long as it is open. `puzzle`, `trials` and `hints` are a puzzle's screens, and `duel` has the
//! duel and the ending. `progress` is what lasts.

mod content;
mod duel;
mod hints;
mod judge;
mod loading;
mod map;
mod pictures;
pub mod progress;
mod puzzle;
mod stage;
mod trials;

use crate::asm::*;

use super::banks::overlay;
use super::memory::OPEN_STAGE;

/// The numbers that a chapter takes up.
const STAGES_APART: u8 = 8;
/// A duel's place in its chapter, after the most puzzles that the map has room for.
const DUEL: u8 = 6;
const NO_STAGE: u8 = 0xFF;

pub fn emit(asm: &mut Asm) {
    asm.equ("open_stage", OPEN_STAGE);
    for part in [progress::emit, judge::emit, content::emit_unpacking] {
        part(asm);
    }
    overlay(asm, "menu", &[loading::emit]);
    overlay(asm, "campaign", &[map::emit, stage::emit, puzzle::emit]);
    overlay(asm, "campaign", &[trials::emit, hints::emit, duel::emit]);
    overlay(asm, "campaign pictures", &[pictures::emit]);
    content::emit(asm);
}
