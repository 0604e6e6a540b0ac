//! Text for people to read: making a user's own safe to show, plurals and lists; and numbers as
//! they write them.

use std::fmt::Display;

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

/// As in "1 round" and "2 rounds".
pub fn counted(number: impl Display, noun: &str) -> String {
    count(number, noun, &format!("{noun}s"))
}

/// Two capital digits for each byte, with `between` between the pairs.
pub fn hex(bytes: &[u8], between: &str) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(between)
}

/// As programmers write one: 32768, 0x8000, $8000, #8000, 8000h or %1010.
pub fn parse_number(text: &str) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    let prefixed = ["0x", "$", "#"].iter().find_map(|prefix| text.strip_prefix(prefix));
    match (prefixed.or(text.strip_suffix('h')), text.strip_prefix('%')) {
        (Some(hexadecimal), _) => u32::from_str_radix(hexadecimal, 16).ok(),
        (None, Some(binary)) => u32::from_str_radix(binary, 2).ok(),
        (None, None) => text.parse().ok(),
    }
}

/// As in "A, B and C".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A [number](parse_number) that is an address.
pub fn parse_address(text: &str) -> Result<u16, String> {
    let number = parse_number(text).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| "an address is from 0 to 65535, such as 32768, 0x8000 or 8000h".into())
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
