//! rustzx-z80's registers as [`Registers`].

use rustzx_z80::{Regs, Z80};

use crate::spectrum::Registers;

/// Takes `&mut` because the crate's getters for HL' return HL, so the sets are swapped instead.
pub(super) fn registers(cpu: &mut Z80) -> Registers {
    let im = cpu.get_im().into();
    let regs = &mut cpu.regs;
    let main_set = |regs: &Regs| [regs.get_af(), regs.get_bc(), regs.get_de(), regs.get_hl()];
    let [af, bc, de, hl] = main_set(regs);
    swap_sets(regs);
    let [af_alt, bc_alt, de_alt, hl_alt] = main_set(regs);
    swap_sets(regs);
    Registers {
        af,
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix: regs.get_ix(),
        iy: regs.get_iy(),
        sp: regs.get_sp(),
        pc: regs.get_pc(),
        i: regs.get_i(),
        r: regs.get_r(),
        iff1: regs.get_iff1(),
        iff2: regs.get_iff2(),
        im,
    }
}

pub(super) fn set_registers(cpu: &mut Z80, new: &Registers) {
    cpu.set_im(new.im.min(2));
    let regs = &mut cpu.regs;
    let sets = [[new.af, new.bc, new.de, new.hl], [new.af_alt, new.bc_alt, new.de_alt, new.hl_alt]];
    for [af, bc, de, hl] in sets {
        regs.set_af(af);
        regs.set_bc(bc);
        regs.set_de(de);
        regs.set_hl(hl);
        swap_sets(regs);
    }
    regs.set_ix(new.ix);
    regs.set_iy(new.iy);
    regs.set_sp(new.sp);
    regs.set_pc(new.pc);
    regs.set_i(new.i);
    regs.set_r(new.r);
    regs.set_iff1(new.iff1);
    regs.set_iff2(new.iff2);
}

/// Counts so many opcode fetches in R, whose top bit never changes.
#[inline]
pub(super) fn refresh(regs: &mut Regs, fetches: u32) {
    let r = regs.get_r();
    regs.set_r(r & 0x80 | r.wrapping_add(fetches as u8) & 0x7F);
}

fn swap_sets(regs: &mut Regs) {
    regs.swap_af_alt();
    regs.exx();
}
