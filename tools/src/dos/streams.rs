//! Disk streams: `OPEN #` and `CLOSE #`, and the channel through which BASIC prints and inputs.
//!
//! A stream's file is a set of *blocks*. Each is a catalogue entry of type `#` with 16 sectors, its
//! number in the low byte of its start, and the bytes in use as its length. A random file has
//! records of one size, each with room for an ENTER more, and only those blocks that have been used.
//!
//! The channel holds one sector. Throughout this file IX is its address.

use super::calls::open_frame;
use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::{STREAM_INPUT, STREAM_OUTPUT};
use crate::platform::variables::*;

// The channel. It begins as any does, with the addresses of its two routines and its letter.
const LETTER: u8 = 4;
/// Which sector of the file is in `CONTENTS`, as a word.
const HELD: u8 = 5;
const STATE: u8 = 7;
/// How many more characters the present record has room for.
const RECORD_LEFT: u8 = 8;
const DRIVE: u8 = 11;
/// Where the next character belongs: a byte of a sector, and that sector of the file, as a word.
const BYTE: u8 = 12;
const FILE_SECTOR: u8 = 13;
const MODE: u8 = 15;
/// A copy of the present block's entry.
const BLOCK: u8 = 16;
const BLOCK_LENGTH: u8 = BLOCK + (ENTRY_LENGTH - ENTRY) as u8;
const BLOCK_POSITION: u8 = BLOCK + (ENTRY_POSITION - ENTRY) as u8;
const RECORD_SIZE: u8 = 32;
/// The number that the digits printed so far make, as a word.
const RECORD: u8 = 33;
const CONTENTS: u16 = 36;
const CHANNEL_LEN: u16 = CONTENTS + 256;

const DISK_LETTER: u8 = b'D';
/// In the high byte of `HELD`.
const NOTHING: u8 = 0xFF;

// Bits of STATE.
const SECTOR_CHANGED: u8 = 0;
const BLOCK_GROWN: u8 = 1;
const IN_RECORD: u8 = 2;

// Values of MODE.
const READING: u8 = 0x00;
const RANDOM: u8 = 0x7F;
const WRITING: u8 = 0xFF;

const BLOCK_SECTORS: u8 = 16;
/// The high byte of a block's start.
const BLOCK_MARK: u8 = 0x20;
/// The streams that programs may use, and the three before them that BASIC keeps.
const STREAMS: u8 = 16;
const HIDDEN_STREAMS: u8 = 3;

pub const FREE: &[Part] =
    &[open_command, make_channel, close_command, output, input, position, on_disk, sectors, blocks];

fn open_command(asm: &mut Asm) {
    z80! {
        /// `OPEN #stream,"name"`, and then `,R`, `,W` or `RND,size`. Writing goes on at the end of
        /// a file that exists.
        /// Destroys: everything
        proc open_command
            call parse_number : push bc
            call expect_comma
            call parse_name
            call .parse_mode : ld (LENGTH),bc
            call stop_parsing
            pop bc : call find_stream : jump nz,bad_stream
            push hl
            call open_source_disk
            ld a,'#' : ld (ENTRY_TYPE),a
            ld hl,0 : ld (ENTRY_START),hl : ld (ADDRESS),hl
            call find_block
            ld a,(LENGTH+1)                     // A = the mode
            if nz {
                cp READING : fail_if z,result::NO_FILE
                call add_block
            } else {
                cp WRITING : call z,.find_last_block
            }
            pop hl
            jump make_channel

        /// Gives:    B = the mode; C = the size of a record
        /// Destroys: everything
        proc .parse_mode
            call accept_comma
            call keyword
            cp token::RND
            if nz {
                and CAPITALS
                ld b,READING
                cp 'R' : ret z
                ld b,WRITING
                cp 'W' : ret z
                jp nonsense
            }
            call pass_character
            call expect_comma
            call parse_number
            ld a,b
            or a : jp nz,nonsense
            ld b,RANDOM
            ret

        /// Puts its length in ADDRESS, and its number in ENTRY_START.
        /// Takes:    C = the index of block 0
        /// Destroys: everything but IX, IY
        proc .find_last_block
            repeat {
                call read_entry
                ld hl,(ENTRY_LENGTH) : ld (ADDRESS),hl
                ld hl,ENTRY_START : inc (hl)
                call find_block
            } until nz
            ld hl,ENTRY_START : dec (hl)
            ret

        /// Fails unless there is such a stream.
        /// Takes:    BC = a stream
        /// Gives:    HL = its place in STRMS; DE = the offset there; Z if it is closed
        /// Destroys: A
        proc find_stream
            ld hl,0-STREAMS : add hl,bc : jr c,bad_stream
            ld hl,STRMS+2*HIDDEN_STREAMS
            add hl,bc : add hl,bc
            ld e,(hl) : inc hl
            ld d,(hl) : dec hl
            ld a,d : or e
            ret

        /// Never returns.
        proc bad_stream
            ld a,PARAMETER_ERROR : ld (ERR_NR),a
            ld a,result::STREAM_OPEN
            jp fail
    }
}

