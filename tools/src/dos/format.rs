//! Formatting and testing tracks, and the FORMAT command.

use super::emit::{Dos, PRINT_TEXT};
use crate::asm::*;
use crate::platform::hardware::*;
use crate::platform::variables::*;

/// Each order ends with sector 1 again. From its second byte it is therefore a list for
/// `test_sectors`, while formatting stops after sector 16.
const INTERLEAVED_ORDER: u16 = 0x1FB9;
const PLAIN_ORDER: u16 = 0x325A;
const TRIES: u8 = 3;

// What Write track makes of these bytes.
const GAP: u8 = 0x4E;
const SYNC: u8 = 0xF5;
const CRC: u8 = 0xF7;
const DATA_MARK: u8 = 0xFB;
const ID_MARK: u8 = 0xFE;

pub fn fixed(a: &mut Asm) {
    // Formatters name these tables by address.
    a.org(INTERLEAVED_ORDER).db((1..=8).flat_map(|sector| [sector, sector + 8])).db([1]);
    a.org(PLAIN_ORDER).db(1..=SECTORS_PER_TRACK).db([1]);
    a.entry(0x1FFD).proc("format_track").di().jp("write_track");
    test_track(a);
    test_sectors(a);
    test_cylinder(a);
}

pub fn free(a: &mut Asm) {
    write_track(a);
    format_disk(a);
    write_system_sector(a);
}

/// The body of 1FFD: formats the current track as cylinder E, in WRITE_ORDER, and goes on as 2076.
fn write_track(a: &mut Asm) {
    // A count of 256 is written as 0.
    let runs = |a: &mut Asm, runs: &[(u16, u8)]| {
        for &(count, byte) in runs {
            a.ld(B, count & 0xFF).ld(D, byte).call("write_run");
        }
    };
    a.proc("write_track").ld(HL, at(WRITE_ORDER)).ld(C, DATA).ld(A, WRITE_TRACK).out_a(COMMAND);
    a.label(".sector");
    runs(a, &[(10, GAP), (12, 0), (3, SYNC), (1, ID_MARK)]);
    a.ld(D, E).call("write_one").ld(D, 0).call("write_one").ld(D, at(HL)).call("write_one");
    runs(a, &[(1, 1), (1, CRC), (22, GAP), (12, 0), (3, SYNC), (1, DATA_MARK)]);
    runs(a, &[(256, 0), (1, CRC), (60, GAP)]);
    a.ld(A, at(HL)).inc(HL).cp(SECTORS_PER_TRACK).jp_if(NZ, ".sector");
    a.repeat_until(M, |a| a.call("write_run")).jp("test_if_writable");
}

/// 2076 reports a write-protected disk. Otherwise, unless SKIP_TRACK_TEST is set, it reads the
/// current track as cylinder E, in TEST_ORDER, and adds the failures to BAD_SECTORS.
fn test_track(a: &mut Asm) {
    a.entry(0x2076).proc("test_if_writable").in_a(STATUS).and(status::WRITE_PROTECT);
    a.jp_if(NZ, "report_read_only");
    a.proc("test_track").ld(A, at(SKIP_TRACK_TEST)).or(A).ret_if(NZ);
    a.ld(A, E).out_a(TRACK_REGISTER).ld(HL, at(TEST_ORDER)).ld(C, DATA).jr("test_sectors");
}

/// 2090 reads a sector from port C to HL, in B tries, and counts a failure in BAD_SECTORS. It then
/// pops a pointer into a list of sectors. If that points at 1 it returns with interrupts on, and HL
/// just past it; otherwise it goes on with the list, reading each sector over the list itself.
/// 2091 leaves interrupts alone, 2093 takes the command from A, and 2099 only judges the status,
/// with BC stacked above the pointer.
fn test_sectors(a: &mut Asm) {
    a.entry(0x2090).proc("test_sector").di();
    a.runs_into(0x2091).label(".try").ld(A, READ_SECTOR);
    a.runs_into(0x2093).out_a(COMMAND).push(BC).call("read_bytes");
    a.runs_into(0x2099).pop(BC).in_a(STATUS).and(status::FAULTS);
    a.when(NZ, |a| a.djnz(".try").ld(HL, BAD_SECTORS).inc(at(HL)));
    // Programs that want one sector point at this comparison's operand, or at 0007.
    a.pop(HL).ld(A, at(HL)).inc(HL).cp(1).must_be_at(0x20AB).jr_if(NZ, "test_sectors").ei().ret();
    a.org(0x0007).db([1]);

    a.org(0x20C0).proc("test_sectors").ld(A, at(HL)).out_a(SECTOR_REGISTER);
    a.ld(B, TRIES).push(HL).jr("test_sector");
    a.proc("report_read_only").ld(HL, "read_only_text").jp("report_fault");
}

