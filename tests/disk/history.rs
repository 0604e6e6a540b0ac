//! What each command does about a file that is there already, and `zxsnake history`.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::common::{NEW_SNAKE_FRAMES, new_snake};
use crate::{Folder, Outcome, code, disk_of};

const SNAKE: &str = "name: MINE\ncard 1\nt\n@\n";
const EVOLVE: &str = "evolve --against builtin:worm --generations 1 --ticks 20 --seed 1 --out";

/// Each command that writes a file of the user's naming, and a name that it accepts.
const WRITERS: [(&str, &str); 7] = [
    ("battle builtin:worm builtin:worm --ticks 5 --gif", "a.out"),
    ("run --headless --frames 2 --wav", "a.out"),
    ("run --headless --frames 2 --screenshot", "a.png"),
    ("play --headless --frames 2 --screenshot", "a.scr"),
    ("timing --workload single --drive instant --interleave 1 --svg", "a.svg"),
    ("titles maze --print --printer", "a.out"),
    (EVOLVE, "a.out"),
];

fn versions(folder: &Folder, file: &str) -> Vec<Value> {
    folder.json(&format!("history {file}"))["versions"].as_array().unwrap().clone()
}

fn version(folder: &Folder, file: &str, number: usize) -> Vec<u8> {
    folder.succeed(&format!("history {file} --restore {number} --out old --force"));
    folder.read("old")
}

