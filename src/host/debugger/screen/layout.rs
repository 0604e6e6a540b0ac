//! Where each part of the full screen goes. It needs 80 columns and 24 rows, and gives more panes to
//! a terminal with 120 columns or 36 rows.

use std::collections::VecDeque;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::panes::Panes;
use super::prompt::Prompt;
use crate::debug::{Debugger, View, panels};
use crate::host::text;
use crate::spectrum::Moment;

const MOST_LOG_LINES: usize = 5000;
const SIDE_WIDTH: u16 = 27;
const REGISTERS_HEIGHT: u16 = 7;
const SMALLEST: (u16, u16) = (60, 16);
const KEYS: [&str; 9] = ["Help", "Pane", "Reverse", "Back", "Go", "Out", "Step", "Next", "Break"];

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Command,
    Notice,
    Error,
}

#[derive(Default)]
pub struct Contents {
    pub panes: Panes,
    pub prompt: Prompt,
    log: VecDeque<(Tone, String)>,
    /// How many rows the log is scrolled back by, and how many it has room for.
    scroll: usize,
    log_height: usize,
    /// The moment that was last drawn, and whether the machine was running.
    drawn: (Moment, bool),
    /// The registers' text at the last two moments, so that what has changed can stand out.
    registers: [Vec<String>; 2],
}

impl Contents {
    pub fn log(&mut self, tone: Tone, line: &str) {
        self.log.push_back((tone, text::printable(line)));
        self.log.drain(..self.log.len().saturating_sub(MOST_LOG_LINES));
        self.scroll = 0;
    }

    pub fn begin_reply(&mut self, command: &str) {
        self.log(Tone::Command, &format!("> {command}"));
    }

    pub fn turn_page(&mut self, pages: isize) {
        let rows = self.log_height.saturating_sub(1).max(1) as isize;
        self.scroll = self.scroll.saturating_add_signed(-pages * rows);
    }

    pub fn shows(&self, debugger: &Debugger) -> bool {
        self.drawn == (debugger.now(), debugger.is_running())
    }

    pub fn draw(&mut self, frame: &mut Frame, debugger: &Debugger, view: &View) {
        let Rect { width, height, .. } = frame.area();
        if self.drawn.0 != debugger.now() {
            self.registers.swap(0, 1);
        }
        (self.drawn, self.registers[1]) =
            ((debugger.now(), debugger.is_running()), panels::registers(view));
        if width < SMALLEST.0 || height < SMALLEST.1 {
            // ratatui panics at its end if it has hidden the cursor of a terminal that has gone.
            frame.set_cursor_position((0, 0));
            return frame
                .render_widget(Line::from("The debugger needs a larger terminal"), frame.area());
        }
        let row = |top, rows| Rect::new(0, top, width, rows);
        let has_second_row = height >= 36;
        let (top_height, second_height) = if has_second_row {
            (height * 2 / 5, (height / 4).max(11))
        } else {
            (height / 2 - 1, 0)
        };
        let log_top = 1 + top_height + second_height;

        frame.render_widget(status(debugger, view), row(0, 1));
        let left = width - SIDE_WIDTH - 1;
        let mut places =
            columns(Rect::new(0, 1, left, top_height), if width >= 120 { 2 } else { 1 });
        places.extend(columns(
            row(1 + top_height, second_height),
            if has_second_row { (width / 46).min(3) } else { 0 },
        ));
        for (pane, area) in self.panes.in_order(view).into_iter().zip(places) {
            let (title, lines) = self.panes.contents(
                pane,
                area.width.into(),
                usize::from(area.height) - 1,
                debugger,
                view,
            );
            draw_pane(frame, area, &title, lines);
        }
        let side = |top, rows| Rect::new(left + 1, top, SIDE_WIDTH, rows);
        draw_pane(frame, side(1, REGISTERS_HEIGHT), "Registers", self.register_lines());
        let stack_height = top_height.saturating_sub(REGISTERS_HEIGHT);
        let stack = panels::stack(view, stack_height.into())
            .iter()
            .map(|word| word.to_string().into())
            .collect();
        draw_pane(frame, side(1 + REGISTERS_HEIGHT, stack_height), "Stack", stack);
        self.draw_log(frame, row(log_top, height - log_top - 2));
        self.draw_prompt(frame, row(height - 2, 1));
        frame.render_widget(keys(debugger), row(height - 1, 1));
    }

