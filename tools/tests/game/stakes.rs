//! Money: the rivals' bets, the record of victories, and the hints.

use zxsnake::snake::builtin;
use zxsnake::spectrum::Model;

use crate::disk::disk_of;
use crate::editions::{DISK, boot};
use crate::player::{Player, snake};

#[test]
fn a_rival_matches_the_bet_and_its_defeat_is_remembered_and_the_winnings_buy_hints() {
    let mut player = boot(Model::Pentagon, DISK.clone());
    player.make_snake("EVA", "", 1).give_cards(&builtin::pit_ladder()[5]);
    player.click("RIVALS").click("WORM").choose_slot(2).click("BET").click("ALL").click("BACK");
    player.set("rounds", &[7]).set("tick_limit", &[250, 0]);

    player.click("BATTLE").click("SKIP").wait_for("GO ON");
    player.click("GO ON").click("MENU").wait(200);

    assert_eq!([1, 2].map(|slot| player.slot(slot).purse()), [120, 80]);
    let mut player = boot(Model::Pentagon, disk_of(&player));
    player.click("RIVALS").expect("1: beaten").expect("2: easy").click("CANCEL");
    player.click("CAMPAIGN").expect("Purse 30").click("+20").expect("Purse 50");
    player.click("PLAY").click("HINTS").click("BUY").expect("A card is turned");
    player.click("BUY").click("BUY").expect("Purse 0").expect("Card 1 of a solution");
    player.click("BACK").click("MAP").click("BACK");
    assert_eq!(player.slot(1).purse(), 100);
}

#[test]
fn an_empty_purse_is_never_the_end() {
    let mut player = Player::banked(&[snake("POOR", "purse: 0")]);
    player.click("BET").click("BACK");
    assert_eq!(player.slot(1).purse(), 10);

    player.set("purse", &[8, 0]).click("CAMPAIGN").click("PLAY");
    player.click("HINTS").click("BUY").expect("NOT ENOUGH").click("OK").click("BACK");
    player.click("RUN").click("DONE").click("HINTS").click("BUY").expect("A card is turned");
}
