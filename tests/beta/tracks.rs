//! Type III commands, and what formatting does to the image.

use zxsnake::beta::{DriveMode, DriveSettings, Floppy, Interleave};

use crate::rig::*;

/// The CRC as the data sheet defines it, a bit at a time.
fn crc(bytes: &[u8]) -> [u8; 2] {
    let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let shift = |crc: u16, bit| crc << 1 ^ if (crc >> 15) as u8 == bit { 0 } else { 0x1021 };
    bits.fold(0xFFFF, shift).to_be_bytes()
}

fn field(mark: u8, contents: &[u8]) -> Vec<u8> {
    let covered = [&[0xA1; 3][..], &[mark], contents].concat();
    [&[0; 12][..], &covered, &crc(&covered)].concat()
}

fn sector_order(rig: &mut Rig) -> [u8; 16] {
    rig.await_index();
    std::array::from_fn(|_| rig.read(READ_ADDRESS).0[2])
}

#[test]
fn read_address_gives_the_next_id_and_copies_its_track_to_the_sector_register() {
    let mut rig = Rig::new();
    rig.await_index();
    // FA0C is the well-known CRC of this ID.
    assert_eq!(rig.read(READ_ADDRESS), (vec![0, 0, 1, 1, 0xFA, 0x0C], 0));
    rig.seek(37);

    rig.read(READ_ADDRESS);

    assert_eq!(rig.get(SECTOR), 37);
}

#[test]
fn interleave_sets_the_order_of_the_ids() {
    for (places, expected) in [
        (1, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]),
        (2, [1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15, 8, 16]),
        (8, [1, 3, 5, 7, 9, 11, 13, 15, 2, 4, 6, 8, 10, 12, 14, 16]),
        (15, [1, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2]),
    ] {
        let interleave = Interleave::new(places).unwrap();
        let mut rig = Rig::running(DriveSettings { interleave, ..DriveSettings::default() });

        assert_eq!(sector_order(&mut rig), expected);
    }
}

#[test]
fn read_track_gives_every_byte_from_index_to_index() {
    let mut rig = Rig::new();
    rig.seek(2);
    rig.await_index();
    let sector = |number| {
        let (id, data) = (field(0xFE, &[2, 0, number, 1]), field(0xFB, &pattern(2, 0, number)));
        [&[0x4E; 10][..], &id, &[0x4E; 22], &data, &[0x4E; 60]].concat()
    };
    let mut expected: Vec<_> = (1..=16).flat_map(sector).collect();
    expected.resize(6250, 0x4E);

    let took = rig.timed(|rig| assert_eq!(rig.read(READ_TRACK), (expected, 0)));

    assert_millis(took, 400.0, 0.1);
}

#[test]
fn write_track_obeys_f5_f6_and_f7() {
    let mut rig = Rig::new();

    rig.write(WRITE_TRACK, &[0xF6, 0xFC, 0xF4, 0xF8, 0xF5, 0xF5, 0xF5, 0xFE, 0, 0, 1, 1, 0xF7]);

    let expected = [0xC2, 0xFC, 0xF4, 0xF8, 0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 1, 1, 0xFA, 0x0C, 0x4E];
    assert_eq!(rig.read(READ_TRACK).0[..15], expected);
}

#[test]
fn a_formatted_track_reaches_the_image_even_on_cylinder_85() {
    for mode in DriveMode::ALL {
        let mut rig = Rig::running(steady(mode));
        rig.set(SYSTEM, SIDE_1);
        rig.seek(85);
        assert_eq!(rig.read_sector(3).1, NOT_FOUND);

        assert_eq!(rig.write(WRITE_TRACK, &format_track(85)), 0);

        assert_eq!(rig.read_sector(3), (vec![3; 256], 0));
        assert_eq!(rig.floppy().image().geometry().cylinders, 86);
        assert_eq!(rig.floppy().image().sector(85, 1, 15), Some(&[16; 256]));
        assert_eq!(rig.floppy().irregular_tracks().len(), 0);
    }
}

#[test]
fn write_track_without_its_first_byte_ends_after_three_byte_times() {
    let mut rig = Rig::new();

    let took = rig.timed(|rig| assert_eq!(rig.run(WRITE_TRACK), LOST_DATA));

    assert_millis(took, 0.096, 0.01);
    assert_eq!(rig.read_sector(1).0, pattern(0, 0, 1));
}

#[test]
fn other_sector_sizes_work_survive_a_swap_and_are_reported() {
    let mut rig = Rig::new();
    let sizes = [(0, 128), (2, 512), (3, 1024), (4, 128)];
    let format = |(code, size)| format_sector([0, 0, code, code], &vec![code; size]);
    rig.write(WRITE_TRACK, &sizes.map(format).concat());

    let floppy = rig.beta.eject(rig.now, 0).unwrap();
    assert_eq!(floppy.irregular_tracks().collect::<Vec<_>>(), [(0, 0)]);
    rig.beta.insert(rig.now, 0, floppy);

    for (code, size) in sizes {
        assert_eq!(rig.read_sector(code), (vec![code; size], 0));
    }
}

