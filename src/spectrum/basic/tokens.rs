//! The keywords, and the bytes that stand for them.

pub const SPECTRUM: u8 = 0xA3;
pub const PLAY: u8 = 0xA4;
pub const RND: u8 = 0xA5;
pub const PI: u8 = 0xA7;
pub const FN: u8 = 0xA8;
pub const SIN: u8 = 0xB2;
pub const USR: u8 = 0xC0;
pub const NOT: u8 = 0xC3;
pub const BIN: u8 = 0xC4;
pub const OR: u8 = 0xC5;
pub const AND: u8 = 0xC6;
pub const THEN: u8 = 0xCB;
pub const TO: u8 = 0xCC;
pub const STEP: u8 = 0xCD;
pub const DEF_FN: u8 = 0xCE;
pub const INK: u8 = 0xD9;
pub const OVER: u8 = 0xDE;
pub const READ: u8 = 0xE3;
pub const DIM: u8 = 0xE9;
pub const REM: u8 = 0xEA;
pub const FOR: u8 = 0xEB;
pub const LET: u8 = 0xF1;
pub const NEXT: u8 = 0xF3;
const RANDOMIZE: u8 = 0xF9;

/// From `SPECTRUM` on. The first two are the 128K's, and are user-defined graphics on a 48K.
#[rustfmt::skip]
const KEYWORDS: [&str; 93] = [
    "SPECTRUM", "PLAY", "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB",
    "VAL$", "CODE", "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT",
    "SQR", "SGN", "ABS", "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=",
    "<>", "LINE", "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #",
    "CLOSE #", "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE",
    "OVER", "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER",
    "CONTINUE", "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE",
    "NEXT", "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR",
    "RETURN", "COPY",
];

pub fn keyword(token: u8) -> Option<&'static str> {
    Some(KEYWORDS[usize::from(token.checked_sub(SPECTRUM)?)])
}

pub fn is_command(token: u8) -> bool {
    token >= DEF_FN || matches!(token, SPECTRUM | PLAY)
}

/// Whether LIST prints a space before it.
pub fn has_space_before(token: u8) -> bool {
    (token >= OR || is_command(token))
        && keyword(token).is_some_and(|word| word.starts_with(char::is_alphabetic))
}

/// Whether LIST prints a space after it.
pub fn has_space_after(token: u8) -> bool {
    let ends_as_word =
        |word: &str| word.ends_with(|last: char| last.is_alphabetic() || last == '$');
    !(RND..=PI).contains(&token) && keyword(token).is_some_and(ends_as_word)
}

/// Each token whose keyword `text` begins with, and how many characters spell it.
pub fn spelled_by(text: &[char]) -> impl Iterator<Item = (u8, usize)> {
    let keywords = (SPECTRUM..=u8::MAX).zip(KEYWORDS).chain([(RANDOMIZE, "RANDOMISE")]);
    keywords.filter_map(|(token, keyword)| Some((token, spelled_length(keyword, text)?)))
}

/// How many characters at the start of `text` spell `keyword`, in either case and with or without
/// the space inside it.
pub fn spelled_length(keyword: &str, text: &[char]) -> Option<usize> {
    keyword.chars().try_fold(0, |length, wanted| {
        if text.get(length).is_some_and(|found| found.eq_ignore_ascii_case(&wanted)) {
            Some(length + 1)
        } else {
            (wanted == ' ').then_some(length)
        }
    })
}
