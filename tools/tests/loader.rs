//! The music loader on every kind of drive. `ZXSNAKE_DOS_ROM` names another ROM to try it under.

use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tools::asm::*;
use tools::generated::project_root;
use zxsnake::beta::{DriveMode, DriveSettings, Floppy, Interleave, Rpm};
use zxsnake::disk::{Geometry, Image, Name};
use zxsnake::spectrum::{Config, CpuSpeed, DosConfig, Machine, Model, Registers, Snapshot};

/// Most of this is contended on a Sinclair, and it begins and ends in the middle of a track.
const TARGET: u16 = 0x6180;
const FIRST_SECTOR: usize = 3 * 16 + 5;
const SECTORS: usize = 80;

static DISK: LazyLock<Image> = LazyLock::new(|| {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut disk = Image::blank(Geometry::STANDARD, Name::new("test").unwrap());
    for number in 16..Geometry::STANDARD.sectors() {
        disk.logical_sector_mut(number).unwrap().fill_with(|| random.random());
    }
    disk
});

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let mut asm = Asm::new(0xB200);
    z80! {
        /// Takes:    B, DE and HL as for `loader_read`
        /// Destroys: AF, BC, DE, HL
        proc with_music
            push bc : push de : push hl
            call loader_start
            pop hl : pop de : pop bc
            call loader_read
            push af : call loader_stop : pop af
            ret

        /// Destroys: everything
        proc with_the_rom
            ld c,5
            ei
            jp 0x3D13

        /// Destroys: F, HL
        proc on_sector
            ld hl,sectors : inc (hl)
            ret

        /// Stands in for the tune's sequencer, to count its frames without stopping the machine.
        /// Destroys: AF, BC, DE, HL
        proc count_frame
            ld hl,(frames) : inc hl : ld (frames),hl
            jp tune_advance

        data {
            sectors: db 0
            frames:  dw 0
        }
    }
    tools::loader::emit(&mut asm, 0xBC00, sym("on_sector"));
    asm.finish().unwrap()
});

#[derive(Clone, Copy, Debug)]
struct Case {
    model: Model,
    cpu_speed: CpuSpeed,
    drives: DriveSettings,
}

impl Case {
    fn new(mode: DriveMode, interleave: u8, rpm: Option<f64>) -> Self {
        let (interleave, rpm) =
            (Interleave::new(interleave).unwrap(), rpm.map(|x| Rpm::new(x).unwrap()));
        Self {
            model: Model::Pentagon,
            cpu_speed: CpuSpeed::Normal,
            drives: DriveSettings { mode, rpm, interleave },
        }
    }

    fn machine(self) -> Machine {
        let rom = std::env::var_os("ZXSNAKE_DOS_ROM")
            .map_or(project_root().join("roms/dos.rom"), Into::into);
        let dos =
            DosConfig { rom: std::fs::read(rom).unwrap(), landings: None, drives: self.drives };
        let config =
            Config { cpu_speed: self.cpu_speed, dos: Some(dos), ..Config::new(self.model) };
        let mut machine = Machine::new(config).unwrap();
        let now = machine.now();
        machine.beta_mut().unwrap().insert(now, 0, Floppy::new(DISK.clone(), false));
        machine
    }

    /// At the DOS prompt with the program in memory, the motor off and the head on cylinder 0.
    fn ready(self) -> Machine {
        static AT_THE_PROMPT: LazyLock<Snapshot> = LazyLock::new(|| {
            let mut machine =
                Case { model: Model::Sinclair48, ..Case::new(DriveMode::Instant, 1, None) }
                    .machine();
            machine.reset_into_dos();
            machine.run_frames(300);
            machine.poke(PROGRAM.origin, &PROGRAM.bytes);
            machine.poke(
                PROGRAM.address("ay_frame") + 1,
                &PROGRAM.address("count_frame").to_le_bytes(),
            );
            machine.snapshot()
        });
        let mut machine = self.machine();
        machine.load_snapshot(&AT_THE_PROMPT).unwrap();
        machine
    }
}

struct Load {
    failed: bool,
    seconds: f64,
    /// Frames of music played for each frame that passed.
    tempo: f64,
}

