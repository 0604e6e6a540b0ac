//! Feeds a parser damaged copies of sound inputs. The tests that use it are named `fuzzed_...`.
//!
//! By default each runs a few seeded cases. `ZXSNAKE_FUZZ_SECONDS=N` runs each for that long on a
//! fresh seed, and also fails on a case that hangs. A failing input is left in a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const QUICK_CASES: usize = 1000;
const HANG: Duration = Duration::from_secs(20);
const EDGE_BYTES: &[u8] = b"\x00\x01\x02\x0F\x10\x11\x16\x18\x7F\x80\x81\xED\xFE\xFF\n\r\t -09";
const EDGE_WORDS: [&str; 10] = [
    "-1",
    "0",
    "256",
    "65536",
    "4294967295",
    "18446744073709551615",
    "1e999",
    "é",
    "\u{FEFF}",
    "🐍",
];

/// Runs `check` on each sample and on mutations of them. It fails by panicking.
pub fn run(samples: &[impl AsRef<[u8]>], mut check: impl FnMut(&[u8])) {
    let samples: Vec<_> = samples.iter().map(AsRef::as_ref).collect();
    let seconds = std::env::var("ZXSNAKE_FUZZ_SECONDS").ok();
    let duration =
        seconds.map(|text| Duration::from_secs(text.parse().expect("a number of seconds")));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(duration.map_or(1, |_| rand::random()));
    let mutations = std::iter::repeat_with(|| mutation(&samples, &mut rng));
    let cases = samples.iter().map(|sample| sample.to_vec()).chain(mutations);
    let mut attempt = |case: &[u8]| {
        assert!(catch_unwind(AssertUnwindSafe(|| check(case))).is_ok(), "failed on {}", keep(case));
    };
    let Some(duration) = duration else {
        return cases.take(QUICK_CASES).for_each(|case| attempt(&case));
    };
    let (watchdog, started) = (watchdog(), Instant::now());
    let mut count = 0;
    for case in cases.take_while(|_| started.elapsed() < duration) {
        watchdog.send(case.clone()).expect("the watchdog outlives its sender");
        attempt(&case);
        count += 1;
    }
    println!("{count} cases");
}

/// Ends the process if it is not sent the next case in time.
fn watchdog() -> mpsc::SyncSender<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let mut case = Vec::new();
        loop {
            match receiver.recv_timeout(HANG) {
                Ok(next) => case = next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    eprintln!("hung on {}", keep(&case));
                    std::process::exit(1);
                }
            }
        }
    });
    sender
}

fn keep(case: &[u8]) -> String {
    let path = std::env::temp_dir().join(format!("zxsnake-fuzz-{:08x}", rand::random::<u32>()));
    std::fs::write(&path, case).expect("the temporary folder takes a file");
    path.display().to_string()
}

fn mutation(samples: &[&[u8]], rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = samples.choose(rng).expect("there are samples").to_vec();
    for _ in 0..1 << rng.random_range(0..4) {
        let at = position(bytes.len(), rng);
        let end = at + position(bytes.len() - at, rng);
        match (rng.random_range(0..16), bytes.get_mut(at)) {
            (0..=3, Some(byte)) => *byte = rng.random(),
            (4..=7, Some(byte)) => *byte = *EDGE_BYTES.choose(rng).expect("not empty"),
            (8, Some(byte)) => *byte ^= 1 << rng.random_range(0..8),
            (9, _) => bytes[at..end].fill(*EDGE_BYTES.choose(rng).expect("not empty")),
            (10, _) => bytes.truncate(at),
            (11, _) => drop(bytes.drain(at..end)),
            (12, _) => {
                let copies = bytes[at..end.min(at + 4096)].repeat(rng.random_range(1..20));
                bytes.splice(at..at, copies);
            }
            (13, _) => {
                drop(bytes.splice(at..at, EDGE_WORDS.choose(rng).expect("not empty").bytes()))
            }
            _ => {
                let other = samples.choose(rng).expect("there are samples");
                let piece = &other[position(other.len(), rng)..];
                let piece = &piece[..position(piece.len(), rng)];
                bytes.splice(at..end.min(at + piece.len()), piece.iter().copied());
            }
        }
    }
    bytes
}

/// From 0 to `length`, and most often where formats keep their structure: near the start, near
/// the end, and in a TRD's system sector.
fn position(length: usize, rng: &mut Xoshiro256PlusPlus) -> usize {
    let position = match rng.random_range(0..8) {
        0 | 1 => rng.random_range(0..32),
        2 | 3 => rng.random_range(0..128),
        4 => length.saturating_sub(rng.random_range(0..128)),
        5 => rng.random_range(0x8E0..0x900),
        _ => usize::MAX,
    };
    if position <= length { position } else { rng.random_range(0..=length) }
}