/// 2740 stores the status in NOT_READY, seeks cylinder D and tests it. RESULT becomes 7 if
/// BAD_SECTORS is not zero. Keeps D. Programs read the status register through it.
fn test_cylinder(a: &mut Asm) {
    a.entry(0x2740).proc("test_cylinder").in_a(STATUS).ld(at(NOT_READY), A);
    a.ld(E, D).push(DE).ld(A, D).call("seek");
    a.ld(A, at(NOT_READY)).and(status::NOT_READY).call_if(NZ, "wait_for_motor").pop(DE);
    a.ld(HL, INTERLEAVED_ORDER + 1).ld(at(TEST_ORDER), HL).call("test_track");
    a.ld(A, at(BAD_SECTORS)).or(A).ret_if(Z).poke(RESULT, result::DISK_ERROR).ret();
}

/// FORMAT "label". A label that begins with `$` asks for one side.
fn format_disk(a: &mut Asm) {
    a.proc("format_command").call("parse_name").call("end_of_command").call("use_source_drive");
    a.call("open_catalogue").call("restore").in_a(STATUS).and(status::WRITE_PROTECT).when(
        NZ,
        |a| {
            a.call("open_screen").ld(HL, "read_only_text").rst(PRINT_TEXT).print("\n");
            a.ld(A, result::DISK_ERROR).jp("abort")
        },
    );

    a.call("clear_screen").call("open_screen");
    a.print("Formatting erases the disk.\n\nT: sectors in order (faster)\n");
    a.print("Another key: interleaved\nBREAK: leave it as it is\n\n");
    a.call("wait_for_key").cp('T').ld(HL, PLAIN_ORDER).when(NZ, |a| a.ld(HL, INTERLEAVED_ORDER));
    a.ld(at(WRITE_ORDER), HL).inc(HL).ld(at(TEST_ORDER), HL);

    a.call("drive_type").res(DISK_HAS_80_TRACKS, at(HL)).res(DISK_HAS_TWO_SIDES, at(HL));
    a.bit(DRIVE_HAS_80_TRACKS, at(HL)).when(NZ, |a| a.set(DISK_HAS_80_TRACKS, at(HL)));
    a.ld(A, at(ENTRY)).cp('$').when(NZ, |a| a.set(DISK_HAS_TWO_SIDES, at(HL)));
    a.xor(A).ld(at(BAD_SECTORS), A).ld(at(SKIP_TRACK_TEST), A);
    // The restore also tests BREAK, and restarts a motor that stopped during the question.
    a.call("restore").call("wait_for_motor").ld(E, 0);

    a.label(".cylinder").ld(A, 6).call("print_at_row").print("Cylinder ").ld(A, E);
    a.call("print_byte");
    a.ld(A, E).call("seek").call("side_0").call("format_track");
    a.call("drive_type").bit(DISK_HAS_TWO_SIDES, at(HL));
    a.when(NZ, |a| a.call("side_1").call("format_track"));
    a.call("drive_type").bit(DISK_HAS_80_TRACKS, at(HL)).ld(A, 40).when(NZ, |a| a.add(A, A));
    a.inc(E).cp(E).jump_if(NZ, ".cylinder");

    a.call("write_system_sector").print("\n").ld(HL, at(FREE_SECTORS)).call("print_word");
    a.print(" sectors, ").ld(A, at(BAD_SECTORS)).call("print_byte").print(" bad\n");
    a.ld(A, at(BAD_SECTORS)).or(A).fail_if(NZ, result::DISK_ERROR).ret();
}

/// Writes the system sector of an empty disk of the drive's type, labelled with ENTRY's name.
fn write_system_sector(a: &mut Asm) {
    a.proc("write_system_sector").call("clear_buffer");
    a.ld(HL, NINE_SPACES).times(9, |a| a.ld(at(HL), ' ').inc(HL));
    a.copy(ENTRY, LABEL, NAME_LEN).poke(SIGNATURE, TRDOS_SIGNATURE).poke(FIRST_FREE + 1, 1);

    let sectors = i16::from(SECTORS_PER_TRACK);
    a.call("drive_type").ld(C, at(HL)).ld(A, 0x19).ld(HL, 40 * sectors);
    a.bit(DISK_HAS_80_TRACKS, C).when(NZ, |a| a.dec(A).add(HL, HL));
    a.bit(DISK_HAS_TWO_SIDES, C).when(NZ, |a| a.sub(2).add(HL, HL));
    a.ld(at(DISK_TYPE), A).ld(DE, -sectors).add(HL, DE).ld(at(FREE_SECTORS), HL);
    a.poke(CATALOGUE_SECTOR, SYSTEM_SECTOR).jp("write_catalogue_sector");
}
