//! Loading, or verifying, the file whose entry is in ENTRY.
//!
//! Loaders go on from NEXT_SECTOR, so the number of sectors read is part of each contract. An exact
//! length always costs its whole sectors and one more, even if no byte of that one is wanted.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

/// A program is followed by 80, AA and its autostart line. TR-DOS reads one byte more.
const PROGRAM_TAIL: u16 = 5;

/// The logical tracks that a disk may have.
const TRACK_COUNTS: [u8; 3] = [40, 80, 160];

/// An array's name and length, before its bytes.
const ARRAY_HEADER_LEN: u16 = 3;
// Bits of a variable's first byte.
const IS_ARRAY: u8 = 7;
const OF_CHARACTERS: u8 = 6;

pub fn fixed(asm: &mut Asm) {
    z80! {
        /// Loads ENTRY's program. The buffer must exist.
        /// Destroys: everything but IX, IY
        entry 0x2920 : proc load_program_entry
            jp load_program

        /// Runs the program that has just been loaded, from its autostart line.
        /// Never returns.
        entry 0x012A : proc start_program_entry
            ld hl,(E_LINE)
            inc hl : ld e,(hl)
            inc hl : ld d,(hl)
            ex de,hl
            jp start_program
    }
}

pub const FREE: &[Part] = &[load_code, bytes, programs, arrays];

fn load_code(asm: &mut Asm) {
    z80! {
        /// Loads as LOAD_MODE, ADDRESS and LENGTH say. A length that does not suit the file's
        /// sectors gives way to them: programs keep other things in an entry's length.
        /// Destroys: everything but IX, IY
        proc load_code
            ld a,(LOAD_MODE) : ld c,a
            ld hl,(ADDRESS)
            cp AT_OWN_ADDRESS
            if z { ld hl,(ENTRY_START) }
            cp GIVEN_LENGTH
            if nz { ld de,(ENTRY_LENGTH) : ld (LENGTH),de }
            ld de,(LENGTH)
            ld a,(ENTRY_SECTORS) : ld b,a
            call count_sectors : jr c,.whole_sectors
            cp b : jp z,load_bytes
            if c {                              // a shorter length counts only if it was given
                ld a,c
                cp GIVEN_LENGTH : jp z,load_bytes
            }
        .whole_sectors:
            ld a,0 : ld (LOAD_MODE),a
            ld d,b : ld e,a                     // DE = their length
            ld a,(VERIFYING)
            inc a : jp z,verify_bytes
            ld de,(ENTRY_POSITION)
            jp read_sectors

        /// Takes:    DE = a length
        /// Gives:    A = the sectors that it needs; carry if that is over 255
        /// Destroys: nothing
        proc count_sectors
            ld a,e : add a,255
            ld a,d : adc a,0
            ret
    }
}

fn bytes(asm: &mut Asm) {
    z80! {
        /// Loads an exact length, or verifies it.
        /// Takes:    HL = where; DE = the length
        /// Destroys: everything but IX, IY
        proc load_bytes
            ld a,GIVEN_LENGTH : ld (LOAD_MODE),a
            ld a,(VERIFYING)
            inc a : jump z,verify_bytes
            push de
            ld b,d
            ld de,(ENTRY_POSITION) : call read_sectors
            pop bc : ld b,0                     // BC = the bytes wanted from the next sector
            ld a,c
            or a : jr z,.nothing_wanted
            push hl : call read_next_sector : pop de
            ld hl,BUFFER : ldir
            ret
        .nothing_wanted:
            ld hl,(NEXT_SECTOR)
            ld a,l : or a
            if z {                              // no sector follows a file that fills the disk
                ld a,h
                for tracks in TRACK_COUNTS { cp {tracks} : ret z }
            }
            falls_into read_next_sector

        /// Reads NEXT_SECTOR to the buffer.
        /// Takes:    E = any value, from which the timeout counts
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc read_next_sector
            call forget_catalogue
            push bc
            ld hl,BUFFER
            ld b,1 : call transfer_more
            pop bc
            ret

        /// Fails unless the file begins with these bytes.
        /// Takes:    HL = their address; DE = their length
        /// Destroys: everything but IX, IY
        proc verify_bytes
            push de
            ld b,0                              // no sectors: this only sets NEXT_SECTOR
            ld de,(ENTRY_POSITION) : call read_sectors
            pop bc                              // BC = the bytes to go
            ld a,b : or c : ret z
        .sector:
            push hl : call read_next_sector : pop hl
            ld de,BUFFER
        .byte:
            ld a,(de) : inc de
            cpi : fail_if nz,result::VERIFY_FAILED
            ret po
            ld a,e
            cp low(BUFFER) : jr nz,.byte
            jr .sector
    }
}

