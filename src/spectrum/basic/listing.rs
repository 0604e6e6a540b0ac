//! Lists a program as text that tokenises back to it.
//!
//! Each line is first written as LIST shows it. It is then tokenised again, and wherever that gives
//! other bytes, an escape takes the place of the plain text. So tricks show, and nothing else does.

use super::escapes::{self, hex};
use super::numbers::{self, Value};
use super::tokens::{self, REM, THEN, USR};
use super::{END_OF_LINE, LAST_LINE, Program, line, take_line, variables};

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
    bytes.chunks(BYTES_IN_A_ROW).map(move |row| format!("#{directive} {}", hex(row)))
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
            pieces[from].has_no_value_before = true;
        } else if gained_value && pieces[at].value().is_none() && !pieces[at].has_no_value_before {
            pieces[at].has_no_value_before = true;
        } else if let Some(piece) = pieces[..=at].iter_mut().rfind(|piece| !piece.is_escaped) {
            piece.escape();
        }
    }
    unreachable!("a line that is all escapes is exact")
}

fn join(pieces: &[Piece]) -> String {
    let (mut text, mut has_space) = (String::new(), true);
    for piece in pieces {
        if piece.has_no_value_before {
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

/// A byte of a line, or a number's hidden value with its marker.
struct Piece<'a> {
    offset: usize,
    bytes: &'a [u8],
    text: String,
    /// If it is shown as a keyword.
    token: Option<u8>,
    is_escaped: bool,
    has_no_value_before: bool,
}

impl<'a> Piece<'a> {
    fn new(offset: usize, bytes: &'a [u8], text: String) -> Self {
        Self { offset, bytes, text, token: None, is_escaped: false, has_no_value_before: false }
    }

    fn value(&self) -> Option<Value> {
        self.bytes.get(1..)?.try_into().ok()
    }

    fn escape(&mut self) {
        let byte = || self.bytes.iter().map(|&byte| escapes::escape(byte)).collect();
        self.text = self.value().map_or_else(byte, escapes::escape_value);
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
        self.offset += 1;
        let keyword = tokens::keyword(byte);
        let keyword = keyword.filter(|_| is_code && (byte >= tokens::RND || self.at_command));
        self.in_string ^= byte == b'"' && !self.in_remark;
        if is_code && byte > b' ' {
            let is_for_dos = self.has_usr && after.iter().find(|&&it| it != b' ') == Some(&b':');
            self.in_remark = byte == REM && !is_for_dos;
            self.has_usr |= byte == USR;
            self.at_command = matches!(byte, b':' | THEN);
        }
        let text = keyword.map_or_else(|| escapes::spell(byte), str::to_owned);
        let mut piece =
            Piece { token: keyword.map(|_| byte), ..Piece::new(offset, &rest[..1], text) };
        // Editors drop a space at the end of a row.
        if byte == b' ' && after.is_empty() {
            piece.escape();
        }
        Some(piece)
    }
}
