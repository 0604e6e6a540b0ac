use serde_json::json;

use crate::player::{column, number, player};
use crate::samples;

#[test]
fn the_report_holds_the_check_values() {
    let report = player().json("battle biter.snake drifter.snake --seed 1 --rounds 4");

    assert_eq!((&report["seed"], &report["snakes"]), (&json!(1), &json!(["BITER", "DRIFTER"])));
    assert_eq!(report["rounds"][0], json!({"ticks": 500, "moves": 986, "lengths": [13, 7]}));
    assert_eq!(report["totals"], json!([13 + 14 + 10 + 12, 7 + 6 + 10 + 8]));
    // 12.25 and 3.182 standard errors of 0.854 either side.
    assert!((number(&report["mean_lengths"][0]["high"]) - 14.967).abs() < 0.001);
    assert_eq!(report["verdict"], "unsure");
}

#[test]
fn the_z80_game_reproduces_every_check_value() {
    let player = player();
    let rows: Vec<_> = samples::rows(include_str!("samples/expected.tsv")).collect();
    for rounds in rows.chunk_by(|row, next| row[..3] == next[..3]) {
        let (names, seed, ticks, count) = (rounds[0][0], rounds[0][1], rounds[0][2], rounds.len());
        let files = names.replace(' ', ".snake ") + ".snake";

        let report = player.json(&format!(
            "battle {files} --engine z80 --seed {seed} --ticks {ticks} --rounds {count}"
        ));

        for (row, round) in rounds.iter().zip(report["rounds"].as_array().unwrap()) {
            let lengths = round["lengths"].as_array().unwrap().iter().map(ToString::to_string);
            let lengths = lengths.collect::<Vec<_>>().join(" ");
            assert_eq!(row[4..], [round["ticks"].to_string(), round["moves"].to_string(), lengths]);
        }
        assert_eq!(column(&report["rounds"], "ticks").len(), count);
    }
}

#[test]
fn the_printed_seed_plays_the_match_again() {
    let player = player();
    let first = player.json("battle stalker.snake tracker.snake");

    let again =
        player.json(&format!("battle stalker.snake tracker.snake --seed {}", first["seed"]));

    assert_eq!(again, first);
    assert_eq!(column(&first["rounds"], "ticks").len(), 15);
}

#[test]
fn threads_make_no_difference() {
    let player = player();
    let on = |threads| {
        player.text(&format!("battle stalker.snake tracker.snake biter.snake --seed 3 --until-sure --json --threads {threads}"))
    };

    assert_eq!(on(1), on(5));
}

#[test]
fn until_sure_tells_a_winner_from_equals_and_from_too_few_rounds() {
    let player = player();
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
    let text = player().text("battle drifter.snake drifter.snake stalker.snake --seed 1");

    assert!(text.contains("STALKER wins") && text.contains("DRIFTER#2"), "{text}");
}

#[test]
fn a_locked_match_is_called_locked_and_not_luck() {
    let player = player();
    let battle = "battle builtin:viper builtin:cobra --seed 1 --rounds 20";

    let (report, text) = (player.json(battle), player.text(battle));

    // By the definition: a snake both bit and was bitten in each of the last ten ticks.
    let is_locked = |round: &u32| {
        let told =
            player.json(&format!("explain builtin:viper builtin:cobra --seed 1 --round {round}"));
        let ticks = column(&told["bites"], "tick");
        (491..=500).all(|tick| ticks.iter().filter(|&at| at == tick).count() == 2)
    };
    let locked: Vec<u32> = (1..=20).filter(is_locked).collect();
    assert!(locked.len() >= 10, "{locked:?}");
    assert_eq!((&report["locked_rounds"], &report["verdict"]), (&json!(locked), &json!("unsure")));
    assert!(text.contains(&format!("{} of 20 rounds locked", locked.len())), "{text}");
    assert!(text.contains("--arena pit") && !text.contains("luck"), "{text}");
    for unlocked in [&format!("{battle} --arena pit"), "battle drifter.snake biter.snake --seed 1"]
    {
        assert_eq!(player.json(unlocked)["locked_rounds"], json!([]));
    }
}

#[test]
fn a_gif_has_the_start_and_every_tick_of_its_round() {
    let player = player();

    player.text("battle drifter.snake drifter.snake --seed 0 --round 4 --gif round.gif");

    let file = std::fs::File::open(player.path("round.gif")).unwrap();
    let frames: Vec<_> = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 1 + 92);
    assert!(frames[0].buffer.iter().all(|&colour| Some(colour) != frames[0].transparent));
}

#[test]
fn watching_through_a_pipe_prints_how_the_round_ends() {
    let text = player().text("battle biter.snake drifter.snake --seed 1 --watch");

    // 13 and 7 cells, less two heads and two tails.
    assert_eq!((text.matches("▒▒").count(), text.matches("<>").count()), (16, 2));
    assert!(text.contains("Tick 500 of 500") && !text.contains('\x1B'), "{text}");
}

#[test]
fn bad_usage_is_status_2() {
    let player = player();

    assert!(player.refusal("battle biter.snake", 2).contains("two to four snakes"));
    player.refusal(&format!("battle {}", "biter.snake ".repeat(5)), 2);
    for flags in ["--rounds 0", "--ticks 10000", "--threads 0", "--round 2", "--watch --round 16"] {
        player.refusal(&format!("battle biter.snake biter.snake {flags}"), 2);
    }
}
