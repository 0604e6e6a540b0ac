//! A music loader in the style of its day: the tune plays from an interrupt, and whatever that
//! spoils is tried again.
//!
//! It stalls if a turn of the disk is a whole number of frames, because a sector that straddles
//! the interrupt then does so on every turn. It is here to show that.

use super::{STACK, VECTORS};
use crate::asm::*;
use crate::platform::cpu;
use crate::platform::entries::{AWAIT_INTRQ, GATE, READ_LOOP, WRITE_PORT};
use crate::platform::hardware::{
    COMMAND, DATA, FORCE_INTERRUPT, LATCH, READ_SECTOR, SECTOR_REGISTER, SEEK, SIDE_0, SIDE_1,
};
use crate::platform::variables::SECTORS_PER_TRACK;

/// Every byte of the vector table is this, so every vector leads to the handler.
const HANDLER_PAGE: u8 = (VECTORS >> 8) as u8 + 1;
const HANDLER: u16 = u16::from_be_bytes([HANDLER_PAGE; 2]);

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            classic_step: ds 2                  // where the interrupt goes on
            classic_done: ds 1                  // the sectors read so far
        }

        /// Reads the plan's first request. The handler never returns, since the DOS ROM is gone by
        /// then: it starts the current step afresh, so every step must bear being cut off anywhere.
        /// Never returns.
        proc classic_loader
            di
            ld sp,STACK
            call ay_start
            ld hl,VECTORS
            ld a,h : ld i,a
            im 2
            ld d,h : ld e,1
            ld bc,256
            ld (hl),HANDLER_PAGE : ldir
            ld hl,HANDLER : ld (hl),cpu::JP
            ld hl,.interrupt : ld (HANDLER+1),hl
            ld hl,.seek : ld (classic_step),hl
            xor a : ld (classic_done),a
            ei
        .seek:
            call .locate : jump z,finished
            srl d                               // D = the cylinder, carry = the side
            ld a,SIDE_0
            if c { ld a,SIDE_0 & SIDE_1 }
            ld c,LATCH : call .out
            ld a,d
            ld c,DATA : call .out
            ld a,SEEK
            ld c,COMMAND : call .out
            ld hl,AWAIT_INTRQ : call .dos
        .read:
            ld hl,.read : ld (classic_step),hl
            ld a,FORCE_INTERRUPT
            ld c,COMMAND : call .out
            call .locate : jump z,finished
            ld a,e : inc a
            ld c,SECTOR_REGISTER : call .out
            ld a,READ_SECTOR
            ld c,COMMAND : call .out
            ld a,(classic_done) : add a,high(buffer)
            ld d,a                              // D = the sector's page
            ld h,a : ld l,0
            ld c,DATA : call .read_loop
            // The status is hard to come by, but a read that lost a byte ends within its page.
            ld a,h
            cp d : jump z,.read
            ld hl,.seek : ld (classic_step),hl
            ld hl,classic_done : inc (hl)
            ld a,e
            cp SECTORS_PER_TRACK-1 : jump nz,.read
            jump .seek
        .interrupt:
            ld sp,STACK
            call ay_frame
            ld hl,(classic_step)
            ei
            jp (hl)

        /// Gives:    Z if all are read; E = the next sector; D = its logical track
        /// Destroys: A, HL
        proc .locate
            ld hl,plan
            ld a,(classic_done)
            cp (hl) : ret z
            inc hl
            add a,(hl) : ld d,a                 // D = the sector, counted from the first track
            and SECTORS_PER_TRACK-1 : ld e,a
            xor d
            rrca : rrca
            rrca : rrca                         // A = the whole tracks in that
            inc hl
            add a,(hl) : ld d,a
            or 1
            ret

        /// Takes:    C = the data port; HL = where to put the bytes
        /// Gives:    HL past those that came
        /// Destroys: AF, B
        proc .read_loop
            push hl
            ld hl,READ_LOOP : ex (sp),hl
            jp GATE : changes "AF, B, HL"

        /// Takes:    A = a value; C = the controller's port
        /// Destroys: AF, HL
        proc .out
            ld hl,WRITE_PORT
            falls_into .dos

        /// Takes:    HL = WRITE_PORT or AWAIT_INTRQ
        /// Destroys: AF
        proc .dos
            push hl
            jp GATE : changes "AF"
    }
}
