//! One snake's turn: the open ways, the card that decides, and the move.

use zxsnake::snake::{Content, MAX_CARDS, Way};

use super::NOBODY;
use super::memory::*;
use crate::asm::*;

/// Ends the list of open ways.
const NO_MORE: u8 = 0xFF;

pub fn emit(a: &mut Asm, memory: &Memory, on_move: &str) {
    turn(a);
    recolour(a, memory);
    find_open_ways(a, memory);
    choose(a, memory);
    move_snake(a, on_move);
    pull_tail(a);
    step(a);
}

fn offset(way: Way) -> i32 {
    let (dx, dy) = way.step();
    dx + dy * STRIDE
}

/// HL = the head of the fighter whose turn it is.
fn load_head(a: &mut Asm) -> &mut Asm {
    word_element(a.ld(A, at("engine_fighter")), "engine_heads")
        .ld(A, at(HL))
        .inc(L)
        .ld(H, at(HL))
        .ld(L, A)
}

/// Fighter A's turn.
fn turn(a: &mut Asm) {
    let colours = |body: Content, tail: Content| u16::from_be_bytes([seen(body), seen(tail)]);
    a.proc("engine_turn").ld(at("engine_fighter"), A);
    element(a, "engine_lengths").ld(A, at(HL)).cp(2).ret_if(CY);
    a.ld(B, seen(Content::Empty) | seen(Content::EnemyTail));
    a.when(NZ, |a| {
        a.ld(B, seen(Content::Empty) | seen(Content::EnemyTail) | seen(Content::OwnTail))
    });
    a.ld(DE, colours(Content::OwnBody, Content::OwnTail)).call("engine_recolour");
    a.call("engine_find_open_ways").push(AF).call_if(NZ, "engine_choose");
    a.ld(DE, colours(Content::EnemyBody, Content::EnemyTail)).call("engine_recolour");
    a.pop(AF).ret_if(Z).jump("engine_move");
}

/// Makes the view show the fighter's body as D and its tail as E. Keeps BC.
fn recolour(a: &mut Asm, memory: &Memory) {
    a.proc("engine_recolour").ld(A, at("engine_fighter")).add(A, A).add(A, A).add(A, A).or(BODY);
    a.ld(H, memory.page).call(".page").inc(H);
    a.label(".page").ld(L, A);
    for colour in [D, D, D, D, E, E, E] {
        a.ld(at(HL), colour).inc(L);
    }
    a.ld(at(HL), E).ret();
}

/// Lists the ways to a content in the mask B, and leaves the head's address in HL'. Z if none.
fn find_open_ways(a: &mut Asm, memory: &Memory) {
    load_head(a.proc("engine_find_open_ways")).push(HL).push(HL).exx().pop(HL).exx().pop(IX);
    a.ld(HL, "engine_open_ways").ld(D, memory.page);
    for way in Way::ALL {
        a.ld(E, at(IX + offset(way)))
            .ld(A, at(DE))
            .and(B)
            .when(NZ, |a| a.ld(at(HL), way as u8).inc(L));
    }
    a.ld(at(HL), NO_MORE).ld(A, L).sub(sym("engine_open_ways").low()).ret();
}

