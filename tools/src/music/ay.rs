//! The theme on the AY: the melody doubled slightly out of tune, a bass, and a hiss on each row.
//!
//! `ay_start` rewinds it, `ay_frame` plays a frame in about 1,500 T-states, and `ay_silence` ends
//! it. They change AF, BC, DE and HL. A machine with no AY ignores them.

use super::score::{FRAMES_IN_A_ROW, THEME};
use super::sequencer::{self, LEVEL};
use crate::asm::*;

const CLOCK_HERTZ: f64 = 1_773_400.0;
const SELECT_PORT: u16 = 0xFFFD;
const DATA_PORT_HIGH: u8 = 0xBF;

const MIXER: u8 = 7;
const TONES_ONLY: u8 = 0b0011_1000;
const NOISE_OFF_IN_B: u8 = 0b0001_0000;

pub fn emit(a: &mut Asm) {
    // An octave above the beeper, where the AY's plain square wave carries better.
    sequencer::emit(a, &[("tune_theme", THEME)], |hertz| CLOCK_HERTZ / 16.0 / (2.0 * hertz));
    a.proc("ay_start").ld(HL, "tune_theme").jump("tune_play");

    a.proc("ay_frame").call("tune_advance").ld(D, 0);
    a.ld(HL, at("tune_melody")).call("ay_write_word");
    a.ld(HL, at("tune_bass")).add(HL, HL).call("ay_write_word");
    a.ld(HL, at("tune_melody")).inc(HL).call("ay_write_word");
    a.ld(HL, u16::from_be_bytes([TONES_ONLY, 3])).ld(A, at("tune_frames_left")).cp(FRAMES_IN_A_ROW);
    a.when(Z, |a| a.ld(H, TONES_ONLY & !NOISE_OFF_IN_B)).call("ay_write_word");
    a.ld(A, at(sym("tune_melody") + LEVEL)).srl(A).ld(L, A);
    a.ld(A, at(sym("tune_bass") + LEVEL)).srl(A).ld(H, A).call("ay_write_word");
    a.ld(A, L).sub(2).when(CY, |a| a.xor(A)).jr("ay_write");

    a.proc("ay_silence").ld(D, MIXER).ld(HL, 0x003F).call("ay_write_word").ld(L, H);

    // Write L and then H, or A, to the registers from D on.
    a.proc("ay_write_word").ld(A, L).call("ay_write").ld(A, H);
    a.proc("ay_write").ld(BC, SELECT_PORT).out_c(D).ld(B, DATA_PORT_HIGH).out_c(A).inc(D).ret();
}
