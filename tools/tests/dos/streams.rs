//! Disk streams, in order and by record.

use zxsnake::disk::File;

use crate::rig::*;

/// Lines of BASIC, of which those that begin with `*` are commands for the DOS.
pub fn before(rom: Rom, lines: &[&str], files: &[File]) -> Rig {
    let line = |line: &&str| line.strip_prefix('*').map_or(line.to_string(), dos_line);
    let lines: Vec<String> = lines.iter().map(line).collect();
    Rig::before_under(rom, &lines.iter().map(String::as_str).collect::<Vec<_>>(), files)
}

fn run(lines: &[&str], files: &[File]) -> Rig {
    let mut rig = before(rom_under_test(), lines, files);
    assert_eq!(rig.go_on(), 0);
    rig
}

/// Block `number` of the file `s`, of which these bytes are in use.
pub fn block(number: u16, bytes: &[u8]) -> File {
    let sectors = [bytes, &vec![0; 4096 - bytes.len()]].concat();
    let mut file = File::new("s", b'#', 0x2000 + number, &sectors).unwrap();
    file.length = bytes.len() as u16;
    file
}

/// The start and the bytes in use of each block on the disk.
pub fn blocks(rig: &Rig) -> Vec<(u16, Vec<u8>)> {
    let entries = rig.disk().files().into_iter().filter(|entry| entry.kind == b'#');
    let block = |file: File| (file.start, file.data()[..file.length.into()].to_vec());
    entries.map(|entry| block(rig.disk().read(&entry))).collect()
}

#[test]
fn what_is_printed_goes_into_a_block_and_closing_puts_basic_back() {
    let print = r#"PRINT #VAL "4";"abc",VAL "12"'"d""#;
    let rig = run(&[r#"*OPEN #4,"s",W"#, print, "*CLOSE #4"], &[]);
    assert_eq!(blocks(&rig), [(0x2000, b"abc\x0612\rd\r".to_vec())]);
    assert_eq!((rig.disk().free_sectors(), rig.disk().check()), (2505 - 16, vec![]));
    assert_eq!([PROG, 0x5C1E].map(|at| rig.machine.peek_word(at)), [0x5D3B, 0]);
}

#[test]
fn a_channel_takes_292_bytes_and_names_the_two_entries() {
    let rig = run(&[r#"*OPEN #4,"s",W"#], &[]);
    assert_eq!([PROG, 0x5C1E].map(|at| rig.machine.peek_word(at)), [0x5D3B + 292, 21]);
    assert_eq!(rig.memory(0x5D3A, 5), [0x0E, 0x3D, 0x06, 0x3D, b'D']);
}

#[test]
fn writing_goes_on_at_the_end_and_into_a_new_block() {
    let lines = [r#"*OPEN #4,"s",W"#, r#"PRINT #VAL "4";"abcd""#, "*CLOSE #4"];
    let rig = run(&lines, &[block(0, &[b'x'; 4094])]);
    let first = [&[b'x'; 4094][..], b"ab"].concat();
    assert!(blocks(&rig) == [(0x2000, first), (0x2001, b"cd\r".to_vec())]);
}

#[test]
fn input_reads_lines_and_inkey_characters_up_to_the_end_of_the_file() {
    let lines = [
        r#"*OPEN #4,"s",R"#,
        r#"INPUT #VAL "4";a$;b"#,
        r#"PRINT a$;b+b;INKEY$#VAL "4""#,
        r#"PRINT INKEY$#VAL "4""#,
    ];
    let mut rig = before(rom_under_test(), &lines, &[block(0, b"one\r21\r!")]);
    rig.machine.run_frames(150);
    rig.assert_shows("one42!\n");
    rig.assert_shows("8 End of file, 50:1");
}

#[test]
fn a_record_is_found_by_its_number_and_cut_to_its_size() {
    let lines = [
        r#"*OPEN #4,"s" RND,4"#,
        r#"PRINT #VAL "4";VAL "2","longer""#,
        r#"PRINT #VAL "4";VAL "1","a""#,
        r#"INPUT #VAL "4";(VAL "1"),a$"#,
        r#"INPUT #VAL "4";(VAL "2"),b$"#,
        r#"PRINT a$;"-";b$;"-""#,
        "*CLOSE #4",
    ];
    let rig = run(&lines, &[]);
    rig.assert_shows("a-long-");
    assert_eq!(rig.file("s", b'#').data()[5..15], *b"a\r\0\0\0long\r");
}

#[test]
fn closing_one_stream_leaves_another_working_and_cat_can_print_to_it() {
    let lines = [r#"*OPEN #4,"s",W"#, r#"*OPEN #5,"t",W"#, "*CLOSE #4", "*CAT #5", "*CLOSE #5"];
    let rig = run(&lines, &[]);
    let text = String::from_utf8(blocks(&rig)[1].1.clone()).unwrap();
    assert!(text.starts_with("Title: label") && text.contains("short   <C>  2"), "{text}");
}

#[test]
fn faults_have_their_codes_and_reports() {
    let open = r#"*OPEN #4,"s",R"#;
    let cases: [(&[&str], u8, &str); 7] = [
        (&[r#"*OPEN #4,"t",R"#], 1, ""),
        (&["*CLOSE #2"], 11, ""),
        (&["*CLOSE #4"], 0, ""),
        (&[open, open], 10, "Q Parameter error"),
        (&[r#"*OPEN #16,"s",R"#], 10, "Q Parameter error"),
        (&[open, r#"PRINT #VAL "4";"x""#], 0, "O Invalid stream"),
        (&[r#"*OPEN #4,"s" RND,256"#], 12, "C Nonsense"),
    ];
    for (lines, code, report) in cases {
        let mut rig = before(rom_under_test(), lines, &[block(0, b"")]);
        let goes_on = rig.machine.run_until(STOP, 80).is_ok();
        assert_eq!((goes_on, rig.machine.peek(RESULT)), (report.is_empty(), code), "{lines:?}");
        rig.assert_shows(report);
    }
}
