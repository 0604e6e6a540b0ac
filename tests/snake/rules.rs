use zxsnake::snake::{Arena, Match, RoundResult, Snake};

use crate::{plain, random, samples};

fn check_values_hold(play: impl Fn(&[Snake], &Arena, u32, u32, u32) -> RoundResult) {
    for (arena, table, count) in [
        ("classic", include_str!("samples/expected.tsv"), 28),
        ("pit", include_str!("samples/expected-pit.tsv"), 40),
    ] {
        let (arena, rows) =
            (Arena::named(arena).unwrap(), samples::rows(table).collect::<Vec<_>>());
        assert_eq!(rows.len(), count);
        for row in rows {
            let number = |column: usize| row[column].parse::<u32>().unwrap();
            let lengths = row[6].split(' ').map(|length| length.parse().unwrap()).collect();

            let played = play(&samples::snakes(row[0]), arena, number(1), number(3), number(2));

            assert_eq!(
                played,
                RoundResult { ticks: number(4), moves: number(5), lengths },
                "{row:?}"
            );
        }
    }
}

#[test]
fn the_engine_reproduces_every_check_value() {
    check_values_hold(|snakes, arena, seed, round, limit| {
        Match::in_arena(snakes, arena, seed, limit).round(round)
    });
}

#[test]
fn the_plain_engine_reproduces_every_check_value() {
    check_values_hold(plain::play);
}

#[test]
fn a_round_begins_as_its_trace_does() {
    let trace: Vec<_> =
        samples::rows(include_str!("samples/trace.tsv")).map(|row| row.join(" ")).collect();
    let snakes = samples::snakes("stalker tracker biter drifter");

    let moves = Match::new(&snakes, 1, 500).record(1).moves;

    let spelled = moves.iter().take(trace.len()).map(|made| {
        format!("{} {} {} {}", made.tick, made.slot + 1, made.card, &format!("{:?}", made.way)[..1])
    });
    assert_eq!(spelled.collect::<Vec<_>>(), trace);
}

#[test]
fn both_engines_agree_on_random_snakes_in_built_in_and_random_arenas() {
    let [hunter] = samples::snakes("stalker").try_into().unwrap();
    let mut cards_that_decided = [false; 10];
    for seed in 0..1200 {
        let mut snakes: Vec<_> =
            (0..2 + seed % 3).map(|slot| random::snake(4 * seed + slot)).collect();
        if seed % 2 == 0 {
            // Without a hunter, few snakes are ever bitten down to a lone tail.
            snakes[1] = hunter.clone();
        }
        let built_in = Arena::built_in().get(seed as usize % 11);
        let arena = built_in.cloned().unwrap_or_else(|| random::arena(seed));

        let recording = Match::in_arena(&snakes, &arena, seed as u32, 300).record(1);

        assert_eq!(
            recording.result,
            plain::play(&snakes, &arena, seed as u32, 1, 300),
            "seed {seed}"
        );
        recording.moves.iter().for_each(|made| cards_that_decided[usize::from(made.card)] = true);
    }
    assert_eq!(cards_that_decided, [true; 10]);
}
