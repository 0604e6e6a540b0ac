//! Starting disks and saving to them, under the built-in DOS ROM.

use serde_json::json;
use zxsnake::disk::File;

use crate::common::{Folder, code, disk_of};
use crate::{assert_shows, printing, run};

/// A BASIC file that prints "ran" and a mark.
fn program(name: &str, mark: &str) -> File {
    File::basic(name, &printing(&format!("ran {mark}")), Some(10)).unwrap()
}

fn folder_with(files: &[File]) -> Folder {
    let folder = Folder::new();
    folder.write("a.trd", disk_of(files).to_trd());
    folder
}

#[test]
fn a_disk_boots_on_the_pentagon_with_no_setting_up_and_is_left_untouched() {
    let folder = folder_with(&[program("other", "other"), program("boot", "boot")]);
    let before = folder.read("a.trd");

    let report = folder.json("a.trd --headless --frames 300");

    assert_shows(&report, "ran boot");
    assert_eq!(report["machine"], "pentagon");
    assert_eq!(report["disk"]["data_sectors_read"], 1);
    let second_sector_of_track_1 = json!({"drive": "A", "cylinder": 0, "side": 1, "sectors": [2]});
    assert_eq!(report["disk"]["tracks_read"][1], second_sector_of_track_1);
    assert!(folder.read("a.trd") == before && folder.list(".") == ["a.trd"]);
}

#[test]
fn the_only_basic_file_runs_whatever_its_name() {
    for name in ["GO TO 1", r#"\x10\x02"a\xE0"#, " [x]"] {
        let folder = folder_with(&[code("data", &[0]), program(name, "it")]);

        assert_shows(&run(&folder, "a.trd", 600, ""), "ran it");
    }
}

#[test]
fn of_several_basic_files_the_named_one_runs() {
    let folder = folder_with(&[program("one", "1"), program("two", "2")]);

    let undecided = folder.succeed("a.trd --headless --frames 300");

    assert!(undecided.errors.contains("--start from: one, two"), "{}", undecided.errors);
    assert!(undecided.out.contains("two") && !undecided.out.contains("ran"));
    assert_shows(&run(&folder, "a.trd --start two", 350, ""), "ran 2");
    folder.assert_refused("a.trd --start six", 1, "no BASIC file called six; it has one, two");
}

#[test]
fn with_no_basic_file_the_catalogue_shows() {
    let folder = folder_with(&[code("picture", &[0])]);

    assert_shows(&run(&folder, "a.trd", 300, ""), "picture");
}

#[test]
fn no_autostart_stops_at_the_prompt_on_every_machine() {
    let folder = folder_with(&[program("boot", "boot")]);

    for model in ["48k", "128k", "pentagon"] {
        let report = run(&folder, &format!("a.trd --no-autostart --machine {model}"), 250, "");

        assert_shows(&report, "A>");
        assert_eq!(report["disk"]["data_sectors_read"], 0);
    }
}

#[test]
fn further_disks_go_into_drives_b_to_d_and_take_turns_in_a() {
    let folder = Folder::new();
    for number in 1..=5 {
        let disk = disk_of(&[program("go", &number.to_string())]);
        folder.write(&format!("{number}.trd"), disk.to_trd());
    }
    let all = "1.trd 2.trd 3.trd 4.trd 5.trd --no-autostart";

    for (swaps, drive, disk) in [(0, 'D', 4), (1, 'A', 2), (1, 'B', 1), (4, 'A', 5), (5, 'B', 2)] {
        let script = "0 next-disk\n".repeat(swaps) + &format!(r#"0 type RUN "{drive}:go"\n"#);
        assert_shows(&run(&folder, all, 400, &script), &format!("ran {disk}"));
    }
}

const SAVE: &str = r#"0 type SAVE "rom" CODE 0,16384\n"#;

#[test]
fn a_save_is_in_the_file_at_the_end_with_the_original_beside_it() {
    let folder = folder_with(&[]);
    let before = folder.read("a.trd");

    run(&folder, "a.trd --no-autostart", 900, SAVE);

    assert_eq!(folder.files_on("a.trd")[0].contents().len(), 16_384);
    assert!(folder.read("a.trd.bak") == before);
}

#[test]
fn a_save_that_has_begun_is_finished_even_if_the_run_ends_first() {
    let untouched = disk_of(&[]).to_trd();
    let first_to_write = (200..900).step_by(25).find_map(|frames| {
        let folder = folder_with(&[]);
        run(&folder, "a.trd --no-autostart", frames, SAVE);
        (folder.read("a.trd") != untouched).then_some(folder)
    });

    assert_eq!(first_to_write.unwrap().files_on("a.trd").len(), 1);
}

#[test]
fn read_only_protects_the_disk() {
    let folder = folder_with(&[]);

    run(&folder, "a.trd --no-autostart --read-only", 900, SAVE);

    assert!(folder.files_on("a.trd").is_empty());
    assert_eq!(folder.list("."), ["a.trd", "script"]);
}

#[cfg(unix)]
#[test]
fn a_termination_signal_ends_the_run_in_good_order() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = folder_with(&[]);
    folder.write("script", b"1 next-disk");
    let mut command =
        folder.command("a.trd --script script --wav a.wav --headless --frames 999999");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("No other disk"));

    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();

    assert!(lines.next().unwrap().contains("interrupted after"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(hound::WavReader::open(folder.path("a.wav")).unwrap().duration() > 0);
}

#[test]
fn a_jump_into_the_middle_of_the_built_in_rom_is_reported_with_a_hint() {
    let jump = [0x21, 0x0A, 0x1F, 0xE5, 0xC3, 0x2F, 0x3D]; // LD HL,1F0A; PUSH HL; JP 3D2F
    let folder = folder_with(&[code("jump", &jump)]);
    folder.write("script", br#"0 type RUN "jump" CODE\n"#);

    let outcome =
        folder.succeed("a.trd --no-autostart --script script --headless --frames 400 --json");

    assert!(outcome.out.contains(r#""unsupported_entries":["1F0A""#), "{}", outcome.out);
    assert!(outcome.errors.contains("1F0A") && outcome.errors.contains("--dos-rom"));
}

#[test]
fn a_rom_in_the_data_folder_is_used_unless_another_is_named() {
    // LD A,mark; LD (4000),A; JR $
    let rom = |mark| [vec![0x3E, mark, 0x32, 0x00, 0x40, 0x18, 0xFE], vec![0; 16_377]].concat();
    let folder = folder_with(&[]);
    std::fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/trdos.rom", rom(1));
    folder.write("named.rom", rom(2));

    for (flag, mark) in [("", 1), (" --dos-rom named.rom", 2)] {
        run(&folder, &format!("a.trd --screenshot a.scr{flag}"), 2, "");
        assert_eq!(folder.read("a.scr")[0], mark);
    }
}
