//! Lists a program as text that tokenises back to it.
//!
//! Each line is first written as LIST shows it. It is then tokenised again, and wherever that gives
//! other bytes, an escape takes the place of the plain text. So tricks show, and nothing else does.

use super::escapes;
use super::numbers::{self, Value};
use super::tokens::{self, REM, THEN, USR};
use super::{END_OF_LINE, LAST_LINE, Program, line, take_line, variables};
use crate::text::hex;

/// How many bytes may be tokenised in mending one line. Machine code can need an escape for each.
const MENDING_BUDGET: usize = 100_000;
const BYTES_IN_A_ROW: usize = 32;

pub fn list(program: &Program) -> String {
    let mut numbers = numbers::Reader::default();
    let mut tail = &program.lines[..];
    let lines: Vec<_> = std::iter::from_fn(|| take_line(&mut tail)).collect();

    let mut rows = Vec::from_iter(program.autostart.map(|line| format!("#autostart {line}")));
    if !lines.is_sorted_by(|one, next| one.0 < next.0) {
        rows.push("#unordered".into());
    }
    for (number, statements) in lines {
        rows.push(format!("{number:4} {}", exact_text(statements, &mut numbers)));
    }
    if !tail.is_empty() {
        rows.push("# What follows is not whole lines.".into());
        rows.extend(readable_lines(tail, &mut numbers));
        rows.extend(hex_rows("bytes", tail));
    }
    rows.extend(variables::describe(&program.variables).map(|variable| format!("# {variable}")));
    rows.extend(hex_rows("variables", &program.variables));
    rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
}

fn hex_rows(directive: &str, bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.chunks(BYTES_IN_A_ROW).map(move |row| format!("#{directive} {}", hex(row, "")))
}

/// Lines with false lengths still run, so they are shown as comments, each as far as its end mark.
fn readable_lines(mut bytes: &[u8], numbers: &mut numbers::Reader) -> Vec<String> {
    let mut rows = Vec::new();
    while let [high, low, _, _, rest @ ..] = bytes
        && let number @ ..=LAST_LINE = u16::from_be_bytes([*high, *low])
        && rest.iter().find(|&&byte| byte > b' ').is_some_and(|&first| tokens::is_command(first))
    {
        let end = Pieces::of(rest).find(|piece| piece.bytes == [END_OF_LINE]);
        let end = end.map_or(rest.len(), |end| end.offset);
        rows.push(format!("# {number:4} {}", exact_text(&rest[..end], numbers)));
        bytes = rest.get(end + 1..).unwrap_or_default();
    }
    rows
}

fn exact_text(statements: &[u8], numbers: &mut numbers::Reader) -> String {
    let wanted = [statements, &[END_OF_LINE]].concat();
    let end = Piece::new(statements.len(), &[], String::new());
    let mut pieces: Vec<_> = Pieces::of(statements).chain([end]).collect();
    for attempt in 0.. {
        let text = join(&pieces);
        let got = line::tokenise(&text, numbers);
        let same = got.bytes.iter().zip(&wanted).take_while(|(got, wanted)| got == wanted).count();
        let offset = match got.fault {
            None if got.bytes == wanted => return text,
            None => same,
            Some(fault) => same.min(fault.offset),
        };
        let at = pieces.partition_point(|piece| piece.offset <= offset) - 1;
        let gained_value = got.bytes.get(offset) == Some(&numbers::MARKER);
        if attempt * wanted.len() > MENDING_BUDGET {
            // From twice as far back each time, so that this ends soon.
            let escaped = pieces.iter().rev().take_while(|piece| piece.is_escaped).count();
            let from = at.min(pieces.len().saturating_sub(2 * escaped + 1));
            pieces[from..].iter_mut().for_each(Piece::escape);
            pieces[from].is_separated = true;
        } else if gained_value && pieces[at].value().is_none() && !pieces[at].is_separated {
            pieces[at].is_separated = true;
        } else if let Some(piece) = pieces[..=at].iter_mut().rfind(|piece| !piece.is_escaped) {
            piece.escape();
        }
    }
    unreachable!("a line that is all escapes is exact")
}

