//! Paging the DOS ROM, its ports and its clock, with a ROM of a few instructions.

use crate::beta::{DriveSettings, Floppy};
use crate::disk::{Geometry, Image, Name};
use crate::spectrum::{
    Config, ConfigError, Core, CpuSpeed, DosConfig, Joystick, Machine, MagicButtonError, Model,
    Registers,
};

use super::rig::*;

/// `NOP; RET`, as in TR-DOS: programs enter the ROM through it.
const GATE: u16 = 0x3D2F;
const ROUTINE: u16 = 0x1000;
const MARK: u8 = 0xD0;

fn config(model: Model, routine: &[u8], landings: Option<&[u16]>) -> Config {
    let mut rom = vec![RET; 0x4000];
    rom[..3].copy_from_slice(&[0xC3, 0x00, 0x10]); // JP ROUTINE
    rom[0x38] = EI;
    rom[usize::from(GATE)] = 0;
    rom[0x2000] = MARK;
    rom[usize::from(ROUTINE)..][..routine.len()].copy_from_slice(routine);
    let landings = landings.map(|landings| landings.iter().copied().collect());
    let dos = DosConfig { rom, landings, drives: DriveSettings::default() };
    Config { dos: Some(dos), ..Config::new(model) }
}

/// Calls `address` in the DOS ROM, by way of the gate.
fn call_dos(address: u16) -> Vec<u8> {
    let [low, high] = address.to_le_bytes();
    // LD HL,address; LD DE,GATE; CALL A000, where `machine_with` has put PUSH HL; PUSH DE; RET.
    vec![0x21, low, high, 0x11, 0x2F, 0x3D, 0xCD, 0x00, 0xA0]
}

fn machine_with(core: Core, config: Config) -> Machine {
    let mut machine = starting_on(core, config, &[]);
    machine.poke(0xA000, &[0xE5, 0xD5, RET]);
    machine
}

#[test]
fn dos_is_paged_in_at_3dxx_and_out_in_ram() {
    for (model, core) in BOARDS {
        // LD A,(2000); LD B,A, and after the return the same into C.
        let mut machine = machine_with(core, config(model, &[0x3A, 0x00, 0x20, 0x47], None));
        let basic = machine.peek(0x2000);
        let after = run(&mut machine, &[call_dos(ROUTINE), vec![0x3A, 0x00, 0x20, 0x4F]].concat());
        assert_eq!(after.bc.to_be_bytes(), [MARK, basic], "{model:?} on {core:?}");
    }
}

#[test]
fn reading_3dxx_as_data_does_not_page() {
    for (model, core) in BOARDS {
        let mut machine = machine_with(core, config(model, &[], None));
        // LD HL,(3D09): two rows of the font's exclamation mark.
        assert_eq!(run(&mut machine, &[0x2A, 0x09, 0x3D]).hl, 0x1010, "{model:?} on {core:?}");
    }
}

#[test]
fn dos_stays_out_while_the_128k_editors_rom_is_selected() {
    for (model, core) in BOARDS_128K {
        // The DOS ROM would return from 3D00 at once, into a loop in which it stays paged in.
        let code = [out(0x7FFD, 0x00), vec![0xC3, 0x00, 0x3D]].concat();
        let mut machine = starting_on(core, config(model, &STAY, None), &code);
        machine.poke(STACK, &ROUTINE.to_le_bytes());
        machine.run_frame();
        assert_ne!(machine.pc(), ROUTINE, "{model:?} on {core:?}");
    }
}

#[test]
fn port_1f_is_the_controller_under_dos_and_the_joystick_otherwise() {
    for (model, core) in BOARDS {
        // LD A,77; OUT (3F),A; IN A,(3F); LD B,A; IN A,(1F); LD C,A.
        let routine = [0x3E, 77, 0xD3, 0x3F, 0xDB, 0x3F, 0x47, 0xDB, 0x1F, 0x4F];
        let mut machine = machine_with(core, config(model, &routine, None));
        machine.set_joystick(Joystick::Fire, true);
        let [track, status] = run(&mut machine, &call_dos(ROUTINE)).bc.to_be_bytes();
        // With the motor off, the controller reports that the drive is not ready.
        assert_eq!((track, status & 0x80), (77, 0x80), "{model:?} on {core:?}");
        assert_eq!(read_port(&mut machine, 0x001F), 0x10, "{model:?} on {core:?}");
    }
}

#[test]
fn a_reset_into_dos_starts_its_rom_and_a_snapshot_keeps_it_in() {
    for (model, core) in BOARDS {
        let mut machine = machine_with(core, config(model, &STAY, None));
        machine.reset_into_dos();
        machine.run_frame();
        let state = machine.snapshot();
        assert_eq!((state.registers.pc, state.dos_paged), (ROUTINE, true), "{model:?} on {core:?}");

        machine.reset();
        assert_ne!(machine.peek(0x2000), MARK);
        machine.load_snapshot(&state).unwrap();
        machine.run_frame();
        assert_eq!((machine.pc(), machine.peek(0x2000)), (ROUTINE, MARK), "{model:?} on {core:?}");
    }
}

