//! The loader's commands to the controller. Its ports exist only while the DOS ROM is in, so each
//! access goes through one of the entries that TR-DOS 5.03, 5.04T and our ROM have in common.

use crate::asm::*;
use crate::platform::entries::WRITE_PORT;
use crate::platform::hardware::{
    COMMAND, DATA, FORCE_INTERRUPT, READ_ADDRESS, READ_SECTOR, SECTOR_REGISTER, SEEK,
    TRACK_REGISTER,
};

/// Returns, with DOS paged in, to the address on the stack.
pub const RETURN_UNDER_DOS: u16 = 0x3D30;
const SIDE_0: u16 = 0x1FEB;
const SIDE_1: u16 = 0x1FF6;
/// Waits for DE to count up to zero, or else moves bytes to HL until the command ends.
const TIMED_READ: u16 = 0x3FD7;
/// Reads the status to B. On D's last try it returns whatever the status, instead of prompting, but
/// only while the track register is 0 and the sector register is [`QUIET_SECTOR`].
const READ_STATUS: u16 = 0x3F33;
const QUIET_SECTOR: u8 = 10;

/// The count for [`TIMED_READ`] that waits so long at 3.5 MHz, and half as long at 7.
const fn polls(milliseconds: i32) -> i32 {
    -(milliseconds * 3500 / 51)
}

pub fn emit(a: &mut Asm) {
    // Write A to the command register or to port C; run the ROM's routine at HL.
    a.proc("loader_write_command").ld(C, COMMAND);
    a.proc("loader_write").ld(HL, WRITE_PORT);
    a.proc("loader_dos").push(HL).jp(RETURN_UNDER_DOS);

    // Selects the side in the carry.
    a.proc("loader_side").ld(HL, SIDE_0).when(CY, |a| a.ld(HL, SIDE_1)).jr("loader_dos");

    // Seeks from cylinder A to the one that is wanted. Carry if the drive never answers.
    a.proc("loader_seek_from").ld(C, TRACK_REGISTER).call("loader_write");
    a.ld(A, at("loader_cylinder")).ld(C, DATA).call("loader_write").ld(A, SEEK);

    // Gives command A and waits for its end, in slices short enough for the music. Anything that
    // it reads goes to `loader_id`.
    a.proc("loader_patiently").call("loader_write_command").repeat_until(NZ, |a| {
        a.call("loader_music").call("loader_tire").ret_if(CY);
        a.ld(HL, "loader_id").ld(DE, polls(16)).call("loader_transfer")
    });
    a.ret();

    // Reads the next ID to `loader_id`. Z if it is sound; carry as above.
    a.proc("loader_read_id").ld(A, READ_ADDRESS).call("loader_patiently").ret_if(CY);

    // Z if the last command went well. The ROM's other ways to the status enable interrupts, which
    // would forget a frame that is owed.
    a.proc("loader_status").xor(A).ld(C, TRACK_REGISTER).call("loader_write");
    a.ld(A, QUIET_SECTOR).ld(C, SECTOR_REGISTER).call("loader_write");
    a.ld(D, 1).ld(HL, READ_STATUS).call("loader_dos").push(BC);
    a.ld(A, at("loader_cylinder")).ld(C, TRACK_REGISTER).call("loader_write");
    a.call("loader_music").pop(AF).or(A).ret();

    // Reads sector A to HL. Z if it is sound; carry if it was not the next to come.
    a.proc("loader_read_sector").push(HL).ld(C, SECTOR_REGISTER).call("loader_write");
    a.ld(A, READ_SECTOR).call("loader_write_command").pop(HL);
    // At 7 MHz this must still span a whole sector, the widest gap and a slow spindle.
    a.ld(DE, polls(26)).call("loader_transfer").jr_if(NZ, "loader_status");
    a.proc("loader_abort").ld(A, FORCE_INTERRUPT).call("loader_write_command").or(A).scf().ret();

    // Z if nothing happened in time. The carry is clear.
    a.proc("loader_transfer").ld(BC, TIMED_READ).push(BC).ld(BC, u16::from_be_bytes([1, DATA]));
    a.jp(RETURN_UNDER_DOS);

    a.label("loader_id").ds(6, 0);
}
