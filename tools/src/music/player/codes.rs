//! Turns the scores into the bytes that the player reads.
//!
//! Each voice reads a string of codes. A note or a drum sounds for the length that was last set.
//! Where a string repeats what any has had before, a *phrase* code points back at that.

use crate::asm::*;
use crate::music::instruments::{DRUMS, INSTRUMENTS, Instrument, Pitch, Step};
use crate::music::notation::{Event, Sound};
use crate::music::{ay, score};

use super::voice::CHORD as CHORD_IN_VOICE;

/// The MIDI notes from C1 to C7. Their codes begin at 0.
const NOTES: std::ops::RangeInclusive<u8> = 24..=96;

// The first code of each kind.
pub const DRUM: u8 = *NOTES.end() - *NOTES.start() + 1;
pub const QUIETER: u8 = DRUM + DRUMS.len() as u8;
pub const CHORD: u8 = QUIETER + 8;
pub const INSTRUMENT: u8 = CHORD + 16;
pub const LENGTH: u8 = INSTRUMENT + INSTRUMENTS.len() as u8;
/// Ends an effect.
pub const STOP: u8 = LENGTH + 48;
/// An address follows, from which to read on.
pub const GO_TO: u8 = STOP + 1;
/// An address follows, from which to read as many codes as this one is above [`GO_TO`].
const LONGEST_PHRASE: u8 = u8::MAX - GO_TO;
/// A shorter one would save nothing.
const SHORTEST_PHRASE: usize = 4;

// A step of an instrument is the AY's volume with these bits, then semitones, and then the period of
// the noise or, if there is none, what to add to that of the tone.
pub const ENVELOPE_BIT: u8 = 4;
pub const NO_TONE_BIT: u8 = 5;
pub const NO_NOISE_BIT: u8 = 6;
/// In place of the semitones stands the offset in the voice at which they are.
pub const CHORD_BIT: u8 = 7;
pub const STEP_SIZE: usize = 3;
// These follow the last step, and then the low byte of the negative distance back.
pub const REPEAT: u8 = 0xFE;
const REPEAT_AND_FADE: u8 = 0xFF;

/// Collects the lengths and chords in use, and the codes that later phrases may point at.
#[derive(Default)]
pub struct Coder {
    lengths: Vec<u8>,
    chords: Vec<[u8; 2]>,
    /// Each unbroken run of plain codes, with its label.
    runs: Vec<(String, Vec<u8>)>,
}

/// Adds the value if it is new.
fn number_in<T: PartialEq>(list: &mut Vec<T>, value: T) -> u8 {
    let known = list.iter().position(|known| *known == value);
    known.unwrap_or_else(|| {
        list.push(value);
        list.len() - 1
    }) as u8
}

impl Coder {
    /// Every section sets all that it needs, so that it has the same codes wherever it stands.
    fn codes(&mut self, section: &[Event]) -> Vec<u8> {
        let mut codes = Vec::new();
        let mut settings = [None; 4];
        for event in section {
            let frames = u8::try_from(event.frames).expect("a note of at most 255 frames");
            assert!(QUIETER + event.quieter < CHORD, "a part is too quiet");
            let (sound, instrument, chord) = match event.sound {
                Sound::Drum(drum) => (DRUM + drum as u8, None, None),
                Sound::Note { pitch, instrument, chord } => {
                    (note_code(pitch), Some(INSTRUMENT + instrument as u8), chord)
                }
            };
            let chord = chord.map(|chord| CHORD + number_in(&mut self.chords, chord));
            let length = LENGTH + number_in(&mut self.lengths, frames);
            let wanted = [Some(QUIETER + event.quieter), instrument, chord, Some(length)];
            for (setting, code) in settings.iter_mut().zip(wanted) {
                if code.is_some() && code != *setting {
                    *setting = code;
                    codes.extend(code);
                }
            }
            codes.push(sound);
        }
        codes
    }

