//! Choosing an arena, and what follows from it.

use zxsnake::snake::{Arena, Match, builtin};

use crate::battle::{pause, sample, set_match, start_seeded_battle, totals};
use crate::player::{GAME, Player, snake};

const DIM_RED: u8 = 0x02;
const BRIGHT_WHITE: u8 = 0x47;

/// A user's own, with short seats that face other ways than the built-in ones do.
pub fn cave() -> Arena {
    let inside =
        [".<00.....#", "..........", "11111>..##", ".^.3....#.", ".2.3......", "...v......"];
    let row = |y: usize| format!("#{:.<22}#\n", inside.get(y).unwrap_or(&""));
    let map: String = (0..22).map(row).collect();
    Arena::parse(format!("{0}\n{map}{0}", "#".repeat(24)).as_bytes(), "crystal-cave").unwrap()
}

fn field(player: &Player) -> impl Iterator<Item = ((u8, u8), u8)> {
    let screen = player.machine.screen_bytes();
    let places = (0..24).flat_map(|y| (0..24).map(move |x| (x, y)));
    places.map(move |(x, y)| ((x, y), screen[6144 + usize::from(y) * 32 + usize::from(x)]))
}

#[track_caller]
fn assert_shows(player: &Player, arena: &Arena) {
    let on_a_seat = |place| arena.seats().iter().any(|seat| seat.cells().any(|cell| cell == place));
    for ((x, y), attribute) in field(player) {
        let seen = (attribute == DIM_RED, attribute & 0x40 != 0);
        assert_eq!(seen, (arena.is_wall(x, y), on_a_seat((x, y))), "{} {x} {y}", arena.name());
    }
}

#[test]
fn every_arena_is_shown_in_turn_and_cancel_keeps_pit() {
    let mut player = Player::new();
    player.click("Arena: PIT");
    let all = Arena::built_in();
    for arena in all.iter().cycle().skip(2).take(all.len() + 1) {
        player.click("NEXT").expect(&arena.screen_name());
        assert_shows(&player, arena);
        assert_eq!(player.sees("No flinch"), !arena.has_flinch());
    }
    player.click("CANCEL").expect("Arena: PIT");
}

#[test]
fn a_match_is_drawn_and_played_in_its_arena_which_the_result_names() {
    let snakes = ["stalker", "drifter", "tracker", "biter"].map(sample);
    for arena in [Arena::classic(), Arena::built_in().last().unwrap(), &cave()] {
        let mut player = Player::in_arena(arena, &snakes);
        set_match(&mut player, 2, 100);
        assert_shows(pause(player.click("BATTLE")), arena);
        player.click("SKIP").wait_for("AGAIN");

        let rounds = Match::in_arena(&snakes, arena, player.word("seed").into(), 100).rounds(1..=2);
        let expected: [u32; 4] =
            [0, 1, 2, 3].map(|n| rounds.iter().map(|round| round.lengths[n]).sum());
        assert_eq!(totals(&player), expected);
        player.point(128, 100);
        player.expect(&format!("arena {}", arena.screen_name()));
    }
}

#[test]
fn a_given_arena_joins_the_choices_unless_it_is_one_of_them() {
    let count = Arena::built_in().len();
    for (arena, count) in [(&cave(), count + 1), (Arena::classic(), count)] {
        let mut player = Player::in_arena(arena, &[]);
        player.click("Arena:");
        for clicks in 1..=count {
            assert_eq!(player.click("NEXT").sees(&arena.screen_name()), clicks == count);
        }
    }
}

#[test]
fn a_head_is_white_after_a_move_made_in_a_flinch() {
    let snakes = ["stalker", "tracker"].map(sample);
    let mut player = Player::with_guests(&snakes);
    pause(start_seeded_battle(&mut player));
    let mut flinches = 0;
    for _ in 0..400 {
        let was_bitten = player.machine.peek_bytes(GAME.address("engine_bitten"), 2).contains(&1);
        let moves = player.word("engine_moves");
        player.click_square(30, 18);
        let is_white = field(&player).any(|(_, attribute)| attribute == BRIGHT_WHITE);
        if was_bitten && player.word("engine_moves") == moves + 2 {
            assert!(is_white);
            flinches += 1;
        }
        if flinches > 0 && !is_white {
            return;
        }
    }
    panic!("no flinch came and went");
}

#[test]
fn a_new_snake_names_any_arena_but_classic() {
    let mut player = Player::new();
    player.make_snake("A", "", 1).choose_arena("CLASSIC").make_snake("B", "", 2);
    assert_eq!([1, 2].map(|slot| player.slot(slot)), [snake("A", "arena: pit"), snake("B", "")]);

    let mut player = Player::in_arena(&cave(), &[]);
    assert_eq!(player.make_snake("C", "", 1).slot(1).arena(), Some("crystal-"));
}

#[test]
fn each_rival_of_the_arena_s_ladder_goes_into_a_slot_to_meet_the_current_snake() {
    let mut player = Player::with_guests(&[snake("MINE", "")]);
    for (arena, ladder) in [("CLASSIC", builtin::ladder()), ("PIT", builtin::pit_ladder())] {
        player.choose_arena(arena);
        for (rung, rival) in (0..).zip(ladder) {
            player.click("RIVALS").expect(&rival.screen_name());
            player.click_square(5 + rung / 2 * 10, 11 + rung % 2 * 3).choose_slot(3);
            assert_eq!(player.slot(3), rival);
        }
    }
    assert_eq!((player.fighters(), player.byte("current")), (vec![1, 3], 0));
}
