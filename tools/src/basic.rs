//! Lines of Sinclair BASIC as they lie in memory, for the loaders of tapes and disks.

use crate::platform::basic::token;

const KEYWORDS: [(&str, u8); 13] = [
    ("SCREEN$", token::SCREEN),
    ("CODE", token::CODE),
    ("VAL", 0xB0),
    ("PEEK", token::PEEK),
    ("USR", 0xC0),
    ("INK", 0xD9),
    ("PAPER", 0xDA),
    ("BORDER", 0xE7),
    ("REM", token::REM),
    ("LOAD", token::LOAD),
    ("POKE", token::POKE),
    ("RANDOMIZE", 0xF9),
    ("CLEAR", 0xFD),
];

/// `source` has a space between each two words. Numbers become `VAL "..."`, which needs no hidden
/// floating-point form.
pub fn line(number: u16, source: &str) -> Vec<u8> {
    numbered(number, &tokens(source))
}

/// A line that calls `code`, which follows in a REM, with its address in BC.
pub fn line_that_runs(number: u16, code: &[u8]) -> Vec<u8> {
    const NUMBER_AND_LENGTH: usize = 4;
    let call = |offset: usize| {
        tokens(&format!("RANDOMIZE USR ( PEEK 23635 + 256 * PEEK 23636 + {offset} ) : REM"))
    };
    // Any offset of two digits gives the same length.
    let offset = NUMBER_AND_LENGTH + call(10).len();
    numbered(number, &[&call(offset), code].concat())
}

fn tokens(source: &str) -> Vec<u8> {
    let token = |word: &str| KEYWORDS.iter().find(|keyword| keyword.0 == word).map(|found| found.1);
    let encode = |word: &str| match (token(word), word.parse::<u16>()) {
        (Some(token), _) => vec![token],
        (_, Ok(number)) => {
            token("VAL").into_iter().chain(format!("\"{number}\"").bytes()).collect()
        }
        _ => word.as_bytes().to_vec(),
    };
    source.split(' ').flat_map(encode).collect()
}

fn numbered(number: u16, text: &[u8]) -> Vec<u8> {
    [&number.to_be_bytes()[..], &(text.len() as u16 + 1).to_le_bytes(), text, b"\r"].concat()
}
