//! Stopping, stepping and going back.

use serde_json::json;

use super::rig::{Rig, session, snapshot};
use crate::spectrum::Model;

#[rustfmt::skip]
const COUNTER: &[u8] = &[
    0x21, 0x00, 0x90,       // 8000        LD HL,9000
    0xCD, 0x0A, 0x80,       // 8003 again: CALL count
    0xD3, 0xFE,             // 8006        OUT (FE),A
    0x18, 0xF9,             // 8008        JR again
    0x34,                   // 800A count: INC (HL)
    0x7E,                   // 800B        LD A,(HL)
    0xC9,                   // 800C        RET
];

#[test]
fn a_breakpoint_stops_before_its_instruction_each_time_that_its_condition_holds() {
    let mut rig = Rig::new(COUNTER);

    let stop = rig.run("break $800B if (hl) % 100 == 3; continue");
    assert_eq!(stop["stop"], json!({ "reason": "breakpoint", "number": 1 }));
    assert_eq!((rig.value("pc"), rig.value("(hl)"), rig.value("a")), (0x800B, 3, 2));

    rig.run("continue");
    assert_eq!(rig.value("(hl)"), 103);
    rig.run("reverse");
    assert_eq!(rig.value("(hl)"), 3);
    assert_eq!(rig.run("reverse")["stop"]["reason"], "start");
}

#[test]
fn a_condition_alone_stops_after_the_step_that_makes_it_true() {
    assert_eq!(Rig::new(COUNTER).pc_after("break if a == 7; continue"), 0x800C);
}

#[test]
fn watches_stop_after_the_access_and_the_fetch_of_code_is_no_read() {
    let mut rig = Rig::new(COUNTER);

    let write = rig.run("watch read $8000 13; watch $9000 if value == 2; continue");
    assert_eq!(
        write["stop"],
        json!({ "reason": "watch", "number": 2, "access": "write", "address": 0x9000, "value": 2, "pc": 0x800A })
    );
    assert_eq!(write["registers"]["pc"], 0x800B);
    assert_eq!(rig.pc_after("watch read $8FFF 2; continue"), 0x800C);
    assert_eq!(rig.run("delete; watch out $FE; continue")["stop"]["address"], 0x02FE);
    assert_eq!(rig.run("delete; watch out $09FE; continue")["stop"]["value"], 9);
}

#[test]
fn next_runs_a_whole_call_and_out_ends_one() {
    let mut rig = Rig::new(COUNTER);

    assert_eq!(rig.pc_after("next; next"), 0x8006);
    assert_eq!(rig.pc_after("step 3"), 0x800A);
    assert_eq!(rig.run("calls")["calls"][0]["from"], 0x8003);
    assert_eq!(rig.pc_after("out"), 0x8006);
    assert_eq!(rig.run("calls")["calls"], json!([]));
}

#[test]
fn next_passes_an_interrupt_a_halt_an_ldir_and_arguments_in_the_code() {
    #[rustfmt::skip]
    let code = [
        0x00,                   // 8000 NOP, with an interrupt due
        0x76,                   // 8001 HALT
        0x01, 0x10, 0x00,       // 8002 LD BC,16
        0xED, 0xB0,             // 8005 LDIR
        0xCD, 0x0C, 0x80, 0xFF, // 8007 CALL skip; DB FF
        0x00,                   // 800B
        0xE3, 0x23, 0xE3, 0xC9, // 800C skip: EX (SP),HL; INC HL; EX (SP),HL; RET
    ];
    let mut start = snapshot(Model::Sinclair48, &code);
    (start.frame_position, start.registers.iff1) = (0, true);
    let mut rig = Rig::on(session(start));

    assert_eq!(
        ["next"; 5].map(|line| rig.pc_after(line)),
        [0x8001, 0x8002, 0x8005, 0x8007, 0x800B]
    );
    assert_eq!(rig.pc_after("goto 0; step"), 0x0038);
    assert_eq!(rig.run("catch interrupt; continue")["frame"], 1);
    // An LDIR is arrived at once.
    assert_eq!(rig.pc_after("delete; break $8005; break $8007; continue; continue"), 0x8007);
}

