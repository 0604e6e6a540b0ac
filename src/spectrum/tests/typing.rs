//! Text arrives as the right keys, whoever is waiting for it.

use crate::spectrum::{Config, Machine, Model, UntypableChar};

use super::rig::*;

const PROG: u16 = 0x5C53;
const VARS: u16 = 0x5C4B;

/// A 48K at its prompt.
fn basic_48() -> Machine {
    let mut machine = Machine::bare(Model::Sinclair48);
    machine.run_frames(90);
    machine
}

/// The only line of the program, without its number, length and ENTER.
fn stored_line(machine: &Machine) -> Vec<u8> {
    let start = machine.peek_word(PROG);
    let length = machine.peek_word(VARS).checked_sub(start + 5).expect("the line was accepted");
    machine.peek_bytes(start + 4, length.into())
}

#[test]
fn a_program_is_typed_and_run_on_every_model() {
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        enter(&mut machine, "10 FOR i=1 TO 3: IF i<>2 THEN PRINT i*111;CHR$ 65;\n20 NEXT i\nRUN\n");
        assert_shows(&machine, "111A333A");
    }
}

#[test]
fn every_keyword_becomes_its_token() {
    const E_LINE: u16 = 0x5C59;
    const TOKEN_TABLE: u16 = 0x0096;
    let mut machine = basic_48();
    let prompt = machine.snapshot();
    // The ROM's own list, from RND (A5) to COPY (FF). Bit 7 ends each name.
    let table = machine.peek_bytes(TOKEN_TABLE, 0x16F);
    let names = table.split_inclusive(|byte| byte & 0x80 != 0);
    for (token, name) in (0xA5..=0xFF).zip(names) {
        let name: String = name.iter().map(|byte| char::from(byte & 0x7F)).collect();
        machine.load_snapshot(&prompt).unwrap();
        enter(&mut machine, &name);
        assert_eq!(machine.peek_bytes(machine.peek_word(E_LINE), 2), [token, 0x0D], "{name}");
    }
}

#[test]
fn every_character_is_typed_as_itself_in_both_editors() {
    // In this order, since the 128K's editor makes a token of `<=` even in a remark.
    let character = |code| match code {
        0x60 => '£',
        0x7F => '©',
        _ => char::from(code),
    };
    let codes: Vec<u8> =
        [0x21, 0x20, 0x22].into_iter().flat_map(|first| (first..0x80).step_by(3)).collect();
    let text: String = codes.iter().copied().map(character).collect();
    for mut machine in [basic_48(), Machine::bare(Model::Pentagon)] {
        enter(&mut machine, &format!("1 REM {text}\n"));
        assert_eq!(stored_line(&machine)[1..], codes);
    }
}

#[test]
fn names_strings_and_remarks_hold_no_keywords() {
    let mut machine = basic_48();
    enter(&mut machine, "1 let total=pin: print \"AT TO\";a or b: goto x: rem OR\n");
    assert_eq!(stored_line(&machine), b"\xF1total=pin:\xF5\"AT TO\";a\xC5b:\xECx:\xEAOR");
}

#[test]
fn an_answer_to_input_is_literal_if_it_is_a_string() {
    let mut machine = basic_48();
    enter(&mut machine, "INPUT a$,n: PRINT a$;LEN a$;\"/\";n\nAT PI\nINT PI\n");
    assert_shows(&machine, "AT PI5/3");
}

#[test]
fn keys_wait_while_basic_is_busy() {
    let mut machine = basic_48();
    enter(&mut machine, "FOR i=1 TO 600: NEXT i\nPRINT i;\" aab\"\n");
    assert_shows(&machine, "601 aab");
}

#[test]
fn inkey_gets_each_key_once() {
    let mut machine = basic_48();
    let program = "1 IF INKEY$<>\"\" THEN GO TO 1\n\
        2 LET k$=INKEY$: IF k$=\"\" THEN GO TO 2\n3 PRINT k$;: GO TO 1\nRUN\n";
    enter(&mut machine, &format!("{program}to bee"));
    assert_eq!(machine.screen_text()[0], "to bee");
}

#[test]
fn a_program_that_polls_the_port_gets_each_key_once_however_late_it_starts() {
    #[rustfmt::skip]
    let record_changes = [
        0x21, 0x00, 0x90, 0x0E, 0xBF,       // LD HL,9000; LD C,BF
        0x3E, 0xFB, 0xDB, 0xFE,             // the half-row of Q to T
        0xB9, 0x28, 0xF9,                   // until it changes
        0x4F, 0x77, 0x23, 0x18, 0xF4,       // keep it, and again
    ];
    for (model, core) in BOARDS {
        // XOR A; IN A,(FE): a glance at the keys on the way is not a wait for one.
        let glance = vec![0xAF, 0xDB, 0xFE];
        let code = [delay(200_000), glance, delay(1_600_000), delay(1_000_000)].concat();
        let code = [code, record_changes.to_vec()].concat();
        let mut machine = starting_on(core, Config::new(model), &code);
        enter(&mut machine, "qqe");
        assert_eq!(
            machine.peek_bytes(0x9000, 7),
            [0xBE, 0xBF, 0xBE, 0xBF, 0xBB, 0xBF, 0],
            "{model:?} on {core:?}"
        );
    }
}

#[test]
fn a_program_that_watches_last_k_gets_its_keys() {
    #[rustfmt::skip]
    let code = [
        0x11, 0x00, 0x90, 0x21, 0x08, 0x5C, // LD DE,9000; LD HL,LAST_K
        0x36, 0x00,                         // clear it
        0x7E, 0xB7, 0x28, 0xFC,             // until there is a key
        0x12, 0x13, 0x18, 0xF6,             // keep it, and again
    ];
    let mut machine = basic_48();
    machine.poke(ORIGIN, &code);
    enter(&mut machine, "RANDOMIZE USR 32768\nHi, 22");
    assert_eq!(machine.peek_bytes(0x9000, 7), b"Hi, 22\0");
}

#[test]
fn text_with_a_foreign_character_is_refused_whole() {
    let mut machine = Machine::bare(Model::Pentagon);
    assert_eq!(machine.type_text("PRINT \"é\""), Err(UntypableChar('é')));
    assert!(!machine.is_typing());
}

#[test]
fn a_keyword_waits_for_the_editor_to_choose_its_mode() {
    // A listing leaves the editor in L mode until it draws the cursor, at any point of a frame.
    let mut machine = basic_48();
    let lines: String = (1..=25).map(|line| format!("{line} LET n=n+{line}\n")).collect();
    enter(&mut machine, &format!("LET n=0\n{}GO TO 1\nPRINT n\n", lines.replace('\n', "\nCLS\n")));
    assert_eq!(machine.screen_text()[0], "325");
}
