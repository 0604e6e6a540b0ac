//! The pointer and the three ways to move it.

use std::collections::BTreeSet;

use zxsnake::spectrum::{Chord, Joystick, Key, MouseButton};

use crate::player::{Device, Player, snake};

#[test]
fn the_joystick_points_and_fires() {
    let mut player = Player::new();
    player.device = Device::Joystick;
    player.click("HELP").expect("HOW IT WORKS");
}

#[test]
fn space_and_every_mouse_button_click() {
    let mut player = Player::new();
    player.point(228, 76);
    player.press(Chord::plain(Key::Space));
    assert_eq!(player.byte("fights"), 0);

    let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
    for (button, fights) in buttons.into_iter().zip([1, 0, 1]) {
        for pressed in [true, false] {
            player.machine.set_mouse_button(button, pressed);
            player.wait(2);
        }
        assert_eq!(player.byte("fights"), fights, "{button:?}");
    }
}

fn lit_place(player: &Player) -> [u8; 2] {
    player.word("lit_place").to_le_bytes()
}

fn in_logic_by(device: Device) -> Player {
    let mut player = Player::with_guests(&[snake("MINE", "")]);
    player.device = device;
    player.click("LOGIC");
    player
}

#[test]
fn a_tap_steps_one_cell_and_a_held_key_goes_on() {
    for device in [Device::Keys, Device::Joystick] {
        let mut player = in_logic_by(device);
        assert_eq!(lit_place(&player), [7, 5], "it starts above the head");
        assert_eq!(lit_place(player.step(Joystick::Right)), [9, 5]);
        assert_eq!(lit_place(player.step(Joystick::Down)), [9, 7]);

        player.switch(Joystick::Left, true);
        player.wait(10);
        assert_eq!(lit_place(&player), [7, 7]);
        player.wait(40);
        assert_eq!(lit_place(&player), [1, 7]);
    }
}

#[test]
fn keys_come_back_to_the_button_that_opened_a_screen_and_the_mouse_is_left_alone() {
    let mut player = in_logic_by(Device::Keys);
    player.click("BACK").expect("Draw the current snake's cards");

    player.device = Device::Mouse;
    player.click_square(12, 20).expect("Card 1");
    assert_eq!(player.pointer(), (100, 164));
}

/// The place of each part of each spot on the screen.
fn spots(player: &Player) -> BTreeSet<[u8; 2]> {
    let entries = (player.address("spots")..player.word("spots_end")).step_by(2);
    let parts = |entry| {
        let spot = player.machine.peek_bytes(player.machine.peek_word(entry), 6);
        let [column, row, width, height, across, down] = spot.try_into().unwrap();
        (0..across * down).map(move |n| [column + n % across * width, row + n / across * height])
    };
    entries.flat_map(parts).collect()
}

/// Tries every step from every spot that steps have reached.
#[track_caller]
pub fn assert_steps_reach_every_spot(player: &mut Player) {
    let device = std::mem::replace(&mut player.device, Device::Joystick);
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![player.word("pointer")]);
    while let Some(from) = waiting.pop() {
        for way in [Joystick::Right, Joystick::Left, Joystick::Down, Joystick::Up] {
            player.machine.poke(player.address("pointer"), &from.to_le_bytes());
            if reached.insert(lit_place(player.step(way))) {
                waiting.push(player.word("pointer"));
            }
        }
    }
    let missed: Vec<_> = spots(player).difference(&reached).copied().collect();
    assert!(missed.is_empty(), "no step reaches {missed:?}");
    player.device = device;
}

#[test]
fn steps_reach_every_spot_of_every_screen() {
    let mut player = Player::banked(&[snake("MINE", "")]);
    assert_steps_reach_every_spot(&mut player);
    for door in ["NEW SNAKE", "LOGIC", "BET", "RIVALS", "FILE", "HELP", "Arena:"] {
        assert_steps_reach_every_spot(player.click(door));
        player.press(Chord::caps(Key::Space));
    }
    assert_steps_reach_every_spot(player.click("NEW SNAKE").type_in("a\n\n").expect("SLOT?"));
}

