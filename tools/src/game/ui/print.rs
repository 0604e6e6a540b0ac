//! Prints [`super::text`] at any pixel of the shadow screen, over what is there.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::font::{self, FIRST_CODE, Face, LINE_PITCH};
use crate::game::memory::SHADOW_PAGE;

use super::syllables;
use super::text::{END, FIELDS, FIRST_FIELD, NEW_LINE};

// The bits of a style byte above its face.
pub const CENTRED_BIT: u8 = 2;
pub const RIGHT_BIT: u8 = 3;

/// The narrowest glyph takes two pixels, so no line that fits the screen is longer.
const LONGEST_LINE: usize = 128;

pub fn emit(a: &mut Asm) {
    a.var("line", LONGEST_LINE + 1);

    // Turns the place in DE into x and y.
    a.proc("pixel_place").ex_de_hl().add(HL, HL).add(HL, HL).add(HL, HL).ex_de_hl().ret();

    // Prints the text at HL in style C, and gives the cells under it attribute B unless that is 0.
    // HL ends after the text.
    a.proc("print").push(BC).push(DE).ld(DE, "line").call("expand").ex_de_hl().ld(at(HL), END);
    a.ex_de_hl().pop(DE).pop(BC).push(AF).push(HL).push(BC).push(DE).call("print_line");
    a.pop(DE).pop(BC).pop(HL).ld(A, D).add(A, LINE_PITCH).ld(D, A);
    a.pop(AF).or(A).jump_if(NZ, "print").ret();

    line(a);
    fields(a);
    glyphs(a);
}

fn line(a: &mut Asm) {
    a.proc("print_line").push(BC).ld(HL, "line").ld(B, 0).ld(A, at(HL)).or(A);
    a.when(Z, |a| a.pop(BC).ret());
    a.repeat_until(Z, |a| a.call("advance").add(A, B).ld(B, A).inc(HL).ld(A, at(HL)).or(A));
    a.dec(B).ld(A, E).bit(RIGHT_BIT, C).when(NZ, |a| a.sub(B));
    a.bit(CENTRED_BIT, C).when(NZ, |a| a.ld(L, B).srl(L).sub(L)).ld(E, A);
    a.push(DE).ld(HL, "line").ld(A, at(HL)).repeat_until(Z, |a| {
        a.push(HL).call("print_character").pop(HL).inc(HL).ld(A, at(HL)).or(A)
    });
    a.ld(L, B).pop(DE).pop(BC).ld(A, B).or(A).ret_if(Z).push(AF);

    // The cells from the first pixel to the last, across and then down.
    a.ld(H, 8).bit(Face::TALL_BIT, C).when(NZ, |a| a.ld(H, 16));
    for (first, pixels, cells) in [(E, L, C), (D, H, B)] {
        a.ld(A, first).and(7).add(A, pixels).dec(A).rrca().rrca().rrca().and(0x1F).inc(A);
        a.ld(cells, A).srl(first).srl(first).srl(first);
    }
    a.pop(AF).jump("paint");

    // A = how far character A moves the pen in style C. Keeps the rest.
    a.proc("advance").push(HL).ld(HL, sym("advances") - FIRST_CODE).call("index").pop(HL);
    a.bit(Face::BOLD_BIT, C).ret_if(Z).inc(A).ret();
}

