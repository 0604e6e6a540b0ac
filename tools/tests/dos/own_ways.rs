//! Where our ROM does more than TR-DOS, or differs from it on purpose.

use zxsnake::disk::{File, Geometry, Image, Name};
use zxsnake::spectrum::Model;

use crate::boot::{at_the_prompt, enter_line};
use crate::magic::{assert_resumes, go_to, running};
use crate::rig::*;
use crate::{registers, streams};

fn before(command: &str, files: &[File]) -> Rig {
    Rig::before_under(our_rom(), &[&dos_line(command)], files)
}

#[test]
fn the_banner_says_that_this_is_not_the_original() {
    at_the_prompt(our_rom(), &[])
        .assert_shows("compatible\n\nzxsnake's own DOS ROM,\nnot the original.");
}

#[test]
fn boot_starts_within_a_second() {
    let rig = Rig::before_under(our_rom(), &[], &[]);
    assert!(rig.machine.frames() <= 49, "{}", rig.machine.frames());
}

#[test]
fn a_jump_into_a_gap_names_the_address() {
    let mut rig = Rig::before_under(our_rom(), &[], &[]);
    rig.start(GATE, &[0x1F0A], registers! {});
    rig.machine.run_frames(30);
    rig.assert_shows("The program jumped to 1F0A");
    rig.assert_shows("A>");
}

#[test]
fn the_prompt_explains_each_failure_and_carries_on() {
    let mut rig = at_the_prompt(our_rom(), &[]);
    let cases = [
        ("PRINT", "Syntax error"),
        ("LOAD z$", "Variable not found"),
        ("SAVE \"x\" CODE 0,65535", "No space"),
        ("SAVE \"x\" CODE 0,1", "O.K."),
        ("SAVE \"x\" CODE 0,1", "File exists"),
        ("CAT \"b:\"", "No disk"),
    ];
    for (line, message) in cases {
        enter_line(&mut rig, line);
        rig.assert_shows(&format!("{message}\nA>"));
    }
}

