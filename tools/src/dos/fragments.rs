//! Scraps that programs borrow from the ROM, to read it, to recognise it or to hide what they do.
//! The DOS itself has no use for them.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::MEMBOT;
use crate::platform::entries::GATE;
use crate::platform::variables::{COPY_TO, DRIVE_TYPES, STEP_RATES};

/// Where one protected loader goes on, once it has decrypted itself.
const DECRYPTED_LOADER: u16 = 0xC303;
/// Programs that test for TR-DOS look at this byte.
const DETECTION_FLAG: u16 = COPY_TO;

pub fn fixed(asm: &mut Asm) {
    block_copies(asm);
    single_steps(asm);
    stack_steps(asm);
    drive_queries(asm);
    probes(asm);
}

/// Programs read the ROM with these.
fn block_copies(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = the source; DE = the destination; BC = the length
        /// Destroys: F, BC, DE, HL
        entry 0x180D : proc copy_block
            ldir
            ret

        /// Copies a block, and jumps to MEMBOT with two words stacked that lead back.
        /// Takes:    HL = the source; DE = the destination; BC = the length
        /// Destroys: everything
        entry 0x3D5A : proc copy_and_leave
            ldir
            ld hl,.back : push hl
            ld hl,GATE : push hl
        entry 0x3D64                            // only jumps
            jp MEMBOT
        entry 0x3D67
        .back:
            ret
    }
}

fn single_steps(asm: &mut Asm) {
    z80! {
        /// iS-DOS reads the ROM with this.
        /// Takes:    HL = an address; carry
        /// Gives:    A = the byte there
        /// Destroys: nothing
        entry 0x0207 : proc fetch_a_if_carry
            ld a,(hl)
            ret c
            ret

            // One protected loader decrypts itself with these four, and then leaves by the fifth.
        /// Takes:    HL = an address
        /// Gives:    A = the byte there
        /// Destroys: nothing
        entry 0x1D73 : proc fetch_a
            ld a,(hl)
            ret

        /// Takes:    A = a byte; HL = where to store it
        /// Destroys: nothing
        entry 0x2399 : proc store_a
            ld (hl),a
            ret

        /// Takes:    HL
        /// Gives:    HL = one less
        /// Destroys: nothing
        entry 0x1DB7 : proc decrement_hl
            dec hl
            ret

        /// Takes:    DE
        /// Gives:    DE = one less
        /// Destroys: nothing
        entry 0x1BC6 : proc decrement_de
            dec de
            ret

        /// Destroys: everything
        entry 0x1C4B : proc start_decrypted_loader
            jp DECRYPTED_LOADER

        /// The same as `gate`.
        /// Destroys: nothing
        entry 0x3D96 : proc second_gate
            nop
        entry 0x3D97
            ret

        /// Programs call this to learn whether the ROM is a TR-DOS.
        /// Destroys: A
        entry 0x3D46 : proc detect_dos
            ld a,1 : ld (DETECTION_FLAG),a
            ret
    }
}

/// Protected loaders chain these on the stack, and often count their fetches in R.
fn stack_steps(asm: &mut Asm) {
    const BARE_RETURNS: [u16; 10] =
        [0x01CF, 0x0211, 0x1051, 0x106D, 0x11A7, 0x135F, 0x211D, 0x2134, 0x221A, 0x3D7F];
    z80! {
        for address in BARE_RETURNS {
            /// Destroys: nothing
            entry {address} : proc {format!("return_{address:04x}")}
                ret
        }

        /// Pops:     a word
        /// Gives:    AF = that word
        /// Destroys: nothing
        entry 0x02C9 : proc pop_af
            pop af
            ret

        /// Pops:     a word for BC; one for HL
        /// Gives:    BC and HL
        /// Destroys: nothing
        entry 0x0514 : proc pop_bc_and_hl
            pop bc : pop hl
            ret

        /// Takes:    BC; no carry
        /// Gives:    BC = one less; E = CD
        /// Destroys: nothing
        entry 0x2189 : proc decrement_bc
            ld e,0xCD
            dec bc
            ret nc
            ret
    }
}

/// For commanders that drive the controller themselves.
fn drive_queries(asm: &mut Asm) {
    z80! {
        /// Gives:    A = the current drive's step rate; HL = its address; DE = the table's
        /// Destroys: F
        entry 0x3E08 : proc read_step_rate
            ld de,STEP_RATES : call step_rate
            nop
        entry 0x3E0F                            // debuggers read the ROM with this
            ld a,(hl)
            ret

        /// Gives:    A = the current drive's type; HL = its address; DE = the table's
        /// Destroys: F
        entry 0x3E11 : proc read_drive_type
            ld de,DRIVE_TYPES : call drive_type
            ld a,(hl)
            ret

        /// Selects side 1 for an odd track.
        /// Takes:    C = the logical track
        /// Gives:    C = the cylinder
        /// Destroys: AF
        entry 0x3EAA : proc side_of_track
            srl c : ld a,c
            ret nc
            jp side_1
    }
}

fn probes(asm: &mut Asm) {
    z80! {
        data {
            // A mode 2 interrupt finds FFFF with any of these in I, and 39 to 3B do so in the BASIC
            // ROM too. With 3F, programs supply the other half at 4000.
            for page in (0x08..=0x0E).chain([0x16]).chain(0x33..=0x37) {
                org u16::from_be_bytes([page, 0xFF]) : dw 0xFFFF
            }
            org 0x38FF : ds 0x401,0xFF
            org 0x3FFF : db 0xFF
            // Anything but ED, which sends loaders to the addresses of an older TR-DOS.
            org 0x2A09 : db 0x74
            // Programs take these two for the mark of version 5.04T.
            org 0x02B0 : db 0x06,0x03
        }
    }
}
