//! BATTLE and its result, against the native engine.

use zxsnake::snake::{Arena, Match, Snake};
use zxsnake::spectrum::{Joystick, Model, Picture};

use crate::player::{Player, snake};
use crate::replica::field_cells;

/// The rows of pixels with a 48K head's eyes in them, whichever way it faces. No other tile has one.
const HEAD_ROWS: [u8; 3] = [0b1001_1001, 0b1111_0010, 0b0100_1111];

pub fn sample(name: &str) -> Snake {
    let path = tools::generated::project_root().join(format!("tests/snake/samples/{name}.snake"));
    snake(name, &std::fs::read_to_string(path).unwrap())
}

pub fn set_match(player: &mut Player, rounds: u8, ticks: u16) {
    player.machine.poke(player.address("rounds"), &[rounds]);
    player.machine.poke(player.address("tick_limit"), &ticks.to_le_bytes());
}

pub fn pause(player: &mut Player) -> &mut Player {
    player.click_square(25, 18)
}

/// Speed 1, 2 or 3.
pub fn set_speed(player: &mut Player, speed: i32) -> &mut Player {
    player.click_square(21 + 3 * speed, 20)
}

pub fn totals(player: &Player) -> [u32; 4] {
    [0, 2, 4, 6].map(|offset| player.machine.peek_word(player.address("totals") + offset).into())
}

/// With a seed whose first round, between stalker and tracker, is known to last 500 ticks.
pub fn start_seeded_battle(player: &mut Player) -> &mut Player {
    press_battle(player, "engine_start_match");
    player.settle();
    player
}

/// Clicks BATTLE, stops at a label, and gives the engine the seed 1999.
pub fn press_battle(player: &mut Player, label: &str) {
    player.point(216, 160);
    player.switch(Joystick::Fire, true);
    player.machine.run_until(player.address("list_fighters"), 50).unwrap();
    player.machine.run_until(player.address(label), 50).unwrap();
    player.machine.poke(player.address("engine_seed"), &1999_u32.to_le_bytes());
    player.switch(Joystick::Fire, false);
}

fn ticks_in(player: &mut Player, frames: u32) -> u16 {
    let before = player.word("engine_ticks");
    player.machine.run_frames(frames);
    player.word("engine_ticks") - before
}

#[test]
fn the_result_is_the_native_engine_s_for_the_seed_shown() {
    let snakes = ["stalker", "drifter", "tracker", "biter"].map(sample);
    let mut player = Player::with_guests(&snakes);
    set_match(&mut player, 3, 100);
    set_speed(player.click_fight(2).click("BATTLE"), 3).wait(80);
    player.click("SKIP").expect("Playing the rest").wait_for("AGAIN");

    let seed = player.word("seed");
    let fighters = [0, 2, 3].map(|slot| snakes[slot].clone());
    let pit = Arena::named("pit").unwrap();
    let rounds = Match::in_arena(&fighters, pit, seed.into(), 100).rounds(1..=3);
    let expected = [0, 1, 2].map(|n| rounds.iter().map(|round| round.lengths[n]).sum::<u32>());
    assert_eq!([0, 2, 3].map(|slot| totals(&player)[slot]), expected);
    player.expect(&format!("Seed {seed},")).expect(&expected[0].to_string());
}

#[test]
fn the_field_shows_each_snake_at_its_length_through_many_bites() {
    // With no flinch, every head keeps its colour.
    let snakes = ["stalker", "tracker", "biter", "drifter"].map(sample);
    let mut player = Player::in_arena(Arena::classic(), &snakes);
    set_match(&mut player, 15, 80);
    set_speed(player.click("BATTLE"), 3);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..40 {
        player.wait(20);
        let lengths = player.machine.peek_bytes(player.address("engine_lengths"), 4);
        let screen = player.machine.screen_bytes();
        let field = || screen[6144..].chunks(32).flat_map(|row| &row[..24]);
        // Bright green, yellow, cyan and magenta.
        let cells =
            [0x44, 0x46, 0x45, 0x43].map(|ink| field().filter(|&&cell| cell == ink).count() as u8);
        assert_eq!(lengths, cells);
        seen.insert(lengths);
    }
    player.screenshot();
    assert!(seen.len() > 5);
}

