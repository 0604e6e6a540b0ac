//! The full screen: `panes` that show the machine, a log of replies, and a `prompt`. Each key is
//! short for a command, and `layout` draws it all.

mod layout;
mod panes;
mod prompt;

use std::io::{self, Stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use self::layout::{Contents, Tone};
use super::Wish;
use crate::debug::commands::{self, Reply};
use crate::debug::{Debugger, View};
use crate::host::terminal::{FullScreen, RawMode};
use crate::host::text::{self, Diversion};
use crate::session::Session;

const REDRAW_WHILE_RUNNING: Duration = Duration::from_millis(100);
/// An empty line repeats these.
const REPEATED: [&str; 12] =
    ["step", "s", "next", "n", "back", "bs", "frame", "f", "rewind", "continue", "c", "reverse"];
const KEYS: [&str; 3] = [
    "Enter repeats a step, Tab completes a name, Up and Down recall commands.",
    "Shift+Up and Shift+Down move in the pane; PageUp and PageDown in this log.",
    "Esc pauses. Ctrl+D quits.",
];

pub struct Screen {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    events: Receiver<Event>,
    contents: Contents,
    /// The rest of what was pasted.
    pasted: std::collections::VecDeque<char>,
    /// `None` if what is drawn is out of date.
    drawn_at: Option<Instant>,
    // These end in this order.
    _full_screen: FullScreen,
    _raw_mode: RawMode,
    notices: Diversion,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        let (raw_mode, full_screen) =
            (RawMode::enter()?.leaving_signals_to_the_caller(), FullScreen::enter()?);
        let mut contents = Contents::default();
        contents.log(Tone::Plain, "Stopped before the first instruction. F1 lists the commands.");
        Ok(Self {
            terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?,
            events: read_events()?,
            contents,
            pasted: Default::default(),
            drawn_at: None,
            _full_screen: full_screen,
            _raw_mode: raw_mode,
            notices: Diversion::begin(),
        })
    }

    /// The machine has moved.
    pub fn follow_pc(&mut self) {
        self.contents.panes.follow_pc();
        self.drawn_at = None;
    }

    pub fn show(&mut self, reply: anyhow::Result<Reply>) {
        match reply {
            Ok(reply) => {
                reply.lines.iter().for_each(|line| self.contents.log(Tone::Plain, line));
                if reply.has_moved {
                    self.follow_pc();
                }
                reply.focus.into_iter().for_each(|focus| self.contents.panes.focus_on(focus));
            }
            Err(why) => self.contents.log(Tone::Error, &format!("{why:#}")),
        }
        self.drawn_at = None;
    }

    pub fn refresh(&mut self, debugger: &Debugger, session: &Session) -> io::Result<()> {
        for notice in self.notices.take() {
            notice.lines().for_each(|line| self.contents.log(Tone::Notice, line));
            self.drawn_at = None;
        }
        let may_have_changed = debugger.is_running() || !self.contents.shows(debugger);
        if self
            .drawn_at
            .is_none_or(|then| may_have_changed && then.elapsed() >= REDRAW_WHILE_RUNNING)
        {
            self.terminal
                .draw(|frame| self.contents.draw(frame, debugger, &debugger.view(session)))?;
            self.drawn_at = Some(Instant::now());
        }
        Ok(())
    }

    pub(super) fn next_wish(
        &mut self,
        debugger: &Debugger,
        session: &Session,
        mut patience: Duration,
    ) -> io::Result<Option<Wish>> {
        loop {
            // Pasted commands wait their turn, as those of a file do.
            let key = match self.pasted.pop_front_if(|_| !debugger.is_running()) {
                Some('\n') => KeyCode::Enter.into(),
                Some(character) => KeyCode::Char(character).into(),
                None => match self.events.recv_timeout(std::mem::take(&mut patience)) {
                    Err(RecvTimeoutError::Timeout) => return Ok(None),
                    Err(RecvTimeoutError::Disconnected) => return Ok(Some(Wish::End)),
                    Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
                    Ok(Event::Paste(text)) => {
                        self.pasted.extend(text::decode(text.as_bytes()).chars());
                        continue;
                    }
                    Ok(Event::Resize(..)) => {
                        KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL)
                    }
                    _ => continue,
                },
            };
            self.drawn_at = None;
            if let Some(wish) = self.press(key, debugger, &debugger.view(session))? {
                return Ok(Some(wish));
            }
        }
    }

    fn press(
        &mut self,
        key: KeyEvent,
        debugger: &Debugger,
        view: &View,
    ) -> io::Result<Option<Wish>> {
        let Contents { panes, prompt, .. } = &mut self.contents;
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let code = match key.code {
            KeyCode::Char('c') if is_control => KeyCode::Esc,
            code => code,
        };
        let command = match code {
            KeyCode::Esc | KeyCode::F(5) if debugger.is_running() => "pause".into(),
            KeyCode::F(1) => {
                self.contents.begin_reply("help");
                KEYS.iter().for_each(|line| self.contents.log(Tone::Plain, line));
                "help".into()
            }
            KeyCode::F(number @ 3..=8) => ["reverse", "back", "continue", "out", "step", "next"]
                [usize::from(number - 3)]
            .into(),
            KeyCode::F(9) => {
                let address = panes.cursor(view);
                debugger
                    .breakpoint_at(address)
                    .map_or(format!("break ${address:04X}"), |number| format!("delete {number}"))
            }
            KeyCode::Char('d') if is_control && prompt.text().is_empty() => {
                return Ok(Some(Wish::End));
            }
            KeyCode::Enter => {
                let is_repeated =
                    |line: &&str| REPEATED.contains(&line.split(' ').next().unwrap_or_default());
                let Some(line) =
                    prompt.enter().or(prompt.last().filter(is_repeated).map(Into::into))
                else {
                    return Ok(None);
                };
                self.contents.begin_reply(&line);
                line
            }
            _ => {
                self.edit(key, code, view)?;
                return Ok(None);
            }
        };
        Ok(Some(Wish::Command(command)))
    }

    /// The keys that give no command.
    fn edit(&mut self, key: KeyEvent, code: KeyCode, view: &View) -> io::Result<()> {
        let Contents { panes, prompt, .. } = &mut self.contents;
        match code {
            KeyCode::F(2) => panes.next(view),
            KeyCode::Up | KeyCode::Down if !key.modifiers.is_empty() => {
                panes.move_by(if code == KeyCode::Up { -1 } else { 1 }, view)
            }
            KeyCode::PageUp => self.contents.turn_page(-1),
            KeyCode::PageDown => self.contents.turn_page(1),
            KeyCode::Char('l') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                // This draws all of it afresh, and unlike `clear` asks the terminal nothing.
                let area = self.terminal.size()?.into();
                self.terminal.resize(area)?;
            }
            KeyCode::Tab => {
                let choices = match prompt.is_at_first_word() {
                    true => prompt.complete(commands::names()),
                    false => prompt.complete(view.symbols.names()),
                };
                choices.into_iter().for_each(|line| self.contents.log(Tone::Notice, &line));
            }
            _ => prompt.press(KeyEvent { code, ..key }),
        }
        Ok(())
    }
}

/// On a thread of its own, since crossterm never returns from a terminal that has hung up, and the
/// disks must still be saved then.
fn read_events() -> io::Result<Receiver<Event>> {
    let (sender, events) = mpsc::channel();
    let read = move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {};
    std::thread::Builder::new().name("terminal".into()).spawn(read)?;
    Ok(events)
}
