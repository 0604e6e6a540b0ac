//! The ways into a TR-DOS ROM that more than one of our programs needs.

/// Pages the DOS in and returns, so that the word on the stack runs under it.
pub const GATE: u16 = 0x3D2F;
/// Writes A to port BC.
pub const WRITE_PORT: u16 = 0x2A53;
/// Runs the [`function`] whose number is in C.
pub const CALL_FUNCTION: u16 = 0x3D13;

pub mod function {
    pub const READ_SECTORS: u8 = 0x05;
    pub const WRITE_SECTORS: u8 = 0x06;
    pub const SAVE_FILE: u8 = 0x0B;
    pub const ERASE_FILE: u8 = 0x12;
    pub const SET_NAME: u8 = 0x13;
    pub const IDENTIFY_DISK: u8 = 0x18;
}
