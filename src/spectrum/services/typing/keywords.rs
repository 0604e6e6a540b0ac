//! BASIC's keywords, as the keys of a 48K bear them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::spectrum::basic::spelled_length;
use crate::spectrum::{Chord, Key};

/// Each key with its keywords: alone in K mode, with SYMBOL SHIFT, in extended mode, and in
/// extended mode with SYMBOL SHIFT.
#[rustfmt::skip]
const LEGENDS: [(Key, [&str; 4]); 36] = [
    (Key::A,  ["NEW",       "STOP", "READ",    ""]),
    (Key::B,  ["BORDER",    "",     "BIN",     "BRIGHT"]),
    (Key::C,  ["CONTINUE",  "",     "LPRINT",  "PAPER"]),
    (Key::D,  ["DIM",       "STEP", "DATA",    ""]),
    (Key::E,  ["REM",       ">=",   "TAN",     "ATN"]),
    (Key::F,  ["FOR",       "TO",   "SGN",     ""]),
    (Key::G,  ["GO TO",     "THEN", "ABS",     ""]),
    (Key::H,  ["GO SUB",    "",     "SQR",     "CIRCLE"]),
    (Key::I,  ["INPUT",     "AT",   "CODE",    "IN"]),
    (Key::J,  ["LOAD",      "",     "VAL",     "VAL$"]),
    (Key::K,  ["LIST",      "",     "LEN",     "SCREEN$"]),
    (Key::L,  ["LET",       "",     "USR",     "ATTR"]),
    (Key::M,  ["PAUSE",     "",     "PI",      "INVERSE"]),
    (Key::N,  ["NEXT",      "",     "INKEY$",  "OVER"]),
    (Key::O,  ["POKE",      "",     "PEEK",    "OUT"]),
    (Key::P,  ["PRINT",     "",     "TAB",     ""]),
    (Key::Q,  ["PLOT",      "<=",   "SIN",     "ASN"]),
    (Key::R,  ["RUN",       "",     "INT",     "VERIFY"]),
    (Key::S,  ["SAVE",      "NOT",  "RESTORE", ""]),
    (Key::T,  ["RANDOMIZE", "",     "RND",     "MERGE"]),
    (Key::U,  ["IF",        "OR",   "CHR$",    ""]),
    (Key::V,  ["CLS",       "",     "LLIST",   "FLASH"]),
    (Key::W,  ["DRAW",      "<>",   "COS",     "ACS"]),
    (Key::X,  ["CLEAR",     "",     "EXP",     "INK"]),
    (Key::Y,  ["RETURN",    "AND",  "STR$",    ""]),
    (Key::Z,  ["COPY",      "",     "LN",      "BEEP"]),
    (Key::N1, ["",          "",     "",        "DEF FN"]),
    (Key::N2, ["",          "",     "",        "FN"]),
    (Key::N3, ["",          "",     "",        "LINE"]),
    (Key::N4, ["",          "",     "",        "OPEN #"]),
    (Key::N5, ["",          "",     "",        "CLOSE #"]),
    (Key::N6, ["",          "",     "",        "MOVE"]),
    (Key::N7, ["",          "",     "",        "ERASE"]),
    (Key::N8, ["",          "",     "",        "POINT"]),
    (Key::N9, ["",          "",     "",        "CAT"]),
    (Key::N0, ["",          "",     "",        "FORMAT"]),
];

/// What has been typed of the current line, as far as it decides whether letters are a keyword.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Line {
    in_string: bool,
    in_remark: bool,
    in_name: bool,
}

struct Keyword {
    name: &'static str,
    /// The characters of the text that spell it, with the spaces around them.
    length: usize,
    chords: Vec<Chord>,
}

impl Line {
    /// Takes a keyword or else one character from `text`, and returns the chords that enter it.
    pub fn take(&mut self, text: &mut VecDeque<char>, keyword_mode: bool) -> Vec<Chord> {
        // The editor knows best: TR-DOS commands follow a REM, and the user may have typed too.
        if keyword_mode {
            *self = Self::default();
        }
        if let Some(keyword) = self.keyword(text.make_contiguous(), keyword_mode) {
            text.drain(..keyword.length);
            *self = Self { in_remark: keyword.name == "REM", ..Self::default() };
            return keyword.chords;
        }
        let Some(character) = text.pop_front() else { return Vec::new() };
        self.in_string ^= character == '"';
        self.in_name =
            character.is_ascii_alphabetic() || self.in_name && character.is_ascii_digit();
        if character == '\n' {
            *self = Self::default();
        }
        Chord::for_char(character)
    }

    /// The longest keyword with which `text` begins.
    fn keyword(&self, text: &[char], keyword_mode: bool) -> Option<Keyword> {
        if self.in_string || self.in_remark {
            return None;
        }
        let spaces = |from: usize| text[from..].iter().take_while(|&&c| c == ' ').count();
        let start = spaces(0);
        let legends = LEGENDS.iter().flat_map(|&(key, names)| {
            names.into_iter().enumerate().map(move |(column, name)| (key, column, name))
        });
        legends
            .filter(|&(_, column, name)| !name.is_empty() && (column > 0 || keyword_mode))
            .filter_map(|(key, column, name)| {
                let end = start + spelled_length(name, &text[start..])?;
                let joins_before =
                    self.in_name && start == 0 && name.starts_with(char::is_alphabetic);
                let joins_after = !keyword_mode
                    && name.ends_with(char::is_alphabetic)
                    && text.get(end).is_some_and(char::is_ascii_alphabetic);
                (!joins_before && !joins_after).then(|| Keyword {
                    name,
                    length: end + spaces(end),
                    chords: chords(key, column),
                })
            })
            .max_by_key(|keyword| keyword.name.len())
    }
}

fn chords(key: Key, column: usize) -> Vec<Chord> {
    match column {
        0 => vec![Chord::plain(key)],
        1 => vec![Chord::symbol(key)],
        2 => vec![Chord::EXTEND, Chord::plain(key)],
        _ => vec![Chord::EXTEND, Chord::symbol(key)],
    }
}