#[test]
fn a_sector_arrives_in_real_time_at_any_cpu_speed() {
    #[rustfmt::skip]
    let routine = [
        0x3E, 0x08, 0xD3, 0x1F,             // Restore, loading the head
        0xDB, 0xFF, 0x17, 0x30, 0xFB,       // until INTRQ
        0x3E, 0x03, 0xD3, 0x5F,             // sector 3
        0x21, 0x00, 0x90, 0x0E, 0x7F,       // to 9000
        0x3E, 0x80, 0xD3, 0x1F,             // Read sector
        0xDB, 0xFF, 0xE6, 0xC0, 0x28, 0xFA, // until DRQ or INTRQ
        0xF8,                               // RET M
        0xED, 0xA2, 0x18, 0xF5,             // INI, and again
    ];
    let turbo = Config { cpu_speed: CpuSpeed::Turbo, ..config(Model::Pentagon, &routine, None) };
    let sector: [u8; 256] = std::array::from_fn(|index| (index * 7) as u8);
    let normal = BOARDS.map(|(model, core)| (config(model, &routine, None), core));
    for (config, core) in normal.into_iter().chain([(turbo, Core::Own)]) {
        let mut machine = machine_with(core, config);
        let mut image = Image::zeroed(Geometry::STANDARD);
        *image.sector_mut(0, 0, 2).unwrap() = sector;
        let now = machine.now();
        machine.beta_mut().unwrap().insert(now, 0, Floppy::new(image, false));

        // The first try is spent on the drive's start.
        let ends = [0; 3].map(|_| {
            run(&mut machine, &call_dos(ROUTINE));
            machine.now().as_secs_f64()
        });
        assert_eq!(machine.peek_bytes(0x9000, 256), sector, "{:?}", machine.model());
        assert_eq!(machine.beta().unwrap().counters().lost_bytes, 0);
        let turn = ends[2] - ends[1];
        assert!((turn - 0.2).abs() < 0.003, "{:?}: a turn took {turn} s", machine.model());
    }
}

#[test]
fn entries_that_are_not_landings_are_recorded_once() {
    for (model, core) in BOARDS {
        // Jumps and calls inside the ROM are its own business: CALL 2100, which returns to 1003.
        let landings = [GATE, ROUTINE, ROUTINE + 3];
        let mut machine = machine_with(core, config(model, &[0xCD, 0x00, 0x21], Some(&landings)));
        let call_3d13 = vec![0xCD, 0x13, 0x3D];
        let calls = [delay(100), call_dos(ROUTINE), call_dos(0x2E9F), call_3d13, call_dos(0x2E9F)];
        run(&mut machine, &calls.concat());
        // Reaching `call`'s return address, 0000, is no entry: DOS went out on the way.
        assert_eq!(machine.unsupported_entries(), [0x2E9F, 0x3D13], "{model:?} on {core:?}");
    }
}

#[test]
fn returning_from_an_interrupt_is_not_an_entry() {
    for (model, core) in BOARDS {
        let routine = [vec![EI], delay(300_000), vec![HALT, 0xF3]].concat();
        let mut machine = machine_with(core, config(model, &routine, Some(&[GATE, ROUTINE])));
        run(&mut machine, &call_dos(ROUTINE));
        assert_eq!(machine.unsupported_entries(), [0u16; 0], "{model:?} on {core:?}");
    }
}

#[test]
fn an_interrupt_on_the_way_out_of_dos_is_not_an_entry() {
    for (model, core) in BOARDS {
        let mut machine = machine_with(core, config(model, &[], Some(&[GATE])));
        // IM 1; EI; then CALL GATE for ever, so that interrupts fall on every part of the loop.
        machine.poke(0x9000, &[0xED, 0x56, EI, 0xCD, 0x2F, 0x3D, 0x18, 0xFB]);
        machine.set_registers(Registers { pc: 0x9000, iy: 0x5C3A, ..at_origin() });
        machine.run_frames(100);
        assert_eq!(machine.unsupported_entries(), [0u16; 0], "{model:?} on {core:?}");
    }
}

fn with_disk(core: Core, config: Config, image: Image, write_protected: bool) -> Machine {
    let mut machine = machine_with(core, config);
    let now = machine.now();
    machine.beta_mut().unwrap().insert(now, 0, Floppy::new(image, write_protected));
    machine
}

#[test]
fn the_magic_button_interrupts_into_the_dos_once_that_is_not_at_work() {
    let blank = Image::blank(Geometry::STANDARD, Name::BOOT);
    let mut machine =
        with_disk(Core::Own, config(Model::Pentagon, &delay(200_000), None), blank, false);
    machine.poke(0x9000, &[call_dos(ROUTINE), vec![0x18, 0xFE]].concat());
    machine.set_registers(Registers { pc: 0x9000, ..at_origin() });
    machine.run_frame();

    machine.press_magic_button().unwrap();

    machine.run_until(0x0066, 5).unwrap();
    let sp = machine.registers().sp;
    assert_eq!((machine.peek(0x2000), machine.peek_word(sp)), (MARK, 0x9009));
    assert!(machine.run_until(0x0066, 5).is_err(), "one press is one interrupt");
}

#[test]
fn the_magic_button_says_why_nothing_could_be_saved() {
    use MagicButtonError::*;
    let config = || config(Model::Sinclair48, &[], None);
    let blank = || Image::blank(Geometry::STANDARD, Name::BOOT);
    for (mut machine, error) in [
        (Machine::bare(Model::Sinclair48), NoInterface),
        (with_disk(Core::Rustzx, config(), blank(), false), NeedsOwnCore),
        (machine_with(Core::Own, config()), NoDisk),
        (with_disk(Core::Own, config(), blank(), true), WriteProtected),
        (with_disk(Core::Own, config(), Image::zeroed(Geometry::STANDARD), false), NoRoom(192)),
    ] {
        assert_eq!(machine.press_magic_button(), Err(error));
    }
}

#[test]
fn a_rom_of_the_wrong_size_is_refused() {
    let mut config = config(Model::Pentagon, &[], None);
    config.dos.as_mut().unwrap().rom.pop();
    assert_eq!(Machine::new(config).err(), Some(ConfigError::DosRomSize(16_383)));
}
