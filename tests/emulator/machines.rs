//! Tapes, snapshots, scripts and recordings.

use std::io::Cursor;

use crate::common::Folder;
use crate::{assert_shows, printing, run};

/// A TAP of a BASIC program that starts at line 10.
pub fn tape_of(program: &[u8]) -> Vec<u8> {
    let length = (program.len() as u16).to_le_bytes();
    let header = [b"\0\0program   ", &length[..], &[10, 0], &length].concat();
    let block = |bytes: Vec<u8>| {
        let parity = bytes.iter().fold(0, |parity, byte| parity ^ byte);
        [&(bytes.len() as u16 + 1).to_le_bytes()[..], &bytes, &[parity]].concat()
    };
    [block(header), block([&[0xFF], program].concat())].concat()
}

/// A 48K SNA that runs `code` at 8000, with a red border and interrupts off.
pub fn snapshot_of(code: &[u8]) -> Vec<u8> {
    let mut header = [0; 27];
    header[23..].copy_from_slice(&[0xFE, 0x7F, 1, 2]);
    let mut memory = vec![0; 0xC000];
    memory[0x3FFF] = 0x80;
    memory[0x4000..][..code.len()].copy_from_slice(code);
    [&header[..], &memory].concat()
}

pub const STAY: [u8; 2] = [0x18, 0xFE];

#[test]
fn a_tape_starts_by_its_name_alone_on_every_machine() {
    let folder = Folder::new();
    folder.write("hello.tap", tape_of(&printing("from tape")));

    for (flag, model) in [("", "128k"), (" --machine 48k", "48k"), (" --cpu 7", "pentagon")] {
        let report = run(&folder, &format!("hello.tap{flag}"), 30, "");

        assert_shows(&report, "from tape");
        assert_eq!((&report["machine"], &report["frames"]), (&model.into(), &30.into()));
    }
}

/// A tape that calls `code`, and then prints "alive".
pub fn tape_calling(code: &[u8]) -> Vec<u8> {
    let remark = [&[0, 1, code.len() as u8 + 2, 0, 0xEA], code, b"\r"].concat();
    // RANDOMIZE USR VAL "23760": PRINT "alive"
    let call = b"\xF9\xC0\xB0\"23760\":\xF5\"alive\"\r";
    tape_of(&[&remark[..], &[0, 10, call.len() as u8, 0], call].concat())
}

#[test]
fn a_tape_that_crashes_from_the_menu_is_loaded_in_a_way_that_suits_it() {
    // LD A,(5B00); OR A; RET Z; RST 0: the 128 editor keeps its paging code there.
    let needs_printer_buffer = [0x3A, 0x00, 0x5B, 0xB7, 0xC8, 0xC7];
    // LD BC,7FFD; XOR A; OUT (C),A; LD A,(1); CP AF; RET Z; RST 0: only a 48K keeps its ROM.
    let needs_48k = [1, 0xFD, 0x7F, 0xAF, 0xED, 0x79, 0x3A, 1, 0, 0xFE, 0xAF, 0xC8, 0xC7];
    let folder = Folder::new();
    for (code, model, notice) in
        [(&needs_printer_buffer[..], "128k", "from 48 BASIC"), (&needs_48k, "48k", "on a 48K")]
    {
        folder.write("old.tap", tape_calling(code));

        let report = run(&folder, "old.tap", 30, "");

        assert_shows(&report, "alive");
        assert_eq!(report["machine"], model);
        assert!(folder.succeed("old.tap --headless --frames 1").errors.contains(notice));
    }
    let named = folder.succeed("old.tap --machine 128k --headless --frames 1");
    assert!(named.out.contains("128k") && named.errors.contains("may need another --machine"));
}

#[test]
fn a_snapshot_decides_the_machine_unless_one_is_named() {
    let folder = Folder::new();
    folder.write("still.sna", snapshot_of(&STAY));

    assert_eq!(run(&folder, "still.sna", 1, "")["machine"], "48k");
    assert_eq!(run(&folder, "still.sna --machine pentagon", 1, "")["machine"], "pentagon");
}

