//! What a program prints, as plain text that is only ever added to.

use super::{Op, Terminal};

/// Text that is put elsewhere on the screen begins a new line, indented to its column.
#[derive(Default)]
pub struct Transcript {
    /// Where on the screen the text has got to.
    row: usize,
    column: usize,
    /// Where the cursor has gone since.
    moved_to: Option<(usize, usize)>,
}

impl Transcript {
    /// Adds to `text` what the terminal's last byte did.
    pub fn follow(&mut self, terminal: &Terminal, text: &mut String) {
        let cursor = terminal.screen().cursor();
        for op in terminal.ops() {
            match op {
                // These blanks rub something out, or indent what follows.
                Op::Glyph(' ') if self.moved_to.is_some() => self.moved_to = Some(cursor),
                Op::Glyph(glyph) => {
                    self.catch_up(text);
                    text.push(*glyph);
                    (self.row, self.column) = (cursor.0, self.column + 1);
                }
                Op::LineFeed => {
                    text.push('\n');
                    *self = Self { row: cursor.0, ..Self::default() };
                }
                Op::Return if self.column == 0 => self.moved_to = None,
                Op::Return | Op::Tab | Op::Right(_) => self.moved_to = Some(cursor),
                _ if op.draws() => self.moved_to = Some(cursor),
                _ => {}
            }
        }
    }

    pub fn end_line(&mut self, text: &mut String) {
        if self.column > 0 {
            text.push('\n');
            self.column = 0;
        }
    }

    fn catch_up(&mut self, text: &mut String) {
        let Some((row, column)) = self.moved_to.take() else { return };
        if row != self.row || column < self.column {
            self.end_line(text);
        }
        text.extend(std::iter::repeat_n(' ', column - self.column));
        self.column = column;
    }
}
