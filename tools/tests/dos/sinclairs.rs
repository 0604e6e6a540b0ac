//! The other tests once more on each Sinclair, whose memory and ports are contended.

use std::process::Command;

/// These count T-states, to which contention adds, or time the disk by a Pentagon's clock.
const TIMED: &[&str] = &[
    "byte_loops_take_58_t",
    "latch_writes_choose_the_drive",
    "the_index_timers_count_53_t",
    "timed_waits_count_51_t",
    "a_long_read_takes_three_turns",
    "long_reads_take_as_long_as_modelled",
];
/// These take long, and quicker ones run the same code.
const SLOW: &[&str] = &[
    "format_makes_an_empty_disk",
    "the_prompt_explains_each_failure",
    "move_gives_back_the_space",
    "bad_arguments_are_basics_errors",
    "copy_takes_every_file",
    "entry_2f1b_never_returns",
];
const NEEDING_BANKS: &[&str] = &["go_to_restores_the_banks", "entry_2e9f_resumes_a_snapshot"];

fn run_on(model: &str, skipped: &[&str]) {
    let skipped = [&["sinclairs::", "comparison::"], TIMED, SLOW, skipped].concat();
    let output = Command::new(std::env::current_exe().unwrap())
        .env("ZXSNAKE_DOS_MODEL", model)
        .args(skipped.iter().flat_map(|name| ["--skip", name]))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn the_contracts_hold_on_the_48k() {
    run_on("48k", NEEDING_BANKS);
}

#[test]
fn the_contracts_hold_on_the_128k() {
    run_on("128k", &[]);
}
