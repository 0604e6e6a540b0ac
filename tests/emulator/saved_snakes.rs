//! The disk in the data folder, on which the game keeps the user's snakes.

use std::time::Duration;

use zxsnake::disk::File;

use crate::common::{Folder, NEW_SNAKE_FRAMES, code, disk_of, new_snake};
use crate::run;

const DISK: &str = "home/snakes.trd";

fn is_saved(folder: &Folder, name: &str) -> bool {
    folder.run(&format!("show saved:{name}")).out.starts_with(&format!("name: {name}\n"))
}

#[test]
fn a_snake_made_just_before_quitting_is_in_its_slot_on_the_next_start() {
    let folder = Folder::new();

    run(&folder, "play", NEW_SNAKE_FRAMES, &new_snake("ann", 1));
    run(&folder, "play", NEW_SNAKE_FRAMES, &new_snake("bob", 2));

    assert!(is_saved(&folder, "ANN") && is_saved(&folder, "BOB"));
    folder.succeed(&format!("battle saved:ann {DISK}:BOB --rounds 1"));
    folder.succeed(&format!("disk check {DISK}"));
}

#[test]
fn clicks_that_come_while_the_game_is_saving_are_not_lost() {
    // The save begins 75 frames after the last click, and takes over a second.
    let open_help = |delay: u32| {
        let folder = Folder::new();
        let script = format!("{}+{delay} click 150 176\n+10 click 150 176\n", new_snake("ann", 1));
        run(&folder, "play --screenshot a.scr", NEW_SNAKE_FRAMES + 600, &script);
        folder.read("a.scr")
    };

    let after_the_save = open_help(500);

    assert!([80, 100, 120, 140].map(open_help).iter().all(|screen| *screen == after_the_save));
}

#[test]
fn a_snake_survives_a_killed_process() {
    let folder = Folder::new();
    folder.write("script", new_snake("ann", 1).as_bytes());
    let mut game =
        folder.command("play --script script --headless --frames 200000").spawn().unwrap();

    while !folder.path(DISK).exists() {
        assert!(game.try_wait().unwrap().is_none(), "the game ended without saving");
        std::thread::sleep(Duration::from_millis(10));
    }
    game.kill().unwrap();

    assert!(!game.wait().unwrap().success());
    assert!(is_saved(&folder, "ANN"));
}

#[test]
fn an_upgrade_brings_the_new_game_and_keeps_every_other_file() {
    let folder = Folder::new();
    run(&folder, "play", NEW_SNAKE_FRAMES, &new_snake("ann", 1));
    run(&folder, "play --machine pentagon", 700, "250 click 60 140 # CAMPAIGN");
    let current = folder.files_on(DISK);
    let (game, saves) = current.split_at(current.len() - 2);
    let progress = saves.iter().find(|file| file.full_name() == "campaign.G").unwrap();
    let old_game = [File::basic("boot", b"", None).unwrap(), code("snake", &[0xC7; 9000])];
    let notes = code("notes", b"kept");
    folder
        .write(DISK, disk_of(&[&old_game, saves, std::slice::from_ref(&notes)].concat()).to_trd());

    run(&folder, "play", NEW_SNAKE_FRAMES, &new_snake("bob", 2));

    assert!(is_saved(&folder, "ANN") && is_saved(&folder, "BOB"));
    let files = folder.files_on(DISK);
    assert!(files.starts_with(game) && files.contains(&notes) && files.contains(progress));
}

#[test]
fn an_upgrade_of_a_full_disk_keeps_the_snakes_and_moves_what_no_longer_fits() {
    let folder = Folder::new();
    folder.succeed("import builtin:cobra");
    let cobra = folder.files_on(DISK).pop().unwrap();
    let old_game = [File::basic("boot", b"", None).unwrap(), code("snake", &[0xC7; 9000])];
    let large: Vec<_> = (0..10).map(|n| code(&format!("large{n}"), &[n; 250 * 256])).collect();
    folder.write(DISK, disk_of(&[&old_game[..], &large, &[cobra]].concat()).to_trd());

    let start = || folder.run("play --headless --frames 1");
    assert!(start().errors.contains("have moved") && start().errors.contains("large9"));
    folder.write("script", "250 click 60 140 # CAMPAIGN");
    folder.run("play --script script --headless --frames 700");

    assert!(is_saved(&folder, "COBRA"));
    let moved: Vec<_> = folder.list("home").into_iter().filter(|n| n.contains("other")).collect();
    let [moved] = &moved[..] else { panic!("{moved:?}") };
    let files = [folder.files_on(DISK), folder.files_on(&format!("home/{moved}"))].concat();
    assert!(large.iter().all(|file| files.contains(file)));
    assert!(files.iter().any(|file| file.full_name() == "campaign.G"));
}

#[test]
fn a_disk_that_cannot_be_read_is_left_alone() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("home")).unwrap();
    folder.write(DISK, b"half a disk");

    folder.assert_refused("play --headless --frames 1", 1, "move it away");

    assert_eq!(folder.read(DISK), b"half a disk");
}

#[test]
fn looking_at_the_game_writes_nothing() {
    let folder = Folder::new();

    run(&folder, "play", NEW_SNAKE_FRAMES, "");

    assert!(folder.list("home").is_empty());
    folder.assert_refused("show saved:ann", 1, "no snake has been saved yet");
}
