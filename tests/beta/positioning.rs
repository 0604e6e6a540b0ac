//! Type I commands, the motor and the system latch.

use zxsnake::beta::{Beta128, DriveMode, Floppy};
use zxsnake::disk::{Geometry, Image, Name};

use crate::rig::*;

#[test]
fn the_ports_are_told_apart_by_a0_a1_and_a5_to_a7() {
    let mut rig = Rig::new();
    for (port, value) in [(0xAB23, 0x12), (0x0047, 0x34), (0xFF7B, 0x56)] {
        assert!(Beta128::claims(port));
        rig.beta.write(rig.now, port, value);
    }
    rig.beta.write(rig.now, 0x0083, SIDE_1 | 2);

    assert_eq!([TRACK, SECTOR, DATA].map(|port| rig.get(port)), [0x12, 0x34, 0x56]);
    assert_eq!((rig.beta.panel().drive, rig.beta.panel().side), (2, 1));
    assert!(![0x00FE, 0x7FFD, 0xBFFD, 0x001E, 0x001D].into_iter().any(Beta128::claims));
}

#[test]
fn registers_read_back_and_undriven_bits_are_ones() {
    let mut rig = Rig::new();
    rig.set(TRACK, 0x12);
    rig.set(SECTOR, 0x34);
    rig.set(DATA, 0x56);

    assert_eq!([TRACK, SECTOR, DATA, SYSTEM].map(|port| rig.get(port)), [0x12, 0x34, 0x56, 0x3F]);
}

#[test]
fn a_seek_takes_one_step_time_for_each_cylinder() {
    for (mode, step_millis) in [
        (DriveMode::Normal, [6.0, 12.0, 20.0, 30.0]),
        (DriveMode::Turbo, [3.0, 6.0, 10.0, 15.0]),
        (DriveMode::Inhibited, [30.0; 4]),
    ] {
        for (rate, step) in (0..).zip(step_millis) {
            let mut rig = Rig::running(steady(mode));
            rig.set(DATA, 79);

            let took = rig.timed(|rig| _ = rig.run(SEEK | rate));

            assert_millis(took, 79.0 * step, 0.1);
            assert_eq!((rig.get(TRACK), rig.beta.panel().cylinder), (79, 79));
        }
    }
}

#[test]
fn restore_finds_cylinder_0_whatever_the_track_register_says() {
    let mut rig = Rig::new();
    assert_eq!(rig.seek(10) & TRACK_0, 0);
    rig.set(TRACK, 3);

    let took = rig.timed(|rig| assert_eq!(rig.run(RESTORE) & !INDEX, HEAD_LOADED | TRACK_0));

    assert_millis(took, 60.0, 0.1);
    assert_eq!(rig.get(TRACK), 0);
}

#[test]
fn steps_keep_their_direction_and_update_the_register_only_when_told() {
    let mut rig = Rig::new();
    let steps = [0x58, 0x38, 0x48, 0x78, 0x28];

    let places = steps.map(|step| (rig.run(step), rig.beta.panel().cylinder, rig.get(TRACK)));

    let places = places.map(|(_, head, register)| (head, register));
    assert_eq!(places, [(1, 1), (2, 2), (3, 2), (2, 1), (1, 1)]);
}

#[test]
fn stepping_out_at_cylinder_0_clears_the_track_register() {
    let mut rig = Rig::new();
    rig.set(TRACK, 9);

    rig.seek(5);

    assert_eq!((rig.get(TRACK), rig.beta.panel().cylinder), (0, 0));
}

#[test]
fn the_head_stops_at_cylinder_85_and_the_seek_still_ends() {
    let mut rig = Rig::new();

    rig.seek(200);

    assert_eq!((rig.get(TRACK), rig.beta.panel().cylinder), (200, 85));
}

#[test]
fn a_40_track_disk_can_be_read_with_one_step_a_cylinder_or_two() {
    let mut image = Image::blank(Geometry { cylinders: 40, sides: 2 }, Name::new("old").unwrap());
    *image.sector_mut(39, 0, 0).unwrap() = pattern(39, 0, 1);
    let mut rig = Rig::with_disk(Floppy::new(image, false));

    for steps in [78, 39] {
        rig.run(RESTORE);
        rig.seek(steps);
        rig.set(TRACK, 39);

        assert_eq!(rig.read_sector(1), (pattern(39, 0, 1).to_vec(), 0));
        assert_eq!(rig.read(READ_ADDRESS).0[0], 39);
    }
}

