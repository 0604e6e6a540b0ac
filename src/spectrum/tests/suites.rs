//! Other authors' test programs, and their published results. `docs/accuracy.md` lists the files
//! that the folder `ZXSNAKE_SUITES` must hold.

use crate::spectrum::formats::{read_tap, read_z80};
use crate::spectrum::{Core, Hardware, Key, Machine, Model, Picture};
use crate::z80::tests::rig::suite_path;

use super::rig::assert_shows;

const SINCLAIRS: [Model; 2] = [Model::Sinclair48, Model::Sinclair128];
/// The ROM's count of lines that may scroll before it asks.
const SCR_CT: u16 = 0x5C8C;

fn read(name: &str) -> Vec<u8> {
    std::fs::read(suite_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn playing(model: Model, tape: &str, frames: u32) -> Machine {
    let mut machine = Machine::bare(model);
    machine.insert_tape(read_tap(&read(tape)).unwrap().value);
    machine.autoload_tape();
    machine.run_frames(frames);
    machine
}

fn tap(machine: &mut Machine, key: Key) {
    for (is_down, frames) in [(true, 3), (false, 12)] {
        machine.set_key(key, is_down);
        machine.run_frames(frames);
    }
}

/// Runs until the screen shows `last`, and gives every different row that it has shown.
fn rows_until(machine: &mut Machine, last: &str, most_frames: u64) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    while !rows.iter().any(|row| row.contains(last)) {
        assert!(machine.frames() < most_frames, "{last:?} never came: {rows:#?}");
        machine.poke(SCR_CT, &[0xFF]);
        machine.run_frames(100);
        for row in machine.screen_text() {
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
    }
    rows
}

/// Compares our picture with a published one, whose paper begins at 48 and `top` once it is scaled
/// to 352 pixels across. Palettes differ, so brightness is left out.
fn assert_looks_like(machine: &Machine, name: &str, top: usize) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(read(name)));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let (scale, samples) = (info.width as usize / 352, info.color_type.samples());
    for (index, colour) in machine.picture().pixels().iter().enumerate() {
        let (x, y) = (index % Picture::WIDTH, index / Picture::WIDTH);
        let (column, row) = (x + 48 - Picture::PAPER_LEFT, y + top - Picture::PAPER_TOP);
        let pixel = &bytes[scale * (row * info.line_size + column * samples)..];
        let [red, green, blue] = [0, 1, 2].map(|part| u8::from(pixel[part] > 100));
        assert_eq!(colour & 7, green << 2 | red << 1 | blue, "{name} at {x}, {y}");
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn all_six_programs_of_z80test_pass() {
    for name in ["full", "doc", "flags", "docflags", "ccf", "memptr"] {
        let mut machine = playing(Model::Sinclair48, &format!("z80{name}.tap"), 0);
        rows_until(&mut machine, "0 OK,", 100_000);
        assert_shows(&machine, "all tests passed");
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn zexall_passes() {
    let mut machine = playing(Model::Sinclair48, "zexall.tap", 0);
    let rows = rows_until(&mut machine, "Tests complete", 1_500_000);

    assert!(!rows.iter().any(|row| row.contains("CRC")), "{rows:#?}");
    assert!(rows.iter().filter(|row| row.contains("OK")).count() >= 67, "{rows:#?}");
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn fusetest_passes() {
    // A 48K skips the two that page.
    for (model, count) in SINCLAIRS.into_iter().zip([10, 12]) {
        let rows = playing(model, "fusetest.tap", 900).screen_text();
        assert_eq!(rows.iter().filter(|row| row.ends_with("passed")).count(), count, "{rows:#?}");
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn timing_tests_48k_passes_all_37_without_the_kempstons() {
    let snapshot = read_z80(&read("timing_tests_48k_v1_0.z80")).unwrap().value.snapshot;
    let passes = |number: u32, attached| {
        let standard = Hardware::standard(Model::Sinclair48);
        let hardware = Hardware { joystick: attached, mouse: attached, ..standard };
        let mut machine = Machine::assemble(hardware, Core::Own, None, None).unwrap();
        machine.load_snapshot(&snapshot).unwrap();
        machine.type_text(&format!("{number}\n")).unwrap();
        machine.run_frames(600);
        let text = machine.screen_text().join("\n");
        text.contains(&format!("Test {number} ")) && text.contains("Complete 100% Pass")
    };

    assert_eq!((1..=37).find(|&number| !passes(number, false)), None);
    assert!(!passes(37, true), "it expects a floating bus at every odd port");
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn floatspy_finds_each_ula() {
    for (model, ula) in SINCLAIRS.into_iter().zip(["48K", "128K"]) {
        let mut machine = playing(model, "floatspy.tap", 500);
        tap(&mut machine, Key::T);
        rows_until(&mut machine, " for ULA ", 40_000);
        machine.run_frames(50);
        assert_shows(&machine, &format!("Floating bus  OK  for ULA {ula}"));
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn halt2int_gives_the_published_early_counts() {
    let published = [
        "0C 0C 0C 0C 0C 0C 44 43 45 45 45 45 44 43 44 44 44 44 1C 0B 0C 0C 0C 0C 5D 5D 5F 5F 5F 5F",
        "3D 3C 3D 3D 3D 3D 3D 3C 3D 3D 3D 3D 3D 3C 3D 3E 3D 3C 3D 3C 3D 3E 3D 3C",
    ];
    let tapes = ["halt2int.tap", "halt2int128.tap"];
    for ((model, tape), expected) in SINCLAIRS.into_iter().zip(tapes).zip(published) {
        let text = playing(model, tape, 900).screen_text().join(" ");
        let counts = text.split(' ').filter_map(|word| word.split_once('/')?.1.get(6..));

        assert!(text.starts_with("Float: Early    HALT: Early"), "{text}");
        assert_eq!(counts.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn eihalt_and_minfo_measure_the_frame_and_its_interrupt() {
    let published = [(69_888, "110E", 32), (70_908, "114D", 36)];
    for (model, (frame, count, interrupt)) in SINCLAIRS.into_iter().zip(published) {
        let eihalt = playing(model, "eihalt.tap", 900);
        assert_shows(&eihalt, &format!("Passed ({count})EI/HALT at INT: Passed (00)"));
        let minfo = playing(model, "minfo.tap", 900);
        assert_shows(&minfo, &format!("time: {frame}EI is prefix: yesINT time: {interrupt}"));
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn stimes_line_goes_after_the_first_contended_t_state() {
    for (model, presses) in SINCLAIRS.into_iter().zip([0, 14_361 - 14_335]) {
        let mut machine = playing(model, "stime.tap", 300);
        let last_seen = 14_335 + presses;
        for (t, is_seen) in [(last_seen, true), (last_seen + 1, false)] {
            for _ in 0..100 {
                if machine.screen_text()[3] != t.to_string() {
                    tap(&mut machine, Key::Q);
                }
            }
            let is_red = machine.picture().pixel(Picture::PAPER_LEFT, Picture::PAPER_TOP) == 2;
            assert_eq!((machine.screen_text()[3].clone(), is_red), (t.to_string(), is_seen));
        }
    }
}

#[test]
#[ignore = "needs ZXSNAKE_SUITES"]
fn the_picture_tests_match_the_published_pictures_in_every_pixel() {
    for (model, tape, picture, top) in [
        (Model::Sinclair48, "btime.tap", "btime_48.png", 63),
        (Model::Sinclair128, "btime.tap", "btime_128.png", 62),
        (Model::Sinclair128, "ptime.tap", "ptime_128.png", 62),
        (Model::Sinclair48, "ula48.tap", "ula48.png", 64),
        (Model::Sinclair128, "ula128.tap", "ula128.png", 63),
        (Model::Pentagon, "pent128.tap", "pent128.png", 80),
    ] {
        assert_looks_like(&playing(model, tape, 500), picture, top);
    }
}
