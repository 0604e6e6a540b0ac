//! A CP/M program on the user's terminal. All of its waiting is done here, for a key or the clock.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

use super::keyboard::{CTRL_C, CTRL_S, Stroke, stroke};
use super::{Device, Line};
use crate::cpm::terminal::{Arrows, Op, Painter, Style};
use crate::cpm::{End, Flow, Poll};
use crate::host::terminal::FullScreen;
use crate::titles::console::terminal::{Terminal, keys_of, send, size};
use crate::titles::console::{Ink, plain};

const HINT: &str = "[Ctrl-\\ or F10 ends the program, ALT-S changes its speed, ALT-P prints]";
/// The hint stays under the program's screen in a window with more rows than this.
const ROWS_OF_AN_H19: usize = 25;
const FRAME: Duration = Duration::from_millis(12);
/// An idle program runs a little between naps, so that its random seed still depends on the user.
const IDLE_NAP: Duration = Duration::from_millis(200);
const BETWEEN_NAPS: Duration = Duration::from_millis(5);
/// A key that was typed ahead is held back no longer than this from a program at work.
const LONGEST_HOLD: Duration = Duration::from_millis(300);
/// A program that leaves Ctrl-C unseen for so long is not going to look.
const LONGEST_IGNORED: Duration = Duration::from_secs(1);

pub struct OnTerminal<'a> {
    /// It keeps the keys that are typed ahead, so that the prompt gets those that are left.
    user: &'a mut Terminal,
    arrows: Option<Arrows>,
    /// The bytes of the key that the program is being given.
    offered: VecDeque<u8>,
    /// Since when the next key has been held back, if several came at once.
    held_since: Option<Instant>,
    unseen_ctrl_c: Option<Instant>,
    /// In the program's time.
    napped_at: Duration,
    painter: Painter,
    codes: String,
    full_screen: Option<FullScreen>,
    size: (usize, usize),
    /// It covers the window's last row until a key is pressed.
    notice: Option<String>,
    is_changed: bool,
    is_in_line: bool,
    next_frame: Instant,
}

impl<'a> OnTerminal<'a> {
    pub fn new(user: &'a mut Terminal, arrows: Option<Arrows>) -> Self {
        let is_first = !std::mem::replace(&mut user.has_run_a_program, true);
        let codes =
            if is_first { user.tint(&Ink::Faint.paint(HINT)) + "\r\n" } else { String::new() };
        Self {
            painter: Painter::new(user.colour),
            held_since: (!user.pasted.is_empty()).then(Instant::now),
            user,
            arrows,
            offered: VecDeque::new(),
            unseen_ctrl_c: None,
            napped_at: Duration::ZERO,
            codes,
            full_screen: None,
            size: size(),
            notice: None,
            is_changed: true,
            is_in_line: false,
            next_frame: Instant::now(),
        }
    }

    fn end_line(&mut self) {
        self.painter.set_pen(Style::default(), &mut self.codes);
        self.codes += if std::mem::take(&mut self.is_in_line) { "\r\n" } else { "\r" };
    }

    fn send_codes(&mut self) -> Flow {
        Ok(send(std::mem::take(&mut self.codes).as_bytes())?)
    }

    fn refresh(&mut self, line: &mut Line) -> Flow {
        for notice in line.notices.drain(..) {
            self.is_changed = true;
            if self.full_screen.is_some() {
                self.notice = Some(plain(&notice));
            } else {
                self.end_line();
                self.codes += &(self.user.tint(&notice) + "\r\n");
            }
        }
        if !std::mem::take(&mut self.is_changed) {
            return Ok(());
        }
        if self.full_screen.is_some() {
            let screen = line.terminal.screen();
            let used = ROWS_OF_AN_H19.max(screen.rows_in_use());
            let notice =
                self.notice.as_deref().unwrap_or(if self.size.1 > used { HINT } else { "" });
            self.painter.paint(screen, self.size, notice, &mut self.codes);
        }
        self.send_codes()
    }

    /// Brings the screen up to date, and takes the events that come within `time`.
    fn wait(&mut self, line: &mut Line, mut time: Duration) -> Flow {
        self.refresh(line)?;
        while event::poll(std::mem::take(&mut time))? {
            self.take(event::read()?, line)?;
        }
        self.next_frame = Instant::now() + FRAME;
        Ok(())
    }

    fn take(&mut self, event: Event, line: &mut Line) -> Flow {
        if let Event::Resize(..) = event {
            (self.size, self.is_changed) = (size(), true);
            self.painter.forget_window();
        }
        for key in keys_of(event) {
            self.is_changed |= self.notice.take().is_some();
            match stroke(key) {
                None => {}
                Some(Stroke::Quit) => return Err(End::Quit),
                Some(Stroke::TogglePrinter) => line.toggle_printer_echo(),
                Some(Stroke::ToggleSpeed) => {
                    let speed = if line.pace.toggle() { "as in its day" } else { "flat out" };
                    line.notices.push(Ink::Faint.paint(format!("[Speed: {speed}]")));
                }
                Some(stroke) => {
                    if stroke == Stroke::Bytes(vec![CTRL_C]) {
                        self.unseen_ctrl_c.get_or_insert_with(Instant::now);
                    }
                    if !self.user.pasted.is_empty() {
                        self.held_since.get_or_insert_with(Instant::now);
                    }
                    self.user.pasted.push_back(key);
                }
            }
        }
        Ok(())
    }

