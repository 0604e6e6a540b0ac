//! Formatting and testing tracks, and the FORMAT command.

use super::macros::*;
use crate::asm::*;
use crate::platform::hardware::*;
use crate::platform::variables::*;

/// Each order ends with sector 1 again. From its second byte it is therefore a list for
/// `test_sectors`, while formatting stops after sector 16.
const INTERLEAVED_ORDER: u16 = 0x1FB9;
const PLAIN_ORDER: u16 = 0x325A;
const TRIES: u8 = 3;

// What Write track makes of these bytes.
const GAP: u8 = 0x4E;
const SYNC: u8 = 0xF5;
const CRC: u8 = 0xF7;
const DATA_MARK: u8 = 0xFB;
const ID_MARK: u8 = 0xFE;
/// In a sector's ID: 256 bytes.
const SIZE_CODE: u8 = 1;

/// The DISK_TYPE of 40 tracks on one side. 80 tracks take 1 from it, and two sides take 2.
const SMALLEST_DISK: u8 = 0x19;
const FEWEST_CYLINDERS: u8 = 40;
const PROGRESS_ROW: u8 = 6;

pub fn fixed(asm: &mut Asm) {
    z80! {
        data {
            // Formatters name these tables by address.
            org INTERLEAVED_ORDER
            bytes (1..=8).flat_map(|sector| [sector, sector + 8]) : db 1
            org PLAIN_ORDER
            bytes 1..=SECTORS_PER_TRACK : db 1
        }

        /// Formats the current track in WRITE_ORDER, and goes on as `test_if_writable`.
        /// Takes:    E = the cylinder for its IDs
        /// Destroys: everything but IX, IY
        entry 0x1FFD : proc format_track
            di
            jp write_track

        /// The same, once Write track has been given.
        /// Takes:    E = the cylinder; HL = the order of its sectors; C = the data port
        /// Destroys: everything but IX, IY
        entry 0x2007 : proc format_track_in_order
            jp write_track.sector
    }
    test_track(asm);
    test_sectors(asm);
    test_cylinder(asm);
}

pub const FREE: &[Part] = &[write_track, format_disk, write_system_sector];

/// The macro that writes a byte so many times, up to 256.
fn run(asm: &mut Asm, count: u16, byte: u8) {
    z80! {
        ld b,low({count}) : ld d,{byte}
        call write_run
    }
}

fn write_track(asm: &mut Asm) {
    z80! {
        /// The body of `format_track`.
        /// Takes:    E = the cylinder
        /// Destroys: everything but IX, IY
        proc write_track
            ld hl,(WRITE_ORDER)
            ld c,DATA
            ld a,WRITE_TRACK : out (COMMAND),a
        .sector:
            run 10,GAP
            run 12,0
            run 3,SYNC
            run 1,ID_MARK
            ld d,e : call write_one             // the cylinder
            ld d,0 : call write_one             // the side, which TR-DOS always gives as 0
            ld d,(hl) : call write_one          // the sector
            run 1,SIZE_CODE
            run 1,CRC
            run 22,GAP
            run 12,0
            run 3,SYNC
            run 1,DATA_MARK
            run 256,0
            run 1,CRC
            run 60,GAP
            ld a,(hl) : inc hl
            cp SECTORS_PER_TRACK : jp nz,.sector
            repeat { call write_run } until m   // more gap, up to the index
            jp test_if_writable
    }
}

fn test_track(asm: &mut Asm) {
    z80! {
        /// Reports a write-protected disk, or else goes on as `test_track`.
        /// Takes:    E = the cylinder
        /// Destroys: everything but IX, IY
        entry 0x2076 : proc test_if_writable
            in a,(STATUS) : and status::WRITE_PROTECT
            jp nz,report_read_only
            falls_into test_track

        /// Unless SKIP_TRACK_TEST is set, reads the current track in TEST_ORDER, and adds the
        /// failures to BAD_SECTORS.
        /// Takes:    E = the cylinder that its IDs should have
        /// Destroys: AF, BC, HL
        proc test_track
            ld a,(SKIP_TRACK_TEST)
            or a : ret nz
            ld a,e : out (TRACK_REGISTER),a
            ld hl,(TEST_ORDER)
            ld c,DATA
            jr test_sectors
    }
}

fn test_sectors(asm: &mut Asm) {
    z80! {
        /// Reads the sector in the sector register, and counts a failure in BAD_SECTORS. If the
        /// list's entry is 1, it returns with interrupts on. Otherwise it goes on with the list,
        /// and reads each sector over the list itself.
        /// Takes:    B = the tries; C = the data port; HL = where to put the sector
        /// Pops:     the address of this sector's entry in a list
        /// Gives:    HL past the list's last entry
        /// Destroys: AF, B
        entry 0x2090 : proc test_sector
            di
        entry 0x2091                            // leaves interrupts alone
        .try:
            ld a,READ_SECTOR
        entry 0x2093                            // A = the command
            out (COMMAND),a
            push bc
            call read_bytes
        entry 0x2099                            // only judges the status; BC is stacked too
            pop bc
            in a,(STATUS) : and status::FAULTS
            if nz {
                djnz .try
                ld hl,BAD_SECTORS : inc (hl)
            }
            pop hl
            ld a,(hl) : inc hl
            cp 1                                // programs that want one sector point at this 1
            must_be_at 0x20AB
            jr nz,test_sectors
            ei
            ret

        data {
            org 0x0007
            db 1                                // or at this one
        }

        /// Takes:    HL = a list of sectors that ends with 1; C = the data port
        /// Destroys: AF, B, HL
        org 0x20C0 : proc test_sectors
            ld a,(hl) : out (SECTOR_REGISTER),a
            ld b,TRIES
            push hl
            jr test_sector

        /// Destroys: everything but IX, IY
        proc report_read_only
            ld hl,read_only_text
            jp report_fault
    }
}

