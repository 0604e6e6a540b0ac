//! Keeps the slots on disk without being asked. [`zxsnake::snake::slots`] describes the file.
//!
//! The game overwrites only a slots file that it has read or made. With guests in the slots, or
//! when the disk holds some other slots file, each changed snake is *kept apart* instead, in a
//! snake file of a name that was free. After a failure it stops trying until FILE finds a disk.

use zxsnake::snake::{MAX_SNAKES, NAME_LENGTH, record, slots};

use crate::asm::*;
use crate::game::memory::{SECTOR, SLOTS, SLOTS_FILE};
use crate::game::screens::dialogs::message;
use crate::game::ui::layout::hint;

use super::trdos::ENTRY_TYPE;

const COPY_SECTORS: u8 = (slots::COPY_SIZE / 256) as u8;
const GENERATION: u16 = SLOTS + slots::GENERATION as u16;
const CHECKSUM: u16 = SLOTS + slots::CHECKSUM as u16;

/// The game is deaf while the disk works, so a save waits until the player has been still for this
/// many frames.
const DELAY: u8 = 75;

pub fn emit(a: &mut Asm) {
    // The message of the last failure, or 0.
    a.var("save_fault", 2).var("keeping_apart", 1).var("changed", MAX_SNAKES);
    // Where the slots file begins (track 0 if it is not known), and the last save that it holds.
    a.var("slots_place", 2).var("saved_generation", 1).var("saved_sums", 2);
    timing(a);
    loading(a);
    saving(a);
    keeping_apart(a);
}

fn timing(a: &mut Asm) {
    // For a change to the snake in slot A, and for any other change.
    a.proc("note_snake_change").ld(HL, "changed").call("index").ld(at(HL), 1);
    a.proc("note_change").ld(A, at("on_disk")).or(A).ret_if(Z);
    a.ld(A, at(sym("save_fault") + 1)).or(A).ret_if(NZ).ld(A, DELAY).ld(at("unsaved"), A).ret();

    a.proc("resume_saving").ld(A, at(sym("save_fault") + 1)).or(A).ret_if(Z);
    a.ld(HL, 0).ld(at("save_fault"), HL).jump("note_change");

    a.proc("autosave_if_due").var(".frame", 1).var(".pointer", 2);
    a.ld(A, at("unsaved")).or(A).ret_if(Z);
    a.ld(HL, at("pointer")).ld(DE, at(".pointer")).ld(at(".pointer"), HL).call("compare");
    a.when(Z, |a| a.ld(A, at("key")).ld(HL, "clicked").or(at(HL)));
    a.ld(HL, "unsaved").when(NZ, |a| a.ld(at(HL), DELAY));
    a.ld(A, at("frames")).ld(HL, ".frame").cp(at(HL)).ret_if(Z).ld(at(HL), A);
    a.ld(HL, "unsaved").dec(at(HL)).ret_if(NZ).inc(at(HL));

    // Saves now, if there is anything to save.
    a.proc("autosave").ld(A, at("unsaved")).or(A).ret_if(Z);
    a.call("choose_hint").ld(HL, "saving").call_if(NZ, "show_hint").call("forget_hover");
    a.ld(HL, "save_slots").call("disk_job");
    a.ld(A, 0).ld(at("unsaved"), A).ret_if(NC).ld(at("save_fault"), HL);
    a.ld(HL, "not_saving").jump("notify");
    hint(a, "saving", "Saving...");
    hint(a, "not_saving", "Snakes are not being saved: {text save_fault}");
}

fn loading(a: &mut Asm) {
    a.proc("load_slots").ld(A, at("guests")).ld(at("keeping_apart"), A).or(A).ret_if(NZ);
    a.ld(HL, "read_slots").call("disk_job").ret_if(NC);
    a.ld(A, at("keeping_apart")).or(A).ret_if(Z).ld(HL, "unreadable_slots").jump("tell");
    let unreadable = "The saved slots are damaged, or come from a newer game. Their file is left \
        as it is, and any snake that you change now is saved in a file of its own.";
    message(a, "unreadable_slots", "SLOTS NOT LOADED", unreadable);

    // As `find_file`.
    a.proc("find_slots_file").ld(HL, ".name").ld(DE, "file_name").ld(BC, ENTRY_TYPE + 1).ldir();
    a.jump("find_file");
    a.label(".name").text(&format!("{:NAME_LENGTH$}", slots::FILE_NAME)).db([slots::FILE_TYPE]);

    let second = SLOTS_FILE + slots::COPY_SIZE as u16;
    let generation = |copy: u16| at(copy + slots::GENERATION as u16);
    a.proc("read_slots").call("read_known_catalogue").call("find_slots_file").ret_if(NC);
    a.ld(HL, "keeping_apart").inc(at(HL)).ld(B, A).cp(2 * COPY_SECTORS).jump_if(NZ, "fail");
    a.ld(at("slots_place"), DE).ld(HL, SLOTS_FILE).call("read_sectors").ld(DE, second);
    a.ld(A, generation(SLOTS_FILE)).inc(A).ld(B, A).ld(A, generation(second)).cp(B);
    a.when(Z, |a| a.ex_de_hl()).push(DE).call("check_copy").pop(DE);
    a.when(NZ, |a| a.ex_de_hl().call("check_copy").jump_if(NZ, "fail"));
    a.ld(DE, SLOTS).ld(BC, slots::COPY_SIZE).ldir().xor(A).ld(at("keeping_apart"), A);
    a.proc("note_saved").ld(A, at(GENERATION)).ld(at("saved_generation"), A);
    a.ld(HL, at(CHECKSUM)).ld(at("saved_sums"), HL).ret();

    // Z if the copy at HL is whole. Keeps HL.
    a.proc("check_copy").push(HL).ld(BC, slots::CHECKSUM).call("sum").call("sums_agree");
    a.pop(HL).ret_if(NZ).push(HL).times(MAX_SNAKES, |a| {
        a.push(BC).push(HL).call("check_record").pop(HL).pop(BC).jump_if(NZ, ".done").inc(H).inc(H)
    });
    a.ld(A, at(HL)).cp(slots::FORMAT).label(".done").pop(HL).ret();
}

