//! The few macros that the DOS adds to the assembler.

use crate::asm::*;
use crate::platform::basic::*;

/// Code that stays in one piece. It reaches other parts by `jp`, `jump` and `call` alone.
pub type Part = fn(&mut Asm);

pub const ENTRY_PREFIX: &str = "ENTRY_";

// The restarts.
pub const UNSUPPORTED: u8 = 0x08;
pub const PRINT: u8 = 0x10;
pub const PRINT_TEXT: u8 = 0x18;
pub const CALL_BASIC: u8 = 0x20;

pub fn entry_label(address: u16) -> String {
    format!("{ENTRY_PREFIX}{address:04X}")
}

/// Goes on at an address that programs jump to, and lists it in `dos.sym`. Code that runs into an
/// entry must end exactly there, or the build fails.
pub fn entry(asm: &mut Asm, address: u16) {
    asm.org(address).label(entry_label(address));
}

/// Lists an address in `dos.sym` that lies inside an instruction.
pub fn entry_in_operand(asm: &mut Asm, address: u16) {
    asm.equ(entry_label(address), address);
}

/// Fails the build unless the next byte lands at this address.
pub fn must_be_at(asm: &mut Asm, address: u16) {
    let here = asm.here();
    let what = format!("the end of the code before {address:04X}");
    asm.require_at_most(&here, address, &what).require_at_most(address, &here, &what);
}

/// Calls a routine of the BASIC ROM with the registers as they are.
pub fn basic(asm: &mut Asm, routine: u16) {
    asm.rst_with_word(CALL_BASIC, routine);
    match routine {
        REPORT_BREAK | REPORT_INVALID_DEVICE => asm.never_returns(),
        ALPHA => asm.changes("F"),
        BREAK_KEY => asm.changes("AF"),
        GET_CHAR | NEXT_CHAR => asm.changes("AF, HL"),
        PRINT_A => asm.changes("AF, AF', BC', DE'"),
        BC_SPACES | CHAN_OPEN | K_DECODE | K_TEST | KEY_SCAN | MAKE_ROOM | NEXT_ONE | PAUSE_1
        | RECLAIM_1 | RECLAIM_2 | REMOVE_FP | SET_MIN | STK_FETCH | TEST_ROOM => {
            asm.changes("AF, BC, DE, HL")
        }
        CLS | CLS_LOWER | FIND_INT2 | ME_CONTRL_LOOP | PO_MSG => {
            asm.changes("everything but IX, IY")
        }
        _ => asm.changes("everything"),
    };
}

/// Prints a [`message`], and keeps BC, DE and HL.
pub fn print(asm: &mut Asm, text: &str) {
    z80! { call print_inline }
    asm.arguments(|asm| {
        message(asm, text);
        asm
    });
}

/// A text as [`PRINT_TEXT`] takes it. `\n` is ENTER.
pub fn message(asm: &mut Asm, text: &str) {
    asm.text(&text.replace('\n', &char::from(ENTER).to_string())).db([0]);
}

/// Ends the call with this result code if the condition holds.
pub fn fail_if(asm: &mut Asm, condition: impl Condition, result: u8) {
    z80! {
        if {condition} {
            ld a,{result}
            jp fail
        }
    }
}
