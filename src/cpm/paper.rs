//! What a program sends to the printer, as lines of plain text.

const FORM_FEED: u8 = 0x0C;
const ESC: u8 = 0x1B;
/// A longer line is broken.
const WIDEST_LINE: usize = 255;

/// The line under the print head. Programs strike it again for bold type and underlining.
#[derive(Default)]
pub struct Paper {
    line: Vec<u8>,
    column: usize,
    after_escape: bool,
}

impl Paper {
    /// Returns the line that this byte finishes, if it does.
    pub fn print(&mut self, byte: u8) -> Option<String> {
        let byte = byte & 0x7F;
        if std::mem::replace(&mut self.after_escape, byte == ESC) {
            return None;
        }
        match byte {
            b'\n' => return Some(self.take_line()),
            FORM_FEED => return Some(self.take_line() + "\x0C"),
            b'\r' => self.column = 0,
            0x08 => self.column = self.column.saturating_sub(1),
            b'\t' => self.column = (self.column + 1).next_multiple_of(8),
            b' '..=b'~' => {
                self.line.resize(self.line.len().max(self.column + 1), b' ');
                if self.line[self.column] == b' ' || !b" _".contains(&byte) {
                    self.line[self.column] = byte;
                }
                self.column += 1;
            }
            _ => {}
        }
        (self.column >= WIDEST_LINE).then(|| self.take_line())
    }

    /// The line that is unfinished, if anything is on it.
    pub fn tear_off(&mut self) -> Option<String> {
        Some(self.take_line()).filter(|line| !line.is_empty())
    }

    fn take_line(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(self).line).trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_struck_again_is_printed_once() {
        let mut paper = Paper::default();
        let bytes = b"\x1BEbold word\rbold ____\r\na\x08a\tb\x0Cend";
        let lines: Vec<_> = bytes.iter().filter_map(|&byte| paper.print(byte)).collect();
        assert_eq!(lines, ["bold word", "a       b\x0C"]);
        assert_eq!([paper.tear_off(), paper.tear_off()], [Some("end".into()), None]);
    }
}
