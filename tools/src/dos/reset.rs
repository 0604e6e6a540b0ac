//! Power-on: builds the state that 48K BASIC would have, and goes on to the prompt.

use super::emit::{Dos, UNSUPPORTED};
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::GATE;
use crate::platform::hardware::{BASIC_48_PAGED, BORDER, PAGING};
use crate::platform::variables::{BANNER_SHOWN, MARK, PLAIN_HOOK};

const GRAPHICS_LEN: u16 = 21 * 8;
const GRAPHICS: u16 = 0u16.wrapping_sub(GRAPHICS_LEN);
const TOP: u16 = GRAPHICS - 1;
/// Ends the GO SUB stack.
const STACK_MARKER: u16 = 0x3E00;
const BLACK_ON_WHITE: u8 = 0x38;

pub fn fixed(a: &mut Asm) {
    a.entry(0x0000).di().jp("reset");
    a.org(UNSUPPORTED.into()).jp("unsupported_entry");
    // Under the DOS a mode 1 interrupt neither scans the keyboard nor counts frames.
    a.entry(0x0038).ei().ret();
    a.entry(0x0066).retn();
}

pub fn free(a: &mut Asm) {
    a.proc("reset");
    start_basic(a).poke(PRINTER_BUFFER, MARK).jp("enter_prompt");

    // Nothing is known of the caller's memory, so saying what happened takes a fresh start.
    a.proc("unsupported_entry").di().pop(IX).dec(IX).ld(BC, PAGING).ld(A, BASIC_48_PAGED).out_c(A);
    start_basic(a).call("set_up").call("show_banner").poke(BANNER_SHOWN, MARK);
    a.print("\nThe program jumped to ").push(IX).pop(HL);
    a.ld(A, H).call("print_hex").ld(A, L).call("print_hex");
    a.print(",\nwhich this ROM does not offer.\nTry a genuine TR-DOS ROM.\n").jp("enter_prompt");

    a.proc("print_hex").push(AF).rrca().rrca().rrca().rrca().call(".digit").pop(AF);
    a.label(".digit").and(0x0F).cp(10).when(NC, |a| a.add(A, b'A' - b'9' - 1)).add(A, '0');
    a.jp("print_a");

    fill_variables(a);
}

/// Leaves BASIC's main loop on the stack, as both the return address and the error handler.
fn start_basic(a: &mut Asm) -> &mut Asm {
    const PUSHES: usize = 96;
    a.ld(A, 7).out_a(BORDER).ld(A, 0x3F).ld(I, A).im(1);
    a.ld(SP, 0).ld(HL, 0).times(0, |a| (0..PUSHES).fold(a, |a, _| a.push(HL)));
    a.ld(SP, TOP + 1).ld(HL, STACK_MARKER).push(HL).ld(HL, MAIN_4).push(HL).ld(at(ERR_SP), SP);
    a.call("fill_variables").ei()
}

fn fill_variables(a: &mut Asm) {
    let program = FIRST_FREE_BYTE + INITIAL_CHANNELS_LEN;
    let words = [
        (vec![REPDEL], 5 << 8 | 35),
        (vec![CHARS], CHARACTER_SET),
        (vec![RASP], 64),
        (vec![CHANS, CURCHL], FIRST_FREE_BYTE),
        (vec![DATADD], program - 1),
        (vec![PROG, VARS], program),
        (vec![E_LINE], program + 1),
        (vec![WORKSP, STKBOT, STKEND], program + 3),
        (vec![MEM], MEMBOT),
        (vec![UDG], GRAPHICS),
        (vec![PR_CC], PRINTER_BUFFER),
        (vec![RAMTOP], TOP),
        (vec![P_RAMT], 0xFFFF),
    ];
    let bytes = [
        (vec![KSTATE, KSTATE + 4], 0xFF),
        (vec![ERR_NR], NO_ERROR),
        (vec![BORDCR, ATTR_P, ATTR_T], BLACK_ON_WHITE),
        (vec![DF_SZ], 2),
        (vec![P_POSN], 33),
        (vec![program, program + 2], END_MARKER),
        (vec![program + 1], ENTER),
    ];
    a.proc("fill_variables").ld(IY, ERR_NR);
    for (variables, value) in words {
        variables.into_iter().fold(a.ld(HL, value), |a, variable| a.ld(at(variable), HL));
    }
    for (variables, value) in bytes {
        variables.into_iter().fold(a.ld(A, value), |a, variable| a.ld(at(variable), A));
    }
    let copies = [
        (CHARACTER_SET + 8 * u16::from(b'A'), GRAPHICS, GRAPHICS_LEN),
        (INITIAL_CHANNELS, FIRST_FREE_BYTE, INITIAL_CHANNELS_LEN),
        (INITIAL_STREAMS, STRMS, INITIAL_STREAMS_LEN),
    ];
    for (from, to, len) in copies {
        a.ld(HL, from).ld(DE, to).ld(BC, len).call("copy_from_basic_rom");
    }
    a.ret();

    a.proc("copy_from_basic_rom").push(HL).ld(HL, LDIR_AND_RET);
    // Calls routine HL before the hook exists, with its own HL stacked. A `ret` in the calculator's
    // memory stands in for the hook.
    a.proc("call_basic_unhooked").ld(at(MEMBOT + 1), HL).poke(MEMBOT, PLAIN_HOOK);
    a.ld(HL, GATE).ex_sp(HL).push(HL).ld(HL, at(MEMBOT + 1)).ex_sp(HL).jp(MEMBOT);
}
