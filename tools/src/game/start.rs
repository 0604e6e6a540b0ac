//! From the entry to the menu.

use zxsnake::snake::{DEFAULT_ROUNDS, DEFAULT_TICK_LIMIT, MAX_SNAKES, slots};

use crate::asm::*;

use super::memory::{INTERRUPT_JUMP, SLOTS};
use super::snakes::NO_SLOT;
use crate::platform::basic::BORDCR;
use crate::platform::hardware::BORDER;

/// What is saved beside the snakes, in order: each setting's label and first value.
const SETTINGS: [(&str, &[u8]); 5] = [
    ("fights", &[1; MAX_SNAKES]),
    ("rounds", &[DEFAULT_ROUNDS as u8]),
    ("tick_limit", &(DEFAULT_TICK_LIMIT as u16).to_le_bytes()),
    ("speed", &[1]),
    ("music", &[1]),
];

pub fn emit(a: &mut Asm) {
    a.equ("slots", SLOTS).var("on_disk", 1);
    for flag in ["guests", "unsaved", "hurry"] {
        a.label(flag).db([0]);
    }

    a.label("tape_entry").xor(A).jump("start");
    a.label("disk_entry").ld(A, 1);
    a.proc("start").di().ld(SP, INTERRUPT_JUMP);
    a.ld(HL, "code_end").ld(DE, sym("code_end") + 1).ld(BC, sym("variables_end") - "code_end");
    a.ld(at(HL), 0).ldir().ld(at("on_disk"), A);
    // The ROM puts BASIC's border colour back after using the tape.
    a.xor(A).out_a(BORDER).ld(at(BORDCR), A);
    a.call("keep_banner").call("start_interrupts").call("first_settings").call("first_snakes");
    a.ld(A, at("on_disk")).or(A).call_if(NZ, "load_slots");
    // Counting down leaves the first unlocked snake as the current one.
    a.ld(A, NO_SLOT).ld(at("current"), A);
    a.times(MAX_SNAKES, |a| a.push(BC).ld(A, B).dec(A).call("unlock_if_open").pop(BC));
    a.jump("main_menu");

    settings(a);

    // Puts a built-in snake in each slot that has no guest. Two or more guests fight alone.
    a.proc("first_snakes").ld(A, at("guests")).label(".next").cp(MAX_SNAKES).ret_if(NC).push(AF);
    a.ld(HL, "fights").call("index").ld(A, at("guests")).cp(2).when(NC, |a| a.ld(at(HL), 0));
    a.pop(AF).push(AF).call("slot_record").ex_de_hl().call("unpack_built_in");
    a.pop(AF).inc(A).jump(".next");
}

fn settings(a: &mut Asm) {
    let mut defaults = vec![slots::FORMAT, 0];
    for (label, value) in SETTINGS {
        a.equ(label, SLOTS + (slots::VERSION + defaults.len()) as u16);
        defaults.extend(value);
    }
    a.proc("first_settings").ld(HL, SLOTS + slots::VERSION as u16).push(HL);
    a.xor(A).ld(B, A).call("fill").pop(DE).ld(HL, ".defaults").ld(BC, defaults.len()).ldir().ret();
    a.label(".defaults").bytes(&defaults);
}
