//! What the text formats have in common: lines, comments, keys, and the place of a fault.

use std::fmt::Display;

use crate::snake::passport::{is_space, tidy};

/// Why a `.snake`, `.arena` or `.puzzle` file was refused. Lines and columns count characters from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct ParseError {
    pub line: usize,
    pub column: usize,
    cause: String,
}

/// A stretch of one line that knows where it stands in the file.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    line: usize,
    column: usize,
}

impl Span<'_> {
    /// For a fault that has no place of its own.
    pub const START: Self = Self { text: "", line: 1, column: 1 };

    pub fn skip(self, bytes: usize) -> Self {
        let (skipped, text) = self.text.split_at(bytes);
        Self { text, line: self.line, column: self.column + skipped.chars().count() }
    }

    pub fn trim(self) -> Self {
        let rest = self.skip(self.text.len() - self.text.trim_start_matches(is_space).len());
        Self { text: rest.text.trim_end_matches(is_space), ..rest }
    }

    pub fn after_word(self, word: &str) -> Option<Self> {
        let found = self.text.get(..word.len())?.eq_ignore_ascii_case(word);
        found.then(|| self.skip(word.len()).trim())
    }

    pub fn first(self) -> Option<char> {
        self.text.chars().next()
    }

    pub fn refuse<T>(self, cause: impl Display) -> Result<T, ParseError> {
        Err(ParseError { line: self.line, column: self.column, cause: cause.to_string() })
    }
}

/// The lines that say something, without their comments.
pub fn lines(text: &str) -> impl Iterator<Item = Result<Span<'_>, ParseError>> {
    (1..).zip(text.lines()).filter_map(|(line, text)| {
        let code = text.split_once(';').map_or(text, |(code, _comment)| code);
        let span = Span { text: code, line, column: 1 }.trim();
        if let Some(at) = span.text.find([char::REPLACEMENT_CHARACTER, '\0']) {
            return Some(span.skip(at).refuse("this is not UTF-8 text; save the file as UTF-8"));
        }
        if let Some(at) = span.text.find('\x1B') {
            let cause = "a terminal's colour code; save the file as plain text";
            return Some(span.skip(at).refuse(cause));
        }
        (!span.text.is_empty()).then_some(Ok(span))
    })
}

/// Reads `key: value` lines, and lets each key come once.
pub struct Keys {
    known: &'static [&'static str],
    seen: Vec<&'static str>,
}

impl Keys {
    pub fn new(known: &'static [&'static str]) -> Self {
        Self { known, seen: Vec::new() }
    }

    /// `None` for a line of another kind.
    pub fn read<'a>(
        &mut self,
        line: Span<'a>,
    ) -> Result<Option<(&'static str, Span<'a>)>, ParseError> {
        let known = self.known.iter().find_map(|&key| Some((key, line.after_word(key)?)));
        let before_colon = line.text.split_once(':').map(|(key, _)| key);
        match (known, before_colon) {
            (Some((key, rest)), _) if rest.first() == Some(':') => {
                if self.seen.contains(&key) {
                    return line.refuse(format!("`{key}` is given twice; keep one"));
                }
                self.seen.push(key);
                Ok(Some((key, rest.skip(1).trim())))
            }
            (Some((key, rest)), None) => rest.refuse(format!("`{key}` needs a colon after it")),
            // A colon among signs is a slip for `.` or `;`, and is better reported as a sign.
            (_, Some(key)) if key.chars().take_while(|c| c.is_alphabetic()).count() > 1 => {
                let (last, most) = self.known.split_last().expect("a format has keys");
                let (key, most) = (tidy(key, 20), most.join(", "));
                line.refuse(format!("unknown key `{key}`; the keys are {most} and {last}"))
            }
            _ => Ok(None),
        }
    }
}

/// A character for a refusal. A Cyrillic `о` looks just like the sign, so its code is the only clue.
pub fn quoted(symbol: char) -> String {
    match symbol {
        '!'..='~' => format!("`{symbol}`"),
        _ => format!("`{}` (U+{:04X})", tidy(&symbol.to_string(), 1), u32::from(symbol)),
    }
}
