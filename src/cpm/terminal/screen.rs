//! What a terminal shows: its cells and its cursor.

use std::ops::Range;

use super::{Area, Op, Part, Style};

/// The largest of the screens, which is the PCW's.
const ROWS: usize = 32;
const COLUMNS: usize = 90;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub style: Style,
}

impl Default for Cell {
    fn default() -> Self {
        Self { glyph: ' ', style: Style::default() }
    }
}

pub struct Screen {
    cells: Vec<[Cell; COLUMNS]>,
    viewport: Area,
    scrolling: Range<usize>,
    has_status_line: bool,
    row: usize,
    column: usize,
    /// The last column has been written, and the next glyph begins a new line.
    is_line_full: bool,
    saved_cursor: (usize, usize),
    style: Style,
    pub(super) shows_cursor: bool,
    wraps: bool,
    inserts: bool,
}

impl Screen {
    pub(super) fn new(viewport: Area) -> Self {
        Self {
            cells: vec![[Cell::default(); COLUMNS]; ROWS],
            viewport,
            scrolling: 0..viewport.rows,
            has_status_line: false,
            row: 0,
            column: 0,
            is_line_full: false,
            saved_cursor: (0, 0),
            style: Style::default(),
            shows_cursor: true,
            wraps: true,
            inserts: false,
        }
    }

    /// Its row and column.
    pub fn cursor(&self) -> (usize, usize) {
        (self.row, self.column)
    }

    pub fn rows_in_use(&self) -> usize {
        self.lines().len().max(self.row + 1)
    }

    /// Down to the last that is not blank, and each without the blanks at its end.
    pub(super) fn lines(&self) -> Vec<&[Cell]> {
        let used = |cells: &[Cell]| cells.iter().rposition(|&cell| cell != Cell::default());
        let mut lines: Vec<_> = self
            .cells
            .iter()
            .map(|cells| &cells[..used(cells).map_or(0, |last| last + 1)])
            .collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    }

    pub(super) fn apply(&mut self, op: Op) {
        let (row, column) = self.cursor();
        let (rows, columns) = (self.rows(), self.columns());
        match op {
            Op::Glyph(glyph) => self.put(glyph),
            Op::Return => self.go_to(row, columns.start),
            Op::LineFeed => self.feed(1, self.scrolling.end - 1),
            Op::ReverseLineFeed => self.feed(-1, self.scrolling.start),
            Op::Tab => self.go_to(row, (column + 1).next_multiple_of(8)),
            Op::Backspace => self.go_to(row, column.saturating_sub(1)),
            Op::Down(count) => self.go_to(within(row.saturating_add_signed(count), &rows), column),
            Op::Right(count) => self.go_to(row, column.saturating_add_signed(count)),
            Op::Place { row: wanted, column } => {
                self.go_to(
                    wanted.map_or(row, |row| self.viewport.top + row),
                    columns.start + column,
                );
            }
            Op::SaveCursor => self.saved_cursor = (row, column),
            Op::RestoreCursor => self.go_to(self.saved_cursor.0, self.saved_cursor.1),
            Op::EraseLine(part) => self.erase(row..row + 1, part_of(part, column, columns)),
            Op::EraseScreen(part) => {
                let rows = part_of(part, row, rows);
                self.erase(rows.start..row, columns.clone());
                self.erase(row + 1..rows.end, columns);
                self.apply(Op::EraseLine(part));
            }
            Op::InsertLines(count) if self.scrolling.contains(&row) => {
                self.scroll(row..self.scrolling.end, count);
            }
            Op::InsertCells(count) => shift(&mut self.cells[row][column..columns.end], count),
            Op::Style(style) => self.style = style,
            Op::ShowCursor(shown) => self.shows_cursor = shown,
            Op::Wrap(wraps) => self.wraps = wraps,
            Op::InsertMode(inserts) => self.inserts = inserts,
            Op::StatusLine(shown) => {
                if self.has_status_line && !shown {
                    self.erase(self.bottom()..ROWS, 0..COLUMNS);
                }
                self.has_status_line = shown;
                self.go_to(row, column);
            }
            Op::Viewport(area) => self.set_viewport(area),
            Op::ScrollRows(first, last) if first < last && first < rows.end => {
                self.scrolling = first..rows.end.min(last + 1);
            }
            Op::Bell | Op::Ask(_) | Op::InsertLines(_) | Op::ScrollRows(..) => {}
        }
    }