fn join(pieces: &[Piece]) -> String {
    let (mut text, mut has_space) = (String::new(), true);
    for piece in pieces {
        if piece.is_separated {
            text += r"\{}";
            has_space = false;
        }
        let token = piece.token.filter(|_| !piece.is_escaped);
        if token.is_some_and(tokens::has_space_before) && !has_space {
            text.push(' ');
        }
        text += &piece.text;
        has_space = token.is_some_and(tokens::has_space_after);
        text.extend(has_space.then_some(' '));
    }
    text
}

/// A byte of a line, a run of machine code, or a number's hidden value with its marker.
struct Piece<'a> {
    offset: usize,
    bytes: &'a [u8],
    text: String,
    /// If it is shown as a keyword.
    token: Option<u8>,
    is_escaped: bool,
    is_separated: bool,
}

impl<'a> Piece<'a> {
    fn new(offset: usize, bytes: &'a [u8], text: String) -> Self {
        Self { offset, bytes, text, token: None, is_escaped: false, is_separated: false }
    }

    fn value(&self) -> Option<Value> {
        self.bytes.strip_prefix(&[numbers::MARKER])?.try_into().ok()
    }

    fn escape(&mut self) {
        let as_bytes = || escapes::escape_bytes(self.bytes);
        self.text = self.value().map_or_else(as_bytes, escapes::escape_value);
        self.is_escaped = true;
    }
}

/// Cuts a line into pieces, each with the text that LIST shows.
struct Pieces<'a> {
    line: &'a [u8],
    offset: usize,
    at_command: bool,
    in_string: bool,
    in_remark: bool,
    has_usr: bool,
    begins_plain_remark: bool,
}

impl<'a> Pieces<'a> {
    fn of(line: &'a [u8]) -> Self {
        Self {
            line,
            offset: 0,
            at_command: true,
            in_string: false,
            in_remark: false,
            has_usr: false,
            begins_plain_remark: false,
        }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let (offset, rest) = (self.offset, &self.line[self.offset..]);
        let (&byte, after) = rest.split_first()?;
        let is_code = !self.in_string && !self.in_remark;
        if is_code && byte == numbers::MARKER && after.len() >= size_of::<Value>() {
            self.offset += 1 + size_of::<Value>();
            return Some(Piece::new(offset, &self.line[offset..self.offset], String::new()));
        }
        if self.in_remark
            && !self.begins_plain_remark
            && let Some(code) = machine_code(rest)
        {
            self.offset += code.len();
            return Some(Piece::new(offset, code, escapes::escape_bytes(code)));
        }
        self.offset += 1;
        let is_separated = std::mem::take(&mut self.begins_plain_remark);
        let keyword = tokens::keyword(byte);
        let keyword = keyword.filter(|_| is_code && (byte >= tokens::RND || self.at_command));
        self.in_string ^= byte == b'"' && !self.in_remark;
        if is_code && byte > b' ' {
            if byte == REM {
                let mut next = after.iter().filter(|&&it| it != b' ');
                let may_be_for_dos = self.has_usr && next.next() == Some(&b':');
                // The 128K's editor leaves a command for the DOS spelled out.
                self.in_remark =
                    !may_be_for_dos || next.next().is_some_and(u8::is_ascii_alphabetic);
                self.begins_plain_remark = may_be_for_dos && self.in_remark;
            }
            self.has_usr |= byte == USR;
            self.at_command = matches!(byte, b':' | THEN);
        }
        let text = keyword.map_or_else(|| escapes::spell(byte), str::to_owned);
        let mut piece = Piece {
            is_separated,
            token: keyword.map(|_| byte),
            ..Piece::new(offset, &rest[..1], text)
        };
        // Editors drop a space at the end of a row.
        if byte == b' ' && after.is_empty() {
            piece.escape();
        }
        Some(piece)
    }
}

/// The start of a remark's bytes, if it is no text. It ends where a word or the next line may begin.
fn machine_code(bytes: &[u8]) -> Option<&[u8]> {
    const SHORTEST: usize = 8;
    const LONGEST: usize = 256;
    const WORD: usize = 6;
    let is_text = |bytes: &[u8]| bytes.iter().take(WORD).all(|byte| (b' '..=b'~').contains(byte));
    let is_end = |at: usize| bytes[at] == END_OF_LINE || is_text(&bytes[at..]);
    let most = bytes.len().min(LONGEST);
    let length = (0..most).find(|&at| is_end(at)).unwrap_or(most);
    (length >= SHORTEST).then(|| &bytes[..length])
}
