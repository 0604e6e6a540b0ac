//! The ways to name a snake, through `show`.

use serde_json::json;
use zxsnake::disk::{File, Geometry, Image, Name};
use zxsnake::snake::record;

use crate::common::Folder;
use crate::player::{column, player};
use crate::samples;

/// A player with `pit.trd`, which holds BITER, STALKER and a damaged snake.
fn player_with_disk() -> Folder {
    let mut image = Image::blank(Geometry::STANDARD, Name::new("pit").unwrap());
    for snake in samples::snakes("biter stalker") {
        image.add(&File::new(snake.name(), b'S', 0, &record::to_bytes(&snake)).unwrap()).unwrap();
    }
    image.add(&File::new("BROKEN", b'S', 0, &[7; 512]).unwrap()).unwrap();
    let player = player();
    player.write("pit.trd", image.to_trd());
    player
}

#[test]
fn show_prints_a_snake_without_its_comments() {
    let player = player();

    assert_eq!(player.text("show biter.snake"), "name: BITER\n\ncard 1\nt\n@\n\ncard 2\n@\nm\n");
    assert_eq!(
        player.json("show biter.snake")["cards"][1],
        json!({"card": 2, "rows": [["@"], ["m"]]})
    );
}

#[test]
fn a_snake_without_a_name_takes_the_files() {
    let player = player();
    player.write("rattlesnake.snake", "");
    player.write("Уж.snake.txt", "");

    assert_eq!(player.text("show rattlesnake.snake"), "name: RATTLESN\n");
    assert_eq!(player.text("show Уж.snake.txt"), "name: УЖ\n");
}

#[test]
fn builtins_are_found_in_any_case_and_listed_when_missed() {
    let player = player();

    assert_eq!(player.json("show Builtin:Viper")["password"], "1111");
    assert!(player.refusal("show builtin:unicorn", 1).contains("choose from nibbler, sniffer"));
    assert!(player.refusal("show viper", 1).contains("builtin:viper"));
}

#[test]
fn a_snake_on_a_disk_is_the_one_that_was_stored() {
    let player = player_with_disk();

    assert_eq!(player.text("show pit.trd:stalker"), player.text("show stalker.snake"));
    assert_eq!(player.text("show pit.trd:Битер"), player.text("show biter.snake"));
    assert!(player.refusal("show pit.trd", 1).contains("choose from BITER, STALKER, BROKEN"));
    assert!(player.refusal("show pit.trd:BROKEN", 1).contains("pit.trd:BROKEN: is damaged"));
    assert!(player.refusal("show lost.trd:BITER", 1).contains("lost.trd: cannot be read"));
}

#[test]
fn a_league_takes_all_the_sound_snakes_on_a_disk() {
    let league = player_with_disk().json("league pit.trd --rounds 2");

    assert_eq!(column(&league["ranking"], "name").len(), 2);
    assert_eq!(column(&league["left_out"], "source"), ["pit.trd:BROKEN"]);
}

#[test]
fn a_record_copied_off_a_disk_is_a_snake_too() {
    let player = player();
    player.write("BITER.S", record::to_bytes(&samples::snakes("biter")[0]));

    assert_eq!(player.text("show BITER.S"), player.text("show biter.snake"));
}

#[test]
fn a_refusal_names_the_file() {
    let player = player();
    player.write("bad.snake", "card 1\n@ x");
    player.write("largest.snake", " ".repeat(65_536));
    player.write("huge.snake", " ".repeat(65_537));

    assert!(
        player.refusal("show bad.snake", 1).starts_with("zxsnake: bad.snake:2:3: unknown sign")
    );
    assert!(player.refusal("show huge.snake", 1).contains("huge.snake: is over 64 KiB"));
    assert!(player.refusal("show lost.snake", 1).contains("lost.snake: cannot be read"));
    assert_eq!(player.text("show largest.snake"), "name: LARGEST\n");
}
