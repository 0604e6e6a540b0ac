//! The loader's commands to the controller. Its ports exist only while the DOS ROM is in, so each
//! access goes through one of the entries that TR-DOS 5.03, 5.04T and our ROM have in common.

use crate::asm::*;
use crate::platform::cpu;
use crate::platform::entries::*;
use crate::platform::hardware::{
    COMMAND, DATA, FORCE_INTERRUPT, READ_ADDRESS, READ_SECTOR, SECTOR_REGISTER, SEEK,
    TRACK_REGISTER,
};

/// One pass of the wait in [`TIMED_READ`].
const POLL_T_STATES: i32 = 51;
/// Less than a frame, so that the music keeps time.
const SLICE_MILLISECONDS: i32 = 16;
/// At 7 MHz this must still span a whole sector, the widest gap and a slow spindle.
const SECTOR_MILLISECONDS: i32 = 26;

const ID_LEN: usize = 6;

/// The count for [`TIMED_READ`] that waits so long at 3.5 MHz, and half as long at 7.
const fn polls(milliseconds: i32) -> i32 {
    -cpu::passes(milliseconds, POLL_T_STATES)
}

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the command
        /// Destroys: AF, BC, D, HL
        proc loader_write_command
            ld c,COMMAND
            falls_into loader_write

        /// Takes:    A = a value; C = the controller's port
        /// Destroys: AF, B, D, HL
        proc loader_write
            ld hl,WRITE_PORT
            falls_into loader_dos

        /// Takes:    HL = a routine of the DOS ROM; other registers as it needs
        /// Destroys: AF, B, D, HL
        proc loader_dos
            push hl
            jp RETURN_UNDER_DOS : changes "AF, B, D, HL"

        /// Takes:    carry for side 1
        /// Destroys: AF, B, D, HL
        proc loader_select_side
            ld hl,SELECT_SIDE_0
            if c { ld hl,SELECT_SIDE_1 }
            jr loader_dos

        /// Moves the head to `loader_cylinder`.
        /// Takes:    A = the cylinder that it is on
        /// Gives:    carry if the drive never answers
        /// Destroys: A, BC, DE, HL
        proc loader_seek_from
            ld c,TRACK_REGISTER : call loader_write
            ld a,(loader_cylinder)
            ld c,DATA : call loader_write
            ld a,SEEK
            falls_into loader_run_command

        /// Waits for the command's end in slices short enough for the music. Anything that it reads
        /// goes to `loader_id`.
        /// Takes:    A = the command
        /// Gives:    carry if the drive never answers
        /// Destroys: A, BC, DE, HL
        proc loader_run_command
            call loader_write_command
            repeat {
                call loader_music
                call loader_count_down : ret c
                ld hl,loader_id
                ld de,polls(SLICE_MILLISECONDS)
                call loader_transfer
            } until nz
            ret

        /// Reads the next ID to `loader_id`.
        /// Gives:    carry if the drive never answers; Z if the ID is sound
        /// Destroys: A, BC, DE, HL
        proc loader_read_id
            ld a,READ_ADDRESS : call loader_run_command
            ret c
            falls_into loader_status

        /// The ROM's other ways to the status enable interrupts, which would forget a frame that is
        /// owed.
        /// Gives:    Z if the last command went well; no carry
        /// Destroys: A, BC, DE, HL
        proc loader_status
            xor a
            ld c,TRACK_REGISTER : call loader_write
            ld a,QUIET_SECTOR
            ld c,SECTOR_REGISTER : call loader_write
            ld d,1                              // the last try
            ld hl,READ_STATUS : call loader_dos
            push bc                             // B = the status
            ld a,(loader_cylinder)
            ld c,TRACK_REGISTER : call loader_write
            call loader_music
            pop af
            or a
            ret

        /// Takes:    A = the sector; HL = where to put it
        /// Gives:    Z if it is sound; carry if it was not the next to come
        /// Destroys: A, BC, DE, HL
        proc loader_read_sector
            push hl
            ld c,SECTOR_REGISTER : call loader_write
            ld a,READ_SECTOR : call loader_write_command
            pop hl
            ld de,polls(SECTOR_MILLISECONDS)
            call loader_transfer : jr nz,loader_status
            falls_into loader_abort

        /// Ends whatever the controller is doing.
        /// Gives:    NZ and carry
        /// Destroys: A, BC, D, HL
        proc loader_abort
            ld a,FORCE_INTERRUPT : call loader_write_command
            or a
            scf
            ret

        /// Takes the command's bytes until it ends.
        /// Takes:    HL = where to put them; DE = minus the polls to wait for the first event
        /// Gives:    Z if nothing happened in time; no carry
        /// Destroys: A, BC, DE, HL
        proc loader_transfer
            ld bc,TIMED_READ : push bc
            ld bc,u16::from_be_bytes([1, DATA]) // B = one round of DE, C = the port
            jp RETURN_UNDER_DOS : changes "AF, B, DE, HL"

        data {
            loader_id: ds ID_LEN,0
        }
    }
}
