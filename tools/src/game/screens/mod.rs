//! The screens: each file has a screen's layout, as data, and then its actions.
//!
//! An action is a `proc` that a spot names. It takes the spot's argument in A, and may destroy
//! everything.

mod arena;
mod battle;
pub mod battle_128;
mod bet;
mod card_counts;
mod cards;
mod ceremony;
mod dead_cards;
mod deck;
pub mod dialogs;
mod field;
mod fight;
mod file;
mod help;
mod keyboard;
mod logic;
mod menu;
mod new_snake;
mod painting;
mod passport;
mod result;
mod rivals;
mod scores;
mod stakes;
mod test_match;

use zxsnake::snake::MAX_SNAKES;

use crate::asm::*;

use super::banks::{is_128k, overlay};
use super::colour::*;
use super::ui::layout::*;

/// The slots' numbers.
const SLOTS: std::ops::Range<u8> = 0..MAX_SNAKES as u8;

/// What may lie in slow memory.
pub fn emit_slow(asm: &mut Asm) {
    overlay(asm, "help", &[help::emit]);
    overlay(asm, "menu", &[new_snake::emit, rivals::emit, bet::emit, arena::emit]);
}

pub fn emit(asm: &mut Asm) {
    for part in [dialogs::emit, keyboard::emit, cards::emit_resident] {
        part(asm);
    }
    overlay(asm, "menu", &[menu::emit, passport::emit]);
    overlay(asm, "file", &[file::emit]);

    overlay(asm, "logic", &[logic::emit, deck::emit, cards::emit, painting::emit]);
    overlay(asm, "result", &[result::emit, scores::emit]);
    if is_128k(asm) {
        overlay(asm, "menu", &[stakes::emit]);
        card_counts::emit_counting(asm);
        overlay(asm, "logic", &[dead_cards::emit]);
        overlay(asm, "result", &[card_counts::emit, test_match::emit]);
    }

    if is_128k(asm) {
        battle_128::emit(asm);
        overlay(asm, "ceremony", &[ceremony::emit]);
    } else {
        overlay(asm, "battle", &[fight::emit, battle::emit, field::emit]);
    }
}

/// Bold text that breaks the top or the bottom of a panel's frame, in the middle of the screen.
fn caption(row: u8, width: u8, words: &str) -> [Item; 2] {
    let gap = Item::Erase([16 - width / 2, row, width, 1], WHITE);
    [gap, text(MIDDLE_X, row * 8, words).bold().centred().into()]
}

/// The way out of a screen, at the bottom right.
pub fn back_button() -> Spot {
    button([25, 21, 7], CYAN, "BACK", "cancel")
}
