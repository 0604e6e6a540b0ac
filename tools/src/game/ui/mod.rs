//! What every screen stands on: input, the pointer, drawing, text, and screens as data.
//!
//! A screen is a list of [`layout::Item`]s. `run` draws it on the shadow screen, shows it, and
//! calls the action of whatever is clicked; after the action it draws the screen afresh, so an
//! action only changes variables. Screens nest like calls.
//!
//! A place on the screen is passed as E = column and D = row, or x and y for text, and a size as
//! C = width and B = height. A routine may change any register unless it says otherwise.

mod draw;
mod events;
pub mod icons;
pub mod input;
pub mod layout;
mod pointer;
mod print;
mod render;
mod syllables;
pub mod text;

use crate::asm::*;

pub fn emit(a: &mut Asm) {
    for part in [input::emit, pointer::emit, draw::emit, icons::emit] {
        part(a);
    }
    for part in [print::emit, render::emit, events::emit, helpers] {
        part(a);
    }
}

/// Two bytes as a register pair holds them: a place, or a size.
pub const fn pair(low: u8, high: u8) -> u16 {
    u16::from_le_bytes([low, high])
}

fn helpers(a: &mut Asm) {
    // HL += A, and A = the byte there.
    a.proc("index").add(A, L).ld(L, A).adc(A, H).sub(L).ld(H, A).ld(A, at(HL)).ret();

    // HL = word A of the table at HL.
    a.proc("index_word").add(A, A).call("index").inc(HL).ld(H, at(HL)).ld(L, A).ret();

    a.proc("call_hl").jp_to(HL);

    // B = A / C, and A = the remainder.
    a.proc("divide").ld(B, 0xFF).repeat_until(CY, |a| a.inc(B).sub(C)).add(A, C).ret();

    // The flags of HL - DE. Keeps both.
    a.proc("compare").or(A).sbc(HL, DE).add(HL, DE).ret();

    // HL = the smaller of HL and DE.
    a.proc("smaller").call("compare").ret_if(CY).ld(H, D).ld(L, E).ret();

    // Z if the B bytes at HL and DE are the same.
    a.proc("same_bytes").ld(A, at(DE)).cp(at(HL)).ret_if(NZ);
    a.inc(HL).inc(DE).djnz("same_bytes").ret();

    // Sets B bytes from HL on to A.
    a.proc("fill").ld(at(HL), A).inc(HL).djnz("fill").ret();
}
