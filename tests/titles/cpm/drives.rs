//! Drives, users and disc images, and that a program reaches nothing else.

use super::*;

const RESET_DISKS: u8 = 13;
const SELECT: u8 = 14;
const LOGIN_VECTOR: u8 = 24;
const CURRENT_DISK: u8 = 25;
const WRITE_PROTECT: u8 = 28;
const READ_ONLY_VECTOR: u8 = 29;
const USER: u8 = 32;

fn with_drive_c() -> Folder {
    let folder = Folder::new();
    folder.write("other/there.txt", "there");
    folder
}

/// The bare sectors of a 180K disc with one file of one block.
pub fn disc_with(name: &str, bytes: &[u8]) -> Vec<u8> {
    const DIRECTORY: usize = 9 * 512;
    let mut image = vec![0xE5; 184_320];
    let counts = [0, 0, 0, bytes.len().div_ceil(128) as u8, 2];
    let entry = [&[0], name.as_bytes(), &counts, &[0; 15]].concat();
    image[DIRECTORY..][..32].copy_from_slice(&entry);
    image[DIRECTORY + 2048..][..bytes.len()].copy_from_slice(bytes);
    image
}

#[test]
fn a_drive_is_selected_or_named_in_the_fcb_until_a_reset() {
    steps()
        .gives(LOGIN_VECTOR, 0, 0b001)
        .file(OPEN, "THERE   TXT", NOT_FOUND)
        .fcb(3, "THERE   TXT")
        .gives(OPEN, FCB, 0)
        .gives(CURRENT_DISK, 0, 0)
        .call(SELECT, 2)
        .gives(CURRENT_DISK, 0, 2)
        .gives(LOGIN_VECTOR, 0, 0b101)
        .file(OPEN, "THERE   TXT", 0)
        .call(26, 0x9000)
        .call(RESET_DISKS, 0)
        .gives(CURRENT_DISK, 0, 0)
        .gives(LOGIN_VECTOR, 0, 0b001)
        .store(FCB, &[3])
        .gives(READ, FCB, 0)
        .finds(DMA, b"there")
        .run_with(&with_drive_c(), "--drive c=other", b"");
}

#[test]
fn a_drive_that_is_not_there_stops_the_program_unless_it_asks_the_bios() {
    let folder = Folder::new();
    steps()
        .bios(9, 1, None, Some(0))
        .bios(13, 0, Some(1), None)
        .bios(16, 7, None, Some(7))
        .run(&folder);
    steps().call(SELECT, 1).is_stopped(&folder, "", "there is no drive B:; --drive B=");
    steps().call(SELECT, 0xFF).is_stopped(&folder, "", "there is no drive");
    folder.assert_refused("cpm --drive Q=. dir", 2, "A to P");
    folder.assert_refused("cpm --drive B=gone dir", 1, "gone: cannot be read");
}

#[test]
fn write_protection_lasts_until_the_drive_is_reset() {
    let folder = with_drive_c();
    let protected =
        || steps().call(SELECT, 2).call(WRITE_PROTECT, 0).gives(READ_ONLY_VECTOR, 0, 0b100);
    for reset in [protected().gives(37, 0b100, 0), protected().call(RESET_DISKS, 0)] {
        let reset = reset.gives(READ_ONLY_VECTOR, 0, 0).gives(LOGIN_VECTOR, 0, 0b001);
        reset.run_with(&folder, "--drive C=other", b"");
    }
    protected().file(DELETE, "THERE   TXT", 0).is_stopped(
        &folder,
        "--drive C=other",
        "C: (other) is read-only",
    );
}

#[test]
fn the_allocation_vector_marks_the_directory_and_the_blocks_that_the_parameters_describe() {
    let folder = Folder::new();
    folder.write("three.dat", [0; 4097]);
    // Blocks of 2 KB, 4096 of them, and 1024 entries in the first 16.
    let parameters = steps().call(31, 0).finds_at_hl(&[64, 0, 4, 15, 0, 255, 15, 255, 3, 255, 255]);
    let entry = parameters
        .file(SEARCH_FIRST, "THREE   DAT", 0)
        .finds(DMA + 15, &[33, 16, 0, 17, 0, 18, 0, 0]);
    entry.call(27, 0).finds_at_hl(&[0xFF, 0xFF, 0b1110_0000, 0]).run(&folder);
}

