//! Frames, interrupts, stops and paging.

use crate::spectrum::{
    Config, ConfigError, Core, CpuSpeed, Hardware, Machine, MemorySize, Model, NotReached,
    Registers,
};

use super::rig::*;

/// `INC HL; JP $-1`: 16 T-states a count.
fn counts_in_a_frame(config: Config) -> u16 {
    let mut machine = starting(config, &[0x23, 0xC3, 0x00, 0x80]);
    machine.run_frame();
    machine.registers().hl
}

#[test]
fn each_model_starts_in_its_own_basic() {
    for (model, greeting) in MODELS.into_iter().zip(["© 1982 Sinclair", "128 BASIC", "128 BASIC"])
    {
        let mut machine = Machine::bare(model);
        machine.run_frames(100);
        assert_shows(&machine, greeting);
    }
}

#[test]
fn a_frame_has_the_models_number_of_t_states() {
    for (model, t_states) in MODELS.into_iter().zip([69_888u32, 70_908, 71_680]) {
        let counts = counts_in_a_frame(Config::new(model));
        assert_eq!(u32::from(counts), t_states.div_ceil(16), "{model:?}");
    }
}

#[test]
fn at_7_mhz_the_pentagon_does_twice_as_much_in_a_frame() {
    let turbo = |model| Config { cpu_speed: CpuSpeed::Turbo, ..Config::new(model) };
    assert_eq!(counts_in_a_frame(turbo(Model::Pentagon)), 2 * 4480);
    let refusal = Machine::new(turbo(Model::Sinclair128)).err();
    assert_eq!(refusal, Some(ConfigError::TurboNeedsPentagon));
}

#[test]
fn there_is_one_interrupt_a_frame() {
    let turbo = Config { cpu_speed: CpuSpeed::Turbo, ..Config::new(Model::Pentagon) };
    for config in MODELS.map(Config::new).into_iter().chain([turbo]) {
        // IM 2 with its vector at 90FF; EI; then HALT in a loop.
        let code = [delay(40), vec![0x3E, 0x90, 0xED, 0x47, 0xED, 0x5E, EI, HALT, 0x18, 0xFD]];
        let mut machine = starting(config, &code.concat());
        machine.poke(0x90FF, &[0x00, 0x92]);
        machine.poke(0x9200, &[0x23, EI, RET]); // INC HL
        machine.run_frames(10);
        machine.run_until(0x9201, 1).unwrap();
        assert_eq!(machine.registers().hl, 10, "{:?}", machine.model());
    }
}

#[test]
fn a_halted_cpu_goes_on_counting_in_r() {
    for (model, core) in BOARDS {
        let mut machine = starting_on(core, Config::new(model), &[HALT]);
        machine.run_frame();
        let fetches = model.frame_t_states() / 4;
        assert_eq!(u32::from(machine.registers().r), fetches % 128, "{model:?} on {core:?}");
    }
}

#[test]
fn port_7ffd_pages_ram_until_it_is_locked() {
    for (model, core) in BOARDS_128K {
        let mut machine = bare(model, core);
        // 3FFD has the same A15 and A1, which are all that the port decodes.
        let code = [
            [out(0x7FFD, 0x03), store(0xC000, 33)].concat(),
            [out(0x3FFD, 0x24), store(0xC000, 44)].concat(),
            [out(0x7FFD, 0x03), store(0xC001, 55)].concat(),
        ];
        run(&mut machine, &code.concat());
        let ram = machine.snapshot().ram;
        assert_eq!(
            (&ram[3][..2], &ram[4][..2]),
            (&[33, 0][..], &[44, 55][..]),
            "{model:?} on {core:?}"
        );

        machine.reset();
        run(&mut machine, &out(0x7FFD, 0x01));
        assert_eq!(machine.snapshot().port_7ffd, 0x01, "a reset unlocks it");
    }
}

#[test]
fn the_rom_cannot_be_written() {
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        run(&mut machine, &store(0x0000, 0x55));
        machine.poke(0xFFFF, &[0x55, 0x55]);
        assert_eq!(machine.peek_bytes(0xFFFF, 2), [0x55, 0xF3], "{model:?} on {core:?}");
    }
}

#[test]
fn the_clock_counts_t_states_across_frames() {
    for (model, core) in BOARDS {
        let code = [delay(200_000), STAY.to_vec()].concat();
        let mut machine = starting_on(core, Config::new(model), &code);
        machine.run_until(ORIGIN + code.len() as u16 - 2, 5).unwrap();
        let error = machine.t_states().abs_diff(200_000);
        assert!(error <= if core == Core::Own { 0 } else { 4 }, "{model:?} on {core:?}: {error}");
        let hz = if model == Model::Sinclair128 { 3_546_900.0 } else { 3_500_000.0 };
        assert!((machine.now().as_secs_f64() - 200_000.0 / hz).abs() < 2e-6);
    }
}

#[test]
fn an_address_that_is_not_reached_is_reported_with_the_pc() {
    for (model, core) in BOARDS {
        let mut machine = starting_on(core, Config::new(model), &STAY);
        let missed = NotReached { address: 0x9000, frames: 3, pc: ORIGIN };
        assert_eq!(machine.run_until(0x9000, 3), Err(missed));
        assert_eq!(machine.frames(), 3);
    }
}

