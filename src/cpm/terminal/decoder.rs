//! Bytes to [`Op`]s, and the guess at which terminal they are meant for.
//!
//! The dialects give the same codes different meanings, but each places the cursor in a way of its
//! own, which settles the matter. Until then, a code is read as its commonest sender means it.

use super::{Area, Dialect, ESC, Op, Part, Query, Style, ansi, glyphs};

const CLASSIC: Area = Area { top: 0, left: 0, rows: 24, columns: 80 };
/// Without its status line.
const PCW: Area = Area { rows: 31, columns: 90, ..CLASSIC };
pub const HOME: Op = Op::Place { row: Some(0), column: 0 };
const CLEAR: [Op; 2] = [Op::EraseScreen(Part::Whole), HOME];
/// A sequence that is longer is given up.
const LONGEST_SEQUENCE: usize = 64;

pub struct Decoder {
    pub dialect: Option<Dialect>,
    /// The user has named the dialect.
    is_fixed: bool,
    /// The program has placed the cursor in it.
    is_settled: bool,
    /// It has sent what an H19 knows and a PCW does not.
    is_heath: bool,
    /// What has come since an ESC.
    sequence: Option<Vec<u8>>,
    style: Style,
    graphics: Option<fn(u8) -> char>,
}

enum Sequence {
    Unfinished,
    Finished,
    /// It turned out to have ended before its last byte.
    FinishedEarlier,
}

impl Decoder {
    pub fn new(dialect: Option<Dialect>, is_fixed: bool) -> Self {
        let (is_settled, is_heath) = (is_fixed, is_fixed && dialect == Some(Dialect::H19));
        Self {
            dialect,
            is_fixed,
            is_settled,
            is_heath,
            sequence: None,
            style: Style::default(),
            graphics: None,
        }
    }

    pub fn whole_screen(&self) -> Area {
        if self.dialect == Some(Dialect::Pcw) { PCW } else { CLASSIC }
    }

    pub fn decode(&mut self, byte: u8, ops: &mut Vec<Op>) {
        let Some(mut sequence) = self.sequence.take() else { return self.single(byte, ops) };
        sequence.push(byte & 0x7F);
        let style = self.style;
        let outcome = self.escape(&sequence, ops);
        if self.style != style {
            ops.push(Op::Style(self.style));
        }
        match outcome {
            Sequence::Unfinished if sequence.len() < LONGEST_SEQUENCE => {
                self.sequence = Some(sequence)
            }
            Sequence::Unfinished | Sequence::Finished => {}
            Sequence::FinishedEarlier => self.single(byte, ops),
        }
    }

    fn guess(&mut self, dialect: Dialect, ops: &mut Vec<Op>) {
        let before = self.whole_screen();
        if !self.is_fixed {
            self.dialect = Some(dialect);
        }
        if self.whole_screen() != before {
            ops.push(Op::Viewport(self.whole_screen()));
        }
    }

    fn is_vt52(&self) -> bool {
        matches!(self.dialect, Some(Dialect::H19 | Dialect::Pcw))
    }

    fn single(&mut self, byte: u8, ops: &mut Vec<Op>) {
        if byte >= 0x80 && self.is_vt52() && !self.is_heath {
            return ops.push(Op::Glyph(glyphs::pcw(byte)));
        }
        let is_adm = self.dialect == Some(Dialect::Adm3a);
        // The other terminals ignore the top bit, and programs use it to mark a word's end.
        match byte & 0x7F {
            ESC => self.sequence = Some(Vec::new()),
            glyph @ b' '..=b'~' => {
                ops.push(Op::Glyph(self.graphics.map_or(glyph.into(), |set| set(glyph))));
            }
            0x07 => ops.push(Op::Bell),
            0x08 => ops.push(Op::Backspace),
            b'\t' => ops.push(Op::Tab),
            b'\n' => ops.push(Op::LineFeed),
            b'\r' => ops.push(Op::Return),
            0x0B if is_adm => ops.push(Op::Down(-1)),
            0x0C if is_adm => ops.push(Op::Right(1)),
            0x17 if is_adm => ops.push(Op::EraseScreen(Part::ToEnd)),
            0x18 if is_adm => ops.push(Op::EraseLine(Part::ToEnd)),
            0x1A if is_adm || !self.is_settled => ops.extend(CLEAR),
            0x1E if is_adm || !self.is_settled => ops.push(HOME),
            _ => {}
        }
    }

