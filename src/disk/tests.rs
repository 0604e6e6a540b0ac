use super::*;

const SYSTEM: usize = 0x800;

fn blank(cylinders: u8, sides: u8) -> Image {
    Image::blank(Geometry { cylinders, sides }, Name::new("test").unwrap())
}

fn code(name: &str, sectors: usize) -> File {
    File::code(name, 0x8000, &vec![name.as_bytes()[0]; sectors * 256]).unwrap()
}

fn basic(name: &str) -> File {
    File::basic(name, &[0, 10, 2, 0, 0xFB, 0x0D], Some(10)).unwrap()
}

fn disk(files: &[File]) -> Image {
    let mut image = blank(80, 2);
    files.iter().for_each(|file| _ = image.append(file).unwrap());
    image
}

fn files_of(image: &Image) -> Vec<File> {
    image.files().iter().map(|entry| image.read(entry)).collect()
}

fn patched(image: &Image, at: usize, bytes: &[u8]) -> Image {
    let mut trd = image.to_trd();
    trd[at..][..bytes.len()].copy_from_slice(bytes);
    parse(&trd).unwrap().image
}

#[test]
fn blank_disks_have_the_types_and_free_counts_of_format() {
    for (cylinders, sides, kind, free) in
        [(80, 2, 0x16, 2544), (40, 2, 0x17, 1264), (80, 1, 0x18, 1264), (40, 1, 0x19, 624)]
    {
        let image = blank(cylinders, sides);
        let trd = image.to_trd();
        assert_eq!(trd.len(), (free + 16) * 256);
        assert_eq!(
            trd[SYSTEM + 0xE1..SYSTEM + 0xE8],
            [0, 1, kind, 0, free as u8, (free >> 8) as u8, 0x10]
        );
        assert_eq!(&trd[SYSTEM + 0xF5..SYSTEM + 0xFD], b"test    ");
        assert_eq!(parse(&trd).unwrap().image, image);
        assert_eq!(image.check(), []);
    }
}

#[test]
fn files_are_laid_out_as_trdos_lays_them() {
    let image = disk(&[code("a", 17), basic("boot")]);
    let trd = image.to_trd();
    assert_eq!(
        &trd[..32],
        b"a       C\x00\x80\x00\x11\x11\x00\x01boot    B\x06\x00\x06\x00\x01\x01\x02"
    );
    assert_eq!(trd[33 * 256 + 6..][..4], [0x80, 0xAA, 10, 0]);
    assert_eq!(trd[SYSTEM + 0xE1..SYSTEM + 0xE7], [2, 2, 0x16, 2, 0xDE, 0x09]);
    assert_eq!(files_of(&image)[1].autostart(), Some(10));
}

#[test]
fn track_1_is_on_the_second_side_unless_there_is_none() {
    for (sides, cylinder, side) in [(2, 0, 1), (1, 1, 0)] {
        let mut image = blank(80, sides);
        image.add(&code("a", 1)).unwrap();
        let image = parse(&image.to_trd()).unwrap().image;
        assert_eq!(image.sector(cylinder, side, 0), Some(&[b'a'; 256]));
    }
}

#[test]
fn extra_cylinders_up_to_85_are_kept_in_the_trd() {
    let mut image = blank(80, 2);
    assert_eq!(image.sector(80, 0, 0), None);
    image.sector_mut(85, 1, 15).unwrap().fill(7);
    assert_eq!(image.sector_mut(86, 0, 0), None);
    let trd = image.to_trd();
    assert_eq!((trd.len(), trd.last()), (86 * 8192, Some(&7)));
    assert_eq!(parse(&trd).unwrap().image, image);
}

#[test]
fn a_double_sided_image_that_claims_one_side_loses_nothing() {
    let mut trd = disk(&[code("a", 40)]).to_trd();
    (trd[SYSTEM + 0xE3], trd[600_000]) = (0x18, 9);
    assert!(parse(&trd).unwrap().image.to_trd() == trd);
}

#[test]
fn a_short_trd_is_padded_and_a_cut_one_names_its_incomplete_files() {
    let image = disk(&[code("a", 2), code("b", 2), code("c", 2)]);
    let trd = image.to_trd();
    let short = parse(&trd[..22 * 256]).unwrap();
    assert_eq!((short.image, short.flaws), (image, vec![]));
    let cut = parse(&trd[..20 * 256 - 1]).unwrap();
    assert_eq!(cut.flaws, [Flaw::Incomplete(vec!["b.C".into(), "c.C".into()])]);
    assert_eq!(parse(&trd[..2303]).unwrap_err(), ParseError::TrdCutShort(2303));
}

