//! Random programs on our own core and on rustzx-core, which was written by others.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rig::*;
use crate::spectrum::{Core, Model, Registers, Snapshot};

/// Random instructions that neither jump nor write, except through HL, IX and the stack. Those
/// registers get new values beforehand, in contended memory or out of it.
fn random_code(random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut code = Vec::new();
    for _ in 0..150 {
        let [byte, opcode, low] = random.random::<[u8; 3]>();
        let high = [0x41, 0x59, 0x71, 0x91, 0xE1][random.random_range(0..5)];
        let (ld_hl, ld_ix) = ([0x21, low, high], [0xDD, 0x21, low, high]);
        let ld_bc = |high, low| [0x01, low, high];
        code.extend(match random.random_range(0..12) {
            // LD r,r' and arithmetic, with (HL) among the registers
            0..3 => {
                [&ld_hl[..], &[Some(0x40 + opcode % 0x80).filter(|&op| op != HALT).unwrap_or(0)]]
                    .concat()
            }
            // Shifts, RES and SET
            3 => [&ld_hl[..], &[0xCB, if opcode >> 6 == 1 { opcode ^ 0xC0 } else { opcode }]]
                .concat(),
            4 => [&ld_ix[..], &[0xDD, 0xCB, byte, opcode]].concat(),
            // INC and DEC (IX+d); arithmetic with it
            5 => [
                &ld_ix[..],
                &[0xDD, [0x34, 0x35, 0x86 | opcode & 0x38][usize::from(low % 3)], byte],
            ]
            .concat(),
            // ADD HL,rr; SBC and ADC HL,rr; DAA
            6 => vec![0x09 | opcode & 0x30, 0xED, 0x42 | byte & 0x38, 0x27],
            // LD SP; PUSH; EX (SP),HL; POP
            7 => vec![0x31, low, high, 0xC5 | opcode & 0x30, 0xE3, 0xC1 | byte & 0x30],
            // LD DE; LDIR, CPIR, LDDR or CPDR
            8 => {
                [&ld_hl[..], &ld_bc(0, byte % 9 + 1), &[0x11, byte, high, 0xED, 0xB0 | opcode & 9]]
                    .concat()
            }
            // DJNZ on the spot
            9 => vec![0x06, byte % 20 + 1, 0x10, 0xFE],
            // OUT (C),A and IN A,(C) on the ULA's port, or OUT on one of nobody's
            10 => [&ld_bc(high, 0xFE)[..], &[0xED, 0x78 | opcode & 1]].concat(),
            _ => [&ld_bc(high, 0xFF)[..], &[0xED, 0x79]].concat(),
        });
    }
    code
}

/// The state once the code at `start` has run over and over for so many frames.
fn outcome(core: Core, start: &Snapshot) -> Snapshot {
    let mut machine = bare(start.model, core);
    machine.load_snapshot(start).unwrap();
    machine.run_frames(3);
    Snapshot { frame_position: 0, ..machine.snapshot() }
}

/// Where each core has got to after three frames shows whether they have spent the same time.
#[test]
fn both_cores_end_random_programs_in_the_same_state() {
    for seed in 0..60 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let model = [Model::Sinclair48, Model::Sinclair128][seed as usize % 2];
        let mut state =
            Snapshot { port_7ffd: 0x10 | random.random_range(0..8), ..Snapshot::new(model) };
        let pc: u16 = [0x6000, 0x7E00, 0x8000, 0xC000][random.random_range(0..4)];
        let [low, high] = pc.to_le_bytes();
        state.poke(pc, &[random_code(&mut random), vec![0xC3, low, high]].concat());
        state.registers = Registers { pc, i: random.random(), af: random.random(), ..at_origin() };

        let [own, rustzx] = [Core::Own, Core::Rustzx].map(|core| outcome(core, &state));

        assert_eq!(own.registers, rustzx.registers, "seed {seed}");
        assert!(own.ram == rustzx.ram && own.border == rustzx.border, "seed {seed}");
    }
}
