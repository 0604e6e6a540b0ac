//! Saving a new file under the name and type in ENTRY, on a disk that is open.
//!
//! The data is written first, then the entry, then the system sector, so a save that is cut short
//! harms no other file.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

/// 80, AA and the autostart line.
const PROGRAM_TAIL: u16 = 4;

pub const FREE: &[Part] = &[save_block, save_program, catalogue];

fn save_block(asm: &mut Asm) {
    z80! {
        /// Saves LENGTH bytes from ADDRESS.
        /// Destroys: everything but IX, IY
        proc save_block
            call describe_file
            call write_file
            jp commit_file

        /// Fills in the rest of ENTRY from ADDRESS and LENGTH, or fails if the file does not fit.
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc describe_file
            ld de,(LENGTH)
            ld a,d : or e : jp z,nonsense
            call count_sectors : fail_if c,result::NO_SPACE
            ld (ENTRY_SECTORS),a
            ld hl,(ADDRESS)
            ld a,(ENTRY_TYPE) : cp 'B'
            if z {
                call length_of_basic
                push hl
                ld hl,(VARS)
                or a : sbc hl,de
                ex de,hl                        // DE = the length of the program alone
                pop hl                          // HL = that with its variables
            }
            ld (ENTRY_START),hl
            ld (ENTRY_LENGTH),de
            jp reserve_file

        /// Writes ENTRY's sectors from ADDRESS.
        /// Destroys: AF, B, DE, HL, AF', BC', DE', HL'
        proc write_file
            call forget_catalogue
            ld a,(ENTRY_SECTORS) : ld b,a
            ld hl,(ADDRESS)
            ld de,(ENTRY_POSITION)
            jp write_sectors
    }
}

fn save_program(asm: &mut Asm) {
    z80! {
        /// Saves program and variables. Meanwhile their tail borrows the three bytes that follow
        /// them.
        /// Destroys: everything but IX, IY
        proc save_program
            call length_of_basic
            ld (ADDRESS),de
            ld de,PROGRAM_TAIL : add hl,de
            ld (LENGTH),hl
            call describe_file
            ld hl,(E_LINE)
            ld a,(hl) : ld (hl),MARK
            push af
            inc hl
            ld de,(AUTOSTART_LINE)
            ld c,(hl) : ld (hl),e
            inc hl
            ld b,(hl) : ld (hl),d               // A, C and B = the borrowed bytes
            push bc : push hl
            call write_file
            pop hl : pop bc : pop af
            ld (hl),b : dec hl
            ld (hl),c : dec hl
            ld (hl),a
            jp commit_file
    }
}

fn catalogue(asm: &mut Asm) {
    z80! {
        /// Gives ENTRY its position and FILE_INDEX, or fails if ENTRY_SECTORS do not fit. It writes
        /// nothing.
        /// Gives:    HL = the position
        /// Destroys: AF, DE, AF', BC', DE', HL'
        proc reserve_file
            call read_system_sector
            ld a,(FILE_COUNT) : ld (FILE_INDEX),a
            cp MAX_FILES : fail_if nc,result::DIRECTORY_FULL
            call sectors_left : fail_if c,result::NO_SPACE
            ld hl,(FIRST_FREE) : ld (ENTRY_POSITION),hl
            ret

        /// The system sector must be in the buffer.
        /// Gives:    HL = the free sectors less ENTRY's; carry if they are too few
        /// Destroys: A, DE
        proc sectors_left
            ld a,(ENTRY_SECTORS)
            ld e,a : ld d,0
            ld hl,(FREE_SECTORS)
            or a : sbc hl,de
            ret

        /// Enters the reserved file in the catalogue.
        /// Destroys: AF, C, DE, HL, AF', BC', DE', HL'
        proc commit_file
            ld a,(FILE_INDEX) : ld c,a
            call write_entry
            call read_system_sector
            ld hl,FILE_COUNT : inc (hl)
            call sectors_left : ld (FREE_SECTORS),hl
            call end_of_file : ld (FIRST_FREE),hl
            jp write_catalogue_sector
    }
}
