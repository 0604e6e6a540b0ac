use serde_json::{Value, json};

use crate::player::{column, number, player};
use crate::{random, samples};

#[test]
fn ticks_are_explained_as_the_trace_has_them() {
    let player = player();
    for row in samples::rows(include_str!("samples/trace.tsv")).take(12) {
        let lineup = "stalker.snake tracker.snake biter.snake drifter.snake";

        let told = player.json(&format!(
            "explain {lineup} --seed 1 --round 1 --tick {} --slot {}",
            row[0], row[1]
        ));

        let turn = &told["snakes"][0];
        assert_eq!(turn["card"].to_string(), row[2]);
        assert_eq!(turn["way"].as_str().unwrap()[..1].to_uppercase(), row[3]);
        assert!(turn["candidates"].as_array().unwrap().contains(&turn["way"]), "{turn}");
    }
}

#[test]
fn an_earlier_card_is_shown_failing_at_its_cell() {
    let told = player().json("explain biter.snake biter.snake --seed 1 --round 1 --tick 1");

    // Either snake may be on seat 0, and the other is too far off to be seen.
    let turns = told["snakes"].as_array().unwrap();
    let turn = turns.iter().find(|turn| turn["head"] == json!([11, 13])).unwrap();
    let miss = json!({"kind": "cell", "at": [11, 12], "wanted": "t", "found": "_"});
    assert_eq!(
        turn["attempts"][0],
        json!({"card": 1, "way": "up", "mirrored": false, "miss": miss})
    );
    assert_eq!(
        (&turn["card"], &turn["way"], &turn["field"][4]),
        (&json!(2), &json!("up"), &json!("___o___"))
    );
}

#[test]
fn seeing_a_tail_beyond_the_wall_is_pointed_out() {
    let player = player();
    player.write("far.snake", "card 1\nt\n.\n.\n.\n.\n.\n@\ncard 2\n@\nm");
    let explain = "explain far.snake far.snake --seed 1 --round 1 --slot 1";
    let first = player.json(explain)["snakes"][0]["cards"][0]["first"]["tick"].clone();

    let text = player.text(&format!("{explain} --tick {first}"));

    assert!(text.contains("Card 1 decides") && text.contains("beyond the wall"), "{text}");
}

#[test]
fn the_counts_agree_with_the_battle() {
    let player = player();
    let fight = "stalker.snake oddball.snake biter.snake --seed 5";
    let (battle, told) =
        (player.json(&format!("battle {fight}")), player.json(&format!("explain {fight}")));
    let sum = |list: &Value, key| column(list, key).iter().map(number).sum::<f64>();

    assert_eq!(sum(&told["snakes"], "moves"), sum(&battle["rounds"], "moves"));
    for (slot, snake) in told["snakes"].as_array().unwrap().iter().enumerate() {
        let count = |key| number(&snake[key]);
        assert_eq!(150.0 + count("bites") - count("bitten"), number(&battle["totals"][slot]));
        assert_eq!(
            count("moves") + count("stuck") + count("eaten"),
            sum(&battle["rounds"], "ticks")
        );
    }
}

#[test]
fn a_snake_that_only_goes_straight_on_is_looping() {
    let player = player();
    player.write("ring.snake", "card 1\n@\nm");

    let told = player.json("explain ring.snake ring.snake --seed 1 --ticks 1000");

    // Along the wall it comes round every 84 ticks.
    assert!(
        number(&told["snakes"][0]["looping"]) > 0.7 * number(&told["snakes"][0]["ticks"]),
        "{told}"
    );
}

#[test]
fn each_idle_card_has_its_reason() {
    let player = player();
    let cards = ["_/@", "#/@", "_./@m", "@/m", "hhh/.@./...", "t1t1t1/t1t1t1/q@."];
    let card = |(number, rows): (u8, &str)| format!("card {number}\n{}\n", rows.replace('/', "\n"));
    player.write("idle.snake", (1..).zip(cards).map(card).collect::<String>());

    let told = player.json("explain idle.snake drifter.snake --seed 1 --ticks 3");

    let kinds = column(&column(&told["snakes"][0]["cards"], "idle").into(), "kind");
    assert_eq!(
        json!(kinds),
        json!([null, "impossible", "hidden", "behind", "impossible", "unmatched", null])
    );
}

#[test]
fn a_card_that_fires_is_never_proved_dead() {
    let player = player();
    let mut proofs = 0;
    for seed in 0..25 {
        player.write("random.snake", random::snake(seed).to_string());
        let cards = |flags| {
            player.json(&format!(
                "explain random.snake stalker.snake biter.snake --seed 1 --slot 1 {flags}"
            ))["snakes"][0]["cards"]
                .clone()
        };

        // In one tick nearly every card is idle, so nearly every proof is tried.
        let (idle, decided) = (
            column(&cards("--rounds 1 --ticks 1"), "idle"),
            column(&cards("--rounds 10"), "decided"),
        );

        for (idle, decided) in idle.iter().zip(decided) {
            if idle["kind"] == "impossible" || idle["kind"] == "hidden" {
                assert_eq!(decided, 0, "snake {seed}: {idle}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 0);
}

#[test]
fn a_tick_after_the_end_is_refused() {
    let refusal =
        player().refusal("explain drifter.snake drifter.snake --seed 0 --round 4 --tick 93", 2);

    assert!(refusal.contains("ends at tick 92"), "{refusal}");
}

#[test]
fn a_locked_round_folds_into_a_few_lines_that_count_every_bite() {
    let player = player();
    let fight = "builtin:viper builtin:viper --seed 1";
    let round = &player.json(&format!("battle {fight}"))["locked_rounds"][0];
    let explain = format!("explain {fight} --round {round}");

    let (told, text) = (player.json(&explain), player.text(&explain));

    let times = |line: &str| {
        line.split_once(" times")
            .map_or(1, |(start, _)| start.rsplit(' ').next().unwrap().parse().unwrap())
    };
    let counts: Vec<usize> =
        text.lines().filter(|line| line.starts_with("Tick")).map(times).collect();
    let bites = told["bites"].as_array().unwrap().len();
    assert!(bites > 300 && counts.len() < 10, "{text}");
    assert_eq!(counts.iter().sum::<usize>(), bites);
    assert!(told["locked"] == true && text.contains("This round locked"), "{text}");
}

#[test]
fn a_flinch_is_shown_with_a_tail_in_sight_and_its_way_shut() {
    let player = player();
    let mut shown = 0;
    for round in 1..=5 {
        let explain =
            format!("explain builtin:viper builtin:viper --arena pit --seed 1 --round {round}");
        let told = player.json(&explain);
        let flinches = told["flinches"].as_array().unwrap();
        assert_eq!(
            column(&told["snakes"], "lost_bites").iter().map(number).sum::<f64>(),
            flinches.len() as f64
        );
        let Some(flinch) = flinches.first() else { continue };

        let text =
            player.text(&format!("{explain} --tick {} --slot {}", flinch["tick"], flinch["slot"]));

        assert!(player.text(&explain).contains("'s tail in reach"));
        assert!(text.contains("It flinches") && !text.contains("and bites"), "{text}");
        assert!(text.contains("Card 1 fails") && text.contains("that way is not open"), "{text}");
        shown += 1;
    }
    assert!(shown > 0);
}
