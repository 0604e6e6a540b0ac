//! What it costs to keep five minutes for rewind: the program itself runs with that and without.
//! `cargo bench --bench machine -- rewind` measures only this. It needs Linux's /proc.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

const FIVE_MINUTES: u32 = 15_000;
/// Runs are paired, and the middle ratio counts, since the computer's own speed drifts.
const TRIALS: usize = 15;

/// A 128K SNA that fills one bank after another as fast as LDIR can, through these bits of 7FFD.
fn churning(bank_bits: u8) -> Vec<u8> {
    #[rustfmt::skip]
    let code = [
        0x01, 0xFD, 0x7F, 0x3C,             // again: LD BC,7FFD; INC A
        0xE6, bank_bits, 0xED, 0x79,        //        AND bank_bits; OUT (C),A
        0x21, 0x00, 0xC1, 0x34,             //        LD HL,C100, past this code; INC (HL)
        0x11, 0x01, 0xC1, 0x01, 0xFF, 0x3E, //        fill to FFFF
        0xED, 0xB0, 0x18, 0xEA,             //        LDIR; JR again
    ];
    let mut sna = vec![0; 131_103];
    sna[27 + 0x4000..][..code.len()].copy_from_slice(&code);
    sna[27 + 0xC000..][..2].copy_from_slice(&0x8000_u16.to_le_bytes());
    sna
}

struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn run(folder: &Path, arguments: &str, frames: u32) -> Option<Cost> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_zxsnake"))
        .args(format!("run {arguments} --headless --frames {frames}").split_whitespace())
        .current_dir(folder)
        .env("ZXSNAKE_HOME", folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    // A process that has ended has no peak to tell, but keeps its time until it is waited for.
    let peak = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        std::thread::sleep(Duration::from_millis(10));
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    let (kilobytes, time) = (std::iter::from_fn(peak).last(), crate::cpu_time(child.id()));
    assert!(child.wait().unwrap().success());
    Some(Cost { seconds: time?.as_secs_f64(), megabytes: kilobytes? * 1024.0 / 1e6 })
}

fn compare(folder: &Path, name: &str, arguments: &str) -> Option<()> {
    let rewinding = format!("{arguments} --script rewind");
    let (mut plain, mut kept) = (Vec::new(), Vec::new());
    for _ in 0..TRIALS {
        plain.push(run(folder, arguments, FIVE_MINUTES)?);
        kept.push(run(folder, &rewinding, FIVE_MINUTES)?);
    }
    let mut ratios: Vec<_> = plain.iter().zip(&kept).map(|(a, b)| a.seconds / b.seconds).collect();
    ratios.sort_by(f64::total_cmp);
    let hour = run(folder, &rewinding, 12 * FIVE_MINUTES)?;
    let [five_minutes, hour] = [&kept[0], &hour].map(|cost| cost.megabytes - plain[0].megabytes);
    println!("{name:16} {:10.3} {five_minutes:15.0} {hour:14.0}", ratios[TRIALS / 2]);
    Some(())
}

pub fn report() {
    let folder = TempDir::new().unwrap();
    let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("rewind", b"999999999 rewind 1");
    write("snake.trd", include_bytes!("../../tapes/snake.trd"));
    write("128.sna", &churning(0x07));
    write("1024.sna", &churning(0xFF));
    println!("\nwith rewind      speed kept  MB, 5 minutes    MB, an hour");
    for (name, arguments) in [
        ("SNAKE's menu", "snake.trd"),
        ("churning 128K", "128.sna --machine pentagon"),
        ("churning 1024K", "1024.sna --memory 1024"),
    ] {
        compare(folder.path(), name, arguments);
    }
}
