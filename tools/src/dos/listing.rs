//! CAT and LIST. Boot menus read file names off the screen, so the columns are those of TR-DOS.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::UPPER_SCREEN;
use crate::platform::variables::*;

/// BASIC's TAB control and its two bytes. It takes the column modulo 32, so the second byte need not
/// be the zero that would end the text.
const TAB_16: &str = "\x17\x10\x01";

pub const FREE: &[Part] = &[short_catalogue, long_catalogue, shared_lines];

fn short_catalogue(asm: &mut Asm) {
    z80! {
        /// Opens the disk and the stream whose number is in LENGTH, and prints the label.
        /// Destroys: everything but IX, IY
        proc begin_catalogue
            call open_disk
            ld a,(LENGTH)
            cp UPPER_SCREEN : call z,clear_screen
            ld a,(LENGTH) : call open_stream
            print "Title: "
            ld hl,LABEL
            ld b,NAME_LEN
            jp print_characters

        /// Destroys: everything but IX, IY
        proc short_catalogue
            call begin_catalogue
            call print_file_count
            call print_erased_count
            print "\n"
            ld hl,(FREE_SECTORS) : push hl
            ld bc,0                             // B = the files printed, C = the index
        .file:
            call next_live_entry : jr z,.end
            push bc
            bit 0,b
            if z { print "\n" : call print_drive } // in the left-hand column
            print ":"
            call print_entry
            pop bc
            inc b : inc c
            jr .file
        .end:
            print "\n\n"
            pop hl : call print_word
            print " Free\n"
            ret
    }
}

fn long_catalogue(asm: &mut Asm) {
    z80! {
        /// Destroys: everything but IX, IY
        proc long_catalogue
            call begin_catalogue
            print "  Disk Drive: "
            call print_drive
            call print_file_count
            print TAB_16
            call drive_type : ld e,(hl)
            bit DISK_HAS_80_TRACKS,e
            if nz { print "80" } else { print "40" }
            print " Track "
            bit DISK_HAS_TWO_SIDES,e
            if nz { print "D" } else { print "S" }
            print ". Side"
            call print_erased_count
            print &format!("(s){TAB_16}Free Sector ")
            ld hl,(FREE_SECTORS) : call print_word
            print "\n\n  File Name    Start Length Line"
            ld c,0                              // C = the index
        .file:
            call next_live_entry
            if z { print "\n" : ret }
            push bc
            print "\n"
            call print_entry
            print " "
            for field in [ENTRY_START, ENTRY_LENGTH] {
                print " "
                ld hl,({field})
                ld b,5 : ld c,'0'
                call print_padded
            }
            ld a,(ENTRY_TYPE)
            cp 'B' : call z,.autostart
            pop bc
            inc c
            jump .file

        /// Prints the line at which ENTRY's program starts, if it has one.
        /// Destroys: AF, B, DE, HL, AF', BC', DE', HL'
        proc .autostart
            ld hl,(ENTRY_START)
            inc hl : inc hl                     // HL = the line's offset in the file
            push hl : call .read_byte : pop hl
            inc hl
            push af
            ld a,l : or a
            if z { call .read_byte } else { call .byte_in_buffer }
            ld h,a
            pop af : ld l,a
            or h : ret z
            print " "
            jp print_word

        /// Takes:    HL = an offset in ENTRY's file
        /// Gives:    A = the byte there, or 0 past the file's sectors
        /// Destroys: F, B, DE, HL, AF', BC', DE', HL'
        proc .read_byte
            ld a,(ENTRY_SECTORS) : ld b,a
            ld a,h : cp b
            if nc {
                call clear_buffer
                xor a
                ret
            }
            push hl
            ld hl,(ENTRY_POSITION) : call advance_position
            ex de,hl
            call forget_catalogue
            ld hl,BUFFER
            ld b,1 : call read_sectors
            pop hl
            falls_into .byte_in_buffer

        /// Takes:    L = an offset in the buffer
        /// Gives:    A = the byte there
        /// Destroys: F, DE, HL
        proc .byte_in_buffer
            ld h,0
            ld de,BUFFER : add hl,de
            ld a,(hl)
            ret
    }
}

fn shared_lines(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, AF', BC', DE'
        proc print_drive
            ld a,(CURRENT_DRIVE) : add a,'A'
            rst PRINT
            ret

        /// The system sector must be in the buffer.
        /// Destroys: AF, B, HL, AF', BC', DE'
        proc print_file_count
            print "\n"
            ld hl,ERASED_COUNT
            ld a,(FILE_COUNT) : sub (hl)
            call print_byte
            print " File(s)"
            ret

        /// The system sector must be in the buffer.
        /// Destroys: AF, B, HL, AF', BC', DE'
        proc print_erased_count
            print "\n"
            ld a,(ERASED_COUNT) : call print_byte
            print " Del. File"
            ret

        /// Prints ENTRY's name, type and sectors.
        /// Destroys: AF, BC, HL, AF', BC', DE'
        proc print_entry
            ld hl,ENTRY
            ld b,NAME_LEN : call print_characters
            print "<"
            inc b : call print_characters
            print ">"
            ld a,(ENTRY_SECTORS)
            ld l,a : ld h,0
            ld b,3 : ld c,' '
            jp print_padded

        /// Reads to ENTRY the next entry that is not erased.
        /// Takes:    C = the index to start from
        /// Gives:    C = its index; Z if there is none
        /// Destroys: A, DE, HL, AF', BC', DE', HL'
        proc next_live_entry
            ld a,c
            cp MAX_FILES : ret z
            call read_entry
            ld a,(ENTRY)
            or a : ret z
            cp ERASED : ret nz
            inc c
            jr next_live_entry
    }
}
