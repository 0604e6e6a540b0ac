//! `disk cat`, and what `disk put` makes of BASIC and tapes.

use serde_json::json;
use zxsnake::disk::File;

use crate::{Folder, code, disk_of};

/// `10 PRINT a`, and then a=42.
const PROGRAM: &[u8] = b"\0\x0A\x03\0\xF5a\r";
const VARIABLES: &[u8] = b"a\0\0\x2A\0\0";

fn folder_with_a_disk(files: &[File]) -> Folder {
    let folder = Folder::new();
    folder.write("a.trd", disk_of(files).to_trd());
    folder
}

fn with_variables(name: &str, line: Option<u16>) -> File {
    let mut file = File::basic(name, &[PROGRAM, VARIABLES].concat(), line).unwrap();
    file.length = PROGRAM.len() as u16;
    file
}

fn tape_block(flag: u8, data: &[u8]) -> Vec<u8> {
    let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&(data.len() as u16 + 2).to_le_bytes(), &[flag][..], data, &[checksum]].concat()
}

fn tape_file(kind: u8, name: &[u8; 10], parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let words = [data.len() as u16, parameters[0], parameters[1]].map(u16::to_le_bytes);
    let header = [&[kind][..], name, words.as_flattened()].concat();
    [tape_block(0, &header), tape_block(0xFF, data)].concat()
}

#[test]
fn text_basic_is_tokenised_and_runs() {
    let folder = folder_with_a_disk(&[code("part", &[7])]);
    let text = "\u{FEFF}10 randomize usr 15619: rem : load \"part\" code 40000\r\n\
        20 for i=1 to 2: print “£”;peek 40000*i+.5: next i\r\n";
    folder.write("boot.bas", text);
    folder.succeed("disk put a.trd boot.bas --line 10");
    assert!(folder.emulate("a.trd").out.contains("£7.5\n£14.5"));
}

