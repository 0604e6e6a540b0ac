//! Files on a TR-DOS disk, through the public functions at 3D13 alone. All but `disk_job` belong
//! inside a job, and the file meant is the one in `file_name`.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::memory::{CATALOGUE, UNDO};
use crate::game::screens::dialogs::message;
use crate::platform::basic::{BREAK_KEY, CLS, PRINT_A};
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::*;
use crate::platform::variables::{
    HOOK, MAX_FILES, NAME_BYTES_COMPARED, RESULT, SILENT, TRDOS_SIGNATURE, result,
};

// A catalogue entry, and the system sector after the last one.
pub const ENTRY_SIZE: u8 = 16;
pub const ENTRY_TYPE: u8 = 8;
pub const ENTRY_SECTORS: u8 = 13;
const SYSTEM_SECTOR: u16 = CATALOGUE + 8 * 256;
const FILE_COUNT: u16 = SYSTEM_SECTOR + 0xE4;
const FREE_SECTORS: u16 = SYSTEM_SECTOR + 0xE5;
const SIGNATURE: u16 = SYSTEM_SECTOR + 0xE7;

const RECORD_SECTORS: usize = record::SIZE / 256;

pub fn emit(a: &mut Asm) {
    a.var("file_name", ENTRY_SIZE.into()).var("disk_error_message", 2);
    calls(a);
    catalogue(a);
    snake_files(a);

    message(a, "no_disk", "NO DISK", "Put a disk in the drive and try again.");
    message(a, "unreadable_disk", "DISK ERROR", "This disk is faulty, or is not a TR-DOS disk.");
    let protected =
        "The disk is write-protected, or else faulty. Your snakes are still in their slots.";
    message(a, "unwritable_disk", "DISK PROTECTED", protected);
    let full = "There is no room for another file. Your snakes are still in their slots.";
    message(a, "full_disk", "DISK FULL", full);
    message(a, "no_such_file", "NO SUCH FILE", "This disk has no snake file {name file_name}.");
    let damaged = "That file is damaged, or is not a snake that this game can read. \
        Nothing has been changed.";
    message(a, "damaged_file", "DAMAGED FILE", damaged);
}

fn calls(a: &mut Asm) {
    // As `attempt`.
    a.proc("disk_job").ld(A, 0xC3).ld(at(HOOK), A).ld(DE, "dos_hook").ld(at(HOOK + 1), DE);
    a.ld(at(SILENT), A).ld(at("hurry"), A).ld(DE, "no_disk").call("attempt");
    a.ld(A, 0).ld(at("hurry"), A).ret();

    // Clearing the screen is how the DOS begins "Retry, Abort, Ignore?". It may print nothing,
    // and BREAK may not cut a write short.
    a.proc("dos_hook").ex_sp(HL).push(AF).push(DE);
    a.ld(DE, CLS).call("compare").jump_if(Z, "disk_error");
    a.ld(DE, PRINT_A).call("compare").when(NZ, |a| a.ld(DE, BREAK_KEY).call("compare"));
    a.when(Z, |a| a.ld(HL, ".not_pressed")).pop(DE).pop(AF).ex_sp(HL).ret();
    a.label(".not_pressed").scf().ret();

    // Function C. Keeps DE and HL.
    a.proc("dos_writing").push(HL).ld(HL, "unwritable_disk").jump("dos_function");
    a.proc("dos_reading").push(HL).ld(HL, "unreadable_disk");
    a.proc("dos_function").ld(at("disk_error_message"), HL).ld(HL, 0).ld(at(RESULT), HL);
    a.pop(HL).push(HL).push(DE).call(CALL_FUNCTION).pop(DE).pop(HL).ld(A, C).or(A).ret_if(Z);
    a.ld(HL, "no_disk").cp(result::NO_DISK).jump_if(Z, "fail");
    a.proc("disk_error").ld(HL, at("disk_error_message")).jump("fail");

    // B sectors at HL, from track D and sector E.
    a.proc("read_sectors").ld(C, READ_SECTORS).jump("dos_reading");
    a.proc("write_sectors").ld(C, WRITE_SECTORS).jump("dos_writing");

    // Moves track D and sector E on by A sectors.
    a.proc("skip_sectors").add(A, E).label(".track").ld(E, A).sub(16).ret_if(CY);
    a.inc(D).jump(".track");
}

