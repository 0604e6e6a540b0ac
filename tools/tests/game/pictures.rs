//! Takes the pictures of a battle in `docs/images` from the game's own screen:
//!
//! ```sh
//! cargo test -p tools --test game pictures -- --ignored
//! ```

use std::fs::File;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use zxsnake::snake::{Arena, builtin};
use zxsnake::spectrum::{Model, Picture};

use crate::battle::{set_match, start_seeded_battle};
use crate::battle_128::{at_menu, choose, run_to_tick, shown, step};
use crate::player::Player;

const SCALE: usize = 2;
/// Pixels of the border that are kept.
const MARGIN: usize = 8;
const WIDTH: usize = (256 + 2 * MARGIN) * SCALE;
const HEIGHT: usize = (192 + 2 * MARGIN) * SCALE;
/// Bright black, which looks like black, stands for a pixel that has not changed.
const UNCHANGED: u8 = 8;
const FRAMES_IN_A_PICTURE: u16 = 3;

fn create(name: &str) -> File {
    File::create(tools::generated::project_root().join("docs/images").join(name)).unwrap()
}

fn pixels(player: &Player) -> Vec<u8> {
    let pixel = |at: usize| {
        let x = Picture::PAPER_LEFT - MARGIN + at % WIDTH / SCALE;
        let y = Picture::PAPER_TOP - MARGIN + at / WIDTH / SCALE;
        Some(player.machine.picture().pixel(x, y))
            .filter(|&colour| colour != UNCHANGED)
            .unwrap_or(0)
    };
    (0..WIDTH * HEIGHT).map(pixel).collect()
}

fn save_still(player: &mut Player, name: &str) {
    player.machine.run_frames(2);
    let mut encoder = png::Encoder::new(create(name), WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Picture::PALETTE.as_flattened());
    encoder.write_header().unwrap().write_image_data(&pixels(player)).unwrap();
}

/// The best four of the ladder, with the pointer out of sight.
fn four_snakes_in(arena: &str, ticks: u16) -> Player {
    let snakes = &builtin::pit_ladder()[2..];
    let mut player = at_menu(Model::Sinclair128, Arena::named(arena).unwrap(), snakes);
    set_match(&mut player, 1, ticks);
    hide_pointer(start_seeded_battle(&mut player));
    player
}

fn hide_pointer(player: &mut Player) {
    for _ in 0..2 {
        player.machine.move_mouse(100, -100);
        player.machine.run_frames(2);
    }
}

#[test]
#[ignore = "rewrites docs/images"]
fn the_readme_s_fight() {
    let mut player = four_snakes_in("pit", 110);
    let (width, height) = (WIDTH as u16, HEIGHT as u16);
    let palette = Picture::PALETTE.as_flattened();
    let mut film = Encoder::new(create("fight.gif"), width, height, palette).unwrap();
    film.set_repeat(Repeat::Infinite).unwrap();
    let mut before = vec![UNCHANGED; WIDTH * HEIGHT];
    let mut victory_pictures = 36;
    while victory_pictures > 0 {
        let now = pixels(&player);
        let change = |(&old, &new)| if old == new { UNCHANGED } else { new };
        let changes: Vec<_> = before.iter().zip(&now).map(change).collect();
        let row = |at: Option<usize>| at.unwrap_or(0) / WIDTH;
        let first = row(changes.iter().position(|&pixel| pixel != UNCHANGED));
        let last = row(changes.iter().rposition(|&pixel| pixel != UNCHANGED));
        let frame = Frame {
            top: first as u16,
            width,
            height: (last + 1 - first) as u16,
            delay: 2 * FRAMES_IN_A_PICTURE,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes[first * WIDTH..(last + 1) * WIDTH].into(),
            ..Frame::default()
        };
        film.write_frame(&frame).unwrap();
        before = now;
        player.machine.run_frames(FRAMES_IN_A_PICTURE.into());
        victory_pictures -= u32::from(player.sees("GO ON"));
    }
    save_still(&mut player, "victory.png");
}

#[test]
#[ignore = "rewrites docs/images"]
fn a_bite_and_a_deciding_card() {
    let mut player = four_snakes_in("rooms", 500);
    run_to_tick(&mut player, 25);
    while player.byte("has_faces") == 0 {
        player.settle();
    }
    shown(&mut player);
    save_still(&mut player, "battle.png");

    hide_pointer(step(choose(&mut player, 0)));
    save_still(&mut player, "why.png");
}
