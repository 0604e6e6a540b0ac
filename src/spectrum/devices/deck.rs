//! The cassette deck, with the hand that works it.
//!
//! The motor starts when a program listens. It then runs on as a real one would, through pauses
//! and whether or not the program attends. Once it has played on from a silence to nobody, it stops
//! and winds back to there, so that no block is missed. At the tape's end it goes round, until that
//! has been seen not to help.
//!
//! Times here are T-states since the machine was made.
//!
//! Not emulated: recording what a program's own saver sends to the MIC socket.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::spectrum::tape::{Playhead, Pulse};
use crate::spectrum::{Cassette, Tape};

/// A program that has not listened for so many frames has gone away. The ROM's loader takes a
/// second off once it has heard the first edge.
const PATIENCE: u32 = 75;
/// A loader that rejects what it hears takes that second off again and again, with only a few reads
/// in between. A scan of the keys comes far more often.
const LEAST_FRAMES_OFF: u32 = 25;
/// A loader reads the port a thousand times in a frame, and a scan of every key forty times.
const LEAST_READS: u32 = 48;
/// A program that keeps on reading is examined again after so many frames.
const FRAMES_BETWEEN_PROBES: u32 = 8;
/// Some loaders listen to the silence after their last block, and want no more than that.
const FRAMES_AT_THE_END: u32 = 50;
/// The most that the tape goes round for a program that asks for something new each time.
const MOST_ROUNDS: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TapeSpeed {
    /// The ROM's loads take no time, and the machine runs flat out for any other
    #[default]
    Hurried,
    /// Every pulse takes its time, and is heard
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TapePosition {
    /// Among the tape's entries. At its end, it is how many there are.
    pub block: usize,
    pub is_playing: bool,
    pub elapsed: Duration,
    pub length: Duration,
}

/// What the user may need to know of a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TapeEvent {
    WentRound,
    /// The whole tape has passed twice, and the program still waits.
    GaveUp,
    NoTape,
    /// The program has jumped to 0000, which is how most loads fail.
    Reset,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(in crate::spectrum) struct Deck {
    tape: Arc<Cassette>,
    place: DeckPlace,
}

/// All of a deck but its tape.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::spectrum) struct DeckPlace {
    head: Playhead,
    /// When the pulse that is sounding ends, if the motor runs.
    next_edge: Option<u64>,
    is_silent: bool,
    /// The end of the first silence since anybody listened.
    unheard_from: Option<Playhead>,
    control: Control,
    speed: TapeSpeed,
    is_48k: bool,
    audience: Audience,
    rounds: Rounds,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Control {
    #[default]
    Automatic,
    /// The user has pressed Play, and the motor runs whether or not anybody listens.
    Played,
    /// It stays still until the program that is listening has gone away.
    Held,
}

/// What the program does with the EAR socket.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Audience {
    /// In this frame.
    reads: u32,
    is_in_rom_loader: bool,
    /// In the last frame.
    is_listening: bool,
    reads_keys: bool,
    /// Frames in a row, up to the last.
    busy_frames: u32,
    frames_without_reads: u32,
    unheard_frames: u32,
    frames_at_the_end: u32,
}

/// How often the tape has gone round for a program that has listened all the while.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Rounds {
    count: u32,
    /// Digests of what was asked of the ROM's loader, in this round and in the one before.
    requests: u32,
    earlier_requests: u32,
}

impl DeckPlace {
    /// Whether a deck can be like this in the frame that began at `frame_start`.
    pub fn is_possible(&self, frame_start: u64) -> bool {
        self.next_edge.is_none_or(|edge| edge.wrapping_sub(frame_start) < 2 << u32::BITS)
    }
}

/// The tape, and the user's hand.
impl Deck {
    pub fn tape(&self) -> &Arc<Cassette> {
        &self.tape
    }

    pub fn place(&self) -> DeckPlace {
        self.place
    }

