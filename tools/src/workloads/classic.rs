//! A music loader in the style of its day: the tune plays from an interrupt, and whatever that
//! spoils is tried again.
//!
//! It stalls if a turn of the disk is a whole number of frames, because a sector that straddles
//! the interrupt then does so on every turn. It is here to show that.

use super::{STACK, VECTORS};
use crate::asm::*;
use crate::platform::entries::{GATE, WRITE_PORT};
use crate::platform::hardware::{
    COMMAND, DATA, FORCE_INTERRUPT, LATCH, READ_SECTOR, SECTOR_REGISTER, SEEK, SIDE_0,
};

const AWAIT_INTRQ: u16 = 0x3EF5;
const READ_LOOP: u16 = 0x3FE5;

const SIDE_1: u8 = 0x2C;

/// Every byte of the vector table is this, so every vector leads to the handler.
const HANDLER_PAGE: u8 = (VECTORS >> 8) as u8 + 1;
const HANDLER: u16 = u16::from_be_bytes([HANDLER_PAGE; 2]);

/// Reads the plan's first request. The handler never returns, since the DOS ROM is gone by then:
/// it starts the current step afresh, so every step must bear being cut off anywhere.
pub fn emit(a: &mut Asm) {
    a.var("classic_step", 2).var("classic_done", 1);

    a.proc("classic_loader").di().ld(SP, STACK).call("ay_start");
    a.ld(HL, VECTORS).ld(A, H).ld(I, A).im(2);
    a.ld(D, H).ld(E, 1).ld(BC, 256).ld(at(HL), HANDLER_PAGE).ldir();
    a.ld(HL, HANDLER).ld(at(HL), 0xC3).ld(HL, ".interrupt").ld(at(HANDLER + 1), HL);
    a.ld(HL, ".seek").ld(at("classic_step"), HL).xor(A).ld(at("classic_done"), A).ei();

    a.label(".seek").call(".locate").jump_if(Z, "finished");
    a.srl(D).ld(A, SIDE_0).when(CY, |a| a.ld(A, SIDE_1)).ld(C, LATCH).call(".out");
    a.ld(A, D).ld(C, DATA).call(".out");
    a.ld(A, SEEK).ld(C, COMMAND).call(".out");
    a.ld(HL, AWAIT_INTRQ).call(".dos");

    a.label(".read").ld(HL, ".read").ld(at("classic_step"), HL);
    a.ld(A, FORCE_INTERRUPT).ld(C, COMMAND).call(".out");
    a.call(".locate").jump_if(Z, "finished");
    a.ld(A, E).inc(A).ld(C, SECTOR_REGISTER).call(".out");
    a.ld(A, READ_SECTOR).ld(C, COMMAND).call(".out");
    a.ld(A, at("classic_done")).add(A, sym("buffer").high()).ld(D, A).ld(H, A).ld(L, 0);
    a.ld(C, DATA).call(".read_loop");
    // The status is hard to come by, but a read that lost a byte stops short of the next page.
    a.ld(A, H).cp(D).jump_if(Z, ".read");
    a.ld(HL, ".seek").ld(at("classic_step"), HL).ld(HL, "classic_done").inc(at(HL));
    a.ld(A, E).cp(15).jump_if(NZ, ".read").jump(".seek");

    a.label(".interrupt").ld(SP, STACK).call("ay_frame");
    a.ld(HL, at("classic_step")).ei().jp_to(HL);

    // Gives the next sector in E and its track in D, or Z if all are read.
    a.label(".locate").ld(HL, "plan").ld(A, at("classic_done")).cp(at(HL)).ret_if(Z);
    a.inc(HL).add(A, at(HL)).ld(D, A).and(15).ld(E, A);
    a.xor(D).rrca().rrca().rrca().rrca().inc(HL).add(A, at(HL)).ld(D, A).or(1).ret();

    a.label(".read_loop").push(HL).ld(HL, READ_LOOP).ex_sp(HL).jp(GATE);
    a.label(".out").ld(HL, WRITE_PORT);
    a.label(".dos").push(HL).jp(GATE);
}
