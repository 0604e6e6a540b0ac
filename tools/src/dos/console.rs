//! Printing and questions, through BASIC's current channel.

use super::emit::{Dos, PRINT, PRINT_TEXT};
use crate::asm::*;
use crate::platform::basic::*;

const AT: u8 = 0x16;

/// Restart 10 prints A, and keeps BC, DE and HL. Restart 18 prints from HL up to a zero, and leaves
/// HL there.
pub fn fixed(a: &mut Asm) {
    a.entry(PRINT.into()).proc("print_a").basic(PRINT_A).ret();
    a.entry(PRINT_TEXT.into()).proc("print_text").ld(A, at(HL)).or(A).ret_if(Z);
    a.rst(PRINT).inc(HL).jr("print_text");
}

pub fn free(a: &mut Asm) {
    a.proc("print_inline").ex_sp(HL).rst(PRINT_TEXT).inc(HL).ex_sp(HL).ret();
    a.proc("clear_screen").basic(CLS).ret();
    a.proc("open_screen").ld(A, UPPER_SCREEN).label("open_stream").basic(CHAN_OPEN).ret();
    print_at_row(a);
    print_characters(a);
    print_number(a);
    wait_for_key(a);
}

/// Moves to the start of row A. Keeps BC, DE and HL.
fn print_at_row(a: &mut Asm) {
    a.proc("print_at_row").push(AF).ld(A, AT).rst(PRINT).pop(AF).rst(PRINT).xor(A).rst(PRINT).ret();
}

/// Prints B characters from HL, which advances. A control code or a token, which could stop a
/// catalogue with an error or spoil its columns, shows as `?`. Keeps C and DE.
fn print_characters(a: &mut Asm) {
    a.proc("print_characters").ld(A, at(HL)).inc(HL).cp(' ').jr_if(CY, ".odd");
    a.cp(token::FIRST).jr_if(CY, ".print").label(".odd").ld(A, '?');
    a.label(".print").rst(PRINT).djnz("print_characters").ret();
}

/// `print_byte` prints A in decimal, and `print_word` HL. `print_padded` fills HL out to B places
/// with character C. All keep DE.
fn print_number(a: &mut Asm) {
    a.proc("print_byte").ld(L, A).ld(H, 0);
    a.proc("print_word").ld(B, 0);
    a.proc("print_padded").push(DE).ld(E, 0).ld(D, B);
    a.repeat_until(Z, |a| {
        a.xor(A).times(16, |a| a.add(HL, HL).rla().cp(10).when(NC, |a| a.sub(10).inc(L)));
        a.add(A, '0').push(AF).inc(E).ld(A, H).or(L)
    });
    a.label(".pad").ld(A, E).cp(D).when(CY, |a| a.ld(A, C).rst(PRINT).dec(D).jr(".pad"));
    a.repeat_until(Z, |a| a.pop(AF).rst(PRINT).dec(E)).pop(DE).ret();
}

/// Returns the next key in A, a letter as its capital. BREAK ends the call.
fn wait_for_key(a: &mut Asm) {
    a.proc("wait_for_key").ld(HL, FLAGS).set(LETTER_MODE, at(HL)).res(NEW_KEY, at(HL));
    a.ei().ld(BC, 0).basic(PAUSE_1).basic(BREAK_KEY).when(NC, |a| a.basic(REPORT_BREAK));
    a.ld(A, at(LAST_K)).and(CAPITALS).ret();
}
