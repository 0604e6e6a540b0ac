//! The cassette deck. It stops after every block, so a program that is not listening misses none.
//!
//! Times here are T-states since the machine was made.
//!
//! Not emulated: blocks at other than the ROM's speed, the sound of loading, and recording what a
//! program's own saver sends to the MIC socket.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::spectrum::Tape;

/// Pulse lengths in T-states, and the pilot tones' lengths in pulses, as the ROM saves them.
const PILOT_PULSE: u64 = 2168;
const SYNC_PULSES: [u64; 2] = [667, 735];
const BIT_PULSES: [u64; 2] = [855, 1710];
const HEADER_PILOT: usize = 8063;
const DATA_PILOT: usize = 3223;

#[derive(Clone, Default, PartialEq, Eq)]
pub(in crate::spectrum) struct Deck {
    tape: Arc<Tape>,
    /// The block that is playing, or will be next.
    block: usize,
    playing: Option<Playback>,
    unanswered_reads: u32,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Playback {
    /// How many of the block's pulses have begun.
    pulses: usize,
    next_edge: u64,
}

/// All of a deck but its tape.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::spectrum) struct DeckPlace {
    block: usize,
    playing: Option<Playback>,
    unanswered_reads: u32,
}

impl DeckPlace {
    pub fn is_on(&self, tape: &Tape) -> bool {
        self.block < tape.blocks.len() || self.block == tape.blocks.len() && self.playing.is_none()
    }
}

impl Deck {
    pub fn tape(&self) -> &Arc<Tape> {
        &self.tape
    }

    pub fn block(&self) -> usize {
        self.block
    }

    pub fn wind_to(&mut self, block: usize) {
        (self.block, self.playing) = (block.min(self.tape.blocks.len()), None);
    }

    pub fn place(&self) -> DeckPlace {
        let Self { block, playing, unanswered_reads, .. } = self.clone();
        DeckPlace { block, playing, unanswered_reads }
    }

    /// The place must be [on](DeckPlace::is_on) this tape.
    pub fn set_place(&mut self, tape: Arc<Tape>, place: DeckPlace) {
        let DeckPlace { block, playing, unanswered_reads } = place;
        *self = Self { tape, block, playing, unanswered_reads };
    }

    /// Takes `tape` in place of its own, unless that has all of it and more. If it has all of its
    /// own, the deck stays where it is.
    pub fn keep(&mut self, tape: Arc<Tape>) {
        if !self.tape.blocks.starts_with(&tape.blocks) {
            if !tape.blocks.starts_with(&self.tape.blocks) {
                self.rewind();
            }
            self.tape = tape;
        }
    }

    pub fn insert(&mut self, tape: Tape) {
        self.tape = Arc::new(tape);
        self.rewind();
    }

    pub fn rewind(&mut self) {
        self.block = 0;
        self.playing = None;
    }

    /// Stops, and goes back to the start of the block.
    pub fn stop(&mut self) {
        self.playing = None;
    }

    pub fn play(&mut self, now: u64) {
        if self.playing.is_none() && self.has_block() {
            self.playing = Some(Playback { pulses: 0, next_edge: now });
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn has_block(&self) -> bool {
        self.block < self.tape.blocks.len()
    }

    /// Winds past the next block, and returns it.
    pub fn take_block(&mut self) -> Option<&[u8]> {
        self.playing = None;
        let block = self.tape.blocks.get(self.block)?;
        self.block += 1;
        Some(block)
    }

    /// The level at the EAR socket, if the tape is playing.
    #[inline]
    pub fn listen(&mut self, now: u64) -> Option<bool> {
        if self.playing.is_none() {
            self.unanswered_reads = self.unanswered_reads.saturating_add(1);
            return None;
        }
        self.advance(now);
        self.playing.as_ref().map(|playback| playback.pulses % 2 == 1)
    }

    /// How often a program has listened to the stopped deck since the last call.
    pub fn take_unanswered_reads(&mut self) -> u32 {
        std::mem::take(&mut self.unanswered_reads)
    }

    pub fn advance(&mut self, now: u64) {
        while let Some(playback) =
            self.playing.as_mut().filter(|playback| playback.next_edge <= now)
        {
            if let Some(length) = pulse(&self.tape.blocks[self.block], playback.pulses) {
                playback.pulses += 1;
                playback.next_edge += length;
            } else {
                self.take_block();
            }
        }
    }

    /// Adds a block at the tape's end.
    pub fn record(&mut self, block: Vec<u8>) {
        Arc::make_mut(&mut self.tape).blocks.push(block);
    }
}

/// The length of a block's pulse number `index`.
fn pulse(block: &[u8], index: usize) -> Option<u64> {
    let pilot = if *block.first()? < 0x80 { HEADER_PILOT } else { DATA_PILOT };
    let Some(index) = index.checked_sub(pilot) else { return Some(PILOT_PULSE) };
    let Some(index) = index.checked_sub(SYNC_PULSES.len()) else { return Some(SYNC_PULSES[index]) };
    let bit = index / 2;
    match block.get(bit / 8) {
        Some(byte) => Some(BIT_PULSES[usize::from(byte >> (7 - bit % 8) & 1)]),
        // One more pulse, whose first edge ends the last bit.
        None => (index == block.len() * 16).then_some(PILOT_PULSE),
    }
}
