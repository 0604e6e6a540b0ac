//! The banner, boot, and the `A>` prompt, which borrows BASIC's line editor.

use super::calls::{catch_errors, open_frame};
use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

const MESSAGES: [(u8, &str); 13] = [
    (result::OK, "O.K."),
    (result::NO_FILE, "No File(s)"),
    (result::FILE_EXISTS, "File exists"),
    (result::NO_SPACE, "No space"),
    (result::DIRECTORY_FULL, "Directory full"),
    (result::NO_RECORD, "No such record"),
    (result::NO_DISK, "No disk"),
    (result::DISK_ERROR, "Disk error"),
    (result::STREAM_OPEN, "Stream in use"),
    (result::NOT_A_DISK_STREAM, "Not a disk stream"),
    (result::SYNTAX, "Syntax error"),
    (result::VERIFY_FAILED, "Verify failed"),
    (result::NO_ARRAY, "Array not found"),
];

pub fn fixed(asm: &mut Asm) {
    z80! {
        data {
            // Programs read the `D` at 0368 and the version at 0370.
            org 0x0364
            banner: db "\rTR-"
            must_be_at 0x0368
            db "DOS Ver "
            must_be_at 0x0370
            message "5.04T compatible\n\nzxsnake's own DOS ROM,\nnot the original.\n"
        }
    }
}

pub const FREE: &[Part] = &[enter_prompt, prompt, report, return_command];

fn enter_prompt(asm: &mut Asm) {
    z80! {
        /// The first time, shows the banner, and runs `boot` if a reset has asked for that.
        /// Destroys: everything
        proc enter_prompt
            call set_up
            open_frame prompt
            ld a,0xFF : ld (SILENT),a
            ld hl,BANNER_SHOWN
            ld a,(hl) : ld (hl),MARK
            cp MARK : jp z,leave
            call show_banner
            ld a,(PRINTER_BUFFER)
            cp MARK : jp nz,leave
            ld a,LOWER_SCREEN : call open_stream
            ld hl,.boot
            jp execute

        data {
            .boot: db token::RUN,"\"boot\"\r"
        }

        /// Destroys: everything but IX, IY
        proc show_banner
            call clear_screen
            call open_screen
            ld hl,banner
            jp print_text
    }
}

fn prompt(asm: &mut Asm) {
    z80! {
        /// Reads a command and runs it. Every command typed here leaves to here.
        /// Destroys: everything
        proc prompt
            catch_errors
            set RUNNING,(iy+FLAGS-ERR_NR)
            ei
            basic CLS_LOWER
            ld a,(SILENT)
            or a : call z,report
            ld a,NO_ERROR : ld (ERR_NR),a
            xor a
            ld (RESULT),a : ld (X_PTR+1),a : ld (SILENT),a
            basic SET_MIN
            res INPUT_MODE,(iy+FLAGX-ERR_NR)
            ld a,(DEFAULT_DRIVE) : add a,'A'
            rst PRINT
            print ">"
            basic EDITOR
        .typed:
            basic CLS_LOWER
            ld hl,(E_LINE)
            ld a,(hl)
            cp ENTER : jp nz,execute
            ld (SILENT),a                       // an empty line needs no report
            jp leave
    }
}

fn report(asm: &mut Asm) {
    z80! {
        /// Prints how the last command ended.
        /// Destroys: everything but IX, IY
        proc report
            ld a,(RESULT) : ld c,a
            or a : jr nz,.own
            ld a,(ERR_NR) : inc a
            if nz {
                ld de,REPORTS : basic PO_MSG
                jr .end
            }
        .own:
            ld hl,.messages
            times MESSAGES.len() {
                ld a,(hl) : inc hl
                cp c
                if z { rst PRINT_TEXT : jr .end }
                repeat {
                    ld a,(hl) : inc hl
                    or a
                } until z
            }
        .end:
            print "\n"
            ret

        data {
            .messages:
            for (code, text) in MESSAGES {
                db {code} : message {text}
            }
        }
    }
}

fn return_command(asm: &mut Asm) {
    z80! {
        /// `RETURN`. The line that called the prompt may have been the edit line, which is gone, so
        /// BASIC is given an empty one to finish.
        /// Destroys: AF, BC, DE, HL
        proc return_command
            call end_of_command
            ld a,(SILENT)
            or a : ret nz                       // it was not typed at the prompt
            basic SET_MIN
            ld hl,(E_LINE) : ld (CH_ADD),hl
            bit 7,(iy+PPC+1-ERR_NR)             // set while the edit line runs
            if nz { inc hl : ld (NXTLIN),hl }
            ld hl,return_to_basic : ld (EXIT_ADDRESS),hl
            ret
    }
}
