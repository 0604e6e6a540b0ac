//! Text as the game stores it.
//!
//! A text may have several lines, and fields that are filled in as it is printed. A field names
//! its kind and an address, which is a label, a number or their sum, as in `{word bets+2}`.
//!
//! | Kind | Prints |
//! |---|---|
//! | `byte`, `word` | the number there |
//! | `name` | the eight characters there, without the spaces that pad them |
//! | `snake` | the name of the snake whose slot number is there |
//! | `text` | the one-line text whose address is there |

use crate::asm::*;
use crate::game::font::Face;

use super::syllables;

pub const END: u8 = 0;
pub const NEW_LINE: u8 = 1;
pub const FIRST_FIELD: u8 = 2;
/// Each kind of field, in the order of their codes, with a wide example of it.
pub const FIELDS: [(&str, &str); 5] =
    [("byte", "00"), ("word", "0000"), ("name", "MMMMMMMM"), ("snake", "MMMMMMMM"), ("text", "")];

enum Piece<'a> {
    Words(&'a str),
    Field { kind: usize, address: &'a str },
}

fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    text.split(['{', '}']).enumerate().map(|(index, piece)| match piece.split_once(' ') {
        Some((kind, address)) if index % 2 == 1 => {
            let kind = FIELDS.iter().position(|field| field.0 == kind);
            Piece::Field { kind: kind.unwrap_or_else(|| panic!("unknown field {piece}")), address }
        }
        _ => Piece::Words(piece),
    })
}

/// `source` is where the text is written, for the error if a field's label is misspelt.
pub fn emit(asm: &mut Asm, text: &str, source: Source) {
    let lines = |words: &str| words.split('\n').map(syllables::encode).collect::<Vec<_>>();
    let term =
        |term: &str| term.parse().map_or_else(|_| Expr::Label(term.into(), source), Expr::Number);
    for piece in pieces(text) {
        match piece {
            Piece::Words(words) => asm.db(lines(words).join(&NEW_LINE)),
            Piece::Field { kind, address } => {
                let sum = address.split('+').map(term).reduce(|sum, term| sum + term);
                asm.db([FIRST_FIELD + kind as u8]).dw(sum)
            }
        };
    }
    asm.db([END]);
}

/// The pixels across that the longest line may need.
pub fn width(text: &str, face: Face) -> usize {
    let piece_width = |piece| match piece {
        Piece::Words(words) => face.width(words),
        Piece::Field { kind, .. } => face.width(FIELDS[kind].1),
    };
    text.lines().map(|line| pieces(line).map(piece_width).sum()).max().unwrap_or(0)
}

/// Breaks plain text into lines of at most `limit` pixels.
pub fn wrap(text: &str, limit: usize) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        let mut in_field = false;
        let between_words = |character| {
            in_field = character == '{' || in_field && character != '}';
            character == ' ' && !in_field
        };
        for word in paragraph.split(between_words) {
            let longer = format!("{line} {word}").trim_start().to_owned();
            if width(&longer, Face::Plain) <= limit {
                line = longer;
            } else {
                lines.push(std::mem::replace(&mut line, word.to_owned()));
            }
        }
        lines.push(line);
    }
    lines.join("\n")
}
