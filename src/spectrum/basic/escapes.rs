//! The Spectrum's characters as text. What has no character of its own begins with a backslash, in
//! the notation of zmakebas as far as that goes.

use super::numbers::{self, Value};
use super::tokens;
use crate::text::hex;

const POUND: u8 = 0x60;
const COPYRIGHT: u8 = 0x7F;
/// The codes from 80 on. The first is blank, and is told from a space by its escape.
const BLOCKS: &str = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█";
const FIRST_BLOCK: u8 = 0x80;
const FIRST_UDG: u8 = 0x90;

pub enum Escape {
    Byte(u8),
    /// `\{#F3C9}`
    Bytes(Vec<u8>),
    /// `\{=5}`: a number's hidden value, whatever its digits say.
    Value(Value),
    /// `\{}`: nothing. Digits before it get no hidden value, and a REM before it is a plain one.
    Separator,
}

/// What a word processor or a web page puts in place of the plain character.
pub fn plain(character: char) -> char {
    match character {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        '↑' => '^',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

pub fn code_of(character: char) -> Option<u8> {
    match character {
        ' '..='~' => Some(character as u8),
        '£' => Some(POUND),
        '©' => Some(COPYRIGHT),
        _ => (FIRST_BLOCK..).zip(BLOCKS.chars()).find(|it| it.1 == character).map(|it| it.0),
    }
}

/// A byte of a string or a remark.
pub fn spell(byte: u8) -> String {
    match byte {
        b'\\' => r"\\".into(),
        POUND => "£".into(),
        COPYRIGHT => "©".into(),
        b' '..=b'~' => char::from(byte).into(),
        0x81..FIRST_UDG => BLOCKS.chars().skip((byte - FIRST_BLOCK).into()).take(1).collect(),
        FIRST_UDG..=tokens::PLAY => format!("\\{}", char::from(b'a' + (byte - FIRST_UDG))),
        _ => escape(byte),
    }
}

/// A string, with its quotes.
pub fn quoted(bytes: &[u8]) -> String {
    let text: String = bytes.iter().map(|&byte| spell(byte)).collect();
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A byte that must stay itself, wherever it stands.
fn escape(byte: u8) -> String {
    match tokens::keyword(byte) {
        Some(keyword) => format!("\\{{{keyword}}}"),
        None => format!("\\{{{byte}}}"),
    }
}

pub fn escape_bytes(bytes: &[u8]) -> String {
    match bytes {
        [] => String::new(),
        [byte] => escape(*byte),
        _ => format!("\\{{#{}}}", hex(bytes, "")),
    }
}

pub fn escape_value(value: Value) -> String {
    match numbers::exact_decimal(value) {
        Some(number) => format!("\\{{={number}}}"),
        None => format!("\\{{=#{}}}", hex(&value, "")),
    }
}

/// The escape that follows a backslash, and its length. A backslash that begins none is itself.
pub fn read(text: &[char]) -> Result<(Escape, usize), String> {
    let column = |c: char| " '.:".find(c).map(|pixels| [0, 1, 4, 5][pixels]);
    let (byte, length) = match *text {
        ['{', ..] => return in_braces(text),
        [letter @ ('a'..='u' | 'A'..='U'), ..] => {
            (FIRST_UDG + (letter.to_ascii_lowercase() as u8 - b'a'), 1)
        }
        ['*', ..] => (COPYRIGHT, 1),
        [itself @ ('\\' | '@'), ..] => (itself as u8, 1),
        [left, right, ..] => match (column(left), column(right)) {
            (Some(left), Some(right)) => (FIRST_BLOCK + 2 * left + right, 2),
            _ => (b'\\', 0),
        },
        _ => (b'\\', 0),
    };
    Ok((Escape::Byte(byte), length))
}

fn in_braces(text: &[char]) -> Result<(Escape, usize), String> {
    const LONGEST: usize = 1024;
    let end = text.iter().take(LONGEST).position(|&c| c == '}').ok_or(r"\{ has no closing }")?;
    let inside = &text[1..end];
    let written: String = inside.iter().collect();
    let escape = if written.is_empty() {
        Some(Escape::Separator)
    } else if let Some(bytes) = written.strip_prefix("=#") {
        from_hex(bytes).and_then(|bytes| bytes.try_into().ok()).map(Escape::Value)
    } else if let Some(number) = written.strip_prefix('=') {
        number.parse().ok().and_then(numbers::from_f64).map(Escape::Value)
    } else if let Some(bytes) = written.strip_prefix('#') {
        from_hex(bytes).map(Escape::Bytes)
    } else if let Some(digits) = written.strip_prefix("0x") {
        u8::from_str_radix(digits, 16).ok().map(Escape::Byte)
    } else {
        let keyword = || tokens::spelled_by(inside).find(|it| it.1 == inside.len()).map(|it| it.0);
        written.parse().ok().or_else(keyword).map(Escape::Byte)
    };
    let unknown = || format!(r"\{{{written}}} is not a code from 0 to 255, a keyword or a value");
    Ok((escape.ok_or_else(unknown)?, end + 1))
}

pub fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16));
    let digits: Vec<_> = digits.collect::<Option<_>>()?;
    let (pairs, odd) = digits.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|[high, low]| (high * 16 + low) as u8).collect())
}
