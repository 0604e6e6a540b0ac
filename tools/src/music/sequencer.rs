//! Steps through a tune a frame at a time, and keeps each voice's pitch and loudness.
//!
//! `tune_play` starts the tune at HL, which then repeats. `tune_advance` is called once a frame.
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

/// `pitch` turns a frequency into the word that the player needs. The state lies among the code.
pub fn emit(a: &mut Asm, tunes: &[(&str, &Tune)], pitch: impl Fn(f64) -> f64) {
    a.proc("tune_play").ld(at("tune_first_row"), HL).ld(at("tune_row"), HL);
    a.ld(A, 1).ld(at("tune_frames_left"), A).ret();

    a.proc("tune_advance");
    for voice in ["tune_melody", "tune_bass"] {
        a.ld(HL, sym(voice) + LEVEL).ld(A, SUSTAIN).cp(at(HL)).when(CY, |a| a.dec(at(HL)));
    }
    a.ld(HL, "tune_frames_left").dec(at(HL)).ret_if(NZ).ld(at(HL), FRAMES_IN_A_ROW);
    a.ld(HL, at("tune_row")).ld(A, at(HL)).cp(END).when(Z, |a| a.ld(HL, at("tune_first_row")));
    a.ld(DE, "tune_melody").call(".voice").ld(DE, "tune_bass");
    a.label(".voice").ld(A, at(HL)).inc(HL).ld(at("tune_row"), HL).cp(HOLD).ret_if(Z);
    a.when(CY, |a| a.inc(DE).inc(DE).ld(at(DE), A).ret());
    a.push(HL).add(A, A).ld(C, A).ld(B, 0).ld(HL, sym("tune_pitches") - 2 * FIRST_NOTE).add(HL, BC);
    a.ldi().ldi().ld(A, LOUDEST).ld(at(DE), A).pop(HL).ret();

    a.label("tune_first_row").dw([0]).label("tune_row").dw([0]).label("tune_frames_left").db([0]);
    a.label("tune_melody").ds(3, 0).label("tune_bass").ds(3, 0);

    let mut notes = Vec::new();
    for &(name, tune) in tunes {
        let steps = score::rows(tune).flatten().map(|step| match step {
            Step::Rest => REST,
            Step::Hold => HOLD,
            Step::Note(note) => {
                if !notes.contains(&note) {
                    notes.push(note);
                }
                FIRST_NOTE + notes.iter().take_while(|&&known| known != note).count() as u8
            }
        });
        a.label(name).db(steps).db([END]);
    }
    a.label("tune_pitches").dw(notes.iter().map(|&note| pitch(score::hertz(note)).round() as u16));
}
