//! Each kind of block, against the pulses that its format's specification gives it.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::*;
use crate::spectrum::Cassette;
use crate::spectrum::tape::{Playhead, Pulse};

const DATA: [u8; 4] = [0xFF, 1, 2, 0xFC];
const TAP_BLOCK: [u8; 6] = [4, 0, 0xFF, 1, 2, 0xFC];
const STANDARD: &[u8] = b"\x10\xE8\x03\x04\0\xFF\x01\x02\xFC";
/// The pulse that closes the last one, at the tape's end or before a pause.
const CLOSING: i64 = 3500;

fn tzx(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat()
}

fn with_length(start: &[u8], body: &[u8]) -> Vec<u8> {
    [start, &(body.len() as u32).to_le_bytes(), body].concat()
}

fn pzx(chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let chunks = chunks.iter().flat_map(|(tag, body)| with_length(tag.as_bytes(), body));
    with_length(b"PZXT", &[1, 0]).into_iter().chain(chunks).collect()
}

fn csw_2(runs: &[u8]) -> Vec<u8> {
    let header = b"\x02\0\xB8\x88\0\0\0\0\0\0\x02\0\x01sixteen letters!x";
    [csw::SIGNATURE, header, &zlib(runs)].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

/// A TZX block of one pulse.
fn pulse(length: u8) -> [u8; 4] {
    [0x13, 1, length, 0]
}

/// The lengths as far as the first stop, with the low ones negative.
fn play(tape: &Cassette, is_48k: bool) -> impl Iterator<Item = i64> {
    let mut head = Playhead::default();
    std::iter::from_fn(move || match head.next(tape, is_48k) {
        Pulse::Signal(length) | Pulse::Silence(length) => {
            Some(if head.is_high { i64::from(length) } else { -i64::from(length) })
        }
        Pulse::Stop => None,
    })
}

fn pulses(file: &[u8]) -> Vec<i64> {
    play(&read_tape(file).unwrap().value, false).collect()
}

fn lengths(file: &[u8]) -> Vec<i64> {
    pulses(file).into_iter().map(i64::abs).collect()
}

fn listing(file: &[u8]) -> Vec<(String, usize)> {
    let tape = read_tape(file).unwrap().value;
    tape.entries().iter().map(|entry| (entry.description.clone(), entry.bytes)).collect()
}

#[test]
fn a_tap_keeps_its_whole_blocks_when_cut_short() {
    let whole = TAP_BLOCK.repeat(2);
    assert_eq!(write_tap(&read_tap(&whole).unwrap().value), whole);
    let cut = read_tap(&whole[..10]).unwrap();
    assert_eq!(cut.value.blocks, [DATA]);
    assert!(cut.warnings[0].contains("after block 1"));
    assert_eq!(read_tap(&[0; 100]).unwrap_err(), FormatError::Unrecognised);
}

#[test]
fn a_standard_block_has_the_roms_pulses() {
    let played = pulses(&tzx(&[b"\x10\x02\0\x01\0\x80"]));
    assert!(played[..3223].iter().all(|length| length.abs() == 2168));
    let zeros = [855, -855].repeat(7);
    assert_eq!(played[3223..], [&[667, -735, 1710, -1710][..], &zeros, &[CLOSING, -3500]].concat());
    assert_eq!(lengths(&tzx(&[b"\x10\0\0\x01\0\x7F"]))[8062..8064], [2168, 667]);
}

#[test]
fn turbo_blocks_and_their_pieces_play_as_they_say() {
    let turbo = b"\x11\x09\0\x03\0\x04\0\x01\0\x02\0\x02\0\x02\0\0\x01\0\0\x40";
    let pieces: [&[u8]; 3] =
        [b"\x12\x09\0\x02\0", b"\x13\x02\x03\0\x04\0", b"\x14\x01\0\x02\0\x02\0\0\x01\0\0\x40"];
    for file in [tzx(&[turbo]), tzx(&pieces)] {
        assert_eq!(pulses(&file), [-9, 9, -3, 4, -1, 1, -2, 2, -CLOSING]);
    }
}

#[test]
fn a_direct_recording_gives_levels_and_leaves_the_last_one_standing() {
    let file =
        tzx(&[b"\x15\x4F\0\0\0\x03\x01\0\0\xA0", &pulse(5), b"\x2B\x01\0\0\0\x01", &pulse(6)]);
    assert_eq!(pulses(&file), [79, -79, 79, 5, 6, -CLOSING]);
}

#[test]
fn generalized_data_plays_its_runs_and_then_its_symbols() {
    let sizes = b"\0\0\x01\0\0\0\x02\x01\x04\0\0\0\x01\x04";
    let pilot = b"\0\x09\0\0\0\0\x03\0";
    // An edge, no edge, low and high, in the order 1, 3, 0, 2.
    let data = b"\0\x01\0\x01\x02\0\x02\x03\0\x03\x04\0\x72";
    let file = tzx(&[&with_length(b"\x19", &[&sizes[..], pilot, data].concat())]);
    assert_eq!(pulses(&file), [-9, 9, -9, -2, 4, -1, -3, CLOSING]);
}

#[test]
fn a_recording_keeps_time_in_either_version_and_in_a_tzx() {
    let runs = [1, 2, 0, 0, 1, 0, 0];
    // At 35,000 samples a second, each is 100 T-states.
    let in_tzx = with_length(b"\x18", &[&b"\0\0\xB8\x88\0\x01\x03\0\0\0"[..], &runs].concat());
    for file in [csw_2(&runs), tzx(&[&in_tzx])] {
        assert_eq!(pulses(&file), [-100, 200, -25_600, CLOSING]);
    }
    let second = [csw::SIGNATURE, b"\x01\x01\x44\xAC\x01\x01\0\0\0", &[1; 44_100]].concat();
    assert_eq!(pulses(&second)[0], 79);
    assert_eq!(lengths(&second).iter().sum::<i64>(), 3_500_000 + CLOSING);
}

#[test]
fn a_pzx_gives_each_chunk_its_own_level() {
    let file = pzx(&[
        ("PULS", b"\0\0\x04\x80\x09\0\x01\x80\x01\x80\0\0"),
        ("WHAT", b"skipped"),
        ("DATA", b"\x02\0\0\x80\x07\0\x01\x02\x01\0\x02\0\x03\0\x40"),
        ("PAUS", b"\x08\0\0\x80"),
        ("STOP", b"\0\0"),
        ("PULS", b"\x05\0"),
    ]);
    assert_eq!(pulses(&file), [9, -9, 9, -9, 65_536, 1, -2, 3, -7, 8]);
}

#[test]
fn a_pzx_at_the_roms_speed_has_blocks_that_load_at_once() {
    let data =
        [&b"\x20\0\0\x80\xB1\x03\x02\x02\x57\x03\x57\x03\xAE\x06\xAE\x06"[..], &DATA].concat();
    let file = pzx(&[("PULS", b"\x97\x8C\x78\x08\x9B\x02\xDF\x02"), ("DATA", &data)]);
    assert!(read_tape(&file).unwrap().value.rom_blocks().eq([&DATA[..]]));
}

#[test]
fn loops_jumps_and_calls_are_followed() {
    let looped = tzx(&[b"\x24\x03\0", &pulse(1), b"\x25", &pulse(2)]);
    assert_eq!(lengths(&looped), [1, 1, 1, 2, CLOSING]);
    let calls = b"\x26\x02\0\xFE\xFF\xFC\xFF";
    let called = tzx(&[b"\x23\x05\0", &pulse(1), b"\x27", &pulse(2), b"\x27", calls, &pulse(3)]);
    assert_eq!(lengths(&called), [2, 1, 3, CLOSING]);
    // What is jumped over can still be wound to.
    assert_eq!(lengths(&tzx(&[b"\x23\x02\0", &pulse(1), &pulse(2)])), [2, 1, CLOSING]);
}

#[test]
fn a_tzx_that_loops_for_ever_is_stopped_with_a_message() {
    let file = tzx(&[&pulse(1), &pulse(2), b"\x23\xFF\xFF"]);
    assert_eq!(lengths(&file), [1, 2, CLOSING]);
    assert!(read_tape(&file).unwrap().warnings[0].contains("loops for ever from block 2"));
    let refusal = read_tape(&tzx(&[b"\x23\0\0"])).unwrap_err().to_string();
    assert!(refusal.contains("loops for ever"), "{refusal}");
    let long_loop = [&b"\x24\xFF\xFF"[..], &pulse(1), b"\x25"].concat();
    assert!(read_tape(&tzx(&[&long_loop.repeat(9)])).unwrap().warnings[0].contains("is stopped"));
}

#[test]
fn a_stop_for_the_48k_is_passed_by_a_128k() {
    let file = tzx(&[&pulse(1), b"\x2A\0\0\0\0", &pulse(2), b"\x20\0\0", &pulse(3)]);
    let tape = read_tape(&file).unwrap().value;
    assert!(play(&tape, true).eq([-1, CLOSING]));
    assert!(play(&tape, false).eq([-1, 2, -CLOSING]));
}

#[test]
fn descriptions_and_unknown_blocks_are_skipped_by_their_length() {
    let file = tzx(&[
        b"\x32\x04\x00\x01\x00\x01x\x33\x01abc\x4C\x03\0\0\0abc\x16\x01\0\0\0c",
        STANDARD,
        b"\x35sixteen letters!\x01\x00\x00\x00c\x40\0\x01\0\0z",
        &tzx(&[STANDARD]),
    ]);
    let loaded = read_tape(&file).unwrap();
    assert!(loaded.value.rom_blocks().eq([&DATA[..]; 2]) && loaded.warnings.is_empty());
    assert!(read_tape(&file[..file.len() - 1]).unwrap().warnings[0].contains("cut short"));
}

#[test]
fn the_listing_names_files_and_gathers_the_pieces_of_a_block() {
    let header = b"\x10\xE8\x03\x13\0\0\x03\x16\x01\x01pic    \0\x1B\0\x40\0\x80\0";
    let pure_data = b"\x14\x01\0\x02\0\x08\x05\0\x02\0\0ab";
    let file = tzx(&[
        b"\x30\x08Side\r\x1B A",
        header,
        &pulse(1),
        pure_data,
        b"\x21\x04Lock",
        pure_data,
        pure_data,
        b"\x22\x20\0\0",
    ]);
    let expected = [
        ("Side ? A", 0),
        ("Bytes: pic 16384,6912", 19),
        ("Pure data", 2),
        ("Lock", 4),
        ("Stop the tape", 0),
    ];
    assert_eq!(listing(&file), expected.map(|(text, bytes)| (text.to_owned(), bytes)));
}

#[test]
fn a_recording_that_unpacks_too_far_is_refused() {
    let refusal = read_tape(&csw_2(&vec![1; 17 << 20])).unwrap_err().to_string();
    assert!(refusal.contains("over 16 MiB"), "{refusal}");
}

fn play_if_accepted(bytes: &[u8]) {
    let Ok(Loaded { value: tape, .. }) = read_tape(bytes) else { return };
    assert!(!tape.entries().is_empty());
    assert!(play(&tape, false).take(1000).all(|length| length != 0));
    let mut head = Playhead::default();
    while head.find_rom_bytes(&tape).is_some() && head.step < 3 {}
    assert!(head.elapsed(&tape) <= tape.length());
}

#[test]
fn fuzzed_taps_survive_being_written() {
    crate::fuzz::run(&[[&[19, 0, 0][..], &[1; 18], &TAP_BLOCK].concat()], |bytes| {
        let Ok(Loaded { value: tape, .. }) = read_tap(bytes) else { return };
        assert_eq!(read_tap(&write_tap(&tape)).unwrap().value.blocks, tape.blocks);
    });
}

#[test]
fn fuzzed_tzx_files_are_refused_or_play() {
    let symbols = b"\0\0\x01\0\0\0\x01\x01\x04\0\0\0\x01\x02\0\x09\0\0\x03\0\0\x01\0\x01\x02\0\x70";
    let samples = [
        tzx(&[
            b"\x30\x02hi\x33\x01abc\x2A\0\0\0\0",
            STANDARD,
            b"\x20\0\0\x28\x05\0\x01\x01\0\x01a",
        ]),
        tzx(&[b"\x11\x09\0\x03\0\x04\0\x01\0\x02\0\x02\0\x02\0\0\x01\0\0\x40\x12\x09\0\x02\0"]),
        tzx(&[b"\x15\x4F\0\0\0\x03\x01\0\0\xA0\x21\x01g\x14\x01\0\x02\0\x02\0\0\x01\0\0\x40\x22"]),
        tzx(&[b"\x24\x03\0", &pulse(1), b"\x25\x26\x01\0\x02\0\x23\x03\0", &pulse(2), b"\x27"]),
        tzx(&[&with_length(b"\x19", symbols)]),
        tzx(&[&with_length(b"\x18", b"\0\0\xB8\x88\0\x01\x03\0\0\0\x01\x02\0\0\x01\0\0")]),
    ];
    crate::fuzz::run(&samples, play_if_accepted);
}

#[test]
fn fuzzed_pzx_files_are_refused_or_play() {
    let sample = pzx(&[
        ("PULS", b"\0\0\x04\x80\x09\0\x01\x80\x01\x80\0\0"),
        ("DATA", b"\x02\0\0\x80\x07\0\x01\x02\x01\0\x02\0\x03\0\x40"),
        ("PAUS", b"\x08\0\0\x80"),
        ("BRWS", b"here"),
        ("STOP", b"\x01\0"),
    ]);
    crate::fuzz::run(&[sample], play_if_accepted);
}

#[test]
fn fuzzed_csw_files_are_refused_or_play() {
    let runs = [9, 9, 0, 0, 0x40, 0, 0, 20, 20, 10];
    let version_1 = [csw::SIGNATURE, b"\x01\x01\x44\xAC\x01\x01\0\0\0", &runs].concat();
    crate::fuzz::run(&[version_1, csw_2(&runs)], play_if_accepted);
}
