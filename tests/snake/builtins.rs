use zxsnake::snake::{Arena, Cell, Match, Sign, Snake, builtin};

use crate::player::{column, number, player};

/// The first snake's share of the cells.
fn share(snake: &Snake, rival: &Snake, arena: &Arena, rounds: u32) -> f64 {
    let results =
        Match::in_arena(&[snake.clone(), rival.clone()], arena, 1, 500).rounds(1..=rounds);
    let [own, other] =
        [0, 1].map(|slot| results.iter().map(|round| round.lengths[slot]).sum::<u32>());
    f64::from(own) / f64::from(own + other)
}

fn each_beats_all_before_it(snakes: &[Snake], arena: &Arena) {
    for (index, snake) in snakes.iter().enumerate() {
        for weaker in &snakes[..index] {
            let share = share(snake, weaker, arena, 300);
            assert!(share > 0.55, "{} takes {share} from {}", snake.name(), weaker.name());
        }
    }
}

#[test]
fn the_starters_go_from_simple_to_strong() {
    each_beats_all_before_it(&builtin::starters(), Arena::classic());
}

#[test]
fn the_ladder_goes_from_harmless_to_very_hard() {
    each_beats_all_before_it(&builtin::ladder(), Arena::classic());
}

#[test]
fn each_rung_of_the_pit_ladder_takes_about_three_quarters_from_the_one_below() {
    let (ladder, pit) = (builtin::pit_ladder(), Arena::named("pit").unwrap());

    each_beats_all_before_it(&ladder, pit);
    for [lower, higher] in ladder.array_windows() {
        let share = share(higher, lower, pit, 2000);
        assert!((0.70..0.80).contains(&share), "{} takes {share}", higher.name());
    }
}

#[test]
fn the_starters_show_every_kind_of_sign() {
    let starters = builtin::starters();
    let cards = starters.iter().flat_map(|snake| snake.cards.iter().flatten());
    let cells: Vec<Cell> = cards.flat_map(|card| *card.cells()).collect();

    assert_eq!(Sign::ALL.map(|sign| cells.iter().any(|cell| cell.sign() == sign)), [true; 11]);
    assert!([1, 2].iter().all(|&group| cells.iter().any(|cell| cell.group() == group)));
    assert!(cells.iter().any(|cell| cell.is_negated()));
}

#[test]
fn the_password_of_every_builtin_is_1111() {
    assert!(builtin::starters().iter().chain(&builtin::ladder()).all(|s| s.password() == "1111"));
}

#[test]
fn the_first_battle_is_lively() {
    let player = player();
    let explain = |ticks| {
        let lineup = "builtin:nibbler builtin:sniffer builtin:shadow builtin:viper";
        player.json(&format!("explain {lineup} --seed 1 --rounds 100 --ticks {ticks}"))["snakes"]
            .take()
    };

    let early_bites: f64 = column(&explain(15), "bites").iter().map(number).sum();
    assert!(early_bites > 400.0, "{early_bites} bites in the first 15 ticks of 100 rounds");
    for snake in explain(500).as_array().unwrap() {
        assert!(number(&snake["bites"]) > 2000.0, "{snake}");
        assert!(number(&snake["looping"]) < 0.15 * number(&snake["ticks"]), "{snake}");
        assert!(
            snake["cards"].as_array().unwrap().iter().all(|card| card["idle"].is_null()),
            "{snake}"
        );
    }
}
