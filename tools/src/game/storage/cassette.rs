//! A snake on tape is an ordinary CODE file that holds its record. These routines are jobs.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::memory::{DRAFT, SECTOR};
use crate::game::tape::{CODE, DATA, HEADER, UNUSED_PARAMETER};
use crate::platform::basic::{LD_BYTES, SA_BYTES};

// A tape header, and offsets in it.
const HEADER_SIZE: u16 = 17;
const HEADER_NAME: usize = 1;
const HEADER_LENGTH: usize = 11;

const FRAMES_BETWEEN_BLOCKS: u8 = 50;

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc write_draft_to_tape
            ld hl,DRAFT : call store_checksum
            ld l,record::NAME
            ld de,.header+HEADER_NAME
            ld bc,NAME_LENGTH : ldir
            ld ix,.header : ld de,HEADER_SIZE
            ld a,HEADER : call SA_BYTES
            times FRAMES_BETWEEN_BLOCKS { halt }
            ld ix,DRAFT : ld de,record::SIZE
            ld a,DATA : jp SA_BYTES

        data {
            .header:
            db CODE
            ds HEADER_LENGTH - HEADER_NAME,b' '
            dw record::SIZE,DRAFT,UNUSED_PARAMETER
        }

        /// Passes over every file that is not of a record's size.
        /// Destroys: everything
        proc read_draft_from_tape
            ld ix,SECTOR : ld de,HEADER_SIZE
            ld a,HEADER
            scf : call LD_BYTES
            jump nc,read_draft_from_tape
            ld hl,(SECTOR+HEADER_LENGTH)
            ld de,record::SIZE : call compare
            jump nz,read_draft_from_tape
            ld ix,DRAFT
            ld a,DATA
            scf : call LD_BYTES
            jump nc,refuse_file
            ld hl,DRAFT
            jump require_sound_record
    }
}
