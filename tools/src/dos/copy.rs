//! COPY and MOVE. Sectors travel through BASIC's spare memory, as many at a time as fit.

use super::emit::{Dos, PRINT_TEXT};
use crate::asm::*;
use crate::platform::basic::{CLS_LOWER, STKEND};
use crate::platform::variables::*;

// Values of DISK_IN_DRIVE.
/// Each disk has a drive of its own, or the two are one.
pub const NO_SWAPPING: u8 = 0;
pub const NEITHER_DISK: u8 = 1;
const SOURCE_DISK: u8 = 2;
const TARGET_DISK: u8 = 3;

/// The position at which files begin.
const FIRST_TRACK: u16 = 0x0100;

pub fn free(a: &mut Asm) {
    choose_disk(a);
    copy_sectors(a);
    copy_file(a);
    copy_all_files(a);
    copy_disk(a);
    check_order(a);
    compact(a);
}

/// `use_source` and `use_target` switch drives or ask for the disk, and open it, if it is not the
/// one in use.
fn choose_disk(a: &mut Asm) {
    a.proc("use_source").ld(A, at(SOURCE_DRIVE)).ld(C, SOURCE_DISK).ld(DE, "use_target.source");
    a.jr("use_target.choose");
    a.proc("use_target").ld(A, at(TARGET_DRIVE)).ld(C, TARGET_DISK).ld(DE, ".target");
    a.label(".choose").ld(B, A).ld(HL, DISK_IN_DRIVE).ld(A, at(HL)).cp(C).ret_if(Z);
    a.cp(NO_SWAPPING).when(Z, |a| {
        a.ld(A, at(CURRENT_DRIVE)).cp(B).ret_if(Z).ld(A, B).call("select_drive").jp("open_disk")
    });
    a.ld(at(HL), C).push(DE).basic(CLS_LOWER).print("Insert the ").pop(HL).rst(PRINT_TEXT);
    a.print(" disk,\nthen press Y").repeat_until(Z, |a| a.call("wait_for_key").cp('Y'));
    a.basic(CLS_LOWER).jp("open_source_disk");
    a.label(".source").message("source").label(".target").message("destination");
}

/// Copies HL sectors from COPY_FROM to COPY_TO, which both advance. It comes in two halves, so that
/// the target can be looked at between them with no further swap: `read_part` gives B sectors at HL,
/// and `write_part` takes them and finishes the copy.
fn copy_sectors(a: &mut Asm) {
    a.proc("copy_sectors").call("read_part").push(BC).push(HL).call("use_target").pop(HL).pop(BC);
    a.proc("write_part").push(BC).ld(DE, at(COPY_TO)).call("write_sectors");
    a.ld(HL, at(NEXT_SECTOR)).ld(at(COPY_TO), HL).call("forget_catalogue");
    a.pop(BC).ld(C, B).xor(A).ld(B, A).ld(HL, at(COPY_LEFT)).sbc(HL, BC);
    a.jump_if(NZ, "copy_sectors").ret();

    a.proc("read_part").ld(at(COPY_LEFT), HL).call("use_source").call("spare_memory");
    a.ld(DE, at(COPY_LEFT)).ld(A, D).or(A).when(Z, |a| a.ld(A, E).cp(B).when(CY, |a| a.ld(B, A)));
    a.push(BC).push(HL).ld(DE, at(COPY_FROM)).call("read_sectors").call("forget_catalogue");
    a.ld(HL, at(NEXT_SECTOR)).ld(at(COPY_FROM), HL).pop(HL).pop(BC).ret();

    // Room for B sectors at HL, leaving the stack a page to grow into.
    a.proc("spare_memory").ld(HL, -256).add(HL, SP).ld(DE, at(STKEND)).or(A).sbc(HL, DE);
    a.fail_if(CY, result::NO_SPACE).ld(A, H).or(A).fail_if(Z, result::NO_SPACE);
    a.ld(B, A).ex_de_hl().ret();
}

/// `copy_file` copies the source disk's file ENTRY as OTHER_NAME. `copy_entry_across` keeps the
/// name, and returns Z, having done nothing, if the target has it already.
fn copy_file(a: &mut Asm) {
    a.proc("copy_file").call("require_file").copy(OTHER_NAME, ENTRY, NAME_LEN);
    a.call("copy_entry_across").fail_if(Z, result::FILE_EXISTS).ret();

    a.proc("copy_entry_across").call("size_of_copy").call("read_part").push(BC).push(HL);
    a.call("use_target").call("find_file").when(Z, |a| a.pop(HL).pop(BC).ret());
    a.call("reserve_file").ld(at(COPY_TO), HL).pop(HL).pop(BC).call("write_part");
    a.call("commit_file").or(1).ret();

    // Sets COPY_FROM to ENTRY's file, and HL to its sectors.
    a.proc("size_of_copy").ld(HL, at(ENTRY_POSITION)).ld(at(COPY_FROM), HL);
    a.ld(A, at(ENTRY_SECTORS)).ld(L, A).ld(H, 0).ret();
}