fn make_channel(asm: &mut Asm) {
    z80! {
        /// Adds a channel for ENTRY's file. It starts ADDRESS bytes into ENTRY's block, and LENGTH
        /// has its mode over its size of record.
        /// Takes:    HL = the stream's place in STRMS
        /// Destroys: AF, BC, DE, HL, IX
        proc make_channel
            push hl
            // The room opens a byte early, so that DATADD moves with the program.
            ld hl,(PROG) : dec hl : dec hl
            push hl
            ld bc,CHANNEL_LEN : basic MAKE_ROOM
            pop de : inc de
            push de : pop ix
            ld hl,.empty
            ld bc,BLOCK : ldir
            ld hl,ENTRY
            ld c,ENTRY_LEN : ldir
            ld a,(CURRENT_DRIVE) : ld (ix+DRIVE),a
            ld hl,(LENGTH)
            ld (ix+MODE),h : ld (ix+RECORD_SIZE),l
            ld (ix+RECORD),b : ld (ix+RECORD+1),b

            ld de,(ADDRESS) : ld (ix+BYTE),e
            ld a,(ENTRY_START) : ld h,a
            ld l,b : call sector_number         // a block is as long as a track
            ld c,d : add hl,bc
            ld (ix+FILE_SECTOR),l : ld (ix+FILE_SECTOR+1),h

            push ix : pop hl
            ld de,(CHANS)
            or a : sbc hl,de
            inc hl : ex de,hl                   // DE = the stream's offset
            pop hl
            ld (hl),e : inc hl : ld (hl),d
            ret

        data {
            .empty:
            dw STREAM_OUTPUT,STREAM_INPUT
            db DISK_LETTER,NOTHING,NOTHING,0,0
            dw CHANNEL_LEN
            db 0,0,0,0,0
        }
    }
}

fn close_command(asm: &mut Asm) {
    z80! {
        /// `CLOSE #stream`. One that is not open is no fault.
        /// Destroys: everything
        proc close_command
            call parse_number : push bc
            call end_of_command
            pop bc : call find_stream : ret z
            ld ix,(CHANS) : add ix,de : dec ix
            ld a,(ix+LETTER)
            cp DISK_LETTER : fail_if nz,result::NOT_A_DISK_STREAM
            ld (CURCHL),ix
            push de
            ld a,(ix+STATE) : and 1 << SECTOR_CHANGED | 1 << BLOCK_GROWN
            call nz,.finish_file
            push ix : pop hl
            ld bc,CHANNEL_LEN : basic RECLAIM_2
            call open_screen

            pop de
            ld hl,STRMS
            times HIDDEN_STREAMS+STREAMS {
                push bc
                ld c,(hl) : inc hl : ld b,(hl)
                push hl
                ld h,b : ld l,c
                or a : sbc hl,de                // HL = how far this stream's channel lay above
                if z {
                    ld b,h : ld c,l
                } else {
                    ld hl,0-CHANNEL_LEN
                    if nc { add hl,bc : ld b,h : ld c,l }
                }
                pop hl
                ld (hl),b : dec hl : ld (hl),c
                inc hl : inc hl
                pop bc
            }
            ret

        /// Takes:    IX
        /// Gives:    IX = where the channel is now
        /// Destroys: everything but IY
        proc .finish_file
            call use_stream_disk
            call store_sector
            jp store_block
    }
}

