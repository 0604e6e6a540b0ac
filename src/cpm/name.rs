//! File names of eight and three characters, and how the CCP reads them from a command.

use std::fmt;

use super::Letter;

const STEM: usize = 8;
const WILDCARD: u8 = b'?';

/// In capitals, padded with spaces, and without attributes. With `?` in it, it is a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(pub(super) [u8; 11]);

impl Name {
    pub const ANY: Self = Self([WILDCARD; 11]);
    pub const BLANK: Self = Self([b' '; 11]);

    /// `None` if a part is too long, or no file can have this name.
    pub fn new(stem: &str, kind: &str) -> Option<Self> {
        let padded = format!("{stem:8}{kind:3}").to_ascii_uppercase();
        Some(Self(padded.as_bytes().try_into().ok()?)).filter(|name| name.is_valid())
    }

    /// From an FCB or a directory entry, where the top bits are attributes.
    pub(super) fn from_field(field: &[u8]) -> Self {
        Self(std::array::from_fn(|index| (field[index] & 0x7F).to_ascii_uppercase()))
    }

    /// Whether a file can be called so.
    pub fn is_valid(self) -> bool {
        let is_allowed = |byte: &u8| matches!(byte, b' '..=b'~') && !b"?*".contains(byte);
        self.0[0] != b' ' && self.0.iter().all(is_allowed)
    }

    pub fn matches(self, pattern: Self) -> bool {
        self.0.iter().zip(pattern.0).all(|(&own, wanted)| wanted == own || wanted == WILDCARD)
    }

    pub fn stem(&self) -> &str {
        text(&self.0[..STEM])
    }

    /// What follows the full stop.
    pub fn kind(&self) -> &str {
        text(&self.0[STEM..])
    }

    pub fn with_kind(mut self, kind: &[u8; 3]) -> Self {
        self.0[STEM..].copy_from_slice(kind);
        self
    }
}

fn text(field: &[u8]) -> &str {
    str::from_utf8(field).unwrap_or_default().trim_end_matches(' ')
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let stop = if self.kind().is_empty() { "" } else { "." };
        write!(out, "{}{stop}{}", self.stem(), self.kind())
    }
}

/// A file as a command names it, such as `B:*.COM`. Either part may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileSpec {
    pub drive: Option<Letter>,
    pub name: Name,
}

impl FileSpec {
    /// Reads a whole word. Unlike the CCP it cuts nothing short, which could name another file.
    pub fn parse(word: &str) -> Option<Self> {
        let (spec, rest) = Self::take(word);
        let name = if spec.drive.is_some() { &word[2..] } else { word };
        let (stem, kind) = name.split_once('.').unwrap_or((name, ""));
        (rest.is_empty() && word.is_ascii() && stem.len() <= STEM && kind.len() <= 3)
            .then_some(spec)
    }

    /// Reads the first name in `text` as the CCP does, and returns what follows it too.
    pub(super) fn take(text: &str) -> (Self, &str) {
        let text = text.trim_start_matches(' ');
        let (drive, text) = match text.as_bytes() {
            [letter, b':', ..] if letter.is_ascii_alphabetic() => {
                (Some(Letter(letter.to_ascii_uppercase() - b'A')), &text[2..])
            }
            _ => (None, text),
        };
        let mut name = Name::BLANK;
        let mut rest = fill(&mut name.0[..STEM], text);
        if let Some(kind) = rest.strip_prefix('.') {
            rest = fill(&mut name.0[STEM..], kind);
        }
        (Self { drive, name }, rest)
    }
}

/// Copies `text` up to a delimiter, and returns the rest. The CCP also stops at an underscore, but
/// files on the host have those in their names.
fn fill<'a>(field: &mut [u8], text: &'a str) -> &'a str {
    let (part, rest) =
        text.split_at(text.find([' ', '=', '.', ':', ';', '<', '>']).unwrap_or(text.len()));
    for (index, byte) in part.bytes().enumerate().take(field.len()) {
        if byte == b'*' {
            field[index..].fill(WILDCARD);
            break;
        }
        field[index] = byte.to_ascii_uppercase();
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ccp_fills_out_stars_cuts_long_parts_and_stops_at_a_delimiter() {
        for (text, drive, name, rest) in [
            (" b:x.zot y", Some(Letter(1)), b"X       ZOT", " y"),
            ("a*b.*", None, b"A??????????", ""),
            ("overlongname.text=x", None, b"OVERLONGTEX", "=x"),
            ("=init", None, b"           ", "=init"),
        ] {
            assert_eq!(FileSpec::take(text), (FileSpec { drive, name: Name(*name) }, rest));
        }
    }

    #[test]
    fn a_word_that_the_ccp_would_cut_short_names_no_file() {
        for word in ["overlongname.txt", "a.text", "a.b.c", "é.txt", "a=b"] {
            assert_eq!(FileSpec::parse(word), None, "{word}");
        }
    }
}