    fn bottom(&self) -> usize {
        self.viewport.top + self.viewport.rows
    }

    /// The status line is a screen of its own.
    fn rows(&self) -> Range<usize> {
        if self.row < self.bottom() {
            self.viewport.top..self.bottom()
        } else {
            self.row..self.row + 1
        }
    }

    fn columns(&self) -> Range<usize> {
        self.viewport.left..self.viewport.left + self.viewport.columns
    }

    fn set_viewport(&mut self, Area { top, left, rows, columns }: Area) {
        let (top, left) = (top.min(ROWS - 1), left.min(COLUMNS - 1));
        self.viewport =
            Area { top, left, rows: rows.min(ROWS - top), columns: columns.min(COLUMNS - left) };
        self.scrolling = top..self.bottom();
        self.go_to(self.row, self.column);
    }

    fn go_to(&mut self, row: usize, column: usize) {
        let end = ROWS.min(self.bottom() + usize::from(self.has_status_line));
        self.row = within(row, &(self.viewport.top..end));
        self.column = within(column, &self.columns());
        self.is_line_full = false;
    }

    fn put(&mut self, glyph: char) {
        if self.is_line_full && self.wraps {
            self.apply(Op::Return);
            self.apply(Op::LineFeed);
        }
        if self.inserts {
            self.apply(Op::InsertCells(1));
        }
        let (row, column) = self.cursor();
        self.cells[row][column] = Cell { glyph, style: self.style };
        self.go_to(row, column + 1);
        self.is_line_full = self.column == column;
    }

    /// Moves a row down or up, or scrolls if the cursor is in the row `edge`.
    fn feed(&mut self, step: isize, edge: usize) {
        if self.row == edge {
            self.scroll(self.scrolling.clone(), -step);
        }
        self.apply(Op::Down(if self.row == edge { 0 } else { step }));
    }

    /// Downwards, or upwards if `count` is negative.
    fn scroll(&mut self, rows: Range<usize>, count: isize) {
        let (columns, count_of_rows) = (self.columns(), count.unsigned_abs().min(rows.len()));
        let (kept, vacated) = match count > 0 {
            true => (rows.start..rows.end - count_of_rows, rows.start..rows.start + count_of_rows),
            false => (rows.start + count_of_rows..rows.end, rows.end - count_of_rows..rows.end),
        };
        for (row, line) in kept.clone().zip(self.cells[kept].to_vec()) {
            let moved = &mut self.cells[row.saturating_add_signed(count)];
            moved[columns.clone()].copy_from_slice(&line[columns.clone()]);
        }
        self.erase(vacated, columns);
    }

    fn erase(&mut self, rows: Range<usize>, columns: Range<usize>) {
        let blank =
            Cell { glyph: ' ', style: Style { paper: self.style.paper, ..Style::default() } };
        rows.for_each(|row| self.cells[row][columns.clone()].fill(blank));
    }
}

fn within(value: usize, range: &Range<usize>) -> usize {
    value.clamp(range.start, range.end - 1)
}

fn part_of(part: Part, cursor: usize, whole: Range<usize>) -> Range<usize> {
    match part {
        Part::ToEnd => cursor..whole.end,
        Part::FromStart => whole.start..cursor + 1,
        Part::Whole => whole,
    }
}

/// To the right, or to the left if `count` is negative.
fn shift(cells: &mut [Cell], count: isize) {
    let distance = count.unsigned_abs().min(cells.len());
    if count > 0 {
        cells.rotate_right(distance);
        cells[..distance].fill(Cell::default());
    } else {
        cells[..distance].fill(Cell::default());
        cells.rotate_left(distance);
    }
}