#[test]
fn an_80_track_disk_does_not_forgive_double_steps() {
    let mut rig = Rig::new();
    rig.seek(10);
    rig.set(TRACK, 5);

    assert_eq!(rig.read_sector(1).1, NOT_FOUND);
}

#[test]
fn verifying_settles_and_then_waits_for_an_id() {
    for (mode, settling) in
        [(DriveMode::Normal, 30.0), (DriveMode::Turbo, 15.0), (DriveMode::Inhibited, 60.0)]
    {
        let mut rig = Rig::running(steady(mode));

        let took = rig.timed(|rig| assert_eq!(rig.run(RESTORE | 0x04) & SEEK_ERROR, 0));

        // An ID comes every 12.4 ms.
        assert_millis(took, settling + 6.5, 6.5);
    }
}

#[test]
fn verifying_the_wrong_track_is_a_seek_error() {
    let mut rig = Rig::new();
    rig.set(TRACK, 7);
    rig.set(DATA, 8);

    assert_eq!(rig.run(SEEK | 0x04) & (SEEK_ERROR | CRC_ERROR), SEEK_ERROR);
}

#[test]
fn the_index_pulse_lasts_4_ms_of_every_200() {
    let mut rig = Rig::new();
    rig.await_index();

    let pulse = rig.timed(|rig| _ = rig.poll(STATUS, INDEX, false));
    let rest = rig.timed(|rig| _ = rig.poll(STATUS, INDEX, true));

    assert_millis(pulse, 4.0, 0.01);
    assert_millis(pulse + rest, 200.0, 0.01);
}

#[test]
fn the_motor_stops_after_15_idle_turns() {
    let mut rig = Rig::new();
    rig.await_index();
    rig.run(RESTORE);

    let took = rig.timed(|rig| _ = rig.poll(STATUS, HEAD_LOADED, false));

    assert_millis(took, 3000.0, 0.1);
    assert_eq!(rig.get(STATUS), NOT_READY | TRACK_0);
    assert!(!rig.beta.panel().light);
}

#[test]
fn a_load_resumes_after_the_motor_has_stopped() {
    for mode in DriveMode::ALL {
        let mut rig = Rig::running(steady(mode));
        rig.poll(STATUS, NOT_READY, true);
        assert_eq!(rig.read_sector(3), (vec![], NOT_READY));

        rig.seek(2);

        assert_eq!(rig.read_sector(3), (pattern(2, 0, 3).to_vec(), 0));
    }
}

#[test]
fn toggling_hlt_fakes_index_pulses_and_so_stops_the_motor() {
    let mut rig = Rig::new();
    rig.run(RESTORE);
    let mut pulse = || {
        rig.set(SYSTEM, SIDE_0 & !0x08);
        assert_eq!(rig.get(STATUS) & (INDEX | HEAD_LOADED), INDEX);
        rig.set(SYSTEM, SIDE_0);
        rig.beta.panel().light
    };

    assert_eq!((1..=20).find(|_| !pulse()), Some(15));
}

#[test]
fn a_type_1_command_without_h_or_v_stops_the_motor() {
    let mut rig = Rig::new();

    assert_eq!(rig.run(0x00), NOT_READY | TRACK_0);
    assert_eq!(rig.run(0x04) & (NOT_READY | HEAD_LOADED), HEAD_LOADED);
}

#[test]
fn reset_sets_the_sector_register_and_its_release_restores_slowly() {
    let mut rig = Rig::new();
    rig.seek(10);
    rig.set(SECTOR, 9);

    rig.set(SYSTEM, SIDE_0 & !0x04);
    rig.set(COMMAND, SEEK);
    assert_eq!((rig.get(STATUS), rig.get(SECTOR)), (0, 1));
    rig.set(SYSTEM, SIDE_0);

    assert_millis(rig.timed(|rig| _ = rig.finish()), 300.0, 0.1);
    assert_eq!(rig.get(STATUS), NOT_READY | TRACK_0);
}

#[test]
fn each_drive_has_its_own_head_and_disk() {
    let mut rig = Rig::new();
    rig.beta.insert(rig.now, 3, Floppy::new(patterned_image(Geometry::STANDARD), true));
    assert_eq!(rig.seek(5) & (WRITE_PROTECT | TRACK_0), 0);

    rig.set(SYSTEM, SIDE_0 | 3);

    assert_eq!(rig.get(STATUS) & !INDEX, WRITE_PROTECT | HEAD_LOADED | TRACK_0);
    assert_eq!(rig.beta.panel().drive, 3);
    rig.set(SYSTEM, SIDE_0);
    assert_eq!(rig.read_sector(1).0, pattern(5, 0, 1));
}