#[test]
fn a_breakpoint_a_watch_and_a_poke_can_name_a_bank() {
    #[rustfmt::skip]
    let code = [
        0x01, 0xFD, 0x7F, 0x3E, 0x10, // 8000        LD BC,7FFD; LD A,10
        0xED, 0x79,                   // 8005 again: OUT (C),A
        0x32, 0x01, 0xC0,             // 8007        LD (C001),A
        0xCD, 0x00, 0xC0,             // 800A        CALL C000
        0x3C, 0x18, 0xF5,             // 800D        INC A; JR again
    ];
    let mut rig = Rig::new(&code);
    for bank in [0, 1, 3, 4] {
        rig.run(&format!("poke {bank}:$C000 $C9"));
    }

    rig.run("break 1:$C000; watch 3:$C001; continue");
    assert_eq!((rig.value("pc"), rig.value("bank")), (0xC000, 1));
    // Bank 2 is this very code, which must not be called.
    assert_eq!(rig.run("set a $12; continue")["stop"]["value"], 0x13);
    assert_eq!(rig.run("memory 1:$C000 2")["bytes"], json!([0xC9, 0x11]));
    assert_eq!(rig.run("who 0:$C001")["writer"]["value"], 0x10);
    assert_eq!(rig.run("paging")["paging"]["banks"], json!(["rom1", "5", "2", "3"]));
}

#[test]
fn who_finds_a_write_of_long_ago_even_of_the_same_value_and_follows_a_copy() {
    #[rustfmt::skip]
    let code = [
        0x3E, 0x2A, 0x32, 0x00, 0x90, // 8000 LD A,42; LD (9000),A
        0x32, 0x00, 0x90,             // 8005 LD (9000),A
        0x21, 0x00, 0x90,             // 8008 LD HL,9000
        0x11, 0x00, 0xA0, 0xED, 0xA0, // 800B LD DE,A000; LDI
        0xFB, 0x76, 0x18, 0xFD,       // 8010 EI; wait: HALT; JR wait
    ];
    let mut rig = Rig::new(&code);

    let writer = &rig.run("frame 260; who $A000")["writer"];
    assert_eq!([&writer["pc"], &writer["frame"], &writer["copied_from"]], [0x800E, 0, 0x9000]);
    assert_eq!(writer["copied_writer"]["pc"], 0x8005);
    assert_eq!(rig.run("who $FEFF")["writer"]["interrupt"], true);
    assert!(rig.text("who $9001").contains("Nothing has written"));
    assert!(rig.text("who 0").contains("ROM"));
    assert_eq!(rig.run("goto 2; who $9000")["writer"]["pc"], 0x8002);
    assert!(rig.run("poke $9000 1; who $9000")["writer"].is_null());
}

#[test]
fn a_change_in_the_past_makes_it_the_present() {
    let mut rig = Rig::new(COUNTER);
    assert!(rig.run("frame 120; goto 8")["steps_behind"].as_u64() > Some(100_000));

    assert_eq!(rig.run("poke $9000 100; step 2")["steps_behind"], 0);

    assert_eq!(rig.value("a"), 101);
    assert_eq!((rig.run("back 3")["step"].clone(), rig.value("(hl)")), (7.into(), 1));
    assert_eq!(rig.run("who $9000")["writer"]["step"], 2);
    rig.run("step 3");
    assert_eq!(rig.value("a"), 101);
    rig.assert_refused("goto 11", "the present is step 10");
}

#[test]
fn rewind_goes_to_the_starts_of_frames() {
    let mut rig = Rig::new(COUNTER);
    let [first, _, third] = ["frame"; 3].map(|line| rig.run(line)["step"].clone());

    assert_eq!(rig.run("step 5; rewind")["step"], third);
    assert_eq!(rig.run("rewind 2")["step"], first);
    assert_eq!(rig.run("rewind 2")["stop"]["reason"], "start");
}

#[test]
fn the_picture_is_new_as_far_as_the_beam_has_come() {
    // A frame of a blue border, and then a red one.
    let code = [0x3E, 0x01, 0xD3, 0xFE, 0x18, 0xFE];
    let mut rig = Rig::new(&code);
    rig.run("frame 2; set a 2; set pc $8002");

    // A Pentagon's paper begins at T 17988, and a line has 224.
    let beam = &rig.run("break if t >= 17988 + 224 * 100; continue; registers")["beam"];
    assert_eq!(beam["y"], 100);
    for _ in ["in the present", "in the past"] {
        let picture = rig.debugger.picture(&rig.session);
        assert_eq!([123, 124, 125].map(|y| picture.pixel(0, y)), [2, 2, 1]);
        assert_eq!(picture.pixel(319, 124), 1);
        rig.run("delete; step 5000; back 5000");
    }
}
