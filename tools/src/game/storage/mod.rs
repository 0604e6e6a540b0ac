//! Snakes on disk and on tape.
//!
//! Work with either is a *job*, run by `attempt`. A job that cannot go on jumps to `fail` with a
//! message in HL, from any depth; so does an error in a ROM, and no prompt of theirs is ever seen.

mod autosave;
mod cassette;
pub mod trdos;

use crate::asm::*;
use crate::platform::basic::{ERR_NR, ERR_SP};

pub fn emit(a: &mut Asm) {
    a.var("job_stack", 2).var("rom_error_message", 2);

    // Runs the job at HL. Returns carry and a message in HL if it fails; that is the one in DE if
    // a ROM leaves through BASIC's error routine.
    a.proc("attempt").ld(at("rom_error_message"), DE).ld(at("job_stack"), SP);
    a.ld(DE, ".rom_error").push(DE).ld(at(ERR_SP), SP).ld(IY, ERR_NR).ld(at(IY + 0), 0xFF);
    // An interrupt handler in RAM would page the DOS out from under itself.
    a.im(1).call("call_hl").or(A).jump("end_job");
    a.label(".rom_error").ld(HL, at("rom_error_message"));
    a.proc("fail").scf();
    a.proc("end_job").ld(SP, at("job_stack")).im(2).ei().ret();

    trdos::emit(a);
    autosave::emit(a);
    cassette::emit(a);
}
