//! The game's tape: a BASIC loader, the picture and the code.

use crate::asm::Program;
use crate::basic;

use super::memory::RAMTOP;

// What a header announces.
const PROGRAM: u8 = 0;
pub const CODE: u8 = 3;

// The first byte of a block.
pub const HEADER: u8 = 0x00;
pub const DATA: u8 = 0xFF;

const LOADER_LINE: u16 = 10;

/// The bytes of a `.tap` file.
pub fn image(game: &Program, picture: &[u8]) -> Vec<u8> {
    let loader = loader(game.address("tape_entry"));
    [
        file(PROGRAM, [LOADER_LINE, loader.len() as u16], &loader),
        file(CODE, [0x4000, 0x8000], picture),
        file(CODE, [game.origin, 0x8000], &game.bytes),
    ]
    .concat()
}

/// The POKE silences the upper screen, so that the next file's name does not spoil the picture.
fn loader(entry: u16) -> Vec<u8> {
    let source = format!(
        "BORDER 0 : PAPER 0 : INK 0 : CLEAR {RAMTOP} : LOAD \"\" SCREEN$ : POKE 23739 , 111 : \
         LOAD \"\" CODE : RANDOMIZE USR {entry}"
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
