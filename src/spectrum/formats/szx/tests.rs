//! The files here are laid out by hand from the format's description.

use super::layout::CREATOR_HEADER;
use super::zlib::{Unpacker, compress};
use super::*;
use crate::beta::Floppy;
use crate::disk::{Geometry, Image, Name};
use crate::spectrum::formats::Loaded;
use crate::spectrum::*;

fn chunk(id: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [id, &(data.len() as u32).to_le_bytes()[..], data].concat()
}

/// Each register's bytes are their offsets, and each bank is full of its number.
fn szx(machine: u8, flags: u8, banks: impl IntoIterator<Item = u8>, more: &[Vec<u8>]) -> Vec<u8> {
    let mut cpu: Vec<u8> = (0..37).collect();
    cpu[26..35].copy_from_slice(&[1, 0, 2, 0x10, 0x27, 0, 0, 0, 1]);
    let bank = |n| chunk(b"RAMP", &[&[1, 0, n], &compress(&[n; BANK_SIZE])[..]].concat());
    let banks: Vec<_> = banks.into_iter().map(bank).collect();
    let header = [b'Z', b'X', b'S', b'T', 1, 4, machine, flags];
    [&header[..], &chunk(b"Z80R", &cpu), &banks.concat(), &more.concat()].concat()
}

fn sinclair_48(more: &[Vec<u8>]) -> Loaded<SnapshotFile> {
    read_szx(&szx(1, 1, [5, 2, 0], more)).unwrap()
}

fn machine_for(file: &SnapshotFile) -> Machine {
    let rom = vec![0; BANK_SIZE];
    let dos = DosConfig { rom, landings: None, drives: Default::default() };
    Machine::assemble(file.hardware, Core::Own, file.needs_dos().then_some(dos), None).unwrap()
}

#[test]
fn every_register_and_option_of_a_48k_is_read() {
    let ay = [&[2, 7][..], &[9; 16]].concat();
    let Loaded { value: file, warnings } = sinclair_48(&[
        chunk(b"SPCR", &[3, 0, 0, 0x18, 0, 0, 0, 0]),
        chunk(b"KEYB", &[1, 0, 0, 0, 3]),
        chunk(b"AY\0\0", &ay),
        chunk(b"COVX", &[0x42, 0, 0, 0]),
    ]);
    let mut machine = machine_for(&file);
    machine.load_file(&file).unwrap();

    #[rustfmt::skip]
    let registers = Registers {
        af: 0x0100, bc: 0x0302, de: 0x0504, hl: 0x0706, af_alt: 0x0908, bc_alt: 0x0B0A,
        de_alt: 0x0D0C, hl_alt: 0x0F0E, ix: 0x1110, iy: 0x1312, sp: 0x1514, pc: 0x1716, i: 24,
        r: 25, iff1: true, iff2: false, im: 2,
    };
    let standard = Hardware::standard(Model::Sinclair48);
    let (ay, covox, issue_2, late_timings, joystick, mouse) =
        (true, true, true, true, false, false);
    let hardware = Hardware { ay, covox, issue_2, late_timings, joystick, mouse, ..standard };
    assert_eq!((machine.registers(), machine.hardware(), warnings), (registers, hardware, vec![]));
    assert_eq!((machine.t_states(), file.joystick), (10_000, Some(JoystickKind::Sinclair)));
    assert_eq!([0x4000, 0x8000, 0xC000].map(|address| machine.peek(address)), [5, 2, 0]);
    let again = machine.snapshot_file();
    assert_eq!((again.cpu.memptr, again.cpu.after_ei), (0x2423, true));
    assert_eq!((again.port_fe, again.covox, again.snapshot.ay.selected), (0x1B, 0x42, 7));
}

#[test]
fn a_pentagon_1024_resumes_in_its_high_bank_with_its_disk_under_the_head() {
    let image = Image::blank(Geometry::STANDARD, Name::BOOT);
    let disk = [&[7, 0, 0, 0, 1, 40, 0][..], &compress(&image.to_trd())].concat();
    let more = [
        chunk(b"SPCR", &[0, 0xE1, 0, 0, 0, 0, 0, 0]),
        chunk(b"B128", &[5, 0, 0, 0, 2, 0x2D, 40, 9, 0, 0]),
        chunk(b"BDSK", &disk),
    ];
    let file = read_szx(&szx(14, 0, 0..64, &more)).unwrap().value;
    let mut machine = machine_for(&file);

    machine.load_file(&file).unwrap();

    assert!(file.floppies() == [None, Some(Floppy::new(image, true)), None, None]);
    assert_eq!(machine.peek(0xC000), 57);
    let (now, beta) = (machine.now(), machine.beta_mut().unwrap());
    let panel = beta.panel();
    assert_eq!((panel.drive, panel.cylinder, panel.side, panel.light), (1, 40, 1, true));
    assert_eq!([0x3F, 0x5F].map(|port| beta.read(now, port)), [40, 9]);
}

