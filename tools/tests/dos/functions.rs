//! The functions of 3D13.

use zxsnake::beta::{DriveSettings, Interleave};
use zxsnake::disk::{File, Geometry, Image, Name};

use crate::registers;
use crate::rig::*;

#[test]
fn functions_00_02_16_and_17_move_the_head() {
    let mut rig = Rig::new();
    rig.function(0x02, registers! { af: 21 << 8 });
    assert_eq!(rig.head(), (10, 1));
    rig.function(0x16, registers! {});
    assert_eq!(rig.head(), (10, 0));
    rig.function(0x17, registers! {});
    rig.function(0x00, registers! {});
    assert_eq!(rig.head(), (0, 1));
}

#[test]
fn function_01_selects_a_drive_and_marks_it_as_tested() {
    let mut rig = Rig::new();
    rig.insert(1, blank_disk(), false);
    assert_eq!(rig.memory(0x5CFA, 4), [0x08, 0xFF, 0xFF, 0xFF]);
    rig.function(0x01, registers! { af: 0x0100 });
    assert_eq!((rig.panel().drive, rig.machine.peek(0x5CF6)), (1, 1));
    assert_eq!(rig.memory(0x5CFA, 4), [0x08, 0x08, 0xFF, 0xFF]);
}

#[test]
fn functions_03_and_04_store_a_sector_and_an_address() {
    let mut rig = Rig::new();
    rig.function(0x03, registers! { af: 0x0B00 });
    rig.function(0x04, registers! { hl: 0x1234 });
    assert_eq!(rig.memory(0x5CFF, 3), [0x0B, 0x34, 0x12]);
}

#[test]
fn function_05_reads_and_leaves_the_next_position() {
    let mut rig = Rig::new();
    let after = rig.function(0x05, registers! { bc: 20 << 8, de: 0x010E, hl: DATA, ix: 0x1234 });
    assert_eq!(rig.memory(DATA, 20 * 256 + 1), [rig.sectors(30, 20), vec![0]].concat());
    assert_eq!(rig.machine.peek_word(NEXT_SECTOR), 0x0302);
    assert_eq!((after.bc, after.ix, after.iff1, after.sp), (0, 0x1234, true, STACK));
}

#[test]
fn function_05_reads_nothing_for_a_count_of_0() {
    let mut rig = Rig::new();
    rig.function(0x05, registers! { de: 0x0203, hl: DATA });
    assert_eq!((rig.machine.peek(DATA), rig.machine.peek_word(NEXT_SECTOR)), (0, 0x0203));
}

#[test]
fn a_long_read_takes_three_turns_a_cylinder() {
    let mut rig = Rig::new();
    rig.function(0x05, registers! { bc: 32 << 8, de: 0x0200, hl: DATA });
    rig.function(0x05, registers! { bc: 64 << 8, de: 0x0400, hl: DATA });
    rig.assert_took_about(2 * 3 * 200 * MILLISECOND);
}

#[test]
fn function_05_waits_for_a_motor_that_had_stopped() {
    let mut rig = Rig::new();
    rig.idle(200);
    rig.function(0x05, registers! { bc: 0x0100, de: 0x0101, hl: DATA });
    assert!(rig.t_states > 900 * MILLISECOND);
    assert_eq!(rig.memory(DATA, 256), rig.sectors(17, 1));
}

#[test]
fn function_05_moves_no_basic_and_needs_28_bytes_of_stack_at_most() {
    let mut rig = Rig::new();
    let basic = rig.memory(0x5D26, 400);
    rig.machine.poke(STACK - 100, &[0x55; 100]);
    rig.function(0x05, registers! { bc: 0x0300, de: 0x010F, hl: DATA });
    assert_eq!(rig.memory(0x5D26, 400), basic);
    // The return address and an interrupt take a word each.
    assert_eq!(rig.memory(STACK - 100, 68), [0x55; 68]);
}

#[test]
fn function_06_writes() {
    let mut rig = Rig::new();
    rig.machine.poke(DATA, &pattern(768, 3));
    rig.function(0x06, registers! { bc: 0x0300, de: 0x4F0F, hl: DATA });
    assert_eq!(rig.sectors(0x4FF, 3), pattern(768, 3));
    assert_eq!(rig.machine.peek_word(NEXT_SECTOR), 0x5002);
}

#[test]
fn function_07_lists_the_disk() {
    let mut rig = Rig::new();
    rig.function(0x07, registers! { af: 0x0200, iff1: true });
    rig.assert_shows("A:boot    <B>  1:long    <C> 36\nA:short   <C>  2\n\n2505 Free");
}

#[test]
fn functions_08_and_09_read_and_write_an_entry_and_put_basic_back() {
    let mut rig = Rig::new();
    let basic = rig.memory(0x5D26, 50);
    rig.function(0x08, registers! { af: 0x0200 });
    assert_eq!(rig.memory(ENTRY, 16), b"short   C\x50\xC3\x2C\x01\x02\x05\x03");
    rig.machine.poke(ENTRY, b"other");
    rig.function(0x09, registers! { af: 0x0200 });
    assert_eq!(rig.file("other", b'C').contents(), pattern(300, 2));
    assert_eq!((rig.machine.peek_word(PROG), rig.memory(0x5D26, 50)), (0x5D3B, basic));
}

