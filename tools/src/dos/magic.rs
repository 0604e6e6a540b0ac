//! The Magic button: an NMI that saves the whole machine on drive A, and lets the program go on.
//!
//! The registers go on the program's stack, and the 48K into the file `@`, whose start is that
//! stack. Only then is there memory to work in: the screen's first two sectors, which are read back
//! at the end. A 128K's other banks follow as `@0` to `@7`, unless they are blank, and then `@8`,
//! whose second byte is the paging port. `snapshot` has `GO TO`, which resumes all this.
//!
//! No variable of the DOS or of BASIC can be trusted here. The I register holds the disk's type.

use super::catalogue::ONE_SIDE;
use super::macros::*;
use super::snapshot::*;
use crate::asm::*;
use crate::platform::basic::{BANKM, PRINTER_BUFFER, SCREEN};
use crate::platform::hardware::*;
use crate::platform::variables::{self as dos, BUFFER, DISK_HAS_TWO_SIDES, ENTRY_LEN};

/// The entry being made, and the sector of track 0 being changed. The stack lies between them.
const NEW_ENTRY: u16 = SCREEN + 0x20;
const WORK_SECTOR: u16 = SECOND_SECTOR;

/// With this in I, a mode 2 interrupt goes to `note_mode_2`.
const VECTOR_PAGE: u8 = 0x30;
/// Four bytes that show which bank is paged in, and where they go.
const BANK_MARK: [u8; 4] = *b"@mag";
const MARK_PLACE: u16 = BANK + 4;
/// `push af`, with which 128 BASIC's paging routine begins the printer buffer.
const PAGING_ROUTINE: u8 = 0xF5;
/// The bits of the paging port that choose the bank, and all of them but the lock.
const BANK_BITS: u8 = 0x07;
const UNLOCKED_BITS: u8 = 0x1F;

/// A field of `dos::ENTRY`, in `NEW_ENTRY`.
const fn new(field: u16) -> u16 {
    field - dos::ENTRY + NEW_ENTRY
}

/// A field of the system sector, in `WORK_SECTOR`.
const fn system(field: u16) -> u16 {
    field - BUFFER + WORK_SECTOR
}

pub fn fixed(asm: &mut Asm) {
    z80! {
        /// Takes:    AF, BC, DE, HL, IX, AF', BC', DE', HL' as the program has them
        /// Never returns.
        entry 0x0066 : proc nmi
            jp magic_button

        data { org u16::from_be_bytes([VECTOR_PAGE, 0xFF]) : dw note_mode_2 }
    }
}

pub const FREE: &[Part] = &[magic_button, find_room, write_files, enter_file, save_banks];

fn magic_button(asm: &mut Asm) {
    z80! {
        /// Without a disk that has room and may be written, it only returns to the program.
        /// Takes:    AF, BC, DE, HL, IX, AF', BC', DE', HL' as the program has them
        /// Never returns.
        proc magic_button
            push af : push bc
            push de : push hl
            push ix : push iy
            exx
            push bc : push de : push hl
            ex af,af : push af
            ld a,i : push af                    // PE if interrupts were on
            ld a,r : push af

            ld ix,0                             // IX = the length for the entry
            ld a,VECTOR_PAGE : ld i,a
            ei : halt : di
            call start_disk : jp c,resume_snapshot.registers
            ld b,SNAPSHOT_SECTORS
            call find_room : jp c,resume_snapshot.registers
            ld hl,SCREEN
            push de : call write_from_position : pop de

            ld hl,0 : add hl,sp
            ld sp,SECOND_SECTOR
            push hl : push de                   // for `resume_snapshot`
            ld bc,u16::from_be_bytes([SNAPSHOT_SECTORS, b' '])
            call enter_file
            call save_banks

            ld a,SIDE_0 : ld (LATCH_VALUE),a
            ld a,i : and 1 << ONE_SIDE
            ld a,0
            if z { ld a,1 << DISK_HAS_TWO_SIDES }
            ld (DISK_TYPE),a
            pop hl : push hl
            ld a,1 : call advance_position
            ex de,hl
            ld c,d : call magic_seek
            ld hl,SECOND_SECTOR : call magic_read
            jp resume_snapshot

        /// Gives:    IX = the length that stands for interrupt mode 2
        /// Destroys: nothing
        proc note_mode_2
            ld ix,LENGTH_FOR_MODE_2
            ret

        /// Gives:    carry unless drive A has a disk that may be written
        /// Destroys: A, BC, DE
        proc start_disk
            ld a,SIDE_0 : out (LATCH),a
            call stop_command
            call magic_restore
            call wait_for_motor
            in a,(STATUS) : ld b,a
            and status::WRITE_PROTECT
            scf : ret nz
            ld de,0
            repeat {
                in a,(STATUS) : xor b
                and status::INDEX : ret nz
                inc de
                ld a,e : or d
            } until z
            scf
            ret
    }
}

