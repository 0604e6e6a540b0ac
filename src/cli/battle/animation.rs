//! Draws a round as an animated GIF: the field, and a panel with the names and lengths.

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::snake::{Content, FIELD_SIZE, MAX_SNAKES, Part, Recording, Scene, Snake};

const CELL: i32 = 14;
const HEIGHT: i32 = FIELD_SIZE as i32 * CELL;
const PANEL: i32 = HEIGHT + 12;
const PANEL_WIDTH: i32 = 120;
const WIDTH: i32 = PANEL + PANEL_WIDTH + 12;

/// In hundredths of a second. Browsers slow down a frame that is shorter than 2.
const TICK_DELAY: u16 = 6;
const END_DELAY: u16 = 200;

const BLACK: u8 = 0;
const WHITE: u8 = 1;
const WALL: u8 = 2;
const FLOOR: u8 = 3;
/// Marks the pixels that a frame leaves as they were, which makes the file many times smaller.
const UNCHANGED: u8 = 4;
/// Each slot has a body colour, then a brighter one for its head.
const FIRST_SLOT: u8 = 5;
const PALETTE: [[u8; 3]; FIRST_SLOT as usize + 2 * MAX_SNAKES] = [
    [0x00, 0x00, 0x00],
    [0xFF, 0xFF, 0xFF],
    [0x20, 0x30, 0xB0],
    [0x28, 0x28, 0x30],
    [0x00, 0x00, 0x00],
    [0x00, 0xC0, 0x00],
    [0x70, 0xFF, 0x70],
    [0xD0, 0xC0, 0x00],
    [0xFF, 0xFF, 0x70],
    [0x00, 0xC0, 0xD0],
    [0x80, 0xFF, 0xFF],
    [0xD8, 0x30, 0xD8],
    [0xFF, 0x98, 0xFF],
];

pub fn gif(recording: &Recording, snakes: &[Snake]) -> Result<Vec<u8>> {
    let names: Vec<_> = snakes.iter().map(Snake::screen_name).collect();
    let mut encoder =
        Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, PALETTE.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut scene = recording.start.clone();
    let mut shown = Canvas::filled(UNCHANGED);
    for tick in 0..=recording.result.ticks {
        for made in recording.moves_in(tick) {
            scene.apply(made);
        }
        let canvas = draw(&scene, &names, tick);
        let change = |(&new, &old): (&u8, &u8)| if new == old { UNCHANGED } else { new };
        encoder.write_frame(&Frame {
            width: WIDTH as u16,
            height: HEIGHT as u16,
            delay: if tick == recording.result.ticks { END_DELAY } else { TICK_DELAY },
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: canvas.0.iter().zip(&shown.0).map(change).collect(),
            ..Frame::default()
        })?;
        shown = canvas;
    }
    Ok(encoder.into_inner()?)
}

fn draw(scene: &Scene, names: &[String], tick: u32) -> Canvas {
    let mut canvas = Canvas::filled(BLACK);
    for (x, y) in (0..FIELD_SIZE as i32).flat_map(|y| (0..FIELD_SIZE as i32).map(move |x| (x, y))) {
        match scene.walls.at((x, y)) {
            Content::Wall => canvas.cells((x, y), (x, y), 1, WALL),
            _ => canvas.cells((x, y), (x, y), CELL / 2 - 1, FLOOR),
        }
    }
    let cells: usize = scene.bodies().iter().map(|body| body.len()).sum();
    for (slot, (body, name)) in scene.bodies().iter().zip(names).enumerate() {
        let colour = FIRST_SLOT + 2 * slot as u8;
        for (along, &point) in body.iter().enumerate().rev() {
            let towards_head = body[along.saturating_sub(1)];
            match scene.occupant(point) {
                Some((_, Part::Head)) => canvas.head(point, body[1], colour + 1),
                Some((_, Part::Tail)) => canvas.cells(point, towards_head, 5, colour),
                _ => canvas.cells(point, towards_head, 2, colour),
            }
        }
        let top = 14 + 62 * slot as i32;
        let bar = PANEL_WIDTH * body.len() as i32 / cells as i32;
        canvas.text((PANEL, top), name, colour + 1);
        canvas.text((PANEL, top + 21), &body.len().to_string(), WHITE);
        canvas.fill((PANEL, top + 41), (PANEL_WIDTH, 6), FLOOR);
        canvas.fill((PANEL, top + 41), (bar, 6), colour);
    }
    canvas.text((PANEL, HEIGHT - 29), &format!("TICK {tick}"), WHITE);
    canvas
}

struct Canvas(Vec<u8>);

impl Canvas {
    fn filled(colour: u8) -> Self {
        Self(vec![colour; (WIDTH * HEIGHT) as usize])
    }

    fn fill(&mut self, (left, top): (i32, i32), (width, height): (i32, i32), colour: u8) {
        for y in top..top + height {
            self.0[(y * WIDTH + left) as usize..][..width as usize].fill(colour);
        }
    }

    /// Fills the box around two cells of the field, but for a margin.
    fn cells(&mut self, (x, y): (i32, i32), (to_x, to_y): (i32, i32), margin: i32, colour: u8) {
        let start = |from: i32, to: i32| from.min(to) * CELL + margin;
        let size = |from: i32, to: i32| ((from - to).abs() + 1) * CELL - 2 * margin;
        self.fill((start(x, to_x), start(y, to_y)), (size(x, to_x), size(y, to_y)), colour);
    }

    fn head(&mut self, (x, y): (i32, i32), (neck_x, neck_y): (i32, i32), colour: u8) {
        self.cells((x, y), (x, y), 0, colour);
        let (dx, dy) = (x - neck_x, y - neck_y);
        for side in [-3, 3] {
            let eye =
                |cell: i32, ahead: i32, across: i32| cell * CELL + 5 + 2 * ahead + side * across;
            self.fill((eye(x, dx, dy), eye(y, dy, dx)), (4, 4), BLACK);
        }
    }

    fn text(&mut self, (left, top): (i32, i32), text: &str, colour: u8) {
        const DOT: i32 = 3;
        for (column, glyph) in (0..).zip(text.chars().map(glyph)) {
            for dot in (0..15).filter(|dot| glyph >> (14 - dot) & 1 == 1) {
                let corner = (left + (4 * column + dot % 3) * DOT, top + dot / 3 * DOT);
                self.fill(corner, (DOT, DOT), colour);
            }
        }
    }
}

/// Three dots by five, an octal digit to a row.
fn glyph(c: char) -> u16 {
    const LETTERS: [u16; 26] = [
        0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
        0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222,
        0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
    ];
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
    match c {
        'A'..='Z' => LETTERS[c as usize - 'A' as usize],
        '0'..='9' => DIGITS[c as usize - '0' as usize],
        ' ' => 0,
        '-' => 0o00700,
        '_' => 0o00007,
        '.' => 0o00002,
        '!' => 0o22202,
        '\'' => 0o22000,
        _ => 0o61202,
    }
}
