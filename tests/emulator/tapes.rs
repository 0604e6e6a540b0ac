//! Tapes of every kind, recordings, screens and cheats.

use serde_json::json;

use crate::common::Folder;
use crate::machines::{STAY, snapshot_of, tape_calling, tape_of};
use crate::{assert_shows, printing, run};

fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let parity = data.iter().fold(flag, |parity, byte| parity ^ byte);
    [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[parity]].concat()
}

fn code_file(address: u16, bytes: &[u8]) -> Vec<u8> {
    let words = [bytes.len() as u16, address, 0x8000].map(u16::to_le_bytes);
    [block(0, &[&b"\x03code      "[..], words.as_flattened()].concat()), block(0xFF, bytes)]
        .concat()
}

#[test]
fn a_tape_with_no_basic_loader_loads_as_what_it_is() {
    let folder = Folder::new();
    folder.write("screen.tap", code_file(0x4000, &[0x55; 6912]));
    run(&folder, "screen.tap --screenshot end.scr", 20, "");
    assert!(folder.read("end.scr") == [0x55; 6912]);

    // It reaches over where the stack is at first.
    folder.write("code.tap", code_file(65_000, &[42; 500]));
    assert_shows(&run(&folder, "code.tap", 150, "0 type PRINT PEEK 65499*2\\n"), "84");
    let notices = folder.succeed("code.tap --headless --frames 1").errors;
    assert!(notices.contains("RANDOMIZE USR 65000"), "{notices}");
}

#[test]
fn the_report_lists_the_tape_and_says_when_the_deck_gives_up() {
    let folder = Folder::new();
    // LOAD "x" CODE
    folder.write("half.tap", tape_of(b"\0\x0A\x06\0\xEF\"x\"\xAF\r"));

    let tape = &run(&folder, "half.tap --tape-speed real", 100, "")["tape"];

    assert_eq!((&tape["block"], &tape["playing"]), (&json!(1), &json!(true)));
    assert_eq!(tape["blocks"][0]["description"], "Program: program");
    assert_eq!(tape["blocks"][1]["bytes"], 12);
    let notices = folder.succeed("half.tap --headless --frames 500").errors;
    assert!(notices.contains("goes round") && notices.contains("still waits"), "{notices}");
}

#[test]
fn a_tape_that_crashes_the_128k_late_in_its_load_is_loaded_again_on_a_48k() {
    // Loads a block, and then resets unless the 48K's ROM is still there after an OUT to 7FFD.
    let load = [0xDD, 0x21, 0, 0x90, 0x11, 1, 0, 0x3E, 0xFF, 0x37, 0xCD, 0x56, 5];
    let needs_48k = [1, 0xFD, 0x7F, 0xAF, 0xED, 0x79, 0x3A, 1, 0, 0xFE, 0xAF, 0xC8, 0xC7];
    let tap = tape_calling(&[load, needs_48k].concat());
    let (header, program) = tap.split_at(21);
    // A pilot of ten seconds, and bits that are too quick to be loaded at once.
    let slow = b"\x11\x78\x08\x9B\x02\xDF\x02\xBC\x02\x40\x06\x80\x3E\x08\0\0\x03\0\0\xFF\x01\xFE";
    let folder = Folder::new();
    folder.write(
        "old.tzx",
        [b"ZXTape!\x1A\x01\x14\x10\0\0", header, b"\x10\0\0", program, slow].concat(),
    );

    let outcome = folder.succeed("old.tzx --headless --frames 1100");

    assert!(outcome.out.contains("alive") && outcome.out.contains("48k"), "{}", outcome.out);
    assert!(outcome.errors.contains("loaded again on a 48K"));

    // Some tapes mean to leave a 128K as USR 0 does.
    folder.write("usr0.tap", tape_calling(&[0xC7]));
    assert_eq!(run(&folder, "usr0.tap", 30, "")["machine"], "128k");
}

