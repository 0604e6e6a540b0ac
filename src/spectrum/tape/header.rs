//! The block that the ROM saves before a file.

use std::fmt;

use crate::spectrum::SCREEN_SIZE;

const MOST_STRAY_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Program,
    Numbers,
    Characters,
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: FileKind,
    pub name: [u8; 10],
    pub length: u16,
    /// Code's address, a program's first line, or in its high byte an array's name.
    pub parameter: u16,
    /// A program's length without its variables.
    pub lines_length: u16,
}

impl Header {
    /// From a block's flag, data and checksum. The ROM ignores stray bytes after those.
    pub fn of(block: &[u8]) -> Option<Self> {
        use FileKind::*;
        let (block, rest) = block.split_first_chunk::<19>()?;
        let [0, kind, name @ .., l0, l1, p0, p1, q0, q1, _] = *block else { return None };
        let is_sound = block.iter().fold(0, |parity, byte| parity ^ byte) == 0;
        if rest.len() > if is_sound { MOST_STRAY_BYTES } else { 0 } {
            return None;
        }
        Some(Self {
            kind: *[Program, Numbers, Characters, Code].get(usize::from(kind))?,
            name,
            length: u16::from_le_bytes([l0, l1]),
            parameter: u16::from_le_bytes([p0, p1]),
            lines_length: u16::from_le_bytes([q0, q1]),
        })
    }

    /// Without the codes for colours and places that names often hold.
    pub fn plain_name(&self) -> String {
        let (mut name, mut bytes) = (String::new(), self.name.into_iter());
        while let Some(byte) = bytes.next() {
            match byte {
                0x10..=0x15 => drop(bytes.next()),
                0x16 | 0x17 => drop(bytes.nth(1)),
                b' '..=b'~' => name.push(byte.into()),
                _ => {}
            }
        }
        name.trim().into()
    }

    pub fn is_screen(&self) -> bool {
        self.kind == FileKind::Code
            && self.parameter == 0x4000
            && usize::from(self.length) <= SCREEN_SIZE
    }
}

/// As the ROM shows it.
impl fmt::Display for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.plain_name();
        match self.kind {
            FileKind::Program => write!(formatter, "Program: {name}"),
            FileKind::Numbers => write!(formatter, "Number array: {name}"),
            FileKind::Characters => write!(formatter, "Character array: {name}"),
            FileKind::Code => write!(formatter, "Bytes: {name} {},{}", self.parameter, self.length),
        }
    }
}
