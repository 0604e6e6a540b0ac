//! The campaign's rivals, in the manner of the title. Each winds across the screen, with room for
//! six eggs in its coils.

use super::canvas::Canvas;
use super::ceremony::cut;
use super::tube::{self, Knot, Surface};
use super::{bands, diamonds, eye, hollow, plain, solid};
use crate::game::colour::*;

/// The rows of a picture. The first is left for words.
pub const ROWS: u8 = 5;
pub const HEAD_COLUMN: u8 = 26;
pub const COLOURS: [u8; 4] = [MAGENTA, CYAN, RED, YELLOW];

/// The column and the row of an egg, which lie above and below the snake in turn.
pub fn egg_place(number: u8) -> [u8; 2] {
    [3 + 4 * number, 1 + 2 * (number % 2)]
}

fn stripe(surface: Surface) -> f64 {
    if surface.across < 0.22 && (surface.along / 9.0).fract() < 0.6 { 0.0 } else { surface.light }
}

fn body() -> Vec<Knot> {
    const WAVE: [f64; 8] = [9.5, 6.7, 0., -6.7, -9.5, -6.7, 0., 6.7];
    let coil = |step: usize| {
        let girth = (2.6 + 0.45 * step as f64).min(5.8);
        (16. + 8. * step as f64, 24. + WAVE[(step + 6) % 8], girth)
    };
    let neck = [(208., 23., 6.2), (217., 29., 6.5), (226., 27., 7.)];
    [(2., 17., 0.6), (9., 17., 1.6)].into_iter().chain((0..24).map(coil)).chain(neck).collect()
}

fn rival(number: usize) -> Canvas {
    let (mut drawn, colour) = (Canvas::new(), COLOURS[number]);
    let canvas = &mut drawn;
    tube::paint(canvas, colour, &body(), [bands, stripe, bands, diamonds][number]);
    if number == 0 {
        // Blunt, and half asleep.
        tube::paint(canvas, colour, &[(228., 26., 8.5), (240., 25., 11.5)], plain);
        eye(canvas, WHITE, (244., 20., 4.), 0.5);
        hollow(canvas, &[(241., 16.5, 0.6), (247., 16.5, 0.6)]);
        hollow(canvas, &[(239., 29., -0.6), (244., 31., -0.6), (250., 29., -0.6)]);
        return drawn;
    }
    if number == 2 {
        tube::paint(canvas, colour, &[(223., 20., 11.), (222., 28., 11.)], bands);
    }
    tube::paint(canvas, colour, &[(230., 30., 5.5), (240., 35., 3.2), (250., 37., 1.8)], plain);
    tube::paint(canvas, colour, &[(227., 24., 7.5), (235., 21., 9.), (250., 19., 4.)], plain);
    solid(canvas, colour, &[(250., 24., 1.6), (250., 31., 0.5)]);
    eye(canvas, if number == 3 { RED } else { YELLOW }, (236., 20., 4.), 1.0);
    hollow(canvas, &[(231., 14., -0.4), (242., 17.5, -0.4)]);
    if number == 3 {
        crown(canvas);
    }
    drawn
}

fn crown(canvas: &mut Canvas) {
    for x in 226..=242_usize {
        let from_a_point = (x - 226) % 8;
        for y in 1 + 2 * from_a_point.min(8 - from_a_point)..11 {
            canvas.set(x, y, Some(YELLOW));
        }
        canvas.set(x, 11, None);
    }
}

/// Column after column: the pixels, and then the attributes.
pub fn pictures() -> [Vec<u8>; 4] {
    std::array::from_fn(|number| {
        let screen = rival(number).screen();
        let column = |column| {
            let (pixels, attributes) = cut(&screen, column, 0, [1, ROWS]);
            [pixels, attributes].concat()
        };
        (0..32).flat_map(column).collect()
    })
}
