//! `hill`

use serde_json::{Value, json};

use crate::common::Folder;
use crate::{PASSWORD, player};

const SMALL: &str = "--places 2 --rounds 30 --arena classic";

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// Every file that git would keep, with its text.
fn kept_files(folder: &Folder, hill: &str) -> Vec<(String, String)> {
    let challengers = folder.list(&format!("{hill}/challengers")).into_iter();
    let names = challengers.map(|name| format!("challengers/{name}"));
    let names = names.chain(["hill.txt".into(), ".gitignore".into()]);
    names.map(|name| (name.clone(), folder.read_text(&format!("{hill}/{name}")))).collect()
}

#[test]
fn the_weakest_is_pushed_off_and_the_others_grow_older() {
    // On the ladder, every snake beats those before it.
    let ladder = "builtin:slowworm builtin:mamba builtin:cobra builtin:worm";

    let hill = player().json(&format!("hill club {ladder} {SMALL}"));

    assert_eq!(column(&hill["ranking"], "name"), json!(["MAMBA", "COBRA"]));
    assert_eq!(column(&hill["ranking"], "age"), json!([2, 1]));
    assert_eq!(column(&hill["history"], "place"), json!([1, 1, 2, null]));
    assert_eq!(column(&hill["history"], "pushed_off"), json!([null, null, 1, null]));
}

#[test]
fn a_share_is_that_of_the_same_battle() {
    let player = player();

    let hill = player.json("hill club biter.snake builtin:worm --arena pit");

    let battle =
        player.json("battle biter.snake builtin:worm --arena pit --seed 1999 --rounds 200");
    assert_eq!(hill["history"][1]["share"], battle["totals"][1].as_f64().unwrap() / 4000.0);
}

#[test]
fn the_same_challengers_give_the_same_files_however_they_are_entered() {
    let player = player();
    let snakes = ["builtin:viper", "biter.snake", "other.snake", "builtin:cobra"];

    player.succeed(&format!("hill one {} {SMALL}", snakes.join(" ")));
    for snake in snakes.iter().chain(&snakes) {
        player.succeed(&format!("hill two {snake} {SMALL} --threads 1"));
    }

    assert_eq!(kept_files(&player, "one"), kept_files(&player, "two"));
    for made in ["index.html", "standings.txt"] {
        assert!(player.read(&format!("one/{made}")) == player.read(&format!("two/{made}")));
    }
}

#[test]
fn challenges_made_apart_merge_by_adding_files() {
    let player = player();
    for (hill, snake) in [("one", "biter.snake"), ("two", "other.snake")] {
        player.succeed(&format!("hill {hill} builtin:viper {SMALL}"));
        let before = kept_files(&player, hill);
        player.succeed(&format!("hill {hill} {snake}"));
        assert!(before.iter().all(|file| kept_files(&player, hill).contains(file)));
    }

    for (from, to) in [("one", "two"), ("two", "one")] {
        for (name, text) in kept_files(&player, from) {
            player.write(&format!("{to}/{name}"), text.replace('\n', "\r\n"));
        }
    }

    let [one, two] = ["one", "two"].map(|hill| player.json(&format!("hill {hill}")));
    assert_eq!(column(&one["history"], "name"), json!(["VIPER", "BITER", "BITER"]));
    assert_eq!((&one["history"], &one["ranking"]), (&two["history"], &two["ranking"]));
}

#[test]
fn no_file_has_a_password_or_a_path_from_a_name() {
    let player = player();
    player.write("path.snake", "name: ../../x");

    player.succeed(&format!("hill club locked.snake path.snake {SMALL}"));

    let mut texts: Vec<_> = kept_files(&player, "club").into_iter().map(|file| file.1).collect();
    texts.extend(["club/index.html", "club/standings.txt"].map(|name| player.read_text(name)));
    assert_eq!(texts.len(), 6);
    assert!(texts.iter().all(|text| !text.contains(PASSWORD)));
}

#[test]
fn a_hill_keeps_its_own_arena() {
    let player = player();
    player.write("cave.arena", player.succeed("arenas rooms").out);
    player.succeed("hill club biter.snake --arena cave.arena --rounds 2");
    std::fs::remove_file(player.path("cave.arena")).unwrap();

    assert_eq!(player.json("hill club other.snake")["arena"], "cave");
    player.assert_refused("hill club --arena pit", 2, "hill.txt: gives this hill other rules");
}

#[test]
fn a_refusal_names_the_file_and_changes_nothing() {
    let player = player();
    player.write("site/index.html", "<html>Our club</html>");

    player.assert_refused("hill site biter.snake", 1, "index.html: exists already; --force");
    player.assert_refused("hill club biter.snake lost.snake", 1, "lost.snake");
    player.assert_refused("hill biter.snake other.snake", 2, "biter.snake: is a snake");
    player.assert_refused("hill builtin:viper", 2, "name the hill's folder first");
    assert_eq!(player.list("site"), ["index.html"]);
    assert!(!player.path("club").exists());

    player.write("club/hill.txt", "\u{FEFF}Arena:\tPit\r\nplaces: many");
    player.assert_refused("hill club", 1, "hill.txt:2:9: `places` is a whole number from 1 to 32");
    player.write("club/hill.txt", "");
    player.assert_refused("hill club", 1, "hill.txt:1:1: names no arena");
    player.write("club/hill.txt", "\x1B[1marena: pit");
    player.assert_refused("hill club", 1, "hill.txt:1:1: a terminal's colour code");
    player.write("club/hill.txt", "arena: pit");
    player.write("club/challengers/0001-lost.snake", "");
    player.assert_refused("hill club", 1, "0001-lost.snake: is empty");
}
