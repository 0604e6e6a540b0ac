//! The title picture. Its top seven rows are the logo, which the game keeps as its banner, and its
//! last row is left for the loader's progress bar.

mod canvas;
pub(crate) mod ceremony;
pub(crate) mod rivals;
mod tube;

use zxsnake::spectrum::SCREEN_SIZE;

use crate::game::colour::*;
use crate::game::font::Face;
use canvas::{Canvas, WIDTH};
use tube::{Knot, Surface};

/// The picture as screen memory.
pub fn screen() -> [u8; SCREEN_SIZE] {
    let mut canvas = Canvas::new();
    logo(&mut canvas);
    caption(&mut canvas, 56, Face::Bold, WHITE, "Nine cards decide every move");
    hunter(&mut canvas);
    prey(&mut canvas);
    card(&mut canvas);
    wall(&mut canvas);
    caption(&mut canvas, 176, Face::Plain, CYAN, "After the 1999 game by Alexander Pelepeychenko");
    canvas.screen()
}

fn plain(surface: Surface) -> f64 {
    surface.light
}

/// A chain of diamonds down the back.
fn diamonds(surface: Surface) -> f64 {
    let diamond = ((surface.along / 18.0).fract() * 2.0 - 1.0).abs() * 0.8 + surface.across;
    if (0.55..0.8).contains(&diamond) { 0.0 } else { surface.light }
}

fn bands(surface: Surface) -> f64 {
    let band = ((surface.along + 3.0 * surface.across * surface.across) / 11.0).fract();
    if band < 0.2 { 0.0 } else { surface.light }
}

fn solid(canvas: &mut Canvas, colour: u8, knots: &[Knot]) {
    tube::paint(canvas, colour, knots, |_| 1.0);
}

fn hollow(canvas: &mut Canvas, knots: &[Knot]) {
    tube::paint(canvas, BLACK, knots, |_| 0.0);
}

/// An eye whose pupil lies `glance` pixels right of its middle.
fn eye(canvas: &mut Canvas, colour: u8, (x, y, radius): Knot, glance: f64) {
    solid(canvas, colour, &[(x, y, radius)]);
    let slit = radius * 0.3;
    hollow(canvas, &[(x + glance, y - slit, 0.1), (x + glance, y + slit, 0.1)]);
}

fn logo(canvas: &mut Canvas) {
    let strokes: [[(f64, f64); 2]; 13] = [
        [(77., 46.), (77., 10.)],
        [(103., 46.), (103., 10.)],
        [(77., 10.), (103., 46.)],
        [(126., 36.), (146., 36.)],
        [(150., 46.), (136., 10.)],
        [(122., 46.), (136., 10.)],
        [(179., 25.), (194., 46.)],
        [(169., 31.), (193., 10.)],
        [(169., 46.), (169., 10.)],
        [(213., 28.), (231., 28.)],
        [(213., 10.), (238., 10.)],
        [(213., 46.), (238., 46.)],
        [(213., 46.), (213., 10.)],
    ];
    for stroke in strokes {
        tube::paint(canvas, GREEN, &stroke.map(|(x, y)| (x, y, 6.2)), plain);
    }

    #[rustfmt::skip]
    let s = [
        (8., 38., 1.), (17., 45., 3.5), (34., 47., 5.5), (48., 41., 6.2),
        (45., 31., 6.2), (27., 25., 6.2), (20., 16., 6.), (28., 9., 5.2),
        (38., 9., 5.5), (46., 10., 7.6), (55., 12., 4.4),
    ];
    tube::paint(canvas, GREEN, &s, plain);
    hollow(canvas, &[(47., 7.5, 0.8)]);
    hollow(canvas, &[(48., 13., -0.7), (53., 14., -0.7), (59., 13., -0.7)]);
    solid(canvas, GREEN, &[(60., 13., 0.6), (64., 13., 0.6), (68., 10., 0.6)]);
    canvas.paint(GREEN, |x, y| {
        ((64.0..68.0).contains(&x) && (y - x + 51.0).abs() < 0.6).then_some(1.0)
    });
    for (row, colour) in [YELLOW, YELLOW, GREEN, GREEN, GREEN, CYAN, CYAN].into_iter().enumerate() {
        canvas.recolour_row(row, GREEN, colour);
    }
}