fn find_room(asm: &mut Asm) {
    const DAMAGED: u8 = status::NOT_FOUND | status::CRC_ERROR;
    z80! {
        /// Takes what it needs of the system sector as that passes, so it needs no memory.
        /// Takes:    B = the sectors of a new file
        /// Gives:    DE = its position; carry if it does not fit
        /// Destroys: A, C, HL
        proc find_room
            push bc
            ld c,0 : call seek_by_type
            ld a,dos::SYSTEM_SECTOR+1 : out (SECTOR_REGISTER),a
            ld a,READ_SECTOR : out (COMMAND),a
            times dos::FIRST_FREE-BUFFER { call .next_byte }
            call .next_byte : ld e,a
            call .next_byte : ld d,a
            call .next_byte : ld i,a
            call .next_byte : ld c,a            // C = the count of files
            call .next_byte : ld l,a
            call .next_byte : ld h,a            // HL = the free sectors
            call .next_byte
            sub dos::TRDOS_SIGNATURE : ld b,a
            repeat { in a,(LINES) : and INTRQ } until nz
            in a,(STATUS) : and DAMAGED
            or b
            ld a,c
            pop bc
            scf : ret nz
            add a,0-dos::MAX_FILES : ret c
            ld a,d
            cp 1 : ret c                        // a position in the catalogue
            ld a,l : sub b
            ld a,h : sbc a,0
            ret

        /// Gives:    A = the next byte, unless the command has ended
        /// Destroys: F
        proc .next_byte
            in a,(LINES) : and INTRQ_OR_DRQ
            jr z,.next_byte
            in a,(DATA)
            ret

        /// As `magic_seek`, for the disk's type in I.
        /// Takes:    C = the logical track
        /// Destroys: AF, C
        proc seek_by_type
            ld a,i : bit ONE_SIDE,a
            ld a,SIDE_0
            if z {
                srl c
                if c { and SIDE_1 }
            }
            jp magic_seek.latch
    }
}

fn write_files(asm: &mut Asm) {
    z80! {
        /// Takes:    B = how many sectors; DE = their position; HL = their bytes
        /// Destroys: AF, BC, DE, HL
        proc write_from_position
            ld c,d : call seek_by_type
            repeat {
                push bc : push de
                call magic_write
                pop de : pop bc
                dec b : ret z
                inc h : inc e
                bit PAST_THE_TRACK,e
            } until nz
            ld e,0 : inc d
            jr write_from_position

        /// Saves a file, if it fits.
        /// Takes:    HL = its bytes; B = their sectors; C = the character after `@` in its name
        /// Destroys: AF, BC, DE, HL, IX
        proc save_companion
            push bc : push hl
            call find_room
            pop hl : pop bc
            ret c
            push bc : push de : push hl
            call write_from_position
            pop hl : pop de : pop bc
            ld a,c
            ld c,0 : push bc : pop ix           // IX = its length
            ld c,a
            jp enter_file
    }
}

