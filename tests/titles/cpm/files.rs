//! The functions that take an FCB.

use super::*;

const EXTENT: u16 = FCB + 12;
const RECORD_COUNT: u16 = FCB + 15;
const CURRENT_RECORD: u16 = FCB + 32;
const RANDOM_RECORD: u16 = FCB + 33;

const READ_RANDOM: u8 = 33;
const WRITE_RANDOM: u8 = 34;

/// A folder with a file of 130 records, each filled with its number.
fn with_long_file() -> Folder {
    let folder = Folder::new();
    folder.write("long.dat", (0..130).flat_map(|record| [record; 128]).collect::<Vec<u8>>());
    folder
}

#[test]
fn a_file_in_any_case_is_read_to_its_end_and_filled_up_with_ctrl_z() {
    let folder = Folder::new();
    folder.write("Notes.txt", "hi");
    steps()
        .file(OPEN, "OTHER   TXT", NOT_FOUND)
        .file(OPEN, "n?TES   ???", 0)
        .finds(FCB + 1, b"NOTES   TXT\0\0\0\x01")
        .call(26, 0x9000)
        .gives(READ, FCB, 0)
        .finds(0x9000, b"hi\x1A")
        .finds(0x907F, b"\x1A\0")
        .gives(READ, FCB, 1)
        .gives(CLOSE, FCB, 0)
        .file(CLOSE, "OTHER   TXT", NOT_FOUND)
        .run(&folder);
    assert_eq!(folder.read("Notes.txt"), b"hi");
}

#[test]
fn reading_goes_on_into_the_next_extent() {
    steps()
        .file(OPEN, "LONG    DAT", 0)
        .finds(RECORD_COUNT, &[128])
        .store(CURRENT_RECORD, &[127])
        .gives(READ, FCB, 0)
        .finds(DMA, &[127])
        .call(36, FCB)
        .finds(CURRENT_RECORD, &[128, 128, 0, 0])
        .gives(READ, FCB, 0)
        .finds(DMA, &[128])
        .finds(EXTENT, &[1, 0, 0, 2])
        .store(EXTENT, &[2])
        .gives(OPEN, FCB, NOT_FOUND)
        .store(EXTENT, &[1])
        .gives(OPEN, FCB, 0)
        .run(&with_long_file());
}

#[test]
fn a_random_read_leaves_the_fcb_at_its_record_and_says_why_it_failed() {
    let read = |steps: Steps, record: [u8; 3], result| {
        steps.store(RANDOM_RECORD, &record).gives(READ_RANDOM, FCB, result)
    };
    let steps = read(steps().file(OPEN, "LONG    DAT", 0), [129, 0, 0], 0).finds(DMA, &[129]);
    let steps = read(steps, [5, 0, 0], 0).store(DMA, &[0]).gives(READ, FCB, 0).finds(DMA, &[5]);
    let steps = read(read(read(steps, [130, 0, 0], 1), [0, 1, 0], 4), [0, 0, 1], 6);
    steps.call(35, FCB).finds(RANDOM_RECORD, &[130, 0, 0]).run(&with_long_file());
}

#[test]
fn what_is_written_is_there_after_a_close_or_without_one() {
    let folder = Folder::new();
    let write = |steps: Steps, byte| steps.store(DMA, &[byte; 128]).gives(WRITE, FCB, 0);
    let closed =
        write(write(steps().file(MAKE, "new     TXT", 0), b'a'), b'b').gives(CLOSE, FCB, 0);
    write(closed.file(MAKE, "LEFT       ", 0), b'c')
        .finds(RECORD_COUNT, &[1])
        .call(35, FCB)
        .finds(RANDOM_RECORD, &[1, 0, 0])
        .file(MAKE, "BAD?    TXT", NOT_FOUND)
        .file(MAKE, "        TXT", NOT_FOUND)
        .run(&folder);
    assert_eq!(folder.read("NEW.TXT"), [[b'a'; 128], [b'b'; 128]].concat());
    assert_eq!(folder.read("LEFT"), [b'c'; 128]);
}

