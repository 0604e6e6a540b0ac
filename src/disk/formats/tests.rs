//! The formats that hold tracks, and the one-sided TRD.

use std::io::Write;

use super::td0::crc;
use super::*;
use crate::disk::track::{TRACK_BYTES, Track};
use crate::disk::{Data, File, Name, Record, Start};

fn record(id: [u8; 4], byte: u8) -> Record {
    let bytes = vec![byte; 128 << (id[3] & 3)];
    Record::new(id, Some(Data { bytes, deleted: false, is_sound: true }))
}

fn changed(mut record: Record, change: fn(&mut Data)) -> Record {
    change(record.data.as_mut().unwrap());
    record
}

/// Every size, a foreign ID, a deleted mark, a wrong CRC and an ID alone.
fn odd_records() -> Vec<Record> {
    vec![
        record([0, 0, 9, 3], 0xA1),
        changed(record([77, 1, 200, 0], 2), |data| data.deleted = true),
        changed(record([0, 0, 3, 1], 3), |data| data.is_sound = false),
        Record::new([0, 0, 4, 2], None),
    ]
}

fn disk_with(track: Track) -> Image {
    let mut image = Image::unformatted(Geometry { cylinders: 1, sides: 1 });
    image.set_track(0, 0, track);
    image
}

fn odd_disk() -> Image {
    disk_with(Track::from_records(&odd_records()).unwrap())
}

fn small_disk() -> Image {
    let mut image = Image::blank(Geometry { cylinders: 2, sides: 2 }, Name::BOOT);
    image.add(&File::code("a", 0, &[7; 300]).unwrap()).unwrap();
    image
}

fn records_in(bytes: &[u8]) -> Vec<Record> {
    let Parsed { image, flaws, .. } = parse(bytes).unwrap();
    assert_eq!(flaws, []);
    image.track(0, 0).records()
}

/// The odd records, put together by hand.
fn fdi() -> Vec<u8> {
    let header = b"FDI\0\x01\0\x01\0\x31\0\x34\0\0\0";
    let list = [0, 0, 0, 0, 0, 0, 4];
    let sectors = [
        [0, 0, 9, 3, 0x08, 0x00, 0x00],
        [77, 1, 200, 0, 0x81, 0x00, 0x04],
        [0, 0, 3, 1, 0x00, 0x80, 0x04],
        [0, 0, 4, 2, 0x40, 0x80, 0x05],
    ];
    [&header[..], &list, sectors.as_flattened(), b"hi\0", &[0xA1; 1024], &[2; 128], &[3; 256]]
        .concat()
}

fn td0_of(signature: &[u8; 2], version: u8, body: &[u8]) -> Vec<u8> {
    let header = [&signature[..], &[0, 0, version, 0, 2, 0, 0, 1]].concat();
    [&header, &crc(&header).to_le_bytes()[..], body].concat()
}

fn td0_sector(id: [u8; 4], flags: u8, byte: u8, block: &[u8]) -> Vec<u8> {
    let checksum = crc(&vec![byte; 128 << id[3]]) as u8;
    [&id[..], &[flags, checksum], &(block.len() as u16).to_le_bytes(), block].concat()
}

/// The odd records again, in each of the three ways to store data.
fn td0_body() -> Vec<u8> {
    let parts = [
        vec![4, 0, 0, 0],
        td0_sector([0, 0, 9, 3], 0, 0xA1, &[1, 0, 2, 0xA1, 0xA1]),
        td0_sector([77, 1, 200, 0], 0x04, 2, &[&[0][..], &[2; 128]].concat()),
        td0_sector([0, 0, 3, 1], 0x02, 3, &[2, 0, 4, 3, 3, 3, 3, 1, 126, 3, 3]),
        vec![0, 0, 4, 2, 0x20, 0, 0xFF],
    ];
    parts.concat()
}