fn saving(a: &mut Asm) {
    // The disk may have been changed, so the last save must be found where it was left. That
    // costs less than a journey to the catalogue.
    a.proc("save_slots").ld(A, at("keeping_apart")).or(A).jump_if(NZ, "keep_apart");
    a.ld(A, at(sym("slots_place") + 1)).or(A).jump_if(Z, ".first_save");
    a.ld(A, at("saved_generation")).call("copy_place").ld(A, COPY_SECTORS - 1).call("skip_sectors");
    a.ld(HL, SECTOR).ld(B, 1).call("read_sectors").dec(L).dec(L);
    a.ld(DE, at("saved_sums")).call("sums_agree").jump_if(NZ, ".first_save");
    a.ld(A, at("saved_generation")).inc(A).push(AF).call("seal_slots").pop(AF).call("copy_place");
    a.ld(HL, SLOTS).ld(B, COPY_SECTORS).call("write_sectors").jump(".saved");

    // The second copy starts as whatever follows the slots in memory, which is not a whole copy.
    a.label(".first_save").call("read_catalogue").call("find_slots_file");
    a.when(CY, |a| a.ld(HL, "keeping_apart").inc(at(HL)).jump("keep_apart"));
    a.xor(A).call("seal_slots").ld(HL, SLOTS).ld(D, 2 * COPY_SECTORS).call("create_file");
    a.call("read_known_catalogue").call("find_slots_file").jump_if(NC, "disk_error");
    a.ld(at("slots_place"), DE);
    a.label(".saved").ld(HL, "changed").xor(A).ld(B, MAX_SNAKES).call("fill").jump("note_saved");

    // DE = where the copy of generation A begins.
    a.proc("copy_place").ld(DE, at("slots_place")).rra().ret_if(NC);
    a.ld(A, COPY_SECTORS).jump("skip_sectors");

    // Makes the slots a whole copy of generation A.
    a.proc("seal_slots").ld(at(GENERATION), A).ld(HL, SLOTS).push(HL);
    a.times(MAX_SNAKES, |a| a.push(BC).call("seal_record").pop(BC).inc(H).inc(H));
    a.pop(HL).ld(BC, slots::CHECKSUM).call("sum").jump("store_word");
}

fn keeping_apart(a: &mut Asm) {
    // The file in which each slot's snake has been kept, or a first byte of 0.
    a.var("kept_files", MAX_SNAKES * NAME_LENGTH).var("last_kept", NAME_LENGTH);
    a.proc("kept_file").add(A, A).add(A, A).add(A, A).ld(HL, "kept_files").jump("index");
    // Keeps C.
    a.proc("forget_kept_file").push(AF).call("kept_file").ld(at(HL), 0).pop(AF);
    a.ld(HL, "changed").call("index").ld(at(HL), 0).ret();

    a.proc("keep_apart").xor(A).label(".slot").push(AF).ld(C, A).ld(HL, "changed").call("index");
    a.or(A).when(NZ, |a| a.push(HL).ld(A, C).call("keep_snake").pop(HL).ld(at(HL), 0));
    a.pop(AF).inc(A).cp(MAX_SNAKES).jump_if(CY, ".slot").ret();

    a.proc("keep_snake").push(AF).call("read_catalogue").pop(AF).call("slot_record").push(HL);
    a.call("kept_file").ex_sp(HL).push(HL).or(A).when_else(
        Z,
        |a| a.call("name_free_file"),
        |a| a.pop(DE).pop(HL).push(HL).push(DE).call("name_snake_file"),
    );
    a.pop(HL).call("write_snake_file").pop(DE).call(".copy_name").ld(DE, "last_kept");
    a.call(".copy_name").ld(HL, ".notice").jump("notify");
    a.label(".copy_name").ld(HL, "file_name").ld(BC, NAME_LENGTH).ldir().ret();
    hint(a, ".notice", "Saved in the file {name last_kept}");

    // Names the file after the record at HL: NAME, or else NAME2 to NAME9, or NAMEA to NAMEZ.
    a.proc("name_free_file")
        .ld(L, record::NAME)
        .call("name_snake_file")
        .call("find_file")
        .ret_if(NC);
    a.ld(HL, sym("file_name") + (NAME_LENGTH - 1));
    a.times(NAME_LENGTH - 1, |a| {
        a.dec(HL).ld(A, at(HL)).cp(' ').when(NZ, |a| a.inc(HL).jump(".end"))
    });
    a.label(".end").ld(A, '2').label(".try").ld(at(HL), A).push(HL).call("find_file").pop(HL);
    a.ret_if(NC).ld(A, at(HL)).inc(A).cp(b'9' + 1).when(Z, |a| a.ld(A, 'A'));
    a.cp(b'Z' + 1).jump_if(CY, ".try").ld(HL, "full_disk").jump("fail");
}
