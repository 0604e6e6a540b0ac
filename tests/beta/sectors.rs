//! Type II commands.

use zxsnake::beta::{DriveMode, Event, Floppy, Place};
use zxsnake::disk::Geometry;

use crate::rig::*;

#[test]
fn a_sector_comes_from_the_cylinder_and_side_under_the_head() {
    let mut rig = Rig::new();
    rig.seek(33);
    assert_eq!(rig.read_sector(16), (pattern(33, 0, 16).to_vec(), 0));

    rig.set(SYSTEM, SIDE_1);

    assert_eq!(rig.read_sector(1), (pattern(33, 1, 1).to_vec(), 0));
}

#[test]
fn a_loader_needs_no_pause_between_its_commands() {
    for mode in DriveMode::ALL {
        let mut rig = Rig::cold(steady(mode));
        rig.set(SYSTEM, SIDE_1);
        rig.seek(4);

        assert_eq!(rig.read_sector(7), (pattern(4, 1, 7).to_vec(), 0));
    }
}

#[test]
fn bytes_come_every_32_microseconds_and_the_crc_follows() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 2);
    rig.set(COMMAND, READ_SECTOR);
    rig.wants_service();
    assert_eq!(rig.get(STATUS), BUSY | 0x02);

    let took = rig.timed(|rig| _ = rig.take_rest());

    assert_millis(took, (255.0 + 2.0) * 0.032, 0.01);
}

#[test]
fn reading_the_same_sector_again_takes_a_turn() {
    let mut rig = Rig::new();
    rig.read_sector(5);

    assert_millis(rig.timed(|rig| _ = rig.read_sector(5)), 200.0, 0.01);
}

#[test]
fn the_next_sector_is_caught_within_82_bytes_and_missed_after() {
    for (delay_bytes, expected) in [(80, 12.416), (84, 212.416)] {
        let mut rig = Rig::new();
        rig.read_sector(1);

        let took = rig.timed(|rig| {
            rig.wait_micros(delay_bytes * 32);
            rig.read_sector(2);
        });

        assert_millis(took, expected, 0.01);
    }
}

#[test]
fn the_e_flag_settles_for_30_ms_first() {
    // 30 ms after sector 1 ends, the IDs of sectors 2, 3 and 4 have gone by.
    for (sector, expected) in [(4, 237.248), (5, 49.664)] {
        let mut rig = Rig::new();
        rig.read_sector(1);
        rig.set(SECTOR, sector);

        assert_millis(rig.timed(|rig| _ = rig.read(READ_SECTOR | 0x04)), expected, 0.01);
    }
}

#[test]
fn a_missing_sector_is_given_up_at_the_fifth_index_pulse() {
    let mut rig = Rig::new();
    rig.await_index();
    rig.wait_millis(50);

    let took = rig.timed(|rig| assert_eq!(rig.read_sector(17), (vec![], NOT_FOUND)));

    assert_millis(took, 950.0, 0.02);
}

#[test]
fn the_track_register_must_match_the_id() {
    let mut rig = Rig::new();
    rig.set(TRACK, 1);

    assert_eq!(rig.read_sector(1).1, NOT_FOUND);
}

#[test]
fn the_side_is_compared_only_on_request_and_is_0_on_both_sides() {
    let mut rig = Rig::new();
    rig.set(SYSTEM, SIDE_1);
    rig.set(SECTOR, 1);

    let statuses = [0x88, 0x82, 0x8A].map(|command| rig.read(command).1);

    assert_eq!(statuses, [0, 0, NOT_FOUND]);
}

#[test]
fn the_wrong_density_finds_no_sector() {
    let mut rig = Rig::new();
    rig.set(SYSTEM, SIDE_0 | 0x40);

    assert_eq!(rig.read_sector(1), (vec![], NOT_FOUND));
}

#[test]
fn a_single_sided_disk_has_nothing_on_side_1() {
    let image = patterned_image(Geometry { cylinders: 80, sides: 1 });
    let mut rig = Rig::with_disk(Floppy::new(image, false));
    rig.set(SYSTEM, SIDE_1);

    assert_eq!(rig.read_sector(1).1, NOT_FOUND);
}

