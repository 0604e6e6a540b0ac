//! Laying out a round, and its ticks.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, START_LENGTH, Way, seat, seats_for};

use super::memory::*;
use crate::asm::*;

pub fn emit(a: &mut Asm, memory: &Memory) {
    start_round(a, memory);
    seat_fighter(a, memory);
    tick(a);
    locate(a, memory);
}

fn fill(a: &mut Asm, start: impl Value + Clone, size: usize, byte: u8) {
    a.ld(HL, start.clone()).ld(DE, start.expr() + 1).ld(BC, size - 1).ld(at(HL), byte).ldir();
}

fn start_round(a: &mut Asm, memory: &Memory) {
    a.proc("engine_start_round").call("engine_seed_dice");
    a.ld(HL, 0).ld(at("engine_ticks"), HL).ld(at("engine_moves"), HL);
    a.ld(at("engine_lengths"), HL).ld(at(sym("engine_lengths") + 2), HL);

    fill(a, memory.surroundings.start, memory.surroundings.len(), OUTSIDE);
    for (ring, code) in [(0, WALL), (1, EMPTY)] {
        let size = FIELD_SIZE as i32 - 2 * ring;
        a.ld(HL, i32::from(memory.field) + ring * (STRIDE + 1)).ld(DE, STRIDE - size).ld(C, size);
        a.repeat_until(Z, |a| a.times(size, |a| a.ld(at(HL), code).inc(HL)).add(HL, DE).dec(C));
    }

    a.ld(A, at("engine_count")).ld(C, A).add(A, A).add(A, A).ld(E, A).ld(D, B);
    a.ld(HL, sym(".seats") - 2 * MAX_SNAKES).add(HL, DE).ld(DE, "engine_seats").ldir();
    a.ld(HL, "engine_seats").call("engine_shuffle");
    a.ld(A, at("engine_count")).ld(B, A);
    a.label(".fighter").push(BC).dec(B).call("engine_seat_fighter").pop(BC).djnz(".fighter").ret();

    a.label(".seats");
    for count in 2..=MAX_SNAKES {
        a.db(seats_for(count)).ds(MAX_SNAKES - count, 0);
    }
}

/// Draws fighter B on its seat, from the tail to the head.
fn seat_fighter(a: &mut Asm, memory: &Memory) {
    a.proc("engine_seat_fighter").ld(A, B);
    element(a, "engine_lengths").ld(at(HL), START_LENGTH);
    element(a.ld(A, B), "engine_seats").ld(A, at(HL)).add(A, A).add(A, at(HL)).ld(E, A).ld(D, 0);
    a.ld(HL, ".seats").add(HL, DE).ld(C, at(HL)).inc(HL).ld(E, at(HL)).inc(HL).ld(D, at(HL));
    word_element(a.ld(A, B), "engine_tails").ld(at(HL), E).inc(HL).ld(at(HL), D).ex_de_hl();

    a.push(BC).ld(A, B).add(A, A).add(A, A).add(A, A).or(BODY).or(C).ld(C, A).or(1 << TAIL_BIT);
    a.times(START_LENGTH - 1, |a| a.ld(at(HL), A).call("engine_step").ld(A, C));
    a.pop(BC).ld(A, B).or(HEAD).ld(at(HL), A).ex_de_hl();
    word_element(a.ld(A, B), "engine_heads").ld(at(HL), E).inc(HL).ld(at(HL), D).ret();

    a.label(".seats");
    for cells in (0..MAX_SNAKES).map(seat) {
        let [.., (x, y), (tail_x, tail_y)] = cells.map(|(x, y)| (i32::from(x), i32::from(y)));
        let way = Way::ALL.into_iter().find(|way| way.step() == (x - tail_x, y - tail_y));
        a.db([way.expect("a seat is a straight line") as u8]);
        a.dw([i32::from(memory.field) + tail_x + tail_y * STRIDE]);
    }
}

fn tick(a: &mut Asm) {
    a.proc("engine_finish_round").repeat_until(CY, |a| a.call("engine_tick")).ret();

    a.proc("engine_tick").ld(HL, at("engine_moves")).push(HL);
    a.ld(HL, 0x0100).ld(at("engine_order"), HL).ld(HL, 0x0302).ld(at(sym("engine_order") + 2), HL);
    a.ld(HL, "engine_order").call("engine_shuffle").ld(A, at("engine_count")).ld(B, A);
    a.label(".turn").push(BC).push(HL).ld(A, at(HL)).call("engine_turn");
    a.pop(HL).pop(BC).inc(HL).djnz(".turn");

    a.ld(HL, at("engine_ticks")).inc(HL).ld(at("engine_ticks"), HL);
    a.ld(DE, at("engine_tick_limit")).or(A).sbc(HL, DE).pop(DE).ccf().ret_if(CY);
    a.ld(HL, at("engine_moves")).sbc(HL, DE).scf().ret_if(Z);
    a.ld(HL, "engine_lengths").ld(C, 0).xor(A);
    a.times(MAX_SNAKES, |a| a.cp(at(HL)).when(NZ, |a| a.inc(C)).inc(HL));
    a.ld(A, C).cp(2).ret();
}

fn locate(a: &mut Asm, memory: &Memory) {
    word_element(a.proc("engine_tail_of"), "engine_tails").jr("engine_head_of.locate");
    word_element(a.proc("engine_head_of"), "engine_heads");
    a.label(".locate")
        .ld(E, at(HL))
        .inc(HL)
        .ld(D, at(HL))
        .ld(HL, memory.field.wrapping_neg())
        .add(HL, DE);
    a.ld(A, L).and(STRIDE - 1).ld(E, A).add(HL, HL).add(HL, HL).add(HL, HL).ld(D, H).ret();
}
