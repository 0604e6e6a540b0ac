//! Drives, tracks and sectors, with retries and the "Retry,Abort,Ignore?" question.
//!
//! Loaders that have overwritten BASIC's variables come through here, so this code writes no
//! variable that TR-DOS does not, and uses no more stack.

use super::emit::{Dos, PRINT_TEXT};
use crate::asm::*;
use crate::platform::basic::{CAPITALS, K_DECODE, K_TEST, KEY_SCAN};
use crate::platform::hardware::*;
use crate::platform::variables::*;

const TRIES: u8 = 10;

pub fn fixed(a: &mut Asm) {
    select_drive(a);
    find_head(a);
    seek_track(a);
    transfer_sectors(a);
    transfer_sector(a);
    check_status(a);
    act_on_answer(a);
    // Hooks tell the two faults apart by these addresses.
    a.org(0x29D8).label("read_only_text").message("Read Only");
    a.must_be_at(0x29E2).label("disk_error_text").message("Disk Error");
}

pub fn free(a: &mut Asm) {
    drive_bytes(a);
    use_drive(a);
    move_head(a);
    ask_what_to_do(a);
}

/// `drive_type` and `step_rate` point HL at the current drive's byte, and keep BC and DE.
fn drive_bytes(a: &mut Asm) {
    a.proc("step_rate").ld(HL, STEP_RATES).jr("add_drive");
    a.proc("drive_type").ld(HL, DRIVE_TYPES);
    a.label("add_drive").ld(A, at(CURRENT_DRIVE)).and(DRIVE_BITS).add(A, L).ld(L, A).ret();
}

/// 3DCB selects drive A, and 3DC8 the default drive. A drive's first use restores it.
fn select_drive(a: &mut Asm) {
    a.entry(0x3DC8).ld(A, at(DEFAULT_DRIVE));
    a.runs_into(0x3DCB).proc("select_drive").call("latch_drive");
    a.when(Z, |a| a.call("find_head").jp("pause"));
    a.push(HL).call("restore").call("find_head").pop(HL).ld(at(HL), RESTORE).ret();
}

/// `use_drive` is `select_drive`, but costs no time if drive A is in use already. `latch_drive`
/// only switches to it, and returns NZ, with HL at its step rate, if it has never been used.
fn use_drive(a: &mut Asm) {
    a.proc("use_drive").ld(HL, CURRENT_DRIVE).cp(at(HL)).jp_if(NZ, "select_drive");
    a.call("latch_drive").ret_if(Z).ld(A, at(CURRENT_DRIVE)).jp("select_drive");

    a.proc("latch_drive").and(DRIVE_BITS).ld(at(CURRENT_DRIVE), A).or(SIDE_0).call("set_latch");
    a.call("step_rate").bit(7, at(HL)).ret();
}

/// 3EB2 starts the motor and reads into H the cylinder that the head is over, from the next ID on
/// side 0; 3EB5 stays on the present side. On a blank track H is the track register. 1E36 also puts
/// H in that register, and 1E3A puts A there.
fn find_head(a: &mut Asm) {
    a.entry(0x3EB2).proc("read_cylinder").call("side_0");
    a.runs_into(0x3EB5).in_a(STATUS).and(status::NOT_READY).ld(at(NOT_READY), A);
    a.in_a(TRACK_REGISTER).call("seek");
    a.di().ld(A, READ_ADDRESS).out_a(COMMAND).ld(BC, 3 << 8 | u16::from(DATA)).ld(DE, 0);
    a.label(".wait").in_a(LINES).and(INTRQ_OR_DRQ).jr_if(NZ, "take_first_byte");
    a.inc(DE).ld(A, E).or(D).jr_if(NZ, ".wait").djnz(".wait").jp("no_disk");

    a.entry(0x1E36).proc("find_head").call("read_cylinder").ld(A, H);
    a.runs_into(0x1E3A).out_a(TRACK_REGISTER).ret();
}

