//! The loader's plan: which sector to ask for next, and what to do when it does not come.

use super::NEXT_SECTOR;
use crate::asm::*;
use crate::platform::variables::SECTORS_PER_TRACK as SECTORS;

/// The commands and slices of waiting that may pass with no new sector: some ten seconds, which
/// covers the longest seek of the slowest drive even at 7 MHz.
const PATIENCE: u16 = 700;

/// In `loader_survey`, above the count of IDs still to look at: the order is being learnt.
const LEARNING: u8 = 0x80;
/// One right guess could be chance, as 1 follows 16 in several orders.
const GUESSES_TO_CHECK: u8 = 2;

pub fn emit(a: &mut Asm, on_sector: &str) {
    read(a);
    read_track(a, on_sector);
    look_at_id(a);

    // Carry once patience has run out.
    a.proc("loader_tire").ld(HL, at("loader_patience")).ld(DE, 1).or(A).sbc(HL, DE).ret_if(CY);
    a.ld(at("loader_patience"), HL).ret();

    // HL = the entry for sector A in the table at HL.
    a.proc("loader_entry").ld(E, A).ld(D, 0).add(HL, DE).dec(HL).ret();

    a.label("loader_patience").dw([0]).label("loader_cylinder").db([0]);
    a.label("loader_survey").db([GUESSES_TO_CHECK]);
    // The sector that the head last met, or 0 if that is not known.
    a.label("loader_last").db([0]);
    a.label("loader_follower").db((1..=SECTORS).map(|sector| sector % SECTORS + 1));
    // For each sector of this track, the high byte of its place in memory, or 0 if it is not needed.
    a.label("loader_wanted").ds(SECTORS.into(), 0).label("loader_missing").db([0]);
}

fn read(a: &mut Asm) {
    a.proc("loader_read").ld(A, L).ld(at(sym("loader_read_track.low_byte") + 1), A).ld(C, H);
    a.ld(HL, PATIENCE).ld(at("loader_patience"), HL);
    // This seek goes nowhere, but starts the motor. The first ID then says where the head is.
    a.ld(A, D)
        .srl(A)
        .ld(at("loader_cylinder"), A)
        .push(BC)
        .push(DE)
        .call("loader_seek")
        .pop(DE)
        .pop(BC);

    a.label(".track").ld(at(NEXT_SECTOR), DE).ret_if(CY).ld(A, B).or(A).ret_if(Z).push(DE).push(BC);
    a.ld(HL, "loader_wanted").times(SECTORS + 1, |a| a.ld(at(HL), 0).inc(HL));
    a.ld(HL, "loader_wanted")
        .ld(A, E)
        .inc(A)
        .call("loader_entry")
        .pop(BC)
        .pop(DE)
        .ld(A, D)
        .push(AF)
        .xor(A);
    a.label(".sector").ld(at(HL), C).inc(HL).inc(C).inc(A).inc(E).bit(SECTORS.ilog2() as u8, E);
    a.when(NZ, |a| a.ld(E, 0).inc(D).dec(B).jr(".listed")).djnz(".sector");
    a.label(".listed").ld(at("loader_missing"), A).pop(AF);
    a.push(BC).push(DE).call("loader_read_track").pop(DE).pop(BC).jr(".track");

    // Seeks from cylinder A, after which the next sector is unknown.
    a.proc("loader_seek").ld(HL, "loader_last").ld(at(HL), 0).jump("loader_seek_from");
}

/// Reads the wanted sectors of logical track A. Carry if patience ran out.
fn read_track(a: &mut Asm, on_sector: &str) {
    a.proc("loader_read_track").srl(A).push(AF).call("loader_side").pop(BC);
    a.ld(HL, "loader_cylinder").ld(A, at(HL)).ld(at(HL), B).cp(B).call_if(NZ, "loader_seek");

    a.label(".next")
        .call("loader_tire")
        .jp_if(CY, "loader_abort")
        .call(".upcoming")
        .jr_if(NZ, ".read");
    a.call("loader_look_at_id").call(".upcoming").jr_if(Z, ".next");
    // The rest of the sector whose ID that was must pass first. Spending half of it here keeps the
    // whole wait for the next one under a frame.
    a.ld(HL, 7 * 3500 / 26).repeat_until(Z, |a| a.dec(HL).ld(A, H).or(L));
    a.call("loader_music").call(".upcoming");

    a.label(".read").push(HL).ld(H, at(HL)).label(".low_byte").ld(L, 0).ld(at("loader_last"), A);
    a.call("loader_read_sector").pop(HL).jr_if(NZ, ".failed");
    a.ld(at(HL), 0).ld(HL, PATIENCE).ld(at("loader_patience"), HL).call(on_sector);
    a.ld(HL, "loader_missing").dec(at(HL)).jr_if(NZ, ".next").or(A).ret();

    a.label(".failed").when(CY, |a| a.ld(A, LEARNING | SECTORS).ld(at("loader_survey"), A));
    a.xor(A).ld(at("loader_last"), A).jr(".next");

    // NZ if the sector to come is known and wanted: its number is in A, its entry at HL.
    a.label(".upcoming").ld(A, at("loader_survey")).or(A).when(NZ, |a| a.xor(A).ret());
    a.ld(A, at("loader_last")).or(A).ret_if(Z).ld(HL, "loader_follower").call("loader_entry");
    a.ld(A, at(HL)).ld(HL, "loader_wanted").call("loader_entry").inc(at(HL)).dec(at(HL)).ret();
}

/// Reads the next ID, and learns from it where the head is and which sector follows which.
fn look_at_id(a: &mut Asm) {
    a.proc("loader_look_at_id").call("loader_read_id");
    a.ld(HL, "loader_last").ld(C, at(HL)).ld(at(HL), 0).ret_if(CY).ret_if(NZ);
    a.ld(A, at("loader_cylinder")).ld(B, A).ld(A, at("loader_id")).cp(B).jump_if(NZ, "loader_seek");
    a.ld(A, at(sym("loader_id") + 2)).ld(B, A).dec(A).cp(SECTORS).ret_if(NC).ld(at(HL), B);

    a.ld(A, C).or(A).ret_if(Z).ld(HL, "loader_follower").call("loader_entry");
    a.ld(A, at(HL)).ld(at(HL), B).cp(B).ld(HL, "loader_survey");
    a.when(NZ, |a| a.bit(7, at(HL)).jr_if(Z, ".guessed_wrong"));
    a.ld(A, at(HL)).and(!LEARNING).ret_if(Z).dec(at(HL)).dec(A).ret_if(NZ).ld(at(HL), A).ret();

    // The second guess is the order that TR-DOS 5.03 formats: 1, 9, 2, 10...
    a.label(".guessed_wrong").ld(at(HL), LEARNING | SECTORS);
    a.ld(A, at(".second_guess_made")).or(A).ret_if(NZ).inc(A).ld(at(".second_guess_made"), A);
    a.ld(at(HL), GUESSES_TO_CHECK)
        .ld(HL, ".second_guess")
        .ld(DE, "loader_follower")
        .ld(BC, SECTORS)
        .ldir()
        .ret();
    a.label(".second_guess_made")
        .db([0])
        .label(".second_guess")
        .db((9..=16).chain(2..=8).chain([1]));
}
