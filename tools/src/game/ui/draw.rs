//! Rectangles on the shadow screen, and their way to the real one.

use crate::asm::*;
use crate::game::art;
use crate::game::memory::{BANNER, BANNER_ROWS, SHADOW, SHADOW_ATTRIBUTES, SHADOW_PAGE};

pub fn emit(a: &mut Asm) {
    // Turns the place in DE into its address in the shadow.
    a.proc("shadow_address").ld(A, E).or(SHADOW_PAGE).ld(E, D).ld(D, A);
    a.ld(A, E).add(A, A).add(A, A).add(A, A).ld(E, A).ret();

    // Eight bytes from HL to DE, which both move on. Keeps BC.
    a.proc("copy_tile").push(BC);
    for _ in 0..8 {
        a.ldi();
    }
    a.pop(BC).ret();

    // Blanks the rectangle and gives it attribute A. Keeps BC and DE.
    a.proc("erase").push(AF).push(BC).push(DE).call("shadow_address").xor(A);
    a.label(".column").push(BC).ld(H, D).ld(L, E).label(".cell");
    for _ in 0..8 {
        a.ld(at(HL), A).inc(L);
    }
    a.djnz(".cell").pop(BC).inc(D).dec(C).jump_if(NZ, ".column").pop(DE).pop(BC).pop(AF);

    // Gives the rectangle attribute A. Keeps A, BC and DE.
    a.proc("paint").push(BC).push(DE).ld(HL, SHADOW + u16::from(SHADOW_ATTRIBUTES));
    a.push(AF).ld(A, E).ld(E, D).ld(D, A).add(HL, DE).pop(AF).ld(E, L).ld(D, B);
    a.label(".column").ld(L, E).ld(B, D).label(".cell").ld(at(HL), A).inc(L).djnz(".cell");
    a.inc(H).dec(C).jump_if(NZ, ".column").pop(DE).pop(BC).ret();

    frame(a);
    show(a);
    banner(a);
}

fn frame(a: &mut Asm) {
    // Draws the edge of the rectangle with the nine tiles at HL, and gives it all attribute A.
    a.proc("frame").push(HL).call("paint").pop(HL).call("shadow_address").dec(B).dec(B);
    a.call(".side").dec(C).dec(C).jump_if(Z, ".right");
    a.label(".across").push(HL).push(DE).call("copy_tile");
    a.ld(A, B).add(A, A).add(A, A).add(A, A).add(A, E).ld(E, A).call(".bottom");
    a.pop(DE).pop(HL).inc(D).dec(C).jump_if(NZ, ".across");
    a.label(".right").ld(A, 3 * 8).call("index");
    a.label(".side").push(BC).push(DE).call("copy_tile").inc(B).jump(".count");
    a.label(".down").push(HL).call("copy_tile").pop(HL).label(".count").djnz(".down");
    a.call(".bottom").pop(DE).pop(BC).inc(D).ret();
    a.label(".bottom").ld(A, 8).call("index").jump("copy_tile");

    for (name, tiles) in art::FRAMES.pictures() {
        a.label(format!("{name}_tiles")).bytes(&tiles.bytes());
    }
}

fn show(a: &mut Asm) {
    // DE = the real screen's attribute for row C of the column whose shadow page is H.
    a.proc("screen_attribute").ld(A, C).rrca().rrca().rrca().ld(D, A);
    a.xor(H).and(0xE0).xor(H).ld(E, A).ld(A, D).and(3).or(0x58).ld(D, A).ret();

    // Copies the rectangle from the shadow to the real screen.
    a.proc("show").ld(A, 1).ld(at("pointer_frozen"), A);
    a.label(".column").push(BC).push(DE).ld(A, E).or(SHADOW_PAGE).ld(H, A).ld(C, D);
    a.label(".cell").call("screen_attribute");
    a.ld(A, C).add(A, SHADOW_ATTRIBUTES).ld(L, A).ld(A, at(HL)).ld(at(DE), A);
    a.ld(A, C).add(A, A).add(A, A).add(A, A).ld(L, A).ld(A, C).and(0x18).or(0x40).ld(D, A);
    for _ in 0..8 {
        a.ld(A, at(HL)).ld(at(DE), A).inc(L).inc(D);
    }
    a.inc(C).djnz(".cell").pop(DE).push(DE).call("mend_pointer");
    a.pop(DE).pop(BC).inc(E).dec(C).jump_if(NZ, ".column").xor(A).ld(at("pointer_frozen"), A).ret();

    // Draws the pointer again if it may be in column E, from row D up to row C.
    a.proc("mend_pointer").ld(HL, at("pointer_drawn"));
    a.ld(A, L).rrca().rrca().rrca().and(0x1F).sub(E).inc(A).cp(2).ret_if(NC);
    a.ld(A, H).rrca().rrca().rrca().and(0x1F).cp(C).ret_if(NC).add(A, 2).cp(D).ret_if(CY);
    a.jump("redraw_pointer");
}

/// The banner is kept column by column: the pixels, then the attributes.
fn banner(a: &mut Asm) {
    a.proc("keep_banner").ld(DE, BANNER).ld(L, 0).label(".column").push(HL).ld(H, 0x40);
    a.ld(C, BANNER_ROWS).label(".cell").times(8, |a| a.ld(A, at(HL)).ld(at(DE), A).inc(DE).inc(H));
    a.ld(H, 0x40).call(".down").jump_if(NZ, ".cell");
    a.pop(HL).push(HL).ld(H, 0x58).ld(C, BANNER_ROWS);
    a.repeat_until(Z, |a| a.ld(A, at(HL)).ld(at(DE), A).inc(DE).call(".down"));
    a.pop(HL).inc(L).bit(5, L).jump_if(Z, ".column").ret();
    a.label(".down").ld(A, 32).call("index").dec(C).ret();

    a.proc("draw_banner").ld(HL, BANNER).ld(D, SHADOW_PAGE).repeat_until(Z, |a| {
        a.ld(E, 0).ld(BC, 8 * BANNER_ROWS).ldir();
        a.ld(E, SHADOW_ATTRIBUTES).ld(C, BANNER_ROWS).ldir().inc(D)
    });
    a.ret();
}