    pub fn set_place(&mut self, tape: Arc<Cassette>, place: DeckPlace) {
        *self = Self { tape, place };
    }

    /// The step to go on from, for a machine that cannot know the very pulse.
    pub fn next_step(&self) -> usize {
        let mut head = self.place.unheard_from.unwrap_or(self.place.head);
        head.find_signal(&self.tape);
        head.step
    }

    fn step(&self) -> usize {
        self.place.head.step
    }

    pub fn position(&self) -> TapePosition {
        TapePosition {
            block: self.tape.entry_at(self.step()),
            is_playing: self.is_playing(),
            elapsed: self.place.head.elapsed(&self.tape),
            length: self.tape.length(),
        }
    }

    /// The entry that a loader is taking in.
    pub fn loading_block(&self) -> Option<usize> {
        let Audience { is_listening, is_in_rom_loader, .. } = self.place.audience;
        (self.is_playing() && (is_listening || is_in_rom_loader))
            .then(|| self.tape.entry_at(self.step()))
    }

    pub fn speed(&self) -> TapeSpeed {
        self.place.speed
    }

    pub fn set_speed(&mut self, speed: TapeSpeed) {
        self.place.speed = speed;
    }

    /// Takes `tape` in place of its own, unless that has all of it and more, or is another one that
    /// is in the middle of a load. If `tape` has all of its own, the deck stays where it is.
    pub fn keep(&mut self, tape: Arc<Cassette>) {
        if tape.starts_with(&self.tape) {
            self.tape = tape;
        } else if !self.tape.starts_with(&tape) && !self.is_playing() {
            self.insert(tape);
        }
    }

    pub fn insert(&mut self, tape: Arc<Cassette>) {
        self.tape = tape;
        self.wind_to(0);
    }

    /// Stops at the start of this step, ready for whoever listens.
    pub fn wind_to(&mut self, step: usize) {
        let DeckPlace { speed, is_48k, .. } = self.place;
        self.place = DeckPlace { head: Playhead::at(step), speed, is_48k, ..DeckPlace::default() };
    }

    /// For a machine that starts afresh: stops at the start of the block that was to be heard.
    pub fn reset(&mut self) {
        self.wind_to(if self.is_playing() { self.next_step() } else { self.step() });
    }

    pub fn press_play(&mut self, now: u64) {
        if self.is_at_the_end() {
            self.wind_to(0);
        }
        (self.place.control, self.place.rounds) = (Control::Played, Rounds::default());
        self.start(now);
    }

    pub fn press_stop(&mut self) {
        (self.place.control, self.place.next_edge) = (Control::Held, None);
    }

    /// Adds a block at the tape's end.
    pub fn record(&mut self, block: Vec<u8>) {
        Arc::make_mut(&mut self.tape).append(Tape { blocks: vec![block] }.into());
    }
}

