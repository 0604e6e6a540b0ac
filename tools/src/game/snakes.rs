//! The four slots and the records in them. Slots are numbered from 0.

use zxsnake::snake::{
    CARD_CELLS, Cell, MAX_CARDS, MAX_PURSE, MAX_SNAKES, PASSWORD_LENGTH, Sign, record,
};

use crate::asm::*;

use super::memory::{DRAFT, SLOTS};

/// In `current`, while no snake is the current one.
pub const NO_SLOT: u8 = 0xFF;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            current:  ds 1                      // the slot that LOGIC and BET are open for
            unlocked: ds MAX_SNAKES             // non-zero for each slot that is
            bets:     ds 2 * MAX_SNAKES
        }
    }
    addresses(asm);
    fighters(asm);
    locks(asm);
    checksums(asm);
    validation(asm);
}

fn addresses(asm: &mut Asm) {
    z80! {
        /// Gives:    HL = the current snake's record; A = its slot
        /// Destroys: nothing
        proc current_record
            ld a,(current)
            falls_into slot_record

        /// Takes:    A = a slot
        /// Gives:    HL = its record, which starts a page
        /// Destroys: nothing
        proc slot_record
            ld hl,SLOTS
            push af
            add a,a : add a,h : ld h,a
            pop af
            ret

        /// Takes:    A = a slot
        /// Gives:    DE = its bet; HL = the bet's address
        /// Destroys: nothing
        proc slot_bet
            ld hl,bets
            falls_into slot_word

        /// Takes:    HL = a table of words; A = a slot
        /// Gives:    DE = the slot's word; HL = its address
        /// Destroys: nothing
        proc slot_word
            push af
            add a,a : call index
            pop af
            falls_into word_at_hl

        /// Takes:    HL = an address
        /// Gives:    DE = the word there
        /// Destroys: nothing
        proc word_at_hl
            unchanged hl {
                ld e,(hl) : inc hl
                ld d,(hl) : dec hl
            }
            ret

        /// Takes:    A = a slot
        /// Gives:    DE = its purse; HL = the purse's address
        /// Destroys: nothing
        proc slot_purse
            call slot_record
            ld l,record::PURSE
            jump word_at_hl

        /// Takes:    HL = an address; DE = the word to store there
        /// Destroys: HL
        proc store_word
            ld (hl),e : inc hl : ld (hl),d
            ret
    }
}

fn fighters(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a fighter
        /// Gives:    A = its slot
        /// Destroys: F, HL
        proc fighter_slot
            ld hl,fighter_slots
            jump index

        /// Calls a routine for each fighter, with B = the fighter and A = C = its slot.
        /// Takes:    HL = the routine
        /// Destroys: everything but C, HL
        proc for_fighters
            ld b,0
        .next:
            push bc : push hl
            push hl
            ld a,b : call fighter_slot
            ld c,a
            pop hl : call call_hl
            pop hl : pop bc
            inc b
            ld a,(engine_count) : cp b
            jump nz,.next
            ret
    }
}

fn locks(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a slot
        /// Gives:    Z if its snake has no password
        /// Destroys: B, E, HL
        proc has_password
            ld e,a
            call slot_record
            ld l,record::PASSWORD
            times PASSWORD_LENGTH {
                ld a,(hl) : inc l
                cp ' '
                ld a,e : ret nz
            }
            ret

        /// Unlocks a snake if it has no password.
        /// Takes:    A = the slot
        /// Destroys: AF, B, E, HL
        proc unlock_if_open
            call has_password : ret nz
            falls_into unlock

        /// Also makes the snake the current one.
        /// Takes:    A = the slot
        /// Destroys: AF, HL
        proc unlock
            ld (current),a
            ld hl,unlocked : call index
            ld (hl),1
            ret

        /// A locked snake cannot stay the current one.
        /// Takes:    A = the slot
        /// Gives:    C = the slot
        /// Destroys: AF, HL
        proc lock
            ld c,a
            ld hl,current : cp (hl)
            if z { ld (hl),NO_SLOT }
            ld hl,unlocked : call index
            ld (hl),0
            ret

        /// Puts the draft in a slot, where it fights, with no bet.
        /// Takes:    A = the slot
        /// Destroys: everything but AF
        proc take_slot
            push af : call autosave : pop af
            push af
            call slot_record
            ex de,hl
            ld hl,DRAFT
            ld bc,record::SIZE : ldir
            call slot_bet
            ld de,0 : call store_word
            call lock                           // C = the slot
            ld a,c
            ld hl,fights : call index
            ld (hl),1
            ld a,c : call forget_kept_file
            ld a,c : call unlock_if_open
            call note_change
            pop af
            ret
    }
}

fn checksums(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a record
        /// Gives:    DE = its two sums; HL = the address of its checksum
        /// Destroys: AF, BC
        proc sum_record
            ld bc,record::CHECKSUM
            falls_into sum

        /// Takes:    HL = some bytes; BC = how many
        /// Gives:    E = their sum; D = the sum of its running values; HL past the bytes
        /// Destroys: AF, BC
        proc sum
            ld de,0
            repeat {
                ld a,e : add a,(hl) : ld e,a
                add a,d : ld d,a
                cpi
            } until po
            ret

        /// Takes:    HL = a stored checksum; DE = the two sums
        /// Gives:    Z if they agree
        /// Destroys: A, HL
        proc sums_agree
            ld a,(hl) : cp e : ret nz
            inc hl
            ld a,(hl) : cp d
            ret

        /// Takes:    HL = a record
        /// Destroys: AF, BC, DE
        proc store_checksum
            push hl
            call sum_record
            call store_word
            pop hl
            ret
    }
}

fn validation(asm: &mut Asm) {
    z80! {
        /// Refuses what `record::from_bytes` refuses, so that the engine never meets a card without
        /// a head.
        /// Takes:    HL = a record, which starts a page
        /// Gives:    Z if it is sound
        /// Destroys: A, BC, DE, HL
        proc check_record
            ld a,(hl)
            cp record::FORMAT : ret nz
            push hl
            call sum_record
            call sums_agree
            pop hl
            ret nz
            ld l,record::PURSE : call word_at_hl
            push hl
            ld hl,MAX_PURSE : call compare
            pop hl
            ret c
            ld l,record::CARDS
            ld c,MAX_CARDS
        .card:
            ld de,0                             // D = any cell that is not 0, E = the heads
            times CARD_CELLS {
                ld a,(hl)
                or a : ret m
                jump z,.sound
                ld d,a
                cp Cell::HEAD.to_byte()
                if z { inc e : jump .sound }
                and Cell::SIGN_MASK
                sub Sign::Empty as u8
                cp Sign::ALL.len()-Sign::Empty as u8
                if nc { or 1 : ret }            // the sign is no test
            .sound:
                inc hl
            }
            ld a,d : or a
            if nz { dec e : ret nz }            // a card that is not blank has one head
            dec c : jump nz,.card
            ret
    }
}
