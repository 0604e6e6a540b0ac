//! The commands, a line each, as the full screen and a pipe both take them.
//!
//! The `table` names them all. They are `stopping`, `moving` in time, `looking`, `changing` and
//! `measuring`, and each gives a [`Reply`], at once or when the machine has stopped.

mod arguments;
mod changing;
mod looking;
mod measuring;
mod moving;
mod reply;
mod stopping;
mod table;

use anyhow::ensure;

pub use self::reply::{Focus, Reply};
pub use self::table::names;
use super::{BeamMap, Debugger, View};
use crate::session::Session;
use crate::spectrum::Picture;

pub const LONGEST_LINE: usize = 4096;

/// What a command wants put in a file.
pub enum Product<'a> {
    Trace(&'a str),
    Beam(&'a BeamMap),
    Screenshot(&'a Picture),
}

/// Puts it in the file of this name.
pub type Save<'a> = &'a mut dyn FnMut(&str, Product) -> anyhow::Result<()>;

pub enum Outcome {
    Reply(Reply),
    /// The machine has set off, and [`Reply::to_stop`] is the reply.
    Running,
    /// These two are for the host to do.
    Restart,
    Quit,
}

impl From<Reply> for Outcome {
    fn from(reply: Reply) -> Self {
        Self::Reply(reply)
    }
}

struct Context<'a> {
    debugger: &'a mut Debugger,
    session: &'a mut Session,
    save: Save<'a>,
}

impl Context<'_> {
    fn view(&self) -> View<'_> {
        self.debugger.view(self.session)
    }
}

/// Whether a line is empty or a comment, and so gets no reply.
pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with(['#', ';'])
}

pub fn execute(
    debugger: &mut Debugger,
    session: &mut Session,
    save: Save,
    line: &str,
) -> anyhow::Result<Outcome> {
    ensure!(line.len() <= LONGEST_LINE, "a command may have {LONGEST_LINE} characters");
    let line = line.trim();
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let command = table::find(name)?;
    debugger.notice_changes(session);
    let arguments = arguments::Arguments::new(rest, command.name, command.arguments);
    (command.run)(&mut Context { debugger, session, save }, arguments)
}
