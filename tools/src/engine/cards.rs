//! Compiles stored cards into lists of tests, and matches those against the field.
//!
//! A compiled card is its size (0 for a missing card, which has nothing more), then its head's
//! place plus 1 if the card is symmetric, then lists: the tests that an empty cell fails, each
//! group, a zero, and the tests that an empty cell passes. That order fails soonest, since most of
//! the field is empty. A list is a count and then, for each test, its place and a mask of the
//! contents that it accepts. A place is four times the cell's index in the card.

use zxsnake::snake::{CARD_CELLS, CARD_SIZE, Cell, Content, MAX_CARDS, MAX_GROUPS, Way};

use super::memory::*;
use crate::asm::*;

pub fn emit(a: &mut Asm, memory: &Memory) {
    start_match(a, memory);
    build_tables(a, memory);
    compile_card(a);
    compile_list(a);
    check_symmetry(a);
    match_card(a);
}

/// Compiles every fighter's cards, and points `engine_cards` at the result.
fn start_match(a: &mut Asm, memory: &Memory) {
    a.proc("engine_start_match").call("engine_build_tables").xor(A).ld(at("engine_quiet"), A);
    a.ld(HL, "engine_cards").ld(DE, memory.compiled).ld(A, at("engine_count"));
    a.label(".fighter").push(AF);
    a.ld(C, at(HL))
        .ld(at(HL), E)
        .inc(HL)
        .ld(B, at(HL))
        .ld(at(HL), D)
        .inc(HL)
        .push(HL)
        .ld(H, B)
        .ld(L, C);
    a.times(MAX_CARDS, |a| {
        a.push(BC)
            .push(HL)
            .call("engine_compile_card")
            .pop(HL)
            .ld(BC, CARD_CELLS)
            .add(HL, BC)
            .pop(BC)
    });
    a.pop(HL).pop(AF).dec(A).jump_if(NZ, ".fighter").ret();
}

fn build_tables(a: &mut Asm, memory: &Memory) {
    let step = |way: Way, offset: (i32, i32)| {
        let (dx, dy) = way.turn(offset);
        dx + dy * STRIDE
    };
    a.proc("engine_build_tables").ld(IX, ".steps").ld(H, memory.page);
    a.label(".page").ld(L, 0);
    a.label(".way").push(HL).ld(A, at(IX + 0)).ld(C, CARD_SIZE);
    a.repeat_until(Z, |a| {
        a.push(AF)
            .times(CARD_SIZE, |a| a.ld(at(HL), A).add(A, at(IX + 1)).inc(L).inc(L).inc(L).inc(L));
        a.pop(AF).add(A, at(IX + 2)).dec(C)
    });
    a.ld(DE, 3).add(IX, DE).pop(HL).inc(L).bit(2, L).jump_if(Z, ".way");

    a.ld(L, EMPTY);
    for content in [Content::Empty, Content::Wall, Content::Outside] {
        a.ld(at(HL), seen(content)).inc(L);
    }
    a.ld(L, HEAD).times(4, |a| a.ld(at(HL), seen(Content::EnemyHead)).inc(L));
    a.ld(L, BODY).repeat_until(Z, |a| {
        a.ld(at(HL), seen(Content::EnemyBody)).bit(TAIL_BIT, L);
        a.when(NZ, |a| a.ld(at(HL), seen(Content::EnemyTail))).inc(L)
    });
    a.inc(H).ld(A, H).cp(memory.page + 2).jump_if(NZ, ".page").ret();

    // For each table: the offset of the card's first cell from its middle, then of a column and a row.
    let half = CARD_SIZE as i32 / 2;
    a.label(".steps");
    for right in [1, -1] {
        for way in Way::ALL {
            a.db([(-half * right, -half), (right, 0), (0, 1)].map(|offset| step(way, offset)));
        }
    }
}

/// Compiles the card at HL to DE, and leaves DE after it.
fn compile_card(a: &mut Asm) {
    a.proc("engine_compile_card").push(HL).pop(IX);
    a.ld(A, Cell::HEAD.to_byte()).ld(BC, CARD_CELLS).cpir();
    a.when(NZ, |a| a.xor(A).ld(at(DE), A).inc(DE).ret());
    a.push(DE).inc(DE).ld(A, CARD_CELLS - 1).sub(C).push(AF).push(DE).call("engine_check_symmetry");
    a.pop(DE).pop(AF).add(A, A).add(A, A).or(C).ld(at(DE), A).inc(DE);

    a.ld(C, seen(Content::Empty)).call("engine_compile_list");
    a.ld(C, 0).repeat_until(Z, |a| {
        a.ld(A, C).add(A, 1 << Cell::GROUP_SHIFT).ld(C, A).call("engine_compile_list");
        a.when(Z, |a| a.dec(DE)).ld(A, C).cp(MAX_GROUPS << Cell::GROUP_SHIFT)
    });
    a.xor(A).ld(at(DE), A).inc(DE).ld(C, A).call("engine_compile_list");
    a.pop(HL).ld(A, E).sub(L).ld(at(HL), A).ret();
}