    fn escape(&mut self, sequence: &[u8], ops: &mut Vec<Op>) -> Sequence {
        let is_open = !self.is_settled;
        let is_ansi = self.dialect == Some(Dialect::Ansi);
        match sequence {
            [b'[', ..] if !self.is_fixed => {
                self.guess(Dialect::Ansi, ops);
                self.is_settled = true;
            }
            [b'Y'] if !self.is_fixed && (is_open || is_ansi) => {
                if !self.is_vt52() {
                    self.guess(Dialect::H19, ops);
                }
                self.is_settled = true;
            }
            // To a VT52 these are whole sequences, so the next byte must decide.
            [b'=' | b'B' | b'C'] if is_open => return Sequence::Unfinished,
            [b'=', b' '..=b'8'] if is_open => {
                self.guess(Dialect::Adm3a, ops);
                self.is_settled = true;
            }
            [b'B' | b'C', b'0'..=b'7']
            | [b'*' | b'+' | b':' | b';' | b'T' | b'R' | b'(' | b')']
                if is_open =>
            {
                self.guess(Dialect::Adm3a, ops);
            }
            [code @ (b'=' | b'B' | b'C'), _] if is_open => {
                self.vt52(&[*code], ops);
                return Sequence::FinishedEarlier;
            }
            [b'E' | b'H'] if self.dialect.is_none() => self.guess(Dialect::H19, ops),
            _ => {}
        }
        match self.dialect {
            Some(Dialect::Adm3a) => self.adm3a(sequence, ops),
            Some(Dialect::Ansi) => self.ansi(sequence, ops),
            Some(Dialect::H19 | Dialect::Pcw) | None => self.vt52(sequence, ops),
        }
    }

