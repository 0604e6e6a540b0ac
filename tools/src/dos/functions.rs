//! 3D13: the functions for machine code, chosen by C.

use super::calls::open_frame;
use crate::asm::*;
use crate::platform::variables::*;

/// Each is entered with the caller's A, B, DE and HL.
const FUNCTIONS: [(u8, &str); 21] = [
    (0x00, "restore"),
    (0x01, "select_drive"),
    (0x02, "seek_track"),
    (0x03, "set_sector"),
    (0x04, "set_sector_address"),
    (0x05, "read_sectors"),
    (0x06, "write_sectors"),
    (0x07, "catalogue_function"),
    (0x08, "read_entry_function"),
    (0x09, "write_entry_function"),
    (0x0A, "find_function"),
    (0x0B, "save_function"),
    (0x0C, "save_program_function"),
    (0x0E, "load_function"),
    (0x12, "erase_files"),
    (0x13, "set_entry"),
    (0x14, "get_entry"),
    (0x15, "test_function"),
    (0x16, "side_0"),
    (0x17, "side_1"),
    (0x18, "open_disk"),
];

pub fn free(a: &mut Asm) {
    dispatch(a);

    a.proc("catalogue_function").ld(at(LENGTH), A).jp("short_catalogue");
    a.proc("read_entry_function").ld(C, A).call("open_catalogue").jp("read_entry");
    a.proc("write_entry_function").ld(C, A).call("open_catalogue").jp("write_entry");
    a.proc("find_function").call("open_catalogue").call("find_file");
    a.ld(A, C).when(NZ, |a| a.ld(A, 0xFF)).ld(at(RESULT), A).ret();

    a.proc("save_function").ld(at(ADDRESS), HL).ld(at(LENGTH), DE).call("open_disk");
    a.jp("save_block");
    a.proc("save_program_function").call("open_disk").jp("save_program");

    a.proc("load_function").ld(at(LOAD_MODE), A).ld(at(ADDRESS), HL).ld(at(LENGTH), DE);
    a.call("open_catalogue").call("require_file");
    a.ld(A, at(ENTRY_TYPE)).cp('B').jp_if(Z, "load_program").jp("load_code");

    a.proc("test_function").xor(A).ld(at(BAD_SECTORS), A).ld(at(SKIP_TRACK_TEST), A);
    a.jp("test_cylinder");
}

fn dispatch(a: &mut Asm) {
    let count = FUNCTIONS[FUNCTIONS.len() - 1].0 + 1;
    let routine = |number| FUNCTIONS.iter().find(|function| function.0 == number);

    a.proc("call_function").ld(at(SAVED_HL), HL);
    open_frame(a, "return_to_code").ld(HL, "leave").push(HL);
    a.push(AF).ld(A, 0xFF).ld(at(SILENT), A).ld(at(CALLED_FROM_CODE), A);
    a.ld(A, C).cp(count).jp_if(NC, "leave");
    a.push(DE).ld(L, A).ld(H, 0).ld(DE, ".table").add(HL, HL).add(HL, HL).add(HL, DE).pop(DE);
    a.pop(AF).push(HL).ld(HL, at(SAVED_HL)).ret();

    a.label(".table");
    for number in 0..count {
        a.return_point().jp(routine(number).map_or("leave", |function| function.1)).nop();
    }
}
