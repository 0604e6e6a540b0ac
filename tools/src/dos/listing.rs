//! CAT and LIST. Boot menus read file names off the screen, so the columns are those of TR-DOS.

use super::emit::{Dos, PRINT};
use crate::asm::*;
use crate::platform::basic::UPPER_SCREEN;
use crate::platform::variables::*;

/// BASIC's TAB control and its two bytes. It takes the column modulo 32, so the second byte need not
/// be the zero that would end the text.
const TAB_16: &str = "\x17\x10\x01";

pub fn free(a: &mut Asm) {
    begin(a);
    short_catalogue(a);
    long_catalogue(a);
    shared_lines(a);
}

/// Opens the disk and the stream whose number is in LENGTH, and prints the label.
fn begin(a: &mut Asm) {
    a.proc("begin_catalogue").call("open_disk");
    a.ld(A, at(LENGTH)).cp(UPPER_SCREEN).call_if(Z, "clear_screen");
    a.ld(A, at(LENGTH)).call("open_stream");
    a.print("Title: ").ld(HL, LABEL).ld(B, NAME_LEN).jp("print_characters");
}

fn short_catalogue(a: &mut Asm) {
    a.proc("short_catalogue").call("begin_catalogue").call("print_file_count");
    a.call("print_erased_count").print("\n").ld(HL, at(FREE_SECTORS)).push(HL).ld(BC, 0);
    // B is odd in the right-hand column.
    a.label(".file").call("next_live_entry").jr_if(Z, ".end").push(BC);
    a.bit(0, B).when(Z, |a| a.print("\n").call("print_drive")).print(":").call("print_entry");
    a.pop(BC).inc(B).inc(C).jr(".file");
    a.label(".end").print("\n\n").pop(HL).call("print_word").print(" Free\n").ret();
}

fn long_catalogue(a: &mut Asm) {
    a.proc("long_catalogue").call("begin_catalogue").print("  Disk Drive: ").call("print_drive");
    a.call("print_file_count").print(TAB_16).call("drive_type").ld(E, at(HL));
    a.bit(DISK_HAS_80_TRACKS, E).when_else(NZ, |a| a.print("80"), |a| a.print("40"));
    a.print(" Track ").bit(DISK_HAS_TWO_SIDES, E);
    a.when_else(NZ, |a| a.print("D"), |a| a.print("S")).print(". Side");
    a.call("print_erased_count").print(&format!("(s){TAB_16}Free Sector "));
    a.ld(HL, at(FREE_SECTORS)).call("print_word");
    a.print("\n\n  File Name    Start Length Line").ld(C, 0);

    a.label(".file").call("next_live_entry").when(Z, |a| a.print("\n").ret());
    a.push(BC).print("\n").call("print_entry").print(" ");
    for field in [ENTRY_START, ENTRY_LENGTH] {
        a.print(" ").ld(HL, at(field)).ld(B, 5).ld(C, '0').call("print_padded");
    }
    a.ld(A, at(ENTRY_TYPE)).cp('B').call_if(Z, ".autostart").pop(BC).inc(C).jump(".file");

    a.label(".autostart").ld(HL, at(ENTRY_START)).inc(HL).inc(HL).push(HL).call(".read_byte");
    a.pop(HL).inc(HL).push(AF).ld(A, L).or(A).when_else(
        Z,
        |a| a.call(".read_byte"),
        |a| a.call(".byte_in_buffer"),
    );
    a.ld(H, A).pop(AF).ld(L, A).or(H).ret_if(Z).print(" ").jp("print_word");

    // The file's byte at offset HL, in A. An offset past its sectors gives 0.
    a.label(".read_byte").ld(A, at(ENTRY_SECTORS)).ld(B, A).ld(A, H).cp(B);
    a.when(NC, |a| a.call("clear_buffer").xor(A).ret());
    a.push(HL).ld(HL, at(ENTRY_POSITION)).call("advance_position").ex_de_hl();
    a.call("forget_catalogue").ld(HL, BUFFER).ld(B, 1).call("read_sectors").pop(HL);
    a.label(".byte_in_buffer").ld(H, 0).ld(DE, BUFFER).add(HL, DE).ld(A, at(HL)).ret();
}

fn shared_lines(a: &mut Asm) {
    a.proc("print_drive").ld(A, at(CURRENT_DRIVE)).add(A, 'A').rst(PRINT).ret();
    a.proc("print_file_count").print("\n").ld(HL, ERASED_COUNT).ld(A, at(FILE_COUNT)).sub(at(HL));
    a.call("print_byte").print(" File(s)").ret();
    a.proc("print_erased_count").print("\n").ld(A, at(ERASED_COUNT)).call("print_byte");
    a.print(" Del. File").ret();

    a.proc("print_entry").ld(HL, ENTRY).ld(B, NAME_LEN).call("print_characters");
    a.print("<").inc(B).call("print_characters").print(">");
    a.ld(A, at(ENTRY_SECTORS)).ld(L, A).ld(H, 0).ld(B, 3).ld(C, ' ').jp("print_padded");

    // Reads the first entry from C on that is not erased, or returns Z. Keeps B.
    a.proc("next_live_entry").ld(A, C).cp(MAX_FILES).ret_if(Z).call("read_entry");
    a.ld(A, at(ENTRY)).or(A).ret_if(Z).cp(ERASED).ret_if(NZ).inc(C).jr("next_live_entry");
}
