//! COPY and MOVE. Sectors travel through BASIC's spare memory, as many at a time as fit.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::{CLS_LOWER, STKEND};
use crate::platform::variables::*;

// Values of DISK_IN_DRIVE.
/// Each disk has a drive of its own, or the two are one.
pub const NO_SWAPPING: u8 = 0;
pub const NEITHER_DISK: u8 = 1;
const SOURCE_DISK: u8 = 2;
const TARGET_DISK: u8 = 3;

/// The position at which files begin.
const FIRST_TRACK: u16 = 0x0100;

/// What a copy leaves for the stack to grow into.
const STACK_MARGIN: u16 = 256;

pub const FREE: &[Part] = &[choose_disk, copy_sectors, copy_files, check_order, compact];

fn choose_disk(asm: &mut Asm) {
    z80! {
        /// Switches drives or asks for the source disk, and opens it, if it is not the one in use.
        /// Destroys: everything but IX, IY
        proc use_source
            ld a,(SOURCE_DRIVE)
            ld c,SOURCE_DISK
            ld de,use_target.source
            jr use_target.choose

        /// The same for the target disk.
        /// Destroys: everything but IX, IY
        proc use_target
            ld a,(TARGET_DRIVE)
            ld c,TARGET_DISK
            ld de,.target
        .choose:
            ld b,a                              // B = the drive, C = the disk, DE = its name
            ld hl,DISK_IN_DRIVE
            ld a,(hl)
            cp c : ret z
            cp NO_SWAPPING
            if z {
                ld a,(CURRENT_DRIVE)
                cp b : ret z
                ld a,b : call select_drive
                jp open_disk
            }
            ld (hl),c
            push de
            basic CLS_LOWER
            print "Insert the "
            pop hl : rst PRINT_TEXT
            print " disk,\nthen press Y"
            repeat { call wait_for_key : cp 'Y' } until z
            basic CLS_LOWER
            jp open_source_disk

        data {
            .source: message "source"
            .target: message "destination"
        }
    }
}

fn copy_sectors(asm: &mut Asm) {
    z80! {
        /// Copies from COPY_FROM to COPY_TO, which both advance. It comes in two halves, so that a
        /// caller can look at the target between them with no further swap.
        /// Takes:    HL = how many sectors
        /// Destroys: everything but IX, IY
        proc copy_sectors
            call read_part
            push bc : push hl
            call use_target
            pop hl : pop bc
            falls_into write_part

        /// Writes what `read_part` has read, and finishes the copy.
        /// Takes:    B = how many sectors; HL = their bytes
        /// Destroys: everything but IX, IY
        proc write_part
            push bc
            ld de,(COPY_TO) : call write_sectors
            ld hl,(NEXT_SECTOR) : ld (COPY_TO),hl
            call forget_catalogue
            pop bc
            ld c,b
            xor a : ld b,a
            ld hl,(COPY_LEFT) : sbc hl,bc
            jump nz,copy_sectors
            ret

        /// Reads as much of a copy as the memory holds.
        /// Takes:    HL = the sectors to go
        /// Gives:    B = how many were read; HL = their bytes
        /// Destroys: everything but IX, IY
        proc read_part
            ld (COPY_LEFT),hl
            call use_source
            call spare_memory
            ld de,(COPY_LEFT)
            ld a,d : or a
            if z {
                ld a,e : cp b
                if c { ld b,a }
            }
            push bc : push hl
            ld de,(COPY_FROM) : call read_sectors
            call forget_catalogue
            ld hl,(NEXT_SECTOR) : ld (COPY_FROM),hl
            pop hl : pop bc
            ret

        /// Fails unless there is room for a sector.
        /// Gives:    HL = the room; B = how many sectors it holds
        /// Destroys: AF, DE
        proc spare_memory
            ld hl,0-STACK_MARGIN : add hl,sp
            ld de,(STKEND)
            or a : sbc hl,de
            fail_if c,result::NO_SPACE
            ld a,h
            or a : fail_if z,result::NO_SPACE
            ld b,a
            ex de,hl
            ret
    }
}

