//! The terminals of the period, as one.
//!
//! A [`Terminal`] decodes what a program prints into [`Op`]s, whatever its [`Dialect`], and keeps
//! the [`Screen`] that they make. The user sees only what is made from those: a [`Transcript`] for
//! pipes and the printer, or a [`Painter`]'s codes. So no byte of a program's reaches the user's
//! terminal as a control.
//!
//! Not emulated: the Kaypro's pixel graphics, protected fields, the H19's hold-screen mode and the
//! PCW's national character sets.

mod ansi;
mod decoder;
mod glyphs;
mod keys;
mod painter;
mod screen;
#[cfg(test)]
mod tests;
mod transcript;

use std::collections::VecDeque;

use decoder::Decoder;
pub use keys::{Arrows, Key};
pub use painter::Painter;
pub use screen::Screen;
pub use transcript::Transcript;

const ESC: u8 = 0x1B;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    /// Heath H19, and the VT52 that it extends
    #[value(alias = "vt52")]
    H19,
    /// Amstrad PCW, CPC and Spectrum +3
    Pcw,
    /// ADM-3A, with what Kaypro, Osborne and TeleVideo added
    #[value(alias = "kaypro", alias = "televideo", alias = "adm-3a")]
    Adm3a,
    /// ANSI and VT100
    #[value(alias = "vt100")]
    Ansi,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub dim: bool,
    pub underline: bool,
    pub blink: bool,
    pub reverse: bool,
    /// ANSI's colours, 0 to 15.
    pub ink: Option<u8>,
    pub paper: Option<u8>,
}

/// The part of a line or of the screen that is erased. The cursor's cell is always in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    ToEnd,
    FromStart,
    Whole,
}

/// Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub columns: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Glyph(char),
    Bell,
    Return,
    LineFeed,
    ReverseLineFeed,
    Tab,
    Backspace,
    Down(isize),
    Right(isize),
    /// Within the viewport. Without a row, the cursor stays in its own.
    Place {
        row: Option<usize>,
        column: usize,
    },
    SaveCursor,
    RestoreCursor,
    EraseLine(Part),
    EraseScreen(Part),
    /// At the cursor. These two delete if the number is negative.
    InsertLines(isize),
    InsertCells(isize),
    Style(Style),
    ShowCursor(bool),
    Wrap(bool),
    InsertMode(bool),
    /// The H19's 25th line.
    StatusLine(bool),
    Viewport(Area),
    /// The first and last of the rows that scroll.
    ScrollRows(usize, usize),
    Ask(Query),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    H19Identity,
    H19Cursor,
    AnsiIdentity,
    AnsiCursor,
}

impl Op {
    /// Whether it needs a screen, and not only a line.
    pub fn draws(&self) -> bool {
        matches!(
            self,
            Self::ReverseLineFeed
                | Self::Down(_)
                | Self::Place { .. }
                | Self::RestoreCursor
                | Self::EraseScreen(_)
                | Self::InsertLines(_)
                | Self::InsertCells(_)
        )
    }
}

pub struct Terminal {
    decoder: Decoder,
    screen: Screen,
    ops: Vec<Op>,
    /// What the terminal sends by itself, ahead of any key.
    pub answers: VecDeque<u8>,
}

impl Terminal {
    pub fn speaking(dialect: Dialect) -> Self {
        Self::new(Decoder::new(Some(dialect), true))
    }

    /// Takes its dialect from what it is sent, and until then presumes this one.
    pub fn guessing(presumed: Option<Dialect>) -> Self {
        Self::new(Decoder::new(presumed, false))
    }

    fn new(decoder: Decoder) -> Self {
        let screen = Screen::new(decoder.whole_screen());
        Self { decoder, screen, ops: Vec::new(), answers: VecDeque::new() }
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// What the last byte did.
    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    pub fn receive(&mut self, byte: u8) {
        self.ops.clear();
        self.decoder.decode(byte, &mut self.ops);
        for &op in &self.ops {
            self.screen.apply(op);
            if let Op::Ask(query) = op {
                self.answers.extend(answer(query, self.screen.cursor()));
            }
        }
    }
}

fn answer(query: Query, (row, column): (usize, usize)) -> Vec<u8> {
    match query {
        Query::H19Identity => b"\x1B/K".to_vec(),
        Query::H19Cursor => vec![ESC, b'Y', b' ' + row as u8, b' ' + column as u8],
        Query::AnsiIdentity => b"\x1B[?1;0c".to_vec(),
        Query::AnsiCursor => format!("\x1B[{};{}R", row + 1, column + 1).into_bytes(),
    }
}
