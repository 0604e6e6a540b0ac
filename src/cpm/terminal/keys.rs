//! What the keys that have no ASCII code send to a program.

use super::{Dialect, ESC, Terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Right,
    Left,
    PageUp,
    PageDown,
    Backspace,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Arrows {
    /// Ctrl-E, X, D and S, as most editors have them
    Wordstar,
    /// 8, 2, 6 and 4, as on a keypad
    Digits,
    /// What the arrows of the program's terminal send
    Terminal,
}

impl Terminal {
    /// Without the user's choice of `arrows`, it gives what such a program is likeliest to expect.
    pub fn code_of(&self, key: Key, arrows: Option<Arrows>, is_editor: bool) -> Vec<u8> {
        let dialect = self.decoder.dialect;
        let arrows = arrows.unwrap_or(match dialect {
            _ if is_editor => Arrows::Wordstar,
            // Games for these are played on the keypad, where the H19 also has its arrows.
            Some(Dialect::H19 | Dialect::Adm3a) => Arrows::Digits,
            _ => Arrows::Terminal,
        });
        let way = key as usize;
        match (key, arrows, dialect) {
            (Key::PageUp, Arrows::Wordstar, _) => vec![0x12],
            (Key::PageDown, Arrows::Wordstar, _) => vec![0x03],
            (Key::Delete, Arrows::Wordstar, _) => vec![0x07],
            (Key::Backspace, Arrows::Wordstar, _) | (Key::Delete, ..) => vec![0x7F],
            (Key::Backspace, ..) => vec![0x08],
            (Key::PageUp | Key::PageDown, ..) | (_, Arrows::Terminal, None) => Vec::new(),
            (_, Arrows::Wordstar, _) => vec![b"\x05\x18\x04\x13"[way]],
            (_, Arrows::Digits, _) => vec![b"8264"[way]],
            (.., Some(Dialect::H19)) => vec![ESC, b"ABCD"[way]],
            (.., Some(Dialect::Ansi)) => vec![ESC, b'[', b"ABCD"[way]],
            (.., Some(Dialect::Adm3a)) => vec![b"\x0B\x0A\x0C\x08"[way]],
            (.., Some(Dialect::Pcw)) => vec![b"\x1F\x1E\x06\x01"[way]],
        }
    }
}