/// The motor.
impl Deck {
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.place.next_edge.is_some()
    }

    /// Whether the tape plays for a program that has no time for its user: it listens, or it is at
    /// work between two blocks.
    pub fn is_loading(&self) -> bool {
        let DeckPlace { audience, is_silent, head, .. } = &self.place;
        let is_more_to_come = || self.tape.has_signal_from(head.step + usize::from(*is_silent));
        self.is_playing() && (audience.is_listening || !audience.reads_keys && is_more_to_come())
    }

    pub fn is_audible(&self) -> bool {
        self.is_playing()
            && (self.place.speed == TapeSpeed::Real || self.place.control == Control::Played)
    }

    /// The level at the EAR socket, if the tape is playing.
    #[inline]
    pub fn listen(&mut self, now: u64) -> Option<bool> {
        self.place.audience.reads = self.place.audience.reads.saturating_add(1);
        if self.place.next_edge? <= now {
            self.advance(now);
        }
        self.is_playing().then_some(self.place.head.is_high)
    }

    pub fn advance(&mut self, now: u64) {
        while let Some(edge) = self.place.next_edge.filter(|&edge| edge <= now) {
            let place = &mut self.place;
            let pulse = place.head.next(&self.tape, place.is_48k);
            let (Pulse::Signal(length) | Pulse::Silence(length)) = pulse else {
                return self.stop_as_asked();
            };
            place.next_edge = Some(edge + u64::from(length));
            place.is_silent = matches!(pulse, Pulse::Silence(_));
            if place.is_silent {
                place.unheard_from.get_or_insert(place.head);
            }
        }
    }

    /// Each edge that is to come before `end`, and whether it rises.
    pub fn edges_before(&self, end: u64) -> impl Iterator<Item = (u64, bool)> + use<> {
        let mut deck = self.clone();
        std::iter::from_fn(move || {
            let edge = deck.place.next_edge.filter(|&edge| edge < end)?;
            deck.advance(edge);
            Some((edge, deck.is_playing() && deck.place.head.is_high))
        })
    }

    fn start(&mut self, now: u64) {
        if !self.is_playing() && !self.is_at_the_end() {
            (self.place.next_edge, self.place.unheard_from) = (Some(now), None);
        }
    }

    fn is_at_the_end(&self) -> bool {
        let mut head = self.place.head;
        !self.is_playing() && head.find_signal(&self.tape).is_none()
    }

    fn stop_as_asked(&mut self) {
        let place = &mut self.place;
        if place.control == Control::Played || place.audience.is_listening {
            place.unheard_from = None;
        }
        // The loader may have ended in this very frame, so the program is examined afresh.
        (place.control, place.audience.busy_frames) = (Control::Automatic, 0);
        place.audience.is_listening = false;
        self.stop_unheard();
    }

    fn stop_unheard(&mut self) {
        let place = &mut self.place;
        place.head = place.unheard_from.take().unwrap_or(place.head);
        (place.next_edge, place.is_silent) = (None, false);
        place.head.find_signal(&self.tape);
    }
}

/// Following the program.
impl Deck {
    pub fn is_read_for_keys(&self) -> bool {
        self.place.audience.reads_keys
    }

    /// Whether the program has read the port so often in this frame that it must be examined, to
    /// tell a loader from a wait for a key.
    pub fn needs_probe(&self) -> bool {
        let audience = &self.place.audience;
        audience.reads >= LEAST_READS
            && !audience.is_in_rom_loader
            && audience.busy_frames.is_multiple_of(FRAMES_BETWEEN_PROBES)
            && !self.tape.is_empty()
    }

    /// Between frames. `is_loader` is what a probe has found, and `is_48k` whether the machine is
    /// one or is locked as one.
    pub fn follow(&mut self, now: u64, is_loader: Option<bool>, is_48k: bool) -> Option<TapeEvent> {
        let DeckPlace { audience, .. } = &mut self.place;
        let reads = std::mem::take(&mut audience.reads);
        let is_busy = reads >= LEAST_READS;
        let was_loader = audience.is_listening && !self.tape.is_empty();
        audience.is_listening = std::mem::take(&mut audience.is_in_rom_loader)
            || is_busy && is_loader.unwrap_or(was_loader);
        audience.reads_keys = reads > 0 && !audience.is_listening;
        audience.busy_frames = if is_busy { audience.busy_frames.wrapping_add(1) } else { 0 };
        let frames_off = std::mem::take(&mut audience.frames_without_reads);
        if reads == 0 {
            audience.frames_without_reads = frames_off.min(LEAST_FRAMES_OFF - 1) + 1;
        } else if frames_off == LEAST_FRAMES_OFF && audience.unheard_frames < PATIENCE {
            audience.unheard_frames = 0;
        }
        self.place.is_48k = is_48k;
        if self.place.audience.is_listening {
            return self.serve_listener(now);
        }
        let place = &mut self.place;
        place.audience.frames_at_the_end = 0;
        place.audience.unheard_frames = place.audience.unheard_frames.min(PATIENCE - 1) + 1;
        if place.audience.unheard_frames == PATIENCE && place.control != Control::Played {
            (place.control, place.rounds) = (Control::Automatic, Rounds::default());
            if place.unheard_from.is_some() && !place.is_silent {
                self.stop_unheard();
            }
        }
        None
    }