    fn register_lines(&self) -> Vec<Line<'static>> {
        let [before, now] = &self.registers;
        let line = |(index, text): (usize, &String)| {
            let mut earlier = before.get(index).unwrap_or(text).split(' ');
            let word = |word: &str| {
                let span = Span::from(format!("{word} "));
                if earlier.next() == Some(word) { span } else { span.yellow().bold() }
            };
            text.split(' ').map(word).collect()
        };
        now.iter().enumerate().map(line).collect()
    }

    fn draw_log(&mut self, frame: &mut Frame, area: Rect) {
        self.log_height = usize::from(area.height) - 1;
        let rows = self.log.iter().rev().flat_map(|(tone, line)| {
            wrap(line, area.width.into()).into_iter().rev().map(|row| (*tone, row))
        });
        let mut rows: Vec<_> = rows.take(self.scroll + self.log_height + 1).collect();
        self.scroll = self.scroll.min(rows.len().saturating_sub(self.log_height));
        let is_cut = rows.len() > self.scroll + self.log_height;
        rows.truncate(self.scroll + self.log_height);
        let shown = &rows[self.scroll..];
        let title =
            match (is_cut && shown.iter().all(|row| row.0 != Tone::Command), self.scroll > 0) {
                (_, true) => "Log: PageDown has more",
                (true, _) => "Log: PageUp has more",
                _ => "Log",
            };
        let line = |(tone, row): &(Tone, String)| match tone {
            Tone::Plain => Line::from(row.clone()),
            Tone::Command => Line::from(row.clone()).bold(),
            Tone::Notice => Line::from(row.clone()).cyan(),
            Tone::Error => Line::from(row.clone()).red(),
        };
        draw_pane(frame, area, title, shown.iter().rev().map(line).collect());
    }

    fn draw_prompt(&self, frame: &mut Frame, area: Rect) {
        let (mut before, text) = (&*self.prompt.before, self.prompt.text());
        while before.width() + 3 > area.width.into() {
            before = &before[before.ceil_char_boundary(1)..];
        }
        frame.render_widget(
            Line::from(format!("> {}", &text[self.prompt.before.len() - before.len()..])).bold(),
            area,
        );
        frame.set_cursor_position((before.width() as u16 + 2, area.y));
    }
}

/// With a column between them.
fn columns(area: Rect, count: u16) -> Vec<Rect> {
    let edge =
        |index: u16| (u32::from(area.width + 1) * u32::from(index) / u32::from(count)) as u16;
    (0..count)
        .map(|index| Rect { x: edge(index), width: edge(index + 1) - edge(index) - 1, ..area })
        .collect()
}

fn draw_pane(frame: &mut Frame, area: Rect, title: &str, lines: Vec<Line>) {
    let heading = Line::from(vec![
        "─ ".dim(),
        title.bold(),
        format!(" {}", "─".repeat(area.width.into())).dim(),
    ]);
    for (line, row) in [heading].into_iter().chain(lines).zip(area.rows()) {
        frame.render_widget(line, row);
    }
}

fn status(debugger: &Debugger, view: &View) -> Line<'static> {
    let (state, style) = match (debugger.steps_behind(), debugger.is_running()) {
        _ if debugger.is_searching_backwards() => {
            ("SEARCHING".into(), Style::new().black().on_cyan())
        }
        (Some(steps), _) => (format!("{steps} BACK"), Style::new().black().on_cyan()),
        (None, true) => ("RUNNING".into(), Style::new().black().on_green()),
        (None, false) => ("STOPPED".into(), Style::new().black().on_yellow()),
    };
    Line::from(vec![
        Span::styled(format!(" {state} "), style),
        format!("  {}", panels::time(view)).into(),
    ])
}

fn keys(debugger: &Debugger) -> Line<'static> {
    let key = |(number, name): (u8, &str)| {
        let name = if name == "Go" && debugger.is_running() { "Pause" } else { name };
        [format!("F{number}").reversed(), format!(" {name} ").into()]
    };
    (1..).zip(KEYS).flat_map(key).collect()
}

/// At spaces where it can.
fn wrap(mut line: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    loop {
        let indent = if rows.is_empty() { "" } else { "    " };
        let mut room = width - indent.len();
        let mut overflows =
            |c: char| room.checked_sub(c.width().unwrap_or(0)).map(|left| room = left).is_none();
        let Some(end) = line.find(&mut overflows) else {
            rows.push(format!("{indent}{line}"));
            return rows;
        };
        let end = line[..end].rfind(' ').filter(|&gap| gap > width / 2).unwrap_or(end);
        rows.push(format!("{indent}{}", &line[..end]));
        line = line[end..].trim_start();
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::debug::Symbols;
    use crate::session::{Autostart, Media, Session, Setup};

    #[test]
    fn every_pane_is_drawn_at_any_size_and_a_long_reply_wraps() {
        let mut session =
            Session::new(&Setup::default(), Media::default(), Autostart::Usual).unwrap();
        let debugger = Debugger::attach(&mut session, Symbols::default()).unwrap();
        let (view, mut contents) = (debugger.view(&session), Contents::default());
        contents.log(Tone::Plain, &format!("{} \x1b[2J the end", "蛇 ".repeat(30)));
        let draw = |contents: &mut Contents, (width, height)| {
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            terminal.draw(|frame| contents.draw(frame, &debugger, &view)).unwrap();
            terminal.backend().to_string()
        };

        let usual = draw(&mut contents, (80, 24));
        for part in ["> 0000  F3        di", "pc 0000", "?[2J the end", "F9 Break"] {
            assert!(usual.contains(part), "{part}\n{usual}");
        }
        for size in [(1, 1), SMALLEST, (80, 36), (120, 24), (250, 70)] {
            for _ in contents.panes.in_order(&view) {
                contents.panes.next(&view);
                assert_eq!(draw(&mut contents, size).contains("Registers"), size != (1, 1));
            }
        }
    }
}