fn load(machine: &mut Machine, routine: &str, first_sector: usize, sectors: usize) -> Load {
    let registers = Registers {
        pc: PROGRAM.address(routine),
        hl: TARGET,
        de: (first_sector / 16 * 256 + first_sector % 16) as u16,
        bc: sectors as u16 * 256,
        iy: 0x5C3A,
        sp: 0xBC00,
        ..Registers::default()
    };
    machine.poke(PROGRAM.address("frames"), &[0, 0]);
    let start = machine.frames();
    let after = machine.call(registers, 1500).unwrap();
    let frames = (machine.frames() - start) as f64;
    let failed = routine == "with_music" && after.af & 1 == 1;
    let expected =
        (first_sector..).take(sectors).flat_map(|number| *DISK.logical_sector(number).unwrap());
    assert!(
        failed || expected.eq(machine.peek_bytes(TARGET, sectors * 256)),
        "the bytes are wrong"
    );
    Load {
        failed,
        seconds: frames * machine.model().frame_duration().as_secs_f64(),
        tempo: f64::from(machine.peek_word(PROGRAM.address("frames"))) / frames,
    }
}

fn check(case: Case) {
    let load = load(&mut case.ready(), "with_music", FIRST_SECTOR, SECTORS);
    println!("tempo {:.3} in {case:?}", load.tempo);
    assert!(!load.failed && load.seconds < 3.0, "{case:?} took {} s", load.seconds);
    assert!((0.95..1.05).contains(&load.tempo), "{case:?} has the tempo {}", load.tempo);
}

fn on_every_board(case: Case) -> [Case; 3] {
    [case, Case { cpu_speed: CpuSpeed::Turbo, ..case }, Case { model: Model::Sinclair128, ..case }]
}

/// With the speeds at which a turn is exactly ten frames of the Pentagon and of the 128K.
const SPEEDS: [f64; 6] = [285.0, 292.968_75, 293.0, 300.0, 300.126_92, 315.0];

#[test]
fn it_loads_in_time_with_the_tune_in_every_mode() {
    for mode in DriveMode::ALL {
        on_every_board(Case::new(mode, 2, None)).into_iter().for_each(check);
    }
    check(Case { model: Model::Sinclair48, ..Case::new(DriveMode::Normal, 1, Some(300.0)) });
}

#[test]
fn it_loads_in_time_with_the_tune_at_every_interleave() {
    for interleave in 1..=15 {
        check(
            on_every_board(Case::new(DriveMode::Normal, interleave, None))
                [usize::from(interleave % 3)],
        );
    }
}

#[test]
fn it_loads_in_time_with_the_tune_at_every_speed() {
    for rpm in SPEEDS {
        on_every_board(Case::new(DriveMode::Normal, 1, Some(rpm))).into_iter().for_each(check);
    }
}

#[test]
#[ignore = "2,000 loads take minutes"]
fn it_loads_in_time_with_the_tune_in_every_combination() {
    let speeds = SPEEDS.into_iter().chain([289.0, 297.0, 304.0, 310.0]).map(Some).chain([None]);
    for (mode, rpm) in speeds.flat_map(|rpm| DriveMode::ALL.map(|mode| (mode, rpm))) {
        (1..=15)
            .flat_map(|interleave| on_every_board(Case::new(mode, interleave, rpm)))
            .for_each(check);
    }
}

#[test]
fn on_a_spinning_disk_it_beats_the_rom_and_passes_16_kilobytes_a_second() {
    for interleave in [1, 2] {
        let [ours, roms] = ["with_music", "with_the_rom"].map(|routine| {
            let mut machine = Case::new(DriveMode::Normal, interleave, None).ready();
            load(&mut machine, "with_the_rom", 16, 1);
            SECTORS as f64 / 4.0 / load(&mut machine, routine, 16, SECTORS).seconds
        });
        println!("interleave {interleave}: {ours:.1} KB/s, and the ROM {roms:.1}");
        assert!(ours > roms.max(16.0), "{ours} KB/s against {roms} at interleave {interleave}");
    }
}

#[test]
fn it_crosses_the_whole_disk_on_the_slowest_drive_and_leaves_the_rom_in_step() {
    let mut machine = on_every_board(Case::new(DriveMode::Inhibited, 1, None))[1].ready();

    let far = load(&mut machine, "with_music", 158 * 16 + 14, 5);

    assert!(!far.failed && far.tempo > 0.95);
    assert_eq!(machine.peek_bytes(0x5CF4, 2), [3, 159]);
    assert_eq!(machine.peek(PROGRAM.address("sectors")), 5);
    load(&mut machine, "with_the_rom", 20, 2);
}

#[test]
fn it_gives_up_when_the_disk_is_taken_out() {
    let mut machine = Case::new(DriveMode::Normal, 1, None).ready();
    let now = machine.now();
    machine.beta_mut().unwrap().eject(now, 0);

    assert!(load(&mut machine, "with_music", FIRST_SECTOR, SECTORS).failed);
}
