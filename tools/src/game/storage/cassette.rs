//! A snake on tape is an ordinary CODE file that holds its record. These routines are jobs.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::memory::{DRAFT, SECTOR};
use crate::game::tape::{CODE, DATA, HEADER};

// In the 48K BASIC ROM. Both leave through the error routine if SPACE is pressed.
const SAVE_BYTES: u16 = 0x04C2;
const LOAD_BYTES: u16 = 0x0556;

const HEADER_SIZE: u16 = 17;
const HEADER_LENGTH: u16 = 11;
const FRAMES_BETWEEN_BLOCKS: u8 = 50;

pub fn emit(a: &mut Asm) {
    a.proc("write_draft_to_tape").ld(HL, DRAFT).call("seal_record").ld(L, record::NAME);
    a.ld(DE, sym(".header") + 1).ld(BC, NAME_LENGTH).ldir();
    a.ld(IX, ".header").ld(DE, HEADER_SIZE).ld(A, HEADER).call(SAVE_BYTES);
    a.times(FRAMES_BETWEEN_BLOCKS, |a| a.halt());
    a.ld(IX, DRAFT).ld(DE, record::SIZE).ld(A, DATA).jp(SAVE_BYTES);
    a.label(".header").db([CODE]).ds(10, b' ').dw([record::SIZE as u16, DRAFT, 0x8000]);

    // Passes over every file that is not of a record's size.
    a.proc("read_draft_from_tape").ld(IX, SECTOR).ld(DE, HEADER_SIZE).ld(A, HEADER);
    a.scf().call(LOAD_BYTES).jump_if(NC, "read_draft_from_tape");
    a.ld(HL, at(SECTOR + HEADER_LENGTH)).ld(DE, record::SIZE).call("compare");
    a.jump_if(NZ, "read_draft_from_tape");
    a.ld(IX, DRAFT).ld(A, DATA).scf().call(LOAD_BYTES).jump_if(NC, "refuse_file");
    a.ld(HL, DRAFT).jump("require_sound_record");
}
