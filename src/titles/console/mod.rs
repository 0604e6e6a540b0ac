//! The titles' one way to the player: lines out, questions, printer echo and the full screen.
//!
//! A [`Console`] sits on a terminal or on pipes, and a title need not care which. Text may carry
//! [`Ink`], which is dropped wherever colour is not wanted.

mod canvas;
mod cpm;
mod editor;
mod ink;
mod pipe;
mod printer;
mod question;
mod screen;
mod terminal;

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::Path;

pub use self::cpm::Settings;
pub use canvas::Canvas;
pub use ink::{Ink, plain};
use pipe::Pipe;
use printer::Printer;
pub use question::{Question, number, pair};

pub use crate::host::text::count;
pub use screen::{Reply, Show};
use terminal::Terminal;

use super::{Flow, Stop};

const LONGEST_LINE: usize = 255;

/// A line as typed, or why it is no answer to any question.
type Typed = Result<String, &'static str>;

enum Link {
    Terminal(Terminal),
    Pipe(Pipe),
}

pub struct Console {
    link: Link,
    printer: Printer,
    /// What `?` and `HELP` show.
    rules: String,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let capable = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let link = if capable && io::stdin().is_terminal() && io::stdout().is_terminal() {
            Link::Terminal(Terminal::open()?)
        } else {
            Link::Pipe(Pipe::open())
        };
        Ok(Self { link, printer: Printer::default(), rules: String::new() })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.link, Link::Terminal(_))
    }

    /// Changes which earlier lines the up arrow recalls.
    pub fn swap_history(&mut self, history: &mut Vec<String>) {
        if let Link::Terminal(terminal) = &mut self.link {
            std::mem::swap(&mut terminal.history, history);
        }
    }

    pub fn set_rules(&mut self, rules: String) {
        self.rules = rules;
    }

    /// Writes one or more lines, to the printer too if it is on.
    pub fn say(&mut self, text: impl AsRef<str>) -> Flow {
        self.show(text.as_ref())?;
        self.print(text.as_ref())
    }

    /// As [`say`](Self::say), but on a terminal it waits for a key after each windowful.
    pub fn say_in_pages(&mut self, text: &str) -> Flow {
        let (width, height) = if self.is_terminal() { terminal::size() } else { (1, usize::MAX) };
        let mut rows = 0;
        for line in text.lines() {
            let needed = plain(line).chars().count().div_ceil(width).max(1);
            if let Link::Terminal(terminal) = &mut self.link
                && rows + needed >= height
            {
                terminal.wait_for_more()?;
                rows = 0;
            }
            self.say(line)?;
            rows += needed;
        }
        Ok(())
    }

    /// Asks until `parse` accepts the answer, showing each of its objections.
    ///
    /// `Q` and `HELP` are commands only where `parse` rejects them, since they may be data.
    pub fn ask<T>(
        &mut self,
        question: impl Into<Question>,
        mut parse: impl FnMut(&str) -> Result<T, String>,
    ) -> Flow<T> {
        let question = question.into();
        loop {
            let response = match self.read(&question)? {
                Err(objection) => Ink::Warning.paint(objection),
                Ok(line) if line.trim() == "?" => {
                    question.hint.as_ref().unwrap_or(&self.rules).clone()
                }
                Ok(line) => match parse(question.answer(&line)) {
                    Ok(value) => return Ok(value),
                    Err(objection) => match line.trim().to_ascii_uppercase().as_str() {
                        "Q" | "QUIT" => return Err(Stop::Quit),
                        "HELP" => self.rules.clone(),
                        _ => Ink::Warning.paint(objection),
                    },
                },
            };
            self.say(response)?;
        }
    }

    /// Asks for a whole number, adding the range to the question.
    pub fn ask_number(
        &mut self,
        question: impl Into<Question>,
        range: RangeInclusive<usize>,
    ) -> Flow<usize> {
        let mut question = question.into();
        question.text += &format!(" ({}-{})", range.start(), range.end());
        self.ask(question, |answer| number(answer, &range))
    }

    pub fn confirm(&mut self, text: &str, default: bool) -> Flow<bool> {
        let question = Question::from(format!("{text} (Y/N)")).or(if default { 'Y' } else { 'N' });
        self.ask(question, |answer| match answer.to_ascii_uppercase().as_str() {
            "Y" | "YES" => Ok(true),
            "N" | "NO" => Ok(false),
            _ => Err("Type Y or N.".to_owned()),
        })
    }

    /// Gives the whole screen to `show` until it ends or the player leaves.
    pub fn animate(&mut self, show: &mut impl Show) -> Flow {
        let (columns, rows) = show.least_size();
        let need = format!("This title needs a terminal of at least {columns}x{rows}");
        let Link::Terminal(terminal) = &mut self.link else {
            return Err(Stop::Refused(format!("{need}, and cannot run through a pipe.")));
        };
        let (width, height) = terminal::size();
        if width < columns || height < rows {
            return Err(Stop::Refused(format!("{need}; this one is {width}x{height}.")));
        }
        screen::run(terminal, show, &plain(&self.rules))
    }

    pub fn print_to(&mut self, path: &Path) -> Flow {
        self.printer.redirect(path);
        self.printer.check().map_err(Stop::Refused)
    }

    pub fn force_printer(&mut self) {
        self.printer.force();
    }

    pub fn start_printing(&mut self) {
        self.printer.switch(true);
    }

    /// Says `page` with the printer on, whether or not it was, and tells where it went.
    pub fn say_and_print(&mut self, page: &str) -> Flow {
        let was_on = self.printer.is_on();
        self.printer.switch(true);
        self.say(page)?;
        if self.printer.is_on() {
            self.printer.switch(was_on);
            self.show(&Ink::Faint.paint(format!("[Printed to {}]", self.printer.name())))?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.link {
            Link::Terminal(_) => Ok(()),
            Link::Pipe(pipe) => pipe.flush(),
        }
    }

    fn show(&mut self, text: &str) -> Flow {
        Ok(match &mut self.link {
            Link::Terminal(terminal) => terminal.write_line(text),
            Link::Pipe(pipe) => pipe.write_line(text),
        }?)
    }

    fn print(&mut self, text: &str) -> Flow {
        let outcome = self.printer.write(text);
        outcome.or_else(|trouble| self.show(&trouble))
    }

    fn read(&mut self, question: &Question) -> Flow<Typed> {
        let prompt = question.prompt();
        let typed = match &mut self.link {
            Link::Terminal(terminal) => terminal.read(&prompt, question.hidden, &mut self.printer),
            Link::Pipe(pipe) => pipe.read(&prompt, question.hidden, &mut self.printer),
        }?;
        self.print(&(prompt + echo(&typed, question.hidden)))?;
        Ok(typed)
    }
}

const TOO_LONG: &str = "That line is too long: 255 characters are the most.";
const NOT_TEXT: &str = "Type plain text (UTF-8), without control characters.";

fn validate_line(line: &str) -> Typed {
    let line = line.replace('\t', " ");
    if line.chars().count() > LONGEST_LINE {
        Err(TOO_LONG)
    } else if crate::host::text::printable(&line) != line {
        Err(NOT_TEXT)
    } else {
        Ok(line)
    }
}

/// What a transcript may show of a typed line.
fn echo(typed: &Typed, hidden: bool) -> &str {
    typed.as_deref().ok().filter(|_| !hidden).unwrap_or_default()
}
