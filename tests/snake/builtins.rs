use serde_json::Value;
use zxsnake::snake::{Arena, Cell, Match, Sign, Snake, builtin};

use crate::common::Folder;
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

fn new_arenas() -> impl Iterator<Item = &'static Arena> {
    Arena::built_in().iter().filter(|arena| !arena.is_classic())
}

fn shown(player: &Folder, source: &str) -> Snake {
    Snake::parse(player.text(&format!("show {source}")).as_bytes(), "").unwrap()
}

/// Every built-in snake, strongest first in this arena.
fn ranked_in(arena: &Arena) -> Vec<Snake> {
    let player = player();
    let league =
        player.json(&format!("league builtin:all --arena {} --rounds 30 --seed 1", arena.name()));
    let snake = |source: &Value| shown(&player, source.as_str().unwrap());
    column(&league["ranking"], "source").iter().map(snake).collect()
}

#[test]
fn there_are_twenty_builtins_or_more_and_the_password_of_each_is_1111() {
    let all = ranked_in(Arena::classic());

    assert!(all.len() >= 20 && all.iter().all(|snake| snake.password() == "1111"));
}

/// Each champion is thus beaten in the other arenas, and no snake is best everywhere.
#[test]
fn each_new_arena_has_a_champion_of_its_own_that_beats_every_other_builtin_there() {
    let all = ranked_in(Arena::classic());
    let champions = ["URUTU", "CANTIL", "INDIGO", "BOA", "DUGITE"];
    assert_eq!(new_arenas().count(), champions.len());

    for (arena, name) in new_arenas().zip(champions) {
        let champion = all.iter().find(|snake| snake.name() == name).unwrap();
        assert_eq!(champion.arena(), Some(arena.name()));
        for rival in all.iter().filter(|&rival| rival != champion) {
            // Only a close meeting needs many rounds.
            let wins = |rounds, least| share(champion, rival, arena, rounds) > least;
            assert!(wins(100, 0.65) || wins(2000, 0.52), "{name} against {}", rival.name());
        }
    }
}

#[test]
fn in_den_three_cards_that_are_bred_against_the_champion_take_under_35_percent() {
    let (player, den) = (player(), Arena::named("den").unwrap());
    player
        .text("evolve --cards 3 --against builtin:dugite --generations 80 --seed 1 --out a.snake");
    let [challenger, champion] = ["a.snake", "builtin:dugite"].map(|source| shown(&player, source));

    let taken = share(&challenger, &champion, den, 1000);

    assert!(taken < 0.35, "{taken}");
    // The challenger is no weakling.
    assert!(share(&challenger, &builtin::starters()[3], den, 300) > 0.5);
}

#[test]
fn in_pit_rocks_and_den_the_champion_beats_the_best_three_cards_known() {
    for (name, champion) in [("pit", "urutu"), ("rocks", "cantil"), ("den", "dugite")] {
        let path = format!("{}/tests/snake/challengers/{name}.snake", env!("CARGO_MANIFEST_DIR"));
        let challenger = Snake::parse(&std::fs::read(path).unwrap(), "").unwrap();
        let champion = shown(&player(), &format!("builtin:{champion}"));

        let taken = share(&challenger, &champion, Arena::named(name).unwrap(), 2000);

        assert!(taken < 0.5, "{taken} in {name}");
    }
}

#[test]
fn in_each_new_arena_the_best_ten_draw_at_most_one_round_in_ten() {
    for arena in new_arenas() {
        let ranked = ranked_in(arena);
        let pairs = (0..10).flat_map(|one| (0..one).map(move |other| [one, other]));
        let play = |pair: [usize; 2]| {
            Match::in_arena(&pair.map(|place| ranked[place].clone()), arena, 1, 500).rounds(1..=40)
        };

        let rounds: Vec<_> = pairs.flat_map(play).collect();

        let drawn = rounds.iter().filter(|round| round.lengths[0] == round.lengths[1]).count();
        assert!(10 * drawn <= rounds.len(), "{drawn} of {} in {}", rounds.len(), arena.name());
    }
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
