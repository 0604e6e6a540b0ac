//! The theme in two voices on the beeper, and the effects. All keep the border black.

use super::score::{self, FANFARE, FRAMES_IN_A_ROW, THEME};
use super::sequencer::{self, LEVEL};
use crate::asm::*;
use crate::platform::cpu;
use crate::platform::hardware::{BEEPER, SPEAKER};

/// One pass of the mixing loop.
const PASS_T_STATES: u32 = 120;
/// What `tune_step` itself spends outside the mixing loop.
const OWN_PAUSE_T_STATES: u32 = 1000;

/// The level at which a voice's pulse has no width.
const SILENT_LEVEL: u8 = 10;

/// What `sound_sweep` takes.
struct Sweep {
    half_waves: u8,
    /// The first half-wave, in passes of `djnz`.
    first: u8,
    /// How much longer each is than the last.
    growth: i8,
}

const CLICK: Sweep = Sweep { half_waves: 12, first: 64, growth: -4 };
const BITE: Sweep = Sweep { half_waves: 28, first: 24, growth: 7 };

/// `frames` is a byte that the interrupt handler changes. `pause` is the T-states that usually
/// pass from an interrupt until `tune_step` is called again: the voices skip ahead by that much,
/// since a wave that resumed out of step fifty times a second would sound rough.
pub fn emit(asm: &mut Asm, frames: Expr, pause: u32) {
    let phase_step =
        |hertz: f64| hertz * 65536.0 * f64::from(PASS_T_STATES) / f64::from(cpu::HERTZ);
    sequencer::emit(asm, &[("tune_theme", THEME), ("tune_fanfare", FANFARE)], phase_step);
    theme(asm, &frames, (pause + OWN_PAUSE_T_STATES) / PASS_T_STATES);
    effects(asm);
}

/// Adds DE times a constant to an HL of 0.
fn multiply_de(asm: &mut Asm, factor: u32) {
    for bit in (0..=factor.ilog2()).rev() {
        z80! { add hl,hl }
        if factor >> bit & 1 == 1 {
            z80! { add hl,de }
        }
    }
}

fn theme(asm: &mut Asm, frames: &Expr, passes_missed: u32) {
    let melody = (sym("tune_melody"), sym(".melody_phase"));
    let bass = (sym("tune_bass"), sym(".bass_phase"));
    z80! {
        /// Rewinds the theme.
        /// Destroys: A, HL
        proc tune_start
            ld hl,tune_theme
            jump tune_play

        /// Plays until the next interrupt. Each voice has a bank of registers.
        /// Destroys: AF, BC, DE, HL, C', DE', HL'
        proc tune_step
            ld a,({frames}) : ld (.this_frame),a
            call tune_advance
            for (voice, phase) in [melody, bass] {
                ld a,({&voice}+LEVEL) : sub SILENT_LEVEL
                if c { xor a }
                add a,a : add a,a
                ld c,a                          // C = the pulse's width: narrower is quieter
                ld de,({voice})                 // DE = the step of the phase
                ld hl,0 : multiply_de {passes_missed}
                push de
                ld de,({phase}) : add hl,de     // HL = the phase
                pop de
                exx
            }
            // The speaker serves the voices in turn, too fast to hear. The melody comes last, and
            // so holds it longer and sounds louder.
        .pass:
            for _voice in ["bass", "melody"] {
                exx
                add hl,de
                ld a,h : cp c
                sbc a,a : and SPEAKER
                out (BEEPER),a
            }
            ld a,({frames})
            cp 0 : patch .this_frame
            jp z,.pass
            ld (.melody_phase),hl
            exx : ld (.bass_phase),hl : exx
            xor a : out (BEEPER),a
            ret

        data {
            .melody_phase: dw 0
            .bass_phase:   dw 0
        }
    }
}

fn load_sweep(asm: &mut Asm, sweep: Sweep) {
    z80! {
        ld de,u16::from_be_bytes([sweep.first, sweep.growth as u8])
        ld c,{sweep.half_waves}
    }
}

fn effects(asm: &mut Asm) {
    z80! {
        /// A fanfare of 1.3 s. It needs interrupts on, and `tune_start` afterwards.
        /// Destroys: AF, B, DE, HL, C', DE', HL'
        proc sound_win
            ld hl,tune_fanfare : call tune_play
            times score::rows(FANFARE).count() * usize::from(FRAMES_IN_A_ROW) {
                push bc : call tune_step : pop bc
            }
            ret

        /// About 13 ms.
        /// Destroys: AF, BC, DE
        proc sound_bite
            load_sweep BITE
            jr sound_sweep
    }
    emit_click(asm);
}

/// All that the 128K edition leaves to the beeper.
pub fn emit_click(asm: &mut Asm) {
    z80! {
        /// About 3 ms.
        /// Destroys: AF, BC, DE
        proc sound_click
            load_sweep CLICK
            falls_into sound_sweep

        /// Takes:    C = how many half-waves; D = the length of the first; E = how much each one
        ///           grows
        /// Destroys: AF, BC, D
        proc sound_sweep
            xor a                               // A = the speaker's state
            repeat {
                xor SPEAKER : out (BEEPER),a
                times d {}
                ld b,a
                ld a,d : add a,e : ld d,a
                ld a,b
                dec c
            } until z
            ret
    }
}
