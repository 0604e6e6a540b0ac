//! Crashes, and programs that only look like them.

use super::rig::Rig;

#[track_caller]
fn assert_diagnosis(code: &[u8], reason: &str, findings: &[&str]) {
    let report = Rig::new(code).with_symbols("work 8010").run("continue");
    let diagnosis = report["diagnosis"].to_string();
    assert_eq!(report["stop"]["reason"], reason, "{diagnosis}");
    findings.iter().for_each(|it| assert!(diagnosis.contains(it), "{it}: {diagnosis}"));
}

/// `main` at 8000 and `work` at 8010.
fn program(main: &[u8], work: &[u8]) -> Vec<u8> {
    [main, &[0; 16][main.len()..], work].concat()
}

const CALL_WORK: &[u8] = &[0xCD, 0x10, 0x80, 0x18, 0xFB];

#[test]
fn a_missing_pop_is_found_behind_a_long_slide_to_the_reset() {
    // LD BC,9000; PUSH BC; RET
    let code = program(CALL_WORK, &[0x01, 0x00, 0x90, 0xC5, 0xC9]);
    let findings =
        ["work left 2 bytes", "put there by `push bc` at $8013", "to $9000, then straight on"];
    assert_diagnosis(&code, "reset", &findings);
}

#[test]
fn an_overwritten_return_address_is_traced_to_its_writer() {
    // LD HL,8017; LD (FEFE),HL; RET; HALT
    let code = program(
        &[0xCD, 0x10, 0x80],
        &[0x21, 0x00, 0x80, 0x26, 0x7F, 0x22, 0xFE, 0xFE, 0x36, 0x76, 0xC9],
    );
    assert_diagnosis(&code, "halt", &["of work was overwritten", "`ld ($FEFE),hl` at $8015"]);
}

#[test]
fn a_stack_that_runs_away_is_caught_with_or_without_calls() {
    // PUSH DE; CALL work; JR 8000
    let with_calls = program(&[0xD5, 0xCD, 0x10, 0x80, 0x18, 0xFA], &[0xC9]);
    assert_diagnosis(&with_calls, "stack", &["`push de` at $8000 has left"]);
    assert_diagnosis(&[0xD5, 0x18, 0xFD], "stack", &["`push de` at $8000 has left"]);
    // LD SP,8000 first, so that it goes down into the ROM.
    assert_diagnosis(&[0x31, 0x00, 0x80, 0xD5, 0x18, 0xFD], "stack", &["down to $3FFE"]);
    assert_diagnosis(&program(CALL_WORK, CALL_WORK), "stack", &["`call work` at $8010"]);
}

#[test]
fn a_machine_that_has_halted_for_good_goes_no_further_but_back() {
    let mut rig = Rig::new(&[0x00, 0x76]);

    assert_eq!(rig.run("continue; continue")["stop"]["reason"], "halt");
    assert_eq!(rig.run("step")["frame"], 0);
    assert_eq!(rig.run("frame 2")["frame"], 2);
    assert_eq!(rig.run("back")["halted"], false);
}

#[test]
fn a_jump_by_ret_is_forgotten_once_an_outer_routine_has_returned() {
    #[rustfmt::skip]
    let work = [
        0xCD, 0x14, 0x80, 0x00,       // 8010        CALL inner
        0x21, 0x19, 0x80, 0xE5, 0xC9, // 8014 inner: LD HL,8019; PUSH HL; RET
        0xE1, 0xC9,                   // 8019        POP HL; RET, for the caller
    ];
    let mut rig = Rig::new(&program(CALL_WORK, &work));

    rig.run("until $8019");
    assert!(rig.text("why").contains("left 2 bytes"));
    rig.run("until $8003");
    assert!(!rig.text("why").contains("left 2 bytes"));
}

#[test]
fn clearing_the_screen_by_push_and_jumping_by_ret_are_no_faults() {
    #[rustfmt::skip]
    let work = [
        0x31, 0x00, 0x58, 0x01, 0x0C, 0x00, // 8010       LD SP,5800; LD BC,12
        0xD5, 0x10, 0xFD, 0x0D, 0x20, 0xFA, // 8016 fill: PUSH DE; DJNZ fill; DEC C; JR NZ,fill
        0x31, 0xFE, 0xFE,                   // 801C       LD SP,FEFE
        0x21, 0x24, 0x80, 0xE5, 0xC9,       // 801F       LD HL,8024; PUSH HL; RET
        0xC9,                               // 8024       RET
    ];
    let mut rig = Rig::new(&program(CALL_WORK, &work));

    assert_eq!(rig.run("frame 5")["stop"]["reason"], "done");
    rig.run("until $8003");
    assert!(!rig.text("why").contains("stack"));
}
