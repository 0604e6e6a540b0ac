//! The log of a round's moves, by which the view goes forwards and backwards. The engine only ever
//! goes forwards, and waits while the view is behind.
//!
//! A tick has room for four moves of two bytes, in the order in which they were made.
//!
//! | Bits | First byte | Second byte |
//! |---|---|---|
//! | 0, 1 | the way | the way out of the cell that a tail left |
//! | 2, 3 | the fighter | the fighter whose tail moved, which is another after a bite |
//! | 4 to 7 | the card, or 0 for luck | [`FLINCH_BIT`] and [`MARK_BIT`] |

use zxsnake::snake::MAX_SNAKES;
use zxsnake::tiles::{self, BITING, FLINCHING};

use crate::asm::*;
use crate::engine::NOBODY;
use crate::game::banks::{SPARE, SPARE_BANK, SPARE_SIZE};

use super::view::*;

/// In place of a move's first byte.
pub const NO_MOVE: u8 = 0xFF;
pub const FLINCH_BIT: u8 = 4;
/// The move used up a puzzle's mark.
const MARK_BIT: u8 = 5;

const TICK_SIZE: usize = 2 * MAX_SNAKES;
/// The log is a ring in the spare bank.
const KEPT_TICKS: u16 = 1024;
const _: () = assert!(KEPT_TICKS * TICK_SIZE as u16 <= SPARE_SIZE);

pub fn emit_resident(asm: &mut Asm) {
    z80! {
        variables {
            view_tick:  ds 2                    // the last tick that the view has played
            tick_moves: ds TICK_SIZE + 1        // its moves, and NO_MOVE
            moves_made: ds 1
            has_faces:  ds 1                    // non-zero if a head may be biting or flinching
        }

        /// Adds a move to `tick_moves`.
        /// Takes:    A = the fighter; B = the way; C = the card; D = the victim, or NOBODY
        /// Destroys: AF, BC, DE, HL
        proc record_move
            ld e,a
            ld a,d : cp NOBODY
            if z { ld d,e }
            ld a,c
            add a,a : add a,a : or e
            add a,a : add a,a : or b
            ld c,a
            ld a,(engine_flinching)
            add a,a : add a,a : or d
            add a,a : add a,a
            ld b,a
            ld hl,moves_made
            ld a,(hl) : inc (hl)
            and MAX_SNAKES-1                    // the engine also runs where nobody watches
            add a,a
            ld hl,tick_moves : call index
            ld (hl),c : inc hl : ld (hl),b
            ret
    }
}

pub fn emit(asm: &mut Asm) {
    log(asm);
    forwards(asm);
    backwards(asm);
    faces(asm);
}

fn log(asm: &mut Asm) {
    z80! {
        /// Destroys: HL
        proc clear_moves
            ld hl,NO_MOVE
            for offset in (0..=TICK_SIZE).step_by(2) {
                ld (tick_moves+{offset}),hl     // the last also clears `moves_made`
            }
            ret

        /// Takes:    HL = the tick that is to be the view's
        /// Destroys: AF, BC, DE, HL
        proc recall_moves
            ld (view_tick),hl
            call log_address
            jump copy_moves

        /// Destroys: AF, BC, DE, HL
        proc keep_moves
            call log_address
            ex de,hl
            falls_into copy_moves

        /// This code and the variables stay in sight while the spare bank is paged in.
        /// Takes:    HL = a tick's moves; DE = where to copy them
        /// Destroys: AF, BC, DE, HL
        proc copy_moves
            ld a,SPARE_BANK : call page
            for _ in 0..TICK_SIZE { ldi }
            xor a
            jump page

        /// Gives:    HL = where the view's tick is kept; DE = `tick_moves`
        /// Destroys: AF
        proc log_address
            ld hl,(view_tick)
            ld a,h : and high(KEPT_TICKS-1) : ld h,a
            for _ in 0..TICK_SIZE.ilog2() { add hl,hl }
            ld de,SPARE : add hl,de
            ld de,tick_moves
            ret

        /// Takes:    A = a fighter
        /// Gives:    Z if it moved in the view's tick; HL = that move, or else the end of the moves
        /// Destroys: A, C
        proc find_move
            add a,a : add a,a : ld c,a
            ld hl,tick_moves
        .next:
            ld a,(hl) : cp NO_MOVE
            if z { or a : ret }
            and FIGHTER_MASK : cp c : ret z
            inc hl : inc hl
            jump .next
    }
}

