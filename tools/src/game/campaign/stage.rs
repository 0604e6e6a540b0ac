//! Opening and closing a stage.
//!
//! LOGIC and BATTLE work on the slots, so a stage borrows them: the player's snake takes the first,
//! and its opponents the next. The slots wait in a bank, and the byte of their format says so. That
//! turns the autosave to the solution, and tells a host where to find the slots in a snapshot.

use zxsnake::snake::puzzle::block;
use zxsnake::snake::{CARD_CELLS, MAX_CARDS, MAX_SNAKES, NAME_LENGTH, arena_block, record, slots};

use crate::asm::*;
use crate::game::banks::{PARKED_SLOTS, PARKING_BANK};
use crate::game::memory::{ARENA, CATALOGUE, SLOTS};

use super::content::{DESCRIPTION, GOAL, KEPT_SIZE, TEXTS, chapter_label, chapters};
use super::progress::STAGE_KEY;
use super::{DUEL, STAGES_APART};

const BORROWED: u8 = 0xFF;
pub const CARDS: u16 = SLOTS + record::CARDS as u16;
pub const CARDS_SIZE: usize = MAX_CARDS * CARD_CELLS;
/// A longer trial is shown at the middle speed.
const MOST_SLOW_TICKS: u16 = 60;

pub fn emit(asm: &mut Asm) {
    z80! {
        equ stage_title,DESCRIPTION+TEXTS
        equ stage_brief,stage_title+2
        equ stage_hints,stage_title+4

        variables {
            stage_numbers:  ds 2                // the chapter and the place, each from 1
            parked_current: ds 1
            parked_changed: ds 1
            parked_fault:   ds 2
        }

        /// Gives:    no carry if the next stage is wanted
        /// Destroys: everything
        proc play_stage
            call enter_stage
            ld a,(stage_numbers+1) : cp DUEL+1
            ld hl,puzzle_screen
            if z { ld hl,duel_screen }
            call run
            push af : call leave_stage : pop af
            ret
    }
    entering(asm);
    leaving(asm);
    unpacking(asm);
}

fn entering(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc enter_stage
            ld a,(stage)
            ld c,STAGES_APART : call divide
            inc a : ld (stage_numbers+1),a
            ld a,b : ld (chapter),a
            inc a : ld (stage_numbers),a

            call autosave
            ld hl,SLOTS : ld de,PARKED_SLOTS
            ld bc,slots::COPY_SIZE
            ld a,PARKING_BANK : call write_bank
            ld a,BORROWED : ld (SLOTS+slots::VERSION),a
            for (variable, parked) in [("current", "parked_current"), ("changed", "parked_changed")] {
                ld hl,{variable}
                ld a,(hl) : ld ({parked}),a
                ld (hl),0
            }
            ld hl,(save_fault) : ld (parked_fault),hl
            ld hl,(progress_fault) : ld (save_fault),hl

            call fetch_description
            ld hl,DESCRIPTION : ld de,open_stage
            ld bc,KEPT_SIZE : ldir
            call set_match
            call fetch_snakes
            falls_into fetch_solution

        /// Puts the saved solution in the first slot, if it is sound and is this stage's.
        /// Destroys: everything
        proc fetch_solution
            xor a : ld (CATALOGUE),a
            ld hl,read_solution : call progress_job
            ld hl,CATALOGUE
            call check_record : ret nz
            ld hl,CATALOGUE+record::PASSWORD
            ld de,STAGE_KEY
            ld b,NAME_LENGTH : call same_bytes
            ret nz
            ld hl,CATALOGUE+record::CARDS
            ld de,CARDS
            ld a,(card_limit) : or a            // an upgrade may have lowered it
            if z { ld a,MAX_CARDS }
            repeat {
                ld bc,CARD_CELLS : ldir
                dec a
            } until z
            ret

        /// Destroys: AF, BC, DE, HL
        proc set_match
            ld hl,open_stage+block::ARENA : ld de,ARENA
            ld bc,arena_block::SIZE : ldir
            ld hl,fights : push hl
            xor a
            ld b,MAX_SNAKES : call fill
            pop hl
            ld a,(open_stage+block::FIGHTERS) : ld b,a
            ld a,1 : call fill
            ld (rounds),a : ld (logic_puzzle),a
            ld hl,(open_stage+block::TICKS) : ld (tick_limit),hl
            ld de,MOST_SLOW_TICKS+1 : call compare
            sbc a,a : inc a
            ld (speed),a
            ld a,(open_stage+block::CARD_LIMIT) : ld (card_limit),a
            ld hl,open_stage+GOAL : ld (logic_goal),hl
            ret
    }
}

fn leaving(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc leave_stage
            call autosave
            ld hl,(save_fault) : ld a,h : or a
            if nz { ld (progress_fault),hl }
            ld hl,(parked_fault) : ld (save_fault),hl
            ld hl,PARKED_SLOTS : ld de,SLOTS
            ld bc,slots::COPY_SIZE
            ld a,PARKING_BANK : call read_bank
            ld a,(parked_current) : ld (current),a
            ld a,(parked_changed) : ld (changed),a
            xor a
            ld (logic_puzzle),a : ld (card_limit),a
            ld a,(arena_number)
            jump take_arena
    }
}

fn unpacking(asm: &mut Asm) {
    z80! {
        /// Fills the slots, with the puzzle's draft in the first.
        /// Destroys: everything
        proc fetch_snakes
            ld de,SLOTS
            scf
            jump fetch_piece

        /// The engine and LOGIC both overwrite it, so each screen fetches it as it is drawn.
        /// Destroys: everything
        proc fetch_description
            ld de,DESCRIPTION
            or a
            falls_into fetch_piece

        /// Takes:    DE = where to write; carry for the snakes
        /// Destroys: everything
        proc fetch_piece
            ld a,(stage_numbers+1)
            dec a : adc a,a : ld c,a
            ld a,(chapter)
            ld hl,.chapters : call index_word
            ld a,c
            jp (hl)

        data {
            .chapters: words (0..chapters().len()).map(chapter_label)
        }
    }
}
