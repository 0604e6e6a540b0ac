//! The tool that compares two ROMs, and the comparison of the routines that are open throughout.

use tools::dos::{self, OPEN_ROUTINES};
use tools::dos_comparison::calls::{self, Call};
use tools::dos_comparison::survey::{self, Failure, Verdict};
use tools::dos_comparison::{Program, Roms};
use zxsnake::disk::{File, Image};
use zxsnake::spectrum::{DosConfig, Registers};

use crate::registers;
use crate::rig::*;

/// An address at which our ROM has nothing.
const GAP: u16 = 0x1F0A;

/// Its `boot` calls the entry, loads `long` and halts.
fn disk_calling(entry: u16) -> Image {
    let [low, high] = entry.to_le_bytes();
    // CALL $+4; RET; LD HL,entry; PUSH HL; JP GATE
    let call = [0xCD, 0x04, 0x90, 0xC9, 0x21, low, high, 0xE5, 0xC3, 0x2F, 0x3D];
    let lines = [
        &dos_line(r#"LOAD "call" CODE"#),
        r#"RANDOMIZE USR VAL "36864""#,
        &dos_line(r#"LOAD "long" CODE"#),
        r#"RANDOMIZE USR VAL "36875""#,
    ];
    let mut disk = disk_running(&lines);
    disk.add(&File::code("call", DATA, &[&call[..], &[0xF3, 0x76]].concat()).unwrap()).unwrap();
    disk
}

/// Our ROM stands in for the genuine one, with `INC E; RET` at `address`.
fn roms_differing_at(address: u16) -> Roms {
    let mut rom = our_rom().to_vec();
    rom[address.into()..][..2].copy_from_slice(&[0x1C, 0xC9]);
    Roms::against(rom).unwrap()
}

#[test]
fn the_first_return_that_differs_is_named_with_what_differs() {
    let disk = disk_calling(0x01CF);
    let findings = calls::compare(&Program::all_on(&disk)[0], &roms_differing_at(0x01CF));
    let [finding] = &findings[..] else { panic!("{} findings", findings.len()) };
    assert_eq!(finding.call, Call::Entry(0x01CF));
    let what: Vec<_> = finding.differences.iter().map(|difference| &difference.what).collect();
    assert_eq!(what, ["DE", "F", "time"]);
    assert_eq!(finding.differences[2].to_string(), "time           28 T, R + 4 | 24 T, R + 3");
}

#[test]
fn a_survey_fails_a_program_that_needs_an_entry() {
    let disk = disk_calling(GAP);
    let verdict =
        survey::judge(&Program::all_on(&disk)[0], &roms_differing_at(GAP), |_, run| run());
    // `boot` and `call` have a sector each, and `long` has 36.
    let failure = Failure { sectors: 2, genuine_sectors: 38, unsupported_entries: vec![GAP] };
    assert_eq!(verdict, Verdict::Fails(failure));
}

/// What a call leaves, if it returns. A short one must also take the same time.
fn outcome(rig: &Rig, dos: &DosConfig, entry: u16, trial: u16) -> Option<impl PartialEq + use<>> {
    let mut rig = Rig { machine: rig.machine.copy_with_dos_rom(dos).unwrap(), t_states: 0 };
    if trial.is_multiple_of(2) {
        rig.start_seek(3)
    } else {
        rig.command_sector(0x80, 2)
    }
    let af = [0x0100, 0x0841, 0x0285, 0x3CC4][usize::from(trial)];
    let registers = registers! { af: af, bc: 0x017F + (trial << 8), de: 0x0101 + trial, hl: DATA };
    rig.start(GATE, &[STOP + 4, STOP + 3, STOP + 2, STOP + 1, entry], registers);
    let began = rig.machine.t_states();
    rig.machine.run_until_any(STOP..=STOP + 4, 70).then_some(())?;
    let t_states = Some(rig.machine.t_states() - began).filter(|&t_states| t_states <= 300);
    let cpu = rig.machine.registers();
    let cpu = Registers { r: t_states.map_or(0, |_| cpu.r), ..cpu };
    let memory = [(0x5CC2, 64), (0x5D06, 26), (DATA, 300)].map(|(at, len)| rig.memory(at, len));
    Some((cpu, t_states, memory, rig.read_port(TRACK), rig.read_port(SECTOR), rig.head()))
}

#[test]
#[ignore = "needs a genuine ROM in ZXSNAKE_DOS_ROM"]
fn each_instruction_of_an_open_routine_is_an_entry_of_the_genuine_rom() {
    assert!(rom_under_test() != our_rom(), "ZXSNAKE_DOS_ROM is not set");
    let Roms { genuine, ours } = Roms::against(rom_under_test().to_vec()).unwrap();
    let mut rig = Rig::new();
    rig.machine.poke(0x4010, &[0x83, 0x3C]);
    rig.machine.poke(0x5CD8, &[1]);
    rig.machine.poke(0x5CFE, &[0x80, 0, 0x00, high(DATA)]);
    rig.machine.poke(STOP, &[1; 8]);
    let landings = dos::config().unwrap().landings.unwrap().into_iter();
    let entries = landings.filter(|at| OPEN_ROUTINES.iter().any(|routine| routine.contains(at)));
    let differs = |&entry: &u16| {
        (0..4).any(|trial| {
            outcome(&rig, &genuine, entry, trial) != outcome(&rig, &ours, entry, trial)
        })
    };
    let wrong: Vec<u16> = entries.filter(differs).collect();
    assert!(wrong.is_empty(), "{wrong:04X?}");
}
