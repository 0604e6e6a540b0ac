//! Laying out a round, and its ticks.

use zxsnake::snake::arena_block::{self, INSIDE, SEAT_SIZE};
use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, seats_for};

use super::memory::*;
use crate::asm::*;

pub fn emit(asm: &mut Asm, memory: &Memory) {
    start_round(asm);
    lay_out_field(asm, memory);
    seat_fighter(asm);
    tick(asm);
    locate(asm, memory);
}

fn start_round(asm: &mut Asm) {
    z80! {
        /// Lays out the field, and seats the fighters at random.
        /// Takes:    HL = the round's number
        /// Destroys: AF, BC, DE, HL, DE', HL', IX
        proc engine_start_round
            call engine_seed_random
            ld hl,0
            ld (engine_ticks),hl
            ld (engine_moves),hl
            ld (engine_lengths),hl : ld (engine_lengths+2),hl
            ld (engine_bitten),hl : ld (engine_bitten+2),hl
            call engine_lay_out_field

            ld a,(engine_count)
            ld c,a : ld b,0                     // BC = the count
            add a,a : add a,a
            ld e,a : ld d,b
            ld hl,.seats-2*MAX_SNAKES : add hl,de
            ld de,engine_seats : ldir
            ld hl,engine_seats : call engine_shuffle
            ld a,(engine_count) : ld b,a
        .fighter:
            push bc
            dec b : call engine_seat_fighter
            pop bc
            djnz .fighter
            ret

        data {
            .seats:                             // those in use, for two fighters and up
            for count in 2..=MAX_SNAKES {
                bytes seats_for(count)
                ds MAX_SNAKES - count,0
            }
        }
    }
}

fn lay_out_field(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Lays a square of wall, and the arena's floor and inner walls over it.
        /// Destroys: AF, BC, DE, HL, IX
        proc engine_lay_out_field
            ld hl,memory.surroundings.start
            ld de,memory.surroundings.start+1
            ld bc,memory.surroundings.len()-1
            ld (hl),OUTSIDE : ldir

            ld hl,{memory.field}
            ld de,STRIDE-FIELD_SIZE
            ld c,FIELD_SIZE                     // C = the rows to go
            repeat {
                times FIELD_SIZE { ld (hl),WALL : inc hl }
                add hl,de
                dec c
            } until z

            // C is 0 here, so the first cell reads a byte.
            ld ix,engine_arena+arena_block::WALLS
            ld hl,{memory.field}+STRIDE+1
            ld e,STRIDE-INSIDE
            ld a,INSIDE                         // A = the rows to go
            repeat {
                times INSIDE {
                    srl c                       // C = a byte's unread bits, below an ending 1
                    if z {
                        ld c,(ix+0) : inc ix
                        scf : rr c
                    }
                    if nc { ld (hl),EMPTY }
                    inc hl
                }
                add hl,de
                dec a
            } until z
            ret
    }
}

fn seat_fighter(asm: &mut Asm) {
    z80! {
        /// Puts a snake on its seat, from the tail to the head.
        /// Takes:    B = the fighter
        /// Destroys: AF, C, DE, HL
        proc engine_seat_fighter
            ld a,b : element engine_seats
            ld a,(hl)
            for _ in 0..SEAT_SIZE.ilog2() { add a,a }
            ld e,a : ld d,0
            ld hl,engine_arena+arena_block::SEATS : add hl,de
            ld e,(hl) : inc hl
            ld d,(hl) : inc hl                  // E and D = its tail's x and y
            ld c,(hl) : inc hl                  // C = the way it faces
            push bc
            ld a,(hl) : push af
            call engine_cell : ex de,hl         // DE = its tail's cell
            ld a,b : word_element engine_tails
            ld (hl),e : inc hl : ld (hl),d
            ld a,b : element engine_lengths
            ld a,b
            pop bc : ld (hl),b                  // B = its length
            pop hl : push hl
            add a,a : add a,a : add a,a
            or BODY : or l : ld c,a             // C = the code of its body
            or 1 << TAIL_BIT
            ex de,hl
            dec b
        .cell:
            ld (hl),a
            call engine_step
            ld a,c
            djnz .cell
            pop bc
            ld a,b : or HEAD : ld (hl),a
            ex de,hl
            ld a,b : word_element engine_heads
            ld (hl),e : inc hl : ld (hl),d
            ret
    }
}

fn tick(asm: &mut Asm) {
    z80! {
        /// Plays the rest of a round that has not ended.
        /// Destroys: AF, BC, DE, HL, BC', DE', HL', IX
        proc engine_finish_round
            repeat { call engine_tick } until c
            ret

        /// Gives each fighter a turn, in a random order.
        /// Gives:    carry if that ended the round
        /// Destroys: A, BC, DE, HL, BC', DE', HL', IX
        proc engine_tick
            ld hl,(engine_moves) : push hl
            ld hl,u16::from_le_bytes([0, 1]) : ld (engine_order),hl
            ld hl,u16::from_le_bytes([2, 3]) : ld (engine_order+2),hl
            ld hl,engine_order : call engine_shuffle
            ld a,(engine_count) : ld b,a
        .turn:
            push bc : push hl
            ld a,(hl) : call engine_turn
            pop hl : pop bc
            inc hl
            djnz .turn

            ld hl,(engine_ticks) : inc hl : ld (engine_ticks),hl
            ld de,(engine_tick_limit)
            or a : sbc hl,de
            pop de                              // DE = the moves before this tick
            ccf : ret c                         // the time is up
            ld hl,(engine_moves) : sbc hl,de
            scf : ret z                         // nobody could move
            ld hl,engine_lengths
            ld c,0                              // C = the snakes that are left
            xor a
            times MAX_SNAKES {
                cp (hl)
                if nz { inc c }
                inc hl
            }
            ld a,c : cp 2
            ret
    }
}

fn locate(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Takes:    A = a fighter
        /// Gives:    E = its tail's x; D = its y
        /// Destroys: AF, HL
        proc engine_tail_of
            word_element engine_tails
            jr engine_head_of.locate

        /// Takes:    A = a fighter
        /// Gives:    E = its head's x; D = its y
        /// Destroys: AF, HL
        proc engine_head_of
            word_element engine_heads
        .locate:
            ld e,(hl) : inc hl : ld d,(hl)
            ld hl,memory.field.wrapping_neg()
            add hl,de                           // HL = the cell's offset in the field
            ld a,l : and STRIDE-1 : ld e,a
            add hl,hl : add hl,hl : add hl,hl
            ld d,h
            ret

        /// Takes:    E = an x; D = a y
        /// Gives:    HL = the address of that cell; A = its code
        /// Destroys: F
        proc engine_cell
            push de
            ld l,d : ld h,0 : ld d,h
            for _ in 0..STRIDE.ilog2() { add hl,hl }
            add hl,de
            ld de,{memory.field} : add hl,de
            ld a,(hl)
            pop de
            ret

        /// Takes:    E = an x; D = a y
        /// Gives:    Z if that cell is wall
        /// Destroys: A, HL
        proc engine_is_wall
            call engine_cell
            cp WALL
            ret

        /// Takes:    E and D = the x and y of a snake's body or tail
        /// Gives:    A = the way to the next cell up the snake
        /// Destroys: F, HL
        proc engine_way_at
            call engine_cell
            and WAY_MASK
            ret
    }
}
