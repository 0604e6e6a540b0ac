//! What the 128K edition adds to BET and RIVALS: rivals bet for themselves, and the game remembers
//! which of them you have beaten.

use zxsnake::snake::{CARD_CELLS, MAX_CARDS, MAX_SNAKES, NAME_LENGTH, record};

use crate::asm::*;
use crate::game::built_ins;
use crate::game::memory::DRAFT;
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::hint;

const RUNGS: u8 = 6;
/// A rival bets up to this for each rung that it stands on, and a starter as the first rung does.
const BET_STEP: u8 = 20;
/// For the first win against a rival, this goes to the campaign's purse for each rung.
const PRIZE_STEP: u8 = 10;
/// What a snake with nothing gets, so that it can bet again.
const FRESH_START: u16 = 10;
/// A shorter match is too much luck to count.
pub const FEWEST_ROUNDS: u8 = 7;
const FEWEST_TICKS: u16 = 250;

pub fn emit(asm: &mut Asm) {
    naming(asm);
    betting(asm);
    victories(asm);
}

fn naming(asm: &mut Asm) {
    let padded = |snake: &zxsnake::snake::Snake| format!("{:NAME_LENGTH$}", snake.screen_name());
    let names: String = built_ins::numbered().iter().map(padded).collect();
    z80! {
        /// Knows a snake by its name, on the ladder for this arena or else among the starters.
        /// Takes:    A = a slot
        /// Gives:    Z if it is one of them; C = its number among the built-in snakes; B = its rung
        ///           from 1, or 0 for a starter
        /// Destroys: A, DE, HL
        proc identify_rival
            call slot_record
            ld l,record::NAME : ex de,hl
            ld c,MAX_SNAKES+RUNGS-1
            ld hl,arena_flinch : bit 0,(hl)
            if nz { ld c,MAX_SNAKES+2*RUNGS-1 }
            times RUNGS {
                call .is_named : ret z
                dec c
            }
            ld c,MAX_SNAKES
            repeat {
                dec c : ret m
                call .is_named
            } until z
            ret

        /// Takes:    C = a built-in snake's number; DE = a name
        /// Gives:    Z if it has that name
        /// Destroys: A, HL
        proc .is_named
            push bc : push de
            ld a,c
            add a,a : add a,a : add a,a
            ld hl,.names : call index
            ld b,NAME_LENGTH : call same_bytes
            pop de : pop bc
            ret

        data {
            .names: bytes names.bytes()
        }
    }
}

fn betting(asm: &mut Asm) {
    z80! {
        /// Each locked rival matches the highest bet of an unlocked snake, as far as it dares.
        /// Destroys: AF, BC, DE, HL
        proc place_rival_bets
            ld hl,0                             // HL = the highest
            times MAX_SNAKES {
                push hl
                ld a,b : dec a
                call is_unlocked
                call slot_bet
                pop hl
                if nz {
                    call compare
                    if c { ex de,hl }
                }
            }
            times MAX_SNAKES {
                push bc : push hl
                ld a,b : dec a
                call .bet
                pop hl : pop bc
            }
            ret

        /// Takes:    A = a slot; HL = the bet to match
        /// Destroys: AF, BC, DE, HL
        proc .bet
            push hl : call is_unlocked : pop hl
            ret nz
            push af : push hl
            call identify_rival
            pop hl : pop de                     // D = the slot
            ret nz
            push de
            ld a,b : cp 1 : adc a,0
            ld b,a
            xor a : ld d,a
        .rung:
            add a,BET_STEP
            djnz .rung
            ld e,a : call smaller
            pop af
            push hl : call slot_purse : pop hl
            call smaller
            push hl : call slot_bet : pop de
            jump store_word

        /// Destroys: AF, DE, HL
        proc help_the_penniless
            ld a,(current) : call slot_purse
            ld a,d : or e : ret nz
            ld de,FRESH_START : call store_word
            ld a,(current) : call note_snake_change
            ld hl,.notice
            jump notify

        data {
            .notice: hint {&format!("{{snake current}} had nothing, and is given {FRESH_START}")}
        }
    }
}

fn victories(asm: &mut Asm) {
    const ENGINE_VARIABLES: usize = 72;
    z80! {
        variables {
            rival_is_beaten: ds 1
        }

        /// Sets `rival_is_beaten`.
        /// Takes:    A = a rung, from 0
        /// Gives:    HL = its ladder's byte in the progress; C = its bit there; NZ if that is set
        /// Destroys: A, B
        proc look_up_rival
            inc a : ld b,a
            ld c,0x80
        .bit:
            rlc c
            djnz .bit
            ld a,(arena_flinch)
            ld hl,rivals_beaten : call index
            and c : ld (rival_is_beaten),a
            ret

        /// Reads the progress for RIVALS, unless that is done or the disk had none.
        /// Destroys: everything
        proc recall_victories
            ld a,(progress_place+1)
            or a : ret z
            ld hl,(progress_sums)
            ld a,h : or l : ret nz
            jump refresh_progress

        /// After a match. It counts if a snake of the player's has beaten a true rival alone.
        /// Destroys: everything
        proc note_victory
            ld a,(engine_count)
            cp 2 : ret nz
            ld a,(rounds)
            cp FEWEST_ROUNDS : ret c
            ld hl,(tick_limit)
            ld de,FEWEST_TICKS : call compare
            ret c
            ld a,(winner)
            cp NO_SLOT : ret z
            call identify_rival : ret z
            ld hl,(fighter_slots)
            ld a,(winner)
            xor h : xor l : ld (subject),a      // the loser
            call identify_rival : ret nz
            dec b : ret m
            push bc
            ld a,c
            ld de,DRAFT : call unpack_built_in
            call .is_the_draft
            pop bc
            ret nz
            // The result has yet to be shown, and the disk's buffers lie over the engine's memory.
            push bc
            ld hl,engine_count : ld de,.kept
            ld bc,ENGINE_VARIABLES : ldir
            call refresh_progress
            pop af : call .record
            ld hl,.kept : ld de,engine_count
            ld bc,ENGINE_VARIABLES : ldir
            ret

        /// Gives:    Z if the subject has the draft's cards
        /// Destroys: A, BC, DE, HL
        proc .is_the_draft
            ld a,(subject) : call slot_record
            ld l,record::CARDS
            ld de,DRAFT+record::CARDS
            ld c,MAX_CARDS
            repeat {
                ld b,CARD_CELLS : call same_bytes
                ret nz
                dec c
            } until z
            ret

        /// Takes:    A = the rung, from 0
        /// Destroys: everything
        proc .record
            ld d,a
            call look_up_rival : ret nz
            ld a,(hl) : or c : ld (hl),a
            xor a
            repeat { add a,PRIZE_STEP : dec d } until m
            ld (prize),a
            ld e,a : ld d,0
            call change_purse
            ld hl,.notice : call notify
            jump commit_progress

        data {
            .notice: hint "{snake subject} is beaten: {byte prize} for the campaign's purse"
            .kept:   ds ENGINE_VARIABLES,0
        }
    }
}
