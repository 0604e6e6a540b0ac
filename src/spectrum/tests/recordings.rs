//! Playing RZX files that are put together here from the format's specification, and making them.

use super::rig::*;
use super::tapes::{LD_BYTES, block};
use crate::spectrum::formats::{Loaded, read_rzx, write_z80};
use crate::spectrum::{Core, Key, Machine, Model, Registers, Snapshot, Tape};

/// Stores what it reads from port FE at HL and on: four fetches to a pass.
const READER: &[u8] = &[0xDB, 0xFE, 0x77, 0x23, 0x18, 0xFA];
const AS_BEFORE: &[u8] = b"\x04\0\xFF\xFF";

fn rzx_block(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id][..], &(body.len() as u32 + 5).to_le_bytes(), body].concat()
}

fn snapshot_block(snapshot: Snapshot) -> Vec<u8> {
    let z80 = write_z80(&snapshot.into());
    rzx_block(0x30, &[&b"\0\0\0\0z80\0"[..], &(z80.len() as u32).to_le_bytes(), &z80].concat())
}

fn input_block(frames: &[&[u8]]) -> Vec<u8> {
    rzx_block(0x80, &[&(frames.len() as u32).to_le_bytes()[..], &[0; 9], &frames.concat()].concat())
}

fn rzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [&b"RZX!\0\x0D\0\0\0\0"[..], &blocks.concat()].concat()
}

fn reader(hl: u16) -> Snapshot {
    let registers = Registers { hl, ..at_origin() };
    Snapshot { registers, ..program(Model::Sinclair48, READER) }
}

/// The machine once the replay has ended.
fn play(rzx: &[u8]) -> Machine {
    let file = read_rzx(rzx).unwrap().value;
    let mut machine = Machine::assemble(file.hardware, Core::Own, None, None).unwrap();
    machine.load_file(&file).unwrap();
    while machine.replay().unwrap().is_playing {
        machine.run_frame();
    }
    machine
}

#[test]
fn a_frame_lasts_for_its_fetches_and_supplies_its_inputs() {
    let machine = play(&rzx(&[
        snapshot_block(reader(0x9000)),
        input_block(&[b"\x08\0\x02\0ab", b"\x04\0\x01\0c", AS_BEFORE]),
        rzx_block(0x21, b"a signature"),
        input_block(&[b"\x04\0\x01\0d"]),
    ]));
    assert_eq!((machine.peek_bytes(0x9000, 6), machine.frames()), (b"abccd\0".to_vec(), 4));
    assert_eq!(machine.replay().unwrap().out_of_step_at, None);
}

#[test]
fn each_frame_but_the_first_begins_with_an_interrupt() {
    // The handler at 9000 is INC E; EI; RET, and the program halts for ever.
    let mut snapshot = program(Model::Sinclair48, &[HALT, 0x18, 0xFD]);
    snapshot.registers = Registers { iff1: true, iff2: true, im: 2, i: 0x90, ..at_origin() };
    snapshot.poke(0x9000, &[0x1C, EI, RET]);
    snapshot.poke(0x90FF, &[0x00, 0x90]);
    let mut machine =
        play(&rzx(&[snapshot_block(snapshot), input_block(&[&b"\x09\0\0\0"[..]; 4])]));
    // R counts each interrupt too.
    assert_eq!((machine.registers().de, machine.registers().r), (3, 4 * 9 + 3));
}

#[test]
fn a_later_snapshot_takes_over_between_two_frames() {
    let machine = play(&rzx(&[
        snapshot_block(reader(0x9000)),
        input_block(&[b"\x04\0\x01\0a"]),
        snapshot_block(reader(0x9001)),
        input_block(&[b"\x04\0\x01\0b"]),
    ]));
    assert_eq!((machine.peek_bytes(0x9000, 2), machine.frames()), (b"\0b".to_vec(), 2));

    let other = Snapshot { model: Model::Sinclair128, ..reader(0x9000) };
    let frames = input_block(&[b"\x04\0\x01\0a"]);
    let machine =
        play(&rzx(&[snapshot_block(reader(0)), frames.clone(), snapshot_block(other), frames]));
    assert_eq!((machine.model(), machine.peek(0x9000)), (Model::Sinclair128, b'a'));
}

