//! Drives, tracks and sectors, with retries and the "Retry,Abort,Ignore?" question.
//!
//! Loaders that have overwritten BASIC's variables come through here, so this code writes no
//! variable that TR-DOS does not, and uses no more stack.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::{CAPITALS, K_DECODE, K_TEST, KEY_SCAN};
use crate::platform::entries::{QUIET_SECTOR, READ_STATUS};
use crate::platform::hardware::*;
use crate::platform::variables::*;

const TRIES: u8 = 10;
/// The wait for an ID is so many rounds of a count in DE, of about a second each.
const ID_TIMEOUT_ROUNDS: u8 = 3;

pub fn fixed(asm: &mut Asm) {
    select_drive(asm);
    find_head(asm);
    seek_track(asm);
    transfer_sectors(asm);
    transfer_sector(asm);
    check_status(asm);
}

pub const FREE: &[Part] = &[drives, move_head, ask_what_to_do];

fn drives(asm: &mut Asm) {
    z80! {
        /// Gives:    HL = the address of the current drive's step rate
        /// Destroys: AF
        proc step_rate
            ld hl,STEP_RATES
            jr drive_type.add_drive

        /// Gives:    HL = the address of the current drive's type
        /// Destroys: AF
        proc drive_type
            ld hl,DRIVE_TYPES
        .add_drive:
            ld a,(CURRENT_DRIVE) : and DRIVE_BITS
            add a,l : ld l,a
            ret

        /// As `select_drive`, but costs no time if the drive is in use already.
        /// Takes:    A = the drive
        /// Destroys: AF, BC, DE, HL
        proc use_drive
            ld hl,CURRENT_DRIVE
            cp (hl) : jp nz,select_drive
            call latch_drive : ret z
            ld a,(CURRENT_DRIVE)
            jp select_drive

        /// Only switches to a drive.
        /// Takes:    A = the drive
        /// Gives:    NZ if it has never been used; HL = the address of its step rate
        /// Destroys: A
        proc latch_drive
            and DRIVE_BITS : ld (CURRENT_DRIVE),a
            or SIDE_0 : call set_latch
            call step_rate
            bit 7,(hl)
            ret
    }
}

fn select_drive(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL
        entry 0x3DC8 : proc select_default_drive
            ld a,(DEFAULT_DRIVE)
            falls_into select_drive

        /// A drive's first use restores it.
        /// Takes:    A = the drive
        /// Destroys: AF, BC, DE, HL
        entry 0x3DCB : proc select_drive
            call latch_drive
            if z {
                call find_head
                jp pause
            }
            push hl
            call restore
            call find_head
            pop hl
            ld (hl),RESTORE                     // its step rate is that of this command
            ret
    }
}

fn find_head(asm: &mut Asm) {
    z80! {
        /// Starts the motor, and reads the next ID on side 0.
        /// Gives:    H = the cylinder that the head is over, or on a blank track the track register
        /// Destroys: AF, BC, DE
        entry 0x3EB2 : proc read_cylinder
            call side_0
        entry 0x3EB5                            // stays on the present side
            in a,(STATUS) : and status::NOT_READY
            ld (NOT_READY),a
            in a,(TRACK_REGISTER) : call seek   // goes nowhere, but starts the motor
            di
            ld a,READ_ADDRESS : out (COMMAND),a
            ld bc,u16::from_be_bytes([ID_TIMEOUT_ROUNDS, DATA])
            ld de,0
        .wait:
            in a,(LINES) : and INTRQ_OR_DRQ
            jr nz,take_first_byte
            inc de
            ld a,e : or d
            jr nz,.wait
            djnz .wait
            jp no_disk

        /// Sets the track register to the cylinder that the head is over.
        /// Gives:    A = H = that cylinder
        /// Destroys: F, BC, DE
        entry 0x1E36 : proc find_head
            call read_cylinder
            ld a,h
        entry 0x1E3A                            // A = a value for the track register
            out (TRACK_REGISTER),a
            ret
    }
}

fn seek_track(asm: &mut Asm) {
    z80! {
        /// Selects a track's side and moves the head there, with a pause before and after any
        /// movement. It then waits for a motor that was off.
        /// Takes:    A = the logical track
        /// Destroys: AF, BC, HL
        entry 0x3E63 : proc seek_track
            ld c,a
            call side_0
            call drive_type
            bit DISK_HAS_TWO_SIDES,(hl)
            if nz { srl c : call c,side_1 }     // C = the cylinder
            in a,(TRACK_REGISTER) : cp c
            push af
            call nz,pause_keeping_bc
            call move_head
            pop af
            call nz,pause_keeping_bc
            ld a,c : out (TRACK_REGISTER),a
            ld hl,NOT_READY
            bit 7,(hl) : ret z
            ld (hl),0
            jp wait_for_motor
    }
}

