//! What the manual says of each instruction's length in time, and the best known of the flags that
//! it leaves out. `spectrum::tests::both_cores` compares the results with another Z80's.

use super::rig::{Cycle, ORIGIN, Recorder, starting};
use crate::z80::{Pair, Z80};

/// T-states with all flags clear and B at 2. The prefixes are 0.
#[rustfmt::skip]
const UNPREFIXED: [u32; 256] = [
     4, 10,  7,  6,  4,  4,  7,  4,  4, 11,  7,  6,  4,  4,  7,  4,
    13, 10,  7,  6,  4,  4,  7,  4, 12, 11,  7,  6,  4,  4,  7,  4,
    12, 10, 16,  6,  4,  4,  7,  4,  7, 11, 16,  6,  4,  4,  7,  4,
    12, 10, 13,  6, 11, 11, 10,  4,  7, 11, 13,  6,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
     7,  7,  7,  7,  7,  7,  4,  7,  4,  4,  4,  4,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
     4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    11, 10, 10, 10, 17, 11,  7, 11,  5, 10, 10,  0, 10, 17,  7, 11,
    11, 10, 10, 11, 17, 11,  7, 11,  5,  4, 10, 11, 10,  0,  7, 11,
    11, 10, 10, 19, 17, 11,  7, 11,  5,  4, 10,  4, 10,  0,  7, 11,
    11, 10, 10,  4, 17, 11,  7, 11,  5,  6, 10,  4, 10,  0,  7, 11,
];

fn after(code: &[u8], pairs: &[(Pair, u16)], instructions: usize) -> (Z80, Recorder) {
    let (mut cpu, mut bus) = starting(code, pairs);
    (0..instructions).for_each(|_| cpu.run(&mut bus));
    (cpu, bus)
}

fn t_states(code: &[u8]) -> u32 {
    after(code, &[(Pair::Bc, 0x0202), (Pair::Af, 0x5500)], 1).1.t_states()
}

#[test]
fn unprefixed_and_indexed_instructions_take_the_manuals_time() {
    for (opcode, expected) in (0..=0xFF).zip(UNPREFIXED).filter(|&(_, expected)| expected > 0) {
        let displacement = match opcode {
            0x36 => 5,
            0x76 => 0,
            0x34 | 0x35 | 0x70..0x78 => 8,
            0x40..0xC0 if opcode & 7 == 6 => 8,
            _ => 0,
        };
        assert_eq!(t_states(&[opcode]), expected, "{opcode:02X}");
        assert_eq!(t_states(&[0xFD, opcode]), 4 + displacement + expected, "FD {opcode:02X}");
    }
}

#[test]
fn bit_and_extended_instructions_take_the_manuals_time() {
    for opcode in 0..=0xFF {
        let in_memory = if opcode >> 6 == 1 { 12 } else { 15 };
        assert_eq!(t_states(&[0xCB, opcode]), if opcode & 7 == 6 { in_memory } else { 8 });
        assert_eq!(t_states(&[0xDD, 0xCB, 0, opcode]), in_memory + 8);
        let extended = match opcode {
            0x67 | 0x6F => 18,
            0x77 | 0x7F => 8,
            0x40..0x80 => [12, 12, 15, 20, 8, 14, 8, 9][usize::from(opcode & 7)],
            0xA0..0xC0 if opcode & 4 == 0 => [16, 21][usize::from(opcode >> 4 & 1)],
            _ => 8,
        };
        assert_eq!(t_states(&[0xED, opcode]), extended, "ED {opcode:02X}");
    }
}

#[test]
fn a_fetch_refreshes_i_and_r_and_r_keeps_its_top_bit() {
    // LD I,A; LD R,A; NOP
    let (cpu, bus) = after(&[0xED, 0x47, 0xED, 0x4F, 0], &[(Pair::Af, 0xFF00)], 3);

    assert_eq!((bus.cycles.last(), cpu.r()), (Some(&Cycle::Fetch(ORIGIN + 4, 0, 0xFFFF)), 0x80));
}

#[test]
fn memptr_follows_its_published_rules() {
    let pairs = [(Pair::Af, 0x5500), (Pair::Bc, 0x12FF), (Pair::Hl, 0x4000), (Pair::Ix, 0x7000)];
    for (code, memptr) in [
        (&[0x3A, 0xFF, 0x12][..], 0x1300), // LD A,(12FF)
        (&[0x32, 0xFF, 0x12], 0x5500),     // LD (12FF),A
        (&[0x02], 0x5500),                 // LD (BC),A
        (&[0x09], 0x4001),                 // ADD HL,BC
        (&[0xCA, 0x34, 0x12], 0x1234),     // JP Z, not taken
        (&[0xDD, 0x7E, 0xFE], 0x6FFE),     // LD A,(IX-2)
        (&[0xED, 0x78], 0x1300),           // IN A,(C)
        (&[0xED, 0xB0], ORIGIN + 1),       // LDIR, repeating
    ] {
        assert_eq!(after(code, &pairs, 1).0.memptr, memptr, "{code:02X?}");
    }
}

#[test]
fn bits_3_and_5_show_memptr_after_bit_and_q_after_scf() {
    let xy = |code: &[u8], af| after(code, &[(Pair::Af, af)], 2).0.pair(Pair::Af) & 0x28;

    // LD A,(27FF); BIT 0,(HL)
    assert_eq!(xy(&[0x3A, 0xFF, 0x27, 0xCB, 0x46], 0), 0x28);
    // SCF keeps them from F after NOP, but not after CP 28, which has just computed them.
    assert_eq!([xy(&[0x00, 0x37], 0x0028), xy(&[0xFE, 0x28, 0x37], 0)], [0x28, 0]);
}
