//! Text for the terminal: decoding a user's own, making it safe to show, and plurals.

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use crate::snake::decode_text as decode;

/// Replaces control and text-direction characters, which could move the cursor or reorder a line.
pub fn printable(text: &str) -> String {
    let steers_text = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || steers_text(c) { '?' } else { c }).collect()
}

/// As [`printable`], but keeps line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A number with the right form of its noun: "1 foot", "2 feet".
pub fn count(number: impl Display, one: &str, many: &str) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { many })
}

/// Writes a notice or a refusal to standard error. If that has gone, there is nobody to tell.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "zxsnake: {}", printable_lines(message));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_defused_and_letters_kept() {
        assert_eq!(printable("\x1b[2Jзмея\u{202E}\n"), "?[2Jзмея??");
        assert_eq!(printable_lines("a\x07\nb"), "a?\nb");
    }
}
