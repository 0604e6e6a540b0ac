//! One voice: reads its [codes](super::codes), and steps through the instrument of its note.

use crate::asm::*;

use super::codes::{self, CHORD_BIT, ENVELOPE_BIT, GO_TO, NO_NOISE_BIT, REPEAT, STOP};
use super::{ENVELOPE_PERIOD, NOISE_PERIOD};

// Offsets in a voice.
/// Until the next note. It is 0 in an effect's voice that has stopped.
pub const FRAMES_LEFT: u8 = 0;
pub const NEXT_CODE: u8 = 1;
/// The codes left of a phrase, or 0 outside one.
pub const PHRASE_LEFT: u8 = 3;
const AFTER_PHRASE: u8 = 4;
const LENGTH: u8 = 6;
const INSTRUMENT: u8 = 7;
const NEXT_STEP: u8 = 9;
const NOTE: u8 = 11;
const QUIETER: u8 = 12;
/// [`QUIETER`], and what the note has faded since it began.
const FADED: u8 = 13;
/// Two bytes: the semitones up to the chord's other notes.
pub const CHORD: u8 = 14;
pub const SIZE: usize = 16;

const VOLUME_MASK: u8 = 0x0F;

fn load_hl(asm: &mut Asm, offset: u8) {
    z80! { ld l,(ix+{offset}) : ld h,(ix+{offset + 1}) }
}

fn store_hl(asm: &mut Asm, offset: u8) {
    z80! { ld (ix+{offset}),l : ld (ix+{offset + 1}),h }
}

pub fn emit(asm: &mut Asm) {
    steps(asm);
    notes(asm);
}

fn steps(asm: &mut Asm) {
    z80! {
        /// Moves a voice on by a frame. It sets the periods of the noise and the envelope itself.
        /// Takes:    IX = the voice
        /// Gives:    HL = the tone's period; C = the step's bits; B = the AY's volume
        /// Destroys: AF, DE
        proc voice_frame
            dec (ix+FRAMES_LEFT) : call z,next_note
            load_hl NEXT_STEP
            ld a,(hl) : cp REPEAT
            if nc {
                if nz {
                    bit 4,(ix+FADED)            // by 16 it is silent
                    if z { inc (ix+FADED) }
                }
                inc hl
                ld e,(hl) : ld d,-1
                add hl,de
            }
            ld c,(hl) : inc hl
            ld a,(hl) : inc hl                  // A = the semitones
            ld b,(hl) : inc hl                  // B = the noise, or the change of period
            store_hl NEXT_STEP
            bit CHORD_BIT,c
            if nz {
                ld (.chord_note),a
                ld a,(ix+0) : patch .chord_note
            }
            add a,(ix+NOTE) : add a,a
            ld e,a : ld d,0
            ld hl,tone_periods : add hl,de
            ld e,(hl) : inc hl : ld d,(hl)
            ld a,b
            bit NO_NOISE_BIT,c
            if z {
                ld (ay_registers+NOISE_PERIOD),a
                xor a
            }
            ld l,a
            rla : sbc a,a : ld h,a
            add hl,de

            bit ENVELOPE_BIT,c : jump nz,.buzz
            ld a,c : and VOLUME_MASK
            sub (ix+FADED)
            ld b,a : ret nc
            ld b,0
            ret
        .buzz:
            // A tooth of the envelope takes 16 times as long as a tone of the same period.
            ld de,8 : add hl,de
            for _ in 0..4 { add hl,hl }
            ld a,h : ld (ay_registers+ENVELOPE_PERIOD),a
            ld b,1 << ENVELOPE_BIT
            ret
    }
}

fn notes(asm: &mut Asm) {
    z80! {
        /// Obeys codes up to the next note or drum, and starts that.
        /// Takes:    IX = the voice
        /// Destroys: AF, DE, HL
        proc next_note
            call next_code
            cp codes::DRUM : jump c,.note
            cp codes::QUIETER : jump c,.drum
            cp codes::CHORD : jump c,.quieter
            cp codes::INSTRUMENT : jump c,.chord
            cp codes::LENGTH : jump c,.instrument
            cp STOP : ret z
            ld hl,note_lengths-codes::LENGTH : call index
            ld (ix+LENGTH),a
            jump next_note
        .quieter:
            sub codes::QUIETER : ld (ix+QUIETER),a
            jump next_note
        .chord:
            sub codes::CHORD
            ld hl,chord_shapes : call index_word
            store_hl CHORD
            jump next_note
        .instrument:
            sub codes::INSTRUMENT
            ld hl,instrument_steps : call index_word
            store_hl INSTRUMENT
            jump next_note
        .drum:
            sub codes::DRUM
            ld hl,drum_steps : call index_word
            xor a                               // a drum's semitones count from the lowest note
            jump .start
        .note:
            load_hl INSTRUMENT
        .start:
            ld (ix+NOTE),a
            store_hl NEXT_STEP
            ld a,(ix+QUIETER) : ld (ix+FADED),a
            ld a,(ix+LENGTH) : ld (ix+FRAMES_LEFT),a
            ret

        /// Follows phrases and jumps.
        /// Takes:    IX = the voice
        /// Gives:    A = its next plain code
        /// Destroys: F, DE, HL
        proc next_code
            load_hl NEXT_CODE
        .read:
            ld a,(hl) : inc hl
            cp GO_TO
            if nc {
                sub GO_TO : ld (ix+PHRASE_LEFT),a
                ld e,(hl) : inc hl
                ld d,(hl) : inc hl
                store_hl AFTER_PHRASE
                ex de,hl
                jump .read
            }
            ld e,(ix+PHRASE_LEFT)
            inc e : dec e
            if nz {
                dec (ix+PHRASE_LEFT)
                if z { load_hl AFTER_PHRASE }
            }
            store_hl NEXT_CODE
            ret
    }
}
