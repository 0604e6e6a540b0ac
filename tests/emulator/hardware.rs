//! The flags that choose a core and a machine's parts.

use super::*;

/// Runs machine code at 8000 on a snapshot of a 48K, until it comes to the `JR $` that follows it.
fn run_code(folder: &Folder, code: &[u8], flags: &str, script: &str) -> Value {
    let mut sna = vec![0; 27 + 0xC000];
    sna[23..25].copy_from_slice(&[0x00, 0x70]);
    sna[27 + 0x3000..][..2].copy_from_slice(&[0x00, 0x80]);
    let code = [code, &[0x18, 0xFE]].concat();
    sna[27 + 0x4000..][..code.len()].copy_from_slice(&code);
    folder.write("code.sna", sna);
    run(folder, &format!("run code.sna {flags}"), 10, script)
}

fn register_a(report: &Value) -> u64 {
    report["registers"]["af"].as_u64().unwrap() >> 8
}

#[test]
fn snake_runs_on_rustzx_where_it_can_and_all_else_on_our_own_core() {
    let folder = Folder::new();
    folder.write("a.trd", common::disk_of(&[]).to_trd());
    for (arguments, machine, core) in [
        ("play", "128k", "rustzx"),
        ("play --machine 48k", "48k", "rustzx"),
        ("play --core own", "128k", "own"),
        ("play --machine pentagon", "pentagon", "own"),
        ("play --with late-timings", "128k", "own"),
        ("run", "128k", "own"),
        ("run --memory 512", "pentagon", "own"),
        ("run a.trd --core rustzx", "128k", "rustzx"),
    ] {
        let report = run(&folder, arguments, 1, "");
        assert!(report["machine"] == machine && report["core"] == core, "{arguments}: {report}");
    }
}

#[test]
fn a_machine_that_never_was_is_bad_usage() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--machine 128k --memory 512", "only the Pentagon"),
        ("--machine pentagon --core rustzx", "no Pentagon"),
        ("--machine 128k --with issue2", "only the 48K"),
        ("--with mouse --without mouse", "the same part"),
    ] {
        folder.assert_refused(&format!("run {flags} --headless --frames 1"), 2, cause);
    }
}

#[test]
fn either_core_reports_the_registers() {
    for core in ["own", "rustzx"] {
        // LD HL,1234; LD IX,5678
        let code = [0x21, 0x34, 0x12, 0xDD, 0x21, 0x78, 0x56];
        let report = run_code(&Folder::new(), &code, &format!("--core {core}"), "");
        let values = ["pc", "hl", "ix", "sp"].map(|name| report["registers"][name].as_u64());
        assert_eq!(values, [0x8007, 0x1234, 0x5678, 0x7002].map(Some), "{core}");
    }
}

#[test]
fn parts_answer_at_their_ports_only_when_they_are_there() {
    let folder = Folder::new();
    // Writes 5A to the AY's register 0, and reads it back.
    let ay = [0x01, 0xFD, 0xFF, 0xAF, 0xED, 0x79, 0x06, 0xBF, 0x3E, 0x5A, 0xED, 0x79];
    let ay = [&ay[..], &[0x06, 0xFF, 0xED, 0x78]].concat();
    let joystick = [0xAF, 0xDB, 0x1F];
    // With MIC high and EAR low, only an issue 2 reads bit 6 high.
    let ear = [0x3E, 0x08, 0xD3, 0xFE, 0xDB, 0xFE];
    for (code, flags, without, with) in [
        (&ay[..], "--with ay", 0xFF, 0x5A),
        (&joystick, "--without joystick", 0x00, 0xFF),
        (&ear, "--with issue2", 0xBF, 0xFF),
    ] {
        let values = ["", flags].map(|flags| register_a(&run_code(&folder, code, flags, "")));
        assert_eq!(values, [without, with], "{flags}");
    }
}

#[test]
fn a_script_rolls_the_wheel() {
    // Reads port FADF into HL's low byte for ever.
    let code = [0x01, 0xDF, 0xFA, 0xED, 0x68, 0x18, 0xFC];
    let read = |script| run_code(&Folder::new(), &code, "", script)["registers"]["hl"].clone();

    assert_eq!(["", "1 wheel 3", "1 wheel -2"].map(read), [0xFF, 0x2F, 0xDF]);
}
