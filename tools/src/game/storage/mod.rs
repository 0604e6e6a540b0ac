//! Snakes on disk and on tape.
//!
//! Work with either is a *job*, run by `run_job`. A job that cannot go on jumps to `fail` with a
//! message in HL, from any depth; so does an error in a ROM, and no prompt of theirs is ever seen.

mod autosave;
mod cassette;
pub mod trdos;

use crate::asm::*;
use crate::game::sound::silence_music;
use crate::platform::basic::{ERR_NR, ERR_SP, NO_ERROR};

pub fn emit(asm: &mut Asm) {
    jobs(asm);
    trdos::emit(asm);
    autosave::emit(asm);
    cassette::emit(asm);
}

fn jobs(asm: &mut Asm) {
    z80! {
        variables {
            job_stack:         ds 2             // SP when the job began
            rom_error_message: ds 2
        }

        /// Takes:    HL = the job; DE = the message for when a ROM leaves through BASIC's error
        ///           routine
        /// Gives:    carry if it failed; HL = the message then
        /// Destroys: everything
        proc run_job
            ld (rom_error_message),de
            ld (job_stack),sp
            ld de,.rom_error : push de
            ld (ERR_SP),sp
            ld iy,ERR_NR : ld (iy+0),NO_ERROR
            im 1                                // a handler in RAM would page the DOS out
            silence_music
            call call_hl
            or a
            jump end_job
        .rom_error:
            ld hl,(rom_error_message)
            falls_into fail

        /// Ends the job as a failure.
        /// Takes:    HL = the message
        /// Never returns.
        proc fail
            scf
            falls_into end_job

        /// Returns from `run_job`, with the flags as they are.
        /// Never returns.
        proc end_job
            ld sp,(job_stack)
            im 2 : ei
            ret
    }
}
