//! Laying out a round, and its ticks.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, START_LENGTH, Way, seat, seats_for};

use super::memory::*;
use crate::asm::*;

pub fn emit(asm: &mut Asm, memory: &Memory) {
    start_round(asm, memory);
    seat_fighter(asm, memory);
    tick(asm);
    locate(asm, memory);
}

fn start_round(asm: &mut Asm, memory: &Memory) {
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

            ld hl,memory.surroundings.start
            ld de,memory.surroundings.start+1
            ld bc,memory.surroundings.len()-1
            ld (hl),OUTSIDE : ldir
            // A square of wall, and a smaller square of floor over it.
            for (inset, code) in [(0, WALL), (1, EMPTY)] {
            let size = FIELD_SIZE as i32 - 2 * inset
                ld hl,{memory.field}+inset*(STRIDE+1)
                ld de,STRIDE-{size}
                ld c,{size}                     // C = the rows to go
                repeat {
                    times {size} { ld (hl),{code} : inc hl }
                    add hl,de
                    dec c
                } until z
            }

            ld a,(engine_count) : ld c,a        // BC = the count, since B is 0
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

/// The way that the snake on a seat faces, and the offset of its tail in the field.
fn seat_start(number: usize) -> (Way, i32) {
    let [.., (x, y), (tail_x, tail_y)] = seat(number).map(|(x, y)| (i32::from(x), i32::from(y)));
    let way = Way::ALL.into_iter().find(|way| way.step() == (x - tail_x, y - tail_y));
    (way.expect("a seat is a straight line"), tail_x + tail_y * STRIDE)
}

fn seat_fighter(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Puts a snake on its seat, from the tail to the head.
        /// Takes:    B = the fighter
        /// Destroys: AF, C, DE, HL
        proc engine_seat_fighter
            ld a,b : element engine_lengths
            ld (hl),START_LENGTH
            ld a,b : element engine_seats
            ld a,(hl) : add a,a : add a,(hl)
            ld e,a : ld d,0
            ld hl,.seats : add hl,de
            ld c,(hl) : inc hl                  // C = the way it faces
            ld e,(hl) : inc hl : ld d,(hl)      // DE = its tail's cell
            ld a,b : word_element engine_tails
            ld (hl),e : inc hl : ld (hl),d
            ex de,hl

            push bc
            ld a,b
            add a,a : add a,a : add a,a
            or BODY : or c : ld c,a             // C = the code of its body
            or 1 << TAIL_BIT
            times START_LENGTH-1 {
                ld (hl),a
                call engine_step
                ld a,c
            }
            pop bc
            ld a,b : or HEAD : ld (hl),a
            ex de,hl
            ld a,b : word_element engine_heads
            ld (hl),e : inc hl : ld (hl),d
            ret

        data {
            .seats:
            for (way, tail) in (0..MAX_SNAKES).map(seat_start) {
                db way as u8
                dw {memory.field}+{tail}
            }
        }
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
    }
}