/// BASIC calls the channel's routines with its own registers exchanged. They return through the
/// hook, which pages the DOS out.
fn output(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a character
        /// Destroys: AF, BC, DE, HL
        proc stream_output
            push ix
            ld c,a
            call current_channel
            cp READING : jump z,wrong_direction
            call put_character
            pop ix
            jp HOOK : changes "nothing"

        /// Fails unless BASIC's current channel is a disk's.
        /// Gives:    IX = that channel; A = its mode
        /// Destroys: F
        proc current_channel
            ld ix,(CURCHL)
            ld a,(ix+LETTER) : cp DISK_LETTER
            if nz { basic REPORT_INVALID_DEVICE }
            ld a,(ix+MODE)
            ret

        /// Never returns.
        proc wrong_direction
            ld a,INVALID_STREAM
            falls_into stream_error

        /// Takes:    A = the value for ERR_NR
        /// Never returns.
        proc stream_error
            ld (ERR_NR),a
            jp report_in_basic

        /// A record is printed as its number, a comma and its text, of which any excess is dropped.
        /// Takes:    C = the character; A = the mode; IX
        /// Destroys: AF, BC, DE, HL, IX
        proc put_character
            cp RANDOM : jr nz,write_character
            ld a,c
            bit IN_RECORD,(ix+STATE) : jump z,choose_record
            cp ENTER
            if z {
                res IN_RECORD,(ix+STATE)
                jr write_character
            }
            ld a,(ix+RECORD_LEFT)
            or a : ret z
            dec (ix+RECORD_LEFT)
            falls_into write_character

        /// Takes:    C = the character; IX
        /// Destroys: AF, B, DE, HL, IX
        proc write_character
            call character_address : ld (hl),c
            set SECTOR_CHANGED,(ix+STATE)
            call is_within_block
            if nc {
                inc de
                ld (ix+BLOCK_LENGTH),e : ld (ix+BLOCK_LENGTH+1),d
                set BLOCK_GROWN,(ix+STATE)
            }
            jump pass_stream_character

        /// Gathers the digits of a record's number, and goes there at the comma.
        /// Takes:    A = the character; IX
        /// Destroys: AF, B, DE, HL
        proc choose_record
            ld e,(ix+RECORD) : ld d,(ix+RECORD+1)
            ld hl,0
            ld (ix+RECORD),l : ld (ix+RECORD+1),h
            cp COMMA_CONTROL : jr z,.go
            sub '0'
            cp 10 : ret nc
            ld l,a
            times 10 { add hl,de }
            ld (ix+RECORD),l : ld (ix+RECORD+1),h
            ret
        .go:
            ld b,(ix+RECORD_SIZE) : ld (ix+RECORD_LEFT),b
            inc b
            xor a
        .multiply:
            add hl,de : adc a,0                 // A and HL = the record's offset in the file
            djnz .multiply
            ld (ix+BYTE),l
            ld (ix+FILE_SECTOR),h : ld (ix+FILE_SECTOR+1),a
            set IN_RECORD,(ix+STATE)
            ret
    }
}

fn input(asm: &mut Asm) {
    z80! {
        /// Gives:    A = the next character; carry
        /// Destroys: BC, DE, HL
        proc stream_input
            push ix
            call current_channel
            cp WRITING : jump z,wrong_direction
            cp RANDOM
            if z { call .from_record } else { call .in_order }
            ld a,c
            pop ix
            scf
            jp HOOK : changes "nothing"

        /// Takes:    IX
        /// Gives:    C = the character
        /// Destroys: AF, B, DE, HL, IX
        proc .in_order
            call character_address : ld c,(hl)
            call is_within_block : jump c,pass_stream_character
            ld a,END_OF_FILE
            jump stream_error

        /// A record that was never written ends where its room does.
        /// Takes:    IX
        /// Gives:    C = the character
        /// Destroys: AF, B, DE, HL, IX
        proc .from_record
            ld c,ENTER
            ld a,(ix+RECORD_LEFT) : or a
            if nz {
                dec (ix+RECORD_LEFT)
                call character_address : ld c,(hl)
                call pass_stream_character
            }
            ld a,c
            cp ENTER : ret nz
            res IN_RECORD,(ix+STATE)
            ret
    }
}

