//! Tokenises a whole text: numbered lines, comments and directives.

use std::collections::HashMap;

use super::escapes::from_hex;
use super::{LAST_LINE, Program, line, numbers};

/// All the memory that is above the system variables.
const MOST_BYTES: usize = 0x1_0000 - 0x5CCB;

/// It reads on from the file's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// `row` counts the text's lines from 1, as an editor does.
    #[error("line {row} of the text: {cause}")]
    At { row: usize, cause: String },
    #[error("has no line of BASIC; each begins with its number, as in 10 PRINT \"HI\"")]
    Empty,
    #[error("is a program of {0} bytes, and a Spectrum has room for at most {MOST_BYTES}")]
    TooLarge(usize),
}

#[derive(Default)]
struct Reader {
    numbers: numbers::Reader,
    lines: Vec<Line>,
    /// What follows the last whole line.
    tail: Vec<u8>,
    variables: Vec<u8>,
    autostart: Option<u16>,
    is_unordered: bool,
}

struct Line {
    row: usize,
    number: u16,
    bytes: Vec<u8>,
}

/// Lines are put in the order of their numbers, as the editor would put them.
pub fn tokenise(text: &str) -> Result<Program, TextError> {
    let mut reader = Reader::default();
    let mut rows = (1..).zip(text.lines().map(str::trim_end));
    while let Some((row, first)) = rows.next() {
        let mut joined = first.trim_start().to_owned();
        while !joined.starts_with('#') && continues(&joined) {
            joined.pop();
            joined += rows.next().map_or("", |(_, next)| next);
        }
        let outcome = match joined.strip_prefix('#') {
            Some(directive) => reader.read_directive(directive),
            None if joined.is_empty() => Ok(()),
            None => reader.read_line(row, &joined),
        };
        outcome.map_err(|cause| TextError::At { row, cause })?;
    }
    reader.finish()
}

fn continues(row: &str) -> bool {
    row.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

impl Reader {
    /// Anything that is no directive is a comment.
    fn read_directive(&mut self, text: &str) -> Result<(), String> {
        let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let bytes = || from_hex(rest).ok_or(format!("#{name} takes pairs of hex digits"));
        match &*name.to_ascii_lowercase() {
            "autostart" if rest.is_empty() => self.autostart = Some(1),
            "autostart" => {
                let line = rest.trim().parse().map_err(|_| "#autostart takes a line's number")?;
                self.autostart = Some(line);
            }
            "unordered" => self.is_unordered = true,
            "bytes" => self.tail.extend(bytes()?),
            "variables" => self.variables.extend(bytes()?),
            _ => {}
        }
        Ok(())
    }

    fn read_line(&mut self, row: usize, text: &str) -> Result<(), String> {
        let statements = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - statements.len()];
        if digits.is_empty() {
            return Err("it has no line number; a comment begins with #".into());
        }
        let number = digits.parse().ok().filter(|&number| number <= LAST_LINE);
        let number = number.ok_or(format!("{digits} is too high for a line's number"))?;
        let statements = statements.strip_prefix(char::is_whitespace).unwrap_or(statements);
        let line::Tokenised { bytes, fault } = line::tokenise(statements, &mut self.numbers);
        if let Some(fault) = fault {
            return Err(format!("in line {number}, {}", fault.cause));
        }
        self.lines.push(Line { row, number, bytes });
        Ok(())
    }

    fn finish(mut self) -> Result<Program, TextError> {
        if !self.is_unordered {
            let mut rows = HashMap::new();
            for &Line { row, number, .. } in &self.lines {
                if let Some(earlier) = rows.insert(number, row) {
                    let cause = format!("line {earlier} of the text is numbered {number} too");
                    return Err(TextError::At { row, cause });
                }
            }
            self.lines.sort_by_key(|line| line.number);
        }
        let mut lines = Vec::new();
        for Line { number, bytes, .. } in self.lines {
            lines.extend(number.to_be_bytes());
            lines.extend((bytes.len() as u16).to_le_bytes());
            lines.extend(bytes);
        }
        lines.extend(self.tail);
        match lines.len() + self.variables.len() {
            0 => Err(TextError::Empty),
            size if size > MOST_BYTES => Err(TextError::TooLarge(size)),
            _ => Ok(Program { lines, variables: self.variables, autostart: self.autostart }),
        }
    }
}
