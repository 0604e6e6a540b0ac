//! The banner, boot, and the `A>` prompt, which borrows BASIC's line editor.

use super::calls::{catch_errors, open_frame};
use super::emit::{Dos, PRINT, PRINT_TEXT, system};
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

const MESSAGES: [(u8, &str); 11] = [
    (result::OK, "O.K."),
    (result::NO_FILE, "No File(s)"),
    (result::FILE_EXISTS, "File exists"),
    (result::NO_SPACE, "No space"),
    (result::DIRECTORY_FULL, "Directory full"),
    (result::NO_RECORD, "No such record"),
    (result::NO_DISK, "No disk"),
    (result::DISK_ERROR, "Disk error"),
    (result::SYNTAX, "Syntax error"),
    (result::VERIFY_FAILED, "Verify failed"),
    (result::NO_ARRAY, "Array not found"),
];

/// Programs read the `D` at 0368 and the version at 0370.
pub fn fixed(a: &mut Asm) {
    a.org(0x0364).label("banner").text("\rTR-").must_be_at(0x0368).text("DOS Ver ");
    a.must_be_at(0x0370).message("5.04T compatible\n\nzxsnake's own DOS ROM,\nnot the original.\n");
}

pub fn free(a: &mut Asm) {
    enter_prompt(a);
    prompt(a);
    report(a);
    return_command(a);
}

/// 3D00. The first time, it shows the banner, and runs `boot` if a reset has asked for that.
fn enter_prompt(a: &mut Asm) {
    a.proc("enter_prompt").call("set_up");
    open_frame(a, "prompt").poke(SILENT, 0xFF);
    a.ld(HL, BANNER_SHOWN).ld(A, at(HL)).ld(at(HL), MARK).cp(MARK).jp_if(Z, "leave");
    a.call("show_banner").ld(A, at(PRINTER_BUFFER)).cp(MARK).jp_if(NZ, "leave");
    a.ld(HL, ".boot").jp("execute");
    a.label(".boot").db([token::RUN]).text("\"boot\"\r");

    a.proc("show_banner").call("clear_screen").call("open_screen").ld(HL, "banner");
    a.jp("print_text");
}

/// Every command typed here leaves to here.
fn prompt(a: &mut Asm) {
    catch_errors(a.proc("prompt")).set(RUNNING, system(FLAGS)).ei().basic(CLS_LOWER);
    a.ld(A, at(SILENT)).or(A).call_if(Z, "report");
    a.poke(ERR_NR, NO_ERROR).xor(A).ld(at(RESULT), A).ld(at(X_PTR + 1), A).ld(at(SILENT), A);
    a.basic(SET_MIN).res(INPUT_MODE, system(FLAGX));
    a.ld(A, at(DEFAULT_DRIVE)).add(A, 'A').rst(PRINT).print(">").basic(EDITOR);
    a.basic(CLS_LOWER).ld(HL, at(E_LINE)).ld(A, at(HL)).cp(ENTER).jp_if(NZ, "execute");
    a.ld(at(SILENT), A).jp("leave");
}

/// Prints how the last command ended.
fn report(a: &mut Asm) {
    a.proc("report").ld(A, at(RESULT)).ld(C, A).or(A).jr_if(NZ, ".own");
    a.ld(A, at(ERR_NR)).inc(A).when(NZ, |a| a.ld(DE, REPORTS).basic(PO_MSG).jr(".end"));
    a.label(".own").ld(HL, ".messages").times(MESSAGES.len(), |a| {
        a.ld(A, at(HL)).inc(HL).cp(C).when(Z, |a| a.rst(PRINT_TEXT).jr(".end"));
        a.repeat_until(Z, |a| a.ld(A, at(HL)).inc(HL).or(A))
    });
    a.label(".end").print("\n").ret();

    a.label(".messages");
    for (code, text) in MESSAGES {
        a.db([code]).message(text);
    }
}

/// `RETURN`. The line that called the prompt may have been the edit line, which is gone, so BASIC is
/// given an empty one to finish.
fn return_command(a: &mut Asm) {
    a.proc("return_command").call("end_of_command").ld(A, at(SILENT)).or(A).ret_if(NZ);
    a.basic(SET_MIN).ld(HL, at(E_LINE)).ld(at(CH_ADD), HL);
    a.bit(7, system(PPC + 1)).when(NZ, |a| a.inc(HL).ld(at(NXTLIN), HL));
    a.ld(HL, "return_to_basic").ld(at(EXIT_ADDRESS), HL).ret();
}
