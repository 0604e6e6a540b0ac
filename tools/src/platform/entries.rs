//! The ways into a TR-DOS ROM that our programs use. TR-DOS 5.03, 5.04T and our ROM have them in
//! common, and ours takes its addresses from here. `crate::dos` has their contracts.

/// Runs the command after the next REM.
pub const RUN_COMMAND: u16 = 0x3D03;
/// The two routines of a disk stream's channel.
pub const STREAM_INPUT: u16 = 0x3D06;
pub const STREAM_OUTPUT: u16 = 0x3D0E;
/// Runs the [`function`] whose number is in C.
pub const CALL_FUNCTION: u16 = 0x3D13;
/// Pages the DOS in and returns, so that the word on the stack runs under it.
pub const GATE: u16 = 0x3D2F;
/// The `ret` of [`GATE`], which does the same 4 T-states sooner.
pub const RETURN_UNDER_DOS: u16 = 0x3D30;

pub const SELECT_SIDE_0: u16 = 0x1FEB;
pub const SELECT_SIDE_1: u16 = 0x1FF6;
/// Writes A to port BC.
pub const WRITE_PORT: u16 = 0x2A53;
/// Throws data away until the command ends.
pub const AWAIT_INTRQ: u16 = 0x3EF5;
/// Reads the status to B. On D's last try it returns whatever the status, instead of prompting, but
/// only while the track register is 0 and the sector register is [`QUIET_SECTOR`].
pub const READ_STATUS: u16 = 0x3F33;
pub const QUIET_SECTOR: u8 = 10;
/// Waits for DE to count up to zero B times, or else goes on as [`READ_LOOP`].
pub const TIMED_READ: u16 = 0x3FD7;
/// Moves bytes from port C to HL until the command ends.
pub const READ_LOOP: u16 = 0x3FE5;

pub mod function {
    pub const READ_SECTORS: u8 = 0x05;
    pub const WRITE_SECTORS: u8 = 0x06;
    pub const SAVE_FILE: u8 = 0x0B;
    pub const ERASE_FILE: u8 = 0x12;
    pub const SET_NAME: u8 = 0x13;
    pub const IDENTIFY_DISK: u8 = 0x18;
}