/// Writes to DE the list of the tests of the card at IX whose group bits are those in C. Among
/// ungrouped tests, bit 0 of C picks those that an empty cell fails. Z if the list is empty.
fn compile_list(a: &mut Asm) {
    a.require_at_most(seen(Content::Empty), 1, "the bit for an empty cell");
    a.proc("engine_compile_list").push(IX).push(DE).xor(A).ld(at(DE), A).inc(DE).ld(B, A);
    a.label(".cell").ld(A, at(IX + 0)).xor(C).and(Cell::GROUP_MASK).jump_if(NZ, ".next");
    a.ld(A, at(IX + 0)).and(Cell::NOT | Cell::SIGN_MASK);
    a.add(A, sym(".masks").low()).ld(L, A).adc(A, sym(".masks").high()).sub(L).ld(H, A);
    a.ld(A, at(HL)).or(A).jump_if(Z, ".next");
    a.ld(A, C).and(Cell::GROUP_MASK).when(Z, |a| a.ld(A, at(HL)).xor(C).rra().jump_if(NC, ".next"));
    a.ld(A, B)
        .ld(at(DE), A)
        .inc(DE)
        .ld(A, at(HL))
        .ld(at(DE), A)
        .inc(DE)
        .pop(HL)
        .inc(at(HL))
        .push(HL);
    a.label(".next").inc(IX).ld(A, B).add(A, 4).ld(B, A).cp(OFFSETS_SIZE).jump_if(NZ, ".cell");
    a.pop(HL).pop(IX).ld(A, at(HL)).or(A).ret();

    let mask = |cell: Cell| {
        let accepted = Content::ALL
            .into_iter()
            .filter(|&content| content != Content::Outside && cell.holds(content));
        accepted.map(seen).sum::<u8>()
    };
    let tests = (0..=Cell::NOT | Cell::SIGN_MASK)
        .map(|byte| Cell::from_byte(byte).filter(|cell| cell.sign().is_test()));
    a.label(".masks").db(tests.map(|cell| cell.map_or(0, mask)));
}

/// C = 1 if the card at IX, whose head is cell A, is its own mirror image, else 0. Only a card with
/// its head in the middle column is noticed; for the others the mirror is tried in vain.
fn check_symmetry(a: &mut Asm) {
    a.proc("engine_check_symmetry").ld(C, 0).repeat_until(CY, |a| a.sub(CARD_SIZE));
    a.cp(CARD_SIZE as i32 / 2 - CARD_SIZE as i32).ret_if(NZ);
    a.push(IX).ld(DE, CARD_SIZE).times(CARD_SIZE, |a| {
        for left in 0..CARD_SIZE / 2 {
            a.ld(A, at(IX + left)).cp(at(IX + (CARD_SIZE - 1 - left))).jump_if(NZ, ".done");
        }
        a.add(IX, DE)
    });
    a.inc(C).label(".done").pop(IX).ret();
}

/// A = what the snake sees under the next test, masked by what the test accepts.
fn run_test(a: &mut Asm) -> &mut Asm {
    let read_field = a.new_label();
    a.ld(A, at(HL)).inc(HL).or(C).ld(E, A).ld(A, at(DE)).ld(at(sym(&read_field) + 2), A);
    a.label(read_field).ld(E, at(IX + 0)).ld(A, at(DE)).and(at(HL)).inc(HL)
}

/// Returns Z unless every test of the list at HL holds.
fn require_all(a: &mut Asm) -> &mut Asm {
    a.ld(B, at(HL)).inc(HL).inc(B).dec(B).when(NZ, |a| {
        let top = a.here();
        run_test(a).ret_if(Z).djnz(top)
    })
}

/// NZ if the card whose head byte is at HL matches in way C, using the table in page D. The head's
/// address is in HL'. Keeps C, D and HL'.
fn match_card(a: &mut Asm) {
    a.proc("engine_match_card").ld(A, at(HL)).inc(HL).and(!3_u8).or(C).ld(E, A).ld(A, at(DE));
    // IX = the field cell under the middle of the card, so that an index reaches all of it.
    a.exx().neg().ld(E, A).rla().sbc(A, A).ld(D, A).push(HL).pop(IX).add(IX, DE).exx();
    require_all(a);
    a.label(".group").ld(B, at(HL)).inc(HL).inc(B).dec(B).jr_if(Z, ".rest");
    run_test(a.label(".member")).jr_if(NZ, ".group_holds").djnz(".member").ret();
    a.label(".group_holds").dec(B).ld(A, B).add(A, A);
    a.add(A, L).ld(L, A).jr_if(NC, ".group").inc(H).jr(".group");
    require_all(a.label(".rest")).or(1).ret();
}