#[test]
fn without_a_disk_the_search_goes_on_until_one_is_put_in() {
    for mode in DriveMode::ALL {
        let mut rig = Rig::running(steady(mode));
        let floppy = rig.beta.eject(rig.now, 0).unwrap();
        rig.set(SECTOR, 1);
        rig.set(COMMAND, READ_SECTOR);
        rig.wait_millis(60_000);
        assert_eq!([rig.get(STATUS), rig.get(STATUS)], [BUSY; 2]);

        rig.beta.insert(rig.now, 0, floppy);

        assert_eq!(rig.take_rest(), (pattern(0, 0, 1).to_vec(), 0));
    }
}

#[test]
fn a_read_waits_for_hlt() {
    for mode in DriveMode::ALL {
        let mut rig = Rig::running(steady(mode));
        rig.set(SYSTEM, SIDE_0 & !0x08);
        rig.set(SECTOR, 1);
        rig.set(COMMAND, READ_SECTOR);
        rig.wait_millis(2000);
        assert_eq!([rig.get(STATUS), rig.get(STATUS)], [BUSY; 2]);

        rig.set(SYSTEM, SIDE_0);

        assert_eq!(rig.take_rest().0, pattern(0, 0, 1));
    }
}

#[test]
fn a_multiple_read_runs_on_until_a_sector_is_not_found() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 15);

    let (bytes, status) = rig.read(READ_SECTOR | 0x10);

    assert_eq!(bytes, [pattern(0, 0, 15), pattern(0, 0, 16)].concat());
    assert_eq!((status, rig.get(SECTOR)), (NOT_FOUND, 17));
}

#[test]
fn a_late_read_loses_bytes_and_the_sector_runs_to_its_end() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 1);
    rig.set(COMMAND, READ_SECTOR);
    rig.wants_service();
    rig.wait_micros(10 * 32);

    let (bytes, status) = rig.take_rest();

    assert_eq!((&bytes[..], status), (&pattern(0, 0, 1)[10..], LOST_DATA));
    assert_eq!(rig.beta.counters().lost_bytes, 10);
}

#[test]
fn counters_leave_out_track_0_repeats_and_reads_that_nobody_takes() {
    let mut rig = Rig::new();
    rig.read_sector(9);
    rig.set(SYSTEM, SIDE_1);
    rig.read_sector(1);
    rig.read_sector(1);
    rig.set(SECTOR, 2);
    assert_eq!(rig.run(READ_SECTOR) & LOST_DATA, LOST_DATA);

    let counters = rig.beta.counters();

    assert_eq!((counters.data_sectors_read(), counters.lost_bytes), (1, 0));
}

#[test]
fn the_log_tells_a_read_from_its_start_to_its_end() {
    use zxsnake::beta::Activity::*;
    let mut rig = Rig::cold(steady(DriveMode::Normal));
    rig.beta.record_events();
    rig.seek(1);
    rig.read_sector(6);

    let events: Vec<_> = rig.beta.take_events().into_iter().map(|(_, event)| event).collect();

    let place = Place { drive: 0, cylinder: 1, side: 0, sector: 6 };
    let expected = [
        Event::MotorStarted,
        Event::Began(Seek),
        Event::Stepped { drive: 0, cylinder: 1 },
        Event::Began(Idle),
        Event::Asked(place),
        Event::Began(SpinUp),
        Event::Began(Search),
        Event::Began(Transfer),
        Event::Read { place, lost: 0, clean: true },
        Event::Began(Idle),
    ];
    assert_eq!(events, expected);
}

#[test]
fn a_written_sector_reads_back_and_reaches_the_image() {
    let data = pattern(9, 9, 9);
    for mode in DriveMode::ALL {
        let mut rig = Rig::running(steady(mode));
        rig.seek(3);
        rig.set(SECTOR, 4);

        assert_eq!(rig.write(WRITE_SECTOR, &data), 0);

        let mut expected = patterned_image(Geometry::STANDARD);
        *expected.sector_mut(3, 0, 3).unwrap() = data;
        assert!(*rig.floppy().image() == expected);
        assert_eq!((rig.floppy().changes(), rig.floppy().irregular_tracks().len()), (1, 0));
        assert_eq!(rig.read_sector(4), (data.to_vec(), 0));
    }
}