#[test]
fn pause_stops_and_step_plays_one_tick_and_names_the_card() {
    let straight = snake("STRAIGHT", "card 7\n@\no");
    let mut player = Player::with_guests(&[straight, sample("drifter")]);
    player.click("BATTLE");
    let paused_at = pause(&mut player).word("engine_ticks");
    assert_eq!(ticks_in(&mut player, 60), 0);

    player.click("STEP");

    assert_eq!((paused_at, player.word("engine_ticks")), (0, 1));
    assert!(player.sees_in("7", 232..256, 32..40) && player.sees_in("luck", 232..256, 64..72));
    assert!(ticks_in(pause(&mut player), 60) > 0);
}

#[test]
fn the_three_speeds_differ_and_the_top_one_plays_80_ticks_a_second_in_pit() {
    let mut player = Player::on_model(Model::Sinclair48, &["stalker", "tracker"].map(sample));
    start_seeded_battle(&mut player).wait(50);

    let [slow, middle, top] =
        [1, 2, 3].map(|speed| ticks_in(set_speed(&mut player, speed), 150) / 3);
    println!("ticks an emulated second: {slow}, {middle}, {top}");
    assert!(slow > 0 && middle >= 2 * slow && top >= 80, "{slow}, {middle}, {top}");
}

#[test]
fn at_top_speed_on_a_48k_the_beam_finds_both_heads_in_every_frame() {
    let mut player = Player::on_model(Model::Sinclair48, &["stalker", "tracker"].map(sample));
    set_speed(start_seeded_battle(&mut player), 3).wait(10);
    for frame in 0..200 {
        player.machine.run_frame();
        // The beam may have drawn some of a head's rows before it came, or after it left.
        let picture = player.machine.picture();
        let head_colour = |(x, y): (i32, i32)| {
            let (left, top) =
                (Picture::PAPER_LEFT + 8 * x as usize, Picture::PAPER_TOP + 8 * y as usize);
            let row = |dy| (0..8).map(move |dx| picture.pixel(left + dx, top + dy));
            let eyes = |dy| row(dy).fold(0, |byte, colour| byte << 1 | u8::from(colour > 8));
            (0..8).find(|&dy| HEAD_ROWS.contains(&eyes(dy))).and_then(|dy| row(dy).max())
        };
        let colours: Vec<_> = field_cells().filter_map(head_colour).collect();
        let white = colours.iter().filter(|&&colour| colour == 15).count();
        let missing = [12, 14].iter().filter(|colour| !colours.contains(colour)).count();
        assert!(missing <= white, "frame {frame}");
    }
}

#[test]
fn a_battle_needs_two_snakes() {
    let mut player = Player::with_guests(&["biter", "drifter"].map(sample));
    player.click_fight(1).click("BATTLE").expect("TOO FEW SNAKES");
}

/// Bets every purse in full, and starts the battle.
fn bet_everything(snakes: &[Snake], rounds: u8, ticks: u16) -> Player {
    let mut player = Player::with_guests(snakes);
    set_match(&mut player, rounds, ticks);
    player.click("BET");
    for slot in 1..=snakes.len() as i32 {
        player.click_plus(slot).click("ALL");
    }
    player.click("BACK").click("BATTLE");
    player
}

fn purses<const N: usize>(player: &Player) -> [u16; N] {
    std::array::from_fn(|slot| player.slot(slot + 1).purse())
}

#[test]
fn the_winner_takes_the_smaller_bet_from_each_and_stops_at_9999() {
    let mut hunter = sample("stalker");
    hunter.set_purse(6000);
    let snakes = [snake("RICH", "purse: 9000"), hunter, snake("POOR", "purse: 256")];
    let mut player = bet_everything(&snakes, 9, 150);
    player.click("SKIP").wait_for("STALKER WINS!");
    player.expect("-6000").expect("-256").expect("+6256");
    assert_eq!(purses(&player), [3000, 9999, 0]);
    assert_eq!(player.word("bets"), 0, "a bet lasts one match");
}

#[test]
fn no_money_moves_after_a_draw_or_an_abandoned_match() {
    let snakes = ["stalker", "drifter"].map(sample);
    // Nobody can reach a tail in three ticks.
    let mut player = bet_everything(&snakes, 1, 3);
    player.wait_for("A DRAW");
    assert_eq!(purses(&player), [100, 100]);
    player.click("AGAIN").expect("Round");

    let mut player = bet_everything(&snakes, 15, 500);
    player.click("SKIP").wait(300);
    player.click("QUIT").expect("PASSPORT");
    assert_eq!((purses(&player), player.byte("hurry")), ([100, 100], 0));
}
