use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;
use crate::disk::{File, Geometry, Name};
use crate::spectrum::formats::{write_szx, write_z80};
use crate::spectrum::{Model, Snapshot};

const TAP: &[u8] = &[4, 0, 0xFF, 1, 2, 0xFC];
const POK: &[u8] = b"NLives\r\nZ  8 35899   0  53\r\nY\r\n";

fn disk(name: &str, sectors: usize) -> Image {
    let mut image = Image::blank(Geometry::STANDARD, Name::BOOT);
    image.add(&File::code(name, 0, &vec![7; sectors * 256]).unwrap()).unwrap();
    image
}

fn hobeta(name: &str) -> Vec<u8> {
    File::code(name, 0, &[7]).unwrap().to_hobeta()
}

fn zip_by(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    zip_by(CompressionMethod::Deflated, members)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

fn members(zip: &[u8]) -> Vec<String> {
    find(Path::new("x"), zip).unwrap().into_iter().flat_map(|found| found.member).collect()
}

fn kind(bytes: &[u8]) -> &'static str {
    match &find(Path::new("misnamed.tap"), bytes).unwrap()[0].medium {
        Medium::Disk(disk) => disk.format.name(),
        Medium::Tape(_) => "tape",
        Medium::Snapshot(snapshot) => snapshot.hardware.model.name(),
        Medium::Screen(_) => "screen",
        Medium::Cheats(_) => "cheats",
    }
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    format!("{:#}", find(Path::new(name), bytes).err().expect("a refusal"))
}

#[test]
fn content_decides_the_format_in_a_zip_or_out_of_one() {
    let files = [
        ("TRD", disk("a", 1).to_trd()),
        ("TRD", disk("UDI!", 1).to_trd()),
        ("TRD", disk("SINCLAIR", 1).to_trd()),
        ("TRD", disk("ZXST", 1).to_trd()),
        ("48k", write_szx(&Snapshot::new(Model::Sinclair48).into()).unwrap()),
        ("TRD", vec![0; 655_360]),
        // This one is exactly as long as a 48K SNA.
        ("SCL", disk("a", 192).to_scl()),
        ("Hobeta", hobeta("a")),
        ("tape", TAP.to_vec()),
        ("tape", [b"ZXTape!\x1A\x01\x14\x10\0\0", TAP].concat()),
        ("tape", b"PZXT\x02\0\0\0\x01\0PULS\x02\0\0\0\x09\0".to_vec()),
        ("screen", vec![0x11; 6912]),
        ("cheats", POK.to_vec()),
        ("cheats", [0xFF, 0xFE].into_iter().chain(POK.iter().flat_map(|&c| [c, 0])).collect()),
        ("128k", vec![0; 131_103]),
        ("pentagon", write_z80(&Snapshot::new(Model::Pentagon).into())),
    ];
    for (expected, bytes) in files {
        assert_eq!(kind(&bytes), expected);
        assert_eq!(kind(&zip(&[("a.nfo", b"notes"), ("games/x.bin", &bytes)])), expected);
        assert_eq!(kind(&gzip(&bytes)), expected);
    }
}

