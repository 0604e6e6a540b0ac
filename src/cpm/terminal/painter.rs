//! The ANSI codes that show a period terminal on the user's.
//!
//! While a program only prints lines, they join the user's own, with their scrollback. Once it
//! draws, its whole [`Screen`] is shown, and only what has changed is sent.

use super::screen::Cell;
use super::{Op, Part, Screen, Style};

pub struct Painter {
    has_colour: bool,
    /// The style that the user's terminal is in.
    pen: Style,
    /// The user's window, row by row; empty if it must be drawn afresh.
    shown: Vec<Vec<Cell>>,
    /// The columns and rows that would have held all that was drawn.
    pub needed_size: (usize, usize),
}

impl Painter {
    pub fn new(has_colour: bool) -> Self {
        Self { has_colour, pen: Style::default(), shown: Vec::new(), needed_size: (0, 0) }
    }

    /// For a program that has not drawn yet.
    pub fn follow_line(&mut self, op: Op, codes: &mut String) {
        match op {
            Op::Glyph(glyph) => codes.push(glyph),
            Op::Bell => codes.push('\x07'),
            Op::Return => codes.push('\r'),
            // Text from the host often has no carriage returns.
            Op::LineFeed => *codes += "\r\n",
            Op::Tab => codes.push('\t'),
            Op::Backspace => codes.push('\x08'),
            Op::Right(count @ 1..) => *codes += &format!("\x1B[{count}C"),
            Op::Right(count @ ..=-1) => *codes += &format!("\x1B[{}D", -count),
            Op::EraseLine(Part::ToEnd) => *codes += "\x1B[K",
            Op::EraseLine(Part::FromStart) => *codes += "\x1B[1K",
            Op::EraseLine(Part::Whole) => *codes += "\x1B[2K",
            Op::Style(style) => self.set_pen(style, codes),
            _ => {}
        }
    }

    pub fn forget_window(&mut self) {
        self.shown.clear();
    }

    /// Brings a window of so many columns and rows up to date. If it is too short, it shows the
    /// lowest rows that are in use. `notice` goes in its last row.
    pub fn paint(
        &mut self,
        screen: &Screen,
        (columns, rows): (usize, usize),
        notice: &str,
        codes: &mut String,
    ) {
        let (lines, (row, column)) = (screen.lines(), screen.cursor());
        let widest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        self.needed_size = (self.needed_size.0.max(widest), self.needed_size.1.max(lines.len()));
        let mut top = lines.len().saturating_sub(rows);
        if screen.shows_cursor {
            top = top.clamp((row + 1).saturating_sub(rows), row);
        }
        let style = Style { dim: true, ..Style::default() };
        let notice: Vec<_> = notice.chars().map(|glyph| Cell { glyph, style }).collect();

        *codes += "\x1B[?25l";
        if self.shown.is_empty() {
            self.set_pen(Style::default(), codes);
            *codes += "\x1B[2J";
        }
        self.shown.resize(rows, Vec::new());
        for y in 0..rows {
            let line = lines.get(top + y).copied().unwrap_or_default();
            let line = if y == rows - 1 && !notice.is_empty() { &notice } else { line };
            self.paint_row(y, &line[..line.len().min(columns)], codes);
        }
        self.set_pen(Style::default(), codes);
        if screen.shows_cursor {
            *codes += &format!("\x1B[{};{}H\x1B[?25h", row - top + 1, column + 1);
        }
    }

    fn paint_row(&mut self, y: usize, line: &[Cell], codes: &mut String) {
        let old = std::mem::replace(&mut self.shown[y], line.to_vec());
        let mut cursor = None;
        for x in 0..line.len().max(old.len()) {
            let [cell, before] =
                [line, &old].map(|cells| cells.get(x).copied().unwrap_or_default());
            if cell != before {
                if cursor != Some(x) {
                    *codes += &format!("\x1B[{};{}H", y + 1, x + 1);
                }
                self.put(cell, codes);
                cursor = Some(x + 1);
            }
        }
    }

    /// The screen as lines, to stay in view when the program has ended.
    pub fn print_screen(&mut self, screen: &Screen, codes: &mut String) {
        for line in screen.lines().into_iter().skip_while(|line| line.is_empty()) {
            line.iter().for_each(|&cell| self.put(cell, codes));
            self.set_pen(Style::default(), codes);
            *codes += "\r\n";
        }
    }

    fn put(&mut self, cell: Cell, codes: &mut String) {
        self.set_pen(cell.style, codes);
        codes.push(cell.glyph);
    }

    pub fn set_pen(&mut self, style: Style, codes: &mut String) {
        if std::mem::replace(&mut self.pen, style) == style {
            return;
        }
        let Style { bold, dim, underline, blink, reverse, ink, paper } = style;
        let flags = [(bold, 1), (dim, 2), (underline, 4), (blink, 5), (reverse, 7)];
        let colours = [(ink, 30), (paper, 40)].map(|(colour, base)| {
            colour.filter(|_| self.has_colour).map(|it| base + if it < 8 { it } else { it + 52 })
        });
        let numbers =
            flags.map(|(is_on, number)| is_on.then_some(number)).into_iter().chain(colours);
        let list: String = numbers.flatten().map(|number| format!(";{number}")).collect();
        *codes += &format!("\x1B[0{list}m");
    }
}