#[test]
fn new_registers_wake_a_halted_cpu() {
    for (model, core) in BOARDS {
        let mut machine = starting_on(core, Config::new(model), &[HALT]);
        machine.run_frame();
        machine.poke(0x9000, &[0x23, RET]); // INC HL
        let after = machine.call(Registers { pc: 0x9000, hl: 6, ..at_origin() }, 1).unwrap();
        assert_eq!((after.hl, after.sp), (7, STACK), "{model:?} on {core:?}");
    }
}

#[test]
fn the_interrupt_lasts_32_t_states_and_36_on_a_128k() {
    for (model, length) in MODELS.into_iter().zip([32, 36, 32]) {
        for (position, is_taken) in [(length - 1, true), (length, false)] {
            let mut state = program(model, &STAY);
            (state.registers.iff1, state.frame_position) = (true, position);
            let mut machine = Machine::bare(model);
            machine.load_snapshot(&state).unwrap();

            assert_eq!(machine.run_until(0x0038, 1).is_ok(), is_taken, "{model:?} at {position}");
        }
    }
}

#[test]
fn the_typist_leaves_a_callers_stop_at_its_own_address_alone() {
    /// The ROM's scan of the keyboard, which the typist watches.
    const KEYBOARD: u16 = 0x02BF;
    let mut machine = Machine::bare(Model::Sinclair48);
    machine.run_frames(100);
    // The routine comes back to the scan only after the typist has finished.
    let routine = [vec![0xF3, 0xAF, 0xDB, 0xFE, 0x2B, 0x7C, 0xB5, 0x20, 0xF8, EI], STAY.to_vec()];
    machine.poke(ORIGIN, &routine.concat());
    machine.set_registers(Registers { iy: 0x5C3A, ..at_origin() });
    machine.type_text("a").unwrap();

    assert_eq!(machine.run_until(KEYBOARD, 100), Ok(()));
    assert!(!machine.is_typing());
}

#[test]
fn a_128k_pages_through_even_ports_too() {
    for model in MODELS_128K {
        let mut machine = Machine::bare(model);
        run(&mut machine, &out(0x7FFC, 0x13));

        let state = machine.snapshot();
        assert_eq!((state.port_7ffd, state.border), (0x13, 3), "{model:?}");
    }
}

#[test]
fn reading_7ffd_pages_what_is_on_the_bus_only_on_a_128k() {
    for (model, paging) in MODELS_128K.into_iter().zip([0xFF, 0x10]) {
        let mut machine = starting(Config::new(model), &[]);
        read_port(&mut machine, 0x7FFD);

        assert_eq!(machine.snapshot().port_7ffd, paging, "{model:?}");
    }
}

fn pentagon_with(memory: MemorySize) -> Machine {
    fitted(Hardware { memory, ..Hardware::standard(Model::Pentagon) }, &[])
}

/// Marks the bank behind each value of 7FFD's bits 0 to 2 and `high_bits`, and counts the marks.
fn count_banks(machine: &mut Machine, high_bits: u8) -> usize {
    let values = || (0..=0xFF).filter(|value| value & !(high_bits | 7) == 0);
    let page = |machine: &mut Machine, value: u8| run(machine, &out(0x7FFD, value | 0x10));
    for value in values() {
        page(machine, value);
        machine.poke(0xFFFF, &[value]);
    }
    let is_marked = |&value: &u8| {
        page(machine, value);
        machine.peek(0xFFFF) == value
    };
    values().filter(is_marked).count()
}

#[test]
fn larger_pentagons_page_by_bits_6_and_7_and_then_5() {
    assert_eq!(count_banks(&mut pentagon_with(MemorySize::K128), 0xC0), 8);
    assert_eq!(count_banks(&mut pentagon_with(MemorySize::K512), 0xC0), 32);
    assert_eq!(count_banks(&mut pentagon_with(MemorySize::K1024), 0xE0), 64);
}

#[test]
fn port_eff7_makes_a_1024_a_128_or_puts_bank_0_at_the_bottom() {
    let mut machine = pentagon_with(MemorySize::K1024);
    run(&mut machine, &[store(0xC000, 77), out(0xEFF7, 0x08), store(0x0001, 88)].concat());
    assert_eq!([machine.peek(0x0000), machine.peek(0xC001)], [77, 88]);

    run(&mut machine, &out(0xEFF7, 0x04));
    assert_eq!((machine.peek(0x0000), count_banks(&mut machine, 0xC0)), (0xF3, 8));
    run(&mut machine, &[out(0x7FFD, 0x31), out(0x7FFD, 0x12)].concat());
    assert_eq!(machine.snapshot().port_7ffd, 0x31);
}

#[test]
fn a_48k_snapshot_keeps_its_top_bank_and_its_lock_on_a_1024() {
    let mut state = program(Model::Sinclair48, &[]);
    state.poke(0xC000, &[77]);
    let mut machine = pentagon_with(MemorySize::K1024);
    machine.load_snapshot(&state).unwrap();
    run(&mut machine, &out(0x7FFD, 0x11));

    assert_eq!(machine.peek(0xC000), 77);
}
