//! The loader's plan: which sector to ask for next, and what to do when it does not come.

use super::NEXT_SECTOR;
use crate::asm::*;
use crate::platform::cpu;
use crate::platform::variables::SECTORS_PER_TRACK as SECTORS;

/// The commands and slices of waiting that may pass with no new sector: some ten seconds, which
/// covers the longest seek of the slowest drive even at 7 MHz.
const TIMEOUT: u16 = 700;

/// In `loader_ids_to_check`, above the count: the order is being learnt, and not merely confirmed.
const LEARNING: u8 = 0x80;
/// One right guess could be chance, as 1 follows 16 in several orders.
const GUESSES_TO_CHECK: u8 = 2;

/// About half the time that a sector takes to pass the head.
const HALF_SECTOR_MILLISECONDS: i32 = 7;
/// One pass of the loop that waits for so long.
const DELAY_T_STATES: i32 = 26;

// Offsets in a sector's ID.
const ID_CYLINDER: u8 = 0;
const ID_SECTOR: u8 = 2;

pub fn emit(asm: &mut Asm, on_sector: Expr, find_page: Option<Expr>) {
    read(asm);
    read_track(asm, on_sector, find_page);
    look_at_id(asm);
    helpers(asm);
    state(asm);
}

fn read(asm: &mut Asm) {
    z80! {
        /// Reads sectors as TR-DOS function 5 does, and leaves the next in NEXT_SECTOR.
        /// Takes:    B = how many; D = the first one's logical track; E = its sector, from 0; HL =
        ///           where to put them
        /// Gives:    carry if the disk would not give them
        /// Destroys: A, BC, DE, HL
        proc loader_read
            ld a,l : ld (loader_read_track.low_byte),a
            ld c,h                              // C = the page for the next sector
            ld hl,TIMEOUT : ld (loader_timeout),hl
            // This seek goes nowhere, but starts the motor. The first ID then tells the cylinder.
            ld a,d : srl a
            ld (loader_cylinder),a
            push bc : push de
            call loader_seek
            pop de : pop bc
        .track:
            ld (NEXT_SECTOR),de
            ret c
            ld a,b
            or a : ret z

            push de : push bc
            ld hl,loader_wanted
            times SECTORS+1 { ld (hl),0 : inc hl } // `loader_missing` too
            ld hl,loader_wanted
            ld a,e : inc a
            call loader_entry
            pop bc : pop de
            ld a,d : push af
            xor a                               // A = the sectors wanted from this track
        .sector:
            ld (hl),c : inc hl
            inc c
            inc a
            inc e
            bit SECTORS.ilog2() as u8,e
            if nz {
                ld e,0 : inc d                  // the track ends here
                dec b
                jr .listed
            }
            djnz .sector
        .listed:
            ld (loader_missing),a
            pop af                              // A = the track
            push bc : push de
            call loader_read_track
            pop de : pop bc
            jr .track

        /// Moves the head to `loader_cylinder`, after which the next sector is unknown.
        /// Takes:    A = the cylinder that it is on
        /// Gives:    carry if the drive never answers
        /// Destroys: A, BC, DE, HL
        proc loader_seek
            ld hl,loader_last_sector : ld (hl),0
            jump loader_seek_from
    }
}