/// 3E63 selects the side of logical track A and moves the head there, with a pause before and after
/// any movement. It then waits for a motor that was off. Keeps DE.
fn seek_track(a: &mut Asm) {
    a.entry(0x3E63).proc("seek_track").ld(C, A).call("side_0").call("drive_type");
    a.bit(DISK_HAS_TWO_SIDES, at(HL)).when(NZ, |a| a.srl(C).call_if(CY, "side_1"));
    a.in_a(TRACK_REGISTER).cp(C).push(AF).call_if(NZ, "pause_keeping_bc");
    a.call("move_head").pop(AF).call_if(NZ, "pause_keeping_bc");
    a.ld(A, C).out_a(TRACK_REGISTER);
    a.ld(HL, NOT_READY).bit(7, at(HL)).ret_if(Z).ld(at(HL), 0).jp("wait_for_motor");
}

/// Moves to cylinder C, given the drive's type at HL. A 40-track disk in an 80-track drive takes two
/// steps a cylinder.
fn move_head(a: &mut Asm) {
    let wide_tracks = 1 << DRIVE_HAS_80_TRACKS;
    a.proc("move_head").ld(A, at(HL)).and(wide_tracks | 1 << DISK_HAS_80_TRACKS).cp(wide_tracks);
    a.ld(A, C).jp_if(NZ, "seek");
    a.in_a(TRACK_REGISTER).add(A, A).out_a(TRACK_REGISTER).ld(A, C).add(A, A).jp("seek");
}

/// Transfers B sectors at HL, which advances. NEXT_SECTOR ends just past them; interrupts end on.
///
/// | Entry | Direction | Position | |
/// |---|---|---|---|
/// | 1E3D | read | DE | |
/// | 1E4D, 1E62 | write | DE | |
/// | 1E64 | A | DE | |
/// | 1E67 | DIRECTION | DE | |
/// | 1E6B | DIRECTION | NEXT_SECTOR | |
/// | 1E75 | DIRECTION | NEXT_SECTOR | trusts the track register, and takes B = 0 for 256 |
fn transfer_sectors(a: &mut Asm) {
    a.entry(0x1E3D).proc("read_sectors").xor(A).jr("transfer_sectors");
    a.entry(0x1E4D).jr("write_sectors");
    a.entry(0x1E62).proc("write_sectors").ld(A, 0xFF);
    a.runs_into(0x1E64).proc("transfer_sectors").ld(at(DIRECTION), A);
    a.runs_into(0x1E67).ld(at(NEXT_SECTOR), DE);
    a.runs_into(0x1E6B).push(BC).push(HL).call("find_head").pop(HL).pop(BC);
    a.inc(B).dec(B).ret_if(Z);

    a.runs_into(0x1E75).proc("transfer_more").push(BC).push(HL).ld(at(SECTOR_ADDRESS), HL);
    a.ld(A, at(NEXT_SECTOR)).ld(at(SECTOR), A).ld(A, at(NEXT_TRACK)).call("seek_track");
    a.ld(A, at(DIRECTION)).or(A).ld(A, READ_SECTOR).when(NZ, |a| a.ld(A, WRITE_SECTOR));
    a.call("transfer_sector");
    a.ld(HL, NEXT_SECTOR).inc(at(HL)).ld(A, at(HL)).cp(SECTORS_PER_TRACK);
    a.when(Z, |a| a.ld(at(HL), 0).inc(HL).inc(at(HL)));
    // Some loaders count on the 0100 that this leaves in DE.
    a.pop(HL).ld(DE, 256).add(HL, DE).pop(BC).djnz("transfer_more").ret();
}