    /// Returns whether there is a key to give.
    fn offer_key(&mut self, line: &Line) -> bool {
        while self.offered.is_empty()
            && let Some(key) = self.user.pasted.pop_front()
        {
            self.offered.extend(match stroke(key) {
                Some(Stroke::Bytes(bytes)) => bytes,
                Some(Stroke::Special(key)) => {
                    line.terminal.code_of(key, self.arrows, line.pace.is_editor())
                }
                _ => Vec::new(),
            });
            self.held_since = (!self.user.pasted.is_empty()).then(Instant::now);
        }
        !self.offered.is_empty()
    }

    /// Ctrl-S stops the lines from scrolling until another key, and Ctrl-C then ends the program.
    fn pause_if_asked(&mut self, line: &mut Line) -> Flow {
        let next = self.user.pasted.front().copied().and_then(stroke);
        if self.offered.is_empty() && next == Some(Stroke::Bytes(vec![CTRL_S])) {
            self.user.pasted.pop_front();
            if self.read_key(line)? == CTRL_C {
                return Err(End::Quit);
            }
        }
        Ok(())
    }
}

impl Device for OnTerminal<'_> {
    fn show(&mut self, line: &mut Line) -> Flow {
        let ops = line.terminal.ops();
        self.is_changed |= !ops.is_empty();
        if self.full_screen.is_none() && ops.iter().any(Op::draws) {
            self.end_line();
            self.send_codes()?;
            self.full_screen = Some(FullScreen::enter()?);
        }
        if self.full_screen.is_some() {
            if ops.contains(&Op::Bell) && self.codes.is_empty() {
                self.codes.push('\x07');
            }
            return Ok(());
        }
        for &op in ops {
            self.painter.follow_line(op, &mut self.codes);
            self.is_in_line = matches!(op, Op::Glyph(_)) || (self.is_in_line && op != Op::LineFeed);
        }
        self.pause_if_asked(line)
    }

    fn keep_time(&mut self, line: &mut Line) -> Flow {
        let now = Instant::now();
        let lead = line.lead(line.pace.is_period(), now);
        if self.unseen_ctrl_c.is_some_and(|since| now - since > LONGEST_IGNORED) {
            // To an editor it is a page down, and the text must not be lost.
            if self.full_screen.is_none() {
                return Err(End::Quit);
            }
            self.unseen_ctrl_c = None;
        }
        if lead >= FRAME || now >= self.next_frame { self.wait(line, lead) } else { Ok(()) }
    }

    fn has_key(&mut self, line: &mut Line, poll: Poll) -> Flow<bool> {
        let needs_nap = poll == Poll::Idle && line.pace.now() - self.napped_at >= BETWEEN_NAPS;
        if needs_nap && self.offered.is_empty() && self.user.pasted.is_empty() {
            self.napped_at = line.pace.now();
            line.pace.note_standstill();
            self.wait(line, IDLE_NAP)?;
            line.lead(false, Instant::now());
        }
        // Many programs swallow any key that comes while they print, which would ruin a paste.
        let is_held = poll == Poll::Working
            && !line.pace.is_game()
            && self.held_since.is_some_and(|since| since.elapsed() < LONGEST_HOLD);
        self.unseen_ctrl_c = None;
        Ok(if is_held { !self.offered.is_empty() } else { self.offer_key(line) })
    }

    fn read_key(&mut self, line: &mut Line) -> Flow<u8> {
        while !self.offer_key(line) {
            line.pace.note_standstill();
            self.refresh(line)?;
            self.take(event::read()?, line)?;
            self.wait(line, Duration::ZERO)?;
            line.lead(false, Instant::now());
        }
        self.unseen_ctrl_c = None;
        Ok(self.offered.pop_front().unwrap_or_default())
    }

    fn finish(mut self, line: &mut Line) -> Flow {
        self.end_line();
        if self.full_screen.take().is_some() {
            self.painter.print_screen(line.terminal.screen(), &mut self.codes);
            let ((columns, rows), (width, height)) = (self.painter.needed_size, self.size);
            if columns > width || rows > height {
                let advice =
                    format!("[It drew on {columns}x{rows}, and this window is {width}x{height}]");
                line.notices.push(Ink::Faint.paint(advice));
            }
        }
        // Keys that were meant for a game must not become a command.
        if line.pace.is_game() || self.unseen_ctrl_c.is_some() {
            self.user.pasted.clear();
        }
        self.send_codes()
    }
}
