//! The field as the game draws it, a tile to a cell.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::art::{BLACK, BLUE, Bitmap, CLEAR, SLOT_COLOURS, WHITE};
use super::canvas::Canvas;
use super::tiles::{self, HEAD, Scenery, TAIL};
use crate::snake::{Arena, FIELD_SIZE, MAX_SNAKES, Scene, Way};

pub const TILE: usize = 8;
pub const SIDE: usize = FIELD_SIZE * TILE;

static SKINS: LazyLock<[[Bitmap; 32]; MAX_SNAKES]> =
    LazyLock::new(|| std::array::from_fn(|slot| tiles::snake(slot).map(Bitmap::from_tile)));

/// Every tile of a snake, with a row for each slot.
pub fn tile_sheet() -> Canvas {
    let mut sheet = Canvas::new((SKINS[0].len() * TILE, SKINS.len() * TILE), CLEAR);
    for (row, (skin, colour)) in SKINS.iter().zip(SLOT_COLOURS).enumerate() {
        for (column, tile) in skin.iter().enumerate() {
            sheet.draw((column * TILE, row * TILE), tile, colour);
        }
    }
    sheet
}

/// Walls and floor, at the left of a canvas of this width.
pub fn bare(arena: &Arena, width: usize) -> Canvas {
    let (mut canvas, scenery) = (Canvas::new((width, SIDE), BLACK), Scenery::of(arena));
    for (x, y) in (0..FIELD_SIZE).flat_map(|y| (0..FIELD_SIZE).map(move |x| (x, y))) {
        let (tile, [ink, paper]) = scenery.tile(tiles::ground(arena, x as u8, y as u8));
        canvas.fill((x * TILE, y * TILE), (TILE, TILE), paper);
        canvas.draw((x * TILE, y * TILE), &Bitmap::from_tile(tile), ink);
    }
    canvas
}

/// A puzzle's marks, as far as they are left.
pub fn draw_marks(canvas: &mut Canvas, scene: &Scene) {
    for (x, y) in scene.marks.iter() {
        let (left, top) = (x as usize * TILE, y as usize * TILE);
        canvas.fill((left, top), (TILE, TILE), BLUE);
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
    for ((body, skin), colour) in scene.bodies().iter().zip(&*SKINS).zip(SLOT_COLOURS) {
        let way_into = |along| way_into(body, along);
        for (along, &(x, y)) in body.iter().enumerate() {
            let tile = match (way_into(along), along.checked_sub(1).and_then(way_into)) {
                (Some(way_in), Some(way_out)) => 4 * way_in + way_out,
                (Some(way_in), None) => usize::from(HEAD) + way_in,
                (None, way_out) => usize::from(TAIL) + way_out.unwrap_or(0),
            };
            let corner = (x as usize * TILE, y as usize * TILE);
            canvas.fill(corner, (TILE, TILE), BLACK);
            canvas.draw(corner, &skin[tile], colour);
        }
    }
}