/// The green snake, about to bite.
fn hunter(canvas: &mut Canvas) {
    #[rustfmt::skip]
    let body = [
        (6., 131., 1.), (12., 146., 4.), (34., 156., 7.), (66., 152., 9.),
        (96., 153., 10.), (116., 141., 10.5), (104., 124., 10.5), (80., 116., 10.),
        (73., 98., 9.), (88., 87., 8.5), (104., 90., 9.),
    ];
    tube::paint(canvas, GREEN, &body, diamonds);
    tube::paint(canvas, GREEN, &[(107., 95., 8.), (120., 105., 4.8), (138., 111., 2.6)], plain);
    tube::paint(
        canvas,
        GREEN,
        &[(102., 89., 9.), (114., 86., 11.5), (130., 81., 7.), (143., 78., 4.)],
        plain,
    );
    solid(canvas, GREEN, &[(141., 85., 1.9), (142., 89., 1.3), (141., 95., 0.5)]);
    solid(canvas, GREEN, &[(131., 89., 1.5), (132., 94., 0.5)]);
    eye(canvas, YELLOW, (116., 84., 4.), 1.0);
    hollow(canvas, &[(110., 77.5, -0.4), (123., 82., -0.4)]);
    hollow(canvas, &[(142., 76.5, -0.3)]);
}

/// The magenta snake, which has just noticed.
fn prey(canvas: &mut Canvas) {
    #[rustfmt::skip]
    let body = [
        (147., 101., 1.), (160., 104., 3.4), (166., 120., 5.4), (156., 139., 7.),
        (170., 154., 8.), (204., 155., 9.), (234., 146., 9.), (234., 127., 9.),
        (214., 119., 8.5), (226., 104., 7.5), (234., 92., 7.),
    ];
    tube::paint(canvas, MAGENTA, &body, bands);
    tube::paint(
        canvas,
        MAGENTA,
        &[(232., 90., 8.), (222., 88., 10.5), (208., 93., 7.), (201., 95., 5.5)],
        plain,
    );
    eye(canvas, WHITE, (212., 84., 4.2), -1.5);
    eye(canvas, WHITE, (220., 84., 4.2), -1.5);
    hollow(canvas, &[(198., 97., -0.6), (208., 96., -0.6), (217., 94.5, -0.6), (221., 96., -0.6)]);
    solid(canvas, RED, &[(192., 97., 0.8), (186., 95., 0.8), (181., 93., 0.6)]);
    canvas.paint(RED, |x, y| {
        ((181.0..187.0).contains(&x) && (x + y - 281.5).abs() < 0.8).then_some(1.0)
    });
}

/// The hunter's first card: a tail straight ahead.
fn card(canvas: &mut Canvas) {
    let (left, top, cell) = (8.0, 72.0, 16.0);
    canvas.paint(BLUE, |x, y| {
        let (x, y) = (x - left, y - top);
        let on_a_line = x % cell < 1.0 || y % cell < 1.0;
        let shaded = !(cell..2.0 * cell).contains(&x) || y > 2.0 * cell;
        let light = if on_a_line || !shaded { 0.0 } else { 0.5 };
        ((0.0..3.0 * cell).contains(&x) && (0.0..3.0 * cell).contains(&y)).then_some(light)
    });
    canvas.paint(WHITE, |x, y| {
        let outside = (x - left - 1.5 * cell).abs().max((y - top - 1.5 * cell).abs()) - 1.5 * cell;
        (1.0..3.0).contains(&outside).then_some(1.0)
    });
    solid(canvas, MAGENTA, &[(32., 77., 4.), (33., 82., 2.4), (31., 86., 0.7)]);
    solid(canvas, GREEN, &[(32., 100., 3.6), (32., 97., 5.6), (32., 93., 3.2)]);
    for x in [29.5, 34.5] {
        hollow(canvas, &[(x, 95.5, -0.2)]);
    }
}

fn wall(canvas: &mut Canvas) {
    for y in 168..175 {
        for x in 0..WIDTH {
            let mortar = y % 4 == 3 || (x + y / 4 % 2 * 6) % 12 == 0;
            canvas.set(x, y, (!mortar).then_some(RED));
        }
    }
}

fn caption(canvas: &mut Canvas, top: usize, face: Face, colour: u8, text: &str) {
    let left = (WIDTH - face.width(text)) / 2;
    for (y, row) in face.render(text).iter().enumerate() {
        for (x, &ink) in row.iter().enumerate() {
            canvas.set(left + x, top + y, ink.then_some(colour));
        }
    }
}