fn position(asm: &mut Asm) {
    z80! {
        /// Brings the next character's sector into the channel.
        /// Takes:    IX
        /// Gives:    HL = that character's address; IX = where the channel is now
        /// Destroys: AF, DE
        proc character_address
            ld a,(ix+FILE_SECTOR) : cp (ix+HELD)
            if z { ld a,(ix+FILE_SECTOR+1) : cp (ix+HELD+1) }
            if nz { push bc : call change_sector_for_basic : pop bc }
            ld e,(ix+BYTE) : ld d,0
            falls_into contents_address

        /// Takes:    DE = an offset in the sector; IX
        /// Gives:    HL = its address in the channel
        /// Destroys: F, DE
        proc contents_address
            ld hl,CONTENTS : add hl,de
            push ix : pop de
            add hl,de
            ret

        /// Takes:    IX
        /// Gives:    DE = the next character's offset in its block; carry if the block is longer
        /// Destroys: A
        proc is_within_block
            ld a,(ix+FILE_SECTOR) : and BLOCK_SECTORS-1
            ld d,a : ld e,(ix+BYTE)
            ld a,e : sub (ix+BLOCK_LENGTH)
            ld a,d : sbc a,(ix+BLOCK_LENGTH+1)
            ret

        /// Takes:    IX
        /// Destroys: F
        proc pass_stream_character
            inc (ix+BYTE) : ret nz
            inc (ix+FILE_SECTOR) : ret nz
            inc (ix+FILE_SECTOR+1)
            ret
    }
}

fn on_disk(asm: &mut Asm) {
    let entry = (ENTRY..ENTRY + ENTRY_LEN).step_by(2);
    let kept: Vec<u16> = [SAVED_SP, SAVED_ERR_SP, EXIT_ADDRESS].into_iter().chain(entry).collect();
    z80! {
        /// Runs `change_sector` as a call of its own, and gives BASIC any failure to report. It may
        /// be `CAT #` that is printing, so what that depends on is kept or read again.
        /// Gives:    IX = where the channel is now
        /// Destroys: AF, BC, DE, HL
        proc change_sector_for_basic
            ex af,af : push af
            exx
            push bc : push de : push hl
            ld a,(CURRENT_DRIVE) : push af
            ld a,(CATALOGUE_SECTOR) : push af
            ld a,(BUFFER_ABSENT) : push af
            call .keeping_variables
            jp z,report_in_basic
            ld a,c : or a
            if nz { ld a,TAPE_LOADING_ERROR : jp stream_error }

            pop af : pop bc : pop de            // B = the buffer's sector, D = the drive
            or a
            if z {
                push bc
                ld a,d : call use_drive
                call open_catalogue
                pop af
                cp NO_SECTOR : call nz,read_catalogue_sector
            }
            ld ix,(CURCHL)
            pop hl : pop de : pop bc
            exx
            pop af : ex af,af
            ret

        /// Gives:    C = the result; Z if BASIC has an error to report
        /// Destroys: everything but IY
        proc .keeping_variables
            for variable in kept.iter().copied() { ld hl,({variable}) : push hl }
            call .call : changes "everything but IY"
            for variable in kept.iter().copied().rev() { pop hl : ld ({variable}),hl }
            ret

        /// Gives:    C and Z likewise
        /// Destroys: everything
        proc .call
            open_frame close_frame
            xor a : ld (RESULT),a
            ld hl,leave : push hl
            ld ix,(CURCHL)
            jp change_sector
    }
}

