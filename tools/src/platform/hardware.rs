//! The ports of the Spectrum and the Beta 128, and the commands of the WD1793.

pub const STATUS: u8 = 0x1F;
pub const COMMAND: u8 = 0x1F;
pub const TRACK_REGISTER: u8 = 0x3F;
pub const SECTOR_REGISTER: u8 = 0x5F;
pub const DATA: u8 = 0x7F;
/// Written: drive, side and reset.
pub const LATCH: u8 = 0xFF;
/// Read: INTRQ and DRQ.
pub const LINES: u8 = 0xFF;
pub const BORDER: u8 = 0xFE;
pub const KEYBOARD: u8 = 0xFE;
/// The keys' bits in what [`KEYBOARD`] gives.
pub const KEY_BITS: u8 = 0x1F;
pub const BEEPER: u8 = 0xFE;
/// The speaker's bit in what [`BEEPER`] takes.
pub const SPEAKER: u8 = 0x10;
pub const PAGING: u16 = 0x7FFD;
/// Where [`PAGING`] puts a bank.
pub const PAGED_MEMORY: u16 = 0xC000;
pub const BASIC_48_PAGED: u8 = 0x10;

pub const INTRQ: u8 = 0x80;
pub const INTRQ_OR_DRQ: u8 = 0xC0;

/// ORed into the latch: side 0, with the controller running and the head ready.
pub const SIDE_0: u8 = 0x3C;
/// ANDed into the latch.
pub const SIDE_1: u8 = 0x6F;
/// The latch's bit that doubles as the index line.
pub const HEAD_READY: u8 = 0x08;
pub const DRIVE_BITS: u8 = 0x03;

// Both load the head, which starts the motor, and step at 6 ms.
pub const RESTORE: u8 = 0x08;
pub const SEEK: u8 = 0x18;
pub const READ_SECTOR: u8 = 0x80;
pub const WRITE_SECTOR: u8 = 0xA0;
pub const READ_ADDRESS: u8 = 0xC0;
pub const FORCE_INTERRUPT: u8 = 0xD0;
/// With 30 ms of settling.
pub const WRITE_TRACK: u8 = 0xF4;

/// The high byte of the port for each half-row of the keyboard.
pub mod half_row {
    pub const CAPS_TO_V: u8 = 0xFE;
    pub const A_TO_G: u8 = 0xFD;
    pub const Q_TO_T: u8 = 0xFB;
    pub const P_TO_Y: u8 = 0xDF;
    pub const SPACE_TO_B: u8 = 0x7F;
}

/// Bits of the status register.
pub mod status {
    pub const BUSY: u8 = 0x01;
    pub const INDEX: u8 = 0x02;
    pub const LOST_DATA: u8 = 0x04;
    pub const CRC_ERROR: u8 = 0x08;
    pub const NOT_FOUND: u8 = 0x10;
    pub const WRITE_PROTECT: u8 = 0x40;
    pub const NOT_READY: u8 = 0x80;
    /// All that a sector command sets when it fails.
    pub const FAULTS: u8 = 0x7F;
}
