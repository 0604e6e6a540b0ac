//! The theme on the AY: the melody doubled slightly out of tune, a bass, and a hiss on each row.
//! A machine with no AY ignores it.

use super::score::{FRAMES_IN_A_ROW, THEME};
use super::sequencer::{self, LEVEL};
use crate::asm::*;

pub(super) const CLOCK_HERTZ: f64 = 1_773_400.0;
pub(super) const SELECT_PORT: u16 = 0xFFFD;
pub(super) const DATA_PORT_HIGH: u8 = 0xBF;

pub(super) const MIXER: u8 = 7;
const TONES_ONLY: u8 = 0b0011_1000;
const NOISE_OFF_IN_B: u8 = 0b0001_0000;
const ALL_OFF: u8 = 0b0011_1111;
const NOISE_PERIOD: u8 = 3;
/// How many steps of volume the melody's double lies below the melody.
const DOUBLE_QUIETER_BY: u8 = 2;

pub fn emit(asm: &mut Asm) {
    // An octave above the beeper, where the AY's plain square wave carries better.
    sequencer::emit(asm, &[("tune_theme", THEME)], |hertz| CLOCK_HERTZ / 16.0 / (2.0 * hertz));
    z80! {
        /// Rewinds the theme.
        /// Destroys: A, HL
        proc ay_start
            ld hl,tune_theme
            jump tune_play

        /// Plays a frame, in about 1,500 T-states.
        /// Destroys: AF, BC, DE, HL
        proc ay_frame
            call tune_advance
            ld d,0                              // D = the AY's register
            ld hl,(tune_melody)
            call ay_write_word                  // tone A
            ld hl,(tune_bass) : add hl,hl
            call ay_write_word                  // tone B
            ld hl,(tune_melody) : inc hl
            call ay_write_word                  // tone C
            ld hl,u16::from_le_bytes([NOISE_PERIOD, TONES_ONLY])
            ld a,(tune_frames_left) : cp FRAMES_IN_A_ROW
            if z { ld h,TONES_ONLY & !NOISE_OFF_IN_B }
            call ay_write_word                  // noise and mixer
            ld a,(tune_melody+LEVEL) : srl a : ld l,a
            ld a,(tune_bass+LEVEL) : srl a : ld h,a
            call ay_write_word                  // volumes A and B
            ld a,l : sub DOUBLE_QUIETER_BY
            if c { xor a }
            jr ay_write                         // volume C

        /// Turns the mixer off and the three volumes down.
        /// Destroys: AF, BC, D, HL
        proc ay_silence
            ld d,MIXER
            ld hl,ALL_OFF : call ay_write_word
            ld l,h
            falls_into ay_write_word

        /// Takes:    D = a register; L = its value; H = that of the next
        /// Gives:    D = the register after those
        /// Destroys: AF, BC
        proc ay_write_word
            ld a,l : call ay_write
            ld a,h
            falls_into ay_write

        /// Takes:    D = a register; A = its value
        /// Gives:    D = the next register
        /// Destroys: F, BC
        proc ay_write
            ld bc,SELECT_PORT : out (c),d
            ld b,DATA_PORT_HIGH : out (c),a
            inc d
            ret
    }
}