/// 3F02 stores A as SECTOR, and 3F06 HL as SECTOR_ADDRESS. 3F0E reads that sector of the current
/// track, and 3F0A writes it. They go on into `check_status`.
fn transfer_sector(a: &mut Asm) {
    a.entry(0x3F02).proc("set_sector").ld(at(SECTOR), A).ret();
    a.entry(0x3F06).proc("set_sector_address").ld(at(SECTOR_ADDRESS), HL).ret();
    a.entry(0x3F0A).ld(A, WRITE_SECTOR).jr("transfer_sector");
    a.entry(0x3F0E).ld(A, READ_SECTOR);
    a.proc("transfer_sector").ld(at(SECTOR_COMMAND), A);
    a.label("start_tries").ld(D, TRIES);
    a.label("try_sector").di().ld(A, at(SECTOR)).inc(A).out_a(SECTOR_REGISTER);
    a.ld(HL, at(SECTOR_ADDRESS)).ld(C, DATA).push(DE).call("move_sector").pop(DE).ei();
    // Silence means that the disk is gone, and further tries would only delay saying so.
    a.jr_if(NZ, "check_status").ld(D, 1).jr("check_status");

    a.org(0x3FA8).proc("move_sector").ld(A, at(SECTOR_COMMAND)).out_a(COMMAND).cp(WRITE_SECTOR);
    a.jp_if(Z, "write_bytes_or_time_out").jp("read_bytes_or_time_out");
}

/// 3F33 reads the status into B, and returns Z and A = 0 if it shows no fault. Otherwise it tries
/// the sector again while D lasts, and then asks the user. Track 0, sector 0A returns Z instead of
/// asking: that is how programs read the status register.
fn check_status(a: &mut Asm) {
    a.entry(0x3F33).proc("check_status").in_a(STATUS).ld(B, A).and(status::FAULTS).ret_if(Z);
    a.ld(HL, "read_only_text").and(status::WRITE_PROTECT).jr_if(NZ, ".give_up");
    a.ld(HL, "disk_error_text").dec(D).jr_if(Z, ".give_up");
    a.ld(A, B).and(status::LOST_DATA).jr_if(NZ, "try_sector");
    a.push(DE).call("restore").ld(A, at(NEXT_TRACK)).call("seek_track").pop(DE).jr("try_sector");

    a.label(".give_up").ld(A, B).and(status::BUSY).jp_if(NZ, "no_disk");
    a.label("report_fault").ld(A, FORCE_INTERRUPT).out_a(COMMAND);
    a.in_a(TRACK_REGISTER).or(A).when(Z, |a| a.in_a(SECTOR_REGISTER).cp(0x0A).ret_if(Z));
    a.jp("ask_what_to_do");
}

/// Shows the fault whose text is at HL. Hooks catch the clearing of the screen and then drop five
/// words, the last of them HL, so the depth of that call is part of the contract.
fn ask_what_to_do(a: &mut Asm) {
    a.proc("ask_what_to_do").push(HL).call("clear_screen").pop(HL).rst(PRINT_TEXT);
    a.print("\nTrk ").in_a(TRACK_REGISTER).call("print_byte");
    a.print(" sec ").in_a(SECTOR_REGISTER).call("print_byte");
    a.print("\nRetry,Abort,Ignore?");
    // The keyboard is scanned directly, since the caller may have its own interrupt handler.
    a.label("await_answer").di();
    a.label(".scan").basic(KEY_SCAN).ld(C, 0).jr_if(NZ, ".scan").basic(K_TEST).jr_if(NC, ".scan");
    a.dec(D).ld(E, A).basic(K_DECODE).and(CAPITALS).ei().jp("act_on_answer");
}

/// 3F7E takes the answer in A: `I` returns, `R` seeks and tries again, `A` aborts the call.
fn act_on_answer(a: &mut Asm) {
    a.entry(0x3F7E).proc("act_on_answer").cp('I').ret_if(Z);
    a.cp('A').when(Z, |a| a.ld(A, result::DISK_ERROR).jp("abort"));
    a.cp('R').jp_if(NZ, "await_answer");
    a.poke(NOT_READY, status::NOT_READY).ld(A, at(NEXT_TRACK)).call("seek_track");
    a.jp("start_tries");
}
