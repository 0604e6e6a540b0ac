//! Arenas as text, and how the commands choose one.

use serde_json::json;
use zxsnake::disk::File;
use zxsnake::snake::{Arena, Snake, record, seat};

use crate::common::{Folder, disk_of};
use crate::player::{number, player};
use crate::random;

fn pit() -> String {
    Arena::named("pit").unwrap().to_string()
}

/// `pit` as text, with the signs from a cell onwards drawn anew. The map starts on line 4.
fn redrawn((x, y): (usize, usize), signs: &str) -> String {
    let mut lines: Vec<_> = pit().lines().map(String::from).collect();
    lines[3 + y].replace_range(2 * x..2 * x + signs.len(), signs);
    lines.join("\n")
}

/// A player who also has snakes that name arenas.
fn traveller() -> Folder {
    let player = player();
    for arena in ["classic", "pit", "rocks", "crystal-cave"] {
        player.write(&format!("club/{arena}.snake"), format!("arena: {arena}\ncard 1\nt\n@"));
    }
    player
}

#[test]
fn classic_and_pit_differ_only_in_the_flinch() {
    for (name, has_flinch) in [("classic", false), ("pit", true)] {
        let arena = Arena::named(name).unwrap();
        let walls = (0..24).flat_map(|x| (0..24).filter(move |&y| arena.is_wall(x, y)));

        assert_eq!((arena.has_flinch(), walls.count()), (has_flinch, 4 * 23));
        assert!((0..4).all(|number| arena.seats()[number].cells().eq(seat(number))));
    }
}

#[test]
fn any_arena_reads_back_from_its_text_however_it_is_spelled() {
    for arena in (0..20).map(random::arena) {
        let text = arena.to_string();
        for spelling in [
            text.replace(' ', ""),
            text.replace(' ', "\t").replace('.', "_"),
            format!("\u{FEFF}{}", text.to_uppercase().replace('\n', " ; a note\r\n\r\n")),
            text,
        ] {
            assert_eq!(Arena::parse(spelling.as_bytes(), "Random").as_ref(), Ok(&arena));
        }
    }
}

#[test]
fn each_refusal_names_line_column_and_cause() {
    let without_seat_0 = pit().replace(['0', '^'], ".");
    for (file, refusal) in [
        (String::new(), "1:1: the map needs 24 rows, and has 0"),
        (pit().replace("yes", "maybe"), "2:9: `flinch` is `yes` or `no`"),
        (
            pit().replace("about", "walls"),
            "1:1: unknown key `walls`; the keys are about and flinch",
        ),
        (pit().replace("about", "name"), "1:1: an arena is named after its file"),
        (pit() + "#", "28:1: the map has 24 rows"),
        (redrawn((2, 1), "x"), "5:5: unknown sign `x`"),
        (redrawn((2, 1), " "), "5:48: a row of the map has 24 cells, and this one has 23"),
        (redrawn((2, 1), ".."), "5:47: a row of the map has 24 cells, and this one has 25"),
        (redrawn((23, 2), "."), "6:47: the outer ring is all wall"),
        (redrawn((2, 2), ">"), "6:5: a head needs its seat's number"),
        (redrawn((2, 20), "2 >"), "24:7: a second head for seat 2"),
        (redrawn((2, 2), "1"), "6:5: this cell of seat 1 is not in a straight line"),
        (redrawn((1, 1), &("1 ".repeat(20) + ">")), "5:43: a snake starts with up to 20 cells"),
        (without_seat_0, "4:1: the map has no seat 0"),
    ] {
        let message = Arena::parse(file.as_bytes(), "").unwrap_err().to_string();
        assert!(message.starts_with(refusal), "{refusal} is not {message}");
    }
}

#[test]
fn the_flag_comes_first_then_what_the_snakes_name_then_classic() {
    let player = traveller();
    for command in ["battle", "explain", "league"] {
        for (rest, arena) in [
            ("biter.snake drifter.snake", "classic"),
            ("biter.snake club/pit.snake", "pit"),
            ("club/pit.snake club/pit.snake", "pit"),
            ("club/pit.snake club/crystal-cave.snake --arena ROOMS", "rooms"),
        ] {
            let command = format!("{command} {rest} --rounds 1 --ticks 5");
            assert_eq!(player.json(&command)["arena"], arena, "{command}");
            assert!(player.text(&command).contains(&format!("arena {arena}\n")), "{command}");
        }
        let refusal = player.refusal(&format!("{command} club/pit.snake club/classic.snake"), 2);
        assert!(refusal.contains("PIT names pit; choose one with --arena"), "{refusal}");
    }
}

