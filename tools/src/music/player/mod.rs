//! The 128K edition's player. The interrupt calls `music_frame`, which takes some 2,700 T-states.
//!
//! | Variable, which the caller provides | Holds |
//! |---|---|
//! | `tune_wanted` | a [`Tune`] |
//! | `effect_wanted` | an [`Effect`], until the player has started it and stored 0 |
//! | `music` | 0 to silence the tunes; the effects still sound |
//!
//! Every tune has three voices of its own, so it goes on from where it was left. An effect has
//! three more, and while one of those sounds, the tune's voice on that channel keeps time unheard.

mod codes;
mod voice;

use crate::asm::*;

use super::ay::{DATA_PORT_HIGH, MIXER, SELECT_PORT};
use super::notation::{self, CHANNELS, Section};
use super::{Effect, Tune, tunes};
use codes::{Coder, GO_TO, NO_NOISE_BIT, NO_TONE_BIT, STOP};
use voice::{FRAMES_LEFT, NEXT_CODE, PHRASE_LEFT};

// The AY's registers.
const NOISE_PERIOD: u8 = 6;
const VOLUMES: u8 = 8;
const ENVELOPE_PERIOD: u8 = 11;
const ENVELOPE_SHAPE: u8 = 13;
const SAWTOOTH: u8 = 0b1100;

const RESTS: notation::Tune = notation::Tune {
    frames_in_a_row: 5,
    rows_in_a_bar: 1,
    sections: &[Section { chords: "C", raised: 0, lead: ".", rhythm: ".", harmony: "." }],
};

fn score(tune: Tune) -> notation::Tune {
    match tune {
        Tune::Silence => RESTS,
        Tune::Menu => tunes::menu::TUNE,
        Tune::Thinking => tunes::thinking::TUNE,
        Tune::Battle => tunes::battle::TUNE,
    }
}

/// The code needs the game's `index` and `index_word`. Its variables are part of its bytes.
pub fn emit(asm: &mut Asm) {
    frame(asm);
    choices(asm);
    voice::emit(asm);
    z80! { data { scores } }
}

/// The macro that turns the three volumes down, for while no interrupt will play. Destroys AF and
/// BC.
pub fn silence(asm: &mut Asm) {
    z80! {
        ld a,VOLUMES
        repeat {
            ld bc,SELECT_PORT : out (c),a
            push af
            ld b,DATA_PORT_HIGH
            xor a : out (c),a
            pop af
            inc a : cp VOLUMES + CHANNELS as u8
        } until z
    }
}

fn frame(asm: &mut Asm) {
    let written = usize::from(ENVELOPE_PERIOD) + 1;
    z80! {
        /// Destroys: AF, BC, DE, HL
        proc music_frame
            push ix
            call choose_tune
            ld a,(effect_wanted)
            or a : call nz,start_effect
            xor a : ld (ay_registers+MIXER),a
            for channel in 0..CHANNELS as u8 {
                let offset = usize::from(channel) * voice::SIZE
                ld ix,(playing_voices)
                ld de,{offset} : add ix,de
                call voice_frame
                ld a,(effect_voices+{offset}+FRAMES_LEFT) : or a
                if nz { ld ix,effect_voices+{offset} : call voice_frame }
                ld (ay_registers+{2 * channel}),hl
                ld a,b : ld (ay_registers+VOLUMES+{channel}),a
                ld hl,ay_registers+MIXER
                bit NO_TONE_BIT,c
                if nz { set {channel},(hl) }
                bit NO_NOISE_BIT,c
                if nz { set {channel + 3},(hl) }
            }
            pop ix

            ld hl,ay_registers+{written - 1}
            ld de,u16::from_be_bytes([SELECT_PORT.to_be_bytes()[0], DATA_PORT_HIGH + 1])
            ld c,low(SELECT_PORT)
            ld a,{written - 1}
            repeat {
                ld b,d : out (c),a
                ld b,e : outd                   // which takes 1 from B first
                dec a
            } until m
            ret

        data {
            ay_registers: ds {written},0
        }
    }
}

fn choices(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, HL
        proc choose_tune
            ld a,(music) : or a
            if nz { ld a,(tune_wanted) }
            cp -1 : patch .playing
            ret z
            ld (.playing),a
            ld hl,tune_voices : call index_word
            ld (playing_voices),hl
            // Writing the shape starts the envelope again, so it cannot be done in every frame.
            ld bc,SELECT_PORT
            ld a,ENVELOPE_SHAPE : out (c),a
            ld b,DATA_PORT_HIGH
            ld a,SAWTOOTH : out (c),a
            ld b,high(SELECT_PORT)
            ld a,ENVELOPE_PERIOD+1 : out (c),a
            ld b,DATA_PORT_HIGH
            xor a : out (c),a
            ret

        /// Takes:    A = the effect
        /// Destroys: AF, B, DE, HL, IX
        proc start_effect
            ld hl,effect_parts-2 : call index_word
            xor a : ld (effect_wanted),a
            ld ix,effect_voices
            times CHANNELS {
                ld a,(hl) : inc hl
                ld (ix+NEXT_CODE),a
                ld a,(hl) : inc hl
                ld (ix+NEXT_CODE+1),a
                or a
                if nz { ld a,1 }
                ld (ix+FRAMES_LEFT),a
                ld (ix+PHRASE_LEFT),0
                ld de,voice::SIZE : add ix,de
            }
            ret

        data {
            playing_voices: dw 0
            effect_voices:  ds CHANNELS * voice::SIZE,0
        }
    }
}

fn scores(asm: &mut Asm) {
    let mut coder = Coder::default();
    let voices = |tune: Tune| format!("voices_of_{tune:?}").to_lowercase();
    let parts = |effect: Effect| format!("parts_of_{effect:?}").to_lowercase();
    z80! {
        tune_voices:  words Tune::ALL.map(voices)
        effect_parts: words Effect::ALL.map(parts)
    }
    for tune in Tune::ALL {
        let starts: [_; CHANNELS] = std::array::from_fn(|_| asm.new_label());
        asm.label(voices(tune));
        for start in &starts {
            z80! { db 1 : dw {start} : ds voice::SIZE - usize::from(PHRASE_LEFT),0 }
        }
        for (channel, start) in starts.iter().enumerate() {
            coder.emit_voice(asm.label(start), &score(tune).events(channel));
            z80! { db GO_TO : dw {start} }
        }
    }
    for effect in Effect::ALL {
        let mut starts = Vec::new();
        for part in tunes::effects::parts(effect) {
            starts.push(if part.is_empty() { 0.expr() } else { asm.here() });
            if !part.is_empty() {
                coder.emit_voice(asm, &[notation::effect_events(part)]);
                z80! { db STOP }
            }
        }
        z80! { {parts(effect)}: words starts }
    }
    coder.emit_tables(asm);
}