    /// The H19 and the PCW add different things to the VT52, and few of them clash.
    fn vt52(&mut self, sequence: &[u8], ops: &mut Vec<Op>) -> Sequence {
        let may_be_pcw = !self.is_heath;
        let is_surely_pcw = self.is_fixed && may_be_pcw;
        match *sequence {
            [b'Y'] | [b'Y', _] | [b'x' | b'y'] => return Sequence::Unfinished,
            [b'Y', row, column] => {
                let (row, column) = (coordinate(row), coordinate(column));
                let is_beyond = row >= CLASSIC.rows || column >= CLASSIC.columns;
                if is_beyond && may_be_pcw && row <= PCW.rows && column < PCW.columns {
                    self.guess(Dialect::Pcw, ops);
                }
                // An H19 stays in its row if it is given one that it lacks.
                let row =
                    Some(row).filter(|&row| row <= CLASSIC.rows || self.whole_screen() == PCW);
                ops.push(Op::Place { row, column });
            }
            [b'F' | b'G' | b'z'] | [b'x' | b'y', b'1'..=b'9'] if !is_surely_pcw => {
                self.is_heath = true;
                self.guess(Dialect::H19, ops);
                self.h19(sequence, ops);
            }
            [mode @ (b'x' | b'y'), _] => {
                if may_be_pcw {
                    self.guess(Dialect::Pcw, ops);
                    ops.push(Op::Viewport(if mode == b'x' { CLASSIC } else { PCW }));
                }
                return Sequence::FinishedEarlier;
            }
            [b'e' | b'f' | b'X' | b'0'..=b'3', ..] if may_be_pcw => {
                self.guess(Dialect::Pcw, ops);
                return self.pcw(sequence, ops);
            }
            [b'b' | b'c' | b'd' | b'r' | b'u' | ..b' ', ..]
                if self.dialect == Some(Dialect::Pcw) =>
            {
                return self.pcw(sequence, ops);
            }
            [b'A'] => ops.push(Op::Down(-1)),
            [b'B'] => ops.push(Op::Down(1)),
            [b'C'] => ops.push(Op::Right(1)),
            [b'D'] => ops.push(Op::Right(-1)),
            [b'E'] if is_surely_pcw => ops.push(Op::EraseScreen(Part::Whole)),
            [b'E'] => ops.extend(CLEAR),
            [b'H'] => ops.push(HOME),
            [b'I'] => ops.push(Op::ReverseLineFeed),
            [b'J'] => ops.push(Op::EraseScreen(Part::ToEnd)),
            [b'K'] => ops.push(Op::EraseLine(Part::ToEnd)),
            [b'L'] => ops.push(Op::InsertLines(1)),
            [b'M'] => ops.push(Op::InsertLines(-1)),
            [b'N'] => ops.push(Op::InsertCells(-1)),
            [b'j'] => ops.push(Op::SaveCursor),
            [b'k'] => ops.push(Op::RestoreCursor),
            [b'l'] => ops.push(Op::EraseLine(Part::Whole)),
            [b'o'] => ops.push(Op::EraseLine(Part::FromStart)),
            [code @ (b'p' | b'q')] => self.style.reverse = code == b'p',
            [code @ (b'v' | b'w')] => ops.push(Op::Wrap(code == b'v')),
            [ESC] => return Sequence::FinishedEarlier,
            _ => self.h19(sequence, ops),
        }
        // An H19 also goes to the margin when it inserts or deletes a line.
        if matches!(sequence, [b'L' | b'M']) && self.dialect != Some(Dialect::Pcw) {
            ops.push(Op::Return);
        }
        Sequence::Finished
    }

    fn h19(&mut self, sequence: &[u8], ops: &mut Vec<Op>) {
        match *sequence {
            [b'F'] => self.graphics = Some(glyphs::h19),
            [b'G'] => self.graphics = None,
            [b'b'] => ops.push(Op::EraseScreen(Part::FromStart)),
            [code @ (b'@' | b'O')] => ops.push(Op::InsertMode(code == b'@')),
            [code @ (b'x' | b'y'), b'1'] => ops.push(Op::StatusLine(code == b'x')),
            [code @ (b'x' | b'y'), b'5'] => ops.push(Op::ShowCursor(code == b'y')),
            [b'n'] => ops.push(Op::Ask(Query::H19Cursor)),
            [b'Z'] => ops.push(Op::Ask(Query::H19Identity)),
            [b'z'] => self.reset(ops),
            _ => {}
        }
    }

    fn pcw(&mut self, sequence: &[u8], ops: &mut Vec<Op>) -> Sequence {
        match *sequence {
            [b'X', top, left, last_row, last_column] => {
                let [top, left, rows, columns] = [top, left, last_row, last_column].map(coordinate);
                ops.push(Op::Viewport(Area { top, left, rows: rows + 1, columns: columns + 1 }));
            }
            // The language, the screen's mode and its two colours are chosen by one more byte.
            [b'X', ..] | [b'2' | b'3' | b'b' | b'c'] => return Sequence::Unfinished,
            [b'0'] => ops.push(Op::Viewport(Area { rows: PCW.rows + 1, ..PCW })),
            [b'1'] => ops.push(Op::Viewport(PCW)),
            [b'd'] => ops.push(Op::EraseScreen(Part::FromStart)),
            [code @ (b'e' | b'f')] => ops.push(Op::ShowCursor(code == b'e')),
            [code @ (b'r' | b'u')] => self.style.underline = code == b'r',
            [code @ ..b' '] => ops.push(Op::Glyph(glyphs::pcw(code))),
            _ => {}
        }
        Sequence::Finished
    }

