//! Contention, the floating bus and snow. The tables are those of the comp.sys.sinclair FAQ.

use super::rig::*;
use crate::spectrum::clock::TStates;
use crate::spectrum::{Core, Hardware, Machine, Model, Picture, Registers, Snapshot};

/// Each Sinclair with its first contended T-state, and its line.
const SINCLAIRS: [(Model, u32, u32); 2] =
    [(Model::Sinclair48, 14_335, 224), (Model::Sinclair128, 14_361, 228)];
const DELAYS: [u32; 8] = [6, 5, 4, 3, 2, 1, 0, 0];

/// Runs the one instruction that `state` is at, from `t`.
fn step(machine: &mut Machine, state: &mut Snapshot, t: u32) -> u32 {
    state.frame_position = t;
    machine.load_snapshot(state).unwrap();
    machine.run_to(TStates(t + 1));
    machine.frame_position().0 - t
}

fn at(model: Model, pc: u16, code: &[u8], registers: Registers) -> Snapshot {
    let mut state = Snapshot { registers: Registers { pc, ..registers }, ..program(model, &[]) };
    state.poke(pc, code);
    state
}

/// The length of a pattern such as the FAQ's `C:1, N:3` that begins at `t`, in the first line.
fn length_of(pattern: &str, t: u32, first: u32) -> u32 {
    let end = pattern.split(", ").fold(t, |t, cycle| {
        let is_contended = cycle.starts_with('C') && t >= first;
        let delay = if is_contended { DELAYS[(t - first) as usize % 8] } else { 0 };
        t + delay + cycle[2..].parse::<u32>().unwrap()
    });
    end - t
}

#[test]
fn the_cpu_waits_6_5_4_3_2_1_0_0_for_128_t_states_of_192_lines() {
    for (model, first, line) in SINCLAIRS {
        let (mut machine, mut nop) = (Machine::bare(model), at(model, 0x6000, &[0], at_origin()));
        for y in [0, 1, 191, 192] {
            for x in 0..line {
                let delay = if y < 192 && x < 128 { DELAYS[x as usize % 8] } else { 0 };
                let length = step(&mut machine, &mut nop, first + y * line + x);
                assert_eq!(length, 4 + delay, "{model:?} in line {y} at {x}");
            }
        }
        assert!((1..=line).all(|early| step(&mut machine, &mut nop, first - early) == 4));
    }
}

#[test]
fn late_timings_begin_one_t_state_later() {
    for (model, first, _) in SINCLAIRS {
        let mut machine = fitted(Hardware { late_timings: true, ..Hardware::standard(model) }, &[]);
        let mut nop = at(model, 0x6000, &[0], at_origin());

        assert_eq!([0, 1, 2].map(|x| step(&mut machine, &mut nop, first + x)), [4, 10, 9]);
    }
}

#[test]
fn a_128k_contends_its_odd_banks_and_a_pentagon_none() {
    for (model, first) in MODELS_128K.into_iter().zip([14_361, 17_987]) {
        for bank in 0..8 {
            let mut nop = Snapshot { port_7ffd: bank, ..at(model, 0xE000, &[], at_origin()) };
            let is_contended = model == Model::Sinclair128 && bank % 2 == 1;

            let length = step(&mut Machine::bare(model), &mut nop, first);
            assert_eq!(length, if is_contended { 10 } else { 4 }, "{model:?}, bank {bank}");
        }
    }
}

#[test]
fn instructions_are_contended_cycle_by_cycle() {
    let idle = |count| ["C:1"; 7][..count].join(", ");
    let with = |hl, de, i| Registers { hl, de, i, bc: 2, sp: 0x7000, ..at_origin() };
    let port = |bc| Registers { bc, ..at_origin() };
    let cases: [(u16, &[u8], Registers, String); 11] = [
        // INC (HL); ADD HL,BC with I in contended memory; JR; PUSH BC; LDIR
        (0x8000, &[0x34], with(0x6000, 0, 0), "N:4, C:3, C:1, C:3".into()),
        (0x8000, &[0x09], with(0, 0, 0x40), format!("N:4, {}", idle(7))),
        (0x6000, &[0x18, 0], at_origin(), format!("C:4, C:3, {}", idle(5))),
        (0x8000, &[0xC5], with(0, 0, 0), "N:5, C:3, C:3".into()),
        (0x8000, &[0xED, 0xB0], with(0, 0x6000, 0), format!("N:11, C:3, {}", idle(7))),
        // IN A,(C) and OUT (C),A, by the port's high byte and its lowest bit.
        (0x8000, &[0xED, 0x78], port(0x80FF), "N:8, N:4".into()),
        (0x8000, &[0xED, 0x78], port(0x80FE), "N:8, N:1, C:3".into()),
        (0x8000, &[0xED, 0x78], port(0x40FE), "N:8, C:1, C:3".into()),
        (0x8000, &[0xED, 0x78], port(0x40FF), format!("N:8, {}", idle(4))),
        (0x8000, &[0xED, 0x79], port(0x80FE), "N:8, N:1, C:3".into()),
        (0x8000, &[0xED, 0x79], port(0x40FF), format!("N:8, {}", idle(4))),
    ];
    for (model, first, _) in SINCLAIRS {
        let mut machine = Machine::bare(model);
        for (pc, code, registers, pattern) in &cases {
            let mut state = at(model, *pc, code, *registers);
            for t in first - 12..first + 8 {
                let length = step(&mut machine, &mut state, t);
                assert_eq!(length, length_of(pattern, t, first), "{model:?} {code:02X?} at {t}");
            }
        }
    }
}

