use serde_json::json;

use crate::player::{Player, column, number};

#[test]
fn the_report_holds_the_check_values() {
    let report = Player::new().json("battle biter.snake drifter.snake --seed 1 --rounds 4");

    assert_eq!((&report["seed"], &report["snakes"]), (&json!(1), &json!(["BITER", "DRIFTER"])));
    assert_eq!(report["rounds"][0], json!({"ticks": 500, "moves": 986, "lengths": [13, 7]}));
    assert_eq!(report["totals"], json!([13 + 14 + 10 + 12, 7 + 6 + 10 + 8]));
    // 12.25 and 3.182 standard errors of 0.854 either side.
    assert!((number(&report["mean_lengths"][0]["high"]) - 14.967).abs() < 0.001);
    assert_eq!(report["verdict"], "unsure");
}

#[test]
fn the_printed_seed_plays_the_match_again() {
    let player = Player::new();
    let first = player.json("battle stalker.snake tracker.snake");

    let again =
        player.json(&format!("battle stalker.snake tracker.snake --seed {}", first["seed"]));

    assert_eq!(again, first);
    assert_eq!(column(&first["rounds"], "ticks").len(), 15);
}

#[test]
fn threads_make_no_difference() {
    let player = Player::new();
    let on = |threads| {
        player.text(&format!("battle stalker.snake tracker.snake biter.snake --seed 3 --until-sure --json --threads {threads}"))
    };

    assert_eq!(on(1), on(5));
}

#[test]
fn until_sure_tells_a_winner_from_equals_and_from_too_few_rounds() {
    let player = Player::new();
    let verdict = |rest: &str| {
        let report = player.json(&format!("battle --until-sure --seed 1 {rest}"));
        json!([report["verdict"], report["strongest"]])
    };

    assert_eq!(verdict("drifter.snake stalker.snake"), json!(["winner", [2]]));
    assert_eq!(verdict("biter.snake biter.snake"), json!(["equal", [1, 2]]));
    assert_eq!(verdict("biter.snake biter.snake --rounds 20"), json!(["unsure", []]));
}

#[test]
fn the_text_names_the_winner_and_tells_twins_apart() {
    let text = Player::new().text("battle drifter.snake drifter.snake stalker.snake --seed 1");

    assert!(text.contains("STALKER wins") && text.contains("DRIFTER#2"), "{text}");
}

#[test]
fn a_gif_has_the_start_and_every_tick_of_its_round() {
    let player = Player::new();

    player.text("battle drifter.snake drifter.snake --seed 0 --round 4 --gif round.gif");

    let file = std::fs::File::open(player.path("round.gif")).unwrap();
    let frames: Vec<_> = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 1 + 92);
    assert!(frames[0].buffer.iter().all(|&colour| Some(colour) != frames[0].transparent));
}

#[test]
fn watching_through_a_pipe_prints_how_the_round_ends() {
    let text = Player::new().text("battle biter.snake drifter.snake --seed 1 --watch");

    // 13 and 7 cells, less two heads and two tails.
    assert_eq!((text.matches("▒▒").count(), text.matches("<>").count()), (16, 2));
    assert!(text.contains("Tick 500 of 500") && !text.contains('\x1B'), "{text}");
}

#[test]
fn bad_usage_is_status_2() {
    let player = Player::new();

    assert!(player.refusal("battle biter.snake", 2).contains("two to four snakes"));
    player.refusal(&format!("battle {}", "biter.snake ".repeat(5)), 2);
    for flags in ["--rounds 0", "--ticks 10000", "--threads 0", "--round 2", "--watch --round 16"] {
        player.refusal(&format!("battle biter.snake biter.snake {flags}"), 2);
    }
}
