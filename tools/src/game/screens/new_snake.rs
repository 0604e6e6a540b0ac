//! NEW SNAKE: a name, a password and a slot.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::memory::DRAFT;
use crate::game::ui::layout::hint;

use super::dialogs::message;

pub fn emit(a: &mut Asm) {
    a.proc("new_snake").ld(HL, "blank_snake").ld(DE, DRAFT).call("unpack");
    a.repeat_until(NC, |a| a.ld(HL, ".name").call("ask_text").ret_if(CY).call("require_answer"));
    a.ld(E, record::NAME).call(".keep").ld(HL, ".password").call("ask_text").ret_if(CY);
    a.ld(E, record::PASSWORD).call(".keep").call("place_draft").ret_if(CY);
    a.push(AF).call("note_snake_change").pop(AF).call("has_password");
    a.ld(HL, ".unlock_it").when(Z, |a| a.ld(HL, ".teach_it")).jump("notify");
    a.label(".keep").ld(D, DRAFT >> 8).ld(HL, "typed").ld(BC, NAME_LENGTH).ldir().ret();

    message(a, ".name", "NEW SNAKE", "Give it a name of one to eight letters.");
    message(a, ".password", "ITS PASSWORD", "It cannot be changed later. It may be empty.");
    hint(a, ".unlock_it", "Now click the padlock of {snake subject}, to unlock it");
    hint(a, ".teach_it", "Now click LOGIC, to give {snake subject} a card");
}
