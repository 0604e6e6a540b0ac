//! The console as a CP/M program has it: a period terminal on a serial line, and the printer.
//!
//! The [`Line`] is the same everywhere. A [`Device`] joins it to the user's terminal or to pipes.

mod keyboard;
mod pipe;
mod terminal;

use std::time::{Duration, Instant};

use self::pipe::OnPipe;
use self::terminal::OnTerminal;
use super::{Console, Ink, Link, Printer};
use crate::cpm::terminal::{Arrows, Dialect, Op, Terminal, Transcript};
use crate::cpm::{self, Drives, End, Flow, Pace, Paper, Poll, Program, Speed};

/// After a stall a game goes on from where it was, instead of racing to catch up.
const MOST_LAG: Duration = Duration::from_millis(250);

/// The flags for CP/M programs' terminal and speed.
#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
    /// The terminal that CP/M programs expect [default: told from what they print]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    terminal: Option<Dialect>,
    /// What the arrow keys send to them [default: what suits the program]
    #[arg(long, value_name = "KEYS", ignore_case = true)]
    arrows: Option<Arrows>,
    /// How fast they run; ALT-S changes it while one does
    #[arg(long, default_value = "auto", ignore_case = true)]
    speed: Speed,
    /// The Z80's clock at the period's speed
    #[arg(long, value_name = "N", default_value_t = 4.0, value_parser = read_mhz)]
    mhz: f64,
    /// The terminal's line at the period's speed
    #[arg(long, value_name = "N", default_value_t = 9600)]
    #[arg(value_parser = clap::value_parser!(u32).range(110..=10_000_000))]
    baud: u32,
}

fn read_mhz(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|mhz| (0.5..=1000.0).contains(mhz)).ok_or("give 0.5 to 1000")
}

impl Console {
    /// `presumed` is the terminal that the program's drive suggests.
    pub fn run_program(
        &mut self,
        program: &mut Program,
        drives: &mut Drives,
        settings: Settings,
        presumed: Option<Dialect>,
    ) -> End {
        let Settings { terminal, arrows, mut speed, mhz, baud } = settings;
        if speed == Speed::Auto && !self.is_terminal() {
            speed = Speed::Max;
        }
        let terminal = terminal.map_or_else(|| Terminal::guessing(presumed), Terminal::speaking);
        let line = Line::new(terminal, Pace::new(speed, mhz, baud), &mut self.printer);
        let (end, mut notices) = match &mut self.link {
            Link::Terminal(user) => run(program, drives, line, OnTerminal::new(user, arrows)),
            Link::Pipe(pipe) => run(program, drives, line, OnPipe::new(pipe)),
        };
        if program.has_written_ports() && self.is_terminal() {
            notices.push(Ink::Faint.paint("[It wrote to hardware ports, and none is emulated]"));
        }
        for notice in notices {
            // The terminal or the pipe may have gone, and `end` tells of that.
            let _ = self.show(&notice);
        }
        end
    }
}

/// Also returns what the user has still to be told.
fn run(
    program: &mut Program,
    drives: &mut Drives,
    line: Line,
    device: impl Device,
) -> (End, Vec<String>) {
    let mut attached = Attached { line, device };
    let end = cpm::run(program, &mut attached, drives);
    let Attached { mut line, device } = attached;
    line.finish_printing();
    let end = match (end, device.finish(&mut line)) {
        (End::WarmBoot | End::InputRanOut, Err(failure)) => failure,
        (end, _) => end,
    };
    (end, line.notices)
}

trait Device {
    /// Shows what the terminal's last byte did.
    fn show(&mut self, line: &mut Line) -> Flow;

    /// Called between any two calls of the program's, and every few milliseconds of its time.
    fn keep_time(&mut self, line: &mut Line) -> Flow;

    fn has_key(&mut self, line: &mut Line, poll: Poll) -> Flow<bool>;

    fn read_key(&mut self, line: &mut Line) -> Flow<u8>;