#[test]
fn each_user_has_files_of_their_own() {
    let folder = Folder::new();
    folder.write("zero", "0");
    steps()
        .gives(USER, 0xFF, 0)
        .call(USER, 3)
        .gives(USER, 0xFF, 3)
        .file(OPEN, "ZERO       ", NOT_FOUND)
        .file(MAKE, "THREE      ", 0)
        .store(FCB, b"?")
        .gives(SEARCH_FIRST, FCB, 0)
        .finds(DMA, b"\0ZERO")
        .gives(SEARCH_NEXT, 0, 0)
        .finds(DMA, b"\x03THREE")
        .run(&folder);
    assert_eq!(folder.list("3"), ["THREE"]);
}

#[test]
fn no_name_leads_out_of_the_drive() {
    let folder = with_drive_c();
    folder.write("secret", "secret");
    let names = ["../SECRET  ", "..      /A ", "/A         ", "..         ", "..\\A       "];
    let steps =
        names.iter().fold(steps(), |it, name| it.file(OPEN, name, NOT_FOUND).file(MAKE, name, 0));
    steps.renames("THERE   TXT", "../MOVED   ", 0).run_with(&folder, "--drive A=other", b"");
    assert_eq!(folder.list(""), ["bin", "home", "other", "secret"]);
    assert_eq!(folder.list("other").len(), 6);
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_drive() {
    use std::os::unix::fs::symlink;
    let (folder, flags) = (with_drive_c(), "--drive A=other");
    folder.write("secret", "secret");
    symlink("../secret", folder.path("other/SOFT")).unwrap();
    symlink("../planted", folder.path("other/DANGLING")).unwrap();
    symlink("..", folder.path("other/1")).unwrap();
    std::fs::hard_link(folder.path("secret"), folder.path("other/HARD")).unwrap();

    let unseen = steps().file(OPEN, "SOFT       ", NOT_FOUND).gives(DELETE, FCB, NOT_FOUND);
    let rewritten = unseen.file(OPEN, "HARD       ", 0).gives(WRITE, FCB, 0);
    rewritten.call(USER, 1).file(OPEN, "SECRET     ", NOT_FOUND).run_with(&folder, flags, b"");
    for making in [
        steps().file(MAKE, "SOFT       ", 0),
        steps().file(MAKE, "DANGLING   ", 0),
        steps().renames("THERE   TXT", "SOFT       ", 0),
        steps().call(USER, 1).file(MAKE, "PLANTED    ", 0),
    ] {
        making.is_stopped(&folder, flags, "is in its way");
    }
    assert_eq!(folder.list(""), ["bin", "home", "other", "secret"]);
    assert_eq!(
        (folder.read_text("secret"), folder.read("other/HARD").len()),
        ("secret".into(), 128)
    );
}

#[test]
fn nothing_is_erased_that_the_history_cannot_keep_unless_forced() {
    let folder = with_drive_c();
    folder.write("home/history", "in the way");
    folder.assert_refused("cpm --drive A=other era there.txt", 1, "no copy of it can be kept");
    assert_eq!(folder.list("other"), ["there.txt"]);
    folder.succeed("cpm --force --drive A=other era there.txt");
    assert!(folder.list("other").is_empty());
}

#[test]
fn a_disc_image_lists_runs_and_is_never_written() {
    let folder = Folder::new();
    let hello = steps().gives(READ_ONLY_VECTOR, 0, 1).print("from the disc");
    let image = disc_with("HELLO   COM", &hello.program());
    folder.write("pcw.dsk", &image);

    assert_eq!(folder.succeed("cpm pcw.dsk dir").out, "A: HELLO    COM\n");
    assert_eq!(hello.check(folder.run("cpm pcw.dsk hello")), "from the disc");
    steps().file(MAKE, "NEW        ", 0).is_stopped(
        &folder,
        "--drive A=pcw.dsk",
        "A: (pcw.dsk) is read-only",
    );
    folder.assert_refused("cpm pcw.dsk era hello.com", 1, "is read-only");
    assert!(folder.read("pcw.dsk") == image);
    folder.write("note.dsk", "a note");
    folder.assert_refused("cpm note.dsk", 1, "note.dsk: is not a DSK image");
}
