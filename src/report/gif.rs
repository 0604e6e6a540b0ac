//! A round as an animated GIF that looks like the game's BATTLE screen.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::art::{BLUE, CLEAR, CYAN, Face, SLOT_COLOURS, WHITE, dim};
use super::canvas::Canvas;
use super::field;
use crate::snake::{Arena, Move, Recording, Scene, Snake};
use crate::spectrum::Picture;

const WIDTH: usize = 256;
const SCALE: usize = 2;
const PANEL_LEFT: usize = field::SIDE + 3;
const PANEL_WIDTH: usize = WIDTH - PANEL_LEFT - 2;
const LINE: usize = 9;

/// In hundredths of a second. Browsers slow down a frame that is shorter than 2.
const TICK_DELAY: u16 = 6;
const END_DELAY: u16 = 200;

/// `drawn` is called after each tick.
pub fn round(
    recording: &Recording,
    number: u32,
    snakes: &[Snake],
    arena: &Arena,
    drawn: impl Fn(),
) -> Result<Vec<u8>, EncodingError> {
    let [width, height] = [WIDTH, field::SIDE].map(|side| (side * SCALE) as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, Picture::PALETTE.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let backdrop = backdrop(number, snakes, arena);
    let mut scene = recording.start.clone();
    let mut shown = Canvas::new((WIDTH, field::SIDE), CLEAR);
    for tick in 0..=recording.result.ticks {
        let moves = recording.moves_in(tick);
        for made in moves {
            scene.apply(made);
        }
        let mut canvas = backdrop.clone();
        field::draw_marks(&mut canvas, &scene);
        field::draw_snakes(&mut canvas, &scene);
        draw_figures(&mut canvas, tick, &scene, moves);
        let delay = if tick == recording.result.ticks { END_DELAY } else { TICK_DELAY };
        encoder.write_frame(&Frame { delay, ..changes(&shown, &canvas) })?;
        shown = canvas;
        drawn();
    }
    encoder.into_inner()
}

/// The top of a snake's part of the panel.
fn top_of(slot: usize) -> usize {
    24 + 39 * slot
}

/// All that stays the same through a round.
fn backdrop(number: u32, snakes: &[Snake], arena: &Arena) -> Canvas {
    let mut canvas = field::bare(arena, WIDTH);
    canvas.fill((field::SIDE, 0), (WIDTH, 2 * LINE + 2), BLUE);
    canvas.print((PANEL_LEFT, 2), if number < 10_000 { "Round" } else { "Rd" }, Face::Plain, WHITE);
    print_figure(&mut canvas, 2, &number.to_string());
    canvas.print((PANEL_LEFT, 2 + LINE), "Tick", Face::Plain, WHITE);
    for (slot, snake) in snakes.iter().enumerate() {
        let (top, name) = (top_of(slot), snake.screen_name());
        let face = if Face::Bold.width(&name) <= PANEL_WIDTH { Face::Bold } else { Face::Plain };
        canvas.print((PANEL_LEFT, top), &name, face, SLOT_COLOURS[slot]);
        canvas.fill((PANEL_LEFT, top + LINE), (PANEL_WIDTH, 3), dim(BLUE));
        canvas.print((PANEL_LEFT, top + LINE + 5), "Length", Face::Plain, dim(WHITE));
        canvas.print((PANEL_LEFT, top + 2 * LINE + 5), "Card", Face::Plain, dim(WHITE));
    }
    canvas.print((PANEL_LEFT, field::SIDE - LINE), &arena.screen_name(), Face::Plain, dim(CYAN));
    canvas
}

fn draw_figures(canvas: &mut Canvas, tick: u32, scene: &Scene, moves: &[Move]) {
    print_figure(canvas, 2 + LINE, &tick.to_string());
    let cells: usize = scene.bodies().iter().map(|body| body.len()).sum();
    for (slot, body) in scene.bodies().iter().enumerate() {
        let top = top_of(slot) + LINE;
        canvas.fill((PANEL_LEFT, top), (PANEL_WIDTH * body.len() / cells, 3), SLOT_COLOURS[slot]);
        print_figure(canvas, top + 5, &body.len().to_string());
        let card = match moves.iter().find(|made| made.slot == slot) {
            Some(Move { card: 0, .. }) => "luck".into(),
            Some(made) => made.card.to_string(),
            None => "-".into(),
        };
        print_figure(canvas, top + LINE + 5, &card);
    }
}

fn print_figure(canvas: &mut Canvas, top: usize, text: &str) {
    let left = PANEL_LEFT + PANEL_WIDTH + 1 - Face::Plain.width(text);
    canvas.print((left, top), text, Face::Plain, WHITE);
}

/// The rows that have changed, with their other pixels clear, which makes the file far smaller.
fn changes(old: &Canvas, new: &Canvas) -> Frame<'static> {
    let rows: Vec<_> = old.pixels.chunks(WIDTH).zip(new.pixels.chunks(WIDTH)).collect();
    let first = rows.iter().position(|(old, new)| old != new).unwrap_or(0);
    let last = rows.iter().rposition(|(old, new)| old != new).unwrap_or(0);
    let enlarged = |(old, new): &(&[u8], &[u8])| {
        let change = |(&old, &new)| [if old == new { CLEAR } else { new }; SCALE];
        old.iter().zip(*new).flat_map(change).collect::<Vec<_>>().repeat(SCALE)
    };
    Frame {
        top: (first * SCALE) as u16,
        width: (WIDTH * SCALE) as u16,
        height: ((last + 1 - first) * SCALE) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(CLEAR),
        buffer: rows[first..=last].iter().map(enlarged).collect::<Vec<_>>().concat().into(),
        ..Frame::default()
    }
}
