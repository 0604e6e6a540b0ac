//! Images as they really come, started with no settings.

use zxsnake::disk::{File, Geometry, Image, Name};

use crate::{Folder, basic, code, disk_of};

fn greeter(name: &str) -> File {
    basic(name, &[r#"PRINT "hello";VAL"6*7""#])
}

#[test]
fn every_kind_of_image_starts_and_is_left_as_it_was() {
    let image = disk_of(&[greeter("game")]);
    let mut no_free_sectors = image.to_trd();
    no_free_sectors[0x8E5..0x8E7].fill(0);
    let mut bad_checksum = greeter("game").to_hobeta();
    bad_checksum[15] ^= 1;
    let shaped = |cylinders, sides| {
        let mut image = Image::blank(Geometry { cylinders, sides }, Name::BOOT);
        image.add(&code("filler", &[0; 20_000])).unwrap();
        image.add(&greeter("boot")).unwrap();
        image.to_trd()
    };
    let images = [
        image.to_scl(),
        image.to_trd()[..17 * 256].to_vec(),
        no_free_sectors,
        bad_checksum,
        shaped(40, 1),
        shaped(40, 2),
        shaped(80, 1),
        shaped(83, 2),
    ];
    for (case, bytes) in images.iter().enumerate() {
        let folder = Folder::new();
        folder.write("download", bytes);
        let screen = folder.emulate("download").out;
        assert!(screen.contains("hello42"), "case {case}:\n{screen}");
        assert!(
            folder.list(".") == ["download"] && folder.read("download") == *bytes,
            "case {case}"
        );
    }
}

#[test]
fn the_catalogue_of_a_short_trd_or_an_scl_lists() {
    let image = disk_of(&[code("picture", &[1])]);
    for bytes in [image.to_trd()[..17 * 256].to_vec(), image.to_scl()] {
        let folder = Folder::new();
        folder.write("disk", &bytes);
        let screen = folder.emulate("disk").out;
        assert!(screen.contains("picture") && screen.contains("2543"), "{screen}");
    }
}

#[test]
fn a_cut_image_starts_with_a_warning_that_names_what_is_incomplete() {
    let folder = Folder::new();
    folder
        .write("cut.trd", &disk_of(&[greeter("boot"), code("level", &[1; 999])]).to_trd()[..4700]);
    let outcome = folder.emulate("cut.trd");
    assert!(outcome.out.contains("hello42"), "{}", outcome.out);
    assert!(outcome.errors.contains("incomplete: level.C"), "{}", outcome.errors);
}

#[test]
fn a_web_page_or_a_stump_is_refused_by_name_and_cause() {
    let folder = Folder::new();
    folder.write("page.trd", b"<!DOCTYPE html><html>Not found</html>");
    folder.write("stump.trd", &disk_of(&[greeter("boot")]).to_trd()[..2048]);
    folder.assert_refused("page.trd", 1, "page.trd: is a web page");
    folder.assert_refused("stump.trd", 1, "stump.trd: is a TRD that ends after 2048 bytes");
}
