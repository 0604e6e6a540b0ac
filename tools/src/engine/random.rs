//! The battle's random numbers: a 32-bit xorshift, whose state is `engine_random`.

use crate::asm::*;

// The multipliers that spread a round's number and mix it with the seed.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;
const FIRST_MIXER: u32 = 0x85EB_CA6B;
const SECOND_MIXER: u32 = 0xC2B2_AE35;

fn multiply_by(asm: &mut Asm, factor: u32) {
    z80! {
        ld hl,factor >> 16 : ld de,factor & 0xFFFF
        call engine_multiply
    }
}

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Starts the numbers of a round, from `engine_seed`.
        /// Takes:    HL = the round's number
        /// Destroys: AF, BC, DE, HL, DE', HL', IX
        proc engine_seed_random
            ld (engine_random),hl
            ld hl,0 : ld (engine_random+2),hl
            multiply_by GOLDEN_RATIO
            ld hl,engine_random
            ld de,engine_seed
            or a
            times 4 {
                ld a,(de) : adc a,(hl) : ld (hl),a
                inc hl : inc de
            }
            ld b,16 : call engine_xor_shift
            multiply_by FIRST_MIXER
            ld b,13 : call engine_xor_shift
            multiply_by SECOND_MIXER
            ld b,16 : call engine_xor_shift
            ld hl,engine_random+4
            xor a
            times 4 { dec hl : or (hl) }
            ret nz
            inc (hl)                            // a state of 0 would stay 0
            ret

        /// Multiplies the state.
        /// Takes:    HL = the factor's high word; DE = its low word
        /// Destroys: F, B, HL, DE', HL', IX
        proc engine_multiply
            push hl
            exx
            pop de                              // DE':DE = the factor
            ld hl,0
            exx
            ld hl,0                             // HL':HL = the product
            ld ix,engine_random
            times 32 {
                add hl,hl
                exx : adc hl,hl : exx
                sla (ix+0) : rl (ix+1)
                rl (ix+2) : rl (ix+3)
                if c {
                    add hl,de
                    exx : adc hl,de : exx
                }
            }
            ld (engine_random),hl
            exx : ld (engine_random+2),hl : exx
            ret

        /// XORs the state with itself shifted right.
        /// Takes:    B = the bits to shift by
        /// Destroys: AF, BC, DE, HL
        proc engine_xor_shift
            ld hl,(engine_random+2)
            ld de,(engine_random)
        .shift:
            srl h : rr l
            rr d : rr e
            djnz .shift
            ld b,h : ld c,l                     // BC:DE = the shifted state
            ld hl,engine_random
            for shifted in [E, D, C, B] {
                ld a,{shifted} : xor (hl)
                ld (hl),a : inc hl
            }
            ret

        /// Draws a number. A choice of one leaves the state as it is.
        /// Takes:    B = how many numbers there are to choose from
        /// Gives:    A = a number below B
        /// Destroys: F, B, DE, HL
        proc engine_below
            ld a,b
            dec a : ret z
            ld de,(engine_random+2)
            ld hl,(engine_random)               // DE:HL = x

            // x ^= x << 8
            ld a,d : xor e : ld d,a
            ld a,e : xor h : ld e,a
            ld a,h : xor l : ld h,a

            // x ^= x >> 9
            push bc
            ld b,d : ld c,e : ld a,h
            srl b : rr c : rra                  // B:C:A = x >> 9
            xor l : ld l,a
            ld a,c : xor h : ld h,a
            ld a,b : xor e : ld e,a

            // x ^= x << 23
            ld a,h : rra
            ld a,l : rra : ld b,a               // B = the top byte of x << 23
            ld a,0 : rra
            xor e : ld e,a
            ld a,b : xor d : ld d,a
            pop bc
            ld (engine_random),hl
            ld (engine_random+2),de

            xor a : ld h,a : ld l,a
        .add:
            add hl,de : adc a,0                 // A:HL = B times the high word of x
            djnz .add
            ret

        /// Takes:    HL = a list with a byte for each fighter, within one page
        /// Destroys: AF, BC, DE
        proc engine_shuffle
            ld a,(engine_count)
            dec a : ld b,a                      // B = the last entry not yet settled
        .next:
            push bc : push hl
            inc b : call engine_below
            pop hl : pop bc
            push hl
            ld d,h
            add a,l : ld e,a                    // DE = the entry drawn
            ld a,b : add a,l : ld l,a           // HL = entry B
            ld a,(de) : ld c,(hl)
            ld (hl),a
            ld a,c : ld (de),a
            pop hl
            djnz .next
            ret
    }
}