#[test]
fn a_disk_that_is_not_tr_dos_is_error_7() {
    let mut rig = before(r#"SAVE "x" CODE 0,1"#, &[]);
    rig.insert(0, Image::zeroed(Geometry::STANDARD), false);
    assert_eq!((rig.go_on(), rig.sectors(0, 32)), (7, vec![0; 32 * 256]));
}

#[test]
fn every_type_of_disk_loads() {
    for (cylinders, sides) in [(40, 1), (40, 2), (80, 1)] {
        let mut disk = Image::blank(Geometry { cylinders, sides }, Name::BOOT);
        disk.add(&File::code("x", DATA, &pattern(20000, 1)).unwrap()).unwrap();
        let mut rig = before(r#"LOAD "x" CODE"#, &[]);
        rig.insert(0, disk, false);
        assert_eq!(rig.go_on(), 0);
        assert!(rig.memory(DATA, 20000) == pattern(20000, 1));
    }
}

#[test]
fn a_file_that_ends_with_the_disk_loads() {
    let filler = |n| File::code(&format!("big{n}"), 0, &[1; 250 * 256]).unwrap();
    let last = File::code("last", DATA, &pattern(5 * 256, 1)).unwrap();
    let files: Vec<File> = (0..10).map(filler).chain([last]).collect();
    let mut rig = before(r#"LOAD "last" CODE"#, &files);
    assert_eq!(rig.disk().free_sectors(), 0);
    assert_eq!((rig.go_on(), rig.memory(DATA, 5 * 256)), (0, pattern(5 * 256, 1)));
}

#[test]
fn move_refuses_a_disk_whose_files_overlap() {
    let mut rig = before("MOVE", &[File::code("x", 0, &[1]).unwrap()]);
    let mut disk = rig.eject();
    let entries = disk.logical_sector_mut(0).unwrap();
    entries[16] = 1;
    entries[3 * 16 + 15] = 1;
    rig.insert(0, disk, false);
    let before = rig.sectors(0, 64);
    assert_eq!(rig.go_on(), 7);
    assert!(rig.sectors(0, 64) == before);
}

#[test]
fn text_after_a_destructive_command_stops_it() {
    let mut rig = before(r#"ERASE "boot" cod"#, &[]);
    rig.machine.run_frames(50);
    rig.assert_shows("C Nonsense");
    assert_eq!(rig.disk().files().len(), 3);
}

#[test]
fn control_codes_in_a_name_do_not_stop_the_catalogue() {
    let mut file = File::code("x", 0, &[1]).unwrap();
    file.name = Name(*b"\x10\x63ab\xF5   ");
    let mut rig = before("CAT", &[file]);
    rig.go_on();
    rig.assert_shows(":?cab?   <C>  1");
}

#[test]
fn a_loader_may_keep_its_stack_over_the_keyboard_variables() {
    let mut rig = Rig::before_under(our_rom(), &[], &[]);
    rig.machine.poke(0x5C0E, &STOP.to_le_bytes());
    rig.machine.set_registers(registers! {
        pc: 0x3D13, sp: 0x5C0E, iy: 0x5C3A, im: 1, bc: 0x0105, de: 0x5000, hl: DATA
    });
    rig.go_on();
    assert_eq!(rig.machine.peek_word(NEXT_SECTOR), 0x5001);
}

#[test]
fn code_started_by_run_may_call_the_dos_and_return_to_basic() {
    let restore_and_store_7 = [0x0E, 0x00, 0xCD, 0x13, 0x3D, 0x3E, 7, 0x32, 0x00, 0x90, 0xC9];
    let code = File::code("c", 0xA000, &restore_and_store_7).unwrap();
    let mut rig = before(r#"RUN "c" CODE"#, &[code]);
    rig.go_on();
    assert_eq!((rig.machine.peek(DATA), rig.machine.peek_word(PROG)), (7, 0x5D3B));
}

#[test]
fn copy_never_overwrites_a_file() {
    let mut rig = before(r#"COPY "long","short" CODE"#, &[]);
    assert_eq!((rig.go_on(), rig.file("long", b'C').contents()), (2, &pattern(9000, 1)[..]));
}

#[test]
fn the_stream_entries_refuse_a_channel_that_is_not_a_disks() {
    for entry in [0x3D06, 0x3D0D, 0x3D0E] {
        let mut rig = Rig::before_under(our_rom(), &[], &[]);
        rig.start(entry, &[], registers! { iff1: true });
        rig.machine.run_frames(20);
        rig.assert_shows("J Invalid I/O device");
    }
}

#[test]
fn a_record_may_lie_across_two_blocks() {
    let lines = [
        r#"*OPEN #4,"s" RND,4"#,
        r#"PRINT #VAL "4";VAL "819","both""#,
        r#"INPUT #VAL "4";(VAL "819"),a$:PRINT a$"#,
        "*CLOSE #4",
    ];
    let mut rig = streams::before(our_rom(), &lines, &[]);
    assert_eq!((rig.go_on(), rig.screen().trim()), (0, "both"));
    let first = [&[0; 4095][..], b"b"].concat();
    assert!(streams::blocks(&rig) == [(0x2000, first), (0x2001, b"oth\r".to_vec())]);
}

#[test]
fn a_catalogue_is_printed_whole_across_the_end_of_a_block() {
    let printed_after = |len| {
        let lines = [r#"*OPEN #4,"s",W"#, "*LIST #4", "*CLOSE #4"];
        let files = [streams::block(0, &vec![0; len])];
        let mut rig = streams::before(our_rom(), &lines, &files);
        assert_eq!(rig.go_on(), 0);
        let bytes = streams::blocks(&rig).into_iter().flat_map(|block| block.1).skip(len);
        bytes.map(char::from).collect::<String>()
    };
    assert!(printed_after(4090).contains("Title: label     Disk Drive: A\r5 File(s)"));
    assert!(printed_after(3920).contains("\rlong    <C> 36  40000 09000\rshort   <C>  2  50000"));
}

#[test]
fn a_stream_that_fills_the_disk_stops_basic_and_keeps_what_was_written() {
    let filler = |n| File::code(&format!("big{n}"), 0, &[1; 248 * 256]).unwrap();
    let files: Vec<File> = (0..10).map(filler).chain([streams::block(0, &[1; 4095])]).collect();
    let lines = [r#"*OPEN #4,"s",W"#, r#"PRINT #VAL "4";"ab""#];
    let mut rig = streams::before(our_rom(), &lines, &files);
    rig.machine.run_frames(300);
    rig.assert_shows("R Tape loading error, 30:1");
    assert_eq!((rig.machine.peek(RESULT), streams::blocks(&rig)[0].1.last()), (3, Some(&b'a')));
}

#[test]
fn a_snapshot_keeps_its_bank_and_interrupt_mode_and_may_be_renamed() {
    let mut rig = Rig::before_under(our_rom(), &[], &[]);
    let mut state = rig.machine.snapshot();
    state.port_7ffd = 0x13;
    state.poke(0xC000, &pattern(0x4000, 5));
    rig.machine.load_snapshot(&state).unwrap();
    let registers = running(&mut rig, 2);
    rig.machine.press_magic_button().unwrap();
    for name in [None, Some("x")] {
        if let Some(name) = name {
            let mut disk = rig.eject();
            disk.logical_sector_mut(0).unwrap()[3 * 16] = name.as_bytes()[0];
            rig.insert(0, disk, false);
            go_to(&mut rig, name);
        }
        assert_resumes(&mut rig, registers);
        assert!(rig.memory(0xC000, 0x4000) == pattern(0x4000, 5));
        assert!(model() == Model::Sinclair48 || rig.machine.snapshot().port_7ffd == 0x13);
    }
}

#[test]
fn an_nmi_with_no_disk_to_save_on_only_returns() {
    let filler = |n| File::code(&format!("big{n}"), 0, &[1; 240 * 256]).unwrap();
    let full: Vec<File> = (0..10).map(filler).collect();
    let spoil: [fn(&mut Rig); 4] = [
        |_| (),
        |rig| rig.protect(true),
        |rig| drop(rig.eject()),
        |rig| rig.insert(0, Image::zeroed(Geometry::STANDARD), false),
    ];
    for (spoil, files) in spoil.into_iter().zip([&full[..], &[], &[], &[]]) {
        let mut rig = Rig::before_under(our_rom(), &[], files);
        spoil(&mut rig);
        let registers = running(&mut rig, 1);
        let stack = [0x0066, registers.pc].map(u16::to_le_bytes).concat();
        rig.machine.poke(registers.sp - 4, &stack);
        let sp = registers.sp - 4;
        rig.machine.set_registers(zxsnake::spectrum::Registers { pc: GATE, sp, ..registers });
        assert_resumes(&mut rig, registers);
        assert_eq!(rig.machine.beta().unwrap().floppy(0).map_or(0, |disk| disk.changes()), 0);
    }
}