#[test]
fn a_halted_cpu_fetches_from_the_address_after_its_halt() {
    let fetches = |pc| {
        let mut machine = Machine::bare(Model::Sinclair48);
        let mut state = at(Model::Sinclair48, pc, &[HALT], at_origin());
        step(&mut machine, &mut state, 14_300);
        machine.run_to(TStates(14_400));
        machine.registers().r
    };
    // Eight fit before 14,335. From then on one fits in each eight T-states.
    assert_eq!([0x7FFF, 0x7FFE].map(fetches), [25, 9 + 8]);
}

/// What `IN A,(FF)` reads if its last T-state is `t`.
fn floating_bus(machine: &mut Machine, state: &mut Snapshot, t: u32) -> u8 {
    state.poke(ORIGIN, &[0xDB, 0xFF]);
    step(machine, state, t - 10);
    (machine.registers().af >> 8) as u8
}

#[test]
fn the_floating_bus_carries_bitmap_attribute_bitmap_attribute_and_four_of_ff() {
    for (model, first, line) in SINCLAIRS {
        let (mut machine, mut state) = (Machine::bare(model), program(model, &[]));
        for (address, byte) in
            [(0x4000, 0), (0x4100, 0x20), (0x57E0, 0x40), (0x5800, 0x60), (0x5AE0, 0x80)]
        {
            state.poke(address, &std::array::from_fn::<u8, 32, _>(|column| byte + column as u8));
        }
        let mut eight = |y, x| -> [u8; 8] {
            let t = first + 3 + y * line + x;
            std::array::from_fn(|index| {
                floating_bus(&mut machine, &mut state, t - 1 + index as u32)
            })
        };
        assert_eq!(eight(0, 0), [0xFF, 0x00, 0x60, 0x01, 0x61, 0xFF, 0xFF, 0xFF], "{model:?}");
        assert_eq!(eight(1, 8), [0xFF, 0x22, 0x62, 0x23, 0x63, 0xFF, 0xFF, 0xFF], "{model:?}");
        assert_eq!(eight(191, 120), [0xFF, 0x5E, 0x9E, 0x5F, 0x9F, 0xFF, 0xFF, 0xFF], "{model:?}");
        assert_eq!([eight(0, 128), eight(192, 0)], [[0xFF; 8]; 2], "{model:?}");
    }
}

#[test]
fn the_floating_bus_is_of_the_screen_on_show_and_a_pentagon_has_none() {
    for (model, t, expected) in
        [(Model::Sinclair128, 14_364, 0x55), (Model::Pentagon, 17_988, 0xFF)]
    {
        let mut state = Snapshot { port_7ffd: 0x18, ..program(model, &[]) };
        state.ram[7].fill(0x55);

        assert_eq!(floating_bus(&mut Machine::bare(model), &mut state, t), expected, "{model:?}");
    }
}

/// The bitmaps of the first two cells, after one fetch that ends `late` T-states after the first
/// contended one. Each byte of the screen is its own offset, and R is 9.
fn first_cells(model: Model, first: u32, i: u8, late: u32) -> [u8; 2] {
    let mut state = at(model, ORIGIN, &[0], Registers { i, r: 9, ..at_origin() });
    state.poke(0x4000, &std::array::from_fn::<u8, 128, _>(|offset| offset as u8 + 1));
    state.poke(0x5800, &[0x07; 128]);
    let mut machine = bare(model, Core::Own);
    step(&mut machine, &mut state, first + late - 3);
    machine.poke(ORIGIN, &STAY);
    machine.set_registers(at_origin());
    machine.run_frame();
    let is_ink = |x| machine.picture().pixel(Picture::PAPER_LEFT + x, Picture::PAPER_TOP) == 7;
    [0, 8].map(|left| (left..left + 8).fold(0, |byte, x| byte << 1 | u8::from(is_ink(x))))
}

/// The two effects are as Weiv measured them.
#[test]
fn a_refresh_of_4000_to_7fff_snows_in_the_third_t_state_and_doubles_in_the_fifth() {
    for (model, first, _) in SINCLAIRS {
        for late in 0..8 {
            let expected = match late {
                2 => [9 + 1, 2],
                4 => [1, 1],
                _ => [1, 2],
            };
            assert_eq!(first_cells(model, first, 0x40, late), expected, "{model:?} at {late}");
            assert_eq!(first_cells(model, first, 0x3F, late), [1, 2], "{model:?} at {late}");
        }
    }
    assert!((0..8).all(|late| first_cells(Model::Pentagon, 17_987, 0x40, late) == [1, 2]));
}