fn copy_files(asm: &mut Asm) {
    z80! {
        /// Copies the source disk's file ENTRY as OTHER_NAME.
        /// Destroys: everything but IX, IY
        proc copy_file
            call require_file
            ld hl,OTHER_NAME : ld de,ENTRY
            ld bc,NAME_LEN : ldir
            call copy_entry_across : fail_if z,result::FILE_EXISTS
            ret

        /// Copies ENTRY's file under ENTRY's name.
        /// Gives:    Z if the target has that name already, so that nothing was done
        /// Destroys: everything but IX, IY
        proc copy_entry_across
            call size_of_copy
            call read_part
            push bc : push hl
            call use_target
            call find_file
            if z {
                pop hl : pop bc
                ret
            }
            call reserve_file : ld (COPY_TO),hl
            pop hl : pop bc
            call write_part
            call commit_file
            or 1
            ret

        /// Sets COPY_FROM to ENTRY's file.
        /// Gives:    HL = its sectors
        /// Destroys: A
        proc size_of_copy
            ld hl,(ENTRY_POSITION) : ld (COPY_FROM),hl
            ld a,(ENTRY_SECTORS)
            ld l,a : ld h,0
            ret

        /// A file that the target has already is left as it is, and reported at the end.
        /// Destroys: AF, C, DE, HL, AF', BC', DE', HL'
        proc copy_all_files
            ld c,0                              // C = the index on the source disk
        .file:
            push bc : call use_source : pop bc
            call next_live_entry : ret z
            push bc
            call copy_entry_across
            if z { ld a,result::FILE_EXISTS : ld (RESULT),a }
            pop bc
            inc c
            jr .file

        /// Copies all that is in use, catalogue included, to a formatted disk of the same type.
        /// Destroys: everything but IX, IY
        proc copy_disk
            ld hl,0 : ld (COPY_FROM),hl : ld (COPY_TO),hl
            ld a,(DISK_TYPE) : push af
            ld hl,(FIRST_FREE) : call sector_number
            call read_part
            pop af : ld c,a                     // C = the source's type
            push bc : push hl
            call use_target
            pop hl : pop bc
            ld a,(DISK_TYPE)
            cp c : fail_if nz,result::NO_SPACE
            jp write_part
    }
}

fn check_order(asm: &mut Asm) {
    z80! {
        /// Fails unless the live files lie in order without overlapping. Compacting any other disk
        /// would write one file over another.
        /// Takes:    B = the count of files
        /// Destroys: AF, C, DE, HL, AF', BC', DE', HL'
        proc check_order
            ld a,b
            cp MAX_FILES+1 : fail_if nc,result::DISK_ERROR
            ld hl,FIRST_TRACK                   // HL = the position after the last live file
            ld c,0
        .file:
            ld a,c
            cp b : ret z
            push hl : call read_entry : pop de
            inc c
            ld a,(ENTRY)
            cp ERASED : fail_if c,result::DISK_ERROR // the catalogue ends too soon
            ex de,hl
            jr z,.file
            ex de,hl
            ld hl,(ENTRY_POSITION) : sbc hl,de
            fail_if c,result::DISK_ERROR
            call end_of_file
            jr .file
    }
}

fn compact(asm: &mut Asm) {
    z80! {
        /// Closes the gaps that erased files have left. FILE_INDEX is the first entry that is
        /// spare. The catalogue is true after each file.
        /// Destroys: everything but IX, IY
        proc compact
            ld a,(FILE_COUNT) : ld b,a          // B = the count of files
            call check_order
            ld c,-1                             // C = the entry being read
            ld hl,FIRST_TRACK
        .kept:
            ld (COPY_TO),hl
            inc c : ld a,c
            cp b : ret z
            call read_entry
            call end_of_file
            ld a,(ENTRY)
            cp ERASED : jr nz,.kept
            ld a,c : ld (FILE_INDEX),a
        .file:
            inc c : ld a,c
            cp b : jump z,.finish
            call read_entry
            ld a,(ENTRY)
            cp ERASED : jr z,.file
            push bc
            call size_of_copy
            ld de,(COPY_TO) : ld (ENTRY_POSITION),de
            call copy_sectors
            ld hl,FILE_INDEX
            ld c,(hl) : inc (hl)
            call write_entry                    // the file's new entry
            ld a,ERASED : ld (ENTRY),a
            pop bc
            call write_entry                    // and its old one
            jump .file
        .finish:
            ld a,(FILE_INDEX) : ld c,a
            repeat {
                call entry_address
                push bc
                times ENTRY_LEN { ld (hl),0 : inc hl }
                pop bc
                inc c : ld a,c
                cp b
                if nz { and 0x0F }
                call z,write_catalogue_sector   // after the last entry, or a sector's last
                ld a,c : cp b
            } until z
            call read_system_sector
            ld a,(FILE_INDEX) : ld (FILE_COUNT),a
            ld a,0 : ld (ERASED_COUNT),a
            ld hl,(COPY_TO) : call sector_number
            ex de,hl
            ld hl,(FIRST_FREE) : call sector_number
            or a : sbc hl,de                    // HL = the sectors gained
            ld de,(FREE_SECTORS) : add hl,de : ld (FREE_SECTORS),hl
            ld hl,(COPY_TO) : ld (FIRST_FREE),hl
            jp write_catalogue_sector
    }
}
