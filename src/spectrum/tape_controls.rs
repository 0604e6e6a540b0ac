//! What a [`Machine`]'s user does with its deck.

use std::sync::Arc;

use super::services::tape_traps;
use super::{Cassette, Machine, Tape, TapeEntry, TapeEvent, TapePosition, TapeSpeed};

pub(crate) const LOAD_PROGRAM: &str = "LOAD \"\"\n";

impl Machine {
    /// Puts `tape` in the deck, rewound. It plays by itself whenever a program listens: at once
    /// for the ROM's loader, and in real time for any other.
    pub fn insert_tape(&mut self, tape: Tape) {
        self.insert_cassette(Arc::new(tape.into()));
    }

    pub(crate) fn insert_cassette(&mut self, tape: Arc<Cassette>) {
        self.devices_mut().deck.insert(tape);
    }

    pub(crate) fn tape(&self) -> Arc<Cassette> {
        self.devices().deck.tape().clone()
    }

    /// Puts back a tape that was in the deck before the machine went back in time. The deck keeps
    /// its place if one tape is the other with more recorded on it, or if a load is under way.
    pub(crate) fn keep_tape(&mut self, tape: Arc<Cassette>) {
        self.devices_mut().deck.keep(tape);
    }

    pub(crate) fn tape_blocks(&self) -> &[TapeEntry] {
        self.devices().deck.tape().entries()
    }

    pub(crate) fn tape_position(&self) -> TapePosition {
        self.devices().deck.position()
    }

    pub fn rewind_tape(&mut self) {
        self.devices_mut().deck.wind_to(0);
    }

    /// Stops at the start of one of the [blocks](Self::tape_blocks), which must be there.
    pub(crate) fn wind_tape(&mut self, block: usize) {
        let step = self.tape_blocks()[block].step;
        self.devices_mut().deck.wind_to(step);
    }

    /// The tape runs whether or not a program listens. At its end, it starts again.
    pub(crate) fn play_tape(&mut self) {
        let now = self.t_states();
        self.devices_mut().deck.press_play(now);
    }

    /// A program that is listening now does not start it again.
    pub(crate) fn stop_tape(&mut self) {
        self.devices_mut().deck.press_stop();
    }

    pub(crate) fn tape_speed(&self) -> TapeSpeed {
        self.devices().deck.speed()
    }

    pub(crate) fn set_tape_speed(&mut self, speed: TapeSpeed) {
        self.devices_mut().deck.set_speed(speed);
    }

    /// Resets, rewinds, and runs unheard through the start-up and `LOAD ""`, so that the tape's
    /// first program arrives in the next few frames.
    pub fn autoload_tape(&mut self) {
        self.reset();
        self.type_load(if self.model().has_128k() { "\n" } else { LOAD_PROGRAM });
    }

    /// As [`Self::autoload_tape`] with any command, from where `USR 0` leaves a 128K: in 48 BASIC,
    /// but free to page. Loaders that page with `OUT 32765` need that.
    pub(crate) fn autoload_tape_from_48_basic(&mut self, command: &str) {
        self.reset_into_48_basic();
        self.type_load(command);
    }

    fn type_load(&mut self, command: &str) {
        const FRAMES_TO_START: u32 = 300;
        const FRAMES_FOR_A_KEY: u32 = 10;
        self.rewind_tape();
        self.type_text(command).expect("the command has only Spectrum characters");
        // With an empty tape the ROM waits for ever, which is what the user should then see.
        let frames = FRAMES_TO_START + FRAMES_FOR_A_KEY * command.len() as u32;
        let _ = self.run_until(tape_traps::LD_BYTES, frames);
        self.take_samples();
    }

    /// Whether a program is loading from the tape in real time, which a host may want to hurry
    /// through.
    pub fn is_tape_playing(&self) -> bool {
        self.devices().deck.is_loading()
    }

    /// The blocks that the ROM's SAVE has written since the last call. They also join the end of
    /// the tape in the deck, for VERIFY and LOAD.
    pub fn take_saved_tape(&mut self) -> Tape {
        std::mem::take(&mut self.outputs_mut().saved_tape)
    }

    /// The last one since the last call.
    pub(crate) fn take_tape_event(&mut self) -> Option<TapeEvent> {
        self.outputs_mut().tape_event.take()
    }
}