#[test]
fn a_replay_says_at_which_frame_it_reads_too_much_or_too_little() {
    for wrong in [&b"\x08\0\x01\0b"[..], b"\x04\0\x02\0bc"] {
        let frames = input_block(&[b"\x04\0\x01\0a", AS_BEFORE, wrong, AS_BEFORE]);
        let mut machine = play(&rzx(&[snapshot_block(reader(0x9000)), frames]));
        assert_eq!(machine.take_replay_end().unwrap().out_of_step_at, Some(2));
    }
}

#[test]
fn a_recording_that_cannot_be_played_says_why() {
    let frames = input_block(&[b"\x04\0\x01\0a", AS_BEFORE]);
    let mut encrypted = frames.clone();
    encrypted[14] = 1;
    for (blocks, cause) in [
        (vec![frames.clone()], "snapshot that is not in it"),
        (vec![snapshot_block(reader(0)), encrypted], "encrypted"),
        (vec![snapshot_block(reader(0))], "no whole frame"),
    ] {
        let refusal = read_rzx(&rzx(&blocks)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let whole = rzx(&[snapshot_block(reader(0)), frames]);
    assert!(read_rzx(&whole[..whole.len() - 1]).unwrap().warnings[0].contains("after frame 1"));
}

#[test]
fn a_recording_repeats_the_run_and_does_not_change_it() {
    let programs: [&[u8]; 4] = [
        // Keys and the floating bus, summed between interrupts.
        &[EI, 0xDB, 0xFE, 0x80, 0x47, 0xDB, 0xFF, 0x81, 0x4F, 0x18, 0xF6],
        // Counts the times that an interrupt spoils the flags of LD A,I.
        &[EI, 0xED, 0x57, 0xEA, 0x01, 0x80, 0x04, 0x18, 0xF8],
        // Interrupts that are on only now and then, and rows of prefixes.
        &[EI, EI, 0x04, 0xF3, 0xDD, 0xFD, 0xDD, 0x23, 0x18, 0xF6],
        // A block from the tape, and then HALT.
        &[0xDD, 0x21, 0, 0x90, 0x11, 1, 0, 0x9F, 0x37, 0xCD, LD_BYTES as u8, 5, HALT, 0x18, 0xFD],
    ];
    for (model, code) in MODELS.into_iter().flat_map(|model| programs.map(|code| (model, code))) {
        let [mut recorded, mut plain] = [true, false].map(|records| {
            let mut machine = bare(model, Core::Own);
            machine.load_snapshot(&program(model, code)).unwrap();
            machine.set_registers(Registers { iy: 0x5C3A, ..at_origin() });
            machine.insert_tape(Tape { blocks: vec![block(0, b"x")] });
            if records {
                machine.start_recording().unwrap();
            }
            machine.run_frames(10);
            machine.set_key(Key::Space, true);
            machine.poke(0x9001, b"poked");
            machine.run_frames(10);
            machine
        });
        assert!(recorded.state() == plain.state(), "{model:?} {code:02X?}");

        let mut replayed = play(&recorded.stop_recording().unwrap());

        assert_eq!(replayed.replay().unwrap().out_of_step_at, None);
        assert_eq!(replayed.registers(), plain.registers(), "{model:?} {code:02X?}");
        assert!(replayed.snapshot().ram == plain.snapshot().ram);
    }
}

#[test]
fn fuzzed_recordings_are_refused_or_play() {
    let frames = input_block(&[b"\x08\0\x02\0ab", AS_BEFORE]);
    let mut machine = starting(crate::spectrum::Config::new(Model::Sinclair128), READER);
    machine.start_recording().unwrap();
    machine.run_frame();
    let creator = rzx_block(0x10, b"Fuse");
    let samples = [
        rzx(&[
            creator,
            snapshot_block(reader(0)),
            frames.clone(),
            snapshot_block(reader(1)),
            frames,
        ]),
        machine.stop_recording().unwrap(),
    ];
    crate::fuzz::run(&samples, |bytes| {
        let Ok(Loaded { value: file, .. }) = read_rzx(bytes) else { return };
        let mut machine = Machine::assemble(file.hardware, Core::Own, None, Some(8000)).unwrap();
        if machine.load_file(&file).is_ok() {
            machine.run_frames(3);
            assert!(machine.replay().unwrap().played <= 3);
        }
    });
}
