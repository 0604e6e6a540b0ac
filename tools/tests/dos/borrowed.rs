//! Parts of the ROM that boot menus and protected loaders put together for themselves.

use zxsnake::disk::{File, Geometry, Image};
use zxsnake::spectrum::Registers;

use crate::registers;
use crate::rig::*;

const ERR_SP: u16 = 0x5C3D;
const E_LINE: u16 = 0x5C59;

fn some_registers() -> Registers {
    registers! { af: 0x1284, bc: 0x3456, de: 0x789A, hl: 0xBCDE }
}

/// AF, BC, DE, HL, the T-states and the fetches.
fn after(rig: &mut Rig, entry: u16, stack: &[u16]) -> ([u16; 4], u64, u8) {
    let cpu = rig.enter_with(entry, stack, some_registers());
    ([cpu.af, cpu.bc, cpu.de, cpu.hl], rig.t_states, cpu.r - 2)
}

#[test]
fn steps_of_a_chain_take_their_t_states_and_fetches() {
    let rig = &mut Rig::new();
    let returns = [0x01CF, 0x0211, 0x1051, 0x106D, 0x11A7, 0x135F, 0x20AE, 0x211D, 0x2134, 0x221A];
    for entry in returns.into_iter().chain([0x2A55, 0x3D7F]) {
        assert_eq!(after(rig, entry, &[]), ([0x1284, 0x3456, 0x789A, 0xBCDE], 10, 1), "{entry:X}");
    }
    assert_eq!(after(rig, 0x02C9, &[1]), ([1, 0x3456, 0x789A, 0xBCDE], 20, 2));
    assert_eq!(after(rig, 0x0514, &[1, 2]), ([0x1284, 2, 0x789A, 1], 30, 3));
    assert_eq!(after(rig, 0x2189, &[]), ([0x1284, 0x3455, 0x78CD, 0xBCDE], 24, 3));
}

#[test]
fn entry_0207_shows_is_dos_the_opcode_that_it_looks_for() {
    let mut rig = Rig::new();
    let mut is_push_de = |hl| high(rig.enter(0x0207, registers! { af: 0x93, hl: hl }).af) == 0xD5;
    assert_eq!([0x3F0B, 0x3F15].map(&mut is_push_de), [false, true]);
    assert_eq!(rig.t_states, 18);
}

/// With ENTRY on a program whose second line, at which it starts, prints `started`.
fn with_a_program_found() -> Rig {
    let lines = program(&["PRINT \"not \";", "PRINT \"started\"", PAUSE_LINE]);
    let mut rig = Rig::with_files(&[File::basic("other", &lines, Some(20)).unwrap()]);
    rig.function(0x08, registers! { af: 0x0300 });
    rig
}

fn tail(rig: &Rig) -> Vec<u8> {
    rig.memory(rig.machine.peek_word(E_LINE) - 1, 4)
}

#[test]
fn function_0e_leaves_a_programs_autostart_line_over_the_edit_line() {
    let mut rig = with_a_program_found();
    rig.function(0x0E, registers! {});
    assert_eq!(tail(&rig), [0x80, 0xAA, 20, 0]);
}

#[test]
fn a_boot_menu_can_make_the_buffer_load_a_program_and_start_it() {
    let mut rig = with_a_program_found();
    assert_eq!(after(&mut rig, 0x294A, &[]).0, [0x1284, 0x3456, 0x789A, 0xBCDE]);
    assert_eq!(rig.machine.peek_word(PROG), 0x5D3B + 257);
    rig.enter(0x2920, registers! {});
    assert_eq!(after(&mut rig, 0x2970, &[]).0, [0x1284, 0x3456, 0x789A, 0xBCDE]);
    assert_eq!((rig.machine.peek_word(PROG), tail(&rig)), (0x5D3B, vec![0x80, 0xAA, 20, 0]));
    rig.call(GATE, &[0x012A], registers! {});
    assert_eq!(rig.machine.screen_text()[0], "started");
}

#[test]
fn a_program_can_make_a_frame_of_its_own_and_leave_it_from_any_depth() {
    let mut rig = Rig::new();
    let err_sp = rig.machine.peek_word(ERR_SP);
    rig.machine.poke(0x5D1A, &[0x0201, DATA].map(u16::to_le_bytes).concat());
    rig.machine.poke(0x5D1F, &[0xFF]);
    rig.machine.poke(DATA, &STOP.to_le_bytes());
    rig.enter(0x021D, registers! {});
    assert_eq!([ERR_SP, DATA - 2].map(|at| rig.machine.peek_word(at)), [DATA - 2, 0x3D16]);
    rig.machine.poke(RESULT, &[3]);
    let cpu = rig.call(GATE, &[0x01D3], registers! {});
    assert_eq!((cpu.bc, cpu.sp, rig.machine.peek_word(ERR_SP)), (3, DATA + 2, err_sp));
}