    fn serve_listener(&mut self, now: u64) -> Option<TapeEvent> {
        let place = &mut self.place;
        place.audience.unheard_frames = 0;
        place.unheard_from = place.is_silent.then_some(place.head);
        if place.control == Control::Held {
            return None;
        }
        place.control = Control::Automatic;
        self.start(now);
        let is_playing = self.is_playing();
        let waited = &mut self.place.audience.frames_at_the_end;
        *waited = if is_playing { 0 } else { waited.saturating_add(1) };
        if *waited < FRAMES_AT_THE_END { None } else { self.go_round() }
    }

    fn go_round(&mut self) -> Option<TapeEvent> {
        let Rounds { count, requests, earlier_requests } = self.place.rounds;
        // The first round was not a whole one.
        let is_in_vain = count >= 2 && requests == earlier_requests || count >= MOST_ROUNDS;
        if is_in_vain || self.tape.is_empty() {
            self.place.control = Control::Held;
            return Some(if is_in_vain { TapeEvent::GaveUp } else { TapeEvent::NoTape });
        }
        self.wind_to(0);
        self.place.rounds = Rounds { count: count + 1, requests: 0, earlier_requests: requests };
        (count == 0).then_some(TapeEvent::WentRound)
    }

    /// The ROM's loader is waiting for a block. Returns whether the deck could hand one over at
    /// once. If not, it plays.
    pub fn answer_rom_loader(&mut self, now: u64) -> bool {
        self.place.audience.is_in_rom_loader = true;
        if self.place.control == Control::Held {
            return false;
        }
        let mut head = self.place.head;
        let is_hurried = self.place.speed == TapeSpeed::Hurried;
        let is_at_once = is_hurried && head.find_rom_bytes(&self.tape).is_some();
        if !is_at_once {
            if is_hurried && self.tape.is_standard() {
                // At most the rest of the last block is left, which the ROM would pass over.
                (self.place.head, self.place.next_edge) = (head, None);
            }
            self.start(now);
        }
        is_at_once
    }

    /// Winds to the bytes of the block that was [offered](Self::answer_rom_loader), and returns
    /// them. A load of more than they are may go on into the next block, and is left to the ROM.
    pub fn take_rom_bytes(&mut self, now: u64, wanted: usize, request: u32) -> Option<Vec<u8>> {
        let mut head = self.place.head;
        let (bytes, has_silence) = head.find_rom_bytes(&self.tape)?;
        let runs_on = !has_silence && !self.tape.is_standard();
        if runs_on && wanted > bytes.len() {
            self.start(now);
            return None;
        }
        let place = &mut self.place;
        place.rounds.requests = place.rounds.requests.wrapping_mul(31).wrapping_add(request);
        (place.head, place.next_edge) = (head, Some(now));
        (place.is_silent, place.unheard_from, place.control) = (false, None, Control::Automatic);
        Some(bytes.to_vec())
    }

    pub fn is_next_pulse_high(&self) -> bool {
        self.place.head.is_next_high
    }

    /// So many of the bytes that were [taken](Self::take_rom_bytes) have been read. The rest of the
    /// block plays on, for a program that reads it by itself.
    pub fn end_rom_load(&mut self, bytes_read: usize, is_whole: bool) {
        let audience = &mut self.place.audience;
        (audience.is_in_rom_loader, audience.is_listening) = (false, false);
        (audience.reads, audience.unheard_frames, audience.frames_at_the_end) = (0, 0, 0);
        self.place.head.skip_rom_bytes(bytes_read);
        // Only a loader with signals of its own can care how long a pause is.
        if is_whole && self.tape.is_standard() {
            self.stop_unheard();
        }
    }
}
