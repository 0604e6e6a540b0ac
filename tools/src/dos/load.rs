//! Loading, or verifying, the file whose entry is in ENTRY.
//!
//! Loaders go on from NEXT_SECTOR, so the number of sectors read is part of each contract. An exact
//! length always costs its whole sectors and one more, even if no byte of that one is wanted.

use super::emit::Dos;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

/// A program is followed by 80, AA and its autostart line. TR-DOS reads one byte more.
const PROGRAM_TAIL: u16 = 5;

pub fn free(a: &mut Asm) {
    load_code(a);
    load_bytes(a);
    verify_bytes(a);
    load_program(a);
    merge_program(a);
    find_array(a);
    load_array(a);
}

/// Loads as LOAD_MODE, ADDRESS and LENGTH say. A length that does not suit the file's sectors gives
/// way to them: programs keep other things in an entry's length.
fn load_code(a: &mut Asm) {
    a.proc("load_code").ld(A, at(LOAD_MODE)).ld(C, A);
    a.ld(HL, at(ADDRESS)).cp(AT_OWN_ADDRESS).when(Z, |a| a.ld(HL, at(ENTRY_START)));
    a.cp(GIVEN_LENGTH).when(NZ, |a| a.ld(DE, at(ENTRY_LENGTH)).ld(at(LENGTH), DE));
    a.ld(DE, at(LENGTH)).ld(A, at(ENTRY_SECTORS)).ld(B, A);
    a.call("count_sectors").jr_if(CY, ".whole_sectors").cp(B).jp_if(Z, "load_bytes");
    a.when(CY, |a| a.ld(A, C).cp(GIVEN_LENGTH).jp_if(Z, "load_bytes"));

    a.label(".whole_sectors").poke(LOAD_MODE, 0).ld(D, B).ld(E, A);
    a.ld(A, at(VERIFYING)).inc(A).jp_if(Z, "verify_bytes");
    a.ld(DE, at(ENTRY_POSITION)).jp("read_sectors");

    // The sectors that DE bytes need, in A; carry if that is over 255. Keeps the other registers.
    a.proc("count_sectors").ld(A, E).add(A, 255).ld(A, D).adc(A, 0).ret();
}

/// Loads exactly DE bytes to HL.
fn load_bytes(a: &mut Asm) {
    a.proc("load_bytes").poke(LOAD_MODE, GIVEN_LENGTH);
    a.ld(A, at(VERIFYING)).inc(A).jump_if(Z, "verify_bytes");
    a.push(DE).ld(B, D).ld(DE, at(ENTRY_POSITION)).call("read_sectors").pop(BC).ld(B, 0);
    a.ld(A, C).or(A).jr_if(Z, ".nothing_wanted");
    a.push(HL).call("read_next_sector").pop(DE).ld(HL, BUFFER).ldir().ret();

    // The sector after a file that fills the disk does not exist.
    a.label(".nothing_wanted").ld(HL, at(NEXT_SECTOR)).ld(A, L).or(A).when(Z, |a| {
        [40, 80, 160].into_iter().fold(a.ld(A, H), |a, tracks| a.cp(tracks).ret_if(Z))
    });
    // To the buffer. Keeps BC.
    a.proc("read_next_sector").call("forget_catalogue");
    a.push(BC).ld(HL, BUFFER).ld(B, 1).call("transfer_more").pop(BC).ret();
}

/// Compares DE bytes at HL with the file.
fn verify_bytes(a: &mut Asm) {
    a.proc("verify_bytes").push(DE).ld(B, 0).ld(DE, at(ENTRY_POSITION)).call("read_sectors");
    a.pop(BC).ld(A, B).or(C).ret_if(Z);
    a.label(".sector").push(HL).call("read_next_sector").pop(HL).ld(DE, BUFFER);
    a.label(".byte").ld(A, at(DE)).inc(DE).cpi().fail_if(NZ, result::VERIFY_FAILED).ret_if(PO);
    a.ld(A, E).cp(BUFFER & 0xFF).jr_if(NZ, ".byte").jr(".sector");
}