fn read_track(asm: &mut Asm, on_sector: Expr, find_page: Option<Expr>) {
    z80! {
        /// Reads the sectors in `loader_wanted`.
        /// Takes:    A = the logical track
        /// Gives:    carry if the time ran out
        /// Destroys: A, BC, DE, HL
        proc loader_read_track
            srl a                               // A = the cylinder, carry = the side
            push af
            call loader_select_side
            pop bc
            ld hl,loader_cylinder
            ld a,(hl) : ld (hl),b
            cp b : call nz,loader_seek
        .next:
            call loader_count_down : jp c,loader_abort
            call .upcoming : jr nz,.read
            call loader_look_at_id
            call .upcoming : jr z,.next
            // The rest of the sector whose ID that was must pass first. Spending half of it here
            // keeps the whole wait for the next one under a frame.
            ld hl,cpu::passes(HALF_SECTOR_MILLISECONDS, DELAY_T_STATES)
            repeat {
                dec hl
                ld a,h : or l
            } until z
            call loader_music
            call .upcoming
        .read:
            push hl
            ld h,(hl)
            for routine in find_page.iter() { call {routine} }
            ld l,0 : patch .low_byte            // HL = the sector's place in memory
            ld (loader_last_sector),a
            call loader_read_sector
            pop hl
            jr nz,.failed
            ld (hl),0                           // it is no longer wanted
            ld hl,TIMEOUT : ld (loader_timeout),hl
            call {on_sector}
            ld hl,loader_missing
            dec (hl) : jr nz,.next
            or a
            ret
        .failed:
            if c {                              // another sector came, so the order is wrong
                ld a,LEARNING | SECTORS : ld (loader_ids_to_check),a
            }
            xor a : ld (loader_last_sector),a
            jr .next

        /// Gives:    NZ if the sector to come is known and wanted; A = its number; HL = its entry
        ///           in `loader_wanted`
        /// Destroys: DE
        proc .upcoming
            ld a,(loader_ids_to_check) : or a
            if nz { xor a : ret }
            ld a,(loader_last_sector)
            or a : ret z
            ld hl,loader_successors : call loader_entry
            ld a,(hl)
            ld hl,loader_wanted : call loader_entry
            inc (hl) : dec (hl)
            ret
    }
}

fn look_at_id(asm: &mut Asm) {
    z80! {
        /// Reads the next ID, and learns from it where the head is and which sector follows which.
        /// Destroys: AF, BC, DE, HL
        proc loader_look_at_id
            call loader_read_id
            ld hl,loader_last_sector
            ld c,(hl) : ld (hl),0               // C = the sector before, or 0
            ret c
            ret nz
            ld a,(loader_cylinder) : ld b,a
            ld a,(loader_id+ID_CYLINDER)
            cp b : jump nz,loader_seek
            ld a,(loader_id+ID_SECTOR) : ld b,a // B = this sector
            dec a
            cp SECTORS : ret nc
            ld (hl),b

            ld a,c
            or a : ret z
            ld hl,loader_successors : call loader_entry
            ld a,(hl) : ld (hl),b
            cp b                                // Z if it was expected
            ld hl,loader_ids_to_check
            if nz { bit LEARNING.ilog2() as u8,(hl) : jr z,.guessed_wrong }
            ld a,(hl)
            and !LEARNING : ret z
            dec (hl)
            dec a : ret nz
            ld (hl),a                           // that was the last, so learning ends
            ret
        .guessed_wrong:
            ld (hl),LEARNING | SECTORS
            ld a,(.second_guess_made)
            or a : ret nz
            inc a : ld (.second_guess_made),a
            ld (hl),GUESSES_TO_CHECK
            ld hl,.second_guess
            ld de,loader_successors
            ld bc,SECTORS : ldir
            ret

        data {
            .second_guess_made: db 0
            // The successors in the order that TR-DOS 5.03 formats: 1, 9, 2, 10...
            .second_guess:      bytes (9..=16).chain(2..=8).chain([1])
        }
    }
}

fn helpers(asm: &mut Asm) {
    z80! {
        /// Takes one from `loader_timeout`.
        /// Gives:    carry if it has run out
        /// Destroys: DE, HL
        proc loader_count_down
            ld hl,(loader_timeout)
            ld de,1
            or a : sbc hl,de
            ret c
            ld (loader_timeout),hl
            ret

        /// Takes:    HL = a table with a byte for each sector; A = a sector, from 1
        /// Gives:    HL = its entry
        /// Destroys: F, DE
        proc loader_entry
            ld e,a : ld d,0
            add hl,de : dec hl
            ret
    }
}

fn state(asm: &mut Asm) {
    z80! {
        data {
            loader_timeout:      dw 0
            loader_cylinder:     db 0
            // How many IDs must still be seen before the order of the sectors is trusted.
            loader_ids_to_check: db GUESSES_TO_CHECK
            // The sector that the head last met, or 0 if that is not known.
            loader_last_sector:  db 0
            // For each sector, the one that follows it.
            loader_successors:   bytes (1..=SECTORS).map(|sector| sector % SECTORS + 1)
            // For each sector of this track, the page of its place in memory, or 0 if not needed.
            loader_wanted:       ds SECTORS.into(),0
            loader_missing:      db 0           // how many of those are not 0
        }
    }
}
