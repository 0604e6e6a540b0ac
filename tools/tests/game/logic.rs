//! Drawing cards. The expected snakes are written as `.snake` text.

use zxsnake::snake::{Card, Snake, builtin};
use zxsnake::spectrum::Joystick;

use crate::player::{Device, Player, snake};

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

/// Holds fire while the mouse jumps from each of these cells to the next.
fn drag(player: &mut Player, cells: &[(i32, i32)]) {
    let pixel = |&(right, down): &(i32, i32)| (64 + 16 * right, 64 + 16 * down);
    player.point(pixel(&cells[0]).0, pixel(&cells[0]).1);
    player.switch(Joystick::Fire, true);
    for (x, y) in cells.iter().map(pixel) {
        player.machine.move_mouse(x - player.pointer().0, y - player.pointer().1);
        player.machine.run_frames(2);
    }
    player.switch(Joystick::Fire, false);
    player.wait(1);
}

#[test]
fn a_quick_drag_paints_every_cell_on_its_way_and_is_undone_at_once() {
    let mut player = editing("card 1\n_ @");
    drag(player.choose("1t"), &[(-3, -1), (3, -1)]);
    let first = "card 1\nt1 t1 t1 t1 t1 t1 t1\n. . _ @ . . .";
    assert_cards(&player, first);

    drag(player.choose("1b"), &[(-1, 0), (1, 0), (5, 0)]);
    assert_cards(&player, "card 1\nt1 t1 t1 t1 t1 t1 t1\n. . b @ b b b");

    assert_cards(player.click("UNDO"), first);
    assert_cards(player.click("UNDO"), "card 1\n_ @");
}

#[test]
fn a_drag_from_a_painted_cell_rubs_out_and_the_head_is_not_dragged() {
    let mut player = editing("card 1\nt _ t\n. @ #");
    drag(player.choose("t"), &[(-1, -1), (1, -1)]);
    assert_cards(&player, "card 1\n@ #");

    drag(player.choose("@"), &[(1, -1), (1, 1)]);
    assert_cards(&player, "card 1\n@\n#");
}

#[test]
fn keys_drag_too() {
    let mut player = Player::with_guests(&[snake("MINE", "")]);
    player.device = Device::Keys;
    player.click("LOGIC").wait(25);
    let (fire, right) = (Joystick::Fire, Joystick::Right);
    for (switch, closed) in [(fire, true), (right, true), (right, false), (fire, false)] {
        player.switch(switch, closed);
        player.machine.run_frames(8);
    }
    assert_cards(&player, "card 1\nt t\n@ .");
}

#[test]
fn pointing_at_a_sign_marks_it_and_leaves_its_paper() {
    let mut player = editing("card 1\n_ .\n@ .");
    // Empty and anything, on the large card, the small card and the palette.
    for (column, row) in [(7, 5), (9, 5), (18, 3), (17, 3), (2, 18), (0, 18)] {
        player.point(255, 130);
        let looks = |player: &Player| {
            (player.attribute(column, row) >> 3, player.machine.screen_bytes()[..6144].to_vec())
        };
        let before = looks(&player);
        player.point(column as i32 * 8 + 4, row as i32 * 8 + 4);
        assert_eq!(looks(&player).0, before.0);
        player.point(255, 130);
        assert!(looks(&player) == before, "a mark is left behind");
    }
}

#[test]
fn a_small_card_shows_each_sign_in_a_character_of_its_own() {
    let mut player = editing("card 1\n. _ # o q\nm h b t e\n!t t1 @ t2 t3\n!_ !# !o !t1 _1");
    player.point(0, 0);
    let screen = player.machine.screen_bytes();
    let look = |index: usize| {
        let (column, row) = (16 + index % 5, 2 + index / 5);
        let pixels = (0..8).map(|line| screen[line << 8 | row << 5 | column]).collect::<Vec<_>>();
        (pixels, player.attribute(column, row))
    };
    let looks: std::collections::BTreeSet<_> = (0..20).map(look).collect();
    assert_eq!(looks.len(), 20);
    assert_eq!([look(12).1, look(8).1], [0x44, 0x42], "a green head, and a red tail");
}

#[test]
fn a_digit_chooses_its_card() {
    let mut player = editing("");
    player.type_in("7x0").expect("Card 7").paint(0, -1);
    assert_cards(&player, "card 7\nt\n@");
}

#[test]
fn renaming_changes_only_the_name() {
    let cards = "purse: 7\npassword: 1\ncard 2\nt\n@";
    let mut player = Player::with_guests(&[snake("MINE", cards)]);
    player.click_plus(1).spell("1").click("LOGIC");

    player.click("RENAME").type_in("x").click("CANCEL");
    player.click("RENAME").type_in("\u{8}\u{8}\u{8}\u{8}\n");
    assert_eq!(player.slot(1), snake("MINE", cards));

    player.click("RENAME").type_in("\u{8}k\n").expect("LOGIC: MINK");
    assert_eq!(player.slot(1), snake("MINK", cards));
}

#[test]
fn the_128k_edition_explains_a_locked_logic_too() {
    let mut player = Player::banked(&[]);
    player.click("LOGIC").expect("LOCKED").click("OK").expect("PASSPORT");
}

#[test]
fn a_puzzle_shuts_the_cards_past_its_limit_and_counts_the_rest() {
    let mut player = Player::banked(&[snake("MINE", "card 1\nt\n@")]);
    player.machine.poke(player.address("logic_puzzle"), &[1]);
    player.machine.poke(player.address("card_limit"), &[2]);
    player.click("LOGIC").expect("Cards 1  Cells 1");

    player.click("COPY").click_card(3).expect("no more cards").click_card(2);
    player.paint(1, -1).expect("Cards 2  Cells 3");

    assert_cards(&player, "card 1\nt\n@\ncard 2\nt t\n@ .");
    assert!(!player.sees("RENAME"));
    player.click("RUN").expect("PASSPORT");
}

#[test]
fn five_clicks_a_second_all_paint_even_with_nine_cards_to_judge() {
    let mut busy = builtin::ladder()[4].clone();
    busy.cards[0] = None;
    let mut player = Player::banked(&[busy]);
    player.click_plus(1).spell("1111").click("LOGIC").wait(50);

    for column in 0..7 {
        player.machine.move_mouse(16 + 16 * column - player.pointer().0, 48 - player.pointer().1);
        for (pressed, frames) in [(false, 7), (true, 3)] {
            player.switch(Joystick::Fire, pressed);
            player.machine.run_frames(frames);
        }
        player.switch(Joystick::Fire, false);
    }

    player.wait(20);
    let row: Vec<_> = player.slot(1).cards[0].iter().flat_map(Card::tests).collect();
    assert_eq!(row.len(), 7, "{row:?}");
}
