//! The pointer and the three ways to move it.

use zxsnake::spectrum::{Chord, Joystick, Key, MouseButton};

use crate::player::{Device, Player};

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

#[test]
fn a_held_key_speeds_the_pointer_up() {
    let mut player = Player::new();
    player.point(0, 0);
    player.device = Device::Keys;
    player.switch(Joystick::Right, true);

    let [_, first, second, third] = [0, 10, 10, 10].map(|frames| {
        player.machine.run_frames(frames);
        player.pointer().0
    });

    assert!(first > 0 && third - second > 2 * first, "{first}, {second}, {third}");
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
