//! The console on a terminal, and the promise to leave that terminal as it was found.
//!
//! Raw mode lasts as long as the [`Terminal`], so that keys typed ahead are never echoed by the
//! system. It is undone on drop, on a panic and on a termination signal.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEvent,
};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, style};

use super::editor::{Editor, Request};
use super::{Printer, Typed, echo, plain, vet};
use crate::host::text::printable;
use crate::titles::{Flow, Stop};

/// Leaving the alternate screen without being on it would move the cursor, so whoever restores the
/// terminal has to know.
static ON_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    pub colour: bool,
    pub history: Vec<String>,
    /// The rest of a paste, which may answer several questions.
    pasted: VecDeque<KeyEvent>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        terminal::enable_raw_mode()?;
        // Without bracketed paste crossterm stalls a kilobyte into a long one. A terminal that
        // lacks it still works.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Ok(Self { colour, history: Vec::new(), pasted: VecDeque::new() })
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
        let typed = vet(&editor.text());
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

    fn tint(&self, text: &str) -> String {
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

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn keys_of(event: Event) -> VecDeque<KeyEvent> {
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

/// The alternate screen, for as long as this lives.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let mut out = io::stdout().lock();
        ON_FULL_SCREEN.store(true, Ordering::SeqCst);
        execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(Self(()))
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        leave_full_screen();
    }
}

// These two ignore errors: a terminal that has gone away needs no restoring.

fn leave_full_screen() {
    let mut out = io::stdout().lock();
    if ON_FULL_SCREEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(out, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    }
}

fn restore() {
    let _ = terminal::disable_raw_mode();
    leave_full_screen();
    let _ = execute!(io::stdout(), DisableBracketedPaste);
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::TERM_SIGNALS;
    use signal_hook::{consts::SIGHUP, iterator::Signals, low_level::emulate_default_handler};

    let mut signals = Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP]))?;
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // A terminal that has stopped reading must not keep the program alive.
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_secs(1));
            let _ = terminal::disable_raw_mode();
            emulate_default_handler(signal)
        });
        // Held to the end, so that the game draws nothing on the restored screen.
        let _out = io::stdout().lock();
        restore();
        let _ = emulate_default_handler(signal);
    });
    Ok(())
}
