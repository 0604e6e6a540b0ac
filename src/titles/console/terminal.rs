//! The console on a terminal.
//!
//! Raw mode lasts as long as the [`Terminal`], so that keys typed ahead are never echoed by the
//! system.

use std::collections::VecDeque;
use std::io::{self, Write};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::{cursor, queue, style};

use super::editor::{Editor, Request};
use super::{Ink, Printer, Typed, echo, plain, validate_line};
use crate::host::terminal::RawMode;
use crate::host::text::printable;
use crate::titles::{Flow, Stop};

pub struct Terminal {
    pub colour: bool,
    pub history: Vec<String>,
    /// The rest of a paste, which may answer several questions.
    pub pasted: VecDeque<KeyEvent>,
    pub has_run_a_program: bool,
    _raw_mode: RawMode,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let _raw_mode = RawMode::enter()?;
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Ok(Self {
            colour,
            history: Vec::new(),
            pasted: VecDeque::new(),
            has_run_a_program: false,
            _raw_mode,
        })
    }

    pub fn write_line(&self, text: &str) -> io::Result<()> {
        send(format!("{}\r\n", self.tint(text).replace('\n', "\r\n")).as_bytes())
    }

    pub fn read(&mut self, prompt: &str, hidden: bool, printer: &mut Printer) -> Flow<Typed> {
        let mut editor = Editor::new(if hidden { &[] } else { &self.history });
        let request = loop {
            if self.pasted.is_empty() {
                self.draw(prompt, &editor, hidden)?;
                self.pasted = keys_of(event::read()?);
            }
            match self.pasted.pop_front().and_then(|key| editor.press(key)) {
                Some(Request::TogglePrinter) => self.replace_line(&printer.toggle())?,
                Some(request) => break request,
                None => {}
            }
        };
        let typed = validate_line(&editor.text());
        let shown = echo(&typed, hidden);
        let mark = if request == Request::Interrupt { "^C" } else { "" };
        self.replace_line(&format!("{prompt}{shown}{mark}"))?;
        if !shown.trim().is_empty() && self.history.last().is_none_or(|last| last != shown) {
            self.history.push(shown.to_owned());
        }
        match request {
            Request::Interrupt => Err(Stop::Quit),
            Request::EndOfInput => Err(Stop::EndOfInput),
            _ => Ok(typed),
        }
    }

    /// Any key goes on, but those that leave a title.
    pub fn wait_for_more(&mut self) -> Flow {
        send(self.tint(&Ink::Faint.paint("[Press a key for more, or Q to stop]")).as_bytes())?;
        let key = loop {
            if let Some(key) = key_of(&event::read()?) {
                break key;
            }
        };
        send(b"\r\x1B[K")?;
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c' | 'd'), true) | (KeyCode::Char('q' | 'Q'), false) => Err(Stop::Quit),
            _ => Ok(()),
        }
    }

    pub fn tint(&self, text: &str) -> String {
        if self.colour { text.to_owned() } else { plain(text) }
    }

    fn replace_line(&self, text: &str) -> io::Result<()> {
        queue!(io::stdout(), cursor::MoveToColumn(0), Clear(ClearType::UntilNewLine))?;
        self.write_line(text)
    }

    /// Keeps to one row and scrolls sideways, which no resize can upset.
    fn draw(&self, prompt: &str, editor: &Editor, hidden: bool) -> io::Result<()> {
        let room = size().0.saturating_sub(plain(prompt).chars().count() + 1);
        let (before, after) = editor.window(room);
        let visible = |text: &[char]| match hidden {
            true => "-".repeat(text.len()),
            false => printable(&String::from_iter(text)),
        };
        let to_cursor = format!("\r{}{}", self.tint(prompt), visible(before));
        let mut out = Vec::new();
        queue!(out, DisableLineWrap, style::Print(&to_cursor), style::Print(visible(after)))?;
        queue!(out, Clear(ClearType::UntilNewLine))?;
        if !after.is_empty() {
            // Writing the start again places the cursor without knowing how wide each letter is.
            queue!(out, style::Print(&to_cursor))?;
        }
        queue!(out, EnableLineWrap)?;
        send(&out)
    }
}

pub fn keys_of(event: Event) -> VecDeque<KeyEvent> {
    match event {
        Event::Paste(text) => {
            let code = |c| if matches!(c, '\r' | '\n') { KeyCode::Enter } else { KeyCode::Char(c) };
            text.replace("\r\n", "\n").chars().map(|c| code(c).into()).collect()
        }
        other => key_of(&other).into_iter().collect(),
    }
}

/// Windows reports releases too.
pub fn key_of(event: &Event) -> Option<KeyEvent> {
    event.as_key_event().filter(|key| !key.is_release())
}

/// Columns and rows. A serial line may not know its size, and is then taken for the classic one.
pub fn size() -> (usize, usize) {
    let known = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    known.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

pub fn send(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}
