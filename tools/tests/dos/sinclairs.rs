//! The contracts once more on each Sinclair, whose memory and ports are contended.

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
    "function_15_counts",
    "the_prompt_runs_commands",
    "the_default_drive_shows",
    "usr_15616_gives_the_prompt",
    "a_disk_written_under_either_rom",
    "faults_have_their_codes",
    "move_gives_back_the_space",
    "bad_arguments_are_basics_errors",
    "copy_takes_every_file",
    "entry_2f1b_never_returns",
];
const NEEDING_BANKS: &[&str] = &["go_to_restores_the_banks", "entry_2e9f_resumes_a_snapshot"];

fn run_on(model: &str, skipped: &[&str]) {
    let skipped = [&["sinclairs::", "comparison::", "own_ways::"], TIMED, SLOW, skipped].concat();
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
