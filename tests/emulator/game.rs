//! `play` and `export`.

use crate::common::Folder;
use crate::run;

#[test]
fn a_headless_game_is_the_same_every_time() {
    let folder = Folder::new();
    let play = |script| {
        run(&folder, "--screenshot a.scr --wav a.wav", 400, script);
        (folder.read("a.scr"), folder.read("a.wav"))
    };
    let start_a_battle = "250 click 215 157";

    let (first, second, idle) = (play(start_a_battle), play(start_a_battle), play(""));

    assert!(first == second);
    assert!(first.0 != idle.0 && first.1 != idle.1);
}

#[test]
fn a_snake_file_alone_opens_the_game_with_it_as_a_guest() {
    let folder = Folder::new();
    let text = folder.succeed("show builtin:viper").out;
    folder.write("mine.snake", text.as_bytes());
    let menu = |arguments: &str| {
        run(&folder, &format!("{arguments} --screenshot a.scr"), 50, "");
        folder.read("a.scr")
    };

    assert!(menu("mine.snake --tape") == menu("play builtin:viper --tape"));
    assert!(menu("mine.snake --tape") != menu("--tape"));
}

#[test]
fn the_game_starts_in_the_flag_s_arena_or_else_the_guests_or_else_pit() {
    let folder = Folder::new();
    folder.write("cave.arena", folder.succeed("arenas rooms").out.as_bytes());
    for (file, arena) in [("plain", ""), ("caver", "arena: cave"), ("old", "arena: classic")] {
        folder.write(&format!("{file}.snake"), format!("name: SAME\n{arena}").as_bytes());
    }
    let menu = |arguments: &str| {
        run(&folder, &format!("{arguments} --tape --screenshot a.scr"), 50, "");
        folder.read("a.scr")
    };

    let (pit, cave) = (menu("plain.snake"), menu("caver.snake"));

    assert!(pit != cave);
    assert!(menu("play plain.snake --arena cave.arena") == cave);
    assert!(menu("caver.snake --arena pit") == pit);
    folder.assert_refused("play caver.snake old.snake --headless --frames 1", 2, "--arena");
    folder.assert_refused("play --arena nowhere --headless --frames 1", 1, "no such arena");
}

#[test]
fn the_game_s_engine_plays_a_battle_in_any_arena_as_the_native_one_does() {
    let folder = Folder::new();
    folder.write("cave.arena", folder.succeed("arenas rooms").out.as_bytes());
    for arena in ["pit", "cave.arena"] {
        let battle =
            format!("battle builtin:viper builtin:cobra --seed 7 --rounds 3 --arena {arena}");
        assert_eq!(folder.json(&format!("{battle} --engine z80")), folder.json(&battle));
    }
}

#[test]
fn the_exported_tape_and_disk_reach_the_same_menu_with_the_exported_rom() {
    let folder = Folder::new();

    assert_eq!(folder.json("export out/deep")["files"].as_array().unwrap().len(), 3);

    let menu = |arguments: &str, frames| {
        run(&folder, &format!("{arguments} --screenshot a.scr"), frames, "");
        // The attributes are left out, since the current snake flashes.
        folder.read("a.scr")[..6144].to_vec()
    };
    let expected = menu("play --tape", 50);
    assert!(menu("out/deep/snake.tap --machine 48k", 50) == expected);
    let disk = "out/deep/snake.trd --dos-rom out/deep/dos.rom";
    assert!(menu(&format!("{disk} --machine 48k"), 250) == expected);
    assert!(menu(disk, 250) == menu("play", 250));
}

#[test]
fn export_keeps_a_disk_that_has_changed_unless_forced() {
    let folder = Folder::new();
    folder.succeed("export .");
    folder.succeed("export .");
    let pristine = folder.read("snake.trd");
    folder.write("snake.trd", b"my snakes");

    folder.assert_refused("export .", 1, "--force");
    assert_eq!(folder.read("snake.trd"), b"my snakes");

    folder.succeed("export . --force");
    assert!(folder.read("snake.trd") == pristine);
}
