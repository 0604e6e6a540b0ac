//! PASSPORT, NEW SNAKE, RIVALS, BET and HELP.

use zxsnake::snake::builtin;
use zxsnake::spectrum::{Chord, Config, Key, Machine, Model};

use crate::player::{Device, Player, snake};

const FLASH: u8 = 0x80;

fn flashing_slots(player: &Player) -> Vec<usize> {
    (1..=4).filter(|slot| player.attribute(1, 7 + 2 * slot) & FLASH != 0).collect()
}

#[test]
fn the_four_starters_are_in_the_slots_and_locked() {
    let mut player = Player::new();
    player.expect("Use the mouse");
    for (slot, starter) in (1..).zip(builtin::starters()) {
        player.expect(starter.name());
        assert_eq!(player.slot(slot), starter);
    }
    for door in ["LOGIC", "BET"] {
        player.click(door).expect("LOCKED").expect("padlock").expect("1111").click("OK");
    }
}

#[test]
fn the_tune_plays_until_it_is_switched_off() {
    let config = Config { sound_rate: Some(11_025), ..Config::new(Model::Pentagon) };
    let mut player = Player::enter(Machine::new(config).unwrap(), "tape_entry", &[], None);
    let loudness = |player: &mut Player| {
        player.wait(25);
        player.machine.take_samples();
        player.wait(25);
        player.machine.take_samples().iter().map(|sample| sample[0].unsigned_abs()).max().unwrap()
    };
    assert!(loudness(&mut player) > 1000);
    assert!(loudness(player.click("MUSIC ON")) < 100);
}

#[test]
fn only_the_right_password_unlocks_and_a_click_locks_again() {
    let mut player = Player::new();
    player.click_plus(2).type_in("111\n").expect("WRONG PASSWORD").type_in("\n");
    assert!(flashing_slots(&player).is_empty());

    player.click_plus(2).type_in("1111").expect("****").type_in("\n");
    player.click_plus(4).type_in("1111\n");
    assert_eq!(flashing_slots(&player), [4]);
    assert_eq!(flashing_slots(player.click_plus(2)), [2]);

    player.click_square(16, 11).click("LOGIC").expect("LOCKED");
}

#[test]
fn a_password_from_a_file_matches_in_either_case() {
    let mut player = Player::with_guests(&[snake("GUEST", "password: Pa$$-1")]);
    player.click_plus(1).type_in("pa$$-1\n");
    assert_eq!(flashing_slots(&player), [1]);
}

#[test]
fn a_name_is_typed_corrected_and_cut_at_eight() {
    let mut player = Player::new();
    player.click("NEW SNAKE").type_in("\n mopx\u{8} qa;-1234\n\n").choose_slot(3);
    assert_eq!(player.slot(3), snake("MOP QA-1", "arena: pit"));
    assert_eq!(flashing_slots(&player), [3], "with no password it is open at once");
}

#[test]
fn someone_who_steers_by_keys_can_still_type() {
    let mut player = Player::new();
    player.device = Device::Keys;
    player
        .click("NEW SNAKE")
        .type_in("Mamba\n")
        .expect("ITS PASSWORD")
        .type_in("\n")
        .choose_slot(1);
    assert_eq!(player.slot(1).name(), "MAMBA");
}

#[test]
fn cancelling_new_snake_at_any_step_changes_nothing() {
    let mut player = Player::new();
    player.click("NEW SNAKE").press(Chord::caps(Key::Space));
    player.click("NEW SNAKE").type_in("a\n").click("CANCEL");
    player.click("NEW SNAKE").type_in("a\n\n").click("CANCEL");
    player
        .click("NEW SNAKE")
        .type_in("a\n\n")
        .click_square(8, 14)
        .expect("REPLACE")
        .click("CANCEL");
    player.expect("PASSPORT");
    assert_eq!([1, 2, 3, 4].map(|slot| player.slot(slot)), builtin::starters());
}

#[test]
fn two_guests_fight_alone() {
    let player = Player::with_guests(&[snake("ONE", ""), snake("TWO", "")]);
    assert_eq!(player.fighters(), [1, 2]);
    assert_eq!(player.slot(3), builtin::starters()[2]);
}

#[test]
fn a_bet_stays_between_nothing_and_the_purse() {
    let mut player = Player::with_guests(&[snake("POOR", "purse: 13")]);
    player.click("BET");
    let steps =
        [("+10", 10), ("+10", 13), ("-1", 12), ("-10", 2), ("-10", 0), ("ALL", 13), ("NONE", 0)];
    for (button, bet) in steps {
        player.click(button).expect(&format!("POOR BETS {bet} "));
    }
}

#[test]
fn help_gives_a_first_card_teaches_the_flinch_and_answers_four_questions() {
    let mut player = Player::new();
    player.click("HELP");
    for title in [
        "YOUR FIRST CARD",
        "THE SIGNS",
        "FLINCH",
        "SHUT?",
        "WALL?",
        "LOOP?",
        "SWEEP",
        "HOW IT WORKS",
    ] {
        player.click("NEXT").expect(title);
    }
    player.click("PREV").expect("8 of 8").click("BACK").expect("PASSPORT");
}

#[test]
fn the_length_of_a_match_goes_round_its_choices() {
    let mut player = Player::new();
    player.click("15 rounds").click("50 rounds").expect("1 round");
    player.click("500 ticks").click("1000 ticks").click("2500 ticks").click("9999 ticks");
    assert_eq!((player.byte("rounds"), player.word("tick_limit")), (1, 100));
}
