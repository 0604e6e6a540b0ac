//! The battle's chance: seeding a round, `below` and `shuffle`.

use crate::asm::*;

pub fn emit(a: &mut Asm) {
    seed(a);
    multiply(a);
    fold(a);
    below(a);
    shuffle(a);
}

fn byte(index: u8) -> Expr {
    sym("engine_dice") + index
}

/// Seeds the dice for round HL.
fn seed(a: &mut Asm) {
    let multiply = |a: &mut Asm, factor: u32| {
        a.ld(HL, factor >> 16).ld(DE, factor & 0xFFFF).call("engine_multiply");
    };
    a.proc("engine_seed_dice").ld(at(byte(0)), HL).ld(HL, 0).ld(at(byte(2)), HL);
    multiply(a, 0x9E37_79B9);
    a.ld(HL, byte(0)).ld(DE, "engine_seed").or(A);
    a.times(4, |a| a.ld(A, at(DE)).adc(A, at(HL)).ld(at(HL), A).inc(HL).inc(DE));
    a.ld(B, 16).call("engine_fold");
    multiply(a, 0x85EB_CA6B);
    a.ld(B, 13).call("engine_fold");
    multiply(a, 0xC2B2_AE35);
    a.ld(B, 16).call("engine_fold");
    a.ld(HL, byte(4)).xor(A).times(4, |a| a.dec(HL).or(at(HL))).ret_if(NZ);
    a.inc(at(HL)).ret();
}

/// Multiplies the dice by HL:DE.
fn multiply(a: &mut Asm) {
    a.proc("engine_multiply").push(HL).exx().pop(DE).ld(HL, 0).exx().ld(HL, 0).ld(IX, byte(0));
    a.times(32, |a| {
        a.add(HL, HL).exx().adc(HL, HL).exx();
        a.sla(at(IX + 0)).rl(at(IX + 1)).rl(at(IX + 2)).rl(at(IX + 3));
        a.when(CY, |a| a.add(HL, DE).exx().adc(HL, DE).exx())
    });
    a.ld(at(byte(0)), HL).exx().ld(at(byte(2)), HL).exx().ret();
}

/// x ^= x >> B
fn fold(a: &mut Asm) {
    a.proc("engine_fold").ld(HL, at(byte(2))).ld(DE, at(byte(0)));
    a.label(".shift").srl(H).rr(L).rr(D).rr(E).djnz(".shift");
    a.ld(B, H).ld(C, L).ld(HL, byte(0));
    for shifted in [E, D, C, B] {
        a.ld(A, shifted).xor(at(HL)).ld(at(HL), A).inc(HL);
    }
    a.ret();
}

/// A = a number below B. Changes BC, DE and HL.
fn below(a: &mut Asm) {
    a.proc("engine_below").ld(A, B).dec(A).ret_if(Z);
    a.ld(DE, at(byte(2))).ld(HL, at(byte(0)));
    // x ^= x << 8
    a.ld(A, D).xor(E).ld(D, A).ld(A, E).xor(H).ld(E, A).ld(A, H).xor(L).ld(H, A);
    // x ^= x >> 9. The middle bytes are shifted before either is changed.
    a.push(BC).ld(B, D).ld(C, E).ld(A, H).srl(B).rr(C).rra();
    a.xor(L).ld(L, A).ld(A, C).xor(H).ld(H, A).ld(A, B).xor(E).ld(E, A);
    // x ^= x << 23
    a.ld(A, H)
        .rra()
        .ld(A, L)
        .rra()
        .ld(B, A)
        .ld(A, 0)
        .rra()
        .xor(E)
        .ld(E, A)
        .ld(A, B)
        .xor(D)
        .ld(D, A);
    a.pop(BC).ld(at(byte(0)), HL).ld(at(byte(2)), DE);
    a.xor(A).ld(H, A).ld(L, A).label(".add").add(HL, DE).adc(A, 0).djnz(".add").ret();
}

/// Shuffles the list at HL, which has an entry for each fighter and lies within a page.
fn shuffle(a: &mut Asm) {
    a.proc("engine_shuffle").ld(A, at("engine_count")).dec(A).ld(B, A);
    a.label(".next").push(BC).push(HL).inc(B).call("engine_below").pop(HL).pop(BC).push(HL);
    a.ld(D, H).add(A, L).ld(E, A).ld(A, B).add(A, L).ld(L, A);
    a.ld(A, at(DE)).ld(C, at(HL)).ld(at(HL), A).ld(A, C).ld(at(DE), A);
    a.pop(HL).djnz(".next").ret();
}
