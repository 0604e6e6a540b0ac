//! The DOS's 112 bytes below BASIC's channel data, its buffer, and its result codes.
//!
//! Programs read and write most of these, so their addresses are fixed. Those marked *own* serve
//! only our ROM, in bytes that programs leave alone.

/// How far set-up moves BASIC.
pub const VARIABLES_LEN: u16 = 112;

/// *Own.* The new name of NEW and COPY.
pub const OTHER_NAME: u16 = 0x5CB7;
/// Every call into the BASIC ROM passes through this `ret`, which programs replace.
pub const HOOK: u16 = 0x5CC2;
pub const PLAIN_HOOK: u8 = super::cpu::RET;
/// A byte for each drive, with the bits below.
pub const DRIVE_TYPES: u16 = 0x5CC8;
pub const DISK_HAS_80_TRACKS: u8 = 0;
pub const DISK_HAS_TWO_SIDES: u8 = 1;
pub const DRIVE_HAS_80_TRACKS: u8 = 7;
/// The sector of track 0 that is in the buffer, or [`NO_SECTOR`].
pub const CATALOGUE_SECTOR: u16 = 0x5CCC;
pub const NO_SECTOR: u8 = 0xFF;
/// Bit 7: the motor was off, so the next seek must wait for it.
pub const NOT_READY: u16 = 0x5CCD;
/// 00 to read, FF to write.
pub const DIRECTION: u16 = 0x5CCE;
pub const AUTOSTART_LINE: u16 = 0x5CD1;
/// *Own.* The first byte of the variable that DATA names.
pub const ARRAY_NAME: u16 = 0x5CD3;
pub const LOAD_MODE: u16 = 0x5CD6;
pub const BAD_SECTORS: u16 = 0x5CD6;
pub const STATEMENT: u16 = 0x5CD7;
/// Non-zero: a track is not read back after a seek or a format.
pub const SKIP_TRACK_TEST: u16 = 0x5CD8;
pub const ADDRESS: u16 = 0x5CD9;
pub const LENGTH: u16 = 0x5CDB;

// Values of LOAD_MODE.
pub const AT_OWN_ADDRESS: u8 = 0;
pub const AT_GIVEN_ADDRESS: u8 = 1;
pub const GIVEN_LENGTH: u8 = 3;

/// The current catalogue entry.
pub const ENTRY: u16 = 0x5CDD;
pub const ENTRY_LEN: u16 = 16;
pub const NAME_LEN: u16 = 8;
pub const ENTRY_TYPE: u16 = ENTRY + 8;
/// Of a BASIC file: the length of program and variables.
pub const ENTRY_START: u16 = ENTRY + 9;
/// Of a BASIC file: the length of the program alone.
pub const ENTRY_LENGTH: u16 = ENTRY + 11;
pub const ENTRY_SECTORS: u16 = ENTRY + 13;
/// A position: a word with the sector in its low byte and the logical track in its high byte.
pub const ENTRY_POSITION: u16 = ENTRY + 14;
/// The first byte of an erased file's name.
pub const ERASED: u8 = 1;
pub const MAX_FILES: u8 = 128;

/// While formatting: the addresses of the order to write sectors in, and to read them back in.
pub const WRITE_ORDER: u16 = 0x5CE6;
pub const TEST_ORDER: u16 = 0x5CE8;

/// *Own.* A copy's two positions, its sectors to go, and whether its disks share a drive.
pub const COPY_FROM: u16 = 0x5CED;
pub const COPY_TO: u16 = 0x5CEF;
pub const COPY_LEFT: u16 = 0x5CF1;
pub const DISK_IN_DRIVE: u16 = 0x5CF3;

/// The position after the last sector read or written. Loaders go on from it.
pub const NEXT_SECTOR: u16 = 0x5CF4;
pub const NEXT_TRACK: u16 = 0x5CF5;
pub const CURRENT_DRIVE: u16 = 0x5CF6;
pub const SOURCE_DRIVE: u16 = 0x5CF8;
pub const TARGET_DRIVE: u16 = 0x5CF9;
/// FF turns a load into a comparison.
pub const VERIFYING: u16 = 0x5CF9;
/// A byte for each drive: FF until its first use.
pub const STEP_RATES: u16 = 0x5CFA;
pub const SECTOR_COMMAND: u16 = 0x5CFE;
pub const SECTOR: u16 = 0x5CFF;
pub const SECTOR_ADDRESS: u16 = 0x5D00;
pub const SAVED_HL: u16 = 0x5D02;
pub const SAVED_DE: u16 = 0x5D04;
pub const NAME_BYTES_COMPARED: u16 = 0x5D06;
pub const FILES_ERASED: u16 = 0x5D07;
/// *Own.* While a command is parsed: where BASIC is to go on, and the start of the command's copy.
pub const SAVED_CH_ADD: u16 = 0x5D08;
pub const COMMAND_COPY: u16 = 0x5D0A;
pub const BUFFER_ABSENT: u16 = 0x5D0C;
pub const RESULT: u16 = 0x5D0F;
pub const COMMAND_TEXT: u16 = 0x5D11;
pub const SAVED_ERR_SP: u16 = 0x5D13;
pub const SILENT: u16 = 0x5D15;
/// What was last written to the system latch.
pub const LATCH_COPY: u16 = 0x5D16;
pub const BANNER_SHOWN: u16 = 0x5D17;
pub const DEFAULT_DRIVE: u16 = 0x5D19;
/// Where `leave` goes, and with what stack.
pub const EXIT_ADDRESS: u16 = 0x5D1A;
pub const SAVED_SP: u16 = 0x5D1C;
pub const FILE_INDEX: u16 = 0x5D1E;
pub const CALLED_FROM_CODE: u16 = 0x5D1F;
pub const LAST_COMMAND: u16 = 0x5D20;

/// Means "yes" in BANNER_SHOWN, and "boot" in the printer buffer's first byte.
pub const MARK: u8 = 0xAA;

/// Exists only during a call that needs it, and moves BASIC up meanwhile.
pub const BUFFER: u16 = 0x5D25;
pub const BUFFER_LEN: u16 = 257;

// The system sector, and its fields when it is in the buffer.
pub const SYSTEM_SECTOR: u8 = 8;
pub const FIRST_FREE: u16 = BUFFER + 0xE1;
pub const DISK_TYPE: u16 = BUFFER + 0xE3;
pub const FILE_COUNT: u16 = BUFFER + 0xE4;
pub const FREE_SECTORS: u16 = BUFFER + 0xE5;
pub const SIGNATURE: u16 = BUFFER + 0xE7;
pub const NINE_SPACES: u16 = BUFFER + 0xEA;
pub const ERASED_COUNT: u16 = BUFFER + 0xF4;
pub const LABEL: u16 = BUFFER + 0xF5;
pub const TRDOS_SIGNATURE: u8 = 0x10;
pub const SECTORS_PER_TRACK: u8 = 16;

/// Values of RESULT.
pub mod result {
    pub const OK: u8 = 0;
    pub const NO_FILE: u8 = 1;
    pub const FILE_EXISTS: u8 = 2;
    pub const NO_SPACE: u8 = 3;
    pub const DIRECTORY_FULL: u8 = 4;
    pub const NO_RECORD: u8 = 5;
    pub const NO_DISK: u8 = 6;
    pub const DISK_ERROR: u8 = 7;
    pub const STREAM_OPEN: u8 = 10;
    pub const NOT_A_DISK_STREAM: u8 = 11;
    pub const SYNTAX: u8 = 12;
    pub const VERIFY_FAILED: u8 = 13;
    pub const NO_ARRAY: u8 = 14;
}
