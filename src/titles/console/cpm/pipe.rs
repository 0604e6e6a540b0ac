//! A CP/M program between pipes.
//!
//! Whether a key is there depends only on what the program has done, never on when the input
//! arrives, so the same input always gives the same run.

use std::io::{self, BufRead};
use std::time::{Duration, Instant};

use super::{Device, Line};
use crate::cpm::terminal::Transcript;
use crate::cpm::{End, Flow, Poll};
use crate::titles::console::Pipe;

// These are in the program's time, not the clock's.
const BETWEEN_FLUSHES: Duration = Duration::from_millis(50);
/// An action game never stops to wait, and is taken to want a key after so long.
const LONGEST_UNATTENDED: Duration = Duration::from_secs(600);

pub struct OnPipe<'a> {
    pipe: &'a mut Pipe,
    transcript: Transcript,
    text: String,
    flushed_at: Duration,
    /// Whether the program has been told of a key, which stays there until it is read.
    is_key_offered: bool,
}

impl<'a> OnPipe<'a> {
    pub fn new(pipe: &'a mut Pipe) -> Self {
        let (transcript, text) = Default::default();
        Self { pipe, transcript, text, flushed_at: Duration::ZERO, is_key_offered: false }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.text.is_empty() { Ok(()) } else { self.pipe.write(&std::mem::take(&mut self.text)) }
    }

    /// The next key, which stays in the input. Keyboards had only ASCII, and leaving out all else
    /// also reads a script that has a byte-order mark or is in UTF-16.
    fn peek(&mut self, line: &mut Line) -> io::Result<Option<u8>> {
        self.flush()?;
        self.pipe.flush()?;
        let mut input = io::stdin().lock();
        while !self.pipe.ended {
            match *input.fill_buf()? {
                [] => self.pipe.ended = true,
                [0x1B, b'p' | b'P', ..] => {
                    input.consume(2);
                    line.toggle_printer_echo();
                }
                [b'\n', ..] if std::mem::take(&mut self.pipe.after_return) => input.consume(1),
                [0 | 0x80.., ..] => input.consume(1),
                [key, ..] => return Ok(Some(key)),
            }
        }
        Ok(None)
    }
}

impl Device for OnPipe<'_> {
    fn show(&mut self, line: &mut Line) -> Flow {
        self.transcript.follow(&line.terminal, &mut self.text);
        Ok(())
    }

    fn keep_time(&mut self, line: &mut Line) -> Flow {
        if line.pace.now() - self.flushed_at >= BETWEEN_FLUSHES {
            self.flushed_at = line.pace.now();
            self.flush()?;
            if line.pace.is_period() {
                std::thread::sleep(line.lead(true, Instant::now()));
            }
        }
        Ok(())
    }

    fn has_key(&mut self, line: &mut Line, poll: Poll) -> Flow<bool> {
        let is_stuck = poll == Poll::Idle || line.pace.time_unattended() > LONGEST_UNATTENDED;
        if !self.is_key_offered && (is_stuck || poll == Poll::Waiting) {
            self.is_key_offered = self.peek(line)?.is_some();
        }
        if is_stuck && !self.is_key_offered {
            Err(End::InputRanOut)
        } else {
            Ok(self.is_key_offered)
        }
    }

    fn read_key(&mut self, line: &mut Line) -> Flow<u8> {
        let key = self.peek(line)?.ok_or(End::InputRanOut)?;
        io::stdin().lock().consume(1);
        (self.is_key_offered, self.pipe.after_return) = (false, key == b'\r');
        Ok(if key == b'\n' { b'\r' } else { key })
    }

    fn finish(mut self, _line: &mut Line) -> Flow {
        self.transcript.end_line(&mut self.text);
        Ok(self.flush()?)
    }
}
