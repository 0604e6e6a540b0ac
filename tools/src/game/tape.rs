//! The game's tape: a BASIC loader, the picture and the code.

use crate::asm::Program;
use crate::basic;
use crate::platform::basic::{FIRST_FREE_BYTE, SCREEN};

use super::memory::RAMTOP;

// What a header announces.
const PROGRAM: u8 = 0;
pub const CODE: u8 = 3;
/// The last word of a CODE file's header, as the ROM writes it.
pub const UNUSED_PARAMETER: u16 = 0x8000;

// The first byte of a block.
pub const HEADER: u8 = 0x00;
pub const DATA: u8 = 0xFF;

const LOADER_LINE: u16 = 10;
/// On a machine with no interface, the low byte of the upper screen's output routine.
const SCREEN_OUTPUT: u16 = FIRST_FREE_BYTE + 5;
/// With this low byte, the routine is a `ret` in the ROM.
const PRINT_NOTHING: u8 = 0x6F;

/// The bytes of a `.tap` file.
pub fn image(game: &Program, picture: &[u8]) -> Vec<u8> {
    let loader = loader(game.address("tape_entry"));
    [
        file(PROGRAM, [LOADER_LINE, loader.len() as u16], &loader),
        file(CODE, [SCREEN, UNUSED_PARAMETER], picture),
        file(CODE, [game.origin, UNUSED_PARAMETER], &game.bytes),
    ]
    .concat()
}

/// The POKE silences the upper screen, so that the next file's name does not spoil the picture.
fn loader(entry: u16) -> Vec<u8> {
    let source = format!(
        "BORDER 0 : PAPER 0 : INK 0 : CLEAR {RAMTOP} : LOAD \"\" SCREEN$ : \
         POKE {SCREEN_OUTPUT} , {PRINT_NOTHING} : LOAD \"\" CODE : RANDOMIZE USR {entry}"
    );
    basic::line(LOADER_LINE, &source)
}

fn file(kind: u8, parameters: [u16; 2], contents: &[u8]) -> Vec<u8> {
    let words = [contents.len() as u16, parameters[0], parameters[1]].map(u16::to_le_bytes);
    let header = [&[kind][..], b"SNAKE     ", words.as_flattened()].concat();
    [block(HEADER, &header), block(DATA, contents)].concat()
}

fn block(flag: u8, contents: &[u8]) -> Vec<u8> {
    let parity = contents.iter().fold(flag, |parity, byte| parity ^ byte);
    [&(contents.len() as u16 + 2).to_le_bytes()[..], &[flag], contents, &[parity]].concat()
}