/// As codes for single bytes, two to three bytes.
fn lzw_of(bytes: &[u8]) -> Vec<u8> {
    let codes = |pair: &[u8]| [pair[0], pair[pair.len() - 1] << 4, pair[pair.len() - 1] >> 4];
    let nibbles = 3 * bytes.len() as u16;
    nibbles.to_le_bytes().into_iter().chain(bytes.chunks(2).flat_map(codes)).collect()
}

/// A UDI as Fuse writes it.
fn compressed_udi() -> Vec<u8> {
    let udi = odd_disk().to_udi();
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&udi[19..udi.len() - 4]).unwrap();
    let packed = packer.finish().unwrap();
    [&udi[..16], &[0xF0], &(packed.len() as u16 - 1).to_le_bytes(), &udi[16..19], &packed].concat()
}

/// Made by the LZHUF of retrocompressor 1.0.1.
const SNAKES: (&[u8], &[u8]) = (
    b"   the snake ate the snake that ate the snakeeeeeeeeee",
    b"\x8c\x00\x00\x7d\x3e\x3a\xcf\xff\xeb\xdb\xf7\xc2\xc1\xbe\xc4\xbb\x28\x0d\xb5\x87\x6e\xe4\xb8\x4a\x48\x00",
);

#[test]
fn an_fdi_gives_its_sectors_and_is_written_back_to_the_byte() {
    assert_eq!(records_in(&fdi()), odd_records());
    assert_eq!(parse(&fdi()).unwrap().image.to_bytes(Format::Fdi), Ok(fdi()));
}

#[test]
fn a_td0_gives_its_sectors_whether_compressed_or_not() {
    assert_eq!(records_in(&td0_of(b"TD", 21, &td0_body())), odd_records());
    assert_eq!(records_in(&td0_of(b"td", 11, &lzw_of(&td0_body()))), odd_records());
    // A and B; AB, which is code 256; and ABA, code 258, which is used as it is being made.
    assert_eq!(td0_packing::lzw(b"\x0C\0\x41\x20\x04\x00\x21\x10").unwrap(), b"ABABABA");
    assert!(td0_packing::lzhuf(SNAKES.1).unwrap().starts_with(SNAKES.0));
}

#[test]
fn what_a_pc_did_to_a_track_is_undone() {
    let numbers = |sectors: &[(u8, u8)]| {
        let sector = |&(n, flags)| td0_sector([0, 0, n, 3], flags, 0, &[1, 0, 2, 0, 0]);
        let sectors = sectors.iter().flat_map(sector).collect::<Vec<_>>();
        let body = [&[(sectors.len() / 13) as u8, 0, 0, 0][..], &sectors, &[0xFF]].concat();
        records_in(&td0_of(b"TD", 21, &body)).iter().map(|it| it.number).collect::<Vec<_>>()
    };
    assert_eq!(numbers(&[(105, 0x40), (2, 0), (3, 0)]), [1, 2, 3]);
    assert_eq!(numbers(&[(105, 0x40), (1, 0), (2, 0)]), [1, 2]);
    assert_eq!(numbers(&[(1, 0), (2, 0), (3, 0), (1, 0), (2, 0), (3, 0)]), [1, 2, 3]);
    assert_eq!(numbers(&[(1, 0), (2, 0), (1, 0)]), [1, 2, 1]);
}

#[test]
fn a_udi_marks_its_sync_bytes_and_has_the_checksum_that_fuse_wants() {
    let udi = small_disk().to_udi();
    assert_eq!(udi[..19], *b"UDI!\xFC\x6D\0\0\0\x01\x01\0\0\0\0\0\0\x6A\x18");
    // Ten bytes of gap and twelve zeros come before the first three.
    assert_eq!(udi[19 + 22..][..10], [0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 1, 1, 0xFA, 0x0C]);
    assert_eq!(udi[19 + TRACK_BYTES..][..4], [0, 0, 0xC0, 0x01]);

    let (summed, stored) = udi.split_last_chunk().unwrap();
    let shift = |crc: i32, _| crc >> 1 ^ if crc & 1 == 0 { 0 } else { -0x1247_7CE0 };
    let by_bits = |crc: i32, &byte: &u8| !(0..8).fold(!crc ^ i32::from(byte), shift);
    assert_eq!(summed.iter().fold(-1, by_bits).to_le_bytes(), *stored);
    assert_eq!(parse(&compressed_udi()).unwrap().image, odd_disk());
}