fn test_cylinder(asm: &mut Asm) {
    z80! {
        /// Stores the status in NOT_READY, seeks a cylinder and tests it. RESULT becomes 7 if
        /// BAD_SECTORS is not zero. Programs read the status register through it.
        /// Takes:    D = the cylinder
        /// Destroys: AF, BC, E, HL
        entry 0x2740 : proc test_cylinder
            in a,(STATUS) : ld (NOT_READY),a
            ld e,d
            push de
            ld a,d : call seek
            ld a,(NOT_READY)
            and status::NOT_READY : call nz,wait_for_motor
            pop de
            ld hl,INTERLEAVED_ORDER+1 : ld (TEST_ORDER),hl
            call test_track
            ld a,(BAD_SECTORS)
            or a : ret z
            ld a,result::DISK_ERROR : ld (RESULT),a
            ret
    }
}

fn format_disk(asm: &mut Asm) {
    z80! {
        /// `FORMAT "label"`. A label that begins with `$` asks for one side.
        /// Destroys: everything
        proc format_command
            call parse_name
            call end_of_command
            call use_source_drive
            call open_catalogue
            call restore
            in a,(STATUS) : and status::WRITE_PROTECT
            if nz {
                call open_screen
                ld hl,read_only_text : rst PRINT_TEXT
                print "\n"
                ld a,result::DISK_ERROR
                jp abort
            }

            call clear_screen
            call open_screen
            print "Formatting erases the disk.\n\nT: sectors in order (faster)\n"
            print "Another key: interleaved\nBREAK: leave it as it is\n\n"
            call wait_for_key
            cp 'T'
            ld hl,PLAIN_ORDER
            if nz { ld hl,INTERLEAVED_ORDER }
            ld (WRITE_ORDER),hl
            inc hl : ld (TEST_ORDER),hl

            call drive_type
            res DISK_HAS_80_TRACKS,(hl) : res DISK_HAS_TWO_SIDES,(hl)
            bit DRIVE_HAS_80_TRACKS,(hl)
            if nz { set DISK_HAS_80_TRACKS,(hl) }
            ld a,(ENTRY) : cp '$'
            if nz { set DISK_HAS_TWO_SIDES,(hl) }
            xor a : ld (BAD_SECTORS),a : ld (SKIP_TRACK_TEST),a
            // The restore also tests BREAK, and restarts a motor that stopped during the question.
            call restore
            call wait_for_motor

            ld e,0                              // E = the cylinder
        .cylinder:
            ld a,PROGRESS_ROW : call print_at_row
            print "Cylinder "
            ld a,e : call print_byte
            ld a,e : call seek
            call side_0 : call format_track
            call drive_type
            bit DISK_HAS_TWO_SIDES,(hl)
            if nz { call side_1 : call format_track }
            call drive_type
            bit DISK_HAS_80_TRACKS,(hl)
            ld a,FEWEST_CYLINDERS
            if nz { add a,a }
            inc e
            cp e : jump nz,.cylinder

            call write_system_sector
            print "\n"
            ld hl,(FREE_SECTORS) : call print_word
            print " sectors, "
            ld a,(BAD_SECTORS) : call print_byte
            print " bad\n"
            ld a,(BAD_SECTORS)
            or a : fail_if nz,result::DISK_ERROR
            ret
    }
}

fn write_system_sector(asm: &mut Asm) {
    z80! {
        /// Writes that of an empty disk of the drive's type, labelled with ENTRY's name.
        /// Destroys: everything but IX, IY
        proc write_system_sector
            call clear_buffer
            ld hl,NINE_SPACES
            times 9 { ld (hl),' ' : inc hl }
            ld hl,ENTRY : ld de,LABEL
            ld bc,NAME_LEN : ldir
            ld a,TRDOS_SIGNATURE : ld (SIGNATURE),a
            ld a,1 : ld (FIRST_FREE+1),a        // files begin on track 1

            call drive_type : ld c,(hl)
            ld a,SMALLEST_DISK                  // A = the disk's type, HL = its sectors
            ld hl,u16::from(FEWEST_CYLINDERS) * u16::from(SECTORS_PER_TRACK)
            bit DISK_HAS_80_TRACKS,c
            if nz { dec a : add hl,hl }
            bit DISK_HAS_TWO_SIDES,c
            if nz { sub 2 : add hl,hl }
            ld (DISK_TYPE),a
            ld de,0-SECTORS_PER_TRACK : add hl,de
            ld (FREE_SECTORS),hl
            ld a,SYSTEM_SECTOR : ld (CATALOGUE_SECTOR),a
            jp write_catalogue_sector
    }
}
