//! The arrow. It is moved in the interrupt, before the beam reaches the picture, so it never
//! flickers; what it covered comes back from the shadow screen.

use crate::asm::*;
use crate::game::art;
use crate::game::memory::SHADOW_PAGE;

use super::pair;

const BYTES_IN_A_LINE: usize = 4;

pub fn emit(a: &mut Asm) {
    let (ink, outline) = (art::POINTER.picture("ink"), art::POINTER.picture("outline"));
    let lines = ink.height();
    a.label("pointer").dw([pair(128, 140)]);
    // While a new screen is being drawn, the shadow does not hold what is on show.
    a.label("pointer_frozen").db([1]);
    a.var("pointer_drawn", 2);

    a.proc("move_pointer").ld(A, at("pointer_frozen")).or(A).ret_if(NZ);
    a.ld(HL, at("pointer")).ld(DE, at("pointer_drawn")).call("compare").ret_if(Z);
    a.ld(at("pointer_drawn"), HL).ld(HL, "clear_line").ld(C, 0).call("overlay");

    // Interrupts must be off.
    a.proc("draw_pointer").ld(DE, at("pointer_drawn"));
    a.ld(A, E).and(7).ld(HL, "arrows").call("index_word").ld(C, BYTES_IN_A_LINE);

    // Lays the lines at HL, which are C bytes apart, over the shadow at DE, on the real screen.
    a.proc("overlay").push(IX).push(HL).pop(IX);
    a.ld(A, E).rrca().rrca().rrca().or(SHADOW_PAGE).ld(H, A).ld(L, D).ld(B, lines);
    a.label(".line").ld(A, L).cp(192).jump_if(NC, ".done");
    a.rrca().rrca().rrca().xor(L).and(0x18).xor(L).and(0x1F).or(0x40).ld(D, A);
    a.ld(A, L).add(A, A).add(A, A).xor(H).and(0xE0).xor(H).ld(E, A);
    a.ld(A, at(HL)).and(at(IX + 0)).or(at(IX + 1)).ld(at(DE), A).inc(H);
    // The shadow ends at the top of memory, so H wraps past the last column.
    a.when(NZ, |a| a.inc(E).ld(A, at(HL)).and(at(IX + 2)).or(at(IX + 3)).ld(at(DE), A));
    a.dec(H).inc(L).ld(E, C).ld(D, 0).add(IX, DE).djnz(".line");
    a.label(".done").pop(IX).ret();

    a.label("clear_line").bytes(&[0xFF, 0, 0xFF, 0]);
    let arrow = |shift: u8| format!("arrow_{shift}");
    a.label("arrows").dw((0..8).map(arrow));
    for shift in 0..8 {
        a.label(arrow(shift));
        for (outline, ink) in outline.bytes().into_iter().zip(ink.bytes()) {
            let shifted = |byte: u8| (u16::from(byte) << (8 - shift)).to_be_bytes();
            let (outline, ink) = (shifted(outline), shifted(ink));
            a.bytes(&[!outline[0], ink[0], !outline[1], ink[1]]);
        }
    }
}
