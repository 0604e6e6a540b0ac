//! A `.scr`: the screen's memory. It opens as a 48K that does nothing but show it.

use crate::spectrum::{Model, Registers, SCREEN_SIZE, Snapshot};

/// What a +3 puts before each file on its disks.
const PLUS_3_SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const PLUS_3_HEADER: usize = 128;
const BITMAP_SIZE: usize = 6144;
const BLACK_ON_WHITE: u8 = 0x38;
const HALT: u8 = 0x76;

/// One that is named as a screen may also lack its attributes.
pub fn read_scr(bytes: &[u8], is_named: bool) -> Option<Snapshot> {
    let bytes =
        if bytes.starts_with(PLUS_3_SIGNATURE) { bytes.get(PLUS_3_HEADER..)? } else { bytes };
    if !(bytes.len() == SCREEN_SIZE || is_named && bytes.len() == BITMAP_SIZE) {
        return None;
    }
    let registers = Registers { pc: 0x8000, sp: 0xFF00, i: 0x3F, im: 1, ..Registers::default() };
    let mut snapshot = Snapshot { registers, ..Snapshot::new(Model::Sinclair48) };
    snapshot.poke(0x4000, &[BLACK_ON_WHITE; SCREEN_SIZE]);
    snapshot.poke(0x4000, bytes);
    snapshot.poke(registers.pc, &[HALT]);
    Some(snapshot)
}
