//! The deck's motor: what starts it, stops it and sends it round.

use super::rig::*;
use super::tapes::{BUFFER, LD_BYTES, OWN_LOADER, block, transfer, with_tape};
use crate::spectrum::formats::read_tape;
use crate::spectrum::{Config, Core, Machine, Model, Registers, Tape, TapeEvent, TapeSpeed};

fn with_numbers(numbers: &[u8]) -> Machine {
    let blocks: Vec<_> = numbers.iter().map(|&number| block(0xFF, &[number])).collect();
    with_tape(Model::Pentagon, Core::Own, &blocks)
}

fn insert_tzx(machine: &mut Machine, blocks: &[&[u8]]) {
    let file = [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat();
    machine.insert_cassette(read_tape(&file).unwrap().value.into());
}

/// Runs `code` from [`ORIGIN`] for so many frames.
fn start(machine: &mut Machine, code: &[u8], frames: u32) {
    machine.poke(ORIGIN, code);
    machine.set_registers(Registers { iy: 0x5C3A, ..at_origin() });
    machine.run_frames(frames);
}

fn next_number(machine: &mut Machine, loader: u16) -> u8 {
    assert_eq!(transfer(machine, loader, 1, true).af & 1, 1);
    machine.peek(BUFFER)
}

/// Asks `loader` for a block with flag 01, until it has one.
fn asking_for_ever(loader: u16) -> Vec<u8> {
    let [low, high] = loader.to_le_bytes();
    let ask = [0xDD, 0x21, 0x00, 0x90, 0x11, 1, 0, 0x3E, 1, 0x37, 0xCD, low, high, 0x30, 0xF1];
    [&ask[..], &[0xF3], &STAY].concat()
}

#[test]
fn the_deck_starts_for_a_loader_of_any_shape_and_not_for_a_wait_for_a_key() {
    let programs: [(&str, bool, &[u8]); 9] = [
        (
            "IN E,(C); BIT 6,E",
            true,
            &[0x01, 0xFE, 0x7F, 0xED, 0x58, 0xCB, 0x73, 0x28, 0xFA, 0x18, 0xF8],
        ),
        ("RLA; RLA; JR NC", true, &[0xDB, 0xFE, 0x17, 0x17, 0x30, 0xFA, 0x18, 0xF8]),
        ("IN F,(C); JP PE", true, &[0x01, 0xFE, 0xFF, 0xED, 0x70, 0xEA, 0x03, 0x80, 0x18, 0xF9]),
        ("a sampler, by INIR", true, &[0x21, 0x00, 0x90, 0x01, 0xFE, 0x00, 0xED, 0xB2, 0x18, 0xF6]),
        ("any key", false, &[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8]),
        ("a key, kept in memory", false, &[0xDB, 0xFE, 0x32, 0x00, 0x90, 0x1F, 0x38, 0xF8]),
        ("keys, kept twice", false, &[0x2C, 0xCB, 0xA5, 0x26, 0x90, 0xDB, 0xFE, 0x77, 0x18, 0xF6]),
        (
            "a key, read until it is steady",
            false,
            &[0x01, 0xFE, 0xFE, 0xED, 0x50, 0xED, 0x78, 0xBA, 0x20, 0xF9, 0x18, 0xF7],
        ),
        ("a key, beside AND 40", false, &[0xDB, 0xFE, 0x1F, 0x38, 0xFB, 0xE6, 0x40]),
    ];
    for (model, core) in [BOARDS[0], BOARDS[1], BOARDS[3]] {
        for (name, is_loader, code) in programs {
            let mut machine = with_tape(model, core, &[block(0xFF, b"1")]);
            start(&mut machine, code, 3);
            assert_eq!(machine.is_tape_playing(), is_loader, "{name}, {model:?} on {core:?}");
        }
    }
}

#[test]
fn a_wait_for_a_key_that_calls_code_in_another_bank_is_no_loader() {
    const PAGE_IN_BANK_1: [u8; 7] = [0x01, 0xFD, 0x7F, 0x3E, 0x11, 0xED, 0x79];
    #[rustfmt::skip]
    let rest = [
        0xCD, 0x00, 0xC0,       // CALL C000
        0x3E, 0x10, 0xED, 0x79, // page bank 0 in
        0x06, 0x40, 0xDB, 0xFE, // LD B,64; IN A,(FE)
        0x10, 0xFC, 0x18, 0xEA, // DJNZ; JR to the start
    ];
    let mut machine = with_tape(Model::Sinclair128, Core::Own, &[block(0xFF, b"1")]);
    // At C000, bank 0 has a loader, and bank 1 only returns.
    machine.poke(0xC000, &[0xDB, 0xFE, 0x17, 0x17, 0x30, 0xFA, 0x18, 0xF8]);
    start(&mut machine, &[&PAGE_IN_BANK_1[..], &STAY].concat(), 1);
    machine.poke(0xC000, &[0xC9]);
    start(&mut machine, &[&PAGE_IN_BANK_1[..], &rest].concat(), 40);
    assert!(!machine.is_tape_playing());
}

#[test]
fn a_block_that_played_to_nobody_is_not_missed() {
    for rest in [0, 60, 500] {
        let mut machine = with_numbers(&[1, 2, 3]);
        assert_eq!(next_number(&mut machine, OWN_LOADER), 1);
        start(&mut machine, &STAY, rest);
        assert_eq!(machine.tape_position().is_playing, rest < 500);
        assert_eq!(next_number(&mut machine, OWN_LOADER), 2, "after {rest} frames");
    }
}

#[test]
fn a_program_reads_on_in_a_block_of_which_the_rom_took_the_start() {
    // The second byte passes for the checksum. Then comes the ROM's loop for bytes, in its copy.
    let mut machine = with_tape(Model::Pentagon, Core::Own, &[vec![0xFF, 1, 0xFE, 7, 8, 0x0F]]);
    let after = transfer(&mut machine, LD_BYTES, 1, true);
    let ld_marker = OWN_LOADER + (0x05C8 - LD_BYTES);
    let rest = Registers { pc: ld_marker, de: 2, af_alt: 0x0041, iff1: false, ..after };
    assert_eq!(machine.call(rest, 5).unwrap().af & 1, 1);
    assert_eq!(machine.peek_bytes(BUFFER, 3), [1, 7, 8]);
}

#[test]
fn the_rom_hears_a_block_that_is_not_at_its_own_speed() {
    let mut machine = with_numbers(&[]);
    // A pilot of 2,000, and bits of 700 and 1,600.
    let timing = b"\x11\xD0\x07\x9B\x02\xDF\x02\xBC\x02\x40\x06\xB8\x0B\x08\0\0\x03\0\0";
    insert_tzx(&mut machine, &[timing, &block(0xFF, &[5]), b"\x10\0\0\x03\0", &block(0xFF, &[6])]);
    assert_eq!(next_number(&mut machine, LD_BYTES), 5);
    let frames = machine.frames();
    assert_eq!(next_number(&mut machine, LD_BYTES), 6);
    assert!(frames > 80 && machine.frames() - frames < 2);
}

#[test]
fn the_tape_runs_on_while_a_loader_rejects_what_it_hears() {
    let mut machine = with_numbers(&[]);
    // A pause, four seconds of a tone that is too high for a pilot, and a block.
    let other = b"\x20\x64\0\x12\xF4\x01\x60\x6D\x20\xE8\x03\x10\0\0\x03\0";
    insert_tzx(&mut machine, &[b"\x12\xF4\x01\x01\0", other, &block(1, b"a")]);
    start(&mut machine, &asking_for_ever(OWN_LOADER), 550);
    assert_eq!(machine.peek(BUFFER), b'a');
}

#[test]
fn the_tape_goes_round_for_a_block_that_is_behind() {
    for loader in [LD_BYTES, OWN_LOADER] {
        let mut machine = with_tape(Model::Pentagon, Core::Own, &[block(1, b"a"), block(2, b"b")]);
        machine.wind_tape(1);
        start(&mut machine, &asking_for_ever(loader), 700);
        assert_eq!(machine.peek(BUFFER), b'a');
        assert_eq!(machine.take_tape_event(), Some(TapeEvent::WentRound));
    }
}

#[test]
fn the_deck_gives_up_on_a_block_that_is_not_there_until_another_tape_is_in() {
    for loader in [LD_BYTES, OWN_LOADER] {
        let mut machine = with_numbers(&[1]);
        start(&mut machine, &asking_for_ever(loader), 700);
        assert_eq!(machine.take_tape_event(), Some(TapeEvent::GaveUp));
        machine.run_frames(100);
        assert!(!machine.tape_position().is_playing && machine.take_tape_event().is_none());

        machine.insert_tape(Tape { blocks: vec![block(1, b"b")] });
        machine.run_frames(300);
        assert_eq!(machine.peek(BUFFER), b'b');
    }
}

#[test]
fn the_rom_waiting_at_an_empty_deck_is_told_of_once() {
    let mut machine = with_numbers(&[]);
    start(&mut machine, &asking_for_ever(LD_BYTES), 60);
    assert_eq!(machine.take_tape_event(), Some(TapeEvent::NoTape));
    machine.run_frames(200);
    assert_eq!(machine.take_tape_event(), None);
}

#[test]
fn by_hand_it_plays_to_nobody_as_far_as_a_stop_block_and_stays_stopped_for_a_loader() {
    let mut machine = with_numbers(&[]);
    let standard = |number| [&b"\x10\xE8\x03\x03\0"[..], &block(0xFF, &[number])].concat();
    insert_tzx(&mut machine, &[&standard(1), &standard(2), b"\x20\0\0", &standard(3)]);
    machine.play_tape();
    machine.run_frames(400);
    let position = machine.tape_position();
    assert_eq!((position.block, position.is_playing, position.elapsed.as_secs()), (3, false, 6));

    start(&mut machine, &asking_for_ever(OWN_LOADER), 10);
    machine.stop_tape();
    machine.run_frames(100);
    assert!(!machine.tape_position().is_playing);
}

#[test]
fn at_real_speed_the_roms_load_takes_its_time_and_is_heard() {
    let config = Config { sound_rate: Some(48_000), ..Config::new(Model::Pentagon) };
    let mut machine = starting(config, &STAY);
    machine.insert_tape(Tape { blocks: vec![block(0xFF, &[9])] });
    machine.set_tape_speed(TapeSpeed::Real);
    assert_eq!(next_number(&mut machine, LD_BYTES), 9);

    // A second of the pilot tone, whose edges are 2,168 T-states apart.
    let second = &machine.take_samples()[24_000..72_000];
    let edges = second.windows(2).filter(|pair| (pair[0][0] < 0) != (pair[1][0] < 0)).count();
    assert!(edges.abs_diff(3_500_000 / 2168) <= 1, "{edges}");
}
