use super::*;
use crate::spectrum::{Machine, Model};

fn bytes_of(statements: &str) -> Vec<u8> {
    let lines = tokenise(&format!("10 {statements}")).unwrap().lines;
    lines[4..lines.len() - 1].to_vec()
}

fn program(statements: &[u8]) -> Program {
    let lines = [&[0, 10, statements.len() as u8 + 1, 0], statements, b"\r"].concat();
    Program { lines, ..Program::default() }
}

/// Gives the listing.
fn assert_round_trip(program: &Program) -> String {
    let listing = list(program);
    assert_eq!(tokenise(&listing).as_ref(), Ok(program), "{listing}");
    listing
}

fn fault(text: &str) -> String {
    tokenise(text).unwrap_err().to_string()
}

/// What the ROM's editor makes of these lines and of running them, and what LIST would be given.
fn typed_into_the_rom(text: &str) -> Program {
    const VARS: u16 = 0x5C4B;
    const PROG: u16 = 0x5C53;
    const E_LINE: u16 = 0x5C59;
    let mut machine = Machine::bare(Model::Sinclair48);
    machine.type_text(text).unwrap();
    while machine.is_typing() {
        machine.run_frame();
    }
    machine.run_frames(25);
    let [prog, vars, end] = [PROG, VARS, E_LINE].map(|variable| machine.peek_word(variable));
    let between = |start: u16, end: u16| machine.peek_bytes(start, (end - start).into());
    Program { lines: between(prog, vars), variables: between(vars, end - 1), autostart: None }
}

#[test]
fn text_becomes_what_the_editor_of_the_rom_makes_of_it_and_lists_as_typed() {
    let text = concat!(
        "   1 LET total=.1+0.5*1e3-65536/3.25E-7\n",
        "  20 FOR i=1 TO BIN 101 STEP -2: NEXT i\n",
        "  30 IF a<=1 AND b$<>\"TO \"\"1\" THEN GO SUB 9\n",
        " 400 PRINT AT 1,2;INK 3;a$( TO 2);CHR$ INT (RND*7 +1)\n",
        "9999 RANDOMIZE USR 15619: REM PRINT 1\n",
    );
    let typed = typed_into_the_rom(
        &text.lines().map(|row| row.trim().to_owned() + "\n").collect::<String>(),
    );
    assert_eq!(tokenise(text).unwrap(), typed);
    assert_eq!(list(&typed), text.replace(";INK", "; INK"));
}

#[test]
fn variables_are_measured_described_and_kept() {
    let typed = typed_into_the_rom(concat!(
        "1 STOP\n",
        "LET a=-42: LET hiscore=1.5: LET n$=\"Ann\": DIM b(2,3): DIM c$(4): FOR i=1 TO 9\n"
    ));
    let listing = assert_round_trip(&typed);
    let comments: Vec<_> = listing.lines().filter_map(|row| row.strip_prefix("# ")).collect();
    let expected =
        "LET a=-42|LET hiscore=1.5|LET n$=\"Ann\"|DIM b(2,3)|DIM c$(4)|FOR i=1 TO 9 STEP 1";
    assert_eq!(comments.join("|"), expected);
    let saved = [&typed.lines[..], &typed.variables, b"\x80\xAA\x01\x00"].concat();
    assert_eq!(measure(&saved), (6, saved.len() - 4));
}

#[test]
fn keywords_are_read_however_people_type_them() {
    for (typed, as_listed) in [
        ("goto10", "GO TO 10"),
        ("randomise usr 0", "RANDOMIZE USR 0"),
        ("print\u{A0}“hi”;chr$(65)", "PRINT \"hi\";CHR$ (65)"),
        ("FORi=1TO9:NEXTi", "FOR i=1 TO 9: NEXT i"),
        ("if a then gosub 5", "IF a THEN GO SUB 5"),
        ("POKE 0,PEEK23635", "POKE 0,PEEK 23635"),
        ("open#4,\"p\"", "OPEN #4,\"p\""),
        ("load \"\"code", "LOAD \"\"CODE"),
        ("print 2↑3", "PRINT 2^3"),
    ] {
        assert_eq!(list(&program(&bytes_of(typed))), format!("  10 {as_listed}\n"));
    }
}

#[test]
fn a_variable_may_be_named_as_a_keyword_or_hold_one() {
    assert_eq!(bytes_of("LET len=len+total"), b"\xF1len=len+total");
    assert_eq!(bytes_of("IF line THEN PRINT ink,at1;new-pin"), b"\xFAline\xCB\xF5ink,at1;new-pin");
    assert_eq!(bytes_of("PRINT len a$;abs -x"), b"\xF5\xB1a$;\xBD-x");
}

