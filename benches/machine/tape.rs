//! How long a protected tape takes when it is hurried: the program itself loads one, with rewind
//! kept as in the window. `cargo bench --bench machine -- tape` measures only this.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;
use zxsnake::spectrum::{Machine, Model};

const TRIALS: usize = 3;
const FRAMES: u32 = 15_200;
/// With every bit a one, they last for five minutes.
const BYTES: u16 = 38_144;

/// A BASIC line that moves the ROM's loader to FD56, where no trap sees it, and calls it.
fn loader() -> Vec<u8> {
    let [low, high] = BYTES.to_le_bytes();
    #[rustfmt::skip]
    let start = [
        0xF3, 0x31, 0x00, 0x00,             // DI; LD SP,0
        0x21, 0xEE, 0x5C, 0x11, 0x56, 0xFD, // LD HL,5CEE, past this code; LD DE,FD56
        0x01, 0xAF, 0x00, 0xED, 0xB0,       // LD BC,00AF; LDIR
        0xDD, 0x21, 0x00, 0x60,             // LD IX,6000
        0x11, low, high, 0x3E, 0xFF, 0x37,  // LD DE,BYTES; LD A,FF; SCF
        0xCD, 0x56, 0xFD, 0x18, 0xFE,       // CALL FD56; JR $
    ];
    let mut code = Machine::bare(Model::Sinclair48).peek_bytes(0x0556, 0xAF);
    for index in 2..code.len() {
        if matches!(code[index - 2..=index], [0xCD | 0xD2, _, 0x05]) {
            code[index] = 0xFD;
        }
    }
    let remark = [&[0xEA][..], &start, &code, b"\r"].concat();
    // RANDOMIZE USR VAL "23760"
    [&[0, 1, remark.len() as u8, 0][..], &remark, b"\0\x02\x0B\0\xF9\xC0\xB0\"23760\"\r"].concat()
}

fn tzx() -> Vec<u8> {
    let checked = |bytes: &[u8]| [bytes, &[bytes.iter().fold(0, |sum, byte| sum ^ byte)]].concat();
    let standard = |bytes: &[u8]| {
        [&b"\x10\xE8\x03"[..], &(bytes.len() as u16 + 1).to_le_bytes(), &checked(bytes)].concat()
    };
    let program = loader();
    let length = (program.len() as u16).to_le_bytes();
    let data = checked(&vec![0xFF; usize::from(BYTES) + 1]);
    [
        &b"ZXTape!\x1A\x01\x14"[..],
        &standard(&[&b"\0\0protected "[..], &length, &[1, 0], &length].concat()),
        &standard(&[&[0xFF][..], &program].concat()),
        // A tone, the sync pulses and pure data.
        b"\x12\x78\x08\x97\x0C\x13\x02\x9B\x02\xDF\x02\x14\x57\x03\xAE\x06\x08\0\0",
        &(data.len() as u32).to_le_bytes()[..3],
        &data,
    ]
    .concat()
}

pub fn report() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("protected.tzx"), tzx()).unwrap();
    std::fs::write(folder.path().join("rewind"), "999999999 rewind 1").unwrap();
    println!("\nprotected tape   seconds of tape  seconds to load  times real time");
    for model in crate::MODELS.map(Model::name) {
        let arguments = format!(
            "run protected.tzx --machine {model} --script rewind --headless --frames {FRAMES} --json"
        );
        let trial = |_| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_zxsnake"));
            command
                .args(arguments.split(' '))
                .current_dir(&folder)
                .env("ZXSNAKE_HOME", folder.path());
            let started = Instant::now();
            let output = command.output().unwrap().stdout;
            let seconds = started.elapsed().as_secs_f64();
            let report: Value = serde_json::from_slice(&output).unwrap();
            assert_eq!(report["registers"]["ix"], 0x6000 + BYTES, "the tape did not load");
            (report["tape"]["seconds"].as_f64().unwrap(), seconds)
        };
        let (tape, real) = (0..TRIALS).map(trial).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        println!("{model:16} {tape:15.0} {real:16.2} {:16.0}", tape / real);
    }
}