/// Replaces BASIC's program and variables, and returns the autostart line in HL.
fn load_program(a: &mut Asm) {
    a.proc("load_program").ld(A, at(VERIFYING)).inc(A);
    a.when(Z, |a| a.ld(HL, at(PROG)).ld(DE, at(ENTRY_START)).jp("verify_bytes"));

    // The old program goes only once the new one is known to fit.
    a.call("length_of_basic").ex_de_hl().call("length_with_tail").push(HL).or(A).sbc(HL, DE);
    a.when(NC, |a| a.ld(B, H).ld(C, L).basic(TEST_ROOM));
    a.ld(DE, at(PROG)).ld(HL, at(E_LINE)).dec(HL).basic(RECLAIM_1);
    a.pop(BC).push(BC).ld(HL, at(PROG)).basic(MAKE_ROOM);
    a.ld(HL, at(PROG)).pop(DE).call("load_bytes");

    a.ld(DE, at(PROG)).ld(HL, at(ENTRY_LENGTH)).add(HL, DE).push(HL);
    a.ld(HL, at(ENTRY_START)).add(HL, DE).push(HL).inc(HL).inc(HL).ld(E, at(HL)).inc(HL);
    a.ld(D, at(HL)).pop(HL).push(DE).ld(BC, PROGRAM_TAIL).basic(RECLAIM_2);
    a.pop(HL).pop(DE).ld(at(VARS), DE).ret();

    // Program and variables together, in HL.
    a.proc("length_of_basic").ld(HL, at(E_LINE)).ld(DE, at(PROG)).scf().sbc(HL, DE).ret();
    // In HL, and FFFF if it would overflow. Keeps DE.
    a.proc("length_with_tail").ld(HL, at(ENTRY_START)).ld(BC, PROGRAM_TAIL).add(HL, BC);
    a.ret_if(NC).sbc(HL, HL).ret();
}

/// Loads the program into the workspace, from where BASIC merges it as it would a tape's.
fn merge_program(a: &mut Asm) {
    a.proc("merge_program").call("length_with_tail").push(HL).ld(B, H).ld(C, L).basic(BC_SPACES);
    a.ex_de_hl().pop(DE).push(HL).call("load_bytes");
    a.pop(HL).push(HL).ld(DE, at(ENTRY_START)).add(HL, DE).ld(at(HL), END_MARKER);
    a.pop(HL).ld(DE, at(PROG)).basic(ME_CONTRL_LOOP).ret();
}

/// Returns Z and HL at the variable that begins with byte A; otherwise HL is at the variables' end.
/// `find_array` looks for ARRAY_NAME. `array_contents` gives its bytes as HL and DE, or fails.
fn find_array(a: &mut Asm) {
    a.proc("find_array").ld(A, at(ARRAY_NAME));
    a.proc("find_variable").ld(HL, at(VARS));
    a.label(".next").cp(at(HL)).ret_if(Z).ld(B, A).ld(A, at(HL)).cp(END_MARKER);
    a.when(Z, |a| a.or(A).ret()).push(BC).basic(NEXT_ONE).ex_de_hl().pop(AF).jr(".next");

    a.proc("array_contents").call("find_array").fail_if(NZ, result::NO_ARRAY);
    a.inc(HL).ld(E, at(HL)).inc(HL).ld(D, at(HL)).inc(HL).ret();
}

/// Replaces the array ARRAY_NAME, and a plain string of the same letter.
fn load_array(a: &mut Asm) {
    const HEADER_LEN: u16 = 3;
    const IS_ARRAY: u8 = 7;
    const OF_CHARACTERS: u8 = 6;
    a.proc("load_array").ld(A, at(VERIFYING)).inc(A).when(Z, |a| {
        a.call("array_contents").push(HL).ld(HL, at(ENTRY_LENGTH)).or(A).sbc(HL, DE).pop(HL);
        a.fail_if(NZ, result::VERIFY_FAILED).jp("verify_bytes")
    });
    a.ld(BC, at(ENTRY_LENGTH)).basic(TEST_ROOM).ld(A, at(ARRAY_NAME)).call(".delete");
    a.ld(A, at(ARRAY_NAME)).res(IS_ARRAY, A).bit(OF_CHARACTERS, A).call_if(NZ, ".delete");

    a.ld(HL, at(ENTRY_LENGTH)).ld(BC, HEADER_LEN).add(HL, BC).ld(B, H).ld(C, L);
    a.ld(HL, at(E_LINE)).dec(HL).push(HL).basic(MAKE_ROOM).pop(HL);
    a.ld(A, at(ARRAY_NAME)).ld(DE, at(ENTRY_LENGTH));
    a.ld(at(HL), A).inc(HL).ld(at(HL), E).inc(HL).ld(at(HL), D).inc(HL).jp("load_bytes");

    a.label(".delete").call("find_variable").ret_if(NZ).basic(NEXT_ONE).basic(RECLAIM_2).ret();
}
