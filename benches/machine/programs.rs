//! The programs that are timed. Each calls [`MARK`] before and after its work.

use zxsnake::spectrum::{Machine, Model, Snapshot};

/// A routine that sends `!` to the 128K's serial port, where another emulator can be watched for it.
pub const MARK: u16 = 0x8100;
const CODE: u16 = 0x8000;

pub struct Program {
    pub name: &'static str,
    /// A 48K at the first mark. All that the program needs lies from 5800 to 81FF.
    pub start: Snapshot,
}

/// Rotates the whole screen a pixel, and stripes the border, 1,000 times over.
#[rustfmt::skip]
const SCROLL: &[u8] = &[
    0x11, 0xE8, 0x03,       //        LD DE,1000
    0x21, 0xFF, 0x57,       // again: LD HL,57FF
    0x06, 0x20,             // line:  LD B,32
    0xCB, 0x16, 0x2B,       // byte:  RL (HL); DEC HL
    0x10, 0xFB,             //        DJNZ byte
    0x7D, 0x07, 0x07, 0x07, //        LD A,L; RLCA; RLCA; RLCA
    0xE6, 0x07, 0xD3, 0xFE, //        AND 7; OUT (FE),A
    0xCB, 0x74, 0x20, 0xED, //        BIT 6,H; JR NZ,line
    0x1B, 0x7A, 0xB3,       //        DEC DE; LD A,D; OR E
    0x20, 0xE5, 0xC9,       //        JR NZ,again; RET
];

/// Takes the CRC-16 of the ROM, bit by bit, 25 times over.
#[rustfmt::skip]
const CHECKSUM: &[u8] = &[
    0x0E, 0x19,             //        LD C,25
    0x11, 0x00, 0x00,       // again: LD DE,0
    0x1A, 0xAC, 0x67,       // byte:  LD A,(DE); XOR H; LD H,A
    0x06, 0x08,             //        LD B,8
    0x29, 0x30, 0x08,       // bit:   ADD HL,HL; JR NC,next
    0x7C, 0xEE, 0x10, 0x67, //        H ^= 10
    0x7D, 0xEE, 0x21, 0x6F, //        L ^= 21
    0x10, 0xF3,             // next:  DJNZ bit
    0x13, 0xCB, 0x72,       //        INC DE; BIT 6,D
    0x28, 0xE9,             //        JR Z,byte
    0x0D, 0x20, 0xE3, 0xC9, //        DEC C; JR NZ,again; RET
];

/// A DOS ROM that reads the sectors of track 0 over and over.
#[rustfmt::skip]
pub const READ_FOR_EVER: &[u8] = &[
    0x3E, 0x08, 0xD3, 0x1F,             // again: Restore, loading the head
    0xDB, 0xFF, 0x17, 0x30, 0xFB,       //        until INTRQ
    0x3E, 0x01, 0xD3, 0x5F,             //        from sector 1
    0x21, 0x00, 0x90, 0x0E, 0x7F,       //        to 9000
    0x3E, 0x90, 0xD3, 0x1F,             //        Read sectors
    0xDB, 0xFF, 0xE6, 0xC0, 0x28, 0xFA, // wait:  until DRQ or INTRQ
    0xFA, 0x00, 0x00,                   //        JP M,again
    0xED, 0xA2, 0x18, 0xF3,             //        INI; JR wait
];

pub fn all() -> Vec<Program> {
    let machine_code = format!("RANDOMIZE USR {CODE}");
    let basic = "FOR i=1 TO 700: PLOT i/3,88+80*SIN (i/20): PRINT AT 0,0;i: NEXT i";
    vec![
        program("BASIC", basic, &[]),
        program("scrolling", &format!("LIST: CIRCLE 128,88,80: {machine_code}"), SCROLL),
        program("checksum", &machine_code, CHECKSUM),
    ]
}

/// Types the program into a Spectrum, and runs it as far as its first mark.
fn program(name: &'static str, statements: &str, code: &[u8]) -> Program {
    let mut machine = Machine::bare(Model::Sinclair48);
    machine.run_frames(100);
    machine.poke(CODE, code);
    machine.poke(MARK, &mark_routine());
    let mark = format!("RANDOMIZE USR {MARK}");
    let line = format!("1 CLEAR {}: {mark}: {statements}: {mark}", CODE - 1);
    machine.type_text(&format!("{line}\nRUN\n")).unwrap();
    machine.run_until(MARK, 1000).unwrap();
    Program { name, start: machine.snapshot() }
}

/// The line is bit 3 of the AY's register 14: a start bit, eight bits, a stop.
fn mark_routine() -> Vec<u8> {
    let write = |port: u8, value: u8| [0x01, 0xFD, port, 0x3E, value, 0xED, 0x79];
    let bits = [0].into_iter().chain((0..8).map(|bit| b'!' >> bit & 1)).chain([1, 1]);
    let sent = bits.flat_map(|bit| write(0xBF, if bit == 1 { 0xFE } else { 0xF6 }));
    write(0xFF, 14).into_iter().chain(sent).chain([0xC9]).collect()
}
