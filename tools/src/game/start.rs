//! From the entry to the menu.

use zxsnake::snake::{DEFAULT_ROUNDS, DEFAULT_TICK_LIMIT, MAX_SNAKES, NAME_LENGTH, slots};

use crate::asm::*;

use super::memory::SLOTS;
use super::snakes::NO_SLOT;
use crate::platform::basic::BORDCR;
use crate::platform::hardware::BORDER;

/// What is saved beside the snakes, in order: each setting's label and first value.
const SETTINGS: [(&str, &[u8]); 6] = [
    ("fights", &[1; MAX_SNAKES]),
    ("rounds", &[DEFAULT_ROUNDS as u8]),
    ("tick_limit", &(DEFAULT_TICK_LIMIT as u16).to_le_bytes()),
    ("speed", &[1]),
    ("music", &[1]),
    // A name, which is zeros until the player chooses.
    ("saved_arena", &[0; NAME_LENGTH]),
];

pub fn emit(asm: &mut Asm) {
    start(asm);
    settings(asm);
    first_snakes(asm);
}

fn start_campaign(asm: &mut Asm) {
    if super::banks::is_128k(asm) {
        z80! { call first_progress }
    }
}

fn start(asm: &mut Asm) {
    z80! {
        equ slots,SLOTS

        variables {
            on_disk: ds 1                       // non-zero if the game came from a disk
        }

        data {
            // `HOST_SYMBOLS` describes these.
            guests:         db 0
            arena_is_given: db 0
            unsaved:        db 0
            hurry:          db 0
        }

        /// Never returns.
        proc tape_entry
            xor a
            jump start

        /// Never returns.
        proc disk_entry
            ld a,1
            falls_into start

        /// Takes:    A = the value for `on_disk`
        /// Never returns.
        proc start
            di
            ld sp,interrupt_jump
            ld hl,variables_start
            ld de,variables_start+1
            ld bc,variables_end-variables_start-1
            ld (hl),0 : ldir
            ld (on_disk),a
            xor a : out (BORDER),a
            ld (BORDCR),a                       // the ROM puts this back after using the tape
            call keep_banner
            call start_interrupts
            call first_settings
            start_campaign
            call first_snakes
            ld a,(on_disk)
            or a : call nz,load_slots
            call first_arena
            // Counting down leaves the first unlocked snake as the current one.
            ld a,NO_SLOT : ld (current),a
            times MAX_SNAKES {
                push bc
                ld a,b : dec a
                call unlock_if_open
                pop bc
            }
            jump main_menu
    }
}

fn settings(asm: &mut Asm) {
    let mut defaults = vec![slots::FORMAT, 0];
    for (label, value) in SETTINGS {
        z80! { equ {label},SLOTS+slots::VERSION+defaults.len() }
        defaults.extend(value);
    }
    z80! {
        /// Clears the page of the settings, and gives each its first value.
        /// Destroys: AF, BC, DE, HL
        proc first_settings
            ld hl,SLOTS+slots::VERSION
            push hl
            xor a : ld b,a
            call fill
            pop de
            ld hl,.defaults
            ld bc,defaults.len() : ldir
            ret

        data {
            .defaults: bytes &defaults
        }
    }
}

fn first_snakes(asm: &mut Asm) {
    z80! {
        /// Puts a built-in snake in each slot that has no guest. Two or more guests fight alone.
        /// Destroys: AF, B, DE, HL
        proc first_snakes
            ld a,(guests)                       // A = the slot
        .next:
            cp MAX_SNAKES : ret nc
            push af
            ld hl,fights : call index
            ld a,(guests) : cp 2
            if nc { ld (hl),0 }
            pop af : push af
            call slot_record
            ex de,hl
            call unpack_built_in
            pop af
            inc a
            jump .next
    }
}
