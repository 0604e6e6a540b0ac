//! Scraps that programs borrow from the ROM, to read it, to recognise it or to hide what they do.
//! The DOS itself has no use for them.

use super::basic::MEMBOT;
use super::emit::{Dos, GATE};
use crate::asm::*;

pub fn fixed(a: &mut Asm) {
    block_copies(a);
    single_steps(a);
    probes(a);
}

/// 180D copies BC bytes from HL to DE. 3D5A does too, and then jumps to MEMBOT with two words
/// stacked that lead back. Programs read the ROM with them.
fn block_copies(a: &mut Asm) {
    a.entry(0x180D).ldir().ret();
    a.entry(0x3D5A).proc("copy_and_leave").ldir().ld(HL, ".back").push(HL).ld(HL, GATE).push(HL);
    a.jp(MEMBOT).falls_into(0x3D67).label(".back").ret();
}

/// Each does one small thing and returns, with the flags kept.
fn single_steps(a: &mut Asm) {
    a.entry(0x022E).ld(at(HL), E).inc(HL).ld(at(HL), D).ret();
    // Debuggers read the ROM with this.
    a.entry(0x3E0F).ld(A, at(HL)).ret();
    // A second gate, like 3D2F.
    a.entry(0x3D96).nop().falls_into(0x3D97).ret();
    // Programs call this to learn whether the ROM is a TR-DOS.
    a.entry(0x3D46).poke(0x5CEF, 1).ret();
}

fn probes(a: &mut Asm) {
    // With I at 39 to 3B, a mode 2 interrupt must find FFFF here, as it does in the BASIC ROM.
    a.org(0x3900).ds(0x400, 0xFF);
    // Anything but ED, which sends loaders to the addresses of an older TR-DOS.
    a.org(0x2A09).db([0x74]);
    // Programs take these two for the mark of version 5.04T.
    a.org(0x02B0).db([0x06, 0x03]);
}
