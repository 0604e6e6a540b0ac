//! The commands, from a BASIC program.

use zxsnake::disk::{File, Geometry, Image};

use crate::rig::*;

fn before(command: &str, files: &[File]) -> Rig {
    Rig::before(&[&dos_line(command)], files)
}

/// The rig after a command that succeeded.
#[track_caller]
fn after(command: &str) -> Rig {
    let mut rig = before(command, &[]);
    assert_eq!(rig.go_on(), 0, "{command}");
    rig
}

#[test]
fn load_code_takes_an_address_and_a_length() {
    assert_eq!(after(r#"LOAD "short" CODE"#).memory(50000, 300), pattern(300, 2));
    assert_eq!(after(r#"LOAD "a:short" CODE 30000"#).memory(30000, 300), pattern(300, 2));
    let rig = after(r#"LOAD "short" CODE 3e4,5*2"#);
    assert_eq!(rig.memory(30000, 11), [pattern(10, 2), vec![0]].concat());
}

#[test]
fn words_may_be_spelled_out() {
    assert_eq!(after(r#"load "short" code"#).memory(50000, 300), pattern(300, 2));
}

#[test]
fn arguments_are_basic_expressions_and_the_line_is_left_as_it_was() {
    let lines = [r#"LET n$="sho":LET a=VAL "30000""#, &dos_line(r#"LOAD n$+"rt" CODE a+1"#)];
    let mut rig = Rig::before(&lines, &[]);
    rig.go_on();
    assert_eq!(rig.memory(30001, 300), pattern(300, 2));
    let text = rig.file("boot", b'B').contents().to_vec();
    assert_eq!(rig.memory(0x5D3B, text.len()), text);
}

#[test]
fn usr_returns_the_error_code_and_prints_nothing() {
    let cases = [
        (r#"LOAD "Short" CODE"#, 1),
        (r#"ERASE "short""#, 1),
        (r#"SAVE "short" CODE 1,1"#, 2),
        (r#"NEW "long","short" CODE"#, 2),
        (r#"PEEK "short" CODE 30000,9"#, 5),
        (r#"VERIFY "short" CODE"#, 13),
        (r#"SAVE "x" DATA a()"#, 14),
    ];
    for (command, code) in cases {
        let mut rig = Rig::before(&[&format!(r#"PRINT USR VAL "15619":REM:{command}"#)], &[]);
        rig.go_on();
        assert_eq!(rig.screen().trim(), code.to_string(), "{command}");
    }
}

#[test]
fn bad_arguments_are_basics_errors() {
    let cases = [
        (r#"LOAD """#, "C Nonsense"),
        (r#"LOAD "e:short" CODE"#, "C Nonsense"),
        (r#"LOAD "short" CODE 1,"#, "C Nonsense"),
        (r#"SAVE "x" CODE 1,0"#, "C Nonsense"),
        ("LOAD z$ CODE", "2 Variable not found"),
        (r#"LOAD "b:short" CODE"#, "R Tape loading error"),
    ];
    for (command, report) in cases {
        let mut rig = before(command, &[]);
        rig.machine.run_frames(200);
        rig.assert_shows(report);
        assert_eq!(rig.machine.peek_word(PROG), 0x5D3B, "{command}");
    }
}

#[test]
fn load_obeys_an_autostart_line_and_run_needs_none() {
    let text = program(&[r#"PRINT "one""#, r#"PRINT "two""#]);
    let cases = [("LOAD", Some(20), "two"), ("RUN", None, "one\ntwo"), ("LOAD", None, "")];
    for (word, line, printed) in cases {
        let mut rig = before(&format!("{word} \"p\""), &[File::basic("p", &text, line).unwrap()]);
        rig.machine.run_frames(100);
        assert_eq!(rig.screen().split("0 OK").next().unwrap().trim(), printed);
        rig.assert_shows("0 OK");
        assert_eq!(rig.memory(0x5D3B, text.len()), text);
    }
}

#[test]
fn a_program_too_big_for_memory_leaves_the_old_one() {
    let mut rig = before(r#"LOAD "p""#, &[File::basic("p", &[0; 45000], None).unwrap()]);
    rig.machine.run_frames(100);
    rig.assert_shows("4 Out of memory");
    assert_eq!(rig.memory(0x5D3B, 10), rig.file("boot", b'B').contents()[..10]);
}

#[test]
fn run_code_starts_at_the_files_own_address() {
    let mut rig = before(r#"RUN "c" CODE"#, &[File::code("c", 0xA000, &[0x18, 0xFE]).unwrap()]);
    rig.machine.run_until(0xA000, 100).unwrap();
    assert_eq!(rig.memory(0xA000, 2), [0x18, 0xFE]);
}

#[test]
fn merge_adds_lines_to_the_running_program() {
    let mut line_1000 = program(&[r#"PRINT "merged""#]);
    line_1000[..2].copy_from_slice(&1000_u16.to_be_bytes());
    let mut rig = before(r#"MERGE "p""#, &[File::basic("p", &line_1000, Some(1)).unwrap()]);
    rig.go_on();
    rig.machine.run_frames(5);
    rig.assert_shows("merged");
}

#[test]
fn save_makes_each_kind_of_file() {
    let mut rig = before(r#"SAVE "c" CODE 36864,600"#, &[]);
    rig.machine.poke(DATA, &pattern(600, 3));
    rig.go_on();
    assert_eq!(rig.file("c", b'C').contents(), pattern(600, 3));
    assert_eq!(rig.disk().check(), []);

    let screen = after(r#"SAVE "s" SCREEN$"#).file("s", b'C');
    assert_eq!((screen.start, screen.length), (16384, 6912));

    let rig = after(r#"SAVE "p" LINE 20"#);
    assert_eq!(rig.file("p", b'B').contents(), rig.file("boot", b'B').contents());
    assert_eq!(rig.file("p", b'B').autostart(), Some(20));
    assert_eq!(after(r#"SAVE "p""#).file("p", b'B').autostart(), None);
}

#[test]
fn arrays_are_saved_verified_and_loaded_under_another_name() {
    let lines = [
        r#"DIM a$(VAL "5"):LET a$="snake":DIM n(VAL "2"):LET n(VAL "2")=VAL "42":DIM m(VAL "9")"#,
        &dos_line(r#"SAVE "t" DATA a$()"#),
        &dos_line(r#"SAVE "n" DATA n()"#),
        &dos_line(r#"LOAD "t" DATA b$()"#),
        &dos_line(r#"LOAD "n" DATA m()"#),
        r#"PRINT b$;m(VAL "2")"#,
        &dos_line(r#"VERIFY "n" DATA m()"#),
    ];
    let mut rig = Rig::before(&lines, &[]);
    assert_eq!(rig.go_on(), 0);
    rig.assert_shows("snake42");
    assert_eq!(rig.file("t", b'D').contents(), b"\x01\x05\x00snake");
}

#[test]
fn new_renames_and_copy_duplicates() {
    let rig = after(r#"NEW "tiny","short" CODE"#);
    assert_eq!(rig.file("tiny", b'C').contents(), pattern(300, 2));
    assert!(rig.disk().find("short", b'C').is_none());

    let rig = after(r#"COPY "twin","long" CODE"#);
    let twin = rig.file("twin", b'C');
    assert_eq!((twin.start, twin.contents()), (40000, &pattern(9000, 1)[..]));
    assert_eq!(rig.disk().check(), []);
}

fn contents(disk: &Image) -> Vec<(String, Vec<u8>)> {
    disk.files().iter().map(|entry| (entry.full_name(), disk.read(entry).data().to_vec())).collect()
}

fn bigger_than_memory() -> File {
    File::code("huge", 0, &pattern(60000, 9)).unwrap()
}

#[test]
fn copy_takes_every_file_to_another_drive() {
    let mut rig = before(r#"COPY "b:*","a:*""#, &[bigger_than_memory()]);
    rig.insert(1, blank_disk(), false);
    rig.go_on();
    let target = rig.machine.beta().unwrap().floppy(1).unwrap().image();
    assert!(contents(target) == contents(rig.disk()));
    assert_eq!(target.check(), []);
}

#[test]
fn copy_with_one_drive_asks_for_each_disk() {
    for (command, files) in [(r#"COPY s "short" CODE"#, 1), ("COPY b", 3)] {
        let mut rig = before(command, &[]);
        let mut other = blank_disk();
        for _ in 0..10 {
            if rig.machine.run_until(STOP, 400).is_ok() {
                break;
            }
            let wants_target = rig.screen().to_lowercase().contains("destination");
            if wants_target == (other.label() == rig.disk().label() && other.files().len() != 3) {
                let out = rig.eject();
                rig.insert(0, std::mem::replace(&mut other, out), false);
            }
            rig.press('y');
        }
        assert_eq!(rig.file("short", b'C').contents(), pattern(300, 2), "{command}");
        assert_eq!((rig.disk().files().len(), other.files().len()), (files, 3));
    }
}

#[test]
fn move_gives_back_the_space_of_erased_files() {
    let lines = [&dos_line(r#"ERASE "long" CODE"#)[..], PAUSE_LINE, &dos_line("MOVE")];
    let small = (0..15).map(|n| File::code(&format!("f{n}"), 0, &pattern(9, n)).unwrap());
    let mut rig = Rig::before(&lines, &small.chain([bigger_than_memory()]).collect::<Vec<_>>());
    rig.go_on();
    let (files, free) = (contents(rig.disk()), rig.disk().free_sectors());
    assert_eq!(rig.go_on(), 0);
    assert!(contents(rig.disk()) == files);
    assert_eq!((rig.disk().free_sectors(), rig.disk().catalogue().len()), (free + 36, 18));
    assert_eq!(rig.disk().check(), []);
}

#[test]
fn peek_and_poke_move_one_sector_of_a_file() {
    let rig = after(r#"PEEK "long" CODE 36864,3"#);
    assert_eq!(rig.memory(DATA, 256), pattern(9000, 1)[512..768]);
    let rig = after(r#"POKE "long" CODE 36864,2"#);
    assert_eq!(rig.file("long", b'C').contents()[255..257], [pattern(256, 1)[255], 0]);
}

#[test]
fn cat_and_list_have_the_columns_of_tr_dos() {
    after(r#"CAT #2,"a:""#).assert_shows(
        "Title: label\n3 File(s)\n0 Del. File\n\n\
         A:boot    <B>  1:long    <C> 36\nA:short   <C>  2\n\n2505 Free",
    );
    after("LIST").assert_shows(
        "Title: label     Disk Drive: A\n3 File(s)       80 Track D. Side\n\
         0 Del. File(s)  Free Sector 2505\n\n  File Name    Start Length Line\n\
         boot    <B>  1  00049 00049 10\nlong    <C> 36  40000 09000\nshort   <C>  2  50000 00300",
    );
}

#[test]
fn forty_and_eighty_set_the_drives_track_count() {
    assert_eq!(after("40").machine.peek(0x5CC8) & 0x80, 0);
    assert_eq!(after("80").machine.peek(0x5CC8) & 0x80, 0x80);
}

#[test]
fn format_makes_an_empty_disk() {
    for (label, key, disk_type, free) in [("fresh", 't', 0x16, 2544), ("$one", 'n', 0x18, 1264)] {
        let mut rig = before(&format!("FORMAT \"{label}\""), &[]);
        rig.insert(0, Image::zeroed(Geometry::STANDARD), false);
        rig.machine.run_frames(50);
        rig.press(key);
        // TR-DOS ends with a question, so the end is told by the system sector.
        while rig.sectors(8, 1)[0xE7] == 0 {
            assert!(rig.machine.frames() < 8000);
            rig.machine.run_frame();
        }
        assert_eq!(rig.disk().label().trimmed(), label.as_bytes());
        assert_eq!(rig.sectors(8, 1)[0xE1..0xE5], [0, 1, disk_type, 0]);
        assert_eq!((rig.disk().free_sectors(), rig.sectors(8, 1)[0xE7]), (free, 0x10));
    }
}

#[test]
fn a_disk_written_under_either_rom_reads_under_the_other() {
    let save = [r#"SAVE "c" CODE 36864,600"#, r#"ERASE "long" CODE"#, "MOVE"].map(dos_line);
    let load = dos_line(r#"LOAD "c" CODE 45000"#);
    for (writer, reader) in [(our_rom(), rom_under_test()), (rom_under_test(), our_rom())] {
        let mut first = Rig::before_under(writer, &save.each_ref().map(String::as_str), &[]);
        first.machine.poke(DATA, &pattern(600, 3));
        first.go_on();

        let mut second = Rig::before_under(reader, &[&load], &[]);
        second.insert(0, first.eject(), false);
        assert_eq!((second.go_on(), second.memory(45000, 600)), (0, pattern(600, 3)));
    }
}

/// All of memory as `pattern`, with a processor stacked at A000 that goes on at `STOP`.
fn snapshot(name: &str) -> File {
    let mut memory = pattern(0xC000, 1);
    let stack = [0, 0xFE00, 0, 0, 0, 0, 0, 0, 0x1234, 0, 0, 0, STOP];
    memory.splice(0x6000..0x601A, stack.into_iter().flat_map(u16::to_le_bytes));
    File::new(name, b'C', 0xA000, &memory).unwrap()
}

#[test]
fn go_to_resumes_a_snapshot_in_the_mode_that_its_name_asks_for() {
    for (name, mode) in [("game", 1), ("$game", 2)] {
        let file = snapshot(name);
        let mut rig = before(&format!("GO TO \"{name}\" CODE"), std::slice::from_ref(&file));
        rig.go_on();
        let cpu = rig.machine.registers();
        assert_eq!((cpu.hl, cpu.sp, cpu.i, cpu.im, cpu.iff1), (0x1234, 0xA01A, 0xFE, mode, false));
        assert!(rig.memory(0x4000, 0x1C00) == file.data()[..0x1C00]);
        assert!(rig.memory(0xA000, 0x6000) == file.data()[0x6000..]);
    }
}

#[test]
fn go_to_restores_the_banks_of_a_128k() {
    let bank = |n| File::code(&format!("@{n}"), 0xC000, &pattern(0x4000, n)).unwrap();
    let paging = File::code("@8", 0x4100, &[&[0, 0x13][..], &[0; 254]].concat()).unwrap();
    let mut rig = before(r#"GO TO "@" CODE"#, &[snapshot("@"), bank(7), bank(0), paging]);
    rig.go_on();
    let state = rig.machine.snapshot();
    assert_eq!(state.port_7ffd, 0x13);
    assert!(state.ram[7][..] == pattern(0x4000, 7) && state.ram[0][..] == pattern(0x4000, 0));
    assert!(state.ram[3][..] == pattern(0xC000, 1)[0x8000..]);
}
