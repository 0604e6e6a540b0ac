//! Track 0: the system sector and the entries, read through the buffer. An entry's index travels in
//! C, which these routines keep.

use super::emit::Dos;
use crate::asm::*;
use crate::platform::hardware::TRACK_REGISTER;
use crate::platform::variables::*;

pub fn free(a: &mut Asm) {
    sectors(a);
    open_disk(a);
    entries(a);
    find_file(a);
    erase_files(a);
    positions(a);
}

/// `read_catalogue_sector` brings sector A into the buffer, unless it is there, and
/// `write_catalogue_sector` writes it back. They keep BC.
fn sectors(a: &mut Asm) {
    a.proc("read_system_sector").ld(A, SYSTEM_SECTOR);
    a.proc("read_catalogue_sector").ld(HL, CATALOGUE_SECTOR).cp(at(HL)).ret_if(Z);
    a.push(BC).ld(E, A).ld(D, 0).ld(A, at(HL)).ld(at(HL), E).ld(HL, BUFFER).ld(B, 1).inc(A);
    // Once the head is known to be on track 0, not asking again saves a turn between neighbours.
    a.when_else(
        Z,
        |a| a.call("read_sectors"),
        |a| a.ld(at(NEXT_SECTOR), DE).poke(DIRECTION, 0).call("transfer_more"),
    );
    a.pop(BC).ret();

    a.proc("write_catalogue_sector").push(BC).ld(A, at(CATALOGUE_SECTOR)).ld(E, A).ld(D, 0);
    a.ld(HL, BUFFER).ld(B, 1).call("write_sectors").pop(BC).ret();
}

/// Reads the system sector, refuses a disk that is not TR-DOS's, and sets the drive's type.
fn open_disk(a: &mut Asm) {
    const FORTY_TRACKS: u8 = 0;
    const ONE_SIDE: u8 = 3;
    a.proc("open_source_disk").call("use_source_drive");
    a.proc("open_disk").call("open_catalogue").call("read_system_sector");
    a.ld(A, at(SIGNATURE)).cp(TRDOS_SIGNATURE).fail_if(NZ, result::DISK_ERROR);
    a.call("drive_type").ld(A, at(DISK_TYPE));
    a.set(DISK_HAS_TWO_SIDES, at(HL)).set(DISK_HAS_80_TRACKS, at(HL));
    a.bit(ONE_SIDE, A).when(NZ, |a| a.res(DISK_HAS_TWO_SIDES, at(HL)));
    a.bit(FORTY_TRACKS, A).ret_if(Z).res(DISK_HAS_80_TRACKS, at(HL));

    // Whether the drive's steps are as wide as this disk's tracks shows two steps in.
    a.push(HL).ld(A, 2).call("seek").call("find_head").pop(HL).in_a(TRACK_REGISTER).cp(2);
    a.set(DRIVE_HAS_80_TRACKS, at(HL)).when(Z, |a| a.res(DRIVE_HAS_80_TRACKS, at(HL)));
    a.jp("restore");
}

/// `entry_address` points HL at entry C in the buffer. `read_entry` and `write_entry` copy it to and
/// from ENTRY; `set_entry` and `get_entry` copy ENTRY from and to HL.
fn entries(a: &mut Asm) {
    a.proc("entry_address").ld(A, C).rrca().rrca().rrca().rrca().push(AF);
    a.and(0x0F).call("read_catalogue_sector");
    a.pop(AF).and(0xF0).ld(E, A).ld(D, 0).ld(HL, BUFFER).add(HL, DE).ret();

    a.proc("read_entry").call("entry_address");
    a.proc("set_entry").ld(DE, ENTRY);
    a.label("copy_entry").push(BC).ld(BC, ENTRY_LEN).ldir().pop(BC).ret();
    a.proc("get_entry").ex_de_hl().ld(HL, ENTRY).jr("copy_entry");
    a.proc("write_entry").call("entry_address").call("get_entry").jp("write_catalogue_sector");
}

/// `find_file` looks for ENTRY's name, and returns Z with the index in C and FILE_INDEX.
/// `find_file_from` starts at entry C. `require_file` reads the entry found, or fails;
/// `require_no_file` fails if there is one.
fn find_file(a: &mut Asm) {
    a.proc("find_file").ld(C, 0);
    a.proc("find_file_from").bit(MAX_FILES.ilog2() as u8, C).ret_if(NZ);
    a.call("entry_address").ld(A, at(HL)).or(A).when(Z, |a| a.inc(A).ret());
    a.ld(DE, ENTRY).ld(A, at(NAME_BYTES_COMPARED)).ld(B, A);
    a.label(".compare").ld(A, at(DE)).cp(at(HL)).when(NZ, |a| a.inc(C).jr("find_file_from"));
    a.inc(DE).inc(HL).djnz(".compare").ld(A, C).ld(at(FILE_INDEX), A).ret();

    a.proc("require_file").call("find_file").fail_if(NZ, result::NO_FILE).jp("read_entry");
    a.proc("require_no_file").call("find_file").fail_if(Z, result::FILE_EXISTS).ret();
}

/// Erases every file that matches ENTRY, if any does, and counts them in FILES_ERASED. The last
/// file's space is freed; any other is only marked.
fn erase_files(a: &mut Asm) {
    a.proc("erase_files").call("open_disk").poke(FILES_ERASED, 0).ld(C, 0);
    a.label(".file").call("find_file_from").ret_if(NZ).call("read_entry");
    a.ld(HL, FILES_ERASED).inc(at(HL));
    a.call("read_system_sector").ld(A, at(FILE_COUNT)).dec(A).sub(C);
    a.when(NZ, |a| a.ld(A, ERASED)).ld(B, A);
    a.call("entry_address").ld(at(HL), B).call("write_catalogue_sector");

    a.call("read_system_sector").dec(B).when_else(
        Z,
        |a| a.ld(HL, ERASED_COUNT).inc(at(HL)),
        |a| {
            a.ld(HL, FILE_COUNT).dec(at(HL)).ld(HL, at(ENTRY_POSITION)).ld(at(FIRST_FREE), HL);
            a.ld(A, at(ENTRY_SECTORS)).ld(E, A).ld(D, 0);
            a.ld(HL, at(FREE_SECTORS)).add(HL, DE).ld(at(FREE_SECTORS), HL)
        },
    );
    a.call("write_catalogue_sector");
    a.inc(C).jump(".file");
}

/// `sector_number` turns the position in HL into a count of sectors from the start of the disk.
/// `advance_position` adds A sectors to it, and `end_of_file` gives the position after ENTRY's file.
/// All keep BC and DE.
fn positions(a: &mut Asm) {
    a.proc("sector_number").ld(A, L).ld(L, H).ld(H, 0);
    a.add(HL, HL).add(HL, HL).add(HL, HL).add(HL, HL).add(A, L).ld(L, A).ret_if(NC).inc(H).ret();

    a.proc("end_of_file").ld(HL, at(ENTRY_POSITION)).ld(A, at(ENTRY_SECTORS));
    a.proc("advance_position").push(DE).ld(E, A).ld(D, 0).call("sector_number").add(HL, DE);
    a.ld(A, L).add(HL, HL).add(HL, HL).add(HL, HL).add(HL, HL).and(0x0F).ld(L, A).pop(DE).ret();
}