    /// Writes the codes of one voice, without their ending.
    pub fn emit_voice(&mut self, asm: &mut Asm, sections: &[Vec<Event>]) {
        let codes: Vec<_> = sections.iter().flat_map(|section| self.codes(section)).collect();
        let (mut rest, mut is_in_run) = (&codes[..], false);
        while let Some(&code) = rest.first() {
            let phrase = self.longest_phrase(rest);
            if let Some((length, address)) = &phrase {
                z80! { db {usize::from(GO_TO) + length} : dw {address} }
            } else {
                if !is_in_run {
                    let label = asm.new_label();
                    asm.label(&label);
                    self.runs.push((label, Vec::new()));
                }
                self.runs.last_mut().expect("a run has begun").1.push(code);
                z80! { db {code} }
            }
            is_in_run = phrase.is_none();
            rest = &rest[phrase.map_or(1, |(length, _)| length)..];
        }
    }

    /// The length and the address of the most that an earlier run has of the codes' beginning.
    fn longest_phrase(&self, codes: &[u8]) -> Option<(usize, Expr)> {
        let codes = &codes[..codes.len().min(LONGEST_PHRASE.into())];
        let mut best = (0, "", 0);
        for (label, run) in &self.runs {
            for (start, _) in run.iter().enumerate().filter(|&(_, &code)| code == codes[0]) {
                let length = run[start..].iter().zip(codes).take_while(|(a, b)| a == b).count();
                best = best.max((length, label, start));
            }
        }
        (best.0 >= SHORTEST_PHRASE).then(|| (best.0, sym(best.1) + best.2))
    }

    /// To follow the last voice.
    pub fn emit_tables(&self, asm: &mut Asm) {
        let drums = DRUMS.map(|(_, steps)| Instrument::read(steps, true));
        let instruments = INSTRUMENTS.map(|(_, steps)| Instrument::read(steps, false));
        let period = |note| (ay::CLOCK_HERTZ / 16.0 / score::hertz(note)).round() as u16;
        z80! {
            require_at_most self.lengths.len(),STOP-LENGTH,"the number of lengths of notes"
            require_at_most self.chords.len(),INSTRUMENT-CHORD,"the number of shapes of chords"
            note_lengths: bytes &self.lengths
            chord_shapes: bytes self.chords.concat()
            tone_periods: words NOTES.map(period)
        }
        for (table, sounds) in [("drum_steps", &drums[..]), ("instrument_steps", &instruments)] {
            let label = |number| format!("{table}_{number}");
            z80! {
                {table}: words (0..sounds.len()).map(label)
                for (number, sound) in sounds.iter().enumerate() {
                    {label(number)}: bytes instrument_bytes(sound)
                }
            }
        }
    }
}

fn note_code(pitch: u8) -> u8 {
    assert!(NOTES.contains(&pitch), "the MIDI note {pitch} is out of range");
    pitch - NOTES.start()
}

fn instrument_bytes(instrument: &Instrument) -> Vec<u8> {
    let ending = if instrument.fades { REPEAT_AND_FADE } else { REPEAT };
    let back = u8::try_from(instrument.repeated * STEP_SIZE + 1).expect("a short loop");
    instrument.steps.iter().flat_map(step_bytes).chain([ending, back.wrapping_neg()]).collect()
}

fn step_bytes(step: &Step) -> [u8; STEP_SIZE] {
    let (flags, semitones) = match step.pitch {
        Pitch::None => (1 << NO_TONE_BIT, 0),
        Pitch::FromNote(semitones) => (0, semitones as u8),
        Pitch::Fixed(pitch) => (0, note_code(pitch)),
        Pitch::FromChord(which) => (1 << CHORD_BIT, CHORD_IN_VOICE + which),
    };
    // The buzz is the envelope alone.
    let volume = step.volume.unwrap_or(1 << ENVELOPE_BIT | 1 << NO_TONE_BIT);
    let no_noise = u8::from(step.noise.is_none()) << NO_NOISE_BIT;
    [volume | flags | no_noise, semitones, step.noise.unwrap_or(step.detune as u8)]
}
