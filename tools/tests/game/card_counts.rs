//! Each card's moves and bites on the result screen and after TEST, against the native engine.

use zxsnake::snake::{Arena, Match, Snake, builtin};

use crate::battle::sample;
use crate::player::{Player, snake};
use crate::pointer::assert_steps_reach_every_spot;

/// Moves and bites for luck and each card, by fighter; and the totals.
fn native(snakes: &[Snake], seed: u32, rounds: u32, ticks: u32) -> (Vec<[[u32; 2]; 10]>, Vec<u32>) {
    let played = Match::in_arena(snakes, Arena::named("pit").unwrap(), seed, ticks);
    let (mut counts, mut totals) = (vec![[[0; 2]; 10]; snakes.len()], vec![0; snakes.len()]);
    for round in (1..=rounds).map(|number| played.record(number)) {
        for (made, victim) in round.moves.iter().zip(round.victims()) {
            let [moves, bites] = &mut counts[made.slot][usize::from(made.card)];
            *moves += 1;
            *bites += u32::from(victim.is_some());
        }
        totals.iter_mut().zip(&round.result.lengths).for_each(|(total, length)| *total += length);
    }
    (counts, totals)
}

#[track_caller]
fn assert_shows(player: &mut Player, counts: &[[u32; 2]; 10]) {
    player.point(0, 0);
    player.screenshot();
    for (card, pair) in counts.iter().enumerate() {
        let left = 8 + (card + 9) % 10 * 24;
        for (count, top) in pair.iter().zip([136, 144]).filter(|(count, _)| **count > 0) {
            let is_shown = player.sees_in(&format!(" {count} "), left..left + 24, top..top + 8);
            assert!(is_shown, "card {card} should show {count}");
        }
    }
}

fn after_a_match(snakes: &[Snake]) -> Player {
    let mut player = Player::banked(snakes);
    player.machine.poke(player.address("rounds"), &[2]);
    player.machine.poke(player.address("tick_limit"), &[120, 0]);
    // Some moves are watched, and the rest skipped.
    player.click("BATTLE").wait(80);
    player.click("SKIP").wait_for("AGAIN");
    player
}

#[test]
fn the_result_counts_each_card_s_moves_and_bites() {
    let snakes = ["stalker", "tracker", "biter"].map(sample);
    let mut player = after_a_match(&snakes);

    let (counts, _) = native(&snakes, player.word("seed").into(), 2, 120);
    for (line, (snake, counts)) in (0..).zip(snakes.iter().zip(&counts)) {
        player.click_square(8, 4 + 2 * line).expect(&format!("{}'s cards", snake.screen_name()));
        assert_shows(&mut player, counts);
    }
    assert_steps_reach_every_spot(&mut player);
}

#[test]
fn counts_of_five_digits_are_shown_in_thousands() {
    let mut player = after_a_match(&["stalker", "tracker"].map(sample));
    for (card, count) in (1..).zip([9999_u32, 10_000, 499_950]) {
        player.machine.poke(player.address("move_counts") + 6 * card, &count.to_le_bytes()[..3]);
    }
    player.click_square(8, 5).expect("9999").expect("10k").expect("499k");
}

#[test]
fn a_click_on_a_card_opens_it_after_the_password_and_the_result_outlasts_a_test() {
    let snakes = [builtin::starters()[3].clone(), sample("stalker")];
    let mut player = after_a_match(&snakes);
    let (counts, totals) = native(&snakes, player.word("seed").into(), 2, 120);
    player.expect("STALKER's cards").click_square(8, 5);

    player.click_square(8, 16).spell("2").expect("WRONG").click("OK").expect("AGAIN");
    player.click_square(8, 16).spell("1111").expect("LOGIC: VIPER").expect("Card 3");
    player.click("TEST").wait_for("TEST: ");
    player.click("OK").click("BACK").expect("VIPER's cards").expect(&totals[1].to_string());

    assert_shows(&mut player, &counts[0]);
}

#[test]
fn test_plays_the_match_that_it_names_and_keeps_undo() {
    let mut player = Player::banked(&[snake("MINE", "card 2\n@ o\n. o"), sample("drifter")]);
    player.click("LOGIC").paint(0, -1).click("TEST").wait_for(" WINS");

    let (counts, totals) = native(&[player.slot(1), player.slot(2)], 1, 5, 250);
    player.point(0, 0);
    player.expect("Seed 1, rounds 5, ticks 250, arena PIT");
    for (total, top) in totals.iter().zip([40, 56]) {
        assert!(player.sees_in(&format!(" {total} "), 216..256, top..top + 8), "{total}");
    }
    assert_shows(&mut player, &counts[0]);

    player.click_square(5, 16).expect("Card 2").click("UNDO");
    assert_eq!(player.slot(1), snake("MINE", "card 2\n@ o\n. o"));
    player.click("TEST").expect(&format!("Last test: {}", totals[0]));
}

#[test]
fn test_needs_a_rival() {
    let mut player = Player::banked(&[snake("MINE", ""), snake("OTHER", "")]);
    player.click_fight(2).click("LOGIC").click("TEST").expect("NO RIVAL");
}
