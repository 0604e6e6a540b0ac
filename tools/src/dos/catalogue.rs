//! Track 0: the system sector and the entries, read through the buffer.

use super::macros::*;
use crate::asm::*;
use crate::platform::hardware::TRACK_REGISTER;
use crate::platform::variables::*;

// Bits of DISK_TYPE.
const FORTY_TRACKS: u8 = 0;
pub const ONE_SIDE: u8 = 3;

/// Whether a drive's steps are as wide as a disk's tracks shows so many steps in.
const PROBE_CYLINDER: u8 = 2;

pub const FREE: &[Part] = &[sectors, open_disk, entries, find_file, erase_files, positions];

fn sectors(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc read_system_sector
            ld a,SYSTEM_SECTOR
            falls_into read_catalogue_sector

        /// Brings a sector of track 0 into the buffer, unless it is there.
        /// Takes:    A = the sector, from 0
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc read_catalogue_sector
            ld hl,CATALOGUE_SECTOR
            cp (hl) : ret z
            push bc
            ld e,a : ld d,0
            ld a,(hl) : ld (hl),e               // A = the sector that was there
            ld hl,BUFFER
            ld b,1
            inc a                               // Z if that was NO_SECTOR
            if z {
                call read_sectors
            } else {
                // The head is on track 0, and not asking again saves a turn between neighbours.
                ld (NEXT_SECTOR),de
                ld a,0 : ld (DIRECTION),a
                call transfer_more
            }
            pop bc
            ret

        /// Writes the buffer back to where it came from.
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc write_catalogue_sector
            push bc
            ld a,(CATALOGUE_SECTOR)
            ld e,a : ld d,0
            ld hl,BUFFER
            ld b,1 : call write_sectors
            pop bc
            ret
    }
}

fn open_disk(asm: &mut Asm) {
    z80! {
        /// Destroys: everything but IX, IY
        proc open_source_disk
            call use_source_drive
            falls_into open_disk

        /// Reads the system sector, refuses a disk that is not TR-DOS's, and sets the drive's type.
        /// Destroys: everything but IX, IY
        proc open_disk
            call open_catalogue
            call read_system_sector
            ld a,(SIGNATURE) : cp TRDOS_SIGNATURE
            if nz {
                // Protected disks have a system sector so long that it runs over the channels, and
                // this printing is what starts them.
                print "\nDisk Error"
                ld a,result::DISK_ERROR
                jp fail
            }
            call drive_type
            ld a,(DISK_TYPE)
            set DISK_HAS_TWO_SIDES,(hl) : set DISK_HAS_80_TRACKS,(hl)
            bit ONE_SIDE,a
            if nz { res DISK_HAS_TWO_SIDES,(hl) }
            bit FORTY_TRACKS,a : ret z
            res DISK_HAS_80_TRACKS,(hl)

            push hl
            ld a,PROBE_CYLINDER : call seek
            call find_head
            pop hl
            in a,(TRACK_REGISTER) : cp PROBE_CYLINDER
            set DRIVE_HAS_80_TRACKS,(hl)
            if z { res DRIVE_HAS_80_TRACKS,(hl) }
            jp restore
    }
}

fn entries(asm: &mut Asm) {
    z80! {
        /// Brings an entry's sector into the buffer.
        /// Takes:    C = the entry's index
        /// Gives:    HL = the entry, in the buffer
        /// Destroys: AF, DE, AF', BC', DE', HL'
        proc entry_address
            ld a,c
            rrca : rrca
            rrca : rrca
            push af
            and 0x0F : call read_catalogue_sector
            pop af
            and 0xF0                            // A = its offset in the sector
            ld e,a : ld d,0
            ld hl,BUFFER : add hl,de
            ret

        /// Copies an entry of the catalogue to ENTRY.
        /// Takes:    C = its index
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc read_entry
            call entry_address
            falls_into set_entry

        /// Takes:    HL = the 16 bytes to copy to ENTRY
        /// Destroys: F, DE, HL
        proc set_entry
            ld de,ENTRY
        .copy:
            push bc
            ld bc,ENTRY_LEN : ldir
            pop bc
            ret

        /// Takes:    HL = where to copy ENTRY
        /// Destroys: F, DE, HL
        proc get_entry
            ex de,hl
            ld hl,ENTRY
            jr set_entry.copy

        /// Writes ENTRY to the catalogue.
        /// Takes:    C = its index
        /// Destroys: AF, DE, HL, AF', BC', DE', HL'
        proc write_entry
            call entry_address
            call get_entry
            jp write_catalogue_sector
    }
}