#[test]
fn a_multiple_write_fills_each_sector_in_turn() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 15);

    assert_eq!(rig.write(WRITE_SECTOR | 0x10, &[[1; 256], [2; 256]].concat()), NOT_FOUND);

    assert_eq!([15, 16].map(|sector| rig.read_sector(sector).0), [[1; 256], [2; 256]]);
}

#[test]
fn a_protected_disk_refuses_both_writes_at_once() {
    let mut rig = Rig::with_disk(Floppy::new(patterned_image(Geometry::STANDARD), true));
    rig.set(SECTOR, 1);

    for command in [WRITE_SECTOR, WRITE_TRACK] {
        let took = rig.timed(|rig| assert_eq!(rig.write(command, &[0; 256]), WRITE_PROTECT));
        assert_millis(took, 0.0, 0.1);
    }

    assert_eq!(rig.read_sector(1), (pattern(0, 0, 1).to_vec(), 0));
}

#[test]
fn a_first_byte_later_than_22_bytes_writes_nothing() {
    for (delay_bytes, status, changes) in [(21, 0, 1), (23, LOST_DATA, 0)] {
        let mut rig = Rig::new();
        rig.set(SECTOR, 1);
        rig.set(COMMAND, WRITE_SECTOR);
        rig.wants_service();
        rig.wait_micros(delay_bytes * 32);

        assert_eq!((rig.supply_rest(&[7; 256]), rig.floppy().changes()), (status, changes));
    }
}

#[test]
fn stray_writes_leave_the_disk_alone_even_if_the_data_register_is_read() {
    for mode in DriveMode::ALL {
        let mut rig = Rig::running(steady(mode));
        rig.set(SECTOR, 1);

        for command in [WRITE_SECTOR, 0xB8, 0xFC] {
            rig.set(DATA, 0);
            assert_eq!(rig.read(command).1, LOST_DATA);
        }

        assert_eq!(rig.read_sector(1), (pattern(0, 0, 1).to_vec(), 0));
    }
}

#[test]
fn later_bytes_that_are_late_become_zeros() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 1);
    rig.set(COMMAND, WRITE_SECTOR);
    for _ in 0..3 {
        rig.wants_service();
        rig.set(DATA, 7);
    }

    assert_eq!(rig.finish(), LOST_DATA);

    assert_eq!(rig.read_sector(1), ([&[7; 3][..], &[0; 253]].concat(), 0));
}

#[test]
fn a_deleted_mark_shows_in_the_status_and_is_reported_as_more_than_a_trd_holds() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 1);

    rig.write(WRITE_SECTOR | 0x01, &[5; 256]);

    assert_eq!(rig.read_sector(1), (vec![5; 256], DELETED));
    assert_eq!(rig.floppy().irregular_tracks().collect::<Vec<_>>(), [(0, 0)]);
    assert_eq!(rig.floppy().image().sector(0, 0, 0), Some(&[5; 256]));
}

#[test]
fn a_broken_off_write_spoils_the_crc_and_leaves_the_old_sector_in_the_image() {
    let mut rig = Rig::new();
    rig.set(SECTOR, 1);
    rig.set(COMMAND, WRITE_SECTOR);
    for _ in 0..100 {
        rig.wants_service();
        rig.set(DATA, 7);
    }

    rig.set(COMMAND, STOP);

    assert_eq!(rig.read_sector(1).1, CRC_ERROR);
    assert_eq!(rig.floppy().image().sector(0, 0, 0), Some(&pattern(0, 0, 1)));
    assert_eq!(rig.floppy().irregular_tracks().len(), 1);
    rig.write(WRITE_SECTOR, &[8; 256]);
    assert_eq!(rig.floppy().irregular_tracks().len(), 0);
}