#[test]
fn screenshots_hold_the_border_or_the_screen_memory() {
    let folder = Folder::new();
    let mark_the_screen = [0x3E, 0xA5, 0x32, 0x01, 0x40]; // LD A,A5; LD (4001),A
    folder.write("still.sna", snapshot_of(&[&mark_the_screen[..], &STAY].concat()));

    run(&folder, "still.sna --screenshot a.PNG --screenshot a.scr", 3, "");

    let mut png = png::Decoder::new(Cursor::new(folder.read("a.PNG"))).read_info().unwrap();
    assert_eq!(png.info().size(), (320, 240));
    let corner = &png.next_row().unwrap().unwrap().data()[..3];
    assert!(matches!(corner, [0xC0..=0xFF, 0, 0]), "{corner:?} is not red");
    let screen = folder.read("a.scr");
    assert_eq!((screen.len(), &screen[..3]), (6912, &[0, 0xA5, 0][..]));
}

#[test]
fn a_wav_holds_concert_pitch_for_as_long_as_the_run_and_is_the_same_every_time() {
    let folder = Folder::new();
    let record = || {
        run(&folder, "run --machine 48k --wav a.wav", 300, r"0 type BEEP 9,9\n");
        folder.read("a.wav")
    };

    let bytes = record();

    let mut wav = hound::WavReader::new(&bytes[..]).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate), (2, 48_000));
    // A frame is 69,888 T-states at 3.5 MHz.
    assert!(wav.duration().abs_diff(287_539) < 10, "{}", wav.duration());
    let left: Vec<i16> = wav.samples().step_by(2).map(Result::unwrap).collect();
    let last_second = &left[left.len() - 48_000..];
    let cycles = last_second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    // The ROM is in tune only where nothing contends its memory.
    assert!(cycles.abs_diff(440) <= 4, "{cycles} Hz");
    assert!(record() == bytes);
}

#[test]
fn a_script_works_the_keys_the_mouse_and_the_joystick_at_once() {
    let folder = Folder::new();
    let script = r"
        0 type LET x=IN 64479: PAUSE 0: PRINT IN 64479-x'IN 64223'IN 31'INKEY$\n
        450 move 150 0
        +0 down mouse-middle joy-fire joy-up
        +9 down caps k";

    let report = run(&folder, "run --machine 48k", 480, script);

    assert_eq!(report["text"].as_array().unwrap()[..4], ["150", "251", "24", "K"]);
}

#[test]
fn a_program_saved_to_tape_goes_to_a_named_new_file_that_loads() {
    let folder = Folder::new();
    folder.write("script", br#"0 type 1PRINT 6*7\nSAVE "mine" LINE 1\n\n"#);
    let save = "run --machine 48k --script script --headless --frames 500";

    let (first, second) = (folder.succeed(save), folder.succeed(save));

    assert!(first.errors.contains("saved.tap") && second.errors.contains("saved-2.tap"));
    assert_shows(&run(&folder, "home/saved/saved.tap", 30, ""), "42");
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let folder = Folder::new();
    folder.write("page.trd", b"<!DOCTYPE html><html></html>");
    folder.write("short.rom", [0; 100]);
    folder.write("script", b"5 tap q\nsoon tap a\n");
    folder.write("still.sna", snapshot_of(&STAY));

    for (arguments, status, cause) in [
        ("missing.trd", 1, "missing.trd: cannot be read"),
        ("page.trd", 1, "page.trd"),
        ("run --dos-rom short.rom", 1, "short.rom: has 100 bytes"),
        ("run --script script", 1, "script:2: a line begins with a frame"),
        ("run --wav no/such.wav", 1, "no/such.wav: cannot be written"),
        ("run --wav still.sna", 1, "still.sna: is there already, and is not a WAV"),
        ("still.sna still.sna", 1, "must be the first file"),
        ("run --machine 48k --cpu 7", 2, "needs --machine pentagon"),
        ("run --screenshot a.jpg", 2, ".png or .scr"),
        ("run --type é", 2, "no key for 'é'"),
        ("play a b c d e", 2, "four slots"),
    ] {
        folder.assert_refused(&format!("{arguments} --headless --frames 1"), status, cause);
    }
    folder.assert_refused("run --headless", 2, "--frames");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_names_what_works_without_one() {
    let folder = Folder::new();
    let mut command = folder.command("run --frames 1");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");

    let outcome = crate::common::Outcome::of(&mut command);

    assert_eq!(outcome.status, Some(1));
    for word in ["display", "battle", "titles", "--headless"] {
        assert!(outcome.errors.contains(word), "{}", outcome.errors);
    }
}