    fn finish(self, line: &mut Line) -> Flow;
}

struct Line<'a> {
    terminal: Terminal,
    pace: Pace,
    /// The real time at which the program's time was `timed_to`.
    due: Instant,
    timed_to: Duration,
    printer: &'a mut Printer,
    paper: Paper,
    /// Whether the last line that the program printed got there.
    printing: Option<bool>,
    echo: Transcript,
    echo_text: String,
    /// For the user, when the device can show them.
    notices: Vec<String>,
}

impl<'a> Line<'a> {
    fn new(terminal: Terminal, pace: Pace, printer: &'a mut Printer) -> Self {
        Self {
            terminal,
            pace,
            due: Instant::now(),
            timed_to: Duration::ZERO,
            printer,
            paper: Paper::default(),
            printing: None,
            echo: Transcript::default(),
            echo_text: String::new(),
            notices: Vec::new(),
        }
    }

    /// How far the program is ahead of the clock, if the time since the last call counts.
    fn lead(&mut self, counts: bool, now: Instant) -> Duration {
        let passed = self.pace.now() - std::mem::replace(&mut self.timed_to, self.pace.now());
        let earliest = now.checked_sub(MOST_LAG).unwrap_or(now);
        self.due = if counts { earliest.max(self.due + passed) } else { now };
        self.due - now
    }

    fn toggle_printer_echo(&mut self) {
        self.notices.push(self.printer.toggle());
    }

    /// Copies the screen's lines to the printer. Drawing starts a line afresh, which leaves out
    /// animation.
    fn echo(&mut self) {
        if self.terminal.ops().iter().any(Op::draws) {
            (self.echo, self.echo_text) = Default::default();
        }
        self.echo.follow(&self.terminal, &mut self.echo_text);
        self.echo_finished_line();
    }

    fn echo_finished_line(&mut self) {
        if let Some((finished, rest)) = self.echo_text.rsplit_once('\n') {
            self.notices.extend(self.printer.write(finished).err());
            self.echo_text = rest.to_owned();
        }
    }

    fn print(&mut self, finished: Option<String>) {
        if let Some(text) = finished.filter(|_| self.printing != Some(false)) {
            let outcome = self.printer.print(&text);
            self.printing = Some(outcome.is_ok());
            self.notices.extend(outcome.err());
        }
    }

    fn finish_printing(&mut self) {
        self.echo.end_line(&mut self.echo_text);
        self.echo_finished_line();
        let last = self.paper.tear_off();
        self.print(last);
        if self.printing == Some(true) {
            self.notices.push(Ink::Faint.paint(format!("[Printed to {}]", self.printer.name())));
        }
    }
}

struct Attached<'a, D> {
    line: Line<'a>,
    device: D,
}

impl<D: Device> cpm::Console for Attached<'_, D> {
    fn pass_time(&mut self, t_states: u32) -> Flow {
        self.line.pace.pass_time(t_states);
        self.device.keep_time(&mut self.line)
    }

    fn has_key(&mut self, poll: Poll) -> Flow<bool> {
        self.line.pace.note_poll();
        Ok(!self.line.terminal.answers.is_empty() || self.device.has_key(&mut self.line, poll)?)
    }

    fn read_key(&mut self) -> Flow<u8> {
        self.line.pace.note_key();
        let answer = self.line.terminal.answers.pop_front();
        answer.map_or_else(|| self.device.read_key(&mut self.line), Ok)
    }

    fn write(&mut self, byte: u8) -> Flow {
        self.line.terminal.receive(byte);
        self.line.pace.send(self.line.terminal.ops());
        self.line.echo();
        self.device.show(&mut self.line)
    }

    fn list(&mut self, byte: u8) {
        let finished = self.line.paper.print(byte);
        self.line.print(finished);
    }

    fn toggle_printer_echo(&mut self) {
        self.line.toggle_printer_echo();
    }

    fn note_foreign_file(&mut self) {
        self.line.pace.note_foreign_file();
    }
}
