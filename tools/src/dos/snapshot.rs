//! GO TO, and the entries that it shares with the Magic button. These use no variable of the DOS
//! and no BASIC, which is why loaders like them. Two bytes in the screen describe their drive.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::{BANKM, BORDCR, KSTATE, SCREEN};
use crate::platform::cpu;
use crate::platform::hardware::*;
use crate::platform::variables::{self as dos, DISK_HAS_TWO_SIDES};

pub const DISK_TYPE: u16 = 0x4010;
pub const LATCH_VALUE: u16 = 0x4011;
/// Holds `IS_128K` if `BANKM` is to go to the paging port.
const MODEL: u16 = 0x5B08;
const IS_128K: u8 = 0xEE;
const TRIES: u8 = 20;

/// The size of a snapshot: all of 4000-FFFF.
pub const SNAPSHOT_SECTORS: u8 = 192;
/// TR-DOS gives a snapshot no length. Ours gives it this one if it is in interrupt mode 2.
pub const LENGTH_FOR_MODE_2: u16 = 2;
pub const SECOND_SECTOR: u16 = SCREEN + 256;
/// Where a 128K shows the bank that is paged in.
pub const BANK: u16 = 0xC000;
pub const BANK_SECTORS: u8 = 64;
/// The bit that a sector's number gains at the end of its track.
pub const PAST_THE_TRACK: u8 = dos::SECTORS_PER_TRACK.ilog2() as u8;

pub fn fixed(asm: &mut Asm) {
    resume(asm);
    sides(asm);
    sectors(asm);
    seek(asm);
}

pub const FREE: &[Part] = &[go_to_command, load_banks];

fn go_to_command(asm: &mut Asm) {
    z80! {
        /// `GO TO "name" CODE`. A snapshot has its SP as the start address, and the registers
        /// stacked. A name that begins with `$` asks for interrupt mode 2, as its length may.
        /// Never returns.
        proc go_to_command
            call parse_name
            call parse_last_type
            call open_source_disk
            call require_file
            ld a,(dos::ENTRY_SECTORS)
            cp SNAPSHOT_SECTORS : jp nz,nonsense

            // The first sector is read last, so until then its place can hold the stack.
            ld sp,SECOND_SECTOR
            ld hl,(dos::ENTRY_START) : push hl
            ld hl,(dos::ENTRY_POSITION) : push hl
            ld a,(dos::ENTRY) : cp '$'
            if nz {
                ld hl,(dos::ENTRY_LENGTH) : ld de,LENGTH_FOR_MODE_2
                or a : sbc hl,de
            }
            push af
            call load_banks
            di
            pop af
            if z { im 2 }
            call drive_type
            ld a,(hl) : ld (DISK_TYPE),a
            ld a,(dos::LATCH_COPY) : or SIDE_0
            ld (LATCH_VALUE),a

            pop de : push de                    // DE = the position
            ld hl,SECOND_SECTOR
            inc e
            bit PAST_THE_TRACK,e : jr z,.seek
        .next_track:
            ld e,0 : inc d
        .seek:
            ld c,d : call magic_seek
            repeat {
                push de : call magic_read : pop de
                inc h : jp z,resume_snapshot
                inc e
                bit PAST_THE_TRACK,e
            } until nz
            jr .next_track
    }
}

fn load_banks(asm: &mut Asm) {
    z80! {
        /// Loads the banks `@0` to `@7` that follow a 128K's snapshot in the catalogue, as far as
        /// `@8`, whose second byte is the paging port.
        /// Takes:    C = the snapshot's index
        /// Destroys: everything but IX, IY
        proc load_banks
            inc c
            bit dos::MAX_FILES.ilog2() as u8,c : ret nz
            call read_entry
            ld hl,(dos::ENTRY)
            ld a,l
            cp '@' : ret nz
            ld a,h : sub '0'
            cp 8 : jr z,.paging
            ret nc
            push bc
            or BASIC_48_PAGED : call page
            ld hl,BANK
            ld b,BANK_SECTORS : call .read
            pop bc
            jr load_banks
        .paging:
            ld hl,dos::BUFFER
            ld b,1 : call .read
            di
            ld a,(dos::BUFFER+1)
            jr page

        /// Reads from the start of ENTRY's file.
        /// Takes:    B = how many sectors; HL = where to put them
        /// Destroys: AF, B, DE, HL, AF', BC', DE', HL'
        proc .read
            ld de,(dos::ENTRY_POSITION)
            jp read_sectors

        /// Takes:    A = a value for the paging port
        /// Destroys: BC
        proc page
            ld bc,PAGING : out (c),a
            ret
    }
}

