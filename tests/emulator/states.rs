//! `--snapshot`, and the scripts that go back in time.

use std::process::Command;

use super::common::{Outcome, code, disk_of};
use super::*;

const SAVE: &str = "0 type SAVE \"new\" CODE 0,300\\n";

/// `a.szx` is at the TR-DOS prompt, with `a.trd` in drive A.
fn at_the_prompt() -> Folder {
    let folder = Folder::new();
    folder.write("a.trd", disk_of(&[code("old", &[1])]).to_trd());
    run(&folder, "run a.trd --no-autostart --snapshot states.szx", 150, "");
    folder
}

fn names_on(folder: &Folder, disk: &str) -> Vec<String> {
    folder.files_on(disk).iter().map(|file| file.name.to_string()).collect()
}

#[test]
fn each_format_resumes_on_either_core_where_the_run_ended() {
    let folder = Folder::new();
    for (machine, core) in [("48k", "own"), ("48k", "rustzx"), ("128k", "rustzx"), ("128k", "own")]
    {
        let outputs = "--snapshot a.sna --snapshot a.z80 --snapshot a.SZX";
        let arguments = format!("run --machine {machine} --core {core} {outputs}");
        run(&folder, &arguments, 400, "0 type LET a=6\\n");
        for file in ["a.sna", "a.z80", "a.SZX"] {
            let report = run(&folder, &format!("run {file}"), 200, "0 type PRINT a*7\\n");
            assert_eq!(report["machine"], machine);
            assert_shows(&report, "42");
        }
    }
}

#[test]
fn a_snapshot_that_cannot_be_written_is_refused_before_the_run() {
    let folder = at_the_prompt();
    folder.write("notes.szx", "my notes");
    for (flags, status, cause) in [
        ("--snapshot a.trd", 2, ".szx, .z80 or .sna"),
        ("--snapshot notes.szx", 1, "not a snapshot"),
        ("--memory 512 --snapshot a.z80", 1, "a.z80: cannot hold more than 128K"),
    ] {
        folder.assert_refused(&format!("run {flags} --headless --frames 999999999"), status, cause);
    }
}

#[test]
fn a_resumed_disk_saves_to_its_own_file_only_while_that_is_unchanged() {
    let folder = at_the_prompt();

    run(&folder, "run states.szx", 400, SAVE);
    assert_eq!(names_on(&folder, "a.trd"), ["old", "new"]);

    run(&folder, "run states.szx", 400, &SAVE.replace("new", "other"));
    assert_eq!(names_on(&folder, "a.trd"), ["old", "new"]);
    assert_eq!(names_on(&folder, "a-saved.trd"), ["old", "other"]);
}

#[test]
fn a_disk_that_is_named_after_a_state_takes_the_place_of_its_own() {
    let folder = at_the_prompt();
    folder.write("b.trd", disk_of(&[code("second", &[2])]).to_trd());

    run(&folder, "run states.szx b.trd", 400, SAVE);

    assert_eq!(names_on(&folder, "a.trd"), ["old"]);
    assert_eq!(names_on(&folder, "b.trd"), ["second", "new"]);
}

#[test]
fn a_strangers_state_writes_only_to_a_new_file_beside_itself() {
    let folder = at_the_prompt();
    std::fs::remove_dir_all(folder.path("home")).unwrap();
    run(&folder, "run a.trd --no-autostart --snapshot mine.szx", 1, "");

    run(&folder, "run states.szx", 400, SAVE);

    assert_eq!(names_on(&folder, "a.trd"), ["old"]);
    assert_eq!(names_on(&folder, "states-saved.trd"), ["old", "new"]);
}

#[test]
fn a_state_holds_every_disk_and_which_is_in_drive_a() {
    let folder = Folder::new();
    for number in 1..=6 {
        folder.write(
            &format!("{number}.trd"),
            disk_of(&[code(&format!("f{number}"), &[1])]).to_trd(),
        );
    }
    let disks = "1.trd 2.trd 3.trd 4.trd 5.trd 6.trd";
    let script = "1 next-disk\n".repeat(4);
    run(&folder, &format!("run {disks} --no-autostart --snapshot a.szx"), 150, &script);
    disks.split(' ').for_each(|disk| std::fs::remove_file(folder.path(disk)).unwrap());

    assert_shows(&run(&folder, "run a.szx", 300, "0 type CAT\\n"), "f5");
    assert_shows(&run(&folder, "run a.szx", 300, "0 next-disk\n0 type CAT\\n"), "f6");
}