#[test]
fn a_command_for_the_dos_has_keywords_and_no_hidden_values() {
    let bytes = bytes_of("RANDOMIZE USR a: REM : load \"x\" CODE 30000");
    assert_eq!(bytes, b"\xF9\xC0a:\xEA:\xEF\"x\" \xAF30000");
    assert_eq!(bytes_of("REM : load 1"), b"\xEA: load 1");
}

#[test]
fn a_function_has_room_for_its_arguments() {
    let room = b"\x0E\0\0\0\0\0";
    assert_eq!(
        bytes_of("DEF FN f(x,y$)=x"),
        [b"\xCEf(x", &room[..], b",y$", room, b")=x"].concat()
    );
}

#[test]
fn graphics_have_the_codes_of_the_character_set() {
    let bytes = bytes_of(r#"PLAY "£©\*▘▟\' \::\a\U\\\{16}\{0x02}\{PRINT}\z""#);
    assert_eq!(bytes, b"\xA4\"\x60\x7F\x7F\x82\x8D\x82\x8F\x90\xA4\\\x10\x02\xF5\\z\"");
}

#[test]
fn a_listing_shows_the_tricks_that_list_hides() {
    for (statements, text) in [
        (&b"\xF9\xC00\x0E\0\0\xA8\x61\0"[..], r"RANDOMIZE USR 0\{=25000}"),
        (b"\xF50.5\x0E\x80\0\0\0\0", r"PRINT 0.5\{=0.5}"),
        (b"\xF51\x0E\x81\0\0\0\0", r"PRINT 1\{=#8100000000}"),
        (b"\xEA\xF3\x31\xFF\x5F\xAF\xD3\xFE\xC9 by Ann", r"REM \{#F331FF5FAFD3FEC9} by Ann"),
        (b"\xF9\xC0a:\xEA:RUN", r"RANDOMIZE USR a: REM \{}:RUN"),
        (b"\xEC10", r"GO TO 10\{}"),
        (b"\x10\x07\xFB:\xEA\r\xC9 ", r"\{16}\{7} CLS : REM \{13}\{<>}\{32}"),
    ] {
        assert_eq!(assert_round_trip(&program(statements)), format!("  10 {text}\n"));
    }
}

#[test]
fn a_line_with_a_false_length_is_shown_and_kept() {
    let lines = b"\0\x05\xFF\xFF\xFB\r\xF3\xC9".to_vec();
    let listing = assert_round_trip(&Program { lines, autostart: Some(5), ..Program::default() });
    assert!(listing.contains("#    5 CLS\n"), "{listing}");
}

#[test]
fn lines_are_sorted_and_may_be_commented_or_continued() {
    let program = tokenise("# Mine\n#autostart 20\n\n20 CL\\\nS\n  10\tSTOP  \n").unwrap();
    assert_eq!(
        (&program.lines[..], program.autostart),
        (&b"\0\n\x02\0\xE2\r\0\x14\x02\0\xFB\r"[..], Some(20))
    );
}

#[test]
fn a_fault_names_its_row_and_its_cause() {
    assert_eq!(
        fault("10 CLS\n20 a=1"),
        "line 2 of the text: in line 20, \"a\" is not a command; an assignment needs LET"
    );
    for (text, cause) in [
        ("10 PRINT \"a", "no closing quote"),
        ("10 PRINT 1e39", "1e39 is too big"),
        ("10 IF a THEN 20", "needs GO TO"),
        ("10 PRINT \"ж\"", "no 'ж'"),
        (r"10 REM \{256}", "not a code"),
        ("PRINT 1", "no line number"),
        ("99999 CLS", "too high"),
        ("5 CLS\n5 STOP", "line 1 of the text is numbered 5 too"),
        ("# nothing", "no line of BASIC"),
    ] {
        assert!(fault(text).contains(cause), "{}", fault(text));
    }
}

const SAMPLE: &str = "#autostart 1\n1 DEF FN f(x)=x*2.5: IF a<>BIN 1 THEN PRINT \"\\a▘\";0\\{=7}\n\
    2 LET e=USR 15619: REM : LOAD \"a\"CODE 1\n3 REM \\{13} to\n#variables 6100002A0000";

#[test]
fn fuzzed_programs_list_and_tokenise_back() {
    let sample = tokenise(SAMPLE).unwrap();
    let statements = &sample.lines[4..];
    crate::fuzz::run(&[&sample.lines, statements, &sample.variables], |bytes| {
        let bytes = &bytes[..bytes.len().min(250)];
        assert_round_trip(&Program { variables: bytes.to_vec(), ..program(bytes) });
        assert!(measure(bytes).1 <= bytes.len());
        if !bytes.is_empty() {
            assert_round_trip(&Program { lines: bytes.to_vec(), ..Program::default() });
        }
    });
}

#[test]
fn fuzzed_texts_are_tokenised_or_refused() {
    crate::fuzz::run(&[SAMPLE], |bytes| {
        if let Ok(program) = tokenise(&String::from_utf8_lossy(bytes)) {
            assert_round_trip(&program);
        }
    });
}
