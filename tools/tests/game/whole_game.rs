//! From the menu to a won bet, with one pointing device and nothing else.

use zxsnake::spectrum::Model;

use crate::player::{Device, Player, snake};

fn make_a_snake_and_win(device: Device, mut player: Player) {
    player.device = device;

    player.make_snake("EVA", "7", 1).click_plus(1).spell("7");
    player.click("LOGIC").choose("t").paint(0, -1);
    player.click_card(2).choose("o").paint(1, 0).paint(1, 1).click("BACK");
    let cards = "arena: pit\npassword: 7\ncard 1\nt\n@\ncard 2\n@ o\n. o";
    assert_eq!(player.slot(1), snake("EVA", cards));

    player.make_snake("B", "", 2).click_fight(3).click_fight(4).click_plus(1);
    player.click("BET").click("+10").click("+10").click_plus(2).click("ALL");
    player.click("BACK").click("BATTLE").click("SKIP");

    player.wait_for("EVA WINS!");
    player.expect("+20").expect("-20").click("MENU").expect("120");
    assert_eq!([1, 2].map(|slot| player.slot(slot).purse()), [120, 80]);
}

#[test]
fn a_snake_is_made_and_wins_a_bet_with_only_qaop_and_m() {
    make_a_snake_and_win(Device::Keys, Player::on_model(Model::Sinclair48, &[]));
}

#[test]
fn a_snake_is_made_and_wins_a_bet_with_only_the_mouse() {
    make_a_snake_and_win(Device::Mouse, Player::banked(&[]));
}
