//! What our programs use of the 48K BASIC ROM: routines, system variables and tokens, under the
//! names that Spectrum programmers know them by.

// Routines.
pub const PRINT_A: u16 = 0x0010;
pub const GET_CHAR: u16 = 0x0018;
pub const NEXT_CHAR: u16 = 0x0020;
pub const BC_SPACES: u16 = 0x0030;
pub const KEY_SCAN: u16 = 0x028E;
pub const K_TEST: u16 = 0x031E;
pub const K_DECODE: u16 = 0x0333;
/// This and [`LD_BYTES`] leave through the error routine if SPACE is pressed.
pub const SA_BYTES: u16 = 0x04C2;
pub const LD_BYTES: u16 = 0x0556;
pub const ME_CONTRL_LOOP: u16 = 0x08D2;
pub const PO_MSG: u16 = 0x0C0A;
pub const CLS: u16 = 0x0D6B;
pub const CLS_LOWER: u16 = 0x0D6E;
pub const EDITOR: u16 = 0x0F2C;
pub const REMOVE_FP: u16 = 0x11A7;
pub const MAIN_4: u16 = 0x1303;
pub const REPORT_INVALID_DEVICE: u16 = 0x15C4;
pub const CHAN_OPEN: u16 = 0x1601;
pub const MAKE_ROOM: u16 = 0x1655;
pub const SET_MIN: u16 = 0x16B0;
pub const NEXT_ONE: u16 = 0x19B8;
pub const RECLAIM_1: u16 = 0x19E5;
pub const RECLAIM_2: u16 = 0x19E8;
pub const STMT_RET: u16 = 0x1B76;
pub const REPORT_BREAK: u16 = 0x1B7B;
pub const EXPT_1NUM: u16 = 0x1C82;
pub const EXPT_EXP: u16 = 0x1C8C;
pub const FIND_INT2: u16 = 0x1E99;
pub const TEST_ROOM: u16 = 0x1F05;
pub const PAUSE_1: u16 = 0x1F3D;
pub const BREAK_KEY: u16 = 0x1F54;
pub const STK_FETCH: u16 = 0x2BF1;
pub const ALPHA: u16 = 0x2C8D;
/// `ldir` and `ret`, the tail of a calculator routine. Through it the DOS reads the BASIC ROM.
pub const LDIR_AND_RET: u16 = 0x33C3;

// Tables.
pub const MAIN_KEYS: u16 = 0x0205;
/// The letter keys with SYMBOL SHIFT.
pub const SYMBOL_KEYS: u16 = 0x026A;
/// A byte that happens to be ENTER.
pub const EMPTY_LINE: u16 = 0x11B3;
pub const REPORTS: u16 = 0x1391;
pub const INITIAL_CHANNELS: u16 = 0x15AF;
pub const INITIAL_CHANNELS_LEN: u16 = 21;
pub const INITIAL_STREAMS: u16 = 0x15C6;
pub const INITIAL_STREAMS_LEN: u16 = 14;
pub const CHARACTER_SET: u16 = 0x3C00;

// Memory.
pub const SCREEN: u16 = super::display::PIXELS;
pub const SCREEN_LEN: u16 = 6912;
pub const PRINTER_BUFFER: u16 = 0x5B00;
/// Where the channel data begins on a machine with no interface.
pub const FIRST_FREE_BYTE: u16 = 0x5CB6;