#[test]
fn a_random_write_changes_one_record_and_fills_a_gap_with_zeros() {
    let folder = with_long_file();
    let old = folder.read("long.dat");
    steps()
        .file(OPEN, "LONG    DAT", 0)
        .store(DMA, &[0xAA; 128])
        .store(RANDOM_RECORD, &[1, 0, 0])
        .gives(WRITE_RANDOM, FCB, 0)
        .finds(CURRENT_RECORD, &[1, 1])
        .store(RANDOM_RECORD, &[0x01, 0x10, 0])
        .gives(40, FCB, 0)
        .finds(EXTENT, &[0, 0, 1, 2])
        .store(RANDOM_RECORD, &[0, 0, 1])
        .gives(WRITE_RANDOM, FCB, 6)
        .run(&folder);
    let mut new = old.clone();
    new[128..256].fill(0xAA);
    new.resize(0x1001 * 128, 0);
    new.extend([0xAA; 128]);
    assert!(folder.read("long.dat") == new && folder.newest_kept("long.dat") == old);
}

#[test]
fn a_search_gives_directory_entries_for_one_extent_or_all() {
    let folder = with_long_file();
    folder.write("a.txt", "a");
    folder.write("too-long-a-name.txt", "a");
    steps()
        .file(SEARCH_FIRST, "???????????", 0)
        .finds(DMA, b"\0A       TXT\0\0\0\x01")
        .gives(SEARCH_NEXT, 0, 0)
        .finds(DMA, b"\0LONG    DAT\0\0\0\x80")
        .gives(SEARCH_NEXT, 0, NOT_FOUND)
        .fcb(0, "L??????????")
        .store(EXTENT, b"?")
        .gives(SEARCH_FIRST, FCB, 0)
        .gives(SEARCH_NEXT, 0, 0)
        .finds(DMA, b"\0LONG    DAT\x01\0\0\x02")
        .finds(DMA + 18, &[0; 14])
        .gives(SEARCH_NEXT, 0, NOT_FOUND)
        .file(SEARCH_FIRST, "????????COM", NOT_FOUND)
        .run(&folder);
}

#[test]
fn what_is_erased_or_made_anew_is_in_the_history() {
    let folder = Folder::new();
    for name in ["a.bak", "b.bak", "c.txt"] {
        folder.write(name, name);
    }
    let steps = steps().file(DELETE, "????????BAK", 0).gives(DELETE, FCB, NOT_FOUND);
    steps.file(MAKE, "C       TXT", 0).run(&folder);
    assert_eq!(folder.list(""), ["bin", "c.txt", "home"]);
    assert_eq!(folder.read("c.txt"), b"");
    for name in ["a.bak", "b.bak", "c.txt"] {
        assert_eq!(folder.newest_kept(name), name.as_bytes());
    }
}

#[test]
fn an_editor_that_saves_by_renaming_keeps_the_spelling_and_the_old_text() {
    let folder = Folder::new();
    folder.write("Letter.txt", "old");
    steps()
        .file(MAKE, "LETTER  $$$", 0)
        .store(DMA, &[b'n'; 128])
        .gives(WRITE, FCB, 0)
        .renames("LETTER  TXT", "LETTER  BAK", 0)
        .renames("LETTER  $$$", "LETTER  TXT", 0)
        .gives(RENAME, FCB, NOT_FOUND)
        .run(&folder);
    assert_eq!(folder.list(""), ["LETTER.BAK", "Letter.txt", "bin", "home"]);
    assert_eq!(folder.read("Letter.txt"), [b'n'; 128]);
    assert_eq!(folder.newest_kept("Letter.txt"), b"old");
}

#[test]
fn a_file_that_is_marked_read_only_stops_a_program_that_would_change_it() {
    let folder = with_long_file();
    let marked = || steps().fcb(0, "LONG    DAT").store(FCB + 9, b"\xC4\xC1").gives(30, FCB, 0);
    let found = marked().file(SEARCH_FIRST, "LONG    DAT", 0).finds(DMA + 9, b"\xC4\xC1T");
    found.file(30, "OTHER   DAT", NOT_FOUND).run(&folder);
    for function in [DELETE, WRITE, MAKE] {
        marked().call(function, FCB).is_stopped(&folder, "", "A:LONG.DAT is read-only");
    }

    let mut mode = folder.path("long.dat").metadata().unwrap().permissions();
    mode.set_readonly(true);
    std::fs::set_permissions(folder.path("long.dat"), mode).unwrap();
    let unmarked = steps().file(30, "LONG    DAT", 0).call(DELETE, FCB);
    unmarked.is_stopped(&folder, "--force", "A:LONG.DAT is read-only");
    assert_eq!(folder.read("long.dat").len(), 130 * 128);
}