/// A file that the target has already is left as it is, and reported at the end.
fn copy_all_files(a: &mut Asm) {
    a.proc("copy_all_files").ld(C, 0);
    a.label(".file").push(BC).call("use_source").pop(BC).call("next_live_entry").ret_if(Z);
    a.push(BC).call("copy_entry_across").when(Z, |a| a.poke(RESULT, result::FILE_EXISTS));
    a.pop(BC).inc(C).jr(".file");
}

/// Copies all that is in use, catalogue included, to a formatted disk of the same type.
fn copy_disk(a: &mut Asm) {
    a.proc("copy_disk").ld(HL, 0).ld(at(COPY_FROM), HL).ld(at(COPY_TO), HL).ld(A, at(DISK_TYPE));
    a.push(AF).ld(HL, at(FIRST_FREE)).call("sector_number").call("read_part").pop(AF);
    a.ld(C, A).push(BC).push(HL).call("use_target").pop(HL).pop(BC);
    a.ld(A, at(DISK_TYPE)).cp(C).fail_if(NZ, result::NO_SPACE).jp("write_part");
}

/// Fails unless the live files among the first B lie in order without overlapping. Compacting any
/// other disk would write one file over another. Keeps B.
fn check_order(a: &mut Asm) {
    a.proc("check_order").ld(A, B).cp(MAX_FILES + 1).fail_if(NC, result::DISK_ERROR);
    a.ld(HL, FIRST_TRACK).ld(C, 0);
    a.label(".file").ld(A, C).cp(B).ret_if(Z).push(HL).call("read_entry").pop(DE);
    a.inc(C).ld(A, at(ENTRY)).cp(ERASED).fail_if(CY, result::DISK_ERROR).ex_de_hl();
    a.jr_if(Z, ".file").ex_de_hl();
    a.ld(HL, at(ENTRY_POSITION)).sbc(HL, DE).fail_if(CY, result::DISK_ERROR);
    a.call("end_of_file").jr(".file");
}

/// MOVE closes the gaps that erased files have left. C is the entry being read, and FILE_INDEX the
/// first that is spare. The catalogue is true after each file.
fn compact(a: &mut Asm) {
    a.proc("compact").ld(A, at(FILE_COUNT)).ld(B, A).call("check_order");
    a.ld(C, -1).ld(HL, FIRST_TRACK);
    a.label(".kept").ld(at(COPY_TO), HL).inc(C).ld(A, C).cp(B).ret_if(Z).call("read_entry");
    a.call("end_of_file").ld(A, at(ENTRY)).cp(ERASED).jr_if(NZ, ".kept");
    a.ld(A, C).ld(at(FILE_INDEX), A);

    a.label(".file").inc(C).ld(A, C).cp(B).jump_if(Z, ".finish");
    a.call("read_entry").ld(A, at(ENTRY)).cp(ERASED).jr_if(Z, ".file").push(BC);
    a.call("size_of_copy").ld(DE, at(COPY_TO)).ld(at(ENTRY_POSITION), DE).call("copy_sectors");
    a.ld(HL, FILE_INDEX).ld(C, at(HL)).inc(at(HL)).call("write_entry");
    a.poke(ENTRY, ERASED).pop(BC).call("write_entry").jump(".file");

    a.label(".finish").ld(A, at(FILE_INDEX)).ld(C, A);
    a.repeat_until(Z, |a| {
        a.call("entry_address").push(BC).times(ENTRY_LEN, |a| a.ld(at(HL), 0).inc(HL)).pop(BC);
        a.inc(C).ld(A, C).cp(B).when(NZ, |a| a.and(0x0F)).call_if(Z, "write_catalogue_sector");
        a.ld(A, C).cp(B)
    });
    a.call("read_system_sector").ld(A, at(FILE_INDEX)).ld(at(FILE_COUNT), A).poke(ERASED_COUNT, 0);
    a.ld(HL, at(COPY_TO)).call("sector_number").ex_de_hl();
    a.ld(HL, at(FIRST_FREE)).call("sector_number").or(A).sbc(HL, DE);
    a.ld(DE, at(FREE_SECTORS)).add(HL, DE).ld(at(FREE_SECTORS), HL);
    a.ld(HL, at(COPY_TO)).ld(at(FIRST_FREE), HL).jp("write_catalogue_sector");
}
