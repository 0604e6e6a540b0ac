//! Types queued text, a key at a time, whenever the machine is waiting for one.
//!
//! `listener` works out who is waiting. The 48K editor takes a keyword as one key, so for it
//! `keywords` finds those that the text spells out.

mod keywords;
mod listener;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use keywords::Line;
use listener::{Listener, Watch};

use crate::spectrum::board::Board;
use crate::spectrum::devices::Polls;
use crate::spectrum::stops::{Owners, Stops};
use crate::spectrum::{Chord, Key};

/// The ROM takes a key at its first scan; the second is to spare.
const FRAMES_FOR_THE_ROM: u32 = 2;
/// A program that reads the keys itself may want them steady for a while, down and then up.
const FRAMES_FOR_A_PROGRAM: u32 = 3;
/// A key comes up again even if nothing has looked at it, before the ROM would repeat it.
const MOST_FRAMES_DOWN: u32 = 25;

/// A character that no key of the Spectrum types.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Spectrum has no key for {0:?}")]
pub struct UntypableChar(pub char);

/// The text with plain line ends, if the Spectrum has keys for all of it.
pub(crate) fn typable(text: &str) -> Result<String, UntypableChar> {
    let text = text.replace("\r\n", "\n");
    match text.chars().find(|&c| Chord::for_char(c).is_empty()) {
        Some(character) => Err(UntypableChar(character)),
        None => Ok(text),
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::spectrum) struct Typist {
    text: VecDeque<char>,
    /// What is left of the character or keyword that has been begun.
    chords: VecDeque<Chord>,
    line: Line,
    watch: Watch,
    stroke: Option<Stroke>,
    last_key: Option<Key>,
}

/// One press and release.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Stroke {
    chord: Chord,
    is_down: bool,
    /// Whether the listener reads the port itself, and so must be seen to have done so.
    is_polled: bool,
    /// The frames since the chord went down or came up, and whether it was read in one of them.
    frames: u32,
    was_read: bool,
}

impl Typist {
    pub fn queue(&mut self, text: &str) -> Result<(), UntypableChar> {
        let text = typable(text)?;
        if !self.is_busy() {
            self.watch = Watch::default();
        }
        self.text.extend(text.chars());
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        !self.text.is_empty() || !self.chords.is_empty() || self.stroke.is_some()
    }

    /// Whether a stored typist has keys for all of its text.
    pub fn is_possible(&self) -> bool {
        self.text.iter().all(|&character| !Chord::for_char(character).is_empty())
    }

    /// The bytes that its text takes.
    pub fn size(&self) -> usize {
        self.text.len() * size_of::<char>()
    }

    /// Marks the places that [`Self::observe`] needs to see, for as long as there is text.
    pub fn set_stops(&self, stops: &mut Stops) {
        stops.set(Owners::TYPIST, listener::SIGNATURES, self.is_busy());
    }

    /// Takes note of where the board has stopped.
    pub fn observe(&mut self, board: &dyn Board) {
        self.watch.observe(board);
    }

    /// The chord to hold during the coming frame, given the keyboard's reads in the last one.
    pub fn next_frame(&mut self, board: &dyn Board, polls: Polls) -> Option<Chord> {
        let listener = self.watch.end_frame(board, polls);
        if let Some(stroke) = &mut self.stroke {
            if stroke.goes_on(listener) {
                return stroke.is_down.then_some(stroke.chord);
            }
            self.stroke = None;
        }

        let listener = listener?;
        if self.chords.is_empty() {
            self.chords = self.next_chords(listener)?.into();
        }
        let chord = *self.chords.front()?;
        if !listener.would_take(chord.key, self.last_key, board) {
            return None;
        }
        self.chords.pop_front();
        self.last_key = Some(chord.key);
        let is_polled = matches!(listener, Listener::Program { .. });
        self.stroke = Some(Stroke { chord, is_down: true, is_polled, frames: 0, was_read: false });
        Some(chord)
    }

    /// Takes the next character or keyword from the text, once `listener` would notice it.
    fn next_chords(&mut self, listener: Listener) -> Option<Vec<Chord>> {
        let next = *self.text.front()?;
        let chords = Chord::for_char(next);
        match listener {
            Listener::Editor48 { keyword_mode } => {
                return Some(self.line.take(&mut self.text, keyword_mode));
            }
            Listener::Menu128 if next == ' ' || next.is_ascii_graphic() => {
                let choose_128_basic = ['↓', '\n'];
                return Some(choose_128_basic.into_iter().flat_map(Chord::for_char).collect());
            }
            Listener::Program { .. } if !listener.reads(chords.first()?.key) => return None,
            _ => {}
        }
        self.text.pop_front();
        self.line = Line::default();
        Some(chords)
    }
}

impl Stroke {
    /// Counts a frame, and tells whether the stroke needs another.
    fn goes_on(&mut self, listener: Option<Listener>) -> bool {
        self.frames = self.frames.saturating_add(1);
        self.was_read |= listener.is_some_and(|listener| listener.reads(self.chord.key));
        let is_long_enough = match (self.is_polled, self.is_down) {
            (true, true) if !self.was_read => self.frames >= MOST_FRAMES_DOWN,
            (true, _) => self.frames >= FRAMES_FOR_A_PROGRAM,
            (false, true) => self.frames >= FRAMES_FOR_THE_ROM,
            (false, false) => true,
        };
        if is_long_enough && self.is_down {
            (self.is_down, self.frames) = (false, 0);
            return true;
        }
        !is_long_enough
    }
}