fn move_head(asm: &mut Asm) {
    z80! {
        /// A 40-track disk in an 80-track drive takes two steps a cylinder.
        /// Takes:    C = the cylinder; HL = the address of the drive's type
        /// Destroys: AF
        proc move_head
            ld a,(hl) : and 1 << DRIVE_HAS_80_TRACKS | 1 << DISK_HAS_80_TRACKS
            cp 1 << DRIVE_HAS_80_TRACKS
            ld a,c
            jp nz,seek
            in a,(TRACK_REGISTER)
            add a,a : out (TRACK_REGISTER),a
            ld a,c : add a,a
            jp seek
    }
}

/// Each of these leaves NEXT_SECTOR just past the sectors, and interrupts on.
fn transfer_sectors(asm: &mut Asm) {
    z80! {
        /// Takes:    B = how many; DE = their position; HL = where to put them
        /// Gives:    HL past them
        /// Destroys: AF, B, DE, AF', BC', DE', HL'
        entry 0x1E3D : proc read_sectors
            xor a
            jr transfer_sectors

        /// Takes:    B, DE and HL as for `write_sectors`
        /// Gives:    HL past them
        /// Destroys: AF, B, DE, AF', BC', DE', HL'
        entry 0x1E4D : proc write_sectors_entry
            jr write_sectors

        /// Takes:    B = how many; DE = their position; HL = their bytes
        /// Gives:    HL past them
        /// Destroys: AF, B, DE, AF', BC', DE', HL'
        entry 0x1E62 : proc write_sectors
            ld a,0xFF
            falls_into transfer_sectors

        /// Takes:    A = the DIRECTION; B = how many; DE = their position; HL = their place in
        ///           memory
        /// Gives:    HL past them
        /// Destroys: AF, B, DE, AF', BC', DE', HL'
        entry 0x1E64 : proc transfer_sectors
            ld (DIRECTION),a
        entry 0x1E67                            // DIRECTION is set
            ld (NEXT_SECTOR),de
        entry 0x1E6B                            // NEXT_SECTOR is set too
            push bc : push hl
            call find_head
            pop hl : pop bc
            inc b : dec b : ret z
            falls_into transfer_more

        /// Goes on from NEXT_SECTOR in the same DIRECTION, and trusts the track register.
        /// Takes:    B = how many, or 0 for 256; HL = their place in memory;
        ///           E = any value, from which the timeout counts
        /// Gives:    HL past them
        /// Destroys: AF, B, DE, AF', BC', DE', HL'
        entry 0x1E75 : proc transfer_more
            push bc : push hl
            ld (SECTOR_ADDRESS),hl
            ld a,(NEXT_SECTOR) : ld (SECTOR),a
            ld a,(NEXT_TRACK) : call seek_track
            ld a,(DIRECTION) : or a
            ld a,READ_SECTOR
            if nz { ld a,WRITE_SECTOR }
            call transfer_sector
            ld hl,NEXT_SECTOR : inc (hl)
            ld a,(hl) : cp SECTORS_PER_TRACK
            if z {
                ld (hl),0
                inc hl : inc (hl)
            }
            pop hl
            ld de,256 : add hl,de               // some loaders count on finding this in DE
            pop bc
            djnz transfer_more
            ret
    }
}