#[test]
fn an_scl_is_its_entries_then_its_sectors_then_their_sum() {
    let header = b"SINCLAIR\x01a       C\x00\x80\x00\x01\x01";
    // 597 for the signature, 519 for the rest of the header, and 256 x 97.
    let mut scl = [&header[..], &[b'a'; 256], &25_948_u32.to_le_bytes()].concat();
    assert_eq!(disk(&[code("a", 1)]).to_scl(), scl);
    assert_eq!(parse(&scl).unwrap().flaws, []);
    assert_eq!(parse(&scl[..100]).unwrap().flaws, [Flaw::Incomplete(vec!["a.C".into()])]);
    scl[30] += 1;
    assert_eq!(parse(&scl).unwrap().flaws, [Flaw::Checksum { stored: 25_948, computed: 25_949 }]);
}

#[test]
fn an_scl_too_large_for_80_cylinders_gets_more() {
    let mut image = blank(84, 2);
    (0..11).for_each(|_| _ = image.append(&code("a", 240)).unwrap());
    let read = parse(&image.to_scl()).unwrap().image;
    assert_eq!((read.geometry().cylinders, read.check()), (83, vec![]));
    assert!(files_of(&read) == files_of(&image));
}

#[test]
fn a_hobeta_file_opens_even_with_a_wrong_checksum() {
    let mut hobeta = code("a", 1).to_hobeta();
    // 257 x 518 + 105 is 20 86F.
    assert_eq!(&hobeta[..17], b"a       C\x00\x80\x00\x01\x00\x01\x6F\x08");
    hobeta[15] = 0;
    let parsed = parse(&hobeta).unwrap();
    assert_eq!((parsed.format, files_of(&parsed.image)), (Format::Hobeta, vec![code("a", 1)]));
    assert_eq!(parsed.flaws, [Flaw::Checksum { stored: 0x800, computed: 0x86F }]);
}

#[test]
fn only_removing_the_last_file_frees_space() {
    let mut image = disk(&[code("a", 1), code("b", 2), code("c", 4)]);
    image.remove(&image.find("b", b'C').unwrap());
    assert_eq!((image.free_sectors(), image.catalogue().len(), image.check()), (2537, 3, vec![]));
    image.remove(&image.find("c", b'C').unwrap());
    assert_eq!((image.free_sectors(), image.catalogue().len(), image.check()), (2543, 1, vec![]));
}

#[test]
fn replacing_a_file_reuses_its_sectors_and_a_failure_keeps_it() {
    let mut image = blank(40, 1);
    for file in [code("a", 2), code("b", 255), code("c", 255)] {
        image.add(&file).unwrap();
    }
    let new = File::code("a", 0, &[9; 300]).unwrap();
    assert_eq!(image.put(&new).unwrap().extent(), 16..18);
    assert_eq!(image.add(&new), Err(CatalogueError::Exists("a.C".into())));
    assert_eq!(
        image.put(&code("a", 200)),
        Err(CatalogueError::DiskFull { needed: 200, free: 112 })
    );
    assert_eq!(files_of(&image)[0], new);
}

#[test]
fn the_catalogue_takes_128_files() {
    let mut image = disk(&vec![code("a", 1); 128]);
    assert_eq!(image.add(&code("b", 1)), Err(CatalogueError::CatalogueFull));
    assert_eq!(image.check(), []);
}

#[test]
fn a_wrong_first_free_sector_does_not_make_a_new_file_overwrite_an_old_one() {
    let mut image = patched(&disk(&[code("a", 3)]), SYSTEM + 0xE1, &[0, 0]);
    image.add(&code("b", 1)).unwrap();
    assert_eq!(files_of(&image), [code("a", 3), code("b", 1)]);
}

