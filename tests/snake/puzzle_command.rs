//! `zxsnake puzzle`

use serde_json::json;

use crate::common::Folder;

/// The player's way forks in tick 2, between a dead end and the exit.
const FORK: &str = "title: Fork\ngoal: escape\nticks: 9\ncards: 1\npar: 1 card, 1 cell\n\
    [map]\n00>..*\n###.##\n1>####\n[opponent 1]\nname: Guard\n\
    [draft]\ncard 1\n@\n#\n[hint]\nDo not turn.\n[hint card]\ncard 1\n@\no\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("fork.puzzle", FORK);
    folder.write("straight.snake", "card 1\n@\no");
    folder.write("turner.snake", "card 1\n@\n#");
    folder
}

#[test]
fn each_listed_puzzle_is_found_by_its_name_and_number() {
    let folder = folder();

    let list = folder.json("puzzle");

    let fourth = &list["puzzles"][3];
    assert_eq!((&fourth["number"], &fourth["chapter"]), (&json!(4), &json!(1)));
    assert!(folder.succeed("puzzle").out.contains(fourth["title"].as_str().unwrap()));
    let name = fourth["name"].as_str().unwrap();
    assert_eq!(folder.json("puzzle 4")["name"], name);
    assert_eq!(folder.json(&format!("puzzle {}", name.to_uppercase()))["name"], name);
}

#[test]
fn a_puzzle_is_shown_with_its_map_goal_limit_and_par_but_no_hint() {
    let out = folder().succeed("puzzle fork.puzzle").out;

    for line in [
        "  # 0 0 > . . * #   1  GUARD, 2 cells\n",
        "Goal    Reach the exit within 9 ticks.\n",
        "Limit   1 card\n",
        "Par     1 card and 1 cell\n",
        "card 1\n@\n#\n",
    ] {
        assert!(out.contains(line), "{line}{out}");
    }
    assert!(!out.contains("Do not turn"));
}

#[test]
fn a_solution_is_counted_beside_the_par() {
    let folder = folder();
    folder.write("wordy.snake", "card 1\n_\n@\no");

    let (report, wordy) = ("puzzle fork.puzzle straight.snake", "puzzle fork.puzzle wordy.snake");

    assert!(folder.succeed(report).out.ends_with("with 1 card and 1 cell, which is par.\n"));
    let figures = |arguments| {
        let report = folder.json(arguments);
        json!([report["solved"], report["cards"], report["cells"], report["at_par"]])
    };
    assert_eq!(figures(report), json!([true, 1, 1, true]));
    assert_eq!(figures(wordy), json!([true, 1, 2, false]));
}

#[test]
fn a_failed_try_says_what_went_wrong_in_each_trial_and_is_no_error() {
    let folder = folder();

    let out = folder.succeed("puzzle fork.puzzle turner.snake").out;
    let report = folder.json("puzzle fork.puzzle turner.snake");

    assert_eq!(out.matches("FAILED  had no open way in tick 3\n").count(), 5, "{out}");
    assert_eq!(json!([report["solved"], report["trials"][4]["ending"]]), json!([false, "stuck"]));
}

#[test]
fn too_many_cards_do_not_solve_a_puzzle_whose_trials_they_pass() {
    let folder = folder();
    folder.write("two.snake", "card 1\n@\no\ncard 2\nt\n@");

    let out = folder.succeed("puzzle fork.puzzle two.snake").out;

    assert!(out.contains("passed 5 of 5 trials. It has 2 cards, and the limit is 1."), "{out}");
    assert_eq!(folder.json("puzzle fork.puzzle two.snake")["solved"], false);
}

#[test]
fn a_trial_is_watched_recorded_and_explained_up_to_its_end() {
    let folder = folder();
    let attempt = "puzzle fork.puzzle turner.snake --trial 3";

    let watched = folder.succeed(&format!("{attempt} --watch --gif trial.gif")).out;
    let turn = folder.json(&format!("{attempt} --tick 2"));
    let summary = folder.json(&format!("{attempt} --explain"));

    assert!(watched.contains("Tick 3 of 3") && watched.contains("**██"), "{watched}");
    assert!(folder.read("trial.gif").starts_with(b"GIF89a"));
    let turn = &turn["explanation"]["snakes"][0];
    assert_eq!(json!([turn["card"], turn["way"]]), json!([1, "down"]));
    let first_stuck = &summary["explanation"]["snakes"][0]["first_stuck"];
    assert_eq!(*first_stuck, json!({ "round": 3, "tick": 3 }));
}

#[test]
fn hints_come_one_more_at_a_time() {
    let folder = folder();

    assert_eq!(folder.json("puzzle fork.puzzle --hint")["hints"], json!(["Do not turn."]));
    assert!(folder.succeed("puzzle fork.puzzle --hint 9").out.ends_with("card 1\n@\no\n"));
}

#[test]
fn the_source_and_the_draft_can_be_saved_and_used() {
    let folder = folder();

    folder.write("copy.puzzle", folder.succeed("puzzle order --source").out);
    folder.write("draft.snake", folder.succeed("puzzle order --draft").out);

    let copied = folder.json("puzzle copy.puzzle draft.snake");
    assert_eq!(copied["cards"], 2);
    assert_eq!(copied["trials"], folder.json("puzzle order draft.snake")["trials"]);
}

#[test]
fn bad_arguments_and_files_are_refused() {
    let folder = folder();
    folder.write("bad.puzzle", FORK.replace("escape", "win"));
    folder.write("huge.puzzle", ";".repeat(70_000));

    folder.assert_refused("puzzle nonesuch", 1, "nonesuch: there is no such puzzle");
    folder.assert_refused("puzzle gone.puzzle", 1, "gone.puzzle: cannot be read");
    folder.assert_refused("puzzle bad.puzzle", 1, "bad.puzzle:2:7: the goal is");
    folder.assert_refused("puzzle huge.puzzle", 1, "too large for a .puzzle file");
    folder.assert_refused("puzzle 1 straight.snake --gif fork.puzzle", 1, "--force");
    folder.assert_refused("puzzle 1 --watch", 2, "SNAKE");
    folder.assert_refused("puzzle 1 straight.snake --hint", 2, "--hint");
    folder.assert_refused("puzzle fork.puzzle turner.snake --watch --trial 6", 2, "has 5 trials");
    folder.assert_refused("puzzle fork.puzzle turner.snake --tick 4", 2, "ends at tick 3");
}
