//! The pictures of the round's banner and the victory scene, in the manner of the title. Their
//! bytes run column after column, as the shadow screen has them.

use zxsnake::spectrum::SCREEN_SIZE;

use super::canvas::Canvas;
use super::{diamonds, eye, hollow, plain, solid, tube};
use crate::game::colour::*;

/// In the order of their numbers.
pub const LETTERS: &str = "0123456789ROUNDWIS!";
// Sizes are in characters.
pub const LETTER_SIZE: [u8; 2] = [3, 4];
pub const CHAMPION_SIZE: [u8; 2] = [16, 13];
pub const BURST_SIDE: u8 = 7;

type Stroke = &'static [(u8, u8)];

#[rustfmt::skip]
fn strokes(letter: char) -> &'static [Stroke] {
    match letter {
        '0' | 'O' => &[&[(12, 4), (6, 7), (4, 16), (6, 25), (12, 28), (17, 25), (19, 16), (17, 7), (12, 4)]],
        '1' => &[&[(6, 10), (13, 4)], &[(13, 4), (13, 28)]],
        '2' => &[&[(5, 9), (11, 4), (18, 8), (15, 17), (5, 28)], &[(5, 28), (19, 28)]],
        '3' => &[&[(5, 6), (12, 4), (17, 9), (11, 15)], &[(11, 15), (18, 20), (14, 27), (5, 26)]],
        '4' => &[&[(10, 4), (4, 21)], &[(4, 21), (19, 21)], &[(16, 13), (16, 28)]],
        '5' => &[&[(6, 4), (18, 4)], &[(6, 4), (5, 14)], &[(5, 14), (14, 14), (19, 21), (14, 27), (5, 27)]],
        '6' => &[&[(16, 4), (8, 8), (4, 19), (7, 27), (15, 27), (19, 21), (14, 15), (7, 17)]],
        '7' => &[&[(4, 4), (19, 4)], &[(19, 4), (9, 28)]],
        '8' => &[&[(12, 15), (6, 9), (12, 4), (17, 9), (12, 15), (4, 22), (12, 28), (19, 22), (12, 15)]],
        '9' => &[&[(7, 28), (15, 24), (19, 13), (16, 5), (8, 5), (4, 11), (9, 17), (16, 15)]],
        'R' => &[&[(11, 17), (19, 28)], &[(5, 4), (14, 4), (19, 10), (14, 16), (5, 17)], &[(4, 4), (4, 28)]],
        'U' => &[&[(4, 4), (4, 18), (6, 25), (12, 28), (17, 25), (19, 18), (19, 4)]],
        'N' => &[&[(4, 4), (4, 28)], &[(19, 4), (19, 28)], &[(4, 4), (19, 28)]],
        'D' => &[&[(4, 4), (13, 5), (19, 12), (19, 20), (13, 27), (4, 28)], &[(4, 4), (4, 28)]],
        'W' => &[&[(3, 3), (3, 20), (6, 28), (10, 24), (12, 14)], &[(21, 3), (21, 20), (18, 28), (14, 24), (12, 14)]],
        'I' => &[&[(12, 4), (12, 28)], &[(7, 4), (17, 4)], &[(7, 28), (17, 28)]],
        'S' => &[&[(18, 6), (11, 4), (5, 9), (11, 15), (18, 21), (13, 28), (4, 26)]],
        _ => &[&[(6, 4), (6, 17)], &[(6, 28)]],
    }
}

/// The pixels and the attributes of a rectangle at the top left of a screen.
pub(super) fn cut(
    screen: &[u8; SCREEN_SIZE],
    left: usize,
    top: usize,
    size: [u8; 2],
) -> (Vec<u8>, Vec<u8>) {
    let (mut pixels, mut attributes) = (Vec::new(), Vec::new());
    for column in left..left + usize::from(size[0]) {
        for row in top..top + usize::from(size[1]) {
            let byte =
                |line: usize| screen[(row & 0x18) << 8 | line << 8 | (row & 7) << 5 | column];
            pixels.extend((0..8).map(byte));
            attributes.push(screen[SCREEN_SIZE - 768 + 32 * row + column]);
        }
    }
    (pixels, attributes)
}

pub fn letters() -> Vec<u8> {
    const ACROSS: usize = 8;
    let corner = |number: usize| (4 * (number % ACROSS), 5 * (number / ACROSS));
    let mut canvas = Canvas::new();
    for (number, letter) in LETTERS.chars().enumerate() {
        let (left, top) = corner(number);
        let radius = if letter == 'W' { 2.9 } else { 3.6 };
        let knot = |&(x, y): &(u8, u8)| {
            ((8 * left) as f64 + f64::from(x), (8 * top) as f64 + f64::from(y), radius)
        };
        for stroke in strokes(letter) {
            let knots: Vec<_> = stroke.iter().map(knot).collect();
            tube::paint(&mut canvas, WHITE, &knots, |surface| surface.light + 0.15);
        }
    }
    let screen = canvas.screen();
    let letter = |(left, top)| cut(&screen, left, top, LETTER_SIZE).0;
    (0..LETTERS.len()).map(corner).flat_map(letter).collect()
}

