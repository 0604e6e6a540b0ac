//! Scraps that programs borrow from the ROM, to read it, to recognise it or to hide what they do.
//! The DOS itself has no use for them.

use super::emit::Dos;
use crate::asm::*;
use crate::platform::basic::MEMBOT;
use crate::platform::entries::GATE;
use crate::platform::variables::{DRIVE_TYPES, STEP_RATES};

pub fn fixed(a: &mut Asm) {
    block_copies(a);
    single_steps(a);
    drive_queries(a);
    probes(a);
}

/// 180D copies BC bytes from HL to DE. 3D5A does too, and then jumps to MEMBOT with two words
/// stacked that lead back; 3D64 only jumps. Programs read the ROM with them.
fn block_copies(a: &mut Asm) {
    a.entry(0x180D).ldir().ret();
    a.entry(0x3D5A).proc("copy_and_leave").ldir().ld(HL, ".back").push(HL).ld(HL, GATE).push(HL);
    a.runs_into(0x3D64).jp(MEMBOT).runs_into(0x3D67).label(".back").ret();
}

/// Each does one small thing and returns, with the flags kept.
fn single_steps(a: &mut Asm) {
    a.entry(0x022E).ld(at(HL), E).inc(HL).ld(at(HL), D).ret();
    // One protected loader decrypts itself with these four, and then leaves by the fifth.
    a.entry(0x1D73).ld(A, at(HL)).ret();
    a.entry(0x2399).ld(at(HL), A).ret();
    a.entry(0x1DB7).dec(HL).ret();
    a.entry(0x1BC6).dec(DE).ret();
    a.entry(0x1C4B).jp(0xC303);
    // A second gate, like 3D2F.
    a.entry(0x3D96).nop().runs_into(0x3D97).ret();
    // Programs call this to learn whether the ROM is a TR-DOS.
    a.entry(0x3D46).poke(0x5CEF, 1).ret();
}

/// For commanders that drive the controller themselves. 3E08 reads the current drive's step rate
/// into A, and 3E11 its type; DE is left at the table and HL at the byte. Debuggers read the ROM
/// with 3E0F. 3EAA halves logical track C, and selects side 1 if it was odd.
fn drive_queries(a: &mut Asm) {
    a.entry(0x3E08).ld(DE, STEP_RATES).call("step_rate").nop();
    a.runs_into(0x3E0F).ld(A, at(HL)).ret();
    a.runs_into(0x3E11).ld(DE, DRIVE_TYPES).call("drive_type").ld(A, at(HL)).ret();

    a.entry(0x3EAA).srl(C).ld(A, C).ret_if(NC).jp("side_1");
}

fn probes(a: &mut Asm) {
    // With I at 39 to 3B, a mode 2 interrupt must find FFFF here, as it does in the BASIC ROM.
    a.org(0x3900).ds(0x400, 0xFF);
    // Anything but ED, which sends loaders to the addresses of an older TR-DOS.
    a.org(0x2A09).db([0x74]);
    // Programs take these two for the mark of version 5.04T.
    a.org(0x02B0).db([0x06, 0x03]);
}