fn many_files(count: usize) -> Vec<File> {
    (0..count).map(|n| File::code(&format!("f{n}"), 0, &[1]).unwrap()).collect()
}

#[test]
fn function_0a_finds_a_name_by_as_many_bytes_as_5d06_says() {
    let mut rig = Rig::with_files(&many_files(125));
    for (name, kind, index) in [("long", b'C', 1), ("f124", b'C', 127), ("long", b'B', 0xFF)] {
        rig.name_file(name, kind);
        assert_eq!(rig.function(0x0A, registers! {}).bc, index, "{name}");
    }
    rig.name_file("shy", b'X');
    rig.machine.poke(0x5D06, &[2]);
    assert_eq!((rig.function(0x0A, registers! {}).bc, rig.machine.peek(0x5D1E)), (2, 2));
}

#[test]
fn function_0b_saves_even_under_a_name_in_use() {
    let mut rig = Rig::new();
    rig.machine.poke(DATA, &pattern(700, 4));
    for _ in 0..2 {
        rig.name_file("new", b'X');
        assert_eq!(rig.function(0x0B, registers! { hl: DATA, de: 700 }).bc, 0);
    }
    let file = rig.file("new", b'X');
    assert_eq!((file.start, file.contents()), (DATA, &pattern(700, 4)[..]));
    assert_eq!((rig.disk().files().len(), rig.disk().free_sectors()), (5, 2505 - 6));
    assert_eq!(rig.disk().check(), []);
}

#[test]
fn function_0b_refuses_a_full_disk_and_a_full_catalogue() {
    let big = |n| File::code(&format!("big{n}"), 0, &[1; 250 * 256]).unwrap();
    for (files, code) in [((0..10).map(big).collect(), 3), (many_files(125), 4)] {
        let mut rig = Rig::with_files(&files);
        let before = rig.sectors(0, 2560);
        rig.name_file("new", b'C');
        assert_eq!(rig.function(0x0B, registers! { hl: DATA, de: 6 * 256 }).bc, code);
        assert!(rig.sectors(0, 2560) == before);
    }
}

#[test]
fn function_0c_saves_the_program_with_its_autostart_line() {
    let mut rig = Rig::new();
    rig.name_file("again", b'B');
    rig.machine.poke(0x5CD1, &[20, 0]);
    rig.function(0x0C, registers! {});
    let file = rig.file("again", b'B');
    assert_eq!((file.contents(), file.autostart()), (rig.file("boot", b'B').contents(), Some(20)));
}

/// The bytes loaded at `address`, and the sectors read.
fn load(file: &File, mode: u16, de: u16, address: u16) -> (Vec<u8>, u16) {
    let mut rig = Rig::with_files(std::slice::from_ref(file));
    rig.name_file("x", b'C');
    assert_eq!(rig.function(0x0E, registers! { af: mode << 8, hl: DATA, de: de }).bc, 0);
    let loaded = rig.memory(address, 2000).into_iter().take_while(|&byte| byte != 0).collect();
    (loaded, rig.machine.peek_word(NEXT_SECTOR) - 0x0307)
}

#[test]
fn function_0e_loads_to_the_address_and_length_that_a_asks_for() {
    let file = File::code("x", 0xB000, &pattern(600, 6)).unwrap();
    assert_eq!(load(&file, 0, 10, 0xB000), (pattern(600, 6), 3));
    assert_eq!(load(&file, 0xFF, 10, DATA), (pattern(600, 6), 3));
    assert_eq!(load(&file, 3, 300, DATA), (pattern(300, 6), 2));
}

#[test]
fn a_length_of_whole_sectors_reads_one_sector_more() {
    assert_eq!(load(&File::code("x", DATA, &pattern(512, 6)).unwrap(), 0, 0, DATA).1, 3);
}

#[test]
fn a_length_that_does_not_suit_the_sectors_gives_way_to_them() {
    for (length, mode, de) in [(100, 0, 0), (3000, 0, 0), (768, 3, 769)] {
        let mut file = File::code("x", DATA, &pattern(768, 6)).unwrap();
        file.length = length;
        assert_eq!(load(&file, mode, de, DATA), (pattern(768, 6), 3));
    }
}

#[test]
fn function_0e_verifies_when_5cf9_is_ff() {
    let mut rig = Rig::new();
    rig.machine.poke(50000, &pattern(300, 2));
    for (last_byte, code) in [(pattern(300, 2)[299], 0), (0, 13)] {
        rig.machine.poke(50299, &[last_byte]);
        rig.name_file("short", b'C');
        rig.machine.poke(0x5CF9, &[0xFF]);
        assert_eq!(rig.function(0x0E, registers! {}).bc, code);
        assert_eq!(rig.machine.peek(50299), last_byte);
    }
}