/// A green snake with a crown, beside a cup: its pixels and its attributes.
pub fn champion() -> (Vec<u8>, Vec<u8>) {
    let mut canvas = Canvas::new();
    #[rustfmt::skip]
    let body = [
        (2., 99., 1.), (14., 98., 4.), (40., 96., 7.5), (66., 95., 8.), (68., 83., 8.),
        (42., 81., 8.), (16., 80., 7.5), (15., 67., 7.5), (40., 65., 7.5), (50., 56., 7.),
        (34., 48., 7.), (25., 38., 7.), (34., 28., 7.5),
    ];
    tube::paint(&mut canvas, GREEN, &body, diamonds);
    let head = [(36., 27., 8.), (46., 27., 10.5), (59., 31., 7.), (67., 33., 4.6)];
    tube::paint(&mut canvas, GREEN, &head, plain);
    eye(&mut canvas, WHITE, (52., 28., 4.), 1.0);
    hollow(&mut canvas, &[(43., 32., -0.6), (48., 35., -0.6), (58., 35.5, -0.6), (71., 34., -0.6)]);
    solid(&mut canvas, RED, &[(73., 35., 0.8), (77., 35., 0.8), (82., 33., 0.6)]);
    solid(&mut canvas, RED, &[(79., 36.5, 0.6), (82., 38., 0.6)]);
    crown(&mut canvas);
    cup(&mut canvas);
    cut(&canvas.screen(), 0, 0, CHAMPION_SIZE)
}

fn crown(canvas: &mut Canvas) {
    canvas.paint(YELLOW, |x, y| {
        let from_point = ((x - 30.0).rem_euclid(9.0) - 4.5).abs();
        let is_jewel = from_point + (y - 12.0).abs() < 2.0;
        let is_gold = (30.0..57.0).contains(&x) && (1.0 + 1.8 * from_point..16.0).contains(&y);
        is_gold.then_some(if is_jewel { 0.0 } else { 1.35 - (x - 30.0) / 32.0 })
    });
}

fn cup(canvas: &mut Canvas) {
    const MIDDLE: f64 = 104.0;
    for side in [-1.0, 1.0] {
        let handle = [(13., 52.), (20., 51.), (21., 59.), (10., 70.)];
        tube::paint(canvas, YELLOW, &handle.map(|(x, y)| (MIDDLE + side * x, y, 1.9)), plain);
    }
    canvas.paint(YELLOW, |x, y| {
        let radius = match y {
            44.0..47.0 => 17.0,
            48.0..78.0 => 3.0 + 12.0 * (1.0 - (y - 48.0) * (y - 48.0) / 900.0).sqrt(),
            82.0..85.0 => 5.5,
            78.0..90.0 => 3.0,
            90.0..96.0 => 3.0 + 1.3 * (y - 90.0),
            97.0..104.0 => 13.0,
            _ => return None,
        };
        let across = (x - MIDDLE) / radius;
        (across.abs() < 1.0).then_some((1.2 - 0.75 * (across + 0.4).abs()).min(1.0))
    });
}

/// Two characters square.
pub fn bricks() -> Vec<u8> {
    let row = |column: usize, y: usize| match (y % 4, y / 4 % 2 == column) {
        (3, _) => 0,
        (_, true) => 0x7F,
        (_, false) => 0xFF,
    };
    (0..2).flat_map(|column| (0..15).map(move |y| row(column, y)).chain([0])).collect()
}

/// The sparks of a firework, which grow larger along twelve rays.
pub fn burst() -> Vec<u8> {
    let middle = 4.0 * f64::from(BURST_SIDE);
    let mut canvas = Canvas::new();
    let quarter = [(1.0, 0.0), (0.866, 0.5), (0.5, 0.866)];
    for (x, y) in quarter.into_iter().flat_map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]) {
        let spark = |along: f64, radius| (middle + x * along, middle + y * along, radius);
        solid(&mut canvas, WHITE, &[spark(7.0, 0.7)]);
        solid(&mut canvas, WHITE, &[spark(12.0, 0.5), spark(16.0, 1.0)]);
        solid(&mut canvas, WHITE, &[spark(21.0, 0.5), spark(25.5, 1.5)]);
    }
    solid(&mut canvas, WHITE, &[(middle, middle, 2.0)]);
    cut(&canvas.screen(), 0, 0, [BURST_SIDE; 2]).0
}
