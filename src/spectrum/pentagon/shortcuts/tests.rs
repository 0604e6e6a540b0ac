use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustzx_z80::Z80;

use super::*;
use crate::spectrum::devices::Devices;
use crate::spectrum::pentagon::{FRAME, Pentagon, cpu};
use crate::spectrum::{Config, Model, Picture, Registers};

const LD_NN_A: u8 = 0x32;

struct Rig(Pentagon, Devices);

impl Rig {
    fn new() -> Self {
        let config = Config::new(Model::Pentagon);
        Self(Pentagon::new(&config), Devices::new(config))
    }

    /// Runs one instruction from a random state, and returns all that it may have changed.
    fn outcome(
        &mut self,
        code: &[u8],
        seed: u64,
        shortcut: bool,
    ) -> impl PartialEq + std::fmt::Debug + use<> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut byte = || match rng.random_range(0..12) {
            edge @ 0..6 => [0x00, 0x0F, 0x57, 0x7F, 0x80, 0xFF][edge],
            _ => rng.random(),
        };
        let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, sp, nn, mem_ptr] =
            std::array::from_fn(|_| u16::from_le_bytes([byte(), byte()]));
        let touched = [bc, de, hl, sp, sp.wrapping_sub(2), nn];
        let touched = touched.map(|at| [at, at.wrapping_add(1)]).concat();
        let (pc, r) = (0x8000, byte());
        let others = Registers::default();
        let before =
            Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, sp, pc, r, ..others };

        let Pentagon { cpu, memory, video, .. } = &mut self.0;
        touched.iter().for_each(|&at| memory.write(at, byte()));
        (pc..)
            .zip([code, &nn.to_le_bytes()].concat())
            .for_each(|(at, byte)| memory.write(at, byte));
        *cpu = Z80::default();
        cpu::set_registers(cpu, &before);
        cpu.regs.set_flags(af as u8);
        cpu.regs.set_mem_ptr(mem_ptr);
        let mut bus = Bus::new(memory, video, &mut self.1, 100, 0);
        if shortcut {
            assert!(run(&mut cpu.regs, &mut bus, 0, &Stops::new()));
        } else {
            cpu.emulate(&mut bus);
            if code == [LD_NN_A] {
                // The crate mixes the address's high byte into MEMPTR's, where a Z80 puts only A.
                cpu.regs.set_mem_ptr(af & 0xFF00 | nn.wrapping_add(1) & 0xFF);
            }
        }
        cpu.regs.step_q();
        let hidden = (cpu.regs.get_mem_ptr(), cpu.regs.get_last_q());
        let bytes: Vec<_> = touched.iter().map(|&at| bus.memory.read(at)).collect();
        (cpu::registers(cpu), hidden, bus.cycles, bytes)
    }

    /// The picture after a frame of `code`, repeated through bank 2, which writes to the screen.
    fn picture(mut self, code: &[u8], shortcut: bool) -> Picture {
        let Pentagon { cpu, memory, video, .. } = &mut self.0;
        (0x8000..=0xFFFF).zip(code.iter().cycle()).for_each(|(at, &byte)| memory.write(at, byte));
        cpu.regs.set_pc(0x8000);
        let mut bus = Bus::new(memory, video, &mut self.1, 100, 0);
        while bus.cycles < FRAME {
            if !shortcut || !run(&mut cpu.regs, &mut bus, FRAME, &Stops::new()) {
                cpu.emulate(&mut bus);
            }
        }
        video.end_frame(memory.screen(), &mut self.1.picture);
        self.1.picture
    }
}

#[test]
fn every_shortcut_does_what_the_crate_does() {
    let plain = (0..=255).filter(|&opcode| instructions::has_shortcut(opcode) && opcode != 0xCB);
    let codes = plain.map(|opcode| vec![opcode]).chain((0..=255).map(|opcode| vec![0xCB, opcode]));
    let (mut ours, mut theirs) = (Rig::new(), Rig::new());
    for code in codes {
        for seed in 0..500 {
            let outcomes = (ours.outcome(&code, seed, true), theirs.outcome(&code, seed, false));
            assert_eq!(outcomes.0, outcomes.1, "{code:02X?}, seed {seed}");
        }
    }
}

#[test]
fn writes_meet_the_beam_where_the_crate_s_do() {
    #[rustfmt::skip]
    let code = [
        0x21, 0x40, 0x58, // LD HL,5840
        0x34, 0x2C,       // INC (HL); INC L
        0xCB, 0x06,       // RLC (HL)
        0x22, 0x01, 0x59, // LD (5901),HL
        0x31, 0x04, 0x59, // LD SP,5904
        0x3C, 0x77, 0xF5, // INC A; LD (HL),A; PUSH AF
    ];
    let picture = Rig::new().picture(&code, true);

    assert!(picture.pixels().iter().any(|&colour| colour != 0));
    assert!(picture == Rig::new().picture(&code, false));
}