fn sectors(asm: &mut Asm) {
    z80! {
        /// Selects the channel's drive, and makes the buffer, which moves the channel.
        /// Takes:    IX
        /// Gives:    IX = where the channel is now
        /// Destroys: AF, BC, DE, HL
        proc use_stream_disk
            ld a,(ix+DRIVE) : call use_drive
            call open_catalogue
            ld ix,(CURCHL)
            ret

        /// Exchanges the sector that the channel holds for that of the next character.
        /// Takes:    IX
        /// Destroys: everything but IY
        proc change_sector
            call use_stream_disk
            call store_sector
            ld a,(ix+FILE_SECTOR) : xor (ix+HELD)
            and 0-BLOCK_SECTORS : ld b,a
            ld a,(ix+FILE_SECTOR+1) : xor (ix+HELD+1)
            ld (ix+HELD+1),NOTHING
            or b : call nz,change_block
            ld a,(ix+FILE_SECTOR) : ld (ix+HELD),a
            call held_sector : call read_sectors
            ld a,(ix+FILE_SECTOR+1) : ld (ix+HELD+1),a
            ret

        /// Writes the sector that the channel holds, if it has changed.
        /// Takes:    IX
        /// Destroys: AF, B, DE, HL, AF', BC', DE', HL'
        proc store_sector
            bit SECTOR_CHANGED,(ix+STATE) : ret z
            call held_sector : call write_sectors
            res SECTOR_CHANGED,(ix+STATE)
            ret

        /// Takes:    IX
        /// Gives:    DE = the position of the sector HELD; HL = its place in the channel; B = 1
        /// Destroys: AF
        proc held_sector
            ld l,(ix+BLOCK_POSITION) : ld h,(ix+BLOCK_POSITION+1)
            ld a,(ix+HELD) : and BLOCK_SECTORS-1
            call advance_position
            push hl
            ld de,0 : call contents_address
            pop de
            ld b,1
            ret
    }
}

fn blocks(asm: &mut Asm) {
    z80! {
        /// Exchanges the channel's block for that of the next character. Only reading never makes
        /// a new one.
        /// Takes:    IX
        /// Destroys: everything but IX, IY
        proc change_block
            call store_block
            call block_address : call set_entry
            ld l,(ix+FILE_SECTOR) : ld h,(ix+FILE_SECTOR+1)
            times BLOCK_SECTORS.ilog2() { add hl,hl : fail_if c,result::NO_RECORD }
            ld a,h : ld (ENTRY_START),a
            call find_block
            if z {
                call read_entry
            } else {
                ld a,(ix+MODE) : cp READING
                if z {
                    ld a,END_OF_FILE : ld (ERR_NR),a
                    jp leave
                }
                call add_block
            }
            call block_address
            jp get_entry

        /// Takes:    IX
        /// Gives:    HL = the channel's copy of its block's entry
        /// Destroys: F, DE
        proc block_address
            ld de,BLOCK-CONTENTS
            jp contents_address

        /// Writes the block's length to the catalogue, if it has grown.
        /// Takes:    IX
        /// Destroys: everything but IX, IY
        proc store_block
            bit BLOCK_GROWN,(ix+STATE) : ret z
            res BLOCK_GROWN,(ix+STATE)
            call block_address : call set_entry
            call find_block : fail_if nz,result::NO_FILE
            call read_entry
            ld l,(ix+BLOCK_LENGTH) : ld h,(ix+BLOCK_LENGTH+1)
            ld (ENTRY_LENGTH),hl
            jp write_entry

        /// Looks for ENTRY's name, type and block number.
        /// Gives:    Z and C as `find_file` does
        /// Destroys: everything but IX, IY
        proc find_block
            ld a,NAME_LEN+2 : ld (NAME_BYTES_COMPARED),a
            call find_file
            ld a,NAME_LEN+1 : ld (NAME_BYTES_COMPARED),a
            ret

        /// Enters an empty block with ENTRY's name, type and number in the catalogue.
        /// Destroys: AF, C, DE, HL, AF', BC', DE', HL'
        proc add_block
            ld a,BLOCK_MARK : ld (ENTRY_START+1),a
            ld hl,0 : ld (ENTRY_LENGTH),hl
            ld a,BLOCK_SECTORS : ld (ENTRY_SECTORS),a
            call reserve_file
            jp commit_file
    }
}