fn pop_registers(asm: &mut Asm) {
    z80! {
        pop af : ex af,af
        pop hl : pop de : pop bc
        exx
        pop iy : pop ix
        pop hl : pop de : pop bc
        pop af
    }
}

fn resume(asm: &mut Asm) {
    z80! {
        /// Reads a snapshot's first sector to the top of the screen, and pops the whole processor.
        /// It leaves through a `ret` in RAM, so that PC may be in the BASIC ROM.
        /// Pops:     that sector's position; the snapshot's SP
        /// Never returns.
        entry 0x2E9F : proc resume_snapshot
            pop de : pop hl
            ld sp,hl
            ld c,d : call magic_seek
            ld hl,SCREEN : call magic_read
            ld a,(BORDCR)
            rrca : rrca : rrca
            and 7 : out (BORDER),a
            ld a,(MODEL) : cp IS_128K
            if z { ld a,(BANKM) : call page }
        .registers:
            ld a,cpu::RET : ld (KSTATE),a
            pop af : ld r,a
            pop af : ld i,a                     // PE if interrupts were on
            jp po,.interrupts_off
            pop_registers
            ei
            jp KSTATE : never_returns
        .interrupts_off:
            pop_registers
            jp KSTATE : never_returns
    }
}

fn sides(asm: &mut Asm) {
    z80! {
        /// Destroys: AF
        entry 0x2F07 : proc magic_side_0
            ld a,(LATCH_VALUE) : or SIDE_0
        entry 0x2F0C                            // A = a value for the latch
        .latch:
            out (LATCH),a
            ret

        /// Selects side 1 for an odd track.
        /// Takes:    C = the logical track
        /// Gives:    C = the cylinder
        /// Destroys: AF
        entry 0x2F0F : proc magic_side_of_track
            xor a : or c
            rra : ld c,a
            ret nc
            ld a,(LATCH_VALUE) : and SIDE_1
            jr magic_side_0.latch
    }
}

fn sectors(asm: &mut Asm) {
    z80! {
        /// Reads a sector of the current track, and leaves interrupts off. It hangs if it cannot.
        /// Takes:    E = the sector, from 0; HL = where to put it
        /// Gives:    Z and A = 0; C = the data port; D = the tries left
        /// Destroys: B
        entry 0x2F1B : proc magic_read
            ld a,e : inc a
            out (SECTOR_REGISTER),a
            ld d,TRIES
        .try:
            push hl
        entry 0x2F22                            // the sector is set, D = the tries, HL is stacked
            di
            ld c,DATA
            ld a,READ_SECTOR : out (COMMAND),a
            call read_bytes
            pop hl
            in a,(STATUS)
            and status::FAULTS : ret z
            dec d : jr nz,.try
        hang:
            jr hang

        /// Writes a sector of the current track, and leaves interrupts off. It hangs if it cannot.
        /// Takes:    E = the sector, from 0; HL = its bytes
        /// Gives:    Z and A = 0; C = the data port; D = the tries left
        /// Destroys: B
        entry 0x2D73 : proc magic_write
            ld a,e : inc a
            out (SECTOR_REGISTER),a
            ld d,TRIES
        .try:
            di
            push hl
            ld c,DATA
            ld a,WRITE_SECTOR : out (COMMAND),a
            call write_bytes
            pop hl
            jr .check
        entry 0x2D87                            // only tests the status; D = the tries left
        .check:
            in a,(STATUS)
            and status::FAULTS : ret z
            dec d : jr nz,.try
            jp hang
    }
}

fn seek(asm: &mut Asm) {
    z80! {
        /// Selects a track's side, and moves the head there.
        /// Takes:    C = the logical track
        /// Destroys: AF, C
        org 0x2F3A : proc magic_seek
            call magic_side_0
            ld a,(DISK_TYPE)
            bit DISK_HAS_TWO_SIDES,a : call nz,magic_side_of_track
            jr .cylinder
        entry 0x2F4D                            // A = a value for the latch, C = the cylinder
        .latch:
            out (LATCH),a
        .cylinder:
            ld a,c
        entry 0x2F50                            // A = the cylinder
            out (DATA),a
            call pause
        entry 0x2F55                            // the data register has the cylinder
            ld a,SEEK
            falls_into magic_command

        /// Waits for a command's end, and pauses.
        /// Takes:    A = the command
        /// Destroys: AF
        entry 0x2F57 : proc magic_command
            out (COMMAND),a
        entry 0x2F59                            // only waits and pauses
            repeat { in a,(LINES) : and INTRQ } until nz
            falls_into pause_keeping_bc

        /// Destroys: AF
        entry 0x2F5F : proc pause_keeping_bc
            push bc : call pause : pop bc
            ret

        /// Destroys: AF
        entry 0x2F65 : proc magic_restore
            ld a,RESTORE
            jr magic_command
    }
}