#[test]
fn an_hfe_has_the_cells_of_mfm_with_the_sides_in_turn() {
    let hfe = small_disk().to_bytes(Format::Hfe).unwrap();
    assert_eq!(hfe[..22], *b"HXCPICFE\0\x02\x02\0\xFA\0\x2C\x01\x07\x01\x01\0\xFF\xFF");
    assert_eq!(hfe[512..520], [2, 0, 0xA8, 0x61, 51, 0, 0xA8, 0x61]);
    for side in [1024, 1024 + 256] {
        let cells = |at: usize| u16::from_le_bytes([0, 1].map(|n| hfe[side + 2 * at + n]));
        // 4E, 00, a sync byte and FE.
        let expected = [0x9254, 0xAAAA, 0x4489, 0x5554];
        assert_eq!([1, 21, 22, 25].map(|at| cells(at).reverse_bits()), expected);
    }
}

#[test]
fn udi_and_hfe_keep_every_byte_of_a_long_track() {
    let mut cells: Vec<_> = odd_disk().track(0, 0).cells().collect();
    cells.extend([(0xC2, true); 3].into_iter().chain((0..=255).map(|byte| (byte, false))));
    // This spoils the CRC of the first ID.
    cells[30].0 ^= 1;
    let image = disk_with(Track::from_cells(&cells).unwrap());
    for format in [Format::Udi, Format::Hfe] {
        let again = parse(&image.to_bytes(format).unwrap()).unwrap();
        assert!(again.image.track(0, 0).cells().eq(cells.iter().copied()), "{format:?}");
        assert_eq!(
            (again.format, again.flaws, again.image.track(0, 0).records().len()),
            (format, vec![], 4)
        );
    }
    for format in [Format::Trd, Format::Fdi] {
        let refusal = CannotHold::Track { format: format.name(), cylinder: 0, side: 0 };
        assert_eq!(image.to_bytes(format), Err(refusal));
    }
}

#[test]
fn a_field_without_an_id_makes_a_track_one_that_only_bytes_can_hold() {
    let mut track = Track::clone(&small_disk().track(0, 0));
    track.put_all(6200, [(0xA1, true); 3].into_iter().chain([(0xFB, false), (7, false)]));
    let image = disk_with(track);

    assert!(image.to_bytes(Format::Fdi).is_err() && image.to_bytes(Format::Trd).is_err());
    assert!(image.laid_out(|_| std::array::from_fn(|n| 16 - n as u8)) == image);
}

#[test]
fn what_format_leaves_on_the_side_that_it_tried_does_not_need_a_udi() {
    for (byte, format) in [(0, Format::Trd), (1, Format::Udi)] {
        let records: Vec<_> = (1..=16).map(|number| record([1, 0, number, 1], byte)).collect();
        let mut image = small_disk();

        image.store_track(0, 1, Track::from_records(&records).unwrap().into());

        assert_eq!(image.to_fitting_format().0, format);
    }
}

#[test]
fn sectors_that_overlap_still_fit_a_turn() {
    let long = |number| changed(record([0, 0, number, 3], number), |data| data.is_sound = false);
    let track = Track::from_records(&(1..=16).map(long).collect::<Vec<_>>()).unwrap();
    assert_eq!(track.len(), TRACK_BYTES);
    let first_bytes = track.records().into_iter().map(|it| it.data.unwrap().bytes[255]);
    assert!(first_bytes.eq(1..=16));
}