fn transfer_sector(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the sector, from 0
        /// Destroys: nothing
        entry 0x3F02 : proc set_sector
            ld (SECTOR),a
            ret

        /// Takes:    HL = its place in memory
        /// Destroys: nothing
        entry 0x3F06 : proc set_sector_address
            ld (SECTOR_ADDRESS),hl
            ret

        /// Takes:    E = any value, from which the timeout counts
        /// Destroys: everything but IX, IY
        entry 0x3F0A : proc write_sector
            ld a,WRITE_SECTOR
            jr transfer_sector

        /// Takes:    E = any value, from which the timeout counts
        /// Destroys: everything but IX, IY
        entry 0x3F0E : proc read_sector
            ld a,READ_SECTOR
            falls_into transfer_sector

        /// Moves SECTOR of the current track to or from SECTOR_ADDRESS, and goes on as
        /// `check_status`.
        /// Takes:    A = READ_SECTOR or WRITE_SECTOR; E = any value, from which the timeout counts
        /// Destroys: everything but IX, IY
        proc transfer_sector
            ld (SECTOR_COMMAND),a
        .start_tries:
            ld d,TRIES                          // D = the tries left
        entry 0x3F15                            // D = the tries, and SECTOR_COMMAND is set
        .try:
            push de                             // iS-DOS knows TR-DOS by this opcode
            di
            ld a,(SECTOR) : inc a
            out (SECTOR_REGISTER),a
            ld hl,(SECTOR_ADDRESS)
            ld c,DATA
            call move_sector
            pop de
            ei
            jr nz,check_status
            // Silence means that the disk is gone, and further tries would only delay saying so.
            ld d,1
            jr check_status

        /// Gives SECTOR_COMMAND, and moves its bytes.
        /// Takes:    HL = their place; C = the data port; DE = the count for the wait to start from
        /// Gives:    Z if the controller stayed silent
        /// Destroys: A, B, DE, HL
        org 0x3FA8 : proc move_sector
            ld a,(SECTOR_COMMAND) : out (COMMAND),a
            cp WRITE_SECTOR : jp z,write_bytes_or_time_out
            jp read_bytes_or_time_out
    }
}

fn check_status(asm: &mut Asm) {
    z80! {
        /// After a fault, tries the sector again while it may, and then asks the user. Track 0 with
        /// QUIET_SECTOR returns Z instead of asking: that is how programs read the status register.
        /// Takes:    D = the tries left
        /// Gives:    B = the status; Z and A = 0 if it shows no fault
        /// Destroys: everything but IX, IY
        entry READ_STATUS : proc check_status
            in a,(STATUS) : ld b,a
            and status::FAULTS : ret z
        entry 0x3F39                            // A = B = a status with a fault
            ld hl,read_only_text                // HL = the text for the fault
            and status::WRITE_PROTECT : jr nz,.give_up
            ld hl,disk_error_text
            dec d : jr z,.give_up
            ld a,b
            and status::LOST_DATA : jr nz,transfer_sector.try
            push de
            call restore
            ld a,(NEXT_TRACK) : call seek_track
            pop de
            jr transfer_sector.try
        .give_up:
            ld a,b
            and status::BUSY : jp nz,no_disk
            falls_into report_fault

        /// Takes:    HL = the text for the fault
        /// Destroys: everything but IX, IY
        proc report_fault
            ld a,FORCE_INTERRUPT : out (COMMAND),a
            in a,(TRACK_REGISTER) : or a
            if z {
                in a,(SECTOR_REGISTER)
                cp QUIET_SECTOR : ret z
            }
            jp ask_what_to_do

        /// `I` returns, `R` seeks and tries again, and `A` aborts the call.
        /// Takes:    A = the answer to "Retry,Abort,Ignore?"
        /// Destroys: everything but IX, IY
        entry 0x3F7E : proc act_on_answer
            cp 'I' : ret z
            cp 'A'
            if z { ld a,result::DISK_ERROR : jp abort }
            cp 'R' : jp nz,ask_what_to_do.await_answer
            ld a,status::NOT_READY : ld (NOT_READY),a
            ld a,(NEXT_TRACK) : call seek_track
            jp transfer_sector.start_tries

        data {
            // Hooks tell the two faults apart by these addresses.
            org 0x29D8
            read_only_text:  message "Read Only"
            must_be_at 0x29E2
            disk_error_text: message "Disk Error"
        }
    }
}

fn ask_what_to_do(asm: &mut Asm) {
    z80! {
        /// Hooks catch the clearing of the screen and then drop five words, the last of them HL, so
        /// the depth of that call is part of the contract.
        /// Takes:    HL = the text for the fault
        /// Destroys: everything but IX, IY
        proc ask_what_to_do
            push hl : call clear_screen : pop hl
            rst PRINT_TEXT
            print "\nTrk "
            in a,(TRACK_REGISTER) : call print_byte
            print " sec "
            in a,(SECTOR_REGISTER) : call print_byte
            print "\nRetry,Abort,Ignore?"
            // The keyboard is scanned directly, since the caller may have its own interrupts.
        .await_answer:
            di
        .scan:
            basic KEY_SCAN
            ld c,0                              // C = the cursor's mode, for K_DECODE
            jr nz,.scan
            basic K_TEST : jr nc,.scan
            dec d                               // D stands for FLAGS, and E is the key
            ld e,a : basic K_DECODE
            and CAPITALS
            ei
            jp act_on_answer
    }
}