#[test]
fn a1_in_the_data_is_not_a_sync_byte() {
    let mut rig = Rig::new();
    let mut data = field(0xFE, &[0, 0, 77, 1]);
    data.resize(256, 0);
    rig.set(SECTOR, 1);
    rig.write(WRITE_SECTOR, &data);

    rig.set(COMMAND, STOP);

    assert!(!sector_order(&mut rig).contains(&77));
}

#[test]
fn an_id_with_a_wrong_crc_is_reported_and_never_matches() {
    let mut rig = Rig::new();
    let mut sector = format_sector([0, 0, 1, 1], &[0; 256]);
    let id_crc = sector.iter().position(|&byte| byte == 0xF7).unwrap();
    sector[id_crc] = 0x00;
    rig.write(WRITE_TRACK, &sector);

    assert_eq!(rig.read(READ_ADDRESS).1, CRC_ERROR);
    assert_eq!(rig.read_sector(1), (vec![], NOT_FOUND | CRC_ERROR));
    assert_eq!(rig.run(RESTORE | 0x04) & (SEEK_ERROR | CRC_ERROR), SEEK_ERROR | CRC_ERROR);
}

#[test]
fn the_data_mark_must_follow_within_43_bytes() {
    // With the usual gap, the mark is the 38th byte after the ID.
    for (extra_gap, status) in [(5, 0), (6, NOT_FOUND)] {
        let mut rig = Rig::new();
        let mut sector = format_sector([0, 0, 1, 1], &[0; 256]);
        let gap = sector.iter().position(|&byte| byte == 0xF7).unwrap() + 1;
        sector.splice(gap..gap, vec![0x4E; extra_gap]);
        rig.write(WRITE_TRACK, &sector);

        assert_eq!(rig.read_sector(1).1, status);
    }
}

#[test]
fn formatting_in_single_density_leaves_nothing_to_read_and_is_reported() {
    let mut rig = Rig::new();
    rig.set(SYSTEM, SIDE_0 | 0x40);
    rig.write(WRITE_TRACK, &format_track(0));

    rig.set(SYSTEM, SIDE_0);

    assert_eq!(rig.read_sector(1).1, NOT_FOUND);
    assert_eq!(rig.floppy().irregular_tracks().len(), 1);
}

/// A UDI of one side, whose cylinders have these lengths and seventeen sectors where they fit.
fn disk_of_lengths(lengths: &[usize]) -> Floppy {
    let mut udi = [&b"UDI!\0\0\0\0\0"[..], &[lengths.len() as u8 - 1], &[0; 6]].concat();
    for (cylinder, &length) in (0..).zip(lengths) {
        let sector = |number| {
            let (id, data) = (field(0xFE, &[cylinder, 0, number, 1]), field(0xFB, &[number; 256]));
            [&[0x4E; 48][..], &id, &[0x4E; 22], &data].concat()
        };
        let mut bytes: Vec<_> = (1..=17).flat_map(sector).collect();
        bytes.resize(length, 0x4E);
        let is_sync = |at: usize| matches!(at % 366, 60..63 | 104..107) && at < 17 * 366;
        let bits = |byte: usize| (0..8).map(|n| u8::from(is_sync(8 * byte + n)) << n).sum::<u8>();
        udi.extend([0, length as u8, (length >> 8) as u8]);
        udi.extend(bytes.into_iter().chain((0..length.div_ceil(8)).map(bits)));
    }
    Floppy::new(zxsnake::disk::parse(&udi).unwrap().image, false)
}

#[test]
fn a_track_of_any_length_passes_in_one_turn() {
    let (mut rig, lengths) = (Rig::new(), [6400, 6250, 7000]);
    rig.beta.insert(rig.now, 0, disk_of_lengths(&lengths));
    for (cylinder, length) in (0..).zip(lengths) {
        rig.seek(cylinder);
        rig.await_index();

        let took = rig.timed(|rig| assert_eq!(rig.read(READ_TRACK).0.len(), length));

        assert_millis(took, 400.0, 0.1);
        assert_eq!(rig.read_sector(17), (vec![17; 256], 0));
    }
}

#[test]
fn formatting_a_long_track_gives_it_the_usual_length_and_the_image_keeps_it() {
    let mut rig = Rig::new();
    rig.beta.insert(rig.now, 0, disk_of_lengths(&[7000]));

    assert_eq!(rig.write(WRITE_TRACK, &format_sector([0, 0, 5, 2], &[5; 512])), 0);

    let image = rig.floppy().image().clone();
    rig.beta.insert(rig.now, 0, Floppy::new(image, false));
    assert_eq!((rig.read(READ_TRACK).0.len(), rig.read_sector(5)), (6250, (vec![5; 512], 0)));
}