#[test]
fn the_catalogue_is_a_view_of_the_tracks_and_writes_through_to_them() {
    for format in [Format::Udi, Format::Fdi, Format::Hfe] {
        let backwards = small_disk().laid_out(|_| std::array::from_fn(|n| 16 - n as u8));
        let mut image = parse(&backwards.to_bytes(format).unwrap()).unwrap().image;
        let (file, mut plain) = (File::code("b", 0, &[9; 5000]).unwrap(), small_disk());

        image.add(&file).unwrap();

        plain.add(&file).unwrap();
        let again = parse(&image.to_bytes(format).unwrap()).unwrap().image;
        assert!(again == image && again.to_bytes(Format::Trd) == Ok(plain.to_trd()));
        assert!(again.track(1, 0).records().iter().map(|it| it.number).eq((1..=16).rev()));
    }
}

#[test]
fn a_file_is_never_written_to_sectors_that_are_not_there() {
    let mut image = parse(&small_disk().to_udi()).unwrap().image;
    image.set_track(0, 1, Track::from_records(&[record([0, 0, 1, 3], 0)]).unwrap());
    assert!(image.unreadable_files().unwrap().to_string().ends_with(": a.C"));

    image.add(&File::code("b", 0, &[9]).unwrap()).unwrap();

    assert_eq!(image.to_bytes(Format::Udi), Err(CannotHold::MissingSector(0, 1)));
}

#[test]
fn a_disk_with_its_own_kind_of_track_0_is_left_to_boot() {
    assert_eq!((odd_disk().start(), odd_disk().files()), (Start::Boot, vec![]));
}

#[test]
fn a_stored_image_comes_back_with_its_tracks_and_its_edits() {
    let mut edited = parse(&small_disk().to_udi()).unwrap().image;
    edited.sector_mut(1, 1, 3).unwrap().fill(5);
    let mut broken_off = small_disk();
    broken_off.sector_mut(0, 0, 2).unwrap().fill(8);
    assert!(broken_off.store_track(0, 0, odd_disk().track(0, 0)));
    for image in [edited, broken_off, parse(&fdi()).unwrap().image] {
        let again: Image = serde_json::from_value(serde_json::to_value(&image).unwrap()).unwrap();
        assert!(again.is_twin_of(&image));
    }
}

#[test]
fn an_image_that_is_cut_short_opens_with_a_flaw_unless_its_header_is() {
    let td0 = td0_of(b"TD", 21, &td0_body());
    let [udi, fdi, hfe] =
        [Format::Udi, Format::Fdi, Format::Hfe].map(|it| small_disk().to_bytes(it).unwrap());
    for (whole, cut) in [(udi, 1000), (fdi, 1000), (hfe, 1000), (td0, 1)] {
        let Parsed { format, flaws, .. } = parse(&whole[..whole.len() - cut]).unwrap();
        assert!(flaws[0].to_string().contains("cut short"), "{format:?}");
        assert_eq!(parse(&whole[..10]).unwrap_err(), format.damaged(HEADER_CUT_SHORT));
    }
}

#[test]
fn a_small_td0_that_expands_without_end_is_refused() {
    let skipped = [&[255 - 1, 0, 0, 0][..], &[0, 0, 1, 3, 0x10, 0].repeat(254)].concat();
    let refusal = parse(&td0_of(b"TD", 21, &skipped.repeat(20))).unwrap_err();
    assert!(refusal.to_string().contains("more tracks or data"));
    // Each code is a byte longer than the last.
    let codes = (0..3000_u32).step_by(2).map(|n| (255 + n) | (256 + n) << 12);
    let codes = codes.flat_map(|pair| pair.to_le_bytes().into_iter().take(3));
    let block: Vec<_> = 9000_u16.to_le_bytes().into_iter().chain(codes).collect();
    assert!(parse(&td0_of(b"td", 11, &block)).unwrap_err().to_string().contains("4 MiB"));
}