#[test]
fn entry_3d4c_makes_the_variables_or_with_the_stack_in_the_rom_jumps_away() {
    let mut rig = Rig::new();
    rig.call(0x3D4C, &[], registers! {});
    assert_eq!(rig.machine.peek_word(PROG), 0x5D3B + 112);
    // The BASIC ROM has 95CD at 0FB6.
    rig.machine.set_registers(registers! { pc: 0x3D4C, sp: 0x0FBA });
    rig.machine.run_until(0x95CD, 2).unwrap();
}

#[test]
fn entry_3d1e_and_a_command_with_no_rem_return_with_no_fault() {
    let mut rig = Rig::new();
    assert_eq!(rig.call(0x3D1E, &[], registers! { bc: 0x1234 }).bc, 0);
    let mut rig = Rig::before(&[r#"PRINT USR VAL "15619""#], &[]);
    assert_eq!((rig.go_on(), rig.screen().trim()), (0, "0"));
}

#[test]
fn entry_0047_boots_again() {
    let mut rig = Rig::new();
    assert_eq!(rig.call(GATE, &[0x0047], registers! {}).sp, 0xFF40);
}

#[test]
fn entry_2007_formats_in_the_order_at_hl() {
    let mut rig = Rig::new();
    rig.machine.poke(DATA, &Vec::from_iter(1..=16));
    rig.machine.poke(0x5CD8, &[1]);
    rig.function(0x02, registers! { af: 0x0200 });
    rig.write_port(COMMAND, 0xF4);
    rig.enter(0x2007, registers! { bc: 0x7F, de: 1, hl: DATA });
    assert_eq!(rig.sectors(32, 16), [0; 4096]);
}

#[test]
fn entries_3f15_and_3f39_try_the_sector_again() {
    for entry in [0x3F15, 0x3F39] {
        let mut rig = Rig::new();
        rig.function(0x02, registers! { af: 0x0100 });
        rig.machine.poke(0x5CFE, &[0x80, 3, 0x00, high(DATA)]);
        rig.enter(entry, registers! { af: 0x0400, bc: 0x0400, de: 0x0200 });
        assert_eq!(rig.memory(DATA, 256), rig.sectors(16 + 3, 1), "{entry:04X}");
    }
}

#[test]
fn a_mode_2_interrupt_finds_ffff_in_the_rom() {
    let mut rig = Rig::new();
    rig.machine.poke(0x4000, &[0xFF]);
    for i in (0x08..=0x0E).chain([0x16, 0x3F]).chain(0x33..=0x3B) {
        rig.start(GATE, &[0x3DFD], registers! {});
        rig.machine.run_until(0x3DFD, 2).unwrap();
        let cpu = rig.machine.registers();
        rig.machine.set_registers(Registers { i, im: 2, iff1: true, ..cpu });
        rig.machine.run_until(0xFFFF, 3).unwrap();
        assert_eq!(rig.machine.registers().sp, cpu.sp - 2, "I = {i:02X}");
    }
}

/// Protected disks start by this, with a system sector that is long enough to run over the channels.
#[test]
fn a_disk_that_is_not_tr_dos_is_reported_on_channel_k_while_the_buffer_exists() {
    let mut rig = Rig::starting(rom_under_test(), Some(Image::zeroed(Geometry::STANDARD)));
    let has_buffer = |rig: &Rig| rig.machine.peek_word(PROG) == 0x5D3B + 257;
    while !has_buffer(&rig) {
        assert!(rig.machine.frames() < 200);
        rig.machine.run_frame();
    }
    rig.machine.poke(0x5D26 + 257, &STOP.to_le_bytes());
    rig.machine.run_until(STOP, 200).unwrap();
    assert!(has_buffer(&rig));
}

#[test]
fn a_command_passes_the_rest_of_its_line() {
    let line = r#"RANDOMIZE USR VAL "15619":PRINT "run":REM:LOAD "short" CODE"#;
    let mut rig = Rig::before(&[line], &[]);
    assert_eq!((rig.go_on(), rig.screen().trim()), (0, ""));
}

#[test]
fn a_spelled_out_word_may_follow_a_string_variable() {
    let mut rig = Rig::before(&["LET a$=\"short\"", &dos_line("LOAD a$code")], &[]);
    assert_eq!((rig.go_on(), rig.memory(50000, 300)), (0, pattern(300, 2)));
}
