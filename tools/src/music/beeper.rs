//! The theme in two voices on the beeper, and the effects. All keep the border black, and may
//! change any register but IX and IY.
//!
//! | Call | |
//! |---|---|
//! | `tune_start` | rewinds the theme |
//! | `tune_step` | plays it until the next interrupt |
//! | `sound_click`, `sound_bite` | about 3 and 13 ms |
//! | `sound_win` | a fanfare of 1.3 s, with interrupts on; call `tune_start` afterwards |

use super::score::{self, FANFARE, FRAMES_IN_A_ROW, THEME};
use super::sequencer::{self, LEVEL};
use crate::asm::*;

const ULA: u8 = 0xFE;
const SPEAKER: u8 = 0x10;
/// One pass of the mixing loop.
const PASS_T_STATES: u32 = 120;
/// What `tune_step` itself spends outside the mixing loop.
const OWN_PAUSE_T_STATES: u32 = 1000;

/// `frames` names a byte that the interrupt handler changes. `pause` is the T-states that usually
/// pass from an interrupt until `tune_step` is called again: the voices skip ahead by that much,
/// since a wave that resumed out of step fifty times a second would sound rough.
pub fn emit(a: &mut Asm, frames: &str, pause: u32) {
    let phase_step = |hertz: f64| hertz * 65536.0 * f64::from(PASS_T_STATES) / 3_500_000.0;
    sequencer::emit(a, &[("tune_theme", THEME), ("tune_fanfare", FANFARE)], phase_step);
    a.proc("tune_start").ld(HL, "tune_theme").jump("tune_play");
    step(a, frames, (pause + OWN_PAUSE_T_STATES) / PASS_T_STATES);
    effects(a);
}

fn step(a: &mut Asm, frames: &str, passes_missed: u32) {
    a.proc("tune_step").ld(A, at(frames)).ld(at(sym(".same_frame") + 1), A).call("tune_advance");
    for voice in ["melody", "bass"] {
        // A narrower pulse is a quieter note.
        let state = sym(format!("tune_{voice}"));
        a.ld(A, at(state.clone() + LEVEL))
            .sub(10)
            .when(CY, |a| a.xor(A))
            .add(A, A)
            .add(A, A)
            .ld(C, A);
        a.ld(DE, at(state)).ld(HL, 0);
        for bit in (0..=passes_missed.ilog2()).rev() {
            a.add(HL, HL);
            if passes_missed >> bit & 1 == 1 {
                a.add(HL, DE);
            }
        }
        a.push(DE).ld(DE, at(format!(".{voice}_phase"))).add(HL, DE).pop(DE).exx();
    }
    // The speaker serves the voices in turn, too fast to hear. The melody comes last, and so holds
    // it longer and sounds louder.
    a.label(".pass");
    for _voice in ["bass", "melody"] {
        a.exx().add(HL, DE).ld(A, H).cp(C).sbc(A, A).and(SPEAKER).out_a(ULA);
    }
    a.ld(A, at(frames)).label(".same_frame").cp(0).jp_if(Z, ".pass");
    a.ld(at(".melody_phase"), HL).exx().ld(at(".bass_phase"), HL).exx().xor(A).out_a(ULA).ret();
    a.label(".melody_phase").dw([0]).label(".bass_phase").dw([0]);
}

fn effects(a: &mut Asm) {
    a.proc("sound_win").ld(HL, "tune_fanfare").call("tune_play");
    let frames = score::rows(FANFARE).count() * usize::from(FRAMES_IN_A_ROW);
    a.times(frames, |a| a.push(BC).call("tune_step").pop(BC)).ret();

    a.proc("sound_click").ld(DE, 0x40FC).ld(C, 12).jr("sound_sweep");
    a.proc("sound_bite").ld(DE, 0x1807).ld(C, 28);
    // C half-waves, the first D loops long and each E longer than the last.
    a.proc("sound_sweep").xor(A).repeat_until(Z, |a| {
        a.xor(SPEAKER).out_a(ULA).times(D, |a| a);
        a.ld(B, A).ld(A, D).add(A, E).ld(D, A).ld(A, B).dec(C)
    });
    a.ret();
}
