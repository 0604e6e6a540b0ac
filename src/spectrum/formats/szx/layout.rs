//! The numbers that the format's description gives.

use crate::spectrum::formats::FormatError;

/// With the major version.
pub const SIGNATURE: &[u8] = b"ZXST\x01";
pub const MINOR_VERSION: u8 = 5;
pub const LATE_TIMINGS: u8 = 1;

pub type Id = [u8; 4];

pub mod id {
    use super::Id;

    pub const CREATOR: Id = *b"CRTR";
    pub const CPU: Id = *b"Z80R";
    pub const PORTS: Id = *b"SPCR";
    pub const RAM: Id = *b"RAMP";
    pub const AY: Id = *b"AY\0\0";
    pub const COVOX: Id = *b"COVX";
    pub const KEYBOARD: Id = *b"KEYB";
    pub const JOYSTICKS: Id = *b"JOY\0";
    pub const MOUSE: Id = *b"AMXM";
    pub const BETA: Id = *b"B128";
    pub const DISK: Id = *b"BDSK";
    pub const TAPE: Id = *b"TAPE";
}

pub mod machine {
    pub const SINCLAIR_16: u8 = 0;
    pub const SINCLAIR_48: u8 = 1;
    pub const SINCLAIR_128: u8 = 2;
    pub const PLUS_2: u8 = 3;
    pub const PENTAGON_128: u8 = 7;
    pub const PENTAGON_512: u8 = 13;
    pub const PENTAGON_1024: u8 = 14;
}

/// The creator's name and version come before its own data.
pub const CREATOR_NAME: usize = 32;
pub const CREATOR_HEADER: usize = CREATOR_NAME + 4;

pub mod cpu {
    pub const AFTER_EI: u8 = 1;
    pub const HALTED: u8 = 2;
    pub const SET_FLAGS: u8 = 4;
}

pub const RAM_COMPRESSED: u8 = 1;
pub const AY_IN_FULLER_BOX: u8 = 1;
pub const AY_ON_48K: u8 = 2;
pub const ISSUE_2: u8 = 1;

pub mod joystick {
    pub const ALWAYS_KEMPSTON: u8 = 1;
    pub const KEMPSTON: u8 = 0;
    pub const FULLER: u8 = 1;
    pub const CURSOR: u8 = 2;
    pub const SINCLAIR_1: u8 = 3;
    pub const NONE: u8 = 8;
}

pub const AMX_MOUSE: u8 = 1;
pub const KEMPSTON_MOUSE: u8 = 2;

pub mod beta {
    pub const CONNECTED: u8 = 1;
    pub const HAS_ROM: u8 = 2;
    pub const PAGED: u8 = 4;
    pub const STEPS_OUT: u8 = 16;
    pub const COMPRESSED: u8 = 32;
}

/// Of a disk or a tape.
pub mod medium {
    pub const EMBEDDED: u8 = 1;
    pub const COMPRESSED: u8 = 2;
    pub const WRITE_PROTECTED: u8 = 4;
}

pub const TRD: u8 = 0;
pub const SCL: u8 = 1;
pub const FDI: u8 = 2;
pub const UDI: u8 = 3;
pub const TAPE_EXTENSION: usize = 16;

pub fn is_szx(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn damaged(cause: &'static str) -> FormatError {
    FormatError::Damaged { format: "SZX snapshot", cause }
}
