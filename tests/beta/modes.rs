//! The drive modes, the spindle's speed and its wobble.

use zxsnake::beta::{DriveMode, DriveSettings, Interleave, Rpm, Time};

use crate::rig::*;

fn in_mode(mode: DriveMode) -> DriveSettings {
    DriveSettings { mode, ..DriveSettings::default() }
}

fn turns(settings: DriveSettings, count: usize) -> Vec<Time> {
    let mut rig = Rig::running(settings);
    rig.await_index();
    let turn = |rig: &mut Rig| {
        rig.run(RESTORE);
        rig.wait_millis(150);
        rig.await_index();
    };
    (0..count).map(|_| rig.timed(turn)).collect()
}

#[test]
fn nothing_is_read_until_the_motor_is_up_to_speed() {
    for (mode, spin_up) in
        [(DriveMode::Normal, 250.0), (DriveMode::Turbo, 250.0), (DriveMode::Inhibited, 750.0)]
    {
        let mut rig = Rig::cold(in_mode(mode));
        rig.run(RESTORE);

        rig.read(READ_ADDRESS);

        assert_millis(rig.now, spin_up + 7.0, 7.0);
    }
}

#[test]
fn a_motor_that_was_off_briefly_recovers_as_quickly() {
    let mut rig = Rig::new();
    rig.run(0x00);
    rig.wait_millis(40);
    rig.run(RESTORE);

    assert_millis(rig.timed(|rig| _ = rig.read(READ_ADDRESS)), 47.0, 7.0);
}

#[test]
fn the_spindle_wobbles_by_one_percent_round_its_mean() {
    for (mode, rpm) in [(DriveMode::Normal, 300.0), (DriveMode::Inhibited, 291.0)] {
        let turn = 60_000.0 / rpm;

        let turns = turns(in_mode(mode), 64);

        assert_millis(turns.iter().fold(Time::ZERO, |sum, &turn| sum + turn), 64.0 * turn, 0.02);
        assert_millis(*turns.iter().min().unwrap(), turn * 0.99, 0.02);
        assert_millis(*turns.iter().max().unwrap(), turn * 1.01, 0.02);
    }
}

#[test]
fn an_exact_speed_has_no_wobble() {
    let settings = DriveSettings { rpm: "292.97".parse().ok(), ..in_mode(DriveMode::Turbo) };

    for turn in turns(settings, 20) {
        assert_millis(turn, 204.8, 0.01);
    }
}

#[test]
fn impossible_settings_are_refused() {
    for text in ["", "fast", "0", "-300", "NaN", "inf", "1e9"] {
        assert!(text.parse::<Rpm>().is_err(), "{text}");
    }
    for text in ["0", "16", "1.5"] {
        assert!(text.parse::<Interleave>().is_err(), "{text}");
    }
}

#[test]
fn instant_makes_a_polling_program_wait_for_nothing() {
    let mut rig = Rig::cold(in_mode(DriveMode::Instant));

    rig.seek(79);
    assert_eq!(rig.read_sector(17).1, NOT_FOUND);
    assert_eq!(rig.read_sector(9), (pattern(79, 0, 9).to_vec(), 0));

    // One poll for each byte, and two more for each command.
    assert_millis(rig.now, (256.0 + 6.0) * 0.008, 0.001);
}

#[test]
fn instant_is_seen_to_be_busy_once() {
    let mut rig = Rig::running(in_mode(DriveMode::Instant));

    rig.set(COMMAND, SEEK);

    assert_eq!([rig.get(STATUS) & BUSY, rig.get(STATUS) & BUSY], [BUSY, 0]);
}

#[test]
fn instant_gives_a_slow_program_as_long_as_ever_to_reach_its_loop() {
    let mut rig = Rig::running(in_mode(DriveMode::Instant));
    rig.set(SECTOR, 1);
    rig.set(COMMAND, READ_SECTOR);

    rig.wait_millis(1);

    assert_eq!(rig.take_rest(), (pattern(0, 0, 1).to_vec(), 0));
}

#[test]
fn instant_keeps_index_pulses_in_real_time() {
    for turn in turns(steady(DriveMode::Instant), 3) {
        assert_millis(turn, 200.0, 0.1);
    }
}

#[test]
fn the_mode_can_change_in_the_middle_of_a_sector() {
    let mut rig = Rig::running(DriveSettings::default());
    rig.set(SECTOR, 3);
    rig.set(COMMAND, READ_SECTOR);
    let mut bytes = Vec::new();

    while rig.wants_service() {
        bytes.push(rig.get(DATA));
        rig.beta.set_mode(rig.now, rig.beta.settings().mode.next());
    }

    assert_eq!((bytes, rig.get(STATUS)), (pattern(0, 0, 3).to_vec(), 0));
}

#[test]
fn a_new_mode_applies_to_the_rest_of_a_seek() {
    let mut rig = Rig::new();
    rig.set(DATA, 20);

    let took = rig.timed(|rig| {
        rig.set(COMMAND, SEEK);
        rig.wait_millis(57);
        rig.beta.set_mode(rig.now, DriveMode::Inhibited);
        rig.finish();
    });

    assert_millis(took, 10.0 * 6.0 + 10.0 * 30.0, 0.1);
}