#[test]
fn a_tzx_inside_is_wound_to_its_block_and_a_file_that_is_only_named_is_not_opened() {
    let block = b"\x10\0\0\x02\0\xFF\xFF";
    let tzx = [&b"ZXTape!\x1A\x01\x14\x30\x01a"[..], block, block].concat();
    let tape = |flags, data: &[u8]| chunk(b"TAPE", &[&[2, 0, flags], &[0; 25][..], data].concat());

    let inside = sinclair_48(&[tape(1, &tzx)]).value;
    let named = sinclair_48(&[tape(0, b"C:\\games\\a\x1B.tap\0")]);

    assert_eq!((inside.tape.rom_blocks().count(), inside.tape_block), (2, 2));
    assert_eq!(named.warnings, ["its tape a?.tap is not in it; name that file after it"]);
}

#[test]
fn hardware_that_is_not_emulated_is_named_if_it_is_switched_on() {
    let more = [chunk(b"IF1\0", &[1; 40]), chunk(b"MDRV", &[]), chunk(b"ZXPR", &[0, 0])];

    let warnings = sinclair_48(&[&more[..], &[chunk(b"MFCE", &[0, 0])]].concat()).warnings;

    let expected =
        "it was made with a Multiface and an Interface 1, which zxsnake does not emulate";
    assert_eq!(warnings, [expected]);
}

#[test]
fn a_file_that_cannot_run_says_why() {
    let bomb = chunk(b"TAPE", &[&[0, 0, 3][..], &[0; 25], &compress(&vec![0; 17 << 20])].concat());
    for (file, cause) in [
        (szx(10, 0, 0..8, &[]), "Scorpion"),
        (szx(5, 0, 0..8, &[chunk(b"SPCR", &[0, 0, 1, 0])]), "all-RAM"),
        (szx(2, 0, 0..7, &[]), "memory is missing"),
        (szx(2, 0, 0..8, &[])[..100].to_vec(), "cut short"),
        (szx(2, 0, 0..8, &[bomb]), "unpacks to more"),
    ] {
        let refusal = read_szx(&file).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// A file of ours in the middle of a tape and some typing: all that comes before the JSON of its
/// own part, that JSON, and the chunks that follow.
fn our_own() -> [Vec<u8>; 3] {
    let mut machine = machine_for(&read_szx(&szx(7, 0, 0..8, &[])).unwrap().value);
    machine.insert_tape(Tape { blocks: vec![vec![0xFF; 9]] });
    machine.type_text("PRINT 1").unwrap();
    machine.run_frames(3);
    let file = write_szx(&machine.snapshot_file()).unwrap();
    let end = 16 + u32::from_le_bytes(*file[12..].first_chunk().unwrap()) as usize;
    let (start, packed) = file[..end].split_at(16 + CREATOR_HEADER + 10);
    let json = Unpacker::default().unpack(packed, true, 1 << 20).unwrap();
    [start.to_vec(), json, file[end..].to_vec()]
}

fn joined(start: &[u8], json: &[u8], rest: &[u8]) -> Vec<u8> {
    [&start[..8], &chunk(b"CRTR", &[&start[16..], &compress(json)].concat()), rest].concat()
}

#[test]
fn our_own_part_from_a_later_version_is_left_out_with_a_warning() {
    let [mut start, json, rest] = our_own();
    assert!(read_szx(&joined(&start, &json, &rest)).unwrap().value.is_exact());
    start[16 + CREATOR_HEADER + 8] += 1;

    let Loaded { value, warnings } = read_szx(&joined(&start, &json, &rest)).unwrap();

    assert!(!value.is_exact() && warnings[0].contains("a later zxsnake"));
}

fn run_if_accepted(bytes: &[u8]) {
    let Ok(Loaded { value: file, .. }) = read_szx(bytes) else { return };
    let mut machine = machine_for(&file);
    match machine_for(&file).into_exact_state(&file).unwrap() {
        Some(state) => machine.restore(state),
        None => machine.load_file(&file).unwrap(),
    }
    machine.run_frame();
    assert!(read_szx(&write_szx(&machine.snapshot_file()).unwrap()).is_ok());
}

#[test]
fn fuzzed_szx_files_are_refused_or_run() {
    let devices = [
        chunk(b"B128", &[5, 0, 0, 0, 2, 0x2D, 40, 9, 0, 0]),
        chunk(b"BDSK", b"\x01\0\0\0\0\0\x01SINCLAIR\0"),
        chunk(b"TAPE", &[&[0, 0, 1][..], &[0; 25], b"\x02\0\xFF\xFF"].concat()),
        chunk(b"JOY\0", &[0; 6]),
    ];
    crate::fuzz::run(&[szx(1, 0, [5, 2, 0], &devices), szx(7, 0, 0..8, &[])], run_if_accepted);
}

#[test]
fn fuzzed_json_in_our_own_part_is_refused_or_runs() {
    let [start, json, rest] = our_own();
    crate::fuzz::run(&[json], |json| run_if_accepted(&joined(&start, json, &rest)));
}
