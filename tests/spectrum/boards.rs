//! Frames, interrupts, contention and paging.

use zxsnake::spectrum::{Config, ConfigError, CpuSpeed, Machine, Model, NotReached, Registers};

use crate::rig::*;

/// `INC HL; JP $-1` at `address`: 16 T-states a count.
fn counts_in_a_frame(config: Config, address: u16) -> u16 {
    let [low, high] = address.to_le_bytes();
    let mut state = program(config.model, &[]);
    state.poke(address, &[0x23, 0xC3, low, high]);
    state.registers.pc = address;
    let mut machine = Machine::new(config).unwrap();
    machine.load_snapshot(&state).unwrap();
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
        let counts = counts_in_a_frame(Config::new(model), ORIGIN);
        assert_eq!(u32::from(counts), t_states.div_ceil(16), "{model:?}");
    }
}

#[test]
fn only_the_sinclairs_slow_down_code_in_the_screens_bank() {
    for model in MODELS {
        let [low, high] = [0x6000, ORIGIN].map(|at| counts_in_a_frame(Config::new(model), at));
        assert_eq!(low < high, model != Model::Pentagon, "{model:?}: {low} against {high}");
    }
}

#[test]
fn at_7_mhz_the_pentagon_does_twice_as_much_in_a_frame() {
    let turbo = |model| Config { cpu_speed: CpuSpeed::Turbo, ..Config::new(model) };
    assert_eq!(counts_in_a_frame(turbo(Model::Pentagon), ORIGIN), 2 * 4480);
    let refusal = Machine::new(turbo(Model::Sinclair128)).err();
    assert_eq!(refusal, Some(ConfigError::TurboNeedsPentagon));
}

#[test]
fn there_is_one_interrupt_a_frame() {
    let turbo = Config { cpu_speed: CpuSpeed::Turbo, ..Config::new(Model::Pentagon) };
    for config in MODELS.map(Config::new).into_iter().chain([turbo]) {
        // IM 2 with its vector at 90FF; EI; then HALT in a loop.
        let mut machine =
            starting(config, &[0x3E, 0x90, 0xED, 0x47, 0xED, 0x5E, EI, HALT, 0x18, 0xFD]);
        machine.poke(0x90FF, &[0x00, 0x92]);
        machine.poke(0x9200, &[0x23, EI, RET]); // INC HL
        machine.run_frames(10);
        machine.run_until(0x9201, 1).unwrap();
        assert_eq!(machine.registers().hl, 10, "{:?}", machine.model());
    }
}

#[test]
fn a_halted_cpu_goes_on_counting_in_r() {
    for model in MODELS {
        let mut machine = starting(Config::new(model), &[HALT]);
        machine.run_frame();
        let fetches = model.frame_t_states() / 4;
        assert_eq!(u32::from(machine.registers().r), fetches % 128, "{model:?}");
    }
}

#[test]
fn port_7ffd_pages_ram_until_it_is_locked() {
    for model in MODELS_128K {
        let mut machine = Machine::bare(model);
        // 3FFD has the same A15 and A1, which are all that the port decodes.
        let code = [
            [out(0x7FFD, 0x03), store(0xC000, 33)].concat(),
            [out(0x3FFD, 0x24), store(0xC000, 44)].concat(),
            [out(0x7FFD, 0x03), store(0xC001, 55)].concat(),
        ];
        run(&mut machine, &code.concat());
        let ram = machine.snapshot().ram;
        assert_eq!((&ram[3][..2], &ram[4][..2]), (&[33, 0][..], &[44, 55][..]), "{model:?}");

        machine.reset();
        run(&mut machine, &out(0x7FFD, 0x01));
        assert_eq!(machine.snapshot().port_7ffd, 0x01, "a reset unlocks it");
    }
}

#[test]
fn the_rom_cannot_be_written() {
    for model in MODELS {
        let mut machine = Machine::bare(model);
        run(&mut machine, &store(0x0000, 0x55));
        machine.poke(0xFFFF, &[0x55, 0x55]);
        assert_eq!(machine.peek_bytes(0xFFFF, 2), [0x55, 0xF3], "{model:?}");
    }
}

#[test]
fn the_clock_counts_t_states_across_frames() {
    for model in MODELS {
        let code = [delay(200_000), STAY.to_vec()].concat();
        let mut machine = starting(Config::new(model), &code);
        machine.run_until(ORIGIN + code.len() as u16 - 2, 5).unwrap();
        assert!(machine.t_states().abs_diff(200_000) <= 4, "{model:?}: {}", machine.t_states());
        let hz = if model == Model::Sinclair128 { 3_546_900.0 } else { 3_500_000.0 };
        assert!((machine.now().as_secs_f64() - 200_000.0 / hz).abs() < 2e-6);
    }
}

#[test]
fn an_address_that_is_not_reached_is_reported_with_the_pc() {
    for model in MODELS {
        let mut machine = starting(Config::new(model), &STAY);
        let missed = NotReached { address: 0x9000, frames: 3, pc: ORIGIN };
        assert_eq!(machine.run_until(0x9000, 3), Err(missed));
        assert_eq!(machine.frames(), 3);
    }
}

#[test]
fn new_registers_wake_a_halted_cpu() {
    for model in MODELS {
        let mut machine = starting(Config::new(model), &[HALT]);
        machine.run_frame();
        machine.poke(0x9000, &[0x23, RET]); // INC HL
        let after = machine.call(Registers { pc: 0x9000, hl: 6, ..at_origin() }, 1).unwrap();
        assert_eq!((after.hl, after.sp), (7, STACK), "{model:?}");
    }
}