fn programs(asm: &mut Asm) {
    z80! {
        /// Replaces BASIC's program and variables, or verifies them. The file's tail is left over
        /// the edit line, where boot menus look for the autostart line.
        /// Gives:    HL = the autostart line, after a load
        /// Destroys: everything but IX, IY
        proc load_program
            ld a,(VERIFYING) : inc a
            if z {
                ld hl,(PROG) : ld de,(ENTRY_START)
                jp verify_bytes
            }

            // The old program goes only once the new one is known to fit.
            call length_of_basic
            ex de,hl
            call length_with_tail
            push hl
            or a : sbc hl,de                    // HL = the growth
            if nc {
                ld b,h : ld c,l
                basic TEST_ROOM
            }
            ld de,(PROG)
            ld hl,(E_LINE) : dec hl
            basic RECLAIM_1
            pop bc : push bc
            ld hl,(PROG) : basic MAKE_ROOM
            ld hl,(PROG)
            pop de : ld (LENGTH),de
            call load_bytes

            ld de,(PROG)
            ld hl,(ENTRY_LENGTH) : add hl,de
            push hl                             // the start of the variables
            ld hl,(ENTRY_START) : add hl,de
            push hl                             // the tail
            inc hl : inc hl
            ld e,(hl) : inc hl : ld d,(hl)      // DE = the autostart line
            pop hl
            push de
            ld bc,PROGRAM_TAIL : basic RECLAIM_2
            pop de
            ld hl,(E_LINE) : ld (hl),MARK
            inc hl : ld (hl),e
            inc hl : ld (hl),d
            pop hl : ld (VARS),hl
            ex de,hl
            ret

        /// Gives:    HL = the length of the program and its variables; DE = their address
        /// Destroys: F
        proc length_of_basic
            ld hl,(E_LINE) : ld de,(PROG)
            scf : sbc hl,de
            ret

        /// Gives:    HL = the bytes to load of ENTRY's program, or FFFF if that would overflow
        /// Destroys: F, BC
        proc length_with_tail
            ld hl,(ENTRY_START)
            ld bc,PROGRAM_TAIL : add hl,bc
            ret nc
            sbc hl,hl
            ret

        /// Loads the program into the workspace, from where BASIC merges it as it would a tape's.
        /// Destroys: everything but IX, IY
        proc merge_program
            call length_with_tail
            push hl
            ld b,h : ld c,l
            basic BC_SPACES
            ex de,hl                            // HL = the room
            pop de
            push hl : call load_bytes : pop hl
            push hl
            ld de,(ENTRY_START) : add hl,de
            ld (hl),END_MARKER
            pop hl
            ld de,(PROG) : basic ME_CONTRL_LOOP
            ret
    }
}

fn arrays(asm: &mut Asm) {
    z80! {
        /// Looks for ARRAY_NAME.
        /// Gives:    Z and HL as `find_variable` does
        /// Destroys: A, BC, DE
        proc find_array
            ld a,(ARRAY_NAME)
            falls_into find_variable

        /// Takes:    A = a variable's first byte
        /// Gives:    Z if it exists; HL = its address, or else the end of the variables
        /// Destroys: A, BC, DE
        proc find_variable
            ld hl,(VARS)
        .next:
            cp (hl) : ret z
            ld b,a
            ld a,(hl) : cp END_MARKER
            if z { or a : ret }
            push bc
            basic NEXT_ONE
            ex de,hl
            pop af
            jr .next

        /// Fails unless ARRAY_NAME exists.
        /// Gives:    HL = its bytes; DE = their length
        /// Destroys: AF, BC
        proc array_contents
            call find_array : fail_if nz,result::NO_ARRAY
            inc hl
            ld e,(hl) : inc hl
            ld d,(hl) : inc hl
            ret

        /// Replaces the array ARRAY_NAME, and a plain string of the same letter; or verifies it.
        /// Destroys: everything but IX, IY
        proc load_array
            ld a,(VERIFYING) : inc a
            if z {
                call array_contents
                push hl
                ld hl,(ENTRY_LENGTH)
                or a : sbc hl,de
                pop hl
                fail_if nz,result::VERIFY_FAILED
                jp verify_bytes
            }
            ld bc,(ENTRY_LENGTH) : basic TEST_ROOM
            ld a,(ARRAY_NAME) : call .delete
            ld a,(ARRAY_NAME) : res IS_ARRAY,a
            bit OF_CHARACTERS,a : call nz,.delete

            ld hl,(ENTRY_LENGTH)
            ld bc,ARRAY_HEADER_LEN : add hl,bc
            ld b,h : ld c,l
            ld hl,(E_LINE) : dec hl             // HL = the end of the variables
            push hl : basic MAKE_ROOM : pop hl
            ld a,(ARRAY_NAME)
            ld de,(ENTRY_LENGTH)
            ld (hl),a : inc hl
            ld (hl),e : inc hl
            ld (hl),d : inc hl
            jp load_bytes

        /// Deletes a variable if it exists.
        /// Takes:    A = its first byte
        /// Destroys: AF, BC, DE, HL
        proc .delete
            call find_variable : ret nz
            basic NEXT_ONE
            basic RECLAIM_2
            ret
    }
}