fn one_sided(cylinders: u8, files: &[File]) -> Image {
    let mut image = Image::blank(Geometry { cylinders, sides: 1 }, Name::BOOT);
    files.iter().for_each(|file| _ = image.add(file).unwrap());
    image
}

#[test]
fn a_one_sided_disk_is_found_in_a_trd_with_room_for_two_sides_or_with_padding() {
    let counting: Vec<_> = (0..9000).map(|n| (n % 251) as u8).collect();
    let code = File::code("code", 0, &counting).unwrap();
    let basic = File::basic("boot", &counting[..300], Some(1)).unwrap();
    let zeros = File::code("zeros", 0, &[0; 4096]).unwrap();
    let cases = [
        (80, vec![basic.clone()], false),
        (40, vec![code.clone()], false),
        (80, vec![zeros, code.clone()], false),
        (40, vec![code, basic], true),
    ];
    for (cylinders, files, has_rubbish) in cases {
        let close = one_sided(cylinders, &files).to_trd();
        let side_1 = if has_rubbish { counting[..4096].to_vec() } else { vec![0; 4096] };
        let spaced = close.chunks(4096).flat_map(|track| [track, &side_1].concat()).collect();
        let padded = [&close[..], &vec![0; close.len()]].concat();
        for (trd, sides) in [(&spaced, 2), (&padded, 1)] {
            let Parsed { image, flaws, .. } = parse(trd).unwrap();
            let read: Vec<_> = image.files().iter().map(|entry| image.read(entry)).collect();
            assert!((image.geometry().sides, &read, flaws) == (sides, &files, vec![]));
        }
        assert!(parse(&spaced).unwrap().image.to_trd() == spaced);
    }
}

/// Whatever opens must show its catalogue, and keep its tracks as a UDI.
fn exercise(bytes: &[u8]) {
    let Ok(Parsed { mut image, format, .. }) = parse(bytes) else { return };
    let _ = (image.start(), image.check(), image.unreadable_files());
    // A damaged header can announce hundreds of tracks, which only take time.
    if format.holds_tracks() && image.geometry().cylinders <= 4 {
        assert!(parse(&image.to_udi()).unwrap().image == image);
        let _ = image.put(&File::code("new", 0, &[1; 600]).unwrap());
        if let Ok(fdi) = image.to_bytes(Format::Fdi) {
            assert_eq!(parse(&fdi).unwrap().flaws, []);
        }
    }
}

fn catalogue_track() -> Image {
    disk_with(Track::clone(&small_disk().track(0, 0)))
}

#[test]
fn fuzzed_fdi_images_open_or_are_refused() {
    crate::fuzz::run(&[fdi(), catalogue_track().to_bytes(Format::Fdi).unwrap()], exercise);
}

#[test]
fn fuzzed_udi_images_open_or_are_refused() {
    crate::fuzz::run(&[catalogue_track().to_udi(), compressed_udi()], exercise);
}

#[test]
fn fuzzed_hfe_images_open_or_are_refused() {
    crate::fuzz::run(&[odd_disk().to_bytes(Format::Hfe).unwrap()], exercise);
}

#[test]
fn fuzzed_td0_images_open_or_are_refused() {
    let samples = [
        td0_of(b"TD", 21, &td0_body()),
        td0_of(b"td", 11, &lzw_of(&td0_body())),
        td0_of(b"td", 21, SNAKES.1),
    ];
    crate::fuzz::run(&samples, |bytes| {
        // The header's CRC would keep every change to it from the rest of the parser.
        let mut bytes = bytes.to_vec();
        if let Some((header, [low, high, ..])) = bytes.split_at_mut_checked(10) {
            [*low, *high] = crc(header).to_le_bytes();
        }
        exercise(&bytes);
    });
}
