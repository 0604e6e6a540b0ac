//! Reset, set-up and the prompt.

use zxsnake::disk::File;

use crate::registers;
use crate::rig::*;

const CHANS: u16 = 0x5C4F;

pub fn at_the_prompt(rom: Rom, files: &[File]) -> Rig {
    let mut disk = blank_disk();
    for file in files {
        disk.add(file).unwrap();
    }
    let mut rig = Rig::starting(rom, Some(disk));
    rig.machine.run_frames(200);
    rig
}

pub fn enter_line(rig: &mut Rig, line: &str) {
    rig.machine.type_text(&format!("{line}\n")).unwrap();
    rig.machine.run_frames(12 * line.len() as u32 + 200);
    assert!(!rig.machine.is_typing());
}

/// In 48K BASIC, which has not heard of the DOS.
fn in_plain_basic() -> Rig {
    let mut rig = Rig::starting(rom_under_test(), Some(disk_running(&[])));
    let mut state = rig.machine.snapshot();
    state.dos_paged = false;
    rig.machine.load_snapshot(&state).unwrap();
    rig.machine.run_frames(100);
    assert_eq!(rig.machine.peek_word(CHANS), 0x5CB6);
    rig
}

#[test]
fn reset_runs_boot_in_the_state_that_programs_expect() {
    let mut rig = Rig::new();
    let words = [CHANS, PROG, 0x5C3D, 0x5CB2, 0x5C7B, 0x5C36, NEXT_SECTOR];
    assert_eq!(
        words.map(|variable| rig.machine.peek_word(variable)),
        [0x5D26, 0x5D3B, 0xFF54, 0xFF57, 0xFF58, 0x3C00, 0x0101]
    );
    let bytes = [0x5B00, 0x5C3B, 0x5CB6, 0x5CC2, 0x5CC8, 0x5D06, 0x5D0C, 0x5D17, 0x5D19];
    assert_eq!(
        bytes.map(|variable| rig.machine.peek(variable)),
        [0xAA, 0xC8, 0xF4, 0xC9, 0xFF, 9, 0xFF, 0xAA, 0]
    );
    let cpu = rig.machine.registers();
    assert_eq!((cpu.sp, cpu.iy, cpu.i, cpu.im, cpu.iff1), (0xFF40, 0x5C3A, 0x3F, 1, true));
    assert_eq!(rig.memory(0xFF58, 8), rig.memory(0x3E08, 8), "graphic A is the letter A");
}

#[test]
fn a_jump_to_0000_clears_memory_and_boots_again() {
    let mut rig = Rig::new();
    rig.machine.poke(DATA, &[1]);
    assert_eq!(rig.call(GATE, &[0x0000], registers! {}).sp, 0xFF40);
    assert_eq!(rig.machine.peek(DATA), 0);
}

#[test]
fn a_loader_goes_on_from_the_sector_after_its_program_and_five_bytes() {
    for (length, next) in [(250, 0x0101), (251, 0x0102), (256, 0x0102), (507, 0x0103)] {
        let padding = "x".repeat(length - program(&[PAUSE_LINE, "REM"]).len());
        let text = program(&[PAUSE_LINE, &format!("REM{padding}")]);
        // The marker and the autostart line are missing, and more sectors follow.
        let mut file =
            File::new("boot", b'B', length as u16, &[text, vec![0; 2000]].concat()).unwrap();
        file.length = length as u16;
        let mut disk = blank_disk();
        disk.add(&file).unwrap();
        assert_eq!(Rig::booted(rom_under_test(), disk).machine.peek_word(NEXT_SECTOR), next);
    }
}

#[test]
fn with_no_boot_or_no_disk_the_prompt_comes_up_without_complaint() {
    for disk in [Some(blank_disk()), None] {
        let mut rig = Rig::starting(rom_under_test(), disk);
        rig.machine.run_frames(250);
        rig.assert_shows("TR-DOS Ver 5.04T");
        rig.assert_shows("\n\nA>");
    }
}

#[test]
fn the_prompt_runs_commands_and_reports_on_them() {
    let hello = File::basic("hi", &program(&["PRINT \"hello\""]), None).unwrap();
    let mut rig = at_the_prompt(rom_under_test(), &[hello]);
    enter_line(&mut rig, "CAT");
    rig.assert_shows("A:hi      <B>  1");
    enter_line(&mut rig, "RUN \"hi\"");
    rig.assert_shows("hello\n");
    rig.assert_shows("0 OK, 10:1");

    let mut rig = at_the_prompt(rom_under_test(), &[]);
    enter_line(&mut rig, "LOAD \"absent\"");
    rig.assert_shows("No File(s)");
}

#[test]
fn the_default_drive_shows_in_the_prompt() {
    let mut rig = at_the_prompt(rom_under_test(), &[]);
    rig.insert(1, disk_running(&[]), false);
    enter_line(&mut rig, "*\"b:\"");
    rig.assert_shows("\nB>");
    enter_line(&mut rig, "CAT");
    rig.assert_shows("B:short");
}

#[test]
fn entry_3d21_makes_the_variables_once() {
    let mut rig = in_plain_basic();
    for _ in 0..2 {
        assert_eq!(rig.call(0x3D21, &[], registers! {}).hl, 0x5CC2);
        assert_eq!([CHANS, PROG].map(|variable| rig.machine.peek_word(variable)), [0x5D26, 0x5D3B]);
    }
    assert_eq!((rig.memory(0x5CC8, 4), rig.memory(0x5CFA, 4)), (vec![0xFF; 4], vec![0xFF; 4]));
    assert_eq!((rig.machine.peek(0x5CC2), rig.machine.peek(0x5D0C)), (0xC9, 0xFF));
}

#[test]
fn usr_15619_works_as_a_direct_command_with_no_set_up() {
    let mut rig = in_plain_basic();
    enter_line(&mut rig, "RANDOMIZE USR 15619: REM : LOAD \"short\" CODE");
    rig.assert_shows("0 OK");
    assert_eq!(rig.memory(50000, 300), pattern(300, 2));
}

#[test]
fn usr_15616_gives_the_prompt_and_return_goes_back() {
    let mut rig = in_plain_basic();
    enter_line(&mut rig, "RANDOMIZE USR 15616");
    rig.assert_shows("TR-DOS Ver 5.04T");
    enter_line(&mut rig, "RETURN");
    rig.assert_shows("0 OK");
    enter_line(&mut rig, "PRINT 6*7");
    rig.assert_shows("42");
}

#[test]
fn the_entries_work_from_their_second_byte_and_their_aliases() {
    let mut rig = Rig::new();
    rig.start(0x3D01, &[], registers! { iff1: true });
    rig.machine.run_frames(30);
    rig.assert_shows("A>");

    for entry in [0x3D04, 0x3D18, 0x3D1A] {
        let line = format!(r#"RANDOMIZE USR VAL "{entry}":REM:LOAD "short" CODE"#);
        let mut rig = Rig::before(&[&line], &[]);
        rig.go_on();
        assert_eq!(rig.memory(50000, 300), pattern(300, 2), "{entry:04X}");
    }
}