#[test]
fn a_battle_in_pit_has_the_check_values() {
    let report =
        player().json("battle stalker.snake stalker.snake --arena pit --seed 3 --rounds 1");

    assert_eq!(report["rounds"], json!([{"ticks": 82, "moves": 150, "lengths": [0, 20]}]));
}

#[test]
fn a_users_arena_is_found_beside_its_snake_or_in_the_data_folder() {
    for place in
        ["club/Crystal Cave.arena", "crystal-cave.arena.txt", "home/arenas/crystal-cave.arena"]
    {
        let player = traveller();
        let battle = "battle biter.snake club/crystal-cave.snake --rounds 1";
        assert!(player.refusal(battle, 1).contains("put crystal-cave.arena in this folder"));

        player.write(place, redrawn((3, 3), "#"));

        assert_eq!(player.json(battle)["arena"], "crystal-cave");
    }
}

#[test]
fn a_stored_snake_finds_its_arena_by_the_short_name() {
    let player = traveller();
    let snake = Snake::parse(b"name: Cave dweller\narena: crystal-cave", "").unwrap();
    let file = File::new(&snake.screen_name(), b'S', 0, &record::to_bytes(&snake)).unwrap();
    player.write("own.trd", disk_of(&[file]).to_trd());
    player.write("crystal-cave.arena", redrawn((3, 3), "#"));

    let report = player.json("battle own.trd club/crystal-cave.snake --rounds 1");

    assert_eq!(
        (&report["arena"], &report["snakes"][0]),
        (&json!("crystal-cave"), &json!("CAVE DWELLER"))
    );
}

#[test]
fn a_changed_copy_of_a_built_in_arena_does_not_pass_for_it() {
    let player = player();
    player.write("same/pit.arena", pit());
    player.write("pit.arena", redrawn((3, 3), "#"));
    let name = |argument| player.json(&format!("arenas {argument}"))["name"].clone();

    assert_eq!(
        ["same/pit.arena", "pit.arena", "my-pit", "pit"].map(name),
        ["pit", "my-pit", "my-pit", "pit"]
    );
    assert_eq!(
        player.json("arenas")["arenas"].as_array().unwrap().last().unwrap()["file"],
        "pit.arena"
    );
}

#[test]
fn a_bad_arena_is_refused_by_its_name() {
    let player = player();
    player.write("bad.arena", redrawn((2, 1), "x"));
    player.write("huge.arena", " ".repeat(65_537));

    for (argument, cause) in [
        ("bad.arena", "bad.arena:5:5: unknown sign"),
        ("bad", "bad.arena:5:5: unknown sign"),
        ("huge.arena", "huge.arena: is over 64 KiB"),
        ("lost.arena", "lost.arena: cannot be read"),
        ("pot", "pot: there is no such arena; choose from classic, pit"),
    ] {
        player.assert_refused(
            &format!("battle biter.snake biter.snake --arena {argument}"),
            1,
            cause,
        );
    }
}

#[test]
fn shares_are_of_the_cells_that_the_arena_has() {
    let player = player();
    player.write("short.arena", redrawn((11, 22), "."));
    let fight = "stalker.snake drifter.snake --arena short --seed 1 --rounds 50";

    let (battle, league) =
        (player.json(&format!("battle {fight}")), player.json(&format!("league {fight}")));

    assert_eq!(number(&battle["totals"][0]) + number(&battle["totals"][1]), 50.0 * 19.0);
    let (first, second) = (&league["ranking"][0]["share"], &league["ranking"][1]["share"]);
    assert!((number(first) + number(second) - 1.0).abs() < 1e-9);
    assert!((number(first) - number(&league["cross_table"][0][1])).abs() < 1e-9);
}

#[test]
fn what_is_bred_in_a_new_arena_names_it_and_keeps_to_its_cards() {
    let player = player();
    let evolve = "evolve --against stalker.snake --generations 1 --ticks 40 --seed 1 --cards 2";
    for (arena, named) in [("rocks", json!("rocks")), ("classic", json!(null))] {
        let report = player.json(&format!("{evolve} --arena {arena} --out {arena}.snake"));

        let bred = player.json(&format!("show {arena}.snake"));
        assert_eq!((&report["arena"], &bred["arena"]), (&json!(arena), &named));
        assert!(bred["cards"].as_array().unwrap().len() <= 2);
    }
}
