//! What can be on show beside the registers. The user chooses the first pane, and a larger terminal
//! has room for more.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::debug::commands::Focus;
use crate::debug::{Debugger, View, panels};
use crate::spectrum::Page;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pane {
    #[default]
    Code,
    Source,
    Memory,
    Calls,
    Hardware,
    Screen,
}

#[derive(Default)]
pub struct Panes {
    first: Pane,
    /// The instruction that the user has moved to, away from PC.
    cursor: Option<u16>,
    /// Where the listing began when it was last drawn. It stays there while the cursor is within it.
    code_start: u16,
    /// With `None`, memory is shown from HL.
    memory: Option<(u16, Option<Page>)>,
    bytes_in_a_row: u16,
}

impl Panes {
    /// Those that have anything to show, with the user's choice first.
    pub fn in_order(&self, view: &View) -> Vec<Pane> {
        let others = Self::all(view).filter(|&pane| pane != self.first);
        [self.first].into_iter().chain(others).collect()
    }

    fn all(view: &View) -> impl Iterator<Item = Pane> + Clone + use<> {
        let has_source = view.symbols.files.iter().any(|file| !file.lines.is_empty());
        let all =
            [Pane::Code, Pane::Source, Pane::Memory, Pane::Hardware, Pane::Calls, Pane::Screen];
        all.into_iter().filter(move |&pane| has_source || pane != Pane::Source)
    }

    pub fn next(&mut self, view: &View) {
        self.first =
            Self::all(view).skip_while(|&pane| pane != self.first).nth(1).unwrap_or_default();
    }

    pub fn cursor(&self, view: &View) -> u16 {
        self.cursor.unwrap_or(view.pc())
    }

    pub fn follow_pc(&mut self) {
        self.cursor = None;
    }

    pub fn focus_on(&mut self, focus: Focus) {
        match focus {
            Focus::Code(address) => self.cursor = Some(address),
            Focus::Memory(address, page) => self.memory = Some((address, page)),
        }
    }

    /// Up or down by a row.
    pub fn move_by(&mut self, rows: i16, view: &View) {
        let cursor = self.cursor(view);
        if self.first == Pane::Memory {
            let (start, page) = self.memory(view);
            self.memory =
                Some((start.wrapping_add_signed(rows * self.bytes_in_a_row as i16), page));
        } else if rows < 0 {
            self.cursor = Some(view.rows_before(cursor, 1));
        } else {
            self.cursor = view.listing(cursor).nth(1).map(|row| row.address);
        }
    }

    fn memory(&self, view: &View) -> (u16, Option<Page>) {
        self.memory.unwrap_or((view.registers().hl, None))
    }

    /// Its title and its lines.
    pub fn contents(
        &mut self,
        pane: Pane,
        width: usize,
        height: usize,
        debugger: &Debugger,
        view: &View,
    ) -> (String, Vec<Line<'static>>) {
        let plain = |title: &str, lines: Vec<String>| {
            (title.into(), lines.into_iter().map(Line::from).collect())
        };
        match pane {
            Pane::Code => {
                let title = view
                    .name(self.cursor(view))
                    .map_or("Code".into(), |name| format!("Code: {name}"));
                (title, self.code(height, debugger, view))
            }
            Pane::Source => source(self.cursor(view), height, view),
            Pane::Memory => {
                let ((start, page), row) = (self.memory(view), if width >= 71 { 16 } else { 8 });
                let (view, from) =
                    (view.through(page), if self.memory.is_none() { " at hl" } else { "" });
                self.bytes_in_a_row = row as u16;
                let title =
                    format!("Memory{from}: {}:{}", view.page_at(start), view.describe(start));
                plain(&title, panels::memory(&view, start, row * height, row))
            }
            Pane::Calls => {
                let breakpoints = panels::breakpoints(debugger, view).0;
                plain(
                    "Calls and breakpoints",
                    [panels::calls(view).0, vec![String::new()], breakpoints].concat(),
                )
            }
            Pane::Hardware => plain(
                "Paging, disk and AY",
                [panels::paging(view).0, panels::disk(view).0, panels::sound_chips(view).0]
                    .concat(),
            ),
            Pane::Screen => plain(
                "The screen's text",
                view.machine.screen_text().into_iter().filter(|row| !row.is_empty()).collect(),
            ),
        }
    }

    fn code(&mut self, height: usize, debugger: &Debugger, view: &View) -> Vec<Line<'static>> {
        let cursor = self.cursor(view);
        let lines_from = |start| {
            let lines = view.listing(start).flat_map(|row| {
                let label =
                    row.label.as_ref().map(|label| (None, Line::from(format!("{label}:").cyan())));
                let mark = if debugger.breakpoint_at(row.address).is_some() {
                    "*".red().bold()
                } else {
                    " ".into()
                };
                let is_next = row.address == view.pc();
                let line = Line::from(vec![
                    mark,
                    Span::from(format!(
                        "{} {:04X}  ",
                        if is_next { ">" } else { " " },
                        row.address
                    )),
                    format!("{:8}  ", row.hex()).dim(),
                    Span::from(row.text),
                ]);
                let line = match (is_next, row.address == cursor) {
                    (true, _) => line.reversed(),
                    (false, true) => line.underlined(),
                    (false, false) => line,
                };
                label.into_iter().chain([(Some(row.address), line)])
            });
            lines.take(height).collect::<Vec<_>>()
        };
        let keeps_cursor_in_sight = |start: &u16| {
            lines_from(*start)
                .iter()
                .take(height.saturating_sub(2).max(2))
                .any(|line| line.0 == Some(cursor))
        };
        let starts = [self.code_start, view.rows_before(cursor, height / 3)];
        self.code_start = starts.into_iter().find(keeps_cursor_in_sight).unwrap_or(cursor);
        lines_from(self.code_start).into_iter().map(|line| line.1).collect()
    }
}

fn source(address: u16, height: usize, view: &View) -> (String, Vec<Line<'static>>) {
    let Some((place, rows)) = view.source_line(address).zip(panels::source(view, address, height))
    else {
        return (
            "Source".into(),
            vec![format!("There is none for {}", view.describe(address)).dim().into()],
        );
    };
    let line = |(number, text, is_it): (usize, &str, bool)| {
        let (code, comment) = text.split_at(text.find(';').unwrap_or(text.len()));
        let line = Line::from(vec![
            format!("{number:4} ").dim(),
            code.to_owned().into(),
            comment.to_owned().green(),
        ]);
        match (is_it, address == view.pc()) {
            (true, true) => line.reversed(),
            (true, false) => line.underlined(),
            (false, _) => line,
        }
    };
    (view.symbols.cite(place), rows.into_iter().map(line).collect())
}
