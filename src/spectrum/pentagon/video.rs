//! The Pentagon's paper, drawn as the beam passes.
//!
//! Drawing is put off until the screen is about to change or the frame ends, which gives the same
//! picture as drawing a cell every four T-states.

use crate::spectrum::model::Timing;
use crate::spectrum::screen::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::{Model, Picture, SCREEN_SIZE};

const TIMING: Timing = Model::Pentagon.timing();
/// A cell is eight pixels of one line.
const CELLS: usize = COLUMNS * Picture::PAPER_HEIGHT;
const T_STATES_PER_CELL: u32 = 4;
const FRAMES_PER_FLASH: u8 = 16;

/// For each bitmap byte, FF in the pixels that are ink. The leftmost pixel is the lowest byte.
const INK_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, pixel) = (index / 8, index % 8);
        if byte & (0x80 >> pixel) != 0 {
            masks[byte] |= 0xFF << (pixel * 8);
        }
        index += 1;
    }
    masks
};

pub(super) struct Video {
    cells: Box<[[u8; 8]; CELLS]>,
    /// How many of this frame's cells have been drawn.
    drawn: usize,
    frames: u8,
}

impl Video {
    pub fn new() -> Self {
        Self { cells: Box::new([[0; 8]; CELLS]), drawn: 0, frames: 0 }
    }

    /// Forgets what has been drawn of this frame.
    pub fn restart(&mut self) {
        self.drawn = 0;
    }

    /// Draws the cells that the beam has begun `t` T-states into the frame.
    #[inline]
    pub fn draw_until(&mut self, t: u32, screen: &[u8; SCREEN_SIZE]) {
        let t = t.saturating_sub(TIMING.first_pixel);
        let in_line = (t % TIMING.line).div_ceil(T_STATES_PER_CELL) as usize;
        let due = ((t / TIMING.line) as usize * COLUMNS + in_line.min(COLUMNS)).min(CELLS);
        if due > self.drawn {
            self.draw(due, screen);
        }
    }

    pub fn end_frame(&mut self, screen: &[u8; SCREEN_SIZE], picture: &mut Picture) {
        self.draw(CELLS, screen);
        picture.set_paper(self.cells.as_flattened());
        self.drawn = 0;
        self.frames = self.frames.wrapping_add(1);
    }

    fn draw(&mut self, due: usize, screen: &[u8; SCREEN_SIZE]) {
        let is_flash_inverted = self.frames & FRAMES_PER_FLASH != 0;
        while self.drawn < due {
            let (y, column) = (self.drawn / COLUMNS, self.drawn % COLUMNS);
            let count = (COLUMNS - column).min(due - self.drawn);
            let bitmaps = &screen[bitmap_offset(y) + column..][..count];
            let attributes = &screen[attribute_offset(y) + column..][..count];
            let cells = &mut self.cells[self.drawn..][..count];
            for ((cell, &bitmap), &attribute) in cells.iter_mut().zip(bitmaps).zip(attributes) {
                *cell = pixels(bitmap, attribute, is_flash_inverted);
            }
            self.drawn += count;
        }
    }
}

#[inline]
fn pixels(bitmap: u8, attribute: u8, is_flash_inverted: bool) -> [u8; 8] {
    let bitmap = if is_flash_inverted && attribute & 0x80 != 0 { !bitmap } else { bitmap };
    let eight_times = |colour: u8| u64::from_le_bytes([colour; 8]);
    let ink = eight_times(attribute & 0x07 | attribute >> 3 & 0x08);
    let paper = eight_times(attribute >> 3 & 0x0F);
    let mask = INK_MASKS[usize::from(bitmap)];
    (ink & mask | paper & !mask).to_le_bytes()
}
