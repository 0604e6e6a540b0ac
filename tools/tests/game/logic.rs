//! Drawing cards. The expected snakes are written as `.snake` text.

use zxsnake::snake::{Card, Snake};

use crate::player::{Player, snake};

fn editing(cards: &str) -> Player {
    let mut player = Player::with_guests(&[snake("MINE", cards)]);
    player.click("LOGIC");
    player
}

#[track_caller]
fn assert_cards(player: &Player, cards: &str) {
    let around_head = |(number, card): (u8, &Card)| (number, card.tests().collect::<Vec<_>>());
    let tests = |snake: Snake| snake.numbered_cards().map(around_head).collect::<Vec<_>>();
    assert_eq!(tests(player.slot(1)), tests(snake("MINE", cards)));
}

#[test]
fn every_sign_is_painted_with_not_and_the_groups() {
    let mut player = editing("");
    for (place, signs) in (0..).zip(["_", "#", "o", "!q", "1m", "!h", "2b", "3t", "3e"]) {
        player.choose(signs).paint(place % 3 - 1, place / 3 - 3);
    }
    assert_cards(&player, "card 1\n _ # o\n !q !m1 h1\n b2 t3 e\n . @ .");
    player.expect("Card 1").click("BACK");
}

#[test]
fn no_two_signs_look_alike() {
    let mut player = editing("card 1\n. _ # o q m h\nb t e @ !t t1 t2");
    player.point(0, 0);
    let pixels = player.pixels();
    let picture = |index: usize| pixels.square(8 + index % 7 * 16, 40 + index / 7 * 16);
    let pictures: std::collections::BTreeSet<_> = (0..14).map(picture).collect();
    assert_eq!(pictures.len(), 14);
}

#[test]
fn the_head_moves_but_is_never_lost_doubled_or_negated() {
    let mut player = editing("");
    player.choose("t").paint(0, 0).expect("That is your head");
    assert_cards(&player, "");

    player.paint(0, -1).choose("!1@").paint(1, 1).choose(".").paint(1, 1);
    assert_cards(&player, "card 1\nt .\n. .\n. @");
}

#[test]
fn rubbing_out_the_last_cell_removes_the_card() {
    let mut player = editing("card 1\nt t\n@ .");
    player.choose("t").paint(0, -1);
    assert_cards(&player, "card 1\n. t\n@ .");
    player.choose(".").paint(1, -1);
    assert_cards(&player, "");
}

#[test]
fn copy_swap_and_clear_are_undone_in_turn() {
    let stages = [
        "card 1\nt\n@\ncard 2\n@\n#",
        "card 1\nt\n@\ncard 2\n@\n#\ncard 9\nt\n@",
        "card 1\nt\n@\ncard 2\nt\n@\ncard 9\n@\n#",
        "card 1\nt\n@\ncard 9\n@\n#",
    ];
    let mut player = editing(stages[0]);
    assert_cards(player.click("COPY").click_card(9), stages[1]);
    assert_cards(player.click("SWAP").click_card(2), stages[2]);
    assert_cards(player.click("CLEAR"), stages[3]);

    for stage in stages[..3].iter().rev() {
        assert_cards(player.click("UNDO"), stage);
    }
    assert_cards(player.click("UNDO").expect("nothing to undo"), stages[0]);
}

#[test]
fn undo_reaches_sixteen_changes_back() {
    let mut player = editing("");
    player.choose("_");
    for place in 0..18 {
        player.paint(place % 7 - 3, place / 7 - 3);
    }
    for _ in 0..18 {
        player.click_square(20, 21);
    }
    assert_cards(&player, "card 1\n_ _ . .\n. . . .\n. . . .\n. . . @");
}
