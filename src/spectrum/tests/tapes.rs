//! Loading at once through the ROM, loading by pulses, and saving.

use crate::spectrum::{Config, Core, Machine, Model, Registers, Tape};

use super::rig::*;

pub const LD_BYTES: u16 = 0x0556;
const SA_BYTES: u16 = 0x04C2;
/// Where [`copy_loader`] puts its LD-BYTES.
pub const OWN_LOADER: u16 = 0x8556;
pub const BUFFER: u16 = 0x9000;

pub fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&[flag], data, &[checksum]].concat()
}

/// `1 PRINT "tape ok"`, which runs by itself.
fn basic_tape() -> Tape {
    let line = b"\x00\x01\x0B\x00\xF5\"tape ok\"\x0D";
    let header = b"\x00hello     \x0F\x00\x01\x00\x0F\x00";
    Tape { blocks: vec![block(0x00, header), block(0xFF, line)] }
}

/// Moves the ROM's loader to RAM, as many games do, where no trap can catch it.
fn copy_loader(machine: &mut Machine) {
    let mut code = machine.peek_bytes(LD_BYTES, 0xAF);
    for index in 2..code.len() {
        if matches!(code[index - 2..=index], [0xCD | 0xD2, _, 0x05]) {
            code[index] = 0x85;
        }
    }
    machine.poke(OWN_LOADER, &code);
}

pub fn with_tape(model: Model, core: Core, blocks: &[Vec<u8>]) -> Machine {
    let mut machine = starting_on(core, Config::new(model), &STAY);
    copy_loader(&mut machine);
    machine.insert_tape(Tape { blocks: blocks.to_vec() });
    machine
}

/// Calls a tape routine for `length` bytes at [`BUFFER`], with flag FF; carry chooses to load.
pub fn transfer(machine: &mut Machine, pc: u16, length: u16, carry: bool) -> Registers {
    let af = 0xFF00 | u16::from(carry);
    let registers = Registers { pc, af, ix: BUFFER, de: length, iy: 0x5C3A, ..at_origin() };
    machine.call(registers, 400).unwrap()
}

#[test]
fn autoload_has_the_program_running_within_a_few_frames() {
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        machine.insert_tape(basic_tape());
        machine.autoload_tape();
        machine.run_frames(10);
        assert_shows(&machine, "tape ok");
    }
}

#[test]
fn the_trap_ends_as_the_roms_own_code_does() {
    let good = block(0xFF, b"abcd");
    let mut corrupt = good.clone();
    corrupt[2] ^= 0x10;
    let cases = [
        ("good", good.clone(), 4, true),
        ("bad checksum", corrupt, 4, true),
        ("wrong flag", block(0x80, b"abcd"), 4, true),
        ("block too short", good.clone(), 9, true),
        ("block too long", good.clone(), 2, true),
        ("verify, same", block(0xFF, &[0; 4]), 4, false),
        ("verify, different", good, 4, false),
    ];
    for (case, block, length, load) in cases {
        let [trapped, played] = [LD_BYTES, OWN_LOADER].map(|loader| {
            let mut machine = with_tape(Model::Pentagon, Core::Own, std::slice::from_ref(&block));
            let Registers { af, ix, de, .. } = transfer(&mut machine, loader, length, load);
            (af & 1, ix, de, machine.peek_bytes(BUFFER, 10))
        });
        assert_eq!(trapped, played, "{case}");
        assert_eq!(trapped.0 == 1, matches!(case, "good" | "verify, same"), "{case}");
    }
}

#[test]
fn a_programs_own_loader_hears_pulses_in_real_time() {
    let data: Vec<u8> = (0..=255).collect();
    for (model, core) in BOARDS {
        let mut machine = with_tape(model, core, &[block(0xFF, &data)]);
        let after = transfer(&mut machine, OWN_LOADER, 256, true);
        assert_eq!(
            (after.af & 1, machine.peek_bytes(BUFFER, 256)),
            (1, data.clone()),
            "{model:?} on {core:?}"
        );
        // The pilot, then 258 bytes with as many ones as zeros, after at most two frames' wait.
        let t_states = 3223 * 2168 + 258 * 8 * (855 + 1710);
        assert!(machine.t_states().abs_diff(t_states) < 150_000, "{model:?} on {core:?}");
    }
}

#[test]
fn the_tape_waits_while_a_program_only_polls_the_keyboard() {
    let mut machine =
        with_tape(Model::Pentagon, Core::Own, &[block(0xFF, b"1"), block(0xFF, b"2")]);
    transfer(&mut machine, OWN_LOADER, 1, true);
    // XOR A; IN A,(FE); CPL; AND 1F; JR Z back.
    machine.poke(ORIGIN, &[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8]);
    machine.set_registers(at_origin());
    machine.run_frames(300);
    assert!(!machine.is_tape_playing());

    transfer(&mut machine, LD_BYTES, 1, true);
    assert_eq!(machine.peek(BUFFER), b'2');
    machine.rewind_tape();
    transfer(&mut machine, LD_BYTES, 1, true);
    assert_eq!(machine.peek(BUFFER), b'1');
}

#[test]
fn a_loaded_screen_appears_in_the_picture() {
    for (model, core) in BOARDS {
        let mut machine = with_tape(model, core, &[block(0xFF, &[0x12; 6912])]);
        let registers = Registers { pc: LD_BYTES, af: 0xFF01, ix: 0x4000, de: 6912, ..at_origin() };
        machine.call(Registers { iy: 0xB000, ..registers }, 2).unwrap();
        machine.set_registers(at_origin());
        machine.run_frames(2);
        assert_eq!(machine.picture().pixel(160, 120), 2, "{model:?} on {core:?}");
    }
}

#[test]
fn saved_bytes_come_out_as_a_block_with_flag_and_checksum() {
    for (model, core) in BOARDS {
        let mut machine = with_tape(model, core, &[]);
        machine.poke(BUFFER, b"abc");
        transfer(&mut machine, SA_BYTES, 3, false);
        assert_eq!(machine.take_saved_tape().blocks, [b"\xFFabc\x9F"], "{model:?} on {core:?}");
        assert_eq!(machine.take_saved_tape(), Tape::default());
    }
}

#[test]
fn a_program_saved_from_basic_verifies_and_loads_elsewhere() {
    let mut machine = Machine::bare(Model::Pentagon);
    enter(&mut machine, "1 PRINT \"tape ok\"\nSAVE \"hello\" LINE 1\ny");
    machine.run_frames(20);
    assert_eq!(machine.take_saved_tape(), basic_tape());
    enter(&mut machine, "\nVERIFY \"\"\n");
    assert_shows(&machine, "Program: hello");
    assert_shows(&machine, "0 OK");
}
