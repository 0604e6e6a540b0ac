use serde_json::Value;
use zxsnake::snake::Match;

use crate::player::{column, number, player};
use crate::{random, samples};

#[test]
fn neither_the_order_of_arguments_nor_threads_change_the_table() {
    let player = player();
    for schedule in ["", "--opponents 2"] {
        let league =
            |rest| player.text(&format!("league --seed 1 --rounds 20 --json {schedule} {rest}"));

        assert_eq!(
            league("biter.snake biter.snake drifter.snake stalker.snake tracker.snake --threads 1"),
            league("tracker.snake biter.snake stalker.snake drifter.snake biter.snake --threads 3"),
        );
    }
}

#[test]
fn shares_and_ratings_follow_from_the_cross_table() {
    let player = player();
    player.write("sixth.snake", "");
    for (schedule, opponents) in [("", 5), ("--opponents 3", 4)] {
        let league = player.json(&format!("league . --seed 1 --rounds 10 {schedule}"));

        for (place, row) in league["ranking"].as_array().unwrap().iter().enumerate() {
            let shares: Vec<_> = league["cross_table"][place]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(Value::as_f64)
                .collect();
            let share = shares.iter().sum::<f64>() / opponents as f64;
            let with_itself = (5.0 * share + 0.5) / 6.0;
            let rating = 1500.0 + 400.0 * (with_itself / (1.0 - with_itself)).log10();
            assert_eq!(shares.len(), opponents);
            assert!(
                (number(&row["share"]) - share).abs() < 1e-9
                    && (number(&row["rating"]) - rating).abs() <= 0.5
            );
        }
    }
}

#[test]
fn the_interval_holds_the_true_rating_about_19_times_in_20() {
    let player = player();
    let rounds = Match::new(&samples::snakes("stalker biter"), 99, 100).rounds(1..=10_000);
    let share = f64::from(rounds.iter().map(|round| round.lengths[0]).sum::<u32>()) / 200_000.0;
    let truth = 1500.0 + 400.0 * ((share + 0.5) / (1.5 - share)).log10();

    let holds = |seed: &u32| {
        let league = player.json(&format!(
            "league stalker.snake biter.snake --ticks 100 --rounds 40 --seed {seed}"
        ));
        let stalker = league["ranking"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["name"] == "STALKER")
            .unwrap();
        (number(&stalker["low"])..=number(&stalker["high"])).contains(&truth)
    };

    let held = (0..120).filter(holds).count();
    assert!((107..120).contains(&held), "{held} of 120");
}

#[test]
fn a_large_field_is_sampled_and_the_strong_still_rise() {
    let player = player();
    (0..150).for_each(|seed| {
        player.write(&format!("field/{seed}.snake"), random::snake(seed).to_string())
    });

    let league = player.json("league field builtin:mamba --seed 1 --opponents 20 --rounds 1");

    let names = column(&league["ranking"], "name");
    assert_eq!((names.len(), &names[0]), (151, &"MAMBA".into()));
}

#[test]
fn a_bad_file_is_named_and_left_out() {
    let player = player();
    player.write("bad.snake", "card 1\n?");
    player.write("._biter.snake", [0, 5, 22, 7]);
    player.write("notes.txt", "not a snake");

    let outcome = player.succeed("league . lost.snake --seed 1 --rounds 2");

    let (table, complaints) = (outcome.out, outcome.errors);
    assert!(table.contains("5 snakes"), "{table}");
    assert!(
        complaints.contains("bad.snake:2:1: unknown sign") && complaints.contains("lost.snake")
    );
    assert_eq!(complaints.lines().count(), 2);
    assert!(player.refusal("league bad.snake biter.snake", 1).contains("two snakes or more"));
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let player = player();
    player.write("sum.snake", "name: =1,\"2\"");

    let table = player.text("league sum.snake stalker.snake --seed 1 --rounds 20 --csv");

    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(table.starts_with("place,name,rating,low,high,share,source,vs_1,vs_2\n"));
    assert_eq!([&rows[0][1], &rows[1][1]], ["STALKER", "'=1,\"2\""]);
}