#[test]
fn text_is_known_for_basic_in_any_encoding_and_under_any_name_but_never_with_a_type() {
    let folder = folder_with_a_disk(&[]);
    let text = "10 PRINT a\n";
    folder.write("plain.txt", text);
    folder.write("big.BAS", text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    folder.write("ready.bas", PROGRAM);
    folder.write("notes.txt", "10 green bottles\n");
    folder.succeed("disk put a.trd plain.txt big.BAS ready.bas notes.txt");
    folder.succeed("disk put a.trd plain.txt --type C");
    let basic = |name| File::basic(name, PROGRAM, None).unwrap();
    let texts = [code("notes", b"10 green bottles\n"), code("plain", text.as_bytes())];
    let expected = [&[basic("plain"), basic("big"), basic("ready")][..], &texts].concat();
    assert_eq!(folder.files_on("a.trd"), expected);

    folder.write("bad.bas", "10 CLS\n20 PRNT 1\n");
    folder.assert_refused("disk put a.trd bad.bas", 1, "bad.bas: line 2 of the text");
    folder.write("bad.txt", "10 CLS\n20 PRNT 1\n");
    assert!(folder.succeed("disk put a.trd bad.txt").errors.contains("stored as text"));
}

#[test]
fn basic_keeps_its_variables_through_get_or_cat_and_then_put() {
    let folder = folder_with_a_disk(&[with_variables("p", Some(10))]);
    folder.succeed("disk get a.trd p");
    folder.succeed("disk cat a.trd p --out q.bas");
    assert!(folder.read_text("q.bas").starts_with("#autostart 10\n  10 PRINT a\n# LET a=42\n"));
    folder.succeed("disk new b.trd");
    folder.succeed("disk put b.trd p.B --line 10");
    folder.succeed("disk put b.trd q.bas");
    let expected = ["p", "q"].map(|name| with_variables(name, Some(10)));
    assert_eq!(folder.files_on("b.trd"), expected);
}

#[test]
fn a_loader_with_its_game_behind_it_survives_get_and_put() {
    let bytes = [PROGRAM, b"\x80\xAA\x0A\0", &[9; 700]].concat();
    let mut loader = File::new("game", b'B', 7, &bytes).unwrap();
    loader.length = 7;
    let folder = folder_with_a_disk(std::slice::from_ref(&loader));
    assert!(folder.succeed("disk cat a.trd game").out.contains("761 more bytes"));
    folder.succeed("disk get a.trd");
    folder.succeed("disk new b.trd");
    folder.succeed("disk put b.trd game.B");
    assert_eq!(folder.files_on("b.trd"), [loader]);
}

#[test]
fn a_tape_is_unpacked() {
    let folder = folder_with_a_disk(&[]);
    let tape = [
        tape_file(0, b"\x16\x01\x00game   ", [10, 7], &[PROGRAM, VARIABLES].concat()),
        tape_file(3, b"long names", [0x8000, 0x8000], &[1]),
        tape_file(3, b"long name2", [0x8000, 0x8000], &[2]),
        tape_block(0xFF, &[3]),
    ];
    folder.write("game.tap", tape.concat());
    let errors = folder.succeed("disk put a.trd game.tap").errors;
    assert!(
        errors.contains("no address, for block7.C") && errors.contains("from tape"),
        "{errors}"
    );
    let parts = [code("long nam", &[1]), code("long na2", &[2]), code("block7", &[3])];
    assert_eq!(
        folder.files_on("a.trd"),
        [&[with_variables("game", Some(10))][..], &parts].concat()
    );
}

#[test]
fn a_boot_loads_and_starts_the_code() {
    let folder = folder_with_a_disk(&[]);
    // After a RET: open the upper screen, print K, and wait.
    folder.write("k\"1.bin", b"\xC9\x3E\x02\xCD\x01\x16\x3EK\xD7\x18\xFE");
    folder.assert_refused("disk put a.trd k\"1.bin --boot --start 24000", 1, "from 24");
    folder.succeed("disk put a.trd k\"1.bin --boot --start 24450 --entry 5F83h");
    assert_eq!(folder.emulate("a.trd").out.trim(), "K");
}

#[test]
fn cat_shows_text_screens_and_code_as_what_they_are() {
    let mut screen = vec![0; 6912];
    // The first pixel of the second line is bright red ink, on blue paper.
    (screen[256], screen[6144]) = (0x80, 0x4A);
    let text = b"\x8F\xE0\xA8\xA2\xA5\xE2, \xF1\xA6 \xC4\xBF\r\nthe end of it\x1B\r\0\0";
    let bytes = [&b"\xF3A"[..], &[0; 62]].concat();
    let folder = folder_with_a_disk(&[code("t", text), code("s", &screen), code("c", &bytes)]);

    assert_eq!(folder.succeed("disk cat a.trd t").out, "Привет, ёж ─┐\nthe end of it?\n");
    let hex = folder.succeed("disk cat a.trd c").out;
    let rows: Vec<_> = hex.lines().map(|row| row.get(..11).unwrap_or(row)).collect();
    assert_eq!(rows, ["8000  F3 41", "8010  00 00", "*", "8030  00 00"]);
    assert_eq!(folder.json("disk cat a.trd t --as hex")["as"], json!("hex"));
    folder.assert_refused("disk cat a.trd t --as screen", 1, "a screen has 6912");

    let png = folder.command("disk cat a.trd s").output().unwrap().stdout;
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    assert_eq!(pixels[3 * (25 * width + 32)..][..6], [255, 0, 0, 0, 0, 255]);
}

#[test]
fn cat_shows_sectors_in_their_order_on_the_track() {
    let folder = folder_with_a_disk(&[code("a", &[[1; 256], [2; 256]].concat())]);
    let one = folder.succeed("disk cat a.trd --track 1 --sector 1").out;
    assert!(
        one.contains("cylinder 0, side 1") && one.contains("(ID 0 0 2 1): 256 bytes\n0000  02")
    );
    folder.succeed("disk convert a.trd a.udi --interleave 2");
    let sectors = &folder.json("disk cat a.udi --track 1")["sectors"];
    assert_eq!([0, 1, 2].map(|at| sectors[at]["id"][2].as_u64().unwrap()), [1, 9, 2]);
    folder.assert_refused("disk cat a.trd --track 160", 1, "ends before track 160");
    folder.assert_refused("disk cat a.trd --track 0 --sector 16", 1, "has no sector 16");
}
