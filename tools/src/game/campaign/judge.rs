//! The judge of a trial, which agrees with [`zxsnake::snake::puzzle::Puzzle::judge`] tick for tick.
//! It is resident, since a battle calls it.

use zxsnake::snake::arena_block::INSIDE;
use zxsnake::snake::puzzle::{Ending, Goal, block};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::ui::layout::*;
use crate::game::ui::pair;

use super::content::{KEPT_SIZE, NARROW_GOAL};
use super::puzzle::from_block;

const MARKS_SIZE: usize = block::FIGHTERS - block::MARKS;

pub fn emit(asm: &mut Asm) {
    judging(asm);
    let number = format!("{{byte shown_trial}} of {}", from_block(block::TRIALS));
    z80! {
        /// Beside the field, while a trial is shown.
        /// Destroys: everything
        proc print_goal
            ld hl,.number : call draw_items
            ld hl,open_stage+NARROW_GOAL
            ld de,pair(195, 93)
            ld bc,text(0, 0, "").colour(YELLOW).style()
            jump print

        data {
            .number: screen items![text(195, 80, number).colour(CYAN)]
        }
    }
}

fn judging(asm: &mut Asm) {
    z80! {
        equ marks_left,open_stage+KEPT_SIZE

        variables {
            marks_needed: ds 1
            last_head:    ds 2                  // the player's, before the tick
        }

        /// For when the round has been laid out.
        /// Destroys: AF, BC, DE, HL
        proc start_judging
            ld hl,open_stage+block::MARKS
            ld de,marks_left
            ld bc,MARKS_SIZE : ldir
            ld a,(open_stage+block::MARKS_NEEDED) : ld (marks_needed),a
            ld hl,(engine_heads) : ld (last_head),hl
            ret

        /// Called with the carry of `engine_tick`.
        /// Gives:    carry if the trial is over; A = its ending then
        /// Destroys: BC, DE, HL
        proc judge_tick
            sbc a,a : ld c,a                    // C is non-zero if the round is over
            ld hl,open_stage+block::KEEP
            ld a,(engine_lengths) : cp (hl)
            ld a,Ending::Bitten as u8 : ret c

            ld hl,(engine_heads)
            ld de,(last_head) : ld (last_head),hl
            call compare
            ld a,Ending::Stuck as u8
            scf : ret z

            ld hl,open_stage+block::SPARED
            ld a,(engine_lengths+1) : cp (hl)
            ld a,Ending::Harmed as u8 : ret c

            call take_mark
            if nz {
                ld hl,marks_needed
                dec (hl) : jump z,.met
            }
            ld hl,open_stage+block::TARGET
            ld a,(engine_lengths)
            cp (hl) : jump nc,.met

            ld a,c
            or a : ret z
            ld a,(open_stage+block::GOAL) : cp Goal::Survive as u8
            ld a,Ending::Late as u8
            scf : ret nz
        .met:
            ld a,Ending::Met as u8
            scf
            ret

        /// Removes the mark under the player's head.
        /// Gives:    NZ if there was one
        /// Destroys: A, B, DE, HL
        proc take_mark
            xor a : call engine_head_of
            ld b,d : ld d,0
            ld hl,0-INSIDE-1 : add hl,de
            ld e,INSIDE
        .row:
            add hl,de                           // HL = the cell's number inside the ring
            djnz .row
            ld a,l : and 7
            inc a : ld b,a
            ld a,0x80
        .bit:
            rlca
            djnz .bit
            times 3 { srl h : rr l }
            ld de,marks_left : add hl,de
            and (hl) : ret z
            xor (hl) : ld (hl),a
            or 1
            ret
    }
}
