//! T-states are those of Zilog's manual.

use super::rig::Rig;
use crate::debug::measure;

#[rustfmt::skip]
const NESTED: &[u8] = &[
    0xCD, 0x05, 0x80,       // 8000 again: CALL outer    17
    0x18, 0xFB,             // 8003        JR again      12
    0xCD, 0x0C, 0x80,       // 8005 outer: CALL inner    17
    0xCD, 0x0C, 0x80,       // 8008        CALL inner    17
    0xC9,                   // 800B        RET           10
    0x23, 0xC9,             // 800C inner: INC HL; RET   6 + 10
];
const SYMBOLS: &str = "outer 8005\ninner 800C";

#[test]
fn a_profile_has_each_routines_own_time_and_that_with_its_calls() {
    let mut rig = Rig::new(NESTED).with_symbols(SYMBOLS);
    rig.assert_refused("profile", "nothing has run");

    let profile = &rig.run("step 90; profile")["profile"];

    let row = |index: usize| {
        let row = &profile["routines"][index];
        (
            row["routine"].as_str().unwrap(),
            ["calls", "t_states", "t_states_with_calls"].map(|key| row[key].as_u64().unwrap()),
        )
    };
    assert_eq!(row(0), ("outer", [10, 440, 760]));
    assert_eq!(row(1), ("inner", [20, 320, 320]));
    assert_eq!(row(2), ("(top level)", [0, 290, 290]));
}

#[test]
fn a_trace_has_the_last_steps_with_the_registers_before_each() {
    let mut rig = Rig::new(NESTED).with_symbols(SYMBOLS);

    rig.run("step 4; trace file 2");

    let lines: Vec<_> = rig
        .trace
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        lines,
        [
            "2 0 134 800C inc hl 0000 0000 0000 0000 0000 5C3A FEFC inner",
            "3 0 140 800D ret 0000 0000 0000 0001 0000 5C3A FEFC inner+1",
        ]
    );
}

#[test]
fn the_beam_map_has_the_interrupt_at_the_top_and_the_wait_below() {
    // again: EI; HALT; CALL delay; JR again; delay: DJNZ delay; RET
    let mut rig = Rig::new(&[0xFB, 0x76, 0xCD, 0x07, 0x80, 0x18, 0xF9, 0x10, 0xFE, 0xC9]);
    rig.run("frame 3");

    let map = measure::beam_map(&rig.debugger, 2);

    assert_eq!(map.owners.len(), 71_680);
    assert!(map.routines.contains(&("$8007".into(), 255 * 13 + 8 + 10)));
    assert_eq!(
        [30, 2500, 70_000].map(|t| &*map.routines[map.owners[t]].0),
        ["$0038", "$8007", "(halted)"]
    );
}