/// Two clicks that begin so many frames apart, with a slip of the mouse between them.
fn double_click(player: &mut Player, frames: u32) {
    for pause in [frames - 2, 2] {
        player.switch(Joystick::Fire, true);
        player.machine.run_frames(2);
        player.switch(Joystick::Fire, false);
        if player.device == Device::Mouse {
            player.machine.move_mouse(1, -1);
        }
        player.machine.run_frames(pause);
    }
    player.wait(30);
}

#[test]
fn a_double_click_acts_once_even_where_the_next_screen_has_a_button() {
    for device in [Device::Mouse, Device::Keys] {
        let mut player = Player::new();
        player.device = device;
        for frames in [5, 12, 18, 24] {
            player.click("NEW SNAKE").spell("A").point(128, 168);
            player.wait(25);
            double_click(&mut player, frames);
            player.expect("WHICH SLOT?").click("CANCEL");
        }
    }
}

#[test]
fn a_quick_click_elsewhere_on_a_new_screen_is_no_double_click() {
    let mut player = Player::new();
    player.click("HELP").point(228, 176);
    assert!(player.byte("click_guard") == 0);
    player.click("BACK").expect("PASSPORT");
}

#[test]
fn the_arrow_is_white_on_every_dark_paper_and_black_on_every_light_one() {
    let mut player = Player::new();
    player.point(0, 0);
    for attribute in 0..128 {
        // A patch of one colour, with no spot on it.
        for row in 2..6 {
            player.machine.poke(0x5800 + row * 32 + 10, &[attribute; 4]);
        }
        player.point(85, 23);
        let ink = if attribute >> 3 & 7 < 4 { 7 } else { 0 };
        for (column, row) in [(10, 3), (11, 3), (10, 4), (11, 4)] {
            assert_eq!(player.attribute(column, row), attribute & !7 | ink);
        }
        player.point(0, 0);
        assert_eq!(player.attribute(11, 3), attribute);
    }
}

#[test]
fn the_pointer_stops_at_the_edges_and_leaves_no_trace() {
    let mut player = Player::new();
    player.point(250, 20);
    let before = player.machine.screen_bytes();

    for (right, down, corner) in [(1, 1, (255, 191)), (-1, 1, (0, 191)), (-1, -1, (0, 0))] {
        for _ in 0..40 {
            player.machine.move_mouse(7 * right, 5 * down);
            player.wait(1);
        }
        assert_eq!(player.pointer(), corner);
    }
    player.point(250, 20);

    assert!(player.machine.screen_bytes() == before);
}

#[test]
fn a_moving_pointer_is_whole_in_every_frame() {
    // The last help page ends in blank space.
    let mut player = Player::new();
    player.click("HELP").click("PREV").point(40, 145);
    let lit_pixels = |player: &Player| {
        let places = (140..160).flat_map(|y| (30..200).map(move |x| (x + 32, y + 24)));
        places.filter(|&(x, y)| player.machine.picture().pixel(x, y) & 7 != 0).count()
    };
    player.wait(2);
    let at_rest = lit_pixels(&player);

    for _ in 0..30 {
        player.machine.move_mouse(3, 0);
        player.machine.run_frame();
        assert_eq!(lit_pixels(&player), at_rest);
    }
    assert!(at_rest > 20);
}

#[test]
fn what_is_pointed_at_lights_up_and_explains_itself() {
    let mut player = Player::new();
    let unlit = player.attribute(1, 19);
    player.point(12, 156);
    player.expect("Make a snake of your own");
    assert_ne!(player.attribute(1, 19), unlit);
}

#[test]
fn a_pointer_that_moves_while_a_screen_is_drawn_leaves_no_trace() {
    let help_after = |step: i32| {
        let mut player = Player::new();
        player.point(150, 176);
        for frame in 0..30 {
            player.switch(Joystick::Fire, frame < 2);
            player.machine.run_frame();
            player.machine.move_mouse(-step, -step);
        }
        player.point(250, 100);
        player.expect("HOW IT WORKS").machine.screen_bytes()
    };
    assert!(help_after(5) == help_after(0));
}
