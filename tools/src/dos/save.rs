//! Saving a new file under the name and type in ENTRY, on a disk that is open.
//!
//! The data is written first, then the entry, then the system sector, so a save that is cut short
//! harms no other file.

use super::emit::Dos;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

/// 80, AA and the autostart line.
const PROGRAM_TAIL: u16 = 4;

pub fn free(a: &mut Asm) {
    save_block(a);
    save_program(a);
    reserve_file(a);
    commit_file(a);
}

/// Saves LENGTH bytes from ADDRESS.
fn save_block(a: &mut Asm) {
    a.proc("save_block").call("describe_file").call("write_file").jp("commit_file");

    a.proc("describe_file").ld(DE, at(LENGTH)).ld(A, D).or(E).jp_if(Z, "nonsense");
    a.call("count_sectors").fail_if(CY, result::NO_SPACE).ld(at(ENTRY_SECTORS), A);
    a.ld(HL, at(ADDRESS)).ld(A, at(ENTRY_TYPE)).cp('B').when(Z, |a| {
        a.call("length_of_basic").push(HL).ld(HL, at(VARS)).or(A).sbc(HL, DE).ex_de_hl().pop(HL)
    });
    a.ld(at(ENTRY_START), HL).ld(at(ENTRY_LENGTH), DE).jp("reserve_file");

    a.proc("write_file").call("forget_catalogue").ld(A, at(ENTRY_SECTORS)).ld(B, A);
    a.ld(HL, at(ADDRESS)).ld(DE, at(ENTRY_POSITION)).jp("write_sectors");
}

/// Saves program and variables. Meanwhile their tail borrows the three bytes that follow them.
fn save_program(a: &mut Asm) {
    a.proc("save_program").call("length_of_basic").ld(at(ADDRESS), DE);
    a.ld(DE, PROGRAM_TAIL).add(HL, DE).ld(at(LENGTH), HL).call("describe_file");
    a.ld(HL, at(E_LINE)).ld(A, at(HL)).ld(at(HL), MARK).push(AF).inc(HL).ld(DE, at(AUTOSTART_LINE));
    a.ld(C, at(HL)).ld(at(HL), E).inc(HL).ld(B, at(HL)).ld(at(HL), D).push(BC).push(HL);
    a.call("write_file");
    a.pop(HL).pop(BC).pop(AF).ld(at(HL), B).dec(HL).ld(at(HL), C).dec(HL).ld(at(HL), A);
    a.jp("commit_file");
}

/// Gives ENTRY its position and FILE_INDEX, or fails if ENTRY_SECTORS do not fit. Writes nothing.
fn reserve_file(a: &mut Asm) {
    a.proc("reserve_file").call("read_system_sector");
    a.ld(A, at(FILE_COUNT)).ld(at(FILE_INDEX), A).cp(MAX_FILES).fail_if(NC, result::DIRECTORY_FULL);
    a.call("sectors_left").fail_if(CY, result::NO_SPACE);
    a.ld(HL, at(FIRST_FREE)).ld(at(ENTRY_POSITION), HL).ret();

    a.proc("sectors_left").ld(A, at(ENTRY_SECTORS)).ld(E, A).ld(D, 0);
    a.ld(HL, at(FREE_SECTORS)).or(A).sbc(HL, DE).ret();
}

/// Enters the reserved file in the catalogue.
fn commit_file(a: &mut Asm) {
    a.proc("commit_file").ld(A, at(FILE_INDEX)).ld(C, A).call("write_entry");
    a.call("read_system_sector").ld(HL, FILE_COUNT).inc(at(HL));
    a.call("sectors_left").ld(at(FREE_SECTORS), HL).call("end_of_file").ld(at(FIRST_FREE), HL);
    a.jp("write_catalogue_sector");
}