#[test]
fn function_0e_replaces_the_basic_program_and_returns() {
    let other = program(&["PRINT \"other\"", "REM"]);
    let mut rig = Rig::with_files(&[File::basic("other", &other, Some(10)).unwrap()]);
    rig.name_file("other", b'B');
    rig.function(0x0E, registers! {});
    assert_eq!(rig.memory(0x5D3B, other.len() + 1), [&other[..], &[0x80]].concat());
    assert_eq!(usize::from(rig.machine.peek_word(0x5C4B)), 0x5D3B + other.len());
}

#[test]
fn a_missing_file_is_error_1_and_the_code_stays_until_cleared() {
    let mut rig = Rig::new();
    rig.name_file("absent", b'C');
    assert_eq!(rig.function(0x0E, registers! {}).bc, 1);
    assert_eq!(rig.function(0x03, registers! {}).bc, 1);
}

#[test]
fn function_12_finds_no_fault_in_a_missing_file() {
    let mut rig = Rig::new();
    rig.name_file("absent", b'C');
    assert_eq!((rig.function(0x12, registers! {}).bc, rig.machine.peek(0x5D07)), (0, 0));
}

#[test]
fn function_12_frees_the_last_file_and_only_marks_others() {
    let twin = File::code("twin", 0, &[1; 300]).unwrap();
    let mut disk = disk_running(&[PAUSE_LINE]);
    for file in [&twin, &File::code("between", 0, &[1]).unwrap(), &twin] {
        disk.append(file).unwrap();
    }
    let mut rig = Rig::booted(rom_under_test(), disk);
    rig.name_file("twin", b'C');
    rig.function(0x12, registers! {});
    let erased: Vec<bool> = rig.disk().catalogue().iter().map(|entry| entry.is_deleted()).collect();
    assert_eq!(erased, [false, false, false, true, false]);
    assert_eq!((rig.disk().free_sectors(), rig.machine.peek(0x5D07)), (2505 - 3, 2));
    assert_eq!(rig.disk().check(), []);
}

#[test]
fn functions_13_and_14_copy_an_entry_even_from_the_rom() {
    let mut rig = Rig::new();
    rig.function(0x13, registers! { hl: 0x0365 });
    rig.function(0x14, registers! { hl: DATA });
    assert_eq!(rig.memory(DATA, 17), b"TR-DOS Ver 5.04T\0");
}

#[test]
fn function_15_counts_the_bad_sectors_of_a_cylinder() {
    let mut rig = Rig::new();
    assert_eq!(
        (rig.function(0x15, registers! { de: 0x0500 }).bc, rig.machine.peek(0x5CD6)),
        (0, 0)
    );
    assert_eq!(
        (rig.function(0x15, registers! { de: 82 << 8 }).bc, rig.machine.peek(0x5CD6)),
        (7, 16)
    );
}

#[test]
fn function_18_sets_the_type_bits_from_the_system_sector() {
    let mut rig = Rig::new();
    for (cylinders, sides, bits) in [(80, 1, 1), (40, 2, 2), (40, 1, 0), (80, 2, 3)] {
        rig.insert(0, Image::blank(Geometry { cylinders, sides }, Name::BOOT), false);
        rig.function(0x18, registers! {});
        assert_eq!(rig.machine.peek(0x5CC8) & 3, bits);
    }
}

#[test]
fn other_numbers_do_nothing() {
    let mut rig = Rig::new();
    for number in [0x0D, 0x0F, 0x10, 0x11, 0x19, 0xFE] {
        assert_eq!(rig.function(number, registers! {}).sp, STACK);
        assert!(rig.t_states < MILLISECOND, "{number:02X}");
    }
}

#[test]
fn a_function_returns_under_the_dos_so_that_an_entry_can_follow() {
    let mut rig = Rig::new();
    assert_eq!(high(rig.call(0x3D14, &[0x2FC1], registers! { bc: 0x03 }).af), 0xD0);
}

/// The figures, in KB/s, are from a model of TR-DOS's pauses and of a disk at 300 rpm.
#[test]
fn long_reads_take_as_long_as_modelled() {
    for (interleave, modelled) in [(1, [13.3, 12.3, 1.2]), (2, [8.0, 7.6, 6.6])] {
        let interleave = Interleave::new(interleave).unwrap();
        let drives = DriveSettings { interleave, ..DriveSettings::default() };
        let mut rig = Rig::booted_on(drives, rom_under_test(), disk_running(&[PAUSE_LINE]));
        let mut seconds = |first: u16, count: u16| {
            let de = (first / 16) << 8 | (first % 16);
            rig.function(0x05, registers! { bc: count << 8, de: de, hl: 0x6800 });
            rig.t_states as f64 / (1000 * MILLISECOND) as f64
        };
        // Each read begins where the head is. Their difference is three whole cylinders.
        let (long, short) = (seconds(16, 127), seconds(143, 31));
        let singly: f64 = (174..301).map(|sector| seconds(sector, 1)).sum();

        let measured = [24.0 / (long - short), 31.75 / long, 31.75 / singly];
        for (measured, modelled) in measured.into_iter().zip(modelled) {
            assert!((measured / modelled - 1.0).abs() < 0.1, "{measured} KB/s, not {modelled}");
        }
    }
}