/// B = the way to take and C = the card that chose it, or 0. A is the number of open ways.
fn choose(a: &mut Asm, memory: &Memory) {
    a.proc("engine_choose").push(AF);
    word_element(a.ld(A, at("engine_fighter")), "engine_cards")
        .ld(A, at(HL))
        .inc(L)
        .ld(H, at(HL))
        .ld(L, A);
    // The ways that a card chooses overwrite the start of the list of open ways, behind the reading
    // of it: B' counts them. C' is the card's number.
    a.exx().ld(BC, 1).exx();
    a.label(".card").ld(A, at(HL)).or(A).jr_if(Z, ".missing");
    a.inc(HL).ld(at(sym(".again") + 1), HL).dec(HL).push(HL);
    a.ld(HL, "engine_open_ways").ld(C, at(HL));

    a.label(".way").push(HL).ld(D, memory.page);
    a.label(".again").ld(HL, 0).call("engine_match_card").jr_if(NZ, ".chosen");
    a.ld(HL, at(sym(".again") + 1)).bit(0, at(HL)).jr_if(NZ, ".next_way");
    a.inc(D).call("engine_match_card").jr_if(Z, ".next_way");
    a.label(".chosen").exx().ld(A, B).inc(B).exx();
    element(a, "engine_open_ways").ld(at(HL), C);
    a.label(".next_way").pop(HL).inc(L).ld(C, at(HL)).bit(7, C).jr_if(Z, ".way");

    a.pop(HL).exx().ld(A, B).or(A).jr_if(NZ, ".decided").exx();
    a.ld(E, at(HL)).ld(D, A).add(HL, DE).dec(HL);
    a.label(".missing").inc(HL).exx().inc(C).ld(A, C).exx().cp(MAX_CARDS + 1).jr_if(NZ, ".card");
    a.pop(BC).ld(C, 0).push(BC);

    a.label(".decided").pop(AF).push(BC).call("engine_below").pop(BC);
    element(a, "engine_open_ways").ld(B, at(HL)).ret();
}

/// Moves the fighter in way B and reports it, with the card in C.
fn move_snake(a: &mut Asm, on_move: &str) {
    load_head(a.proc("engine_move")).push(BC);
    a.ld(A, at("engine_fighter"))
        .ld(C, A)
        .add(A, A)
        .add(A, A)
        .add(A, A)
        .or(BODY)
        .or(B)
        .ld(at(HL), A);
    a.call("engine_step").push(HL).ld(A, at(HL));

    // An open way leads to an empty cell or to a tail. B becomes the fighter whose tail moves.
    a.ld(B, C).cp(EMPTY).when(NZ, |a| a.rrca().rrca().rrca().and(3).ld(B, A));
    a.ld(A, B).cp(C).when(NZ, |a| {
        element(a, "engine_lengths").dec(at(HL));
        element(a.ld(A, C), "engine_lengths").inc(at(HL))
    });
    a.call("engine_pull_tail").pop(DE).ld(A, C).or(HEAD).ld(at(DE), A);
    word_element(a.ld(A, C), "engine_heads").ld(at(HL), E).inc(L).ld(at(HL), D);
    a.ld(HL, at("engine_moves")).inc(HL).ld(at("engine_moves"), HL);

    a.ld(D, B).ld(E, C).pop(BC).ld(A, at("engine_quiet")).or(A).ret_if(NZ);
    a.ld(A, E).cp(D).when(Z, |a| a.ld(D, NOBODY)).jp(on_move);
}

/// Empties the cell of fighter B's tail and, if it has any length left, makes the next cell the tail.
fn pull_tail(a: &mut Asm) {
    element(a.proc("engine_pull_tail").ld(A, B), "engine_lengths").ld(A, at(HL)).or(A).ret_if(Z);
    word_element(a.ld(A, B), "engine_tails").push(HL).ld(A, at(HL)).inc(L).ld(H, at(HL)).ld(L, A);
    a.ld(A, at(HL)).ld(at(HL), EMPTY).push(AF).call("engine_step").pop(AF);
    // The next cell keeps its way. It may be a head, whose low bits then mean nothing.
    a.xor(at(HL)).and(!3_u8).xor(at(HL)).ld(at(HL), A);
    a.ex_de_hl().pop(HL).ld(at(HL), E).inc(L).ld(at(HL), D).ret();
}

/// Moves HL one cell in the way in the low bits of A. Changes DE.
fn step(a: &mut Asm) {
    a.proc("engine_step").and(3);
    for way in [Way::Up, Way::Right, Way::Down] {
        a.ld(DE, offset(way)).jr_if(Z, ".add").dec(A);
    }
    a.ld(DE, offset(Way::Left)).label(".add").add(HL, DE).ret();
}