fn fields(a: &mut Asm) {
    // Copies a line from HL to DE with its fields filled in. A = the code that ended it.
    a.proc("expand").ld(A, at(HL)).inc(HL).cp(NEW_LINE + 1).ret_if(CY).cp(FIRST_CODE);
    a.when(NC, |a| a.call("expand_code").jump("expand"));
    a.ld(C, at(HL)).inc(HL).ld(B, at(HL)).inc(HL).push(HL);
    a.sub(FIRST_FIELD).ld(HL, ".kinds").call("index_word").call("call_hl").pop(HL).jump("expand");
    a.label(".kinds").dw(FIELDS.map(|(kind, _)| format!("expand_{kind}")));

    // Writes character or syllable A at DE. Keeps HL.
    a.proc("expand_code").cp(syllables::FIRST_CODE).when(CY, |a| a.ld(at(DE), A).inc(DE).ret());
    a.push(HL).sub(syllables::FIRST_CODE).ld(HL, ".halves").call("index_word");
    a.ld(A, L).call("expand_code").ld(A, H).pop(HL).jump("expand_code");
    a.label(".halves").bytes(&syllables::table());
    a.require_at_most(
        usize::from(FIRST_CODE) + font::advances().len(),
        syllables::FIRST_CODE,
        "the font's end",
    );

    // Each of these is given its address in BC.
    a.proc("expand_text").call("word_at_bc").jump("expand");
    a.proc("word_at_bc").ld(A, at(BC)).ld(L, A).inc(BC).ld(A, at(BC)).ld(H, A).ret();

    a.proc("expand_snake").ld(A, at(BC)).call("slot_record").ld(B, H).ld(C, record::NAME);
    a.proc("expand_name").ld(H, B).ld(L, C).push(DE).times(NAME_LENGTH, |a| {
        a.ld(A, at(HL)).inc(HL).sub(' ').cp(b'~' + 1 - b' ').when(NC, |a| a.ld(A, b'?' - b' '));
        a.add(A, ' ').ld(at(DE), A).inc(DE).cp(' ').when(NZ, |a| a.pop(AF).push(DE))
    });
    a.pop(DE).ret();

    a.proc("expand_byte").ld(A, at(BC)).ld(L, A).ld(H, 0).jump("expand_number");
    a.proc("expand_word").call("word_at_bc");
    // Writes HL in decimal at DE. The digits come lowest first, so they wait on the stack.
    a.proc("expand_number")
        .xor(A)
        .times(16, |a| a.add(HL, HL).rla().cp(10).when(NC, |a| a.sub(10).inc(L)));
    a.push(AF).ld(A, H).or(L).call_if(NZ, "expand_number");
    a.pop(AF).add(A, '0').ld(at(DE), A).inc(DE).ret();
}

fn glyphs(a: &mut Asm) {
    a.var("styled_glyph", 16);

    // Prints character A in style C, and moves E past it. Keeps BC and D.
    a.proc("print_character").push(BC).push(DE).push(AF).cp(' ').jump_if(Z, ".drawn");
    a.ld(L, A).ld(H, 0).add(HL, HL).add(HL, HL).add(HL, HL).ld(A, C);
    a.ld(BC, sym("font") - 8 * u16::from(FIRST_CODE)).add(HL, BC).ld(B, 8).ld(C, A);
    a.bit(Face::BOLD_BIT, C).call_if(NZ, "embolden").call("draw_glyph");
    a.label(".drawn").pop(AF).pop(DE).pop(BC).call("advance").add(A, E).ld(E, A).ret();

    // Makes the glyph at HL bold, without closing gaps of one pixel, and tall if C says so.
    a.proc("embolden").push(DE).ld(DE, "styled_glyph");
    a.label(".row").push(BC).ld(B, at(HL)).ld(A, B).add(A, A).cpl().srl(B).and(B).or(at(HL));
    a.pop(BC).ld(at(DE), A).inc(DE).bit(Face::TALL_BIT, C).when(NZ, |a| a.ld(at(DE), A).inc(DE));
    a.inc(HL).djnz(".row").pop(DE).ld(HL, "styled_glyph");
    a.ld(B, 8).bit(Face::TALL_BIT, C).ret_if(Z).ld(B, 16).ret();

    // Adds the B rows at HL to the shadow. Each is rotated into place and split by a mask.
    a.proc("draw_glyph").push(HL).ld(A, E).cpl().and(7).ld(at(sym(".rotate") + 1), A);
    a.ld(HL, ".masks").call("index").ld(at(sym(".mask") + 1), A);
    a.ld(A, E).rrca().rrca().rrca().or(SHADOW_PAGE).ld(H, A).ld(L, D).pop(DE);
    a.label(".row").ld(A, at(DE)).inc(DE).or(A).jr_if(Z, ".next").label(".rotate").jr(".next");
    for _ in 0..7 {
        a.rrca();
    }
    a.ld(C, A).label(".mask").and(0).push(AF).or(at(HL)).ld(at(HL), A).pop(AF);
    a.xor(C).when(NZ, |a| a.inc(H).or(at(HL)).ld(at(HL), A).dec(H));
    a.label(".next").inc(L).djnz(".row").ret();
    a.label(".masks").db((0..8).rev().map(|shift| 0xFF_u8 >> shift));

    a.label("advances").bytes(&font::advances()).label("font").bytes(&font::shapes());
}