#[test]
fn a_run_is_recorded_and_played_to_its_end() {
    let folder = Folder::new();
    folder.write("hello.tap", tape_of(&printing("from tape")));
    let live = run(&folder, "hello.tap --machine 48k --rzx a.rzx", 120, "9 type PRINT 6*7\\n");
    assert_shows(&live, "42");

    let replay = folder.json("a.rzx --headless");

    assert_eq!((&replay["text"], &replay["registers"]), (&live["text"], &live["registers"]));
    assert_eq!(replay["replay"]["played"], replay["replay"]["frames"]);
    assert_eq!(folder.json("a.rzx --headless --frames 7")["replay"]["played"], 7);
    folder.assert_refused("a.rzx --headless --core rustzx", 1, "needs --core own");
    folder.assert_refused("hello.tap --headless", 2, "--frames");
    folder.assert_refused("run --headless --frames 1 --rzx hello.tap", 1, "not a recording");
}

#[test]
fn a_replay_that_falls_out_of_step_says_where_and_fails() {
    let rzx_block =
        |id: u8, body: &[u8]| [&[id][..], &(body.len() as u32 + 5).to_le_bytes(), body].concat();
    let snapshot =
        rzx_block(0x30, &[&b"\0\0\0\0sna\0\x1B\xC0\0\0"[..], &snapshot_of(&STAY)].concat());
    let frames = rzx_block(0x80, b"\x03\0\0\0\0\0\0\0\0\0\0\0\0\x09\0\0\0\x09\0\x01\0x\x09\0\0\0");
    let folder = Folder::new();
    folder.write("a.rzx", [&b"RZX!\0\x0C\0\0\0\0"[..], &snapshot, &frames].concat());

    let outcome = folder.run("a.rzx --headless");

    assert_eq!(outcome.status, Some(1));
    assert!(outcome.errors.contains("out of step at frame 1 of 3"), "{}", outcome.errors);
}

#[test]
fn a_screen_is_shown_as_it_is() {
    let folder = Folder::new();
    let screen: Vec<u8> = (0..6912).map(|at| (at % 251) as u8).collect();
    folder.write("picture.SCR", &screen);
    run(&folder, "picture.SCR --screenshot end.scr", 60, "");
    assert!(folder.read("end.scr") == screen);
}

#[test]
fn a_cheat_is_applied_to_a_snapshot_at_once_and_to_a_tape_once_it_has_loaded() {
    let folder = Folder::new();
    folder.write("game.pok", "NFuel\r\nZ 8 32769 7 0\r\nNLives\r\nZ  8 32769 256 3\r\nY");
    // LD A,3; JR $
    folder.write("game.sna", snapshot_of(&[0x3E, 3, 0x18, 0xFE]));
    let lives = |flags| run(&folder, flags, 1, "")["registers"]["af"].as_u64().unwrap() >> 8;
    let runs = ["game.sna", "game.sna --cheat 1", "game.sna game.pok --cheat liv=99"];
    assert_eq!(runs.map(lives), [3, 7, 99]);

    // PRINT AT NOT PI,NOT PI;"is ";PEEK VAL "32769": GO TO PI
    let watch = b"\xF5\xAC\xC3\xA7,\xC3\xA7;\"is \";\xBE\xB0\"32769\":\xEC\xA7\r";
    folder.write("game.tap", tape_of(&[&[0, 10, watch.len() as u8, 0][..], watch].concat()));
    let report = run(&folder, "game.tap --cheat fuel", 40, "");
    assert_shows(&report, "is 7");
    assert_eq!(report["cheats"][0], json!({"name": "Fuel", "asks_for_value": false, "on": true}));

    folder.assert_refused("game.sna --cheat lives --headless --frames 1", 1, "needs a value");
    folder.assert_refused("game.sna --cheat 3 --headless --frames 1", 1, "1 Fuel, 2 Lives");
    folder.assert_refused("game.pok --headless --frames 1", 1, "name it after its game");
}
