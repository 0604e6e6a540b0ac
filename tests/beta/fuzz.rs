//! Random use of the ports. `ZXSNAKE_FUZZ_SECONDS=60 cargo test --test beta fuzz` runs for longer.

use std::time::Instant;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use zxsnake::beta::{DriveMode, DriveSettings, Floppy, Interleave, Rpm};
use zxsnake::disk::Geometry;

use crate::rig::*;

const PROTECTED_DRIVE: usize = 1;
const QUICK_SEEDS: u64 = 60;

fn seeds() -> impl Iterator<Item = u64> {
    let seconds = std::env::var("ZXSNAKE_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let started = Instant::now();
    let fresh = std::iter::repeat_with(rand::random);
    (0..QUICK_SEEDS).chain(fresh.take_while(move |_| started.elapsed().as_secs() < seconds))
}

fn random_mode(rng: &mut StdRng) -> DriveMode {
    DriveMode::ALL[rng.random_range(0..4)]
}

fn random_settings(rng: &mut StdRng) -> DriveSettings {
    DriveSettings {
        mode: random_mode(rng),
        rpm: Rpm::new(rng.random_range(0.0..700.0)).ok(),
        interleave: Interleave::new(rng.random_range(1..=15)).unwrap(),
    }
}

fn act(rig: &mut Rig, rng: &mut StdRng) {
    match rng.random_range(0..16) {
        0..=3 => rig.set(COMMAND, rng.random()),
        4 => rig.set(COMMAND, RESTORE),
        5 => rig.set(SECTOR, rng.random_range(0..18)),
        6 => rig.set([TRACK, SECTOR, DATA, SYSTEM][rng.random_range(0..4)], rng.random()),
        7 => rig.set(SYSTEM, SIDE_1 | rng.random::<u8>() & 0x11),
        8 => _ = rig.get([STATUS, TRACK, SECTOR, DATA, SYSTEM][rng.random_range(0..5)]),
        9 => rig.wait_micros(1 << rng.random_range(0..22)),
        10 => rig.beta.set_mode(rig.now, random_mode(rng)),
        11 => {
            let floppy = rig.beta.eject(rig.now, 0).unwrap();
            rig.wait_micros(1 << rng.random_range(0..19));
            rig.beta.insert(rig.now, 0, floppy);
        }
        _ => serve(rig, rng),
    }
}

/// Serves the running command for a while, with bytes that are likely to form odd fields.
fn serve(rig: &mut Rig, rng: &mut StdRng) {
    const TELLING: [u8; 10] = [0xF5, 0xF5, 0xF5, 0xF5, 0xF7, 0xFE, 0xFB, 0xF8, 0, 1];
    for _ in 0..1 << rng.random_range(0..15) {
        if rig.get(SYSTEM) & DRQ != 0 {
            rig.set(DATA, TELLING[rng.random_range(0..TELLING.len())]);
        }
        rig.wait_micros(20);
    }
}

#[test]
fn fuzzed_ports_never_wedge_the_board_or_touch_a_protected_disk() {
    let original = patterned_image(Geometry::STANDARD);
    for seed in seeds() {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut rig = Rig::running(random_settings(&mut rng));
        rig.beta.insert(rig.now, PROTECTED_DRIVE, Floppy::new(original.clone(), true));
        rig.beta.record_events();

        for _ in 0..300 {
            act(&mut rig, &mut rng);
        }

        rig.beta.reset(rig.now);
        rig.finish();
        assert!(rig.beta.take_events().is_sorted_by_key(|&(time, _)| time), "seed {seed}");
        assert_image_matches_regular_tracks(&mut rig, seed);
        rig.set(SYSTEM, SIDE_0 | PROTECTED_DRIVE as u8);
        rig.run(RESTORE);
        assert_eq!(rig.read_sector(1), (pattern(0, 0, 1).to_vec(), 0), "seed {seed}");
        assert!(*rig.beta.floppy(PROTECTED_DRIVE).unwrap().image() == original, "seed {seed}");
    }
}

/// Whatever was written to cylinder 0 is either in the image or reported.
fn assert_image_matches_regular_tracks(rig: &mut Rig, seed: u64) {
    rig.beta.set_mode(rig.now, DriveMode::Instant);
    rig.run(RESTORE);
    for (side, latch) in [(0, SIDE_0), (1, SIDE_1)] {
        if rig.floppy().irregular_tracks().all(|track| track != (0, side)) {
            rig.set(SYSTEM, latch);
            for index in 0..16 {
                let expected = rig.floppy().image().sector(0, side, index).unwrap().to_vec();
                assert_eq!(rig.read_sector(index + 1), (expected, 0), "seed {seed}");
            }
        }
    }
}
