//! Steps through a tune a frame at a time, and keeps each voice's pitch and loudness.
//!
//! `tune_melody` and `tune_bass` are each a pitch word and a level, from [`LOUDEST`] down to 0.

use super::score::{self, FRAMES_IN_A_ROW, Step, Tune};
use crate::asm::*;

pub const LOUDEST: u8 = 31;
/// A held note fades no further than this.
const SUSTAIN: u8 = 14;
/// The offset of a voice's level.
pub const LEVEL: u8 = 2;

const REST: u8 = 0;
const HOLD: u8 = 1;
const FIRST_NOTE: u8 = 2;
const END: u8 = 0xFF;

/// `pitch` turns a frequency into the word that the player needs. The state is part of the
/// program's bytes.
pub fn emit(asm: &mut Asm, tunes: &[(&str, &Tune)], pitch: impl Fn(f64) -> f64) {
    player(asm);
    tables(asm, tunes, pitch);
}

fn player(asm: &mut Asm) {
    z80! {
        /// Starts a tune, which then repeats.
        /// Takes:    HL = the tune
        /// Destroys: A
        proc tune_play
            ld (tune_first_row),hl
            ld (tune_row),hl
            ld a,1 : ld (tune_frames_left),a
            ret

        /// Moves both voices on by a frame.
        /// Destroys: AF, BC, DE, HL
        proc tune_advance
            for voice in [sym("tune_melody"), sym("tune_bass")] {
                ld hl,{voice}+LEVEL
                ld a,SUSTAIN : cp (hl)
                if c { dec (hl) }
            }
            ld hl,tune_frames_left
            dec (hl) : ret nz
            ld (hl),FRAMES_IN_A_ROW
            ld hl,(tune_row)
            ld a,(hl) : cp END
            if z { ld hl,(tune_first_row) }
            ld de,tune_melody : call .voice
            ld de,tune_bass
            falls_into .voice

        /// Takes:    HL = a step of the tune; DE = the voice that plays it
        /// Gives:    HL = the next step
        /// Destroys: AF, BC, DE
        proc .voice
            ld a,(hl) : inc hl
            ld (tune_row),hl
            cp HOLD : ret z
            if c {
                inc de : inc de : ld (de),a     // A = REST, which is also a level of 0
                ret
            }
            push hl
            add a,a
            ld c,a : ld b,0
            ld hl,tune_pitches-2*FIRST_NOTE : add hl,bc
            ldi : ldi
            ld a,LOUDEST : ld (de),a
            pop hl
            ret

        data {
            tune_first_row:   dw 0
            tune_row:         dw 0
            tune_frames_left: db 0              // until the next row
            tune_melody:      dw 0 : db 0
            tune_bass:        dw 0 : db 0
        }
    }
}

/// A step's byte. A note that is new is added to `notes`, by which the bytes are numbered.
fn code(step: Step, notes: &mut Vec<u8>) -> u8 {
    match step {
        Step::Rest => REST,
        Step::Hold => HOLD,
        Step::Note(note) => {
            if !notes.contains(&note) {
                notes.push(note);
            }
            FIRST_NOTE + notes.iter().take_while(|&&known| known != note).count() as u8
        }
    }
}

fn tables(asm: &mut Asm, tunes: &[(&str, &Tune)], pitch: impl Fn(f64) -> f64) {
    let mut notes = Vec::new();
    let word = |&note: &u8| pitch(score::hertz(note)).round() as u16;
    z80! {
        data {
            for &(name, tune) in tunes {
                {name}:
                bytes score::rows(tune).flatten().map(|step| code(step, &mut notes))
                db END
            }
            tune_pitches: words notes.iter().map(word)
        }
    }
}
