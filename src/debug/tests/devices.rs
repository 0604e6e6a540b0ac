//! The disk, the tape and the AY under the debugger.

use serde_json::json;

use super::rig::{Rig, session_of};
use crate::disk::{File, Geometry, Image, Name};
use crate::session::Media;
use crate::spectrum::{Tape, basic, formats};
use crate::{assets, disk};

fn payload() -> Vec<u8> {
    (0..600).map(|index| (index % 251 + 1) as u8).collect()
}

/// `boot` is sector 1 of cylinder 0's second side, and the code that it loads follows it.
fn disk_rig(boot: &str) -> Rig {
    let mut image = Image::blank(Geometry::STANDARD, Name::new("test").unwrap());
    let boot = basic::tokenise(boot).unwrap().lines;
    image.append(&File::basic("boot", &boot, Some(10)).unwrap()).unwrap();
    image.append(&File::code("data", 40_000, &payload()).unwrap()).unwrap();
    let mut media = Media::default();
    media.add_disk("test".into(), image, None);
    let mut rig = Rig::on(session_of(media));
    rig.debugger.symbols.add_built_in(rig.session.machine()).unwrap();
    rig
}

#[test]
fn a_byte_is_traced_to_its_sector_and_the_disk_can_be_stopped_for() {
    let mut rig = disk_rig("10 RANDOMIZE USR 15619: REM : LOAD \"data\" CODE");

    let stop = rig.run("catch sector 0 1 3; continue");
    assert_eq!(
        stop["stop"]["sector"],
        json!({ "drive": "A", "cylinder": 0, "side": 1, "sector": 3 })
    );
    assert!(stop["at"]["symbol"].as_str().unwrap().starts_with("dos."));
    assert_eq!(rig.run("disk")["disk"]["busy"], true);
    assert_eq!(
        rig.run("delete; catch disk; reverse")["stop"]["command"].as_u64().unwrap() & 0xE0,
        0x80
    );
    assert_eq!(rig.pc_after("delete; catch dos if pc == 15619; reverse"), 15_619);
    assert_eq!(rig.run("paging")["paging"]["banks"][0], "dos");

    let sector = &rig.run("delete; frame 100; who 40300")["writer"]["sector"];
    assert_eq!([&sector["side"], &sector["sector"], &sector["offset"]], [1, 3, 300 - 256]);
    // The end of a file comes by way of a buffer.
    assert!(rig.text("who 40599").contains("byte 87 of drive A, cylinder 0, side 1, sector 4"));
}

#[test]
fn what_was_saved_stays_on_the_disk_when_the_past_is_changed() {
    let mut rig = disk_rig("10 RANDOMIZE USR 15619: REM : SAVE \"new\" CODE 0,10");
    let files =
        |rig: &Rig| rig.session.machine().beta().unwrap().floppy(0).unwrap().image().files().len();
    rig.run("frame 300");
    assert_eq!(files(&rig), 3);

    rig.run("goto 10; set a 1");

    assert_eq!(files(&rig), 3);
}

#[test]
fn a_byte_is_traced_to_its_block_of_the_tape_and_the_game_has_its_symbols() {
    let tape: Tape = formats::read_tap(assets::file("snake.tap").unwrap()).unwrap().value;
    let blocks = tape.blocks.len();
    let mut media = Media::default();
    media.add_tape(tape);
    let mut rig = Rig::on(session_of(media));
    rig.debugger.symbols.add_built_in(rig.session.machine()).unwrap();

    assert_eq!(
        rig.pc_after("until tape_entry"),
        assets::symbol("snake.sym", "tape_entry").unwrap()
    );
    assert_eq!(rig.run("who pc")["writer"]["tape_block"], blocks);
}

#[test]
fn the_game_on_a_disk_has_the_symbols_of_its_larger_edition() {
    let mut media = Media::default();
    media.add_disk(
        "snake".into(),
        disk::parse(assets::file("snake.trd").unwrap()).unwrap().image,
        None,
    );
    let mut rig = Rig::on(session_of(media));
    rig.debugger.symbols.add_built_in(rig.session.machine()).unwrap();

    assert_eq!(
        rig.value("disk_entry"),
        i64::from(assets::symbol("snake128.sym", "disk_entry").unwrap())
    );
}

#[test]
fn the_sound_chip_is_shown_as_its_channels() {
    // Tone A only, with the period 256.
    let write = |register, value| {
        [0x01, 0xFD, 0xFF, 0x3E, register, 0xED, 0x79, 0x06, 0xBF, 0x3E, value, 0xED, 0x79]
    };
    let mut rig = Rig::new(&[write(1, 1), write(7, 0x3E), write(8, 12)].concat());

    rig.run("step 18");

    assert!(rig.text("ay").contains("A  tone  256  volume 12\nB  no tone"));
}