// System variables.
/// 128 BASIC's copy of the paging port.
pub const BANKM: u16 = 0x5B5C;
pub const KSTATE: u16 = 0x5C00;
pub const LAST_K: u16 = 0x5C08;
pub const REPDEL: u16 = 0x5C09;
pub const STRMS: u16 = 0x5C10;
pub const CHARS: u16 = 0x5C36;
pub const RASP: u16 = 0x5C38;
pub const ERR_NR: u16 = 0x5C3A;
pub const FLAGS: u16 = 0x5C3B;
pub const ERR_SP: u16 = 0x5C3D;
pub const NEWPPC: u16 = 0x5C42;
pub const NSPPC: u16 = 0x5C44;
pub const PPC: u16 = 0x5C45;
pub const BORDCR: u16 = 0x5C48;
pub const VARS: u16 = 0x5C4B;
pub const CHANS: u16 = 0x5C4F;
pub const CURCHL: u16 = 0x5C51;
pub const PROG: u16 = 0x5C53;
pub const NXTLIN: u16 = 0x5C55;
pub const DATADD: u16 = 0x5C57;
pub const E_LINE: u16 = 0x5C59;
pub const CH_ADD: u16 = 0x5C5D;
pub const X_PTR: u16 = 0x5C5F;
pub const WORKSP: u16 = 0x5C61;
pub const STKBOT: u16 = 0x5C63;
pub const STKEND: u16 = 0x5C65;
pub const MEM: u16 = 0x5C68;
pub const DF_SZ: u16 = 0x5C6B;
pub const FLAGX: u16 = 0x5C71;
pub const UDG: u16 = 0x5C7B;
pub const P_POSN: u16 = 0x5C7F;
pub const PR_CC: u16 = 0x5C80;
pub const ATTR_P: u16 = 0x5C8D;
pub const ATTR_T: u16 = 0x5C8F;
pub const MEMBOT: u16 = 0x5C92;
pub const RAMTOP: u16 = 0x5CB2;
pub const P_RAMT: u16 = 0x5CB4;

// Bits of FLAGS and FLAGX.
pub const LETTER_MODE: u8 = 3;
pub const NEW_KEY: u8 = 5;
pub const RUNNING: u8 = 7;
pub const INPUT_MODE: u8 = 5;

// Values of ERR_NR.
pub const NO_ERROR: u8 = 0xFF;
pub const END_OF_FILE: u8 = 0x07;
pub const NONSENSE_IN_BASIC: u8 = 0x0B;
pub const INVALID_STREAM: u8 = 0x17;
pub const PARAMETER_ERROR: u8 = 0x19;
pub const TAPE_LOADING_ERROR: u8 = 0x1A;

pub const LOWER_SCREEN: u8 = 0;
pub const UPPER_SCREEN: u8 = 2;
/// What BASIC keeps in the I register.
pub const BASIC_I: u8 = 0x3F;

// Keys as KEY_SCAN numbers them.
pub const CAPS_SHIFT: u8 = 0x27;
pub const SYMBOL_SHIFT: u8 = 0x18;

// Characters and tokens.
/// What a comma in PRINT or INPUT sends.
pub const COMMA_CONTROL: u8 = 0x06;
pub const ENTER: u8 = 0x0D;
/// Precedes the five bytes of a number's hidden form.
pub const NUMBER: u8 = 0x0E;
pub const END_MARKER: u8 = 0x80;
/// Clears the bit in which a small letter differs from its capital.
pub const CAPITALS: u8 = 0xDF;

pub mod token {
    pub const FIRST: u8 = 0xA5;
    pub const RND: u8 = 0xA5;
    pub const SCREEN: u8 = 0xAA;
    pub const CODE: u8 = 0xAF;
    pub const PEEK: u8 = 0xBE;
    pub const LINE: u8 = 0xCA;
    pub const CAT: u8 = 0xCF;
    pub const FORMAT: u8 = 0xD0;
    pub const MOVE: u8 = 0xD1;
    pub const ERASE: u8 = 0xD2;
    pub const OPEN: u8 = 0xD3;
    pub const CLOSE: u8 = 0xD4;
    pub const MERGE: u8 = 0xD5;
    pub const VERIFY: u8 = 0xD6;
    pub const DATA: u8 = 0xE4;
    pub const NEW: u8 = 0xE6;
    pub const REM: u8 = 0xEA;
    pub const GO_TO: u8 = 0xEC;
    pub const LOAD: u8 = 0xEF;
    pub const LIST: u8 = 0xF0;
    pub const POKE: u8 = 0xF4;
    pub const RUN: u8 = 0xF7;
    pub const SAVE: u8 = 0xF8;
    pub const RETURN: u8 = 0xFE;
    pub const COPY: u8 = 0xFF;
}