#[test]
fn a_refusal_names_the_file_and_what_it_is() {
    let zxzip = [&b"name    C\0\0\0\0\x01\x03\0crc!\x03\0"[..], b"abc"].concat();
    let cases: [(&[u8], &str); 12] = [
        (b"", "empty"),
        (b"\xEF\xBB\xBF\n<!DOCTYPE html><title>404</title>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"FDI\0\x50\0", "FDI"),
        (b"UDI!\0", "UDI"),
        (b"TD\0\x58", "TD0"),
        (b"ZXST\x01\x04", "SZX"),
        (b"Rar!\x1A\x07", "RAR"),
        (&zxzip, "ZXZip"),
        (&disk("a", 1).to_trd()[..2000], "before its system sector"),
        (&[3; 655_360], "no system sector"),
        (&[disk("a", 1).to_trd(), vec![0; IMAGE_LIMIT]].concat(), "over 4 MiB"),
    ];
    for (bytes, cause) in cases {
        for bytes in [bytes, &zip(&[("x.trd", bytes)])] {
            let refusal = refusal("game.trd", bytes);
            assert!(refusal.starts_with("game.trd: ") && refusal.contains(cause), "{refusal}");
        }
    }
}

#[test]
fn a_zips_disks_come_in_order_and_before_its_tape() {
    let scl = disk("a", 1).to_scl();
    let bytes = zip(&[("a.tap", TAP), ("DISK10.scl", &scl), ("disk2.scl", &scl)]);
    assert_eq!(members(&bytes), ["disk2.scl", "DISK10.scl"]);
}

#[test]
fn from_a_zip_comes_what_is_most_surely_a_program_with_its_cheats() {
    let program = [&[19, 0, 0, 0][..], &[b' '; 16], &[0], TAP].concat();
    let snapshot = write_z80(&Snapshot::new(Model::Sinclair48).into());
    let by_rank: [(&str, &[u8]); 5] = [
        ("e.bin", &program),
        ("d.z80", &snapshot),
        ("c.tap", TAP),
        ("b.scr", &[0; 6912]),
        ("a.gfx", &[2, 0, 0x3C, 0x42]),
    ];
    for best in 0..by_rank.len() {
        let bytes = zip(&[&by_rank[best..], &[("0.pok", POK)]].concat());
        assert_eq!(members(&bytes), [by_rank[best].0, "0.pok"]);
    }
}

#[test]
fn a_zips_second_side_follows_the_first() {
    let bytes = zip(&[("Game - Side B.tap", TAP), ("Game - Side A.tap", TAP), ("Other.tap", TAP)]);
    let found = find(Path::new("x"), &bytes).unwrap();
    assert!(matches!(&found[0].medium, Medium::Tape(tape) if tape.entries().len() == 2));
}

#[test]
fn a_zip_may_begin_with_a_split_marker() {
    let bytes = [&b"PK\x07\x08"[..], &zip(&[("a.tap", TAP)])].concat();
    assert_eq!(members(&bytes), ["a.tap"]);
}

#[test]
fn a_zips_hobeta_files_share_one_disk() {
    let found =
        find(Path::new("x"), &zip(&[("a.$C", &hobeta("a")), ("b.$C", &hobeta("b"))])).unwrap();
    assert!(
        matches!(&found[..], [Found { medium: Medium::Disk(disk), .. }] if disk.image.files().len() == 2)
    );
}

#[test]
fn members_that_are_passed_over_are_named() {
    let bytes = zip(&[("a.tap", TAP), ("b.tap", TAP), ("c.szx", b"ZXST\x01")]);
    let warnings = find(Path::new("x"), &bytes).unwrap()[0].warnings.join("\n");
    assert!(warnings.contains("b.tap") && warnings.contains("SZX"), "{warnings}");
}

#[test]
fn a_zip_that_is_cut_or_unpacks_too_far_is_refused() {
    let bomb = zip(&[("a.trd", &vec![0; LARGEST_FILE + 1])]);
    assert!(refusal("x.zip", &bomb).contains("over 16 MiB"));
    assert!(refusal("x.gz", &gzip(&vec![0; LARGEST_FILE + 1])).contains("over 16 MiB"));
    assert!(refusal("x.gz", &gzip(TAP)[..12]).contains("cannot be unpacked"));
    assert!(refusal("x.zip", &bomb[..100]).contains("damaged zip"));
}

#[test]
fn fuzzed_zips_and_strangers_are_opened_or_refused() {
    let members: [(&str, &[u8]); 3] =
        [("a.$C", &hobeta("a")), ("b/b.$C", &hobeta("b")), ("c.fdi", b"FDI\0")];
    let samples = [
        zip(&members),
        zip_by(CompressionMethod::Stored, &[("a.tap", TAP)]),
        b"name    C\0\0\0\0\x01\x03\0crc!\x03\0abc".to_vec(),
        b"<html>".to_vec(),
        gzip(TAP),
        zip_by(CompressionMethod::Stored, &[("a.pok", POK), ("b.scr", b"PLUS3DOS\x1A")]),
    ];
    crate::fuzz::run(&samples, |bytes| match find(Path::new("x.zip"), bytes) {
        Ok(found) => assert!(!found.is_empty()),
        Err(refusal) => assert!(format!("{refusal:#}").starts_with("x.zip: ")),
    });
}
