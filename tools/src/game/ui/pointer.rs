//! The arrow. It is moved in the interrupt, before the beam reaches the picture, so it never
//! flickers, and it goes on moving while the next screen is being drawn on the shadow.
//!
//! Each line of a picture here is a mask and ink for one byte, and then for the byte to its right.
//! What the arrow covers is kept as such a picture too, with masks of zero.

use crate::asm::*;
use crate::game::art;
use crate::game::memory::SHADOW_PAGE;

use super::pair;

const BYTES_IN_A_LINE: usize = 4;

// The opcodes with which `overlay` may fetch the background.
const FROM_SCREEN: u8 = 0x1A;
const FROM_SHADOW: u8 = 0x7E;

pub fn emit(a: &mut Asm) {
    let (ink, outline) = (art::POINTER.picture("ink"), art::POINTER.picture("outline"));
    a.label("pointer").dw([pair(124, 145)]);
    // The arrow keeps still until the first screen is shown, and during each `show`.
    a.label("pointer_frozen").db([1]);
    a.var("pointer_drawn", 2).var("under_pointer", BYTES_IN_A_LINE * ink.height());

    a.proc("move_pointer").ld(A, at("pointer_frozen")).or(A).ret_if(NZ);
    a.ld(HL, at("pointer")).ld(DE, at("pointer_drawn")).call("compare").ret_if(Z);
    // What this covers is the old arrow, which may as well be kept in the ROM.
    a.ld(at("pointer_drawn"), HL).ld(HL, "under_pointer").ld(BC, 0).call("overlay");
    a.ld(A, FROM_SCREEN).jump("draw_pointer");

    // For when part of the arrow has been shown over.
    a.proc("redraw_pointer").ld(A, FROM_SHADOW);
    a.proc("draw_pointer").ld(at("overlay.fetch_0"), A).ld(at("overlay.fetch_2"), A);
    a.ld(DE, at("pointer_drawn")).ld(A, E).and(7).ld(HL, "arrows").call("index_word");
    a.ld(BC, "under_pointer");

    // Lays the picture at HL on the real screen at DE, and keeps what it covers at BC.
    a.proc("overlay").push(IX).push(HL).pop(IX);
    a.ld(A, E).rrca().rrca().rrca().or(SHADOW_PAGE).ld(H, A).ld(L, D);
    a.ld(A, D).add(A, ink.height()).cp(192).when(NC, |a| a.ld(A, 192)).ld(at(sym(".end") + 1), A);
    a.label(".line")
        .ld(A, L)
        .rrca()
        .rrca()
        .rrca()
        .xor(L)
        .and(0x18)
        .xor(L)
        .and(0x1F)
        .or(0x40)
        .ld(D, A);
    a.ld(A, L).add(A, A).add(A, A).xor(H).and(0xE0).xor(H).ld(E, A);
    // The shadow ends at the top of memory, so H wraps past the last column.
    byte(a.inc(BC), 0).inc(BC).inc(BC).inc(H).when(NZ, |a| byte(a.inc(E), 2)).inc(BC).dec(H);
    a.ld(DE, BYTES_IN_A_LINE).add(IX, DE).inc(L).ld(A, L).label(".end").cp(0).jump_if(CY, ".line");
    a.pop(IX).ret();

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

fn byte(a: &mut Asm, offset: u8) -> &mut Asm {
    a.label(format!(".fetch_{offset}")).db([FROM_SCREEN]).ld(at(BC), A);
    a.and(at(IX + offset)).or(at(IX + (offset + 1))).ld(at(DE), A)
}