fn enter_file(asm: &mut Asm) {
    z80! {
        /// Adds a file that has been written to the catalogue.
        /// Takes:    C = the character after `@` in its name; HL = its start; IX = its length;
        ///           B = its sectors; DE = its position
        /// Destroys: AF, BC, DE, HL
        proc enter_file
            ld (new(dos::ENTRY_START)),hl : ld (new(dos::ENTRY_LENGTH)),ix
            ld (new(dos::ENTRY_POSITION)),de
            ld a,b : ld (new(dos::ENTRY_SECTORS)),a
            ld hl,NEW_ENTRY : ld (hl),'@'
            inc hl : ld (hl),c
            times dos::NAME_LEN-2 { inc hl : ld (hl),' ' }
            inc hl : ld (hl),'C'

            ld c,0 : call seek_by_type
            ld e,dos::SYSTEM_SECTOR : call .read
            ld a,(system(dos::FILE_COUNT))
            ld l,a : ld h,0
            times 4 { add hl,hl }               // H = the entry's sector, L = its offset there
            push hl
            ld e,h : call .read
            pop de : push de
            ld d,high(WORK_SECTOR)
            ld hl,NEW_ENTRY
            ld bc,ENTRY_LEN : ldir
            pop de
            ld e,d : call .write

            ld e,dos::SYSTEM_SECTOR : call .read
            ld hl,system(dos::FILE_COUNT) : inc (hl)
            ld a,(new(dos::ENTRY_SECTORS))
            ld c,a : ld b,0
            ld hl,(new(dos::ENTRY_POSITION)) : call advance_position
            ld (system(dos::FIRST_FREE)),hl
            ld hl,(system(dos::FREE_SECTORS))
            or a : sbc hl,bc
            ld (system(dos::FREE_SECTORS)),hl
            falls_into .write

        /// Takes:    E = a sector of track 0
        /// Destroys: AF, BC, D, HL
        proc .write
            ld hl,WORK_SECTOR
            jp magic_write

        /// Takes:    E = a sector of track 0
        /// Destroys: AF, BC, D, HL
        proc .read
            ld hl,WORK_SECTOR
            jp magic_read
    }
}

fn save_banks(asm: &mut Asm) {
    let [low_mark, high_mark] =
        [0, 2].map(|at| u16::from_le_bytes([BANK_MARK[at], BANK_MARK[at + 1]]));
    z80! {
        /// Saves the banks that `@` does not hold, and `@8`, if the machine can page.
        /// Destroys: AF, BC, DE, HL, IX
        proc save_banks
            call find_paging : ret z
            ld e,'8'                            // E = the bank, as a digit; D = the paging
        .bank:
            dec e
            ld a,e
            cp '0' : jr c,.paging
            cp '2' : jr z,.bank
            cp '5' : jr z,.bank
            xor d
            and BANK_BITS : jr z,.bank
            ld a,e : sub '0'-BASIC_48_PAGED
            call page
            ld hl,BANK
        .byte:
            ld a,(hl) : or a
            if z {
                inc hl
                ld a,h : or a
                jr nz,.byte
                jr .bank
            }
            ld hl,BANK
            ld b,BANK_SECTORS : ld c,e
            push de : call save_companion : pop de
            jr .bank
        .paging:
            ld a,d : call page
            ld e,0 : ld (WORK_SECTOR),de
            ld hl,WORK_SECTOR
            ld bc,u16::from_be_bytes([1, b'8'])
            jp save_companion

        /// The port cannot be read, so this marks the bank and looks for it. Which screen and ROM
        /// are in use is known only if 128 BASIC has noted that.
        /// Gives:    D = the paging port's value; Z if the machine does not page
        /// Destroys: A, BC, HL
        proc find_paging
            ld hl,(MARK_PLACE) : push hl
            ld hl,(MARK_PLACE+2) : push hl
            ld hl,{low_mark} : ld (MARK_PLACE),hl
            ld hl,{high_mark} : ld (MARK_PLACE+2),hl
            ld d,BASIC_48_PAGED+BANK_BITS
        .bank:
            ld a,d : call .has_mark
            if nz {
                dec d
                ld a,d
                cp BASIC_48_PAGED : jr nz,.bank
            }
            ld a,(PRINTER_BUFFER) : cp PAGING_ROUTINE
            if z {
                ld a,(BANKM) : and UNLOCKED_BITS
                ld b,a
                xor d : and BANK_BITS
                if z { ld d,b }
            }
            ld a,d : xor 1 : call .has_mark
            ld a,d : call page
            pop hl : ld (MARK_PLACE+2),hl
            pop hl : ld (MARK_PLACE),hl
            ret

        /// Takes:    A = a value for the paging port
        /// Gives:    Z if it shows the mark
        /// Destroys: A, BC, HL
        proc .has_mark
            call page
            ld hl,(MARK_PLACE) : ld bc,{low_mark}
            or a : sbc hl,bc
            ret nz
            ld hl,(MARK_PLACE+2) : ld bc,{high_mark}
            sbc hl,bc
            ret
    }
}