fn catalogue(a: &mut Asm) {
    // For a disk that may have been changed. A catalogue that cannot be read is left empty.
    a.proc("read_catalogue").xor(A).ld(at(CATALOGUE), A).ld(C, IDENTIFY_DISK).call("dos_reading");
    a.proc("read_known_catalogue").ld(HL, CATALOGUE).ld(DE, 0).ld(B, (UNDO - CATALOGUE) / 256);
    a.call("read_sectors").ld(A, at(SIGNATURE)).cp(TRDOS_SIGNATURE).ld(A, 0);
    a.when(NZ, |a| a.ld(at(HL), A).jump("disk_error")).ld(at(SYSTEM_SECTOR), A).ret();

    // Gives `file_name` the eight characters at HL and the type of a snake.
    a.proc("name_snake_file").ld(DE, "file_name").ld(BC, NAME_LENGTH).ldir();
    a.ld(A, record::FILE_TYPE).ld(at(DE), A).ret();

    // Carry if the catalogue has the file; then A = its sectors, and DE = where they begin.
    a.proc("find_file").ld(HL, CATALOGUE).label(".next").ld(A, at(HL)).or(A).ret_if(Z);
    a.push(HL).ld(DE, "file_name").ld(B, ENTRY_TYPE + 1).call("same_bytes").pop(HL);
    a.when(NZ, |a| a.ld(A, ENTRY_SIZE).call("index").jump(".next"));
    a.ld(A, ENTRY_SECTORS).call("index").inc(HL).call("word_at_hl").scf().ret();

    // Adds the file, of D sectors from HL, to a disk whose catalogue has just been read.
    a.proc("create_file").push(HL).ld(E, D).ld(D, 0).ld(HL, at(FREE_SECTORS)).call("compare");
    a.ld(HL, "full_disk").jump_if(CY, "fail");
    a.ld(A, at(FILE_COUNT)).cp(MAX_FILES).jump_if(NC, "fail");
    a.ld(D, E).ld(E, 0).call("pass_name").pop(HL).ld(C, SAVE_FILE).jump("dos_writing");

    a.proc("pass_name").ld(A, ENTRY_TYPE + 1).ld(at(NAME_BYTES_COMPARED), A);
    a.ld(HL, "file_name").ld(C, SET_NAME).jump("dos_reading");
}

fn snake_files(a: &mut Asm) {
    a.proc("require_file").call("read_catalogue").call("find_file").ret_if(CY);
    a.ld(HL, "no_such_file").jump("fail");

    // Fails unless A sectors are the size of a record. Leaves that size in B.
    a.proc("require_record_size").ld(B, A).cp(RECORD_SECTORS).ret_if(Z);
    a.proc("refuse_file").ld(HL, "damaged_file").jump("fail");

    // Reads the file into the record at HL.
    a.proc("read_snake_file").push(HL).call("require_file").call("require_record_size");
    a.pop(HL).call("read_sectors");
    a.proc("require_sound_record").call("check_record").ret_if(Z).jump("refuse_file");

    // Writes the record at HL over the file, or as a new one. The catalogue has just been read.
    a.proc("write_snake_file").call("seal_record").push(HL).call("find_file");
    a.when(NC, |a| a.pop(HL).ld(D, RECORD_SECTORS).jump("create_file"));
    a.call("require_record_size").pop(HL).jump("write_sectors");

    a.proc("erase_file").call("require_file").call("pass_name");
    a.ld(C, ERASE_FILE).call("dos_writing").jump("read_known_catalogue");
}
