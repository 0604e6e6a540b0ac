//! Commands from standard input, a line each, and replies on standard output.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use super::{MOST_COMMAND_BYTES, Wish};
use crate::debug::Debugger;
use crate::debug::commands::{LONGEST_LINE, Reply};
use crate::host::text;
use crate::session::Session;

pub struct Lines {
    lines: Receiver<String>,
    json: bool,
    is_typed: bool,
    owes_prompt: bool,
}

impl Lines {
    pub fn open(json: bool, debugger: &Debugger, session: &Session) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(16);
        // It ends with the input, or with the program.
        std::thread::Builder::new().name("commands".into()).spawn(move || read(&sender))?;
        let is_typed = io::stdin().is_terminal();
        if is_typed && !json {
            print(&Reply::of(["`help` lists the commands"]).moved().to_text(debugger, session))?;
        }
        Ok(Self { lines, json, is_typed, owes_prompt: true })
    }

    /// Whether somebody is there to see each reply.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    pub(super) fn next_wish(&mut self, patience: Duration) -> io::Result<Option<Wish>> {
        if std::mem::take(&mut self.owes_prompt) && self.is_typed && !self.json {
            print("> ")?;
        }
        let line = self.lines.recv_timeout(patience);
        self.owes_prompt = line.is_ok();
        Ok(match line {
            Ok(line) => Some(Wish::Command(line)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Wish::End),
        })
    }

    pub fn show(
        &self,
        command: &str,
        reply: anyhow::Result<Reply>,
        debugger: &Debugger,
        session: &Session,
    ) -> io::Result<()> {
        let command = command.trim();
        match reply {
            reply if self.json => {
                let reply =
                    reply.unwrap_or_else(|why| Reply::default().with("error", format!("{why:#}")));
                print(&format!("{}\n", reply.with("command", command).to_json(debugger, session)))
            }
            Ok(reply) => print(
                &reply
                    .to_text(debugger, session)
                    .lines()
                    .map(|line| text::printable(line) + "\n")
                    .collect::<String>(),
            ),
            Err(why) => {
                text::tell(&format!("{}: {why:#}", command.chars().take(80).collect::<String>()));
                Ok(())
            }
        }
    }
}

fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

/// Input that cannot be read has ended.
fn read(sender: &SyncSender<String>) -> Option<()> {
    let mut input = io::stdin().lock();
    // UTF-16 has no bytes at which it could be cut into lines, and only a file is ever in it.
    let is_utf_16 = matches!(input.fill_buf().ok()?, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    loop {
        let mut bytes = Vec::new();
        if is_utf_16 {
            input.by_ref().take(MOST_COMMAND_BYTES as u64).read_to_end(&mut bytes).ok()?;
        } else if input.by_ref().take(2 * LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok()?
            == 2 * LONGEST_LINE
            && !bytes.ends_with(b"\n")
        {
            input.skip_until(b'\n').ok()?;
        }
        bytes.first()?;
        text::decode(&bytes).lines().try_for_each(|line| sender.send(line.into())).ok()?;
    }
}