fn find_file(asm: &mut Asm) {
    z80! {
        /// Looks for ENTRY's name.
        /// Gives:    Z if it is found; C = its index, which is also in FILE_INDEX
        /// Destroys: everything but IX, IY
        proc find_file
            ld c,0
            falls_into find_file_from

        /// Takes:    C = the index to start from
        /// Gives:    Z and C as `find_file` does
        /// Destroys: everything but IX, IY
        proc find_file_from
            bit MAX_FILES.ilog2() as u8,c : ret nz
            call entry_address
            ld a,(hl) : or a
            if z { inc a : ret }                // the catalogue ends here
            ld de,ENTRY
            ld a,(NAME_BYTES_COMPARED) : ld b,a
        .compare:
            ld a,(de) : cp (hl)
            if nz { inc c : jr find_file_from }
            inc de : inc hl
            djnz .compare
            ld a,c : ld (FILE_INDEX),a
            ret

        /// Completes ENTRY from the catalogue, or fails.
        /// Gives:    C = its index
        /// Destroys: everything but IX, IY
        proc require_file
            call find_file : fail_if nz,result::NO_FILE
            jp read_entry

        /// Fails if ENTRY's name is in use.
        /// Destroys: everything but IX, IY
        proc require_no_file
            call find_file : fail_if z,result::FILE_EXISTS
            ret
    }
}

fn erase_files(asm: &mut Asm) {
    z80! {
        /// Erases every file that matches ENTRY, if any does, and counts them in FILES_ERASED. The
        /// last file's space is freed; any other is only marked.
        /// Destroys: everything but IX, IY
        proc erase_files
            call open_disk
            ld a,0 : ld (FILES_ERASED),a
            ld c,0                              // C = the index
        .file:
            call find_file_from : ret nz
            call read_entry
            ld hl,FILES_ERASED : inc (hl)
            call read_system_sector
            ld a,(FILE_COUNT) : dec a
            sub c
            if nz { ld a,ERASED }
            ld b,a                              // B = its name's new first byte: 0 for the last
            call entry_address : ld (hl),b
            call write_catalogue_sector

            call read_system_sector
            dec b
            if z {
                ld hl,ERASED_COUNT : inc (hl)
            } else {
                ld hl,FILE_COUNT : dec (hl)
                ld hl,(ENTRY_POSITION) : ld (FIRST_FREE),hl
                ld a,(ENTRY_SECTORS)
                ld e,a : ld d,0
                ld hl,(FREE_SECTORS) : add hl,de : ld (FREE_SECTORS),hl
            }
            call write_catalogue_sector
            inc c
            jump .file
    }
}

fn positions(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a position
        /// Gives:    HL = how many sectors of the disk come before it
        /// Destroys: AF
        proc sector_number
            ld a,l
            ld l,h : ld h,0
            add hl,hl : add hl,hl
            add hl,hl : add hl,hl
            add a,l : ld l,a
            ret nc
            inc h
            ret

        /// Gives:    HL = the position after ENTRY's file
        /// Destroys: AF
        proc end_of_file
            ld hl,(ENTRY_POSITION)
            ld a,(ENTRY_SECTORS)
            falls_into advance_position

        /// Takes:    HL = a position; A = how many sectors to pass
        /// Gives:    HL = the position after them
        /// Destroys: AF
        proc advance_position
            push de
            ld e,a : ld d,0
            call sector_number : add hl,de
            ld a,l
            add hl,hl : add hl,hl
            add hl,hl : add hl,hl               // H = the track
            and SECTORS_PER_TRACK-1 : ld l,a
            pop de
            ret
    }
}
