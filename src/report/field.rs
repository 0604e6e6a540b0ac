//! The field as the game draws it, a tile to a cell.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::art::{self, BLACK, Bitmap, CLEAR, GREEN, RED, SLOT_COLOURS, WHITE, dim};
use super::canvas::Canvas;
use crate::snake::{Arena, FIELD_SIZE, Scene, Way};

pub const TILE: usize = 8;
pub const SIDE: usize = FIELD_SIZE * TILE;

// A body's tile is four times the way into it, plus the way out. A way is added to these two.
const HEAD: usize = 16;
const TAIL: usize = 20;

static TILES: LazyLock<Vec<Bitmap>> = LazyLock::new(|| {
    // As drawn, the bend joins the bottom edge to the right, and the tail's thick end is up.
    let tile = |index: usize| match (index / 4, index % 4) {
        (_, way) if index >= TAIL => art::FIELD["tail"].turned(way),
        (_, way) if index >= HEAD => art::FIELD["head"].turned(way),
        (way_in, way_out) if way_out == (way_in + 1) % 4 => art::FIELD["bend"].turned(way_in),
        (way_in, way_out) if way_in == (way_out + 1) % 4 => art::FIELD["bend"].turned(way_in + 1),
        (way_in, _) => art::FIELD["straight"].turned(way_in),
    };
    (0..TAIL + 4).map(tile).collect()
});

/// Every tile of a snake, with a row for each slot.
pub fn tile_sheet() -> Canvas {
    let mut sheet = Canvas::new((TILES.len() * TILE, SLOT_COLOURS.len() * TILE), CLEAR);
    for (row, colour) in SLOT_COLOURS.into_iter().enumerate() {
        for (column, tile) in TILES.iter().enumerate() {
            sheet.draw((column * TILE, row * TILE), tile, colour);
        }
    }
    sheet
}

/// Walls and floor, at the left of a canvas of this width.
pub fn bare(arena: &Arena, width: usize) -> Canvas {
    let mut canvas = Canvas::new((width, SIDE), BLACK);
    for (x, y) in (0..FIELD_SIZE).flat_map(|y| (0..FIELD_SIZE).map(move |x| (x, y))) {
        let (name, colour) =
            if arena.is_wall(x as u8, y as u8) { ("wall", RED) } else { ("floor", GREEN) };
        canvas.draw((x * TILE, y * TILE), &art::FIELD[name], dim(colour));
    }
    canvas
}

/// A puzzle's marks, as far as they are left.
pub fn draw_marks(canvas: &mut Canvas, scene: &Scene) {
    for (x, y) in scene.marks.iter() {
        let (left, top) = (x as usize * TILE, y as usize * TILE);
        canvas.fill((left + 3, top + 2), (2, 4), WHITE);
        canvas.fill((left + 2, top + 3), (4, 2), WHITE);
    }
}

/// The way by which a snake came into one of its cells, counted from the head. The tail has none.
pub fn way_into(body: &VecDeque<(i32, i32)>, along: usize) -> Option<usize> {
    let (&(x, y), &(from_x, from_y)) = (body.get(along)?, body.get(along + 1)?);
    Way::ALL.iter().position(|way| way.step() == (x - from_x, y - from_y))
}

/// A snake of one cell, which is only a tail, is drawn pointing down.
pub fn draw_snakes(canvas: &mut Canvas, scene: &Scene) {
    for (body, colour) in scene.bodies().iter().zip(SLOT_COLOURS) {
        let way_into = |along| way_into(body, along);
        for (along, &(x, y)) in body.iter().enumerate() {
            let tile = match (way_into(along), along.checked_sub(1).and_then(way_into)) {
                (Some(way_in), Some(way_out)) => 4 * way_in + way_out,
                (Some(way_in), None) => HEAD + way_in,
                (None, way_out) => TAIL + way_out.unwrap_or(0),
            };
            let corner = (x as usize * TILE, y as usize * TILE);
            canvas.fill(corner, (TILE, TILE), BLACK);
            canvas.draw(corner, &TILES[tile], colour);
        }
    }
}