    fn adm3a(&mut self, sequence: &[u8], ops: &mut Vec<Op>) -> Sequence {
        match *sequence {
            [b'=' | b'B' | b'C' | b'G' | b'.'] | [b'=', _] => return Sequence::Unfinished,
            [b'=', row, column] => {
                ops.push(Op::Place { row: Some(coordinate(row)), column: coordinate(column) });
            }
            [code @ (b'B' | b'C'), feature] => {
                let on = code == b'B';
                match feature {
                    b'0' => self.style.reverse = on,
                    b'1' => self.style.dim = on,
                    b'2' => self.style.blink = on,
                    b'3' => self.style.underline = on,
                    b'4' => ops.push(Op::ShowCursor(on)),
                    b'6' => ops.push(if on { Op::SaveCursor } else { Op::RestoreCursor }),
                    b'7' => ops.push(Op::StatusLine(on)),
                    _ => {}
                }
            }
            [b'G', bits] => {
                let Style { blink, reverse, underline, .. } = &mut self.style;
                [*blink, *reverse, *underline] = [2, 4, 8].map(|bit| bits & bit != 0);
            }
            [b'.', shape] => ops.push(Op::ShowCursor(shape != b'0')),
            [b'*' | b'+' | b':' | b';'] => ops.extend(CLEAR),
            [b'T' | b't'] => ops.push(Op::EraseLine(Part::ToEnd)),
            [b'Y' | b'y'] => ops.push(Op::EraseScreen(Part::ToEnd)),
            [b'E'] => ops.push(Op::InsertLines(1)),
            [b'R'] => ops.push(Op::InsertLines(-1)),
            [b'Q'] => ops.push(Op::InsertCells(1)),
            [b'W'] => ops.push(Op::InsertCells(-1)),
            [code @ (b')' | b'(')] => self.style.dim = code == b')',
            [code @ (b'j' | b'k')] => self.style.reverse = code == b'j',
            [code @ (b'l' | b'm')] => self.style.underline = code == b'l',
            [ESC] => return Sequence::FinishedEarlier,
            _ => {}
        }
        Sequence::Finished
    }

    fn ansi(&mut self, sequence: &[u8], ops: &mut Vec<Op>) -> Sequence {
        match *sequence {
            [.., ESC] => return Sequence::FinishedEarlier,
            // A title or another command for the window, which ends at a bell.
            [b']', .., 0x07] => {}
            [b']', ..] | [b'[' | b'(' | b')' | b'#'] | [b'[', .., ..b'@'] => {
                return Sequence::Unfinished;
            }
            [b'[', ref parameters @ .., code] => {
                ansi::control(parameters, code, &mut self.style, ops)
            }
            [b'(', b'0'] => self.graphics = Some(glyphs::vt100),
            [b'(', _] => self.graphics = None,
            [b'7'] => ops.push(Op::SaveCursor),
            [b'8'] => ops.push(Op::RestoreCursor),
            [b'D'] => ops.push(Op::LineFeed),
            [b'E'] => ops.extend([Op::Return, Op::LineFeed]),
            [b'M'] => ops.push(Op::ReverseLineFeed),
            [b'c'] => self.reset(ops),
            _ => {}
        }
        Sequence::Finished
    }

    fn reset(&mut self, ops: &mut Vec<Op>) {
        (self.style, self.graphics) = (Style::default(), None);
        ops.extend([Op::StatusLine(false), Op::Viewport(self.whole_screen())]);
        ops.extend([Op::ShowCursor(true), Op::Wrap(true), Op::InsertMode(false)]);
        ops.extend(CLEAR);
    }
}

fn coordinate(byte: u8) -> usize {
    byte.saturating_sub(b' ').into()
}