#[test]
fn a_script_goes_back_into_the_middle_of_a_load_by_either_way() {
    let folder = Folder::new();
    folder.succeed("export .");
    let registers =
        |frames, script| run(&folder, "run snake.trd", frames, script)["registers"].clone();
    let unbroken = registers(200, "");

    assert_eq!(registers(270, "160 rewind 70"), unbroken);
    assert_eq!(registers(270, "90 quick-save\n160 quick-load"), unbroken);
    assert_ne!(registers(270, ""), unbroken);
}

#[test]
fn on_rustzx_a_quick_save_is_a_z80_and_rewind_asks_for_our_own_core() {
    let folder = Folder::new();
    run(&folder, "run --core rustzx", 2, "1 quick-save");
    assert_eq!(folder.list("home/quick"), ["basic.z80"]);

    folder.write("script", "5 rewind 1");
    folder.assert_refused("play --script script --headless --frames 9", 2, "--core own");
}

/// The file was written when the format's version 1 began, and must never be written again. It is a
/// Pentagon in the middle of a sector of `LOAD "rom" CODE 32768`, with `RETURN` and `PRINT` still
/// to type. The file that it loads has 42 as its last byte.
#[test]
fn a_state_of_version_1_ends_its_load() {
    let folder = Folder::new();
    folder.write("a.szx", include_bytes!("version-1.szx"));

    let report = run(&folder, "run a.szx", 600, "");

    assert_eq!(report["text"][0], "42", "{report}");
    assert_eq!(report["disk"]["lost_bytes"], 0);
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn libspectrum_reads_our_files_with_no_complaint_and_we_read_what_it_writes() {
    let folder = at_the_prompt();
    let tool = |program, arguments: &[&str]| {
        let outcome = Outcome::of(folder.confine(&mut Command::new(program)).args(arguments));
        assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""), "{program} {arguments:?}");
        outcome.out
    };
    for start in ["--machine 48k --with ay", "--machine 128k", "a.trd", "--memory 1024"] {
        let report = run(&folder, &format!("run {start} --snapshot a.szx"), 120, "");
        let dump = tool("snapdump", &["a.szx"]);
        for name in ["pc", "sp", "hl", "iy"] {
            let value = format!("0x{:04X}", report["registers"][name].as_u64().unwrap());
            let is_it = |line: &str| line.to_lowercase().starts_with(name) && line.contains(&value);
            assert!(dump.lines().any(is_it), "{name} is {value}: {dump}");
        }
        tool("snapconv", &["a.szx", "b.szx"]);
        let again = run(&folder, "run b.szx", 0, "");
        assert!(["machine", "registers", "text"].iter().all(|key| again[key] == report[key]));
    }
}

#[test]
fn a_script_changes_the_disks_and_the_machine_and_no_setting_reaches_it() {
    let folder = at_the_prompt();
    folder.write("home/settings.json", "not even read");
    let script = "0 new-disk B my saves.trd\n0 protect-disk A\n0 save-state 3\n0 eject-disk B\n\
                  1 machine pentagon-512\n2 insert-disk a my saves.trd\n2 type SAVE \"new\" CODE 0,9\\n";
    folder.write("script", script);

    let outcome = folder.succeed("run states.szx --headless --frames 300 --script script");

    assert!(!outcome.errors.contains("settings"), "{}", outcome.errors);
    assert_eq!(names_on(&folder, "my saves.trd"), ["new"]);
    assert_eq!(names_on(&folder, "a.trd"), ["old"]);
    assert_shows(
        &run(&folder, "run states.szx", 300, "0 load-state 3\n0 type CAT \"b:\"\\n"),
        "new",
    );
    for (line, cause) in [
        ("0 new-disk A a.trd", "a.trd: exists already"),
        ("0 insert-disk A states.szx", "states.szx: holds no disk"),
        ("0 insert-tape a.trd", "a.trd: holds no tape"),
        ("0 protect-disk C", "Drive C: there is no disk"),
        ("0 load-state 1", "no state 1"),
        ("0 open gone.tap", "gone.tap: cannot be read"),
    ] {
        folder.write("script", line);
        folder.assert_refused("run a.trd --headless --frames 1 --script script", 1, cause);
    }
}