fn set_read_only(folder: &Folder, name: &str) {
    let mut permissions = fs::metadata(folder.path(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(name), permissions).unwrap();
}

fn names_on(folder: &Folder, disk: &str) -> Vec<String> {
    folder.files_on(disk).iter().map(|file| file.name.to_string()).collect()
}

#[test]
fn no_command_writes_over_another_kind_of_file_unless_forced_and_then_it_is_kept() {
    let disk = disk_of(&[code("game", b"1")]).to_trd();
    for (command, name) in WRITERS {
        let folder = Folder::new();
        folder.write(name, &disk);

        folder.assert_refused(
            &format!("{command} {name}"),
            1,
            &format!("{name}: is there already"),
        );
        assert!(folder.read(name) == disk, "{command}");

        folder.succeed(&format!("{command} {name} --force"));
        assert!(folder.read(name) != disk && version(&folder, name, 1) == disk, "{command}");
    }
}

#[test]
fn each_command_replaces_its_own_kind_of_file_unless_that_is_read_only() {
    for (command, name) in WRITERS {
        let (folder, line) = (Folder::new(), format!("{command} {name}"));
        folder.succeed(&line);
        folder.succeed(&line);
        set_read_only(&folder, name);

        folder.assert_refused(&line, 1, "read-only");
        folder.succeed(&format!("{line} --force"));
    }
}

#[test]
fn a_forgotten_name_costs_no_snake() {
    let folder = Folder::new();
    folder.write("mine.snake", SNAKE);

    let refusal = folder.refusal("battle --gif mine.snake builtin:viper builtin:cobra", 1);
    folder.refusal("titles --print --printer mine.snake", 1);

    assert!(refusal.contains("is not a GIF but a snake"), "{refusal}");
    assert_eq!(folder.read_text("mine.snake"), SNAKE);
}

#[test]
fn evolve_keeps_edits_to_a_snake_that_it_bred_and_leaves_an_older_backup() {
    let folder = Folder::new();
    folder.write("a.snake", SNAKE);
    folder.succeed(&format!("{EVOLVE} a.snake"));
    let edited = folder.read_text("a.snake") + "; my own note\n";

    for text in [&edited, "name: OTHER\n"] {
        folder.write("a.snake", text);
        let told = folder.succeed(&format!("{EVOLVE} a.snake")).out;
        assert!(told.contains("zxsnake history a.snake --restore 1"), "{told}");
        assert_eq!(version(&folder, "a.snake", 1), text.as_bytes());
    }

    assert_eq!(folder.read_text("a.snake.bak"), SNAKE);
}

#[test]
fn what_rm_and_put_destroy_can_be_brought_back_once_the_backup_exists() {
    let folder = Folder::new();
    folder.write("a.trd", disk_of(&[code("first", b"1")]).to_trd());
    folder.write("two.C", "2");
    assert!(folder.succeed("disk rm a.trd first").errors.contains("a.trd.bak"));
    folder.succeed("disk put a.trd two.C");
    folder.write("two.C", "22");

    for line in ["disk put a.trd two.C --force", "disk rm a.trd two"] {
        assert!(folder.succeed(line).errors.contains("history a.trd --restore 1"));
    }

    let holds: Vec<_> =
        versions(&folder, "./a.trd").iter().map(|old| old["holds"].clone()).collect();
    assert_eq!(holds, ["two.C", "two.C", "no files", "first.C"]);
    folder.succeed("history a.trd --restore 2");
    assert_eq!(folder.files_on("a.trd")[0].contents(), b"2");
    folder.succeed("history a.trd --restore 1");
    assert!(names_on(&folder, "a.trd").is_empty());
    assert_eq!(names_on(&folder, "a.trd.bak"), ["first"]);
}

#[test]
fn a_read_only_image_is_changed_only_by_force() {
    let folder = Folder::new();
    folder.write("a.trd", disk_of(&[code("first", b"1")]).to_trd());
    set_read_only(&folder, "a.trd");

    folder.assert_refused("disk rm a.trd first", 1, "--force");
    folder.succeed("disk rm a.trd first --force");

    assert!(names_on(&folder, "a.trd").is_empty());
}

#[test]
fn a_hard_link_to_an_image_sees_what_is_put_on_it() {
    let folder = Folder::new();
    folder.write("a.trd", disk_of(&[]).to_trd());
    fs::hard_link(folder.path("a.trd"), folder.path("b.trd")).unwrap();
    folder.write("new.C", "1");

    folder.succeed("disk put a.trd new.C");

    assert_eq!(names_on(&folder, "b.trd"), ["new"]);
}

#[test]
fn files_that_add_up_to_more_than_an_scl_holds_are_not_converted() {
    let (folder, mut trd) = (Folder::new(), disk_of(&[]).to_trd());
    trd[..16 * 16].copy_from_slice(&b"same    C\0\0\0\0\xFF\0\x01".repeat(16));
    folder.write("a.trd", trd);

    folder.assert_refused("disk convert a.trd a.scl", 1, "more than an SCL holds");
}

#[test]
fn the_history_lists_its_files_and_restores_one_that_has_gone_with_its_folder() {
    let folder = Folder::new();
    assert_eq!(folder.json("history")["files"], serde_json::json!([]));
    folder.write("work/a.snake", SNAKE);
    folder.succeed(&format!("{EVOLVE} work/a.snake"));
    fs::remove_dir_all(folder.path("work")).unwrap();

    let files = folder.json("history")["files"].clone();
    assert!(files[0]["path"].as_str().unwrap().ends_with("a.snake") && files[0]["versions"] == 1);
    assert!(folder.succeed("history work/a.snake").out.contains("MINE (1 card)"));
    folder.assert_refused("history work/a.snake --restore 2", 1, "has no version 2");
    folder.assert_refused("history work/a.snake --restore 0", 2, "--restore");
    folder.succeed("history work/a.snake --restore 1");

    assert_eq!(folder.read_text("work/a.snake"), SNAKE);
}

#[test]
fn a_damaged_version_is_named_and_replaces_nothing() {
    let folder = Folder::new();
    folder.write("a.snake", SNAKE);
    folder.succeed(&format!("{EVOLVE} a.snake"));
    let kept = format!("home/history/{}", folder.list("home/history")[0]);
    let stored = format!("{kept}/{}", folder.list(&kept)[0]);
    folder.write(&stored, &folder.read(&stored)[..20]);
    let bred = folder.read("a.snake");

    assert_eq!(versions(&folder, "a.snake")[0]["holds"], "damaged");
    folder.assert_refused("history a.snake --restore 1", 1, "is damaged");

    assert_eq!(folder.read("a.snake"), bred);
}

fn play(folder: &Folder, script: &str, frames: u32) -> Outcome {
    folder.write("script", script);
    folder.succeed(&format!("play --machine pentagon --script script --headless --frames {frames}"))
}

#[test]
fn snakes_that_were_rescued_to_the_temporary_folder_are_mentioned_and_then_brought_home() {
    let folder = Folder::new();
    folder.write("home", "a file, so that there can be no data folder");
    assert!(play(&folder, &new_snake("ann", 1), NEW_SNAKE_FRAMES).errors.contains("tmp"));
    assert!(play(&folder, "", 1).errors.contains("snakes-saved.trd: has snakes"));

    fs::remove_file(folder.path("home")).unwrap();

    for _ in 0..2 {
        assert!(play(&folder, "", 1).errors.contains("snakes-saved.trd: has snakes"));
    }
    assert!(folder.list("tmp").is_empty());
    assert_eq!(folder.json("show home/snakes-saved.trd:ann")["name"], "ANN");
}

#[test]
#[ignore = "plays for an emulated hour"]
fn an_hour_of_editing_leaves_a_small_history_with_yesterdays_version_in_it() {
    const DISK: &str = "home/snakes.trd";
    let folder = Folder::new();
    play(&folder, &new_snake("ann", 1), NEW_SNAKE_FRAMES);
    let date_back = |hours: u64| {
        let file = fs::File::options().write(true).open(folder.path(DISK)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
    };
    date_back(48);
    play(&folder, "300 click 100 157\n+40 click 64 48\n", 360);
    date_back(24);
    let yesterdays = folder.read(DISK);

    // In LOGIC, a cell is painted or rubbed out every five seconds, and each time the game saves.
    let edit = |number: u32| format!("+250 click {} 32\n", 16 + number % 7 * 16);
    play(
        &folder,
        &format!("300 click 100 157\n{}", (0..720).map(edit).collect::<String>()),
        180_600,
    );

    let history = folder.json("history");
    // The newest thirty, a few that lasted, and the first: each a compressed disk with the game.
    assert!(history["files"][0]["versions"].as_u64().unwrap() < 36, "{history}");
    assert!(history["stored_bytes"].as_u64().unwrap() < 4 << 20, "{history}");
    let stored = folder.list(&format!("home/history/{}", folder.list("home/history")[0]));
    let serial = |name: &String| name.split('-').next().unwrap().parse::<u32>().ok();
    assert!(stored.iter().filter_map(serial).max() > Some(700), "the game did not keep saving");
    let count = versions(&folder, "saved:").len();
    assert!(version(&folder, "saved:", count - 1) == yesterdays);
}