fn forwards(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL, IX
        proc apply_tick
            call calm_faces
            ld hl,tick_moves
            falls_into apply_moves

        /// Takes:    HL = a move, from which on to apply them all
        /// Destroys: AF, BC, DE, HL, IX
        proc apply_moves
            ld a,(hl) : inc a : ret z
            call apply_move
            jump apply_moves

        /// Also notes in the move what it takes to undo it.
        /// Takes:    HL = the move
        /// Gives:    HL = the next
        /// Destroys: AF, BC, DE, IX
        proc apply_move
            ld c,(hl) : inc hl : ld b,(hl)
            push hl

            // The old head becomes a neck.
            ld a,c : call fighter_in_move
            inc (ix+LENGTH)
            load_place HEAD_PLACE
            call cell_at
            add a,a : add a,a
            xor c : and 4 * WAY_MASK : xor c
            and 0x0F : call set_snake_cell
            ld a,c : call step
            store_place HEAD_PLACE
            push de : push ix

            // A bitten snake's tail moves up in place of the biter's.
            ld a,b : call fighter_in_move
            load_place TAIL_PLACE
            call cell_at
            xor b : and WAY_MASK : xor b
            ld b,a
            call floor_at : call set_cell
            dec (ix+LENGTH)
            if nz {
                ld a,b : call step
                store_place TAIL_PLACE
                call cell_at
                and WAY_MASK : or tiles::TAIL
                call set_snake_cell
            }
            ld a,b : xor c : and FIGHTER_MASK
            if nz {
                ld (has_faces),a
                ld a,(arena_flinch) : or a
                ld a,FLINCHING : call nz,set_face
            }
            pop ix : pop de

            ld a,c : and FIGHTER_MASK
            if z {
                call cell_at : cp MARK
                if z { set MARK_BIT,b : call toggle_mark }
            }
            ld l,tiles::HEAD
            ld a,b : xor c : and FIGHTER_MASK
            if nz { ld l,BITING }
            bit FLINCH_BIT,b
            if nz {
                ld l,FLINCHING
                ld a,l : ld (has_faces),a
            }
            ld a,c : and WAY_MASK : or l
            call set_snake_cell
            pop hl
            ld (hl),b : inc hl
            ret

        /// Takes:    DE = a place
        /// Destroys: AF, HL
        proc toggle_mark
            call mark_bit
            xor (hl) : ld (hl),a
            ret
    }
}

fn backwards(asm: &mut Asm) {
    z80! {
        /// Takes the view a tick back.
        /// Gives:    Z if the log reaches no further
        /// Destroys: A, BC, DE, HL, IX
        proc take_tick_back
            ld de,(view_tick)
            ld a,d : or e : ret z
            ld hl,(engine_ticks) : sbc hl,de
            ld bc,KEPT_TICKS-1 : sbc hl,bc : ret z
            dec de : push de
            call undo_tick
            pop hl : call recall_moves
            or 1
            ret

        /// Undoes the moves of the view's tick, which stays its tick.
        /// Destroys: AF, BC, DE, HL, IX
        proc undo_tick
            call calm_faces
            ld hl,tick_moves+TICK_SIZE
            times MAX_SNAKES {
                push bc
                dec hl : ld b,(hl)
                dec hl : ld c,(hl)
                push hl
                ld a,c : inc a : call nz,undo_move
                pop hl : pop bc
            }
            ret

        /// Takes:    C and B = the move's first and second bytes
        /// Destroys: AF, DE, HL, IX
        proc undo_move
            ld a,c : call fighter_in_move
            load_place HEAD_PLACE
            bit MARK_BIT,b : call nz,toggle_mark
            call floor_at : call set_cell
            ld a,c : xor BACKWARDS : call step
            store_place HEAD_PLACE
            push de : push ix

            ld a,b : call fighter_in_move
            load_place TAIL_PLACE
            ld a,(ix+LENGTH) : or a
            if nz {
                // Its tail was a body, or the head of a snake of two cells.
                ld a,b : and WAY_MASK
                add a,a : add a,a
                dec (ix+LENGTH)
                if z { ld a,tiles::HEAD }
                inc (ix+LENGTH)
                push af : call cell_at : pop hl
                and WAY_MASK : or h
                call set_snake_cell
                ld a,b : xor BACKWARDS : call step
                store_place TAIL_PLACE
            }
            inc (ix+LENGTH)
            ld a,b : and WAY_MASK : or tiles::TAIL
            call set_snake_cell

            pop ix : pop de
            dec (ix+LENGTH)
            call cell_at
            rrca : rrca                         // the way into the neck
            and WAY_MASK : or tiles::HEAD
            jump set_snake_cell
    }
}

fn faces(asm: &mut Asm) {
    z80! {
        /// A face lasts for the tick that gave it.
        /// Destroys: AF, B, DE, HL, IX
        proc calm_faces
            ld hl,has_faces
            ld a,(hl) : or a : ret z
            ld (hl),0
            ld a,(engine_count)
            times a {
                ld a,b : dec a : call view_fighter
                ld a,tiles::HEAD : call set_face
            }
            ret

        /// A snake of one cell has no head to change.
        /// Takes:    A = a head's first tile; IX = the fighter
        /// Destroys: AF, DE, HL
        proc set_face
            ld l,a
            ld a,(ix+LENGTH) : cp 2 : ret c
            load_place HEAD_PLACE
            ld a,l : or (ix+SKIN)
            push af : call cell_at : pop af
            xor (hl) : and !WAY_MASK : ret z
            xor (hl)
            jump set_cell
    }
}
