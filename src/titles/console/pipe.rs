//! The console on pipes and files: no escape codes, and answers echoed to make a transcript.

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Stdout, Write};

use super::{LONGEST_LINE, NOT_TEXT, Printer, TOO_LONG, Typed, echo, plain, validate_line};
use crate::titles::{Flow, Stop};

/// Ctrl-P, and ALT-P as a terminal sends it.
const PRINTER_KEYS: [&str; 3] = ["\x10", "\x1bp", "\x1bP"];
/// A character takes up to four bytes; the rest is room for the line's end and printer keys.
const MOST_BYTES: usize = 5 * LONGEST_LINE;

pub struct Pipe {
    output: BufWriter<Stdout>,
    /// A terminal on the input side shows what is typed by itself.
    echoes: bool,
    /// The shell reads on after a title has met the end, and must not prompt into the void.
    pub ended: bool,
    /// A CP/M program has read a carriage return, and a line feed after it is no new line.
    pub after_return: bool,
}

impl Pipe {
    pub fn open() -> Self {
        Self {
            output: BufWriter::new(io::stdout()),
            echoes: !io::stdin().is_terminal(),
            ended: false,
            after_return: false,
        }
    }

    pub fn write_line(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.output, "{}", plain(text))
    }

    /// Sends text at once, whether or not it ends a line.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.flush()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    pub fn read(&mut self, prompt: &str, hidden: bool, printer: &mut Printer) -> Flow<Typed> {
        if self.ended {
            return Err(Stop::EndOfInput);
        }
        write!(self.output, "{}", plain(prompt))?;
        self.flush()?;
        let mut input = io::stdin().lock();
        if std::mem::take(&mut self.after_return) && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        let Some((typed, toggles)) = next_line(&mut input)? else {
            self.ended = true;
            self.write_line("")?;
            return Err(Stop::EndOfInput);
        };
        if self.echoes {
            self.write_line(echo(&typed, hidden))?;
        }
        for _ in 0..toggles {
            self.write_line(&printer.toggle())?;
        }
        Ok(typed)
    }
}

/// The next line without its printer keys, and how many of those it held.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<(Typed, usize)>> {
    let mut bytes = Vec::new();
    match input.take(MOST_BYTES as u64).read_until(b'\n', &mut bytes)? {
        0 => return Ok(None),
        MOST_BYTES if !bytes.ends_with(b"\n") => {
            input.skip_until(b'\n')?;
            return Ok(Some((Err(TOO_LONG), 0)));
        }
        _ => {}
    }
    let Ok(mut line) = String::from_utf8(bytes) else { return Ok(Some((Err(NOT_TEXT), 0))) };
    let mut toggles = 0;
    for key in PRINTER_KEYS {
        toggles += line.matches(key).count();
        line = line.replace(key, "");
    }
    Ok(Some((
        validate_line(line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n'])),
        toggles,
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut input: &[u8]) -> Vec<(Typed, usize)> {
        std::iter::from_fn(|| next_line(&mut input).unwrap()).collect()
    }

    #[test]
    fn a_script_saved_on_windows_reads_like_any_other() {
        let read = lines(b"\xEF\xBB\xBFdir\r\nhelp\tbio");
        assert_eq!(read, [(Ok("dir".into()), 0), (Ok("help bio".into()), 0)]);
    }

    #[test]
    fn printer_keys_are_counted_and_taken_out() {
        assert_eq!(lines(b"d\x1bpi\x10r\n"), [(Ok("dir".into()), 2)]);
    }

    #[test]
    fn the_limit_counts_characters_and_spares_the_next_line() {
        let input = ["é".repeat(255), "x".repeat(256), "x".repeat(9000), "ok".into()].join("\n");
        let read: Vec<_> = lines(input.as_bytes()).into_iter().map(|(typed, _)| typed).collect();
        assert_eq!(read, [Ok("é".repeat(255)), Err(TOO_LONG), Err(TOO_LONG), Ok("ok".into())]);
    }
}
