//! `import`, `disk put`, and saved snakes that share a name.

use std::time::Duration;

use zxsnake::disk::File;
use zxsnake::snake::{Snake, record};

use crate::common::{Folder, NEW_SNAKE_FRAMES, code, disk_of, new_snake};
use crate::{BITER, OTHER_BITER, PASSWORD, code_of, player, shown};

const DISK: &str = "home/snakes.trd";

fn play(folder: &Folder, script: &str, frames: u32) {
    folder.write("script", script);
    folder.succeed(&format!("play --script script --headless --frames {frames}"));
}

#[test]
fn a_code_becomes_a_saved_snake_in_a_fresh_data_folder() {
    let (sender, friend) = (player(), Folder::new());

    let said = friend.succeed(&format!("import {}", code_of(&sender, "biter.snake"))).out;

    assert!(said.starts_with("Imported BITER as saved:BITER\n"), "{said}");
    assert_eq!(shown(&friend, "saved:biter"), BITER);
    friend.succeed(&format!("disk check {DISK}"));
}

#[test]
fn the_game_loads_an_imported_snake() {
    let player = player();
    player.succeed("import biter.snake");

    play(
        &player,
        "250 click 100 176\n+150 click 40 16\n+20 click 24 180\n+150 click 70 120\n+40 click 70 164\n",
        680,
    );

    player.succeed(&format!("disk rm {DISK} BITER.S"));
    assert_eq!(shown(&player, "saved:biter"), BITER);
}

#[test]
fn a_snake_is_replaced_only_by_force_and_then_kept_in_the_history() {
    let player = player();
    let import = |arguments| player.json(&format!("import {arguments}"))["snakes"][0].clone();
    import("biter.snake");

    assert_eq!(import("biter.snake")["outcome"], "already_there");
    assert_eq!(import("other.snake")["source"], "saved:BITER2");
    assert_eq!(import("other.snake")["outcome"], "already_there");
    assert_eq!([BITER, OTHER_BITER], ["saved:BITER", "saved:BITER2"].map(|s| shown(&player, s)));

    assert_eq!(import("other.snake --force")["outcome"], "replaced");
    assert_eq!(shown(&player, "saved:BITER"), OTHER_BITER);
    player.succeed(&format!("history {DISK} --restore 1"));
    assert_eq!(shown(&player, "saved:BITER"), BITER);
}

#[test]
fn a_bad_snake_or_a_full_disk_imports_nothing() {
    let player = player();
    player.assert_refused("import biter.snake lost.snake", 1, "lost.snake");
    assert!(!player.path(DISK).exists());

    let files: Vec<_> = (0..126).map(|number| code(&format!("f{number}"), b"x")).collect();
    let before = disk_of(&files).to_trd();
    player.write(DISK, &before);
    player.assert_refused("import biter.snake locked.snake", 1, "cannot take LOCKED");
    assert!(player.read(DISK) == before);
}

#[test]
fn a_snake_in_a_slot_keeps_its_name() {
    let player = player();
    play(&player, &new_snake("ann", 1), NEW_SNAKE_FRAMES);

    let imported = player.json("import biter.snake --name ann --force");

    assert_eq!(imported["snakes"][0]["source"], "saved:ANN2");
    let ann = player.succeed("show saved:ann");
    assert!(!ann.out.contains("card"));
    let notice = "saved:ann: took the snake in slot 1; the one in the file ANN2.S is saved:ANN2\n";
    assert!(ann.errors.ends_with(notice), "{}", ann.errors);
}

#[test]
fn the_second_snake_of_one_name_has_a_name_too() {
    let player = player();
    let file = |text: &str| {
        let bytes = record::to_bytes(&Snake::parse(text.as_bytes(), "").unwrap());
        File::new("BITER", b'S', 0, &bytes).unwrap()
    };
    player.write(DISK, disk_of(&[file(BITER), file(OTHER_BITER)]).to_trd());

    assert!(player.succeed("show saved:biter").errors.ends_with(" is saved:BITER#2\n"));
    for (name, text) in [("saved:biter#1", BITER), ("saved:BITER#2", OTHER_BITER)] {
        let outcome = player.succeed(&format!("show {name}"));
        assert_eq!((&*outcome.out, &*outcome.errors), (text, ""));
    }
}

#[test]
fn a_snake_imported_while_the_game_is_open_waits_and_nothing_is_lost() {
    let player = player();
    player.write("long", new_snake("ann", 1));
    let mut game =
        player.command("play --script long --headless --frames 9000000").spawn().unwrap();
    while !player.path(DISK).exists() {
        assert!(game.try_wait().unwrap().is_none(), "the game ended without saving");
        std::thread::sleep(Duration::from_millis(10));
    }

    let imported = player.run("import biter.snake --json");
    let meanwhile = player.run("show saved:biter");
    let on_disk = player.run(&format!("show {DISK}:biter"));
    game.kill().unwrap();
    game.wait().unwrap();

    assert!(imported.out.contains(r#""waiting":true"#), "{}", imported.errors);
    assert_eq!((&*meanwhile.out, on_disk.status), (BITER, Some(1)));
    play(&player, "", 1);
    assert_eq!(shown(&player, &format!("{DISK}:biter")), BITER);
    assert!(shown(&player, "saved:ann").starts_with("name: ANN"));
    assert!(!player.list("home").iter().any(|name| name.starts_with(['.', 'i'])));
}

#[test]
fn a_missing_snake_is_pointed_to_a_rescued_disk() {
    let player = player();
    player.succeed("import biter.snake");
    player.write("home/snakes-saved.trd", player.read(DISK));

    player.assert_refused("show saved:lost", 1, "snakes-saved.trd: has snakes");
}

#[test]
fn disk_put_stores_a_snake_file_as_a_record() {
    let player = player();
    player.write("club.trd", disk_of(&[]).to_trd());
    player.write("bad.snake", "card 1\nx");

    player.succeed("disk put club.trd other.snake locked.snake");
    player.succeed("disk put club.trd biter.snake --type T");

    let files = player.files_on("club.trd");
    assert_eq!(
        files.iter().map(File::full_name).collect::<Vec<_>>(),
        ["BITER.S", "LOCKED.S", "biter.T"]
    );
    assert_eq!(record::from_bytes(files[1].data()).unwrap().password(), PASSWORD);
    assert_eq!(shown(&player, "club.trd:biter"), OTHER_BITER);
    player.assert_refused("disk put club.trd biter.snake", 1, "--force");
    player.assert_refused("disk put club.trd bad.snake", 1, "bad.snake:2:1");
}
