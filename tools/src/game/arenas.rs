//! The arenas, and which one is chosen. The built-in ones are numbered from 0, and the one that the
//! host may have given comes last.
//!
//! The settings keep the choice by name, so that arenas can be added and put in another order.

use zxsnake::snake::{Arena, NAME_LENGTH, arena_block};

use crate::asm::*;

use super::memory::{ARENA, GIVEN_ARENA};

/// For a player who has chosen none, or one that this game lacks.
const FIRST_CHOICE: &str = "pit";

pub fn number_of(name: &str) -> u8 {
    let number = Arena::built_in().iter().position(|arena| arena.name() == name);
    number.unwrap_or_else(|| panic!("there is no arena {name}")) as u8
}

/// Without the zeros at its end, which are most of an open field's.
fn short_block(arena: &Arena) -> Vec<u8> {
    let block = arena_block::to_bytes(arena);
    let size = block.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    block[..size].to_vec()
}

pub fn emit(asm: &mut Asm) {
    let blocks: Vec<_> = Arena::built_in().iter().map(short_block).collect();
    let built_in = blocks.len();
    let label = |number: usize| format!("arena_{number}");
    z80! {
        equ given_arena,GIVEN_ARENA
        equ arena_name,ARENA+arena_block::NAME
        equ arena_flinch,ARENA+arena_block::FLINCH

        variables {
            arena_number: ds 1                  // of the one in `engine_arena`
        }

        data {
            arena_blocks: words (0..built_in).map(label) : dw GIVEN_ARENA
            arena_sizes:  bytes blocks.iter().map(Vec::len) : db arena_block::SIZE
            for (number, block) in blocks.iter().enumerate() {
                {label(number)}: bytes block
            }
        }

        /// Takes the arena that the host has given, or else the one in the settings.
        /// Destroys: AF, BC, DE, HL
        proc first_arena
            xor a : call take_arena
            ld a,(arena_is_given) : or a
            ld de,saved_arena                   // DE = the name to look for
            if nz { ld de,GIVEN_ARENA+arena_block::NAME }
            add a,{built_in} : ld b,a           // B = the arenas to try
        .next:
            push bc : push de
            ld hl,arena_name
            ld b,NAME_LENGTH : call same_bytes
            pop de : pop bc
            ret z
            push bc : call next_arena : pop bc
            djnz .next
            ld a,number_of(FIRST_CHOICE)
            jump take_arena

        /// Takes the next arena, or after the last, the first.
        /// Destroys: AF, BC, HL
        proc next_arena
            ld a,(arena_is_given)
            add a,{built_in} : ld c,a
            ld a,(arena_number)
            inc a : call divide
            falls_into take_arena

        /// Copies an arena's block to where the engine reads it.
        /// Takes:    A = its number
        /// Destroys: AF, BC, HL
        proc take_arena
            push de
            ld (arena_number),a : ld c,a
            ld hl,ARENA : push hl
            xor a
            ld b,arena_block::SIZE : call fill
            pop de
            ld a,c
            ld hl,arena_sizes : call index
            ld l,c : ld c,a : ld a,l            // BC = its size, since B is 0
            ld hl,arena_blocks : call index_word
            ldir
            pop de
            ret

        /// Puts the chosen arena in the settings, unless it will be gone after this run.
        /// Destroys: AF, BC, DE, HL
        proc save_arena
            ld a,(arena_number)
            cp {built_in} : ret z
            ld de,saved_arena : call copy_arena_name
            jump note_change

        /// Takes:    DE = where to copy the chosen arena's name
        /// Destroys: F, BC, DE, HL
        proc copy_arena_name
            ld hl,arena_name
            ld bc,NAME_LENGTH : ldir
            ret
    }
}