#[test]
fn check_names_each_kind_of_flaw() {
    let image = disk(&[code("a", 3), code("b", 1)]);
    let cases: [(usize, &[u8], Flaw); 8] = [
        (SYSTEM + 0xE1, &[1], Flaw::FirstFree { track: 1, sector: 1 }),
        (SYSTEM + 0xE3, &[0], Flaw::DiskType(0)),
        (SYSTEM + 0xE4, &[9], Flaw::EntryCount { stated: 9, actual: 2 }),
        (SYSTEM + 0xE5, &[0, 0], Flaw::FreeCount { stated: 0, actual: 2540 }),
        (SYSTEM + 0xE7, &[0], Flaw::NotFormatted),
        (SYSTEM + 0xF4, &[1], Flaw::DeletedCount { stated: 1, actual: 0 }),
        (30, &[2], Flaw::Overlap("a.C".into(), "b.C".into())),
        (31, &[0], Flaw::OnFirstTrack("b.C".into())),
    ];
    for (at, bytes, flaw) in cases {
        assert_eq!(patched(&image, at, bytes).check(), [flaw]);
    }
}

#[test]
fn a_count_of_free_sectors_may_take_in_cylinders_that_the_image_leaves_out() {
    let with_free =
        |count: u16| patched(&blank(80, 2), SYSTEM + 0xE5, &count.to_le_bytes()).check();
    assert_eq!(with_free(84 * 32 - 16), []);
    assert_eq!(with_free(87 * 32 - 16), [Flaw::FreeCount { stated: 2768, actual: 2544 }]);
}

#[test]
fn a_disk_starts_by_its_basic_files() {
    assert_eq!(disk(&[basic("a"), basic("boot")]).start(), Start::Boot);
    assert!(
        matches!(disk(&[code("boot", 1), basic("a")]).start(), Start::Run(file) if file.index == 1)
    );
    assert!(
        matches!(disk(&[basic("a"), basic("b")]).start(), Start::Choose(files) if files.len() == 2)
    );
    assert_eq!(disk(&[code("a", 1)]).start(), Start::Catalogue);
}

#[test]
fn any_name_prints_safely_and_can_be_typed_back() {
    let name = Name(*b"\x1B[\\ \xFF\"  ");
    assert_eq!(name.to_string(), r#"\x1B[\x5C \xFF""#);
    assert_eq!(Name::new(&name.to_string()), Ok(name));
    assert!(Name::new("ninechars").is_err() && Name::new("змея").is_err());
}

/// Whatever opens must survive every operation, and keep its files through each.
fn exercise(bytes: &[u8]) {
    let Ok(Parsed { mut image, .. }) = parse(bytes) else { return };
    let files = files_of(&image);
    let is_sound = image.check().is_empty();
    let _ = (image.start(), image.label(), files.iter().map(File::autostart).count());
    let again = parse(&image.to_trd()).unwrap();
    assert!(!is_sound || files_of(&again.image) == files);
    let again = parse(&image.to_scl()).ok().map(|again| files_of(&again.image));
    assert!(again.as_ref() == image.fits_in_scl().then_some(&files));
    if image.put(&code("new", 3)).is_ok() && is_sound {
        assert!(files.iter().zip(files_of(&image)).all(|(old, new)| *old == new));
    }
    for entry in image.files().iter().rev().take(2) {
        image.remove(entry);
    }
    exercise_repairs(image.clone());
    assert!(!is_sound || image.check().iter().all(|flaw| matches!(flaw, Flaw::FreeCount { .. })));
}

fn exercise_repairs(mut image: Image) {
    let is_safe = image.check().iter().all(|it| matches!(it, Flaw::FreeCount { .. }));
    let files = files_of(&image);
    image.repair();
    assert!(!image.check().iter().any(Flaw::is_repairable) || !is_safe);
    let mut compacted = image.clone();
    assert!(compacted.compact().is_err() || !is_safe || files_of(&compacted) == files);
    if let Some(entry) = image.deleted_files().pop() {
        let _ = image.undelete(&entry, Name(*b"restored"));
        assert!(!is_safe || files.iter().all(|file| files_of(&image).contains(file)));
    }
}

fn sample() -> Image {
    let mut image = disk(&[basic("boot"), code("a", 2), code("b", 0), code("c", 1)]);
    image.remove(&image.catalogue()[1]);
    image
}

#[test]
fn fuzzed_trd_images_keep_their_files() {
    let short = |image: Image| image.to_trd()[..20 * 256].to_vec();
    let mut overlapping = short(sample());
    overlapping[..16 * 16].copy_from_slice(&b"same    C\0\0\0\0\xFF\0\x01".repeat(16));
    crate::fuzz::run(&[short(sample()), short(blank(40, 1)), overlapping], exercise);
}

#[test]
fn fuzzed_scl_and_hobeta_files_keep_their_files() {
    crate::fuzz::run(&[sample().to_scl(), basic("boot").to_hobeta()], exercise);
}
