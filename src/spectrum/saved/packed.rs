//! A [`State`] that is one of many, and shares with the one before it all that has not changed.

use std::sync::Arc;

use crate::spectrum::BANK_SIZE;
use crate::spectrum::machine::State;

/// What a state takes apart from its pages, its tape and its disks' tracks.
const OVERHEAD: usize = 24 << 10;
/// A track is kept both as it was written and in its disk's image.
const TRACK_COPIES: usize = 4;

pub(crate) struct PackedState {
    /// Without its memory's pages.
    rest: State,
    pages: Vec<Arc<[u8; BANK_SIZE]>>,
}

impl PackedState {
    pub fn new(mut state: State, before: Option<&Self>) -> Self {
        let share = |(number, page): (usize, &[u8; BANK_SIZE])| {
            let earlier = before.and_then(|before| before.pages.get(number));
            earlier.filter(|earlier| ***earlier == *page).cloned().unwrap_or_else(|| (*page).into())
        };
        let pages = std::mem::take(&mut state.board.memory.pages);
        Self { pages: pages.iter().enumerate().map(share).collect(), rest: state }
    }

    pub fn unpack(&self) -> State {
        let mut state = self.rest.clone();
        state.board.memory.pages = self.pages.iter().map(|page| **page).collect();
        state
    }

    /// About how many bytes it takes that `before` does not.
    pub fn size_beyond(&self, before: &Self) -> usize {
        let shared = self.pages.iter().zip(&before.pages).filter(|(a, b)| Arc::ptr_eq(a, b));
        let new_pages = self.pages.len() - shared.count();
        let [tape, earlier_tape] = [self, before].map(|it| it.rest.devices.deck.tape());
        let new_tape = if Arc::ptr_eq(tape, earlier_tape) { 0 } else { tape.size() };
        let [written, written_before] = [self, before].map(|it| {
            it.rest.devices.dos.as_ref().map_or(0, |dos| dos.beta.work_counts().bytes_written)
        });
        // No disk holds more, however often it is written.
        let written = written.wrapping_sub(written_before).min(1 << 20) as usize;
        OVERHEAD
            + new_pages * BANK_SIZE
            + new_tape
            + written * TRACK_COPIES
            + self.rest.typist.size()
    }
}
