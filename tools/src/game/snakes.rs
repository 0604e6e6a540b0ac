//! The four slots and the records in them. Slots are numbered from 0.

use zxsnake::snake::{
    CARD_CELLS, Cell, MAX_CARDS, MAX_PURSE, MAX_SNAKES, PASSWORD_LENGTH, Sign, Snake, builtin,
    record,
};

use crate::asm::*;

use super::memory::{DRAFT, SLOTS};

/// In `current`, while no snake is the current one.
pub const NO_SLOT: u8 = 0xFF;

/// In a packed record, this bit and a count stand for so many zeros.
const ZEROS: u8 = 0x80;

/// The starters and then the ladder, as `unpack_built_in` numbers them.
pub fn built_ins() -> Vec<Snake> {
    builtin::starters().into_iter().chain(builtin::ladder()).collect()
}

pub fn emit(a: &mut Asm) {
    a.var("current", 1).var("unlocked", MAX_SNAKES).var("bets", 2 * MAX_SNAKES);

    // HL = the record of the current snake, or of slot A. Keeps the rest.
    a.proc("current_record").ld(A, at("current"));
    a.proc("slot_record").ld(HL, SLOTS).push(AF).add(A, A).add(A, H).ld(H, A).pop(AF).ret();

    // HL = the address of the bet of slot A, or of its purse, and DE = the amount. Keeps A and BC.
    a.proc("slot_bet").ld(HL, "bets");
    a.proc("slot_word").push(AF).add(A, A).call("index").pop(AF);
    a.label("word_at_hl").ld(E, at(HL)).inc(HL).ld(D, at(HL)).dec(HL).ret();
    a.proc("slot_purse").call("slot_record").ld(L, record::PURSE).jump("word_at_hl");
    a.proc("store_word").ld(at(HL), E).inc(HL).ld(at(HL), D).ret();

    // Z if the snake in slot A has no password. Keeps A and C.
    a.proc("has_password").ld(E, A).call("slot_record").ld(L, record::PASSWORD);
    a.times(PASSWORD_LENGTH, |a| a.ld(A, at(HL)).inc(L).cp(' ').ld(A, E).ret_if(NZ)).ret();

    a.proc("unlock_if_open").call("has_password").ret_if(NZ);
    a.proc("unlock").ld(at("current"), A).ld(HL, "unlocked").call("index").ld(at(HL), 1).ret();

    // Keeps C = the slot.
    a.proc("lock").ld(C, A).ld(HL, "current").cp(at(HL)).when(Z, |a| a.ld(at(HL), NO_SLOT));
    a.ld(HL, "unlocked").call("index").ld(at(HL), 0).ret();

    // Puts the draft in slot A, where it fights, with no bet. Keeps A.
    a.proc("take_slot").push(AF).call("autosave").pop(AF).push(AF);
    a.call("slot_record").ex_de_hl().ld(HL, DRAFT).ld(BC, record::SIZE).ldir();
    a.call("slot_bet").ld(DE, 0).call("store_word").call("lock");
    a.ld(A, C).ld(HL, "fights").call("index").ld(at(HL), 1).ld(A, C).call("forget_kept_file");
    a.ld(A, C).call("unlock_if_open").call("note_change").pop(AF).ret();

    checksums(a);
    validation(a);
    unpacking(a);
}

fn checksums(a: &mut Asm) {
    // DE = the two sums of the BC bytes at HL, which ends after them.
    a.proc("sum_record").ld(BC, record::CHECKSUM);
    a.proc("sum")
        .ld(DE, 0)
        .repeat_until(PO, |a| a.ld(A, E).add(A, at(HL)).ld(E, A).add(A, D).ld(D, A).cpi());
    a.ret();

    // Z if the two bytes at HL are the sums in DE.
    a.proc("sums_agree").ld(A, at(HL)).cp(E).ret_if(NZ).inc(HL).ld(A, at(HL)).cp(D).ret();

    // Gives the record at HL its checksum. Keeps HL.
    a.proc("seal_record").push(HL).call("sum_record").call("store_word").pop(HL).ret();
}

/// Refuses what `record::from_bytes` refuses, so the engine never meets a card without a head.
fn validation(a: &mut Asm) {
    // Z if the record at HL, which starts a page, is sound.
    a.proc("check_record").ld(A, at(HL)).cp(record::FORMAT).ret_if(NZ);
    a.push(HL).call("sum_record").call("sums_agree").pop(HL).ret_if(NZ);
    a.ld(L, record::PURSE).call("word_at_hl").push(HL).ld(HL, MAX_PURSE).call("compare").pop(HL);
    a.ret_if(CY).ld(L, record::CARDS).ld(C, MAX_CARDS);
    // D gathers every cell, and E counts the heads.
    a.label(".card").ld(DE, 0).times(CARD_CELLS, |a| {
        a.ld(A, at(HL)).or(A).ret_if(M).jump_if(Z, ".sound").ld(D, A);
        a.cp(Cell::HEAD.to_byte()).when(Z, |a| a.inc(E).jump(".sound"));
        a.and(Cell::SIGN_MASK).sub(Sign::Empty as u8).cp(Sign::ALL.len() - Sign::Empty as usize);
        a.when(NC, |a| a.or(1).ret()).label(".sound").inc(HL)
    });
    a.ld(A, D).or(A).when(NZ, |a| a.dec(E).ret_if(NZ)).dec(C).jump_if(NZ, ".card").ret();
}

fn unpacking(a: &mut Asm) {
    // Writes the record of built-in snake A at DE, without its checksum.
    a.proc("unpack_built_in").ld(HL, "built_ins").call("index_word");
    a.proc("unpack").ld(A, at(HL)).cp(ZEROS).ret_if(Z).when(CY, |a| a.ldi().jump("unpack"));
    a.inc(HL).sub(ZEROS).ld(B, A).xor(A).ex_de_hl().call("fill").ex_de_hl().jump("unpack");
}

pub fn emit_built_ins(a: &mut Asm) {
    let snakes = built_ins();
    let label = |number: usize| format!("built_in_{number}");
    a.label("built_ins").dw((0..snakes.len()).map(label));
    for (number, snake) in snakes.iter().enumerate() {
        a.label(label(number)).bytes(&packed(snake));
    }
    a.label("blank_snake").bytes(&packed(&Snake::new("")));
}

fn packed(snake: &Snake) -> Vec<u8> {
    let mut record = record::to_bytes(snake);
    record[record::CHECKSUM..].fill(0);
    assert!(record.iter().all(|&byte| byte < ZEROS), "{} cannot be packed", snake.name());
    let runs = record.chunk_by(|&one, &next| one == 0 && next == 0);
    let pieces = runs.flat_map(|run| run.chunks(usize::from(!ZEROS)));
    let code = |piece: &[u8]| if piece[0] == 0 { ZEROS | piece.len() as u8 } else { piece[0] };
    pieces.map(code).chain([ZEROS]).collect()
}
